//! PHP.

use entailer_facts::code::Kind;
use tree_sitter::Node;

use super::Dialect;
use crate::extract::{Builder, Draft, UNKNOWN, children, field};
use crate::module::Passing;

#[rustfmt::skip]
const PHP: Dialect = Dialect {
    types: &[
        ("class_declaration", Kind::Class), ("trait_declaration", Kind::Class), ("enum_declaration", Kind::Struct),
        ("interface_declaration", Kind::Interface),
    ],
    bases: &["base_clause", "class_interface_clause"],
    functions: &["method_declaration", "function_definition"],
    variables: &["property_declaration", "const_declaration", "enum_case"],
    selections: &[
        ("member_access_expression", "object", "name"), ("member_call_expression", "object", "name"),
        ("scoped_call_expression", "scope", "name"),
    ],
    calls: &["member_call_expression", "scoped_call_expression", "function_call_expression"],
    creations: &["object_creation_expression"],
    this: "this",
    passing: Passing::Either,
    openers: &["__call", "__get"],
};

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    match node.kind() {
        "namespace_use_clause" => super::import(b, children(node).next()?, field(node, "alias")),
        "qualified_name" => Some(super::qualified(b, node)),
        "class_constant_access_expression" => {
            let (class, name) =
                (b.walk(children(node).next()), b.text(children(node).next_back()?));
            (name != "class").then(|| b.member(class, name))
        }
        // A trait gives its members as a base does.
        "use_declaration" => {
            let subject = super::enclosing_type(b).map(|it| b.definition(it))?;
            for name in children(node) {
                let base = super::named(b, Some(name)).unwrap_or(UNKNOWN);
                b.base(subject, base, false, name);
            }
            None
        }
        _ => PHP.walk(b, node),
    }
}
