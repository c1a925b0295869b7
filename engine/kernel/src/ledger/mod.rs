//! Keeps the minimal conflicts of a changing set of claims, at a cost that follows the change.
//!
//! The ledger holds one model of all claims but a few, which are left out to break the known
//! conflicts. A new claim that the model satisfies costs nothing. Any other is solved around
//! (`repair`), and if that fails, every conflict in its neighbourhood is enumerated (`explore`).
//! The first batch of claims takes the same path as any later edit.

mod clauses;
mod explore;
mod implied;
mod minimise;
mod repair;
mod slab;
mod store;
mod zones;

use std::collections::BTreeSet;

pub use clauses::{Axioms, Clauses};
use entailer_logic::Digest;
use repair::{Repair, Repairer};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use store::{Item, ItemId, Store};
use zones::{ZoneId, Zones};

use self::implied::Implied;
use crate::Budget;

/// Starts the allowance for one problem, and returns the test of whether it has run out.
pub type Stopwatch<'a> = &'a dyn Fn() -> Box<dyn Fn() -> bool + Sync>;

/// A minimal set of claims that cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Conflict {
    /// Ascending.
    pub claims: Vec<Digest>,
    /// The search for conflicts that overlap this one was cut short by something other than the cap.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Possible,
    /// These claims, ascending and each of them needed, rule it out.
    RuledOut(Vec<Digest>),
    Unknown,
}

#[derive(Clone)]
pub struct Ledger {
    store: Store,
    implied: Implied,
    repairer: Repairer,
    zones: Zones,
    by_key: FxHashMap<Digest, ItemId>,
    /// Items that are neither kept nor accounted for by a zone.
    unsettled: Vec<Digest>,
    cap: usize,
}

impl Ledger {
    /// A group of overlapping conflicts is searched until more than `cap` of them are known.
    pub fn new(cap: usize) -> Self {
        Self {
            store: Store::default(),
            repairer: Repairer::default(),
            implied: Implied::default(),
            zones: Zones::default(),
            by_key: FxHashMap::default(),
            unsettled: Vec::new(),
            cap,
        }
    }

    /// Groups that have been searched stay as they are until an edit reaches them.
    pub fn set_cap(&mut self, cap: usize) {
        self.cap = cap;
    }

    pub fn insert(&mut self, claim: Digest, clauses: &Clauses) {
        let item = self.hold(claim, false, &clauses.all);
        self.store.items[item].can_hold_alone = clauses.can_hold_alone;
    }

    pub fn insert_axioms(&mut self, axioms: &Axioms) {
        for clause in &axioms.0 {
            self.hold(Axioms::key(clause), true, std::slice::from_ref(clause));
        }
    }

    /// Insert their successors first, so that the axioms that stay are not disturbed.
    pub fn remove_axioms(&mut self, axioms: &Axioms) {
        axioms.0.iter().for_each(|clause| self.remove(Axioms::key(clause)));
    }

    fn hold(&mut self, key: Digest, is_axiom: bool, clauses: &[clauses::Clause]) -> ItemId {
        *self
            .by_key
            .entry(key)
            .and_modify(|item| self.store.items[*item].holders += 1)
            .or_insert_with(|| {
                self.unsettled.push(key);
                self.store.add(key, is_axiom, clauses)
            })
    }

    pub fn remove(&mut self, claim: Digest) {
        let Some(&item) = self.by_key.get(&claim) else { return };
        self.store.items[item].holders -= 1;
        if self.store.items[item].holders == 0 {
            self.reopen(self.zones.of_item(item));
            self.by_key.remove(&claim);
            self.store.remove(item, |var| self.zones.forget_variable(var));
        }
    }

    /// Forgets what the zones knew; the claims that they left out come back as edits.
    fn reopen(&mut self, zones: impl IntoIterator<Item = ZoneId>) {
        for zone in zones {
            let left_out = self.zones.remove(zone).left_out;
            self.unsettled.extend(left_out.into_iter().map(|item| self.store.items[item].key));
        }
    }

    /// Brings the conflicts up to date with every insertion and removal so far.
    pub fn settle(&mut self, stopwatch: Stopwatch<'_>) {
        self.store.guess_fresh_variables();
        let mut refused = Vec::new();
        // Exploring waits until the model is at rest, so that no zone is built only to be reopened.
        while !self.unsettled.is_empty() {
            let keys = std::mem::take(&mut self.unsettled);
            let mut items: Vec<ItemId> =
                keys.iter().filter_map(|k| self.by_key.get(k).copied()).collect();
            items.sort_unstable_by_key(|&item| (!self.store.items[item].is_axiom, item));
            items.dedup();
            items.retain(|&item| !self.admit_if_satisfied(item));
            for item in items {
                let expired = stopwatch();
                if !self.admit(item, Budget::new(&*expired)) {
                    refused.push((item, expired()));
                }
            }
        }
        for (item, has_had_its_time) in refused {
            if has_had_its_time && self.zones.add_to_undecided(item, self.store.vars_of(item)) {
                continue;
            }
            let expired = stopwatch();
            self.explore(item, Budget::new(&|| has_had_its_time || expired()));
        }
        self.implied = Implied::default();
    }

    fn admit_if_satisfied(&mut self, item: ItemId) -> bool {
        let is_satisfied = self.store.clauses_of(item).all(|clause| self.store.satisfies(clause));
        is_satisfied && self.admit(item, Budget::UNLIMITED)
    }

    /// Tries to keep an item, and reopens the zones that this disturbs.
    fn admit(&mut self, item: ItemId, budget: Budget<'_>) -> bool {
        self.store.flips.clear();
        loop {
            match self.keep(item, budget) {
                Repair::Done => break,
                // An axiom is never at fault, so one of the claims gives way and comes back later.
                Repair::Conflict(core) | Repair::GaveUp(core)
                    if self.store.items[item].is_axiom && !core.is_empty() =>
                {
                    self.reopen(self.zones.of_item(core[0]));
                    self.store.items[core[0]].is_kept = false;
                    self.unsettled.push(self.store.items[core[0]].key);
                }
                Repair::Conflict(_) | Repair::GaveUp(_) => return false,
            }
        }
        let flips = self.store.flips.iter().copied();
        self.reopen(self.zones.disturbed(&self.store, flips, [item], &BTreeSet::new()));
        true
    }

    fn keep(&mut self, item: ItemId, budget: Budget<'_>) -> Repair {
        const LONG_WALK: usize = 64;
        let is_a_claim = !self.store.items[item].is_axiom;
        if let Some(rival) = is_a_claim.then(|| self.implied.rival(&self.store, item)).flatten() {
            self.store.items[item].is_kept = false;
            return Repair::Conflict(vec![item, rival]);
        }
        let repair = self.repairer.repair(&mut self.store, item, &|_, item| item.is_kept, budget);
        if let Repair::Conflict(core) = &repair
            && let [a, b] = core[..]
            && is_a_claim
            && self.repairer.loaded() > LONG_WALK
        {
            self.implied.learn(
                &self.store,
                if a == item { b } else { a },
                4 * self.repairer.loaded(),
            );
        }

        self.store.items[item].is_kept = matches!(repair, Repair::Done);
        repair
    }

    fn keys(&self, items: impl IntoIterator<Item = ItemId>) -> Vec<Digest> {
        let claims = items.into_iter().map(|item| &self.store.items[item]).filter(|i| !i.is_axiom);
        let mut keys: Vec<Digest> = claims.map(|claim| claim.key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// Every conflict of each group that is within the cap, and more than `cap` of each other.
    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        self.zones.iter().flat_map(move |zone| {
            zone.conflicts.iter().map(move |conflict| Conflict {
                claims: self.keys(conflict.iter().copied()),
                is_partial: zone.is_partial || !zone.undecided.is_empty(),
            })
        })
    }

    /// Sets of claims on which the budget ran out.
    pub fn undecided(&self) -> impl Iterator<Item = Vec<Digest>> {
        let all = self.zones.iter().flat_map(|zone| &zone.undecided);
        all.map(|(item, with)| self.keys(with.iter().chain([item]).copied()))
    }

    /// Whether `question` can hold beside the claims that `count` and are in no conflict. Call it
    /// when settled. The answer depends on those claims alone, not on the edits that led to them.
    pub fn ask(
        &mut self,
        question: &Clauses,
        count: &dyn Fn(Digest) -> bool,
        budget: Budget<'_>,
    ) -> Answer {
        let Self { store, repairer, zones, .. } = self;
        store.flips.clear();
        let goal = store.add(Digest::default(), false, &question.all);
        store.guess_fresh_variables();
        let is_undisputed = |id, item: &Item| {
            item.is_kept && (item.is_axiom || zones.of_item(id).is_none() && count(item.key))
        };
        let reasons = match repairer.repair(store, goal, &is_undisputed, budget) {
            Repair::Done => Err(Answer::Possible),
            Repair::Conflict(core) => {
                minimise::least_conflict(store, repairer, goal, core, &is_undisputed, budget)
                    .ok_or(Answer::Unknown)
            }
            Repair::GaveUp(_) => Err(Answer::Unknown),
        };
        store.undo_to(0);
        store.remove(goal, drop);
        reasons.map_or_else(|answer| answer, |reasons| Answer::RuledOut(self.keys(reasons)))
    }

    /// How many repairs have needed any search since this was last called.
    pub fn take_solves(&mut self) -> u64 {
        std::mem::take(&mut self.repairer.solves)
    }
}
