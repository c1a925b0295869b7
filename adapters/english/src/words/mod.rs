//! From characters to words: tokens, sentences, word classes and inflection.

pub mod lexicon;
pub mod morphology;
mod sentence;
pub mod thesaurus;
mod token;

pub use sentence::{Layout, sentences};
pub use token::{Kind, MOST_TOKENS, Token, Words, spell, tokens, tokens_up_to};
