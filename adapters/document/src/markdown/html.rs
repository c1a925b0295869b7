//! Claim comments, links and anchors in raw HTML.

use std::ops::Range;

use super::strip_marker;
use crate::{Hyperlink, Outline};

enum Within {
    Markup,
    Comment,
    /// A claim comment: its opening, and its lines so far.
    Claims(Range<usize>, Vec<Range<usize>>),
}

/// Adds what the `lines` of one piece of HTML hold to `outline`.
pub(super) fn scan(text: &str, lines: &[Range<usize>], outline: &mut Outline) {
    let slice = |range: Range<usize>| text.get(range).unwrap_or_default();
    let is_script = lines.first().is_some_and(|line| slice(line.clone()).starts_with("<script"));
    if is_script {
        return;
    }
    let (mut within, mut markup) = (Within::Markup, Vec::<Range<usize>>::new());
    for line in lines {
        let mut at = line.start;
        while at < line.end {
            let rest = slice(at..line.end);
            let delimiter = if let Within::Markup = within { "<!--" } else { "-->" };
            let (before, after) =
                rest.split_once(delimiter).map_or((rest, None), |(b, a)| (b, Some(a)));
            match &mut within {
                // A tag may go over several lines.
                Within::Markup => {
                    match markup.last_mut().filter(|it| slice(it.end..at).trim().is_empty()) {
                        Some(last) => last.end = at + before.len(),
                        None => markup.push(at..at + before.len()),
                    }
                }
                Within::Comment => {}
                Within::Claims(_, claims) => claims.push(at..at + before.trim_end().len()),
            }
            let Some(after) = after else { break };
            let opening = at + before.len()..line.end;
            at = line.end - after.len();
            within = match within {
                Within::Markup if strip_marker(after.trim()) == Some("") => {
                    at = line.end;
                    Within::Claims(opening, Vec::new())
                }
                Within::Markup => Within::Comment,
                Within::Comment => Within::Markup,
                Within::Claims(_, claims) => {
                    outline.blocks.push(claims);
                    Within::Markup
                }
            };
        }
    }
    markup.into_iter().for_each(|it| tags(text, slice(it), outline));
    if let Within::Claims(opening, _) = within {
        outline.unclosed.push(opening);
    }
}

/// `markup` is a slice of `text`.
fn tags(text: &str, markup: &str, outline: &mut Outline) {
    let mut title: Option<String> = None;
    for piece in markup.split('<').skip(1) {
        let (tag, words) = piece.split_once('>').unwrap_or((piece, ""));
        let (name, rest) = tag.split_at(tag.find(char::is_whitespace).unwrap_or(tag.len()));
        let name = name.to_ascii_lowercase();
        match name.as_bytes() {
            [b'h', b'1'..=b'6'] => title = Some(String::new()),
            [b'/', b'h', b'1'..=b'6'] => outline.titles.extend(title.take().map(|it| shown(&it))),
            _ => {}
        }
        title.iter_mut().for_each(|it| *it += words);
        for (key, value) in attributes(rest) {
            let (value, is_image) = match (&*name, &*key.to_ascii_lowercase()) {
                (_, "id") | ("a", "name") => {
                    outline.labels.push(value.into());
                    continue;
                }
                ("a", "href") => (value, false),
                ("img", "src") => (value, true),
                ("source" | "img", "srcset") => {
                    (value.split([' ', ',']).next().unwrap_or(value), true)
                }
                _ => continue,
            };
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            outline.links.push(Hyperlink {
                range: start..start + value.len(),
                destination: value.replace("&amp;", "&"),
                is_image,
                is_html: true,
            });
        }
    }
}

/// Those that have a value. One in braces is an expression of MDX.
fn attributes(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    let all = std::iter::from_fn(move || {
        let (before, after) =
            rest.split_once('=').map(|(before, after)| (before, after.trim_start()))?;
        let value;
        (value, rest) = match after.chars().next()? {
            quote @ ('"' | '\'') => after[1..].split_once(quote)?,
            _ => after.split_once(char::is_whitespace).unwrap_or((after.trim_end_matches('/'), "")),
        };
        Some((before.split_whitespace().next_back()?, value))
    });
    all.filter(|it| !it.1.starts_with('{'))
}

/// With its entities decoded.
fn shown(words: &str) -> String {
    let events = pulldown_cmark::Parser::new(words.trim());
    let shown = String::from_iter(events.filter_map(|it| {
        if let pulldown_cmark::Event::Text(text) = it { Some(text.to_string()) } else { None }
    }));
    if words.contains('&') { shown } else { words.into() }
}
