//! Claims about code, through the binary.

#![cfg(test)]

mod changes;
mod command;
mod documents;
mod go;
mod python;
mod reading;
mod rust;
mod script;
mod spoilt;
#[path = "../support/mod.rs"]
mod support;

use support::*;

/// Puts a text to `entailer code`. Each of its lines starts with the initials of the statuses of
/// the claims on it, in order, or with `-` if it must have none.
fn judge(files: &str, text: &str) {
    let (root, lines) = (tree(files), Vec::from_iter(text.trim().lines().map(str::trim)));
    write(root.path(), "NOTES.md", lines.join("\n\n"));
    let (code, report) = report(root.path(), "code NOTES.md");
    let claims = report["codeClaims"].as_array().unwrap();
    let mut faults = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let own = || claims.iter().filter(|claim| claim["site"]["line"] == 2 * at + 1);
        let initials: String = own().map(|it| &it["status"].as_str().unwrap()[..1]).collect();
        if initials != line.split(' ').next().unwrap().trim_matches('-') {
            let reasons: Vec<_> =
                own().map(|it| format!("{} {}", it["why"], it["evidence"])).collect();
            faults.push(format!("{line}\n    got {initials}: {}", reasons.join("; ")));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    for claim in claims.iter().filter(|claim| claim["status"] != "UNVERIFIABLE") {
        assert!(!claim["evidence"].as_array().unwrap().is_empty(), "{claim}");
    }
    assert_eq!(code, i32::from(claims.iter().any(|claim| claim["status"] == "CONTRADICTED")));
}
