//! Pairs of rules that may demand opposite things of whatever meets both their conditions.

use std::collections::BTreeMap;

use entailer_kernel::{Budget, Decision};
use entailer_logic::{Digest, Formula, Grade, Name, Signature, Statement, Term};

use crate::source::Rule;

/// The most pairs of demands compared in one cluster.
const MOST_COMPARISONS: usize = 50_000;

pub(crate) struct Pair {
    /// Ascending.
    pub rules: [Digest; 2],
    /// Both conditions, said of the same things.
    pub situation: Formula,
}

/// One conjunct of a rule's consequence.
struct Demand<'a> {
    claim: Digest,
    statement: &'a Statement,
    arguments: &'a [Term],
    /// `None` for a comparison, which may clash with any other on the same value.
    sign: Option<bool>,
}

/// The pairs among `claims`, which must share a scope, that are worth putting to a solver.
pub(crate) fn opposed_pairs<'a>(
    claims: impl Iterator<Item = (Digest, &'a Statement)>,
) -> Vec<Pair> {
    let mut by_symbol: BTreeMap<(&Name, usize), Vec<Demand<'a>>> = BTreeMap::new();
    // Prose seldom says that two kinds of thing are apart, so most of its rules would seem to meet.
    for (claim, statement) in claims.filter(|it| it.1.grade == Grade::Stated) {
        let demands = Rule::of(statement).into_iter().flat_map(|rule| rule.consequence.conjuncts());
        for (symbol, arguments, sign) in demands.filter_map(|demand| subject(demand, true)) {
            let demand = Demand { claim, statement, arguments, sign };
            by_symbol.entry((symbol, arguments.len())).or_default().push(demand);
        }
    }
    let pairs = by_symbol.values().flat_map(|demands| {
        let opposers = demands.iter().enumerate().filter(|(_, a)| a.sign != Some(true));
        opposers.flat_map(move |(at, a)| {
            let rest = if a.sign.is_none() { &demands[..at] } else { &demands[..] };
            rest.iter().filter(move |b| b.sign == a.sign.map(|sign| !sign)).map(move |b| (a, b))
        })
    });
    let ordered = pairs.take(MOST_COMPARISONS).filter(|(a, b)| a.claim != b.claim);
    ordered.filter_map(|(a, b)| if a.claim < b.claim { meet(a, b) } else { meet(b, a) }).collect()
}

/// The predicate that a literal is about, or the value that a comparison is about.
fn subject(demand: &Formula, sign: bool) -> Option<(&Name, &[Term], Option<bool>)> {
    match demand {
        Formula::Not(inner) => subject(inner, !sign),
        Formula::Atom(name, arguments) => Some((name, arguments, Some(sign))),
        Formula::Compare(_, sides) => sides.iter().find_map(|side| match side {
            Term::Apply(name, arguments) => Some((name, &arguments[..], None)),
            _ => None,
        }),
        _ => None,
    }
}

/// The situation in which both demands fall on the same things, if there can be one.
fn meet(a: &Demand<'_>, b: &Demand<'_>) -> Option<Pair> {
    let common = a.arguments.iter().zip(b.arguments).enumerate().map(|(at, terms)| match terms {
        (Term::Variable(_), Term::Variable(_)) if at == 0 => Some(Term::constant("something")),
        (Term::Variable(_), Term::Variable(_)) => {
            Some(Term::constant(format!("something{}", at + 1)))
        }
        (Term::Variable(_), term) | (term, Term::Variable(_)) => {
            term.is_closed().then(|| term.clone())
        }
        (left, right) => (left == right && left.is_closed()).then(|| left.clone()),
    });
    let common: Vec<Term> = common.collect::<Option<_>>()?;
    let [first, second] = [condition_at(a, &common)?, condition_at(b, &common)?];
    let mut parts = first.conjuncts().to_vec();
    parts.extend(second.conjuncts().iter().filter(|c| !first.conjuncts().contains(c)).cloned());
    Some(Pair { rules: [a.claim, b.claim], situation: Formula::all(parts) })
}

fn condition_at(demand: &Demand<'_>, things: &[Term]) -> Option<Formula> {
    let rule = Rule::of(demand.statement)?;
    let mut condition = rule.condition.clone();
    for (argument, thing) in demand.arguments.iter().zip(things) {
        if let Term::Variable(variable) = argument {
            condition = condition.substitute(variable, thing);
        }
    }
    Some(rule.for_some(condition))
}

/// Whether `formulas` can hold, on the kernel's word alone: a hint asserts nothing.
pub(crate) fn can_hold(formulas: &[Formula], budget: Budget<'_>) -> Option<bool> {
    match entailer_kernel::decide(formulas, &Signature::infer(formulas).ok()?, budget) {
        Decision::Sat(_) => Some(true),
        Decision::Unsat(_) => Some(false),
        Decision::Unknown(_) => None,
    }
}
