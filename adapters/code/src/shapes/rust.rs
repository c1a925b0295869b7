//! Rust: what derives serde's `Deserialize`, or clap's `ValueEnum`.

use super::{Form, MOST_LEVELS, Table};
use crate::attributes::{Attributes, renamed};
use crate::syntax::{Place, Syntax};

const SERDE: &[&str] = &["serde"];
const CLAP: &[&str] = &["value", "clap"];

pub(crate) fn read<'a>(place: Place<'a, '_>) -> Option<(Syntax<'a>, Form)> {
    let node = Some(place.node)
        .filter(|_| matches!(place.kind, "struct_item" | "enum_item" | "type_item"))?;
    let attributes = Attributes::of(node);
    let is_derived = attributes.derives("Deserialize")
        && !attributes.has(SERDE, &["from", "try_from", "remote", "transparent"]);
    let form = match place.kind {
        "type_item" => form(node.field("type")?, 0),
        "enum_item" if is_derived || attributes.derives("ValueEnum") => variants(node, &attributes),
        "struct_item" if is_derived => body(node, rule(&attributes)),
        _ => Form::Any,
    };
    Some((node.field("name")?, form))
}

fn rule<'a>(attributes: &Attributes<'a>) -> Option<&'a str> {
    attributes.strings(&["serde", "value", "clap"], &["rename_all"]).first().copied()
}

fn names(member: Syntax, attributes: &Attributes, rule: Option<&str>) -> Vec<String> {
    let mut names =
        Vec::from_iter(attributes.strings(SERDE, &["rename"]).into_iter().map(String::from));
    names.extend(
        member.field("name").filter(|_| names.is_empty()).map(|it| renamed(it.text(), rule)),
    );
    names.extend(attributes.strings(SERDE, &["alias"]).into_iter().map(String::from));
    names
}

/// Of a struct or a variant.
fn body(node: Syntax, rule: Option<&str>) -> Form {
    let Some(list) = node.field("body") else { return Form::Scalar };
    if list.kind() == "ordered_field_declaration_list" {
        return if let [only] = list.fields("type")[..] { form(only, 0) } else { Form::Any };
    }
    let mut table = Table { is_read: true, ..Table::default() };
    for field in list.children().into_iter().filter(|it| it.kind() == "field_declaration") {
        let attributes = Attributes::of(field);
        let is_custom = attributes.has(SERDE, &["with", "deserialize_with"]);
        let form = field.field("type").filter(|_| !is_custom).map_or(Form::Any, |it| form(it, 0));
        if attributes.has(SERDE, &["flatten"]) {
            table.included.push(form);
        } else {
            table.keys.extend(
                names(field, &attributes, rule).into_iter().map(|it| (it.into(), form.clone())),
            );
        }
    }
    table.into()
}

fn variants(node: Syntax, outer: &Attributes) -> Form {
    let tag = outer.strings(SERDE, &["tag"]).first().copied();
    let fields = outer.strings(SERDE, &["rename_all_fields"]).first().copied();
    let option = |variant: Syntax| {
        let attributes = Attributes::of(variant);
        let mut names = names(variant, &attributes, rule(outer));
        if outer.derives("ValueEnum") {
            names.retain(|_| outer.derives("Deserialize"));
            names.extend(
                variant.field("name").map(|it| renamed(it.text(), rule(outer).or(Some("kebab")))),
            );
            names.extend(
                attributes
                    .strings(CLAP, &["name", "alias", "aliases"])
                    .into_iter()
                    .map(String::from),
            );
        }
        let (choice, body) = (
            Form::choice(names.iter().map(|it| &**it)),
            body(variant, rule(&attributes).or(fields)),
        );
        match tag {
            _ if attributes.has(SERDE, &["other"]) || outer.has(SERDE, &["content"]) => Form::Any,
            _ if outer.has(SERDE, &["untagged"]) || attributes.has(SERDE, &["untagged"]) => body,
            Some(tag) => Table {
                keys: vec![(tag.into(), choice)],
                included: vec![body],
                is_read: true,
                ..Table::default()
            }
            .into(),
            None if variant.field("body").is_none() => choice,
            None => Table {
                keys: names.into_iter().map(|it| (it.into(), body.clone())).collect(),
                is_read: true,
                ..Table::default()
            }
            .into(),
        }
    };
    Form::either(
        node.within("body").into_iter().filter(|it| it.kind() == "enum_variant").map(option),
    )
}

fn form(node: Syntax, depth: usize) -> Form {
    let inner = |node: Option<Syntax>| {
        node.filter(|_| depth < MOST_LEVELS).map_or(Form::Any, |it| form(it, depth + 1))
    };
    match node.kind() {
        "primitive_type" => Form::Scalar,
        "type_identifier" if matches!(node.text(), "String" | "PathBuf") => Form::Scalar,
        "type_identifier" | "scoped_type_identifier" => Form::named(node.text()),
        "reference_type" => inner(node.field("type")),
        "generic_type" => {
            let head = node.field("type").map_or("", Syntax::text);
            let last = node.within("type_arguments").pop();
            match head.rsplit(':').next().unwrap_or(head) {
                "Option" | "Vec" | "Box" | "Arc" | "HashSet" | "BTreeSet" => inner(last),
                name if name.ends_with("Map") => {
                    inner(node.within("type_arguments").get(1).copied()).map()
                }
                _ if last.is_some_and(|it| it.kind() == "lifetime") => Form::named(head),
                _ => Form::Any,
            }
        }
        _ => Form::Any,
    }
}
