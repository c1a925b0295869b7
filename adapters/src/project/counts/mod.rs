//! Numbers of things: one that announces a list, and one that the project is said to have.

mod list;
mod total;

use entailer_english::{Cues, any_word};
use entailer_inventory::quote::text;
use entailer_logic::{Comparison, Formula, Term, Value};
use entailer_mentions::tokens::{Kind, Token, Tokens};
use entailer_report::Check;

use crate::reading::Reading;
use crate::reading::Topic;
use entailer_mentions::tokens::cuts;

pub(super) const TOPIC: Topic = Topic::new(Check::WrongCount, concerns, read);

#[rustfmt::skip]
const NUMERALS: [&str; 19] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];

/// After these, a number is a bound or an estimate, or counts only some.
#[rustfmt::skip]
const HEDGES: &[&str] = &[
    "least", "most", "than", "over", "about", "around", "roughly", "nearly", "almost", "approximately",
    "some", "up to", "first", "last", "top", "other", "another", "next", "every", "or", "to", "~",
    "between", "under", "remaining",
];

/// What is measured and not listed.
#[rustfmt::skip]
const UNITS: &[&str] = &[
    "seconds", "minutes", "hours", "days", "weeks", "months", "years", "bytes", "bits", "times",
    "characters", "digits", "spaces", "lines", "ms", "plus", "series",
];

#[rustfmt::skip]
const NO_NOUNS: &[&str] = &[
    "were", "not",
    "a", "an", "the", "and", "or", "of", "for", "to", "in", "on", "at", "by", "with", "from", "as", "is",
    "are", "was", "has", "this", "its", "that", "which", "more", "does", "thus", "always", "across",
    "follows", "uses", "provides", "supports", "includes", "returns", "requires", "adds",
];

/// "Three output formats", within its sentence.
struct Count<'w, 'a> {
    before: &'w [Token<'a>],
    numeral: &'w Token<'a>,
    number: usize,
    /// The noun, with what describes it.
    things: &'w [Token<'a>],
    after: &'w [Token<'a>],
}

fn concerns(text: &str) -> bool {
    static CUES: Cues = Cues::new(&NUMERALS);
    let is_numeral = |word: &[u8]| {
        let after = || word.iter().find(|byte| !byte.is_ascii_digit());
        let ends_a_name = || text.as_bytes()[..text.len() - word.len()].ends_with(b"_");
        matches!(word[0], b'1'..=b'9')
            && !ends_a_name()
            && after().is_none_or(|it| it.is_ascii_whitespace() || *it == b'*')
    };
    any_word(text, |word| CUES.open_whole(word) || is_numeral(word))
}

fn read(reading: &mut Reading) {
    list::read(reading);
    total::read(reading);
}

fn number(word: &str) -> Option<usize> {
    match word.as_bytes().first()? {
        b'1'..=b'9' => word.parse().ok().filter(|number| (2..1900).contains(number)),
        first => {
            let is_it =
                |it: &&str| it.as_bytes()[0] == first | 0x20 && word.eq_ignore_ascii_case(it);
            NUMERALS.iter().position(is_it).map(|at| at + 2)
        }
    }
}

/// The exact counts among these words.
fn counts<'w, 'a>(words: &'w [Token<'a>]) -> impl Iterator<Item = Count<'w, 'a>> {
    cuts(words).filter_map(|(before, rest)| {
        let (numeral, rest) = rest.split_first().filter(|(first, _)| first.kind == Kind::Word)?;
        let number = number(numeral.text).filter(|_| before.before(HEDGES).is_none())?;
        let is_describing =
            |word: &&Token| matches!(word.kind, Kind::Word | Kind::Code) && !word.is_any(NO_NOUNS);
        let is_plural = |word: &Token| {
            word.kind == Kind::Word
                && word.text.ends_with('s')
                && !word.text.ends_with("ss")
                && !word.text.ends_with("ous")
        };
        let end = rest.iter().take(4).take_while(is_describing).position(is_plural)?;
        let (things, after) = rest.split_at(end + 1);
        (!things.has(UNITS)).then_some(Count { before, numeral, number, things, after })
    })
}

impl Count<'_, '_> {
    fn things(&self) -> String {
        self.things.iter().map(|word| word.text.to_lowercase()).collect::<Vec<_>>().join(" ")
    }
}

fn count_is(things: &str, number: usize) -> Formula {
    let number = Term::literal(Value::number(i64::try_from(number).unwrap_or(i64::MAX)));
    Formula::compare(Comparison::Equal, Term::Apply("count".into(), vec![text(things)]), number)
}
