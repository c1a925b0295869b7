//! Settings, suppressions, baselines and the guide, as a user meets them.

#![cfg(test)]

mod baseline;
mod checks;
mod guide;
mod released;
mod rollout;
mod settings;
#[path = "../support/mod.rs"]
mod support;
mod suppression;

use support::{outline, report, tree};

/// The exit code and the findings of `entailer` in a tree of these files.
fn check(files: &str) -> (i32, Vec<String>) {
    let (code, report) = report(tree(files).path(), "repo .");
    (code, outline(&report))
}

fn found(code: i32, findings: &[&str]) -> (i32, Vec<String>) {
    (code, findings.iter().map(ToString::to_string).collect())
}
