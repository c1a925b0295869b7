//! Source files, each read only as far as some claim needs it, and kept until it changes.

use std::ops::Range;
use std::sync::Arc;

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_code::module::Module;
use entailer_code::{Language, Unparsed};
use entailer_logic::{Name, Span};
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::{Inquiry, Text};

use super::glance;

/// Files that talk about code, and are none.
const PROSE: &[&str] = &["txt", "org", "log", "diff", "patch"];

struct Extracted(Result<Arc<Module>, Unparsed>);

struct Comments(Result<Vec<Range<usize>>, Unparsed>);

impl Parsed for Extracted {
    fn parse(uri: &str, text: &str) -> Self {
        Self(entailer_code::extract(uri, text).map(Arc::new))
    }
}

impl Parsed for Comments {
    fn parse(uri: &str, text: &str) -> Self {
        Self(entailer_code::comments(uri, text))
    }
}

/// A place where a word stands outside comments.
pub struct Trace {
    pub uri: Name,
    pub span: Span,
}

pub const FIRST_LINE: Span = Span { line: 1, column: 1, end_line: 1, end_column: 1 };

/// The error says why the file is unread.
pub fn module(inquiry: &mut Inquiry, uri: &str) -> Result<Arc<Module>, Name> {
    let extracted = inquiry.parsed::<Extracted>(uri).ok_or("it gives no text")?;
    extracted.0.clone().map_err(|cause| cause.to_string().into())
}

pub fn file_has(inquiry: &mut Inquiry, uri: &str, word: &str) -> bool {
    inquiry.text_passes(uri, |text| glance::occurrences(text, word).next().is_some())
}

/// The files that may hold this word in some spelling; those that can be parsed come first.
pub fn code_holders(inquiry: &mut Inquiry, word: &str) -> Vec<Name> {
    let mut uris = inquiry.holders(word);
    uris.retain(|uri| !uri::has_extension(uri, PROSE));
    uris.sort_by_cached_key(|uri| Language::of(uri).is_none());
    uris
}

/// The first of these files that has the word outside its comments, or cannot be shown not to.
pub fn trace(inquiry: &mut Inquiry, word: &str, holders: &[Name]) -> Option<Trace> {
    let mut doubtful = Vec::new();
    let traced = |uri: &Name, text: &str, at: usize| Trace {
        uri: uri.clone(),
        span: Lines::new(text).span(at..at + word.len()),
    };
    for uri in holders {
        let Some(text) = inquiry.parsed::<Text>(uri) else {
            return Some(Trace { uri: uri.clone(), span: FIRST_LINE });
        };
        if let Some(at) = glance::in_code(uri, &text.0, word) {
            return Some(traced(uri, &text.0, at));
        }
        doubtful.extend(file_has(inquiry, uri, word).then_some((uri, text)));
    }
    doubtful.into_iter().find_map(|(uri, text)| {
        let parsed = inquiry.parsed::<Comments>(uri)?;
        let comments = parsed.0.as_deref().unwrap_or_default();
        let at = glance::occurrences(&text.0, word).find(|&at| {
            let next = comments.partition_point(|comment| comment.end <= at);
            comments.get(next).is_none_or(|comment| at < comment.start)
        })?;
        Some(traced(uri, &text.0, at))
    })
}

/// Whether a file is parsed, and is part of what the tree makes.
pub fn is_product(inquiry: &mut Inquiry, uri: &str) -> bool {
    Language::of(uri).is_some() && inquiry.place(uri).is_some_and(|place| !is_aside(&place))
}

/// Whether a path is that of a test, an example or the like.
pub fn is_aside(place: &str) -> bool {
    #[rustfmt::skip]
    const ASIDE: &[&str] = &[
        "test", "tests", "spec", "testdata", "fixtures", "example", "examples", "docs", "vendor",
        "playground", "benches", "benchmarks", "mocks", "e2e", "conftest", "stories",
    ];
    place.split(['/', '.', '_', '-']).any(|it| uri::is_one_of(it, ASIDE))
}
