//! Each kind of finding, through a rename and beside a new one of its kind.

use crate::*;

#[test]
fn a_broken_link_moves_with_its_page_and_a_copy_is_new() {
    let link = "See [the setup](setup.md).";
    let base = format!("--- docs/a.md\n{link}");
    check(&base, &format!("--- guide/b.md\n# Guide\n\n{link}"), "0, =contradiction guide/b.md");
    let copied = format!("{base}\n--- guide/b.md\n{link}");
    check(&base, &copied, "1, +contradiction guide/b.md, =contradiction docs/a.md");
}

#[test]
fn to_move_a_page_or_its_target_can_break_a_link() {
    let base = "--- docs/a.md\nSee [the setup](setup.md).\n--- docs/setup.md\nHi.";
    check(base, &base.replace("docs/a.md", "guide/a.md"), "1, +contradiction guide/a.md");
    check(base, &base.replace("docs/setup.md", "docs/install.md"), "1, +contradiction docs/a.md");
}

#[test]
fn a_conflict_in_prose_survives_rewrapping_and_the_renaming_of_its_package() {
    let pages = |folder: &str, space: &str| {
        format!(
            "--- {folder}/a.md\nThe server MUST{space}log requests.\n\
             --- {folder}/b.md\nThe server MUST NOT{space}log requests."
        )
    };
    let package = |name, space| format!("{}\n--- {name}/package.json\n{{}}", pages(name, space));
    let (_, report) = between("", &pages("web", " "), "");
    let name = report["findings"][0]["name"].as_str().unwrap();
    check(&package("api", " "), &package("web", "\n"), &format!("0, ={name} web/a.md web/b.md"));
    check(&pages("web", " "), &package("web", " "), &format!("0, ={name} web/a.md web/b.md"));
    let both = format!("{}\n{}", package("api", " "), package("web", " "));
    let expected = format!("1, +{name} web/a.md web/b.md, ={name} api/a.md api/b.md");
    check(&package("api", " "), &both, &expected);
}

#[test]
fn a_malformed_claim_is_known_by_its_line() {
    let base = "--- a.md\n> p ->";
    check(base, "--- b.md\n> q; p  ->", "0, =malformed-claim b.md");
    check(base, "--- a.md\n> q ->", "2, +malformed-claim a.md, -malformed-claim a.md");
    check(base, "--- a.md\n> p ->; p ->", "2, +malformed-claim a.md, =malformed-claim a.md");
    check(base, "--- a.md\n> p ->; q; ~q", "1, +contradiction a.md, =malformed-claim a.md");
    let (_, report) = between(base, "--- a.md\n> q ->; p ->", "--gate introduced");
    assert_eq!(outline(&report), ["malformed-claim a.md:2", "malformed-claim a.md:3"]);
    assert_eq!(report["findings"][0]["change"], "introduced");
    assert_eq!(between(base, base, "").0, 2);
}

#[test]
fn to_remove_a_premise_introduces_a_conclusion_that_does_not_follow() {
    let (sound, unsound) =
        ("--- a.md\n> p; p -> q; therefore q", "--- a.md\n> p -> q; therefore q");
    check(sound, unsound, "1, +does-not-follow a.md");
    check(unsound, &unsound.replace("a.md", "b.md"), "0, =does-not-follow b.md");
    check(unsound, sound, "0, -does-not-follow a.md");
}

#[test]
fn a_dead_rule_and_an_alias_are_compared_like_any_conflict() {
    let dead = "--- a.md\n> forall x. A(x) -> B(x); forall x. ~A(x)";
    check(dead, "--- b.md\n> forall y. ~A(y); forall y. A(y) -> B(y)", "0, =dead-rule b.md");
    check("", dead, "1, +dead-rule a.md");
    let apart = "--- a.md\n> call; ~request";
    check(
        apart,
        &format!("{apart}\n--- b.md\n> alias call = request"),
        "1, +contradiction a.md b.md",
    );
}

/// As [`check`], with `setup` on both sides, and each finding shown by its location alone.
#[track_caller]
fn check_under(setup: &str, base: &str, head: &str, expected: &str) {
    let (code, mut report) =
        between(&format!("{setup}\n{base}"), &format!("{setup}\n{head}"), "--gate introduced");
    for findings in ["/findings", "/delta/fixedFindings"] {
        for finding in report.pointer_mut(findings).unwrap().as_array_mut().unwrap() {
            finding["sites"] = [finding["location"].clone()].into();
        }
    }
    assert_eq!(changes((code, report)), expected);
}

const LENS: &str = "--- .entailer/domains/access.yaml\ncluster: access\nboundary: [src]\n\
    relationships: [member is-not guest]\nconcepts: [{concept: member}, {concept: guest}]";

#[test]
fn a_leak_moves_with_its_identifier_and_a_copy_is_new() {
    let base = "--- src/a.ts\nlet memberGuest;";
    let used_more = "--- src/b.ts\nlet memberGuest;\nuse(memberGuest);";
    check_under(LENS, base, used_more, "0, =concept-fusion src/b.ts");
    let both = "1, +concept-fusion src/b.ts, =concept-fusion src/a.ts";
    check_under(LENS, base, &format!("{base}\n{used_more}"), both);
    let other = "1, +concept-fusion src/a.ts, -concept-fusion src/a.ts";
    check_under(LENS, base, "--- src/a.ts\nlet guestMember;", other);
}

const RULE: &str = "--- .entailer/rules/links.dl\n\
    finding(\"no-drafts\", A, L, \"a page links to a draft\") :- links(A, B, L), glob(\"drafts/**\", B).\n\
    finding(\"no-notes\", A, 1, \"notes stay private\") :- file(A), glob(\"**/*.note\", A).\n\
    --- drafts/x.md\nHi.\n--- drafts/y.md\nHi.";

#[test]
fn a_violation_of_a_rule_moves_only_with_its_file() {
    let link = "See [this](drafts/x.md).";
    let page = |path: &str, text: &str| format!("--- {path}\n{text}\n\n{link}");
    let base = page("a.md", "How the parser recovers from an error.");
    let moved = base.replace("a.md", "docs/b.md").replace("(drafts", "(../drafts");
    check_under(RULE, &base, &moved, "0, =no-drafts docs/b.md");
    let unrelated = page("b.md", "Who to ask about a release, and when.");
    check_under(RULE, &base, &unrelated, "1, +no-drafts b.md, -no-drafts a.md");
    let note = "the first line\nand all the rest of the note";
    let retitled = format!("--- b.note\nTitle\n{note}");
    check_under(RULE, &format!("--- a.note\n{note}"), &retitled, "0, =no-notes b.note");
}

#[test]
fn a_second_violation_in_a_file_is_told_from_the_first() {
    let base = format!("{RULE}\n--- a.md\n[old](drafts/x.md)");
    let head = base.replace("[old]", "[new](drafts/y.md)\n\n[old]");
    let (code, report) = between(&base, &head, "--gate introduced");
    let marks = list(&report["findings"])
        .iter()
        .map(|it| format!("{} {}", it["location"]["line"], it["change"]));
    assert_eq!(
        (code, marks.collect::<Vec<_>>().join(", ")),
        (1, r#"1 "introduced", 3 "pre-existing""#.into())
    );
    check_under("", &base.replace("drafts/**", "old/**"), &base, "1, +no-drafts a.md");
}

const CODE: &str = "--- app/jobs.py\nfrom app.store import save_record\n\n\
    def run_job():\n    return 1\n\ndef stop_job():\n    return 2\n\
    --- app/store.py\ndef save_record():\n    return 3\n--- app/__init__.py";

#[test]
fn a_false_claim_about_code_moves_with_its_sentence_while_the_code_changes() {
    let page = |path: &str, claim: &str| format!("{CODE}\n--- {path}\n{claim}");
    let claim = "`run_job()` calls `save_record()`.";
    let base = page("a.md", claim);
    let moved = page("docs/b.md", &claim.replace(" calls", "\ncalls"))
        .replace("job():\n    return 1", "job(n):\n    return n");
    check_under("", &base, &moved, "0, =false-code-claim docs/b.md");
    let second = page("a.md", &format!("{} {claim}", claim.replace("run_", "stop_")));
    check_under("", &base, &second, "1, +false-code-claim a.md, =false-code-claim a.md");
    let mended = base.replace("return 1", "return save_record()");
    check_under("", &base, &mended, "0, -false-code-claim a.md");
    assert!(
        changes(between(&mended, &base, "--gate introduced")).starts_with("1, +false-code-claim")
    );
}

const CLI: &str = "--- tool.py\nimport argparse\nparser = argparse.ArgumentParser()\n\
    parser.add_argument(\"--retries\", default=3)";
const RETRIES: &str = "The default for `--retries` is 5.";

#[test]
fn a_wrong_default_outlasts_renames_but_not_a_new_value() {
    let base = format!("{CLI}\n--- README.md\n{RETRIES}");
    let renamed = base.replace("tool.py", "src/main.py").replace("README.md", "docs/usage.md");
    check(&base, &renamed, "0, =contradiction docs/usage.md src/main.py");
    let changed = "1, +contradiction README.md tool.py, -contradiction README.md tool.py";
    check(&base, &base.replace("default=3", "default=4"), changed);
    check(&base, &base.replace("default=3", "default=5"), "0, -contradiction README.md tool.py");
}

#[test]
fn a_conflict_with_a_manifest_moves_with_its_package() {
    let package = |at: &str, licence: &str| {
        format!(
            "--- {at}package.json\n{{\"name\": \"x\", \"license\": \"{licence}\"}}\n\
             --- {at}README.md\n# x\n\n## License\n\nThis project is licensed under the MIT License."
        )
    };
    let both = "contradiction web/README.md web/package.json";
    check(&package("", "GPL-3.0-only"), &package("web/", "GPL-3.0-only"), &format!("0, ={both}"));
    check(&package("web/", "MIT"), &package("web/", "GPL-3.0-only"), &format!("1, +{both}"));
}

#[test]
fn a_description_may_name_what_is_gone_but_not_misstate_what_stays() {
    let head = format!("{CODE}\n{CLI}\n--- package.json\n{{\"scripts\": {{\"test\": \"x\"}}}}");
    let with = |body: &str| {
        let folder = files(&format!("--- body\n{body}"));
        changes(between(&head, &head, &format!("--body {}", folder.path().join("body").display())))
    };
    let gone = "See `app/legacy.py`, and `purge_jobs()` in `app/jobs.py`. Run `npm run lint`.";
    assert_eq!(with(gone), "0");
    assert_eq!(between(&head, &format!("{head}\n--- README.md\n{gone}"), "").0, 1);
    assert_eq!(with(RETRIES), "1, +contradiction (description) tool.py");
    assert!(
        with("`run_job()` calls `save_record()`.")
            .starts_with("1, +false-code-claim (description)")
    );
}

#[test]
fn a_flaw_of_a_policy_moves_with_its_rule_and_a_copy_is_new() {
    let rule =
        "remember a number called cores with 1\nrequire cores is above 6 and cores is below 2";
    let base = format!("--- b.limn\n{rule}");
    check(&base, &format!("--- c.limn\n\n{rule}"), "0, =always_deny c.limn");
    check(
        &base,
        &format!("--- a.limn\n{rule}\n{base}"),
        "1, +always_deny a.limn, =always_deny b.limn",
    );
    check(&base, &base.replace("below 2", "below 9"), "0, -always_deny b.limn");
}

#[test]
fn an_unmet_requirement_is_invalid_only_if_it_counts() {
    let steps = |signs: &str| {
        format!(
            "--- a.md\n> step sign; writes signed; ensures {signs}; step ship; requires signed; pipeline release: sign -> ship"
        )
    };
    let (sound, unsound) = (steps("signed"), steps("signed | late"));
    let (code, report) = between(&sound, &unsound, "--gate introduced");
    assert_eq!((code, report["verdict"].as_str()), (1, Some("INVALID")));
    check(&unsound, &unsound.replace("a.md", "b.md"), "0, =unmet-requirement b.md");
}

#[test]
fn a_false_statement_that_is_copied_is_new_and_a_true_one_is_not() {
    let base = "--- a.py\nos.environ.get('LOOM_JOBS', 8)\n--- a.md\n[n](docs/notes.md) `LOOM_JOBS` defaults to 4.";
    for (copy, code) in [
        ("[n](../docs/notes.md)", 1),
        ("`LOOM_JOBS` defaults to 4.", 1),
        ("`LOOM_JOBS` defaults to 8.", 0),
    ] {
        let head = format!("{base}\n--- demo/b.md\n{copy}");
        assert_eq!(between(base, &head, "--gate introduced").0, code, "{copy}");

        let root = files(base);
        run(root.path(), "baseline");
        write(root.path(), "demo/b.md", copy);
        assert_eq!(run(root.path(), "").0, code, "{copy}");
    }
}

#[test]
fn to_make_a_page_unreadable_fixes_nothing_and_is_unknown() {
    check("--- a.md\n> p; ~p", "--- a.md\n\0", "3, +unread a.md");
    check("--- a.md\n\0", "--- a.md\n\0", "0, =unread a.md");
    check("--- a.md\n\0", "--- a.md\n\0more", "3, +unread a.md");
}

#[test]
fn settings_that_select_nothing_pass_no_change() {
    let files = "--- a.md\n--- entailer.toml\ninclude = ['doc']";
    assert_eq!(between(files, files, "--gate introduced").0, 2);
}
