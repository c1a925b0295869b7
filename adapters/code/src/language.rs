//! The languages that are parsed.

use tree_sitter::{Parser, Tree};

/// Larger files are generated, and would take seconds.
const MOST_BYTES: usize = 1 << 20;

/// The grammars recurse.
pub(crate) const MOST_LEVELS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Go,
    JavaScript,
    Python,
    Rust,
    Tsx,
    TypeScript,
}

/// Why no part of a source file was understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unparsed {
    #[error("its language is not one that is parsed")]
    Language,
    #[error("it is larger than the limit of {} MiB for parsing", MOST_BYTES >> 20)]
    TooLarge,
    #[error("it nests more than {MOST_LEVELS} levels deep")]
    TooDeep,
}

pub fn check_size(text: &str) -> Result<(), Unparsed> {
    if text.len() > MOST_BYTES { Err(Unparsed::TooLarge) } else { Ok(()) }
}

impl Language {
    pub fn of(uri: &str) -> Option<Self> {
        Some(match uri.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "go" => Self::Go,
            "js" | "jsx" | "mjs" | "cjs" => Self::JavaScript,
            "py" | "pyi" => Self::Python,
            "rs" => Self::Rust,
            "tsx" => Self::Tsx,
            "ts" | "mts" | "cts" => Self::TypeScript,
            _ => return None,
        })
    }

    /// The tree may have errors: grammars lag behind their languages.
    pub(crate) fn parse(self, text: &str) -> Result<Tree, Unparsed> {
        check_size(text)?;
        let grammar = match self {
            Self::Go => tree_sitter_go::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Self::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).map_err(|_| Unparsed::Language)?;
        parser.parse(text, None).ok_or(Unparsed::Language)
    }
}
