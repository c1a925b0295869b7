//! Paragraphs, list items and table cells as plain text, with the way back to the source.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::dialect::Aside;
use super::layout::{self, Fence};
use super::{Voice, Withheld};

/// The most lead-ins that a passage may have.
const MAX_LEAD_INS: usize = 16;

/// The most text in its lead-ins and headings together, which are read again with each passage.
const MAX_CONTEXT_BYTES: usize = 4096;

/// A longer paragraph, item or cell is data, and each claim in it would keep a copy of its words.
const MAX_PASSAGE_BYTES: usize = 16 << 10;

#[derive(Default)]
pub struct Passages {
    pub all: Vec<Passage>,
    pub headings: Vec<Heading>,
    pub tables: Vec<layout::Table>,
    pub lists: Vec<layout::List>,
    pub fences: Vec<Fence>,
}

#[derive(Default)]
pub struct Passage {
    pub text: String,
    /// Where each piece starts in `text`, and its bytes in the source.
    pieces: Vec<(usize, Range<usize>)>,
    /// The code spans of `text`, without their backticks.
    pub code: Vec<Range<usize>>,
    /// The linked parts of `text`, each with its destination.
    pub links: Vec<(Range<usize>, String)>,
    pub lead_in: Option<usize>,
    pub heading: Option<usize>,
    pub withheld: Option<Withheld>,
}

pub struct Heading {
    pub title: Passage,
    pub level: u8,
    pub parent: Option<usize>,
    pub withheld: Option<Withheld>,
}

impl Passages {
    /// The texts that introduce this passage, outermost first.
    pub fn lead_ins(&self, passage: &Passage) -> Vec<&str> {
        let mut texts: Vec<_> = self.chain(passage).map(|lead| lead.text.as_str()).collect();
        texts.reverse();
        texts
    }

    /// The headings above this passage, outermost first.
    pub fn headings(&self, passage: &Passage) -> Vec<&str> {
        let mut texts: Vec<_> = self.headings_above(passage).collect();
        texts.reverse();
        texts
    }

    /// The header of the column that has the passage at this position.
    pub fn header_of(&self, at: usize) -> Option<&str> {
        self.tables.iter().find_map(|table| {
            let column = |row: &Vec<_>| row.iter().position(|&cell| cell == Some(at));
            table.headers.get(table.rows.iter().find_map(column)?).map(String::as_str)
        })
    }

    fn is_too_long(&self, passage: &Passage) -> bool {
        let lead_ins = self.chain(passage).map(|lead| lead.text.len());
        let headings = self.headings_above(passage).map(str::len);
        passage.text.len() > MAX_PASSAGE_BYTES
            || self.chain(passage).count() > MAX_LEAD_INS
            || lead_ins.chain(headings).sum::<usize>() > MAX_CONTEXT_BYTES
    }

    fn headings_above(&self, passage: &Passage) -> impl Iterator<Item = &str> {
        std::iter::successors(passage.heading, |&index| self.headings[index].parent)
            .map(|index| self.headings[index].title.text.as_str())
    }

    fn chain(&self, passage: &Passage) -> impl Iterator<Item = &Passage> {
        std::iter::successors(passage.lead_in, |&index| self.all[index].lead_in)
            .map(|index| &self.all[index])
            .take(MAX_LEAD_INS + 1)
    }
}

impl Passage {
    /// The bytes of the source that gave these bytes of the text.
    pub fn source(&self, range: Range<usize>) -> Range<usize> {
        let start = self.locate(range.start, false);
        start..self.locate(range.end, true).max(start)
    }

    fn locate(&self, at: usize, is_end: bool) -> usize {
        let next = self.pieces.partition_point(|&(start, _)| start < at || start == at && !is_end);
        let Some((start, source)) = self.pieces.get(next.saturating_sub(1)) else { return 0 };
        let end = self.pieces.get(next).map_or(self.text.len(), |&(start, _)| start);
        match is_end {
            _ if end - start == source.len() => source.start + at.saturating_sub(*start),
            // An entity, say, has no inner positions.
            true => source.end,
            false => source.start,
        }
    }

    fn push(&mut self, parts: &[&str], source: &Range<usize>) {
        self.pieces.push((self.text.len(), source.clone()));
        for part in parts {
            if part.is_ascii() { self.text.push_str(part) } else { self.text.extend(part.nfc()) }
        }
    }

    /// Joining an accent to its letter shortens a word, so each word is then placed on its own.
    fn push_text(&mut self, text: &str, source: &Range<usize>) {
        if text.is_ascii() || text.len() != source.len() || is_nfc(text) {
            return self.push(&[text], source);
        }
        let mut at = source.start;
        for word in text
            .split_inclusive(' ')
            .flat_map(|word| <[_; 2]>::from(word.split_at(word.trim_end().len())))
        {
            self.push(&[word], &(at..at + word.len()));
            at += word.len();
        }
    }
}

/// The sentence that holds this byte.
pub fn sentence_at(sentences: &[Range<usize>], at: usize) -> Range<usize> {
    let next = sentences.partition_point(|sentence| sentence.end <= at);
    sentences.get(next).cloned().unwrap_or(at..at)
}

/// Builds passages from the parser's events.
pub(super) struct Collector<'v> {
    voice: &'v dyn Voice,
    passages: Passages,
    current: Passage,
    /// The passage just before, if it can introduce what follows.
    previous: Option<usize>,
    lists: Vec<List>,
    /// For each open quote, whether it is an admonition, once that is known.
    quotes: Vec<Option<bool>>,
    table: Option<Table>,
    /// How many open elements hide their text: code blocks, images and struck-out words.
    hidden: usize,
    fence: Option<Fence>,
}

struct List {
    lead_in: Option<usize>,
    /// The first passage of the current item, which introduces any others.
    item: Option<usize>,
    /// Its position in `Passages::lists`.
    index: usize,
}

#[derive(Default)]
struct Table {
    /// For each column, what its header says about its cells.
    columns: Vec<Option<Withheld>>,
    in_body: bool,
    column: usize,
    row_start: Option<usize>,
}

impl<'v> Collector<'v> {
    pub fn new(voice: &'v dyn Voice) -> Self {
        let (passages, current, previous, lists, quotes, table, hidden, fence) = Default::default();
        Self { voice, passages, current, previous, lists, quotes, table, hidden, fence }
    }

    pub fn take(&mut self, event: &Event, range: &Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(*tag),
            Event::Text(text) if let Some(fence) = &mut self.fence => {
                let mut at = range.start;
                // Indentation that the parser makes up has no bytes in the source.
                for line in text.split_inclusive('\n').filter(|_| text.len() == range.len()) {
                    fence.lines.push(at..at + line.trim_end_matches('\n').len());
                    at += line.len();
                }
            }
            _ if self.hidden > 0 => {}
            Event::Text(text) => self.current.push_text(text, range),
            Event::Code(code) => {
                let start = self.current.text.len() + 1;
                self.current.push(&["`", code, "`"], range);
                self.current.code.push(start..self.current.text.len() - 1);
            }
            Event::SoftBreak | Event::HardBreak => self.current.push(&[" "], range),
            Event::InlineHtml(html) => {
                let name = html.trim_start_matches(['<', '/']).split([' ', '>', '/', '\n']).next();
                match name.unwrap_or_default() {
                    "code" | "kbd" | "tt" => self.current.push(&["`"], range),
                    // A footnote or a power is no further digit of what it follows.
                    "sup" if !html.starts_with("</") => self.current.push(&["^"], range),
                    "br" | "li" | "p" => self.current.push(&[" "], range),
                    name => {
                        self.current.withheld = self.current.withheld.or(in_tag(name, self.voice))
                    }
                }
            }
            Event::Rule => self.interrupt(),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Emphasis | Tag::Strong => {}
            Tag::Link { dest_url, .. } => {
                let at = self.current.text.len();
                self.current.links.push((at..at, dest_url.to_string()));
            }
            Tag::Image { .. } | Tag::Strikethrough => self.hidden += 1,
            Tag::CodeBlock(kind) => {
                self.flush();
                self.fence = Some(self.open_fence(kind));
                self.interrupt();
                self.hidden += 1;
            }
            Tag::List(_) => {
                self.flush();
                let item = self.lists.last().and_then(|list| list.item.or(list.lead_in));
                let (lead_in, index) = (self.previous.or(item), self.passages.lists.len());
                self.lists.push(List { lead_in, item: None, index });
                self.passages.lists.push(layout::List { lead_in, items: Vec::new() });
            }
            Tag::Item => {
                self.previous = None;
                self.lists.last_mut().into_iter().for_each(|list| list.item = None);
            }
            Tag::BlockQuote(alert) => {
                self.flush();
                self.quotes.push(alert.map(|_| true));
            }
            Tag::Table(_) => {
                self.flush();
                self.table = Some(Table::default());
                let table = layout::Table { lead_in: self.previous, ..layout::Table::default() };
                self.passages.tables.push(table);
            }
            Tag::TableRow => {
                self.passages.tables.last_mut().into_iter().for_each(|t| t.rows.push(Vec::new()));
            }
            _ => self.flush(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => {}
            TagEnd::Link => {
                let end = self.current.text.len();
                self.current.links.last_mut().into_iter().for_each(|link| link.0.end = end);
            }
            TagEnd::Image | TagEnd::Strikethrough => self.hidden -= 1,
            TagEnd::CodeBlock => {
                self.hidden -= 1;
                self.passages.fences.extend(self.fence.take());
            }
            TagEnd::Item => {
                self.flush();
                if let Some(list) = self.lists.last() {
                    self.passages.lists[list.index].items.push(list.item);
                }
            }
            TagEnd::Heading(level) => self.end_heading(level as u8),
            TagEnd::TableCell => self.end_cell(),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.withhold_by_status();
                if let Some(table) = &mut self.table {
                    (table.in_body, table.column, table.row_start) = (true, 0, None);
                }
            }
            TagEnd::Table => (self.table, self.previous) = (None, None),
            TagEnd::List(_) => {
                self.interrupt();
                self.lists.pop();
            }
            TagEnd::BlockQuote(_) => {
                self.interrupt();
                self.quotes.pop();
            }
            _ => self.flush(),
        }
    }

    fn open_fence(&self, kind: &CodeBlockKind) -> Fence {
        let Passages { all, headings, .. } = &self.passages;
        let info = if let CodeBlockKind::Fenced(info) = kind { info } else { "" };
        let lead_in = self.previous.map(|index| &all[index]);
        Fence {
            info: info.to_owned(),
            lines: Vec::new(),
            lead_in: self.previous,
            heading: headings.len().checked_sub(1),
            withheld: (headings.last().and_then(|heading| heading.withheld)).or_else(|| {
                lead_in.and_then(|lead| lead.withheld.or(self.voice.after(&lead.text)))
            }),
        }
    }

    fn end_heading(&mut self, level: u8) {
        let headings = &mut self.passages.headings;
        let title = std::mem::take(&mut self.current);
        let parent = std::iter::successors(headings.len().checked_sub(1), |&i| headings[i].parent)
            .find(|&index| headings[index].level < level);
        // A page that opens with `legacy-sync` is about the package of that name.
        let is_a_name = headings.is_empty()
            && title.text.contains('-')
            && title.text.chars().all(|c| c.is_lowercase() || c == '-');
        let own = || self.voice.under(&title.text).filter(|_| !is_a_name);
        let withheld = parent.and_then(|i| headings[i].withheld).or_else(own);
        headings.push(Heading { title, level, parent, withheld });
        self.previous = None;
    }

    fn end_cell(&mut self) {
        let Some(mut table) = self.table.take() else { return };
        if table.in_body {
            let column = table.columns.get(table.column).copied().flatten();
            self.current.withheld = self.current.withheld.or(column);
            let cell = self.keep(table.row_start);
            if table.column == 0 {
                table.row_start = cell;
            }
            let row = self.passages.tables.last_mut().and_then(|table| table.rows.last_mut());
            row.into_iter().for_each(|row| row.push(cell));
        } else {
            let header = std::mem::take(&mut self.current).text;
            table.columns.push(self.voice.under(&header));
            if let Some(table) = self.passages.tables.last_mut() {
                table.headers.push(header);
            }
        }
        table.column += 1;
        self.table = Some(table);
    }

    /// A cell such as "Planned" speaks for its whole row.
    fn withhold_by_status(&mut self) {
        let Passages { all, tables, .. } = &mut self.passages;
        let row = tables.last().and_then(|table| table.rows.last()).into_iter().flatten().flatten();
        if let Some(status) = row.clone().find_map(|&cell| self.voice.beside(&all[cell].text)) {
            row.for_each(|&cell| all[cell].withheld = Some(status));
        }
    }

    /// Ends the current passage, which introduces nothing.
    fn interrupt(&mut self) {
        self.flush();
        self.previous = None;
    }

    fn flush(&mut self) {
        let lead_in = self.lists.last().and_then(|list| list.item.or(list.lead_in));
        let Some(index) = self.keep(lead_in) else { return };
        self.previous = Some(index);
        if let Some(list) = self.lists.last_mut() {
            list.item.get_or_insert(index);
        }
    }

    fn keep(&mut self, lead_in: Option<usize>) -> Option<usize> {
        let mut passage = std::mem::take(&mut self.current);
        if passage.text.trim().is_empty() {
            return None;
        }
        let Passages { all, headings, .. } = &self.passages;
        (passage.lead_in, passage.heading) = (lead_in, headings.len().checked_sub(1));
        let mut is_admonition =
            |quote: &mut Option<bool>| *quote.get_or_insert(self.voice.opens_note(&passage.text));
        let is_quoted =
            self.quotes.len() > MAX_LEAD_INS || !self.quotes.iter_mut().all(&mut is_admonition);
        let mut introductions = lead_in.into_iter().chain(self.previous).map(|index| &all[index]);
        passage.withheld = (self.passages.is_too_long(&passage))
            .then_some(Withheld::TooLong)
            .or(passage.withheld)
            .or(is_quoted.then_some(Withheld::Quotation))
            .or(headings.last().and_then(|heading| heading.withheld))
            .or(lead_in.and_then(|index| all[index].withheld))
            .or_else(|| self.voice.labelled(&passage.text))
            .or_else(|| introductions.find_map(|lead| self.voice.after(&lead.text)));
        self.passages.all.push(passage);
        Some(self.passages.all.len() - 1)
    }

    pub fn finish(mut self, asides: &[Aside]) -> Passages {
        let all = &mut self.passages.all;
        for aside in asides {
            let Some(withheld) = self.voice.in_aside(aside.kind) else { continue };
            let [first, end] = [aside.range.start, aside.range.end]
                .map(|at| all.partition_point(|passage| passage.locate(0, false) < at));
            for passage in all.get_mut(first..end).unwrap_or_default() {
                passage.withheld.get_or_insert(withheld);
            }
        }
        self.passages
    }
}

/// For a passage that holds this HTML or component tag.
fn in_tag(name: &str, voice: &dyn Voice) -> Option<Withheld> {
    match name {
        "del" | "s" | "strike" => Some(Withheld::NotCurrent),
        "q" | "blockquote" => Some(Withheld::Quotation),
        _ if name.starts_with(char::is_uppercase) => voice.in_aside(name),
        _ => None,
    }
}
