//! Content hashes, equal in every process and on every platform.
//!
//! Fingerprints that users store are built from these, so their values must not change.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Comparison, Formula, Term};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Digest(pub u64);

pub fn digest_of(text: &str) -> Digest {
    Digest::default().with_text(text)
}

impl Digest {
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        Self(xxh3_64_with_seed(text.as_bytes(), self.0))
    }

    #[must_use]
    pub fn with(self, other: Self) -> Self {
        let pair = u128::from(self.0) << 64 | u128::from(other.0);
        Self(xxh3_64_with_seed(&pair.to_le_bytes(), 0))
    }

    /// Mixes in `parts` so that their order and repetition do not matter.
    #[must_use]
    pub fn with_set(self, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts: SmallVec<[Self; 8]> = parts.into_iter().collect();
        parts.sort_unstable();
        parts.dedup();
        parts.into_iter().fold(self, Self::with)
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Formula {
    /// Ignores spelling, units, the names of variables and the order of the operands of `&`, `|`,
    /// `^`, `<->` and `=`.
    pub fn digest(&self) -> Digest {
        formula_digest(self, &mut Vec::new())
    }
}

fn formula_digest<'a>(formula: &'a Formula, bound: &mut Vec<&'a str>) -> Digest {
    let mut of = |part: &'a Formula| formula_digest(part, bound);
    match formula {
        Formula::Constant(value) => Digest(1 + u64::from(*value)),
        Formula::Not(inner) => Digest(3).with(of(inner)),
        Formula::And(parts) => Digest(4).with_set(parts.iter().map(of)),
        Formula::Or(parts) => Digest(5).with_set(parts.iter().map(of)),
        Formula::Iff(sides) => Digest(6).with_set(sides.iter().map(of)),
        Formula::Xor(sides) => Digest(7).with_set(sides.iter().map(of)),
        Formula::Implies(sides) => sides.iter().map(of).fold(Digest(8), Digest::with),
        Formula::Atom(name, arguments) => applied(Digest(9).with_text(name), arguments, bound),
        Formula::Compare(how, sides) => {
            let [left, right] = sides.each_ref().map(|side| term_digest(side, bound));
            match how {
                Comparison::Equal => Digest(10).with_set([left, right]),
                Comparison::Less => Digest(11).with(left).with(right),
                Comparison::Greater => Digest(11).with(right).with(left),
                Comparison::AtMost => Digest(12).with(left).with(right),
                Comparison::AtLeast => Digest(12).with(right).with(left),
            }
        }
        Formula::Quantified(quantifier, variable, body) => {
            bound.push(variable);
            let body = formula_digest(body, bound);
            bound.pop();
            Digest(13 + *quantifier as u64).with(body)
        }
    }
}

fn term_digest(term: &Term, bound: &[&str]) -> Digest {
    match term {
        Term::Variable(name) => match bound.iter().rev().position(|bound| bound == name) {
            Some(distance) => Digest(20).with(Digest(distance as u64)),
            None => Digest(21).with_text(name),
        },
        Term::Literal(value) => Digest(22).with_text(&value.to_string()),
        Term::Apply(name, arguments) => applied(Digest(23).with_text(name), arguments, bound),
        Term::Arithmetic(operator, sides) => {
            applied(Digest(24 + *operator as u64), &**sides, bound)
        }
    }
}

fn applied(head: Digest, arguments: &[Term], bound: &[&str]) -> Digest {
    arguments.iter().fold(head, |digest, argument| digest.with(term_digest(argument, bound)))
}
