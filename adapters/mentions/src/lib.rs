//! What a document names and states, and the cues around it. Nothing here knows whether it is true.

pub mod asserted;
pub mod assertions;
pub mod changes;
pub mod hedges;
pub mod imports;
pub mod settings;
pub mod tokens;

pub use asserted::outline;
