//! The summary of an audit, in JSON and as a table.

use std::fmt;
use std::path::Path;

use entailer_report::{LogicReport, Verdict};
use serde::{Deserialize, Serialize};

use crate::revisions::count;
use entailer_views::{Member, Scores};

const SCHEMA_VERSION: &str = "1";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    schema_version: String,
    /// The folder of the reports.
    out: String,
    pub repositories: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub path: String,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum Outcome {
    Checked(Tally),
    /// An earlier audit checked the same files with the same settings.
    Reused(Tally),
    Failed {
        error: String,
    },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tally {
    verdict: Verdict,
    exit_code: u8,
    /// The findings that fail the run.
    failing: usize,
    other_findings: usize,
    documents: usize,
    /// The file name of its JSON. Those of its page and its SARIF differ by their endings.
    pub report: String,
    #[serde(flatten)]
    scores: Scores,
}

impl Tally {
    pub fn of(report: &LogicReport, file_name: String, commit: Option<String>) -> Self {
        let details = report.details();
        let failing = details.findings.iter().filter(|finding| finding.gates).count();
        Self {
            verdict: report.verdict(),
            exit_code: report.exit_code(),
            failing,
            other_findings: details.findings.len() - failing,
            documents: details.selection_manifest.iter().flatten().filter(|it| it.included).count(),
            report: file_name,
            scores: Scores::of(report, commit),
        }
    }
}

impl Row {
    pub fn tally(&self) -> Result<&Tally, &str> {
        match &self.outcome {
            Outcome::Checked(tally) | Outcome::Reused(tally) => Ok(tally),
            Outcome::Failed { error } => Err(error),
        }
    }
}

impl Summary {
    pub fn new(out: &Path, rows: impl Iterator<Item = Row>) -> Self {
        let out = out.display().to_string();
        Self { schema_version: SCHEMA_VERSION.into(), out, repositories: rows.collect() }
    }

    pub fn page(&self) -> String {
        let members = self.repositories.iter().map(|row| Member {
            name: &row.path,
            result: row
                .tally()
                .map(|it| (it.verdict, &it.scores, it.report.trim_end_matches(".json"))),
        });
        entailer_views::fleet(members.collect())
    }

    /// The gravest of any repository, where one that could not be checked counts as malformed.
    pub fn exit_code(&self) -> u8 {
        let has =
            |code: &u8| self.count(|row| row.tally().map_or(2, |it| it.exit_code) == *code) > 0;
        [2, 1, 3].into_iter().find(has).unwrap_or(0)
    }

    fn count(&self, test: impl Fn(&Row) -> bool) -> usize {
        self.repositories.iter().filter(|row| test(row)).count()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths = self.repositories.iter().map(|row| &*row.path).chain(["repository"]);
        let width = paths.map(|path| path.chars().count()).max().unwrap_or_default();
        writeln!(f, "{:width$}  verdict         failing  other  documents  report", "repository")?;
        for row in &self.repositories {
            write!(f, "{:width$}  ", row.path)?;
            match row.tally() {
                Ok(Tally {
                    verdict, failing, other_findings: other, documents, report, ..
                }) => {
                    let verdict = verdict.name();
                    writeln!(f, "{verdict:14}  {failing:7}  {other:5}  {documents:9}  {report}")?;
                }
                Err(error) => writeln!(f, "error: {error}")?,
            }
        }
        let exiting = |codes: &[u8]| {
            self.count(|row| row.tally().is_ok_and(|tally| codes.contains(&tally.exit_code)))
        };
        let parts = [
            (exiting(&[1, 2]), "failing"),
            (exiting(&[3]), "undecided"),
            (exiting(&[0]), "passing"),
            (self.count(|row| row.tally().is_err()), "not checked"),
        ];
        let parts = parts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}"));
        let total = count(self.repositories.len(), "repository", "repositories");
        write!(f, "\n{total}: {}. ", parts.collect::<Vec<_>>().join(", "))?;
        match self.count(|row| matches!(row.outcome, Outcome::Reused(_))) {
            0 => writeln!(f, "The reports are in {}: open index.html.", self.out),
            reused => writeln!(
                f,
                "The reports are in {}: open index.html. {reused} had not changed.",
                self.out
            ),
        }
    }
}
