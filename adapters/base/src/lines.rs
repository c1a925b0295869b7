//! Byte offsets to lines and columns.

use std::cell::Cell;
use std::ops::Range;

use entailer_logic::{Replacement, Span};

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The offset and column last asked for, so that many spans on one huge line stay linear.
    last: Cell<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self {
            text,
            starts: std::iter::once(0).chain(after_breaks).collect(),
            last: Cell::default(),
        }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let (line, column) = self.position(range.start);
        let (end_line, end_column) = self.position(range.end);
        Span { line, column, end_line, end_column }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The line that has this byte.
    pub fn around(&self, at: usize) -> &'a str {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(at));
        let start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        &self.text[start..before.len() + after.find(['\n', '\r']).unwrap_or(after.len())]
    }

    pub fn slice(&self, range: Range<usize>) -> &'a str {
        self.text.get(range).unwrap_or_default()
    }

    /// Where `word` stands within `range`, if it does so once and not as a part of a longer name.
    pub fn span_of(&self, word: &str, range: Range<usize>) -> Option<Span> {
        let text = self.slice(range.clone());
        let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        let stands_alone = |&at: &usize| {
            let after = &text[at + word.len()..];
            let joins_left = text[..at].ends_with(is_name) && word.starts_with(is_name);
            !joins_left && !after.strip_prefix('.').unwrap_or(after).starts_with(is_name)
        };
        let mut places = text.match_indices(word).map(|(at, _)| at).filter(stands_alone);
        let start = range.start + places.next().filter(|_| places.next().is_none())?;
        Some(self.span(start..start + word.len()))
    }

    /// The guess that puts `right` for the word `wrong` within these bytes, if it can be placed.
    pub fn edit(&self, range: Range<usize>, wrong: &str, right: &str) -> Option<Replacement> {
        Some(Replacement { span: self.span_of(wrong, range)?, text: right.into(), is_safe: false })
    }

    fn position(&self, offset: usize) -> (u32, u32) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset);
        let (start, end) = (self.starts[line - 1], self.starts.get(line).copied());
        let width = |range| self.slice(range).chars().count();
        let column = match self.last.get() {
            (last, column) if (start..=offset).contains(&last) => column + width(last..offset),
            (last, column) if last > offset && end.is_none_or(|end| last < end) => {
                column - width(offset..last)
            }
            _ => width(start..offset),
        };
        self.last.set((offset, column));
        (line as u32, column as u32 + 1)
    }
}

/// Each line, with the byte at which it ends. `str::lines` is slow where a line is a paragraph.
pub fn lines_with_ends(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some((end, &text[std::mem::replace(start, end)..end])))
}
