//! Java.

use entailer_facts::code::Kind;
use tree_sitter::Node;

use super::Dialect;
use crate::extract::{Builder, Draft, child, children};
use crate::module::Passing;

#[rustfmt::skip]
const JAVA: Dialect = Dialect {
    types: &[
        ("class_declaration", Kind::Class), ("record_declaration", Kind::Class), ("enum_declaration", Kind::Struct),
        ("interface_declaration", Kind::Interface), ("annotation_type_declaration", Kind::Interface),
    ],
    bases: &["superclass", "super_interfaces", "extends_interfaces"],
    functions: &["method_declaration", "constructor_declaration", "annotation_type_element_declaration"],
    variables: &["field_declaration", "constant_declaration", "local_variable_declaration", "enum_constant", "resource"],
    selections: &[("field_access", "object", "field"), ("method_invocation", "object", "name")],
    calls: &["method_invocation"],
    creations: &["object_creation_expression"],
    this: "this",
    passing: Passing::Position,
    // Lombok and its kin.
    openers: &["@Data", "@Value", "@Getter", "@Setter", "Builder\n", "@Builder", "Constructor\n", "@With", "@Slf4j"],
};

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    match node.kind() {
        "import_declaration" if child(node, "asterisk").is_none() => {
            super::import(b, children(node).next()?, None)
        }
        "import_declaration" | "package_declaration" => None,
        "annotation" => annotation(b, node),
        _ => JAVA.walk(b, node),
    }
}

/// Its arguments are members of its type.
fn annotation<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    let of = super::instance(b, node.child_by_field_name("name"))?;
    let pairs = node.child_by_field_name("arguments").into_iter().flat_map(children);
    pairs
        .filter_map(|it| it.child_by_field_name("key"))
        .for_each(|key| b.access(of, b.text(key), true));
    None
}
