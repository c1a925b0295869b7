//! Paragraphs, list items and table cells as plain text, with the way back to the source.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Withheld;
use super::layout::{self, Fence};

/// The most lead-ins that a passage may have.
pub(crate) const MAX_LEAD_INS: usize = 16;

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
    pub part: Part,
    /// It has a box that is yet to be ticked.
    pub is_to_do: bool,
}

/// What a passage is a part of. Each `usize` is a position in a list of [`Passages`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Paragraph,
    /// The first passage of an item.
    Item {
        list: usize,
    },
    Cell {
        table: usize,
        row: usize,
        column: usize,
    },
    Title {
        heading: usize,
    },
}

/// Where some bytes of the source stand.
pub enum Within<'a> {
    /// With the bytes of its text that they give.
    Passage(&'a Passage, Range<usize>),
    /// With the position of their line.
    Fence(&'a Fence, usize),
}

pub struct Heading {
    pub title: Passage,
    /// Its first byte in the source.
    pub(crate) start: usize,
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

    /// The header of a cell's column.
    pub fn header_of(&self, passage: &Passage) -> Option<&str> {
        let Part::Cell { table, column, .. } = passage.part else { return None };
        self.tables[table].headers.get(column).map(String::as_str)
    }

    /// The cells of a cell's row.
    pub fn row_of(&self, passage: &Passage) -> impl Iterator<Item = &Passage> {
        let cells = match passage.part {
            Part::Cell { table, row, .. } => &self.tables[table].rows[row][..],
            _ => &[],
        };
        cells.iter().flatten().map(|&at| &self.all[at])
    }

    /// The passages, and then the titles.
    pub fn with_titles(&self) -> impl Iterator<Item = &Passage> {
        self.all.iter().chain(self.headings.iter().map(|it| &it.title))
    }

    /// A heading and those above it, innermost first.
    pub fn lineage(&self, from: Option<usize>) -> impl Iterator<Item = &Heading> {
        std::iter::successors(from, |&at| self.headings[at].parent).map(|at| &self.headings[at])
    }

    /// The heading over this byte of the source, or the one that has it.
    pub fn heading_at(&self, byte: usize) -> Option<usize> {
        self.headings.partition_point(|it| it.start <= byte).checked_sub(1)
    }

    pub fn within(&self, bytes: &Range<usize>) -> Option<Within<'_>> {
        let next = self.all.partition_point(|it| it.end() <= bytes.start);
        let title = self.heading_at(bytes.start).map(|at| &self.headings[at].title);
        let has_them = |it: &&Passage| it.start() < bytes.end && bytes.start < it.end();
        if let Some(passage) = self.all.get(next).into_iter().chain(title).find(has_them) {
            return Some(Within::Passage(passage, passage.given_by(bytes)));
        }
        let fence =
            self.fences[..self.fences.partition_point(|it| it.start <= bytes.start)].last()?;
        let line = fence.lines.partition_point(|line| line.end <= bytes.start);
        (line < fence.lines.len()).then_some(Within::Fence(fence, line))
    }

    pub(crate) fn is_too_long(&self, passage: &Passage) -> bool {
        let lead_ins = self.chain(passage).map(|lead| lead.text.len());
        let headings = self.headings_above(passage).map(str::len);
        passage.text.len() > MAX_PASSAGE_BYTES
            || self.chain(passage).count() > MAX_LEAD_INS
            || lead_ins.chain(headings).sum::<usize>() > MAX_CONTEXT_BYTES
    }

    fn headings_above(&self, passage: &Passage) -> impl Iterator<Item = &str> {
        self.lineage(passage.heading).map(|it| it.title.text.as_str())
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

    /// Its first byte in the source.
    pub fn start(&self) -> usize {
        self.locate(0, false)
    }

    fn end(&self) -> usize {
        self.locate(self.text.len(), true)
    }

    /// The heading of its section, which for a title is its own.
    pub fn section(&self) -> Option<usize> {
        if let Part::Title { heading } = self.part { Some(heading) } else { self.heading }
    }

    /// The reverse of [`Self::source`].
    fn given_by(&self, bytes: &Range<usize>) -> Range<usize> {
        let start_of = |at: usize| self.pieces.get(at).map_or(self.text.len(), |it| it.0);
        let offset = |at: usize, byte: usize| {
            let (start, source) = self.pieces.get(at)?;
            let is_exact = start_of(at + 1) - start == source.len() && source.contains(&byte);
            is_exact.then(|| start + byte - source.start)
        };
        let first = self.pieces.partition_point(|(_, source)| source.end <= bytes.start);
        let next = self.pieces.partition_point(|(_, source)| source.start < bytes.end);
        let start = offset(first, bytes.start).unwrap_or(start_of(first));
        start..offset(next.saturating_sub(1), bytes.end).unwrap_or(start_of(next)).max(start)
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

    pub(crate) fn push(&mut self, parts: &[&str], source: &Range<usize>) {
        self.pieces.push((self.text.len(), source.clone()));
        for part in parts {
            if part.is_ascii() { self.text.push_str(part) } else { self.text.extend(part.nfc()) }
        }
    }

    /// Joining an accent to its letter shortens a word, so each word is then placed on its own.
    pub(crate) fn push_text(&mut self, text: &str, source: &Range<usize>) {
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
