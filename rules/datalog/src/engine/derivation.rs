//! Why a row holds. The dataflow records nothing for this: a derivation is searched for on demand,
//! from the row down, among premises that were derived in earlier rounds.

use std::ops::ControlFlow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::stage::Frame;
use super::store::{Data, Datum, Packed, Store};
use super::{Engine, home};
use crate::functions::Fold;
use crate::plan::{Action, order};
use crate::program::{Atom, Checked, Origin, Rule, Slot};
use crate::{Place, Program, Relation, Row, Value};

/// Steps, the conclusion first. No row has two, and none rests on itself.
pub type Derivation = Vec<Step>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The relation. For an aggregate, `count`, `sum`, `min` or `max`.
    pub name: SmolStr,
    /// For an aggregate, its group and then its value.
    pub row: Row,
    pub reason: Reason,
    /// Positions in the derivation.
    pub premises: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Given,
    /// `absent` holds the negated atoms, with `None` for `_`.
    Rule {
        place: Place,
        absent: Vec<(SmolStr, Vec<Option<Value>>)>,
    },
    /// The premises are those of the matches that make up the value.
    Aggregate,
}

type Fact = (Relation, Packed);

impl Engine {
    /// One derivation for each row, which is empty if the row does not hold.
    pub fn derive(&self, relation: Relation, rows: &[Row], descend: &[Program]) -> Vec<Derivation> {
        let store = &mut self.store.borrow_mut();
        let mut search = Search { engine: self, store, descend, replays: FxHashMap::default() };
        let derive = |row: &Row| {
            let row = search.store.encode(row);
            let holds = self.programs.contains_key(&relation.program)
                && self.table(relation).borrow().round(row).is_some();
            if holds { search.derivation((relation, row)) } else { Vec::new() }
        };
        rows.iter().map(derive).collect()
    }
}

struct Search<'a> {
    engine: &'a Engine,
    store: &'a mut Store,
    descend: &'a [Program],
    /// For some rules, the first match that derives each row.
    replays: FxHashMap<(Program, usize), FxHashMap<Packed, Vec<Datum>>>,
}

impl<'a> Search<'a> {
    fn program(&self, relation: Relation) -> &'a Checked {
        &self.engine.programs[&relation.program].checked
    }

    fn derivation(&mut self, conclusion: Fact) -> Derivation {
        let (mut facts, mut steps) = (vec![conclusion], Vec::new());
        let mut positions = FxHashMap::from_iter([(conclusion, 0)]);
        while let Some(&(relation, row)) = facts.get(steps.len()) {
            let (reason, premises) = self.justify((relation, row));
            let place = |fact| {
                *positions.entry(fact).or_insert_with(|| {
                    facts.push(fact);
                    facts.len() - 1
                })
            };
            let schema = &self.program(relation).relations[relation.local];
            steps.push(Step {
                name: schema.signature.name.clone(),
                row: self.store.decode(row, schema.arity()),
                reason,
                premises: premises.into_iter().map(place).collect(),
            });
        }
        steps
    }

    fn justify(&mut self, fact @ (relation, row): Fact) -> (Reason, Vec<Fact>) {
        let program = self.program(relation);
        let schema = &program.relations[relation.local];
        let found = match schema.origin {
            _ if !self.descend.contains(&relation.program) => None,
            Origin::Folded(fold, local) => {
                let (data, matches) =
                    (self.store.unpack(row, schema.arity()), Relation { local, ..relation });
                // The least or greatest value rests on one match, a total on all of them.
                let total = matches!(fold, Fold::Count | Fold::Sum);
                let key: Vec<usize> = (0..data.len() - usize::from(total)).collect();
                let rows = self.find(matches, &key, &Data::from_slice(&data[..key.len()]));
                let rows = rows.iter().take(if total { usize::MAX } else { 1 });
                Some((
                    Reason::Aggregate,
                    rows.flat_map(|&it| self.justify((matches, it)).1).collect(),
                ))
            }
            _ => (0..program.rules.len())
                .filter(|&index| program.rules[index].head.relation == relation.local)
                .find_map(|index| self.instance(index, fact)),
        };
        found.unwrap_or((Reason::Given, Vec::new()))
    }

    fn find(&mut self, relation: Relation, columns: &[usize], key: &Data) -> Rc<Vec<Packed>> {
        let (table, arity) = (self.engine.table(relation).borrow(), self.engine.arity(relation));
        if columns.len() == arity {
            let row = self.store.pack(key);
            return Rc::new(table.round(row).map(|_| row).into_iter().collect());
        }
        self.engine.lookups.borrow_mut().find((relation, &table, arity), columns, key, self.store)
    }

    /// How a rule derives the fact, if it does.
    fn instance(
        &mut self,
        index: usize,
        fact @ (relation, _): Fact,
    ) -> Option<(Reason, Vec<Fact>)> {
        let program = self.program(relation);
        let (rule, slots) = (&program.rules[index], self.match_for(index, fact)?);
        let (mut premises, mut absent) = (Vec::new(), Vec::new());
        for (atom, present) in rule.atoms() {
            if present {
                let home = home(relation.program, program, atom.relation);
                premises.push((home, self.store.select(&slots, &atom.slots)));
            } else {
                let value =
                    |&it: &usize| (!rule.is_wildcard(it)).then(|| self.store.value(slots[it]));
                let name = program.relations[atom.relation].signature.name.clone();
                absent.push((name, atom.slots.iter().map(value).collect()));
            }
        }
        Some((Reason::Rule { place: rule.place.clone(), absent }, premises))
    }

    /// The values of a rule's slots in its first match that derives the fact.
    fn match_for(&mut self, index: usize, (relation, row): Fact) -> Option<Vec<Datum>> {
        let rule = &self.program(relation).rules[index];
        let mut frame = Frame::new(rule, rule.slots.len(), self.store);
        let head = &rule.head.slots;
        for (&slot, datum) in head.iter().zip(self.store.unpack(row, head.len())) {
            if std::mem::replace(&mut frame.slots[slot], datum) != datum && rule.is_constant(slot) {
                return None;
            }
        }
        let mut found = None;
        let actions = order(rule, head).ok()?;
        if is_led_by_its_head(rule, &actions) {
            self.each_match(relation, rule, &actions, frame, |_, slots| {
                found = Some(slots.to_vec());
                ControlFlow::Break(())
            });
            return found;
        }
        // A head such as `concat(…)` says nothing of where to look, and a search for each of its
        // rows would be quadratic. So the rule is run once, for all of them.
        if !self.replays.contains_key(&(relation.program, index)) {
            let mut first = FxHashMap::default();
            self.each_match(relation, rule, &order(rule, &[]).ok()?, frame, |row, slots| {
                first.entry(row).or_insert_with(|| slots.to_vec());
                ControlFlow::Continue(())
            });
            self.replays.insert((relation.program, index), first);
        }
        self.replays.get(&(relation.program, index))?.get(&row).cloned()
    }

    /// Visits each match whose premises hold before its head does, with that head, by backtracking.
    fn each_match(
        &mut self,
        relation: Relation,
        rule: &Rule,
        actions: &[Action],
        mut frame: Frame,
        mut visit: impl FnMut(Packed, &[Datum]) -> ControlFlow<()>,
    ) {
        let (program, engine) = (self.program(relation), self.engine);
        let home = |atom: &Atom| home(relation.program, program, atom.relation);
        let stratum = program.strata.iter().find(|it| it.contains(&relation.local));
        let is_recursive = |atom: &&Atom| stratum.is_some_and(|it| it.contains(&atom.relation));
        let recursive: Vec<&Atom> = rule.atoms().map(|it| it.0).filter(is_recursive).collect();
        // For each action so far, how many of its alternatives have been tried.
        let mut tried = vec![0];
        while let Some(next) = tried.pop() {
            let passes = match actions.get(tried.len()) {
                Some(Action::Compute(guard)) => next == 0 && frame.passes(guard, self.store),
                Some(Action::Find { atom, key, present }) => {
                    let values = key.iter().map(|&at| frame.slots[atom.slots[at]]).collect();
                    let rows = self.find(home(atom), key, &values);
                    let row = rows.get(next).filter(|_| *present);
                    row.inspect(|&&row| self.store.scatter(row, &atom.slots, &mut frame.slots));
                    row.is_some() || !present && next == 0 && rows.is_empty()
                }
                None => {
                    let head = self.store.select(&frame.slots, &rule.head.slots);
                    let round = engine.table(relation).borrow().round(head);
                    let is_founded = recursive.iter().all(|atom| {
                        let premise = self.store.select(&frame.slots, &atom.slots);
                        engine.table(home(atom)).borrow().round(premise) < round
                    });
                    if is_founded && visit(head, &frame.slots).is_break() {
                        return;
                    }
                    false
                }
            };
            if passes {
                tried.extend([next + 1, 0]);
            }
        }
    }
}

/// Whether the values in the head narrow the first lookup of the body, or none of them is computed.
fn is_led_by_its_head(rule: &Rule, actions: &[Action]) -> bool {
    let is_in_body = |slot: &Slot| rule.atoms().any(|it| it.1 && it.0.slots.contains(slot));
    rule.head.slots.iter().all(|slot| rule.is_constant(*slot) || is_in_body(slot))
        || matches!(actions.first(), Some(Action::Find { atom, key, .. })
            if key.iter().any(|&column| !rule.is_constant(atom.slots[column])))
}
