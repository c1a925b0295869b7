//! Rewrites the dialects of Markdown as CommonMark without moving a word.
//!
//! Front matter, admonition marks, MDX imports and component tags become spaces. An indented body,
//! which CommonMark would take for code, gives its indentation to the end of the line before. So
//! every offset that the parser reports is also an offset in the original.

use std::borrow::Cow;
use std::ops::Range;

use super::fences::{closes, length_of_sample, opening_fence};

pub(super) struct CommonMark<'a> {
    pub text: Cow<'a, str>,
    pub has_front_matter: bool,
    pub asides: Vec<Aside<'a>>,
}

/// The body of an admonition, a tab or a component.
pub(super) struct Aside<'a> {
    pub range: Range<usize>,
    /// Such as `note`, `example` or `Tab`.
    pub kind: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    /// `!!! note`, `??? note` or `=== "Tab"`, which ends with its indentation.
    Indented,
    /// `::: note` to `:::`.
    Colons,
    /// `<Note>` to `</Note>`.
    Component,
}

struct Container<'a> {
    syntax: Syntax,
    kind: &'a str,
    start: usize,
    indent: usize,
    /// The columns to take from each line, known from the first line of the body.
    dedent: Option<usize>,
}

/// Containers nested deeper than this are left as they are.
const MAX_NESTING: usize = 32;

#[derive(Default)]
struct Rewriter<'a> {
    original: &'a str,
    rewritten: Option<Vec<u8>>,
    containers: Vec<Container<'a>>,
    asides: Vec<Aside<'a>>,
    /// The run of backticks or tildes that opened the current code block.
    fence: Option<&'a str>,
    /// Up to this byte, a closing fence is that of a block within a sample of Markdown.
    end_of_sample: usize,
    /// MDX syntax goes on up to a line that ends with this, or with "" up to a blank line.
    blank_until: Option<&'static str>,
    /// A component whose opening tag has not ended yet.
    opening: Option<Container<'a>>,
    follows_text: bool,
}

pub(super) fn to_commonmark(text: &str, is_mdx: bool) -> CommonMark<'_> {
    let mut rewriter = Rewriter { original: text, ..Rewriter::default() };
    let mut start = front_matter_end(text).unwrap_or(0);
    let has_front_matter = start > 0;
    rewriter.blank(0..start);
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        if end >= start {
            rewriter.line(start..end, is_mdx);
            start = end + 1;
        }
    }
    rewriter.close_indented(0, text.len());
    let rewritten = rewriter.rewritten.and_then(|bytes| String::from_utf8(bytes).ok());
    let text = rewritten.map_or(Cow::Borrowed(text), Cow::Owned);
    CommonMark { text, has_front_matter, asides: rewriter.asides }
}

/// A text may also open with a rule, so front matter has to start with a key.
fn front_matter_end(text: &str) -> Option<usize> {
    let body = text.trim_start();
    let mut lines = body.split_inclusive('\n');
    let opening = lines.next().filter(|_| body.starts_with(['-', '+']))?;
    let (closers, separator) = match opening.trim_end() {
        "---" => (["---", "..."], ':'),
        "+++" => (["+++", "+++"], '='),
        _ => return None,
    };
    let is_closer = |line: &str| closers.contains(&line.trim_end());
    let first = lines.clone().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
    let has_key = first.split_once(separator).is_some_and(|(key, _)| !key.trim().contains(' '));
    if !(has_key || first.starts_with('[') && separator == '=' || is_closer(first)) {
        return None;
    }
    let mut end = text.len() - body.len() + opening.len();
    lines.take_while(|line| !line.starts_with("```")).find_map(|line| {
        end += line.len();
        is_closer(line).then_some(end)
    })
}

impl<'a> Rewriter<'a> {
    fn line(&mut self, range: Range<usize>, is_mdx: bool) {
        let line = self.original.get(range.clone()).unwrap_or_default();
        let content = line.trim();
        let follows_text = std::mem::replace(&mut self.follows_text, !content.is_empty());
        if content.is_empty() {
            self.blank_until.take_if(|end| *end != "*/}");
            self.opening = None;
            return;
        }
        if self.blank_until.is_some() {
            return self.go_on_blanking(content, range);
        }
        let indent = indentation(line).last().unwrap_or(0);
        if self.close_indented(indent, range.start) {
            self.fence = None;
        }
        let dedent = self.settle_dedent(indent);
        if let Some(fence) = self.fence {
            if closes(fence, content) && range.start < self.end_of_sample {
                return self.blank(range);
            }
            self.fence.take_if(|fence| closes(fence, content));
        } else if let Some(fence) = opening_fence(content) {
            self.fence = Some(fence);
            let rest = self.original.get(range.end..).unwrap_or_default();
            self.end_of_sample = range.end + length_of_sample(content, rest).unwrap_or(0);
        } else if self.admonition(content, indent, range.start) {
            return self.blank(range);
        } else if is_mdx && self.mdx(content, indent, range.start, follows_text) {
            return self.go_on_blanking(content, range);
        }
        self.dedent(line, range.start, dedent);
    }

    /// Whether this line opens or closes an admonition.
    fn admonition(&mut self, content: &'a str, indent: usize, start: usize) -> bool {
        let word = |text: &'a str| {
            let text = text.trim_start_matches([' ', '{', '.']);
            text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
        };
        let (syntax, kind) = match content.split_at_checked(3) {
            Some(("!!!" | "???", rest)) => (Syntax::Indented, word(rest.trim_start_matches('+'))),
            Some(("===", rest)) if rest.trim_start_matches(['+', '!', ' ']).starts_with('"') => {
                (Syntax::Indented, "tab")
            }
            Some((":::", rest)) => (Syntax::Colons, word(rest.trim_start_matches(':'))),
            _ => return false,
        };
        match syntax {
            _ if !kind.is_empty() => {
                self.open(Container { syntax, kind, start, indent, dedent: None })
            }
            Syntax::Colons => self.close(start, |open| open.syntax == Syntax::Colons),
            _ => return false,
        }
        true
    }

    /// Whether this line starts an import, an export, a comment or a tag that stands alone.
    fn mdx(&mut self, content: &'a str, indent: usize, start: usize, follows_text: bool) -> bool {
        let is_module = content.starts_with("import ") || content.starts_with("export ");
        if is_module && indent == 0 && !follows_text {
            self.blank_until = Some("");
        } else if content.starts_with("{/*")
            && (content.ends_with("*/}") || !content.contains("*/}"))
        {
            self.blank_until = Some("*/}");
        } else if let Some(tag) = content.strip_prefix('<') {
            let kind =
                tag.trim_start_matches('/').split([' ', '>', '/']).next().unwrap_or_default();
            let is_alone = !tag.contains("</") && (tag.ends_with('>') || !tag.contains('>'));
            if !is_alone || !kind.starts_with(char::is_uppercase) {
                return false;
            }
            self.blank_until = Some(">");
            if tag.starts_with('/') {
                self.close(start, |open| open.kind == kind);
            } else {
                let syntax = Syntax::Component;
                self.opening = Some(Container { syntax, kind, start, indent, dedent: None });
            }
        }
        self.blank_until.is_some()
    }

    fn go_on_blanking(&mut self, content: &str, range: Range<usize>) {
        self.blank(range);
        if self.blank_until.take_if(|end| !end.is_empty() && content.ends_with(*end)).is_some() {
            self.follows_text = false;
            if let Some(component) = self.opening.take().filter(|_| !content.ends_with("/>")) {
                self.open(component);
            }
        }
    }

    fn open(&mut self, container: Container<'a>) {
        if self.containers.len() < MAX_NESTING {
            self.containers.push(container);
        }
    }

    /// Closes the innermost container that `is_it`, and all within it.
    fn close(&mut self, end: usize, is_it: impl Fn(&Container) -> bool) {
        if let Some(index) = self.containers.iter().rposition(is_it) {
            self.close_from(index, end);
        }
    }

    /// Closes the indented containers that a line at `indent` is not in, and says if there were any.
    fn close_indented(&mut self, indent: usize, end: usize) -> bool {
        let has_ended = |open: &Container| open.syntax == Syntax::Indented && open.indent >= indent;
        let index = self.containers.iter().position(has_ended);
        index.inspect(|&index| self.close_from(index, end)).is_some()
    }

    fn close_from(&mut self, index: usize, end: usize) {
        let closed = self.containers.drain(index..);
        self.asides.extend(closed.map(|open| Aside { range: open.start..end, kind: open.kind }));
    }

    fn settle_dedent(&mut self, indent: usize) -> usize {
        self.containers.iter_mut().fold(0, |outer, open| {
            let own = indent.saturating_sub(open.indent);
            // Beyond four columns, an admonition's body is code.
            let most = if open.syntax == Syntax::Component { own } else { own.min(4) };
            *open.dedent.get_or_insert(outer + most)
        })
    }

    fn dedent(&mut self, line: &str, start: usize, columns: usize) {
        let bytes = indentation(line).take_while(|&column| column <= columns).count();
        if bytes > 0 && start > 0 {
            self.blank(start - 1..start + bytes);
        }
    }

    /// Leaves spaces, and a line break in the last place if there was any.
    fn blank(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let bytes = self.rewritten.get_or_insert_with(|| self.original.into());
        let Some(bytes) = bytes.get_mut(range) else { return };
        let had_break = bytes.contains(&b'\n');
        bytes.fill(b' ');
        if let Some(last) = bytes.last_mut().filter(|_| had_break) {
            *last = b'\n';
        }
    }
}

/// The column reached after each byte of a line's indentation.
fn indentation(line: &str) -> impl Iterator<Item = usize> {
    line.bytes().scan(0, |column, byte| {
        *column = match byte {
            b' ' => *column + 1,
            b'\t' => *column / 4 * 4 + 4,
            _ => return None,
        };
        Some(*column)
    })
}
