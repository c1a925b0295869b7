//! From the text of a page or an environment file to its entries. Nothing here looks at the tree.

mod bounds;
mod defaults;
mod dotenv;
mod help;
mod names;
mod page;
mod requirement;
mod sample;
mod sentence;
mod subject;
mod table;
mod token;
mod uses;

use entailer_english::{Cues, any_word};

pub use self::dotenv::entries as dotenv_entries;
pub use self::help::{default_in_help, default_in_lines};
pub use self::page::entries as page_entries;
pub use self::uses::in_passing;

/// Every sentence that says something of a setting has a word that starts with one of these.
#[rustfmt::skip]
static CUES: Cues = Cues::new(&[
    "default", "required", "optional", "mandatory", "max", "minimum", "min:", "min ", "min.",
    "at most", "at least", "up to", "between", "range", "limit", "capped", "exceed", "than",
    "must ", "unless", "not set", "unset", "overrid", "of the box", "omitted", "not specified", "not given", "not provided", "accept", "valid",
    "allowed", "port ", "docker", "ports:", "coverage", "line length", "toml", "json",
    "falls back", "fall back", "is assumed",
]);

fn has_cue(text: &str) -> bool {
    any_word(text, |word| CUES.open(word, |_| true) || opens_span_of_numbers(word))
        || !text.is_ascii() && text.contains('–')
}

/// As in "1-100" and "1 to 100".
fn opens_span_of_numbers(text: &[u8]) -> bool {
    let is_link = |between: &[u8]| matches!(between, b"-" | b".." | b"..=" | b" to ");
    text[0].is_ascii_digit() && {
        let nearby = &text[..text.len().min(32)];
        let mut pieces = nearby.split(u8::is_ascii_digit).filter(|piece| !piece.is_empty());
        pieces.next().is_some_and(is_link)
    }
}

/// False only if the Markdown `text` says nothing that could be checked.
pub fn may_concern_settings(text: &str) -> bool {
    let bytes = text.as_bytes();
    let names_one = memchr::memchr2_iter(b'-', b'_', bytes).any(|at| {
        match (at.checked_sub(1).and_then(|at| bytes.get(at)), bytes.get(at..at + 2)) {
            (Some(b'-' | b'`'), Some([b'-', next])) => next.is_ascii_lowercase(),
            (Some(before), Some([b'_', next])) => {
                before.is_ascii_uppercase() && next.is_ascii_uppercase()
            }
            _ => false,
        }
    });
    names_one || has_cue(text) || ["| `", "- `", "* `"].iter().any(|it| text.contains(it))
}
