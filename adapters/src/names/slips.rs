//! Names that a page spells in two ways, of which the code has one.
//!
//! Spelling alone is noise: `getUser` is a letter away from `setUser`. So the word in which the two
//! differ must itself be no word of the code.

use entailer_facts::mention::Near;
use entailer_inventory::symbols::presence::{is_gone, is_in_any_case};
use entailer_mentions::identifiers::{self, Twins, is_compound};
use entailer_report::Check;

use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadSymbol, |text| text.contains(['`', '_']), read);

fn read(reading: &mut Reading) {
    let is_a_name = |it: &str| is_compound(it) && (it.starts_with("--") || !it.contains('-'));
    let names = identifiers::all(reading.file.text, reading.passages, is_a_name);
    for Twins { name, word, other } in identifiers::twins(names.iter().map(|it| it.text)) {
        let is_plural = word.strip_suffix('s').is_some_and(|it| other.contains(it));
        let inquiry = &mut *reading.inquiry;
        if !is_plural
            && !is_in_any_case(inquiry, word)
            && !is_in_any_case(inquiry, name)
            && !is_gone(inquiry, other.trim_start_matches('-'))
        {
            let near = Near { name: other.into(), distance: 0, is_likely: true, edit: None };
            reading.known.entry(name.into()).or_default().near = Some(near);
        }
    }
}
