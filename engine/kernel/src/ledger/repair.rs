//! Makes the kept model satisfy one more item, by solving only around it.
//!
//! The solver starts with the item's clauses and prefers the model's values. Each clause that its
//! answer breaks is loaded in turn, until an answer breaks none or the loaded clauses conflict.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{Clause, ClauseId, Item, ItemId, Store};
use crate::Budget;
use crate::sat::{Lit, Outcome, Solver, Var};

/// After this many rounds, clauses are loaded before they break, so that a long chain of
/// implications takes a logarithmic number of rounds.
const ROUNDS_BEFORE_LOOKAHEAD: usize = 6;

pub(super) enum Repair {
    Done,
    /// These claims, the item among them unless it is an axiom, cannot all hold.
    Conflict(Vec<ItemId>),
    /// The budget ran out on these claims.
    GaveUp(Vec<ItemId>),
}

/// Which items count. The model must satisfy all of them but the one to be repaired.
pub(super) type InPlay<'a> = &'a dyn Fn(ItemId, &Item) -> bool;

#[derive(Default)]
pub(super) struct Repairer {
    solver: Solver,
    /// The store's variable for each of the solver's, and the reverse.
    globals: Vec<Var>,
    locals: Vec<Option<Var>>,
    loaded: Vec<ClauseId>,
    is_loaded: FxHashSet<ClauseId>,
    pub solves: u64,
}

/// Scratch space is not worth copying.
impl Clone for Repairer {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Repairer {
    /// The model changes only if the answer is [`Repair::Done`].
    pub fn repair(
        &mut self,
        store: &mut Store,
        goal: ItemId,
        in_play: InPlay<'_>,
        budget: Budget<'_>,
    ) -> Repair {
        if store.clauses_of(goal).all(|clause| store.satisfies(clause)) {
            return Repair::Done;
        }
        self.solves += 1;
        let counts = |store: &Store, clause: &Clause| {
            clause.owner == goal || in_play(clause.owner, &store.items[clause.owner])
        };
        if let Some(var) = harmless_flip(store, goal, counts) {
            store.flip(var);
            return Repair::Done;
        }
        self.reset(store);
        let mut broken: Vec<ClauseId> = store.items[goal].clauses.to_vec();
        broken.retain(|&clause| !store.satisfies(&store.clauses[clause]));
        for round in 0.. {
            let lookahead = if round < ROUNDS_BEFORE_LOOKAHEAD { 0 } else { self.loaded.len() };
            self.load(store, &broken, lookahead, counts);
            match self.solver.solve(&[], budget) {
                Outcome::Sat if round < ROUNDS_BEFORE_LOOKAHEAD || !budget.is_spent() => {}
                Outcome::Unsat(_) => return Repair::Conflict(self.core(store, budget)),
                _ => break,
            }
            broken.clear();
            for var in self.flipped(store) {
                broken.extend(store.occurrences(store.current(var)).iter().filter(|&&clause| {
                    let clause = &store.clauses[clause];
                    !clause.literals.iter().any(|&literal| self.proposes(store, literal))
                        && counts(store, clause)
                }));
            }
            if broken.is_empty() {
                self.flipped(store).collect::<Vec<_>>().into_iter().for_each(|var| store.flip(var));
                return Repair::Done;
            }
        }
        Repair::GaveUp(self.loaded_claims(store))
    }

    /// How many clauses the last search needed.
    pub fn loaded(&self) -> usize {
        self.loaded.len()
    }

    fn reset(&mut self, store: &Store) {
        self.solver.clear();
        self.globals.drain(..).for_each(|var| self.locals[var.index()] = None);
        self.locals.resize(store.var_limit(), None);
        // Clearing a table that once was large would cost its capacity on every small problem.
        self.loaded.drain(..).for_each(|clause| _ = self.is_loaded.remove(&clause));
    }

    /// Loads `broken`, and up to `lookahead` clauses that mending those would break.
    fn load(
        &mut self,
        store: &Store,
        broken: &[ClauseId],
        lookahead: usize,
        counts: impl Fn(&Store, &Clause) -> bool,
    ) {
        let limit = self.loaded.len() + broken.len() + lookahead;
        let mut queue = VecDeque::from(broken.to_vec());
        while let Some(id) = queue.pop_front().filter(|_| self.loaded.len() < limit) {
            if !self.is_loaded.insert(id) {
                continue;
            }
            self.loaded.push(id);
            for &literal in &store.clauses[id].literals {
                if self.add_var(store, literal.var()) && lookahead > 0 && !store.holds(literal) {
                    queue.extend(store.occurrences(!literal).iter().filter(|&&next| {
                        let next = &store.clauses[next];
                        rests_on(store, next, !literal) && counts(store, next)
                    }));
                }
            }
            self.solver.add_clause(local(&self.locals, &store.clauses[id]));
        }
    }

    /// Whether the variable is new to the solver.
    fn add_var(&mut self, store: &Store, var: Var) -> bool {
        let is_new = self.locals[var.index()].is_none();
        if is_new {
            // What many clauses lean on is decided first, and so keeps its value.
            let current = store.current(var);
            let priority = store.occurrences(current).len();
            self.locals[var.index()] = Some(self.solver.add_var(current.sign(), priority));
            self.globals.push(var);
        }
        is_new
    }

    fn proposes(&self, store: &Store, literal: Lit) -> bool {
        match self.locals[literal.var().index()] {
            Some(local) => self.solver.model(local) == literal.sign(),
            None => store.holds(literal),
        }
    }

    fn flipped(&self, store: &Store) -> impl Iterator<Item = Var> {
        self.globals.iter().copied().filter(|&var| !self.proposes(store, store.current(var)))
    }

    fn loaded_claims(&self, store: &Store) -> Vec<ItemId> {
        let mut seen = FxHashSet::default();
        let owners = self.loaded.iter().map(|&clause| store.clauses[clause].owner);
        owners.filter(|&owner| !store.items[owner].is_axiom && seen.insert(owner)).collect()
    }

    /// The loaded claims that the conflict needs, found by solving again with each as an assumption.
    fn core(&mut self, store: &Store, budget: Budget<'_>) -> Vec<ItemId> {
        let mut claims = self.loaded_claims(store);
        if claims.len() <= 2 {
            return claims;
        }
        self.solver.clear();
        self.globals.iter().for_each(|&var| _ = self.solver.add_var(store.current(var).sign(), 0));
        let selectors: FxHashMap<ItemId, Lit> =
            claims.iter().map(|&claim| (claim, self.solver.add_var(true, 0).is(true))).collect();
        for clause in self.loaded.iter().map(|&clause| &store.clauses[clause]) {
            let unless = selectors.get(&clause.owner).map(|&selector| !selector);
            self.solver.add_clause(local(&self.locals, clause).chain(unless));
        }
        let assumptions: Vec<Lit> = claims.iter().map(|claim| selectors[claim]).collect();
        if let Outcome::Unsat(core) = self.solver.solve(&assumptions, budget) {
            let core: FxHashSet<Lit> = core.into_iter().collect();
            claims.retain(|claim| core.contains(&selectors[claim]));
        }
        claims
    }
}

fn local<'a>(locals: &'a [Option<Var>], clause: &'a Clause) -> impl Iterator<Item = Lit> {
    clause
        .literals
        .iter()
        .filter_map(|literal| Some(locals[literal.var().index()]?.is(literal.sign())))
}

/// Whether `literal` is all that makes `clause` true.
fn rests_on(store: &Store, clause: &Clause, literal: Lit) -> bool {
    clause.literals.iter().all(|&other| other == literal || !store.holds(other))
}

/// A variable whose flip satisfies a one-clause goal and breaks nothing, as most repairs have.
fn harmless_flip(
    store: &Store,
    goal: ItemId,
    counts: impl Fn(&Store, &Clause) -> bool,
) -> Option<Var> {
    let [clause] = store.items[goal].clauses[..] else { return None };
    let is_harmless = |literal: &&Lit| {
        let lost = !**literal;
        !store.containing(lost).any(|other| rests_on(store, other, lost) && counts(store, other))
    };
    store.clauses[clause].literals.iter().find(is_harmless).map(|literal| literal.var())
}
