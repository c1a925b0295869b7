//! Reports and findings. A verdict without its evidence can be neither built nor deserialised.

mod case;
mod check;
mod code;
mod delta;
mod domain;
mod explanation;
mod finding;
mod guide;
mod judgement;
mod label;
mod parts;
mod report;
mod requirement;
mod silence;
mod triage;
mod vocabulary;
mod wire;

pub use case::{Case, Evidence};
pub use check::{Check, Coverage, History, Lack, Tally, UnreadFiles};
pub use code::{CodeClaim, CodeStatus};
pub use delta::{Change, Delta, Gate};
pub use domain::{DomainReport, Hint, Leak, Rank, Taxonomy};
pub use explanation::{Basis, Explanation, Step};
pub use finding::{Finding, Fix, Revision, Site};
pub use guide::Guide;
pub use judgement::{Consistency, Judgement};
pub use label::Label;
pub use parts::{
    Conflict, Details, DictionaryEntry, FlattenedText, Formalized, ManifestEntry, NO_GLOSS,
    RiskNote, SolverArtifact, Target, TranslationConfidence, Unchecked,
};
pub use report::{HONESTY_CONTRACT, InvalidReport, LogicReport, SCHEMA_VERSION};
pub use requirement::{Requirement, Soundness};
pub use silence::{Excuse, Outcome, Reckoning};
pub use triage::Suppressed;
pub use vocabulary::{
    Band, Fallacy, FindingName, Fragment, Method, PremiseKind, Role, Severity, Verdict,
};
pub use wire::{Satisfiability, Validity};
