//! The closed lists that reports draw on. Schemas and reference docs are generated from these.

use entailer_logic::Formula;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares an enum whose variants each have a name in reports and a one-line meaning.
macro_rules! vocabulary {
    ($(#[$meta:meta])* $type:ident { $($variant:ident = $name:literal: $meaning:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        pub enum $type {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use vocabulary;

vocabulary! {
    Verdict {
        Valid = "VALID": "The conclusion follows from the premises.",
        Invalid = "INVALID": "The premises can hold while the conclusion fails.",
        Inconsistent = "INCONSISTENT": "Some statements cannot all be true.",
        Gap = "GAP": "The conclusion follows only with premises that were supplied, not stated.",
        Unknown = "UNKNOWN": "Something stood in the way of a verdict; the report says what.",
        NoIssueFound = "NO_ISSUE_FOUND": "Nothing that fails a run was found in what was read.",
    }
}

vocabulary! {
    /// Most severe first.
    Severity {
        Blocker = "blocker": "Fails the run when its grade reaches the floor.",
        Major = "major": "Less grave, but also fails the run when its grade reaches the floor.",
        Minor = "minor": "Worth a look; never fails the run.",
        Note = "note": "Information; never fails the run.",
    }
}

vocabulary! {
    Fragment {
        Propositional = "PROP": "Propositions and connectives.",
        FirstOrder = "FOL": "Predicates, quantifiers, equality, values or arithmetic.",
    }
}

vocabulary! {
    /// What a formula is to the verdict.
    Role {
        Premise = "premise": "Stated, and assumed to hold.",
        Supplied = "premise-supplied": "Assumed to hold, though nobody stated it.",
        Conclusion = "conclusion": "Must follow from the premises.",
    }
}

vocabulary! {
    /// What a reader can do about a premise. Whether it is true is never decided here.
    PremiseKind {
        Vouchable = "vouchable": "A rule or definition that its author can vouch for.",
        Empirical = "empirical": "A matter of fact, which is out of scope for logic.",
        Contested = "contested": "Supplied rather than stated, and so open to dispute.",
    }
}

vocabulary! {
    /// How far a translation or a verdict can be relied on.
    Band {
        Low = "low": "Not to be relied on.",
        Medium = "med": "Plausible, with doubts that the signals name.",
        High = "high": "No doubt was recorded.",
    }
}

vocabulary! {
    /// How the question of validity was settled.
    Method {
        Tableau = "tableau": "A semantic tableau, replayed by the checker.",
        Refutation = "refutation": "A clausal refutation, replayed by the checker.",
        Model = "model": "A counter-model, evaluated by the checker.",
        Z3 = "z3": "Z3's word, which the checker cannot confirm.",
        None = "none": "It was not asked, or not settled.",
    }
}

vocabulary! {
    Fallacy {
        AffirmingTheConsequent = "affirming-the-consequent": "From `p → q` and `q`, concludes `p`.",
        DenyingTheAntecedent = "denying-the-antecedent": "From `p → q` and `¬p`, concludes `¬q`.",
        UndistributedMiddle = "undistributed-middle":
            "Links two classes because each lies within a third.",
        QuantifierSwap = "quantifier-swap": "From `∀x ∃y`, concludes `∃y ∀x`.",
    }
}

vocabulary! {
    FindingName {
        Contradiction = "contradiction": "A minimal set of statements that cannot all be true.",
        DeadRule = "dead-rule": "A rule whose condition can never hold, given the others.",
        RuleClash = "rule-clash": "Two rules that clash whenever both their conditions hold.",
        DoesNotFollow = "does-not-follow": "A conclusion that can fail while its premises hold.",
        MalformedClaim = "malformed-claim":
            "A claim that does not parse or mixes dimensions, or a team's rule that cannot run.",
        Undecided = "undecided": "Claims on which no verdict was reached, with the reason.",
        Unread = "unread": "A file that should have been checked, and could not be read.",
        DeadSymbol = "dead-symbol": "A document names a symbol that the code does not have.",
        FalseCodeClaim = "false-code-claim":
            "A statement about a call, an import, a base or a file that the code contradicts.",
        ConceptFusion = "concept-fusion": "One identifier that names two disjoint concepts.",
        ConceptRelation = "concept-relation": "A name that relates two disjoint concepts; a hint.",
        ConceptProximity = "concept-proximity":
            "Two disjoint concepts that keep meeting on a line; a hint.",
        AlwaysDeny = "always_deny": "A policy's `require` that nothing can meet.",
        DeadForbid = "dead_forbid": "A policy's `forbid` that never fires.",
        RequireForbidConflict = "require_forbid_conflict":
            "A `require` that can be met only in ways that a `forbid` rules out.",
        UnlessSwallowsRule = "unless_swallows_rule":
            "A policy rule whose `unless` holds whenever the rule would fire.",
        RedundantForbid = "redundant_forbid": "A `forbid` that fires only when another one does.",
        DeadPermit = "dead_permit": "A `permit` for nothing that the policy's guards let through.",
        ConstantPredicate = "constant_predicate":
            "A policy's `define` that is true of everything, or of nothing.",
        JointConflict = "joint_conflict":
            "A minimal set of guards, in force on one day, that lets nothing through.",
        Inconclusive = "inconclusive": "A policy check that was given up, with the reason.",
        UnmetRequirement = "unmet-requirement":
            "A step of a pipeline whose requirement can fail, given the steps before it.",
        ImpossibleStep = "impossible-step":
            "A point in a pipeline at which what is known cannot all be true.",
        InsufficientGrade = "insufficient-grade":
            "A Trope IR pipeline that loses more than its floor allows.",
        UnusedSuppression = "unused-suppression":
            "An `entailer-ignore` comment that accepts nothing, or has lapsed.",
        StaleTranslation = "stale-translation":
            "An entry of `entailer.lock` whose sentence has changed or gone.",
        IrLint = "ir-lint": "A formalisation that probably does not say what was meant.",
    }
}

impl Fragment {
    pub fn of(formula: &Formula) -> Self {
        if formula.is_propositional() { Self::Propositional } else { Self::FirstOrder }
    }
}
