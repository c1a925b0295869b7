//! C#.

use entailer_facts::code::Kind;
use tree_sitter::Node;

use super::Dialect;
use crate::extract::{Builder, Draft, children, field, within};
use crate::module::Passing;

#[rustfmt::skip]
const CSHARP: Dialect = Dialect {
    types: &[
        ("class_declaration", Kind::Class), ("record_declaration", Kind::Class), ("struct_declaration", Kind::Class),
        ("enum_declaration", Kind::Struct), ("interface_declaration", Kind::Interface),
    ],
    bases: &["base_list"],
    functions: &["method_declaration", "constructor_declaration", "local_function_statement"],
    variables: &["variable_declaration", "property_declaration", "enum_member_declaration", "event_declaration"],
    selections: &[("member_access_expression", "expression", "name")],
    calls: &["invocation_expression"],
    creations: &["object_creation_expression"],
    this: "this",
    passing: Passing::Either,
    openers: &["partial "],
};

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    match node.kind() {
        "using_directive" => {
            super::import(b, children(node).next_back()?, Some(field(node, "name")?))
        }
        "object_creation_expression" => {
            let created = CSHARP.walk(b, node)?;
            let keys = within(node, "initializer")
                .filter_map(|it| field(it, "left"))
                .filter(|it| it.kind() == "identifier");
            keys.for_each(|key| b.access(created, b.text(key), true));
            Some(created)
        }
        _ => CSHARP.walk(b, node),
    }
}
