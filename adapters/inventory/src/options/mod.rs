//! The flags, variables and keys that a product declares.

pub mod composed;
pub mod data;
pub mod environment;
pub mod habits;
pub mod parser;
pub mod product;
pub mod source;
