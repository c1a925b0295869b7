//! The one session behind every command: changed documents in, changed findings out.
//!
//! A revision passes through these stages, each of which touches only what the edit reached:
//!
//! 1. `catalog` works out which claims appeared and went;
//! 2. the dataflow, fed by `facts`, narrows them down to `candidates`;
//! 3. `theories` grounds the quantifiers and comparisons among those;
//! 4. the ledgers in `layers` find the conflicts;
//! 5. `clusters` answers the questions, and puts what could not be grounded to the verifier;
//! 6. `findings` has each result certified, and words it;
//! 7. `triage` weighs the findings, and sets aside those that were accepted.
//!
//! Before all of these, `stale` decides which names are claimed at all, and the `checks` run. Then
//! come the `team`'s rules after the first and the sixth.

mod candidates;
mod catalog;
mod checks;
mod clusters;
mod coverage;
mod delta;
mod enumerate;
mod evidence;
mod executor;
mod facts;
mod findings;
mod hints;
mod islands;
mod issue;
mod layers;
mod lookup;
mod patience;
mod report;
mod session;
mod source;
mod stale;
mod team;
mod theories;
mod triage;
mod why;
mod wording;

pub use checks::Acquittals;
pub use delta::{Comparison, Survey, Texts};
pub use entailer_datalog::{Answer, Signature, Type, Value};
use entailer_logic::Grade;
pub use entailer_rules::{Crew, HostError, Hosts, Job, Skills};
pub use islands::Islands;
pub use lookup::{Mention, Reading, Standing, Symbol};
pub use report::Selection;
pub use session::Session;
pub use team::{Fault, built_in_relations, output_relations};

/// The most claims for which a model is built and checked as a matter of course.
const MOST_MODELLED: usize = 2_000;

#[derive(Clone, Debug)]
pub struct Options {
    /// Findings of a weaker grade are reported, but do not fail the run. `None`, here and for
    /// `max_overlap`, leaves it to the tree's settings.
    pub floor: Option<Grade>,
    /// The most conflicts reported of one group of overlapping conflicts.
    pub max_overlap: Option<usize>,
    /// Dataflow threads; `None` chooses by the size of the first revision.
    pub workers: Option<usize>,
    pub verifier: entailer_verifier::Options,
    /// Keep the proofs that are too large for a report.
    pub keep_proofs: bool,
    /// How many matches one join of a team's rule may make in one revision.
    pub max_matches: u64,
    /// While the team's rules do not compile, run the last ones that did, rather than none.
    pub keep_last_good_rules: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            floor: None,
            max_overlap: None,
            workers: None,
            verifier: entailer_verifier::Options::default(),
            keep_proofs: false,
            max_matches: 10_000_000,
            keep_last_good_rules: false,
        }
    }
}

impl Options {
    pub fn floor(&self) -> Grade {
        self.floor.unwrap_or(Grade::Read)
    }

    fn max_overlap(&self) -> usize {
        self.max_overlap.unwrap_or(4)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Dataflow(#[from] entailer_rules::DataflowError),
    #[error(transparent)]
    Datalog(#[from] entailer_datalog::Error),
    /// A query, or the rules that it would run over, cannot be run. Never empty.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
    Rules(Vec<Fault>),
    #[error("internal error: the report lacks evidence: {0}")]
    Report(#[from] entailer_report::InvalidReport),
}
