//! Builds passages from the events of the Markdown parser.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::layout::{self, Fence};
use super::passages::{Heading, MAX_LEAD_INS, Part, Passage, Passages};
use super::{Voice, Withheld};
use crate::sink::Aside;

pub(crate) struct Collector<'v> {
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
            Event::Start(tag) => self.start(tag, range.start),
            Event::End(tag) => self.end(*tag, range.start),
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
            Event::TaskListMarker(is_ticked) => self.current.is_to_do = !is_ticked,
            Event::Rule => self.interrupt(),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag, start: usize) {
        match tag {
            Tag::Emphasis | Tag::Strong => {}
            Tag::Link { dest_url, .. } => {
                let at = self.current.text.len();
                self.current.links.push((at..at, dest_url.to_string()));
            }
            Tag::Image { .. } | Tag::Strikethrough => self.hidden += 1,
            Tag::CodeBlock(kind) => {
                self.flush();
                self.fence = Some(self.open_fence(kind, start));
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

    fn end(&mut self, tag: TagEnd, start: usize) {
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
            TagEnd::Heading(level) => self.end_heading(level as u8, start),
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

    fn open_fence(&self, kind: &CodeBlockKind, start: usize) -> Fence {
        let Passages { all, headings, .. } = &self.passages;
        let info = if let CodeBlockKind::Fenced(info) = kind { info } else { "" };
        let lead_in = self.previous.map(|index| &all[index]);
        Fence {
            info: info.to_owned(),
            start,
            lines: Vec::new(),
            lead_in: self.previous,
            heading: headings.len().checked_sub(1),
            withheld: (headings.last().and_then(|heading| heading.withheld)).or_else(|| {
                lead_in.and_then(|lead| lead.withheld.or(self.voice.after(&lead.text)))
            }),
        }
    }

    fn end_heading(&mut self, level: u8, start: usize) {
        let headings = &mut self.passages.headings;
        let mut title = std::mem::take(&mut self.current);
        let parent = std::iter::successors(headings.len().checked_sub(1), |&i| headings[i].parent)
            .find(|&index| headings[index].level < level);
        // A page that opens with `legacy-sync` is about the package of that name.
        let is_a_name = headings.is_empty()
            && title.text.contains('-')
            && title.text.chars().all(|c| c.is_lowercase() || c == '-');
        let own = || self.voice.under(&title.text).filter(|_| !is_a_name);
        let withheld = parent.and_then(|i| headings[i].withheld).or_else(own);
        (title.withheld, title.part) = (withheld, Part::Title { heading: headings.len() });
        headings.push(Heading { title, start, level, parent, withheld });
        self.previous = None;
    }

    fn end_cell(&mut self) {
        let Some(mut table) = self.table.take() else { return };
        if table.in_body {
            let column = table.columns.get(table.column).copied().flatten();
            self.current.withheld = self.current.withheld.or(column);
            let tables = &self.passages.tables;
            let rows = tables.last().map_or(0, |it| it.rows.len());
            self.current.part =
                Part::Cell { table: tables.len() - 1, row: rows - 1, column: table.column };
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
        if let Some(list) = self.lists.last_mut().filter(|list| list.item.is_none()) {
            list.item = Some(index);
            self.passages.all[index].part = Part::Item { list: list.index };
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
            let Some(withheld) = self.voice.in_aside(&aside.kind) else { continue };
            let [first, end] = [aside.range.start, aside.range.end]
                .map(|at| all.partition_point(|passage| passage.start() < at));
            for passage in all.get_mut(first..end).unwrap_or_default() {
                passage.withheld.get_or_insert(withheld);
            }
            let fences = &mut self.passages.fences;
            let [first, end] = [aside.range.start, aside.range.end]
                .map(|at| fences.partition_point(|it| it.start < at));
            for fence in fences
                .get_mut(first..end)
                .unwrap_or_default()
                .iter_mut()
                .filter(|_| withheld == Withheld::Past)
            {
                fence.withheld.get_or_insert(withheld);
            }
        }
        self.passages
    }
}

/// For a passage that holds this HTML or component tag.
fn in_tag(name: &str, voice: &dyn Voice) -> Option<Withheld> {
    match name {
        "del" | "s" | "strike" => Some(Withheld::Past),
        "q" | "blockquote" => Some(Withheld::Quotation),
        _ if name.starts_with(char::is_uppercase) => voice.in_aside(name),
        _ => None,
    }
}
