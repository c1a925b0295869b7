//! A default that an expression gives: `"limit" in options ? options.limit : 5`, or `limit || 5`.

use super::{Declaration, Kind, is_shouted};
use crate::syntax::{Place, Syntax};

pub(super) fn read(place: Place) -> Option<Declaration> {
    match place.kind {
        "ternary_expression" | "conditional_expression" => conditional(place),
        "binary_expression" | "boolean_operator" => fallback(place),
        _ => None,
    }
}

fn conditional(place: Place) -> Option<Declaration> {
    let (test, one, other) = match (place.kind, &place.node.children()[..]) {
        ("ternary_expression", &[test, one, other]) | (_, &[one, test, other]) => {
            (test, one, other)
        }
        _ => return None,
    };
    let is_given = |it: &(Syntax, _)| name_of(it.0).is_some_and(|name| asks_for(test, name));
    let (given, default) = [(one, other), (other, one)].into_iter().find(is_given)?;
    let name = name_of(given).filter(|it| name_of(default) != Some(it))?;
    let kind = if is_shouted(name) { Kind::Variable } else { Kind::Parameter };
    let object = given.first().filter(|it| it.kind() == "identifier").map_or("", Syntax::text);
    Some(Declaration::new(kind, name, place).within(object).defaulting(Some(default)))
}

/// Of a parameter of the function around it, to a number. Zero is only there for the arithmetic.
fn fallback(place: Place) -> Option<Declaration> {
    let default = place
        .node
        .field("right")
        .filter(|it| matches!(it.kind(), "number" | "integer") && it.text() != "0")?;
    let name = place.node.field("left").filter(|it| it.kind() == "identifier")?.text();
    matches!(place.node.field("operator")?.text(), "||" | "??" | "or").then_some(())?;
    let parameters = place.ancestors().find_map(|it| it.node.field("parameters"))?;
    words_of(parameters)
        .contains(&name)
        .then(|| Declaration::new(Kind::Parameter, name, place).defaulting(Some(default)))
}

fn words_of(node: Syntax<'_>) -> Vec<&str> {
    node.text()
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|it| !it.is_empty())
        .collect()
}

fn name_of(given: Syntax<'_>) -> Option<&str> {
    match given.kind() {
        "identifier" => Some(given.text()),
        "subscript" | "subscript_expression" => given.last()?.string(),
        _ => given.last().filter(|_| given.is_member()).map(Syntax::text),
    }
}

/// Whether a test is of nothing but whether `name` was given.
fn asks_for(test: Syntax, name: &str) -> bool {
    let words = words_of(test);
    let is_of_presence = words.iter().any(|it| {
        matches!(*it, "undefined" | "null" | "None" | "in" | "hasOwnProperty" | "hasOwn" | "typeof")
    });
    words.contains(&name)
        && is_of_presence
        && !words.iter().any(|it| matches!(*it, "and" | "or"))
        && !test.text().contains(['&', '|'])
}
