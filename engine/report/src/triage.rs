//! Findings that a team has accepted, and what it may change about the rest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::parts::json_objects;
use crate::{Finding, FindingName, Label, Site};

json_objects! {
    /// A finding that holds, but is not shown and does not fail the run.
    pub struct Suppressed {
        pub finding: Finding,
        /// The comment, the entry of the baseline or the setting.
        pub by: Site,
        pub reason: String,
    }
}

impl Label {
    /// Whether it says that something went unchecked. Hiding it would pass that off as clean.
    pub fn is_obstacle(&self) -> bool {
        use FindingName::{Inconclusive, MalformedClaim, Undecided, Unread};
        matches!(self, Self::BuiltIn(MalformedClaim | Undecided | Unread | Inconclusive))
    }

    /// Whether it is a hint of a lens, which nothing can make fail the run.
    pub fn is_hint(&self) -> bool {
        matches!(self, Self::BuiltIn(FindingName::ConceptProximity | FindingName::ConceptRelation))
    }

    /// Whether a comment or the baseline can accept it.
    pub fn can_be_accepted(&self) -> bool {
        !self.is_obstacle() && *self != FindingName::UnusedSuppression
    }
}
