//! Manifests that are broken, oddly saved or edited.

use std::collections::BTreeMap;

use crate::support::watch::{Watch, by_fingerprint, save};
use crate::support::{report, run, tree, write};
use crate::{described, findings};

const README: &str = "# Café\n\nNeeds Node 16+ and Rust 1.60+. Run `npm run gone`, `make gone` and `just gone`.\n\n[x](lost.md)\n";

#[test]
fn a_broken_manifest_is_reported_as_unread_and_the_run_goes_on() {
    let deep = format!("{{\"a\": {}", "[".repeat(100_000));
    for (name, text, place) in [
        ("package.json", "{\"scripts\": {\n\"a\": }", "line 2"),
        ("package.json", &deep, "line 1"),
        ("Cargo.toml", "[package]\nrust-version = 1.80.0", "line 2"),
        ("pyproject.toml", "[project", "line 1"),
        ("go.mod", "module a\nrequire (\n", "line 2"),
        ("Makefile", "a:\nifdef X\nb:", "line 2"),
        ("justfile", "a:\nx := \"open", "line 2"),
    ] {
        let root = tree(&format!("--- README.md\n{README}\n--- {name}\n{text}"));
        let (code, report) = report(root.path(), "");
        let found = described(&report);
        assert_eq!((code, &*found[0]), (1, "README.md:5: lost.md is not in the tree"));
        // The page makes a claim about each of these, which is now undecided.
        let is_needed = ["package.json", "Cargo.toml", "Makefile", "justfile"].contains(&name);
        assert_eq!(found.len(), 1 + usize::from(is_needed), "{found:?}");
        let (_, view) = run(root.path(), "");
        let verb = if is_needed { "not read" } else { "skipped" };
        assert!(view.contains(&format!("{name} was {verb}: {place}")), "{view}");
    }
}

#[test]
fn the_manifest_of_a_fixture_is_not_read() {
    let (code, view) = run(tree("--- tests/broken/package.json\n{").path(), "");
    assert!(code == 0 && !view.contains("skipped"), "{view}");
}

#[test]
fn line_ends_and_byte_order_marks_change_nothing() {
    let files = [
        ("README.md", README),
        ("package.json", "{\n\"engines\": {\"node\": \">=20\"}\n}\n"),
        ("Cargo.toml", "[package]\nname = \"é\"\nrust-version = \"1.80\"\n"),
        ("Makefile", "a \\\n b:\n\ttrue\n"),
        ("justfile", "a:\n  true\n"),
    ];
    let clean = findings(&files.map(|(name, text)| format!("--- {name}\n{text}")).concat());
    assert_eq!(clean.len(), 6, "{clean:#?}");
    let root = tree("");
    files.iter().for_each(|(name, text)| {
        write(root.path(), name, format!("\u{feff}{}", text.replace('\n', "\r\n")))
    });
    assert_eq!(described(&report(root.path(), "").1), clean);
}

#[test]
fn a_watcher_follows_the_files_that_answer_a_page() {
    let root = tree(
        "--- README.md\nNeeds Go 1.22+. Run `make lint`.\n\nLicense: MIT\n--- go.mod\ngo 1.22\n\
         --- Makefile\ninclude go.mk\n--- go.mk\nlint:",
    );
    let mut watch = Watch::start(root.path());
    for (path, text, count) in [
        ("go.mod", "go 1.24", 1),
        ("go.mk", "vet:", 2),
        ("COPYING", "Apache License 2.0", 3),
        ("go.mod", "go (", 3),
    ] {
        save(root.path(), path, text);
        let cold: BTreeMap<_, _> = by_fingerprint(&report(root.path(), "").1["findings"]).collect();
        assert_eq!(cold.len(), count, "{path}");
        while watch.findings != cold {
            watch.next();
        }
    }
}
