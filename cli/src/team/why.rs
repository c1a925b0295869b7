//! `entailer why`: a finding's derivation as numbered steps, each resting on earlier ones.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use entailer_adapters::Tree;
use entailer_logic::Name;
use entailer_report::{Basis, Explanation, Finding, SCHEMA_VERSION, Site, Step};
use entailer_session::Session;
use serde::Serialize;

use super::line::Line;
use super::{WhatIf, place};
use crate::args::{Common, Format};
use crate::{Error, output, tree};

/// The most lines quoted for one step, and the most characters of each.
const MOST_LINES: usize = 4;
const MOST_CHARACTERS: usize = 200;

pub(super) fn run(named: &str, dir: &Path, what_if: &WhatIf, common: &Common) -> Result<u8, Error> {
    let (tree, session) = tree::supposing(Tree::open, dir, what_if, None, common)?;
    let answer = Answer::to(named, &tree, &session)?;
    match common.format() {
        Format::Json => output::json(&answer)?,
        Format::Text => output::text(&output::inert(&answer.text(&tree)))?,
    };
    Ok(0)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Answer {
    schema_version: &'static str,
    pub explanations: Vec<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Line>,
}

impl Answer {
    /// For a fingerprint or a `PATH:LINE`.
    pub fn to(named: &str, tree: &Tree, session: &Session) -> Result<Self, Error> {
        let (mut findings, mut line) = (session.findings(), None);
        if let Ok((path, number)) = place(named) {
            let uri =
                Name::from(path.replace(std::path::MAIN_SEPARATOR, "/").trim_start_matches("./"));
            findings.retain(|finding| finding.cites(&uri, number));
            line = Some(Line::at(uri, number, tree, session)?);
        } else {
            findings = with_fingerprint(named, findings)?;
        }
        let explanations =
            findings.into_iter().map(|it| session.why(it)).collect::<Result<_, _>>()?;
        Ok(Self { schema_version: SCHEMA_VERSION, explanations, line })
    }

    pub fn text(&self, tree: &Tree) -> String {
        let mut view = View { tree, files: HashMap::new() };
        let explanations = self.explanations.iter().map(|it| view.explanation(it));
        Vec::from_iter(
            explanations.chain(self.line.iter().map(|it| it.text(!self.explanations.is_empty()))),
        )
        .join("\n")
        .trim_end()
        .to_owned()
            + "\n"
    }
}

fn with_fingerprint(start: &str, mut findings: Vec<Finding>) -> Result<Vec<Finding>, Error> {
    if start.is_empty() || !start.chars().all(|c| c.is_ascii_hexdigit()) {
        return Err(Error::Input(format!("expected a fingerprint or PATH:LINE, not `{start}`")));
    }
    let known = match findings.len() {
        0 => "the tree has no findings",
        _ => "`entailer --json` lists each finding's fingerprint and sites",
    };
    findings.retain(|finding| finding.fingerprint.starts_with(&start.to_ascii_lowercase()));
    match findings.is_empty() {
        true => Err(Error::Input(format!("no finding's fingerprint starts with {start}; {known}"))),
        false => Ok(findings),
    }
}

struct View<'a> {
    tree: &'a Tree,
    files: HashMap<Name, Vec<String>>,
}

impl View<'_> {
    fn explanation(&mut self, Explanation { finding, steps, .. }: &Explanation) -> String {
        let (Finding { why, location, fingerprint, grade, .. }, name) = (finding, finding.title());
        let mut text = format!("{name} at {location}: {why}\nfingerprint {fingerprint}\n\n");
        let width = steps.len().to_string().len();
        for (number, step) in (1..).zip(steps) {
            let (label, mark) =
                (step.grade.to_string(), if step.weakest { "  <- weakest link" } else { "" });
            let _ = writeln!(text, "{number:>width$}. {label:6}  {}{mark}", step.statement);
            for line in self.warrant(step) {
                let _ = writeln!(text, "{:width$}          {line}", "");
            }
        }
        let weakest = steps.iter().enumerate().filter(|(_, step)| step.weakest);
        let _ = match numbers(weakest.map(|(at, _)| at)).as_str() {
            "" => writeln!(text, "\nGraded {grade}: no link is weaker than another."),
            links => writeln!(text, "\nGraded {grade}: the weakest link is at {links}."),
        };
        text
    }

    fn warrant(&mut self, step: &Step) -> Vec<String> {
        let premises = numbers(step.premises.iter().copied());
        let from = |how: &str| match premises.is_empty() {
            true => how.to_owned(),
            false => format!("from {premises}, {how}"),
        };
        let english = step.english.as_deref();
        let remark = match step.basis {
            Basis::Written => None,
            Basis::Tree => Some(english.unwrap_or("a fact about the tree").to_owned()),
            Basis::Supplied => Some(format!("supplied: {}", english.unwrap_or_default())),
            Basis::Absent => Some("no such row".to_owned()),
            Basis::Rule => Some(from("by the rule")),
            Basis::Aggregate => Some(format!("over {premises}")),
            Basis::Proof => Some(from("by a proof that the checker replayed")),
            Basis::Z3 => Some(from("on Z3's word")),
            Basis::Check => Some(from("by a built-in check")),
        };
        remark.into_iter().chain(step.site.iter().flat_map(|site| self.quote(site))).collect()
    }

    fn quote(&mut self, Site { uri, line, end_line, .. }: &Site) -> Vec<String> {
        let read = || self.tree.source(uri).unwrap_or_default().lines().map(Into::into).collect();
        let lines = self.files.entry(uri.clone()).or_insert_with(read);
        let quote = |number: u32| {
            let text = lines.get((number as usize).saturating_sub(1)).map_or("", |it| it.trim());
            let cut = text.char_indices().nth(MOST_CHARACTERS).map(|(at, _)| &text[..at]);
            format!("{uri}:{number} | {}", cut.map_or(text.to_owned(), |start| format!("{start}…")))
        };
        (*line..=*end_line).take(MOST_LINES).map(quote).collect()
    }
}

fn numbers(steps: impl Iterator<Item = usize>) -> String {
    steps.map(|at| (at + 1).to_string()).collect::<Vec<_>>().join(", ")
}
