//! The one many-sided diagnostic that every output format is a view of.

use std::collections::BTreeSet;

use entailer_logic::{Digest, Grade, Name, Replacement, Span};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Change, Check, FindingName, Label, Leak, Severity, Verdict};

/// A place in a file. Lines and columns count from 1, columns in characters; the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    /// Relative to the root, with `/`.
    pub uri: Name,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Site {
    pub fn new(uri: Name, span: Span) -> Self {
        let Span { line, column, end_line, end_column } = span;
        Self { uri, line, column, end_line, end_column, note: None }
    }

    pub fn span(&self) -> Span {
        let Self { line, column, end_line, end_column, .. } = *self;
        Span { line, column, end_line, end_column }
    }

    /// A site that is only the start of a line stands for all of that line.
    pub fn is_whole_line(&self) -> bool {
        (self.column, self.end_line, self.end_column) == (1, self.line, 1)
    }

    #[must_use]
    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.uri, self.line)
    }
}

/// An edit that is likely to mend a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fix {
    /// The text to replace, which may be only a part of a statement.
    pub site: Site,
    pub replacement: String,
    /// The evidence leaves no doubt, so `--fix` applies it. Otherwise it is a guess.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub safe: bool,
}

impl Fix {
    pub fn new(uri: Name, Replacement { span, text, is_safe }: &Replacement) -> Self {
        Self { site: Site::new(uri, *span), replacement: text.to_string(), safe: *is_safe }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Finding {
    pub name: Label,
    /// What was checked, such as `dead-link`. A finding that is the only one of its check has its
    /// name here. Reports of the first release have none.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub check: Name,
    pub severity: Severity,
    /// Whether this finding fails the run.
    pub gates: bool,
    /// The weakest grade among the statements that it rests on.
    pub grade: Grade,
    /// The statement that has that grade, when it is below `stated`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Site>,
    pub why: String,
    /// The formulas that it rests on, in one line.
    pub signature: String,
    /// Names this finding for as long as its claims stand, wherever they move.
    pub fingerprint: String,
    pub location: Site,
    pub sites: Vec<Site>,
    /// Shared by conflicts that overlap: the fingerprint of the first of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its group may hold more conflicts than are shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub capped: bool,
    /// The fingerprint of the finding that this one merely follows from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Glosses, facts about the tree, and whatever else helps to read it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The likely fix.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The likely fix as an edit, where it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// The edits that go with it, at the finding's other places.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub further_fixes: Vec<Fix>,
    /// In a pull request, whether the base has it too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// Where the tree shows which side is false, the files that state that side.
    #[serde(skip)]
    pub at_fault: Vec<Name>,
    #[serde(flatten)]
    pub leak: Option<Leak>,
}

impl Finding {
    pub fn fixes(&self) -> impl Iterator<Item = &Fix> {
        self.fix.iter().chain(&self.further_fixes)
    }

    pub fn add_fixes(&mut self, fixes: impl IntoIterator<Item = Fix>) {
        let mut all = Vec::from_iter(self.fixes().cloned().chain(fixes));
        all.sort_by(|a, b| a.site.cmp(&b.site));
        all.dedup_by(|a, b| a.site == b.site);
        let mut all = all.into_iter();
        (self.fix, self.further_fixes) = (all.next(), all.collect());
    }

    /// A `stated` finding at one site. `identity` must not depend on where its claims stand.
    pub fn new(
        name: impl Into<Label>,
        severity: Severity,
        identity: Digest,
        why: impl Into<String>,
        location: Site,
    ) -> Self {
        let name = name.into();
        Self {
            fingerprint: identity.with_text(name.name()).to_string(),
            check: name.name().into(),
            name,
            severity,
            gates: severity <= Severity::Major,
            grade: Grade::Stated,
            witness: None,
            why: why.into(),
            signature: String::new(),
            sites: vec![location.clone()],
            location,
            group: None,
            capped: false,
            cause: None,
            notes: Vec::new(),
            help: None,
            fix: None,
            further_fixes: Vec::new(),
            change: None,
            at_fault: Vec::new(),
            leak: None,
        }
    }

    #[must_use]
    pub fn of_check(self, check: Check) -> Self {
        Self { check: check.into(), ..self }
    }

    /// What a view calls it: its check, and its name as well where the check does not imply that.
    pub fn title(&self) -> String {
        match Check::named(&self.check) {
            Some(Check::Prose | Check::Claims) if matches!(self.name, Label::BuiltIn(_)) => {
                format!("{}/{}", self.name, self.check)
            }
            Some(check) => check.to_string(),
            None => self.name.to_string(),
        }
    }

    /// Whether it fails the run, and by statements that cannot all hold.
    pub fn is_conflict(&self) -> bool {
        use FindingName::{DoesNotFollow, MalformedClaim, UnmetRequirement};
        self.gates
            && [DoesNotFollow, UnmetRequirement, MalformedClaim].iter().all(|it| self.name != *it)
    }

    pub fn cites(&self, uri: &str, line: u32) -> bool {
        self.sites.iter().any(|site| site.uri == uri && (site.line..=site.end_line).contains(&line))
    }

    /// The files that it cites.
    pub fn files(&self) -> BTreeSet<&Name> {
        self.sites.iter().map(|site| &site.uri).collect()
    }

    /// Whether its false side has been copied since it cited `files`. Each of those that it has
    /// left may account for one new file, since to move a fault is not to make one.
    pub fn has_spread<'a>(&self, files: impl IntoIterator<Item = &'a Name>) -> bool {
        let (then, now) = (BTreeSet::from_iter(files), self.files());
        let gained = self.at_fault.iter().filter(|file| !then.contains(file));
        gained.count() > then.iter().filter(|file| !now.contains(*file)).count()
    }

    /// Records the weakest statement that this rests on. Below `floor`, it no longer gates.
    #[must_use]
    pub fn graded(mut self, grade: Grade, witness: Option<Site>, floor: Grade) -> Self {
        self.gates = self.severity <= Severity::Major && grade >= floor;
        self.grade = grade;
        self.witness = witness.filter(|_| grade < Grade::Stated);
        self
    }
}

impl Verdict {
    /// That of a document or a tree.
    pub fn of<'a>(
        findings: impl Iterator<Item = &'a Finding> + Clone,
        has_open_question: bool,
    ) -> Self {
        let gates = |name| findings.clone().any(|it| it.gates && it.name == name);
        if findings.clone().any(Finding::is_conflict) {
            Self::Inconsistent
        } else if gates(FindingName::DoesNotFollow) || gates(FindingName::UnmetRequirement) {
            Self::Invalid
        } else if has_open_question || gates(FindingName::MalformedClaim) {
            Self::Unknown
        } else {
            Self::NoIssueFound
        }
    }
}

/// What one batch of changes did to the findings. Apply `removed` before `added`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Revision {
    /// Counts from 0, the initial check.
    pub revision: u64,
    pub verdict: Verdict,
    pub added: Vec<Finding>,
    /// Fingerprints.
    pub removed: Vec<String>,
    /// How many problems were put to a solver.
    pub solves: u64,
    pub elapsed_ms: u64,
}

impl Revision {
    /// A revision that changed nothing.
    pub fn new(revision: u64, verdict: Verdict) -> Self {
        Self { revision, verdict, added: Vec::new(), removed: Vec::new(), solves: 0, elapsed_ms: 0 }
    }
}
