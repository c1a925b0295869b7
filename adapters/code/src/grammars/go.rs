//! Go.

use entailer_facts::code::{Kind, Purpose, Reach, Usage};
use entailer_logic::Name;
use tree_sitter::Node;

use crate::extract::{
    Builder, Draft, Local, ScopeKind, UNKNOWN, child, children, field, fields, within,
};
use crate::module::{DefinitionId, Request};
use crate::module::{Parameter, Passing, Signature};

pub(crate) fn walk<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    match node.kind() {
        "package_clause" => {
            let folder = b.module.uri.rsplit_once('/').map_or("", |(folder, _)| folder);
            let is_apart = b.text(node).ends_with("_test");
            b.module.scope = Name::from([folder, if is_apart { "/_test" } else { "/" }].concat());
        }
        "import_spec" => import(b, node)?,
        "identifier" => return Some(b.name(node)),
        "selector_expression" => {
            let operand = b.walk(field(node, "operand"));
            return b.select(operand, node, "field");
        }
        "parenthesized_expression" => return Some(b.walk(children(node).next())),
        "unary_expression" if b.text(node).starts_with(['&', '*']) => {
            return Some(b.walk(field(node, "operand")));
        }
        "type_assertion_expression" => {
            b.value(field(node, "operand"));
            return Some(instance(b, field(node, "type")));
        }
        "call_expression" => return call(b, node),
        "type_conversion_expression" => {
            b.value(field(node, "operand"));
            let of = field(node, "type")?;
            return named_type(b, Some(of)).map(|callee| b.site(Usage::Indexed, callee, of));
        }
        "type_instantiation_expression" => return named_type(b, field(node, "type")),
        "composite_literal" => {
            b.walk(field(node, "body"));
            let of = field(node, "type")?;
            if let Some(callee) = named_type(b, Some(of)) {
                b.literal(callee, field(node, "body"));
                return Some(b.site(Usage::Call, callee, of));
            }
            // The elements of `[]T{{…}}` leave their type out.
            let element = named_type(b, field(of, "element").or(field(of, "value")))?;
            b.site(Usage::Value, element, of);
        }
        "keyed_element" => {
            let is_field = |key: &Node| child(*key, "identifier").is_some();
            b.value(field(node, "key").filter(|key| !is_field(key)));
            b.value(field(node, "value"));
        }
        "function_declaration" => {
            let id = declare(b, field(node, "name")?, Kind::Function);
            function(b, node, Some(id));
        }
        "method_declaration" => {
            let id = b.define(field(node, "name")?, Kind::Function);
            let receiver = within(node, "receiver").next()?;
            let owner = named_type(b, field(receiver, "type"));
            b.edit(id).owner = owner;
            // A sample with no body shows a method that is declared elsewhere.
            if let Some(owner) = owner.filter(|_| b.is_sample() && field(node, "body").is_none()) {
                let instance = b.instance(owner);
                b.access(instance, b.name_of(id), false);
            }
            function(b, node, Some(id));
        }
        "func_literal" => function(b, node, None),
        "type_spec" | "type_alias" => type_spec(b, node)?,
        "var_spec" | "const_spec" => {
            variables(b, node, fields(node, "name"), within(node, "value").collect());
        }
        "short_var_declaration" => {
            variables(b, node, within(node, "left").collect(), within(node, "right").collect());
        }
        "assignment_statement" | "range_clause" | "receive_statement" => {
            b.value(field(node, "right"));
            let declares = child(node, ":=").is_some();
            for target in within(node, "left") {
                match target.kind() {
                    "identifier" if declares => shadow(b, target, node.end_byte()),
                    "identifier" => b.reassign(target),
                    _ => _ = b.walk(target),
                }
            }
        }
        "block"
        | "if_statement"
        | "for_statement"
        | "expression_switch_statement"
        | "type_switch_statement"
        | "expression_case"
        | "type_case"
        | "default_case"
        | "communication_case" => b.scoped(ScopeKind::Block, None, |b| {
            let after = field(node, "value").map_or(0, |value| value.end_byte());
            within(node, "alias").for_each(|name| shadow(b, name, after));
            let alias = field(node, "alias");
            children(node).filter(|&part| Some(part) != alias).for_each(|part| _ = b.value(part));
        }),
        _ => return b.descend(node),
    }
    None
}

fn shadow<'t>(b: &mut Builder<'t>, name: Node<'t>, from: usize) {
    b.declare(b.text(name), Local::variable(UNKNOWN).from(from));
}

fn declare<'t>(b: &mut Builder<'t>, name: Node<'t>, kind: Kind) -> DefinitionId {
    let id = b.define(name, kind);
    let value = b.definition(id);
    let is_exported = b.text(name).starts_with(char::is_uppercase);
    let reach = if is_exported { Reach::Starred } else { Reach::Named };
    b.declare(b.text(name), Local::item(value).reaching(reach));
    id
}

fn import<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let path = b.unquoted(field(node, "path")?);
    let package = b.request(Request::Go(path.into()));
    b.import(package, package, Purpose::Use, node);
    match field(node, "name").map_or_else(|| package_name(path), |name| b.text(name)) {
        "." => b.star(package, false),
        name => b.declare(name, Local::item(package).reaching(Reach::File)),
    }
    Some(())
}

/// By convention: `yaml` for `gopkg.in/yaml.v3`, and `redis` for `example.org/go-redis/v9`.
fn package_name(path: &str) -> &str {
    let is_version = |name: &str| name.strip_prefix('v').is_some_and(|n| n.parse::<u8>().is_ok());
    let last = path.rsplit('/').find(|name| !is_version(name)).unwrap_or(path);
    last.trim_start_matches("go-").split(['.', '-']).next().unwrap_or(last)
}

fn call<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<Draft> {
    let function = field(node, "function")?;
    if b.text(function) == "new" {
        let of = within(node, "arguments").next()?;
        let callee = named_type(b, Some(of)).unwrap_or_else(|| b.walk(of));
        return (callee != UNKNOWN).then(|| b.site(Usage::Call, callee, of));
    }
    b.walk(field(node, "arguments"));
    if function.kind() == "index_expression" {
        b.value(field(function, "index"));
        let operand = b.walk(field(function, "operand"));
        return Some(b.site(Usage::Indexed, operand, function));
    }
    let callee = b.walk(function);
    b.arguments(callee, function, node);
    let name = field(function, "field").map(|name| b.text(name));
    if matches!(name, Some("Call" | "CallSlice")) && b.has_imported(&Request::Go("reflect".into()))
    {
        b.site(Usage::Call, UNKNOWN, function);
    }
    let usage = if field(node, "type_arguments").is_some() { Usage::Indexed } else { Usage::Call };
    (function.kind() != "func_literal").then(|| b.site(usage, callee, function))
}

fn function<'t>(b: &mut Builder<'t>, node: Node<'t>, id: Option<DefinitionId>) {
    b.scoped(ScopeKind::Function, id, |b| {
        type_parameters(b, node);
        let lists = ["receiver", "parameters", "result"].map(|name| within(node, name));
        for parameter in lists.into_iter().flatten() {
            let is_plain = parameter.kind() == "parameter_declaration";
            let value = instance(b, field(parameter, "type").filter(|_| is_plain));
            let from = field(node, "body").map_or(usize::MAX, |body| body.start_byte());
            for name in fields(parameter, "name") {
                b.declare(b.text(name), Local::variable(value).from(from));
            }
        }
        if let Some(id) = id {
            b.edit(id).value = Some(instance(b, first_result(node)));
            b.edit(id).is_complete = field(node, "body").is_some();
            b.sign(id, signature(b, node));
        }
        b.walk(field(node, "body"));
    });
}

fn first_result(function: Node) -> Option<Node> {
    let result = field(function, "result")?;
    if result.kind() == "parameter_list" {
        field(children(result).next()?, "type")
    } else {
        Some(result)
    }
}

fn signature(b: &Builder, function: Node) -> Signature {
    let mut parameters = Vec::new();
    for group in within(function, "parameters") {
        let passing =
            if group.kind().starts_with("variadic") { Passing::Rest } else { Passing::Position };
        let names = Some(fields(group, "name")).filter(|it| !it.is_empty()).unwrap_or(vec![group]);
        parameters.extend(names.into_iter().map(|it| Parameter::new(b.text(it), passing, true)));
    }
    Signature { parameters, has_receiver: function.kind().starts_with("method"), success: None }
}

fn type_parameters<'t>(b: &mut Builder<'t>, node: Node<'t>) {
    for name in within(node, "type_parameters").flat_map(|parameter| fields(parameter, "name")) {
        b.declare(b.text(name), Local::item(UNKNOWN));
    }
}

fn variables<'t>(b: &mut Builder<'t>, node: Node<'t>, names: Vec<Node<'t>>, values: Vec<Node<'t>>) {
    let is_top = b.scope_kind() == ScopeKind::Module;
    let declared = field(node, "type").map(|of| instance(b, Some(of)));
    for (at, name) in names.into_iter().enumerate() {
        let given = values.get(at).copied();
        let literal = given.filter(|value| value.kind() == "func_literal");
        let kind = if literal.is_some() { Kind::Function } else { Kind::Variable };
        let id = match literal {
            _ if is_top => Some(declare(b, name, kind)),
            Some(_) => Some(b.define(name, kind)),
            None => None,
        };
        let value = if let Some((literal, id)) = literal.zip(id) {
            function(b, literal, Some(id));
            b.definition(id)
        } else {
            let value = b.scoped(ScopeKind::Block, id, |b| b.value(given));
            let value = declared.unwrap_or(value);
            id.into_iter().for_each(|id| b.edit(id).value = Some(value));
            value
        };
        if !is_top {
            b.declare(b.text(name), Local::variable(value).from(node.end_byte()));
        }
    }
}

fn type_spec<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<()> {
    let shape = field(node, "type")?;
    let kind = match shape.kind() {
        _ if node.kind() == "type_alias" => Kind::Alias,
        "interface_type" => Kind::Protocol,
        _ => Kind::Struct,
    };
    let id = declare(b, field(node, "name")?, kind);
    b.scoped(ScopeKind::Block, Some(id), |b| {
        type_parameters(b, node);
        match shape.kind() {
            _ if kind == Kind::Alias => b.edit(id).value = named_type(b, Some(shape)),
            "struct_type" => children(shape).flat_map(children).for_each(|m| member(b, id, m)),
            "interface_type" => children(shape).for_each(|m| member(b, id, m)),
            // It has the fields of the type that it is made from.
            _ => b.edit(id).is_complete = !b.text(shape).contains(char::is_uppercase),
        }
    });
    Some(())
}

fn member<'t>(b: &mut Builder<'t>, of: DefinitionId, node: Node<'t>) {
    let names = fields(node, "name");
    let written = field(node, "type").or_else(|| children(node).next());
    if let Some(embedded) = written.filter(|_| names.is_empty()) {
        let (subject, base) = (b.definition(of), named_type(b, Some(embedded)));
        b.base(subject, base.unwrap_or(UNKNOWN), false, embedded);
    }
    for name in names {
        let is_method = node.kind() == "method_elem";
        let id = b.define(name, if is_method { Kind::Function } else { Kind::Variable });
        b.edit(id).is_complete = !is_method;
        let of = if is_method { first_result(node) } else { field(node, "type") };
        b.edit(id).value = Some(instance(b, of));
        if is_method {
            b.sign(id, signature(b, node));
        }
    }
}

fn instance<'t>(b: &mut Builder<'t>, of: Option<Node<'t>>) -> Draft {
    named_type(b, of).map_or(UNKNOWN, |of| b.instance(of))
}

fn named_type<'t>(b: &mut Builder<'t>, node: Option<Node<'t>>) -> Option<Draft> {
    let node = node?;
    match node.kind() {
        "type_identifier" => Some(b.name(node)),
        "qualified_type" => {
            let package = b.name(field(node, "package")?);
            b.select(package, node, "name")
        }
        "pointer_type" | "parenthesized_type" | "generic_type" => {
            named_type(b, children(node).next())
        }
        _ => None,
    }
}
