//! The names that are known to be absent, wherever a page has them: in plain prose, in a title, in
//! the text of a link or in a sample. No other reader would take a name from there.

use entailer_code::options::is_shouted;
use entailer_facts::mention::{Class, Force, Kind, Mention, Near, Sign};
use entailer_inventory::quote::atom;
use entailer_mentions::identifiers;
use entailer_report::Check;
use rustc_hash::FxHashMap;

use super::removed::Recalled;
use super::symbols::is_shown;
use super::{Named, claim};
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic = Topic::new(Check::DeadSymbol, |_| true, read).also(Topic::OF_CODE);

/// What is known of a name before any reader meets it.
#[derive(Default)]
pub(crate) struct Known {
    pub near: Option<Near>,
    pub recalled: Option<Recalled>,
}

fn read(reading: &mut Reading) {
    if reading.known.is_empty() {
        return;
    }
    let mentions = reading.facts.mentions.iter().enumerate();
    let mentions =
        mentions.filter(|(_, it)| !matches!(it.kind, Kind::Link | Kind::Section | Kind::Call));
    let mut taken = Vec::from_iter(mentions.clone().map(|(at, it)| (it.bytes.start, at)));
    taken.sort_unstable();
    // All the places of a name make one claim, so that they are one finding.
    let claims =
        mentions.rev().filter_map(|(_, it)| Some((it.name.clone(), it.absence()?.claim.clone()?)));
    let claims = FxHashMap::from_iter(claims);
    for word in
        identifiers::all(reading.file.text, reading.passages, |it| reading.known.contains_key(it))
    {
        let (name, known) = (word.text, &reading.known[word.text]);
        let is_recalled = known.recalled.as_ref().is_some_and(|it| it.is_meant_by(&word, reading));
        let last =
            taken[..taken.partition_point(|it| it.0 <= word.bytes.start)].last().map(|it| it.1);
        let covers = |it: &Mention| word.bytes.end <= it.bytes.end && it.name.contains(name);
        let rival = last.filter(|&at| covers(&reading.facts.mentions[at]));
        // Another reader may have been content with a test that has it, or with another spelling.
        let is_open =
            |it: &Mention| it.name == name && it.absence().is_none_or(|it| it.claim.is_none());
        let is_a_slip = known.near.is_some();
        let gives_way =
            |it: &Mention| is_recalled || it.kind == Kind::Member && it.absence().is_none();
        let is_free = rival
            .map(|at| &reading.facts.mentions[at])
            .is_none_or(|it| gives_way(it) && is_open(it));
        let (kind, predicate, verb) = match name {
            _ if name.starts_with("--") => (Kind::Flag, "HasFlag", "declares the flag"),
            _ if is_shouted(name) => (Kind::Variable, "ReadsVariable", "reads the variable"),
            _ => (Kind::Symbol, "HasName", "has"),
        };
        let named = Named::new(kind, name, word.bytes);
        if !is_free || !is_recalled && (!is_a_slip || reading.waives(&named)) {
            continue;
        }
        let why = format!("no source file {verb} `{name}`");
        let lookup = reading.absence(&named, why, |reading, absence| {
            let is_own = kind == Kind::Symbol && is_shown(reading, name);
            absence.cue(
                Class::ReadersOwn,
                Force::Direct,
                "a sample of the page declares it",
                is_own,
            );
            absence.sign(Sign::Recalled, !is_a_slip);
            let own = || claim(atom(predicate, &[name]), &reading.file.standing.scope, name);
            absence.claim = claims.get(name).cloned().or_else(own);
            Ok(())
        });
        reading.report(named, lookup);
        if let Some(at) = rival {
            reading.facts.mentions.swap_remove(at);
        }
    }
}
