//! The terminal view of a change. What it introduced comes last, where the eye lands.

use std::fmt::Write;

use entailer_adapters::Tree;
use entailer_report::{Change, Delta, Finding, LogicReport};

use crate::output::inert;
use crate::render;
use crate::revisions::brief;

pub(crate) fn view(report: &LogicReport, tree: &Tree) -> String {
    let details = report.details();
    let Some(Delta { introduced, fixed, pre_existing, fixed_findings, .. }) = &details.delta else {
        return render::report(report, tree);
    };
    let (new, old): (Vec<Finding>, Vec<Finding>) =
        details.findings.iter().cloned().partition(|it| it.change == Some(Change::Introduced));
    let (failing, excused): (Vec<Finding>, Vec<Finding>) = old.into_iter().partition(|it| it.gates);
    let sections = [
        ("Fixed", listed(fixed_findings)),
        ("Pre-existing", render::findings(&failing, tree) + &listed(&excused)),
        ("Introduced", render::findings(&new, tree)),
    ];
    let mut text = String::from_iter(
        entailer_views::loosened(details).iter().map(|it| format!("warning: {}\n\n", inert(it))),
    );
    for (title, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
        let _ = write!(text, "{title}:\n{}\n\n", body.trim_end());
    }
    let _ = writeln!(
        text,
        "Conflicts: {introduced} introduced, {fixed} fixed, {pre_existing} pre-existing."
    );
    text + &render::conclusion(report)
}

fn listed(findings: &[Finding]) -> String {
    findings.iter().map(|finding| format!("  {}\n", inert(&brief(finding)))).collect()
}
