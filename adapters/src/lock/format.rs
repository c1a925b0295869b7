//! The shape of `entailer.lock`. People review and edit it, so anything unexpected is an error.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_base::spelling;
use entailer_logic::{Content, Formula, Grade, Name, Problem};
use entailer_workspace::role::Role;
use serde::{Deserialize, Serialize};
use toml::Spanned;

const VERSION: u32 = 1;

const HEADER: &str = "\
# What a language model made of this tree's prose, written by `entailer formalize`.
# Set an entry's `status` to \"reviewed\" to vouch for it, or to \"rejected\" to leave it out.
# Comments are not kept; an entry's `note` is.
";

macro_rules! tables {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        $item
    )*};
}

tables! {
    /// Each `file` is relative to the folder of the lock.
    pub struct Lock {
        version: u32,
        /// The keys of the lists of symbols that were searched for synonyms.
        #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
        pub compared: BTreeSet<Name>,
        #[serde(default, rename = "document", skip_serializing_if = "Vec::is_empty")]
        pub documents: Vec<Classification>,
        #[serde(default, rename = "alias", skip_serializing_if = "Vec::is_empty")]
        pub aliases: Vec<Alias>,
        #[serde(default, rename = "sentence", skip_serializing_if = "Vec::is_empty")]
        pub sentences: Vec<Translation>,
    }

    #[derive(Copy, Eq)]
    pub enum Status {
        /// Used, with the grade `model`.
        Accepted,
        /// Not used: its confidence is below the threshold, or it has rival readings.
        Abstained,
        /// The sentence asserts nothing that logic can hold.
        NoClaim,
        /// Used, with the grade `stated`: a person vouches for it.
        Reviewed,
        /// Not used, and not sent again.
        Rejected,
    }

    pub struct Translation {
        pub file: Name,
        pub key: Spanned<Name>,
        pub text: Name,
        pub status: Status,
        pub reason: Option<String>,
        pub note: Option<String>,
        pub model: Name,
        #[serde(default)]
        pub settings: Name,
        pub signals: Option<Signals>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub claims: Vec<Claim>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub readings: Vec<Reading>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub symbols: BTreeMap<Name, Name>,
    }

    pub struct Claim {
        pub force: Force,
        pub formula: Formula,
        /// The words that make the claim.
        pub quote: String,
    }

    #[derive(Copy, Eq)]
    pub enum Force { Holds, Advised, Permitted }

    /// Another formula that the words of a claim could mean.
    pub struct Reading {
        /// A position among the claims.
        pub claim: usize,
        pub formula: Formula,
        pub difference: String,
    }

    /// Each number is from 0 to 1.
    pub struct Signals {
        /// How far the other samples mean the same.
        pub agreement: f64,
        /// How close the back-translation is to the text.
        pub fidelity: f64,
        pub back_translation: String,
        /// What the lint still says after the repairs.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub warnings: Vec<String>,
    }

    pub struct Classification {
        pub file: Name,
        pub key: Name,
        pub role: Spanned<Name>,
        pub status: Status,
        pub note: Option<String>,
        pub model: Name,
        #[serde(default)]
        pub settings: Name,
        #[serde(default)]
        pub agreement: f64,
    }

    pub struct Alias {
        /// The alias holds in the scope of this document.
        pub file: Name,
        pub key: Name,
        pub names: Spanned<[Name; 2]>,
        pub status: Status,
        pub note: Option<String>,
        pub model: Name,
        #[serde(default)]
        pub settings: Name,
        #[serde(default)]
        pub agreement: f64,
    }
}

impl Default for Lock {
    fn default() -> Self {
        let (documents, aliases, sentences) = Default::default();
        Self { version: VERSION, compared: BTreeSet::new(), documents, aliases, sentences }
    }
}

impl Lock {
    pub(crate) fn parse(text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Head {
            version: Spanned<u32>,
        }
        let problem = |range: Range<usize>, message: &str| Problem {
            span: Lines::new(text).span(range),
            message: message.to_owned(),
        };
        let located =
            |error: toml::de::Error| problem(error.span().unwrap_or(0..0), error.message());
        // A later version has keys that this one would take for mistakes.
        let Head { version } = toml::from_str(text).map_err(located)?;
        if *version.get_ref() != VERSION {
            let message = format!("this Entailer reads version {VERSION} of this format");
            return Err(problem(version.span(), &message));
        }
        let lock: Self = toml::from_str(text).map_err(located)?;
        match lock.documents.iter().find(|entry| entry.known_role().is_none()) {
            Some(Classification { role, .. }) => {
                let names = Role::ALL.iter().map(|role| role.name());
                Err(problem(role.span(), &spelling::unknown("role", role.get_ref(), names)))
            }
            None => Ok(lock),
        }
    }

    /// Entries are in the order of their files, so that the text changes only where they do.
    pub fn text(&mut self) -> Result<String, entailer_workspace::error::Error> {
        self.documents.sort_by(|a, b| a.file.cmp(&b.file));
        self.aliases.sort_by(|a, b| (&a.file, &a.names).cmp(&(&b.file, &b.names)));
        self.sentences.sort_by(|a, b| (&a.file, &a.text, &a.key).cmp(&(&b.file, &b.text, &b.key)));
        Ok(HEADER.to_owned() + &toml::to_string(self)?)
    }
}

/// A value that is not in any file yet.
pub fn unplaced<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

impl Status {
    /// The grade of an entry that is used.
    pub fn grade(self) -> Option<Grade> {
        match self {
            Self::Accepted => Some(Grade::Model),
            Self::Reviewed => Some(Grade::Stated),
            Self::Abstained | Self::NoClaim | Self::Rejected => None,
        }
    }

    /// Whether a person chose it, so that no run may change it.
    pub fn is_ruling(self) -> bool {
        matches!(self, Self::Reviewed | Self::Rejected)
    }
}

impl Claim {
    pub(super) fn content(&self) -> Content {
        let kind = match self.force {
            Force::Holds => Content::Fact,
            Force::Advised => Content::Advice,
            Force::Permitted => Content::Permission,
        };
        kind(self.formula.clone())
    }
}

impl Classification {
    pub(super) fn known_role(&self) -> Option<Role> {
        Role::ALL.iter().copied().find(|role| role.name() == self.role.get_ref())
    }

    /// Whether it says that the document does not describe the project as it is.
    pub fn withholds_prose(&self) -> bool {
        self.status.grade().is_some() && self.known_role().is_some_and(|it| !it.asserts_prose())
    }
}
