//! What a document names and states, and the cues around it. Nothing here knows whether it is true.

pub mod asserted;
pub mod assertions;
pub mod changes;
pub mod commands;
pub mod cues;
pub mod identifiers;

pub mod paths;
pub mod samples;
pub mod settings;
pub mod stand_ins;
pub mod symbols;
pub mod tasks;
pub mod tokens;
pub mod usage;

pub use asserted::outline;
