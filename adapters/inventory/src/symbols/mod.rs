//! The symbols that source files declare, from a glance at their text to a slice of their syntax.

pub mod glance;
pub mod lookalike;
pub mod paths;
pub mod presence;
pub mod requests;
pub mod slice;
pub mod slips;
pub mod sources;
pub mod typing;
