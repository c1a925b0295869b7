#![cfg(test)]

mod commands;
mod comments;
mod conventions;
mod corpus;
mod counts;
mod cues;
mod dependencies;
mod features;
mod field;
mod files;
mod floors;
mod formats;
mod imports;
mod keys;
mod languages;
mod licences;
mod links;
mod oddities;
mod paths;
mod prose;
mod reference;
mod samples;
mod slips;
mod subcommands;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;

/// A small product, for pages that try several readers at once.
const DRIP: &str = r#"
--- package.json
{"name": "drip", "scripts": {"build": "x", "lint": "y"}}
--- src/cli.js
program.option('--jobs <n>').option('--cache-dir <d>');
process.env.DRIP_HOME, process.env.DRIP_TOKEN, process.env.DRIP_PORT;
export function loadShelves() {}
--- Makefile
build:
--- src/net/socket.js
--- src/index.js
export * from './cli.js';"#;

/// Each finding as its lines, its title and any advice.
fn described(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let describe = |(finding, outline): (&Value, String)| {
        let sites = outline.strip_prefix("contradiction ").unwrap_or(&outline);
        let help = finding["help"].as_str().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{sites}: {}{help}", finding["why"].as_str().unwrap())
    };
    findings.zip(support::outline(report)).map(describe).collect()
}

fn findings(files: &str) -> Vec<String> {
    described(&support::report(support::tree(files).path(), "").1)
}

/// Puts each text for the `TEXT` in `files`. Each of `caught` must give one finding, which says
/// `words`, and each of `clean` none.
#[track_caller]
fn sort(files: &str, words: &str, caught: &[&str], clean: &[&str]) {
    let found = |text: &str| findings(&files.replace("TEXT", text));
    let missed = caught.iter().map(|text| (text, found(text)));
    let missed = missed.filter(|(_, found)| !matches!(&found[..], [only] if only.contains(words)));
    let alarms =
        clean.iter().map(|text| (text, found(text))).filter(|(_, found)| !found.is_empty());
    let wrong: Vec<_> =
        missed.chain(alarms).map(|(text, found)| format!("{text:?} gave {found:?}")).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
