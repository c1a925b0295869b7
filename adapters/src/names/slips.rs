//! Names that the code lacks, and that are one slip away from a name which it has.
//!
//! Spelling alone is noise: `getUser` is a letter away from `setUser`, and prose has plurals. So the
//! word with the wrong letter must be no word at all, or the docs must mostly have the other name.

use std::collections::BTreeMap;

use entailer_facts::mention::Near;
use entailer_inventory::symbols::presence::{is_gone, is_in_any_case};
use entailer_inventory::symbols::slips::{self, Fault, Slip};
use entailer_mentions::identifiers::{self, is_compound};
use entailer_report::Check;

use super::symbols::{is_capitalised, is_standard};
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic = Topic::new(Check::DeadSymbol, |_| true, read).also(Topic::OF_CODE);

/// A page with more names that the code lacks is a listing of something else.
const MOST_TRIED: usize = 300;

/// A word that so many times fewer files have than its neighbour is a common misspelling of it.
const RARER: usize = 10;

/// A shorter word that stands alone is a letter away from too many others.
const SHORTEST_WORD: usize = 9;

/// The ways in which a page has a name.
#[derive(Default)]
struct Uses {
    in_prose: bool,
    in_code: bool,
    in_a_span: bool,
    as_a_method: bool,
    /// A sample calls it, or has it for a tag, and so may have it from anywhere.
    as_a_callee: bool,
}

fn read(reading: &mut Reading) {
    if !reading.has_names {
        return;
    }
    let (page, mut names) = (reading.file.text, BTreeMap::<&str, Uses>::new());
    let is_a_name = |it: &str| {
        if it.starts_with("--") {
            it.len() > 6
        } else {
            (is_compound(it) || it.len() >= SHORTEST_WORD) && !it.contains('-')
        }
    };
    let is_foreign = |at: usize| {
        page[..at]
            .strip_suffix('.')
            .and_then(|it| it.rsplit(|c: char| !c.is_alphanumeric()).next())
            .is_some_and(is_standard)
    };
    for it in identifiers::all(page, reading.passages, is_a_name)
        .into_iter()
        .filter(|it| !is_foreign(it.bytes.start))
    {
        let (uses, (before, after)) =
            (names.entry(it.text).or_default(), (&page[..it.bytes.start], &page[it.bytes.end..]));
        uses.in_code |= it.is_code;
        uses.in_prose |= !it.is_code;
        uses.as_a_callee |=
            !before.ends_with('`') && after.starts_with('(') || before.ends_with('<');
        uses.in_a_span |= it.is_code && before.ends_with('`');
        uses.as_a_method |= it.is_code && before.ends_with('.') && after.starts_with('(');
    }
    // One word that prose has too is English.
    names.retain(|name, uses| {
        is_compound(name)
            || name.starts_with('-')
            || !uses.in_prose && (uses.in_a_span || uses.as_a_method)
    });
    let (held, lacking): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|it| reading.inquiry.may_be_held(it.0));
    let methods = held.iter().filter(|it| it.1.as_a_method && !is_compound(it.0));
    let mut found = Vec::from_iter(
        methods.filter_map(|it| Some((it.0, slips::recased(reading.inquiry, it.0)?))),
    );
    for (name, uses) in lacking.iter().filter(|_| lacking.len() <= MOST_TRIED) {
        let mut all = slips::find(reading.inquiry, name);
        if all.len() > 1 {
            all.retain(|it| reading.has_word(&it.meant));
        }
        if let [slip] = &all[..]
            && is_evident(reading, name, uses, slip)
            && !is_in_any_case(reading.inquiry, name)
            && slips::is_written(reading.inquiry, &slip.meant)
        {
            found.push((name, slip.meant.clone()));
        }
    }
    for (name, meant) in found {
        reading.known.entry(name.into()).or_default().near =
            Some(Near { name: meant, distance: 0, is_likely: true, edit: None });
    }
}

fn is_evident(
    reading: &mut Reading,
    name: &str,
    uses: &Uses,
    Slip { meant, fault }: &Slip,
) -> bool {
    let (is_beside, is_a_flag) = (reading.has_word(meant), name.starts_with('-'));
    // Any program has flags, and prose has words of its own.
    if !is_beside && (!uses.in_code || !is_compound(name) || is_a_flag && *fault == Fault::Order) {
        return false;
    }
    let inquiry = &mut *reading.inquiry;
    let pages = inquiry.pages(name);
    let is_the_docs_own = is_beside || inquiry.pages(meant).len() >= pages.len();
    let is_spelt_so = !is_gone(inquiry, meant.trim_start_matches('-'));
    let mut files = |word: &str| {
        inquiry.holders(word).len()
            + inquiry.pages(word).iter().filter(|it| !pages.contains(it)).count()
    };
    match fault {
        Fault::Letter { written, meant } => {
            let is_no_word = !is_compound(name)
                || RARER * files(written) <= files(meant)
                || is_beside && written.len() < 3;
            is_no_word && (is_the_docs_own || is_spelt_so && uses.in_a_span)
        }
        _ if uses.as_a_callee && !uses.in_a_span => false,
        // Prose has `Widget`s, and a variable is called after what it holds.
        Fault::Plural => {
            let is_at_the_end =
                name.trim_end_matches(['s', 'S']) == meant.trim_end_matches(['s', 'S']);
            let is_a_name = is_compound(name)
                && uses.in_code
                && !is_capitalised(name)
                && (is_beside || uses.in_a_span || is_a_flag);
            is_at_the_end && is_a_name && is_the_docs_own && is_spelt_so
        }
        Fault::Order => is_the_docs_own && is_spelt_so,
    }
}
