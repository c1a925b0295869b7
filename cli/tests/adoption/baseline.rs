use std::path::Path;

use crate::found;
use crate::support::{block, outline, report, run, tree, write};

const FILE: &str = ".entailer/baseline.json";

/// Stored by users: it must open in every later release, and accept the same finding.
const VERSION_1: &str = r#"{
  "version": 1,
  "overlap": 1,
  "findings": [
    {"file": "a.md", "name": "contradiction", "fingerprint": "3556845bd2c21e3e", "why": "these two statements cannot both be true"}
  ]
}
"#;

fn state(root: &Path) -> (i32, Vec<String>) {
    let (code, report) = report(root, "");
    (code, outline(&report))
}

fn saved(root: &Path) -> String {
    std::fs::read_to_string(root.join(FILE)).unwrap()
}

#[test]
fn a_baseline_survives_moves_and_hides_no_new_conflict() {
    let root = tree(&format!("--- a.md\n{}", block("t = 1\nt = 2")));
    assert_eq!(run(root.path(), "baseline").0, 0);
    assert_eq!(
        saved(root.path()),
        VERSION_1
            .replace(r#""why""#, r#""files": ["a.md"], "why""#)
            .replace(r#""fingerprint""#, r#""check": "claims", "fingerprint""#)
    );

    write(root.path(), "a.md", format!("# Title\n\n{}", block("t = 2")));
    write(root.path(), "b.md", block("1 = t"));
    assert_eq!(state(root.path()), found(0, &[]));

    write(root.path(), "c.md", block("t > 1"));
    assert_eq!(state(root.path()), found(1, &["contradiction b.md:2 c.md:2"]));
}

#[test]
fn a_group_larger_than_the_cap_is_accepted_whole_and_a_new_member_shows() {
    let spokes = |n| (0..n).map(|i| format!("a -> b{i}\n~b{i}\n")).collect::<String>();
    let root = tree(&format!("--- a.md\n{}", block(&format!("a\n{}", spokes(9)))));
    assert!(run(root.path(), "baseline").1.contains("accepts 9 findings"));
    assert_eq!(state(root.path()), found(0, &[]));

    write(root.path(), "a.md", block(&format!("a\n{}", spokes(10))));
    assert_eq!(state(root.path()), found(1, &["contradiction a.md:2 a.md:21 a.md:22"]));

    // Without room for the accepted ones, the new one may be out of view. The run must still fail.
    write(root.path(), FILE, saved(root.path()).replace("\"overlap\": 9", "\"overlap\": 0"));
    assert_eq!(run(root.path(), "--max-overlap 1").0, 1);
}

#[test]
fn pruning_drops_what_is_mended_and_accepts_nothing() {
    let root = tree("--- a.md\n[x](one.md)\n[x](two.md)");
    run(root.path(), "baseline");
    write(root.path(), "a.md", "[x](two.md)\n[x](three.md)");
    assert!(run(root.path(), "").1.contains("1 entry that is no longer needed"));

    assert!(run(root.path(), "baseline --prune").1.contains("accepts 1 finding."));
    assert_eq!(state(root.path()), found(1, &["contradiction a.md:2"]));
    assert!(!run(root.path(), "").1.contains("no longer needed"));
}

#[test]
fn a_malformed_claim_is_not_accepted() {
    let root = tree(&format!("--- a.md\n{}", block("p & (")));
    assert!(run(root.path(), "baseline").1.contains("accepts 0 findings"));
    assert_eq!(state(root.path()).0, 2);
}

#[test]
fn a_baseline_that_cannot_be_read_is_an_error_and_is_not_overwritten() {
    for text in ["<<<<<<< ours", r#"{"version": 2}"#, r#"{"findings": [{}]}"#] {
        let root = tree(&format!("--- {FILE}\n{text}"));
        assert_eq!(state(root.path()), found(2, &[&format!("malformed-claim {FILE}:1")]));
        assert_eq!((run(root.path(), "baseline").0, saved(root.path()).trim()), (2, text));
    }
}

#[cfg(unix)]
#[test]
fn a_baseline_is_not_written_through_a_link() {
    let (root, elsewhere) = (tree("--- a.md\n[x](gone.md)"), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(elsewhere.path(), root.path().join(".entailer")).unwrap();
    assert_eq!(run(root.path(), "baseline").0, 2);
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);
}

#[test]
fn pruning_keeps_what_the_run_could_not_judge_and_drops_the_rest() {
    let sums = block("readers + writers > 3\nreaders < 1\nwriters < 1");
    let files = format!("--- a.md\n{}--- b.md\n{}--- c.md\n{sums}", block("p"), block("~p"));
    for (page, options) in [(block("~p &"), ""), ("\0".into(), ""), (block("~p"), "--no-z3")] {
        let root = tree(&format!("{files}--- d.md\n[a](gone.md)"));
        assert!(run(root.path(), "baseline").1.contains("accepts 3 findings"));
        write(root.path(), "b.md", &page);
        write(root.path(), "d.md", "");
        for command in ["baseline --prune", "baseline"] {
            let (_, text) = run(root.path(), &format!("{command} {options}"));
            assert!(text.contains("accepts 2 findings"), "{page}: {text}");
        }
        write(root.path(), "b.md", block("~p"));
        assert_eq!(state(root.path()), found(0, &[]));
    }
}

#[test]
fn an_entry_without_its_files_accepts_its_finding_in_any() {
    let root = tree("--- a.md\n[a](gone.md)");
    run(root.path(), "baseline");
    write(root.path(), FILE, saved(root.path()).replace(r#""files": ["a.md"], "#, ""));
    write(root.path(), "b.md", "[a](gone.md)");
    assert_eq!(state(root.path()), found(0, &[]));
    run(root.path(), "baseline --prune");
    assert!(saved(root.path()).contains(r#""files": ["a.md","b.md"]"#));
}
