//! What is found in a package depends neither on its name nor on packages that it has nothing to
//! do with.

use crate::support::{outline, report, run, tree, write};

/// One fault of each kind.
const PACKAGE: &str = r#"
--- HOME/package.json
{"name": "drip", "engines": {"node": ">=20"}, "scripts": {"build": "x"}}
--- HOME/README.md
Requires Node 16 or later. See the [guide](docs/gone.md).

Rows come from `loadRows()` in `src/rows.js`.

`DRIP_JOBS` defaults to 4.

Set `DRIP_CACHE_DIR` to move the cache.
--- HOME/CONTRIBUTING.md
Run `npm run check:types`.
--- HOME/src/rows.js
export function readShelves() {}
const jobs = process.env.DRIP_JOBS ?? 8;
"#;

const RIVAL: &str =
    "function loadRows() {}\nprocess.env.DRIP_CACHE_DIR; process.env.DRIP_JOBS ?? 4;";

fn found_in(home: &str, root: &tempfile::TempDir) -> Vec<String> {
    outline(&report(root.path(), "").1).iter().map(|it| it.replace(home, "HOME")).collect()
}

#[test]
fn the_name_of_a_package_changes_nothing() {
    let found = |home: &str| found_in(home, &tree(&PACKAGE.replace("HOME", home)));
    let expected = found("packages/drip");
    assert_eq!(expected.len(), 6, "{expected:#?}");
    for name in "blog plans design reports prompts migration legacy test demo spec de v2".split(' ')
    {
        assert_eq!(found(&format!("packages/{name}")), expected, "{name}");
    }
    for name in ["blog", "plans", "notes"] {
        assert_eq!(found(name), expected, "{name}");
    }
    for home in ["tests/fixtures/drip", "examples/drip", "vendor/drip"] {
        assert!(found(home).len() <= 1, "{home}");
    }
}

#[test]
fn unrelated_packages_change_nothing_however_many_there_are() {
    let root = tree(&PACKAGE.replace("HOME", "packages/drip"));
    let expected = found_in("packages/drip", &root);
    for n in 0..310 {
        let manifest = format!(r#"{{"name": "other-{n}", "scripts": {{"check:types": "x"}}}}"#);
        write(root.path(), &format!("packages/other-{n}/package.json"), manifest);
        write(root.path(), &format!("packages/other-{n}/src/rows.js"), RIVAL);
    }
    assert_eq!(found_in("packages/drip", &root), expected);
}

#[test]
fn a_package_that_is_related_or_named_may_declare_a_name() {
    let page = "Rows come from `loadRows()` in `src/rows.js`.";
    for (own, other, words, code) in [
        ("", "", "", 1),
        (r#""store": "1""#, "", "", 0),
        ("", r#""drip": "1""#, "", 0),
        ("", "", "The store has them.", 0),
    ] {
        let root = tree(&format!(
            r#"--- a/package.json
{{"name": "drip", "dependencies": {{{own}}}}}
--- a/README.md
{page} {words}
--- a/src/rows.js
--- b/package.json
{{"name": "store", "dependencies": {{{other}}}}}
--- b/rows.js
{RIVAL}"#
        ));
        assert_eq!(run(root.path(), "").0, code, "{own} {other} {words}");
    }
}

#[test]
fn an_including_page_is_found_among_any_number_of_others() {
    let root = tree(
        "--- a/reference.md\n[x](../other.md)\n--- a/site/p.md\n<!-- include: a/reference.md -->",
    );
    (0..300).for_each(|n| write(root.path(), &format!("0/p{n}.md"), "See the reference."));
    assert_eq!(run(root.path(), "").0, 0);
}

#[test]
fn a_folder_is_not_named_by_part_of_a_word() {
    let files = "--- a/setup.py\n--- a/Makefile\nall:\n--- tall/Makefile\n%:\n--- a/CONTRIBUTING.md\nRun `make lint`.";
    for (words, code) in [("Installment one.", 1), ("Go to `tall/` first.", 0)] {
        assert_eq!(run(tree(&format!("{files} {words}")).path(), "").0, code, "{words}");
    }
}

#[test]
fn a_solution_or_a_cmake_project_is_not_excused_by_its_neighbour() {
    for build in ["--- a/Kiln.sln", "--- a/CMakeLists.txt\nproject(kiln)\n--- a/LICENSE"] {
        let alone = format!(
            "{build}\n--- a/README.md\nCall `fire_kiln_now()`.\n--- a/src/kiln.py\ndef fire_kilns_now():\n    pass"
        );
        let beside = format!(
            "{alone}\n--- b/package.json\n{{\"name\": \"glaze\"}}\n--- b/a.js\nfunction fire_kiln_now() {{}}"
        );
        let [alone, beside] =
            [alone, beside].map(|it| outline(&report(tree(&it).path(), "repo").1));
        assert_eq!((alone.len(), &alone), (1, &beside), "{build}");
    }
}
