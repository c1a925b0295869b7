//! The source file that a document puts a name in.

use std::ops::Range;

use entailer_base::uri;
use entailer_code::Language;
use entailer_document::{Passage, Passages};

use crate::assertions::{NOUNS, Spans, Written, is_noun};

/// What may stand between a name and "in `path`", and which of it says that it is defined there.
const FILLERS: &[&str] =
    &["is", "are", "which", "both", "all", "the", "constant", "component", "hook"];
#[rustfmt::skip]
const DEFINED: &[&str] = &[
    "defined", "declared", "implemented", "located", "found", "lives", "live", "exported", "resides",
];
const PREPOSITIONS: &[&str] = &["in", "from", "at", "inside", "within", "under", "of", "see"];
/// What may stand between a path and a name.
#[rustfmt::skip]
const HOLDS: &[&str] = &[
    "defines", "declares", "exports", "exposes", "provides", "contains", "holds", "has",
    "implements", "s", "is home to",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    /// The path is only in the same sentence, row or section.
    Near,
    In,
    DefinedIn,
}

#[derive(Clone)]
pub struct Placement<'p> {
    pub path: Written<'p>,
    pub tie: Tie,
}

impl Placement<'_> {
    pub fn is_of_a_file(&self) -> bool {
        Language::of(self.path.text).is_some()
    }
}

/// Whether this could be a source file or a folder.
pub fn is_source(text: &str) -> bool {
    let path = text.split([':', '#']).next().unwrap_or_default();
    let is_folder = path.contains('/') && !uri::split(path).1.contains('.');
    (Language::of(path).is_some() || is_folder) && !path.contains(char::is_whitespace)
}

/// The name and the file of `src/a.py::name`, or else the span as it is.
pub(super) fn split<'p>(span: &Written<'p>) -> (Written<'p>, Option<Placement<'p>>) {
    let part = |text| Written { text, range: span.range.clone() };
    let is_placed =
        |(path, name): &(&str, &str)| Language::of(path).is_some() && !uri::names_a_line(name);
    match span.text.split_once([':', '#']).filter(is_placed) {
        Some((path, name)) => (
            part(name.trim_start_matches(':')),
            Some(Placement { path: part(path), tie: Tie::DefinedIn }),
        ),
        None => (span.clone(), None),
    }
}

fn words(gap: &str) -> Vec<&str> {
    let is_filler = |word: &&str| FILLERS.contains(word) || is_noun(word, NOUNS);
    gap.split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty() && !is_filler(it))
        .collect()
}

fn is_joint(gap: &str) -> bool {
    matches!(gap.trim_start_matches([',', ' ']), "" | "and" | "or" | "/" | "and the")
}

/// Within the sentence of the span at `at`.
pub(super) fn find<'p>(
    passage: &'p Passage,
    spans: &Spans<'p>,
    at: usize,
    sentence: Range<usize>,
) -> Option<Placement<'p>> {
    let span = &spans.all[at];
    let link = passage.links.iter().find(|(range, _)| range.contains(&(span.range.start + 1)));
    if let Some((_, to)) = link.filter(|(_, to)| is_source(to)) {
        return Some(Placement {
            path: Written { text: to, range: span.range.clone() },
            tie: Tie::In,
        });
    }
    let path = |at: usize| {
        spans.all.get(at).filter(|it| is_source(it.text) && sentence.contains(&it.range.start))
    };
    let placed = |at: usize, tie| Some(Placement { path: path(at)?.clone(), tie });

    const MOST_LISTED: usize = 16;
    let ends_list = |&it: &usize| path(it + 1).is_some() || !is_joint(&spans.after(it));
    let after = (at..spans.all.len()).take(MOST_LISTED).find(ends_list).and_then(|last| {
        let gap = spans.after(last);
        let has_noun = gap.split(' ').any(|word| is_noun(word, NOUNS));
        placed(
            last + 1,
            match words(&gap)[..] {
                [verb, word] if DEFINED.contains(&verb) && PREPOSITIONS.contains(&word) => {
                    Tie::DefinedIn
                }
                ["in"] if has_noun || gap.starts_with("is ") => Tie::DefinedIn,
                [word] if PREPOSITIONS.contains(&word) => Tie::In,
                [] if gap.ends_with('(') => Tie::In,
                _ => return None,
            },
        )
    });
    let starts_list = |&it: &usize| path(it - 1).is_some() || !is_joint(&spans.before(it));
    let before = || {
        let first = (1..=at).rev().take(MOST_LISTED).find(starts_list)?;
        let gap = spans.before(first);
        placed(
            first - 1,
            match &*words(&gap).join(" ") {
                "defines" | "declares" => Tie::DefinedIn,
                "" if !is_joint(&gap) => Tie::In,
                verb if HOLDS.contains(&verb) => Tie::In,
                _ => return None,
            },
        )
    };
    let around = at.saturating_sub(MOST_LISTED)..at + MOST_LISTED;
    after.or_else(before).or_else(|| {
        placed(around.filter(|&it| path(it).is_some()).min_by_key(|it| it.abs_diff(at))?, Tie::Near)
    })
}

/// The one path in a name's row, its item, the lead-in of its list or its heading.
pub fn path_around<'p>(passages: &'p Passages, passage: &'p Passage) -> Option<(&'p str, Tie)> {
    let only = |passages: &mut dyn Iterator<Item = &'p Passage>| {
        let mut paths = passages.flat_map(|it| Spans::of(it).all).filter(|it| is_source(it.text));
        paths.next().filter(|_| paths.next().is_none()).map(|path| path.text)
    };
    // A cell that holds nothing but names lists what is in the file.
    let mut gaps = passage.text.split('`').step_by(2);
    let tie = if gaps.all(|gap| is_joint(gap.trim())) { Tie::In } else { Tie::Near };
    let lead_in = passage.lead_in.map(|at| &passages.all[at]);
    let title = passage.heading.map(|at| &passages.headings[at].title);
    let mut around = [Some(passage), lead_in, title].into_iter();
    (only(&mut passages.row_of(passage)).map(|path| (path, tie)))
        .or_else(|| Some((around.find_map(|it| only(&mut it.into_iter()))?, Tie::Near)))
}
