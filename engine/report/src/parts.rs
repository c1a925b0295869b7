//! The parts of a report that stand beside its verdict.

use entailer_logic::{Beyond, Formula, Grade, Name, Proof};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Band, CodeClaim, Coverage, Delta, Fallacy, Finding, FindingName, Fragment, PremiseKind,
    Requirement, Role, Site, Suppressed, Taxonomy,
};

/// Stands in the dictionary for a symbol that nobody explained.
pub const NO_GLOSS: &str = "(no gloss given)";

macro_rules! json_objects {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}
pub(crate) use json_objects;

json_objects! {
    pub struct Details {
        pub target: Target,
        /// Notes on the premises. Whether they are true is not decided.
        pub soundness_risk: Vec<RiskNote>,
        pub symbol_dictionary: Vec<DictionaryEntry>,
        pub formalization: Vec<Formalized>,
        /// What was left out of the verdict, or simplified for it.
        pub flattened: Vec<FlattenedText>,
        pub findings: Vec<Finding>,
        /// The weakest grade at which a finding of a document or a tree fails the run.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub floor: Option<Grade>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub suppressed: Vec<Suppressed>,
        /// The evidence for each finding that is a conflict.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub conflicts: Vec<Conflict>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub code_claims: Option<Vec<CodeClaim>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub delta: Option<Delta>,
        /// Whether any rule of the policies could be encoded.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub encodable: Option<bool>,
        /// The statements of policies that took part in no check, and prose that is past a limit.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub unchecked: Vec<Unchecked>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub requirements: Vec<Requirement>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub lenses: Vec<Taxonomy>,
        /// The known shape of an invalid argument.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub fallacy: Option<Fallacy>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub notes: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub selection_manifest: Option<Vec<ManifestEntry>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub coverage: Option<Coverage>,
        /// The coverage in words.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub coverage_caveat: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub solver_artifact: Option<SolverArtifact>,
    }

    pub struct Target {
        /// 1 is a sentence, 2 an argument, 3 a document, 4 a tree and 5 a pull request.
        pub tier: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub uri: Option<String>,
    }

    pub struct RiskNote {
        pub note: String,
        pub kind: PremiseKind,
        /// Indexes `formalization`.
        pub premise: usize,
    }

    pub struct DictionaryEntry {
        pub symbol: Name,
        pub gloss: String,
    }

    pub struct Formalized {
        pub id: String,
        pub english: String,
        pub formal: Formula,
        pub role: Role,
        pub logic_system: Fragment,
        pub grade: Grade,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub source: Option<Site>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub translation_confidence: Option<TranslationConfidence>,
    }

    /// How far whoever made the formulas trusts that they capture the English.
    pub struct TranslationConfidence {
        pub band: Band,
        pub signals: Vec<String>,
        /// The language model that made them, if one did.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub model: Option<String>,
    }

    pub struct FlattenedText {
        pub text: String,
        pub kind: Beyond,
    }

    pub struct Conflict {
        /// The finding that this is the evidence for.
        pub fingerprint: String,
        /// Indexes `formalization`; these are the premises of the proof, in order.
        pub subset: Vec<usize>,
        pub proof: Proof,
    }

    pub struct Unchecked {
        pub site: Site,
        pub reason: String,
    }

    pub struct ManifestEntry {
        pub uri: Name,
        pub included: bool,
        pub role: Name,
        pub reason: Name,
    }

    pub struct SolverArtifact {
        pub solver: String,
        pub smtlib: String,
    }
}

impl ManifestEntry {
    /// The role of a file that could not be read.
    pub const SKIPPED: &str = "skipped";
}

impl Details {
    /// The files that could not be read, but for those that a finding names.
    pub fn skipped(&self) -> impl Iterator<Item = &ManifestEntry> {
        let unread = self.findings.iter().filter(|it| it.name == FindingName::Unread);
        let named: FxHashSet<&Name> = unread.map(|it| &it.location.uri).collect();
        let all = self.selection_manifest.iter().flatten();
        all.filter(move |it| it.role == ManifestEntry::SKIPPED && !named.contains(&it.uri))
    }

    pub fn new(target: Target) -> Self {
        Self {
            target,
            soundness_risk: Vec::new(),
            symbol_dictionary: Vec::new(),
            formalization: Vec::new(),
            flattened: Vec::new(),
            findings: Vec::new(),
            floor: None,
            suppressed: Vec::new(),
            conflicts: Vec::new(),
            code_claims: None,
            delta: None,
            encodable: None,
            unchecked: Vec::new(),
            requirements: Vec::new(),
            lenses: Vec::new(),
            fallacy: None,
            notes: Vec::new(),
            selection_manifest: None,
            coverage: None,
            coverage_caveat: None,
            solver_artifact: None,
        }
    }
}

impl Formalized {
    pub fn new(
        id: impl Into<String>,
        english: impl Into<String>,
        formal: Formula,
        role: Role,
        grade: Grade,
    ) -> Self {
        Self {
            id: id.into(),
            english: english.into(),
            logic_system: Fragment::of(&formal),
            formal,
            role,
            grade,
            source: None,
            translation_confidence: None,
        }
    }

    /// What this adds to a set that is refuted or modelled: a conclusion is there to be denied.
    pub fn assumption(&self) -> Formula {
        self.formal.clone().signed(self.role != Role::Conclusion)
    }
}
