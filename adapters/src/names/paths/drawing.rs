//! Where in the tree a drawing of folders starts, and what it then names.

use entailer_base::uri;
use entailer_facts::mention::{Class, Force, Kind, Lookup};
use entailer_logic::Name;
use entailer_mentions::paths::{Drawn, drawing};
use entailer_workspace::listing::Presence;
use rustc_hash::FxHashSet;

use crate::names::{Named, unknown};
use crate::reading::Reading;

/// A drawing with fewer entries in the tree may be of any project.
const LEAST_ALIVE: usize = 4;

/// Any project has these, so they do not show which one is drawn.
const UBIQUITOUS: &[&str] = &["readme", "license", "changelog", "contributing", ".gitignore"];

pub(super) fn read(reading: &mut Reading) {
    for (at, fence) in (0..).zip(&reading.passages.fences) {
        let entries = drawing(reading.file.text, fence);
        let uris = place(reading, &entries);
        let drawn = FxHashSet::from_iter(uris.iter().flatten().map(Name::as_str));
        for (index, entry) in entries.iter().enumerate() {
            let uri = uris.get(index).and_then(Option::as_ref);
            let named =
                Named::new(Kind::Path, uri.unwrap_or(&entry.path).clone(), entry.bytes.clone());
            let lookup = match uri {
                Some(_) => look_up(reading, &named, entry, &drawn),
                None => {
                    unknown("too little of its drawing is in the tree to tell where that starts")
                }
            };
            reading.report(named, lookup).list = Some(u32::MAX - at);
        }
    }
}

/// The uri of each entry, from where most of them are found. Empty if that is nowhere.
fn place(reading: &mut Reading, entries: &[Drawn]) -> Vec<Option<Name>> {
    let Some((top, others)) = entries.split_first() else { return Vec::new() };
    // The top line may be the name of the checkout.
    let has_one_top = others.iter().all(|entry| uri::is_under(&entry.path, &top.path));
    let starts = [Some(0), has_one_top.then_some(top.path.len())].into_iter().flatten();
    let bases = uri::ancestors(reading.file.uri)
        .flat_map(|base| starts.clone().map(move |start| (base, start)));
    let placings = Vec::from_iter(bases.map(|(base, start)| {
        Vec::from_iter(entries.iter().map(|it| uri::resolve(base, &it.path[start..])))
    }));
    let mut count_alive = |uris: &[Option<Name>]| {
        uris.iter()
            .flatten()
            .filter(|uri| matches!(reading.inquiry.presence(uri), Presence::Present))
            .count()
    };
    let ranked = placings.into_iter().rev().map(|uris| (count_alive(&uris), uris));
    let (alive, uris) = ranked.max_by_key(|(alive, _)| *alive).unwrap_or_default();
    let is_ubiquitous =
        |it: &&Drawn| uri::is_one_of(uri::split_extension(uri::split(&it.path).1).0, UBIQUITOUS);
    let telling = alive.saturating_sub(entries.iter().filter(is_ubiquitous).count());
    if telling < LEAST_ALIVE || 3 * alive < 2 * entries.len() { Vec::new() } else { uris }
}

fn look_up(reading: &mut Reading, named: &Named, entry: &Drawn, drawn: &FxHashSet<&str>) -> Lookup {
    let uri = &*named.name;
    let (folder, name) = match reading.inquiry.presence(uri) {
        Presence::Present => return Lookup::Found,
        Presence::Unknown { .. } => {
            return unknown("it is ignored or behind a link, so a checkout may have it");
        }
        Presence::Absent { folder, name } => (folder, name),
    };
    let first_lacking = uri::join(folder, name);
    let mut siblings = reading.inquiry.folder(folder).into_iter().flat_map(|it| it.names());
    match () {
        _ if first_lacking != uri && drawn.contains(&*first_lacking) => {
            unknown("the folder that it is drawn in is absent itself")
        }
        _ if siblings.any(|other| uri::split_extension(other).0 == name) => {
            unknown("it may stand for a file beside it")
        }
        _ if name.starts_with('.') => unknown("a tool keeps its state there"),
        _ => reading.absence(named, format!("{uri} is not in the tree"), |reading, absence| {
            absence.cues.extend(reading.record());
            let is_for_users =
                !reading.addresses_contributors(reading.passages.heading_at(entry.bytes.start));
            absence.cue(
                Class::Example,
                Force::Hint,
                "a drawing in a manual shows the reader's files",
                is_for_users,
            );
            reading.add_missing_file(absence, named, entry.line);
            reading.check_missing_file(absence, uri, uri)
        }),
    }
}
