//! All that is taken from a page, in whichever format it is written.

use std::ops::Range;

use entailer_base::uri;

use crate::sink::Sink;
use crate::{Passages, Voice, asciidoc, markdown, notebook, rst};

#[derive(Default)]
pub struct Outline {
    /// The lines of each claim block.
    pub blocks: Vec<Vec<Range<usize>>>,
    /// The openings of claim comments that never close.
    pub unclosed: Vec<Range<usize>>,
    pub links: Vec<Hyperlink>,
    pub references: Vec<Reference>,
    /// The names that it gives to places in itself.
    pub labels: Vec<String>,
    /// The words of each heading of a Markdown page, as they are shown.
    pub titles: Vec<String>,
    /// A tool adds text to it.
    pub is_extended: bool,
    /// Where each cell of a notebook starts.
    pub cells: Vec<usize>,
    pub passages: Passages,
    pub has_front_matter: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Mdx,
    Rst,
    AsciiDoc,
    Notebook,
}

/// A name that the tool which builds the page looks up.
pub struct Reference {
    pub role: Role,
    pub target: String,
    pub range: Range<usize>,
    /// The dotted path of the module, and of the class, that the page is describing there.
    pub scope: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Something of the code that is linked to, which may be another project's.
    Object,
    /// Something that the tool imports, to take its docs.
    Imported,
    /// Something that the page itself describes.
    Described,
    Label,
    /// Without its ending.
    Page,
    File,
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

impl Format {
    pub fn of(uri: &str) -> Self {
        match &*uri::split_extension(uri).1.to_ascii_lowercase() {
            "mdx" => Self::Mdx,
            "rst" => Self::Rst,
            "adoc" | "asciidoc" => Self::AsciiDoc,
            "ipynb" => Self::Notebook,
            _ => Self::Markdown,
        }
    }

    pub fn is_markdown(self) -> bool {
        matches!(self, Self::Markdown | Self::Mdx)
    }

    /// What opens and closes a comment.
    pub fn comment(self) -> (&'static str, &'static str) {
        match self {
            Self::Markdown | Self::Notebook => ("<!--", " -->"),
            Self::Mdx => ("{/*", " */}"),
            Self::Rst => ("..", ""),
            Self::AsciiDoc => ("//", ""),
        }
    }
}

impl Outline {
    /// Without a voice it has no prose, which most of the work goes into.
    pub fn of(uri: &str, text: &str, voice: Option<&dyn Voice>) -> Self {
        let mut sink = Sink::new(text, voice);
        match Format::of(uri) {
            format @ (Format::Markdown | Format::Mdx) => markdown::read(&mut sink, text, 0, format),
            Format::Rst => rst::read(&mut sink, &Vec::from_iter(text.lines())),
            Format::AsciiDoc => asciidoc::read(&mut sink, text),
            Format::Notebook => notebook::read(&mut sink, text),
        }
        sink.finish()
    }

    /// The cell that has this byte, counted from 1.
    pub fn cell_at(&self, byte: usize) -> Option<usize> {
        Some(self.cells.partition_point(|&start| start <= byte)).filter(|&it| it > 0)
    }
}
