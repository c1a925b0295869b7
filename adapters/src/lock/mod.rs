//! `entailer.lock`: a language model's translations, which are read without the model.
//!
//! A document takes its entries from the nearest lock at or above its folder.

mod format;
mod source;

use std::sync::Arc;

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_facts::Facts;
use entailer_logic::{Content, Document, Gloss, Link, LinkKind, Name, Problem, Stale, Statement};
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::role::Role;
use rustc_hash::FxHashMap;

pub use self::format::{
    Alias, Claim, Classification, Force, Lock, Reading, Signals, Status, Translation, unplaced,
};
pub use self::source::{Excerpt, Source, key};
use crate::reader::{File, Format, Page};

pub const FILE_NAME: &str = entailer_workspace::landmarks::LOCK;

/// A lock as its documents look things up in it.
#[derive(Default)]
struct Indexed {
    text: String,
    lock: Lock,
    problem: Option<Problem>,
    /// Positions in `lock.sentences`.
    by_key: FxHashMap<Name, Vec<usize>>,
    by_file: FxHashMap<Name, Vec<usize>>,
}

impl Parsed for Indexed {
    fn parse(_: &str, text: &str) -> Self {
        let mut indexed = match Lock::parse(text) {
            Ok(lock) => Self { text: text.to_owned(), lock, ..Self::default() },
            Err(problem) => Self { problem: Some(problem), ..Self::default() },
        };
        for (at, Translation { key, file, .. }) in indexed.lock.sentences.iter().enumerate() {
            indexed.by_key.entry(key.get_ref().clone()).or_default().push(at);
            indexed.by_file.entry(file.clone()).or_default().push(at);
        }
        indexed
    }
}

/// A lock, and a path from its folder.
struct Entries<'a> {
    uri: Name,
    indexed: Arc<Indexed>,
    file: &'a str,
}

/// The folder of the lock that serves a document.
fn folder_of<'a>(document: &'a str, inquiry: &mut Inquiry) -> Option<&'a str> {
    inquiry
        .landmarks_above(document)
        .filter(|(_, landmarks)| landmarks.lock)
        .last()
        .map(|(at, _)| at)
}

impl<'a> Entries<'a> {
    fn of(document: &'a str, inquiry: &mut Inquiry) -> Option<Self> {
        let folder = folder_of(document, inquiry)?;
        let (uri, file) = (uri::join(folder, FILE_NAME), uri::below(folder, document)?);
        Some(Self { indexed: inquiry.parsed(&uri)?, uri, file })
    }

    fn at(&self, positions: Option<&Vec<usize>>) -> impl Iterator<Item = &Translation> + Clone {
        let positions = positions.cloned().unwrap_or_default();
        positions.into_iter().filter_map(|at| self.indexed.lock.sentences.get(at))
    }

    /// A sentence keeps its translation when it moves to another file.
    fn translation(&self, excerpt: &Excerpt) -> Option<&Translation> {
        let mut same = self.at(self.indexed.by_key.get(&excerpt.key));
        same.clone().find(|entry| entry.file == self.file).or_else(|| same.next())
    }

    /// Adds the entries that this file had in use, and no longer `has`.
    fn report_stale(&self, document: &Name, has: impl Fn(&Name) -> bool, into: &mut Document) {
        let used = self.at(self.indexed.by_file.get(self.file));
        let mut gone =
            used.filter(|it| it.status.grade().is_some() && !has(it.key.get_ref())).peekable();
        let Some(lines) = gone.peek().map(|_| Lines::new(&self.indexed.text)) else { return };
        into.stale.extend(gone.map(|Translation { key, text, .. }| Stale {
            lock: self.uri.clone(),
            span: lines.span(key.span()),
            file: document.clone(),
            key: key.get_ref().clone(),
            text: text.clone(),
        }));
    }

    fn aliases(&self) -> impl Iterator<Item = Statement> {
        let own = self.indexed.lock.aliases.iter().filter(|alias| alias.file == self.file);
        own.filter_map(|Alias { names, status, model, .. }| {
            let link = Link { kind: LinkKind::Alias, names: names.get_ref().clone() };
            let (text, span) =
                (link.to_string(), Lines::new(&self.indexed.text).span(names.span()));
            let alias =
                Statement::new(Content::Link(Box::new(link)), text, Some(span), status.grade()?);
            Some(alias.stated_in(self.uri.clone()).translated_by(model.clone()))
        })
    }
}

/// A role can silence a document, so a model's word for one counts only once it is reviewed.
pub(crate) fn reviewed_role(document: &str, inquiry: &mut Inquiry) -> Option<Role> {
    let Entries { indexed, file, .. } = Entries::of(document, inquiry)?;
    let entry = indexed.lock.documents.iter().find(|entry| entry.file == file)?;
    entry.known_role().filter(|_| entry.status == Status::Reviewed)
}

/// Adds the translations of a document's sentences.
pub(crate) fn read_page(page: &Page, inquiry: &mut Inquiry, into: &mut Document) {
    let File { uri, standing, .. } = *page.file;
    let Some(entries) = Entries::of(uri, inquiry) else { return };
    let (excerpts, scope) = (source::excerpts(page), &standing.scope);
    for excerpt in &excerpts {
        let Some(entry) = entries.translation(excerpt) else { continue };
        let Some(grade) = entry.status.grade() else { continue };
        into.statements.extend(entry.claims.iter().map(|claim| {
            Statement::new(claim.content(), excerpt.text.clone(), Some(excerpt.span), grade)
                .in_scope(scope.clone())
                .translated_by(entry.model.clone())
        }));
        into.glosses.extend(entry.symbols.iter().map(|(symbol, text)| Gloss {
            scope: scope.clone(),
            symbol: symbol.clone(),
            text: text.clone(),
        }));
    }
    into.statements.extend(entries.aliases().map(|alias| alias.in_scope(scope.clone())));
    entries.report_stale(&uri.into(), |key| excerpts.iter().any(|it| it.key == *key), into);
}

pub(crate) fn format(uri: &str) -> Option<&'static Format> {
    (uri::split(uri).1 == FILE_NAME).then_some(&Format {
        role: "lock",
        reason: "a language model's translations",
        read,
    })
}

/// The lock itself answers for what no document can: being malformed, and files that have gone.
fn read(file: &File, inquiry: &mut Inquiry, facts: &mut Facts) -> Result<(), String> {
    let Some(indexed) = inquiry.parsed::<Indexed>(file.uri) else { return Ok(()) };
    facts.document.problems.extend(indexed.problem.clone());
    let mut files = Vec::from_iter(indexed.by_file.keys());
    files.sort_unstable();
    for named in files {
        let document = uri::join(uri::split(file.uri).0, named);
        if inquiry.kind(&document).is_none() {
            let entries = Entries { uri: file.uri.into(), indexed: indexed.clone(), file: named };
            entries.report_stale(&document, |_| false, &mut facts.document);
        }
    }
    Ok(())
}
