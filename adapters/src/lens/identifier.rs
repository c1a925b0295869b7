//! The words of an identifier, and whether they fuse two concepts or relate them.

use std::ops::Range;

use entailer_english::number_forms;
use entailer_logic::Name;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Between two concepts, each of these makes them two things.
const LINKS: &str = "2 after against and as at before between but by can cannot else except for \
    from had has have if in instead into is no non nor not of on only onto or over per plus than \
    then through to towards under unless until versus via vs was when where while with within without xor";

/// So do these, in any inflection.
const VERBS: &str = "accept add allow approve assign ban become block call contain convert create \
    delete demote deny edit find follow get impersonate invite manage notify outrank own promote \
    reject remove replace see send set update upgrade use view banned banning became found getting got saw seen sent";

/// Before the first concept, each of these says that the thing is not one.
const DENIALS: &str = "ex fake former formerly no non not past previous pseudo was";

/// Anywhere in a name, each of these is about two things.
const PAIRINGS: &str = "both compare comparison conversion convert converter either link mapper \
    mapping merge migrate migration pair ratio relation relationship shared swap transition";

/// Concepts that stand further apart than this are in a sentence.
const MOST_BETWEEN: usize = 2;

pub(super) struct Word {
    pub range: Range<usize>,
    /// In lower case.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Upper,
    Lower,
    Digit,
    Other,
}

impl Class {
    fn of(c: char) -> Self {
        match c {
            _ if c.is_uppercase() => Self::Upper,
            _ if c.is_alphabetic() => Self::Lower,
            _ if c.is_numeric() => Self::Digit,
            _ => Self::Other,
        }
    }
}

pub(super) fn is_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$') || !c.is_ascii() && is_combining_mark(c)
}

/// `parseHTTPUserIDs_v2` is `parse`, `http`, `user`, `ids`, `v` and `2`.
pub(super) fn words(name: &str) -> Vec<Word> {
    use Class::{Digit, Lower, Other, Upper};
    let chars: Vec<_> = name.char_indices().filter(|&(_, c)| !is_combining_mark(c)).collect();
    let class = |at: usize| chars.get(at).map_or(Other, |&(_, c)| Class::of(c));
    let offset = |at: usize| chars.get(at).map_or(name.len(), |&(offset, _)| offset);
    let is_plural_s = |at: usize| chars[at].1 == 's' && class(at + 1) != Lower;
    let starts_word = |at: usize| match (class(at - 1), class(at)) {
        (Upper, Upper) => class(at + 1) == Lower && !is_plural_s(at + 1),
        (Upper | Lower, Lower) | (Digit, Digit) => false,
        _ => true,
    };
    let (mut words, mut start) = (Vec::new(), 0);
    for end in (1..=chars.len()).filter(|&at| starts_word(at)) {
        if class(start) != Other {
            let range = offset(start)..offset(end);
            words.push(Word { text: folded(&name[range.clone()]), range });
        }
        start = end;
    }
    words
}

fn folded(word: &str) -> String {
    if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_lowercase().nfc().collect() }
}

/// The same for a name in every casing.
pub(super) fn key(name: &str) -> Name {
    words(name).iter().map(|word| word.text.as_str()).collect()
}

/// The keys of a noun phrase in the singular and the plural, that of the phrase as given first.
pub(super) fn forms(phrase: &str) -> Vec<Name> {
    let words = words(phrase);
    let Some((head, rest)) = words.split_last() else { return Vec::new() };
    let rest: String = rest.iter().map(|word| word.text.as_str()).collect();
    let others = number_forms(&head.text).into_iter().filter(|form| *form != head.text);
    [Name::from(&head.text)]
        .into_iter()
        .chain(others)
        .map(|form| format!("{rest}{form}").into())
        .collect()
}

/// The same for a noun phrase in every casing and number.
pub(super) fn noun(phrase: &str) -> Name {
    forms(phrase).into_iter().min().unwrap_or_default()
}

/// Whether the words of `name` set the concepts at `first` and `second` against each other.
pub(super) fn relates(
    name: &str,
    words: &[Word],
    first: &Range<usize>,
    second: &Range<usize>,
) -> bool {
    let has = |list: &str, word: &Word| list.split(' ').any(|known| known == word.text);
    let (before, between) = (&words[..first.start], &words[first.end..second.start]);
    // `member__guest` is a path in Django, and a part of a block in CSS.
    let is_path =
        name[words[first.end - 1].range.end..words[second.start].range.start].contains("__");
    // The name of a test is a sentence, whose verb could be any word.
    let is_test = before.first().is_some_and(|word| word.text == "test");
    is_path
        || between.len() > if is_test { 0 } else { MOST_BETWEEN }
        || between.iter().any(|word| has(LINKS, word) || is_verb(&word.text))
        || before.last().is_some_and(|word| has(DENIALS, word))
        || [before, between, &words[second.end..]].into_iter().flatten().any(|word| {
            number_forms(&word.text)
                .iter()
                .any(|form| PAIRINGS.split(' ').any(|known| known == form))
        })
}

fn is_verb(word: &str) -> bool {
    VERBS.split(' ').any(|verb| {
        let stem = verb.strip_suffix(['e', 'y']).unwrap_or(verb);
        let ending = word
            .strip_prefix(verb)
            .or_else(|| word.strip_prefix(stem).filter(|end| !end.is_empty()));
        matches!(ending, Some("" | "s" | "d" | "ed" | "ing" | "ies" | "ied"))
    })
}
