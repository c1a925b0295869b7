use crate::{findings, sort};

#[test]
fn a_count_matches_the_list_that_it_announces() {
    let caught = [
        "There are four log levels:\n\n1. quiet\n2. normal\n3. loud",
        "It can be installed in **two** ways:\n\n- pip\n- conda\n  - forge\n- source",
        "The following 2 formats are supported:\n\n- JSON\n- YAML\n- TOML",
        "Two backends are available:\n\n| Backend | Speed |\n|---|---|\n| a | 1 |\n| b | 2 |\n| c | 3 |",
        "It has four modes: `fast`, `safe` and `dry`.",
        "There are two kinds of token:\n\n- words\n- marks\n- numbers",
    ];
    let clean = [
        "There are three levels:\n\n- a\n- b\n- c",
        "It has two parts:\n\n- `head`\n- `body`\n- ask us about the format",
        "There are at least two levels:\n\n- a\n- b\n- c",
        "To compare two files:\n\n1. Open one.\n2. Open the other.\n3. Look.",
        "There are two ways:\n\n- By air\n- By cable (Linux): plug it in\n- By cable (macOS): ask",
        "Four were not notes: `a`, `b` and `c`.",
        "It runs in 30 seconds:\n\n- a\n- b",
        "The reasons for having these 2 kinds of key are:\n\n- speed\n- safety\n- habit",
        "Three edits to one file:\n\n- by hand: slow\n- by tool: fast",
        "There are four methods:\n\n- `get` and `set`\n- `lock`\n- `free`",
        "There are ten methods, including:\n\n- `get`\n- `set`",
        "There are three steps:\n\n1. Fetch.\n2. Build:\n\n```sh\ncc x.c\n```\n\n3. Run.",
        "There are five colours:\n\n- red\n- blue\n- etc.",
        "It has two modes:\n\n| Aspect | Fast | Safe |\n|---|---|---|\n| a | 1 | 1 |\n| b | 2 | 2 |\n| c | 3 | 3 |",
        "It has two modes:\n\n- a\n- b\n\nThe client has three modes:\n\n- a\n- b\n- c",
    ];
    sort("--- docs/a.md\nTEXT", "but lists 3", &caught, &clean);
    assert_eq!(
        findings("--- a.md\nIt has two parts:\n\n- x\n- y\n- z"),
        ["a.md:1 a.md:5: a.md announces 2 parts, but lists 3"]
    );
}

#[test]
fn the_project_has_one_number_of_each_thing() {
    let files = "--- README.md\n# Lathe\n\nLathe ships with twelve built-in themes.\n--- docs/themes.md\n# Themes\n\nTEXT";
    let caught = [
        "Lathe includes 14 built-in themes.",
        "There are 14 built-in themes.",
        "Lathe has a total of 14 builtin themes, all free.",
    ];
    let clean = [
        "Lathe has 12 built-in themes.",
        "Lathe has over 10 built-in themes.",
        "Lathe has 10+ built-in themes.",
        "Lathe has 3 dark themes.",
        "Lathe has 3 built-in themes for printing.",
        "Chisel has 30 built-in themes.",
    ];
    sort(files, "README.md counts 12 built-in themes", &caught, &clean);
}

#[test]
fn items_between_the_counted_ones_are_asides() {
    let files = "--- a.md\nIt has two stages:\n\n- Stage 1 plans\n- TEXT\n- Stage 2 writes";
    sort(files, "announces 2 stages", &["Stage 1b checks"], &["Someone else gathers the data"]);
}

#[test]
fn a_list_of_something_else_is_not_counted() {
    let clean = [
        "- a\n- b\n- c\n- d",
        "- a\n- b\n- c (optional)",
        "| Mode | System |\n|---|---|\n| a | Linux |\n| a | BSD |\n| b | Linux |",
    ];
    sort("--- a.md\nThere are two modes:\n\nTEXT", "lists 3", &["- a\n- b\n- c"], &clean);
}
