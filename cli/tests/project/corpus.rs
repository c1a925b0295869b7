//! `scripts/corpus.py`, run with the real binary and git.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{repository, tree, write};

const BINARY: &str = env!("CARGO_BIN_EXE_entailer");

fn run(folder: &Path, program: &str, arguments: &[&str]) -> (i32, String) {
    let output = Command::new(program).current_dir(folder).args(arguments).output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    (output.status.code().unwrap(), String::from_utf8(printed).unwrap())
}

/// A host with one repository, and a corpus that judges two of its lines.
fn corpus() -> TempDir {
    let root = tree(
        "--- host/o/r/README.md\n[x](gone.md)\n\n[y](#lost)
--- judgements.tsv\no/r\tREADME.md:1\ttrue\no/r\tREADME.md:3\tfalse",
    );
    let git =
        |line: &str| run(&root.path().join("host/o/r"), "git", &Vec::from_iter(line.split(' ')));
    for step in ["init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -qm t"] {
        assert_eq!(git(step).0, 0);
    }
    write(root.path(), "repositories.tsv", format!("o/r\t{}", git("rev-parse HEAD").1));
    root
}

fn measure(root: &TempDir, arguments: &[&str]) -> (i32, String) {
    let (script, host) = (repository().join("scripts/corpus.py"), root.path().join("host"));
    let common = [script.to_str().unwrap(), "--corpus=.", "--host", host.to_str().unwrap(), "all"];
    run(root.path(), "python3", &[&common, arguments].concat())
}

#[test]
fn gives_precision_by_check_and_what_a_change_adds_and_loses() {
    let root = corpus();
    let precision = "\
dead-link: 1 true, 0 false, 0 unjudged (100%)
dead-section: 0 true, 1 false, 0 unjudged (0%)
all: 1 true, 1 false, 0 unjudged (50%)
";
    assert_eq!(measure(&root, &[BINARY, "--save", "run.json"]), (0, precision.to_owned()));

    write(root.path(), "all/o+r/gone.md", "[z](next.md)");
    let change = "\
+ unjudged dead-link o/r gone.md:1
    next.md is not in the tree
- true dead-link o/r README.md:1
    gone.md is not in the tree
added: 0 true, 0 false, 1 unjudged
lost: 1 true, 0 false, 0 unjudged
";
    let (code, printed) = measure(&root, &[BINARY, "--before", "run.json"]);
    assert!(code == 1 && printed.starts_with(change), "{printed}");
}

#[test]
fn a_run_that_fails_or_is_of_another_commit_is_an_error() {
    let root = corpus();
    assert_eq!(measure(&root, &[BINARY]).0, 0);
    write(root.path(), "all/o+r/entailer.toml", "nonsense");
    let (code, printed) = measure(&root, &[BINARY]);
    assert!(code == 2 && printed.contains("o/r: no report"), "{printed}");
    write(root.path(), "repositories.tsv", "o/r\tabc");
    let (code, printed) = measure(&root, &[BINARY]);
    assert!(code == 2 && printed.contains("was judged at abc"), "{printed}");
}
