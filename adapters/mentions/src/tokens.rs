//! The words, code spans and marks of a sentence, and phrases among them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Code,
    Quoted,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Without backticks or quotes.
    pub text: &'a str,
    pub range: Range<usize>,
}

#[rustfmt::skip]
fn is_mark(c: char) -> bool {
    matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '|' | '<' | '>' | '=' | '–' | '—'
        | '≤' | '≥' | '*' | '`' | '"' | '“' | '”')
}

/// The tokens of these bytes of `text`.
pub fn tokens(text: &str, within: Range<usize>) -> Vec<Token<'_>> {
    let mut rest = text.get(within.clone()).unwrap_or_default();
    let mut found = Vec::with_capacity(rest.len() / 4);
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return found };
        let (kind, inner, length) = match enclosed(rest, first) {
            Some((inner, length)) => {
                (if first == '`' { Kind::Code } else { Kind::Quoted }, inner, length)
            }
            None => {
                let length = word_length(rest);
                let (written, _) = rest.split_at(length.max(first.len_utf8()));
                let is_word = length > 0 && written != "-";
                (if is_word { Kind::Word } else { Kind::Mark }, written, written.len())
            }
        };
        let start = within.end - rest.len();
        found.push(Token { kind, text: inner, range: start..start + length });
        rest = rest.split_at(length).1;
    }
}

/// What stands between this opening mark and its closing one, and the length with both.
fn enclosed(text: &str, open: char) -> Option<(&str, usize)> {
    const MOST_BYTES: usize = 400;
    let close = match open {
        '`' | '"' | '\'' => open,
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };
    let inside = text.get(open.len_utf8()..text.floor_char_boundary(MOST_BYTES))?;
    let (inner, _) = inside.split_once(close)?;
    Some((inner, inner.len() + open.len_utf8() + close.len_utf8()))
}

fn word_length(text: &str) -> usize {
    let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let ends = |&(at, c): &(usize, char)| match c {
        ',' => !(at > 0 && is_digit_at(at - 1) && is_digit_at(at + 3)),
        ':' => text.split_at(at).0.eq_ignore_ascii_case("default"),
        _ => c.is_whitespace() || is_mark(c),
    };
    let letters = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let mut rest = text[letters..].char_indices().map(|(at, c)| (letters + at, c));
    let end = rest.find(ends).map_or(text.len(), |(at, _)| at);
    text.split_at(end).0.trim_end_matches(['.', ':', '!', '?']).len()
}

impl Token<'_> {
    pub fn is(&self, word: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Mark) && self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }
}

/// Phrases are words and marks with a space between them. The first that fits is taken.
pub trait Tokens {
    fn after(&self, phrases: &[&str]) -> Option<&Self>;

    fn before(&self, phrases: &[&str]) -> Option<&Self>;

    /// What is left once no phrase opens it.
    fn skipping(&self, phrases: &[&str]) -> &Self;

    /// What is left once no phrase ends it.
    fn dropping(&self, phrases: &[&str]) -> &Self;

    fn has(&self, phrases: &[&str]) -> bool;
}

impl Tokens for [Token<'_>] {
    fn after(&self, phrases: &[&str]) -> Option<&Self> {
        let initial = self.first()?.text.bytes().next()?.to_ascii_lowercase();
        let mut likely = phrases
            .iter()
            .filter(|it| it.bytes().next().is_some_and(|b| b.to_ascii_lowercase() == initial));
        likely.find_map(|&phrase| {
            let (mut words, mut rest) = (phrase, self);
            loop {
                let (first, others) = rest.split_first()?;
                let (word, more) = words.split_at_checked(first.text.len())?;
                match first.is(word).then_some(more)? {
                    "" => return Some(others),
                    more => (words, rest) = (more.strip_prefix(' ')?, others),
                }
            }
        })
    }

    fn before(&self, phrases: &[&str]) -> Option<&Self> {
        let end = self.last()?.text.bytes().next_back()?.to_ascii_lowercase();
        let mut likely = phrases
            .iter()
            .filter(|it| it.bytes().next_back().is_some_and(|b| b.to_ascii_lowercase() == end));
        likely.find_map(|phrase| {
            phrase.rsplit(' ').try_fold(self, |rest, word| {
                rest.split_last().filter(|(last, _)| last.is(word)).map(|(_, rest)| rest)
            })
        })
    }

    fn skipping(&self, phrases: &[&str]) -> &Self {
        std::iter::successors(Some(self), |rest| rest.after(phrases)).last().unwrap_or(self)
    }

    fn dropping(&self, phrases: &[&str]) -> &Self {
        std::iter::successors(Some(self), |rest| rest.before(phrases)).last().unwrap_or(self)
    }

    fn has(&self, phrases: &[&str]) -> bool {
        (0..self.len()).any(|at| self.split_at(at).1.after(phrases).is_some())
    }
}

/// The tokens of a whole text.
pub fn words(text: &str) -> Vec<Token<'_>> {
    tokens(text, 0..text.len())
}

/// Each way to cut `words` in two that leaves something on the right.
pub fn cuts<'w, 'a>(
    words: &'w [Token<'a>],
) -> impl Iterator<Item = (&'w [Token<'a>], &'w [Token<'a>])> {
    (0..words.len()).map(|at| words.split_at(at))
}
