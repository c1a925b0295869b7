use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};

use entailer_adapters::{Options, Tree};

use crate::{folder, open, options, write};

fn manifest(root: &Path) -> Vec<String> {
    open(root).0.manifest().iter().map(|entry| format!("{} {}", entry.uri, entry.role)).collect()
}

fn selected(root: &Path) -> Vec<String> {
    open(root).1.iter().map(|(uri, _)| uri.to_string()).collect()
}

#[test]
fn ignore_files_count_without_git_and_hidden_folders_are_read() {
    let dir = folder(&[
        (".gitignore", "\u{feff}build/\r\n*.tmp.md\r\n"),
        ("build/a.md", ""),
        ("a.tmp.md", ""),
        ("docs/.gitignore", "!keep.tmp.md"),
        ("docs/keep.tmp.md", ""),
        (".github/a.md", ""),
        (".git/a.md", ""),
        ("é b.markdown", ""),
        ("main.rs", ""),
    ]);
    assert_eq!(selected(dir.path()), [".github/a.md", "docs/keep.tmp.md", "é b.markdown"]);
}

#[test]
fn a_subfolder_inherits_ignores_unless_they_hide_it() {
    let dir = folder(&[
        (".git/HEAD", ""),
        (".gitignore", "gen.md\nout/"),
        ("docs/gen.md", ""),
        ("docs/a.md", ""),
        ("out/gen.md", ""),
    ]);
    write(dir.path(), "docs/entailer.toml", "");
    assert_eq!(selected(&dir.path().join("docs")), ["a.md"]);
    assert_eq!(selected(&dir.path().join("out")), ["gen.md"]);
}

#[test]
fn globs_are_relative_to_the_settings_file() {
    let dir = folder(&[
        ("entailer.toml", "include = ['*.md', './docs/']\nexclude = ['docs/old/**', '**/skip.md']"),
        ("a.md", ""),
        ("other/a.md", ""),
        ("docs/a.md", ""),
        ("docs/old/a.md", ""),
        ("docs/old/skip.md", ""),
    ]);
    assert_eq!(selected(dir.path()), ["a.md", "docs/a.md"]);
    assert_eq!(manifest(&dir.path().join("docs")), manifest(dir.path()));
    assert_eq!(selected(&dir.path().join("docs/old")), ["a.md"]);
}

#[test]
fn a_glob_matches_however_an_accent_is_stored() {
    let dir = folder(&[("entailer.toml", "exclude = ['caf\u{e9}.md']"), ("cafe\u{301}.md", "")]);
    assert_eq!(selected(dir.path()), [""; 0]);
}

#[test]
fn bad_settings_are_located() {
    for (text, expected) in [
        ("\nexclued = []", "2:1: unknown key `exclued`; did you mean `exclude`?"),
        ("[colour]", "1:2: unknown key `colour`; the keys are"),
        ("include = ['a', 'b[']", "1:17: \"b[\" is not a glob: unclosed character class"),
        ("include = ['!a']", "1:12: \"!a\" is not a glob: `!` does not negate"),
        ("include = 'a'", "1:11: expected a list of globs"),
        ("```toml\ninclude = []\n```", "Markdown fence"),
        ("include = [“a]", "curly quotes"),
    ] {
        let dir = folder(&[("entailer.toml", text)]);
        let error = Tree::open(dir.path(), options()).err().unwrap().to_string();
        assert!(error.contains("entailer.toml:") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_root_that_is_no_folder_is_an_error() {
    let dir = folder(&[("a.md", "")]);
    for name in ["a.md", "missing"] {
        let error = Tree::open(&dir.path().join(name), options()).err().unwrap().to_string();
        assert!(error.starts_with("cannot read the folder") && error.contains(name), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn what_cannot_be_read_is_skipped_with_the_reason() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let outside = folder(&[("secret.md", "")]);
    let dir = folder(&[("binary.md", "\0\0\0\0\u{1}"), ("good.md", "")]);
    let path = |name| dir.path().join(name);
    File::create(path("huge.md")).unwrap().set_len(17 << 20).unwrap();
    symlink(outside.path().join("secret.md"), path("link.md")).unwrap();
    symlink(outside.path(), path("linked")).unwrap();
    symlink(".", path("loop")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(path("pipe.md")).status().unwrap().success());
    write(dir.path(), &format!("{}a.md", "d/".repeat(102)), "");
    // Not every file system allows such a name.
    let is_misnamed =
        File::create(dir.path().join(std::ffi::OsStr::from_bytes(b"z\xff.md"))).is_ok();

    let (tree, _) = open(dir.path());
    let skipped = tree.manifest().into_iter().filter(|entry| !entry.included);
    let mut expected = vec![
        "it holds a NUL character, so it is binary, or UTF-16 without a byte order mark",
        "the folder cannot be listed: it is more than 100 folders deep",
        "it has 17825792 bytes, and the limit is 16 MiB",
        "it is a symbolic link, which is not followed",
        "it is not a regular file",
    ];
    expected.extend(is_misnamed.then_some("its name is not valid Unicode"));
    assert_eq!(skipped.map(|entry| entry.reason).collect::<Vec<_>>(), expected);
    assert_eq!(tree.source("link.md"), None);
}

#[test]
fn roles_come_from_paths_and_statuses() {
    for (uri, text, role) in [
        ("README.md", "Status codes are listed below.", "documentation"),
        ("docs/latest-news-api.md", "", "documentation"),
        ("src/id/a.md", "", "documentation"),
        ("docs/id/a.md", "", "translation"),
        ("AGENTS.md", "", "agent-instructions"),
        ("pkg/CHANGELOG.md", "", "changelog"),
        ("Release_Notes.md", "", "changelog"),
        ("site/_posts/a.md", "", "blog"),
        ("docs/migrating-to-v2.md", "", "migration-guide"),
        ("oteps/1.md", "", "proposal"),
        ("specs/007-cache/tasks.md", "", "proposal"),
        (".kiro/specs/cache/tasks.md", "", "proposal"),
        ("specs/007-cache/spec.md", "", "documentation"),
        ("ai-plans/cache.md", "", "proposal"),
        ("docs/cache-todo.md", "", "proposal"),
        ("assets/VENDORED.md", "", "vendored"),
        (".rule-cache/rules/a.md", "", "vendored"),
        (".github/a.md", "", "documentation"),
        ("docs/RUN-TRACKER.md", "", "blog"),
        ("a.md", "# A\n\n> [!WARNING]\n> **Deprecated - kept for reference.**", "superseded"),
        ("a.md", "# A\n\n> Deprecated options are listed last.", "documentation"),
        ("backlog/a.md", "", "proposal"),
        ("work/a.md", "---\nstatus: Done\n---", "proposal"),
        ("grammars/syntax_test_markdown.md", "", "fixture"),
        ("release.md", "---\n# 2 - Release\n---\n\n# Release Notes", "changelog"),
        ("release.md", "# Release\n\n## Changelog", "documentation"),
        ("docs/@v1/a.md", "", "versioned"),
        ("docs/tasks.md", "", "documentation"),
        ("DESIGN.md", "# Cache\n\n**Status:** Draft", "proposal"),
        ("DESIGN.md", "# Cache", "documentation"),
        ("READMEv4.md", "", "versioned"),
        ("README-v4.md", "", "versioned"),
        ("skills/a/evals/case.md", "", "fixture"),
        ("app/_generated/rules.md", "", "vendored"),
        ("adr/1.md", "# 1\n\n## Status\n\nSuperseded by 2", "superseded"),
        ("adr/1.md", "---\nstatus: \"deprecated\"\n---", "superseded"),
        ("adr/1.md", "# 1\n\n**Status**: Proposed", "proposal"),
        ("adr/1.md", "## Status\n\nAccepted\n\nSupersedes 0", "documentation"),
        ("docs/tutorials/a.md", "", "tutorial"),
        ("src/__fixtures__/a.md", "", "fixture"),
        ("third_party/x/AGENTS.md", "", "vendored"),
        ("docs/v1.2/a.md", "", "versioned"),
        ("spec/2025-06-18/a.md", "", "versioned"),
        ("README.zh-CN.md", "", "translation"),
        ("docs/ja/a.md", "", "translation"),
        ("docs/fil-PH/a.md", "", "translation"),
        ("ThirdPartyNotices.md", "", "vendored"),
        ("docs/integrations/a.md", "", "tutorial"),
        ("integrations/a/README.md", "", "documentation"),
    ] {
        assert_eq!(manifest(folder(&[(uri, text)]).path()), [format!("{uri} {role}")]);
    }
}

#[test]
fn progress_counts_each_document() {
    let dir = folder(&[("a.md", ""), ("b.md", ""), ("c.txt", "")]);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let progress = Arc::new(move |read, total| log.lock().unwrap().push((read, total)));
    Tree::open(dir.path(), Options { progress: Some(progress), ..options() }).unwrap();
    seen.lock().unwrap().sort();
    assert_eq!(*seen.lock().unwrap(), [(1, 2), (2, 2)]);
}
