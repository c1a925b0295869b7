//! What the readers hand to the session: plain data, with no bytes behind it and no verdict in it.

pub mod assertion;
pub mod code;
pub mod formal;
pub mod lens;
pub mod mention;
pub mod team;
pub mod triage;
pub mod unread;

use std::collections::BTreeMap;

use entailer_logic::{Document, Name};
use serde::{Deserialize, Serialize};

/// All that was read from one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub document: Document,
    pub mentions: Vec<mention::Mention>,
    pub prose: std::sync::Arc<assertion::ProseFacts>,
    pub code: code::CodeFacts,
    pub formal: formal::FormalFacts,
    pub lens: lens::LensFacts,
    pub team: team::TeamFacts,
    pub triage: triage::TriageFacts,
    pub unread: unread::UnreadFacts,
}

/// Files by uri, in order. `None` is one that has gone, or is no longer read.
pub type Changes = Vec<(Name, Option<Facts>)>;

/// Two steps as one.
pub fn merged(earlier: Changes, later: Changes) -> Changes {
    earlier.into_iter().chain(later).collect::<BTreeMap<_, _>>().into_iter().collect()
}

impl From<Document> for Facts {
    fn from(document: Document) -> Self {
        Self { document, ..Self::default() }
    }
}
