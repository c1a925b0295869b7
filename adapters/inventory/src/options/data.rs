//! Defaults that stand in data: Helm values, defaults files, the inputs of an action, an image's
//! environment and a shell's fallbacks.

use std::ops::Range;

use entailer_base::data::{Malformed, Node};
use entailer_base::uri;
use entailer_code::options::{Declaration, Initial, Kind, is_shouted};
use entailer_logic::Value;

/// `None` for a broken file.
type Reader = fn(&str) -> Option<Vec<Declaration>>;

pub fn reader(uri: &str) -> Option<Reader> {
    let name = uri::split(uri).1;
    let (stem, extension) = uri::split_extension(name);
    let has_defaults = stem == "values"
        || stem.split(['.', '-', '_']).any(|it| matches!(it, "default" | "defaults"));
    Some(match extension {
        "yml" | "yaml" if stem == "action" => inputs,
        "yml" | "yaml" if has_defaults => |text| keys(Node::from_yaml(text)),
        "json" if has_defaults => |text| keys(Node::from_json(text)),
        "toml" if has_defaults => |text| keys(Node::from_toml(text)),
        "yml" | "yaml" if stem.contains("compose") => |text| fallbacks(text, Kind::Preset),
        "sh" | "bash" => |text| fallbacks(text, Kind::Variable),
        _ if is_dockerfile(uri) => image_environment,
        _ => return None,
    })
}

pub fn is_dockerfile(uri: &str) -> bool {
    let name = uri::split(uri).1;
    name.split('.').any(|part| uri::is_one_of(part, &["Dockerfile", "Containerfile"]))
        && !name.ends_with("ignore")
}

fn declaration(kind: Kind, name: &str, value: Option<&str>, range: Range<usize>) -> Declaration {
    let initial = match value {
        Some("" | "null" | "~") => Initial::Unset,
        Some(text) if !text.contains(['$', '{']) => Initial::Value(Value::Text(text.into())),
        _ => Initial::Computed,
    };
    let (context, is_required, bounds, choices, help) = Default::default();
    Declaration {
        kind,
        name: name.into(),
        initial,
        range,
        context,
        is_required,
        bounds,
        choices,
        help,
    }
}

fn keys(root: Result<Node, Malformed>) -> Option<Vec<Declaration>> {
    /// Aliases can make a small file a huge tree.
    const MOST_KEYS: usize = 20_000;
    let root = root.ok()?;
    let (mut found, mut pending) = (Vec::new(), vec![(String::new(), &root)]);
    while let Some((prefix, node)) = pending.pop() {
        for entry in node.entries() {
            let path = format!("{prefix}{}", entry.key);
            found.push(declaration(Kind::Datum, &path, entry.node.text(), entry.range()));
            pending.push((path + ".", &entry.node));
        }
        (found.len() < MOST_KEYS).then_some(())?;
    }
    Some(found)
}

fn inputs(text: &str) -> Option<Vec<Declaration>> {
    let root = Node::from_yaml(text).ok()?;
    let inputs = root.at(&["inputs"]).map_or(&[][..], Node::entries).iter().map(|input| {
        let default = input.node.entry("default");
        let range = default.map_or(input.key_range.clone(), |it| it.range());
        let value = default.map_or(Some(""), |it| it.node.text());
        let is_required =
            default.is_none() && input.node.at(&["required"]).and_then(Node::text) == Some("true");
        Declaration { is_required, ..declaration(Kind::Datum, &input.key, value, range) }
    });
    Some(inputs.collect())
}

/// `${PORT:-80}`
fn fallbacks(text: &str, kind: Kind) -> Option<Vec<Declaration>> {
    let found = text.match_indices("${").filter_map(|(at, _)| {
        let rest = &text[at + 2..];
        let inside = &rest[..rest.bytes().take(200).position(|byte| byte == b'}')?];
        let (name, value) = inside.split_once(":-").or_else(|| inside.split_once(":="))?;
        is_shouted(name).then(|| declaration(kind, name, Some(value), at..at + inside.len() + 3))
    });
    Some(found.collect())
}

fn image_environment(text: &str) -> Option<Vec<Declaration>> {
    let mut found = Vec::new();
    for (range, words) in instructions(text, "ENV") {
        let pairs = match words[..] {
            [name, value] if !name.contains('=') => vec![(name, value)],
            _ => words.iter().filter_map(|word| word.split_once('=')).collect(),
        };
        let set = |(name, value)| declaration(Kind::Preset, name, Some(value), range.clone());
        found.extend(pairs.into_iter().map(set));
    }
    Some(found)
}

/// The bytes and the arguments of each instruction of a Dockerfile that has this keyword.
pub fn instructions<'t>(text: &'t str, keyword: &str) -> Vec<(Range<usize>, Vec<&'t str>)> {
    let (mut found, mut at, mut is_continued) = (Vec::<(Range<usize>, Vec<_>)>::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let range = at..at + line.trim_end().len();
        at += line.len();
        let code = line.split('#').next().unwrap_or_default().trim();
        if code.is_empty() {
            continue;
        }
        if !std::mem::replace(&mut is_continued, code.ends_with('\\')) {
            found.push((range.clone(), Vec::new()));
        }
        if let Some((whole, words)) = found.last_mut() {
            whole.end = range.end;
            words.extend(code.trim_end_matches('\\').split_whitespace());
        }
    }
    found.retain_mut(|(_, words)| {
        !words.is_empty() && words.remove(0).eq_ignore_ascii_case(keyword)
    });
    found
}
