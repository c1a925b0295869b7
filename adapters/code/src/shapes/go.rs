//! Go: structs, by the tags of their fields.

use super::{Form, MOST_LEVELS, Table};
use crate::attributes::tags;
use crate::syntax::{Place, Syntax};

const FORMATS: &[&str] = &["yaml", "toml", "json", "mapstructure", "koanf", "ini", "hcl", "cfg"];

pub(crate) fn read<'a>(place: Place<'a, '_>) -> Option<(Syntax<'a>, Form)> {
    let node = Some(place.node).filter(|_| matches!(place.kind, "type_spec" | "type_alias"))?;
    let name = node.field("name")?;
    // It reads itself, in whatever way it likes.
    let is_custom =
        place.ancestors().last()?.node.text().contains(&format!("{}) Unmarshal", name.text()));
    let form = form(node.field("type")?, 0);
    Some((name, if is_custom { Form::either([form, Form::Any]) } else { form }))
}

fn form(node: Syntax, depth: usize) -> Form {
    let inner = |node: Option<Syntax>| {
        node.filter(|_| depth < MOST_LEVELS).map_or(Form::Any, |it| form(it, depth + 1))
    };
    match node.kind() {
        "pointer_type" | "slice_type" | "array_type" => inner(node.last()),
        "map_type" => inner(node.field("value")).map(),
        "type_identifier"
            if matches!(node.text(), "string" | "bool" | "int" | "int64" | "uint" | "float64") =>
        {
            Form::Scalar
        }
        "type_identifier" => Form::named(node.text()),
        // The package may be another project's, with a namesake of one of ours.
        "qualified_type" => Form::Named(node.text().into()),
        "struct_type" => {
            let mut table = Table { is_lenient: true, ..Table::default() };
            for field in node.first().map(Syntax::children).unwrap_or_default() {
                let (tags, names, form) =
                    (tags(field, FORMATS), field.fields("name"), inner(field.field("type")));
                let keys = tags
                    .iter()
                    .filter_map(|it| it.split(',').next())
                    .filter(|it| !matches!(*it, "" | "-"));
                let is_inline = tags.iter().any(|it| {
                    it.contains(",inline") || it.contains(",squash") || it.contains(",remain")
                });
                table.is_read |= !tags.is_empty();
                if is_inline || names.is_empty() && keys.clone().next().is_none() {
                    table.included.push(form.clone());
                }
                // A format for which it has no tag takes the name of the field.
                let is_untagged = keys.clone().next().is_none()
                    || !tags.iter().any(|it| it.starts_with('-'))
                        && tags.len() == 1
                        && field.text().contains("json:");
                let own = names.iter().map(|it| it.text()).filter(|_| is_untagged);
                table.keys.extend(keys.chain(own).map(|key| (key.into(), form.clone())));
            }
            table.into()
        }
        _ => Form::Any,
    }
}
