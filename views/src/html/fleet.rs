//! One page for all the repositories of an audit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use entailer_logic::Name;
use entailer_report::{LogicReport, Verdict};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::parts::{badge, code, message};
use crate::look::Look;
use crate::markup::{Markup, markup};
use crate::text::counted;

/// What the page shows of one report.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scores {
    /// The findings that fail the run, by check.
    pub checks: BTreeMap<Name, usize>,
    /// Statements that were held against something, and those that could not be.
    pub compared: usize,
    pub not_compared: usize,
    /// Documents and source files that no reader knows.
    pub files_not_read: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
}

pub struct Member<'a> {
    pub name: &'a str,
    /// With the name of its reports, less their endings; or why it was not checked.
    pub result: Result<(Verdict, &'a Scores, &'a str), &'a str>,
}

impl Scores {
    pub fn of(report: &LogicReport, commit: Option<String>) -> Self {
        let (details, mut scores) = (report.details(), Self { commit, ..Self::default() });
        for finding in details.findings.iter().filter(|it| it.gates) {
            *scores.checks.entry(finding.check.clone()).or_default() += 1;
        }
        for coverage in details.coverage.iter() {
            scores.compared = coverage.checks.values().map(|it| it.compared).sum();
            scores.not_compared =
                coverage.checks.values().map(|it| it.left_alone + it.undecidable).sum();
            scores.files_not_read = coverage.unread.iter().map(|it| it.files).sum();
        }
        scores
    }

    fn failing(&self) -> usize {
        self.checks.values().sum()
    }
}

impl Member<'_> {
    fn look(&self) -> Look {
        match self.result {
            Ok((_, scores, _)) if scores.failing() > 0 => Look::Fails,
            Ok((Verdict::NoIssueFound, ..)) => Look::Holds,
            _ => Look::Inconclusive,
        }
    }

    fn row(&self, checks: &[(&Name, [usize; 2])]) -> Markup {
        let (verdict, scores, stem) = match self.result {
            Ok(it) => it,
            Err(why) => {
                let status = badge(Look::Inconclusive, "not checked");
                return markup!(
                    "<tr><td>{}</td><td>{}</td><td colspan=\"{}\">{}</td></tr>\n",
                    self.name,
                    status,
                    checks.len() + 5,
                    message(why)
                );
            }
        };
        let stem = utf8_percent_encode(stem, NON_ALPHANUMERIC).to_string();
        let count =
            |count: usize| markup!(r#"<td class="number">{}</td>"#, (count > 0).then_some(count));
        let counts = checks.iter().map(|it| scores.checks.get(it.0).copied().unwrap_or(0));
        let counts = [scores.failing()].into_iter().chain(counts).chain([
            scores.compared,
            scores.not_compared,
            scores.files_not_read,
        ]);
        markup!(
            "<tr><td><a href=\"{}.html\">{}</a> {}</td><td>{}</td>{}<td><a href=\"{}.json\">JSON</a> <a href=\"{}.sarif\">SARIF</a></td></tr>\n",
            stem,
            self.name,
            scores.commit.as_ref().map(code),
            badge(self.look(), verdict.name()),
            Markup::from_iter(counts.map(count)),
            stem,
            stem,
        )
    }
}

pub fn fleet(mut members: Vec<Member>) -> String {
    members.sort_by_key(|it| Reverse(it.result.map_or(usize::MAX, |it| it.1.failing())));
    let mut totals = BTreeMap::<&Name, [usize; 2]>::new();
    for (check, count) in members.iter().filter_map(|it| it.result.ok()).flat_map(|it| &it.1.checks)
    {
        let [findings, repositories] = totals.entry(check).or_default();
        (*findings, *repositories) = (*findings + count, *repositories + 1);
    }
    let mut checks = Vec::from_iter(totals);
    checks.sort_by_key(|it| Reverse(it.1));

    let titles = ["Failing"].into_iter().chain(checks.iter().map(|it| &**it.0)).chain([
        "Compared",
        "Not compared",
        "Files not read",
    ]);
    let repositories = markup!(
        r#"<details class="panel" open><summary>By check <span class="count">{}</span></summary><input type="search" class="rows" placeholder="Filter" aria-label="Filter the rows" hidden><div class="scroll"><table class="fleet"><thead><tr><th>Repository</th><th>Verdict</th>{}<th>Reports</th></tr></thead><tbody>{}</tbody></table></div></details>"#,
        members.len(),
        Markup::from_iter(titles.map(|it| markup!(r#"<th class="number">{}</th>"#, it))),
        Markup::from_iter(members.iter().map(|it| it.row(&checks))),
    );
    let by_check = super::parts::table(
        "Failing findings",
        ["Check", "Findings", "Repositories"],
        &checks,
        |(check, [findings, repositories])| {
            [code(check), markup!("{}", findings), markup!("{}", repositories)]
        },
    );
    let mut sections =
        vec![("repositories", "Repositories", repositories), ("checks", "Checks", by_check)];
    sections.retain(|it| !it.2.is_empty());
    super::page("Audit", header(&members), &sections, "")
}

fn header(members: &[Member]) -> Markup {
    let kinds =
        [(Look::Fails, "failing"), (Look::Inconclusive, "undecided"), (Look::Holds, "passing")];
    let counts = kinds
        .map(|(look, name)| (members.iter().filter(|it| it.look() == look).count(), look, name));
    let figures = counts.iter().filter(|it| it.0 > 0);
    let figure = |(count, look, name): &(usize, Look, &str)| {
        markup!(r#"<div class="{}"><dt>{}</dt><dd>{}</dd></div>"#, look.class(), name, count)
    };
    markup!(
        r#"<header class="verdict {}"><div><div class="eyebrow">Audit</div><h1>{} in {} of {}</h1></div><dl class="figures">{}</dl></header>"#,
        figures.clone().next().map_or(Look::Holds, |it| it.1).class(),
        counted(
            members.iter().filter_map(|it| it.result.ok()).map(|it| it.1.failing()).sum(),
            "failing finding"
        ),
        counts[0].0,
        if members.len() == 1 {
            "1 repository".to_owned()
        } else {
            format!("{} repositories", members.len())
        },
        Markup::from_iter(figures.map(figure)),
    )
}
