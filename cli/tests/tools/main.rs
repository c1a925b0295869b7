//! Seeded comparisons with the real programs, which `scripts/real-tools.sh` gets.
#![cfg(test)]

mod anchors;
mod parsers;
mod runners;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn tool(path: &str) -> PathBuf {
    support::repository().join("target/real-tools").join(path)
}

fn run(program: impl AsRef<Path>, arguments: &[&str], folder: &Path) -> Output {
    let mut command = Command::new(program.as_ref());
    command
        .args(arguments)
        .current_dir(folder)
        .env_remove("MAKEFLAGS")
        .env("npm_config_update_notifier", "false");
    command
        .output()
        .unwrap_or_else(|cause| panic!("{command:?}: {cause}; run scripts/real-tools.sh"))
}

/// The `PATH:LINE` of each site of each finding.
fn reported(root: &Path) -> BTreeSet<String> {
    let report = support::report(root, "").1;
    let sites = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["sites"].as_array().unwrap());
    sites.map(|it| format!("{}:{}", it["uri"].as_str().unwrap(), it["line"])).collect()
}

/// Puts each line on a page of its own, after `sound` ones, and asserts that Entailer reports just
/// those that `fail`. Returns how many do.
#[track_caller]
fn compare(
    root: &Path,
    sound: &[&str; 2],
    lines: &[String],
    fails: impl Fn(&[&str]) -> bool,
) -> usize {
    for (at, line) in lines.iter().enumerate() {
        let page = format!("# Development\n\n```sh\n{}\n{}\n{line}\n```\n", sound[0], sound[1]);
        support::write(root, &format!("docs/contributing-{at}.md"), page);
    }
    let reported = reported(root);
    let verdicts = lines.iter().enumerate().map(|(at, line)| {
        let fails = fails(&Vec::from_iter(line.split(' ')));
        assert_eq!(
            reported.contains(&format!("docs/contributing-{at}.md:6")),
            fails,
            "`{line}` in {:?}",
            files(root)
        );
        fails
    });
    verdicts.filter(|&it| it).count()
}

fn files(root: &Path) -> Vec<String> {
    root.read_dir()
        .unwrap()
        .filter_map(|it| std::fs::read_to_string(it.unwrap().path()).ok())
        .collect()
}

/// Each with an even chance.
fn some<'a>(random: &mut fastrand::Rng, all: &[&'a str]) -> Vec<&'a str> {
    all.iter().copied().filter(|_| random.bool()).collect()
}
