use entailer_adapters::{Changes, Tree};

use crate::{check, folder, open, options};

/// Each mention, and whether the tree lacks it.
fn mentions(changes: &Changes) -> Vec<(&str, bool)> {
    let all = changes.iter().flat_map(|(_, facts)| &facts.as_ref().unwrap().mentions);
    all.map(|it| (it.name.as_str(), it.absence().is_some())).collect()
}

#[test]
fn a_link_is_reported_with_its_lookup_and_not_judged() {
    let dir = folder(&[("docs/a.md", "See [b](../b.txt) and [a](a.md).")]);
    let changes = open(dir.path()).1;
    assert_eq!(mentions(&changes), [("b.txt", true), ("docs/a.md", false)]);
    assert!(changes[0].1.as_ref().unwrap().document.statements.is_empty());
}

#[cfg(unix)]
#[test]
fn links_may_lead_through_symlinks_or_be_meant_from_one() {
    let dir = folder(&[("docs/a.md", "[x](LICENSE) [y](../out/x.md)"), ("LICENSE", "")]);
    std::os::unix::fs::symlink("docs/a.md", dir.path().join("README.md")).unwrap();
    std::os::unix::fs::symlink("../nowhere", dir.path().join("out")).unwrap();
    assert_eq!(mentions(&open(dir.path()).1), [("docs/LICENSE", false), ("out/x.md", false)]);
}

#[test]
fn written_claims_get_the_trees_word_in_their_scope() {
    let text =
        "```entailer\nscope s\nExists(\"./src/\") -> Exists(\"b\") | Exists(\"dist/c\")\n```";
    check(
        &[("docs/a.md", text), ("src/x", ""), (".gitignore", "dist")],
        &[
            "docs/a.md:3:1 [s] Exists(\"./src/\") → Exists(\"b\") ∨ Exists(\"dist/c\")",
            "docs/a.md [s] Exists(\"./src/\")",
            "docs/a.md [s] ¬Exists(\"b\")",
        ],
    );
}

#[test]
fn a_named_file_is_read_whatever_it_is_called() {
    let text = "[x](../b.md) [y](../gone.md)";
    let dir =
        folder(&[("tests/a.txt", text), ("b.md", ""), ("entailer.toml", "exclude = ['tests']")]);
    let path = dir.path().join("tests/a.txt");
    let (tree, changes) = Tree::open_file(&path, options()).unwrap();
    let uri = path.to_str().unwrap();
    assert_eq!(mentions(&changes), [("b.md", false), ("gone.md", true)]);
    assert_eq!(tree.source(uri).unwrap(), text);

    let error = Tree::open_file(dir.path(), options()).err().unwrap();
    assert!(error.to_string().ends_with("it is not a regular file"), "{error}");
}
