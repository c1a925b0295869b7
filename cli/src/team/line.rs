//! `entailer why` for one line: what it names, and what became of each.

use std::fmt::Write;

use entailer_adapters::Tree;
use entailer_logic::Name;
use entailer_report::{Outcome, Reckoning};
use entailer_session::Session;
use serde::Serialize;

use crate::Error;

#[derive(Serialize)]
pub(crate) struct Line {
    uri: Name,
    line: u32,
    /// What the file was read as, or why it was not read.
    file: String,
    mentions: Vec<Reckoning>,
    /// Where and why a finding that cites the line was accepted.
    accepted: Vec<String>,
}

impl Line {
    pub fn at(uri: Name, line: u32, tree: &Tree, session: &Session) -> Result<Self, Error> {
        let file = tree
            .treatment(&uri)
            .ok_or_else(|| Error::Input(format!("{uri} is not in the tree")))?;
        if tree.source(&uri).is_some_and(|text| text.lines().count() < line as usize) {
            return Err(Error::Input(format!("{uri} has no line {line}")));
        }
        let accepted = session.suppressed().filter(|it| it.finding.cites(&uri, line));
        let accepted = accepted
            .map(|it| format!("{} accepts the {} here: {}", it.by, it.finding.title(), it.reason));
        Ok(Self {
            accepted: accepted.collect(),
            mentions: session.reckon(&uri, line)?,
            uri,
            line,
            file,
        })
    }

    pub fn text(&self, is_cited: bool) -> String {
        let Self { uri, line, file, mentions, accepted } = self;
        let mut text = match is_cited {
            true if mentions.iter().all(|it| !it.check.is_of_names()) => return String::new(),
            true => format!("The names at {uri}:{line}:\n"),
            false => format!("No finding cites {uri}:{line}. The file {file}.\n"),
        };
        text.extend(accepted.iter().map(|it| format!("{it}\n")));
        if mentions.is_empty() {
            text += "\nNothing on this line was taken for a name, a value or a rule.\n";
        }
        for Reckoning { check, subject, lookup, outcome, ties, excuses, .. } in mentions {
            let _ = writeln!(text, "\n{subject} ({check}): {outcome}\n  looked up  {lookup}");
            text.extend(ties.iter().map(|tie| format!("  tied       {tie}\n")));
            text.extend(
                excuses.iter().map(|it| format!("  excused    {}: {}\n", it.class, it.words)),
            );
            if *outcome == Outcome::Untied {
                text +=
                    "  not tied   no owner, like name or company shows that it is this tree's\n";
            }
        }
        text
    }
}
