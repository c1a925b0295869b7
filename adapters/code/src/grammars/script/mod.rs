//! TypeScript and JavaScript: expressions, variables and functions.

mod modules;
mod signatures;
mod types;

use entailer_facts::code::{Kind, Reach, Usage};
use tree_sitter::Node;

use crate::extract::{Builder, Draft, Local, ScopeKind, UNKNOWN, children, field, within};
use crate::module::DefinitionId;

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    match node.kind() {
        "identifier" | "shorthand_property_identifier" | "this" => return Some(b.name(node)),
        "super" => return b.receiver("this").map(|class| b.inherited(class)),
        "member_expression" => {
            let object = b.walk(field(node, "object"));
            return b.select(object, node, "property");
        }
        "parenthesized_expression"
        | "await_expression"
        | "non_null_expression"
        | "satisfies_expression"
        | "instantiation_expression" => return Some(b.walk(children(node).next())),
        "as_expression" => {
            let value = b.value(children(node).next());
            let is_const = node.named_child_count() == 1;
            return if is_const {
                Some(value)
            } else {
                types::instance(b, children(node).next_back())
            };
        }
        "call_expression" | "new_expression" => return call(b, node),
        "jsx_opening_element" | "jsx_self_closing_element" => {
            let name = field(node, "name")?;
            let callee = b.walk(name);
            if !b.text(name).chars().all(|c| c.is_lowercase() || !c.is_alphabetic() && c != '.') {
                b.site(Usage::Perhaps, callee, name);
            }
            children(node).filter(|&part| part != name).for_each(|part| _ = b.value(part));
        }
        "assignment_expression" | "augmented_assignment_expression" => assignment(b, node)?,
        "lexical_declaration" | "variable_declaration" => {
            let is_hoisted = node.kind() == "variable_declaration";
            children(node).for_each(|declarator| _ = variable(b, declarator, is_hoisted));
        }
        "function_declaration" | "generator_function_declaration" | "function_signature" => {
            if !types::is_overload(b, node) {
                let id = declare(b, field(node, "name")?, Kind::Function);
                function(b, node, Some(id), None);
            }
        }
        "method_definition" => function(b, node, None, None),
        _ if is_function(node) => function(b, node, None, None),
        "statement_block" | "for_statement" | "switch_body" => {
            b.scoped(ScopeKind::Block, None, |b| b.descend(node));
        }
        "for_in_statement" | "catch_clause" => b.scoped(ScopeKind::Block, None, |b| {
            let target = field(node, "left").or(field(node, "parameter"));
            target.into_iter().for_each(|target| bind(b, target, UNKNOWN, false));
            children(node).filter(|&part| Some(part) != target).for_each(|part| _ = b.value(part));
        }),
        "program" => modules::program(b, node),
        "import_statement" => modules::import(b, node)?,
        "export_statement" => modules::export(b, node)?,
        "type_annotation" | "type_arguments" | "type_parameters" | "jsx_closing_element" => {}
        _ if types::declaration(b, node).is_some() => {}
        _ => return b.descend(node),
    }
    None
}

fn is_function(node: Node) -> bool {
    matches!(node.kind(), "arrow_function" | "function_expression" | "generator_function")
}

/// The expression within parentheses and type assertions.
fn bare(mut node: Node) -> Node {
    while matches!(
        node.kind(),
        "parenthesized_expression" | "as_expression" | "satisfies_expression"
    ) && let Some(inner) = children(node).next()
    {
        node = inner;
    }
    node
}

fn declare<'t>(b: &mut Builder<'t>, name: Node<'t>, kind: Kind) -> DefinitionId {
    let id = b.define(name, kind);
    let value = b.definition(id);
    b.declare(b.text(name), Local::item(value).reaching(Reach::File));
    id
}

fn call<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    if let Some(module) = modules::required(b, node) {
        return Some(module);
    }
    let function = field(node, "function").or(field(node, "constructor"))?;
    b.walk(field(node, "arguments"));
    let (object, property) = (field(function, "object"), field(function, "property"));
    let callee = match (b.text(function), object.zip(property)) {
        ("eval" | "Function" | "Reflect.apply" | "Reflect.construct", _) => {
            b.site(Usage::Call, UNKNOWN, function);
            b.walk(function)
        }
        ("super", _) => {
            let parent = b.walk(function);
            b.member(parent, "constructor")
        }
        (_, Some((object, name))) if matches!(b.text(name), "call" | "apply" | "bind") => {
            let usage = if b.text(name) == "bind" { Usage::Value } else { Usage::Perhaps };
            let receiver = b.walk(object);
            b.site(usage, receiver, object);
            b.member(receiver, b.text(name))
        }
        _ => b.walk(function),
    };
    b.arguments(callee, function, node);
    (!is_function(bare(function))).then(|| b.site(Usage::Call, callee, function))
}

/// `class` is the one whose instance `this` is.
fn function<'t>(
    b: &mut Builder<'t>,
    node: Node<'t>,
    id: Option<DefinitionId>,
    class: Option<DefinitionId>,
) {
    b.scoped(ScopeKind::Function, id, |b| {
        types::parameters(b, node);
        if node.kind() != "arrow_function" || class.is_some() {
            types::declare_this(b, class);
        }
        if let Some(name) = field(node, "name").filter(|_| is_function(node)) {
            let own = id.map_or(UNKNOWN, |id| b.definition(id));
            b.declare(b.text(name), Local::item(own));
        }
        for parameter in within(node, "parameters").chain(field(node, "parameter")) {
            let pattern = field(parameter, "pattern").unwrap_or(parameter);
            let value = types::instance(b, field(parameter, "type")).unwrap_or(UNKNOWN);
            b.value(field(parameter, "value"));
            bind(b, pattern, value, false);
            let is_property = children(parameter).any(|part| part.kind().ends_with("_modifier"))
                || b.text(parameter).starts_with("readonly ");
            class
                .into_iter()
                .filter(|_| is_property)
                .for_each(|c| _ = b.attribute(c, pattern, value));
        }
        if let Some(id) = id {
            b.edit(id).value = types::instance(b, field(node, "return_type"));
            b.edit(id).is_complete = field(node, "body").is_some();
            signatures::sign(b, node, id);
        }
        b.value(field(node, "body"));
    });
}

/// Walks what a definition is given, and makes it a function or a class if that is one.
fn initialise<'t>(
    b: &mut Builder<'t>,
    id: DefinitionId,
    given: Option<Node<'t>>,
    class: Option<DefinitionId>,
) {
    match given.map(bare) {
        Some(inner) if is_function(inner) => {
            b.edit(id).kind = Kind::Function;
            function(b, inner, Some(id), class);
        }
        Some(inner) if inner.kind() == "class" => {
            b.edit(id).kind = Kind::Class;
            types::class(b, inner, id);
        }
        inner => b.scoped(ScopeKind::Block, Some(id), |b| {
            class.into_iter().for_each(|class| types::declare_this(b, Some(class)));
            match inner.filter(|inner| inner.kind() == "object") {
                Some(object) => children(object).for_each(|entry| _ = property(b, entry)),
                None => b.edit(id).value = Some(b.value(given)),
            }
        }),
    }
}

/// One entry of an object that has a name.
fn property<'t>(b: &mut Builder<'t>, entry: Node<'t>) -> Option<DefinitionId> {
    let name = field(entry, "key").or(field(entry, "name")).unwrap_or(entry);
    if !matches!(name.kind(), "property_identifier" | "shorthand_property_identifier" | "string") {
        b.value(entry);
        return None;
    }
    let id = b.define(name, Kind::Variable);
    if entry.kind() == "method_definition" {
        b.edit(id).kind = Kind::Function;
        function(b, entry, Some(id), None);
    } else {
        initialise(b, id, field(entry, "value").or(Some(entry)), None);
    }
    Some(id)
}

fn variable<'t>(b: &mut Builder<'t>, node: Node<'t>, is_hoisted: bool) -> Option<()> {
    let (name, given) = (field(node, "name")?, field(node, "value"));
    let declared = types::instance(b, field(node, "type"));
    let is_import = given.is_some_and(|given| modules::is_required(b, given));
    let is_top = b.scope_kind() == ScopeKind::Module && !is_import;
    let is_code =
        given.map(bare).is_some_and(|value| is_function(value) || value.kind() == "class");
    let value = if name.kind() == "identifier" && (is_top || is_code) {
        let id = b.define(name, Kind::Variable);
        initialise(b, id, given, None);
        if declared.is_some() && !is_code {
            b.edit(id).value = declared;
        }
        b.definition(id)
    } else {
        let value = b.value(given);
        declared.unwrap_or(value)
    };
    let defines = is_top && name.kind() != "identifier";
    if is_hoisted {
        b.hoisted(|b| bind(b, name, value, defines))
    } else {
        bind(b, name, value, defines)
    }
    Some(())
}

/// Declares the names of a pattern. If it `defines` them, they are a module's variables.
fn bind<'t>(b: &mut Builder<'t>, pattern: Node<'t>, value: Draft, defines: bool) {
    match pattern.kind() {
        "identifier" | "shorthand_property_identifier_pattern" => {
            let value = if defines {
                let id = b.define(pattern, Kind::Variable);
                b.edit(id).value = Some(value);
                b.definition(id)
            } else {
                value
            };
            // It may be a class or a module, and so start a type's name.
            let is_variable = b.scope_kind() != ScopeKind::Module;
            b.declare(
                b.text(pattern),
                Local { is_variable, ..Local::item(value) }.reaching(Reach::File),
            );
        }
        "object_pattern" => children(pattern).for_each(|entry| {
            let key = field(entry, "key").unwrap_or(entry);
            let member = match key.kind() {
                "property_identifier" | "shorthand_property_identifier_pattern" => {
                    b.member(value, b.text(key))
                }
                _ => UNKNOWN,
            };
            bind(b, field(entry, "value").unwrap_or(entry), or_unknown(value, member), defines);
        }),
        "assignment_pattern" | "object_assignment_pattern" => {
            b.value(field(pattern, "right"));
            field(pattern, "left").into_iter().for_each(|left| bind(b, left, UNKNOWN, defines));
        }
        "array_pattern" | "rest_pattern" => {
            children(pattern).for_each(|part| bind(b, part, UNKNOWN, defines));
        }
        _ => {}
    }
}

/// What is taken out of a parameter is a parameter, and not a method of that name.
fn or_unknown(whole: Draft, part: Draft) -> Draft {
    if whole == UNKNOWN { UNKNOWN } else { part }
}

fn assignment<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let (left, right) = (field(node, "left")?, field(node, "right")?);
    if modules::export_by_assignment(b, left, right).is_some() {
        return Some(());
    }
    let (object, name) = (field(left, "object"), field(left, "property"));
    let holder = object.filter(|_| b.scope_kind() == ScopeKind::Module).map(|object| {
        field(object, "object").filter(|_| b.text(object).ends_with(".prototype")).unwrap_or(object)
    });
    if let Some((holder, name)) = holder.zip(name) {
        let id = b.define(name, Kind::Variable);
        b.edit(id).owner = Some(b.walk(holder));
        initialise(b, id, Some(right), None);
        return Some(());
    }
    let value = b.value(right);
    let class = object.filter(|object| object.kind() == "this").and_then(|_| b.receiver("this"));
    match (class, name) {
        (Some(class), Some(name)) => _ = b.attribute(class, name, value),
        (Some(class), None) => b.edit(class).is_complete = false,
        _ => reassign(b, left),
    }
    Some(())
}

fn reassign<'t>(b: &mut Builder<'t>, target: Node<'t>) {
    match target.kind() {
        "identifier" | "shorthand_property_identifier_pattern" => b.reassign(target),
        kind if kind.ends_with("_pattern") => children(target).for_each(|part| reassign(b, part)),
        _ => _ = b.walk(target),
    }
}
