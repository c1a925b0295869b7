//! Python: pydantic models, dataclasses, typed dictionaries and enums.

use super::{Form, MOST_LEVELS, Table};
use crate::syntax::{Place, Syntax};

/// Bases that add no key.
const ROOTS: &[&str] = &["BaseModel", "BaseSettings", "TypedDict", "ABC", "Generic", "object"];

pub(crate) fn read<'a>(place: Place<'a, '_>) -> Option<(Syntax<'a>, Form)> {
    let node = place.node;
    if place.kind == "assignment" && place.is_top_level() && place.owners().next().is_none() {
        let value = node.field("right").filter(|it| it.text().starts_with("Literal["))?;
        return Some((node.field("left")?, form(value, 0)));
    }
    (place.kind == "class_definition").then_some(())?;
    let statements = node
        .within("body")
        .into_iter()
        .map(|it| it.first().filter(|_| it.kind() == "expression_statement").unwrap_or(it));
    let assignments = statements.filter(|it| it.kind() == "assignment");
    let bases = Vec::from_iter(
        node.within("superclasses").into_iter().filter(|it| it.kind() != "keyword_argument"),
    );
    if bases.iter().any(|it| it.text().ends_with("Enum")) {
        let values: Option<Vec<_>> = assignments.map(|it| it.field("right")?.string()).collect();
        return Some((node.field("name")?, values.map_or(Form::Any, Form::choice)));
    }
    let says = |marks: &[&str]| marks.iter().any(|it| node.text().contains(it));
    let mut table = Table {
        is_lenient: true,
        is_read: bases.iter().any(|it| it.text().contains("Base")),
        ..Table::default()
    };
    let is_root = |base: &Syntax| {
        ROOTS.iter().any(|it| {
            base.text().split('[').next().is_some_and(|name| name.rsplit('.').next() == Some(it))
        })
    };
    table.included.extend(bases.iter().filter(|it| !is_root(it)).map(|it| form(*it, 0)));
    // It takes any key, or has a look at the keys before they are checked.
    table.included.extend(
        says(&["\"allow\"", "'allow'", "mode=\"before\"", "pre=True", "def __init__("])
            .then_some(Form::Any),
    );
    for assignment in assignments {
        let (Some(name), Some(annotation)) = (assignment.field("left"), assignment.field("type"))
        else {
            continue;
        };
        let aliases =
            assignment.text().split("alias").skip(1).filter_map(|it| it.split(['"', '\'']).nth(1));
        let form = form(annotation, 0);
        table
            .keys
            .extend([name.text()].into_iter().chain(aliases).map(|it| (it.into(), form.clone())));
    }
    Some((node.field("name")?, table.into()))
}

fn form(node: Syntax, depth: usize) -> Form {
    let inner =
        |node: &Syntax| if depth < MOST_LEVELS { form(*node, depth + 1) } else { Form::Any };
    let present =
        |parts: &[Syntax]| Form::either(parts.iter().filter(|it| it.text() != "None").map(inner));
    let parts = node.children();
    match node.kind() {
        "type" | "union_type" | "binary_operator" => present(&parts),
        "identifier" if matches!(node.text(), "str" | "int" | "float" | "bool" | "Path") => {
            Form::Scalar
        }
        "identifier" | "attribute" | "string" => Form::named(node.name()),
        "generic_type" | "subscript" => {
            let [head, rest @ ..] = &parts[..] else { return Form::Any };
            let arguments = if node.kind() == "subscript" {
                rest.to_vec()
            } else {
                rest.iter().flat_map(|it| it.children()).collect()
            };
            match head.text().rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
                "optional" | "union" | "list" | "sequence" | "set" | "notrequired" | "required" => {
                    present(&arguments)
                }
                "annotated" => arguments.first().map_or(Form::Any, inner),
                "dict" | "mapping" => arguments.last().map_or(Form::Any, inner).map(),
                "literal" => Form::either(arguments.iter().map(|it| {
                    it.string()
                        .or_else(|| it.first()?.string())
                        .map_or(Form::Scalar, |it| Form::choice([it]))
                })),
                _ => Form::Any,
            }
        }
        _ => Form::Any,
    }
}
