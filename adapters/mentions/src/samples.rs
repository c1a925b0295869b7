//! A code block as the text that a reader would paste: without prompts, output and indentation.

use std::ops::Range;
use std::sync::Arc;

use entailer_base::data::Node;
use entailer_code::Language;
use entailer_code::module::Module;
use entailer_code::sample::{ELIDED, Sample, Uses};
use entailer_document::{Fence, Format};

/// A longer block is a generated listing.
const MOST_LINES: usize = 2000;

/// Text that is made of pieces of a page's lines.
#[derive(Default)]
pub struct Listing {
    pub text: String,
    /// Where each line starts in `text`, and in the page.
    starts: Vec<(usize, usize)>,
}

pub struct Code<'a> {
    pub fence: &'a Fence,
    pub language: Language,
    pub listing: Listing,
    pub module: Arc<Module>,
    pub uses: Uses,
}

pub struct Data<'a> {
    pub fence: &'a Fence,
    pub listing: Listing,
    pub root: Node,
}

impl Listing {
    /// Without the indentation that all the lines have.
    pub fn of(page: &str, lines: &[Range<usize>]) -> Self {
        let indent = |line: &Range<usize>| page[line.clone()].find(|c| c != ' ' && c != '\t');
        let common = lines.iter().filter_map(indent).min().unwrap_or(0);
        let mut listing = Self::default();
        for line in lines.iter().take(MOST_LINES) {
            let start = (line.start + common).min(line.end);
            listing.starts.push((listing.text.len(), start));
            listing.text.extend([page.get(start..line.end).unwrap_or_default(), "\n"]);
        }
        listing
    }

    /// The bytes of the page that give these bytes of one line.
    pub fn source(&self, range: &Range<usize>) -> Range<usize> {
        let line = self.starts.partition_point(|it| it.0 <= range.start).saturating_sub(1);
        let (own, page) = self.starts.get(line).copied().unwrap_or_default();
        let length =
            self.text.get(range.clone()).and_then(|it| it.lines().next()).map_or(0, str::len);
        page + range.start - own..page + range.start - own + length
    }

    /// Makes a comment of each `...` that ends its line among other items, and a name of any other
    /// that stands alone, which only Python allows.
    fn mend_elisions(&mut self, language: Language) {
        let marks = self.text.match_indices("...").chain(self.text.match_indices('…'));
        for at in Vec::from_iter(marks.map(|it| it.0)) {
            let (before, after) = (&self.text[..at], &self.text[at + ELIDED.len()..]);
            let is_an_item =
                after.starts_with('\n') && before.trim_end().ends_with(['(', ',', '{', '[']);
            let is_alone = before.ends_with([' ', '\t', '\n', '(', '{', '[', ','])
                && after.starts_with([' ', '\n', ')', '}', ']', ',', ';']);
            let mended = match language {
                _ if is_an_item => &format!("{:3}", language.traits().line_comment),
                Language::Python => continue,
                _ if is_alone => ELIDED,
                _ => continue,
            };
            self.text.replace_range(at..at + ELIDED.len(), mended);
        }
    }
}

/// The samples of code on a page. One with no label is in the `usual` language if it parses so.
pub fn code<'a>(
    uri: &str,
    page: &str,
    fences: &'a [Fence],
    usual: Option<Language>,
) -> Vec<Code<'a>> {
    let read = |(at, fence): (usize, &'a Fence)| {
        let is_session =
            fence.lines.iter().any(|it| page[it.clone()].trim_start().starts_with(">>> "));
        let labelled = match Language::labelled(fence.language()) {
            // Samples that are labelled so often have types all the same.
            Some(Language::JavaScript) => Some(Language::Tsx),
            other => other.or(is_session.then_some(Language::Python)),
        };
        let language = labelled.or(usual.filter(|_| fence.info.is_empty()))?;
        let lines = Vec::from_iter(
            fence.lines.iter().filter_map(|it| typed(page, it, language, is_session)),
        );
        let mut listing = Listing::of(page, &lines);
        if Format::of(uri) == Format::Notebook {
            listing.text = listing.text.replace("\\\"", " \"");
        }
        listing.mend_elisions(language);
        let uri = format!("{uri}#{at}.{}", language.extension());
        let Sample { module, uses } = entailer_code::extract_sample(&uri, &listing.text).ok()?;
        let is_code = labelled.is_some()
            || module.spoilt.line.is_none()
                && !(uses.calls.is_empty() && module.imports.is_empty());
        is_code.then(|| Code { fence, language, listing, module: module.into(), uses })
    };
    fences.iter().enumerate().filter_map(read).collect()
}

/// The part of a line that is code: what follows a prompt, or the mark that hides it in rustdoc.
fn typed(
    page: &str,
    line: &Range<usize>,
    language: Language,
    is_session: bool,
) -> Option<Range<usize>> {
    let text = page[line.clone()].trim_start();
    let code = match language {
        Language::Python if is_session => text.strip_prefix(">>> ").or(text.strip_prefix("... "))?,
        Language::Rust if text == "#" || text.starts_with("# ") => &text[1..],
        _ => return Some(line.clone()),
    };
    Some(line.end - code.len()..line.end)
}

/// The samples of YAML, TOML, JSON and INI on a page, each document of YAML by itself.
pub fn data<'a>(page: &str, fences: &'a [Fence]) -> Vec<Data<'a>> {
    let mut all = Vec::new();
    for fence in fences {
        let parse: fn(&str) -> Option<Node> = match &*fence.language().to_ascii_lowercase() {
            "yaml" | "yml" => |it| Node::from_yaml(it).ok(),
            "toml" | "" => |it| Node::from_toml(it).ok(),
            "json" | "jsonc" | "json5" => |it| Node::from_json(it).ok(),
            "ini" | "cfg" => |it| Some(Node::from_ini(it)),
            _ => continue,
        };
        for document in fence.lines.split(|it| page[it.clone()].trim() == "---") {
            let is_elided = |it: &Range<usize>| {
                matches!(page[it.clone()].trim().trim_end_matches(','), "..." | "…")
            };
            let listing = Listing::of(
                page,
                &Vec::from_iter(document.iter().filter(|it| !is_elided(it)).cloned()),
            );
            all.extend(parse(&listing.text).map(|root| Data { fence, listing, root }));
        }
    }
    all
}
