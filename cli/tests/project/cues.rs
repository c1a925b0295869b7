//! A sentence counts, or does not, whatever kind of name stands in it and however it is laid out.

use crate::{DRIP, findings};

const NAMES: [&str; 6] = [
    "`src/net/retry.js`",
    "`loadShelve()`",
    "`--cache-dirs`",
    "`drip --keep-going`",
    "the `DRIP_RELAY` variable",
    "`npm run bundle`",
];

const SAMPLES: [&str; 4] = [
    "```sh\ndrip --keep-going\n```",
    "```yaml\nDRIP_RELAY: on\n```",
    "```sh\nnpm run bundle\n```",
    "```js\nimport { openSheet } from 'drip';\n```",
];

/// Each of `things` gives a finding in the `plain` context, and in none of the `others`.
#[track_caller]
fn only_in(plain: &str, others: &[&str], things: &[&str]) {
    let count = |context: &str| {
        let pages = things.iter().enumerate().map(|(at, thing)| {
            format!("--- docs/contributing/p{at}.md\n# Drip\n\n{}\n", context.replace('X', thing))
        });
        findings(&(pages.collect::<String>() + DRIP)).len()
    };
    assert_eq!(count(plain), things.len(), "{plain}");
    others.iter().for_each(|context| assert_eq!(count(context), 0, "{context}"));
}

#[test]
fn a_sentence_speaks_for_its_names() {
    let others = [
        "Earlier versions had X.",
        "Until version 2, X did that.",
        "We got rid of X.",
        "Consider adding X.",
        "X is coming soon.",
        "X is only in the Pro version.",
        "On the `next` branch, see X.",
        "X does not exist.",
        "In the Tap repository, see X.",
        "It is inspired by X.",
        "X is rejected.",
    ];
    only_in("It did not work before. See X for that.", &others, &NAMES);
}

#[test]
fn a_word_counts_only_where_grammar_makes_it_a_cue() {
    for (plain, hedged) in [
        ("The download step relies on X.", "Historically we relied on X."),
        ("Use X to support proxies.", "We plan to add X."),
        ("If you like speed, use X.", "Use something like X."),
        ("The tables were generated using X.", "The build generates X."),
        ("If it is not set, see X.", "There is no X."),
        ("The cache (e.g. Redis) needs X.", "It needs a helper, e.g. X."),
    ] {
        only_in(plain, &[hedged], &NAMES);
    }
}

#[test]
fn layout_does_not_matter() {
    let command = "drip --jobs 2 --keep-going";
    let pages = [
        format!("| Task | Command |\n|---|---|\n| Go on | `{command}` |"),
        format!("1. Go on:\n\n   ```console\n   $ {command}\n   done\n   ```"),
        "```sh\ndrip --jobs 2 \\\n  --keep-going > log\n```".to_owned(),
        "- `src/`\n  - `net/`\n    - `socket.js`: connects\n    - `retry.js`: tries again".to_owned(),
        "### `--depth`\n\nIt defaults to 8.\n--- src/a.js\nprogram.option('--depth <n>', 'how deep', 4)".to_owned(),
    ];
    for page in pages {
        assert_eq!(
            findings(&format!("--- README.md\n# Drip\n\n{page}\n{DRIP}")).len(),
            1,
            "{page}"
        );
    }
}

#[test]
fn a_title_or_a_lead_in_speaks_for_what_stands_under_it() {
    let others = [
        "## Deprecated options\n\nX",
        "## Future plans\n\nX",
        "## Breaking changes\n\nX",
        "## v1.4.0 (2023-01-01)\n\nX",
        "## Differences from Tap\n\nX",
        "## Third-party plugins\n\nX",
        "In older versions:\n\nX",
        "This does not work:\n\nX",
    ];
    let sentences = NAMES.map(|name| format!("See {name} for that."));
    only_in("## Usage\n\nX", &others, &sentences.each_ref().map(String::as_str));
    only_in("## Usage\n\nX", &others, &SAMPLES);
}

#[test]
fn a_header_speaks_for_its_column_and_a_status_for_its_row() {
    let table =
        |header: &str, status: &str| format!("| {header} | Now |\n|---|---|\n| X | {status} |");
    let others = [
        table("Old", "works"),
        table("v1", "works"),
        table("Name", "Planned"),
        table("Name", "🚧"),
    ];
    let names = [NAMES[0], NAMES[1], NAMES[2], NAMES[3], NAMES[5]];
    only_in(&table("Name", "works"), &others.each_ref().map(String::as_str), &names);
}

#[test]
fn a_page_that_is_named_as_a_note_tells_of_its_day() {
    let count = |page: &str| {
        findings(&format!("--- {page}\nSee `drip --keep-going` for that.\n{DRIP}")).len()
    };
    assert_eq!(count("docs/retry.md"), 1);
    let notes = ["docs/RETRY_FIX.md", "docs/research/retry.md", "docs/cuts-v0.8-incidents.md"];
    assert_eq!(notes.map(count), [0; 3]);
}

#[test]
fn the_name_of_a_package_hedges_nothing() {
    let count = |title: &str| {
        findings(&format!("--- README.md\n# {title}\n\nRun `npm run bundle`.\n{DRIP}")).len()
    };
    assert_eq!(["legacy-sync", "Legacy sync"].map(count), [1, 0]);
}

#[test]
fn the_earlier_of_two_versions_in_a_sample_is_past() {
    let sample = "import { openSheet } from 'drip';";
    only_in(
        "```js\n// v4\nold();\n// v5\nX\n```",
        &["```js\n// v4\nX\n// v5\nfresh();\n```"],
        &[sample],
    );
}

#[test]
fn a_page_of_dated_releases_is_a_changelog() {
    let releases = "## 1.2.0 - 2026-03-01\n\n## 1.1.0 - 2026-02-01\n\n## [1.0.0](https://a.dev) - 2026-01-01\n\nSee X.";
    only_in("## One\n\n## Two\n\n## Three\n\nSee X.", &[releases], &NAMES[..2]);
}

#[test]
fn a_command_may_be_for_another_checkout() {
    only_in(
        "Run X in the `src` directory.",
        &["Run X in the cloned `other/site` repository."],
        &NAMES[5..],
    );
}

#[test]
fn a_later_step_may_start_from_the_root_again() {
    let page = "--- CONTRIBUTING.md\n```sh\ncd web\nTEXT\n```\n--- web/package.json\n{\"scripts\": {\"dev\": \"x\"}}";
    let caught = ["npm run lint", "\n# 2. Check\nnpm run bundle"];
    crate::sort(
        &(page.to_owned() + DRIP),
        "has no script",
        &caught,
        &["\n# 2. Check\nnpm run lint"],
    );
}

#[test]
fn a_name_may_be_made_from_the_one_beside_it() {
    let page = "--- README.md\n| Operation | Tool |\n|-|-|\n| TEXT | `fire_kiln_now()` |\n--- a.py\ndef fire_kilns_now():\n    use('Store_FireKilnNow')";
    crate::sort(
        &(page.to_owned() + DRIP),
        "fire_kiln_now",
        &["the first"],
        &["`Store_FireKilnNow`"],
    );
}
