//! Mentions as the input rows of `stale.dl`.

use entailer_datalog::{Row, row};
use entailer_facts::mention::{Absence, Lookup, Mention};
use entailer_logic::{Digest, Name, digest_of};
use rustc_hash::FxHashSet;

/// A row, and the name of its relation.
pub(super) type Input = (&'static str, Row);

/// Of the mention at this position. Lines play no part, so moving text changes no row.
pub(super) fn key(uri: &Name, at: usize) -> i64 {
    digest_of(uri).with(Digest(at as u64)).0.cast_signed()
}

/// Nothing follows from the mentions of a kind of which the page has none that is absent.
pub(super) fn of(uri: &Name, mentions: &[Mention]) -> Vec<Input> {
    let absent = mentions.iter().filter(|it| it.absence().is_some());
    let kinds: FxHashSet<_> = absent.map(|it| it.kind).collect();
    let counts = |it: &Mention| kinds.contains(&it.kind) && !matches!(it.lookup, Lookup::Waived(_));
    let mut rows = Vec::new();
    for (at, mention) in mentions.iter().enumerate().filter(|(_, it)| counts(it)) {
        let (m, kind) = (key(uri, at), mention.kind.name());
        let page = digest_of(uri).with_text(kind);
        rows.push(("mention", row![m, kind, &mention.name, page.0.cast_signed()]));
        let list = mention.list.map(|list| page.with(Digest(list.into())).0.cast_signed());
        rows.extend(list.map(|list| ("entry", row![m, list])));
        match &mention.lookup {
            Lookup::Found => rows.push(("found", row![m])),
            Lookup::Absent(absence) => rows.extend(of_absence(m, absence)),
            Lookup::Used | Lookup::Unknown(_) | Lookup::Waived(_) => {}
        }
    }
    rows
}

fn of_absence(m: i64, absence: &Absence) -> impl Iterator<Item = Input> {
    let Absence { owner, near, removal, audience, signs, cues, .. } = absence;
    [("absent", row![m]), ("audience", row![m, audience.name()])]
        .into_iter()
        .chain(owner.iter().map(move |owner| ("owner", row![m, owner])))
        .chain(near.iter().map(move |it| ("near", row![m, &it.name, i64::from(it.distance)])))
        .chain(removal.iter().map(move |it| ("removed", row![m, &it.commit, &it.file])))
        .chain(signs.iter().map(move |sign| ("sign", row![m, sign.name()])))
        .chain(
            cues.iter()
                .map(move |it| ("cue", row![m, it.class.name(), it.force.name(), &it.words])),
        )
}
