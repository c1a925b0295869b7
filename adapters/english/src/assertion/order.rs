//! A sentence that puts one thing before another.

use entailer_facts::assertion::{Assertion, Part, Reach, Stance, Word};

use super::amount;
use super::clause::{self, Clause};
use super::phrases::Topic;
use crate::words::lexicon::WordList;
use crate::words::{Token, Words, morphology};

/// These say that something happens, and not what.
static HAPPENING: WordList = WordList::new(
    "first then afterward run start begin finish complete happen occur follow execute pass go take done",
);
/// In a longer step, it is not plain what the conjunction joins.
const MOST_TOKENS: usize = 14;
const THEN: &[&str] =
    &[", and only then", ", and then", ", then", "and then", "and only then", ", and", "and", ";"];

pub fn read(words: &[Token], is_asserted: impl Fn(&[Token]) -> bool) -> Option<Assertion> {
    let [earlier, later] = by_adverbs(words).or_else(|| by_conjunction(words))?;
    let is_plain = |it: &[Token]| {
        is_asserted(it)
            && it.len() <= MOST_TOKENS
            && it.after("to").is_none()
            && !it.has_any(&[
                "not", "never", "no", "or", "if", "can", "may", "either", "which", "but", "before",
            ])
    };
    (is_plain(earlier) && is_plain(later)).then_some(())?;
    let (mut topic, mut second) = (step(earlier, 0), step(later, Word::FIRST_AROUND / 2));
    [&topic, &second].iter().all(|it| it.words.iter().any(|it| it.is_essential())).then_some(())?;
    second.words.iter_mut().for_each(|it| it.is_later = true);
    topic.words.extend(second.words);
    Some(Assertion { words: topic.words, stance: Stance::Order, reach: Reach::Usual })
}

/// "A before B", and "B only after A".
fn by_conjunction(words: &[Token]) -> Option<[&[Token]; 2]> {
    words.cuts().find_map(|(main, rest)| {
        let after = rest.after_any(&["after", "only after", "only once"]);
        (!main.last()?.key.starts_with("look")).then_some(())?;
        let other = rest.after("before").or(after)?.split(|it| it.is_any(&[",", ";"])).next()?;
        let main = main.rsplit(|it| it.is(";")).next()?;
        let has_amount =
            |words: &[Token]| (0..words.len()).any(|at| amount::read(&words[at..]).is_some());
        (!has_amount(main) && !has_amount(other)).then_some(if after.is_some() {
            [other, main]
        } else {
            [main, other]
        })
    })
}

/// "A first, and then B", and "A first, and B afterwards".
fn by_adverbs(words: &[Token]) -> Option<[&[Token]; 2]> {
    words.cuts().find_map(|(earlier, rest)| {
        let later = rest.after_any(THEN)?.split(|it| it.is(",")).next()?;
        let is_first = earlier.has_any(&["first"]) && rest.has_any(&["then", "follows"]);
        let is_second = later.has_any(&["afterwards", "after that"]);
        (is_first || is_second).then_some([earlier, later.after("after that").unwrap_or(later)])
    })
}

fn step(words: &[Token], first_phrase: u8) -> Topic {
    let mut topic = match clause::finite(words).and_then(|_| Clause::parse(words, None)) {
        Some(clause) => clause.topic(),
        None => {
            let mut topic = Topic::default();
            let is_an_act = words.first().is_some_and(|it| morphology::is_gerund(&it.key));
            let rest = if is_an_act { topic.add_verb(words) } else { words };
            topic.add(rest, Part::Theme);
            topic
        }
    };
    topic.words.retain(|it| !HAPPENING.has(&it.lemma));
    topic.words.iter_mut().for_each(|it| it.phrase = it.phrase.saturating_add(first_phrase));
    topic
}
