//! The terminal view of a tree's findings: the clashing lines together, as rustc shows them.

mod cascade;
mod screen;
mod source;

use std::collections::HashMap;
use std::fmt::Write;

use annotate_snippets::{Group, Level, Origin, Renderer};
use entailer_logic::Name;
use entailer_report::{Finding, FindingName, Judgement, LogicReport, Severity, Site};
use entailer_views::model_view;
pub(crate) use entailer_views::summary;
pub(crate) use screen::screen;
use source::Source;
pub(crate) use source::Sources;

use crate::output::inert;
use entailer_logic::Grade;

/// The most places shown for one finding.
const MOST_SHOWN: usize = 24;
const MOST_FINDINGS: usize = 1_000;
/// Places in one file that lie more lines apart than this are shown apart.
const NEAR: u32 = 200;

pub(crate) fn report(report: &LogicReport, tree: &impl Sources) -> String {
    findings(&report.details().findings, tree) + &conclusion(report)
}

/// All that follows the findings: notes, skipped files, the verdict and what it covers.
pub(crate) fn conclusion(report: &LogicReport) -> String {
    let (details, mut text) = (report.details(), String::new());
    let mut notes = details.notes.clone();
    if let Judgement::NonSequitur { counter_model, .. } = report.judgement()
        && details.findings.iter().any(|it| it.gates && it.name == FindingName::DoesNotFollow)
    {
        let lines = model_view::lines(counter_model, &details.symbol_dictionary).join("\n  ");
        notes
            .push(format!("The claims hold and the first such `therefore` fails when:\n  {lines}"));
    }
    notes.extend(entailer_views::skipped(details));
    for note in notes {
        let _ = writeln!(text, "note: {}", inert(&note));
    }
    let caveat = details.coverage_caveat.as_deref().unwrap_or_default();
    let _ = writeln!(text, "{}\n{caveat}", summary(report.verdict(), &details.findings));
    text
}

pub(crate) fn findings(findings: &[Finding], tree: &impl Sources) -> String {
    let mut sources: HashMap<&Name, Option<Source>> = HashMap::new();
    let (folded, mut text) = (cascade::fold(findings), String::new());
    for (at, (finding, effects)) in folded.iter().enumerate().take(MOST_FINDINGS) {
        for site in finding.sites.iter().take(MOST_SHOWN) {
            sources.entry(&site.uri).or_insert_with(|| tree.text(&site.uri).map(Source::new));
        }
        let ends_group = finding.group.is_none()
            || folded.get(at + 1).is_none_or(|(next, _)| next.group != finding.group);
        let cascade = cascade::note(effects).map(|note| Level::NOTE.message(inert(&note)));
        let comment = tree
            .suppression(finding)
            .map(|it| Level::HELP.message(format!("to accept it, write {}", inert(&it))));
        let group = diagnostic(finding, &sources, ends_group).elements(cascade).elements(comment);
        let _ = write!(text, "{}\n\n", Renderer::styled().render(&[group]));
    }
    if let hidden @ 1.. = folded.len().saturating_sub(MOST_FINDINGS) {
        let _ = write!(text, "and {hidden} more findings, which --json lists\n\n");
    }
    text
}

fn diagnostic<'a>(
    finding: &'a Finding,
    sources: &'a HashMap<&Name, Option<Source>>,
    ends_group: bool,
) -> Group<'a> {
    let level = match finding.severity {
        _ if finding.gates => Level::ERROR,
        Severity::Note => Level::NOTE,
        _ => Level::WARNING,
    };
    let mut group =
        Group::with_title(level.primary_title(inert(&finding.why)).id(inert(&finding.title())));
    let (shown, hidden) = finding.sites.split_at(finding.sites.len().min(MOST_SHOWN));
    let are_near = |a: &Site, b: &Site| a.uri == b.uri && a.line.abs_diff(b.line) <= NEAR;
    for sites in shown.chunk_by(are_near) {
        let path = inert(&sites[0].uri);
        group = match sources.get(&sites[0].uri).and_then(|source| source.as_ref()?.snippet(sites))
        {
            Some(snippet) => group.element(snippet.path(path)),
            // The file has changed since it was read.
            None => group
                .elements(sites.iter().map(|s| Origin::path(path.clone()).line(s.line as usize))),
        };
    }
    let mut notes: Vec<String> = Vec::new();
    if !hidden.is_empty() {
        notes.push(format!("and {} more places, which --json lists", hidden.len()));
    }
    // The title has said what the tree lacks.
    notes.extend(
        finding
            .notes
            .iter()
            .filter(|it| !it.starts_with("in the tree: ") || finding.sites.len() > 1)
            .cloned(),
    );
    if let Some(witness) =
        finding.witness.as_ref().filter(|_| !finding.gates || finding.grade == Grade::Model)
    {
        notes.push(format!("graded `{}`: it rests on how {witness} was read", finding.grade));
    }
    if finding.capped && ends_group {
        notes.push("more conflicts may overlap with these; raise --max-overlap to see them".into());
    } else if finding.group.is_some() && !ends_group {
        notes.push("the next conflict overlaps with this one".into());
    }
    let notes = notes.iter().map(|note| Level::NOTE.message(inert(note)));
    group.elements(notes.chain(finding.help.iter().map(|help| Level::HELP.message(inert(help)))))
}
