//! What the parser of a format tells its findings to. Markdown's events are the common tongue.
//!
//! Each `&str` is a slice of the page, and so knows its own place.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag};

use crate::collector::Collector;
use crate::{Hyperlink, Outline, Reference, Role, Voice};

/// Blocks that are nested deeper are passed over.
const MOST_LEVELS: usize = 32;

/// The body of an admonition, a tab or a component.
pub(crate) struct Aside {
    pub range: Range<usize>,
    /// Such as `note`, `example` or `Tab`.
    pub kind: String,
}

pub(crate) struct Sink<'a> {
    pub page: &'a str,
    pub outline: Outline,
    pub asides: Vec<Aside>,
    /// Of the references that are added next.
    pub scope: String,
    prose: Option<Collector<'a>>,
    level: usize,
}

impl<'a> Sink<'a> {
    pub fn new(page: &'a str, voice: Option<&'a dyn Voice>) -> Self {
        let (outline, asides, scope, level) = Default::default();
        Self { page, outline, asides, scope, prose: voice.map(Collector::new), level }
    }

    pub fn finish(self) -> Outline {
        let passages = self.prose.map(|it| it.finish(&self.asides)).unwrap_or_default();
        Outline { passages, ..self.outline }
    }

    pub fn range(&self, part: &str) -> Range<usize> {
        let start =
            part.as_ptr().addr().saturating_sub(self.page.as_ptr().addr()).min(self.page.len());
        start..(start + part.len()).min(self.page.len())
    }

    /// From the start of the first to the end of the last.
    pub fn across(&self, parts: &[&str]) -> &'a str {
        let ends = parts.first().zip(parts.last());
        ends.and_then(|(first, last)| self.page.get(self.range(first).start..self.range(last).end))
            .unwrap_or_default()
    }

    pub fn take(&mut self, event: &Event, range: &Range<usize>) {
        if let Some(prose) = &mut self.prose {
            prose.take(event, range);
        }
    }

    pub fn within(&mut self, tag: Tag, at: &str, fill: impl FnOnce(&mut Self)) {
        let (end, range) = (tag.to_end(), self.range(at));
        self.take(&Event::Start(tag), &range);
        self.nested(fill);
        self.take(&Event::End(end), &range);
    }

    pub fn nested(&mut self, fill: impl FnOnce(&mut Self)) {
        self.level += 1;
        if self.level <= MOST_LEVELS {
            fill(self);
        }
        self.level -= 1;
    }

    pub fn heading(&mut self, level: usize, at: &str, fill: impl FnOnce(&mut Self)) {
        let level = HeadingLevel::try_from(level).unwrap_or(HeadingLevel::H6);
        self.within(
            Tag::Heading { level, id: None, classes: Vec::new(), attrs: Vec::new() },
            at,
            fill,
        );
    }

    /// The first row is its head. `fill` gives the text of a cell.
    pub fn table<C>(&mut self, at: &str, rows: &[Vec<C>], mut fill: impl FnMut(&mut Self, &C)) {
        self.within(Tag::Table(Vec::new()), at, |sink| {
            for (index, row) in rows.iter().enumerate() {
                sink.within(if index == 0 { Tag::TableHead } else { Tag::TableRow }, at, |sink| {
                    row.iter()
                        .for_each(|cell| sink.within(Tag::TableCell, at, |sink| fill(sink, cell)));
                });
            }
        });
    }

    /// Plain text, which may go over several lines.
    pub fn words(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            let line = if index > 0 { line.trim_start() } else { line };
            if index > 0 {
                self.space(line);
            }
            self.take(
                &Event::Text(line.trim_end_matches('\r').into()),
                &self.range(line.trim_end_matches('\r')),
            );
        }
    }

    pub fn space(&mut self, before: &str) {
        let at = self.range(before).start;
        self.take(&Event::SoftBreak, &(at.saturating_sub(1)..at));
    }

    /// The bytes on either side of it stand for its backticks.
    pub fn code(&mut self, code: &str) {
        let Range { start, end } = self.range(code);
        let range = self.page.floor_char_boundary(start.saturating_sub(1))
            ..self.page.ceil_char_boundary(end + 1);
        self.take(&Event::Code(code.replace('\n', " ").into()), &range);
    }

    pub fn fence(&mut self, info: &str, at: &str, lines: &[&str]) {
        if info.eq_ignore_ascii_case("entailer") {
            self.claims(lines);
        }
        self.within(Tag::CodeBlock(CodeBlockKind::Fenced(info.into())), at, |sink| {
            lines
                .iter()
                .for_each(|line| sink.take(&Event::Text((*line).into()), &sink.range(line)));
        });
    }

    pub fn claims(&mut self, lines: &[&str]) {
        let lines = lines.iter().map(|it| it.trim()).filter(|it| !it.is_empty());
        self.outline.blocks.push(lines.map(|it| self.range(it)).collect());
    }

    pub fn link(&mut self, destination: &str, fill: impl FnOnce(&mut Self)) {
        let range = self.range(destination);
        self.outline.links.push(Hyperlink {
            range,
            destination: destination.into(),
            is_image: false,
            is_html: false,
        });
        let tag = Tag::Link {
            link_type: LinkType::Inline,
            dest_url: destination.into(),
            title: "".into(),
            id: "".into(),
        };
        self.within(tag, destination, fill);
    }

    pub fn refer(&mut self, role: Role, target: &str) {
        let reference = Reference {
            role,
            target: target.into(),
            range: self.range(target),
            scope: self.scope.clone(),
        };
        self.outline.references.extend((!target.is_empty()).then_some(reference));
    }

    pub fn aside(&mut self, kind: &str, lines: &[&str]) {
        self.asides.push(Aside { range: self.range(self.across(lines)), kind: kind.into() });
    }
}
