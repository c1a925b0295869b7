//! Example environment files. Their comments make claims; the values that they assign are samples.

use std::ops::Range;

use entailer_base::data::Malformed;
use entailer_code::options::is_shouted;

use super::help::describe;
use crate::settings::entry::{Aspect, Entry, Label, Layout, Said};
use crate::settings::owner::Owner;
use crate::settings::value::Literal;

/// `.env.example`, `.env.production.sample`, `example.env`, `env.template` and the like.
pub fn entries(uri: &str, text: &str) -> Result<Vec<Entry>, Malformed> {
    let (mut lines, mut at) = (Vec::new(), 0);
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
        let line = rest.lines().next().unwrap_or_default();
        let trimmed = line.trim();
        let mut end = at + line.len();
        match assignment(line) {
            _ if trimmed.is_empty() || trimmed.starts_with('#') => {}
            Some((_, value)) => {
                let (start, value) = (end - value.len(), rest.split_at(line.len() - value.len()).1);
                let length = quoted_length(value);
                end = end.max(
                    start
                        + length.ok_or_else(|| {
                            Malformed::at(text, start, "this quote is never closed")
                        })?,
                );
            }
            // A bare name passes the variable through.
            None if is_name(trimmed) => {}
            None => return Err(Malformed::at(text, at, "expected `NAME=value` or a comment")),
        }
        lines.push(at..at + line.len());
        at = text.get(end..).and_then(|rest| rest.find('\n')).map_or(text.len(), |it| end + it + 1);
    }
    Ok(read(text, &lines, &Owner::of_page(uri, None)))
}

/// A comment describes the assignment after it, even one that is commented out.
pub(super) fn read(text: &str, lines: &[Range<usize>], owner: &Owner) -> Vec<Entry> {
    let slice = |range: &Range<usize>| text.get(range.clone()).unwrap_or_default();
    let uncommented = |range| slice(range).trim_start().trim_start_matches('#');
    let assigned = |range| assignment(uncommented(range)).filter(|(name, _)| is_shouted(name));
    let (mut entries, mut comments) = (Vec::new(), Vec::new());
    for (index, range) in lines.iter().enumerate() {
        let Some((name, value)) = assigned(range) else {
            match slice(range).trim_start().starts_with('#')
                && uncommented(range).contains(char::is_alphanumeric)
            {
                true => comments.push(range.end - uncommented(range).len()..range.end),
                false => comments.clear(),
            }
            continue;
        };
        let start = range.start + slice(range).find(name).unwrap_or(0);
        let Some(label) = Label::new(name, start..start + name.len()) else { continue };
        let mut entry = Entry::new(vec![label], Layout::Assignment, owner.clone());
        // Above several assignments, a comment may be about any of them.
        let next = lines.get(index + 1).and_then(assigned);
        let is_alone = next.is_none_or(|(other, _)| other == name)
            || comments.iter().any(|it| slice(it).contains(name));
        for paragraph in paragraphs(text, &std::mem::take(&mut comments)).filter(|_| is_alone) {
            describe(&mut entry, text, paragraph);
        }
        let (value, after) = value.split_at(
            quoted_length(value)
                .filter(|&it| it > 0)
                .unwrap_or_else(|| value.find(" #").unwrap_or(value.len())),
        );
        drop_captions(&mut entry, value);
        if let Some((_, comment)) = after.split_once('#') {
            describe(
                &mut entry,
                text,
                std::slice::from_ref(&(range.end - comment.len()..range.end)),
            );
            let is_marked = comment.trim().trim_matches(['(', ')']).eq_ignore_ascii_case("default");
            entry.says.extend(Literal::parse(value).filter(|_| is_marked).map(|literal| Said {
                aspect: Aspect::Default(literal),
                range: start..range.end,
                text: slice(range).trim().into(),
                condition: None,
            }));
        }
        entries.push(entry);
    }
    entries
}

/// "Plain text (default)" above `FORMAT=txt` is a caption of that line, and gives no other value.
/// Nor does "up to 2 cores" beside `CPU=200` give a bound.
pub(super) fn drop_captions(entry: &mut Entry, assigned: &str) {
    let assigned = Literal::parse(assigned.trim());
    entry.says.retain(|said| match &said.aspect {
        Aspect::Default(it) if it.is_word() && said.text.trim_end().ends_with("(default)") => {
            assigned.as_ref() == Some(it)
        }
        Aspect::Most(_) => !said.text.trim_start().to_lowercase().starts_with("up to"),
        _ => true,
    });
}

/// Comments seldom end with a stop, so a line that starts with a capital starts a sentence.
fn paragraphs<'l>(
    text: &str,
    lines: &'l [Range<usize>],
) -> impl Iterator<Item = &'l [Range<usize>]> {
    lines.chunk_by(move |_, next| {
        text.get(next.clone())
            .is_some_and(|line| !line.trim_start().starts_with(char::is_uppercase))
    })
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c))
}

fn assignment(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=')?;
    let name = name.trim().trim_start_matches("$ ").trim_start_matches("export ").trim();
    let is_comment = value.trim_start().starts_with('#');
    is_name(name).then(|| (name, if is_comment { value } else { value.trim_start() }))
}

/// Zero for a value with no quotes, and `None` for one whose quote is never closed.
fn quoted_length(value: &str) -> Option<usize> {
    let Some(quote) = value.chars().next().filter(|c| "\"'".contains(*c)) else { return Some(0) };
    let mut is_escaped = false;
    value.char_indices().skip(1).find_map(|(at, c)| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && quote == '"' && !is_escaped;
        closes.then_some(at + 1)
    })
}
