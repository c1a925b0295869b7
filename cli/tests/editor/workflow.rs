//! The script of the GitHub Action, under the variables that a runner sets.

use std::path::Path;
use std::process::Command;

use crate::GATEWAY;
use crate::support::{block, repository, tree, write};

struct Outcome {
    code: i32,
    log: String,
    summary: String,
    outputs: String,
}

fn act(root: &Path, variables: &[(&str, &str)]) -> Outcome {
    let runner = tree("--- summary\n--- outputs");
    let mut script = Command::new("bash");
    script.arg(repository().join("scripts/action.sh")).current_dir(root);
    script
        .env("ENTAILER", env!("CARGO_BIN_EXE_entailer"))
        .env("FOLDER", ".")
        .env("GATE", "introduced");
    script.envs(["GITHUB_BASE_REF", "ARGUMENTS", "SARIF_FILE", "DESCRIPTION"].map(|it| (it, "")));
    script.env("GITHUB_STEP_SUMMARY", runner.path().join("summary"));
    script.env("GITHUB_OUTPUT", runner.path().join("outputs"));
    let output = script.envs(variables.iter().copied()).output().unwrap();
    let read = |name| std::fs::read_to_string(runner.path().join(name)).unwrap().trim().to_owned();
    Outcome {
        code: output.status.code().unwrap(),
        log: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        summary: read("summary"),
        outputs: read("outputs"),
    }
}

#[test]
fn a_push_gets_annotations_a_summary_and_sarif() {
    let root = tree(GATEWAY);
    let outcome = act(root.path(), &[("SARIF_FILE", "out/a b.sarif")]);
    assert_eq!((outcome.code, &*outcome.outputs), (1, "exit-code=1"));
    assert!(outcome.log.contains("file=README.md,line=1,"), "{}", outcome.log);
    assert!(outcome.summary.contains("contradiction"), "{}", outcome.summary);
    let sarif = std::fs::read_to_string(root.path().join("out/a b.sarif")).unwrap();
    let sarif: serde_json::Value = sarif.parse().unwrap();
    assert_eq!(sarif["runs"][0]["results"][0]["ruleId"], "prose");

    assert_eq!(act(root.path(), &[("ARGUMENTS", "--no-z3\n  --floor stated\n")]).code, 0);
    let outcome = act(root.path(), &[("ARGUMENTS", "--nonsense"), ("SARIF_FILE", "none.sarif")]);
    assert!(outcome.code == 2 && outcome.log.contains("--nonsense"), "{}", outcome.log);
    assert!(!root.path().join("none.sarif").exists());
}

#[test]
fn a_pull_request_fails_on_what_it_or_its_description_introduces() {
    let root = tree(&format!("{GATEWAY}--- a.md\n{}", block("a")));
    for step in ["init -q", "add .", "commit -qm base", "update-ref refs/remotes/origin/trunk HEAD"]
    {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=A", "-c", "user.email=a@example.com"]).args(step.split(' '));
        assert!(
            git.env("GIT_CONFIG_GLOBAL", "/dev/null")
                .current_dir(&root)
                .status()
                .unwrap()
                .success()
        );
    }
    let code =
        |variable: (&str, &str)| act(root.path(), &[("GITHUB_BASE_REF", "trunk"), variable]).code;
    assert_eq!(code(("DESCRIPTION", "Tidy `exit 9` up; $(exit 9)")), 0);
    assert_eq!(code(("GATE", "head")), 1);
    assert_eq!(code(("DESCRIPTION", &block("~a"))), 1);
    write(root.path(), "b.md", block("~a"));
    assert_eq!(act(root.path(), &[("GITHUB_BASE_REF", "trunk")]).code, 1);
}

#[test]
fn pull_request_target_checks_the_head_and_not_the_base() {
    let git = |folder: &Path, arguments: &str| {
        let identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"];
        let mut git = Command::new("git");
        let output = git.current_dir(folder).args(identity).args(arguments.split(' ')).output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
    };
    let (origin, clone) = (tree(&format!("--- a.md\n{}", block("p"))), tree(""));
    let address = origin.path().display();
    for step in ["init -q -b main", "add .", "commit -qm base"] {
        git(origin.path(), step);
    }
    git(clone.path(), &format!("clone -q file://{address} ."));
    write(origin.path(), "b.md", block("~p"));
    for step in ["checkout -qb work", "add .", "commit -qm head"] {
        git(origin.path(), step);
    }
    for (head, code) in [(&*git(origin.path(), "rev-parse HEAD"), 1), ("", 2)] {
        let event = ("GITHUB_EVENT_NAME", "pull_request_target");
        let outcome = act(clone.path(), &[event, ("GITHUB_BASE_REF", "main"), ("HEAD_SHA", head)]);
        assert_eq!(outcome.code, code, "{}", outcome.log);
    }
}

#[test]
fn the_sarif_file_replaces_no_page() {
    let root = tree(GATEWAY);
    assert_eq!(act(root.path(), &[("SARIF_FILE", "README.md")]).code, 2);
    for _ in 0..2 {
        assert_eq!(act(root.path(), &[("SARIF_FILE", "a.sarif")]).code, 1);
    }
}
