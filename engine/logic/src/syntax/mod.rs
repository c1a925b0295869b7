//! The claim language: text to formulas, with the span of whatever goes wrong.

mod contract;
mod lexer;
mod line;
mod parser;

use std::ops::Range;

pub use contract::{ContractItem, ContractLine, Named, contract_line};
pub(crate) use lexer::short_version;
pub use lexer::{is_plain_name, names};
pub use line::{Item, Line, Window, gloss_head, line};
pub use parser::{formula, term};

/// How to write formulas, for a language model to read.
pub const PRIMER: &str = include_str!("primer.md");

/// The deepest nesting that a formula may have. Everything downstream recurses on formulas.
pub const MAX_DEPTH: usize = 256;

/// The most arguments that a predicate or function may have.
pub const MAX_ARITY: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// Bytes of the text that was parsed.
    pub range: Range<usize>,
    pub message: String,
}

impl SyntaxError {
    fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, message: message.into() }
    }
}
