use crate::support::watch::{Watch, by_fingerprint, save};
use crate::support::{block, outline, report, run, tree, write};
use crate::{check, found};

const DEAD_LINK: &str = "--- README.md\n[x](gone.md)";
const CLASH: &str = "--- a.md\n```entailer\nforall x. A(x) -> C(x)\nforall x. B(x) -> ~C(x)\n```";

fn with(settings: &str, files: &str) -> (i32, Vec<String>) {
    check(&format!("--- entailer.toml\n{settings}\n{files}"))
}

#[test]
fn init_writes_settings_that_hold_with_every_example_turned_on_and_overwrites_nothing() {
    let root = tree(DEAD_LINK);
    assert_eq!(run(root.path(), "init").0, 0);
    assert_eq!(run(root.path(), "").0, 1);

    let text = std::fs::read_to_string(root.path().join("entailer.toml")).unwrap();
    let turn_on =
        |line| str::strip_prefix(line, "# ").filter(|it| it.contains(" = ")).unwrap_or(line);
    let full = text.lines().map(turn_on).collect::<Vec<_>>().join("\n");
    write(root.path(), "entailer.toml", &full);
    assert_eq!((full.contains("\nfloor = "), run(root.path(), "").0), (true, 1));

    assert_eq!(run(root.path(), "init").0, 2);
    assert_eq!(std::fs::read_to_string(root.path().join("entailer.toml")).unwrap(), full);
}

#[test]
fn a_mistake_is_located_and_comes_with_a_suggestion() {
    for (settings, message) in [
        ("flor = 'read'", "1:1: unknown key `flor`; did you mean `floor`?"),
        ("floor = 'state'", "1:9: unknown grade `state`; did you mean `stated`?"),
        ("version = 2\nnew = 1", "1:11: this Entailer reads version 1"),
        ("max-overlap = 0", "1:15: expected a number from 1 to"),
        ("[roles]\nblogs = ['a']", "2:1: unknown role `blogs`; did you mean `blog`?"),
        ("scopes = 1", "1:10: expected a table"),
        ("[aliases]\na = 'b'", "2:5: expected a list of names"),
        ("[severity]\ndead_rule = 'off'", "2:1: unknown finding `dead_rule`; did you mean"),
        ("[severity]\nui-touches-db = 'off'", "your own rules go under [severity.rules]"),
        ("[severity]\ndead-rule = 'warning'", "2:13: unknown level `warning`; the levels are"),
        ("[severity]\nundecided = 'off'", "2:1: `undecided` says that something went unchecked"),
        ("[severity]\nconcept-relation = 'major'", "2:1: `concept-relation` asserts nothing"),
        ("[severity.rules]\nmalformed-claim = 'off'", "2:1: `malformed-claim` is built in"),
    ] {
        let (code, text) = run(tree(&format!("--- entailer.toml\n{settings}")).path(), "");
        assert!(code == 2 && text.contains("entailer.toml:") && text.contains(message), "{text}");
    }
}

#[test]
fn the_last_role_that_matches_wins() {
    assert_eq!(with("[roles]\nblog = ['*.md']", DEAD_LINK), found(0, &[]));
    assert_eq!(with("[roles]\nblog = ['*.md']\ndocumentation = ['README.md']", DEAD_LINK).0, 1);
}

#[test]
fn a_scope_parts_documents_and_joins_them() {
    let files = format!("--- a.md\n{}--- b.md\n{}", block("p"), block("~p"));
    assert_eq!(with("[scopes]\nx = ['a.md']", &files), found(0, &[]));
    assert_eq!(with("[scopes]\nx = ['a.md', 'b.md']", &files).0, 1);

    let packages = "--- a/go.mod\nmodule a\n--- a/x.md\nServers MUST log it.\n\
        --- b/go.mod\nmodule b\n--- b/x.md\nServers MUST NOT log it.";
    assert_eq!(with("", &packages.replace(" it.", " errors.")).0, 0);
    assert_eq!(with("[scopes]\nx = ['a', 'b']", &packages.replace(" it.", " errors.")).0, 1);
}

#[test]
fn an_alias_is_a_receipt_even_from_above_the_root() {
    let files = format!("--- docs/a.md\n{}{}", block("p\n~q"), block("scope s\nr\n~t"));
    let settings = "exclude = ['docs']\naliases.p = ['q']\naliases.s.r = ['t']";
    let root = tree(&format!("--- entailer.toml\n{settings}\n{files}"));
    let expected = [
        "contradiction a.md:2 a.md:3 ../entailer.toml:2",
        "contradiction a.md:7 a.md:8 ../entailer.toml:3",
    ];
    assert_eq!(outline(&report(root.path(), "repo docs").1), expected);
    assert!(run(root.path(), "repo docs").1.contains("p = ['q']"));
}

#[test]
fn the_floor_yields_to_the_flag() {
    let root = tree(&format!("--- entailer.toml\nfloor = 'stated'\n{DEAD_LINK}"));
    let codes = ["", "README.md", "--floor read"].map(|flags| run(root.path(), flags).0);
    assert_eq!(codes, [0, 0, 1]);
}

#[test]
fn a_finding_can_be_lowered_or_turned_off_and_the_claims_are_still_called_unsatisfiable() {
    for (level, shown) in [("minor", 1), ("off", 0)] {
        let root =
            tree(&format!("--- entailer.toml\nseverity.contradiction = '{level}'\n{DEAD_LINK}"));
        let (code, report) = report(root.path(), "");
        assert_eq!((code, outline(&report).len()), (0, shown));
        assert_eq!(
            [&report["verdict"], &report["consistency"]["status"]],
            ["NO_ISSUE_FOUND", "UNSAT"]
        );
    }
}

#[test]
fn a_raised_finding_fails_the_run_with_evidence_but_advice_never_does() {
    assert_eq!(with("", CLASH), found(0, &["rule-clash a.md:2 a.md:3"]));
    let root = tree(&format!("--- entailer.toml\nseverity.rule-clash = 'major'\n{CLASH}"));
    let (code, report) = report(root.path(), "");
    assert_eq!((code, &report["verdict"]), (1, &"INCONSISTENT".into()));
    write(root.path(), "report.json", report.to_string());
    assert!(run(root.path(), "verify report.json").1.starts_with("VERIFIED"));

    let advice = "--- a.md\nServers SHOULD log errors.\n\nServers SHOULD NOT log errors.";
    assert_eq!(
        with("severity.dead-rule = 'blocker'", advice),
        found(0, &["dead-rule a.md:1 a.md:3"])
    );
}

#[test]
fn watch_follows_the_settings_as_a_cold_run_would() {
    let star = block("a\na -> b\na -> c\na -> d\n~b\n~c\n~d\nx\n~y");
    let root = tree(&format!("{DEAD_LINK}\n--- a.md\n{star}"));
    let mut watch = Watch::start_with(root.path(), "");
    for (settings, shown, failing) in [
        ("floor = 'stated'", 4, 3),
        ("max-overlap = 1", 2, 2),
        ("aliases.x = ['y']", 5, 5),
        ("severity.contradiction = 'note'", 4, 0),
        ("", 4, 4),
    ] {
        save(root.path(), "entailer.toml", settings);
        let counts = |watch: &Watch| {
            (watch.findings.len(), watch.findings.values().filter(|it| it["gates"] == true).count())
        };
        while counts(&watch) != (shown, failing) {
            watch.next();
        }
        let cold = by_fingerprint(&report(root.path(), "").1["findings"]).collect();
        assert!(watch.findings == cold || settings.starts_with("max"), "{settings}");
    }
}
