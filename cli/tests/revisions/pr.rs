//! The gates, the description, and where the base comes from.

use serde_json::json;

use crate::*;

const CLASH: &str = "--- a.md\n> p\n--- b.md\n> ~p";

#[test]
fn the_introduced_gate_passes_a_head_that_is_still_inconsistent_and_says_so() {
    let head = format!("{CLASH}\n--- c.md\n> q");
    let (code, report) = between(CLASH, &head, "--gate introduced");
    assert_eq!((code, &report["verdict"]), (0, &json!("NO_ISSUE_FOUND")));
    assert_eq!(
        (&report["consistency"]["status"], &report["target"]["tier"]),
        (&json!("UNSAT"), &json!(5))
    );
    assert!(report["notes"].to_string().contains("1 pre-existing finding remains"));

    let (code, report) = between(CLASH, &head, "");
    assert_eq!((code, &report["verdict"]), (1, &json!("INCONSISTENT")));
    assert_eq!(report["findings"][0]["change"], "pre-existing");
}

#[test]
fn the_delta_counts_each_conflict_once_and_the_report_verifies() {
    let (base, head) = ("--- a.md\n> p; ~p; q; ~q", "--- a.md\n> p; ~p; r; ~r; s; ~s");
    let (_, mut report) = between(base, head, "--gate introduced");
    let folder = tree("");
    write(folder.path(), "report.json", report.to_string());
    assert_eq!(run(folder.path(), "verify report.json").0, 0);
    report["delta"].as_object_mut().unwrap().remove("fixedFindings");
    let counts = json!({"base": 2, "head": 3, "introduced": 2, "fixed": 1, "preExisting": 1, "gate": "introduced"});
    assert_eq!(report["delta"], counts);
}

#[test]
fn moving_reformatting_or_restating_a_claim_introduces_nothing() {
    let base = "--- a.md\n> a & b -> t <= 60s; a; b; t > 2min";
    check(
        base,
        "--- x/y.md\n> t > 120s; R1: (b ∧ a) → t<=1min\n--- z.md\n> b; a",
        "0, =contradiction x/y.md z.md",
    );
    check(CLASH, &format!("{CLASH}\n--- c.md\n> p"), "0, =contradiction a.md b.md c.md");
}

#[test]
fn an_old_conflict_does_not_hide_a_new_one_that_shares_its_claims() {
    let head = format!("{CLASH}\n--- c.md\n> p -> q; ~q");
    check(CLASH, &head, "1, +contradiction a.md c.md, =contradiction a.md b.md");
    let swapped = "--- a.md\n> p\n--- b.md\n> ~p & q";
    check(CLASH, swapped, "1, +contradiction a.md b.md, -contradiction a.md b.md");
}

#[test]
fn an_introduced_finding_is_located_on_the_side_that_changed() {
    let base = "--- a.md\n> p\n--- b.md\n> p -> q\n--- c.md\n> r";
    let (_, report) = between(base, &base.replace("> r", "> r; ~q"), "");
    let location = &report["findings"][0]["location"];
    assert_eq!((&location["uri"], &location["line"]), (&json!("c.md"), &json!(3)));
}

#[test]
fn a_new_conflict_is_found_beyond_the_cap_of_its_group() {
    let base = "--- a.md\n> ~p; p & a; p & b; p & c; p & d; p & e; p & f";
    let (code, report) =
        between(base, &format!("{base}\n--- b.md\n> q; q -> p"), "--gate introduced");
    assert_eq!(
        (code, &report["delta"]["introduced"], &report["delta"]["fixed"]),
        (1, &json!(1), &json!(0))
    );
    assert_eq!(brief(&report["findings"][0]), "contradiction a.md b.md");

    let (code, report) = between(base, &base.replace("p & a; p & b; ", ""), "--gate introduced");
    assert_eq!((code, &report["delta"]["introduced"]), (0, &json!(0)));
}

#[test]
fn the_settings_weigh_a_conflict_from_beyond_the_cap_as_any_other() {
    let base = "--- entailer.toml\n[severity]\ncontradiction = \"minor\"\n\
                --- a.md\n> ~p; p & a; p & b; p & c; p & d; p & e; p & f";
    let head = format!("{base}\n--- b.md\n> p; p & g; p & h; p & i");
    let (code, report) = between(base, &head, "");
    assert_eq!((code, &report["delta"]["fixed"]), (0, &json!(0)));
}

#[test]
fn to_accept_a_finding_does_not_fix_it_and_to_stop_accepting_introduces_it() {
    let base = "--- a.md\nSee [the notes](notes.md).";
    let accepted = base.replace("See", "<!-- entailer-ignore: written later -->\nSee");
    check(base, &accepted, "0");
    check(&accepted, base, "1, +contradiction a.md");
}

#[test]
fn the_description_counts_as_it_is_told_to() {
    let with = |body: &str, options: &str| {
        let folder = files(&format!("--- body\n{body}"));
        let options = format!("--body {} {options}", folder.path().join("body").display());
        changes(between("--- a.md\n> p", "--- a.md\n> p", &options))
    };
    assert_eq!(with("> ~p", ""), "1, +contradiction (description) a.md");
    assert_eq!(with("> ~p", "--gate introduced"), "1, +contradiction (description) a.md");
    assert_eq!(with("> ~p", "--description warn"), "0, +contradiction (description) a.md");
    assert_eq!(with("> ~p", "--description off"), "0");
    assert_eq!(with("> p ->", ""), "2, +malformed-claim (description)");
    assert_eq!(with("> p ->", "--description warn"), "0, +malformed-claim (description)");
    assert_eq!(with("> therefore q", ""), "1, +does-not-follow (description)");
    assert_eq!(with("Removes [the guide](docs/guide.md).", ""), "0");
}

#[test]
fn the_description_excuses_nothing() {
    let folder = files("--- body\n> q; ~p");
    for weight in ["fail", "warn"] {
        let options =
            format!("--body {} --description {weight}", folder.path().join("body").display());
        let (code, report) = between("", "--- a.md\n> therefore q", &options);
        assert_eq!((code, &report["verdict"]), (1, &json!("INVALID")));
        assert_eq!(between("", CLASH, &options).0, 1);
    }
}

#[test]
fn the_base_is_the_merge_base_and_the_head_is_the_disk_which_stays_untouched() {
    let repo =
        Repo::new(&format!("{CLASH}\n--- c.md\n> q\n--- d.md\n> r; ~r\n--- .gitignore\nout/"));
    repo.git("branch work");
    repo.git("rm -q b.md");
    repo.commit("fixed-meanwhile");
    repo.git("checkout -q work");
    repo.git("mv b.md renamed.md");
    std::fs::remove_file(repo.path().join("d.md")).unwrap();
    repo.claim("untracked é.md", "~q");
    repo.claim("out/ignored.md", "s; ~s");

    let state = || (repo.git("status --porcelain"), repo.git("reflog"));
    let before = state();
    assert_eq!(
        changes(report(repo.path(), "pr --base main --gate introduced")),
        "1, +contradiction c.md untracked é.md, -contradiction d.md, =contradiction a.md renamed.md"
    );
    assert_eq!(state(), before);
    assert_eq!(report(repo.path(), "pr --base main --head work --gate introduced").0, 0);
}

#[test]
fn a_folder_is_compared_with_itself_even_if_the_base_lacks_it() {
    let repo = Repo::new("--- old/a.md\n> p; ~p\n--- b.md\n> ~q");
    repo.claim("new/a.md", "q; r; ~r");
    assert_eq!(changes(report(repo.path(), "pr --base HEAD old")), "1, =contradiction old/a.md");
    assert_eq!(
        changes(report(&repo.path().join("new"), "pr --base HEAD")),
        "1, +contradiction a.md"
    );
}

#[test]
fn each_side_has_its_own_settings_and_a_broken_base_can_be_mended() {
    let excluding = format!("{CLASH}\n--- entailer.toml\nexclude = [\"b.md\"]");
    check(&excluding, CLASH, "1, +contradiction a.md b.md");
    check(CLASH, &excluding, "0, -contradiction a.md b.md");
    check(
        &format!("{CLASH}\n--- entailer.toml\nexclude = ["),
        CLASH,
        "0, =contradiction a.md b.md",
    );
}

#[test]
fn a_missing_base_is_an_error_whose_command_fixes_it() {
    let origin = Repo::new(CLASH);
    origin.git("checkout -q -b work");
    origin.git("config uploadpack.allowFilter true");
    origin.git("rm -q b.md");
    origin.claim("c.md", "q; ~p");
    origin.commit("one");
    origin.commit("two");
    for (options, base) in [
        ("--depth 1", "origin/main"),
        ("--depth 1", "main"),
        ("--depth 1", "HEAD~2"),
        ("--depth 1 --no-single-branch", "origin/main"),
        ("--single-branch", "origin/main"),
        ("--single-branch", "refs/remotes/origin/main"),
        ("--single-branch", "refs/heads/main"),
        ("", "main"),
        ("--filter=blob:none", "origin/main"),
        ("--filter=tree:0", "origin/main"),
    ] {
        let (clone, command) =
            (origin.clone_with(options), format!("pr --gate introduced --base {base}"));
        let (code, message) = run(clone.path(), &command);
        assert_eq!(code, 2, "{options} {base}: {message}");
        clone.follow(&message);
        assert_eq!(run(clone.path(), &command).0, 0, "{options} {base}: {message}");
    }
    assert_eq!(
        run(origin.clone_with("--depth 2").path(), "pr --gate introduced --base HEAD^").0,
        0
    );
}

#[test]
fn bad_usage_is_exit_2() {
    let (repo, plain) = (Repo::new(CLASH), tree(""));
    repo.git("checkout -q --orphan other");
    repo.commit("unrelated");
    for (folder, arguments, expected) in [
        (repo.path(), "pr", "say what to compare"),
        (repo.path(), "pr --base nope", "does not know the commit `nope`"),
        (repo.path(), "pr --base=", "the revision is empty"),
        (repo.path(), "pr --base main...HEAD", "that is a range"),
        (repo.path(), "pr --base main", "no commit in common"),
        (repo.path(), "pr --base HEAD --body nope", "cannot read nope"),
        (repo.path(), "pr --base-dir .", "--head-dir"),
        (repo.path(), "pr --base-dir nope --head-dir .", "cannot read the folder nope"),
        (repo.path(), "pr --base-dir a.md --head-dir .", "cannot read the folder"),
        (repo.path(), "pr --base-dir . --head-dir a.md", "cannot read the folder"),
        (plain.path(), "pr --base main", "git repository"),
    ] {
        let (code, message) = run(folder, arguments);
        assert!(code == 2 && message.contains(expected), "{arguments}: {message}");
    }
}
