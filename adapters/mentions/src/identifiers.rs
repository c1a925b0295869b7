//! Every word of a page that could be a name in code, with or without backticks.

use std::ops::Range;

use entailer_base::uri;
use entailer_document::{Fence, Passages, Withheld};

/// A run of letters, digits and `_`. It keeps its dashes if it is a flag, or is wanted whole.
#[derive(Clone)]
pub struct Identifier<'a> {
    pub text: &'a str,
    pub bytes: Range<usize>,
    /// It stands in a code span or a code block.
    pub is_code: bool,
}

/// Those that are `wanted`, in passages, titles and code blocks. An address has none.
pub fn all<'a>(
    text: &'a str,
    passages: &'a Passages,
    wanted: impl Fn(&str) -> bool,
) -> Vec<Identifier<'a>> {
    let mut found = Vec::new();
    for passage in passages.with_titles().filter(|it| it.withheld != Some(Withheld::TooLong)) {
        found.extend(split(&passage.text, &wanted).map(|range| {
            let next = passage.code.partition_point(|code| code.end <= range.start);
            let is_code = passage.code.get(next).is_some_and(|code| code.start <= range.start);
            Identifier { text: &passage.text[range.clone()], bytes: passage.source(range), is_code }
        }));
    }
    for line in samples(passages).flat_map(|fence| &fence.lines) {
        let bytes = split(&text[line.clone()], &wanted)
            .map(|it| line.start + it.start..line.start + it.end);
        found.extend(bytes.map(|bytes| Identifier {
            text: &text[bytes.clone()],
            bytes,
            is_code: true,
        }));
    }
    // What follows the gap in `<PROGRAM>_DEBUG` is no name by itself.
    let is_a_tail = |it: &Identifier| {
        it.text.starts_with('_') && text[..it.bytes.start].ends_with(['>', '}', '*'])
    };
    found.retain(|it| text.get(it.bytes.clone()).is_some() && !is_a_tail(it));
    found
}

/// A diagram names its boxes as it likes, and a claim block its symbols.
fn samples(passages: &Passages) -> impl Iterator<Item = &Fence> {
    passages.fences.iter().filter(|it| !uri::is_one_of(it.language(), &["mermaid", "entailer"]))
}

/// False if the page has no code, and no word that English could not have.
pub fn may_have_any(passages: &Passages) -> bool {
    let is_odd = |[a, b]: &[u8; 2]| {
        *a == b'_' || [*a, *b] == *b"--" || a.is_ascii_alphanumeric() && b.is_ascii_uppercase()
    };
    samples(passages).next().is_some()
        || passages.with_titles().any(|it| {
            !it.code.is_empty()
                || !it.text.is_ascii()
                || it.text.as_bytes().array_windows().any(is_odd)
        })
}

fn split(text: &str, wanted: &impl Fn(&str) -> bool) -> impl Iterator<Item = Range<usize>> {
    let chunks = text.split_ascii_whitespace().filter(|chunk| !chunk.contains("://"));
    let runs = chunks
        .flat_map(|chunk| chunk.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-'));
    let words = runs.flat_map(move |run| {
        let is_whole = run.starts_with("--") || run.contains('-') && wanted(run);
        run.split(move |c| c == '-' && !is_whole)
    });
    words.filter(|word| !word.is_empty() && wanted(word)).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// Whether it has several words, so that it is none of English.
pub fn is_compound(name: &str) -> bool {
    let inner = name.trim_matches(['-', '_']).as_bytes();
    inner.iter().any(|it| matches!(it, b'_' | b'-'))
        || inner.array_windows().any(|[a, b]| a.is_ascii_lowercase() && b.is_ascii_uppercase())
}
