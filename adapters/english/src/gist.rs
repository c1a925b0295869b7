//! What can be said of any text without parsing it, for checking someone else's reading of it.

use std::collections::BTreeSet;

use entailer_logic::{Name, Value};

use crate::assertion::amount;
use crate::grammar::quantities;
use crate::words::morphology::lemma;
use crate::words::{Token, tokens_up_to};

const DENIALS: &[&str] = &["not", "never", "no", "none", "nothing", "nobody", "neither"];

pub struct Gist {
    /// The dictionary forms of its content words.
    pub words: BTreeSet<Name>,
    pub has_denial: bool,
    /// Each of its numbers, bare and with each of its units.
    pub quantities: BTreeSet<Value>,
}

impl Gist {
    pub fn of(text: &str) -> Self {
        // A whole argument may be given, and not just one sentence.
        let tokens = tokens_up_to(text, 5_000);
        let parts = |token: &Token| {
            let name = token.inner().to_lowercase();
            let parts = name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            Vec::from_iter(parts.map(|part| lemma(&Token::word(part).singular())))
        };
        Self {
            words: tokens.iter().filter(|token| token.is_content()).flat_map(parts).collect(),
            has_denial: tokens.iter().any(|token| token.is_any(DENIALS)),
            quantities: quantities(&tokens).into_iter().chain(amount::all(&tokens)).collect(),
        }
    }
}
