//! Interprets a rule on one match at a time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use smallvec::SmallVec;

use super::store::{Datum, Packed, Store};
use super::table::{Epoch, Round};
use crate::functions::Test;
use crate::plan::{Guard, Stage};
use crate::program::{Comparison, Content, Expression, Rule};
use crate::{Problem, Value};

/// Where a rule counts as a runaway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How many matches one join may make in one commit. In a recursion that computes new values,
    /// which alone can go on for ever, it may make a tenth as many.
    pub matches: u64,
    /// How deep a recursion may go.
    pub rounds: u32,
    /// How many bytes of text a function may return.
    pub text: usize,
    /// How many atoms the rules may have in all, heads included. Each takes operators of its own, with their buffers.
    pub atoms: usize,
}

impl Limits {
    pub(crate) const NONE: Self =
        Self { matches: u64::MAX, rounds: u32::MAX, text: usize::MAX, atoms: usize::MAX };
}

const GROWTH_SHARE: u64 = 10;
/// All the stages of a program may make this many times the matches of one.
const PROGRAM_SHARES: u64 = 4;
/// A computed text counts as one more match for each of these.
const BYTES_PER_MATCH: usize = 64;
/// What it takes to store a text, beyond its letters.
const BYTES_PER_TEXT: usize = 128;

#[derive(Clone, Copy)]
pub(super) enum Excess {
    Matches,
    Total,
    Growth,
    Rounds,
    Text,
}

/// The limits of one program, and the first rule that went beyond them.
pub(super) struct Budget {
    limits: Limits,
    exceeded: Cell<Option<(usize, Excess)>>,
    /// The matches of the latest commit, over all rules.
    spent: Cell<(Epoch, u64)>,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, exceeded: Cell::default(), spent: Cell::default() }
    }

    pub fn is_exceeded(&self) -> bool {
        self.exceeded.get().is_some()
    }

    pub fn problem(&self, rules: &[Rule]) -> Option<Problem> {
        let ((rule, excess), limits) = (self.exceeded.get()?, self.limits);
        let (Rule { name, place, .. }, grows) =
            (&rules[rule], "bound the value that keeps growing");
        let (limit, help) = match excess {
            Excess::Rounds => (format!("{} rounds of recursion", limits.rounds), grows),
            Excess::Growth => {
                let most = limits.matches / GROWTH_SHARE;
                (format!("{most} matches that compute values in a recursion"), grows)
            }
            Excess::Text => (format!("{} bytes in one text", limits.text), grows),
            Excess::Total => (
                format!("{} matches in all rules", limits.matches.saturating_mul(PROGRAM_SHARES)),
                "filter earlier, or raise --max-matches",
            ),
            Excess::Matches => (
                format!("{} matches", limits.matches),
                "filter earlier, join its relations on a shared variable, or raise --max-matches",
            ),
        };
        let message = format!("the rule for `{name}` was stopped at the limit of {limit}");
        Some(place.problem(message).helped(help))
    }
}

/// The values of a rule's slots.
pub(super) struct Frame {
    pub slots: Vec<Datum>,
    /// The length of the longest text that a function has returned.
    longest: usize,
    /// No function is applied to what follows from a longer one.
    most_text: usize,
    /// The length of the computed texts that were stored since the last match was charged.
    stored: usize,
}

impl Frame {
    pub fn new(rule: &Rule, size: usize, store: &mut Store) -> Self {
        let initial = |slot| match rule.slots.get(slot) {
            Some(Content::Constant(value)) => store.datum(value),
            _ => 0,
        };
        Self {
            slots: (0..size).map(initial).collect(),
            longest: 0,
            most_text: usize::MAX,
            stored: 0,
        }
    }

    /// Runs a guard, and says whether the match goes on.
    pub fn passes(&mut self, guard: &Guard, store: &mut Store) -> bool {
        use Expression::Slot;
        match *guard {
            Guard::Bind(slot, Slot(source)) => {
                self.slots[slot] = self.slots[source];
                true
            }
            Guard::Bind(slot, ref expression) => {
                let value = self.evaluate(expression, store);
                self.stored += value
                    .as_ref()
                    .and_then(Value::as_text)
                    .map_or(0, |it| BYTES_PER_TEXT + it.len());
                value.map(|value| self.slots[slot] = store.datum(&value)).is_some()
            }
            Guard::Check(Comparison {
                test: Test::Equal,
                left: Slot(a),
                right: Slot(b),
                positive,
            }) => (self.slots[a] == self.slots[b]) == positive,
            Guard::Check(Comparison { test, ref left, ref right, positive }) => {
                let sides = self.evaluate(left, store).zip(self.evaluate(right, store));
                sides.is_some_and(|(a, b)| test.holds(&a, &b, &mut store.globs) == positive)
            }
        }
    }

    fn evaluate(&mut self, expression: &Expression, store: &Store) -> Option<Value> {
        match expression {
            Expression::Slot(slot) => Some(store.value(self.slots[*slot])),
            Expression::Apply(function, arguments) => {
                let values = arguments.iter().map(|argument| self.evaluate(argument, store));
                let value = (function.apply)(&values.collect::<Option<SmallVec<[_; 3]>>>()?)?;
                self.longest = self.longest.max(value.as_text().map_or(0, str::len));
                (self.longest <= self.most_text).then_some(value)
            }
        }
    }
}

/// A stage as an operator runs it.
pub(super) struct Runner {
    pub stage: Stage,
    pub frame: Frame,
    pub store: Rc<RefCell<Store>>,
    pub budget: Rc<Budget>,
    pub rule: usize,
    /// Whether the stage applies a function to get a value.
    pub computes: bool,
    /// The matches of the latest commit.
    pub spent: (Epoch, u64),
}

impl Runner {
    #[inline]
    pub fn run(&mut self, inputs: [Packed; 3], time: (Epoch, Round)) -> Option<(Packed, Packed)> {
        self.charge(time)?;
        let (stage, frame, store) = (&self.stage, &mut self.frame, &mut *self.store.borrow_mut());
        for (row, slots) in inputs.into_iter().zip(&stage.inputs) {
            store.scatter(row, slots, &mut frame.slots);
        }
        frame.most_text = self.budget.limits.text;
        let passes = stage.guards.iter().all(|guard| frame.passes(guard, store));
        if frame.longest > frame.most_text {
            self.budget.exceeded.set(Some((self.rule, Excess::Text)));
            return None;
        }
        let [key, value] = &stage.outputs;
        passes.then(|| (store.select(&frame.slots, key), store.select(&frame.slots, value)))
    }

    #[inline]
    fn charge(&mut self, (epoch, round): (Epoch, Round)) -> Option<()> {
        let cost = 1 + (std::mem::take(&mut self.frame.stored) / BYTES_PER_MATCH) as u64;
        let add = |(last, sum)| (epoch, if last == epoch { sum + cost } else { cost });
        let Budget { limits, exceeded, spent } = &*self.budget;
        self.spent = add(self.spent);
        spent.set(add(spent.get()));
        let excess = match () {
            () if exceeded.get().is_some() => return None,
            () if self.spent.1 > limits.matches => Excess::Matches,
            () if self.computes && round > 0 && self.spent.1 > limits.matches / GROWTH_SHARE => {
                Excess::Growth
            }
            () if spent.get().1 / PROGRAM_SHARES > limits.matches => Excess::Total,
            () if round > limits.rounds => Excess::Rounds,
            () => return Some(()),
        };
        exceeded.set(Some((self.rule, excess)));
        None
    }
}
