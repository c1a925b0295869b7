//! What a finding is a check of, and how much of each kind a run compared.

use std::collections::BTreeMap;

use entailer_logic::Name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::parts::json_objects;
use crate::vocabulary::vocabulary;

vocabulary! {
    Check {
        DeadLink = "dead-link": "A link to a file that the tree lacks.",
        DeadSection = "dead-section": "A link to a section that its page lacks.",
        DeadPath = "dead-path": "A path that the tree lacks.",
        DeadScript = "dead-script": "A script, target or recipe that is not defined.",
        DeadSymbol = "dead-symbol": "A type, function or member that the code lacks.",
        WrongCall = "wrong-call": "A call with more or fewer arguments than its function takes.",
        DeadKey = "dead-key": "A key or a value that the product's configuration lacks.",
        DeadCommand = "dead-command": "A subcommand or a choice that the program lacks.",
        DeadFeature = "dead-feature": "An extra, a feature or a build option that is not declared.",
        DeadRoute = "dead-route": "A request to a path that the service does not serve.",
        DocComment = "doc-comment": "A doc comment that its own declaration, or the code, contradicts.",
        DeadFlag = "dead-flag": "A flag that the product does not declare.",
        DeadVariable = "dead-variable": "An environment variable that nothing reads.",
        WrongDefault = "wrong-default": "A default that the code or another page gives otherwise.",
        WrongLimit = "wrong-limit": "A least or greatest value that is given otherwise.",
        WrongRequirement = "wrong-requirement": "A setting that is both required and optional.",
        WrongPort = "wrong-port": "A port that the image does not expose.",
        WrongSetting = "wrong-setting": "A tool's setting that its configuration gives otherwise.",
        WrongVersion = "wrong-version": "A least version that is not the manifest's.",
        WrongLicence = "wrong-licence": "A licence that is not the project's.",
        WrongCount = "wrong-count": "A number of things that a list or another page gives otherwise.",
        WrongDependency = "wrong-dependency": "A statement on dependencies that a manifest denies.",
        WrongManager = "wrong-manager": "A package manager that the project does not use.",
        WrongBranch = "wrong-branch": "A branch for pull requests that is given otherwise.",
        WrongStatus = "wrong-status": "A superseded decision that says it is in force.",
        Prose = "prose": "Sentences of English that contradict each other.",
        Claims = "claims": "Claims that are written in the claim language.",
    }
}

vocabulary! {
    Lack {
        NoGit = "no-git": "The tree is in no git repository.",
        Declined = "declined": "`--no-history` was given.",
        Shallow = "shallow": "The clone is shallow; `git fetch --unshallow` brings the rest.",
        Partial = "partial": "The clone lacks some old files; `git fetch --refetch --no-filter` brings them.",
        Budget = "budget": "Earlier commits are beyond the budget of work.",
    }
}

json_objects! {
    /// What was compared, and what was not.
    #[derive(Default)]
    pub struct Coverage {
        pub checks: BTreeMap<Check, Tally>,
        /// Documents and source files that were not read, most first.
        pub unread: Vec<UnreadFiles>,
        /// A line on each glob of the settings or the rules that matches no file.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub unmatched: Vec<String>,
        /// Absent where the target is no tree.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub history: Option<History>,
    }

    /// How far back names that were removed are known.
    #[derive(Copy)]
    pub struct History {
        pub commits: usize,
        /// Why that is not all of them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub lack: Option<Lack>,
    }

    #[derive(Copy, Default)]
    pub struct Tally {
        /// Held against the tree, or against another statement.
        pub compared: usize,
        /// Names that the tree lacks, and that nothing ties to it or some words excuse.
        pub left_alone: usize,
        /// Nothing in the tree can confirm or deny them.
        pub undecidable: usize,
    }

    pub struct UnreadFiles {
        /// With its dot.
        pub ending: Name,
        pub reason: Name,
        pub files: usize,
    }
}

impl Check {
    /// Whether it looks names up, rather than compares statements.
    pub fn is_of_names(self) -> bool {
        self <= Self::DeadVariable
    }

    /// All but `dead-symbol`, which is the name of a finding too.
    pub fn apart_from_findings() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|&check| check != Self::DeadSymbol)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|check| check.name() == name)
    }
}

impl From<Check> for Name {
    fn from(check: Check) -> Self {
        Self::new_static(check.name())
    }
}
