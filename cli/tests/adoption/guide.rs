use std::path::Path;

use crate::support::{report, run, write};

/// Writes the files of an example, each of which is a fence under its name.
fn save(root: &Path, example: &str) {
    let mut lines = example.lines();
    while let Some(line) = lines.next() {
        let Some(path) = line.strip_prefix('`').and_then(|it| it.strip_suffix('`')) else {
            continue;
        };
        let fence = lines.nth(1).unwrap().trim_end_matches(char::is_alphabetic);
        let text: Vec<&str> = lines.by_ref().take_while(|line| *line != fence).collect();
        write(root, path, text.join("\n") + "\n");
    }
}

#[test]
fn each_bad_example_gives_its_finding_and_each_good_one_gives_none() {
    let mut wrong = Vec::new();
    for entry in report(Path::new("."), "explain").1.as_array().unwrap() {
        let (name, examples) =
            (entry["name"].as_str().unwrap(), entry["examples"].as_str().unwrap());
        let (bad, good) = examples.split_once("### Good").unwrap_or_else(|| panic!("{name}"));
        let command =
            bad.split_once("With `entailer ").map_or("", |(_, it)| it.split('`').next().unwrap());
        let root = tempfile::tempdir().unwrap();
        let [bad, good] = [bad, good].map(|example| {
            save(root.path(), example);
            let report = report(root.path(), command).1;
            let names =
                |finding: &serde_json::Value| [finding["name"].clone(), finding["check"].clone()];
            Vec::from_iter(report["findings"].as_array().unwrap().iter().flat_map(names))
        });
        if !bad.iter().any(|it| it == name) || !good.is_empty() {
            wrong.push(format!("{name}: {bad:?}, then {good:?}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_name_is_found_in_any_spelling_or_the_nearest_is_suggested() {
    let (code, text) = run(Path::new("."), "explain Dead-Forbid");
    assert!(code == 0 && text.starts_with("## dead_forbid\n\nThe condition"), "{text}");
    let (code, text) = run(Path::new("."), "explain dead-rul");
    assert!(code == 2 && text.contains("did you mean `dead-rule`?"), "{text}");
}
