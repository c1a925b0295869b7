use std::path::PathBuf;
use std::process::Stdio;

use crate::{block, entailer, outline, report, repository, run, write};

fn fixture(name: &str) -> PathBuf {
    repository().join("fixtures").join(name)
}

#[test]
fn each_fixture_has_exactly_its_findings_and_its_report_verifies() {
    let claims = [
        "contradiction README.md:6 docs/privacy.md:4 docs/privacy.md:5",
        "contradiction README.md:7 docs/privacy.md:10",
    ];
    for (name, code, findings) in [
        ("demo", 1, &["contradiction README.md:5 docs/SPEC.md:5 docs/SPEC.md:9"][..]),
        ("claims", 1, &claims),
        ("dead-link", 1, &["contradiction README.md:3"]),
        ("malformed", 2, &["malformed-claim README.md:4", "contradiction README.md:5 README.md:6"]),
        ("clean", 0, &[]),
    ] {
        for flags in ["", "repo . --all-claims --workers 3"] {
            let (exit, report) = report(&fixture(name), flags);
            assert_eq!(
                (exit, outline(&report)),
                (code, findings.iter().map(|&f| f.into()).collect())
            );
            let scratch = tempfile::tempdir().unwrap();
            write(scratch.path(), "report.json", report.to_string());
            let (exit, text) = run(scratch.path(), "verify report.json");
            assert_eq!(exit, 0, "{name} {flags}: {text}");
        }
    }
}

#[test]
fn the_terminal_view_shows_the_lines_with_their_formulas() {
    let views = ["claims", "dead-link", "malformed", "clean"].map(|name| run(&fixture(name), "").1);
    insta::assert_snapshot!(views.join("\n"));
}

#[test]
fn the_readme_shows_what_the_demo_prints() {
    let readme = std::fs::read_to_string(repository().join("README.md")).unwrap();
    let (_, view) = run(&repository(), "repo fixtures/demo");
    let (lines, _notes) = view.split_once("  |\n  = note").unwrap();
    assert!(readme.contains(lines), "{lines}");
}

#[test]
fn the_subset_indexes_the_formalization() {
    let (_, report) = report(&fixture("demo"), "");
    let subset = report["consistency"]["minimalConflictingSubset"].as_array().unwrap();
    let english = |at: &serde_json::Value| {
        report["formalization"][at.as_u64().unwrap() as usize]["english"].to_string()
    };
    assert_eq!(subset.len(), 3);
    assert!(subset.iter().map(english).any(|text| text.contains("Every request must be logged")));
    assert_eq!(report["selectionManifest"].as_array().unwrap().len(), 2);
    assert!(report["coverageCaveat"].as_str().unwrap().contains("4 statements in 2 files"));
}

#[test]
fn flags_change_what_fails() {
    assert_eq!(run(&fixture("demo"), "--floor stated").0, 0);
    assert_eq!(run(&fixture("clean"), "--today 2001-01-01").0, 1);
    assert_eq!(run(&fixture("claims"), "markdown README.md").0, 0);
    assert_eq!(run(&fixture("malformed"), "README.md").0, 2);
}

#[test]
fn arithmetic_is_unknown_without_z3_and_decided_with_it() {
    let tree = tempfile::tempdir().unwrap();
    write(tree.path(), "a.md", block("connect + read <= total\ntotal <= 10s"));
    write(tree.path(), "b.md", block("connect >= 4s\nread >= 7s\nunrelated"));
    assert_eq!(run(tree.path(), "--no-z3").0, 3);
    let (code, report) = report(tree.path(), "");
    assert_eq!(
        (code, outline(&report)),
        (1, vec!["contradiction a.md:2 a.md:3 b.md:2 b.md:3".into()])
    );
    assert!(report["solverArtifact"]["smtlib"].is_string());
}

#[test]
fn bad_input_is_located_and_the_rest_is_still_checked() {
    let tree = tempfile::tempdir().unwrap();
    write(tree.path(), "binary.md", b"\x00\x01\x02\xff\x00\x00\x07");
    write(tree.path(), "deep.md", block(&format!("{}a", "(".repeat(200_000))));
    write(tree.path(), "rest.md", block("let a = \u{1b}[2Jcleared\na\n~a"));
    let (code, report) = report(tree.path(), "");
    assert_eq!(code, 2);
    assert_eq!(
        outline(&report),
        ["malformed-claim deep.md:2", "contradiction rest.md:3 rest.md:4", "unread binary.md:1"]
    );
    assert_eq!(report["selectionManifest"][0]["included"], false);
    let (_, view) = run(tree.path(), "");
    assert!(view.contains("binary.md was not read"));
    assert!(view.contains("cleared") && !view.contains('\u{1b}'));

    for arguments in
        ["repo missing", "markdown missing.md", "--floor high", "--timeout 1MB", "--workers 0"]
    {
        let (code, text) = run(tree.path(), arguments);
        assert!(code == 2 && text.starts_with("error: "), "{arguments}: {text}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for (arguments, code) in [("repo", 1), ("repo --json", 1), ("watch --json", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = entailer(&fixture("demo"), arguments);
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(code), &b""[..]),
            "{arguments}"
        );
    }
}
