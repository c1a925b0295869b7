//! The keys and values of `entailer.toml`, for its parser and for editors.

use entailer_logic::Grade;
use entailer_report::{Check, FindingName, Label, Severity};
use serde_json::{Map, Value, json};

use crate::role::Role;
use entailer_facts::triage::Choice;

/// What `entailer init` writes.
pub const TEMPLATE: &str = include_str!("template.toml");

pub(super) const VERSION: u32 = 1;

pub(super) const OVERRIDE_KEYS: [&str; 4] = ["paths", "select", "ignore", "severity"];
pub(super) const KEYS: [&str; 14] = [
    "version",
    "extend",
    "select",
    "ignore",
    "overrides",
    "include",
    "exclude",
    "floor",
    "max-overlap",
    "roles",
    "scopes",
    "aliases",
    "severity",
    "policies",
];

pub(super) const FLOORS: [(&str, Grade); 3] =
    [("stated", Grade::Stated), ("read", Grade::Read), ("model", Grade::Model)];

/// The table within `[severity]` in which any name may stand.
pub(super) const TEAM_RULES: &str = Choice::RULES;

pub const MOST_OVERLAP: usize = 1000;

/// `None` turns a finding off.
pub(super) fn levels() -> impl Iterator<Item = (&'static str, Option<Severity>)> {
    Severity::ALL.iter().map(|&severity| (severity.name(), Some(severity))).chain([("off", None)])
}

/// The JSON Schema of the file.
pub fn schema() -> Value {
    let texts = json!({"type": "array", "items": {"type": "string"}});
    let list =
        |about: &str| json!({"description": about, "type": "array", "items": {"type": "string"}});
    let table = |about: &str, values: &Value| json!({"description": about, "type": "object", "additionalProperties": values});
    let closed = |about: &str, keys: Map<String, Value>| json!({"description": about, "type": "object", "properties": keys, "additionalProperties": false});
    let level = |about: &str, may_gate: bool| {
        let allowed =
            levels().filter(|(_, it)| may_gate || it.is_none_or(|it| it > Severity::Major));
        json!({"description": about, "enum": Vec::from_iter(allowed.map(|(name, _)| name))})
    };
    let names = FindingName::ALL.iter().map(|&name| (Label::from(name), name.meaning()));
    let severities = (names.filter(|(label, _)| !label.is_obstacle()))
        .map(|(label, meaning)| (label.to_string(), level(meaning, !label.is_hint())))
        .chain(Check::apart_from_findings().map(|it| (it.to_string(), level(it.meaning(), true))))
        .chain([(TEAM_RULES.into(), table("The findings of your own rules.", &level("", true)))]);
    let roles = Role::ALL.iter().map(|role| (role.name().to_owned(), texts.clone()));
    let aliases =
        json!({"anyOf": [texts, table("The aliases of the scope of this name.", &texts)]});
    let severity =
        closed("For a check or a kind of finding, how grave it is.", severities.collect());
    let checks = |about: &str| json!({"description": about, "type": "array", "items": {"enum": Vec::from_iter(Choice::names())}});
    let (select, ignore) =
        (checks("Only these checks are run."), checks("These checks are not run."));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": super::FILE_NAME,
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "version": {"description": "The version of this format.", "const": VERSION},
            "include": list("Only files that match one of these globs are checked."),
            "exclude": list("Files that match one of these globs are not checked."),
            "floor": {
                "description": "The weakest grade of finding that fails the run.",
                "enum": FLOORS.map(|(name, _)| name),
            },
            "max-overlap": {
                "description": "The most conflicts to show of a group that shares claims.",
                "type": "integer", "minimum": 1, "maximum": MOST_OVERLAP,
            },
            "roles": closed("For a role, globs of the documents that have it.", roles.collect()),
            "scopes": table("For a scope, globs of the documents that share it.", &texts),
            "aliases": table("For a symbol, its other names.", &aliases),
            "severity": severity,
            "extend": {"description": "The path of a file whose settings these add to.", "type": "string"},
            "select": select,
            "ignore": ignore,
            "overrides": {
                "description": "Settings for some paths only. The last that matches wins.",
                "type": "array",
                "items": {
                    "type": "object",
                    "additionalProperties": false,
                    "required": ["paths"],
                    "properties": {
                        "paths": list("Globs of the files that it is for."),
                        "select": {"$ref": "#/properties/select"},
                        "ignore": {"$ref": "#/properties/ignore"},
                        "severity": {"$ref": "#/properties/severity"},
                    },
                },
            },
            "policies": table("For a group, globs of the policies that are checked as one.", &texts),
        },
    })
}

#[cfg(test)]
#[test]
fn the_schema_has_the_keys_that_the_parser_takes() {
    let schema = schema();
    let keys = schema["properties"].as_object().unwrap().keys().map(String::as_str);
    assert_eq!(std::collections::BTreeSet::from_iter(keys), KEYS.into());
}
