use std::collections::BTreeMap;

use crate::samples::{COMPARE, CONSEQUENT, awkward, change, shop, translated};
use crate::support::{block, tree};
use crate::{is_command, print, view};

struct Annotation {
    level: String,
    properties: BTreeMap<String, String>,
    message: String,
}

/// Reads each line as the runner of GitHub Actions does.
fn parse(output: &str) -> Vec<Annotation> {
    let data = |text: &str| text.replace("%0D", "\r").replace("%0A", "\n").replace("%25", "%");
    let annotation = |line: &str| {
        let (command, message) = line.strip_prefix("::").unwrap().split_once("::").unwrap();
        let (level, properties) = command.split_once(' ').unwrap();
        let properties = properties.split(',').map(|pair| pair.split_once('=').unwrap());
        let unescape = |(key, value): (&str, &str)| {
            (key.into(), data(&value.replace("%3A", ":").replace("%2C", ",")))
        };
        Annotation {
            level: level.into(),
            properties: properties.map(unescape).collect(),
            message: data(message),
        }
    };
    output.lines().map(annotation).collect()
}

#[test]
fn each_finding_is_pinned_to_its_words_and_names_its_other_sides() {
    let annotations = parse(&view(shop().path(), "--format github"));
    assert_eq!(
        Vec::from_iter(annotations.iter().map(|it| &*it.level)),
        ["error", "error", "error", "notice"]
    );
    let Annotation { properties, message, .. } = &annotations[1];
    assert_eq!(
        ["title", "file", "line", "endLine", "col", "endColumn"].map(|key| &*properties[key]),
        ["Entailer: contradiction/claims", "README.md", "7", "7", "1", "17"]
    );
    assert!(message.contains("\ndocs/health checks #1.md:4: health → request\n"), "{message}");
}

#[test]
fn what_a_change_introduced_comes_first() {
    let annotations =
        parse(&view(change().path(), &format!("{COMPARE} --gate introduced --format github")));
    let outline = |it: &Annotation| {
        format!("{} {} {}", it.level, it.properties["file"], it.properties["title"])
    };
    assert_eq!(
        Vec::from_iter(annotations.iter().map(outline)),
        [
            "error head/z.md Entailer: contradiction/claims",
            "warning head/a.md Entailer: contradiction/claims (pre-existing)"
        ]
    );
}

#[test]
fn a_verdict_with_no_file_is_announced_and_a_clean_one_is_not() {
    let root = translated("low");
    let invalid = parse(&view(root.path(), &format!("{CONSEQUENT} --format github")));
    assert!(invalid[0].level == "error" && !invalid[0].properties.contains_key("file"));
    assert_eq!(
        parse(&view(root.path(), "check --ir ir.json --format github"))[0].properties["title"],
        "Entailer: UNKNOWN"
    );
    let clean = print(root.path(), "--format github", &[]);
    assert_eq!((clean.code, &*clean.out), (0, ""));
}

#[test]
fn more_than_github_shows_is_said_first() {
    let claims = String::from_iter((0..11).map(|n| format!("p{n} & ~p{n}\n")));
    let annotations =
        parse(&view(tree(&format!("--- a.md\n{}", block(&claims))).path(), "--format github"));
    assert!(annotations.len() == 12 && annotations[0].message.contains("11 findings"));
}

#[test]
fn text_from_a_file_starts_no_command_and_sets_no_property() {
    let output = view(awkward().path(), "--format github");
    assert!(!output.contains(is_command));
    let annotations = parse(&output);
    assert_eq!(annotations.len(), 2);
    assert_eq!(annotations[0].properties["file"], "a,b:<i>&\"'`[x](1)\u{fffd}%0A.md");
    assert!(annotations[0].message.contains("%0A::error::x"));
}
