//! Languages in which a type is found by its name, in whichever file it stands.
//!
//! Their grammars differ mostly in what they call things, so each is a [`Dialect`] of one walk. That
//! does not see every call or import, and says so, lest a claim be denied for want of one.

pub(crate) mod cpp;
pub(crate) mod csharp;
pub(crate) mod java;
pub(crate) mod php;
pub(crate) mod ruby;

use entailer_facts::code::{Kind, Purpose, Reach, Usage};
use tree_sitter::Node;

use crate::extract::{
    Builder, Draft, Local, ScopeKind, UNKNOWN, child, children, field, fields, within,
};
use crate::module::{DefinitionId, Parameter, Passing, Request, Signature};

/// Each list has kinds of node.
struct Dialect {
    types: &'static [(&'static str, Kind)],
    /// The clauses of a type that list its bases.
    bases: &'static [&'static str],
    functions: &'static [&'static str],
    /// Declarations of fields, constants and locals, which may have a type and several names.
    variables: &'static [&'static str],
    /// Each with the fields of the receiver and the name.
    selections: &'static [(&'static str, &'static str, &'static str)],
    calls: &'static [&'static str],
    creations: &'static [&'static str],
    this: &'static str,
    /// How its arguments may be passed.
    passing: Passing,
    /// With one of these, a type may have members that are not written in it.
    openers: &'static [&'static str],
}

fn first_of<'t>(node: Node<'t>, names: &[&str]) -> Option<Node<'t>> {
    names.iter().find_map(|it| field(node, it))
}

/// The name within a declarator, a generic name or PHP's `$name`.
fn core(node: Node) -> Node {
    let all = std::iter::successors(Some(node), |&it| match it.kind() {
        "variable_name" | "generic_name" | "reference_declarator" | "const_element" => {
            children(it).next()
        }
        "qualified_identifier" => None,
        _ => first_of(it, &["declarator", "name"]),
    });
    all.last().unwrap_or(node)
}

impl Dialect {
    fn walk<'t>(&self, b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
        let kind = node.kind();
        b.walk(child(node, "modifiers"));
        if let Some(&(_, sort)) = self.types.iter().find(|it| it.0 == kind) {
            return self.declare_type(b, node, sort).and(None);
        }
        match kind {
            _ if node.parent().is_none() => {
                b.import(UNKNOWN, UNKNOWN, Purpose::Use, node);
                b.site(Usage::Perhaps, UNKNOWN, node);
                b.descend(node)
            }
            _ if self.functions.contains(&kind) => self.function(b, node).and(None),
            _ if self.variables.contains(&kind) => self.variables(b, node).and(None),
            _ if self.calls.contains(&kind) => {
                let function = first_of(node, &["function", "name", "method"])?;
                let callee = self.select(b, node).unwrap_or_else(|| b.walk(function));
                Some(call(b, callee, function, node))
            }
            _ if self.creations.contains(&kind) => {
                let name = field(node, "type").or_else(|| children(node).next())?;
                let callee = named(b, Some(name)).unwrap_or(UNKNOWN);
                let result = call(b, callee, name, node);
                // With a body it is of a new class.
                child(node, "class_body").is_none().then_some(result)
            }
            _ if self.selections.iter().any(|it| it.0 == kind) => self.select(b, node),
            "identifier" | "constant" | "name" | "this" | "self" | "namespace_identifier" => {
                Some(b.name(node))
            }
            "variable_name" | "generic_name" => Some(b.name(core(node))),
            "parenthesized_expression" | "await_expression" | "argument" => {
                Some(b.walk(children(node).next_back()))
            }
            "assignment" | "assignment_expression" => self.assignment(b, node).and(None),
            "block" | "compound_statement" | "do_block" | "lambda_expression"
            | "anonymous_function" | "arrow_function" => b.scoped(ScopeKind::Block, None, |b| {
                let names =
                    field(node, "parameters").into_iter().flat_map(|it| children(it).chain([it]));
                names.for_each(|it| b.declare(b.text(core(it)), Local::variable(UNKNOWN)));
                b.descend(node)
            }),
            _ => b.descend(node),
        }
    }

    fn select<'t>(&self, b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
        let &(_, receiver, name) = self.selections.iter().find(|it| it.0 == node.kind())?;
        let (receiver, name) = (field(node, receiver)?, field(node, name)?);
        let of = b.walk(receiver);
        Some(b.member(of, b.text(core(name))))
    }

    fn declare_type<'t>(&self, b: &mut Builder<'t>, node: Node<'t>, kind: Kind) -> Option<()> {
        let name = core(field(node, "name")?);
        // Without a body it is only named, or announced.
        field(node, "body")
            .or(child(node, "parameter_list"))
            .map(drop)
            .or((self.this == "self").then_some(()))?;
        let id = b.define(name, kind);
        let subject = b.definition(id);
        b.hoisted(|b| b.declare(b.text(name), Local::item(subject)));
        b.edit(id).is_complete = !self.openers.iter().any(|it| b.text(node).contains(it))
            && !node.kind().starts_with("enum");
        let clauses = children(node).filter(|it| self.bases.contains(&it.kind()));
        for base in clauses
            .flat_map(children)
            .flat_map(|it| if it.kind() == "type_list" { children(it).collect() } else { vec![it] })
        {
            if base.kind() != "access_specifier" {
                let value = named(b, Some(base)).unwrap_or(UNKNOWN);
                b.base(subject, value, false, base);
            }
        }
        b.scoped(ScopeKind::Block, Some(id), |b| {
            let this = b.instance(subject);
            b.declare(self.this, Local::variable(this));
            // The parameters of a record are its members too.
            let components = field(node, "parameters")
                .or(child(node, "parameter_list"))
                .into_iter()
                .flat_map(children);
            components.for_each(|it| _ = self.variables(b, it));
            within(node, "body").for_each(|it| _ = b.walk(it));
        });
        Some(())
    }

    fn function<'t>(&self, b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
        let mut declarators = std::iter::successors(Some(node), |it| {
            field(*it, "declarator")
                .or(children(*it).next().filter(|_| it.kind() == "reference_declarator"))
        });
        let list = declarators.find_map(|it| field(it, "parameters"));
        let written = core(first_of(node, &["name", "declarator"])?);
        let name = field(written, "name").map_or(written, core);
        let id = b.define(name, Kind::Function);
        b.edit(id).owner = field(written, "scope").and_then(|it| named(b, Some(it)));
        // A constructor would hide its class.
        if b.owner().is_none_or(|it| b.name_of(it) != b.text(name)) && name == written {
            let own = b.definition(id);
            b.declare(b.text(name), Local::item(own));
        }
        b.edit(id).value = instance(b, first_of(node, &["type", "returns", "return_type"]));
        b.edit(id).is_complete = false;
        b.scoped(ScopeKind::Function, Some(id), |b| {
            let all = list
                .into_iter()
                .flat_map(children)
                .filter(|it| b.text(*it) != "void" && it.kind() != "block_parameter");
            let parameters =
                Vec::from_iter(all).into_iter().map(|it| self.parameter(b, it)).collect();
            b.sign(id, Signature { parameters, ..Signature::default() });
            b.walk(field(node, "body"));
        });
        Some(())
    }

    fn parameter<'t>(&self, b: &mut Builder<'t>, node: Node<'t>) -> Parameter {
        let (text, name) = (b.text(node), b.text(core(node)));
        let value = instance(b, field(node, "type")).unwrap_or(UNKNOWN);
        b.declare(name, Local::variable(value));
        if node.kind() == "property_promotion_parameter"
            && let Some(class) = enclosing_type(b)
        {
            b.attribute(class, core(node), value);
        }
        let passing = match node.kind() {
            "hash_splat_parameter" | "forward_parameter" => Passing::Keywords,
            "keyword_parameter" => Passing::Keyword,
            _ if text.contains("...") || text.starts_with('*') || text.starts_with("params ") => {
                Passing::Rest
            }
            _ => self.passing,
        };
        Parameter::new(name, passing, !text.contains('=') && field(node, "value").is_none())
    }

    fn variables<'t>(&self, b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
        let written = field(node, "type");
        written.filter(|it| field(*it, "body").is_some()).into_iter().for_each(|it| _ = b.walk(it));
        let declared = instance(b, written);
        let mut all = fields(node, "declarator");
        all.extend(children(node).filter(|it| {
            it.kind().ends_with("_element")
                || it.kind() == "variable_declarator" && field(node, "declarator").is_none()
        }));
        for one in if all.is_empty() { vec![node] } else { all } {
            let name = core(one);
            let given = first_of(one, &["value", "default_value"]).or(children(one)
                .next_back()
                .filter(|it| one.kind() == "variable_declarator" && *it != name));
            let given = b.value(given);
            let value = declared.unwrap_or(given);
            match b.owner().filter(|&it| b.module.definition(it).kind.is_type()) {
                Some(class) => _ = b.attribute(class, name, value),
                None if b.owner().is_none() && !b.is_sample() => _ = b.define(name, Kind::Variable),
                None => {}
            }
            b.declare(
                b.text(name),
                Local::variable(value).from(if b.owner().is_none() { node.end_byte() } else { 0 }),
            );
        }
        Some(())
    }

    fn assignment<'t>(&self, b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
        let (left, value) = (field(node, "left")?, b.value(field(node, "right")));
        let class = enclosing_type(b);
        match left.kind() {
            "constant" if let Some(class) = class => _ = b.attribute(class, left, value),
            "member_access_expression" if b.text(left).starts_with("$this->") => {
                _ = b.attribute(class?, core(field(left, "name")?), value)
            }
            // Where variables are declared, an assignment leaves the type as it is.
            "identifier" | "variable_name"
                if node.kind() == "assignment" || left.kind() == "variable_name" =>
            {
                b.declare(b.text(core(left)), Local::variable(value).from(node.end_byte()));
            }
            _ => _ = b.walk(left),
        }
        Some(())
    }
}

fn enclosing_type(b: &Builder) -> Option<DefinitionId> {
    b.module.lineage(b.owner()).find(|&it| b.module.definition(it).kind.is_type())
}

fn call<'t>(b: &mut Builder<'t>, callee: Draft, function: Node<'t>, node: Node<'t>) -> Draft {
    let rest = children(node).filter(|it| it.start_byte() >= function.end_byte());
    rest.for_each(|it| _ = b.walk(it));
    b.arguments(callee, function, node);
    b.site(Usage::Call, callee, function)
}

fn instance<'t>(b: &mut Builder<'t>, of: Option<Node<'t>>) -> Option<Draft> {
    named(b, of).map(|it| b.instance(it))
}

/// The one type that a node names. A nested one is found through the type around it.
fn named<'t>(b: &mut Builder<'t>, node: Option<Node<'t>>) -> Option<Draft> {
    let node = node?;
    match (node.kind(), b.text(node)) {
        (_, "var" | "auto") => None,
        (_, "self" | "static") => enclosing_type(b).map(|it| b.definition(it)),
        ("type_identifier" | "identifier" | "name" | "constant" | "namespace_identifier", _) => {
            Some(b.path(node))
        }
        (
            "generic_type" | "generic_name" | "template_type" | "nullable_type" | "optional_type"
            | "named_type",
            _,
        ) => named(b, children(node).next()),
        (
            "scoped_type_identifier"
            | "qualified_name"
            | "qualified_identifier"
            | "scope_resolution",
            _,
        ) => Some(qualified(b, node)),
        _ => Some(UNKNOWN),
    }
}

/// The type at the end of a path, in the file that has the name before it as well.
fn qualified<'t>(b: &mut Builder<'t>, path: Node<'t>) -> Draft {
    let text = b.text(path).split('<').next().unwrap_or_default();
    let names =
        Vec::from_iter(text.split(['.', ':', '\\']).map(str::trim).filter(|it| !it.is_empty()));
    let file = b.request(Request::Declarer(names.join(".").into()));
    names.last().map_or(UNKNOWN, |name| b.member(file, name))
}

/// Puts the type at the end of a path in scope, by its own name or by an alias.
fn import<'t>(b: &mut Builder<'t>, path: Node<'t>, alias: Option<Node<'t>>) -> Option<Draft> {
    let item = qualified(b, path);
    b.import(item, item, Purpose::Use, path);
    let name = alias.map_or(b.text(path).rsplit(['.', '\\']).next()?, |it| b.text(it));
    b.declare(name, Local::item(item).reaching(Reach::File));
    None
}
