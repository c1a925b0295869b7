//! C and C++. Macros are not expanded.

use entailer_facts::code::Kind;
use tree_sitter::Node;

use super::Dialect;
use crate::extract::{Builder, Draft, field};
use crate::module::Passing;

const CPP: Dialect = Dialect {
    types: &[
        ("class_specifier", Kind::Class),
        ("struct_specifier", Kind::Class),
        ("enum_specifier", Kind::Struct),
    ],
    bases: &["base_class_clause"],
    functions: &["function_definition"],
    variables: &[
        "declaration",
        "field_declaration",
        "enumerator",
        "preproc_def",
        "alias_declaration",
    ],
    selections: &[("field_expression", "argument", "field")],
    calls: &["call_expression"],
    creations: &["new_expression"],
    this: "this",
    passing: Passing::Position,
    openers: &["#include", "operator->", "union"],
};

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    let declares_a_function = || {
        let mut inner = std::iter::successors(Some(node), |it| {
            field(*it, "declarator")
                .or(it.named_child(0).filter(|_| it.kind() == "reference_declarator"))
        });
        inner.any(|it| it.kind() == "function_declarator")
    };
    match node.kind() {
        // In a sample, `App app("name");` only looks like one.
        "declaration" | "field_declaration" if !b.is_sample() && declares_a_function() => {
            CPP.function(b, node).and(None)
        }
        "qualified_identifier" => Some(super::qualified(b, node)),
        _ => CPP.walk(b, node),
    }
}
