//! The tree is what git says it is, however it was checked out.

use std::collections::BTreeMap;

use crate::watch::{Watch, by_fingerprint};
use crate::*;

const CLASH: &str = "--- docs/a.md\n> p\n--- docs/b.md\n> ~p\n";
const GATE: &str = "pr --base HEAD --gate introduced";

/// A page on a function that `lib/` declares, and that is dead without it.
const LOADER: &str =
    "--- README.md\nRows come from `load_rows()` in `src/app.py`.\n--- src/app.py\nimport lib\n";
const DECLARATION: &str = "def load_rows(): pass\n";

fn found(repo: &Repo, command: &str) -> (i32, Vec<String>) {
    let (code, report) = report(repo.path(), command);
    (code, outline(&report))
}

#[test]
fn an_ignore_rule_hides_nothing_that_is_tracked() {
    let rule = r#"finding("any", F, 1, "a page") :- file(F), glob("*.md", F)."#;
    let files = format!("{CLASH}[c](gone.md)\n--- README.md\n--- .entailer/rules/a.dl\n{rule}");
    for pattern in ["docs/", "*.md", ".*", "*"] {
        let repo = Repo::new(&files);
        let before = found(&repo, "");
        assert_eq!(before.1.len(), 3);
        write(repo.path(), ".gitignore", pattern);
        assert_eq!(found(&repo, ""), before, "{pattern}");
        assert_eq!(report(repo.path(), GATE).1["delta"]["fixed"], 0, "{pattern}");
    }
}

#[test]
fn an_untracked_file_beside_tracked_ones_is_still_ignored() {
    let repo = Repo::new("--- out/a.md\n> p\n[b](bundle.js)");
    write(repo.path(), ".gitignore", "out");
    repo.commit("ignore");
    repo.claim("out/b.md", "~p");
    assert_eq!(found(&repo, ""), (0, vec![]));
    repo.git("add -f out/b.md");
    assert_eq!(changes(report(repo.path(), GATE)), "1, +contradiction out/a.md out/b.md");
    write(repo.path(), ".ignore", "b.md");
    assert_eq!(found(&repo, ""), (0, vec![]));
}

#[test]
fn a_watcher_follows_the_index() {
    let repo = Repo::new("--- a.md\n> p\n--- .gitignore\nout");
    repo.claim("out/b.md", "~p");
    let mut watch = Watch::start(repo.path());
    for (step, count) in [
        ("add -f out/b.md", 1),
        ("commit -qm b", 1),
        ("worktree add -q next -b next", 1),
        ("sparse-checkout set none", 0),
        ("sparse-checkout disable", 1),
        ("rm -q --cached out/b.md", 0),
    ] {
        repo.git(step);
        let cold: BTreeMap<_, _> = by_fingerprint(&report(repo.path(), "").1["findings"]).collect();
        assert_eq!(cold.len(), count, "{step}");
        while watch.findings != cold {
            watch.next();
        }
    }
}

#[test]
fn what_a_sparse_checkout_leaves_out_exists_and_is_listed() {
    let files = format!("{CLASH}{LOADER}--- lib/a.py\n{DECLARATION}--- s/a.md\n[a](../docs/a.md)");
    for options in ["--cone", "--sparse-index", "--no-cone"] {
        let repo = Repo::new(&files);
        repo.git(&format!("sparse-checkout set {options} s src README.md --skip-checks"));
        let (code, text) = run(repo.path(), "--format github");
        assert!(code == 0 && text.contains("docs/b.md was skipped: it is outside"), "{text}");
        assert_eq!(changes(report(repo.path(), GATE)), "0");
        write(repo.path(), "s/b.md", "[a](../docs/gone.md)");
        assert_eq!(changes(report(repo.path(), GATE)), "1, +contradiction s/b.md");
    }
}

#[test]
fn a_sparse_checkout_keeps_its_baseline() {
    let repo = Repo::new(&format!("{CLASH}--- s/a.md\n> q; ~q"));
    run(repo.path(), "baseline");
    repo.commit("baseline");
    repo.git("sparse-checkout set s");
    let (code, text) = run(repo.path(), "");
    assert!(code == 0 && !text.contains("no longer needed"), "{text}");
}

#[test]
fn a_pointer_is_listed_and_fails_nothing() {
    let hash = "ab".repeat(32);
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{hash}\nsize 9");
    let repo = Repo::new(&format!("--- a.md\n[b](b.md#usage)\n--- b.md\n{pointer}"));
    let (code, text) = run(repo.path(), "");
    assert!(code == 0 && text.contains("b.md was skipped: it is a Git LFS pointer"), "{text}");

    let page = format!("# Usage\n{}", block("p\n~p"));
    write(repo.path(), &format!(".git/lfs/objects/ab/ab/{hash}"), &page);
    write(repo.path(), "b.md", page);
    assert_eq!(changes(report(repo.path(), GATE)), "0, =contradiction b.md");
}

#[test]
fn a_nested_worktree_or_clone_is_another_tree() {
    for step in ["worktree add -q inner -b inner", "clone -q . inner"] {
        let repo = Repo::new("--- a.md\n> p\n[b](inner/b.md)");
        repo.git(step);
        repo.claim("inner/a.md", "~p");
        assert_eq!(found(&repo, ""), (0, vec![]), "{step}");
    }
}

#[test]
fn source_that_is_aside_declares_names_and_contradicts_nothing() {
    let library = format!("{DECLARATION}os.environ.get('LOOM_JOBS', 8)");
    let library = Repo::new(&format!("--- a.py\n{library}\n--- README.md\n> false"));
    let project = format!("{LOADER}--- USE.md\n`LOOM_JOBS` defaults to 4.");
    let address = library.path().display();

    let repo = Repo::new(&project);
    assert_eq!(found(&repo, "").0, 1);
    repo.git(&format!("-c protocol.file.allow=always submodule add -q {address} lib"));
    repo.commit("submodule");
    assert_eq!(found(&repo, ""), (0, vec![]));
    assert_eq!(changes(report(repo.path(), GATE)), "0");

    let repo = Repo::new(&format!("{project}\n--- .ignore\nlib\n--- lib/a.py\n{DECLARATION}"));
    assert_eq!(found(&repo, ""), (0, vec![]));
}

#[cfg(unix)]
#[test]
fn a_link_that_was_checked_out_as_a_file_is_a_link() {
    let origin =
        Repo::new("--- docs/guide.md\n# Usage\n--- a.md\n[a](b.md#usage) [b](manual/guide.md)");
    for (target, link) in [("docs/guide.md", "b.md"), ("docs", "manual")] {
        std::os::unix::fs::symlink(target, origin.path().join(link)).unwrap();
    }
    origin.commit("links");
    let clone = origin.clone_with("-c core.symlinks=false");
    assert!(clone.path().join("manual").is_file());
    assert_eq!(found(&clone, ""), (0, vec![]));
}

#[test]
fn an_unfinished_merge_is_unknown_and_no_contradiction() {
    let repo = Repo::new("--- a.md\n> t = 1");
    repo.git("checkout -qb side");
    repo.claim("a.md", "t = 2");
    repo.commit("two");
    repo.git("checkout -q main");
    repo.claim("a.md", "t = 3");
    repo.commit("three");
    let merge = ["-c", "user.name=A", "-c", "user.email=a@example.com", "merge", "side"];
    assert!(
        !Command::new("git")
            .current_dir(repo.path())
            .args(merge)
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(found(&repo, ""), (3, vec!["unread a.md:1".to_owned()]));
    repo.claim("a.md", "t = 2");
    assert_eq!(found(&repo, ""), (0, vec![]));
}

#[test]
fn a_partial_clone_needs_only_the_files_that_decide_what_is_new() {
    let origin = Repo::new(&format!("{LOADER}--- lib/a.py\n{DECLARATION}--- rows.csv\n1"));
    origin.git("config uploadpack.allowFilter true");
    write(origin.path(), "rows.csv", "2");
    origin.commit("data");
    let clone = origin.clone_with("--filter=blob:none");
    let command = "pr --base HEAD^ --gate introduced";
    assert_eq!(changes(report(clone.path(), command)), "0");
    write(clone.path(), "a.md", "[a](gone.md)");
    assert_eq!(changes(report(clone.path(), command)), "1, +contradiction a.md");

    write(origin.path(), "lib/a.py", "");
    origin.commit("removal");
    let clone = origin.clone_with("--filter=blob:none");
    let (code, message) = run(clone.path(), command);
    assert!(code == 2 && message.contains("lacks a version of `./lib/a.py`"), "{message}");
    clone.follow(&message);
    assert_eq!(run(clone.path(), command).0, 1);
}

#[test]
fn a_repository_may_name_its_objects_by_sha_256() {
    let repo = Repo(files(CLASH));
    repo.git("init -q --object-format=sha256");
    repo.commit("start");
    write(repo.path(), ".gitignore", "docs");
    assert_eq!(changes(report(repo.path(), GATE)), "0, =contradiction docs/a.md docs/b.md");
}
