//! How passages are arranged. Each `usize` is a position in [`Passages::all`](super::Passages).

use std::ops::Range;

use super::Withheld;

#[derive(Default)]
pub struct Table {
    /// The passage just before it.
    pub lead_in: Option<usize>,
    pub headers: Vec<String>,
    /// An empty cell has no passage.
    pub rows: Vec<Vec<Option<usize>>>,
}

pub struct List {
    pub lead_in: Option<usize>,
    /// The first passage of each item.
    pub items: Vec<Option<usize>>,
}

/// A code block.
pub struct Fence {
    pub info: String,
    /// Its first byte in the source.
    pub start: usize,
    /// Its lines, as bytes of the source, without their line ends.
    pub lines: Vec<Range<usize>>,
    /// The passage just before it.
    pub lead_in: Option<usize>,
    /// A position in [`Passages::headings`](super::Passages).
    pub heading: Option<usize>,
    pub withheld: Option<Withheld>,
}

impl Fence {
    pub fn language(&self) -> &str {
        self.info.split([' ', ',', '{']).next().unwrap_or_default()
    }
}
