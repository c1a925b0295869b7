//! Shrinks a set of claims that cannot all hold until each of them is needed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::repair::{Repair, Repairer};
use super::store::{Item, ItemId, Store};
use crate::Budget;
use crate::sat::Var;

/// A minimal conflict within `core`, whose claims the model satisfies except for `goal`; `None` if
/// the budget ran out. The model is left as it was.
///
/// Each test starts from the model of the one before, and neighbours are tested in turn, so along
/// a chain each costs one flip. The result keeps that order, for the same reason.
pub(super) fn minimise(
    store: &mut Store,
    repairer: &mut Repairer,
    goal: ItemId,
    core: &[ItemId],
    budget: Budget<'_>,
) -> Option<Vec<ItemId>> {
    let (start, mut order) = (store.flips.len(), neighbours_in_turn(store, goal, core));
    if order.len() == 2 && store.items[goal].can_hold_alone {
        return Some(order);
    }
    let (mut members, mut unsatisfied) = (FxHashSet::from_iter(order.iter().copied()), goal);
    let is_minimal = order[1..].iter().all(|&claim| {
        if !members.remove(&claim) {
            return true;
        }
        let in_play = |id, item: &Item| members.contains(&id) || item.is_axiom && item.is_kept;
        match repairer.repair(store, unsatisfied, &in_play, budget) {
            Repair::Done => {
                members.insert(claim);
                unsatisfied = claim;
            }
            Repair::Conflict(smaller) => members = smaller.into_iter().collect(),
            Repair::GaveUp(_) => return false,
        }
        !budget.is_spent()
    });
    store.undo_to(start);
    order.retain(|claim| members.contains(claim));
    is_minimal.then_some(order)
}

/// `core` in depth-first order over shared variables, from `goal`.
fn neighbours_in_turn(store: &Store, goal: ItemId, core: &[ItemId]) -> Vec<ItemId> {
    let mut users: FxHashMap<Var, Vec<ItemId>> = FxHashMap::default();
    for &claim in core {
        store.vars_of(claim).for_each(|var| users.entry(var).or_default().push(claim));
    }
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
    let mut stack: Vec<ItemId> = core.iter().copied().chain([goal]).collect();
    while let Some(claim) = stack.pop() {
        if seen.insert(claim) {
            order.push(claim);
            stack.extend(store.vars_of(claim).filter_map(|var| users.remove(&var)).flatten());
        }
    }
    order
}

/// Of the conflicts between `goal` and the claims that are `allowed`, the one that is least when
/// each is listed by descending key. It depends on the claims alone, not on the model's history.
/// `core` is some such conflict. The result leaves `goal` out.
pub(super) fn least_conflict(
    store: &mut Store,
    repairer: &mut Repairer,
    goal: ItemId,
    mut core: Vec<ItemId>,
    allowed: &dyn Fn(ItemId, &Item) -> bool,
    budget: Budget<'_>,
) -> Option<Vec<ItemId>> {
    let (start, mut needed) = (store.flips.len(), FxHashSet::default());
    loop {
        let open = core.iter().filter(|&&claim| claim != goal && !needed.contains(&claim));
        let Some(&greatest) = open.max_by_key(|&&claim| store.items[claim].key) else {
            return Some(needed.into_iter().collect());
        };
        let bound = store.items[greatest].key;
        let in_play = |id, item: &Item| {
            allowed(id, item) && (item.is_axiom || item.key < bound || needed.contains(&id))
        };
        match repairer.repair(store, goal, &in_play, budget) {
            Repair::Done => _ = needed.insert(greatest),
            Repair::Conflict(smaller) => core = smaller,
            Repair::GaveUp(_) => return None,
        }
        store.undo_to(start);
    }
}
