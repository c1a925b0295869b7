use crate::{findings, sort};

const PYTHON: &str =
    "--- pyproject.toml\n[project]\nname = \"tide-table\"\nrequires-python = \"<4,>=3.11\"";
const RUST: &str = "--- Cargo.toml\n[package]\nname = \"quern\"\nrust-version = \"1.80.1\"";

#[test]
fn a_finding_gives_both_sides_and_the_fix() {
    assert_eq!(
        findings(&format!("--- README.md\nIt is small, and\nneeds Python 3.9+.\n{PYTHON}")),
        [
            "README.md:2 pyproject.toml:3: README.md says that Python 3.9 will do, but pyproject.toml \
          requires Python 3.11 (write 3.11 here, or change pyproject.toml)"
        ]
    );
}

#[test]
fn a_version_below_the_manifests_is_a_conflict() {
    let caught = [
        "Tide Table requires Python 3.9 or later.",
        "You will need Python >= 3.9.",
        "You'll need at least Python 3.9 to get started.",
        "This library supports Python 3.9, 3.10 and 3.11.",
        "Works with CPython 3.9–3.13.",
        "Python 3.9 or newer is required.",
        "Compatible with `Python 3.9+` on Linux and macOS.",
        "A tide predictor for Python 3.9+.",
        "For Python 3.9 and higher.",
        "tide-table is written in C and runs on Python 3.9 and up.",
        "## Requirements\n\n- Python 3.9\n- A compass",
        "## Setup\n\n1. Make sure you have **Python 3.9+** installed.",
        "## Prerequisites\n\n| Tool | Version |\n|---|---|\n| Python | >=3.9 |\n| git | 2.30 |",
        "## Prerequisites\n\n| Category | Needs |\n|---|---|\n| Runtime | Python 3.9+ |\n| Tools | git |",
        "- **Python**: 3.9+",
        "> Requires Python version 3.9 or above.",
        "![](https://img.shields.io/badge/python-3.9%2B-blue.svg)",
        "![Versions](https://img.shields.io/badge/Python-3.9_%7C_3.10-blue)",
        "<img src=\"badge.svg?\" alt=\"Python 3.9+\">\n--- badge.svg\n",
        "Tide Table supports Python 3.9 through 3.13.",
        "To install it, you need Python 3.9 or higher.",
        "Tide Table is a small, open-source Python 3.9+ forecasting library.",
        "The current version of Tide Table requires Python 3.9+.",
        "Tide Table is compatible with Python 3.9 and above versions.",
        "We support Python 3.9 and newer.",
        "Note that Python version *3.9* or later is required.",
        "You need version 3.9 or later of Python.",
        "The daemon needs Python 3.9+.",
        "## Rules of the house\n\n- **Language**: Python ≥ 3.9",
    ];
    let clean = [
        "Requires Python 3.11+.",
        "Requires Python 3.12 or later.",
        "Requires Python 3.",
        "- **Run the Python tests**: use `--watch` (Python 3.8+).",
        "It is tested on Python 3.9.",
        "Version 1.x supports Python 3.7+.",
        "If you need Python 3.8, use the previous release.",
        "Python 3.9 is not supported.",
        "Python 3.8+ has the walrus operator.",
        "We dropped support for Python 3.9.",
        "The generated client needs Python 3.8+.",
        "## Editor plugin\n\nRequires Python 3.8+.",
        "Tide Table can analyse code that is written in Python 3.6.",
        "## Related\n\n- [almanac](https://almanac.test) - A calendar for Python 3.6+.",
        "## Old releases\n\n| Release | Runs on |\n|---|---|\n| 1.0 | Python 3.6+ |",
        "Requires Python 3.9+ for the legacy bridge.",
        "Never write \"requires Python 3.9+\" in a docstring.",
    ];
    sort(
        &format!("--- README.md\n# Tide Table\n\nTEXT\n{PYTHON}"),
        "requires Python 3.11",
        &caught,
        &clean,
    );
}

#[test]
fn what_is_called_the_minimum_must_be_the_floor() {
    let caught = [
        "The minimum supported Rust version is 1.85.",
        "The minimum supported Rust version (MSRV) is currently `1.70`.",
        "quern's MSRV is 1.85.0.",
        "MSRV: 1.85",
        "Note that the minimum supported version of Rust for quern is **1.85**.",
        "Rust 1.85 is the oldest supported release.",
        "## Minimum supported Rust version\n\n1.85",
        "## MSRV\n\nThis crate's minimum supported `rustc` version is `1.85.0`.",
        "![](https://img.shields.io/badge/MSRV-1.85-orange)",
        "This crate is guaranteed to compile on stable Rust 1.70 and up.",
    ];
    let clean = [
        "The MSRV is 1.80.",
        "The MSRV is 1.80.0.",
        "Needs Rust 1.85 or later.",
        "With the `simd` feature, the MSRV is 1.85.",
        "The MSRV was 1.60 until last year.",
        "## MSRV\n\nFor example, if version 1.0 requires Rust 1.20.0, so does 1.0.1.",
        "## MSRV\n\n- 0.3 to 0.5 - Rust 1.56",
    ];
    sort(
        &format!("--- README.md\n# quern\n\nTEXT\n{RUST}"),
        "requires Rust 1.80.1",
        &caught,
        &clean,
    );
}

#[test]
fn each_kind_of_range_has_its_lowest_version() {
    let node = "--- README.md\nRequires Node.js 18 or later.\n--- package.json\n{\"engines\": {\"node\": \"TEXT\"}}";
    let clean = [">=18.17.0", "^22 || ^18.2", "16.x", "*", "<22", "14 - 22", "lts"];
    sort(
        node,
        "requires Node 20",
        &[">= 20", "^20.19.0 || >=22.12.0", "20.x", "<23 >=v20"],
        &clean,
    );
    let go = "--- README.md\nYou need Go 1.22 or newer.\n--- go.mod\nmodule a.test/b\n\nTEXT";
    sort(
        go,
        "requires Go 1.23",
        &["go 1.23", "go 1.23rc1 // soon"],
        &["go 1.22.5\ntoolchain go1.24.0"],
    );
    let poetry = "--- README.md\nPython 3.8+\n--- pyproject.toml\n[tool.poetry.dependencies]\npython = \"TEXT\"";
    sort(poetry, "requires Python 3.9", &["^3.9", "~=3.9.1"], &[">=3.8.1,!=3.9.0"]);
}

#[test]
fn a_page_is_judged_by_its_own_package() {
    let workspace = "--- Cargo.toml\n[workspace.package]\nrust-version = \"1.80\"\n\
                     --- a/README.md\nMSRV: 1.70\n--- a/Cargo.toml\n[package]\nname = \"a\"\nTEXT";
    let inherited = ["rust-version.workspace = true", "rust-version = { workspace = true }"];
    sort(workspace, "a/README.md:1 Cargo.toml:2", &inherited, &["rust-version = \"1.70\"", ""]);

    let monorepo = "--- package.json\n{\"private\": true, \"engines\": {\"node\": \">=22\"}}\n\
                    --- packages/a/package.json\n{\"name\": \"a\", \"engines\": {\"node\": \">=18\"}}\n--- TEXT";
    let caught = ["CONTRIBUTING.md\nYou need Node 18.", "README.md\nRequires Node 16+."];
    let clean = ["README.md\nRequires Node 18+.", "docs/v1/index.md\nRequires Node 12+."];
    sort(monorepo, "will do", &caught, &clean);
}

#[test]
fn a_claim_block_and_other_pages_meet_the_same_floor() {
    let block = format!("--- a.md\n```entailer\nfloor(rust) <= v1.70\n```\n{RUST}");
    assert_eq!(findings(&block), ["a.md:2 Cargo.toml:3: these two statements cannot both be true"]);
    let pages = "--- README.md\nThe minimum Go version is 1.22.\n--- docs/install.md\nTEXT";
    sort(pages, "README.md:1 docs/install.md:1", &["Requires Go 1.20+."], &["Requires Go 1.23+."]);
}

#[test]
fn a_page_about_a_package_that_it_fetches_gives_that_ones_needs() {
    let files = "--- package.json\n{\"name\": \"loom\", \"engines\": {\"node\": \">=22\"}}
--- docs/board.md\n## Prerequisites\n\n- Node.js 18+\n\nStart it with `TEXT`.";
    sort(files, "Node 18", &["loom board"], &["npx board"]);
}

#[test]
fn the_readers_project_has_a_floor_of_its_own() {
    let files = "--- pyproject.toml\n[project]\nname = \"awl\"\nrequires-python = \">=3.10\"\n--- docs/faq.md\nTEXT";
    let clean = ["This means your project aims to be compatible with any Python version >=3.7."];
    sort(files, "3.7", &["Awl is compatible with Python >=3.7."], &clean);
}

#[test]
fn a_version_that_dates_a_release_or_a_feature_is_no_floor() {
    let clean = [
        "## Python support\n\nPython versions supported:\n\n| loom | Python |\n|---|---|\n| 3.9 | 3.11 |\n| 3.8 | 3.10 |",
        "## Requirements\n\n| Branch | Python |\n|---|---|\n| stable | 3.11+ |\n| old | 3.8+ |",
        "Python 3.9 and later have a zone database of their own.",
        "## Requirements\n\nPython 3.9+ is best; on older ones the clock drifts.",
        "## Requirements\n\nPython 3.9+: pass the zone by name.",
        "## Benchmarks\n\nEnvironment: Python 3.9. An eight-core laptop.",
        "## Performance\n\n### Setup\n\n- Python 3.9\n- 16 GB of memory",
        "- [Python 3.9+](#zones)\n\n## Zones",
    ];
    let caught = ["## Requirements\n\nPython 3.9+: required for the build."];
    sort(&format!("--- README.md\n# Tide Table\n\nTEXT\n{PYTHON}"), "3.11", &caught, &clean);
}

#[test]
fn one_member_with_a_floor_does_not_speak_for_many_without() {
    let files = "--- README.md\nRequires Node 18+.\n--- package.json\n{\"private\": true}
--- cli/package.json\n{\"name\": \"cli\", \"engines\": {\"node\": \">=20\"}}
--- api/package.json\n{\"name\": \"api\"}\n--- ui/package.json\n{\"name\": \"ui\", TEXT}";
    let caught = ["\"engines\": {\"node\": \">=22\"}", "\"private\": true"];
    sort(files, "requires Node 20", &caught, &["\"version\": \"1.0.0\""]);
}

#[test]
fn a_version_that_describes_something_else_is_no_floor() {
    let files = "--- README.md\nTEXT\n--- pyproject.toml
[project]\nname = 'awl'\nrequires-python = '>=3.11'";
    let clean = ["Awl is a backport of Python 3.9+ features.", "Bodkin is a Python 3.9+ library."];
    sort(files, "will do", &["Awl is a Python 3.9+ library."], &clean);
}

#[test]
fn the_floor_of_one_option_or_of_an_sdk_is_not_the_packages() {
    let caught = ["README.md\n# Quern\n## Features\nRequires Rust 1.60+."];
    let clean = [
        "README.md\n# Quern\n## `all-features`\nRequires Rust 1.60+.",
        "docs/rust-sdk.md\n# Rust SDK\nRequires Rust 1.60+.",
    ];
    sort(&format!("--- TEXT\n{RUST}"), "requires Rust 1.80.1", &caught, &clean);
}

#[test]
fn a_floor_in_an_agents_instructions_is_the_packages_under_any_title() {
    let caught = [
        "## Habits\n\n- Python 3.9+ with type hints",
        "Always write code compatible with Python 3.9+.",
    ];
    let clean = ["## Plugins\n\n- Python 3.9+", "## Habits\n\n- Black needs Python 3.9+"];
    sort(&format!("--- AGENTS.md\nTEXT\n{PYTHON}"), "3.9", &caught, &clean);
}
