//! Which scripts, targets or recipes a command asks for, by each runner's own syntax.

mod make;
mod node;

use entailer_facts::mention::Runner;

use crate::commands::Command;

pub struct Invocation<'a> {
    pub runner: Runner,
    /// The position of the name among the command's words.
    pub word: usize,
    pub fallback: Fallback,
    pub selection: Selection<'a>,
}

/// What else the runner takes a name for.
#[derive(Clone, Copy, PartialEq)]
pub enum Fallback {
    None,
    /// One that a dependency installs.
    Program,
    /// A program, or else a source file.
    ProgramOrFile,
}

/// Whose file the runner reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Selection<'a> {
    Here,
    Folder(&'a str),
    /// The member of the workspace that has this name or path.
    Member(&'a str),
    /// The root of the workspace, several of its members, or any.
    Workspace,
}

/// A command line as `getopt` sees it.
struct Arguments<'a> {
    /// Each with its value, if it takes one.
    options: Vec<(&'a str, Option<&'a str>)>,
    /// The positions of the other words.
    operands: Vec<usize>,
}

impl<'a> Arguments<'a> {
    /// `valued` has the options that take a value. A short one has no dash here.
    fn of(words: &[&'a str], valued: &[&str]) -> Self {
        let (mut options, mut operands) = (Vec::new(), Vec::new());
        let mut rest = words.iter().copied().enumerate().skip(1).take_while(|it| it.1 != "--");
        while let Some((at, word)) = rest.next() {
            match (word.strip_prefix('-'), word.split_once('=')) {
                (None, _) => operands.push(at),
                (Some(long), Some((name, value))) if long.starts_with('-') => {
                    options.push((name, Some(value)))
                }
                (Some(long), _) if long.starts_with('-') => options.push((
                    word,
                    valued.contains(&word).then(|| rest.next()).flatten().map(|it| it.1),
                )),
                (Some(letters), _) => {
                    for (at, letter) in letters
                        .char_indices()
                        .map(|(at, c)| (at + c.len_utf8(), &letters[at..at + c.len_utf8()]))
                    {
                        if valued.contains(&letter) {
                            let joined = Some(letters[at..].trim_start_matches('='))
                                .filter(|it| !it.is_empty());
                            options.push((letter, joined.or_else(|| rest.next().map(|it| it.1))));
                            break;
                        }
                        options.push((letter, None));
                    }
                }
            }
        }
        Self { options, operands }
    }

    fn has(&self, names: &[&str]) -> bool {
        self.options.iter().any(|it| names.contains(&it.0))
    }

    fn values(&self, names: &[&str]) -> Vec<&'a str> {
        self.options
            .iter()
            .filter(|it| names.contains(&it.0))
            .filter_map(|it| it.1)
            .map(|it| it.trim_matches(['"', '\'']))
            .collect()
    }
}

impl Invocation<'_> {
    fn new(runner: Runner, word: usize) -> Self {
        Self { runner, word, fallback: Fallback::None, selection: Selection::Here }
    }
}

pub fn invocations<'a>(command: &Command<'a>) -> Vec<Invocation<'a>> {
    let words = command.texts();
    let is_english = |word: &&str| {
        matches!(*word, "a" | "the" | "sure" | "it" | "your" | "to" | "is" | "and" | "this")
    };
    let mut found = match words[..] {
        _ if words.iter().any(is_english) => Vec::new(),
        ["npm" | "pnpm" | "yarn" | "bun", ..] => Vec::from_iter(node::script(&words)),
        // Any other word may be a command of Composer, or of a plugin.
        ["composer", "run" | "run-script", ..] => vec![Invocation::new(Runner::Composer, 2)],
        ["composer", "test" | "lint", ..] => vec![Invocation::new(Runner::Composer, 1)],
        ["make" | "gmake", ..] => make::targets(&words),
        ["just", ..] => Vec::from_iter(make::recipe(&words)),
        _ => Vec::new(),
    };
    found.retain(|it| words.get(it.word).is_some_and(|name| is_name(name)));
    found
}

fn is_name(name: &str) -> bool {
    let is_a_gap = matches!(name, "script" | "command" | "target" | "recipe" | "task")
        || name.split([':', '-']).any(|it| it == "name");
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.ends_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:.".contains(c))
        && !is_a_gap
}
