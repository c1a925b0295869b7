//! Ruby.

use entailer_facts::code::Kind;
use tree_sitter::Node;

use super::Dialect;
use crate::extract::{Builder, Draft, UNKNOWN, field, within};
use crate::module::Passing;

const RUBY: Dialect = Dialect {
    types: &[("class", Kind::Class), ("module", Kind::Class)],
    bases: &["superclass"],
    functions: &["method", "singleton_method"],
    variables: &[],
    selections: &[("call", "receiver", "method")],
    calls: &["call"],
    creations: &[],
    this: "self",
    passing: Passing::Position,
    openers: &["method_missing", "define_method", "delegate", "_eval"],
};

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    let (method, receiver) = (field(node, "method").map(|it| b.text(it)), field(node, "receiver"));
    match (node.kind(), method, receiver) {
        ("scope_resolution", ..) => Some(super::qualified(b, node)),
        ("call", Some("new"), Some(class)) => {
            let callee = b.walk(class);
            Some(super::call(b, callee, field(node, "method")?, node))
        }
        ("call", Some("include" | "extend" | "prepend"), None) => {
            let subject = super::enclosing_type(b).map(|it| b.definition(it))?;
            for module in within(node, "arguments") {
                let base = super::named(b, Some(module)).unwrap_or(UNKNOWN);
                b.base(subject, base, false, module);
            }
            None
        }
        ("call", Some(method), None) if method.starts_with("attr") => {
            let class = super::enclosing_type(b)?;
            within(node, "arguments").for_each(|it| _ = b.attribute(class, it, UNKNOWN));
            None
        }
        _ => RUBY.walk(b, node),
    }
}
