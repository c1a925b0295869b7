//! `entailer claims`: what was read from each sentence, so that a user can audit the translation.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use entailer_adapters::{Force, Sentence, Tree, sentences};
use entailer_logic::{Beyond, Content, Name, Span};
use entailer_report::ManifestEntry;
use rayon::prelude::*;
use serde::Serialize;

use crate::args::{Common, Format};
use crate::progress::Progress;
use crate::{Error, output, tree};
use entailer_facts::Facts;
use entailer_facts::assertion::Said;

const SCHEMA_VERSION: &str = "1";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Audit {
    schema_version: &'static str,
    entries: Vec<Entry>,
    /// Every asserted sentence.
    sentences: Share,
    /// Those that set a rule.
    requirements: Share,
    /// Those of them that have an RFC 2119 key word.
    key_words: Share,
    /// Files of which nothing could be read.
    skipped: Vec<ManifestEntry>,
}

#[derive(Serialize)]
struct Share {
    distinct: usize,
    read: usize,
}

/// A sentence, a line of a claim block or a dead link.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    uri: Name,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
    text: Name,
    kind: Kind,
    asserted: bool,
    claims: Vec<Claim>,
    flattened: Vec<Simplified>,
    /// Why there are no claims.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Description,
    Requirement,
    KeyWord,
    Formal,
}

#[derive(Serialize)]
struct Claim {
    role: &'static str,
    formal: String,
}

#[derive(Serialize)]
struct Simplified {
    text: Name,
    kind: Beyond,
}

pub(crate) fn run(path: &Path, common: &Common) -> Result<u8, Error> {
    let progress = Progress::start();
    let open = if path.is_dir() { Tree::open } else { Tree::open_file };
    let (tree, documents) = tree::read(open, path, common, &progress)?;
    let is_wanted = |uri: &str| Path::new(uri).starts_with(&**tree.snapshot().focus());
    let entries: Vec<_> = documents
        .into_par_iter()
        .filter(|(uri, _)| is_wanted(uri))
        .flat_map_iter(|(uri, facts)| entries(&tree, &uri, facts.unwrap_or_default()))
        .collect();
    drop(progress);
    let mut skipped = tree.manifest();
    skipped.retain(|it| it.role == ManifestEntry::SKIPPED && is_wanted(&it.uri));
    let audit = Audit { skipped, ..Audit::of(entries) };
    match common.format() {
        Format::Json => output::json(&audit)?,
        Format::Text => output::text(&output::inert(&audit.to_string()))?,
    };
    Ok(0)
}

fn entries(tree: &Tree, uri: &Name, Facts { document, prose: asserted, .. }: Facts) -> Vec<Entry> {
    let sentences = sentences(tree, uri);
    let in_prose: HashSet<_> =
        sentences.iter().filter(|s| s.reading.is_ok()).map(|s| (s.span, s.text.clone())).collect();
    let mut prose: Vec<_> = sentences.into_iter().map(|it| Entry::of_sentence(uri, it)).collect();
    let mut formal = Vec::new();
    for statement in document.statements {
        let Some(span) =
            statement.span.filter(|&at| !in_prose.contains(&(at, statement.text.clone())))
        else {
            continue;
        };
        let (claim, start) = (Claim::of(&statement.content), (span.line, span.column));
        // What another reader took from a sentence is shown with that sentence.
        let passed = prose.partition_point(|entry| (entry.line, entry.column) <= start);
        let sentence =
            prose[..passed].last_mut().filter(|entry| start < (entry.end_line, entry.end_column));
        match sentence.filter(|_| statement.file().is_none()) {
            Some(sentence) => {
                sentence.claims.push(claim);
                sentence.reason = None;
            }
            None => formal.push(Entry {
                claims: vec![claim],
                ..Entry::new(statement.file().unwrap_or(uri), span, statement.text.clone())
            }),
        }
    }
    for Said { assertion, span, .. } in std::sync::Arc::unwrap_or_clone(asserted).said {
        let at =
            prose.partition_point(|entry| (entry.line, entry.column) < (span.line, span.column));
        if let Some(entry) = prose.get_mut(at) {
            entry.claims.push(Claim { role: "asserts", formal: assertion.to_string() });
            entry.reason = None;
        }
    }
    let malformed = document.problems.into_iter().map(|problem| Entry {
        reason: Some(problem.message),
        ..Entry::new(uri, problem.span, "(a malformed claim)".into())
    });
    let mut entries: Vec<_> = prose.into_iter().chain(formal).chain(malformed).collect();
    // What other files say in answer comes last.
    entries.sort_by_key(|it| (it.uri != *uri, it.uri.clone(), it.line, it.column));
    entries
}

impl Audit {
    fn of(entries: Vec<Entry>) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            sentences: Share::of(&entries, &[Kind::Description, Kind::Requirement, Kind::KeyWord]),
            requirements: Share::of(&entries, &[Kind::Requirement, Kind::KeyWord]),
            key_words: Share::of(&entries, &[Kind::KeyWord]),
            entries,
            skipped: Vec::new(),
        }
    }
}

impl Entry {
    fn new(uri: &Name, span: Span, text: Name) -> Self {
        Self {
            uri: uri.clone(),
            line: span.line,
            column: span.column,
            end_line: span.end_line,
            end_column: span.end_column,
            text,
            kind: Kind::Formal,
            asserted: true,
            claims: Vec::new(),
            flattened: Vec::new(),
            reason: None,
        }
    }

    fn of_sentence(uri: &Name, sentence: Sentence) -> Self {
        let mut entry = Self::new(uri, sentence.span, sentence.text);
        entry.asserted = sentence.is_asserted;
        entry.kind = match sentence.force {
            Force::Description => Kind::Description,
            Force::Requirement => Kind::Requirement,
            Force::KeyWord => Kind::KeyWord,
        };
        match sentence.reading {
            Ok(reading) => {
                entry.claims = reading.contents.iter().map(Claim::of).collect();
                let simplified = |(text, kind)| Simplified { text, kind };
                entry.flattened = reading.flattened.into_iter().map(simplified).collect();
            }
            Err(reason) => entry.reason = Some(reason),
        }
        entry
    }
}

impl Claim {
    fn of(content: &Content) -> Self {
        let (role, formal) = match content {
            Content::Fact(formula) => ("holds", formula.to_string()),
            Content::Link(link) => ("holds", link.to_string()),
            Content::Advice(formula) => ("advised", formula.to_string()),
            Content::Permission(formula) => ("permitted", formula.to_string()),
            Content::Condition(formula) => ("can-occur", formula.to_string()),
            Content::Conclusion(formula) => ("follows", formula.to_string()),
        };
        Self { role, formal }
    }
}

impl Share {
    /// A sentence that stands in several places counts as read only if it was in each.
    fn of(entries: &[Entry], kinds: &[Kind]) -> Self {
        let mut is_read = HashMap::new();
        for entry in entries.iter().filter(|entry| entry.asserted && kinds.contains(&entry.kind)) {
            let words: Vec<_> = entry.text.split_whitespace().collect();
            *is_read.entry(words).or_insert(true) &= entry.reason.is_none();
        }
        Self { distinct: is_read.len(), read: is_read.values().filter(|&&read| read).count() }
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (100 * self.read).checked_div(self.distinct) {
            Some(percent) => write!(f, "{} of {} read ({percent}%)", self.read, self.distinct),
            None => f.write_str("none"),
        }
    }
}

impl std::fmt::Display for Audit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "Distinct asserted sentences: {}", self.sentences)?;
        writeln!(f, "Distinct requirement sentences: {}", self.requirements)?;
        writeln!(f, "Those with an RFC 2119 key word: {}", self.key_words)?;
        for ManifestEntry { uri, reason, .. } in &self.skipped {
            writeln!(f, "Nothing was read of {uri}: {reason}")?;
        }
        if !self.entries.is_empty() {
            writeln!(f)?;
        }
        for entry in &self.entries {
            writeln!(f, "{}:{}:{}: {}", entry.uri, entry.line, entry.column, entry.text)?;
            for Claim { role, formal } in &entry.claims {
                writeln!(f, "    {role}: {formal}")?;
            }
            if let Some(reason) = &entry.reason {
                writeln!(f, "    not read: {reason}")?;
            }
        }
        Ok(())
    }
}
