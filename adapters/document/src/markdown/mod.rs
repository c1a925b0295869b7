//! Finds the claim blocks, links and prose of a Markdown text, each with its bytes in that text.

mod anchors;
mod collector;
mod dialect;
mod fences;
mod html;
mod layout;
mod passages;
mod voice;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

pub use self::layout::{Fence, List, Table};
pub use self::passages::{Heading, Part, Passage, Passages, Within, sentence_at};
pub use self::voice::{Voice, Withheld};

#[derive(Default)]
pub struct Outline {
    /// The lines of each claim block.
    pub blocks: Vec<Vec<Range<usize>>>,
    /// The openings of claim comments that never close.
    pub unclosed: Vec<Range<usize>>,
    pub links: Vec<Hyperlink>,
    pub passages: Passages,
    pub has_front_matter: bool,
}

/// A link or an image.
pub struct Hyperlink {
    pub range: Range<usize>,
    pub destination: String,
    pub is_image: bool,
    pub is_html: bool,
}

impl Hyperlink {
    /// The bytes of `text` among which the destination is written: the part of the link after its
    /// words, or else the rest of the one line that defines a reference to it.
    pub fn address(&self, text: &str) -> Option<Range<usize>> {
        let source = text.get(self.range.clone())?;
        if !source.ends_with(']') {
            let words = source.rfind("](").unwrap_or(0);
            return Some(self.range.start + words..self.range.end);
        }
        let mut definitions = text.match_indices("]:").filter_map(|(at, _)| {
            let rest = text[at..].lines().next()?;
            let written = rest["]:".len()..].split_whitespace().next()?.trim_matches(['<', '>']);
            (written == self.destination).then_some(at..at + rest.len())
        });
        definitions.next().filter(|_| definitions.next().is_none())
    }
}

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

impl Outline {
    /// Without a voice it has no prose, which most of the work goes into.
    pub fn of(uri: &str, text: &str, voice: Option<&dyn Voice>) -> Self {
        let plain = dialect::to_commonmark(text, entailer_base::uri::has_extension(uri, &["mdx"]));
        let mut outline = Self { has_front_matter: plain.has_front_matter, ..Self::default() };
        let mut prose = voice.map(collector::Collector::new);
        // The lines so far of the claim fence or HTML block that is open.
        let mut open: Option<Vec<Range<usize>>> = None;

        for (event, range) in Parser::new_ext(&plain.text, EXTENSIONS).into_offset_iter() {
            if let Some(prose) = &mut prose {
                prose.take(&event, &range);
            }
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    open = is_claim_fence(&info).then(Vec::new);
                }
                Event::Start(Tag::HtmlBlock) => open = Some(Vec::new()),
                Event::Text(_) | Event::Html(_) => {
                    if let Some(lines) = &mut open {
                        lines.extend(trimmed_lines(&plain.text, range, &[]));
                    }
                }
                Event::End(TagEnd::CodeBlock) => outline.blocks.extend(open.take()),
                Event::End(TagEnd::HtmlBlock) => {
                    html::scan(text, &open.take().unwrap_or_default(), &mut outline);
                }
                // Its range, unlike a block's, includes the marks of an enclosing quote.
                Event::InlineHtml(_) => {
                    let lines: Vec<_> = trimmed_lines(&plain.text, range, &['>']).collect();
                    html::scan(text, &lines, &mut outline);
                }
                Event::Start(
                    ref tag @ (Tag::Link { link_type, ref dest_url, .. }
                    | Tag::Image { link_type, ref dest_url, .. }),
                ) if !matches!(link_type, LinkType::Autolink | LinkType::Email) => {
                    let is_image = matches!(tag, Tag::Image { .. });
                    // `handlers[0](event.data)` is code that lacks its backticks.
                    let is_a_call = !is_image
                        && text.as_bytes()[..range.start]
                            .last()
                            .is_some_and(u8::is_ascii_alphanumeric)
                        && !dest_url.contains(['/', '#'])
                        && !entailer_base::uri::is_document(dest_url);
                    let destination = dest_url.to_string();
                    outline.links.extend((!is_a_call).then_some(Hyperlink {
                        range,
                        destination,
                        is_image,
                        is_html: false,
                    }));
                }
                _ => {}
            }
        }
        if let Some(prose) = prose {
            outline.passages = prose.finish(&plain.asides);
        }
        outline
    }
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
