//! Finds the claim blocks, links and prose of a Markdown text, each with its bytes in that text.

mod dialect;
mod fences;
mod html;
mod references;
mod titles;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::sink::{Aside, Sink};
use crate::{Format, Hyperlink, Role};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// `text` stands at the byte `start` of the page.
pub(crate) fn read(sink: &mut Sink, text: &str, start: usize, format: Format) {
    let plain = dialect::to_commonmark(text, format == Format::Mdx);
    let placed = |range: Range<usize>| start + range.start..start + range.end;
    let page = sink.page;
    sink.outline.has_front_matter |= plain.has_front_matter;
    sink.asides.extend(
        plain
            .asides
            .iter()
            .map(|it| Aside { range: placed(it.range.clone()), kind: it.kind.into() }),
    );
    // The lines so far of the claim fence or HTML block that is open.
    let mut open: Option<Vec<Range<usize>>> = None;
    let (mut is_in_code, mut titles) = (false, titles::Titles::default());
    for (event, own) in Parser::new_ext(&plain.text, EXTENSIONS).into_offset_iter() {
        let range = placed(own.clone());
        titles.take(&event, &mut sink.outline);
        match &event {
            // The spaces that stand for JSON are no part of a line.
            Event::Text(_) if is_in_code && format == Format::Notebook => {
                let lines = plain.text[own.clone()].lines().map(str::trim_end);
                for line in lines {
                    let at = start + line.as_ptr().addr() - plain.text.as_ptr().addr();
                    sink.take(&Event::Text(line.into()), &(at..at + line.len()));
                }
            }
            _ if references::take(sink, &event, &range) => {}
            _ => sink.take(&event, &range),
        }
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                is_in_code = true;
                open = matches!(kind, CodeBlockKind::Fenced(info) if is_claim_fence(&info))
                    .then(Vec::new);
            }
            Event::Start(Tag::HtmlBlock) => open = Some(Vec::new()),
            Event::Text(_) | Event::Html(_) => {
                if let Some(lines) = &mut open {
                    lines.extend(trimmed_lines(&plain.text, own, &[]).map(placed));
                }
            }
            Event::End(TagEnd::CodeBlock) => {
                is_in_code = false;
                sink.outline.blocks.extend(open.take());
            }
            Event::End(TagEnd::HtmlBlock) => {
                html::scan(page, &open.take().unwrap_or_default(), &mut sink.outline)
            }
            // Its range, unlike a block's, includes the marks of an enclosing quote.
            Event::InlineHtml(_) => {
                let lines: Vec<_> = trimmed_lines(&plain.text, own, &['>']).map(placed).collect();
                html::scan(page, &lines, &mut sink.outline);
            }
            Event::Start(
                ref tag @ (Tag::Link { link_type, ref dest_url, .. }
                | Tag::Image { link_type, ref dest_url, .. }),
            ) if !matches!(link_type, LinkType::Autolink | LinkType::Email) => {
                let is_image = matches!(tag, Tag::Image { .. });
                // `handlers[0](event.data)` is code that lacks its backticks.
                let is_a_call = !is_image
                    && text.as_bytes()[..own.start].last().is_some_and(u8::is_ascii_alphanumeric)
                    && !dest_url.contains(['/', '#'])
                    && !entailer_base::uri::is_document(dest_url);
                let destination = dest_url.to_string();
                sink.outline.links.extend((!is_a_call).then_some(Hyperlink {
                    range,
                    destination,
                    is_image,
                    is_html: false,
                }));
            }
            _ => {}
        }
    }
    references::scan(sink, page.get(start..start + text.len()).unwrap_or_default());
    sink.outline.is_extended |=
        sink.outline.references.iter().any(|it| matches!(it.role, Role::File | Role::Imported));
    let unshown =
        if sink.outline.links.is_empty() { Vec::new() } else { unshown(&plain.text, format) };
    sink.outline.links.retain(|link| {
        let at = link.range.start.wrapping_sub(start);
        unshown.get(unshown.partition_point(|it| it.end <= at)).is_none_or(|it| at < it.start)
    });
}

/// The formulas, and the comments of Liquid and MDX, in order. What looks like a link there is none.
fn unshown(text: &str, format: Format) -> Vec<Range<usize>> {
    let mut all = Vec::new();
    if text.contains('$') {
        let events = Parser::new_ext(text, EXTENSIONS | Options::ENABLE_MATH).into_offset_iter();
        all.extend(
            events
                .filter(|it| matches!(it.0, Event::InlineMath(_) | Event::DisplayMath(_)))
                .map(|it| it.1),
        );
    }
    let comments = [("{% comment %}", "{% endcomment %}"), ("{/*", "*/}")];
    for (open, close) in &comments[..if format == Format::Mdx { 2 } else { 1 }] {
        let mut at = 0;
        while let Some((start, length)) = text[at..]
            .find(open)
            .and_then(|start| Some((at + start, text[at + start..].find(close)?)))
        {
            all.push(start..start + length);
            at = start + length;
        }
    }
    all.sort_by_key(|it| it.start);
    all
}

/// A fence named `entailer.toml` shows settings.
fn is_claim_fence(info: &str) -> bool {
    strip_marker(info.trim_start()).is_some_and(|rest| !rest.starts_with('.'))
}

fn strip_marker(text: &str) -> Option<&str> {
    let (start, rest) = text.split_at_checked("entailer".len())?;
    start.eq_ignore_ascii_case("entailer").then_some(rest)
}

/// The lines in `range` that hold anything but white space and leading `marks`.
fn trimmed_lines<'a>(
    text: &'a str,
    range: Range<usize>,
    marks: &'a [char],
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut at = range.start;
    text.get(range).unwrap_or_default().split_inclusive('\n').filter_map(move |line| {
        at += line.len();
        let rest = line.trim_start_matches(|c: char| c.is_whitespace() || marks.contains(&c));
        let start = at - rest.len();
        (!rest.is_empty()).then(|| start..start + rest.trim_end().len())
    })
}
