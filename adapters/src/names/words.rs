//! The names that are known to be absent, wherever a page has them: in plain prose, in a title, in
//! the text of a link or in a sample. No other reader would take a name from there.

use entailer_code::options::is_shouted;
use entailer_facts::mention::{Class, Force, Kind, Near};
use entailer_inventory::quote::atom;
use entailer_mentions::identifiers;
use entailer_report::Check;

use super::symbols::is_shown;
use super::{Named, claim};
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadSymbol, |text| text.contains(['`', '_']), read);

/// What is known of a name before any reader meets it.
#[derive(Default)]
pub(crate) struct Known {
    pub near: Option<Near>,
}

fn read(reading: &mut Reading) {
    if reading.known.is_empty() {
        return;
    }
    let mut taken = Vec::from_iter(
        reading
            .facts
            .mentions
            .iter()
            .filter(|it| !matches!(it.kind, Kind::Link | Kind::Section))
            .map(|it| (it.bytes.clone(), it.name.clone())),
    );
    taken.sort_by_key(|(bytes, _)| bytes.start);
    for word in
        identifiers::all(reading.file.text, reading.passages, |it| reading.known.contains_key(it))
    {
        let last =
            taken[..taken.partition_point(|(bytes, _)| bytes.start <= word.bytes.start)].last();
        if last.is_some_and(|(bytes, name)| word.bytes.end <= bytes.end && name.contains(word.text))
        {
            continue;
        }
        let (name, scope) = (word.text, &reading.file.standing.scope);
        let (kind, predicate, verb) = match name {
            _ if name.starts_with("--") => (Kind::Flag, "HasFlag", "declares the flag"),
            _ if is_shouted(name) => (Kind::Variable, "ReadsVariable", "reads the variable"),
            _ => (Kind::Symbol, "HasName", "has"),
        };
        let named = Named::new(kind, name, word.bytes);
        if reading.waives(&named) {
            continue;
        }
        let lookup = reading.absence(
            &named,
            format!("no source file {verb} `{name}`"),
            |reading, absence| {
                absence.cue(
                    Class::ReadersOwn,
                    Force::Direct,
                    "a sample of the page declares it",
                    kind == Kind::Symbol && is_shown(reading, name),
                );
                absence.claim = claim(atom(predicate, &[name]), scope, name);
                Ok(())
            },
        );
        reading.report(named, lookup);
    }
}
