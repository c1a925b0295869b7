//! Claims about code, and the part of the code that they depend on.

mod fact;

use entailer_logic::{Digest, Name, Replacement, Span};
pub use fact::{Fact, Kind, Purpose, Reach, Usage};
use serde::{Deserialize, Serialize};

/// Stands for a claim, a mention, or anything in the code. It is the same in every document.
pub type Id = Digest;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CodeFacts {
    pub claims: Vec<Claim>,
    pub facts: Vec<Fact>,
    /// Where the things are that a verdict may cite.
    pub places: Vec<Place>,
    /// The source files that the claims could depend on, had they been understood.
    pub unread: Vec<Unread>,
    /// Its author vouches that the text is about this tree, so each verdict is reported.
    pub is_vouched: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub id: Id,
    pub uri: Name,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Unread {
    pub uri: Name,
    pub reason: Name,
    pub is_whole: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Claim {
    pub id: Id,
    pub span: Span,
    pub subject: Mention,
    /// Without one, the claim is that the subject exists.
    pub predicate: Option<Predicate>,
    pub fate: Fate,
    /// Why it is taken to be about this tree, if nobody vouches for that. For the claim of a
    /// mention, the session says.
    pub anchor: Option<Name>,
    /// What keeps the facts from showing all that bears on it.
    pub doubt: Option<Doubt>,
    /// If it is held against a change, and not against one tree.
    pub trail: Option<Trail>,
    /// Where else the page has its stale name, and what mends each place. The session says.
    pub echoes: Vec<Span>,
    pub edits: Vec<Replacement>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Doubt {
    pub reason: Name,
    /// Not even what is found settles the claim. Otherwise only finding nothing does not.
    pub is_total: bool,
    /// It is Entailer that stopped short, and not the code that is unclear.
    pub is_a_limit: bool,
}

/// What a sentence says became of the subject of a claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fate {
    #[default]
    Stays,
    /// The claim is that it does not exist.
    Removed,
    /// It was there before a change, and need not be now.
    Unsaid,
    /// These three are judged only against a change. In one tree they say no more than the above.
    Added,
    Updated,
    Moved,
}

impl Fate {
    /// Whether the subject must be in the tree.
    pub fn leaves_it(self) -> bool {
        matches!(self, Self::Stays | Self::Added | Self::Updated)
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Stays | Self::Unsaid => "there",
            Self::Removed => "removed",
            Self::Added => "added",
            Self::Updated => "updated",
            Self::Moved => "moved",
        }
    }
}

/// What a change did to a name or a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trail {
    /// On how many lines of the base it stands, and of the head.
    pub lines: [usize; 2],
    pub reach: Impact,
    /// Other files declare it now.
    pub has_moved: bool,
}

/// How near to it the change came, farthest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Impact {
    None,
    /// A file that has it changed.
    File,
    /// A line that has it changed or, for a path, what is there.
    Line,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Predicate {
    pub relation: Relation,
    pub is_denied: bool,
    pub object: Mention,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Relation {
    Calls,
    Imports,
    Inherits,
    /// The subject is defined in the file that the object names.
    LivesIn,
}

/// What stands between two backticks.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mention {
    pub id: Id,
    pub written: Name,
    pub span: Span,
    pub is_path: bool,
    /// What there is to say of it, should it name nothing: "is in no source file".
    pub remark: Name,
    /// It as it would read with a name that does exist, and where that name is.
    pub lookalike: Option<(Name, Option<Place>)>,
}

impl Relation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Calls => "calls",
            Self::Imports => "imports",
            Self::Inherits => "inherits",
            Self::LivesIn => "lives",
        }
    }
}
