//! Assertions as the input rows of `prose.dl`.

use std::hash::{BuildHasher, Hash};

use entailer_datalog::{Row, row};
use entailer_facts::assertion::{Assertion, Class, Measure, Mode, Part, Reach, Stance, Word};
use entailer_logic::Name;
use rustc_hash::FxBuildHasher;

use super::Id;

/// A row, and the name of its relation.
type Input = (&'static str, Row);

/// Either may be the one that the other sentence does without.
const SOUGHT: usize = 2;

#[derive(Hash)]
enum Channel {
    Polar(Mode, bool),
    Amount(Measure),
    Order,
}

pub(super) fn hash(value: impl Hash) -> i64 {
    FxBuildHasher.hash_one(value).cast_signed()
}

pub(super) fn id(scope: &Name, assertion: &Assertion) -> Id {
    hash((scope, assertion))
}

pub(super) fn of(id: Id, scope: &Name, assertion: &Assertion) -> Vec<Input> {
    let scope = hash(scope);
    let (own, sought) = match &assertion.stance {
        &Stance::Polar(mode, holds) => {
            // Of a pair, the denial seeks, unless the other is the general one.
            let is_general = assertion.reach == Reach::All;
            let has_opposite = assertion.essentials().any(|it| {
                matches!(it.part, Part::Quality | Part::Action)
                    && it.class == Class::Common
                    && !it.kin.opposites.is_empty()
            });
            let denial = (!holds || is_general).then_some(Channel::Polar(mode, !holds));
            let rival = (mode == Mode::Fact && holds && (is_general || has_opposite))
                .then_some(Channel::Polar(mode, holds));
            (Some(Channel::Polar(mode, holds)), [denial, rival])
        }
        Stance::Only => (None, [Some(Channel::Polar(Mode::Allowed, true)), None]),
        Stance::Amount(it) => {
            (Some(Channel::Amount(it.measure)), [Some(Channel::Amount(it.measure)), None])
        }
        Stance::Order => (Some(Channel::Order), [Some(Channel::Order), None]),
        Stance::Abbreviation(short) => {
            let row = |it: &Word| row![scope, key(short), key(&it.lemma)];
            return assertion.words.iter().map(|it| ("shortens", row(it))).collect();
        }
        Stance::Kind => return Vec::new(),
    };
    let mut words = Vec::from_iter(assertion.essentials().filter(|it| it.part != Part::Reserved));
    words.sort_by_key(|it| (it.frequency, &it.lemma));
    words.dedup_by_key(|it| &it.lemma);
    let rows = |name, channel: Channel, most| {
        let channel = hash(channel);
        words.iter().take(most).map(move |it| (name, row![id, scope, channel, key(&it.lemma)]))
    };
    let about = own.into_iter().flat_map(|it| rows("about", it, usize::MAX));
    about.chain(sought.into_iter().flatten().flat_map(|it| rows("seeks", it, SOUGHT))).collect()
}

pub(super) fn key(lemma: &str) -> i64 {
    hash(lemma)
}

/// For the first use of a word.
pub(super) fn of_word(Word { lemma, kin, .. }: &Word) -> impl Iterator<Item = Input> {
    let word = key(lemma);
    let lists = [(&kin.synonyms, "same"), (&kin.broader, "kind"), (&kin.opposites, "opposite")];
    let kin = lists.into_iter().flat_map(move |(list, how)| {
        list.split_whitespace().map(move |other| ("kin", row![word, key(other), how]))
    });
    kin.chain([("used", row![word])])
}
