//! What a kept claim implies by the axioms alone.
//!
//! A thousand values for one name are a chain of a thousand axioms. Each value that is refused would
//! walk the chain anew, to the one that is kept.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{Clause, ItemId, Store};
use crate::sat::Lit;

/// Each literal with the claim that implies it. It holds until an item is removed.
#[derive(Clone, Default)]
pub(super) struct Implied(FxHashMap<Lit, ItemId>);

impl Implied {
    /// Propagates the units of `claim`, nearest first, until `most` are known.
    pub fn learn(&mut self, store: &Store, claim: ItemId, most: usize) {
        let (mut known, mut queue) =
            (FxHashSet::default(), VecDeque::from_iter(store.clauses_of(claim)));
        while let Some(clause) = queue.pop_front().filter(|_| known.len() < most) {
            let mut open = clause.literals.iter().filter(|&&it| !known.contains(&!it));
            if let (Some(&unit), None) = (open.next(), open.next())
                && known.insert(unit)
            {
                let is_an_axiom = |it: &&Clause| store.items[it.owner].is_axiom;
                queue.extend(store.containing(!unit).filter(is_an_axiom));
            }
        }
        self.0.extend(known.into_iter().map(|it| (it, claim)));
    }

    /// A kept claim that leaves some clause of `goal` no way to hold.
    pub fn rival(&self, store: &Store, goal: ItemId) -> Option<ItemId> {
        store.clauses_of(goal).find_map(|clause| {
            let mut rivals = clause.literals.iter().map(|&it| self.0.get(&!it).copied());
            let first = rivals.next()?.filter(|&it| store.items[it].is_kept)?;
            rivals.all(|it| it == Some(first)).then_some(first)
        })
    }
}
