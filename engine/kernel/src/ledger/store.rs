//! The clauses, where each variable occurs, and the kept model.

use entailer_logic::Digest;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::clauses;
use super::slab::Slab;
use crate::sat::{Lit, Var};

pub(super) type ItemId = u32;
pub(super) type ClauseId = u32;

/// A claim or an axiom: clauses that stand or fall together.
#[derive(Clone, Default)]
pub(super) struct Item {
    pub key: Digest,
    pub is_axiom: bool,
    /// The model satisfies it.
    pub is_kept: bool,
    /// It is known to be satisfiable. Others may be, too.
    pub can_hold_alone: bool,
    /// How many times it is inserted; theories may share an axiom.
    pub holders: u32,
    pub clauses: SmallVec<[ClauseId; 2]>,
}

#[derive(Clone, Default)]
pub(super) struct Clause {
    pub owner: ItemId,
    pub literals: SmallVec<[Lit; 4]>,
}

#[derive(Clone, Default)]
struct Variable {
    key: Digest,
    /// By sign.
    occurrences: [SmallVec<[ClauseId; 4]>; 2],
}

#[derive(Clone, Default)]
pub(super) struct Store {
    pub items: Slab<Item>,
    pub clauses: Slab<Clause>,
    variables: Slab<Variable>,
    by_key: FxHashMap<Digest, Var>,
    model: Vec<bool>,
    /// Variables that no kept clause has constrained yet.
    fresh: Vec<Var>,
    /// Every flip since it was last cleared, so that flips can be counted or undone.
    pub flips: Vec<Var>,
}

impl Store {
    pub fn add(&mut self, key: Digest, is_axiom: bool, clauses: &[clauses::Clause]) -> ItemId {
        let owner = self.items.insert(Item { key, is_axiom, holders: 1, ..Item::default() });
        for clause in clauses {
            if is_tautology(clause) {
                continue;
            }
            let mut literals: SmallVec<[Lit; 4]> =
                clause.iter().map(|&(key, sign)| self.var(key).is(sign)).collect();
            literals.sort_unstable();
            literals.dedup();
            let id = self.clauses.insert(Clause { owner, literals });
            for literal in &self.clauses[id].literals {
                self.variables[literal.var().0].occurrences[usize::from(literal.sign())].push(id);
            }
            self.items[owner].clauses.push(id);
        }
        owner
    }

    fn var(&mut self, key: Digest) -> Var {
        *self.by_key.entry(key).or_insert_with(|| {
            let var = Var(self.variables.insert(Variable { key, ..Variable::default() }));
            self.model.resize(self.model.len().max(var.index() + 1), false);
            self.fresh.push(var);
            var
        })
    }

    /// Removes an item, and calls `freed` with each variable that nothing mentions any more.
    pub fn remove(&mut self, item: ItemId, mut freed: impl FnMut(Var)) {
        for id in self.items.remove(item).clauses {
            for literal in self.clauses.remove(id).literals {
                let variable = &mut self.variables[literal.var().0];
                let list = &mut variable.occurrences[usize::from(literal.sign())];
                if let Some(at) = list.iter().rposition(|&clause| clause == id) {
                    list.swap_remove(at);
                }
                if variable.occurrences.iter().all(SmallVec::is_empty) {
                    self.by_key.remove(&self.variables.remove(literal.var().0).key);
                    freed(literal.var());
                }
            }
        }
    }

    /// Starts each new variable at the value that satisfies more of its clauses.
    pub fn guess_fresh_variables(&mut self) {
        for var in std::mem::take(&mut self.fresh) {
            // A short clause has fewer other ways to be satisfied.
            let pull = |sign| -> usize {
                let lengths = self.containing(var.is(sign)).map(|clause| clause.literals.len());
                lengths.map(|length| 256 >> (2 * length).min(8)).sum()
            };
            self.model[var.index()] = pull(true) > pull(false);
        }
    }

    pub fn occurrences(&self, literal: Lit) -> &[ClauseId] {
        &self.variables[literal.var().0].occurrences[usize::from(literal.sign())]
    }

    pub fn containing(&self, literal: Lit) -> impl Iterator<Item = &Clause> {
        self.occurrences(literal).iter().map(|&clause| &self.clauses[clause])
    }

    pub fn touching(&self, var: Var) -> impl Iterator<Item = &Clause> {
        self.containing(var.is(false)).chain(self.containing(var.is(true)))
    }

    pub fn clauses_of(&self, item: ItemId) -> impl Iterator<Item = &Clause> {
        self.items[item].clauses.iter().map(|&clause| &self.clauses[clause])
    }

    pub fn vars_of(&self, item: ItemId) -> impl Iterator<Item = Var> {
        self.clauses_of(item).flat_map(|clause| &clause.literals).map(|literal| literal.var())
    }

    pub fn var_limit(&self) -> usize {
        self.model.len()
    }

    /// The literal of `var` that is true in the model.
    pub fn current(&self, var: Var) -> Lit {
        var.is(self.model[var.index()])
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.model[literal.var().index()] == literal.sign()
    }

    pub fn satisfies(&self, clause: &Clause) -> bool {
        clause.literals.iter().any(|&literal| self.holds(literal))
    }

    pub fn flip(&mut self, var: Var) {
        self.model[var.index()] ^= true;
        self.flips.push(var);
    }

    /// Takes back every flip after the first `count`.
    pub fn undo_to(&mut self, count: usize) {
        self.flips.drain(count..).for_each(|var| self.model[var.index()] ^= true);
    }
}

fn is_tautology(clause: &clauses::Clause) -> bool {
    let mut sorted = clause.clone();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1)
}
