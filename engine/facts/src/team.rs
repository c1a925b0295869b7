//! A team's own rules, and the relations that only they read.

use std::sync::Arc;

use entailer_logic::{Name, Span};
use serde::{Deserialize, Serialize};

use crate::mention::{Cue, Kind};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TeamFacts {
    /// The text of a rule file, or why it has none.
    pub rules: Option<Result<Arc<str>, String>>,
    /// The date, as `2027-03-01`. It comes with each rule file, since the engine reads no clock.
    pub today: Option<Name>,
    pub observations: Vec<(Observation, Span)>,
}

/// What one file adds to a built-in relation. Paths are relative to the root.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Observation {
    File,
    Line {
        text: Name,
    },
    Id {
        id: Name,
    },
    Heading {
        level: u32,
        text: Name,
    },
    Link {
        target: Name,
    },
    Import {
        target: Name,
    },
    Definition {
        name: Name,
    },
    Call {
        caller: Name,
        callee: Name,
    },
    /// `id` is the same in the rows that are about it.
    Mention {
        id: Name,
        kind: Kind,
        name: Name,
    },
    Lookup {
        id: Name,
        outcome: Name,
    },
    Cue {
        id: Name,
        cue: Cue,
    },
    Declaration {
        kind: Name,
        name: Name,
        owner: Name,
    },
    Value {
        aspect: Name,
        name: Name,
        value: Name,
    },
}
