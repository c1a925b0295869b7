//! Proofs as lines of text: a tableau as a tree, a refutation as numbered steps.

use std::collections::{BTreeMap, BTreeSet};

use entailer_logic::{Formula, Name, Proof, Refutation, Rule, Step, Term};
use entailer_report::{Formalized, Role};

use crate::picture::Twig;

const MOST_LINES: usize = 60;

/// `premises` are those that `proof` refutes, in order.
pub fn lines(proof: &Proof, premises: &[&Formalized]) -> Vec<String> {
    named_lines(proof, premises, |premise| premise.id.clone())
}

pub(crate) fn named_lines(
    proof: &Proof,
    premises: &[&Formalized],
    name: fn(&Formalized) -> String,
) -> Vec<String> {
    let name = |premise: &Formalized| match premise.role {
        Role::Conclusion => format!("{} denied", name(premise)),
        _ => name(premise),
    };
    let lines = match proof {
        Proof::Tableau(tableau) => Twig::of(tableau, premises, name).lines_of_text(),
        Proof::Refutation(refutation) => {
            steps(&with_short_names(refutation, premises), premises, name)
        }
        Proof::Summary { steps, .. } => {
            vec![format!("{steps} steps, checked and too many to embed; --proof-file saves them")]
        }
        Proof::Z3 => {
            vec!["none: this rests on Z3's word; --json has the SMT-LIB it was given".into()]
        }
    };
    match lines.len() {
        ..=MOST_LINES => lines,
        count => vec![format!("{count} lines, checked and too many to show; --json has them")],
    }
}

/// `formula` or its denial, without stacking one negation on another.
pub(crate) fn signed(formula: &Formula, holds: bool) -> Formula {
    if holds { formula.clone() } else { formula.clone().opposite() }
}

/// Witnesses are named by a hash, which is no name for a reader.
fn with_short_names(refutation: &Refutation, premises: &[&Formalized]) -> Refutation {
    let mut given = BTreeSet::new();
    for premise in premises {
        premise.formal.mentions(&mut |mention| _ = given.insert(mention.name));
    }
    let unused = (1..).map(|count| Name::from(format!("thing{count}")));
    let (mut unused, mut short) = (unused.filter(|name| !given.contains(name)), BTreeMap::new());
    for formula in &refutation.formulas {
        formula.mentions(&mut |mention| {
            if !given.contains(mention.name) {
                short.entry(mention.name).or_insert_with(|| unused.next().unwrap_or_default());
            }
        });
    }
    let rename = |name: &Name| short.get(name).unwrap_or(name).clone();
    let rename_constant = |term: &Term| match term {
        Term::Apply(name, arguments) if arguments.is_empty() => Some(Term::constant(rename(name))),
        _ => None,
    };
    let step = |Step { clause, rule }: &Step| {
        let rule = match rule {
            Rule::Witness { name } => Rule::Witness { name: rename(name) },
            Rule::Instance { terms } => Rule::Instance {
                terms: terms.iter().map(|term| term.replace(&rename_constant)).collect(),
            },
            other => other.clone(),
        };
        Step { clause: clause.clone(), rule }
    };
    Refutation {
        formulas: refutation.formulas.iter().map(|formula| formula.rename(&rename)).collect(),
        steps: refutation.steps.iter().map(step).collect(),
    }
}

fn steps(
    refutation: &Refutation,
    premises: &[&Formalized],
    name: impl Fn(&Formalized) -> String,
) -> Vec<String> {
    // The number under which each step is shown; one that only repeats another shares its number.
    let (mut numbers, mut lines) = (Vec::new(), Vec::new());
    for Step { clause, rule } in &refutation.steps {
        let repeated = match rule {
            Rule::Resolution { from } => from.iter().map(|&hint| hint as usize).find(|&hint| {
                refutation.steps.get(hint).is_some_and(|earlier| earlier.clause == *clause)
            }),
            _ => None,
        };
        if let Some(&number) = repeated.and_then(|hint| numbers.get(hint)) {
            numbers.push(number);
            continue;
        }
        let reason = match rule {
            Rule::Given { premise, .. } => {
                premises.get(*premise).map(|it| name(it)).unwrap_or_default()
            }
            Rule::Unfold => "truth table".into(),
            Rule::Instance { terms } => {
                format!(
                    "instance at {}",
                    Vec::from_iter(terms.iter().map(ToString::to_string)).join(", ")
                )
            }
            Rule::Witness { name } => format!("call it {name}"),
            Rule::Equality => "equals for equals".into(),
            Rule::Values => "true of every value".into(),
            Rule::Resolution { from } => {
                let cited = from.iter().filter_map(|&hint| numbers.get(hint as usize));
                format!("from {}", Vec::from_iter(cited.map(usize::to_string)).join(", "))
            }
        };
        numbers.push(lines.len() + 1);
        lines.push(format!(
            "{:>2}. {}   ({reason})",
            lines.len() + 1,
            statement(clause, rule, refutation)
        ));
    }
    lines
}

/// A clause as a disjunction, or as what its subject implies.
fn statement(clause: &[i32], rule: &Rule, refutation: &Refutation) -> String {
    let literal = |number: i32| {
        let formula = refutation.formulas.get((number.unsigned_abs() as usize).checked_sub(1)?)?;
        Some(signed(formula, number > 0))
    };
    let either = |clause: &[i32]| Formula::any_of(clause.iter().filter_map(|&it| literal(it)));
    match (clause, rule) {
        ([], _) => "✗ absurd".into(),
        ([first, rest @ ..], Rule::Unfold | Rule::Instance { .. } | Rule::Witness { .. }) => {
            either(&[-first]).implies(either(rest)).to_string()
        }
        _ => either(clause).to_string(),
    }
}
