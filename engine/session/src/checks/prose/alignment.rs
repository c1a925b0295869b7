//! Which word of one assertion stands for which of another.

use std::collections::BTreeMap;

use entailer_facts::assertion::{Assertion, Class, Part, Stance, Word};
use entailer_logic::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Id;
use super::rows::key;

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

/// By word, those that it has a bond to, and with `None` those that have one to it.
type Edges = FxHashMap<i64, Vec<(i64, Option<Bond>)>>;

/// The alias edges of the dataflow, and what the pages say of their own words.
#[derive(Default)]
pub(super) struct Vocabulary {
    edges: Edges,
    definitions: FxHashMap<Name, Definitions>,
    /// The definitions that have come, less those that have gone, since this was last asked.
    changes: FxHashSet<(Name, Id)>,
}

#[derive(Default)]
struct Definitions {
    kinds: BTreeMap<Id, Assertion>,
    abbreviations: FxHashMap<Name, BTreeMap<Id, Assertion>>,
}

impl Vocabulary {
    /// An edge never goes, since a word stays `used`.
    pub fn link(&mut self, word: i64, other: i64, how: &str) {
        let (word, other, bond) = match how {
            "same" => (word, other, Bond::Synonym),
            "kind" => (other, word, Bond::Kind),
            _ => (word, other, Bond::Opposite),
        };
        self.edges.entry(word).or_default().push((other, Some(bond)));
        self.edges.entry(other).or_default().push((word, None));
    }

    /// Takes in an assertion that came or went, if it says what a word means.
    pub fn define(&mut self, scope: &Name, id: Id, assertion: &Assertion, is_made: bool) {
        let definitions = self.definitions.entry(scope.clone()).or_default();
        let all = match &assertion.stance {
            Stance::Kind => &mut definitions.kinds,
            Stance::Abbreviation(short) => {
                definitions.abbreviations.entry(short.clone()).or_default()
            }
            _ => return,
        };
        _ = if is_made { all.insert(id, assertion.clone()) } else { all.remove(&id) };
        _ = self.changes.insert((scope.clone(), id)) || self.changes.remove(&(scope.clone(), id));
    }

    /// The scopes whose definitions have changed.
    pub fn take_changes(&mut self) -> FxHashSet<Name> {
        self.changes.drain().map(|it| it.0).collect()
    }

    pub fn within(&self, scope: &Name) -> Terms<'_> {
        Terms { edges: &self.edges, definitions: self.definitions.get(scope) }
    }
}

/// The vocabulary of one scope.
pub(super) struct Terms<'a> {
    edges: &'a Edges,
    definitions: Option<&'a Definitions>,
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
            && self.edges_of(word).contains(&(key(&other.lemma), Some(bond)))
    }

    fn edges_of(&self, word: &Word) -> &[(i64, Option<Bond>)] {
        self.edges.get(&key(&word.lemma)).map_or(&[], Vec::as_slice)
    }

    /// Whether a page says that those of one role are of the other.
    pub fn joins_roles(&self, a: &Word, b: &Word) -> bool {
        let has = |it: &Assertion, word: &Word| it.essentials().any(|it| it.lemma == word.lemma);
        self.definitions.is_some_and(|it| it.kinds.values().any(|it| has(it, a) && has(it, b)))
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
        if let Some(join) = by(Bond::Identical, &|it| it.lemma == word.lemma) {
            return Some(join);
        }
        // Most words have no kin in the other sentence.
        let edges = self.edges_of(word);
        let has_kin = other
            .words
            .iter()
            .map(|it| key(&it.lemma))
            .any(|key| edges.iter().any(|it| it.0 == key));
        let by_kin = |bond, test: &dyn Fn(&Word) -> bool| {
            has_kin.then(|| by(bond, &|it| test(it) && is_free(it)))?
        };
        by_kin(Bond::Synonym, &|it| self.are(Bond::Synonym, word, it))
            .or_else(|| {
                by(Bond::Abbreviation, &|it| {
                    self.spells_out(word, it, other) || self.spells_out(it, word, own)
                })
            })
            .or_else(|| by_kin(Bond::Kind, &|it| self.is_a_kind(word, own, it, other)))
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
        let introductions = self.definitions.and_then(|it| it.abbreviations.get(&short.lemma));
        let is_its = |run: &&[Word]| {
            let is_introduced =
                |it: &Assertion| it.words.iter().zip(*run).all(|(a, b)| a.lemma == b.lemma);
            let has_initials = run
                .iter()
                .zip(short.lemma.chars())
                .all(|(it, letter)| it.lemma.starts_with(letter) && it.phrase == run[0].phrase);
            (has_initials || introductions.is_some_and(|it| it.values().any(is_introduced)))
                && run.contains(word)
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
