//! A line for each finding, or for each check.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use entailer_logic::Name;
use entailer_report::{LogicReport, SCHEMA_VERSION};
use serde::Serialize;

use crate::text::one_line;
use crate::view::ranked;
use crate::{View, words};

impl View<'_> {
    /// `path:line:column: check message`, as editors and `grep` expect.
    pub fn concise(&self) -> String {
        let details = self.report.details();
        let findings = ranked(self.report).into_iter().map(|finding| {
            let (site, others) = self.sides(finding);
            let level = if finding.gates { "" } else { "(warning) " };
            let other = others.first().map(|it| format!(" (see {it})")).unwrap_or_default();
            format!(
                "{site}:{}: {} {level}{}{other}",
                site.column.max(1),
                finding.check,
                finding.why
            )
        });
        let notes = words::skipped(details)
            .into_iter()
            .chain(details.notes.iter().cloned())
            .map(|it| format!("note: {it}"));
        let lines = words::loosened(details)
            .into_iter()
            .chain(findings)
            .chain(notes)
            .chain([words::summary(self.report.verdict(), &details.findings)]);
        lines.map(|it| one_line(&it) + "\n").collect()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    schema_version: &'static str,
    /// Most findings first.
    checks: Vec<Count>,
    #[serde(skip)]
    summary: String,
}

#[derive(Default, Serialize)]
struct Count {
    check: Name,
    findings: usize,
    failing: usize,
    /// Those that have a safe fix.
    fixable: usize,
}

impl Statistics {
    pub fn of(report: &LogicReport) -> Self {
        let (findings, mut counts) = (&report.details().findings, BTreeMap::new());
        for finding in findings {
            let count = counts
                .entry(&finding.check)
                .or_insert_with(|| Count { check: finding.check.clone(), ..Count::default() });
            count.findings += 1;
            count.failing += usize::from(finding.gates);
            count.fixable += usize::from(finding.fixes().any(|it| it.safe));
        }
        let mut checks = Vec::from_iter(counts.into_values());
        checks.sort_by_key(|it| Reverse(it.findings));
        Self {
            schema_version: SCHEMA_VERSION,
            checks,
            summary: words::summary(report.verdict(), findings),
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.checks.is_empty() {
            writeln!(f, "findings  failing  fixable  check")?;
        }
        for Count { check, findings, failing, fixable } in &self.checks {
            writeln!(f, "{findings:8}  {failing:7}  {fixable:7}  {}", one_line(check))?;
        }
        writeln!(f, "{}", self.summary)
    }
}
