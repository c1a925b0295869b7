//! Names that a change or a commit took away.

use crate::support::watch::{Watch, by_fingerprint, save};
use crate::*;

/// Each finding that gates, as its lines of README.md and its message.
fn stale(repo: &Repo, command: &str) -> Vec<String> {
    let (_, report) = report(repo.path(), command);
    let describe = |finding: &Value| {
        let sites = list(&finding["sites"]).iter().filter(|it| it["uri"] == "README.md");
        let lines = Vec::from_iter(sites.map(|it| it["line"].to_string()));
        format!("{} {}", lines.join(","), finding["why"].as_str().unwrap())
    };
    list(&report["findings"]).iter().filter(|it| it["gates"] == true).map(describe).collect()
}

fn after(page: &str, file: &str, old: &str, new: &str) -> Vec<String> {
    let repo = Repo::new(&format!("--- README.md\n{page}\n--- {file}\n{old}\n"));
    write(repo.path(), file, format!("{new}\n"));
    let found = stale(&repo, "repo .");
    assert_eq!(found, stale(&repo, "pr --base HEAD"), "{page}");
    found
}

#[test]
fn a_name_is_stale_wherever_the_page_has_it() {
    let page = "# KilnRunner\n\nThe KilnRunner fires.\n\n| A | B |\n|--|--|\n| `KilnRunner` | [KilnRunner](#kilnrunner) |\n\n```python\nx = KilnRunner()\n```";
    let found =
        after(page, "kiln.py", "class KilnRunner:\n    pass\nkiln_runner = 1", "kiln_runner = 1");
    assert_eq!(found, ["1,3,7,7,10 `KilnRunner` was removed from kiln.py by this change"]);
}

#[test]
fn every_kind_of_name_counts() {
    for (name, page, file, old) in [
        ("max_heat", "Pass `max_heat` too.", "a.py", "def fire(max_heat=1):\n    pass"),
        ("--dry-fire", "Try --dry-fire first.", "a.rs", "struct Args {\n    dry_fire: bool,\n}"),
        ("GLAZE_DIR", "Set GLAZE_DIR.", "a.go", "package a\nvar d = os.Getenv(\"GLAZE_DIR\")"),
        (
            "coolDown",
            "```json\n{\"coolDown\": 1}\n```",
            "a.ts",
            "interface O {\n  coolDown?: number\n}",
        ),
        (
            "fires_total",
            "| A | B |\n|--|--|\n| fires_total | Counter |",
            "a.go",
            "package a\nvar m = New(\"fires_total\")",
        ),
        ("FireAll", "```csharp\nkiln.FireAll();\n```", "A.cs", "public void FireAll() {\n}"),
        ("logLevel", "Set `logLevel`.", "chart/values.yaml", "logLevel: info"),
    ] {
        let found = after(page, file, old, "");
        assert!(
            matches!(&found[..], [one] if one.contains(name) && one.contains(file)),
            "{name}: {found:?}"
        );
    }
}

#[test]
fn what_lives_on_or_was_never_ours_is_left_alone() {
    let old = "def fire_all():\n    pass";
    for (page, old, new) in [
        ("Call `fire_all`.", old, "def fire_each():\n    pass\nfire_all = fire_each"),
        ("Call `fire_all`.", old, "from kilns import fire_all"),
        ("Call `fire_all`.", "import kilns\nkilns.fire_all()", "import kilns"),
        ("See `.travis.yml`.", "kinds = ['yml']", ""),
        ("Historically we called `fire_all`.", old, ""),
        ("## Migrating from 1.x\n\nReplace `fire_all`.", old, ""),
        ("```python\ndef fire_all(pots):\n    pass\n```", old, ""),
    ] {
        assert_eq!(after(page, "a.py", old, new), [""; 0], "{page} {new}");
    }
    let repo = Repo::new(&format!("--- README.md\nCall `fire_all`.\n--- a.py\n{old}\n"));
    repo.git("mv a.py b.py");
    assert_eq!(stale(&repo, "repo ."), [""; 0]);
}

#[test]
fn a_deprecation_is_stale_once_the_name_has_gone_unless_the_line_was_rewritten() {
    let repo =
        Repo::new("--- README.md\n`fire_all` is deprecated.\n--- a.py\ndef fire_all(): pass\n");
    write(repo.path(), "a.py", "");
    assert_eq!(stale(&repo, "repo .").len(), 1);
    write(repo.path(), "README.md", "Use something other than the deprecated `fire_all`.");
    assert_eq!(stale(&repo, "repo ."), [""; 0]);
}

#[test]
fn an_old_removal_names_its_commit_and_keeps_its_fingerprint() {
    let repo = Repo::new("--- README.md\nSee FireBox.\n--- a.py\nclass FireBox:\n    pass\n");
    (0..3).for_each(|_| _ = repo.commit("before"));
    write(repo.path(), "a.py", "x = 1\n");
    let fingerprint = || report(repo.path(), "repo .").1["findings"][0]["fingerprint"].clone();
    let (uncommitted, commit) = (fingerprint(), repo.commit("remove"));
    (0..40).for_each(|_| _ = repo.commit("after"));
    let said = format!(
        "1 `FireBox` was removed from a.py in {}, after this line was written",
        &commit[..7]
    );
    assert_eq!(stale(&repo, "repo ."), [said]);
    assert_eq!(fingerprint(), uncommitted);
    assert_eq!(
        changes(report(repo.path(), "pr --base HEAD~2 --gate introduced")),
        "0, =contradiction README.md"
    );
    let (_, history) = report(repo.path(), "history");
    let culprits =
        list(&history["commits"]).iter().filter(|it| !list(&it["introduced"]).is_empty());
    assert_eq!(Vec::from_iter(culprits.map(|it| &it["subject"])), ["remove"]);

    let shallow = repo.clone_with("--depth 2");
    for (repo, flag, lack) in [(&repo, "--no-history", "declined"), (&shallow, "", "shallow")] {
        let (code, report) = report(repo.path(), &format!("repo . {flag}"));
        assert_eq!((code, &report["coverage"]["history"]["lack"]), (0, &lack.into()));
    }
}

#[test]
fn an_old_key_counts_only_among_the_keys_that_were_declared_with_it() {
    let fields = "struct Kiln {\n    max_heat: u8,\n    min_heat: u8,\n";
    for (page, count) in [
        ("Set `cool_down`, `max_heat` and `min_heat`.", 1),
        ("Their API has `cool_down`.", 0),
        ("Set `cool_down`.", 0),
    ] {
        let repo = Repo::new(&format!(
            "--- README.md\n{page}\n--- a.rs\n{fields}    cool_down: u8,\n}}\n"
        ));
        write(repo.path(), "a.rs", format!("{fields}}}\n"));
        repo.commit("remove");
        assert_eq!(stale(&repo, "repo .").len(), count, "{page}");
    }
}

#[test]
fn a_sample_must_give_a_parameter_that_became_required() {
    let page = "```python\nfire_all(pots)\nfire_all(pots, 900)\nfire_all(pots, heat=900)\nfire_all(...)\n```";
    let found = after(
        page,
        "a.py",
        "def fire_all(pots, heat=1):\n    pass",
        "def fire_all(pots, heat):\n    pass",
    );
    assert_eq!(found, ["2 README.md calls `fire_all` without `heat`, but a.py now requires it"]);
}

#[test]
fn watch_follows_an_edit_its_commit_and_its_undoing() {
    let repo = Repo::new("--- README.md\nSee FireBox.\n--- a.py\nclass FireBox:\n    pass\n");
    let mut watch = Watch::start(repo.path());
    let mut until = |words: &str| while !watch.next().to_string().contains(words) {};
    save(repo.path(), "a.py", "x = 1\n");
    until("by this change");
    until(&repo.commit("remove")[..7]);
    save(repo.path(), "a.py", "class FireBox:\n    pass\n");
    until("NO_ISSUE_FOUND");
}

#[test]
fn a_clone_without_the_history_keeps_the_baseline_of_one_with_it() {
    let repo = Repo::new("--- README.md\nSee FireBox.\n--- a.py\nclass FireBox:\n    pass\n");
    write(repo.path(), "a.py", "");
    repo.commit("remove");
    run(repo.path(), "baseline");
    repo.commit("accept");
    let shallow = repo.clone_with("--depth 1");
    assert!(run(shallow.path(), "baseline --prune").1.contains("accepts 1 finding"));
    write(repo.path(), "README.md", "Gone.");
    assert!(run(repo.path(), "baseline --prune").1.contains("accepts 0 findings"));
}

#[test]
fn watch_agrees_with_a_cold_run_as_names_come_and_go() {
    const NAMES: [&str; 4] = ["FireBox", "KilnDoor", "GlazePot", "ClayBin"];
    let code = |bits: usize| -> String {
        let names = NAMES.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1);
        names.map(|(_, name)| format!("class {name}:\n    pass\n")).collect()
    };
    let page = "See FireBox and `KilnDoor`.\n\n# GlazePot\n\nClayBin is in `pkg/b.py`.";
    let repo = Repo::new(&format!(
        "--- README.md\n{page}\n--- a.py\n{}--- pkg/b.py\n{}",
        code(3),
        code(12)
    ));
    let (mut watch, mut random) = (Watch::start(repo.path()), fastrand::Rng::with_seed(19));
    for _ in 0..25 {
        match random.u8(..8) {
            0 => _ = repo.commit("step"),
            1 => _ = std::fs::remove_file(repo.path().join("pkg/b.py")),
            other => save(
                repo.path(),
                ["a.py", "pkg/b.py"][usize::from(other % 2)],
                &code(random.usize(..16)),
            ),
        }
        let cold = by_fingerprint(&report(repo.path(), "repo .").1["findings"]).collect();
        while watch.findings != cold {
            watch.next();
        }
    }
}

#[test]
fn a_test_a_menu_or_a_link_to_the_projects_site_does_not_save_a_name() {
    let repo = Repo::new(
        "--- README.md\nSee [`FireBox`](https://a.example/kiln/api).\n\n```python\nfrom kiln import FireBox\n```\n\
         --- pyproject.toml\n[project]\nname = 'kiln'\n--- kiln/__init__.py\nclass FireBox:\n    pass\n\
         --- mkdocs.yml\nnav: [FireBox]\n--- tests/a.py\nuse(kiln.FireBox, 'FireBox')\nclass Fake:\n    def FireBox(self): pass\n",
    );
    write(repo.path(), "kiln/__init__.py", "fire_box = 1\n");
    assert_eq!(
        stale(&repo, "repo ."),
        ["1,4 `FireBox` was removed from kiln/__init__.py by this change"]
    );
}

#[test]
fn a_name_within_a_pattern_or_a_sample_of_its_own_is_not_the_one_that_went() {
    let old = "const kilnHooks = {\n};\nconst tail = '_DRY_FIRE';";
    for (page, count) in [
        ("Use `kilnHooks`.", 1),
        ("```js\nconst kilnHooks = {\n};\nexport default kilnHooks;\n```", 0),
        ("Set `<PROGRAM>_DRY_FIRE`.", 0),
    ] {
        assert_eq!(after(page, "a.js", old, "const tail = 'DRY_FIRE';").len(), count, "{page}");
    }
}

#[test]
fn a_script_that_went_may_live_on_as_a_members_program() {
    for (bin, count) in [("glaze", 1), ("kiln", 0)] {
        let repo = Repo::new(&format!(
            "--- README.md\nRun `yarn kiln`.\n--- package.json\n{{\"scripts\": {{\n\"kiln\": \"x\",\n\"a\": \"y\"}}}}\n\
             --- cli/package.json\n{{\"name\": \"cli\", \"bin\": {{\"{bin}\": \"a.js\"}}}}"
        ));
        write(repo.path(), "package.json", "{\"scripts\": {\n\"a\": \"y\"}}");
        assert_eq!(stale(&repo, "repo .").len(), count, "{bin}");
    }
}

#[test]
fn the_cache_follows_commits_and_uncommitted_changes() {
    let page = "Call `fire_kiln()`, `cool_kiln()` and `mix_glaze()`, in `src/glaze.py`.";
    let repo = Repo::new(&format!(
        "--- README.md\n{page}\n--- src/kiln.py\n--- src/glaze.py\n--- src/a.py"
    ));
    let (mut random, mut outcomes) =
        (fastrand::Rng::with_seed(1), std::collections::BTreeSet::new());
    for round in 0..40 {
        let path = random.choice(["src/kiln.py", "src/glaze.py"]).unwrap();
        let names = ["fire_kiln", "cool_kiln", "mix_glaze"].into_iter().filter(|_| random.bool());
        write(
            repo.path(),
            path,
            String::from_iter(names.map(|it| format!("def {it}():\n    pass\n"))),
        );
        match random.u8(..6) {
            0 => std::fs::remove_file(repo.path().join(path)).unwrap(),
            1 | 2 => drop(repo.commit("next")),
            _ => {}
        }
        let command = random.choice(["repo .", "pr --base HEAD"]).unwrap();
        let cold = report(repo.path(), &format!("{command} --no-cache"));
        assert_eq!(report(repo.path(), command), cold, "round {round}");
        outcomes.insert(cold.1["findings"].to_string());
    }
    assert!(outcomes.len() > 10, "{}", outcomes.len());
}
