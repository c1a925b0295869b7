//! The sentences that every view says alike.

use entailer_logic::Grade;
use entailer_report::{
    Consistency, Delta, Details, DictionaryEntry, Finding, FindingName, Formalized, Judgement,
    LogicReport, NO_GLOSS, Verdict,
};

use crate::text::one_line;

/// The verdict on a tree, and how many findings there are.
pub fn summary(verdict: Verdict, findings: &[Finding]) -> String {
    format!("{verdict}: {}", tally(verdict, findings))
}

fn tally(verdict: Verdict, findings: &[Finding]) -> String {
    let failing = findings.iter().filter(|finding| finding.gates).count();
    let main = match (failing, verdict) {
        (0, Verdict::Unknown) if findings.iter().any(|it| it.name == FindingName::Unread) => {
            "some files could not be read".to_owned()
        }
        (0, Verdict::Unknown) => "some claims could not be decided".to_owned(),
        (0, _) if findings.is_empty() => "no contradiction found".to_owned(),
        (0, _) => "nothing fails the run".to_owned(),
        (1, _) => "1 finding fails the run".to_owned(),
        _ => format!("{failing} findings fail the run"),
    };
    match findings.len() - failing {
        0 => main,
        others => format!("{main}; {others} to look at"),
    }
}

/// A line for each statement and file that could not be read and that no finding names, as far as
/// there is room. A document that was asked for by name has room for all.
pub fn skipped(details: &Details) -> Vec<String> {
    const DOCUMENT_TIER: u8 = 3;
    let most = if details.target.tier == DOCUMENT_TIER { usize::MAX } else { 24 };
    let mut statements =
        details.unchecked.iter().map(|it| format!("{} was not checked: {}", it.site, it.reason));
    let mut lines = Vec::from_iter(statements.by_ref().take(most));
    let more = statements.count();
    lines.extend((more > 0).then(|| format!("nor were {more} more, which --json lists")));
    lines.extend(
        (details.encodable == Some(false)).then(|| "no rule of a policy was checked".into()),
    );

    let mut files = details.skipped().map(|it| format!("{} was skipped: {}", it.uri, it.reason));
    lines.extend(files.by_ref().take(most));
    let more = files.count();
    lines.extend((more > 0).then(|| format!("{more} more were skipped, which --json lists")));
    lines
}

/// What the verdict on a sentence, an argument or a claim set amounts to.
pub fn headline(report: &LogicReport) -> String {
    let is_sentence = report.details().target.tier == 1;
    let phrase = match report.judgement() {
        Judgement::Unknown { reason, .. } => return reason.replace(char::is_control, " "),
        Judgement::Valid { vacuous: true, .. } => "the conclusion follows, but only vacuously",
        Judgement::Valid { .. } if is_sentence => "a tautology",
        Judgement::Valid { .. } => "the conclusion follows from the premises",
        Judgement::Invalid { .. } | Judgement::NonSequitur { .. } => {
            "the premises can hold while the conclusion fails"
        }
        Judgement::Gap { .. } => "the conclusion follows only with the supplied premises",
        Judgement::Inconsistent { .. } if is_sentence => "a contradiction",
        Judgement::Inconsistent { subset, .. } => return clash(report.details(), subset),
        Judgement::NoIssueFound { .. } if is_sentence => "a contingent formula",
        Judgement::NoIssueFound { consistency: Consistency::Unsat { .. } } => {
            "the only conflicts rest on something below the floor"
        }
        Judgement::NoIssueFound { .. } => "no contradiction found",
    };
    phrase.to_owned()
}

/// That these entries of the formalisation cannot hold together.
pub fn clash(details: &Details, subset: &[usize]) -> String {
    let ids: Vec<&str> = subset.iter().map(|&at| &*details.formalization[at].id).collect();
    one_line(&match ids[..] {
        [one] => format!("{one} cannot be true"),
        [one, other] => format!("{one} and {other} cannot both be true"),
        _ => format!("{} cannot all be true", ids.join(", ")),
    })
}

/// Whether the report is on one sentence or argument, all of which it lists.
pub(crate) fn is_argument(report: &LogicReport) -> bool {
    report.details().target.tier <= 2
}

/// What follows the verdict, whatever was checked.
pub(crate) fn gist(report: &LogicReport) -> String {
    if is_argument(report) {
        headline(report)
    } else {
        tally(report.verdict(), &report.details().findings)
    }
}

pub(crate) fn changes(Delta { introduced, fixed, pre_existing, .. }: &Delta) -> String {
    format!("Conflicts: {introduced} introduced, {fixed} fixed, {pre_existing} pre-existing.")
}

/// What to know about a finding beyond its sites, and short of its fix.
pub(crate) fn remarks(finding: &Finding) -> Vec<String> {
    let mut remarks = finding.notes.clone();
    remarks.extend(match (finding.grade, &finding.witness) {
        (Grade::Model, _) => Some("model-translated: it rests on a model's reading".to_owned()),
        (grade, Some(site)) => Some(format!("graded `{grade}`: it rests on how {site} was read")),
        (_, None) => None,
    });
    if finding.capped {
        remarks.push("more conflicts may overlap with this one; raise --max-overlap".to_owned());
    }
    remarks
}

/// The words of a claim, unless they only spell its formula.
pub(crate) fn english(entry: &Formalized) -> Option<&str> {
    let is_formal = entailer_logic::syntax::formula(&entry.english).as_ref() == Ok(&entry.formal);
    (!is_formal).then_some(&entry.english)
}

/// What a symbol means, if that was said and adds anything.
pub(crate) fn gloss(entry: &DictionaryEntry) -> Option<&str> {
    let DictionaryEntry { symbol, gloss } = entry;
    (gloss != NO_GLOSS && !gloss.eq_ignore_ascii_case(symbol)).then_some(gloss)
}

/// Names the formulas that a view shows, and any model that proposed some.
pub(crate) fn stamp(report: &LogicReport) -> String {
    let entries = report.details().formalization.iter();
    let translated = entries.filter(|entry| entry.grade == Grade::Model);
    let name = |entry: &Formalized| {
        let name = entry.translation_confidence.as_ref().and_then(|it| it.model.as_deref());
        name.map_or_else(|| "an unnamed model".to_owned(), one_line)
    };
    let models = Vec::from_iter(std::collections::BTreeSet::from_iter(translated.map(name)));
    let by = if models.is_empty() { "" } else { " · translated by " };
    let (version, digest) = (env!("CARGO_PKG_VERSION"), report.formalization_digest());
    format!("Entailer {version} · formalisation {digest}{by}{}", models.join(", "))
}

/// What stands first in the report on a change, since it may be why the change passes.
pub fn loosened(details: &Details) -> Vec<String> {
    let all = details.delta.iter().flat_map(|it| &it.loosened);
    all.map(|it| format!("This change loosens the check: {it}.")).collect()
}
