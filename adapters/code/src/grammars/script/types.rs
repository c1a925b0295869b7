//! Classes, interfaces, enums, namespaces and type annotations.

use entailer_facts::code::Kind;
use tree_sitter::Node;

use super::{declare, function, initialise};
use crate::extract::{Builder, Draft, Local, ScopeKind, UNKNOWN, child, children, field, within};
use crate::module::DefinitionId;

/// `None` if the node declares no type.
pub(super) fn declaration<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let is_object = |node: Node| field(node, "value").is_some_and(|v| v.kind() == "object_type");
    let kind = match node.kind() {
        "class_declaration" | "abstract_class_declaration" | "class" => Kind::Class,
        "interface_declaration" => Kind::Interface,
        "type_alias_declaration" if is_object(node) => Kind::Interface,
        "type_alias_declaration" => Kind::Alias,
        "enum_declaration" => Kind::Struct,
        "internal_module" | "module" => Kind::Module,
        _ => return None,
    };
    let id = match field(node, "name") {
        Some(name) => declare(b, name, kind),
        None => b.define(child(node, "class")?, kind),
    };
    match kind {
        Kind::Alias => b.edit(id).value = named(b, field(node, "value")),
        Kind::Module => b.scoped(ScopeKind::Module, Some(id), |b| {
            within(node, "body").for_each(|statement| _ = b.value(statement));
        }),
        Kind::Struct => b.scoped(ScopeKind::Block, Some(id), |b| {
            for entry in within(node, "body") {
                b.define(field(entry, "name").unwrap_or(entry), Kind::Variant);
            }
        }),
        _ => class(b, node, id),
    }
    Some(())
}

/// The bases and members of a class or an interface.
pub(super) fn class<'t>(b: &mut Builder<'t>, node: Node<'t>, id: DefinitionId) {
    let subject = b.definition(id);
    let is_decorated = |node| child(node, "decorator").is_some();
    b.edit(id).is_complete = !is_decorated(node) && !node.parent().is_some_and(is_decorated);
    let heritage = child(node, "class_heritage").into_iter().flat_map(children);
    for clause in heritage.chain(child(node, "extends_type_clause")) {
        // JavaScript has the expression itself where TypeScript has a clause.
        let is_clause = clause.kind().ends_with("_clause");
        let bases = if is_clause { children(clause).collect() } else { vec![clause] };
        for base in bases.into_iter().filter(|base| base.kind() != "type_arguments") {
            let value = named(b, Some(base)).unwrap_or_else(|| b.walk(base));
            b.base(subject, value, b.text(base) == "Error", base);
        }
    }
    b.scoped(ScopeKind::Block, Some(id), |b| {
        parameters(b, node);
        for entry in within(node, "body").chain(within(node, "value")) {
            member(b, entry, id);
        }
        let text = b.text(node);
        if ["Object.assign(this", "Object.defineProperty(this", "new Proxy("]
            .iter()
            .any(|way| text.contains(way))
        {
            b.edit(id).is_complete = false;
        }
    });
}

fn member<'t>(b: &mut Builder<'t>, node: Node<'t>, class: DefinitionId) {
    let name = field(node, "name").or(field(node, "property"));
    let is_computed = |name: &Node| name.kind() == "computed_property_name";
    let Some(name) = name.filter(|name| !is_computed(name) && node.kind() != "index_signature")
    else {
        b.edit(class).is_complete &= name.is_none_or(|name| b.text(name).starts_with("[Symbol."));
        b.value(node);
        return;
    };
    if node.kind().contains("method") {
        if !is_overload(b, node) {
            let is_accessor = child(node, "get").or(child(node, "set")).is_some();
            let id = b.define(name, if is_accessor { Kind::Variable } else { Kind::Function });
            function(b, node, Some(id), Some(class));
        }
        return;
    }
    let id = b.attribute(class, name, UNKNOWN);
    initialise(b, id, field(node, "value"), Some(class));
    if let Some(declared) = instance(b, field(node, "type")) {
        b.edit(id).value = Some(declared);
    }
}

/// Whether this is a signature that the next declaration repeats or implements.
pub(super) fn is_overload(b: &Builder, node: Node) -> bool {
    node.kind().ends_with("_signature") && is_repeated(b, node, Node::next_named_sibling)
}

pub(super) fn follows_overload(b: &Builder, node: Node) -> bool {
    is_repeated(b, node, Node::prev_named_sibling)
}

/// Whether the declaration that `step` leads to has the same name.
fn is_repeated<'t>(b: &Builder, node: Node<'t>, step: fn(&Node<'t>) -> Option<Node<'t>>) -> bool {
    let is_wrapper = |it: &Node| matches!(it.kind(), "export_statement" | "ambient_declaration");
    let statement = std::iter::successors(Some(node), |it| it.parent().filter(is_wrapper)).last();
    let other =
        std::iter::successors(statement.as_ref().and_then(step), step).find(|it| !it.is_extra());
    let other =
        std::iter::successors(other, |it| children(*it).next_back().filter(|_| is_wrapper(it)))
            .last();
    let name = |node| field(node, "name").map(|it| b.text(it));
    other.is_some_and(|other| name(other) == name(node))
}

pub(super) fn declare_this(b: &mut Builder, class: Option<DefinitionId>) {
    let value = class.map_or(UNKNOWN, |class| {
        let of = b.definition(class);
        b.instance(of)
    });
    b.declare("this", Local::variable(value));
}

/// Declares the type parameters.
pub(super) fn parameters<'t>(b: &mut Builder<'t>, node: Node<'t>) {
    for name in within(node, "type_parameters").filter_map(|parameter| field(parameter, "name")) {
        b.declare(b.text(name), Local::item(UNKNOWN));
    }
}

pub(super) fn instance<'t>(b: &mut Builder<'t>, of: Option<Node<'t>>) -> Option<Draft> {
    let of = of.map(|of| named(b, Some(of)).unwrap_or(UNKNOWN))?;
    Some(b.instance(of))
}

/// The one type that an annotation names, leaving `null` and `undefined` aside.
fn named<'t>(b: &mut Builder<'t>, node: Option<Node<'t>>) -> Option<Draft> {
    let node = node?;
    match node.kind() {
        "type_identifier" | "identifier" => Some(b.path(node)),
        "generic_type" if b.text(node).starts_with("Promise<") => {
            named(b, within(node, "type_arguments").next())
        }
        "type_annotation" | "parenthesized_type" | "generic_type" => {
            named(b, children(node).next())
        }
        "nested_type_identifier" => {
            let module = named(b, field(node, "module"))?;
            b.select(module, node, "name")
        }
        "union_type" => {
            let mut parts = children(node).filter(|&p| !matches!(b.text(p), "null" | "undefined"));
            let only = parts.next().filter(|_| parts.next().is_none());
            named(b, only)
        }
        _ => None,
    }
}
