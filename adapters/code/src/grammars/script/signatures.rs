//! The parameters of a function, and the keys of those that are objects.

use entailer_logic::Name;
use tree_sitter::Node;

use super::types;
use crate::extract::{Builder, Draft, UNKNOWN, children, field, within};
use crate::module::{DefinitionId, Parameter, Passing, Signature};

pub(super) fn sign<'t>(b: &mut Builder<'t>, function: Node<'t>, id: DefinitionId) {
    let has_body = field(function, "body").is_some();
    if !has_body && types::follows_overload(b, function) {
        b.edit(id).value = None;
        return;
    }
    let mut parameters = Vec::new();
    for parameter in within(function, "parameters").chain(field(function, "parameter")) {
        let pattern = field(parameter, "pattern").or(field(parameter, "left")).unwrap_or(parameter);
        let passing =
            if pattern.kind() == "rest_pattern" { Passing::Rest } else { Passing::Position };
        let is_required =
            parameter.kind() == "required_parameter" && field(parameter, "value").is_none();
        let declared = within(parameter, "type").next();
        let value = declared.map_or(UNKNOWN, |it| holding(b, it));
        let keys = keys(b, declared.unwrap_or(pattern)).unwrap_or_default();
        if b.text(pattern) != "this" {
            parameters.push(Parameter {
                value,
                keys,
                ..Parameter::new(b.text(pattern), passing, is_required)
            });
        }
    }
    if field(function, "body").is_some_and(|it| b.text(it).contains("arguments")) {
        parameters.push(Parameter::new("arguments", Passing::Rest, false));
    }
    b.sign(id, Signature { parameters, ..Signature::default() });
}

/// The objects that may be given for a type.
fn holding<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Draft {
    let head = field(node, "name").map(|it| b.text(it));
    match node.kind() {
        "generic_type"
            if matches!(head, Some("Partial" | "Readonly" | "Required" | "Omit" | "Pick")) =>
        {
            within(node, "type_arguments").next().map_or(UNKNOWN, |it| holding(b, it))
        }
        "union_type" | "intersection_type" => {
            let is_scalar = |it: &Node| {
                it.kind() == "literal_type"
                    || matches!(b.text(*it), "string" | "number" | "boolean")
            };
            let parts = Vec::from_iter(children(node).filter(|it| !is_scalar(it)));
            let parts = Vec::from_iter(parts.into_iter().map(|it| holding(b, it)));
            parts.into_iter().reduce(|one, other| b.either(one, other)).unwrap_or(UNKNOWN)
        }
        _ => types::instance(b, Some(node)).unwrap_or(UNKNOWN),
    }
}

/// Of a pattern or of a type that is written out, unless it takes any key.
fn keys(b: &Builder, node: Node) -> Option<Vec<Name>> {
    matches!(node.kind(), "object_pattern" | "object_type").then_some(())?;
    let key = |entry: Node| {
        let name =
            ["key", "left", "name"].into_iter().find_map(|it| field(entry, it)).unwrap_or(entry);
        (name.kind().contains("property_identifier")).then(|| b.unquoted(name).into())
    };
    children(node).map(key).collect()
}
