//! First-order formulas over individuals and values.

use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

use crate::{Name, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Term {
    /// A variable bound by an enclosing quantifier.
    Variable(Name),
    /// A function application; a constant has no arguments.
    Apply(Name, Vec<Term>),
    Literal(Box<Value>),
    /// Linear arithmetic: a product has a literal side and a quotient a literal divisor.
    Arithmetic(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// `≠` is absent: it is the negation of `=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Quantifier {
    All,
    Some,
}

/// Conjunctions and disjunctions are flat, so that a long one is not a deep one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Formula {
    Constant(bool),
    /// A predicate application; a proposition has no arguments.
    Atom(Name, Vec<Term>),
    Compare(Comparison, Box<[Term; 2]>),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Implies(Box<[Formula; 2]>),
    Iff(Box<[Formula; 2]>),
    Xor(Box<[Formula; 2]>),
    Quantified(Quantifier, Name, Box<Formula>),
}

impl Comparison {
    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }

    /// The comparison that says the same with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal => Self::Equal,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

impl Quantifier {
    /// Whether this quantifier speaks of everything when it is asserted (`true`) or denied.
    pub fn is_universal(self, asserted: bool) -> bool {
        (self == Self::All) == asserted
    }
}

impl Term {
    pub fn constant(name: impl Into<Name>) -> Self {
        Self::Apply(name.into(), Vec::new())
    }

    pub fn literal(value: Value) -> Self {
        Self::Literal(Box::new(value))
    }

    pub fn as_literal(&self) -> Option<&Value> {
        match self {
            Self::Literal(value) => Some(value),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Term] {
        match self {
            Self::Variable(_) | Self::Literal(_) => &[],
            Self::Apply(_, arguments) => arguments,
            Self::Arithmetic(_, sides) => &**sides,
        }
    }

    /// Visits this term and all terms within it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    pub fn any(&self, test: &impl Fn(&Term) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Has no variable.
    pub fn is_closed(&self) -> bool {
        !self.any(&|part| matches!(part, Self::Variable(_)))
    }

    /// Replaces each outermost subterm for which `replacement` gives one.
    pub fn replace(&self, replacement: &impl Fn(&Term) -> Option<Term>) -> Term {
        replacement(self).unwrap_or_else(|| match self {
            Self::Variable(_) | Self::Literal(_) => self.clone(),
            Self::Apply(name, arguments) => Self::Apply(
                name.clone(),
                arguments.iter().map(|term| term.replace(replacement)).collect(),
            ),
            Self::Arithmetic(operator, sides) => Self::Arithmetic(
                *operator,
                Box::new(sides.each_ref().map(|term| term.replace(replacement))),
            ),
        })
    }
}

impl Formula {
    pub fn proposition(name: impl Into<Name>) -> Self {
        Self::Atom(name.into(), Vec::new())
    }

    pub fn compare(comparison: Comparison, left: Term, right: Term) -> Self {
        Self::Compare(comparison, Box::new([left, right]))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Its denial, without one negation stacked on another.
    pub fn opposite(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            other => other.negated(),
        }
    }

    /// This formula if `asserted`, and otherwise its negation.
    pub fn signed(self, asserted: bool) -> Self {
        if asserted { self } else { self.negated() }
    }

    pub fn implies(self, consequent: Self) -> Self {
        Self::Implies(Box::new([self, consequent]))
    }

    pub fn iff(self, other: Self) -> Self {
        Self::Iff(Box::new([self, other]))
    }

    pub fn xor(self, other: Self) -> Self {
        Self::Xor(Box::new([self, other]))
    }

    pub fn quantified(quantifier: Quantifier, variable: impl Into<Name>, body: Self) -> Self {
        Self::Quantified(quantifier, variable.into(), Box::new(body))
    }

    /// The flat conjunction of `parts`.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(true, parts)
    }

    /// The flat disjunction of `parts`.
    pub fn any_of(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(false, parts)
    }

    fn junction(conjunctive: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match (part, conjunctive) {
                (Self::And(inner), true) | (Self::Or(inner), false) => flat.extend(inner),
                (part, _) => flat.push(part),
            }
        }
        match flat.len() {
            0 | 1 => flat.pop().unwrap_or(Self::Constant(conjunctive)),
            _ if conjunctive => Self::And(flat),
            _ => Self::Or(flat),
        }
    }

    pub fn children(&self) -> &[Formula] {
        match self {
            Self::Constant(_) | Self::Atom(..) | Self::Compare(..) => &[],
            Self::Not(inner) | Self::Quantified(_, _, inner) => std::slice::from_ref(inner),
            Self::And(parts) | Self::Or(parts) => parts,
            Self::Implies(sides) | Self::Iff(sides) | Self::Xor(sides) => &**sides,
        }
    }

    /// The operands of a conjunction; any other formula is its own one conjunct.
    pub fn conjuncts(&self) -> &[Formula] {
        match self {
            Self::And(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// The terms that this formula applies to directly.
    pub fn terms(&self) -> &[Term] {
        match self {
            Self::Atom(_, arguments) => arguments,
            Self::Compare(_, sides) => &**sides,
            _ => &[],
        }
    }

    /// Visits this formula and all formulas within it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Formula)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    /// Visits every term at any depth.
    pub fn walk_terms<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        self.walk(&mut |formula| formula.terms().iter().for_each(|term| term.walk(visit)));
    }

    pub fn any(&self, test: &impl Fn(&Formula) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Built from propositions and connectives alone.
    pub fn is_propositional(&self) -> bool {
        !self.any(&|part| !part.terms().is_empty() || matches!(part, Self::Quantified(..)))
    }

    /// Has no quantifier, comparison or arithmetic, so that among such formulas each atom is
    /// independent of the others.
    pub fn is_plain(&self) -> bool {
        let is_arithmetic = |term: &Term| matches!(term, Term::Arithmetic(..));
        !self.any(&|part| {
            matches!(part, Self::Quantified(..) | Self::Compare(..))
                || part.terms().iter().any(|term| term.any(&is_arithmetic))
        })
    }

    /// Rebuilds this node around new children and terms.
    pub fn map(
        &self,
        mut formula: impl FnMut(&Formula) -> Formula,
        term: impl FnMut(&Term) -> Term,
    ) -> Formula {
        match self {
            Self::Constant(_) => self.clone(),
            Self::Atom(name, arguments) => {
                Self::Atom(name.clone(), arguments.iter().map(term).collect())
            }
            Self::Compare(how, sides) => Self::Compare(*how, Box::new(sides.each_ref().map(term))),
            Self::Not(inner) => formula(inner).negated(),
            Self::And(parts) => Self::And(parts.iter().map(formula).collect()),
            Self::Or(parts) => Self::Or(parts.iter().map(formula).collect()),
            Self::Implies(sides) => Self::Implies(Box::new(sides.each_ref().map(formula))),
            Self::Iff(sides) => Self::Iff(Box::new(sides.each_ref().map(formula))),
            Self::Xor(sides) => Self::Xor(Box::new(sides.each_ref().map(formula))),
            Self::Quantified(quantifier, variable, body) => {
                Self::quantified(*quantifier, variable.clone(), formula(body))
            }
        }
    }

    /// Puts the closed term `value` for the free occurrences of `variable`.
    pub fn substitute(&self, variable: &str, value: &Term) -> Formula {
        if matches!(self, Self::Quantified(_, inner, _) if inner == variable) {
            return self.clone();
        }
        let swap = |term: &Term| {
            matches!(term, Term::Variable(name) if name == variable).then(|| value.clone())
        };
        self.map(|child| child.substitute(variable, value), |term| term.replace(&swap))
    }

    /// Renames every predicate, function and constant.
    pub fn rename(&self, name_for: &impl Fn(&Name) -> Name) -> Formula {
        fn rename_term(term: &Term, name_for: &impl Fn(&Name) -> Name) -> Term {
            match term {
                Term::Variable(_) | Term::Literal(_) => term.clone(),
                Term::Apply(name, arguments) => Term::Apply(
                    name_for(name),
                    arguments.iter().map(|term| rename_term(term, name_for)).collect(),
                ),
                Term::Arithmetic(operator, sides) => Term::Arithmetic(
                    *operator,
                    Box::new(sides.each_ref().map(|term| rename_term(term, name_for))),
                ),
            }
        }
        match self.map(|child| child.rename(name_for), |term| rename_term(term, name_for)) {
            Self::Atom(name, arguments) => Self::Atom(name_for(&name), arguments),
            other => other,
        }
    }
}
