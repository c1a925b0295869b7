//! Tells code from strings and comments, in any language, well enough to find identifiers.
//!
//! Most strings end with their line, so a quote that is misread spoils no more than that.

use std::iter::successors;
use std::ops::Range;

use entailer_base::uri;

use super::identifier::is_part;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Region {
    Code,
    String,
    /// A comment or the prose of a document, where words are English.
    Remark,
}

#[derive(Clone, Copy)]
struct Syntax {
    line_comments: &'static [&'static str],
    block_comment: Option<(&'static str, &'static str)>,
    /// Those that span lines first.
    quotes: &'static [&'static str],
    /// Whether `a-b` in code is two names.
    subtracts: bool,
    /// What the text is outside of quotes and comments.
    plain: Region,
}

impl Syntax {
    fn of(uri: &str) -> Self {
        let c = Self {
            line_comments: &["//"],
            block_comment: Some(("/*", "*/")),
            quotes: &["\"\"\"", "`", "\"", "'"],
            subtracts: true,
            plain: Region::Code,
        };
        let script = Self { line_comments: &["#"], block_comment: None, ..c };
        let markup = Self {
            line_comments: &[],
            block_comment: Some(("<!--", "-->")),
            subtracts: false,
            ..c
        };
        match uri::split_extension(uri::split(uri).1).1.to_ascii_lowercase().as_str() {
            "py" | "pyi" | "graphql" | "gql" => {
                Self { quotes: &["\"\"\"", "'''", "\"", "'"], ..script }
            }
            "rb" | "pl" | "r" | "ex" | "exs" | "jl" | "nim" => script,
            "sh" | "bash" | "zsh" | "yaml" | "yml" | "toml" | "ini" | "tf" | "" => {
                Self { subtracts: false, ..script }
            }
            "php" => Self { line_comments: &["//", "# "], ..c },
            "sql" | "lua" | "hs" | "elm" => Self { line_comments: &["--"], ..c },
            "clj" | "cljs" | "el" | "lisp" | "scm" | "rkt" => {
                Self { line_comments: &[";"], quotes: &["\""], subtracts: false, ..script }
            }
            "css" | "scss" | "less" | "json" | "jsonc" => Self { subtracts: false, ..c },
            "html" | "htm" | "xml" | "svg" => Self { quotes: &["\""], ..markup },
            "md" | "mdx" | "markdown" | "mdown" | "mkd" | "mdc" | "rst" | "adoc" | "txt" => {
                Self { quotes: &["```", "`"], plain: Region::Remark, ..markup }
            }
            _ => c,
        }
    }
}

/// Asked about positions in ascending order, it passes over the text once.
pub(super) struct Lexer<'a> {
    text: &'a str,
    syntax: Syntax,
    /// The bytes at which a string or a comment may open.
    opens: [bool; 256],
    /// The stretch that was found last. All between the one before and this one is plain.
    stretch: (Range<usize>, Region),
}

impl<'a> Lexer<'a> {
    pub fn new(uri: &str, text: &'a str) -> Self {
        let syntax = Syntax::of(uri);
        let mut opens = [false; 256];
        let block = syntax.block_comment.iter().map(|(open, _)| open);
        for mark in syntax.line_comments.iter().chain(syntax.quotes).chain(block) {
            opens[usize::from(mark.as_bytes()[0])] = true;
        }
        Self { text, syntax, opens, stretch: (0..0, Region::Code) }
    }

    /// The identifiers of a line, each with the region that it is in, but for those in remarks.
    pub fn identifiers(&mut self, line: Range<usize>) -> Vec<(Range<usize>, Region)> {
        let text = self.text;
        let end_of_run = |from: usize| {
            text[from..line.end].find(|c| !is_part(c)).map_or(line.end, |length| from + length)
        };
        let (mut found, mut at) = (Vec::new(), line.start);
        while let Some(start) = text[at..line.end].find(is_part).map(|skipped| at + skipped) {
            let next_part = |last: &Range<usize>| {
                let rest = text[last.end..line.end].strip_prefix('-')?;
                rest.starts_with(is_part).then(|| last.end + 1..end_of_run(last.end + 1))
            };
            let parts = successors(Some(start..end_of_run(start)), next_part);
            at = parts.clone().last().map_or(line.end, |last| last.end);
            match self.region(start) {
                Region::Remark => {}
                region if self.is_kebab(start..at, region) => found.push((start..at, region)),
                region => found.extend(parts.map(|part| (part, region))),
            }
        }
        found
    }

    /// Whether the hyphens of this run are no minus signs.
    fn is_kebab(&self, run: Range<usize>, region: Region) -> bool {
        let (before, after) = (&self.text[..run.start], &self.text[run.end..]);
        match region {
            _ if !self.syntax.subtracts => true,
            Region::String => !before.ends_with('{'),
            // An attribute of a tag, which no difference could be assigned as.
            _ => before.ends_with(' ') && (after.starts_with("=\"") || after.starts_with("={")),
        }
    }

    fn region(&mut self, at: usize) -> Region {
        while self.stretch.0.end <= at {
            self.stretch = self.next_stretch(self.stretch.0.end);
        }
        if self.stretch.0.contains(&at) { self.stretch.1 } else { self.syntax.plain }
    }

    fn next_stretch(&self, mut from: usize) -> (Range<usize>, Region) {
        let bytes = self.text.as_bytes();
        while let Some(skipped) =
            bytes[from..].iter().position(|&byte| self.opens[usize::from(byte)])
        {
            from += skipped;
            if let Some((length, region)) = self.stretch_at(from) {
                return (from..from + length, region);
            }
            from += 1;
        }
        (bytes.len()..usize::MAX, Region::Code)
    }

    fn stretch_at(&self, at: usize) -> Option<(usize, Region)> {
        let (before, rest) = self.text.split_at(at);
        // As in `${#names}` and `https://`.
        let is_attached = before.ends_with(['{', '$', ':', '\\']);
        if !is_attached && self.syntax.line_comments.iter().any(|mark| rest.starts_with(mark)) {
            return Some((rest.find('\n').unwrap_or(rest.len()), Region::Remark));
        }
        if let Some((open, close)) =
            self.syntax.block_comment.filter(|(open, _)| rest.starts_with(open))
        {
            let length = rest[open.len()..].find(close).map(|end| open.len() + end + close.len());
            return Some((length.unwrap_or(rest.len()), Region::Remark));
        }
        let quote = self.syntax.quotes.iter().find(|quote| rest.starts_with(*quote))?;
        let is_long = quote.len() > 1 || *quote == "`" && self.syntax.subtracts;
        let length = string_length(rest, quote, is_long)?;
        let is_docstring = matches!(*quote, "\"\"\"" | "'''")
            && before
                .trim_end_matches([' ', '\t', 'r'])
                .chars()
                .next_back()
                .is_none_or(|c| c == '\n');
        Some((length, if is_docstring { Region::Remark } else { Region::String }))
    }
}

/// `None` for a quote that is not closed, such as an apostrophe.
fn string_length(text: &str, quote: &str, may_span_lines: bool) -> Option<usize> {
    /// Past this, looking for the end of each stray quote would be quadratic.
    const LONGEST: usize = 1 << 14;
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while at < LONGEST {
        match bytes.get(at..)? {
            rest if rest.starts_with(quote.as_bytes()) => return Some(at + quote.len()),
            [b'\\', ..] => at += 2,
            [b'\n', ..] if !may_span_lines => return None,
            _ => at += 1,
        }
    }
    None
}
