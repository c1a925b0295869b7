use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::watch::{Watch, by_fingerprint, save};
use crate::support::{outline, report, repository, run, tree, write};
use crate::verify;

const CLASH: &str = "require x is above 5\nforbid x is above 1\n";

#[test]
fn each_fixture_has_its_findings_and_each_finding_a_checked_proof() {
    let (folder, scratch) = (repository().join("fixtures/policy"), tree(""));
    let names =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(".limn")).collect();
    assert!(names.len() >= 25);
    for name in names {
        let expected = std::fs::read_to_string(folder.join(name.replace(".limn", ".expect.json")));
        let expected: Value = expected.unwrap().parse().unwrap();
        let (code, report) = report(&folder, &format!("policy {name}"));
        let findings = report["findings"].as_array().unwrap();
        let found = findings.iter().map(|finding| {
            let lines: Vec<_> =
                finding["sites"].as_array().unwrap().iter().map(|it| &it["line"]).collect();
            json!({"kind": finding["name"], "lines": lines}).to_string()
        });
        let wanted = expected["findings"].as_array().unwrap().iter().map(Value::to_string);
        assert_eq!(found.collect::<BTreeSet<_>>(), wanted.collect(), "{name}");
        assert_eq!(report["encodable"], expected["encodable"], "{name}");
        let fails = findings.iter().any(|finding| finding["severity"] == "blocker");
        assert_eq!((code, report["verdict"] == "INCONSISTENT"), (fails.into(), fails), "{name}");
        assert_eq!(report["conflicts"].as_array().map_or(0, Vec::len), findings.len(), "{name}");
        assert!(findings.is_empty() || verify(scratch.path(), &report).0 == 0, "{name}");
    }
}

#[test]
fn the_terminal_view_folds_a_cascade_and_lists_what_was_not_checked() {
    let root = tree(
        "--- lift.limn
remember a number called side with 1
remember a value called area from side multiplied by side
require volts is within -1 of 230
forbid amps is above 16
forbid amps is above 20
permit amps is 10
forbid side is below area
show volts",
    );
    let (code, text) = run(root.path(), "policy lift.limn");
    assert_eq!(code, 1);
    insta::assert_snapshot!(text);
}

#[test]
fn a_file_is_a_world_of_its_own_unless_it_is_grouped() {
    let root = tree(
        "--- base.limn
define heavy: is above 5
forbid y is 1 and y is 2
--- eu/a.limn
require x is heavy
--- eu/b.limn
forbid x is above 1
--- us.limn
forbid x is above 2",
    );
    let dead = "dead_forbid base.limn:2";
    assert_eq!(outline(&report(root.path(), "repo").1), [dead]);
    write(
        root.path(),
        "entailer.toml",
        "[policies]\neu = [\"base.limn\", \"eu\"]\nus = [\"base.limn\", \"us.limn\"]\n",
    );
    let in_eu = [
        "require_forbid_conflict eu/a.limn:1 eu/b.limn:1",
        dead,
        "redundant_forbid base.limn:2 eu/b.limn:1",
    ];
    assert_eq!(outline(&report(root.path(), "policy eu/a.limn").1), in_eu);
    let in_us = ["redundant_forbid base.limn:2 us.limn:1"];
    assert_eq!(outline(&report(root.path(), "repo").1), [&in_eu[..], &in_us].concat());
}

#[test]
fn watch_agrees_with_a_cold_run() {
    let root = tree("--- b.limn\nrequire x is above 5");
    let mut watch = Watch::start(root.path());
    for (path, text, count) in [
        ("b.limn", CLASH, 1),
        ("a.limn", CLASH, 2),
        ("a.limn", "require x is 1 and x is 2\nforbid y is 1", 3),
        ("b.limn", "require x is 1 and x is 2\nforbid y is 1", 4),
        ("a.limn", "require x is above 5", 2),
        ("b.limn", "forbid x is above 1", 0),
        ("entailer.toml", "[policies]\nall = [\"*.limn\"]", 1),
    ] {
        save(root.path(), path, text);
        watch.next();
        assert_eq!(
            watch.findings,
            by_fingerprint(&report(root.path(), "repo").1["findings"]).collect()
        );
        assert_eq!(watch.findings.len(), count, "{text}");
    }
    std::fs::remove_file(root.path().join("a.limn")).unwrap();
    assert_eq!(watch.next()["verdict"], "NO_ISSUE_FOUND");
}

#[test]
fn a_pull_request_introduces_only_what_is_new() {
    let root = tree(&format!(
        "--- base/old.limn\n{CLASH}--- moved/new.limn\n-- why\n{CLASH}--- worse/old.limn\n{CLASH}require y is 1 and y is 2"
    ));
    let gate = |head| {
        run(root.path(), &format!("pr --base-dir base --head-dir {head} --gate introduced")).0
    };
    assert_eq!((gate("moved"), gate("worse")), (0, 1));
}

#[test]
fn the_command_heeds_severities_and_comments() {
    let root = tree(&format!(
        "--- entailer.toml\n[severity]\nrequire_forbid_conflict = \"minor\"\n\
         --- p.limn\n{CLASH}--- q.limn\n-- entailer-ignore: the line is shut\nrequire x is 1 and x is 2"
    ));
    let (code, report) = report(root.path(), "policy p.limn q.limn");
    assert_eq!(
        (code, outline(&report)),
        (0, vec!["require_forbid_conflict p.limn:1 p.limn:2".into()])
    );
}

#[test]
fn files_are_read_as_people_save_them() {
    let root = tree("");
    write(root.path(), "größe.limn", format!("\u{feff}{}", CLASH.replace('\n', "\r\n")));
    let (_, saved) = report(root.path(), "policy größe.limn ./größe.limn");
    assert_eq!(outline(&saved), ["require_forbid_conflict größe.limn:1 größe.limn:2"]);
    let (code, text) = run(root.path(), "policy größe.limn gone.limn");
    assert!(code == 2 && text.contains("gone.limn"), "{text}");
}

#[test]
fn without_z3_arithmetic_is_found_but_gives_no_verdict_of_its_own() {
    let cycle = "require x is above y\nrequire y is above z\nrequire z is above x and z is 1\n";
    let root = tree(&format!("--- cycle.limn\n{cycle}--- other.limn\n{CLASH}"));
    let (code, alone) = report(root.path(), "policy cycle.limn --no-z3");
    assert_eq!(outline(&alone), ["joint_conflict cycle.limn:1 cycle.limn:2 cycle.limn:3"]);
    assert_eq!((code, &alone["verdict"]), (1, &json!("UNKNOWN")));
    assert!(alone["notes"][0].as_str().unwrap().contains("--no-z3"));
    assert_eq!(report(root.path(), "repo --no-z3").1["verdict"], "INCONSISTENT");
}

#[test]
fn a_question_that_is_given_up_is_no_clean_verdict() {
    let root = tree("--- p.limn\nrequire x is above 1\nrequire y is above x");
    let (code, report) = report(root.path(), "policy p.limn --timeout 1ns");
    assert_eq!((code, &report["verdict"]), (3, &json!("UNKNOWN")));
    assert!(outline(&report).iter().all(|it| it.starts_with("inconclusive")));
    let (_, annotations) = run(root.path(), "policy p.limn --timeout 1ns --format github");
    assert!(annotations.starts_with("::warning") && !annotations.contains("::notice"));
}
