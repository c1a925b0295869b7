//! Limits and ranges. Each fixes a bound, so "at most 200" disagrees with "1–1000".

use super::sentence::{Cut, Phrase};
use super::token::quantity;
use crate::settings::entry::Aspect;
use crate::settings::value::Literal;
use crate::tokens::{Token, Tokens};

#[rustfmt::skip]
const MOST: &[&str] = &[
    "at most", "up to", "no more than", "no greater than", "no larger than", "no higher than",
    "no longer than", "limited to", "capped at", "a maximum of", "cannot exceed", "can't exceed",
    "must not exceed", "may not exceed", "less than or equal to", "≤", "< =",
];

#[rustfmt::skip]
const LEAST: &[&str] = &[
    "at least", "no less than", "no fewer than", "no smaller than", "no lower than", "a minimum of",
    "greater than or equal to", "≥", "> =",
];

/// What may stand between a subject and its bound.
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "must be", "can be", "may be", "has to be", "needs to be", "must lie", "is", "are", "accepts",
    "takes", "allows", "supports", "has", "can have", "may have", "can hold", "may contain",
    "can contain", "can", "may", "set to", "set", "values", "a value", "any value", "a number",
    "an integer", "integer", "integers", "anything", "valid", "allowed", "accepted",
];

/// After these, a range is only a part of what is allowed.
#[rustfmt::skip]
const SOME_VALUES: &[&str] = &[
    "e.g", "for example", "such as", "lower", "higher", "smaller", "larger", "low", "high", "small",
    "large", "shorter", "longer", "typical", "typically", "recommended", "usually", "try",
];

pub(super) fn phrase<'t, 'a>(cut: Cut<'t, 'a>) -> Option<Phrase<'t, 'a>> {
    let Cut { before, rest, subjects } = cut;
    let most = rest.after(&["maximum", "max", "upper limit", "upper bound"]);
    let least = rest.after(&["minimum", "min", "lower limit", "lower bound"]);
    if let Some(after) = most.or(least) {
        let (subject, rest) = cut.attribute(after.skipping(&["."]))?;
        let (bound, rest) = quantity(rest)?;
        let aspect = if most.is_some() { Aspect::Most(bound) } else { Aspect::Least(bound) };
        return Some(Phrase { subject, aspects: vec![aspect], rest });
    }
    if let Some(after) =
        rest.after(&["range"]).filter(|_| before.before(&["in the", "in"]).is_none())
    {
        let cut = Cut { before: before.dropping(LINKS), ..cut };
        let (subject, rest) = cut.attribute(after)?;
        let (aspects, rest) = range(rest)?;
        return Some(Phrase { subject, aspects, rest });
    }
    let one = |phrases, aspect: fn(Literal) -> Aspect| {
        let (bound, rest) = quantity(rest.after(phrases)?)?;
        Some((vec![aspect(bound)], rest))
    };
    let (aspects, after) =
        one(MOST, Aspect::Most).or_else(|| one(LEAST, Aspect::Least)).or_else(|| range(rest))?;
    let is_labelled = before.before(&["values :", "valid :", "allowed :"]).is_some();
    let head = if is_labelled { before.dropping(&[":"]) } else { before }.dropping(LINKS);
    let has_verb = head.len() < before.len()
        || rest.after(&["cannot", "can't", "must", "may", "ranges"]).is_some();
    // A bare "1-5" is a range only where it stands apart, as in "(1-5)".
    let is_apart = before.before(&["(", "[", ",", ";"]).is_some()
        && (after.is_empty() || after.after(&[")", "]", ",", ";", "."]).is_some())
        && !before.has(SOME_VALUES);
    let subject = match has_verb {
        true => subjects.of_verb(head)?,
        false if is_apart || before.is_empty() && !subjects.own.is_empty() => {
            subjects.of_aside(before)?
        }
        false => return None,
    };
    Some(Phrase { subject, aspects, rest: after })
}

/// "1 to 5", "1–5", "between 1 and 5 seconds", "[1, 5]".
pub(super) fn range<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Vec<Aspect>, &'t [Token<'a>])> {
    #[rustfmt::skip]
    const OPENINGS: &[&str] =
        &["in the range", "in range", "ranges", "range", "of", "from", "between"];
    let rest = tokens.skipping(OPENINGS);
    let (first, after) = rest.split_first()?;
    let has_digit = first.text.contains(|c: char| c.is_ascii_digit());
    let joined = ["..=", "..", "-", "–", " to "].iter().filter(|_| has_digit).find_map(|dash| {
        let (low, high) = first.text.split_once(dash)?;
        let low = Literal::quantity(low.trim())?;
        let high = Token { text: high.trim(), ..first.clone() };
        let with_unit: Vec<_> = [high].into_iter().chain(after.first().cloned()).collect();
        let (high, left) = quantity(&with_unit)?;
        Some((low, high, after.get(with_unit.len() - left.len() - 1..)?))
    });
    let (low, high, rest) = joined.or_else(|| {
        let bracketed = rest.after(&["["]);
        let (low, rest) = quantity(bracketed.unwrap_or(rest))?;
        let links: &[&str] = match bracketed {
            Some(_) => &[","],
            None if tokens.after(&["between"]).is_some() => &["and"],
            None => &["to", "–", "-", "through", ". ."],
        };
        let (high, rest) = quantity(rest.after(links)?)?;
        Some((low, high, if bracketed.is_some() { rest.after(&["]"])? } else { rest }))
    })?;
    let low = high.unit.into_iter().fold(low, Literal::counting);
    let ascends = low.readings.first()?.compare(high.readings.first()?)?.is_lt();
    ascends.then(|| (vec![Aspect::Least(low), Aspect::Most(high)], rest))
}
