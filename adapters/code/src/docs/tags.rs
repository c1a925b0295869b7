//! What a doc comment says, in the markup of any of the tools that read them.

use super::Comment;
use crate::Language;
use crate::symbol::is_word_character;

/// Each text is a slice of the file.
pub enum Tag<'t> {
    /// With the lines that describe it, and the default that JSDoc's `[name=default]` gives.
    Parameter {
        name: &'t str,
        description: Vec<&'t str>,
        default: Option<&'t str>,
    },
    /// A path such as `Type#member`.
    Reference(&'t str),
    Sample(Vec<&'t str>),
}

/// With one of these, a comment is about something other than what follows it.
const DETACHED: &[&str] = &[
    "@typedef",
    "@callback",
    "@overload",
    "@event",
    "@name",
    "@method",
    "@function",
    "@!",
    "\\fn",
    "@fn",
    "@memberof",
    "@def",
];

const LINKS: &[&str] = &[
    "{@link ",
    "{@linkplain ",
    "{@linkcode ",
    "@see ",
    "cref=\"",
    ":meth:`",
    ":func:`",
    ":class:`",
    ":attr:`",
    ":exc:`",
];

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn word(text: &str) -> &str {
    &text[..text.find(|c| !is_word_character(c)).unwrap_or(text.len())]
}

impl<'t> Comment<'t> {
    pub fn tags(&self, language: Language) -> Vec<Tag<'t>> {
        let mut tags = Vec::new();
        if !self
            .lines
            .iter()
            .any(|line| DETACHED.iter().any(|it| line.trim_start().starts_with(it)))
        {
            (0..self.lines.len()).for_each(|at| parameters(language, &self.lines[at..], &mut tags));
        }
        tags.extend(self.lines.iter().flat_map(|it| references(language, it)).map(Tag::Reference));
        tags.extend(samples(language, &self.lines).into_iter().map(Tag::Sample));
        tags
    }
}

/// Those that the first line gives, or opens a section of.
fn parameters<'t>(language: Language, lines: &[&'t str], tags: &mut Vec<Tag<'t>>) {
    let (first, rest) = (lines[0].trim(), &lines[1..]);
    let mut add = |name: &'t str, own: &'t str, more: &[&'t str], default| {
        let description = [own].into_iter().chain(more.iter().copied()).collect();
        tags.extend((!name.is_empty()).then_some(Tag::Parameter { name, description, default }));
    };
    if let Some((name, after, default)) = tagged(language, first) {
        let goes_on = |it: &&&str| {
            !it.trim().is_empty() && !it.trim_start().starts_with(['@', '\\', ':', '<'])
        };
        return add(name, after, &rest[..rest.iter().take_while(goes_on).count()], default);
    }
    let is_underlined = rest.first().is_some_and(|it| it.trim().starts_with("---"));
    let entries = match (language, first) {
        (Language::Python, "Parameters") if is_underlined => {
            let next = rest[1..].iter().position(|it| it.trim().starts_with("---"));
            &rest[1..next.map_or(rest.len(), |it| it.max(1))]
        }
        (Language::Python, "Args:" | "Arguments:" | "Parameters:") => {
            &rest[..rest
                .iter()
                .take_while(|it| it.trim().is_empty() || indent(it) > indent(lines[0]))
                .count()]
        }
        (Language::Rust, "# Arguments" | "# Parameters") => {
            &rest[..rest.iter().take_while(|it| !it.trim().starts_with('#')).count()]
        }
        _ => return,
    };
    let depth = entries.iter().find(|it| !it.trim().is_empty()).map_or(0, |it| indent(it));
    for entry in entries.chunk_by(|_, next| next.trim().is_empty() || indent(next) > depth) {
        let head = entry[0].trim_start();
        let bare = if language == Language::Rust {
            head.strip_prefix("* `").or(head.strip_prefix("- `"))
        } else {
            Some(head)
        };
        let Some((name, after)) = bare.map(|it| it.split_at(word(it).len())) else { continue };
        if after.starts_with(['`', ':']) && !after.starts_with("://")
            || after.starts_with(" :")
            || after.starts_with(" (") && entry.iter().any(|it| it.contains("):"))
        {
            add(name, after, &entry[1..], None);
        }
    }
}

/// The name in `@param {T} name`, `:param T name:` or `<param name="name">`, and what follows.
fn tagged(language: Language, line: &str) -> Option<(&str, &str, Option<&str>)> {
    if let Some(rest) = line.strip_prefix("<param name=\"") {
        return rest
            .trim_start_matches('@')
            .split_once("\">")
            .map(|(name, after)| (name, after.trim_end_matches("</param>"), None));
    }
    if let Some(rest) = line.strip_prefix(":param ") {
        let (head, after) = rest.split_once(':')?;
        return head
            .trim()
            .rsplit(' ')
            .next()
            .filter(|it| word(it) == *it)
            .map(|it| (it, after, None));
    }
    let mut rest = line
        .strip_prefix(['@', '\\'])?
        .strip_prefix("param")
        .filter(|it| it.starts_with([' ', '[', '\t']))?
        .trim_start();
    let brackets = if language.is_script() { ['{', '}'] } else { ['[', ']'] };
    if language == Language::Php {
        rest = rest.split_once('$').filter(|it| !it.0.contains(['(', '{']))?.1;
    } else if rest.starts_with(brackets[0]) {
        let mut depth = 0;
        let closes = |c: char| {
            depth += i32::from(c == brackets[0]) - i32::from(c == brackets[1]);
            depth == 0
        };
        rest = rest[rest.find(closes)? + 1..].trim_start();
    }
    let optional = rest.strip_prefix('[');
    let (name, after) = optional.unwrap_or(rest).split_at(word(optional.unwrap_or(rest)).len());
    let default = optional.and(after.strip_prefix('=')).and_then(|it| Some(it.split_once(']')?.0));
    // `options.key` says nothing of a parameter but that there is one, whatever it is called.
    (!after.starts_with(['.', '[', '\''])).then_some((name, after, default))
}

fn references(language: Language, line: &str) -> impl Iterator<Item = &str> {
    let marks = if language == Language::Rust { &["[`"] } else { LINKS };
    marks.iter().flat_map(move |mark| line.split(mark).skip(1)).filter_map(|rest| {
        let rest = rest.trim_start_matches('~');
        let (path, after) = rest.split_at(
            rest.find(|c| !is_word_character(c) && !".#:".contains(c)).unwrap_or(rest.len()),
        );
        // The rest have an address of their own, or are no name.
        let is_whole = !after.starts_with(['/', '-', '<', '{', '!'])
            && !after.starts_with("`](")
            && !after.starts_with("`][")
            && !after.starts_with(" <");
        Some(path.trim_end_matches(['.', ':'])).filter(|it| is_whole && !it.is_empty())
    })
}

fn samples<'t>(language: Language, lines: &[&'t str]) -> Vec<Vec<&'t str>> {
    let opens = |line: &str| match language {
        Language::Python => line.trim_start().starts_with(">>> "),
        // The compiler sees to the rest.
        Language::Rust => line.trim_start().starts_with("```") && line.contains("ignore"),
        _ => language.is_script() && line.trim() == "@example",
    };
    let is_code = |line: &&&str| match language {
        Language::Rust => !line.trim_start().starts_with("```"),
        _ => !line.trim_start().starts_with('@'),
    };
    let first = lines
        .iter()
        .position(|it| opens(it))
        .map(|at| at + usize::from(language != Language::Python));
    let code = first.map(|at| {
        lines[at..]
            .iter()
            .take_while(is_code)
            .copied()
            .filter(|it| !it.trim_start().starts_with("```"))
    });
    code.map(Vec::from_iter).into_iter().collect()
}
