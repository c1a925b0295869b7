//! Facts about source code, read with tree-sitter.

mod extract;
mod grammars;
mod language;
pub mod module;
pub mod options;
mod spoilt;
pub mod symbol;

pub use extract::{comments, extract};
pub use language::{Language, Unparsed, check_size};
pub use spoilt::Spoilt;
