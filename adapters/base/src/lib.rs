//! What every reader needs: paths, lines, words, near misses, and YAML, TOML or JSON as one `Node`.

pub mod data;
pub mod lines;
pub mod phrases;
pub mod spelling;
pub mod uri;
pub mod vocabulary;
