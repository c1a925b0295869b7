//! What a change did to the findings: a [`Survey`] of one revision, compared with a later one.
//!
//! A finding of the head is pre-existing if the base has its fingerprint, if the base has it under
//! other paths (`moves`, `numbered`), or if the base has its claims and only others kept it from view (`kinship`).

mod comparison;
mod fog;
mod kinship;
mod moves;
mod neighbours;
mod numbered;
mod texts;

use entailer_logic::Digest;
use entailer_report::{Change, Evidence, Finding, FindingName, Label, Site};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::comparison::Comparison;
use self::fog::Fog;
use self::kinship::Kinship;
use self::texts::Edits;
pub use self::texts::Texts;
use crate::findings::is_open;
use crate::issue::Issue;
use crate::{Error, Session};

/// What is known of one revision. The default is that of an empty tree.
#[derive(Clone, Default)]
pub struct Survey {
    known: Vec<Known>,
    fog: Fog,
}

#[derive(Clone)]
struct Known {
    finding: Finding,
    /// For a finding about claims.
    issue: Option<Issue>,
    /// It stands in the way of a clean verdict.
    is_open: bool,
    /// Its fingerprint in the base, if the base showed it.
    former: Option<String>,
    /// If it is introduced, the site that the change wrote.
    changed_side: Option<Site>,
}

impl Known {
    fn new(finding: Finding, issue: Option<Issue>) -> Self {
        Self { finding, issue, is_open: false, former: None, changed_side: None }
    }

    fn fingerprint(&self) -> &str {
        &self.finding.fingerprint
    }

    fn claims(&self) -> Vec<Digest> {
        self.issue.as_ref().map(Issue::claims).unwrap_or_default()
    }

    fn is_introduced(&self) -> bool {
        self.finding.change == Some(Change::Introduced)
    }

    /// What did not parse has no formula, so its fingerprint cannot tell it from another such line.
    fn is_unparsed(&self) -> bool {
        self.issue.is_none() && self.finding.name == FindingName::MalformedClaim
    }

    fn is_violation(&self) -> bool {
        matches!(self.finding.name, Label::Team(_))
    }

    /// Its first site with new text, unless its location is the one place where it can be mended.
    fn find_changed_side(&self, edits: &mut Edits) -> Option<Site> {
        let Finding { name, location, sites, .. } = &self.finding;
        let is_anchored =
            *name == FindingName::MalformedClaim || *name == FindingName::ConceptFusion;
        let mut sides = [location].into_iter().chain(sites).filter(|_| !is_anchored);
        sides.find(|site| edits.has_written(site)).cloned()
    }

    /// To make a finding fail the run, as by stating formally what was prose, is to introduce it.
    /// So is to copy its false side.
    fn inherit(&mut self, base: &Self) {
        let is_copied = self.finding.has_spread(base.finding.files());
        if !is_copied && (base.finding.gates || !self.finding.gates) {
            self.finding.change = Some(Change::PreExisting);
        }
        self.former = Some(base.fingerprint().to_owned());
    }
}

impl Survey {
    /// Each finding, with its fingerprint in the base if it was compared with one that showed it.
    pub fn findings(&self) -> impl Iterator<Item = (&Finding, Option<&str>)> {
        self.known.iter().map(|known| (&known.finding, known.former.as_deref()))
    }

    /// Adds the findings of another survey of the same revision that a cap hid from this one.
    #[must_use]
    pub fn joined(mut self, mut other: Self) -> Self {
        let own: FxHashSet<&str> = self.known.iter().map(Known::fingerprint).collect();
        other.known.retain(|known| !own.contains(known.fingerprint()));
        self.known.extend(other.known);
        self
    }
}

impl Session {
    /// Remembers the current revision, for a later one to be compared with.
    pub fn survey(&self) -> Survey {
        let issues: FxHashMap<&str, &Issue> = (self.findings.reported())
            .filter_map(|it| Some((&*it.finding.as_ref()?.fingerprint, &it.issue)))
            .collect();
        let cases = self.cases();
        let open: FxHashSet<&str> = (cases.filter(|case| case.evidence == Evidence::Open))
            .map(|case| &*case.finding.fingerprint)
            .collect();
        let know = |finding: Finding| {
            let issue = issues.get(&*finding.fingerprint).copied();
            let is_open = open.contains(&*finding.fingerprint)
                || issue.is_some_and(|issue| is_open(issue, &self.catalog, self.options.floor()));
            Known { is_open, ..Known::new(finding, issue.cloned()) }
        };
        let known: Vec<Known> = self.findings().into_iter().map(know).collect();
        Survey { fog: Fog::around(&known, self), known }
    }

    /// Compares the current revision with an earlier one.
    pub fn compare(&self, base: &Survey, texts: Texts) -> Result<Comparison, Error> {
        let mut head = self.survey();
        let mut edits = Edits::new(texts);
        let kinship = Kinship::new(&base.fog, &head.fog, &head.known, &self.catalog, &mut edits);
        let before: FxHashMap<&str, &Known> =
            base.known.iter().map(|known| (known.fingerprint(), known)).collect();
        for known in &mut head.known {
            known.finding.change = Some(Change::Introduced);
            match before.get(known.fingerprint()).filter(|_| known.issue.is_some()) {
                Some(same) => known.inherit(same),
                None if kinship.predates(known) => known.finding.change = Some(Change::PreExisting),
                None => {}
            }
        }
        kinship.carry_over(base, &mut head.known, self);
        numbered::pair_cases(base, &mut head.known);
        numbered::pair_violations(base, &mut head.known, &mut edits);
        moves::recognise(base, &mut head.known, &self.catalog, &mut edits);
        let doubts = kinship.search(&mut head.known, self)?;
        for known in head.known.iter_mut().filter(|known| known.is_introduced()) {
            known.changed_side = known.find_changed_side(&mut edits);
        }

        let mut kept: FxHashSet<&str> = head.findings().filter_map(|(_, former)| former).collect();
        // To accept a finding is not to fix it.
        kept.extend(self.suppressed().map(|it| &*it.finding.fingerprint));
        let gone = base.known.iter().filter(|known| !kept.contains(known.fingerprint()));
        // Nor is to make its file unreadable.
        let is_unread = |site: &Site| self.findings.triage.is_unread(&site.uri);
        let gone = gone.filter(|known| !known.finding.sites.iter().any(is_unread));
        let mut fixed: Vec<Finding> = gone.map(|known| known.finding.clone()).collect();
        fixed.iter_mut().for_each(|finding| finding.change = None);
        Ok(Comparison { loosened: Vec::new(), head, fixed, doubts, notes: Vec::new() })
    }
}
