//! Where a name or a path stands in the base of a change, and in its head.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use entailer_facts::code::{Impact, Trail};
use entailer_logic::Name;
use entailer_workspace::index::Word;
use entailer_workspace::inquiry::{Inquiry, Text};

use super::declared::{self, tokens};
use crate::symbols::paths::{self, Whereabouts};
use crate::symbols::sources;

type Files = BTreeMap<Name, Option<Arc<Text>>>;

/// A flag counts in any spelling, since a parser may make it from a field.
pub fn of_name(sides: [&mut Inquiry; 2], name: &str) -> Trail {
    let is_it = |it: &str| match name.starts_with("--") {
        true => Word::of(it) == Word::of(name),
        false => it.split('-').any(|it| it == name),
    };
    let has_it = |line: &&str| tokens(line).any(is_it);
    let sides = sides.map(|inquiry| {
        let holders = sources::code_holders(inquiry, name).into_iter();
        let files = holders.map(|uri| (uri.clone(), inquiry.parsed::<Text>(&uri)));
        Files::from_iter(files.filter(|(_, it)| text(it).lines().any(|it| has_it(&it))))
    });
    let lines = sides.each_ref().map(|files| {
        let lines = |(uri, it)| text(it).lines().filter(has_it).map(move |line| (uri, line));
        Vec::from_iter(files.iter().flat_map(lines))
    });
    let [then, now] = sides.each_ref().map(|files| {
        let declarers =
            files.iter().filter(|(uri, it)| declared::find(uri, text(it), name).is_some());
        BTreeSet::from_iter(declarers.map(|(uri, _)| uri))
    });
    let reach = match () {
        _ if lines[0] != lines[1] => Impact::Line,
        _ if differ(&sides) => Impact::File,
        _ => Impact::None,
    };
    let has_moved = !then.is_subset(&now) && !now.is_subset(&then);
    Trail { lines: lines.map(|it| it.len()), reach, has_moved }
}

/// `None` if either tree cannot tell which path is meant.
pub fn of_path(sides: [&mut Inquiry; 2], path: &str) -> Option<Trail> {
    let [then, now] = sides.map(|inquiry| {
        let mut pending = match paths::locate(inquiry, "", path) {
            Whereabouts::Unsure(_) => return None,
            Whereabouts::Missing => Vec::new(),
            Whereabouts::File(uri) | Whereabouts::Folder(uri) => vec![uri],
        };
        let mut files = Files::new();
        while let Some(uri) = pending.pop() {
            pending.extend(inquiry.entries(&uri).into_iter().map(|it| it.0));
            if inquiry.folder(&uri).is_none() {
                files.insert(uri.clone(), inquiry.parsed(&uri));
            }
        }
        Some(files)
    });
    let sides = [then?, now?];
    let reach = match () {
        _ if differ(&sides) => Impact::Line,
        // What is no text cannot be compared.
        _ if sides[0].values().any(Option::is_none) => Impact::File,
        _ => Impact::None,
    };
    let lines = sides.each_ref().map(Files::len);
    let has_moved = !lines.contains(&0) && sides[0].keys().all(|it| !sides[1].contains_key(it));
    Some(Trail { lines, reach, has_moved })
}

fn text(file: &Option<Arc<Text>>) -> &str {
    file.as_ref().map_or("", |it| &it.0)
}

fn differ([then, now]: &[Files; 2]) -> bool {
    !then.keys().eq(now.keys()) || !then.values().map(text).eq(now.values().map(text))
}
