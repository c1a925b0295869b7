//! A sample of code: a [`Module`], with each place where it relies on what something else has.

use std::ops::Range;

use entailer_logic::Name;

use crate::module::{Module, ReferenceId};

/// Stands where the author left something out. It is as long as `...`, and an identifier everywhere.
pub const ELIDED: &str = "___";

#[derive(Debug, Default)]
pub struct Uses {
    pub accesses: Vec<Access>,
    pub calls: Vec<Call>,
}

#[derive(Debug)]
pub struct Sample {
    pub module: Module,
    pub uses: Uses,
}

/// A name that is taken from a module, a type or a value.
#[derive(Debug)]
pub struct Access {
    pub of: ReferenceId,
    pub name: Name,
    pub bytes: Range<usize>,
    /// It is set in a literal of the type.
    pub is_key: bool,
}

#[derive(Debug)]
pub struct Call {
    pub callee: ReferenceId,
    /// Of the callee's last name.
    pub bytes: Range<usize>,
    /// Those that go by position, each with its keys if it is an object that is written out.
    pub arguments: Vec<Vec<Key>>,
    pub keywords: Vec<Key>,
    /// No argument is spread, left out, or there only as a comment.
    pub is_whole: bool,
}

/// A keyword argument, or a key of an object with the keys of its value.
#[derive(Debug)]
pub struct Key {
    pub name: Name,
    pub bytes: Range<usize>,
    pub keys: Vec<Key>,
}

impl Uses {
    pub(crate) fn references(&mut self) -> impl Iterator<Item = &mut ReferenceId> {
        let owners = self.accesses.iter_mut().map(|it| &mut it.of);
        owners.chain(self.calls.iter_mut().map(|it| &mut it.callee))
    }
}
