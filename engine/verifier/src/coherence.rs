//! Whether the findings and the verdict of a report say what its proofs show.
//!
//! A sound proof is worth nothing beside a finding that cites other lines, or under a verdict that
//! passes it over.

use std::collections::{BTreeSet, HashMap};

use entailer_logic::Grade;
use entailer_report::{
    Change, Conflict, Consistency, Details, Finding, FindingName, Formalized, Gate, Judgement,
    LogicReport, Role, Severity, Verdict,
};

use crate::merge::DOCUMENT_TIER;

/// Each with its JSON path, for the report on a document or a tree.
pub(crate) fn faults(report: &LogicReport) -> Vec<(String, String)> {
    let details = report.details();
    if details.target.tier < DOCUMENT_TIER {
        return Vec::new();
    }
    let proofs =
        HashMap::<&str, _>::from_iter(details.conflicts.iter().map(|it| (&*it.fingerprint, it)));
    let of_findings = details.findings.iter().enumerate().filter_map(|(at, finding)| {
        let fault = match proofs.get(&*finding.fingerprint) {
            Some(conflict) => mismatch(finding, conflict, details),
            None if finding.name == FindingName::Contradiction => {
                Some("`conflicts` has no proof of it")
            }
            None => None,
        };
        Some((format!("findings[{at}]"), fault.or_else(|| misgated(finding, details))?.to_owned()))
    });
    of_findings.chain(wrong_verdict(report).map(|fault| ("verdict".to_owned(), fault))).collect()
}

fn mismatch(finding: &Finding, conflict: &Conflict, details: &Details) -> Option<&'static str> {
    let premises = Vec::from_iter(conflict.subset.iter().map(|&at| &details.formalization[at]));
    let written = || premises.iter().filter(|premise| premise.role != Role::Supplied);
    if written().map(|premise| premise.grade).min().is_some_and(|grade| finding.grade < grade) {
        return Some("its grade is below that of every premise of its proof");
    }
    let cited = BTreeSet::from_iter(finding.sites.iter().map(|site| (&site.uri, site.span())));
    let is_cited = |premise: &&Formalized| {
        premise.source.as_ref().is_none_or(|site| cited.contains(&(&site.uri, site.span())))
    };
    if !cited.contains(&(&finding.location.uri, finding.location.span())) {
        Some("its location is none of its sites")
    } else if finding.name == FindingName::Contradiction && !written().all(is_cited) {
        Some("its proof rests on a line that it does not cite")
    } else if finding.name == FindingName::Contradiction && misquotes(finding, &premises) {
        Some("it shows a formula that its proof does not have")
    } else if !premises.iter().any(is_cited) {
        Some("its proof rests on none of the lines that it cites")
    } else {
        None
    }
}

/// A site's note ends in its formula, whose symbols a premise has with their scope before them.
fn misquotes(finding: &Finding, premises: &[&Formalized]) -> bool {
    let words = |text: &str| -> BTreeSet<String> {
        text.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect()
    };
    premises.iter().filter(|premise| premise.role == Role::Premise).any(|premise| {
        let Some(source) = &premise.source else { return false };
        let at_source =
            finding.sites.iter().filter(|it| it.uri == source.uri && it.span() == source.span());
        let mut notes = at_source.filter_map(|site| site.note.as_deref()).peekable();
        let known =
            words(&format!("{} {} advised permitted alias is a not", premise.formal, premise.id));
        notes.peek().is_some() && !notes.any(|note| words(note).is_subset(&known))
    })
}

fn misgated(finding: &Finding, details: &Details) -> Option<&'static str> {
    let is_excused = details.delta.as_ref().is_some_and(|delta| delta.gate == Gate::Introduced)
        && finding.change == Some(Change::PreExisting);
    let gates_at =
        |floor| finding.severity <= Severity::Major && finding.grade >= floor && !is_excused;
    // A report that does not give its floor may have had any.
    let floors = details.floor.map_or([Grade::Model, Grade::Stated], |floor| [floor; 2]);
    (!floors.map(gates_at).contains(&finding.gates))
        .then_some("`gates` does not follow from its severity and its grade")
}

fn wrong_verdict(report: &LogicReport) -> Option<String> {
    let (details, given) = (report.details(), report.verdict());
    let due = Verdict::of(details.findings.iter(), false);
    // Only a verdict that passes can hide a finding. Any other carries its own evidence.
    if matches!(given, Verdict::NoIssueFound | Verdict::Valid) && due != Verdict::NoIssueFound {
        return Some(format!("its findings come to {due}"));
    }
    if given == Verdict::Inconsistent && due != given && details.selection_manifest.is_some() {
        return Some("none of its findings is a conflict that gates".to_owned());
    }
    let is_unread =
        |it: &Finding| it.name == FindingName::Unread && it.change != Some(Change::PreExisting);
    if given == Verdict::NoIssueFound && details.findings.iter().any(is_unread) {
        return Some("it passes over a file that was not read".to_owned());
    }
    let shown = match report.judgement() {
        Judgement::Inconsistent { subset, .. } => subset,
        Judgement::NoIssueFound { consistency: Consistency::Unsat { subset, .. } } => subset,
        _ => return None,
    };
    let is_found = details.conflicts.iter().any(|conflict| conflict.subset == *shown);
    (!is_found).then(|| "no finding has the conflict that `consistency` shows".to_owned())
}
