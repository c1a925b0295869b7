use crate::support::tree;
use crate::{json, run};

const TREE: &str = r#"--- .entailer/rules/team.dl
asserts("audited", File, Line) :-
    claim(_, _, File, Line), File = "README.md", !file("OFF").
reaches(A, B) :- links(A, B, _).
reaches(A, C) :- reaches(A, B), links(B, C, _).
finding("loop", A, 1, "this page leads back to itself") :- reaches(A, A), A = "a.md".
--- README.md
Every request must be logged.
--- a.md
See [b](b.md) and [c](gone.md).
--- b.md
Back to [a](a.md).

```entailer
~audited
```"#;

const LENS: &str = "--- .entailer/domains/a.yaml\ncluster: a\nboundary: [\"*.ts\"]
relationships: [member is-not guest]\nconcepts: [{concept: member}, {concept: guest}]
--- a.ts\nlet memberGuest;";

#[test]
fn each_kind_of_finding_is_derived_down_to_its_lines() {
    let root = tree(TREE);
    let why = |place| run(root.path(), &["why", place]).1;
    insta::assert_snapshot!([why("./a.md:1"), why("b.md:4")].join("\n"));
}

#[test]
fn every_fingerprint_has_steps_that_end_in_its_grade() {
    let root = tree(&format!("{TREE}\n--- c.md\n```entailer\na &\ntherefore sunny\n```\n{LENS}"));
    let (_, report) = json(root.path(), &[]);
    assert_eq!(report["findings"].as_array().unwrap().len(), 6);
    for finding in report["findings"].as_array().unwrap() {
        let (code, why) =
            json(root.path(), &["why", &finding["fingerprint"].as_str().unwrap()[..8]]);
        let explanation = &why["explanations"][0];
        assert_eq!((code, &explanation["finding"]), (0, finding));
        let steps = explanation["steps"].as_array().unwrap();
        assert!(steps.len() > 1 && steps.last().unwrap()["grade"] == finding["grade"], "{why}");
        let has_weakest = steps.iter().any(|step| step["weakest"] == true);
        assert_eq!(has_weakest, finding["grade"] != "stated");
    }
}

#[test]
fn what_names_no_finding_is_refused() {
    let root = tree(TREE);
    for (named, message) in [
        ("a.md:9", "a.md has no line 9"),
        ("none.md:1", "none.md is not in the tree"),
        ("0123456789abcdef", "no finding's fingerprint"),
        ("a.md", "expected a fingerprint or PATH:LINE"),
    ] {
        let (code, said) = run(root.path(), &["why", named]);
        assert!(code == 2 && said.contains(message), "{said}");
    }
}

#[test]
fn a_line_with_no_finding_says_what_was_named_looked_up_and_excused() {
    let root = tree(
        "--- docs/use.md\nSee `src/main.py`. The old `src/net/retry.py` did that.\n\nSet `cone_limit` first.\n\nHello.\n\n`max_hops` defaults to 4.
--- src/main.py\n--- src/net/a.py\n--- docs/a.org\nText.\n--- CHANGELOG.md\nSee `src/gone.py`.",
    );
    let places = [
        "docs/use.md:1",
        "docs/use.md:3",
        "docs/use.md:5",
        "docs/use.md:7",
        "docs/a.org:1",
        "CHANGELOG.md:1",
    ];
    let answers = places.map(|place| run(root.path(), &["why", place]));
    assert!(answers.iter().all(|(code, _)| *code == 0));
    insta::assert_snapshot!(answers.map(|(_, said)| said).join("\n"));
    let (_, why) = json(root.path(), &["why", "docs/use.md:1"]);
    assert_eq!(
        why["line"]["mentions"][1]["excuses"][0],
        serde_json::json!({"class": "past", "words": "old"})
    );
}
