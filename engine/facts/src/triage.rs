//! What a team says about its findings: how grave each kind is, and which ones it accepts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use entailer_logic::{Grade, Name, Problem, Span};
use entailer_report::{Check, Finding, FindingName, Label, Severity};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TriageFacts {
    pub suppressions: Vec<Suppression>,
    pub baseline: Option<Arc<Baseline>>,
    /// The root has those of the tree, and a file has its own where they differ.
    pub settings: Option<Arc<Settings>>,
    /// The folder whose findings are wanted, if that is not the root.
    pub focus: Option<Name>,
    /// Where the settings have an `include` that matches no document.
    pub vacuous_include: Option<(Name, Span)>,
    /// The mistakes in the settings of packages, each with its file.
    pub broken_settings: Vec<(Name, Problem)>,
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
    /// A run without this check keeps the entry. One that does not say is kept if any check is off.
    pub check: Option<Name>,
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
            check: Some(finding.check.clone()),
            file: finding.location.uri.clone(),
            name: finding.name.name().into(),
            why: finding.why.as_str().into(),
        }
    }
}

/// The part of `entailer.toml` that is about findings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    pub floor: Option<Grade>,
    pub max_overlap: Option<usize>,
    /// By the name of a built-in finding or check.
    pub severities: BTreeMap<Name, Level>,
    /// Likewise for the findings of a team's rules, which may have the name of a check.
    pub rule_severities: BTreeMap<Name, Level>,
    pub choice: Choice,
    /// That of the command line, which no path or package can widen.
    pub asked: Choice,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Level {
    /// `None` turns it off.
    pub severity: Option<Severity>,
    pub uri: Name,
    pub span: Span,
}

/// Checks and kinds of finding, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choice {
    /// `None` is all of them.
    pub select: Option<BTreeSet<Name>>,
    pub ignore: BTreeSet<Name>,
}

impl Choice {
    /// Stands for the findings of all of a team's rules.
    pub const RULES: &str = "rules";

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        let findings = FindingName::ALL
            .iter()
            .filter(|it| !Label::from(**it).is_obstacle())
            .map(|it| it.name());
        Check::apart_from_findings().map(Check::name).chain(findings).chain([Self::RULES])
    }

    fn has(&self, names: &[&str]) -> bool {
        let is_among = |set: &BTreeSet<Name>| names.iter().any(|it| set.contains(*it));
        self.select.as_ref().is_none_or(is_among) && !is_among(&self.ignore)
    }

    /// A kind of finding, or a team's rule, may rest on what any check reads.
    fn needs(&self, check: Check) -> bool {
        let is_open = self.select.iter().flatten().any(|it| Check::named(it).is_none());
        !self.ignore.contains(check.name()) && (is_open || self.has(&[check.name()]))
    }
}

impl Settings {
    /// Takes on what `inner` says, and keeps the rest.
    pub fn refine(&mut self, inner: &Self) {
        (self.floor, self.max_overlap) =
            (inner.floor.or(self.floor), inner.max_overlap.or(self.max_overlap));
        self.severities.extend(inner.severities.clone());
        self.rule_severities.extend(inner.rule_severities.clone());
        if inner.choice.select.is_some() {
            self.choice = Choice { ignore: BTreeSet::new(), ..inner.choice.clone() };
        }
        self.choice.ignore.extend(inner.choice.ignore.clone());
    }

    /// Whether anything is read for this check.
    pub fn runs(&self, check: Check) -> bool {
        // A finding that is turned off by its name is still listed as suppressed.
        let is_off = check != Check::DeadSymbol
            && self.severities.get(check.name()).is_some_and(|it| it.severity.is_none());
        !is_off && self.choice.needs(check) && self.asked.needs(check)
    }

    pub fn runs_all(&self) -> bool {
        self.choice == Choice::default()
            && self.asked == Choice::default()
            && Check::ALL.iter().all(|&it| self.runs(it))
    }

    /// Whether findings of this name and check are looked for.
    pub fn looks_for(&self, name: &str, check: &str) -> bool {
        let is_built_in = FindingName::ALL.iter().any(|it| it.name() == name);
        let names = if is_built_in { [name, check] } else { [Choice::RULES; 2] };
        let is_run = Check::named(check).filter(|_| is_built_in).is_none_or(|it| self.runs(it));
        is_run && self.choice.has(&names) && self.asked.has(&names)
    }
}
