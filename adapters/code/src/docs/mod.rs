//! Doc comments, what they say, and the declarations that they stand on.
//!
//! Comments are found by a glance at the lines. Only one that may be wrong is worth a parse.

mod signatures;
mod tags;

use std::ops::Range;

pub use self::signatures::{Declared, Parameter, Parsed};
pub use self::tags::Tag;
use crate::Language;

/// How much of a declaration is glanced at.
const MOST_HEADER_BYTES: usize = 2000;

pub struct Comment<'t> {
    pub range: Range<usize>,
    /// Without the marks that make them a comment, and with the indentation after those.
    pub lines: Vec<&'t str>,
    /// What seems to be its declaration, without the body.
    pub header: &'t str,
}

pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub fn comments(language: Language, text: &str) -> Vec<Comment<'_>> {
    if language == Language::Python { docstrings(text) } else { above(language, text) }
}

fn docstrings(text: &str) -> Vec<Comment<'_>> {
    let mut quotes = text.match_indices("\"\"\"").map(|it| it.0);
    let pairs = std::iter::from_fn(|| quotes.next().zip(quotes.next()));
    let comment = |(open, close): (usize, usize)| {
        let before = text[text.floor_char_boundary(open.saturating_sub(MOST_HEADER_BYTES))..open]
            .trim_end_matches('r')
            .trim_end();
        let start =
            before.rfind("def ").max(before.rfind("class ")).filter(|_| before.ends_with(':'))?;
        Some(Comment {
            range: open..close + 3,
            lines: text[open + 3..close].lines().collect(),
            header: &before[start..],
        })
    };
    pairs.filter_map(comment).collect()
}

fn above(language: Language, text: &str) -> Vec<Comment<'_>> {
    let marks: &[&str] = match language {
        Language::Go => &["//"],
        Language::Ruby => &["#"],
        _ => &["///", "/**", "/*!"],
    };
    let (mut all, mut lines) = (Vec::new(), text.lines().map(str::trim).peekable());
    while let Some(first) = lines.next() {
        let Some(mark) = marks.iter().find(|it| first.starts_with(**it)) else { continue };
        let (is_a_block, mut own, mut last) =
            (mark.starts_with("/*"), vec![&first[mark.len()..]], first);
        while let Some(line) =
            lines.next_if(|it| if is_a_block { !last.contains("*/") } else { it.starts_with(mark) })
        {
            own.push(line.strip_prefix(if is_a_block { "*" } else { mark }).unwrap_or(line));
            last = line;
        }
        let range = range_in(text, first).start..range_in(text, last).end;
        let after = &text[range.end..text.floor_char_boundary(range.end + MOST_HEADER_BYTES)];
        // After a blank line it is about a section, or the file.
        if lines.peek().is_some_and(|it| !it.is_empty()) && (!is_a_block || last.ends_with("*/")) {
            let end = ["{\n", ";\n", "\n\n", ")\n"].iter().filter_map(|it| after.find(it)).min();
            own.iter_mut().for_each(|it| *it = it.trim_end_matches("*/"));
            all.push(Comment {
                range,
                lines: own,
                header: after[..end.map_or(after.len(), |it| it + 1)].trim_start(),
            });
        }
    }
    all
}
