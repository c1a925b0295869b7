//! Settings, from the readers through to the findings.
//!
//! Each case is a small tree. A line that a finding must cite ends with `<<`, and a tree with no
//! such line must pass.

#![cfg(test)]

mod code;
mod dead_flags;
mod dead_variables;
mod defaults;
mod doubts;
mod limits;
mod ports;
mod scopes;
#[path = "../support/mod.rs"]
mod support;
mod usage;

use std::collections::BTreeSet;

use support::{outline, report, tree};

const MARK: &str = " <<";

fn marked(case: &str) -> BTreeSet<String> {
    let (mut sites, mut file, mut number) = (BTreeSet::new(), "", 0);
    for line in case.lines() {
        number += 1;
        if let Some(path) = line.strip_prefix("--- ") {
            (file, number) = (path, 0);
        }
        sites.extend(line.ends_with(MARK).then(|| format!("{file}:{number}")));
    }
    sites
}

/// A line `===` parts the cases.
fn check(cases: &str) {
    let mut faults = Vec::new();
    for case in cases.trim().split("\n===\n") {
        let root = tree(&format!("{case}\n").replace(&format!("{MARK}\n"), "\n"));
        let (code, report) = report(root.path(), "");
        let findings = outline(&report);
        let sites = findings.iter().flat_map(|finding| finding.split(' ').skip(1));
        let (cited, expected) = (sites.map(str::to_owned).collect::<BTreeSet<_>>(), marked(case));
        if cited != expected || code != i32::from(!expected.is_empty()) {
            let (_, claims) = support::run(root.path(), "claims .");
            faults.push(format!("{case}\nfound {findings:?}\n{claims}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n===\n"));
}
