//! What a reader could not read. None of it may pass as checked.

use entailer_logic::{Digest, Name, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UnreadFacts {
    /// This file itself, or those that its claims depend on.
    pub files: Vec<UnreadFile>,
    /// The prose that is past a limit, with that limit.
    pub prose: Vec<(Span, Name)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnreadFile {
    pub uri: Name,
    pub reason: Name,
    /// Of its bytes, where they can be had. To change a file that is unread is a new fault.
    pub content: Digest,
    /// Without it there is no clean verdict. Otherwise it is only listed.
    pub is_obstacle: bool,
}
