//! Claims as clauses over content hashes, which stay the same while other claims come and go.

use entailer_logic::{Comparison, Digest, Formula, Rule, Signature, Term, Value};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::decide::MAX_GROUND_CLAUSES;
use crate::ground::{Grounding, Limits};
use crate::{Budget, cnf};

pub(super) type Clause = SmallVec<[(Digest, bool); 3]>;

/// One claim's clauses. Quantified formulas and comparisons in them are opaque without the
/// [`Axioms`] of the claim's theory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clauses {
    pub(super) all: SmallVec<[Clause; 1]>,
    pub(super) can_hold_alone: bool,
}

impl Clauses {
    pub fn new(formula: &Formula, scope: Digest) -> Self {
        let mut clauses = Self { can_hold_alone: is_a_bound(formula), ..Self::default() };
        let (mut agenda, mut unfolded) = (Vec::new(), rustc_hash::FxHashSet::default());
        let mut next = Some((None, formula, true));
        while let Some((subject, formula, sign)) = next {
            cnf::clauses(formula, sign, &mut |leaves| {
                let mut clause: Clause = Option::into_iter(subject).map(|k| (k, !sign)).collect();
                for (leaf, sign) in leaves {
                    let key = leaf.digest().with(scope);
                    clause.push((key, sign));
                    if cnf::is_compound(leaf) && unfolded.insert((key, sign)) {
                        agenda.push((Some(key), leaf, sign));
                    }
                }
                clauses.all.push(clause);
            });
            next = agenda.pop();
        }
        clauses
    }
}

/// Whether it only compares a name with a constant, in a way that some value satisfies.
fn is_a_bound(formula: &Formula) -> bool {
    let Formula::Compare(how, sides) = formula else { return false };
    let is_endless = |value: &Value| *how == Comparison::Equal || value.magnitude().is_some();
    matches!(&**sides, [name, Term::Literal(value)] if !matches!(name, Term::Literal(_) | Term::Arithmetic(..)) && is_endless(value))
}

/// Valid clauses that give the quantifiers and comparisons of some claims their full meaning.
#[derive(Clone, Debug, Default)]
pub struct Axioms(pub(super) Vec<Clause>);

impl Axioms {
    /// `None` if no finite set of clauses within the limits settles every subset of `formulas`.
    pub fn new<'a>(
        formulas: impl IntoIterator<Item = &'a Formula>,
        signature: &Signature,
        scope: Digest,
        budget: Budget<'_>,
    ) -> Option<Self> {
        let limits = Limits { depth: 2, clauses: MAX_GROUND_CLAUSES };
        let grounding = Grounding::new(formulas, signature, limits, budget);
        grounding.shortfall.is_none().then_some(())?;
        let keys: Vec<Digest> = (0..grounding.var_count() as u32)
            .map(|var| grounding.formula(crate::sat::Var(var)).digest().with(scope))
            .collect();
        let valid = grounding.clauses.iter().filter(|c| !matches!(c.rule, Rule::Given { .. }));
        let keyed = valid.map(|clause| {
            clause.literals.iter().map(|lit| (keys[lit.var().index()], lit.sign())).collect()
        });
        Some(Self(keyed.collect()))
    }

    pub(super) fn key(clause: &Clause) -> Digest {
        Digest(0).with_set(clause.iter().map(|&(atom, sign)| atom.with(Digest(sign.into()))))
    }
}
