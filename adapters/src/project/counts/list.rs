//! "There are three modes:", and the list, table or run of names that follows.

use std::ops::Range;

use entailer_document::{List, Passage};
use entailer_logic::{Grade, Statement};
use entailer_mentions::tokens::{Kind, Token, Tokens};

use super::{Count, concerns, count_is, counts};
use crate::reading::{Reading, Sentence, Spot};
use entailer_mentions::tokens::words;

/// After these, a count is of what follows, and not of something that the list is about.
#[rustfmt::skip]
const ANNOUNCING: &[&str] = &[
    "following", "these", "are", "has", "have", "ships", "ships with", "comes with", "provides", "provide",
    "offers", "offer", "supports", "support", "includes", "contains", "defines", "exposes", "exports",
    "consists of", "made of", "made up of", "composed of", "into", "one of", "in", "accepts", "takes",
    "uses", "recognises", "recognizes", "knows", "understands", "does", "follows", "requires", "needs",
    "runs", "performs", "implements", "installs", "publishes", "serves", "through", "is", "bundles",
];

/// What may follow the count in a sentence that ends by announcing its list.
#[rustfmt::skip]
const TRAILERS: &[&str] = &[
    "are", "is", "available", "supported", "provided", "defined", "exist", "included", "below", "here",
    "in total", "in order", "as follows", "namely", "listed", "today", "out of the box", "currently", ",",
];

/// These make what follows a sample, or true of one case.
#[rustfmt::skip]
const SAMPLING: &[&str] = &[
    "example", "e.g", "including", "such as", "like", "among", "notably", "each", "per", "if",
    "when",
];

#[rustfmt::skip]
const ASIDES: &[&str] = &[
    "note", "both", "all", "or", "optionally", "( optional", "optional", "see", "neither",
];

/// How a list ends that does not mean to be whole.
const OPEN_ENDS: &[&str] = &["etc", "...", "…", "and more", "and so on", "others"];

pub(super) fn read(reading: &mut Reading) {
    for sentence in reading.sentences(|passage| concerns(&passage.text)) {
        let mut counts = counts(&sentence.words);
        let (Some(count), None) = (counts.next(), counts.next()) else { continue };
        let (between, inline) = match count.after.iter().position(|word| word.is(":")) {
            Some(colon) => (&count.after[..colon], &count.after[colon + 1..]),
            None => (count.after.dropping(&["."]), &[][..]),
        };
        let is_last = sentence
            .passage
            .text
            .get(sentence.range.end..)
            .is_some_and(|rest| rest.trim().is_empty());
        let has_colon = count.after.has(&[":"]);
        let listed = match inline {
            _ if !announces(&count, between, has_colon) => None,
            [] if is_last => below(reading, &sentence, &count, has_colon),
            _ => run_of_names(&sentence, inline),
        };
        if let Some((number, range)) = listed {
            claim(reading, &sentence, &count, number, range);
        }
    }
}

fn announces(count: &Count, between: &[Token], has_colon: bool) -> bool {
    let before = count.before.dropping(&["the", "exactly", "only", "just", "all", "currently"]);
    let is_bare = between.skipping(TRAILERS).is_empty()
        && (before.len() < 3 || between.before(&["are", "is"]).is_none());
    let is_pointed = before.before(&["following", "there are", "here are"]).is_some();
    // In "the reasons for these two kinds of key are:", the list is of reasons.
    let qualifiers: &[&str] = match (before, between.before(&["are", "is"])) {
        ([], _) => &["of"],
        (_, None) => &["of", "for", "to"],
        (_, Some(_)) => &[],
    };
    let is_qualified = between.after(qualifiers).is_some()
        && between.len() < 8
        && !between.has(&[",", "and", "with", "("]);

    !count.before.has(SAMPLING)
        && !between.has(SAMPLING)
        && (is_pointed || before.is_empty() || before.before(ANNOUNCING).is_some())
        && (is_bare && (has_colon || is_pointed) || has_colon && is_qualified)
}

/// The number of items in the list or table that the sentence introduces, and where the last is.
fn below(
    reading: &Reading,
    sentence: &Sentence,
    count: &Count,
    has_colon: bool,
) -> Option<(usize, Range<usize>)> {
    let passages = reading.passages;
    let lead_in = Some(sentence.index);
    let list = passages.lists.iter().find(|list| list.lead_in == lead_in);
    let items: Vec<usize> = match list {
        Some(list) => list.items.iter().copied().collect::<Option<_>>()?,
        None => {
            let table =
                passages.tables.iter().find(|table| table.lead_in == lead_in && has_colon)?;
            is_headed_by(&table.headers, count).then_some(())?;
            let mut cells: Vec<usize> =
                table.rows.iter().map(|row| *row.first()?).collect::<Option<_>>()?;
            // One thing may take several rows.
            cells.dedup_by_key(|cell| &passages.all[*cell].text);
            cells
        }
    };
    let last = &passages.all[*items.last()?];
    let texts = || items.iter().map(|&item| &passages.all[item]);
    let may_hold_more =
        || texts().any(names_several) || list.is_some_and(|list| goes_on(reading, list));
    let is_open = words(&last.text).has(OPEN_ENDS) || texts().any(is_aside);
    // A list that has grown is seldom twice as long. Then it is a list of something else.
    let has_asides = texts().filter(|item| is_called(item, count)).count() == count.number
        || items.len() >= 2 * count.number
        || texts().take_while(|item| item.text.starts_with('`')).count() == count.number
        || has_variants(texts());
    (items.len() > 1
        && !is_open
        && (items.len() == count.number || !has_asides)
        && (items.len() >= count.number || !may_hold_more()))
    .then(|| (items.len(), last.source(0..last.text.len())))
}

/// "By cable (Linux)" and "By cable (macOS)" may be one way.
fn has_variants<'p>(items: impl Iterator<Item = &'p Passage>) -> bool {
    let stems = Vec::from_iter(items.map(|item| Some(item.text.split_once(" (")?.0)));
    stems.array_windows().any(|[one, next]| one.is_some() && one == next)
}

/// Whether the first column has one of the things in each row.
fn is_headed_by(headers: &[String], count: &Count) -> bool {
    let things = count.things();
    headers.first().is_some_and(|header| {
        let header = header.to_lowercase();
        let stem = header.get(..header.len().saturating_sub(1)).unwrap_or_default();
        header == "name" || stem.len() > 2 && things.contains(stem)
    })
}

/// Whether the item opens with the counted noun, as "Phase 1" does among phases.
fn is_called(item: &Passage, count: &Count) -> bool {
    let things = count.things();
    let thing = things.rsplit(' ').next().and_then(|it| it.strip_suffix('s'));
    let words = words(&item.text);
    thing.is_some_and(|thing| words.iter().take(3).any(|word| word.is(thing)))
}

/// "`a` and `b`: …" may be two of the things.
fn names_several(item: &Passage) -> bool {
    let words = words(&item.text);
    let head =
        words.split(|word| word.is_any(&[":", "-", "–", "—", "("])).next().unwrap_or_default();
    head.iter().take(4).any(|word| {
        word.is_any(&["and", "or", ",", "/", "&"])
            || word.kind == Kind::Word && word.text.contains('/')
    })
}

/// An item that remarks on the others, or is not yet or no longer one of them.
fn is_aside(item: &Passage) -> bool {
    const APART: &[&str] =
        &["deprecated", "planned", "coming soon", "( optional", "- optional", ": optional"];
    let words = words(&item.text);
    words.after(ASIDES).is_some() || words.has(APART)
}

/// A code block or a paragraph may cut a list in two, and items may be grouped under others.
fn goes_on(reading: &Reading, list: &List) -> bool {
    let passages = reading.passages;
    let first = |list: &List| list.items.iter().flatten().next().copied();
    let heading = |list: &List| first(list).map(|item| passages.all[item].heading);
    let mut later = passages
        .lists
        .iter()
        .filter(|other| first(other) > first(list) && heading(other) == heading(list));
    later.any(|other| {
        let lead_in = other.lead_in.filter(|lead_in| !list.items.contains(&Some(*lead_in)));
        other.lead_in.is_none() || lead_in.is_none_or(|at| !passages.all[at].text.ends_with(':'))
    })
}

/// "`a`, `b` and `c`", where each is one word or one code span.
fn run_of_names(sentence: &Sentence, words: &[Token]) -> Option<(usize, Range<usize>)> {
    let words = words.dropping(&["."]);
    let joints = [",", "and", "or"];
    let mut names = words.split(|word| word.is_any(&joints)).filter(|name| !name.is_empty());
    let number = names.clone().count();
    let kind = words.first()?.kind;
    let is_run = names.all(|name| matches!(name, [only] if only.kind == kind && !only.text.contains(['/', '*', '{', '|'])));
    let conjunctions = words.iter().filter(|word| word.is_any(&joints[1..])).count();
    let range = words.first()?.range.start..words.last()?.range.end;
    (is_run && number > 1 && conjunctions <= 1 && !words.has(OPEN_ENDS))
        .then(|| (number, sentence.passage.source(range)))
}

fn claim(
    reading: &mut Reading,
    sentence: &Sentence,
    count: &Count,
    listed: usize,
    range: Range<usize>,
) {
    let (things, spot) = (count.things(), sentence.spot(count.numeral.range.clone()));
    let announced = reading.claim(
        &spot,
        count_is(&things, count.number),
        format!("announces {} {things}", count.number),
    );
    let list = Spot { text: reading.file.lines.slice(range.clone()), range };
    let answer = reading.claim(&list, count_is(&things, listed), format!("lists {listed}"));
    // Each list is a scope of its own, named by words so that it stays the same when lines move.
    let nth = reading.passages.all[..sentence.index]
        .iter()
        .filter(|it| it.text == sentence.passage.text)
        .count();
    let scope = format!("{}#{}{}", reading.file.uri, sentence.text(), "'".repeat(nth));
    reading.add(&scope, [announced, Statement { grade: Grade::Stated, ..answer }]);
}
