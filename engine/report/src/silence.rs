//! Why a line gives no finding.

use entailer_logic::Name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::parts::json_objects;
use crate::vocabulary::vocabulary;
use crate::{Check, Site};

vocabulary! {
    Outcome {
        Holds = "holds": "It was compared, and nothing contradicts it.",
        Undecidable = "undecidable": "Nothing in the tree can confirm or deny it.",
        Untied = "untied": "The tree lacks it, and nothing shows that it is meant to have it.",
        Excused = "excused": "The tree lacks it, and some words say that it need not have it.",
        Stale = "stale": "The tree lacks it, and is meant to have it.",
    }
}

json_objects! {
    /// What became of one name or statement.
    #[non_exhaustive]
    pub struct Reckoning {
        pub site: Site,
        pub check: Check,
        /// The name, or the formula that was read.
        pub subject: String,
        /// What was looked up, and with which answer.
        pub lookup: String,
        pub outcome: Outcome,
        /// What shows that it is meant of this tree.
        pub ties: Vec<String>,
        pub excuses: Vec<Excuse>,
    }

    #[derive(PartialOrd, Ord)]
    pub struct Excuse {
        /// `past`, `planned`, `example`, `readers-own`, `foreign`, `created` or `denied`.
        pub class: Name,
        pub words: Name,
    }
}

impl Reckoning {
    /// With no ties and no excuses.
    pub fn new(
        site: Site,
        check: Check,
        subject: String,
        lookup: String,
        outcome: Outcome,
    ) -> Self {
        Self { site, check, subject, lookup, outcome, ties: Vec::new(), excuses: Vec::new() }
    }
}
