//! Findings as SARIF results.

use entailer_logic::{Span, digest_of};
use entailer_report::{Change, Finding, FindingName, Fix, Severity, Site};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::rule_id;
use crate::look::{Level, Look};
use crate::text::{counted, first, one_line};
use crate::view::ranked;
use crate::{View, words};

/// Code scanning keeps 100 locations of a result.
const MOST_RELATED: usize = 99;
/// Beyond this many, a side is only linked.
const MOST_QUOTED: usize = 10;

/// All but the unreserved characters and `/`. A colon, left as it is, could end a scheme.
const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

impl View<'_> {
    /// The results, gravest first, and how many of them are in no file.
    pub(super) fn results(&self) -> (Vec<Value>, usize) {
        let doubt = self.unexplained_doubt().map(|reason| self.undecided(reason));
        let mut findings = ranked(self.report);
        findings.sort_by_key(|finding| Level::of(finding));
        findings.splice(0..0, &doubt);
        let unfiled =
            findings.iter().filter(|it| self.path(&self.sides(it).0.uri).is_none()).count();
        (findings.into_iter().map(|finding| self.result(finding)).collect(), unfiled)
    }

    /// An UNKNOWN verdict as a finding, so that the log cannot be taken for a clean one.
    fn undecided(&self, reason: &str) -> Finding {
        let details = self.report.details();
        let stated = details.formalization.iter().rev().find_map(|entry| entry.source.clone());
        let site = stated.unwrap_or_else(|| {
            let uri = details.target.uri.as_deref().unwrap_or("argument");
            Site::new(uri.into(), Span::default())
        });
        let (identity, why) = (digest_of(&site.uri), format!("undecided: {reason}"));
        Finding::new(FindingName::Undecided, Severity::Minor, identity, why, site)
    }

    fn result(&self, finding: &Finding) -> Value {
        let (kind, level) = match Level::of(finding) {
            // SARIF allows a level only to a failure.
            _ if Look::of(finding) == Look::Inconclusive => ("open", "none"),
            Level::Error => ("fail", "error"),
            Level::Warning => ("fail", "warning"),
            Level::Note => ("fail", "note"),
        };
        let (pinned, others) = self.sides(finding);
        let (others, more) = first(&others, MOST_RELATED);
        let related = others.iter().zip(1..).map(|(site, id)| {
            let mut location = self.location(site);
            location["id"] = json!(id);
            location
        });
        let mut result = json!({
            "ruleId": rule_id(finding),
            "kind": kind,
            "level": level,
            "message": { "text": self.message(finding, pinned, others, more) },
            "locations": [self.location(pinned)],
            "relatedLocations": Vec::from_iter(related),
            "partialFingerprints": {
                // The only one that code scanning reads.
                "primaryLocationLineHash": format!("{}:1", finding.fingerprint),
                "entailer/v1": finding.fingerprint,
            },
            "properties": {
                "check": finding.check,
                "severity": finding.severity,
                "gates": finding.gates,
                "grade": finding.grade,
            },
        });
        if let Some(change) = finding.change {
            result["baselineState"] = json!(match change {
                Change::Introduced => "new",
                Change::PreExisting => "unchanged",
            });
        }
        let fixes = Vec::from_iter(finding.fixes());
        let changes = fixes.chunk_by(|a, b| a.site.uri == b.site.uri).map(|fixes| {
            let replacements = fixes.iter().map(|Fix { site, replacement, .. }| {
                json!({ "deletedRegion": region(site), "insertedContent": { "text": replacement } })
            });
            let place = &self.location(&fixes[0].site)["physicalLocation"];
            json!({
                "artifactLocation": place["artifactLocation"],
                "replacements": Vec::from_iter(replacements),
            })
        });
        if !fixes.is_empty() {
            result["fixes"] = json!([{ "artifactChanges": Vec::from_iter(changes) }]);
        }
        result
    }

    /// Its first sentence serves as a title. `[text](n)` links to the related location `n`.
    fn message(&self, finding: &Finding, pinned: &Site, others: &[&Site], more: usize) -> String {
        let mut lines = vec![format!("{}.", literal(finding.why.trim_end_matches('.')))];
        lines.extend(pinned.note.iter().map(|note| format!("Here: {}", literal(note))));
        lines.extend(others.iter().zip(1..).map(|(site, id)| {
            let note = site.note.as_deref().filter(|_| id <= MOST_QUOTED);
            let note = note.map(|note| format!(": {}", literal(note))).unwrap_or_default();
            format!("[{}]({id}){note}", literal(&self.place(site)))
        }));
        lines.extend((more > 0).then(|| format!("And {}.", counted(more, "more place"))));
        lines.extend(words::remarks(finding).iter().map(|note| format!("Note: {}", literal(note))));
        lines.extend(finding.help.iter().map(|help| format!("Help: {}", literal(help))));
        lines.join("\n")
    }

    /// Code scanning rejects a whole log for one result with no location, so even a site in no
    /// file gets one.
    fn location(&self, site: &Site) -> Value {
        let path = self.path(&site.uri);
        let uri = utf8_percent_encode(path.as_deref().unwrap_or(&site.uri), RESERVED).to_string();
        let mut location = json!({ "physicalLocation": {
            "artifactLocation": { "uri": uri },
            "region": region(&self.region(site)),
        } });
        if let Some(note) = site.note.as_deref().filter(|note| !note.is_empty()) {
            location["message"] = json!({ "text": literal(note) });
        }
        location
    }
}

fn region(site: &Site) -> Value {
    json!({
        "startLine": site.line,
        "startColumn": site.column,
        "endLine": site.end_line,
        "endColumn": site.end_column,
    })
}

/// Text for a message, in which brackets would make a link and braces a placeholder.
pub(super) fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(text).chars() {
        match character {
            '\\' | '[' | ']' => escaped.extend(['\\', character]),
            '{' | '}' => escaped.extend([character; 2]),
            _ => escaped.push(character),
        }
    }
    escaped
}
