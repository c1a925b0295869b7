//! The known shapes of invalid arguments. Shape alone proves nothing, so only an argument that has
//! a counter-model is examined.

use std::collections::BTreeSet;

use entailer_logic::{Digest, Formula, Name, Quantifier, Term};
use entailer_report::Fallacy;

/// Pairs of premises are compared, so only this many are.
const MOST_PREMISES: usize = 256;

pub fn name<'a>(
    premises: impl Iterator<Item = &'a Formula>,
    conclusion: &Formula,
) -> Option<Fallacy> {
    let premises: Vec<&Formula> =
        premises.flat_map(Formula::conjuncts).take(MOST_PREMISES).collect();
    let swapped = nested(conclusion, Quantifier::Some);
    if swapped.is_some() && premises.iter().any(|it| nested(it, Quantifier::All) == swapped) {
        return Some(Fallacy::QuantifierSwap);
    }
    let misuse = premises.iter().find_map(|rule| misused_conditional(rule, &premises, conclusion));
    misuse.or_else(|| undistributed_middle(&premises, conclusion))
}

fn misused_conditional(
    rule: &Formula,
    premises: &[&Formula],
    conclusion: &Formula,
) -> Option<Fallacy> {
    let mut body = rule;
    while let Formula::Quantified(Quantifier::All, _, inner) = body {
        body = inner;
    }
    let Formula::Implies(sides) = body else { return None };
    let [antecedent, consequent] = &**sides;
    let argues = |from: &Formula, to: &Formula| {
        premises.iter().any(|premise| {
            let mut bindings = Vec::new();
            fits(from, premise, &mut bindings) && fits(to, conclusion, &mut bindings)
        })
    };
    if argues(consequent, antecedent) {
        return Some(Fallacy::AffirmingTheConsequent);
    }
    argues(&antecedent.clone().opposite(), &consequent.clone().opposite())
        .then_some(Fallacy::DenyingTheAntecedent)
}

/// Whether `formula` is `pattern` with terms for its variables.
fn fits(pattern: &Formula, formula: &Formula, bindings: &mut Vec<(Name, Term)>) -> bool {
    let head = |it: &Formula| it.map(|_| Formula::Constant(true), |_| Term::constant(""));
    let (mut terms, mut children) = (
        pattern.terms().iter().zip(formula.terms()),
        pattern.children().iter().zip(formula.children()),
    );
    head(pattern) == head(formula)
        && terms.all(|(pattern, term)| term_fits(pattern, term, bindings))
        && children.all(|(pattern, child)| fits(pattern, child, bindings))
}

fn term_fits(pattern: &Term, term: &Term, bindings: &mut Vec<(Name, Term)>) -> bool {
    match (pattern, term) {
        (Term::Variable(name), _) => match bindings.iter().find(|(bound, _)| bound == name) {
            Some((_, earlier)) => earlier == term,
            None => {
                bindings.push((name.clone(), term.clone()));
                true
            }
        },
        (Term::Apply(f, patterns), Term::Apply(g, terms)) => {
            (f, patterns.len()) == (g, terms.len())
                && patterns.iter().zip(terms).all(|(a, b)| term_fits(a, b, bindings))
        }
        _ => pattern == term,
    }
}

/// "All S are P" or "some S are P".
struct Categorical {
    classes: [Digest; 2],
    is_universal: bool,
}

impl Categorical {
    fn of(formula: &Formula) -> Option<Self> {
        let Formula::Quantified(quantifier, variable, body) = formula else { return None };
        let is_universal = *quantifier == Quantifier::All;
        matches!((&**body, is_universal), (Formula::Implies(_), true) | (Formula::And(_), false))
            .then_some(())?;
        // A negative proposition distributes its predicate.
        let [subject, predicate @ Formula::Atom(..)] = body.children() else { return None };
        let class = |it: &Formula| it.substitute(variable, &Term::constant("")).digest();
        Some(Self { classes: [class(subject), class(predicate)], is_universal })
    }

    /// The class that is not `middle`, if this says nothing about all of `middle`.
    fn beside_undistributed(&self, middle: Digest) -> Option<Digest> {
        let [subject, predicate] = self.classes;
        let by_subject = (subject == middle && !self.is_universal).then_some(predicate);
        (predicate == middle).then_some(subject).or(by_subject)
    }
}

fn undistributed_middle(premises: &[&Formula], conclusion: &Formula) -> Option<Fallacy> {
    let [minor, major] = Categorical::of(conclusion)?.classes;
    let forms: Vec<Categorical> = premises.iter().filter_map(|it| Categorical::of(it)).collect();
    let links = |middle, end| forms.iter().any(|it| it.beside_undistributed(middle) == Some(end));
    let mut middles = forms.iter().flat_map(|form| form.classes);
    let is_middle = |middle| links(middle, minor) && links(middle, major);
    middles.any(is_middle).then_some(Fallacy::UndistributedMiddle)
}

/// The atoms of a formula that has `outer` around the other quantifier, with each variable named
/// for its quantifier.
fn nested(formula: &Formula, outer: Quantifier) -> Option<BTreeSet<Formula>> {
    fn atoms(formula: &Formula, found: &mut BTreeSet<Formula>) {
        match formula {
            Formula::Quantified(quantifier, variable, body) => {
                atoms(
                    &body.substitute(variable, &Term::constant(format!("{quantifier:?}"))),
                    found,
                );
            }
            Formula::Atom(..) | Formula::Compare(..) => drop(found.insert(formula.clone())),
            _ => formula.children().iter().for_each(|child| atoms(child, found)),
        }
    }
    let is_inner = |part: &Formula| matches!(part, Formula::Quantified(it, ..) if *it != outer);
    matches!(formula, Formula::Quantified(it, _, body) if *it == outer && body.any(&is_inner)).then(
        || {
            let mut found = BTreeSet::new();
            atoms(formula, &mut found);
            found
        },
    )
}
