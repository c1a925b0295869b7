//! Facts about source code, read with tree-sitter.

mod attributes;
pub mod commands;
pub mod docs;
mod extract;
mod grammars;
mod language;
pub mod layout;
pub mod module;
pub mod options;
mod recent;
pub mod sample;
pub mod shapes;
mod spoilt;
pub mod symbol;
mod syntax;

pub use extract::{comments, extract, extract_sample};
pub use language::{Language, Unparsed, check_size};
pub use spoilt::Spoilt;
