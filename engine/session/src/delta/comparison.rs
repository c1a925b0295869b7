//! What a comparison comes to under a gate.

use entailer_report::{Delta, Finding, FindingName, Gate, LogicReport, Severity, Verdict};

use super::{Known, Survey};
use crate::findings::in_order;
use crate::report::Outcome;
use crate::triage::is_of_the_settings;
use crate::{Error, Selection, Session};

/// The findings of a head, each marked as introduced or pre-existing, and those that it fixed.
pub struct Comparison {
    pub head: Survey,
    /// As the base has them.
    pub fixed: Vec<Finding>,
    /// Why the change may have introduced a conflict that is not among the findings.
    pub doubts: Vec<String>,
    /// For its report.
    pub notes: Vec<String>,
    /// How the head loosens the settings, or adds to the baseline.
    pub loosened: Vec<String>,
}

impl Session {
    /// The report on a comparison whose head is the current revision.
    pub fn report_change(
        &self,
        comparison: &Comparison,
        gate: Gate,
        selection: Selection,
    ) -> Result<LogicReport, Error> {
        self.report_on(comparison.outcome(gate), selection)
    }
}

impl Known {
    fn counts_under(&self, gate: Gate) -> bool {
        // Under settings that select nothing, no change would ever introduce anything.
        let is_vacuous = self.is_unparsed() && is_of_the_settings(&self.finding);
        gate == Gate::Head || self.is_introduced() || is_vacuous
    }
}

impl Comparison {
    /// The findings that fail the run.
    pub fn failing(&self, gate: Gate) -> impl Iterator<Item = &Finding> {
        let counted = self.head.known.iter().filter(move |known| known.counts_under(gate));
        counted.map(|known| &known.finding).filter(|finding| finding.gates)
    }

    /// Adds what a further change introduced. What that change fixed still counts.
    pub fn add_introduced(&mut self, further: Self) {
        self.head = further.head.introduced().joined(std::mem::take(&mut self.head));
        self.doubts.extend(further.doubts);
    }

    /// Adds what a further change introduced, as findings that do not fail the run.
    pub fn warn_of_introduced(&mut self, further: Self) {
        let mut warnings = further.head.introduced();
        for Known { finding, is_open, .. } in &mut warnings.known {
            finding.severity = finding.severity.max(Severity::Minor);
            (finding.gates, *is_open) = (false, false);
        }
        self.head = std::mem::take(&mut self.head).joined(warnings);
    }

    fn delta(&self, gate: Gate) -> Delta {
        let counted = || self.head.known.iter().filter(|known| is_counted(&known.finding));
        let (head, introduced) =
            (counted().count(), counted().filter(|k| k.is_introduced()).count());
        let fixed = self.fixed.iter().filter(|finding| is_counted(finding)).count();
        let (pre_existing, fixed_findings) = (head - introduced, self.fixed.clone());
        Delta {
            loosened: self.loosened.clone(),
            base: pre_existing + fixed,
            head,
            introduced,
            fixed,
            pre_existing,
            gate,
            fixed_findings,
        }
    }

    fn outcome(&self, gate: Gate) -> Outcome<'_> {
        let all = &self.head.known;
        let gated = |known: &Known| {
            let mut finding = known.finding.clone();
            finding.gates &= known.counts_under(gate);
            finding.location = known.changed_side.clone().unwrap_or(finding.location);
            finding
        };
        let findings = in_order(all.iter().map(gated).collect::<Vec<_>>().iter());
        let open = all.iter().find(|known| known.is_open && known.counts_under(gate));
        let doubts = if gate == Gate::Introduced { &self.doubts[..] } else { &[] };
        let obstacle = (open
            .map(|Known { finding: it, .. }| format!("{}: {}", it.location, it.why)))
        .or_else(|| doubts.first().cloned());

        let excused = all.iter().filter(|known| known.finding.gates && !known.counts_under(gate));
        let excused: Vec<&Finding> = excused.map(|known| &known.finding).collect();
        let mut notes = [&self.notes[..], doubts].concat();
        notes.extend(match excused.len() {
            0 => None,
            1 => Some("1 pre-existing finding remains; --gate head would fail on it.".to_owned()),
            n => Some(format!("{n} pre-existing findings remain; --gate head would fail on them.")),
        });
        let is_unsettled = |k: &Known| k.is_open || k.finding.name == FindingName::MalformedClaim;
        Outcome {
            verdict: Verdict::of(findings.iter(), obstacle.is_some()),
            is_settled: !all.iter().any(is_unsettled),
            excused: excused.into_iter().filter(|finding| finding.is_conflict()).collect(),
            issues: (all.iter())
                .filter_map(|known| Some((known.fingerprint(), known.issue.as_ref()?)))
                .collect(),
            delta: Some(self.delta(gate)),
            findings,
            obstacle,
            notes,
        }
    }
}

impl Survey {
    fn introduced(mut self) -> Self {
        self.known.retain(Known::is_introduced);
        self
    }
}

/// Hints, open questions and malformed claims are marked too, but they are no contradictions.
fn is_counted(finding: &Finding) -> bool {
    finding.name == FindingName::Contradiction
        || finding.severity <= Severity::Major && finding.name != FindingName::MalformedClaim
}
