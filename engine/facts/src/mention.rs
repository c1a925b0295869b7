//! The names that a document uses, what the tree has to say of each, and the words around them.
//!
//! All of it is evidence. Which mentions are stale is for the session's `stale.dl` to decide.

use std::ops::Range;

use entailer_logic::{Formula, Name, Replacement, Span};
use entailer_report::Check;
use serde::{Deserialize, Serialize};

use crate::code::Id;

/// Declares an enum whose variants each have a name in the rules.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident { $($(#[$about:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $type { $($(#[$about])* $variant,)* }

        impl $type {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

named! {
    Kind {
        Link = "link",
        Section = "section",
        Path = "path",
        Script = "script",
        Symbol = "symbol",
        /// A symbol that a sample takes from a package.
        Export = "export",
        /// A member, a keyword or an option of a type or a function that the page was followed to.
        Member = "member",
        /// The arguments of a call, by their number.
        Call = "call",
        Key = "key",
        Command = "command",
        Feature = "feature",
        Route = "route",
/// Anything that a doc comment names.
Comment = "comment",
        Flag = "flag",
        Variable = "variable",
    }
}

named! {
    /// Why a name need not be in the tree.
    Class {
        Past = "past",
        /// It is on its way out, and so was still there when this was written.
        Deprecated = "deprecated",
        Planned = "planned",
        Example = "example",
        ReadersOwn = "readers-own",
        Foreign = "foreign",
        Created = "created",
        Denied = "denied",
    }
}

named! {
    /// How far a cue can be trusted, least first.
    Force {
        /// It is often there by chance.
        Hint = "hint",
        /// It is said of the sentence, the section or the page.
        Setting = "setting",
        /// It is said of the name itself, and so holds wherever the page has that name.
        Direct = "direct",
    }
}

named! {
    /// What the way in which a name is written shows.
    Sign {
        /// It is there to be followed, as a link is.
        Address = "address",
        /// It was looked for in a folder or a manifest that the tree has.
        Placed = "placed",
        /// It goes down through several folders that the tree has.
        Nested = "nested",
        /// A source file of the tree is named beside it.
        Beside = "beside",
        /// The reader is sent to it, or told to run it.
        Pointed = "pointed",
        /// Its punctuation, or a noun beside it, shows what kind of thing it is.
        Marked = "marked",
        /// It has several words, so two things are unlikely to be called so.
        Distinctive = "distinctive",
        /// Its line has stood as it is since before the name was removed.
        Older = "older",
        /// What was removed is surely what the page means: it had a name that no other thing is
        /// likely to have, or the page has the names that were declared around it.
        Attested = "attested",
        /// A sample of the page has a thing of its own by this name.
        Bound = "bound",
        /// It was taken for a name only because the code once had it.
        Recalled = "recalled",
    }
}

named! {
    /// Whom the text around a mention addresses.
    Audience {
        Contributors = "contributors",
        /// Whoever opens the package: it is a README, or stands beside one.
        Visitors = "visitors",
        Users = "users",
        /// It is a skill, which is written to serve any project.
        Anyone = "anyone",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mention {
    pub kind: Kind,
    pub name: Name,
    pub span: Span,
    pub bytes: Range<usize>,
    /// The list, column, run of headings or drawing that it is an entry of, by a number that is
    /// the same for the other entries of its kind.
    pub list: Option<u32>,
    pub lookup: Lookup,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lookup {
    Found,
    /// The code has the word, and is not known to declare it.
    Used,
    /// With the reason why it cannot be told.
    Unknown(Name),
    /// It was not looked up, since this is said of its whole section or page.
    Waived(Cue),
    Absent(Box<Absence>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Absence {
    /// Where it was looked for, as a sentence: "Makefile has no target `lint`".
    pub why: Name,
    /// The package, type, program or prefix of this tree that it is said of.
    pub owner: Option<Name>,
    pub near: Option<Near>,
    /// The tree had it when the page already did.
    pub removal: Option<Removal>,
    pub audience: Audience,
    pub signs: Vec<Sign>,
    pub cues: Vec<Cue>,
    /// What the page claims, should the mention be stale. A cue that no tie outweighs leaves no
    /// need to work it out.
    pub claim: Option<Claim>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Removal {
    /// Empty for the change that is being checked.
    pub commit: Name,
    pub file: Name,
    /// To follow the name: "was removed from a.py in 1a2b3c4".
    pub words: Name,
}

/// A like name that the tree has, or the one that took its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Near {
    pub name: Name,
    /// From 1, for a slip or a further word, to 4, for a faint likeness. It is 0 for a misspelling of
    /// a name that the page has as well.
    pub distance: u8,
    /// It is worth suggesting.
    pub is_likely: bool,
    pub edit: Option<Replacement>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cue {
    pub class: Class,
    pub force: Force,
    pub words: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Claim {
    /// For the ledger, where it meets the other pages that make it.
    Atom {
        formula: Formula,
        scope: Name,
        /// The words that make it.
        text: Name,
        /// The line at which a manifest lists what it does have.
        listing: Option<(Name, Span)>,
        /// What to say where no name is worth suggesting.
        advice: Option<Name>,
    },
    /// For the rules of resolution, which know what a type inherits.
    Code(Id),
}

impl Kind {
    pub fn check(self) -> Check {
        match self {
            Self::Link => Check::DeadLink,
            Self::Section => Check::DeadSection,
            Self::Path => Check::DeadPath,
            Self::Script => Check::DeadScript,
            Self::Symbol | Self::Export | Self::Member => Check::DeadSymbol,
            Self::Call => Check::WrongCall,
            Self::Key => Check::DeadKey,
            Self::Command => Check::DeadCommand,
            Self::Feature => Check::DeadFeature,
            Self::Route => Check::DeadRoute,
            Self::Comment => Check::DocComment,
            Self::Flag => Check::DeadFlag,
            Self::Variable => Check::DeadVariable,
        }
    }
}

impl Mention {
    pub fn absence(&self) -> Option<&Absence> {
        if let Lookup::Absent(absence) = &self.lookup { Some(absence) } else { None }
    }

    /// That of the statement which it gives if it is stale.
    pub fn scope_mut(&mut self) -> Option<&mut Name> {
        let Lookup::Absent(absence) = &mut self.lookup else { return None };
        if let Some(Claim::Atom { scope, .. }) = &mut absence.claim { Some(scope) } else { None }
    }
}

impl Cue {
    pub fn new(class: Class, force: Force, words: impl Into<Name>) -> Self {
        Self { class, force, words: words.into() }
    }
}

impl Absence {
    /// With nothing yet to tie it to the tree.
    pub fn new(why: impl Into<Name>, audience: Audience, cues: Vec<Cue>) -> Self {
        let (owner, near, removal, signs, claim) = Default::default();
        Self { why: why.into(), owner, near, removal, audience, signs, cues, claim }
    }

    pub fn sign(&mut self, sign: Sign, holds: bool) -> &mut Self {
        self.signs.extend(holds.then_some(sign));
        self
    }

    pub fn cue(&mut self, class: Class, force: Force, words: &str, holds: bool) -> &mut Self {
        self.cues.extend(holds.then(|| Cue::new(class, force, words)));
        self
    }

    /// Whether no tie but an address could make it stale, so that none is worth a search.
    pub fn is_moot(&self) -> bool {
        self.removal.is_none() && self.cues.iter().any(|cue| cue.force > Force::Hint)
    }
}

/// What runs a script by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Runner {
    Npm,
    Make,
    Just,
    Composer,
}

impl Runner {
    /// The files that define its scripts, in the order in which it looks for them.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Npm => &["package.json"],
            Self::Composer => &["composer.json"],
            Self::Make => &["GNUmakefile", "makefile", "Makefile"],
            Self::Just => &["justfile", "Justfile", ".justfile", "JUSTFILE"],
        }
    }

    /// Whether its scripts stand in a package manifest.
    pub fn has_manifest(self) -> bool {
        matches!(self, Self::Npm | Self::Composer)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Npm | Self::Composer => "script",
            Self::Make => "target",
            Self::Just => "recipe",
        }
    }

    pub fn predicate(self) -> &'static str {
        match self {
            Self::Npm => "Script",
            Self::Composer => "ComposerScript",
            Self::Make => "MakeTarget",
            Self::Just => "Recipe",
        }
    }
}
