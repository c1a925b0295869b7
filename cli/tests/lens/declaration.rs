use crate::support::{outline, run, tree};
use crate::{DOMAIN, LENS, check};

#[test]
fn a_lens_that_contradicts_itself_is_reported_before_any_file_is_read() {
    for (addition, sites) in [
        (
            "  - concept: both\n    relationships: [is-a admin, is-a customer]\n  - concept: sub\n    relationships: [is-a both]",
            "12 3 9 13 13",
        ),
        ("  - concept: root\n    relationships: [is-a admin, is-not staff]", "12 9 13 13"),
        ("    examples: {positive: [payer], negative: [Payer]}", "12 12"),
        (
            "    examples: {negative: [payer]}\n  - concept: whale\n    relationships: [is-a customer]\n    examples: {positive: [payer]}",
            "15 12 14",
        ),
        (
            "    examples: {positive: [bob]}\n  - concept: root\n    relationships: [is-a staff]\n    examples: {positive: [bob]}",
            "12 15 3 14",
        ),
        (
            "  - concept: root\n    relationships: [is-a admin]\n    vocabulary: [people]",
            "11 14 3 9 13",
        ),
    ] {
        let (code, report) = check(&format!("{LENS}{addition}"), "--- src/a.ts\nstaffCustomer");
        let found: Vec<_> =
            outline(&report).iter().map(|it| it.replace("lens.yaml:", "")).collect();
        assert_eq!((code, found), (1, vec![format!("contradiction {sites}")]), "{addition}");
        assert_eq!(report["consistency"]["status"], "UNSAT");
        assert_eq!(report["selectionManifest"], serde_json::json!([]));
    }
}

#[test]
fn overlaps_that_can_hold_are_no_fault() {
    for addition in [
        "  - concept: root\n    relationships: [is-a admin, admin is-a root]\n    vocabulary: [employee]",
        "    examples: {positive: [payer]}\n  - concept: whale\n    relationships: [is-a customer]\n    examples: {negative: [payer]}",
        "  - concept: night shift\n    relationships: [night shift is-a staff]",
    ] {
        assert_eq!(
            check(&format!("{LENS}{addition}"), "--- src/a.ts\nrootEmployee").0,
            0,
            "{addition}"
        );
    }
}

#[test]
fn a_malformed_lens_is_exit_2_with_its_line() {
    for (from, to, message) in [
        ("is-a staff", "is-a staf", "9:21: unknown concept `staf`; did you mean `staff`?"),
        (
            "is-a staff",
            "extends staff",
            "9:21: unknown verb `extends`; the verbs are `is-a` and `is-not`",
        ),
        ("is-a staff", "is a staff", "9:21: unknown verb `is a`; did you mean `is-a`?"),
        ("customer is-not staff", "is-not staff", "3:17: expected a concept on each side"),
        ("    rule:", "    rules:", "7:5: unknown key `rules`; did you mean `rule`?"),
        ("    rule:", "    vocabulary:", "7:5: `vocabulary` is given twice"),
        ("concept: admin", "concept: Staff", "8:14: `staff` is declared on line 5 too"),
        ("[src]", "[]", "2:11: expected at least one glob"),
        ("[src]", "['src/[a']", "2:12: \"src/[a\" is not a glob"),
        ("[src]", "[“src]", "2:12: this curly quote is not closed"),
        ("cluster: access", "version: 2", "1:10: this Entailer reads version 1"),
        ("cluster: access", "version: 1", "1:1: `cluster` is missing"),
        ("cluster: access", "cluster: a\naccepted: [{identifier: x}]", "2:12: `reason` is missing"),
        ("[employee,", "['--',", "6:18: expected a name with a letter"),
        ("[is-a staff]", "[is-a staff", ""),
        (
            LENS,
            "cluster: a\nboundary: src\nconcepts: [{concept: a}]",
            "3:11: expected a list of 2 to",
        ),
        (LENS, "", "expected a map with the keys"),
    ] {
        let (code, text) =
            run(tree(&format!("--- lens.yaml\n{}", LENS.replace(from, to))).path(), DOMAIN);
        assert!(code == 2 && text.contains("lens.yaml:") && text.contains(message), "{to}: {text}");
    }
}

#[test]
fn a_teams_rules_have_no_part_in_checking_one_lens() {
    let root = crate::support::tree(
        r#"--- lens.yaml
{cluster: c, boundary: ["*.py"], concepts: [{concept: staff}, {concept: guest, relationships: [is-not staff]}]}
--- a.py
staff_guest = 1
--- .entailer/rules/a.dl
finding("any", F, 1, "a file") :- file(F)."#,
    );
    let (code, report) = crate::support::report(root.path(), "domain --lens lens.yaml");
    let names = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(|it| &it["name"]));
    assert_eq!((code, names), (1, vec![&"concept-fusion".into()]));
}
