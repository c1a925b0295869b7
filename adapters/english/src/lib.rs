//! Reads English into logic by rule, without a model.
//!
//! ```text
//! text ─▶ words ─▶ grammar ─▶ meaning ─▶ document: rules, each narrowed by where it stands
//!         tokens   trees      formulas   argument: premises, a conclusion, and doubts
//!           └────▶ assertion: the topic and the stance of an ordinary sentence
//! ```
//!
//! No word that bears on a claim is dropped. What the grammar cannot take apart goes into a
//! symbol's name, and a sentence that is only partly understood yields [`Unread`].

mod argument;
mod assertion;
mod cues;
mod document;
mod gist;
mod grammar;
mod meaning;
mod unread;
mod words;

pub use argument::{Argument, Claim, Omission, Rival, read_argument};
pub use assertion::{Asserted, read_assertions};
pub use cues::{Cues, any_word};
pub use document::setting::may_set_a_case;
pub use document::{Force, Passage, Reading, Sentence, may_hold_claim, read_passage};
pub use gist::Gist;
pub use unread::Unread;
pub use words::morphology::{lemma, number_forms};

/// The bytes of each sentence of a paragraph.
pub fn sentences(text: &str) -> Vec<std::ops::Range<usize>> {
    words::sentences(text, words::Layout::Paragraph)
}

/// Those of [`sentences`] that have more tokens than the grammar reads.
pub fn overlong_sentences(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    // A token has a letter and mostly a space, so most text need not be split.
    let may_be_long = |text: &str| text.len() > 2 * words::MOST_TOKENS;
    let is_long = move |text| {
        may_be_long(text)
            && words::tokens_up_to(text, words::MOST_TOKENS + 1).len() > words::MOST_TOKENS
    };
    let all = if may_be_long(text) { sentences(text) } else { Vec::new() };
    all.into_iter().filter(move |range| text.get(range.clone()).is_some_and(is_long))
}
