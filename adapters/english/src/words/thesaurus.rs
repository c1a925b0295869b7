//! Everyday words, with their parts of speech, synonyms, broader words and opposites.
//!
//! `scripts/thesaurus.py` makes the table from WordNet 3.0, Copyright 2006 by Princeton University.
//! Its licence is `LICENSE-WORDNET` in this crate.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// How often a corpus has it as each of these. It is 0 only for a part that the word never has.
    pub noun: u16,
    pub verb: u16,
    pub adjective: u16,
    pub is_person: bool,
    pub synonyms: &'static str,
    pub broader: &'static str,
    pub opposites: &'static str,
}

static ENTRIES: LazyLock<FxHashMap<&str, Entry>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut fields = line.split('\t');
        let [word, noun, verb, adjective, person, synonyms, broader, opposites] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let [noun, verb, adjective] =
            [noun, verb, adjective].map(|it| it.parse().unwrap_or(u16::MAX));
        (
            word,
            Entry {
                noun,
                verb,
                adjective,
                is_person: !person.is_empty(),
                synonyms,
                broader,
                opposites,
            },
        )
    };
    include_str!("thesaurus.tsv").lines().map(entry).collect()
});

impl Entry {
    pub fn of(lemma: &str) -> Option<&'static Self> {
        ENTRIES.get(lemma)
    }

    pub fn uses(&self) -> u16 {
        self.noun.saturating_add(self.verb).saturating_add(self.adjective)
    }

    /// The share of its uses that are as a verb, in percent.
    pub fn verb_share(&self) -> u32 {
        100 * u32::from(self.verb) / u32::from(self.uses().max(1))
    }
}
