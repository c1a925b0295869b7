//! Python's functions, classes and annotations.

use entailer_facts::code::{Kind, Usage};
use tree_sitter::Node;

use crate::extract::{Builder, Draft, Local, ScopeKind, UNKNOWN, children, field, within};
use crate::module::DefinitionId;
use crate::module::{Parameter, Passing, Signature};

#[rustfmt::skip]
const PLAIN_BASES: &[&str] = &[
    "object", "ABC", "Generic", "Protocol", "Enum", "Exception", "NamedTuple", "TypedDict",
];
const PLAIN_DECORATORS: &[&str] = &["dataclass", "final", "runtime_checkable", "unique"];
const PROPERTIES: &[&str] = &["property", "cached_property", "setter", "deleter"];

/// These leave a function's parameters as they are.
const TRANSPARENT: &[&str] = &[
    "staticmethod",
    "classmethod",
    "abstractmethod",
    "override",
    "final",
    "contextmanager",
    "asynccontextmanager",
    "cache",
    "lru_cache",
];

pub(super) fn declare<'t>(b: &mut Builder<'t>, name: Node<'t>, kind: Kind) -> DefinitionId {
    let id = b.define(name, kind);
    let value = b.definition(id);
    b.declare(b.text(name), Local::item(value));
    id
}

pub(super) fn enclosing_class(b: &Builder) -> Option<DefinitionId> {
    b.module.lineage(b.owner()).find(|&id| b.module.definition(id).kind.is_type())
}

/// `c` for `a.b.c`, `a.b.c(x)` and `a.b.c[x]`.
fn last_name<'t>(b: &Builder<'t>, node: Node) -> &'t str {
    let path = b.text(node).split(['(', '[']).next().unwrap_or_default();
    path.rsplit('.').next().unwrap_or_default().trim()
}

pub(super) fn decorated<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let mut names = Vec::new();
    for decorator in children(node).filter(|part| part.kind() == "decorator") {
        let expression = children(decorator).next()?;
        names.push(last_name(b, expression));
        let callee = b.walk(expression);
        if expression.kind() != "call" {
            b.site(Usage::Perhaps, callee, expression);
        }
    }
    let definition = field(node, "definition")?;
    if definition.kind() == "class_definition" {
        return class(b, definition, &names);
    }
    if !names.contains(&"overload") {
        function(b, definition, field(definition, "name"), &names);
    }
    Some(())
}

pub(super) fn function<'t>(
    b: &mut Builder<'t>,
    node: Node<'t>,
    name: Option<Node<'t>>,
    decorators: &[&str],
) {
    let class = b.owner().filter(|_| b.scope_kind() == ScopeKind::Class);
    let is_property = decorators.iter().any(|decorator| PROPERTIES.contains(decorator));
    let kind = if is_property { Kind::Variable } else { Kind::Function };
    let id = name.map(|name| declare(b, name, kind));
    if let Some(id) = id {
        b.edit(id).value = annotation(b, field(node, "return_type")).map(|of| b.instance(of));
        b.edit(id).is_complete = !b.module.uri.ends_with(".pyi");
        if let Some(class) = class.filter(|_| returns_receiver(b, node)) {
            let class = b.definition(class);
            b.edit(id).value = Some(b.instance(class));
        }
        if decorators.iter().any(|it| it.ends_with("contextmanager")) {
            b.edit(id).value = None;
        }
        if decorators.iter().all(|it| TRANSPARENT.contains(it)) {
            let is_bound = class.is_some() && !decorators.contains(&"staticmethod");
            let mut parameters = parameters(b, node);
            if is_bound && parameters.first().is_some_and(|it| it.passing != Passing::Rest) {
                parameters.remove(0);
            }
            let has_receiver = is_bound && !decorators.contains(&"classmethod");
            b.sign(id, Signature { parameters, has_receiver, success: None });
        }
    }
    let answers_any = |name| matches!(b.text(name), "__getattr__" | "__getattribute__");
    if let Some(class) = class.filter(|_| name.is_some_and(answers_any)) {
        b.edit(class).is_complete = false;
    }

    // Defaults and annotations belong to the scope outside.
    let mut receiver = class.filter(|_| !decorators.contains(&"staticmethod"));
    let mut parameters = Vec::new();
    for parameter in within(node, "parameters") {
        b.value(field(parameter, "value"));
        let Some(name) = std::iter::successors(Some(parameter), |&n| children(n).next()).last()
        else {
            continue;
        };
        let of = match receiver.take() {
            _ if b.text(parameter).starts_with('*') => None,
            Some(class) => Some(b.definition(class)),
            None => annotation(b, field(parameter, "type")),
        };
        parameters.push((b.text(name), of.map_or(UNKNOWN, |of| b.instance(of))));
    }
    b.scoped(ScopeKind::Function, id, |b| {
        parameters.into_iter().for_each(|(name, value)| b.declare(name, Local::variable(value)));
        b.value(field(node, "body"));
    });
}

/// Whether a method ends in `return self`, and has no other `return`.
fn returns_receiver(b: &Builder, function: Node) -> bool {
    let body = field(function, "body").map(|it| b.text(it));
    body.and_then(|it| it.strip_suffix("return self")).is_some_and(|it| !it.contains("return"))
}

fn parameters(b: &Builder, function: Node) -> Vec<Parameter> {
    let (mut all, mut passing) = (Vec::<Parameter>::new(), Passing::Either);
    for parameter in within(function, "parameters") {
        let text = b.text(parameter);
        let name = text.trim_start_matches('*').split([':', '=']).next().unwrap_or_default().trim();
        match text {
            "/" => all.iter_mut().for_each(|it| it.passing = Passing::Position),
            "*" => {}
            _ if text.starts_with("**") => all.push(Parameter::new(name, Passing::Keywords, false)),
            _ if text.starts_with('*') => all.push(Parameter::new(name, Passing::Rest, false)),
            _ => all.push(Parameter::new(name, passing, field(parameter, "value").is_none())),
        }
        if text.starts_with('*') {
            passing = Passing::Keyword;
        }
    }
    all
}

pub(super) fn class<'t>(b: &mut Builder<'t>, node: Node<'t>, decorators: &[&str]) -> Option<()> {
    let id = declare(b, field(node, "name")?, Kind::Class);
    let subject = b.definition(id);
    b.edit(id).is_complete = decorators.iter().all(|name| PLAIN_DECORATORS.contains(name));
    b.edit(id).is_record = decorators.contains(&"dataclass");
    for base in within(node, "superclasses") {
        if base.kind() == "keyword_argument" {
            let text = b.text(base);
            b.edit(id).is_complete &= !text.starts_with("metaclass") || text.ends_with("ABCMeta");
            continue;
        }
        let name = last_name(b, base);
        if name == "Protocol" {
            b.edit(id).kind = Kind::Protocol;
        }
        let value = b.walk(if base.kind() == "subscript" { field(base, "value")? } else { base });
        b.base(subject, value, PLAIN_BASES.contains(&name), base);
    }
    b.scoped(ScopeKind::Class, Some(id), |b| b.walk(field(node, "body")));
    Some(())
}

/// The one class that an annotation names, leaving `None` aside.
pub(super) fn annotation<'t>(b: &mut Builder<'t>, node: Option<Node<'t>>) -> Option<Draft> {
    let node = node?;
    match node.kind() {
        "type" => annotation(b, children(node).next()),
        "identifier" if matches!(b.text(node), "TypeAlias" | "Final") => None,
        "identifier" if b.text(node) == "Self" => enclosing_class(b).map(|id| b.definition(id)),
        "identifier" | "attribute" => Some(b.walk(node)),
        "string" => {
            let name = b.unquoted(node);
            name.chars().all(|c| c.is_alphanumeric() || c == '_').then(|| b.quoted_path(name, node))
        }
        "union_type" | "binary_operator" => {
            let mut parts = children(node).filter(|&part| b.text(part) != "None");
            let only = parts.next().filter(|_| parts.next().is_none());
            annotation(b, only)
        }
        "generic_type" | "subscript" => {
            let mut parts = children(node);
            let (head, argument) = (parts.next()?, parts.next()?);
            match last_name(b, head) {
                "Optional" | "Final" | "ClassVar" | "Annotated" => {
                    let is_list = argument.kind() == "type_parameter";
                    annotation(b, if is_list { children(argument).next() } else { Some(argument) })
                }
                _ => annotation(b, Some(head)),
            }
        }
        _ => None,
    }
}
