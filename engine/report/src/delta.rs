//! What a change did to the findings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Finding;
use crate::parts::json_objects;
use crate::vocabulary::vocabulary;

vocabulary! {
    Change {
        Introduced = "introduced": "The head has it, and the base does not.",
        PreExisting = "pre-existing": "The base has it too.",
    }
}

vocabulary! {
    /// Which findings fail a pull request.
    Gate {
        Head = "head": "All that the head has.",
        Introduced = "introduced": "Only those that the change introduced.",
    }
}

json_objects! {
    /// Counts contradictions, and the other findings that would fail a run as one does.
    pub struct Delta {
        pub base: usize,
        pub head: usize,
        pub introduced: usize,
        pub fixed: usize,
        pub pre_existing: usize,
        pub gate: Gate,
        /// How the change loosens the settings, or adds to the baseline.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub loosened: Vec<String>,
        /// Every finding that the change removed, as the base has it.
        #[serde(default)]
        pub fixed_findings: Vec<Finding>,
    }
}
