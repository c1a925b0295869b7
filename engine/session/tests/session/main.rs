#![cfg(test)]

mod behaviour;
mod delta;
mod properties;
mod swaps;

use entailer_facts::Facts;
use entailer_logic::syntax::{self, Item};
use entailer_logic::{Content, Document, Gloss, Grade, Name, Problem, Span, Statement};
use entailer_report::{LogicReport, Target};
use entailer_session::{Options, Selection, Session};

/// Reads claim-language lines, separated by `;`. A line may start with `read`, `should` or `may`
/// to stand for what the English reader would make of a sentence.
fn document(text: &str) -> Document {
    let (mut document, mut scope) = (Document::default(), Name::default());
    for (line, text) in (1..).zip(text.split(';').map(str::trim)) {
        let span = Span { line, column: 1, end_line: line, end_column: 2 };
        let marked =
            text.split_once(' ').filter(|(word, _)| ["read", "should", "may"].contains(word));
        let (mark, rest) = marked.unwrap_or(("", text));
        match syntax::line(rest).map(|line| line.map(|line| line.item)) {
            Ok(None) => {}
            Ok(Some(Item::Scope(name))) => scope = name,
            Ok(Some(Item::Gloss { symbol, gloss })) => {
                document.glosses.push(Gloss { scope: scope.clone(), symbol, text: gloss.into() });
            }
            Ok(Some(Item::Claim { label, content, .. })) => document.statements.push(Statement {
                content: match (mark, content) {
                    ("should", Content::Fact(formula)) => Content::Advice(formula),
                    ("may", Content::Fact(formula)) => Content::Permission(formula),
                    (_, content) => content,
                },
                scope: scope.clone(),
                label,
                text: text.into(),
                span: Some(span),
                remarks: None,
                grade: if mark.is_empty() { Grade::Stated } else { Grade::Read },
            }),
            Err(error) => document.problems.push(Problem { span, message: error.message }),
        }
    }
    document
}

fn native() -> Options {
    let mut options = Options::default();
    options.verifier.z3 = false;
    options
}

fn change(uri: &str, text: &str) -> (Name, Option<Facts>) {
    (uri.into(), Some(document(text).into()))
}

/// A cold session over files that are separated by `//` and named a, b, c and so on.
fn cold(files: &str, options: Options) -> Session {
    let mut session = Session::new(options);
    let files = ('a'..).zip(files.split("//")).map(|(name, text)| change(&name.to_string(), text));
    session.revise(files.collect()).unwrap();
    session
}

fn report(session: &Session) -> LogicReport {
    let target = Target { tier: 4, uri: None };
    session
        .report(Selection {
            target,
            manifest: Vec::new(),
            coverage: Default::default(),
            all_claims: false,
        })
        .unwrap()
}

/// The verdict, then each finding with its sites; `?` marks one that does not gate.
fn outline(session: &Session) -> String {
    let report = report(session);
    assert_eq!(report.verdict(), session.verdict());
    let findings = report.details().findings.iter().map(|finding| {
        let sites: Vec<String> =
            finding.sites.iter().map(|s| format!("{}{}", s.uri, s.line)).collect();
        let marks = [if finding.gates { "" } else { "?" }, if finding.capped { "+" } else { "" }];
        format!("{}{} {}", finding.name, marks.concat(), sites.join(" "))
    });
    [report.verdict().to_string()].into_iter().chain(findings).collect::<Vec<_>>().join(", ")
}
