//! Trees that are out to hurt. Each is checked under a memory cap, and its one honest conflict
//! must still be found.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

use crate::pigeonhole;
use crate::support::{block, outline, run, tree, write};

const DEPTH: usize = 200_000;
const README: &str = "Run `make build`. `load` in `a.py` calls `parse`. The default `port` is 3.";

fn honest() -> tempfile::TempDir {
    tree(&format!("--- a.md\n{}--- b.md\n{}", block("honest"), block("~honest")))
}

/// The report, in which all else comes after the honest conflict has been taken out.
fn check(root: &Path) -> (Vec<String>, String) {
    // The limit on CPU time only keeps a broken program from hanging the tests.
    let line = "ulimit -d 2000000 -t 300; exec \"$0\" repo --json --workers 2 --timeout 1s --no-z3";
    let mut shell = Command::new("bash");
    let output = shell
        .args(["-c", line, env!("CARGO_BIN_EXE_entailer")])
        .current_dir(root)
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let report: Value = text.parse().unwrap_or_else(|_| panic!("{}: {text:.500}", output.status));
    let mut findings = outline(&report);
    let honest = findings.iter().position(|it| it == "contradiction a.md:2 b.md:2");
    findings.remove(honest.unwrap_or_else(|| panic!("{text:.2000}")));
    (findings, text)
}

/// Each file, by itself, makes the report say these words.
fn assert_limits(cases: &[(&str, String, &str)]) {
    for (path, content, words) in cases {
        let root = honest();
        write(root.path(), "README.md", README);
        write(root.path(), path, content);
        let (_, text) = check(root.path());
        assert!(text.contains(words), "{path}, {content:.40}: {text:.2000}");
    }
}

#[test]
fn links_and_special_files_are_never_followed_or_opened() {
    let (root, outside) =
        (honest(), tree(&format!("--- secret.md\n{}", block("secret & ~secret"))));
    let at = |path: &str| root.path().join(path);
    for (target, link) in
        [(".", "loop"), ("y.md", "x.md"), ("x.md", "y.md"), ("/dev/zero", "zero.md")]
    {
        symlink(target, at(link)).unwrap();
    }
    for link in ["out", ".entailer"] {
        symlink(outside.path(), at(link)).unwrap();
    }
    for link in ["secret.md", ".gitignore", "package.json", "entailer.lock"] {
        symlink(outside.path().join("secret.md"), at(link)).unwrap();
    }
    Command::new("mkfifo").args(["pipe.md", "Makefile", ".ignore"].map(at)).status().unwrap();
    write(root.path(), "README.md", format!("{README} [a](out/secret.md#b) [c](../secret.md#d)"));
    let (findings, text) = check(root.path());
    assert!(text.contains("not a regular file") && text.contains("symbolic link"), "{text}");
    assert!(
        !text.contains("~secret") && findings.iter().all(|it| !it.contains("secret")),
        "{text}"
    );

    assert_eq!(run(root.path(), "baseline").0, 2);
    assert_eq!(outside.path().read_dir().unwrap().count(), 1);
}

#[test]
fn huge_and_binary_files_are_skipped() {
    assert_limits(&[
        ("x.md", "a".repeat(17 << 20), "the limit is 16 MiB"),
        ("x.md", "a\0\0\0b".repeat(1_000), "it is binary"),
    ]);
}

#[test]
fn deep_nesting_meets_a_limit_in_each_format() {
    let nested =
        |open: &str, close: &str| format!("{}1{}", open.repeat(DEPTH), close.repeat(DEPTH));
    assert_limits(&[
        ("x.md", block(&nested("(", ")")), "256 levels"),
        ("x.md", format!("Servers MUST {}.", nested("[", "]")), "INCONSISTENT"),
        ("x.md", nested(">", ""), "INCONSISTENT"),
        ("x.limn", format!("require a is {}", nested("(", ")")), "x.limn"),
        (".entailer/rules/x.dl", format!("a(X) :- X = {}.", nested("(", ")")), "nested"),
        (".entailer/domains/x.yaml", nested("[", "]"), "malformed-claim"),
        ("package.json", nested("[", "]"), "skipped"),
        ("Cargo.toml", format!("a = {}", nested("[", "]")), "skipped"),
        ("a.py", format!("def load():\n    parse{}", nested("(", ")")), "INCONSISTENT"),
    ]);
}

#[test]
fn a_yaml_alias_bomb_meets_a_limit() {
    let level = |at: usize| format!("a{}: &a{0} [{}]\n", at + 1, format!("*a{at},").repeat(9));
    let bomb = format!("a0: &a0 x\n{}", String::from_iter((0..30).map(level)));
    assert_limits(&[
        (".entailer/domains/x.yaml", bomb.clone(), "aliases"),
        ("x.md", format!("---\n{bomb}---\n"), "INCONSISTENT"),
    ]);
}

#[test]
fn what_explodes_is_decided_or_left_undecided() {
    let each = |count, join: &str, part: &dyn Fn(usize) -> String| {
        Vec::from_iter((0..count).map(part)).join(join)
    };
    let wide = each(2_000, " | ", &|at| format!("(a{at} & b{at})"));
    let (variables, things) =
        (each(8, " ", &|at| format!("x{at}")), each(100, "\n", &|at| format!("P(c{at})")));
    let (all, tuple) = (each(8, " & ", &|at| format!("P(x{at})")), variables.replace(' ', ", "));
    let product = format!(
        "forall {variables}. {all} -> Q({tuple})\n~exists {variables}. Q({tuple}) & R(x0)\nR(c1)"
    );
    assert_limits(&[
        (
            "x.md",
            block(&format!("{wide}\n{}", each(2_000, " & ", &|at| format!("~a{at}")))),
            "\"x.md\",\n",
        ),
        ("x.md", block(&format!("{product}\n{things}")), "INCONSISTENT"),
        ("x.md", block(&pigeonhole(14)), "ran out of time"),
    ]);
}

#[test]
fn sheer_amounts_meet_a_limit() {
    let chain = String::from_iter((0..1_100).map(|at| format!("n{}(X) :- n{at}(X).\n", at + 1)));
    assert_limits(&[
        (".entailer/rules/x.dl", format!("n0(1).\n{chain}"), "the limit of 2000 atoms"),
        ("x.md", block(&"&\n".repeat(5_000)), "no later malformed line"),
        ("x.md", "The default `--port` is 3, see `a/b.py` and ".repeat(50_000), "INCONSISTENT"),
    ]);
}

#[test]
fn a_file_may_change_or_change_its_kind_while_it_is_read() {
    let (root, is_done) = (honest(), AtomicBool::new(false));
    let path = root.path().join("x.md");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                std::fs::write(&path, block(&"p\n".repeat(500)))
                    .and_then(|()| std::fs::remove_file(&path))
                    .unwrap();
                symlink("/dev/zero", &path).and_then(|()| std::fs::remove_file(&path)).unwrap();
                std::fs::create_dir(&path).and_then(|()| std::fs::remove_dir(&path)).unwrap();
            }
        });
        let checks = scope.spawn(|| (0..20).for_each(|_| drop(check(root.path())))).join();
        is_done.store(true, Ordering::Relaxed);
        checks.unwrap();
    });
}

#[test]
fn no_program_that_a_repository_names_is_run() {
    let (root, outside) = (honest(), tempfile::tempdir().unwrap());
    let (trap, proof) = (root.path().join("trap"), outside.path().join("ran"));
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
            .args(line.split(' '));
        assert!(git.current_dir(root.path()).output().unwrap().status.success());
    };
    write(root.path(), "sums.md", format!("{README}\n\n{}", block("a + b > 2\na + b < 1")));
    write(root.path(), "Makefile", format!("$(shell {}):\n", trap.display()));
    write(root.path(), ".gitattributes", "* filter=trap diff=trap\n");
    ["init -q", "add .", "commit -qm One", "commit -qm Two --allow-empty"]
        .into_iter()
        .for_each(git);
    for key in [
        "core.fsmonitor",
        "core.pager",
        "filter.trap.smudge",
        "filter.trap.clean",
        "diff.trap.textconv",
    ] {
        git(&format!("config {key} {}", trap.display()));
    }
    for script in ["trap", "z3", "git", ".git/hooks/post-checkout"] {
        write(root.path(), script, format!("#!/bin/sh\ntouch {proof:?}\n"));
        std::fs::set_permissions(root.path().join(script), PermissionsExt::from_mode(0o755))
            .unwrap();
    }
    // An empty entry in PATH stands for the current folder, and is easily left there by mistake.
    let path = format!(":.:{}", std::env::var("PATH").unwrap());
    for line in ["repo", "pr --base HEAD~1", "history", "audit . --out out"] {
        let output =
            crate::support::entailer(root.path(), line).env("PATH", &path).output().unwrap();
        assert!(output.status.code() == Some(1) && !proof.exists(), "{line}: {output:?}");
    }
}
