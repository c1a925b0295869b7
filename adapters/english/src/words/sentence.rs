//! Where sentences end.

use std::ops::Range;

use super::lexicon::WordList;
use super::token::literal_length;

static ABBREVIATIONS: WordList =
    WordList::new("e.g i.e eg ie vs cf mr mrs ms dr prof st fig approx incl resp u.s");

/// What a line break means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Nothing: the text is one wrapped paragraph.
    Paragraph,
    /// It ends a sentence, unless the next line goes on in lower case.
    Lines,
}

/// The byte range of each sentence, without the white space around it.
pub fn sentences(text: &str, layout: Layout) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let (mut start, mut at, mut depth) = (0, 0, 0_usize);
    let mut close = |range: Range<usize>| {
        let sentence = text.get(range.clone()).unwrap_or_default();
        if sentence.contains(char::is_alphanumeric) {
            let start = range.end - sentence.trim_start().len();
            found.push(start..start + sentence.trim().len());
        }
    };
    while let Some((before, rest)) = text.split_at_checked(at)
        && let Some(character) = rest.chars().next()
    {
        let plain = rest.bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b' ').count();
        let length = Some(plain)
            .filter(|it| *it > 0)
            .or_else(|| literal_length(rest))
            .unwrap_or(character.len_utf8());
        let (passed, after) = rest.split_at(length);
        at += length;
        let ends = match character {
            '(' => {
                depth += 1;
                false
            }
            ')' => {
                depth = depth.saturating_sub(1);
                before.ends_with('.') && depth == 0 && capital_follows(after)
            }
            '"' | '“' => {
                passed.trim_end_matches(['"', '”']).ends_with('.') && capital_follows(after)
            }
            '.' | '!' | '?' => depth == 0 && stops(before, after, layout),
            '\n' => layout == Layout::Lines && breaks(before, after),
            _ => false,
        };
        if ends {
            close(start..at);
            (start, depth) = (at, 0);
        }
    }
    close(start..text.len());
    found
}

fn capital_follows(after: &str) -> bool {
    after.starts_with(char::is_whitespace) && after.trim_start().starts_with(char::is_uppercase)
}

fn stops(before: &str, after: &str, layout: Layout) -> bool {
    if !after.starts_with(char::is_whitespace) {
        return false;
    }
    let mut words = before.rsplit([' ', '\n', '(']);
    let word = words.next().unwrap_or_default().to_lowercase();
    let next = after.trim_start();
    match word.as_str() {
        // After a number this is a unit, and not a title.
        "ms" if words.next().is_some_and(|number| number.ends_with(char::is_numeric)) => true,
        "no" => !next.starts_with(char::is_numeric),
        "etc" => capital_follows(after),
        word if ABBREVIATIONS.has(word) => false,
        _ => layout == Layout::Lines || !before.ends_with('.'),
    }
}

fn breaks(before: &str, after: &str) -> bool {
    let last = before.trim_end_matches('\r').rsplit([' ', '\n']).next().unwrap_or_default();
    let unfinished = last.ends_with(',') || super::lexicon::is_function_word(last);
    let next = after.trim_start_matches([' ', '\t']);
    next.starts_with(['\n', '\r']) || !(unfinished || next.starts_with(char::is_lowercase))
}
