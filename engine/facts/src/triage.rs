//! What a team says about its findings: how grave each kind is, and which ones it accepts.

use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_logic::{Grade, Name, Span};
use entailer_report::{Finding, Severity};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TriageFacts {
    pub suppressions: Vec<Suppression>,
    pub baseline: Option<Arc<Baseline>>,
    pub settings: Option<Arc<Settings>>,
    /// The folder whose findings are wanted, if that is not the root.
    pub focus: Option<Name>,
    /// Where the settings have an `include` that matches no document.
    pub vacuous_include: Option<(Name, Span)>,
}

/// A comment that accepts findings which cite its file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Suppression {
    /// Of the findings; any, if there is none.
    pub name: Option<Name>,
    pub target: Target,
    pub reason: Name,
    pub span: Span,
    /// Its last day, if that has passed.
    pub lapsed: Option<Name>,
    /// Only some of the checks are run, so it may well be needed by one that is not.
    pub may_be_idle: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    /// The finding whose fingerprint starts with this.
    Fingerprint(Name),
    /// The side of any finding that is on this line.
    Line(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Baseline {
    /// By fingerprint.
    pub accepted: BTreeMap<Name, (Accepted, Span)>,
    /// The most accepted conflicts in one group.
    pub overlap: usize,
}

/// An entry of the baseline.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Accepted {
    pub fingerprint: Name,
    /// All that the finding cited. An entry that does not say accepts it in any file.
    pub files: Option<Vec<Name>>,
    /// These three are for its reviewer.
    pub file: Name,
    pub name: Name,
    pub why: Name,
}

impl From<&Finding> for Accepted {
    fn from(finding: &Finding) -> Self {
        Self {
            fingerprint: finding.fingerprint.as_str().into(),
            files: Some(finding.files().into_iter().cloned().collect()),
            file: finding.location.uri.clone(),
            name: finding.name.name().into(),
            why: finding.why.as_str().into(),
        }
    }
}

/// The part of `entailer.toml` that is not about reading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    pub uri: Name,
    pub floor: Option<Grade>,
    pub max_overlap: Option<usize>,
    /// By the name of a built-in finding or check. `None` turns it off.
    pub severities: BTreeMap<Name, (Option<Severity>, Span)>,
    /// Likewise for the findings of a team's rules, which may have the name of a check.
    pub rule_severities: BTreeMap<Name, (Option<Severity>, Span)>,
}
