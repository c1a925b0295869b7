//! The code spans that may name a symbol.

mod placement;

use std::ops::Range;

use entailer_code::symbol::Symbol;
use entailer_document::{Passage, sentence_at};

pub use self::placement::{Placement, Tie, is_source, path_around};
use crate::assertions::{SYMBOL_NOUNS, Spans, Written, first_word, is_noun};

pub struct Candidate<'p> {
    pub passage: &'p Passage,
    pub written: Written<'p>,
    pub symbol: Symbol<'p>,
    /// Parentheses, `::` or a noun beside it show that it is code.
    pub is_marked: bool,
    pub placement: Option<Placement<'p>>,
}

impl Candidate<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.passage.source(self.written.range.clone())
    }
}

pub fn candidates<'p>(passage: &'p Passage, spans: &Spans<'p>) -> Vec<Candidate<'p>> {
    let mut sentences = None;
    let candidate = |(at, span): (usize, &Written<'p>)| {
        let (written, prefix) = placement::split(span);
        let symbol = Symbol::parse(written.text)?;
        let (before, after) = (spans.before(at), spans.after(at));
        let [next, last] = [first_word(&after), before.rsplit(' ').next().unwrap_or_default()];
        // "A `Handle` type-checks" and "types `quit`" have no noun.
        let has_noun = is_noun(next, SYMBOL_NOUNS) && !after.starts_with("type-")
            || SYMBOL_NOUNS.contains(&last) && symbol.is_code_like();
        // "The `read` functions" are those whose names start so.
        let is_a_family = last == "the" && has_noun && !SYMBOL_NOUNS.contains(&next);
        (!is_a_family && (symbol.is_code_like() || has_noun || prefix.is_some())).then_some(())?;
        let sentences = sentences.get_or_insert_with(|| entailer_english::sentences(&passage.text));
        Some(Candidate {
            passage,
            is_marked: has_noun || symbol.arguments.is_some() || span.text.contains("::"),
            placement: prefix.or_else(|| {
                placement::find(passage, spans, at, sentence_at(sentences, span.range.start))
            }),
            written,
            symbol,
        })
    };
    spans.all.iter().enumerate().filter_map(candidate).collect()
}
