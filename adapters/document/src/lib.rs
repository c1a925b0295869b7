//! A document as its blocks, tables, code spans, samples and links, each with its exact bytes.
//!
//! Nothing here knows the tree, or English.

mod markdown;
pub mod shell;

pub use markdown::*;
