//! Whether the words around a path take it to be in the tree now.

use entailer_mentions::hedges::is_not_here;
use entailer_mentions::tokens::{Kind, Token, Tokens};

use crate::project::context::{has_word, is_a_version};
use crate::project::reading::{Reading, Sentence, words};

#[rustfmt::skip]
const MAKING: &[&str] = &[
    "create", "creates", "creating", "created", "generate", "generates", "generating", "generated",
    "produce", "produces", "emit", "emits", "write", "writes", "writing", "written to", "save",
    "saves", "saved", "put", "putting", "place", "placing", "placed", "drop", "scaffold", "scaffolds", "output", "outputs",
    "a new", "new file", "named", "called", "download", "downloads", "downloaded", "copied",
    "exclude", "excluding", "ignore", "skip", "add tests", "add a", "add an", "adding a", "adds a", "touch", "make a",
];

#[rustfmt::skip]
const PAST: &[&str] = &[
    "was", "were", "used to", "formerly", "previously", "old", "former", "legacy", "removed",
    "deleted", "renamed", "no longer", "moved from", "migrated from", "away from", "ported from", "replaces", "replaced",
    "originally", "historically",
];

#[rustfmt::skip]
const ABSENT: &[&str] = &[
    "is created", "are created", "is generated", "are generated", "is written", "is produced",
    "will be", "gets created", "auto-generated", "is optional", "( optional", "if present",
    "if it exists", "if exists", "if any", "gitignored", "git-ignored", "ignored", "untracked",
    "not committed", "not checked in", "not tracked", "does not exist", "doesn't exist", "not yet",
    "was", "were", "has been", "have been", "no longer", "is gone", "is absent", "is missing", "( new", "( removed", "( generated",
    "planned", "todo", "→", "to be",
];

#[rustfmt::skip]
const SUPPOSING: &[&str] = &[
    "e.g", "eg", "for example", "for instance", "such as", "like", "say", "assume", "assuming",
    "given", "would", "could", "might", "can be stored", "can be placed", "of the form", "default",
    "defaults", "branch", "branches", "tag", "upstream", "their", "typically", "cloned", "usually",
    "user's", "users'", "looks for", "look for", "searches", "your project", "your project's",
    "your project’s", "your repository", "your app", "your own",
];

/// What is added within a file, rather than as one.
const PARTS: &[&str] =
    &["constant", "entry", "field", "variant", "case", "line", "method", "import"];

/// After these, a path is what something is done with, and so must be there.
#[rustfmt::skip]
const USING: &[&str] = &[
    "using", "by", "via", "see", "run", "update", "edit", "open", "modify", "read", "follow",
    "conform to", "refer to", "defined in", "implemented in", "lives in", "live in", "have a",
];

/// After these, a path is the project's even in a sentence about "you".
#[rustfmt::skip]
const OFFERING: &[&str] = &[
    "see", "look at", "available in", "available at", "provided in", "provided at", "shipped in",
];

/// The words of the clause that leads up to a path, without a "When …," before it.
fn clause<'w, 'a>(before: &'w [Token<'a>]) -> &'w [Token<'a>] {
    let clause = before.rsplit(|word| word.is_any(&[";", "—"])).next().unwrap_or(before);
    let opening = clause
        .after(&["when", "to", "before", "for"])
        .filter(|_| !clause.has(&["example", "instance"]));
    let comma = opening.and(clause.iter().position(|word| word.is(",")));
    comma.map_or(clause, |comma| &clause[comma + 1..])
}

fn is_used(before: &[Token]) -> bool {
    let before = before.dropping(&["the", "file", "script"]);
    let is_within = before.before(&["in"]).is_some_and(|rest| rest.before(PARTS).is_some());
    let is_added_to = (is_within || before.before(&["to"]).is_some())
        && clause(before).has(&["add", "adding", "adds"]);
    (before.before(USING).is_some() || is_added_to) && !clause(before).has(&["create", "creating"])
}

/// The words after a path, as far as they are still about it.
fn sequel<'w, 'a>(after: &'w [Token<'a>]) -> &'w [Token<'a>] {
    let end =
        after.iter().position(|word| word.is_any(&[";", "—", "-", "–", ":", "which", "that"]));
    &after[..end.unwrap_or(after.len()).min(8)]
}

/// The last of "no `a`, `b` or `c`" is as absent as the first.
fn is_among_the_denied(before: &[Token]) -> bool {
    let is_listed = |word: &Token| word.kind == Kind::Code || word.is_any(&[",", "or", "nor"]);
    before.iter().rfind(|word| !is_listed(word)).is_some_and(|word| word.is_any(&["no", "neither"]))
}

/// The page says that it is made later or is gone, which holds wherever else it is named.
pub(super) fn excuses(before: &[Token], after: &[Token]) -> bool {
    let near = |count: usize| {
        let clause = clause(before);
        &clause[clause.len().saturating_sub(count)..]
    };
    let is_destination = before.before(&["to", "into", "as"]).is_some()
        && clause(before).has(&["copy", "move", "rename", "export", "extract", "symlink"]);
    let is_excused = near(12).has(MAKING)
        || near(8).has(PAST)
        || is_among_the_denied(before)
        || near(3).has(&["no", "not", "never", "without", "optional", "new", "don't"])
        || before.before(&["add", "a", "an", "instead of", "rather than"]).is_some()
        || near(6).has(&["instead of", "rather than", "not a", "not the"])
        || is_destination;
    is_excused && !is_used(before) || sequel(after).has(ABSENT)
}

/// Of a path in a folder of examples, the word "example" supposes nothing.
pub(super) fn supposes(words: &[Token], path: &str) -> bool {
    words.has(SUPPOSING) || words.has(&["example", "examples"]) && !path.starts_with("example")
}

/// It is an example, a plan, or in some other repository or version.
pub(super) fn is_hypothetical(
    reading: &mut Reading,
    sentence: &Sentence,
    path: &str,
    before: &[Token],
    after: &[Token],
) -> bool {
    let (clause, sequel) = (clause(before), sequel(after));
    let last_part = clause.rsplit(|word| word.is(",")).next().unwrap_or(clause);
    // In "The defaults live in …", they are no supposition.
    let is_located = before.before(&["live in", "lives in", "defined in", "implemented in"]);
    let supposed = |word: &&Token| is_located.is_none() || !word.is_any(&["default", "defaults"]);
    let is_supposed = supposes(&Vec::from_iter(clause.iter().filter(supposed).cloned()), path)
        || last_part.has(&["if", "whether"])
        || last_part.has(&["will"]) && before.before(&["edit", "modify", "open"]).is_none()
        || before.has(&["when you're", "when you’re", "when you are", "if you're", "if you are"])
        || before.dropping(&["own", "local"]).before(&["your", "its"]).is_some()
        || sequel.has(&["branch", "in your", "of your", "for example", "this example", "upstream"]);

    let names_a_repository = [clause, sequel].iter().any(|it| it.has(&["repository", "repo"]));
    let is_elsewhere = sentence.words.has(&["that repo", "that repository"])
        || names_a_repository
            && !sentence.words.has(&["this", "the repository", "the repo"])
            && !reading.names().is_within(sentence.text());

    let leads_astray = |lead_in: &&str| {
        let words = words(lead_in.rsplit(". ").next().unwrap_or(lead_in));
        let makes = before.len() < 3 && !is_used(before) && words.has(MAKING);
        lead_in.trim_end().ends_with(':') && (makes || supposes(&words, path) || words.has(PAST))
    };
    let is_a_default = reading
        .passages
        .header_of(sentence.index)
        .is_some_and(|it| has_word(it, &["default", "example"]));
    is_supposed
        || is_not_here(&sentence.words)
        || is_a_default
        || is_elsewhere
        || before.iter().chain(sequel).any(is_a_version)
        || reading.passages.lead_ins(sentence.passage).iter().any(leads_astray)
        || reading.is_of_another_time(sentence.passage.heading)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    /// "See …", "… is defined in …", "… contains …".
    Points,
    /// It speaks of what the reader has or can do.
    AddressesReader,
    Neutral,
}

pub(super) fn stance(before: &[Token], after: &[Token]) -> Stance {
    let is_personal = clause(before).has(&["you", "your", "you'll"]);
    let before = before.dropping(&["the", "file", "folder", "directory", "script", "module"]);
    let holds =
        after.after(&["contains", "holds", "has", "defines", "implements", "lists", "shows"]);
    let is_offered = before.before(OFFERING).is_some() || before.has(&["find"]);
    if is_personal && !is_offered {
        Stance::AddressesReader
    } else if before.is_empty()
        || holds.is_some()
        || before
            .before(USING)
            .or(before.before(&["in", "at", "under", "from", "with", ":"]))
            .is_some()
    {
        Stance::Points
    } else {
        Stance::Neutral
    }
}

pub(super) fn calls_it_a_folder(before: &[Token], after: &[Token]) -> bool {
    let nouns = ["folder", "directory", "subdirectory", "dir", "script", "file", "crate"];
    before.before(&nouns).is_some() || after.after(&nouns).is_some()
}
