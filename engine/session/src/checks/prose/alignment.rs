//! Which word of one assertion stands for which of another.

use std::collections::BTreeMap;

use entailer_facts::assertion::{Assertion, Class, Part, Stance, Word};
use entailer_logic::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Id;

/// Why a word of one sentence is taken to be a word of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bond {
    Identical,
    Synonym,
    /// The second is a kind of the first.
    Kind,
    Opposite,
    /// One is short for a phrase that has the other.
    Abbreviation,
}

/// The alias edges of the dataflow, and what the pages say of their own words.
#[derive(Default)]
pub(super) struct Vocabulary {
    edges: FxHashSet<(Name, Name, Bond)>,
    definitions: FxHashMap<Name, BTreeMap<Id, Assertion>>,
    /// The definitions that have come, less those that have gone, since this was last asked.
    changes: FxHashSet<Id>,
}

impl Vocabulary {
    pub fn link(&mut self, word: &Name, other: &Name, how: &str, is_added: bool) {
        let edge = match how {
            "same" => (word.clone(), other.clone(), Bond::Synonym),
            "kind" => (other.clone(), word.clone(), Bond::Kind),
            _ => (word.clone(), other.clone(), Bond::Opposite),
        };
        _ = if is_added { self.edges.insert(edge) } else { self.edges.remove(&edge) };
    }

    pub fn define(&mut self, scope: &Name, id: Id, definition: Option<&Assertion>) {
        let all = self.definitions.entry(scope.clone()).or_default();
        match definition {
            Some(definition) => all.insert(id, definition.clone()),
            None => all.remove(&id),
        };
        _ = self.changes.insert(id) || self.changes.remove(&id);
    }

    pub fn take_change(&mut self) -> bool {
        !std::mem::take(&mut self.changes).is_empty()
    }

    pub fn within(&self, scope: &Name) -> Terms<'_> {
        Terms { edges: &self.edges, definitions: self.definitions.get(scope) }
    }
}

/// The vocabulary of one scope.
pub(super) struct Terms<'a> {
    edges: &'a FxHashSet<(Name, Name, Bond)>,
    definitions: Option<&'a BTreeMap<Id, Assertion>>,
}

#[derive(Clone, Copy)]
pub(super) struct Join<'a> {
    pub word: &'a Word,
    pub other: &'a Word,
    pub bond: Bond,
    /// `other` is the last of its phrase.
    pub is_head: bool,
}

impl Terms<'_> {
    pub fn are(&self, bond: Bond, word: &Word, other: &Word) -> bool {
        !word.is_name()
            && !other.is_name()
            && self.edges.contains(&(word.lemma.clone(), other.lemma.clone(), bond))
    }

    fn definitions(&self) -> impl Iterator<Item = &Assertion> {
        self.definitions.into_iter().flat_map(BTreeMap::values)
    }

    /// Whether a page says that those of one role are of the other.
    pub fn joins_roles(&self, a: &Word, b: &Word) -> bool {
        let has = |it: &Assertion, word: &Word| it.essentials().any(|it| it.lemma == word.lemma);
        self.definitions().any(|it| it.stance == Stance::Kind && has(it, a) && has(it, b))
    }

    /// The best partner of one of `own`'s words among some of `other`'s.
    pub fn join<'a>(
        &self,
        word: &'a Word,
        own: &Assertion,
        other: &'a Assertion,
        is_open: impl Fn(&Word) -> bool,
    ) -> Option<Join<'a>> {
        // What stands around both sentences does not tell what the second is about.
        let is_common_ground = !word.is_around()
            && own.words.iter().any(|it| it.is_around() && it.lemma == word.lemma);
        let open =
            || other.words.iter().filter(|it| is_open(it) && !(is_common_ground && it.is_around()));
        // A word that one sentence has twice over is no synonym of what the other has once.
        let is_free = |it: &Word| {
            own.essentials().all(|own| own.lemma != it.lemma)
                && !matches!(it.part, Part::Title | Part::Heading)
        };
        let by = |bond, test: &dyn Fn(&Word) -> bool| {
            open().find(|it| test(it)).map(|it| Join {
                word,
                other: it,
                bond,
                is_head: phrase(it, other).last() == Some(it),
            })
        };
        by(Bond::Identical, &|it| it.lemma == word.lemma)
            .or_else(|| by(Bond::Synonym, &|it| is_free(it) && self.are(Bond::Synonym, word, it)))
            .or_else(|| {
                by(Bond::Abbreviation, &|it| {
                    self.spells_out(word, it, other) || self.spells_out(it, word, own)
                })
            })
            .or_else(|| by(Bond::Kind, &|it| is_free(it) && self.is_a_kind(word, own, it, other)))
    }

    /// A thesaurus has too many kinds of each noun, so two nouns must also be described alike.
    fn is_a_kind(&self, word: &Word, own: &Assertion, kind: &Word, other: &Assertion) -> bool {
        let is_described_alike =
            || phrase(word, own).any(|a| phrase(kind, other).any(|b| a.lemma == b.lemma));
        (self.are(Bond::Kind, word, kind) || self.are(Bond::Kind, kind, word))
            && (word.part == Part::Action && kind.part == Part::Action
                || is_described_alike()
                || kind.part == Part::Action && word.phrase == own.words[0].phrase)
    }

    /// Whether `short` stands for a phrase that has `word`: by its initials, or as a page says.
    fn spells_out(&self, short: &Word, word: &Word, long: &Assertion) -> bool {
        if short.class != Class::Name || !(2..=6).contains(&short.lemma.len()) {
            return false;
        }
        let is_its = |run: &&[Word]| {
            let is_introduced = |it: &Assertion| {
                matches!(&it.stance, Stance::Abbreviation(it) if *it == short.lemma)
                    && it.words.iter().zip(*run).all(|(a, b)| a.lemma == b.lemma)
            };
            let has_initials = run
                .iter()
                .zip(short.lemma.chars())
                .all(|(it, letter)| it.lemma.starts_with(letter) && it.phrase == run[0].phrase);
            run.contains(word) && (has_initials || self.definitions().any(is_introduced))
        };
        long.words.windows(short.lemma.len()).any(|it| is_its(&it))
    }
}

/// The essential words of the phrase that has this one.
pub(super) fn phrase<'a>(word: &'a Word, of: &'a Assertion) -> impl Iterator<Item = &'a Word> {
    of.essentials().filter(|it| it.phrase == word.phrase)
}

/// One assertion's essential words, held against another's.
pub(super) struct Alignment<'a> {
    pub joins: Vec<Join<'a>>,
    /// Those that the other assertion lacks.
    pub rest: Vec<&'a Word>,
}

impl<'a> Alignment<'a> {
    /// Of those words that are `wanted`, with those that are `open`.
    pub fn of(
        own: &'a Assertion,
        other: &'a Assertion,
        terms: &Terms,
        [wanted, open]: [&dyn Fn(&Word) -> bool; 2],
    ) -> Self {
        let mut alignment = Self { joins: Vec::new(), rest: Vec::new() };
        // A page's title names the product, which its sentences may name or not.
        let is_the_product = |word: &Word| {
            let is_in_the_title = own.of(Part::Title).any(|it| it.lemma == word.lemma);
            is_in_the_title
                && word.phrase != own.words[0].phrase
                && (word.class == Class::Name || word.part == Part::Adjunct)
        };
        for word in own.essentials().filter(|it| wanted(it)) {
            match terms.join(word, own, other, open) {
                Some(join) => alignment.joins.push(join),
                None if is_the_product(word) => {}
                None => alignment.rest.push(word),
            }
        }
        let rest = Vec::from_iter(
            alignment.rest.iter().copied().filter(|it| !alignment.is_elided(it, own)),
        );
        Self { rest, ..alignment }
    }

    /// Whether the thesaurus is needed for no more than half of the words.
    pub fn is_plain(&self) -> bool {
        2 * self.joins.iter().filter(|it| matches!(it.bond, Bond::Synonym | Bond::Kind)).count()
            <= self.joins.len()
    }

    /// How many words the sentences themselves share.
    pub fn strength(&self) -> usize {
        let said = self.joins.iter().filter(|it| it.other.is_essential());
        said.map(|it| &it.word.lemma).collect::<FxHashSet<_>>().len()
    }

    /// Whether a word that is not matched is the last of a phrase whose others all are: the
    /// "project" of "the capstone project". With another phrase to go by, it can be left unsaid.
    fn is_elided(&self, word: &Word, own: &Assertion) -> bool {
        let words = Vec::from_iter(phrase(word, own));
        let has_another = self.joins.iter().any(|it| {
            it.word.phrase != word.phrase && !matches!(it.other.part, Part::Title | Part::Heading)
        });
        let [others @ .., last] = &words[..] else { return false };
        let is_all_of_theirs =
            |it: &&Word| self.joins.iter().any(|join| join.word == *it && join.is_head);
        *last == word
            && !word.is_name()
            && has_another
            && others.iter().all(|it| self.has(it))
            && others.last().is_some_and(is_all_of_theirs)
    }

    pub fn has(&self, word: &Word) -> bool {
        self.joins.iter().any(|it| it.word == word)
    }

    /// Whether what acts in one is acted on in the other, and the other way round.
    pub fn is_crossed(&self) -> bool {
        let has =
            |from, to| self.joins.iter().any(|it| it.word.part == from && it.other.part == to);
        has(Part::Agent, Part::Theme) && has(Part::Theme, Part::Agent)
    }
}
