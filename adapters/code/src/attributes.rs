//! Rust's attributes and Go's tags, which say what a field is called outside the code.

use crate::syntax::Syntax;

/// One `key` or `key = value` of an attribute.
pub(crate) struct Item<'a> {
    pub tool: &'a str,
    pub key: &'a str,
    pub value: Vec<Syntax<'a>>,
}

/// The items of all the attributes before an item, a field or a variant.
pub(crate) struct Attributes<'a>(Vec<Item<'a>>);

impl<'a> Item<'a> {
    pub fn string(&self) -> Option<&'a str> {
        self.value.first()?.string()
    }

    /// Each string of its value, at any depth.
    pub fn strings(&self) -> Vec<&'a str> {
        let quoted = self.value.iter().flat_map(|it| it.text().split('"').skip(1).step_by(2));
        quoted.collect()
    }
}

impl<'a> Attributes<'a> {
    pub fn of(node: Syntax<'a>) -> Self {
        let before = std::iter::successors(node.previous(), |it| it.previous());
        let before =
            before.take_while(|it| it.kind() == "attribute_item" || it.kind().ends_with("comment"));
        Self(before.filter_map(items).flatten().collect())
    }

    pub fn all<'s>(
        &'s self,
        tools: &'s [&str],
        keys: &'s [&str],
    ) -> impl Iterator<Item = &'s Item<'a>> {
        self.0.iter().filter(|it| tools.contains(&it.tool) && keys.contains(&it.key))
    }

    pub fn has(&self, tools: &[&str], keys: &[&str]) -> bool {
        self.all(tools, keys).next().is_some()
    }

    pub fn strings(&self, tools: &[&str], keys: &[&str]) -> Vec<&'a str> {
        self.all(tools, keys).flat_map(Item::strings).collect()
    }

    pub fn derives(&self, name: &str) -> bool {
        let is_it = |it: &Item| it.key == name || it.value.iter().any(|token| token.text() == name);
        self.0.iter().any(|it| it.tool == "derive" && is_it(it))
    }
}

pub(crate) fn items(attribute: Syntax<'_>) -> Option<Vec<Item<'_>>> {
    let attribute = attribute.first()?;
    let (tool, arguments) = (attribute.first()?.text(), attribute.field("arguments")?);
    if tool != "cfg_attr" {
        return items_of(tool, arguments);
    }
    let tokens = arguments.children();
    let inner = tokens.array_windows().filter(|[_, next]| next.kind() == "token_tree");
    Some(
        inner.filter_map(|[tool, arguments]| items_of(tool.text(), *arguments)).flatten().collect(),
    )
}

fn items_of<'a>(tool: &'a str, arguments: Syntax<'a>) -> Option<Vec<Item<'a>>> {
    let tokens = arguments.tokens();
    let inside = tokens.get(1..tokens.len().checked_sub(1)?)?;
    let items = inside.split(|token| token.text() == ",").filter_map(|tokens| {
        let value = match tokens.get(1..)? {
            [arguments] => arguments.children(),
            rest => rest.get(1..).unwrap_or_default().to_vec(),
        };
        Some(Item { tool, key: tokens.first()?.text(), value })
    });
    Some(items.collect())
}

/// A name as serde and clap write it under a `rename_all`.
pub(crate) fn renamed(name: &str, rule: Option<&str>) -> String {
    let name = name.trim_start_matches("r#");
    match rule.unwrap_or_default() {
        "lowercase" | "lower" => name.to_lowercase(),
        "UPPERCASE" | "UPPER" => name.to_uppercase(),
        "PascalCase" => heck::AsUpperCamelCase(name).to_string(),
        "camelCase" => heck::AsLowerCamelCase(name).to_string(),
        "snake_case" | "snake" => heck::AsSnakeCase(name).to_string(),
        "SCREAMING_SNAKE_CASE" => heck::AsShoutySnakeCase(name).to_string(),
        "kebab-case" | "kebab" => heck::AsKebabCase(name).to_string(),
        "SCREAMING-KEBAB-CASE" => heck::AsShoutyKebabCase(name).to_string(),
        _ => name.to_owned(),
    }
}

/// The value of each tag of a field that has one of these keys.
pub(crate) fn tags<'a>(field: Syntax<'a>, keys: &[&str]) -> Vec<&'a str> {
    let mut parts = field.field("tag").map_or("", |it| it.text().trim_matches('`')).split('"');
    let pairs = std::iter::from_fn(|| Some((parts.next()?, parts.next()?)));
    pairs
        .filter(|(key, _)| keys.contains(&key.trim().trim_end_matches(':')))
        .map(|it| it.1)
        .collect()
}

pub(crate) fn tag<'a>(field: Syntax<'a>, keys: &[&str]) -> Option<&'a str> {
    tags(field, keys).first().copied()
}
