//! Python: expressions, assignments and imports.

mod definitions;

use entailer_facts::code::{Kind, Purpose, Reach, Usage};
use tree_sitter::Node;

use self::definitions::{annotation, class, function};
use crate::extract::{Builder, Draft, Local, ScopeKind, UNKNOWN, child, children, field, fields};
use crate::module::Request;

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    match node.kind() {
        "module" => module(b, node),
        "identifier" => return Some(b.name(node)),
        "attribute" => {
            let object = b.walk(field(node, "object"));
            if b.text(node).ends_with(".__dict__") {
                admit_any_member(b);
            }
            return b.select(object, node, "attribute");
        }
        "parenthesized_expression" | "await" => return Some(b.walk(children(node).next())),
        "call" => return call(b, node),
        "keyword_argument" => _ = b.value(field(node, "value")),
        "function_definition" | "lambda" => function(b, node, field(node, "name"), &[]),
        "class_definition" => class(b, node, &[])?,
        "decorated_definition" => definitions::decorated(b, node)?,
        "assignment" => return assignment(b, node),
        "named_expression" => {
            let (name, value) = (field(node, "name")?, b.value(field(node, "value")));
            b.hoisted(|b| bind(b, name, value));
        }
        "augmented_assignment" | "for_statement" | "for_in_clause" => {
            let left = field(node, "left")?;
            bind(b, left, UNKNOWN);
            children(node).filter(|&part| part != left).for_each(|part| _ = b.value(part));
        }
        "with_item" if b.is_sample() => with_item(b, node)?,
        "as_pattern_target" | "case_pattern" => bind(b, node, UNKNOWN),
        "except_clause" => {
            fields(node, "alias").into_iter().for_each(|name| bind(b, name, UNKNOWN));
            b.descend(node);
        }
        "list_comprehension"
        | "set_comprehension"
        | "dictionary_comprehension"
        | "generator_expression" => _ = b.scoped(ScopeKind::Block, None, |b| b.descend(node)),
        // An entry with no declaration leaves the name to the scopes outside.
        "global_statement" | "nonlocal_statement" => children(node).for_each(|name| {
            if b.scope_kind() == ScopeKind::Function {
                b.declare(b.text(name), Local::variable(UNKNOWN).from(usize::MAX));
            }
        }),
        "import_statement" => fields(node, "name").into_iter().for_each(|name| _ = import(b, name)),
        "import_from_statement" => import_from(b, node)?,
        "type_alias_statement" => {
            let name =
                std::iter::successors(field(node, "left"), |&n| children(n).next()).last()?;
            let value = annotation(b, field(node, "right"));
            let id = definitions::declare(b, name, Kind::Alias);
            b.edit(id).value = value;
        }
        "type" | "future_import_statement" => {}
        _ => return b.descend(node),
    }
    None
}

fn module<'t>(b: &mut Builder<'t>, node: Node<'t>) {
    b.descend(node);
    let lists: Vec<&str> = (children(node).map(|statement| b.text(statement)))
        .filter(|statement| statement.starts_with("__all__"))
        .collect();
    // A list that is put together from others may hold any name.
    let is_plain = matches!(lists[..], [list] if !list.contains(['+', '*', '.']));
    let listed: Vec<&str> = lists.iter().flat_map(|list| list.split(['"', '\''])).collect();
    for (name, local) in b.each_declared() {
        if !listed.contains(&name) && (is_plain || name.starts_with('_')) {
            local.reach = Reach::Named;
        }
    }
}

fn call<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    let (function, arguments) = (field(node, "function")?, field(node, "arguments")?);
    b.walk(arguments);
    match b.text(function) {
        "super" => {
            let class = definitions::enclosing_class(b)?;
            return Some(b.inherited(class));
        }
        "eval" | "exec" => _ = b.site(Usage::Call, UNKNOWN, function),
        "setattr" | "vars" | "object.__setattr__" => admit_any_member(b),
        name if is_importer(name) => b.import(UNKNOWN, UNKNOWN, Purpose::Use, node),
        _ => {}
    }
    let callee = b.walk(function);
    b.arguments(callee, function, node);
    let is_lambda = children(function).next().is_some_and(|inner| inner.kind() == "lambda");
    (!is_lambda).then(|| b.site(Usage::Call, callee, function))
}

fn with_item<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let item = field(node, "value")?;
    let Some(alias) = field(item, "alias") else { return b.descend(node).map(drop) };
    let manager = b.walk(children(item).next());
    let is_async = child(node.parent()?.parent()?, "async").is_some();
    let enter = b.member(manager, if is_async { "__aenter__" } else { "__enter__" });
    let value = b.result(enter);
    children(alias).for_each(|target| bind(b, target, value));
    Some(())
}

fn is_importer(function: &str) -> bool {
    let name = function.rsplit('.').next().unwrap_or_default();
    matches!(name, "import_module" | "__import__" | "spec_from_file_location" | "run_module")
}

fn admit_any_member(b: &mut Builder) {
    if let Some(class) = definitions::enclosing_class(b) {
        b.edit(class).is_complete = false;
    }
}

fn assignment<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    let (left, right) = (field(node, "left")?, field(node, "right"));
    let lambda = right.filter(|right| right.kind() == "lambda" && left.kind() == "identifier");
    if let Some(lambda) = lambda {
        function(b, lambda, Some(left), &[]);
        return None;
    }
    if b.text(left) == "__slots__" {
        admit_any_member(b);
    }
    let value = b.value(right);
    let declared = annotation(b, field(node, "type")).map(|of| b.instance(of));
    bind(b, left, declared.unwrap_or(value));
    None
}

/// Gives a value to each name in the target of an assignment.
fn bind<'t>(b: &mut Builder<'t>, target: Node<'t>, value: Draft) {
    match target.kind() {
        "identifier" if b.declared(b.text(target)).is_some() => b.reassign(target),
        "identifier" => {
            let value = match (b.scope_kind(), b.owner()) {
                (ScopeKind::Module, _) => {
                    let id = b.define(target, Kind::Variable);
                    b.edit(id).value = Some(value);
                    b.definition(id)
                }
                (ScopeKind::Class, Some(class)) => {
                    b.attribute(class, target, value);
                    UNKNOWN
                }
                _ => value,
            };
            b.declare(b.text(target), Local::variable(value));
        }
        "attribute" => _ = bind_attribute(b, target, value),
        "subscript" => _ = b.descend(target),
        // A pattern compares with a dotted name, and takes apart what a class name is applied to.
        "dotted_name" if target.named_child_count() > 1 => {}
        "class_pattern" | "keyword_pattern" => {
            children(target).skip(1).for_each(|part| bind(b, part, UNKNOWN));
        }
        _ => children(target).for_each(|part| bind(b, part, UNKNOWN)),
    }
}

fn bind_attribute<'t>(b: &mut Builder<'t>, target: Node<'t>, value: Draft) -> Option<()> {
    let (object, name) = (field(target, "object")?, field(target, "attribute")?);
    let owner = b.walk(object);
    if let Some(class) = b.receiver(b.text(object)) {
        b.attribute(class, name, value);
    } else if b.text(object).starts_with(char::is_uppercase) && object.kind() == "identifier" {
        let id = b.define(name, Kind::Variable);
        (b.edit(id).parent, b.edit(id).owner) = (None, Some(owner));
    }
    Some(())
}

fn dotted(b: &Builder, node: Node) -> String {
    b.text(node).split(|c: char| c.is_whitespace() || c == '\\').collect()
}

/// In a sample, each name of a dotted path is taken from the module before it.
fn follow_path<'t>(b: &mut Builder<'t>, path: Node<'t>) {
    let text = b.text(path);
    if !b.is_sample() || path.kind() != "dotted_name" {
        return;
    }
    for (at, _) in text.match_indices('.') {
        let above = b.request(Request::Python(text[..at].into()));
        b.access(above, text[at + 1..].split('.').next().unwrap_or_default(), false);
    }
}

fn import<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let path = field(node, "name").unwrap_or(node);
    follow_path(b, path);
    let module = b.request(Request::Python(dotted(b, path).into()));
    b.import(module, module, Purpose::Use, node);
    let (name, value) = match field(node, "alias") {
        Some(alias) => (b.text(alias), module),
        None => {
            let top = b.text(children(path).next()?);
            (top, b.request(Request::Python(top.into())))
        }
    };
    b.declare(name, Local::item(value));
    Some(())
}

fn import_from<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let from = field(node, "module_name")?;
    let path = dotted(b, from);
    follow_path(b, from);
    let module = b.request(Request::Python(path.as_str().into()));
    let is_facade = b.module.uri.ends_with("__init__.py") && b.scope_kind() == ScopeKind::Module;
    let purpose = if is_facade { Purpose::Reexport } else { Purpose::Use };
    if child(node, "wildcard_import").is_some() {
        b.import(module, module, Purpose::Reexport, from);
        b.star(module, false);
    }
    for entry in fields(node, "name") {
        let name = b.text(field(entry, "name").unwrap_or(entry));
        let dot = if path.ends_with('.') { "" } else { "." };
        let source = b.request(Request::PythonInnermost([&path, dot, name].concat().into()));
        let item = b.member(module, name);
        b.import(source, item, purpose, entry);
        b.declare(field(entry, "alias").map_or(name, |alias| b.text(alias)), Local::item(item));
    }
    Some(())
}
