//! "`a` calls `b`" and its kin, where a glance cannot show that it holds.

use std::collections::BTreeSet;
use std::ops::Range;

use entailer_code::Language;
use entailer_code::symbol::Symbol;
use entailer_document::{Passage, sentence_at};
use entailer_facts::code::Relation;
use entailer_facts::mention::Force;
use entailer_inventory::symbols::paths::{self, Whereabouts};
use entailer_inventory::symbols::presence::{is_declared, is_gone};
use entailer_inventory::symbols::slice::Slicer;
use entailer_inventory::symbols::sources::is_product;
use entailer_logic::Name;
use entailer_mentions::assertions::{Assertion, NOUNS, Written};
use entailer_mentions::tokens::{Kind, Tokens, tokens};

use super::Reader;
use crate::code::Anchor;

/// The most calls in a chain that "calls" may stand for, as people use the word.
const MOST_HOPS: usize = 4;

/// A name that is in more files than this would lead everywhere.
const MOST_HOLDERS: usize = 24;

const CONDITIONS: &[&str] = &["if", "unless", "whether", "when", "whenever", "ensure", "make sure"];
const OPENERS: &[&str] = &["and", "then", "but", "so", "because", "that", "while", "since", "only"];

enum Party<'p> {
    File(Name),
    Declared(&'p str),
    /// It looks like code, and no source file has it.
    Gone,
    Other(Option<&'p str>),
}

/// A relation between something of the tree and a name that is gone.
#[derive(Clone)]
pub(super) struct Broken<'p> {
    pub assertion: Assertion<'p>,
    /// Where in the passage that name is.
    pub gone: Range<usize>,
    /// The other side.
    pub party: Name,
}

impl<'p> Reader<'_, 'p, '_> {
    /// One whose sides are both in the tree is claimed here. One with a side that is gone stands or
    /// falls with the mention of that name.
    pub(super) fn relation(
        &mut self,
        passage: &'p Passage,
        assertion: Assertion<'p>,
    ) -> Option<Broken<'p>> {
        let Assertion { subject, link: Some(link), .. } = &assertion else { return None };
        let sentence =
            sentence_at(&entailer_english::sentences(&passage.text), subject.range.start);
        let before = tokens(&passage.text, sentence.start..subject.range.start.max(sentence.start));
        let clause = before.rsplit(|token| token.is_any(&[",", ";"])).next().unwrap_or_default();
        // In "the caller of `a` calls `b`", the span is not the subject.
        let opens_clause = (clause.dropping(NOUNS).dropping(&["the"]).last()).is_none_or(|last| {
            last.kind == Kind::Mark || last.is_any(OPENERS) || last.text.ends_with("ly")
        });
        let is_hedged = |this: &mut Self| {
            let cues = this.reading.context(&passage.source(subject.range.clone())).cues;
            cues.iter().any(|it| it.force > Force::Hint) || this.reading.record().is_some()
        };
        if !opens_clause || clause.has(CONDITIONS) || passage.withheld.is_some() || is_hedged(self)
        {
            return None;
        }
        let broken = |gone: &Written, party: &Written| {
            Some(Broken {
                assertion: assertion.clone(),
                gone: gone.range.clone(),
                party: party.text.into(),
            })
        };
        use Party::*;
        let is_in_doubt = match (link.relation, self.party(subject), self.party(&link.object)) {
            (Relation::Imports, File(_), File(_)) => true,
            (Relation::Imports, File(_), Declared(_) | Other(Some(_))) => link.is_denied,
            (Relation::Imports, ..) => false,
            (_, Gone, Declared(_) | File(_)) => return broken(subject, &link.object),
            (_, Declared(_) | File(_), Gone) if !link.is_denied => {
                return broken(&link.object, subject);
            }
            (Relation::Inherits, Declared(_), Declared(_) | Other(Some(_))) => true,
            (Relation::Calls, from @ (Declared(_) | File(_)), to) => match to {
                Other(None) | Gone => false,
                _ if link.is_denied => true,
                Other(_) => false,
                to => !self.may_reach(&from, &to),
            },
            _ => false,
        };
        let anchor = Anchor {
            reason: "the sentence names code that is in the tree".into(),
            ..Anchor::default()
        };
        self.claims.extend(is_in_doubt.then_some((None, passage, assertion, anchor)));
        None
    }

    fn party(&mut self, written: &Written<'p>) -> Party<'p> {
        let Some(symbol) = Symbol::parse(written.text) else {
            let folder = self.reading.folder();
            return match paths::locate(self.reading.inquiry, folder, written.text) {
                Whereabouts::File(file) if Language::of(&file).is_some() => Party::File(file),
                _ => Party::Other(None),
            };
        };
        let is_ours = symbol.qualifiers.is_empty() || !self.owners_of(&symbol).is_empty();
        if is_ours && is_declared(self.reading.inquiry, symbol.last) {
            Party::Declared(symbol.last)
        } else if !is_gone(self.reading.inquiry, symbol.last) {
            Party::Other(Some(symbol.last))
        } else if is_ours && symbol.is_code_like() {
            Party::Gone
        } else {
            Party::Other(None)
        }
    }

    /// Whether a chain of calls may lead from one to the other, going by names alone.
    fn may_reach(&mut self, from: &Party, to: &Party) -> bool {
        let slicer = &mut Slicer::new(self.reading.inquiry);
        let mut callees: BTreeSet<Name> = match to {
            Party::File(file) => {
                let Some(module) = slicer.module(file) else { return true };
                module.definitions.iter().map(|it| it.name.clone()).collect()
            }
            Party::Declared(name) => BTreeSet::from([(*name).into()]),
            Party::Gone | Party::Other(_) => return true,
        };
        let mut seen = callees.clone();
        for _ in 0..MOST_HOPS {
            let holders = callees.iter().map(|name| slicer.inquiry.holders(name));
            let files: BTreeSet<Name> =
                holders.filter(|it| it.len() <= MOST_HOLDERS).flatten().collect();
            let mut callers = BTreeSet::new();
            for file in &files {
                let module = is_product(slicer.inquiry, file).then(|| slicer.module(file));
                let Some(module) = module.flatten() else { continue };
                let callee = |site: &&entailer_code::module::Site| {
                    module.last_name(site.callee).is_some_and(|it| callees.contains(it))
                };
                for site in module.sites.iter().filter(callee) {
                    if matches!(from, Party::File(file) if *file == module.uri) {
                        return true;
                    }
                    callers.extend(
                        module.lineage(site.caller).map(|id| module.definition(id).name.clone()),
                    );
                }
            }
            if matches!(from, Party::Declared(name) if callers.contains(*name)) {
                return true;
            }
            callees = &callers - &seen;
            seen.extend(callers);
        }
        false
    }
}
