//! What a summary of a change says became of each name. One that it took away need not exist.
//!
//! ```text
//! active  = VERB { WORD } `NAME` { ("," | "and") `NAME` } [ "from" `PATH` | ("to" | "with") `NEW` ]
//! passive = `NAME` { ("," | "and") `NAME` } [NOUN] { AUXILIARY } VERB
//! ```

use entailer_base::vocabulary::FUNCTION_WORDS;
use entailer_code::symbol::is_path;
use entailer_document::sentence_at;
use entailer_facts::code::{Fate, Relation};

use crate::assertions::{Assertion, Link, NOUNS, Spans, is_noun};

/// Each verb's stem, with what it says of its object.
const VERBS: [(&str, Fate); 12] = [
    ("remov", Fate::Removed),
    ("delet", Fate::Removed),
    ("drop", Fate::Removed),
    ("renam", Fate::Removed),
    ("replac", Fate::Unsaid),
    ("mov", Fate::Moved),
    ("add", Fate::Added),
    ("introduc", Fate::Added),
    ("updat", Fate::Updated),
    ("chang", Fate::Updated),
    ("inlin", Fate::Unsaid),
    ("merg", Fate::Unsaid),
];

const AUXILIARIES: [&str; 9] = ["is", "are", "was", "were", "has", "have", "been", "now", "also"];

/// After one of these, a name is no longer the object of the verb.
const PREPOSITIONS: [&str; 12] =
    ["to", "into", "with", "by", "in", "of", "from", "for", "on", "at", "around", "that"];

/// Before the verb, these leave open whether it was done.
const DOUBTS: [&str; 10] =
    ["not", "never", "to", "will", "would", "should", "can", "could", "may", "if"];

/// As in "the two old helper functions".
const MOST_MODIFIERS: usize = 5;

/// The assertions of a passage, with what its sentences say became of their subjects.
pub fn assertions<'p>(spans: &Spans<'p>) -> Vec<Assertion<'p>> {
    let (mut all, sentences) = (spans.assertions(), entailer_english::sentences(spans.text));
    for assertion in all.iter_mut().filter(|it| it.link.is_none()) {
        let range = &assertion.subject.range;
        let at = spans.all.partition_point(|span| span.range.start < range.start);
        let sentence = sentence_at(&sentences, range.start);
        let is_in_sentence = |at: &usize| sentence.contains(&spans.all[*at].range.start);
        let is_joined = |at: &usize| {
            let between = spans.after(*at);
            let joints =
                between.split_inclusive([' ', ',']).map(str::trim).filter(|it| !it.is_empty());
            let is_a_joint = |it: &str| it.ends_with(',') || it == "and";
            joints.clone().any(is_a_joint)
                && joints
                    .clone()
                    .all(|it| is_kind(it) || matches!(it, "," | "and" | "the" | "a" | "an"))
                && is_in_sentence(&(at + 1))
        };
        let first = (0..at).rev().take_while(is_joined).last().unwrap_or(at);
        let last = at + (at..spans.all.len() - 1).take_while(is_joined).count();
        let lead = spans.text.get(sentence.start..spans.all[first].range.start).unwrap_or_default();
        let after = spans.after(last);
        assertion.fate = passive(&after).or_else(|| active(lead)).unwrap_or_default();

        // "Removed `f()` from the hot path" leaves `f` wherever else it is.
        let mut rest = after.split(' ').skip_while(|it| is_noun(it, NOUNS) || is_passive_word(it));
        // "Added `f()` to the exports" and "updated `f()` tests" are not said of `f` itself.
        let next =
            after.split(' ').find(|it| !is_kind(it) && !is_passive_word(it)).unwrap_or_default();
        let is_a_modifier = next.starts_with(char::is_alphabetic) && !FUNCTION_WORDS.has(next);
        let is_placed =
            assertion.fate == Fate::Added && ["to", "in", "into", "as", "on"].contains(&next);
        if assertion.fate.leaves_it() && (is_a_modifier || is_placed) {
            assertion.fate = Fate::Stays;
        }
        if assertion.fate == Fate::Removed && matches!(rest.next(), Some("from" | "in")) {
            let home = Some(last + 1).filter(|&at| at < spans.all.len()).filter(is_in_sentence);
            let home = home.map(|at| &spans.all[at]).filter(|it| is_path(it.text));
            assertion.fate = Fate::Unsaid;
            assertion.link = home
                .filter(|_| rest.next().is_none() && !is_path(assertion.subject.text))
                .map(|home| Link {
                    relation: Relation::LivesIn,
                    is_denied: true,
                    object: home.clone(),
                });
        }
    }
    all
}

/// Whether a word says what kind of thing a name is.
fn is_kind(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',', ';']);
    is_noun(word, NOUNS) || is_noun(word, &["flag", "option", "environment", "variable"])
}

fn fate_by(word: &str, endings: &[&str]) -> Option<Fate> {
    let has = |stem| word.strip_prefix(stem).is_some_and(|ending| endings.contains(&ending));
    VERBS.iter().find(|(stem, _)| has(stem)).map(|(_, fate)| *fate)
}

fn is_passive_word(word: &str) -> bool {
    AUXILIARIES.contains(&word) || fate_by(word, &["ed", "ped"]).is_some()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic() && c != '\'').filter(|word| !word.is_empty())
}

/// `after` is what follows the names, in lower case.
fn passive(after: &str) -> Option<Fate> {
    let clause = after.split(['.', ',', ';']).next()?;
    let rest = Vec::from_iter(words(clause).skip_while(|word| is_noun(word, NOUNS)));
    let auxiliaries = rest.iter().take_while(|word| AUXILIARIES.contains(word)).count();
    match rest[auxiliaries..] {
        ["gone", ..] | ["no", "longer", "exists" | "exist", ..] => Some(Fate::Removed),
        // In "`sweep()` removed the rows", the name is what acts.
        [verb, ref more @ ..]
            if auxiliaries > 0 || more.first().is_none_or(|it| PREPOSITIONS.contains(it)) =>
        {
            fate_by(verb, &["ed", "ped"])
        }
        _ => None,
    }
}

/// `lead` is the sentence up to the names.
fn active(lead: &str) -> Option<Fate> {
    // Every other piece lies between backticks.
    let pieces = Vec::from_iter(lead.split('`').step_by(2).map(str::to_lowercase));
    let opens_the_sentence = words(pieces.first()?).count();
    let prose = pieces.join(" it ");
    let words = Vec::from_iter(words(&prose));
    // After a name, "deletes" tells what that code does. A change is told first, or in the past.
    let fate_at = |at: usize| match at < opens_the_sentence {
        true => fate_by(words[at], &["e", "es", "ed", "", "s", "ped"]),
        false => fate_by(words[at], &["ed", "ped"]).filter(|_| words[at - 1] != "it"),
    };
    let (verb, fate) = (0..words.len()).rev().find_map(|at| Some((at, fate_at(at)?)))?;
    let (before, between) = (&words[..verb], &words[verb + 1..]);
    let is_sure = !before.iter().any(|it| it.ends_with("n't") || DOUBTS.contains(it));
    let is_the_object = between.len() <= MOST_MODIFIERS
        && !between.iter().any(|word| PREPOSITIONS.contains(word) || ["and", "it"].contains(word));
    match between {
        // The new name of what was renamed or replaced.
        [.., "it", "to" | "into" | "with" | "by"] => None,
        _ if is_the_object && is_sure => Some(fate),
        _ if fate.leaves_it() => None,
        _ => Some(Fate::Unsaid),
    }
}
