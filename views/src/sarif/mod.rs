//! SARIF 2.1.0, in the subset that GitHub code scanning reads.

mod limits;
mod results;

use std::collections::BTreeSet;

use entailer_report::{
    Check, Finding, FindingName, Guide, HONESTY_CONTRACT, Label, SCHEMA_VERSION,
};
use serde_json::{Value, json};

use self::limits::Limits;
use crate::View;
use crate::text::{clipped, counted};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
/// Code scanning allows 1,024 characters in a description.
const MOST_DESCRIBED: usize = 1000;

const OF_A_TEAM: Guide = Guide {
    description: "A rule under `.entailer/rules/` derives this finding.",
    examples: "`entailer why` shows the facts that it was derived from.",
};

#[derive(Clone, Debug)]
pub struct Sarif {
    pub log: String,
    /// What whoever uploads it should know. The log has them too.
    pub notices: Vec<String>,
}

impl View<'_> {
    pub fn sarif(&self) -> Sarif {
        let details = self.report.details();
        // Every built-in rule is listed, so that the rules do not vary with the results.
        let checks = Check::apart_from_findings()
            .map(|it| rule(it.name(), it.meaning(), it.guide(), "consistency"));
        let names = FindingName::ALL
            .iter()
            .map(|it| rule(it.name(), it.meaning(), it.guide(), "consistency"));
        let of_the_team = BTreeSet::from_iter(
            details.findings.iter().filter(|it| matches!(it.name, Label::Team(_))).map(rule_id),
        );
        let of_the_team = of_the_team.iter().map(|it| {
            rule(it, &format!("The team's rule {it} is broken."), OF_A_TEAM, "team-rule")
        });
        let mut ids = BTreeSet::new();
        let rules = Vec::from_iter(
            names.chain(checks).chain(of_the_team).filter(|it| ids.insert(it["id"].to_string())),
        );
        let (results, unfiled) = self.results();
        let unfiled = (unfiled > 0).then(|| {
            format!("code scanning will not show {} with no file", counted(unfiled, "result"))
        });
        let unfiled = unfiled.or_else(|| {
            let has_no_file = details.target.tier <= 2
                && details.target.uri.as_deref().and_then(|uri| self.path(&uri.into())).is_none();
            has_no_file.then(|| "code scanning shows nothing for an input with no file".to_owned())
        });
        Limits::GITHUB.fit(results.len(), |kept, cut| {
            let notices: Vec<String> = unfiled.iter().cloned().chain(cut).collect();
            Sarif { log: format!("{:#}\n", self.log(&rules, &results[..kept], &notices)), notices }
        })
    }

    fn log(&self, rules: &[Value], results: &[Value], notices: &[String]) -> Value {
        let details = self.report.details();
        let notification = |level: &str, text: &String| json!({ "level": level, "message": { "text": results::literal(text) } });
        let skipped = crate::words::skipped(details);
        let notes = details.notes.iter().chain(&skipped).chain(&details.coverage_caveat);
        let loosened = crate::words::loosened(details);
        let notifications: Vec<Value> =
            (loosened.iter().chain(notices).map(|text| notification("warning", text)))
                .chain(notes.map(|text| notification("note", text)))
                .collect();
        json!({
            "$schema": SCHEMA,
            "version": "2.1.0",
            "runs": [{
                "tool": { "driver": {
                    "name": "Entailer",
                    "semanticVersion": env!("CARGO_PKG_VERSION"),
                    "rules": rules,
                } },
                "columnKind": "unicodeCodePoints",
                "invocations": [{
                    "executionSuccessful": true,
                    "exitCode": self.report.exit_code(),
                    "toolExecutionNotifications": notifications,
                }],
                "results": results,
                "properties": {
                    "schemaVersion": SCHEMA_VERSION,
                    "verdict": self.report.verdict(),
                    "formalizationDigest": self.report.formalization_digest(),
                    "honestyContract": HONESTY_CONTRACT,
                },
            }],
        })
    }
}

/// A contradiction goes by its check, which says far more than its name.
fn rule_id(finding: &Finding) -> String {
    let has_check = finding.name == FindingName::Contradiction && !finding.check.is_empty();
    clipped(if has_check { &finding.check } else { finding.name.name() }, 200)
}

fn rule(id: &str, short: &str, Guide { description, examples }: Guide, tag: &str) -> Value {
    let help = format!("{description}\n\n{examples}");
    json!({
        "id": id,
        "shortDescription": { "text": short },
        "fullDescription": { "text": clipped(description, MOST_DESCRIBED) },
        "help": { "text": help, "markdown": help },
        "properties": { "tags": [tag] },
    })
}
