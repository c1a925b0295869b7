//! The session as a library: edits in, changed findings out.

mod fork;

use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use entailer_adapters::{self as adapters, Changes, Date, Edit, Snapshot, Tree};
use entailer_logic::Grade;
use entailer_report::{Change, Explanation, Finding, LogicReport, Revision, Target, Verdict};
use entailer_session::{self as engine, Answer, Selection};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use self::fork::Fork;
use crate::revisions::series::{Past, Series};
use crate::tree::TREE_TIER;
use crate::{Error, STACK_BYTES};

/// How a [`Session`] judges. The defaults are those of the command line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The day on which dated claims are judged. With `None`, the clock is read once, on opening.
    pub today: Option<Date>,
    /// Findings of a weaker grade are reported, but do not fail the run. `None`, here and for
    /// `max_overlap`, leaves it to `entailer.toml`.
    pub floor: Option<Grade>,
    /// The most conflicts reported of a group that shares claims.
    pub max_overlap: Option<usize>,
    /// The most matches that one join of a rule may make in one revision.
    pub max_matches: u64,
    /// The time allowed for one question to a solver.
    pub timeout: Duration,
    /// Whether to ask Z3, if there is one, what the kernel cannot decide.
    pub z3: bool,
}

impl Default for Options {
    fn default() -> Self {
        let engine::Options { floor, max_overlap, max_matches, verifier, .. } = Default::default();
        let entailer_verifier::Options { timeout, z3 } = verifier;
        Self { today: None, floor, max_overlap, max_matches, timeout, z3 }
    }
}

/// The findings of a tree, kept current as it is edited. A session never writes a file.
///
/// ```
/// use entailer::{Edit, Options, Session, Verdict};
///
/// let mut session = Session::empty(Options::default())?;
/// session.apply([("README.md", Edit::write("The timeout must be at most 30 seconds."))])?;
/// let clash = Edit::write("The timeout must be at least 2 minutes.");
/// let revision = session.apply([("OPS.md", clash)])?;
/// assert_eq!(revision.verdict, Verdict::Inconsistent);
/// # Ok::<(), entailer::Error>(())
/// ```
pub struct Session {
    series: Series,
    /// Formulas need deeper stacks than the caller's threads may have.
    pool: Arc<ThreadPool>,
}

/// A revision of a [`Session`], to compare with or to roll back to.
#[derive(Clone)]
pub struct Checkpoint {
    past: Past,
    today: Date,
    /// Tells which session it belongs to.
    pool: Weak<ThreadPool>,
}

/// What became of the findings since a [`Checkpoint`]. One that only moved is `pre_existing`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    pub introduced: Vec<Finding>,
    pub pre_existing: Vec<Finding>,
    /// As they stood at the checkpoint.
    pub fixed: Vec<Finding>,
    /// Why a conflict may have been introduced that is not listed, as within a capped group.
    pub doubts: Vec<String>,
}

impl Session {
    /// Reads and checks the tree under `dir`, with its settings, lenses and rules.
    pub fn open(dir: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Self::of(Snapshot::of_disk(dir.as_ref())?, options)
    }

    /// A tree that has no files until some are [applied](Self::apply).
    pub fn empty(options: Options) -> Result<Self, Error> {
        Self::of(Snapshot::empty(), options)
    }

    fn of(snapshot: Snapshot, options: Options) -> Result<Self, Error> {
        let Options { today, floor, max_overlap, max_matches, timeout, z3 } = options;
        let (verifier, max_overlap) =
            (entailer_verifier::Options { timeout, z3 }, max_overlap.map(|most| most.max(1)));
        let judging =
            engine::Options { floor, max_overlap, max_matches, verifier, ..Default::default() };
        let reading = adapters::Options { today, ..Default::default() };
        let pool = Arc::new(ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?);
        let series = pool.install(|| {
            let (tree, changes) = Tree::read(snapshot, reading)?;
            let mut session = engine::Session::new(judging);
            session.revise(changes)?;
            Ok::<_, Error>(Series { tree, session })
        })?;
        Ok(Self { series, pool })
    }

    /// Makes the edits as one revision, and returns what that did to the findings.
    ///
    /// Paths are relative to the root. If one leaves it, or `entailer.toml` would be malformed,
    /// nothing changes. A malformed claim or rule is a finding, and no error.
    pub fn apply<P: AsRef<str>>(
        &mut self,
        edits: impl IntoIterator<Item = (P, Edit)>,
    ) -> Result<Revision, Error> {
        let edits: Vec<(String, Edit)> =
            edits.into_iter().map(|(path, edit)| (path.as_ref().to_owned(), edit)).collect();
        self.revise(|tree| tree.edit(edits))
    }

    /// Judges dated claims, and the `today` of rules, on another day.
    pub fn set_today(&mut self, today: Date) -> Result<Revision, Error> {
        self.revise(|tree| tree.move_to(today))
    }

    /// What fails the run first, then by place.
    pub fn findings(&self) -> Vec<Finding> {
        self.series.session.findings()
    }

    pub fn verdict(&self) -> Verdict {
        self.series.session.verdict()
    }

    /// The verdict with its evidence. It serialises to what `entailer --json` prints.
    pub fn report(&self) -> Result<LogicReport, Error> {
        let Series { tree, session } = &self.series;
        let target = Target { tier: TREE_TIER, uri: None };
        let selection = Selection {
            target,
            manifest: tree.manifest(),
            coverage: tree.coverage(),
            all_claims: false,
        };
        Ok(self.pool.install(|| session.report(selection))?)
    }

    /// The derivation of the finding with this fingerprint, if there is one now.
    pub fn why(&self, fingerprint: &str) -> Result<Option<Explanation>, Error> {
        let finding = self.findings().into_iter().find(|it| it.fingerprint == fingerprint);
        Ok(self.pool.install(|| finding.map(|it| self.series.session.why(it)).transpose())?)
    }

    /// Answers the body of a Datalog rule, such as `links(Doc, Target, _), !file(Target)`.
    pub fn query(&mut self, query: &str) -> Result<Answer, Error> {
        let Series { tree, session } = &mut self.series;
        self.pool.install(|| {
            session.revise(tree.gather(query)?)?;
            Ok(session.query(query)?)
        })
    }

    /// Remembers the edits so far, the date and the findings.
    pub fn checkpoint(&self) -> Checkpoint {
        let (past, today) = (self.pool.install(|| self.series.now()), self.series.tree.today());
        Checkpoint { past, today, pool: Arc::downgrade(&self.pool) }
    }

    /// Compares the findings now with those of a checkpoint, as `entailer pr` does.
    ///
    /// The checkpoint may be another session's.
    pub fn compare(&self, base: &Checkpoint) -> Result<Comparison, Error> {
        let comparison = self.pool.install(|| self.series.since(&base.past))?;
        let all = comparison.head.findings().map(|(finding, _)| finding.clone());
        let (introduced, pre_existing) = all.partition(|it| it.change == Some(Change::Introduced));
        Ok(Comparison {
            introduced,
            pre_existing,
            fixed: comparison.fixed,
            doubts: comparison.doubts,
        })
    }

    /// Returns to a checkpoint of this session, rules and date included, as a new revision.
    ///
    /// Later checkpoints stay valid, so this also redoes. It takes back edits, and cannot bring
    /// back what has changed on the disk.
    pub fn roll_back(&mut self, checkpoint: &Checkpoint) -> Result<Revision, Error> {
        if checkpoint.pool.as_ptr() != Arc::as_ptr(&self.pool) {
            return Err(Error::Input("the checkpoint belongs to another session".to_owned()));
        }
        self.revise(|tree| {
            let files = tree.return_to(checkpoint.past.snapshot.clone())?;
            Ok(entailer_facts::merged(files, tree.move_to(checkpoint.today)?))
        })
    }

    /// Starts a trial, which is taken back unless it is [merged](Fork::merge).
    pub fn fork(&mut self) -> Fork<'_> {
        Fork::of(self)
    }

    fn revise(
        &mut self,
        step: impl FnOnce(&mut Tree) -> Result<Changes, adapters::Error> + Send,
    ) -> Result<Revision, Error> {
        let (Series { tree, session }, started) = (&mut self.series, Instant::now());
        let mut revision = self.pool.install(|| Ok::<_, Error>(session.revise(step(tree)?)?))?;
        revision.elapsed_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        Ok(revision)
    }
}
