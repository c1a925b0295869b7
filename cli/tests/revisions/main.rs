//! `pr`, `history` and `audit` on real git repositories.

#![cfg(test)]

mod audit;
mod checkouts;
mod fixes;
mod folders;
mod github;
mod history;
mod kinds;
mod pr;
mod random;
mod removed;
mod summaries;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use support::*;
use tempfile::TempDir;

/// Runs git without the settings of the machine.
fn git(folder: &Path, arguments: &str) -> String {
    let mut git = Command::new("git");
    git.current_dir(folder).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    git.env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]);
    let output = git.args(arguments.split_whitespace()).output().unwrap();
    assert!(
        output.status.success(),
        "git {arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// As [`tree`], where a line `> A; B` stands for a block of those claims.
fn files(text: &str) -> TempDir {
    let expand = |line: &str| match line.strip_prefix("> ") {
        Some(claims) => block(&claims.replace("; ", "\n")),
        None => format!("{line}\n"),
    };
    tree(&text.lines().map(expand).collect::<String>())
}

struct Repo(TempDir);

impl Repo {
    /// With these files committed to `main`.
    fn new(text: &str) -> Self {
        let repo = Self(files(text));
        repo.git("init -q -b main");
        repo.commit("start");
        repo
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn git(&self, arguments: &str) -> String {
        git(self.path(), arguments)
    }

    fn claim(&self, path: &str, claims: &str) {
        write(self.path(), path, block(&claims.replace("; ", "\n")));
    }

    /// Commits all that is on disk, and returns the commit's name.
    fn commit(&self, subject: &str) -> String {
        self.git("add -A");
        self.git(&format!("commit -q --allow-empty -m {subject}"));
        self.git("rev-parse HEAD")
    }

    fn clone_with(&self, options: &str) -> Self {
        let clone = Self(tempfile::tempdir().unwrap());
        clone.git(&format!("clone -q {options} file://{} .", self.path().display()));
        clone
    }

    /// Runs the git command that an error message gives.
    fn follow(&self, message: &str) {
        self.git(message.split_once("run `git ").expect(message).1.split('`').next().unwrap());
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A finding as its name and its files.
fn brief(finding: &Value) -> String {
    let mut uris: Vec<&str> =
        list(&finding["sites"]).iter().map(|s| s["uri"].as_str().unwrap()).collect();
    uris.sort_unstable();
    uris.dedup();
    format!("{} {}", finding["name"].as_str().unwrap(), uris.join(" "))
}

/// The exit code, then each finding after `+` if introduced, `=` if pre-existing and `-` if fixed.
fn changes((code, report): (i32, Value)) -> String {
    let mark = |finding: &Value| match finding["change"].as_str() {
        Some("introduced") => format!("+{}", brief(finding)),
        Some(_) => format!("={}", brief(finding)),
        None => format!("-{}", brief(finding)),
    };
    let findings = list(&report["findings"]).iter().chain(list(&report["delta"]["fixedFindings"]));
    let mut lines: Vec<String> = findings.map(mark).collect();
    lines.sort();
    lines.insert(0, code.to_string());
    lines.join(", ")
}

fn between(base: &str, head: &str, options: &str) -> (i32, Value) {
    let (base, head) = (files(base), files(head));
    report(head.path(), &format!("pr --base-dir {} --head-dir . {options}", base.path().display()))
}

#[track_caller]
fn check(base: &str, head: &str, expected: &str) {
    assert_eq!(changes(between(base, head, "--gate introduced")), expected);
}
