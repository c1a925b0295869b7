//! What is left to ask, once the locks are rid of what no longer applies.

use std::collections::{BTreeMap, BTreeSet};

use entailer_adapters::Tree;
use entailer_adapters::lock::{self, Excerpt, Source, Translation};
use entailer_logic::{Formula, Name};
use serde::Serialize;

use super::groups::{Group, Member};
use super::locks::Locks;
use crate::Error;
use crate::Prompt;
use crate::dictionary::{Dictionary, Listed};
use entailer_logic::Grade;

/// Anything shorter is a label or a cell, and anything longer is no sentence.
const WORDS: std::ops::RangeInclusive<usize> = 3..=200;
/// The most symbols in one search for synonyms.
const MOST_COMPARED: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The uri of a document or a folder.
    pub under: Name,
    /// The uri of the lock for documents that have none.
    pub new_lock: Name,
    /// Send only the sentences that set a rule.
    pub only_requirements: bool,
    /// Send only the sentences that are near another.
    pub only_groups: bool,
    /// Send again whatever no person has ruled on.
    pub refresh: bool,
}

pub struct Plan {
    /// Of the whole tree, whose symbols all count.
    pub(super) sources: Vec<Source>,
    /// The files that are there, and were excluded or skipped.
    pub(super) unread: BTreeSet<Name>,
    pub(super) locks: Locks,
    pub(super) selection: Selection,
    /// The entries in use whose text has gone, each with the uri of its file.
    pub stale: Vec<(Name, Translation)>,
}

/// A question that would be asked first about some text.
#[derive(Serialize)]
pub struct Planned {
    pub file: Name,
    pub line: u32,
    pub prompt: Prompt,
}

/// Symbols of one scope, to be searched for synonyms.
pub(super) struct Batch {
    /// The position of a source in that scope.
    pub source: usize,
    pub key: Name,
    pub symbols: Vec<(Name, Listed)>,
}

impl Selection {
    pub(super) fn covers(&self, uri: &str) -> bool {
        let rest = uri.strip_prefix(&*self.under);
        self.under.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl Plan {
    pub fn new(tree: &Tree, selection: Selection) -> Result<Self, Error> {
        let sources = tree.sources();
        let locks = Locks::read(tree, &sources, selection.new_lock.clone())?;
        let unread =
            tree.manifest().into_iter().filter(|it| !it.included).map(|it| it.uri).collect();
        let mut plan = Self { sources, unread, locks, selection, stale: Vec::new() };
        plan.positions().into_iter().for_each(|source| plan.follow_moves(source));
        Ok(plan)
    }

    /// Whether any selected document asserts a sentence.
    pub fn has_prose(&self) -> bool {
        self.selected().any(|(_, source)| !source.excerpts.is_empty())
    }

    pub(super) fn selected(&self) -> impl Iterator<Item = (usize, &Source)> {
        self.sources.iter().enumerate().filter(|(_, source)| self.selection.covers(&source.uri))
    }

    /// Gives a sentence the entry that it has under another file.
    pub(super) fn follow_moves(&mut self, source: usize) {
        let source = &self.sources[source];
        let (uri, file) = self.locks.place(source);
        let sentences = &mut self.locks.edit(&uri).sentences;
        let mut wanted = BTreeSet::from_iter(source.excerpts.iter().map(|excerpt| &excerpt.key));
        let own = sentences.iter().filter(|entry| entry.file == file);
        own.for_each(|entry| _ = wanted.remove(entry.key.get_ref()));
        let others = sentences.iter().filter(|entry| wanted.remove(entry.key.get_ref()));
        let copies =
            Vec::from_iter(others.map(|it| Translation { file: file.clone(), ..it.clone() }));
        sentences.extend(copies);
    }

    pub(super) fn positions(&self) -> Vec<usize> {
        self.selected().map(|(at, _)| at).collect()
    }

    /// The new text of each lock that has changed since this was last asked, by uri.
    pub fn take_changes(&mut self) -> Result<Vec<(Name, String)>, Error> {
        Ok(self.locks.take_changes()?)
    }

    /// The key and the question, if this document's role is still to be asked.
    pub(super) fn open_role(&self, source: &Source) -> Option<(Name, Prompt)> {
        let (uri, file) = self.locks.place(source);
        let is_asked = self.locks.get(&uri)?.documents.iter().any(|entry| entry.file == file);
        let opening = source.opening.as_ref().filter(|_| !is_asked)?;
        self.open_sentences(source, false).first()?;
        Some((opening_key(source)?, Prompt::role(&source.uri, opening)))
    }

    pub(super) fn groups_to_send(&self) -> Result<Vec<Group>, Error> {
        let mut groups = self.groups(false)?;
        groups.retain(|it| !self.selection.only_groups || it.open.len() + it.around.len() > 1);
        Ok(groups)
    }

    pub(super) fn open_sentences<'a>(
        &self,
        source: &'a Source,
        with_read: bool,
    ) -> Vec<&'a Excerpt> {
        let (uri, file) = self.locks.place(source);
        let Some(lock) = self.locks.get(&uri) else { return Vec::new() };
        if lock.documents.iter().any(|entry| entry.file == file && entry.withholds_prose()) {
            return Vec::new();
        }
        let mut done =
            BTreeSet::from_iter(lock.sentences.iter().map(|entry| entry.key.get_ref().clone()));
        let is_wanted = |it: &&Excerpt| {
            (with_read || !it.is_read)
                && (it.is_requirement || !self.selection.only_requirements)
                && is_a_sentence(it)
        };
        source.excerpts.iter().filter(is_wanted).filter(|it| done.insert(it.key.clone())).collect()
    }

    /// The symbols of each scope, from every claim block and every translation in use.
    pub(super) fn dictionaries(&self, with_the_grammars: bool) -> BTreeMap<Name, Dictionary> {
        let all = self.sources.iter().flat_map(|source| &source.document.glosses);
        let glosses = BTreeMap::from_iter(all.map(|it| ((&it.scope, &it.symbol), &it.text)));
        let mut dictionaries = BTreeMap::<Name, Dictionary>::new();
        let statements = self.sources.iter().flat_map(|source| &source.document.statements);
        for statement in statements.filter(|it| with_the_grammars || it.grade == Grade::Stated) {
            let (scope, formula) = (&statement.scope, statement.content.formula());
            let dictionary = dictionaries.entry(scope.clone()).or_default();
            let learn =
                |it: &Formula| dictionary.learn(it, |name| glosses.get(&(scope, name)).copied());
            formula.into_iter().for_each(learn);
        }
        for source in &self.sources {
            let (uri, file) = self.locks.place(source);
            let entries = self.locks.get(&uri).into_iter().flat_map(|lock| &lock.sentences);
            let dictionary = dictionaries.entry(source.scope.clone()).or_default();
            entries.filter(|entry| entry.file == file).for_each(|entry| learn(entry, dictionary));
        }
        dictionaries
    }

    /// Each list of symbols among which synonyms are to be looked for, whether or not they were.
    pub(super) fn batches(&self) -> Vec<Batch> {
        let mut batches = Vec::new();
        for (scope, dictionary) in self.dictionaries(true) {
            let in_scope = |(_, it): &(usize, &Source)| it.scope == scope && it.role_asserts_prose;
            let Some((source, _)) = self.selected().find(in_scope) else { continue };
            let mut by_kind = BTreeMap::<String, Vec<_>>::new();
            for (name, symbol) in dictionary.iter() {
                by_kind.entry(symbol.kind()).or_default().push((name.clone(), symbol.listed(name)));
            }
            for symbols in by_kind.values().flat_map(|all| all.chunks(MOST_COMPARED)) {
                let words = symbols.iter().flat_map(|(name, it)| [&**name, &it.gloss]);
                let key = lock::key(words.chain([&*scope]));
                batches.extend((symbols.len() > 1).then(|| Batch {
                    source,
                    key,
                    symbols: symbols.into(),
                }));
            }
        }
        batches
    }

    pub(super) fn is_open(&self, batch: &Batch) -> bool {
        let (uri, _) = self.locks.place(&self.sources[batch.source]);
        self.locks.get(&uri).is_some_and(|lock| !lock.compared.contains(&batch.key))
    }

    /// What would be sent, as far as that is known before any answer.
    pub fn questions(&self) -> Result<Vec<Planned>, Error> {
        let (dictionaries, mut planned) = (self.dictionaries(true), Vec::new());
        for (_, source) in self.selected() {
            planned.extend(self.open_role(source).map(|(_, prompt)| Planned {
                file: source.uri.clone(),
                line: 1,
                prompt,
            }));
        }
        for group in self.groups_to_send()? {
            for Member { source, excerpt } in &group.open {
                let source = &self.sources[*source];
                let known = dictionaries[&source.scope].nearest(&surroundings(excerpt));
                let prompt = Prompt::sentence(excerpt, &group.others(excerpt), &known);
                planned.push(Planned { file: source.uri.clone(), line: excerpt.span.line, prompt });
            }
        }
        let open = self.batches().into_iter().filter(|batch| self.is_open(batch));
        planned.extend(open.map(|batch| Planned {
            file: self.sources[batch.source].uri.clone(),
            line: 1,
            prompt: batch.prompt(),
        }));
        Ok(planned)
    }
}

impl Batch {
    pub fn prompt(&self) -> Prompt {
        Prompt::synonyms(&Vec::from_iter(self.symbols.iter().map(|(_, listed)| listed.clone())))
    }
}

pub(super) fn is_a_sentence(Excerpt { text, column, .. }: &Excerpt) -> bool {
    // A figure in a table is about its row.
    let is_a_figure =
        text.starts_with(|it: char| it.is_numeric() || "$£€".contains(it)) && column.is_some();
    (WORDS.contains(&text.split(' ').count()) || is_a_figure && text.len() < 40)
        && !text.ends_with(['?', ':'])
}

pub(super) fn opening_key(source: &Source) -> Option<Name> {
    source.opening.as_ref().map(|opening| lock::key([&**opening]))
}

pub(super) fn learn(entry: &Translation, dictionary: &mut Dictionary) {
    for claim in entry.claims.iter().filter(|_| entry.status.grade().is_some()) {
        dictionary.learn(&claim.formula, |name| entry.symbols.get(name));
    }
}

pub(super) fn surroundings(Excerpt { under, before, text, after, .. }: &Excerpt) -> String {
    let all = under.iter().chain(before).chain([text]).chain(after);
    Vec::from_iter(all.map(Name::as_str)).join("\n")
}
