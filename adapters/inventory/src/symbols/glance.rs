//! What the text of a source file shows without a parse, which costs a hundred times as much.

use std::ops::Range;

use entailer_code::Language;
use entailer_code::symbol::is_word_character;

#[rustfmt::skip]
pub(crate) const MODIFIERS: &[&str] = &[
    "pub", "crate", "super", "export", "default", "declare", "abstract", "async", "unsafe", "extern",
    "static", "public", "private", "protected", "override", "readonly", "mut", "final", "self",
    "internal", "sealed", "partial", "virtual", "inline", "typedef",
];
const TYPES: &[&str] =
    &["class", "struct", "enum", "trait", "interface", "type", "union", "record", "module"];
const FUNCTIONS: &[&str] = &["def", "fn", "func", "function", "fun", "sub"];
const VARIABLES: &[&str] = &["const", "var", "let"];
const STATEMENTS: &[&str] = &["if", "for", "while", "switch", "catch", "return", "match", "else"];

/// How much of a line is looked at. Generated code may be all one line.
const MOST_BYTES: usize = 400;

/// How many places of one word in one file are looked at.
const MOST_GLANCES: usize = 32;

/// The bytes at which `word` stands as a whole word.
pub fn occurrences<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = usize> + 't {
    memchr::memmem::find_iter(text.as_bytes(), word).filter(move |&at| {
        let (before, rest) = text.split_at(at);
        !before.ends_with(is_word_character) && !rest[word.len()..].starts_with(is_word_character)
    })
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text.floor_char_boundary(at.saturating_sub(MOST_BYTES));
    let end = text.floor_char_boundary(at + MOST_BYTES);
    text[start..at].rfind('\n').map_or(start, |it| start + it + 1)
        ..text[at..end].find('\n').map_or(end, |it| at + it)
}

/// The lines in which `word` stands.
pub fn lines_with<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = &'t str> {
    occurrences(text, word).map(|at| &text[line_around(text, at)])
}

/// A byte at which `word` stands where no comment seems to have begun.
pub fn in_code(uri: &str, text: &str, word: &str) -> Option<usize> {
    let is_code = |&at: &usize| Language::of(uri).is_none_or(|it| !may_be_comment(it, text, at));
    occurrences(text, word).take(MOST_GLANCES).find(is_code)
}

/// Only a parse can tell that it is one.
fn may_be_comment(language: Language, text: &str, at: usize) -> bool {
    let before = &text.as_bytes()[..at];
    let line = &before[memchr::memrchr(b'\n', before).unwrap_or(0)..];
    let last = |bytes, mark: &str| memchr::memmem::rfind(bytes, mark.as_bytes());
    match language {
        _ if language.traits().line_comment == "#" => line.contains(&b'#'),
        _ => {
            // One that follows a name or a quote is mostly part of a glob.
            let opens = |&at: &usize| {
                at == 0
                    || !before[at - 1].is_ascii_alphanumeric()
                        && !b"\"'*.".contains(&before[at - 1])
            };
            let opening = memchr::memmem::rfind_iter(before, "/*").find(opens);
            last(line, "//").is_some()
                || opening.is_some_and(|at| last(&before[at + 2..], "*/").is_none())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration<'t> {
    pub name: &'t str,
    /// The byte of the line at which the name starts.
    pub at: usize,
    pub is_type: bool,
}

/// The type, function or top-level variable that a line seems to declare.
pub fn declaration(line: &str) -> Option<Declaration<'_>> {
    if line.len() > MOST_BYTES || !line.trim_start().starts_with(is_word_character) {
        return None;
    }
    let words = line.split(|c| !is_word_character(c)).filter(|word| !word.is_empty());
    let placed = words.map(|word| (word.as_ptr().addr() - line.as_ptr().addr(), word));
    let mut words = placed.skip_while(|(_, word)| MODIFIERS.contains(word));
    let (start, first) = words.next()?;
    let rest = &line[start + first.len()..];
    let is_top = !line.starts_with(char::is_whitespace);
    let (at, name) = match first {
        "func" if rest.starts_with(" (") => {
            let receiver = line.find(')')?;
            words.find(|&(at, _)| at > receiver)?
        }
        "const" if rest.starts_with(" fn ") || rest.starts_with(" enum ") => words.nth(1)?,
        _ if TYPES.contains(&first) || FUNCTIONS.contains(&first) => {
            let is_a_name = |it: &(usize, &str)| {
                line[start + first.len()..it.0].trim_matches([' ', '*']).is_empty()
                    || !matches!(first, "record" | "module")
            };
            words.find(|it| it.1 != "self").filter(|it| {
                rest.starts_with([' ', '*']) && !rest.starts_with(" (") && is_a_name(it)
            })?
        }
        _ if VARIABLES.contains(&first) => words.next().filter(|_| is_top)?,
        _ if STATEMENTS.contains(&first) => return None,
        // A method or a variable that no keyword introduces.
        _ if rest.starts_with('(') && rest.ends_with('{') && !rest.contains("=>") => (start, first),
        _ if is_top && rest.starts_with(" = ") => (start, first),
        // `public Builder name(`, where the name follows a type.
        _ if line.trim_start().starts_with("public ") && !rest.starts_with('(') => {
            let end = line.find(['(', '{', '=', ';'])?;
            words.take_while(|it| it.0 < end).last().filter(|it| {
                line[it.0 + it.1.len()..end].trim().is_empty() && !line[..it.0].contains(':')
            })?
        }
        _ => return None,
    };
    Some(Declaration { name, at, is_type: TYPES.contains(&first) })
}

pub fn declares(text: &str, word: &str) -> bool {
    lines_with(text, word).any(|line| declaration(line).is_some_and(|it| it.name == word))
}

/// Whether `member` seems to stand in a top-level block whose first line has `owner`.
pub fn stands_in(text: &str, member: &str, owner: &str) -> bool {
    occurrences(text, member).take(MOST_GLANCES).any(|at| {
        let mut lines = text[..line_around(text, at).end].lines().rev();
        let head = lines.find(|line| line.starts_with(char::is_alphabetic) && *line != "where");
        head.is_some_and(|head| occurrences(head, owner).next().is_some())
    })
}

/// Whether Rust's `impl` seems to give this type members or a trait.
pub fn implements(text: &str, name: &str) -> bool {
    lines_with(text, name).map(str::trim_start).any(|line| {
        occurrences(line, "impl").next().is_some_and(|at| !line[..at].ends_with([' ', '(', '&']))
            || ["unsafe impl", "for ", "> "].iter().any(|head| line.starts_with(head))
            || line.contains("{ impl")
            || line.contains("} impl")
            || line.contains("; impl")
    })
}

/// Whether the file may pass on names that it does not spell out.
pub fn has_star(text: &str) -> bool {
    ["::*", "*}", ", *", "import *", "export *", "export type *", "module.exports"]
        .iter()
        .any(|it| text.contains(it))
}

/// Whether these lines have a word with which one of the languages imports.
pub fn may_import(text: &str) -> bool {
    ["import", "from", "require", "use", "mod"]
        .iter()
        .any(|it| occurrences(text, it).next().is_some())
}
