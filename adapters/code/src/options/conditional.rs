//! A default that a conditional gives: `"limit" in options ? options.limit : 5`.

use super::{Declaration, Kind, is_shouted};
use crate::syntax::{Place, Syntax};

pub(super) fn read(place: Place) -> Option<Declaration> {
    matches!(place.kind, "ternary_expression" | "conditional_expression").then_some(())?;
    let (test, branches) = match (place.kind, &place.node.children()[..]) {
        ("ternary_expression", &[test, one, other])
        | ("conditional_expression", &[one, test, other]) => (test, [one, other]),
        _ => return None,
    };
    let [(name, default)] = [(branches[0], branches[1]), (branches[1], branches[0])]
        .into_iter()
        .filter_map(|(given, default)| {
            Some((name_of(given).filter(|it| asks_for(test, it))?, default))
        })
        .collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let kind = if is_shouted(name) { Kind::Variable } else { Kind::Parameter };
    let declaration = Declaration::new(kind, name, place).defaulting(Some(default));
    Some(declaration).filter(|_| {
        !default.text().contains(name) || default.text().to_lowercase().contains("default")
    })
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
    let words = Vec::from_iter(
        test.text().split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()),
    );
    let is_of_presence = words.iter().any(|it| {
        matches!(*it, "undefined" | "null" | "None" | "in" | "hasOwnProperty" | "hasOwn" | "typeof")
    });
    words.contains(&name)
        && is_of_presence
        && !words.iter().any(|it| matches!(*it, "and" | "or"))
        && !test.text().contains(['&', '|'])
}
