//! Anything that has names of its own: a module, a type, a function, a table of keys, a command.

use entailer_logic::{Name, Span};

/// How sure it is that the names which were found are all that an owner has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closure {
    /// It has some from elsewhere, or takes any.
    Open,
    /// Whatever else it has is at least spelt out somewhere in the tree.
    Local,
    #[default]
    Closed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Owner {
    pub name: Name,
    /// Where it is declared.
    pub place: Option<(Name, Span)>,
    pub members: Vec<Name>,
    pub closure: Closure,
}

impl Closure {
    pub fn open_if(self, holds: bool) -> Self {
        if holds { Self::Open } else { self }
    }

    pub fn local_if(self, holds: bool) -> Self {
        if holds { self.min(Self::Local) } else { self }
    }
}

impl Owner {
    pub fn has(&self, name: &str) -> bool {
        self.members.iter().any(|it| it == name)
    }
}
