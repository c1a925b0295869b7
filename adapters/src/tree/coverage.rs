//! What was made of a file, and which files nothing was made of.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use entailer_base::uri;
use entailer_logic::Name;
use entailer_report::{Coverage, ManifestEntry, UnreadFiles};
use entailer_workspace::listing::Kind;
use entailer_workspace::role;

use super::Tree;
use entailer_workspace::config;
use entailer_workspace::globs::{Globs, Pattern};

#[rustfmt::skip]
const UNREAD: [(&str, &[&str]); 2] = [
    ("this format of document is not read", &[ "org", "qmd", "rmd", "tex"]),
    ("this language is not parsed, so its files are only searched for words", &[
        "kt", "scala", "swift", "m",
        "ex", "erl", "hs", "ml", "lua", "pl", "r", "jl", "dart", "zig", "clj", "fs", "vue", "svelte",
    ]),
];

impl Tree {
    pub fn coverage(&self) -> Coverage {
        Coverage {
            unread: self.unread(),
            unmatched: self.unmatched(),
            history: Some(self.workspace.past.history(self.snapshot())),
            ..Coverage::default()
        }
    }

    /// A line on each glob of the settings and the rules that matches no file.
    fn unmatched(&self) -> Vec<String> {
        let is_a_rule =
            |uri: &&Name| uri::is_under(uri, config::FOLDER) && uri::has_extension(uri, &["dl"]);
        let rules = Vec::from_iter(self.records.keys().filter(is_a_rule));
        if rules.is_empty() && self.workspace.config.texts().next().is_none() {
            return Vec::new();
        }
        let files = Vec::from_iter(self.workspace.listing.entries().into_iter().map(|it| it.0));
        let mut lines = self.workspace.config.unmatched(&files);
        for (uri, text) in rules.into_iter().filter_map(|it| Some((it, self.source(it)?))) {
            for (line, number) in
                text.lines().map(|it| it.split("//").next().unwrap_or(it)).zip(1..)
            {
                // One with no folder in it may be for a name, and not for a path.
                let globs = line
                    .split("glob(\"")
                    .skip(1)
                    .filter_map(|it| it.split('"').next())
                    .filter(|it| it.contains('/'));
                let is_idle = |it: &&str| {
                    Pattern::new(it)
                        .and_then(|it| Globs::new(vec![it]))
                        .is_ok_and(|it| files.iter().all(|file| it.covering(file).is_none()))
                };
                lines.extend(
                    globs
                        .filter(is_idle)
                        .map(|it| format!("{uri}:{number}: \"{it}\" matches no file.")),
                );
            }
        }
        lines
    }

    /// The project's own documents and source files that no reader knows, most first.
    fn unread(&self) -> Vec<UnreadFiles> {
        let listing = &self.workspace.listing;
        let mut counts = BTreeMap::<_, usize>::new();
        for (uri, kind) in listing.entries_within(self.snapshot().focus()) {
            if let Some(key) = unread_as(&uri)
                && kind == Kind::File
                && !listing.is_aside(&uri)
                && self.workspace.config.exclusion(&uri).is_none()
                && !role::is_a_tree_apart(uri::split(&uri).0, listing)
            {
                *counts.entry(key).or_default() += 1;
            }
        }
        let row = |((ending, reason), files): ((&str, &'static str), usize)| UnreadFiles {
            ending: format!(".{ending}").into(),
            reason: Name::new_static(reason),
            files,
        };
        let mut all = Vec::from_iter(counts.into_iter().map(row));
        all.sort_by_key(|it| Reverse(it.files));
        all
    }

    /// Completes "The file …". `None` if there is no such file.
    pub fn treatment(&self, uri: &Name) -> Option<String> {
        let Some(record) = self.records.get(uri) else {
            self.workspace.listing.kind(uri).filter(|&kind| kind != Kind::Folder)?;
            let reason = unread_as(uri).map_or("it is no document", |(_, reason)| reason);
            return Some(format!("was not read for what it says: {reason}"));
        };
        Some(match record.entry(uri) {
            ManifestEntry { included: true, role, reason, .. } => {
                format!("has the role `{role}`, and was read for {reason}")
            }
            ManifestEntry { reason, .. } => format!("was not read: {reason}"),
        })
    }
}

/// Its ending, and the reason.
fn unread_as(uri: &str) -> Option<(&'static str, &'static str)> {
    let ending = uri::split_extension(uri::split(uri).1).1;
    UNREAD.iter().find_map(|&(reason, endings)| {
        Some((*endings.iter().find(|it| it.eq_ignore_ascii_case(ending))?, reason))
    })
}
