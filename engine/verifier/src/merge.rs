//! One report for a claim set, out of those on its scopes and conclusions.

use std::collections::{HashMap, HashSet};

use entailer_logic::{Beyond, Formula, Grade, Name};
use entailer_report::{
    Conflict, Consistency, Details, FindingName, Formalized, Judgement, LogicReport, RiskNote,
    Role, Target, Verdict,
};

use crate::Error;

pub const DOCUMENT_TIER: u8 = 3;

/// The verdict of a set is the first of these that any of its parts has.
const PRECEDENCE: [Verdict; 4] =
    [Verdict::Inconsistent, Verdict::Invalid, Verdict::Gap, Verdict::Unknown];

/// Each report comes with the name of its scope. Those in `doubtful` are of conflicts that rest on
/// something below `floor`.
pub fn merge(
    uri: Option<String>,
    reports: Vec<(String, LogicReport)>,
    doubtful: Vec<(String, LogicReport)>,
    floor: Grade,
) -> Result<LogicReport, Error> {
    let target = Target { tier: DOCUMENT_TIER, uri };
    let first_with = |verdict| reports.iter().position(|(_, it)| it.verdict() == verdict);
    let decisive = PRECEDENCE.into_iter().find_map(first_with);

    // The evidence for a GAP is about a whole `formalization`, so it cannot share one.
    if let Some((_, gap)) =
        decisive.map(|at| &reports[at]).filter(|it| it.1.verdict() == Verdict::Gap)
    {
        let mut details = Details { target, ..gap.details().clone() };
        let others = reports.iter().filter(|(_, other)| other != gap);
        details.notes.extend(others.filter_map(|(scope, other)| outcome(scope, other)));
        let scopes = std::collections::BTreeSet::from_iter(doubtful.iter().map(|(scope, _)| scope));
        details.notes.extend(scopes.into_iter().map(|scope| {
            format!("Scope {scope} has a conflict that rests on an alias below the floor.")
        }));
        return Ok(LogicReport::new(gap.judgement().clone(), details)?);
    }

    let mut merger = Merger::new(target);
    let mut judgement = Judgement::NoIssueFound { consistency: Consistency::Sat(None) };
    for (index, (scope, report)) in reports.iter().chain(&doubtful).enumerate() {
        // The floor keeps aliases out. What an argument says itself counts, whoever translated it.
        let floor = if index < reports.len() { Grade::Model } else { floor };
        let places = merger.absorb(scope, report, floor);
        let details = &mut merger.details;
        let moved = |subset: &[usize]| subset.iter().map(|&at| places[at]).collect();
        let is_first_doubt = decisive.is_none() && index == reports.len();
        if decisive != Some(index) && !is_first_doubt {
            continue;
        }
        judgement = match report.judgement().clone() {
            Judgement::Inconsistent { subset, proof } if is_first_doubt => {
                let note =
                    "A conflict rests on an alias below the floor, and does not fail the run.";
                details.notes.push(note.into());
                Judgement::NoIssueFound {
                    consistency: Consistency::Unsat { subset: moved(&subset), proof },
                }
            }
            Judgement::Inconsistent { subset, proof } => {
                Judgement::Inconsistent { subset: moved(&subset), proof }
            }
            Judgement::Invalid { counter_model } => {
                Judgement::NonSequitur { counter_model, subset: places.clone() }
            }
            Judgement::Unknown { reason, .. } => {
                let reason = format!("in scope {scope}, {reason}");
                Judgement::Unknown { reason, consistency: Consistency::Unknown }
            }
            _ => continue,
        };
        details.fallacy = report.details().fallacy;
        details.solver_artifact.clone_from(&report.details().solver_artifact);
    }
    Ok(LogicReport::new(judgement, merger.details)?)
}

/// The details so far, with nothing in them twice.
struct Merger {
    details: Details,
    /// The latest position in `formalization` of each id with its words.
    places: HashMap<(String, String), usize>,
    fingerprints: HashSet<String>,
    notes: HashSet<String>,
    symbols: HashSet<(Name, String)>,
    flattened: HashSet<(String, Beyond)>,
}

impl Merger {
    fn new(target: Target) -> Self {
        Self {
            details: Details::new(target),
            places: HashMap::new(),
            fingerprints: HashSet::new(),
            notes: HashSet::new(),
            symbols: HashSet::new(),
            flattened: HashSet::new(),
        }
    }

    /// Adds what `report` shows, and says where each of its formulas went.
    fn absorb(&mut self, scope: &str, report: &LogicReport, floor: Grade) -> Vec<usize> {
        let (part, first_new) = (report.details(), self.details.formalization.len());
        let places: Vec<usize> =
            part.formalization.iter().map(|it| self.place(scope, it)).collect();
        let details = &mut self.details;
        for risk in part.soundness_risk.iter().filter(|risk| places[risk.premise] >= first_new) {
            let (note, premise) = (format!("{scope}/{}", risk.note), places[risk.premise]);
            details.soundness_risk.push(RiskNote { note, premise, kind: risk.kind });
        }
        for finding in &part.findings {
            if !self.fingerprints.insert(finding.fingerprint.clone()) {
                continue;
            }
            if finding.name == FindingName::Contradiction
                && let Judgement::Inconsistent { subset, proof } = report.judgement()
            {
                details.conflicts.push(Conflict {
                    fingerprint: finding.fingerprint.clone(),
                    subset: subset.iter().map(|&at| places[at]).collect(),
                    proof: proof.clone(),
                });
            }
            let witness = finding.witness.clone();
            details.findings.push(finding.clone().graded(finding.grade, witness, floor));
        }
        let notes = part.notes.iter().map(|note| format!("Scope {scope}: {note}"));
        let notes = notes.chain(outcome(scope, report));
        details.notes.extend(notes.filter(|note| self.notes.insert(note.clone())));
        let symbols = part.symbol_dictionary.iter();
        let symbols =
            symbols.filter(|it| self.symbols.insert((it.symbol.clone(), it.gloss.clone())));
        details.symbol_dictionary.extend(symbols.cloned());
        let flattened = part.flattened.iter();
        let flattened = flattened.filter(|it| self.flattened.insert((it.text.clone(), it.kind)));
        details.flattened.extend(flattened.cloned());
        places
    }

    fn place(&mut self, scope: &str, entry: &Formalized) -> usize {
        let entries = &mut self.details.formalization;
        let id = format!("{scope}/{}", entry.id);
        let key = (id.clone(), entry.english.clone());
        // A premise that was emptied for a later search is still the same premise.
        let is_emptied = entry.role != Role::Conclusion && entry.formal == Formula::Constant(true);
        match self.places.get(&key) {
            Some(&known) if is_emptied || entries[known].formal == entry.formal => known,
            _ => {
                self.places.insert(key, entries.len());
                entries.push(Formalized { id, ..entry.clone() });
                entries.len() - 1
            }
        }
    }
}

/// A line on a part whose verdict might otherwise go unseen.
fn outcome(scope: &str, report: &LogicReport) -> Option<String> {
    let last = &report.details().formalization.last()?.english;
    match report.judgement() {
        Judgement::Valid { .. } => Some(format!("Scope {scope}: \"{last}\" follows.")),
        Judgement::Gap { .. } => {
            Some(format!("Scope {scope}: \"{last}\" needs a supplied premise."))
        }
        Judgement::Unknown { reason, .. } => Some(format!("Scope {scope} is UNKNOWN: {reason}.")),
        _ => None,
    }
}
