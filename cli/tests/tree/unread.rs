//! What was not read never passes as clean, and nothing of the user's is written over.

use crate::support::{block, outline, report, run, tree, write};

#[test]
fn a_current_page_that_cannot_be_read_is_unknown_in_every_format() {
    for content in ["a\0".to_owned(), "a".repeat(17 << 20)] {
        let root = tree("--- a.md");
        write(root.path(), "CHANGELOG.md", &content);
        for format in ["text", "json", "github", "sarif", "markdown", "html"] {
            let (code, text) = run(root.path(), &format!("--format {format}"));
            assert!(code == 0 && text.contains("CHANGELOG"), "{format}: {text}");
        }
        write(root.path(), "docs/guide.md", &content);
        for format in ["text", "json", "github", "sarif", "markdown", "html"] {
            let (code, text) = run(root.path(), &format!("--format {format}"));
            assert!(code == 3 && text.contains("guide"), "{format}: {text}");
        }
        write(root.path(), "entailer.toml", "exclude = ['docs']");
        assert_eq!(run(root.path(), "").0, 0);
    }
}

#[test]
fn so_is_a_lens_a_policy_a_lock_or_a_baseline() {
    for path in [".entailer/domains/a.yaml", "a.limn", "entailer.lock", ".entailer/baseline.json"] {
        let (code, report) = report(tree(&format!("--- {path}\n\0")).path(), "");
        assert_eq!((code, outline(&report)), (3, vec![format!("unread {path}:1")]));
    }
}

#[test]
fn an_include_must_match_some_document() {
    for (include, folder, code) in [
        ("'doc/**'", ".", 2),
        ("'doc/**', '*.toml'", ".", 2),
        ("'doc/**', 'docs'", ".", 0),
        ("'docs'", "notes", 2),
        ("'docs'", "src", 0),
    ] {
        let files = "--- docs/a.md\n--- notes/a.md\n--- src/a.py\n--- Cargo.toml";
        let root = tree(&format!("{files}\n--- entailer.toml\n\ninclude = [{include}]"));
        let (found, text) = run(root.path(), folder);
        assert_eq!(found, code, "{include}: {text}");
        assert_eq!(text.contains("matches no document"), code == 2, "{text}");
    }
}

#[test]
fn a_claim_is_decided_however_many_files_its_page_needs() {
    let root = tree("");
    let mut page = String::new();
    for n in 0..70 {
        let body = if n < 69 { format!("second_{n}()") } else { "pass".into() };
        let source = format!("def first_{n}():\n    {body}\ndef second_{n}():\n    pass\n");
        write(root.path(), &format!("m{n}.py"), source);
        page += &format!("`first_{n}()` calls `second_{n}()`.\n\n");
    }
    write(root.path(), "README.md", page);
    assert_eq!(outline(&report(root.path(), "").1), ["false-code-claim README.md:139 m69.py:1"]);
}

#[test]
fn a_claim_that_a_limit_cuts_short_is_undecided() {
    let root = tree(
        "--- README.md\n`start_up()` does not call `shut_down()`.\n--- m0.py\ndef shut_down(): pass",
    );
    for n in 1..300 {
        write(root.path(), &format!("m{n}.py"), format!("from m{} import shut_down", n - 1));
    }
    write(root.path(), "a.py", "from m299 import shut_down\ndef start_up(): shut_down()");
    let (code, report) = report(root.path(), "");
    assert!(matches!(code, 1 | 3) && outline(&report).len() == 1, "{report}");
}

#[test]
fn a_default_that_only_a_huge_file_declares_is_unknown() {
    let root = tree("--- README.md\n`LOOM_JOBS` defaults to 4.");
    let source = "import os\nos.environ.get('LOOM_JOBS', 8)\n";
    write(root.path(), "big.py", source.to_owned() + &"x = 1\n".repeat(200_000));
    let (code, found) = report(root.path(), "");
    assert_eq!((code, outline(&found)), (3, vec!["unread big.py:1 README.md:1".to_owned()]));
    write(root.path(), "small.py", source);
    assert_eq!(outline(&report(root.path(), "").1), ["contradiction README.md:1 small.py:2"]);
}

#[test]
fn source_that_cannot_be_parsed_is_still_searched_for_names() {
    for padding in ["\0".to_owned(), " ".repeat(17 << 20)] {
        let root = tree("--- README.md\nSee `load_rows()` in `a.py`.\n--- a.py");
        for (name, code) in [("load_rows", 0), ("other", 1)] {
            write(root.path(), "b.py", format!("def {name}(): pass\n{padding}"));
            assert_eq!(run(root.path(), "").0, code, "{name}");
        }
    }
}

#[test]
fn prose_past_a_limit_counts_as_not_read_and_fails_nothing() {
    for words in [200, 5_000] {
        let root =
            tree(&format!("--- a.md\nServers must log {}.", "each big request ".repeat(words / 3)));
        let (code, text) = run(root.path(), "");
        assert!(code == 0 && text.contains("a.md:1 was not checked"), "{text}");
        let share = &report(root.path(), "claims").1["requirements"];
        assert_eq!((&share["distinct"], &share["read"]), (&1.into(), &0.into()));
    }
}

#[test]
fn a_proof_file_replaces_only_a_proof_file() {
    let root = tree(&format!("--- a.md\n{}--- package.json\n{{}}\n--- a.py", block("p\n~p")));
    write(root.path(), "empty.md", "");
    for path in ["a.md", "package.json", "a.py", "empty.md"] {
        let before = std::fs::read(root.path().join(path)).unwrap();
        assert_eq!(run(root.path(), &format!("--proof-file {path}")).0, 2, "{path}");
        assert_eq!(std::fs::read(root.path().join(path)).unwrap(), before);
    }
    for _ in 0..2 {
        assert_eq!(run(root.path(), "--proof-file proofs.json").0, 1);
    }
}
