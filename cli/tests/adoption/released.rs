//! What version 0.1.0 wrote for `fixtures/released/tree`, which has a finding of each kind of name.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{outline, report, repository, run, write};

const FINDINGS: usize = 12;

fn written(name: &str) -> String {
    fs::read_to_string(repository().join("fixtures/released").join(name)).unwrap()
}

fn copy() -> TempDir {
    let (root, tree) =
        (tempfile::tempdir().unwrap(), repository().join("fixtures/released/tree/."));
    assert!(Command::new("cp").arg("-R").arg(tree).arg(root.path()).status().unwrap().success());
    assert_eq!(outline(&report(root.path(), "").1).len(), FINDINGS);
    root
}

fn assert_all_accepted(root: &TempDir) {
    let (code, report) = report(root.path(), "");
    assert_eq!((code, outline(&report)), (0, Vec::new()));
    assert_eq!(report["suppressed"].as_array().unwrap().len(), FINDINGS);
}

#[test]
fn its_baseline_still_accepts_each_finding() {
    let root = copy();
    write(root.path(), ".entailer/baseline.json", written("baseline.json"));
    assert_all_accepted(&root);
}

#[test]
fn so_do_comments_with_its_fingerprints() {
    let root = copy();
    write(
        root.path(),
        "CONTRIBUTING.md",
        written("tree/CONTRIBUTING.md") + "\n" + &written("comments.md"),
    );
    assert_all_accepted(&root);
}

#[test]
fn its_report_is_still_verified() {
    let (code, said) = run(&repository(), "verify fixtures/released/report.json");
    assert_eq!(code, 0, "{said}");
}
