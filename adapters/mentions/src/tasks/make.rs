//! The command lines of make and just.

use entailer_base::uri;
use entailer_facts::mention::Runner;

use super::{Arguments, Invocation, Selection};

#[rustfmt::skip]
const VALUED: &[&str] = &[
    "C", "E", "f", "I", "o", "W", "--directory", "--eval", "--file", "--makefile", "--include-dir",
    "--old-file", "--assume-old", "--what-if", "--new-file", "--assume-new",
];

pub(super) fn targets<'a>(words: &[&'a str]) -> Vec<Invocation<'a>> {
    let arguments = Arguments::of(words, VALUED);
    let selection = match arguments.values(&["C", "--directory"])[..] {
        _ if arguments.has(&["f", "E", "--file", "--makefile", "--eval"]) => return Vec::new(),
        [] => Selection::Here,
        [folder] => Selection::Folder(folder),
        _ => return Vec::new(),
    };
    // What follows `make run` is for the program that is run.
    let goals = arguments.operands.into_iter().filter(|&at| !words[1..at].contains(&"run"));
    // With one letter after a dot, it is a file that a built-in rule makes.
    let goals = goals.filter(|&at| uri::split_extension(words[at]).1.len() != 1);
    goals.map(|word| Invocation { selection, ..Invocation::new(Runner::Make, word) }).collect()
}

/// The words after the first are its arguments, as likely as not.
pub(super) fn recipe<'a>(words: &[&'a str]) -> Option<Invocation<'a>> {
    let harmless =
        ["-n", "--dry-run", "-q", "--quiet", "-v", "--verbose", "--yes", "--no-deps", "--unstable"];
    let word =
        (1..words.len()).find(|&at| !words[at].contains('=') && !harmless.contains(&words[at]))?;
    Some(Invocation::new(Runner::Just, word))
}
