//! The flags and variables that a page names without a word on their values.

use std::ops::Range;

use entailer_base::uri;
use entailer_document::{Fence, Passages, Withheld, shell};
use rustc_hash::FxHashSet;

use crate::settings::entry::{Entry, Label, Layout, Spelling};
use crate::settings::owner::Owner;

/// In a program's own language, such a name is a constant.
const OF_DATA: &[&str] =
    &["yaml", "yml", "json", "jsonc", "json5", "toml", "ini", "env", "dotenv", "dockerfile"];

/// The variables that samples set, and the names in what the page does not assert. Leaves out those
/// that are among its `known` entries.
pub fn in_passing(text: &str, passages: &Passages, known: &[Entry]) -> Vec<Entry> {
    let starts: FxHashSet<_> =
        known.iter().flat_map(|it| &it.labels).map(|it| it.range.start).collect();
    let sets_variables =
        |fence: &Fence| shell::is_shell(fence) || uri::is_one_of(fence.language(), OF_DATA);
    let mut entries = Vec::new();
    for (at, fence) in passages.fences.iter().enumerate().filter(|(_, it)| sets_variables(it)) {
        let labels = fence.lines.iter().flat_map(|line| set_in(text, line.clone()));
        entries.extend(labels.filter(|it| !starts.contains(&it.range.start)).map(|label| Entry {
            group: at,
            ..Entry::new(vec![label], Layout::Use, Owner::default())
        }));
    }
    for passage in
        passages.with_titles().filter(|it| it.withheld.is_some_and(|it| it != Withheld::TooLong))
    {
        let labels = passage
            .code
            .iter()
            .filter_map(|it| Label::new(&passage.text[it.clone()], passage.source(it.clone())));
        entries.extend(labels.filter(|it| it.spelling < Spelling::Key).map(|label| {
            let mut entry = Entry::new(vec![label], Layout::Mention, Owner::default());
            entry.describe(&passage.text);
            entry
        }));
    }
    entries
}

/// `NAME=…`, `NAME: …`, `"NAME": …`, `name: NAME` and `-e NAME`.
fn set_in(text: &str, range: Range<usize>) -> impl Iterator<Item = Label> {
    // A workflow hands its secrets to whatever it runs.
    let line = text.get(range.clone()).filter(|it| !it.contains("secrets.")).unwrap_or_default();
    let is_inner = |c: char| c.is_alphanumeric() || c == '_';
    let mut end = 0;
    line.split_inclusive(move |c| !is_inner(c)).filter_map(move |piece| {
        let (start, name) = (end, piece.trim_end_matches(|c| !is_inner(c)));
        end += piece.len();
        let quotes = ['"', '\''];
        let before = line[..start].trim_end_matches(quotes);
        let after = line[start + name.len()..].trim_start_matches(quotes);
        // After these, it is an argument of a build and no part of an environment.
        let is_of_a_build =
            before.ends_with("--build-arg ") || before.trim_start().starts_with("make ");
        let opens = !is_of_a_build && (before.is_empty() || before.ends_with([' ', '\t', '{']));
        let is_set = after.starts_with('=') && !after.starts_with("==")
            || after.starts_with(": ") && matches!(before.trim(), "" | "-" | "#")
            || ["- name: ", "-e ", "--env "].iter().any(|it| before.ends_with(it));
        let start = range.start + start;
        let label = (opens && is_set).then(|| Label::new(name, start..start + name.len()))??;
        (label.spelling == Spelling::Variable).then_some(label)
    })
}
