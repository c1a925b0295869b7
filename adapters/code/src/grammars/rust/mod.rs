//! Rust: expressions, patterns and paths.

mod items;
mod macros;

use entailer_facts::code::{Kind, Usage};
use tree_sitter::Node;

use crate::extract::{Builder, Draft, Local, ScopeKind, UNKNOWN, children, field, within};
use crate::module::DefinitionId;
use crate::module::{Parameter, Passing, Signature};

/// A method call goes through these to the type within.
const POINTERS: &[&str] = &["Box", "Rc", "Arc"];

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    match node.kind() {
        "source_file" => items::file(b, node),
        "identifier" | "self" => return Some(b.name(node)),
        "scoped_identifier" => return path(b, Some(node)),
        "generic_function" => return Some(b.walk(field(node, "function"))),
        "field_expression" => {
            let value = b.walk(field(node, "value"));
            return Some(b.field_of(value, b.text(field(node, "field")?)));
        }
        "parenthesized_expression" | "await_expression" | "reference_expression" => {
            return Some(b.walk(children(node).next_back()));
        }
        "type_cast_expression" => _ = b.value(field(node, "value")),
        "try_expression" if b.is_sample() => {
            let result = b.walk(children(node).next());
            return Some(b.success(result));
        }
        "call_expression" => return call(b, node),
        "struct_expression" => {
            b.walk(field(node, "body"));
            let name = field(node, "name")?;
            let callee = path(b, Some(name))?;
            b.literal(callee, field(node, "body"));
            return Some(b.site(Usage::Call, callee, name));
        }
        "assignment_expression" => {
            let left = field(node, "left")?;
            if left.kind() == "identifier" {
                b.reassign(left)
            } else {
                _ = b.walk(left)
            }
            b.value(field(node, "right"));
        }
        "let_declaration" | "let_condition" => let_declaration(b, node)?,
        "closure_expression" => function(b, node, None),
        "for_expression" => b.scoped(ScopeKind::Block, None, |b| {
            b.value(field(node, "value"));
            let from = field(node, "body").map_or(0, |body| body.start_byte());
            field(node, "pattern").into_iter().for_each(|pattern| bind(b, pattern, UNKNOWN, from));
            b.walk(field(node, "body"));
        }),
        "match_pattern" => {
            let condition = field(node, "condition");
            for pattern in children(node).filter(|&part| Some(part) != condition) {
                bind(b, pattern, UNKNOWN, node.start_byte());
            }
            b.value(condition);
        }
        // What `if let` binds is not in scope in its `else`.
        "if_expression" | "while_expression" => {
            let alternative = field(node, "alternative");
            b.scoped(ScopeKind::Block, None, |b| {
                children(node).filter(|&p| Some(p) != alternative).for_each(|p| _ = b.value(p));
            });
            b.walk(alternative);
        }
        "block" | "match_arm" => _ = b.scoped(ScopeKind::Block, None, |b| b.descend(node)),
        "macro_invocation" => macros::invocation(b, node)?,
        "attribute_item" | "inner_attribute_item" | "label" | "lifetime" | "type_arguments" => {}
        _ if items::item(b, node, None).is_some() => {}
        _ => return b.descend(node),
    }
    None
}

fn call<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    let function = field(node, "function")?;
    let bare = field(function, "function").filter(|_| function.kind() == "generic_function");
    let callee = match bare.unwrap_or(function) {
        method if method.kind() == "field_expression" => {
            let receiver = b.walk(field(method, "value"));
            if b.is_sample() && matches!(b.text(field(method, "field")?), "unwrap" | "expect") {
                return Some(b.success(receiver));
            }
            b.select(receiver, method, "field")?
        }
        other => b.walk(other),
    };
    b.walk(field(node, "arguments"));
    b.arguments(callee, bare.unwrap_or(function), node);
    let is_closure = function.kind() == "parenthesized_expression"
        && children(function).any(|inner| inner.kind() == "closure_expression");
    (!is_closure).then(|| b.site(Usage::Call, callee, function))
}

fn let_declaration<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let (pattern, given) = (field(node, "pattern")?, field(node, "value"));
    let value = match given {
        Some(closure)
            if closure.kind() == "closure_expression" && pattern.kind() == "identifier" =>
        {
            let id = b.define(pattern, Kind::Function);
            function(b, closure, Some(id));
            b.definition(id)
        }
        _ => {
            let value = b.value(given);
            instance(b, field(node, "type")).unwrap_or(value)
        }
    };
    b.walk(field(node, "alternative"));
    bind(b, pattern, value, node.end_byte());
    Some(())
}

/// Declares the variables of a pattern.
fn bind<'t>(b: &mut Builder<'t>, pattern: Node<'t>, value: Draft, from: usize) {
    match pattern.kind() {
        // With a capital it is a constant or a variant.
        "identifier" if b.text(pattern).starts_with(char::is_uppercase) => {}
        "identifier" | "shorthand_field_identifier" | "self" => {
            b.declare(b.text(pattern), Local::variable(value).from(from));
        }
        "scoped_identifier" | "macro_invocation" => {}
        "mut_pattern" => children(pattern).for_each(|part| bind(b, part, value, from)),
        _ => children(pattern).for_each(|part| bind(b, part, UNKNOWN, from)),
    }
}

/// A function or a closure.
fn function<'t>(b: &mut Builder<'t>, node: Node<'t>, id: Option<DefinitionId>) {
    b.scoped(ScopeKind::Function, id, |b| {
        type_parameters(b, node);
        let from = node.start_byte() + 1;
        for parameter in within(node, "parameters") {
            match (parameter.kind(), field(parameter, "pattern")) {
                ("self_parameter", _) => {
                    let of = b.quoted_path("Self", parameter);
                    let value = b.instance(of);
                    b.declare("self", Local::variable(value).from(from));
                }
                ("attribute_item", _) => {}
                (_, Some(pattern)) => {
                    let value = instance(b, field(parameter, "type"));
                    bind(b, pattern, value.unwrap_or(UNKNOWN), from);
                }
                (_, None) => bind(b, parameter, UNKNOWN, from),
            }
        }
        if let Some(id) = id {
            b.edit(id).value = instance(b, field(node, "return_type"));
            b.edit(id).is_complete = field(node, "body").is_some();
            let signature = signature(b, node);
            b.sign(id, signature);
        }
        b.value(field(node, "body"));
    });
}

fn signature<'t>(b: &mut Builder<'t>, function: Node<'t>) -> Signature {
    let mut signature = Signature::default();
    let mut is_conditional = false;
    for parameter in within(function, "parameters") {
        let name = b.text(field(parameter, "pattern").unwrap_or(parameter));
        match parameter.kind() {
            "attribute_item" => {}
            kind if kind == "self_parameter" || name == "self" => signature.has_receiver = true,
            _ => {
                signature.parameters.push(Parameter::new(name, Passing::Position, !is_conditional))
            }
        }
        is_conditional = parameter.kind() == "attribute_item";
    }
    let may_fail = |it: &Node| {
        field(*it, "type")
            .is_some_and(|head| b.text(head).ends_with("Result") || b.text(head) == "Option")
    };
    let result = field(function, "return_type").filter(may_fail);
    signature.success = instance(b, result.and_then(|it| within(it, "type_arguments").next()));
    signature
}

fn type_parameters<'t>(b: &mut Builder<'t>, node: Node<'t>) {
    for name in within(node, "type_parameters").filter_map(|parameter| field(parameter, "name")) {
        b.declare(b.text(name), Local::item(UNKNOWN));
    }
}

fn instance<'t>(b: &mut Builder<'t>, of: Option<Node<'t>>) -> Option<Draft> {
    pointee(b, of).map(|of| b.instance(of))
}

/// The type whose methods a value of this type has.
fn pointee<'t>(b: &mut Builder<'t>, node: Option<Node<'t>>) -> Option<Draft> {
    let node = node?;
    let name = |head| b.text(head).rsplit("::").next().unwrap_or_default();
    match (node.kind(), field(node, "type")) {
        ("generic_type", Some(head)) if POINTERS.contains(&name(head)) => {
            pointee(b, within(node, "type_arguments").next())
        }
        ("reference_type", inner) => pointee(b, inner),
        ("dynamic_type" | "abstract_type", _) => path(b, field(node, "trait")),
        _ => path(b, Some(node)),
    }
}

/// What a path or a named type stands for.
fn path<'t>(b: &mut Builder<'t>, node: Option<Node<'t>>) -> Option<Draft> {
    let node = node?;
    match node.kind() {
        "identifier" | "type_identifier" | "self" | "super" | "crate" => Some(b.path(node)),
        "scoped_identifier" | "scoped_type_identifier" => match field(node, "path") {
            None => path(b, field(node, "name")),
            head => {
                let head = path(b, head).unwrap_or(UNKNOWN);
                b.select(head, node, "name")
            }
        },
        "generic_type" | "generic_type_with_turbofish" | "qualified_type" | "reference_type" => {
            path(b, field(node, "type"))
        }
        "bracketed_type" => path(b, children(node).next()),
        _ => None,
    }
}
