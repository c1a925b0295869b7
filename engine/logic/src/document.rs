//! All that was read from one text. Broken input is normal, so problems stand beside the claims.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Name, Span, Statement};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub statements: Vec<Statement>,
    pub glosses: Vec<Gloss>,
    pub definitions: Vec<Definition>,
    pub problems: Vec<Problem>,
    pub flattened: Vec<Flattened>,
    pub stale: Vec<Stale>,
}

/// What a symbol means, in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gloss {
    pub scope: Name,
    pub symbol: Name,
    pub text: Name,
}

/// Where a `let` line gives a symbol its gloss. Moving it changes no gloss, so it is kept apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    pub scope: Name,
    pub symbol: Name,
    pub span: Span,
}

/// A malformed claim.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Problem {
    pub span: Span,
    pub message: String,
}

/// An entry of a lock file whose text has changed or gone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stale {
    pub lock: Name,
    pub span: Span,
    /// The file that had the text.
    pub file: Name,
    pub key: Name,
    pub text: Name,
}

/// Words that were left out of the logic, or simplified for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flattened {
    pub text: Name,
    pub kind: Beyond,
    pub span: Span,
}

/// The kinds of content that classical first-order logic does not capture.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Beyond {
    Modal,
    Deontic,
    Temporal,
    Probabilistic,
    Causal,
    Vague,
    HigherOrder,
    GeneralizedQuantifier,
    AmbiguousReading,
}
