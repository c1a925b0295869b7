//! Settings as a text gives them: their names, whose they are, and the values that it states.

pub mod entry;
pub mod owner;
pub mod text;
pub mod value;
