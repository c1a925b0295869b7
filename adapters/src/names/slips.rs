//! Names that the code lacks, and that are one slip away from a name which it has.
//!
//! Spelling alone is noise: `getUser` is a letter away from `setUser`, and prose has plurals. So the
//! word with the wrong letter must be no word at all, or the docs must mostly have the other name.

use entailer_facts::mention::Near;
use entailer_inventory::symbols::presence::{is_gone, is_in_any_case};
use entailer_inventory::symbols::slips::{self, Fault, Slip};
use entailer_mentions::identifiers::{self, is_compound};
use entailer_report::Check;
use rustc_hash::FxHashMap;

use super::symbols::is_capitalised;
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadSymbol, |text| text.contains(['`', '_']), read);

/// A page with more names that the code lacks is a listing of something else.
const MOST_TRIED: usize = 300;

/// A word that so many times fewer files have than its neighbour is a common misspelling of it.
const RARER: usize = 10;

/// A shorter word that stands alone is a letter away from too many others.
const SHORTEST_WORD: usize = 9;

fn read(reading: &mut Reading) {
    let is_a_name = |it: &str| {
        (is_compound(it) || it.len() >= SHORTEST_WORD)
            && (it.starts_with("--") || !it.contains('-'))
    };
    let mut names = FxHashMap::<&str, bool>::default();
    for it in identifiers::all(reading.file.text, reading.passages, is_a_name) {
        let is_a_span = it.is_code && reading.file.text[..it.bytes.start].ends_with('`');
        if is_a_span || is_compound(it.text) {
            *names.entry(it.text).or_default() |= it.is_code;
        }
    }
    let lacking = Vec::from_iter(names.iter().filter(|it| !reading.inquiry.may_be_held(it.0)));
    for (&name, &is_code) in lacking.iter().copied().filter(|_| lacking.len() <= MOST_TRIED) {
        let Some(slip) = slips::find(reading.inquiry, name) else { continue };
        if is_evident(reading, name, is_code, &slip) && !is_in_any_case(reading.inquiry, name) {
            let near = Near { name: slip.meant, distance: 0, is_likely: true, edit: None };
            reading.known.entry(name.into()).or_default().near = Some(near);
        }
    }
}

fn is_evident(
    reading: &mut Reading,
    name: &str,
    is_code: bool,
    Slip { meant, fault }: &Slip,
) -> bool {
    let is_beside = reading.has_word(meant);
    // Any program has flags, and prose has words of its own.
    if !is_beside
        && (!is_code || !is_compound(name) || name.starts_with('-') && *fault == Fault::Order)
    {
        return false;
    }
    let is_in_a_span = reading.file.text.contains(&format!("`{name}`"));
    let inquiry = &mut *reading.inquiry;
    let is_the_docs_own = is_beside || inquiry.pages(meant).len() >= inquiry.pages(name).len();
    let is_spelt_so = !is_gone(inquiry, meant.trim_start_matches('-'));
    let mut uses = |word: &str| inquiry.holders(word).len() + inquiry.pages(word).len();
    match fault {
        Fault::Letter { written, meant } => {
            let others = if **written == *name { 0 } else { uses(written) };
            let is_no_word =
                others == 0 || RARER * others <= uses(meant) || is_beside && written.len() < 3;
            is_no_word && (is_spelt_so || is_the_docs_own)
        }
        // Prose has `Widget`s, and a variable is called after what it holds.
        Fault::Plural => {
            let is_at_the_end =
                name.trim_end_matches(['s', 'S']) == meant.trim_end_matches(['s', 'S']);
            is_at_the_end
                && is_code
                && (is_beside || is_in_a_span || name.starts_with('-'))
                && !is_capitalised(name)
                && is_the_docs_own
                && is_spelt_so
        }
        Fault::Order => is_the_docs_own && is_spelt_so,
    }
}
