//! The shapes that data files give: a JSON Schema, and the values of a Helm chart.

use entailer_base::data::{Node, Value};
use entailer_base::uri;
use entailer_code::shapes::{Form, Shape, Table};
use entailer_workspace::inquiry::Inquiry;

pub(super) fn may_declare(file: &str, inquiry: &mut Inquiry) -> bool {
    let (folder, name) = uri::split(file);
    let is_it = match name {
        "values.yaml" => inquiry.kind(&uri::join(folder, "Chart.yaml")).is_some(),
        _ => uri::has_extension(name, &["json"]) && file.to_lowercase().contains("schema"),
    };
    // A schema in `1.2.0/` is kept for those who run that release.
    is_it && !folder.split('/').any(uri::is_version) && inquiry.is_of_the_project(file)
}

pub(super) fn shapes(file: &str, text: &str) -> Option<Vec<Shape>> {
    let name = uri::split(file).1;
    if name == "values.yaml" {
        return Some(vec![Shape {
            name: name.into(),
            range: 0..0,
            form: defaults(&Node::from_yaml(text).ok()?),
        }]);
    }
    let root = Node::from_json(text).ok()?;
    let definitions = ["$defs", "definitions"]
        .into_iter()
        .filter_map(|it| root.at(&[it]))
        .flat_map(Node::entries);
    let parts = definitions.map(|it| Shape {
        name: (*it.key).into(),
        range: it.key_range.clone(),
        form: schema(&it.node),
    });
    Some(
        [Shape { name: name.into(), range: 0..0, form: schema(&root) }]
            .into_iter()
            .chain(parts)
            .collect(),
    )
}

/// Labels and resources are given with a few keys for a start, so only the two top levels are closed.
fn defaults(root: &Node) -> Form {
    let table = |node: &Node, inner: &dyn Fn(&Node) -> Form| {
        let keys =
            Vec::from_iter(node.entries().iter().map(|it| ((*it.key).into(), inner(&it.node))));
        if keys.is_empty() { Form::Any } else { Table { keys, ..Table::default() }.into() }
    };
    table(root, &|node| table(node, &|_| Form::Any))
}

fn schema(node: &Node) -> Form {
    let all = |key: &str| node.at(&[key]).into_iter().flat_map(Node::items);
    let is_a_schema = |it: &&Node| !it.entries().is_empty();
    if let Some(path) = node.at(&["$ref"]).and_then(Node::text) {
        let name = path.strip_prefix("#/$defs/").or(path.strip_prefix("#/definitions/"));
        return name.filter(|it| !it.contains('.')).map_or(Form::Any, |it| Form::Named(it.into()));
    }
    let mut forms =
        Vec::from_iter(["anyOf", "oneOf", "allOf"].into_iter().flat_map(all).map(schema));
    forms.extend(["items", "then", "else"].into_iter().filter_map(|it| node.at(&[it])).map(schema));
    let values = all("enum").chain(node.at(&["const"]));
    forms.extend(values.map(|it| {
        if let Value::Quoted(text) = &it.value { Form::choice([&**text]) } else { Form::Scalar }
    }));
    if let Some(properties) = node.at(&["properties"]) {
        let keys =
            properties.entries().iter().map(|it| ((*it.key).into(), schema(&it.node))).collect();
        let is_read = node.at(&["additionalProperties"]).and_then(Node::text) == Some("false");
        forms.push(Table { keys, is_read, ..Table::default() }.into());
    }
    let patterns =
        node.at(&["patternProperties"]).into_iter().flat_map(Node::entries).map(|it| &it.node);
    let others = node
        .at(&["additionalProperties"])
        .filter(|it| is_a_schema(it) || it.text() == Some("true"));
    forms.extend(patterns.chain(others).map(|it| schema(it).map()));
    match node.at(&["type"]).and_then(Node::text) {
        Some("null") => Form::choice([]),
        Some("string" | "integer" | "number" | "boolean") if forms.is_empty() => Form::Scalar,
        _ => Form::either(forms),
    }
}
