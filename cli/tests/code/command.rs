//! `entailer code` as a command, and the facts that a team's rules get.

use std::io::Write;
use std::process::Stdio;

use crate::support::*;

const CODE: &str = "--- repo/pack/box.py\ndef seal_box():\n    tape_up()\ndef tape_up(): pass\n";

#[test]
fn standard_input_is_judged_against_another_folder() {
    let root = tree(CODE);
    let mut command = entailer(root.path(), "code - --repo repo");
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let text = b"\xef\xbb\xbfNow `seal_box`\r\ncalls `tape_up`.\r\n\r\n# And `seal_bag`\r\n";
    process.stdin.take().unwrap().write_all(text).unwrap();
    let output = process.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    for expected in [
        "SUPPORTED     stdin:1: `seal_box` calls `tape_up`\n                pack/box.py:2: the call",
        "CONTRADICTED  stdin:4: `seal_bag` exists",
        "1 supported, 1 contradicted, 0 unverifiable",
    ] {
        assert!(printed.contains(expected), "{printed}");
    }
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_path_may_start_from_the_folder_of_the_text() {
    let root = tree(&format!("{CODE}--- repo/pack/NOTES.md\n`box.py` and `../pack/box.py`"));
    let (code, report) = report(root.path(), "code repo/pack/NOTES.md --repo repo");
    let claims = report["codeClaims"].as_array().unwrap();
    assert_eq!((code, claims.len()), (0, 2));
    assert!(
        claims.iter().all(|it| it["status"] == "SUPPORTED" && it["site"]["uri"] == "pack/NOTES.md")
    );
}

#[test]
fn a_report_of_a_false_claim_can_be_verified() {
    let root = tree(&format!("{CODE}--- a.md\n`tape_up` calls `seal_box`."));
    let (code, report) = report(root.path(), "code a.md --repo repo --floor stated");
    assert_eq!((code, &report["verdict"]), (1, &"INCONSISTENT".into()));
    assert_eq!(outline(&report), ["false-code-claim a.md:1 pack/box.py:3"]);
    write(root.path(), "report.json", report.to_string());
    assert_eq!(run(root.path(), "verify report.json").0, 0);
}

#[test]
fn a_missing_text_or_folder_is_an_error() {
    let root = tree("--- a.md\nNothing here.");
    for (arguments, message) in [("code b.md", "b.md"), ("code a.md --repo nowhere", "nowhere")] {
        let (code, text) = run(root.path(), arguments);
        assert!(code == 2 && text.contains(message), "{text}");
    }
    let (code, text) = run(root.path(), "code a.md");
    assert!(code == 0 && text.contains("No claim about the code was found"), "{text}");
}

#[test]
fn only_the_files_that_a_claim_depends_on_are_parsed() {
    let root = tree(
        "--- a.md\n`half_made` `well_made`\n--- a.py\ndef half_made(:\n--- b.py\ndef other(:\n--- c.py\ndef well_made(): pass",
    );
    let notes = &report(root.path(), "code a.md").1["notes"];
    assert_eq!(
        notes,
        &serde_json::json!(["a.py is partly unread: it has a syntax error on line 1"])
    );
}

#[test]
fn source_that_gives_no_text_may_hold_any_name() {
    let root = tree("--- a.md\n`odd_one`\n--- a.js\nfunction odd_one() { return '\0'; }");
    let (code, report) = report(root.path(), "code a.md");
    assert_eq!((code, &report["codeClaims"][0]["status"]), (0, &"UNVERIFIABLE".into()));
}

#[test]
fn deep_and_circular_source_gets_an_answer() {
    let root = tree(
        "--- a.md\n`deep_one` calls `leaf_fn`. `long_one` calls `leaf_fn`. `go_round` calls `leaf_fn`.
`Hen` extends `Nest`.
--- x.py\nfrom y import *\nfrom y import ring, Egg\nloop = ring.a or ring.b\nclass Hen(Egg): pass
class Nest: pass\ndef go_round(): ring(); loop()\ndef leaf_fn(): pass
--- y.py\nfrom x import *\nfrom x import ring, Hen\nclass Egg(Hen): pass",
    );
    let nested = format!("def deep_one(): {}1{}", "(".repeat(20_000), ")".repeat(20_000));
    write(root.path(), "deep.py", nested);
    let steps: String = (1..5000).map(|n| format!("v{n} = v{}\n", n - 1)).collect();
    write(root.path(), "long.py", format!("v0 = leaf_fn\n{steps}def long_one(): v4999()"));
    let (_, report) = report(root.path(), "code a.md");
    let statuses = report["codeClaims"].as_array().unwrap().iter().take(3).map(|it| &it["status"]);
    assert_eq!(Vec::from_iter(statuses), ["UNVERIFIABLE"; 3]);
    assert!(report["notes"][0].as_str().unwrap().contains("deep.py is unread: it nests"));
}

#[test]
fn rules_see_imports_definitions_and_calls() {
    let root = tree(
        r#"--- .entailer/rules/all.dl
finding("seen", F, L, concat("imports ", To)) :- imports(F, To, L).
finding("seen", F, L, concat(A, " calls ", B)) :- calls(A, B, F, L).
finding("seen", F, L, concat("defines ", N)) :- defines(F, N, L), ends_with(F, ".py").
--- go.mod
module m
--- db/db.go
package db
--- main.go
package main
import "m/db"
func main() { db.Open() }
--- src/lib.rs
mod a;
use std::fs;
--- src/a.rs
use crate::Thing;
--- ui/a.ts
import draw from "./b.js";
draw();
--- ui/b.ts
--- p/a.py
from os import getcwd as here
class A:
    def run(self): here()"#,
    );
    let (_, report) = report(root.path(), "repo .");
    let line = |it: &serde_json::Value| {
        format!("{}:{} {}", it["location"]["uri"], it["location"]["line"], it["why"])
            .replace('"', "")
    };
    let mut seen: Vec<_> = report["findings"].as_array().unwrap().iter().map(line).collect();
    seen.sort();
    assert_eq!(
        seen,
        [
            "main.go:2 imports db/db.go",
            "main.go:3 main calls Open",
            "p/a.py:1 imports os",
            "p/a.py:2 defines A",
            "p/a.py:3 defines run",
            "p/a.py:3 run calls getcwd",
            "src/a.rs:1 imports src/lib.rs",
            "src/lib.rs:1 imports src/a.rs",
            "src/lib.rs:2 imports std::fs",
            "ui/a.ts:1 imports ui/b.ts",
            "ui/a.ts:2  calls draw",
        ]
    );
}
