//! make, just, npm and pnpm.

use crate::support::{tree, write};
use crate::{compare, run, some, tool};

const SOUND_RULES: &str = "build:\n\t@echo\ntest:\n\t@echo\n";

#[test]
fn make_has_the_targets_that_it_can_make() {
    let rules = [
        "lint\\:all:\n\t@echo\n",
        "lint docs &:\n\t@echo\n",
        "bench: LEVEL = 2\n",
        "KIND = release\n$(KIND): build\n\t@echo\n",
        "pack-%:\n\t@echo\n",
        "# deploy:\n",
        "define BODY\nserve:\nendef\n",
        "VPATH = src\n",
        ".SUFFIXES: .tex .pdf\n.tex.pdf:\n\t@echo\n",
        "clean \\\n  tidy:: ; @echo fresh: yes\n",
    ];
    let goals = [
        "lint:all",
        "lint",
        "bench",
        "release",
        "pack-zip",
        "deploy",
        "serve",
        "probe",
        "paper.pdf",
        "tidy",
        "fresh",
        "html",
    ];
    let options = ["", "", "-s ", "-j 2 ", "-k -I src ", "-sC site ", "--directory=site "];
    let mut failures = 0;
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let root = tree("--- src/probe.c\n--- paper.tex\n--- site/Makefile\nhtml:\n\t@echo");
        write(root.path(), "Makefile", [SOUND_RULES, &some(&mut random, &rules).concat()].concat());
        // Without a folder, the target of any Makefile may be meant.
        let lines = goals.map(|goal| {
            format!(
                "make {}{goal}",
                if goal == "html" { "-C site " } else { random.choice(options).unwrap() }
            )
        });
        let fails = |words: &[&str]| {
            !run("make", &[&["-n"], &words[1..]].concat(), root.path()).status.success()
        };
        failures += compare(root.path(), &["make build", "make test"], &lines, fails);
    }
    assert!((20..80).contains(&failures), "{failures}");
}

#[test]
fn just_has_the_recipes_that_it_can_run() {
    let items = [
        "alias check := build\n",
        "deploy region='eu' \\\n  tier='free':\n  @echo\n",
        "notify text='see #ops':\n  @echo\n",
        "[private]\n@lint:\n  @echo\n",
        "release := 'a: b'\n",
        "notes := '''\nserve:\n'''\n",
        "# bench:\n",
        "import 'more.just'\n",
        "set fallback := false\n",
    ];
    let lines = ["check", "deploy", "notify", "lint", "release", "serve", "bench", "docs"]
        .map(|it| format!("just {it}"));
    let mut failures = 0;
    for seed in 0..8 {
        let root = tree("--- more.just\ndocs:\n  @echo");
        write(
            root.path(),
            "justfile",
            [SOUND_RULES, &some(&mut fastrand::Rng::with_seed(seed), &items).concat()].concat(),
        );
        let fails = |words: &[&str]| {
            !run(tool("just/bin/just"), &["--dry-run", words[1]], root.path()).status.success()
        };
        failures += compare(root.path(), &["just build", "just test"], &lines, fails);
    }
    assert!((24..60).contains(&failures), "{failures}");
}

#[test]
fn npm_and_pnpm_run_the_scripts_of_the_package_that_is_selected() {
    let forms = [
        "npm run --loglevel silent NAME -w core",
        "npm --prefix packages/core run NAME",
        "npm run NAME --workspace=packages/core",
        "pnpm --filter core NAME",
        "pnpm -C packages/core run NAME",
        "pnpm --reporter silent --dir=. NAME",
    ];
    let names = ["lint", "check", "docs:build"];
    let mut failures = 0;
    for seed in 0..2 {
        let mut random = fastrand::Rng::with_seed(seed);
        let root = tree("--- pnpm-workspace.yaml\npackages: [packages/*]");
        for (file, name) in [("package.json", "all"), ("packages/core/package.json", "core")] {
            let scripts = ["build", "test"]
                .into_iter()
                .chain(some(&mut random, &names))
                .map(|it| (it.to_owned(), "echo ran".into()));
            let manifest = serde_json::json!({"name": name, "workspaces": ["packages/*"], "scripts": serde_json::Map::from_iter(scripts)});
            write(root.path(), file, manifest.to_string());
        }
        let lines = forms.map(|it| it.replace("NAME", random.choice(names).unwrap()));
        let fails = |words: &[&str]| {
            let program =
                if words[0] == "npm" { "npm".into() } else { tool("node_modules/.bin/pnpm") };
            !String::from_utf8_lossy(&run(program, &words[1..], root.path()).stdout)
                .lines()
                .any(|it| it == "ran")
        };
        failures += compare(root.path(), &["npm run build", "npm run test"], &lines, fails);
    }
    assert!((1..12).contains(&failures), "{failures}");
}
