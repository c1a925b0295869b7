//! One check at a time, from settings that are kept in one place.

use std::path::Path;

use crate::support::{report, run, tree, write};

const PAGES: &str = "--- README.md\n[a](gone.md) and [b](#nowhere)\n\nRun `make bake`.\n--- Makefile\nbuild:\n\
                     --- web/package.json\n{}\n--- web/README.md\n[c](lost.md)\n";

/// Each finding as its check and its file, with a mark if it does not fail the run.
fn found(root: &Path, arguments: &str) -> Vec<String> {
    let line = |it: &serde_json::Value| {
        let mark = if it["gates"] == true { "" } else { "?" };
        format!(
            "{} {}{mark}",
            it["check"].as_str().unwrap(),
            it["location"]["uri"].as_str().unwrap()
        )
    };
    let mut all =
        Vec::from_iter(report(root, arguments).1["findings"].as_array().unwrap().iter().map(line));
    all.sort();
    all
}

fn with(files: &str, arguments: &str) -> Vec<String> {
    found(tree(&format!("{PAGES}{files}")).path(), arguments)
}

#[test]
fn checks_are_chosen_by_flags_and_by_settings() {
    let links = ["dead-link README.md", "dead-link web/README.md"];
    assert_eq!(with("", "--select dead-link"), links);
    assert_eq!(with("", "--ignore dead-section,dead-script"), links);
    assert_eq!(with("--- entailer.toml\nselect = ['dead-link']", ""), links);
    assert_eq!(with("--- entailer.toml\nignore = ['dead-link']", "--select dead-link"), links);
    assert_eq!(with("", "--select contradiction"), with("", ""));

    let root = tree(PAGES);
    let (code, text) = run(root.path(), "--select dead-lnik");
    assert!(code == 2 && text.contains("did you mean `dead-link`"), "{text}");
    let only = report(root.path(), "--select dead-script").1;
    assert_eq!(
        Vec::from_iter(only["coverage"]["checks"].as_object().unwrap().keys()),
        ["dead-script"]
    );
    assert!(only["notes"].to_string().contains("Only these checks were run: dead-script."));
}

#[test]
fn an_override_and_a_package_have_their_say_within_their_paths() {
    let settings = "--- entailer.toml\nselect = ['dead-link']\n";
    let lower = ["dead-link README.md", "dead-link web/README.md?"];
    assert_eq!(
        with(
            &format!("{settings}[[overrides]]\npaths = ['web']\nseverity.dead-link = 'minor'"),
            ""
        ),
        lower
    );
    assert_eq!(
        with(&format!("{settings}--- web/entailer.toml\nseverity.dead-link = 'minor'"), ""),
        lower
    );
    for own in [
        "exclude = ['README.md']",
        "ignore = ['dead-link']",
        "roles.changelog = ['*.md']",
        "select = ['prose']",
    ] {
        assert_eq!(
            with(&format!("{settings}--- web/entailer.toml\n{own}"), ""),
            lower[..1],
            "{own}"
        );
    }
    let broken = with(&format!("{settings}--- web/entailer.toml\nexclud = []"), "");
    assert!(broken.contains(&"malformed-claim web/entailer.toml".to_owned()), "{broken:?}");
    assert_eq!(
        with(&format!("{settings}--- tests/fixtures/a/entailer.toml\nexclud = []"), "").len(),
        2
    );
}

#[test]
fn a_session_follows_the_settings_of_a_package_and_what_they_extend() {
    let root = tree(&format!("{PAGES}--- shared.toml\n"));
    let mut session = entailer::Session::open(root.path(), entailer::Options::default()).unwrap();
    let mut count = |path: &str, edit| {
        session.apply([(path, edit)]).unwrap();
        session.findings().len()
    };
    assert_eq!(count("web/entailer.toml", entailer::Edit::write("extend = '../shared.toml'")), 4);
    assert_eq!(count("shared.toml", entailer::Edit::write("exclude = ['*.md']")), 3);
    assert_eq!(count("web/entailer.toml", entailer::Edit::Remove), 4);
}

#[test]
fn settings_extend_a_shared_file_within_the_tree() {
    let shared = "--- policy/shared.toml\nignore = ['dead-script']\nseverity.dead-link = 'minor'\n";
    let own = "--- entailer.toml\nextend = 'policy/shared.toml'\nignore = ['dead-section']";
    assert_eq!(
        with(&format!("{shared}{own}"), ""),
        ["dead-link README.md?", "dead-link web/README.md?"]
    );
    for (path, words) in [
        ("entailer.toml", "circle"),
        ("gone.toml", "cannot extend gone.toml"),
        ("../up.toml", "outside the repository"),
    ] {
        let root = tree(&format!("--- up.toml\n--- repo/entailer.toml\nextend = '{path}'"));
        let (code, text) = run(&root.path().join("repo"), "");
        assert!(code == 2 && text.contains("entailer.toml:1:10") && text.contains(words), "{text}");
    }
}

#[test]
fn imposed_settings_leave_the_tree_no_say() {
    let files = "--- central.toml\nselect = ['dead-link']\n--- entailer.toml\nbroken\n--- web/entailer.toml\nexclude = ['*']";
    assert_eq!(
        with(files, "--config central.toml"),
        ["dead-link README.md", "dead-link web/README.md"]
    );
}

#[test]
fn a_change_that_loosens_the_check_says_so_first() {
    let (base, head) = (tree("--- README.md\n# Kiln"), tree(PAGES));
    run(head.path(), "baseline --select dead-script");
    write(head.path(), "entailer.toml", "ignore = ['dead-section']\nfloor = 'stated'");
    write(head.path(), "web/entailer.toml", "exclude = ['README.md']");
    let pr = format!("pr --base-dir {} --head-dir .", base.path().display());
    let (code, change) = report(head.path(), &pr);
    let expected = [
        "entailer.toml raises `floor` to stated",
        "entailer.toml ignores `dead-section`",
        "web/entailer.toml adds \"README.md\" to `exclude`",
        ".entailer/baseline.json accepts 1 more finding",
    ];
    assert_eq!((code, &change["delta"]["loosened"]), (0, &serde_json::json!(expected)));
    for format in ["text", "concise", "github", "markdown"] {
        let text = run(head.path(), &format!("{pr} --format {format}")).1;
        assert!(text.lines().take(6).any(|it| it.contains("loosens the check")), "{text}");
    }
    let held = found(head.path(), &format!("{pr} --base-config"));
    assert_eq!(held, ["dead-link README.md", "dead-link web/README.md", "dead-section README.md"]);
    let back =
        report(base.path(), &format!("pr --base-dir {} --head-dir .", head.path().display())).1;
    assert!(back["delta"]["loosened"].is_null(), "{back}");
}

#[test]
fn what_was_accepted_for_a_check_that_is_off_is_kept() {
    let root = tree(&PAGES.replace("[c]", "<!-- entailer-ignore: it is generated -->\n[c]"));
    run(root.path(), "baseline");
    let stored = || std::fs::read_to_string(root.path().join(".entailer/baseline.json")).unwrap();
    let before = stored();
    run(root.path(), "baseline --prune --select dead-script");
    assert_eq!(stored(), before);
    assert_eq!(found(root.path(), "--ignore dead-link"), [""; 0]);
    write(root.path(), "Makefile", "bake:\n");
    run(root.path(), "baseline --prune --select dead-script");
    assert_eq!(stored().lines().count() + 1, before.lines().count());
}

#[test]
fn a_glob_that_matches_nothing_is_pointed_out() {
    let rule = "--- .entailer/rules/a.dl\nodd(F) :- file(F), glob(\"ui/**\", F).\nany(F) :- file(F), glob(\"web/**\", F).";
    let root = tree(&format!("{PAGES}--- entailer.toml\nexclude = ['web', 'olde/**']\n{rule}"));
    let expected = [
        "entailer.toml:1: \"olde/**\" under `exclude` matches no file.",
        ".entailer/rules/a.dl:1: \"ui/**\" matches no file.",
    ];
    assert_eq!(report(root.path(), "").1["notes"], serde_json::json!(expected));
}

#[test]
fn short_views_and_the_comment_that_accepts_a_finding() {
    let root = tree(PAGES);
    let (code, text) = run(root.path(), "--format concise");
    assert!(
        code == 1 && text.starts_with("README.md:1:1: dead-link gone.md is not in the tree\n"),
        "{text}"
    );
    assert!(run(root.path(), "--statistics").1.contains("       2        2        0  dead-link\n"));

    let text = run(root.path(), "--select dead-script").1;
    let comment = text.lines().find_map(|it| it.split_once("to accept it, write ")).unwrap().1;
    write(root.path(), "README.md", format!("Run `make bake`.\n\n{comment}\n"));
    assert_eq!(run(root.path(), "--select dead-script").0, 0);
}

#[test]
fn the_shards_of_an_audit_merge_into_one_page() {
    let root =
        tree("--- a/README.md\n[a](gone.md)\n--- b/README.md\n# B\n--- <c>/README.md\n[a](#no)");
    let (_, whole) = report(root.path(), "audit <c> a b gone --out all");
    for shard in [1, 2] {
        run(root.path(), &format!("audit <c> a b gone --shard {shard}/2 --out part{shard}"));
    }
    let (code, merged) = report(root.path(), "audit --merge part1 part2 --out merged");
    assert_eq!((code, &merged["repositories"]), (2, &whole["repositories"]));
    assert_eq!(merged["repositories"][1]["checks"], serde_json::json!({ "dead-link": 1 }));

    let read = |name: &str| std::fs::read_to_string(root.path().join("merged").join(name)).unwrap();
    let page = read("index.html");
    let links = page
        .split("<a href=\"")
        .skip(1)
        .filter_map(|it| it.split('"').next())
        .filter(|it| !it.starts_with('#'));
    let files = Vec::from_iter(
        links.map(|it| read(&percent_encoding::percent_decode_str(it).decode_utf8().unwrap())),
    );
    assert!(files.len() == 9 && page.contains("&lt;c&gt;") && !page.contains("<c>"));
    assert!(
        files.iter().any(|it| it.contains("<title>a: INCONSISTENT"))
            && files.iter().any(|it| it.contains("\"ruleId\": \"dead-link\""))
    );
}
