//! TypeScript's interfaces and aliases, and the schemas of zod and valibot.

use super::{Form, MOST_LEVELS, Table};
use crate::syntax::{Place, Syntax};

pub(crate) fn read<'a>(place: Place<'a, '_>) -> Option<(Syntax<'a>, Form)> {
    let node = place.node;
    let form = match place.kind {
        "interface_declaration" => {
            let clause = node.children().into_iter().find(|it| it.kind() == "extends_type_clause");
            let mut table = members(node.field("body")?, 0);
            table.included.extend(
                clause.map(Syntax::children).unwrap_or_default().into_iter().map(|it| form(it, 0)),
            );
            table.into()
        }
        "type_alias_declaration" => form(node.field("value")?, 0),
        "variable_declarator" => {
            let value = node.field("value")?;
            let is_a_schema = ["z.", "z\n", "v."].iter().any(|it| value.text().starts_with(it))
                || value.calls().any(|it| it.method == "extend");
            is_a_schema.then(|| schema(value, 0))?
        }
        _ => return None,
    };
    Some((node.field("name")?, form))
}

fn members(body: Syntax, depth: usize) -> Table {
    let mut table = Table::default();
    for member in body.children() {
        let form = member.field("type").map_or(Form::Any, |it| form(it, depth + 1));
        match member.field("name").filter(|_| member.kind() != "index_signature") {
            Some(name) => table.keys.push((name.name().into(), form)),
            None => table.included.push(form.map()),
        }
    }
    table
}

fn form(node: Syntax, depth: usize) -> Form {
    if depth > MOST_LEVELS {
        return Form::Any;
    }
    let inner = |node: Syntax| form(node, depth + 1);
    match node.kind() {
        "type_annotation" | "parenthesized_type" | "array_type" | "readonly_type" => {
            node.first().map_or(Form::Any, inner)
        }
        "predefined_type" if matches!(node.text(), "string" | "number" | "boolean") => Form::Scalar,
        "literal_type" => {
            node.first().and_then(Syntax::string).map_or(Form::Scalar, |it| Form::choice([it]))
        }
        "type_identifier" => Form::named(node.text()),
        "object_type" => members(node, depth).into(),
        "union_type" => Form::either(
            node.children()
                .into_iter()
                .filter(|it| !matches!(it.text(), "undefined" | "null"))
                .map(inner),
        ),
        "intersection_type" => {
            Table { included: node.children().into_iter().map(inner).collect(), ..Table::default() }
                .into()
        }
        "generic_type" => {
            match (node.field("name").map_or("", Syntax::text), &node.within("type_arguments")[..])
            {
                ("Record", [_, value]) => inner(*value).map(),
                ("Partial" | "Required" | "Readonly" | "Array" | "Omit" | "Pick", [first, ..]) => {
                    inner(*first)
                }
                _ => Form::Any,
            }
        }
        _ => Form::Any,
    }
}

fn schema(node: Syntax, depth: usize) -> Form {
    let Some(call) = node.call().filter(|_| depth < 4 * MOST_LEVELS) else {
        return if node.kind() == "identifier" { Form::named(node.text()) } else { Form::Any };
    };
    let inner = |node: Option<Syntax>| node.map_or(Form::Any, |it| schema(it, depth + 1));
    let (first, receiver) = (call.positional(0), call.receiver());
    let object = |included| {
        let mut table = Table { included, is_read: true, ..Table::default() };
        let entries = first.filter(|it| it.kind() == "object").map(Syntax::children);
        table.included.extend(entries.is_none().then_some(Form::Any));
        for entry in entries.unwrap_or_default() {
            match entry.field("key").filter(|it| it.kind() != "computed_property_name") {
                Some(key) => table.keys.push((key.name().into(), inner(entry.field("value")))),
                None if entry.kind().starts_with("shorthand") => {
                    table.keys.push((entry.text().into(), Form::named(entry.text())))
                }
                None => table.included.push(Form::Any),
            }
        }
        Form::from(table)
    };
    match call.method {
        "object" | "strictObject" => object(Vec::new()),
        "extend" => object(vec![inner(receiver)]),
        "merge" | "and" => {
            Table { included: vec![inner(receiver), inner(first)], ..Table::default() }.into()
        }
        "passthrough" | "catchall" | "loose" => {
            Table { included: vec![inner(receiver), Form::Any], ..Table::default() }.into()
        }
        "record" => inner(call.arguments.last().copied()).map(),
        "array" | "optional" | "nullable" | "nullish" | "pipe"
            if receiver.is_some_and(|it| it.kind() == "identifier") && first.is_some() =>
        {
            inner(first)
        }
        "enum" | "picklist" => first.and_then(Syntax::strings).map_or(Form::Any, Form::choice),
        "literal" => first.and_then(Syntax::string).map_or(Form::Scalar, |it| Form::choice([it])),
        "union" | "discriminatedUnion" => Form::either(
            call.arguments
                .last()
                .map(|it| it.children())
                .unwrap_or_default()
                .into_iter()
                .map(|it| inner(Some(it))),
        ),
        "or" => Form::either([inner(receiver), inner(first)]),
        "string" | "number" | "boolean" => Form::Scalar,
        // What is left only refines what it is called on, and `z` itself is no shape.
        _ => inner(receiver),
    }
}
