use crate::{findings, sort};

#[test]
fn a_script_must_be_in_the_package() {
    let files = "--- README.md\n# Kiln\n\nTEXT\n--- package.json\n\
                 {\"name\": \"kiln\", \"scripts\": {\"build\": \"x\", \"test:unit\": \"y\"}, \"devDependencies\": {\"typescript\": \"5\"}}\n\
                 --- web/package.json\n{\"scripts\": {\"serve\": \"z\"}}";
    let caught = [
        "Check the style with `npm run lint -- --fix`.",
        "```console\n$ CI=1 pnpm run -s lint\n> done\n```",
        "```sh\nyarn build && yarn test:e2e # slow\n```",
        "    git clone https://git.test/ada/kiln.git\n    cd kiln\n    npm start",
        "    git clone https://git.test/ada/kiln-js.git\n    cd kiln-js\n    npm start",
        "```sh\ncd web\nnpm run build\n```",
        "```sh\ncd web && npm run build\n```",
        "| Command | Job |\n|---|---|\n| `pnpm dev` | Starts it |",
        "Browse the parts with `yarn preview`.",
        "--- docs/source.md\n# Installing from source\n\nThen `npm run bundle`.",
    ];
    let clean = [
        "`npm run build`, `npm run serve`, `pnpm --filter web serve` and `yarn add kiln`.",
        "`yarn tsc`, `yarn storybook`, `npm run <script>`, `npm run test:*`, `npm run lint --if-present`.",
        "```json\n{\"scripts\": {\"fire\": \"kiln\"}}\n```\n\nThen `npm run fire`.",
        "```sh\nnpm create kiln\ncd my-site\nnpm run dev\n```",
        "```sh\ngit clone https://git.test/ada/kiln-redis\ncd kiln-redis\nnpm run dev\n```",
        "```sh\ngit clone https://git.test/ada/starter\ncd starter\n```\n\nThen:\n\n```sh\nnpm run dev\n```",
        "```sh\ncd web && npm run serve\n\nnpm run build\n```",
        "## Why\n\nMost people type `npm run bake & npm run glaze`, and lose track.",
        "Add it to your project, and then `npm run dev` as usual.",
        "```console\n$ kiln init\nnpm run dev\n```",
        "```js\nnpm run dev\n```",
        "It runs the coverage command (`npm run coverage`, etc.).",
        "--- docs/loop.md\nIt calls `npm run build`, and then `npm run coverage`.",
    ];
    sort(files, "package.json has no script", &caught, &clean);
}

#[test]
fn a_finding_offers_the_nearest_name_or_all_of_them() {
    let files =
        |name| format!("--- HACKING.md\nRun `make {name}`.\n--- Makefile\nall check: deps\n\ttrue");
    let title = |name| format!("HACKING.md:1: Makefile has no target `{name}`");
    assert_eq!(findings(&files("checks")), [title("checks") + " (did you mean `check`?)"]);
    assert_eq!(
        findings(&files("deploy")),
        [title("deploy") + " (the targets are `all` and `check`)"]
    );
}

#[test]
fn a_target_may_come_from_a_variable_a_pattern_or_an_include() {
    let files = "--- CONTRIBUTING.md\n```sh\nmake -j 4 V=1 lint-go\n```\n--- mk/go.mk\nlint-go:\n--- mk/py.mk\nlint-py:\n--- Makefile\nTEXT";
    let caught = [
        "lint:\n\tlint-go: x",
        "# lint-go:\nX := lint-go:",
        ".PHONY: lint-go",
        ".DEFAULT: all\nall:\n\ttrue",
        "include mk/py.mk\n-include .env",
        "BIN = app\n$(BIN): main.c\n%.o: %.c",
        "define help\nlint-go: checks\nendef",
    ];
    let clean = [
        "all \\\n  lint-go:: x ## checks",
        "LANGUAGE := go\nlint-$(LANGUAGE):",
        "lint-%:",
        "$(addprefix lint-,go py):",
        "$(foreach l,go py,$(eval $(call rule,$l)))",
        "include mk/*.mk",
        "DIR = mk\ninclude $(DIR)/go.mk",
        "include $(TOOLS)/rules.mk",
        "-include downloaded.mk",
        ".DEFAULT:\n\ttrue",
        ".DEFAULT: ; true",
        "ifdef CI\nlint-go:\nendif",
        "ifdef CI\n\tinclude mk/go.mk\n\tendif",
    ];
    sort(files, "has no target", &caught, &clean);
}

#[test]
fn a_recipe_may_be_an_alias_an_import_or_a_module() {
    let files =
        "--- AGENTS.md\nRun `just check src` first.\n--- more.just\ncheck:\n--- justfile\nTEXT";
    let caught =
        ["test:\n  check: x", "check := \"a:b\"", "help := '''\ncheck: x\n'''", "# check:"];
    let clean = [
        "[group('ci')]\n@check path=\"a:b\" *rest: build\n  true",
        "alias check := test",
        "import 'more.just'",
        "mod check",
        "set fallback",
    ];
    sort(files, "has no recipe", &caught, &clean);
}

#[test]
fn the_package_manager_is_the_one_that_locks() {
    let files = "--- pnpm-lock.yaml\n--- package.json\n{}\n--- uv.lock\n--- CONTRIBUTING.md\nTEXT";
    let caught = [
        "This project uses Yarn.",
        "We use `npm` as our package manager.",
        "- **Package manager:** Bun",
        "Always use yarn, never pnpm.",
        "Dependencies are managed with Poetry.",
        "```sh\nnpm ci\n```",
        "First run `yarn install --frozen-lockfile`.",
    ];
    let clean = [
        "We use pnpm. Do not run `npm install`.",
        "```sh\nnpm install -g pnpm\npnpm install\n```",
        "```sh\nnpm install\n# or\nyarn install\n```",
        "Use npm or pnpm.",
        "We use npm to publish.",
        "We use Bun for benchmarks.",
        "In `site`, run `npm ci`.\n--- site/package-lock.json",
    ];
    sort(files, "says to use", &caught, &clean);
    let declared =
        "--- AGENTS.md\nUse pnpm.\n--- package.json\n{\n\"packageManager\": \"yarn@4.1.0\"}";
    assert_eq!(
        findings(declared),
        ["AGENTS.md:1 package.json:2: AGENTS.md says to use pnpm, but package.json is for yarn"]
    );
}

#[test]
fn a_script_that_is_shown_a_file_for_bun_and_a_readers_repro_run_no_script_of_ours() {
    let files = "--- package.json\n{\"scripts\": {\"test\": \"t\"}}\n--- CONTRIBUTING.md\nTEXT";
    let clean = [
        "```sh\n#!/bin/sh\nnpm start\n```",
        "```sh\nbun run race.ts\n```",
        "Send a project where anyone can run `npm start` to reproduce it.",
    ];
    sort(files, "no script", &["```sh\nnpm start\n```", "```sh\nbun run race\n```"], &clean);
}

#[test]
fn an_argument_and_a_command_for_another_checkout_are_no_targets() {
    let files =
        "--- CONTRIBUTING.md\nTEXT\n--- go.mod\nmodule a.test/loom\n--- Makefile\nrun push:";
    let clean = [
        "Run `make serve`.\n--- scripts/make\n#!/bin/sh",
        "```sh\nmake run serve\n```",
        "```sh\nmake push <the image name>\n```",
        "Inside the `acme/charts` directory:\n\n- `make serve`",
    ];
    sort(files, "`serve`", &["```sh\nmake push serve\n```"], &clean);
}

#[test]
fn the_makefile_of_a_sphinx_site_makes_only_what_sphinx_builds() {
    let files = "--- CONTRIBUTING.md\nRun `make TEXT`.\n--- Makefile\nlint:
--- docs/Makefile\n%: Makefile\n\t$(SPHINXBUILD) -M $@ . _build";
    sort(files, "has no target", &["tidy"], &["lint", "html", "latexpdf"]);
}

#[test]
fn a_catch_all_that_does_not_call_sphinx_makes_anything() {
    let files = "--- CONTRIBUTING.md\nRun `make TEXT`.\n--- Makefile
html:\n\t$(SPHINXBUILD) -M $@ . _build\n%:\n\t./tasks $@";
    assert_eq!(findings(&files.replace("TEXT", "tidy")), [""; 0]);
}

#[test]
fn a_script_may_be_run_in_a_folder_that_a_variable_names() {
    let files = "--- CONTRIBUTING.md\n```sh\nnpm run e2e --prefix TEXT\n```\n--- package.json\n{\"scripts\": {}}";
    sort(files, "e2e", &["."], &["\"$OTHER_REPO\""]);
}
