//! Claim comments and links in raw HTML.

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
    let mut within = Within::Markup;
    for line in lines {
        let mut at = line.start;
        while at < line.end {
            let rest = slice(at..line.end);
            let delimiter = if let Within::Markup = within { "<!--" } else { "-->" };
            let (before, after) =
                rest.split_once(delimiter).map_or((rest, None), |(b, a)| (b, Some(a)));
            match &mut within {
                Within::Markup => outline.links.extend(links(before, at)),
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
    if let Within::Claims(opening, _) = within {
        outline.unclosed.push(opening);
    }
}

/// The quoted `href` of each `<a>` and `src` of each `<img>` in `markup`, which starts at `base`.
fn links(markup: &str, base: usize) -> impl Iterator<Item = Hyperlink> {
    let mut at = base;
    markup.split_inclusive('<').filter_map(move |piece| {
        let start = at;
        at += piece.len();
        let tag = piece.split('>').next().filter(|_| start > base)?;
        let attribute = match tag.split_whitespace().next()? {
            "a" => " href=",
            "img" => " src=",
            _ => return None,
        };
        let quoted = tag.split_once(attribute)?.1;
        let quote = quoted.chars().next().filter(|c| ['"', '\''].contains(c))?;
        let destination = quoted.get(1..)?.split_once(quote)?.0;
        let start = start + tag.len() - quoted.len() + 1;
        let range = start..start + destination.len();
        Some(Hyperlink {
            range,
            destination: destination.replace("&amp;", "&"),
            is_image: attribute == " src=",
            is_html: true,
        })
    })
}
