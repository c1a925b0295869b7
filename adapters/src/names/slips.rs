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

fn read(reading: &mut Reading) {
    let is_a_name = |it: &str| {
        is_compound(it) && (it.starts_with("--") || !it.contains('-'))
            || it.starts_with("--") && it.len() > 6
    };
    let mut names = FxHashMap::<&str, bool>::default();
    for it in identifiers::all(reading.file.text, reading.passages, is_a_name) {
        *names.entry(it.text).or_default() |= it.is_code;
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
    let inquiry = &mut *reading.inquiry;
    let pages = inquiry.pages(name);
    let is_the_docs_own = is_beside || inquiry.pages(meant).len() >= pages.len();
    let is_spelt_so = !is_gone(inquiry, meant.trim_start_matches('-'));
    match fault {
        Fault::Letter(word) => {
            let is_a_word = is_in_any_case(inquiry, word)
                || inquiry.pages(word).iter().any(|it| !pages.contains(it));
            !is_a_word && (is_spelt_so || is_the_docs_own)
        }
        // Prose has `Widget`s, and a variable is called after what it holds.
        Fault::Plural => is_code && !is_capitalised(name) && is_the_docs_own && is_spelt_so,
        Fault::Order => is_the_docs_own && is_spelt_so,
    }
}
