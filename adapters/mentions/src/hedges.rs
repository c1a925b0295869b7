//! Words by which a sentence, a title or a cell says that what it names is not in the tree now.
//!
//! Every reader of dead names asks here first, and then adds what is special to its own kind.

use entailer_base::uri;
use entailer_base::uri::is_version;

use crate::tokens::{Kind, Token, Tokens, tokens};

#[rustfmt::skip]
const PAST: &[&str] = &[
    "was removed", "were removed", "been removed", "we removed", "now removed", "removed in",
    "( removed", "deprecated", "obsolete", "no longer", "anymore", "formerly", "previously",
    "used to be", "renamed", "superseded", "supersedes", "replaced by", "is gone", "are gone",
    "got rid of", "we dropped", "been dropped", "earlier versions", "earlier releases",
    "older versions", "older releases", "previous versions", "previous releases", "the old",
    "the legacy", "migrate from", "migrated from", "migrating from", "still have",
];

#[rustfmt::skip]
const FUTURE: &[&str] = &[
    "planned", "plan to", "coming soon", "not yet", "not implemented", "unimplemented",
    "future release", "future version", "in the future", "will be added", "to be added", "todo",
    "wip", "🚧", "consider adding", "could add", "we should add", "ideally", "would be nice",
    "would look", "imagine", "suppose",
];

#[rustfmt::skip]
const ELSEWHERE: &[&str] = &[
    "enterprise edition", "enterprise only", "pro version", "paid version", "our fork", "upstream has",
    "other repo", "other repository", "another repo", "another repository", "separate repo",
    "separate repository", "private repo", "private repository", "not in this repo",
    "not in this repository", "generated project", "consuming project", "scaffolded", "inspired by",
    "ported from", "borrowed from", "equivalent of", "( external", "( or similar", "( created",
    "( gitignored",
];

#[rustfmt::skip]
const DENIED: &[&str] = &[
    "does not exist", "doesn't exist", "does not work", "doesn't work", "do not add", "don't add",
    "do not do", "don't do", "is an error", "is rejected", "is invalid", "is wrong", "typo",
];

/// Whether a sentence is about another time, edition or project, or denies what it names.
pub fn is_not_here(words: &[Token]) -> bool {
    [PAST, FUTURE, ELSEWHERE, DENIED].iter().any(|phrases| words.has(phrases))
        || (1..words.len()).map(|at| words.split_at(at)).any(|cut| is_dated(cut) || is_away(cut))
}

/// "Before 2.0" and "prior to version 2"; a bare number may be any.
fn is_dated((before, rest): (&[Token], &[Token])) -> bool {
    let is_number = rest[0].text.starts_with(|c: char| c.is_ascii_digit());
    let is_a_release =
        is_version(rest[0].text) || is_number && before.before(&["version"]).is_some();
    is_a_release && before.dropping(&["version"]).before(&["before", "prior to", "until"]).is_some()
}

/// "On the `next` branch" and "in the Tap repository"
fn is_away((before, rest): (&[Token], &[Token])) -> bool {
    let [name, noun, ..] = rest else { return false };
    let these = ["main", "master", "git", "same", "current", "cloned", "local", "whole", "project"];
    (noun.is("branch") && name.kind == Kind::Code || noun.is_any(&["repo", "repository"]))
        && !uri::is_one_of(name.text, &these)
        && before.before(&["on the", "in the"]).is_some()
}

/// Whether a whole cell gives its row such a status.
pub fn is_a_status(cell: &str) -> bool {
    const MOST_BYTES: usize = 30;
    #[rustfmt::skip]
    const STATUSES: &[&str] = &[
        "deprecated", "removed", "obsolete", "no longer", "planned", "todo", "coming soon",
        "not implemented", "not yet", "wip", "🚧",
    ];
    cell.len() <= MOST_BYTES && tokens(cell, 0..cell.len()).has(STATUSES)
}

/// "v1.4.0 (2023-01-01)" and "Version 1.x" head what held for that release.
pub fn is_a_release(title: &str) -> bool {
    let title = title.strip_prefix("Version ").unwrap_or(title);
    let (first, rest) = title.split_once(' ').unwrap_or((title, ""));
    is_version(first) && !rest.contains(char::is_alphabetic)
}

/// Whether the text after a link or a name says that it is still to come.
pub fn is_promised(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '*', '_', '`']);
    let opens =
        |word: &&str| after.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    ["(planned", "(coming soon", "(todo"].iter().any(opens)
}
