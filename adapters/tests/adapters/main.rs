#![expect(clippy::unwrap_used, clippy::panic, reason = "helpers of tests")]

mod blocks;
mod cache;
mod links;
mod prose;
mod selection;
mod team;
mod updates;
mod watch;

use std::fs;
use std::path::Path;

use entailer_adapters::{Changes, Date, Options, Tree};
use entailer_logic::Content;
use tempfile::TempDir;

fn options() -> Options {
    Options { today: Some(Date::constant(2027, 3, 1)), ..Options::default() }
}

fn write(root: &Path, uri: &str, bytes: impl AsRef<[u8]>) {
    let path = root.join(uri);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = TempDir::new().unwrap();
    files.iter().for_each(|(uri, text)| write(dir.path(), uri, text));
    dir
}

fn open(root: &Path) -> (Tree, Changes) {
    Tree::open(root, options()).unwrap()
}

/// A line for each statement and problem: where, in which scope, and what.
fn describe(changes: &Changes) -> Vec<String> {
    let mut lines = Vec::new();
    for (uri, facts) in changes {
        let Some(document) = facts.as_ref().map(|facts| &facts.document) else {
            lines.push(format!("{uri} gone"));
            continue;
        };
        for statement in &document.statements {
            let place = statement.span.map(|span| format!(":{}:{}", span.line, span.column));
            let scope = Some(&statement.scope).filter(|s| !s.is_empty()).map(|s| format!("[{s}] "));
            let what = match &statement.content {
                Content::Link(link) => link.to_string(),
                content => content.formula().unwrap().to_string(),
            };
            let [place, scope] = [place, scope].map(Option::unwrap_or_default);
            lines.push(format!("{uri}{place} {scope}{what}"));
        }
        for problem in &document.problems {
            lines.push(format!("{uri}:{}:{} malformed", problem.span.line, problem.span.column));
        }
    }
    lines
}

#[track_caller]
fn check(files: &[(&str, &str)], expected: &[&str]) {
    assert_eq!(describe(&open(folder(files).path()).1), expected);
}
