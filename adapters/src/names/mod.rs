//! The names that a page uses, each with what the tree has to say of it.
//!
//! A reader finds the names of its kind and looks them up. For one that is absent it adds the
//! evidence that it has: an owner, a like name, a sign. The cues are added here, for every kind
//! alike. Whether a name is stale is for the session's `stale.dl` to say.

mod commands;
pub(crate) mod comments;
mod features;
mod flags;
mod keys;
mod links;
mod owned;
mod paths;
mod reference;
mod removed;
mod roles;
mod routes;
mod samples;
mod scripts;
mod sections;
mod slips;
mod symbols;
pub(crate) mod variables;
mod words;

use std::ops::Range;

use entailer_base::spelling::Like;
use entailer_facts::mention::{
    Absence, Audience, Claim, Class, Cue, Force, Kind, Lookup, Mention, Near, Sign,
};
use entailer_logic::{Formula, Name, Replacement};
use entailer_mentions::cues::{self, Context, Cues};

pub(crate) use self::removed::SINCE_WRITTEN;
pub(crate) use self::roles::LABELS;
pub(crate) use self::sections::ANCHORS;
pub(crate) use self::words::Known;
use crate::reading::{Reading, Topic};

pub(crate) const TOPICS: &[Topic] = &[
    slips::TOPIC,
    removed::TOPIC,
    links::TOPIC,
    sections::TOPIC,
    paths::TOPIC,
    scripts::TOPIC,
    samples::TOPIC,
    flags::TOPIC,
    commands::TOPIC,
    keys::TOPIC,
    features::TOPIC,
    routes::TOPIC,
    variables::TOPIC,
    symbols::TOPIC,
    reference::TOPIC,
    roles::TOPIC,
    words::TOPIC,
];

/// Each absent name costs a search, and a page with more of them is a listing of some other tree.
const MOST_ABSENT: usize = 2000;

/// A name, and where the page has it.
#[derive(Clone)]
struct Named {
    kind: Kind,
    name: Name,
    bytes: Range<usize>,
}

/// Why a name cannot be looked up.
type Reason = &'static str;

impl Named {
    fn new(kind: Kind, name: impl Into<Name>, bytes: Range<usize>) -> Self {
        Self { kind, name: name.into(), bytes }
    }
}

fn unknown(reason: Reason) -> Lookup {
    Lookup::Unknown(Name::new_static(reason))
}

/// A claim that the tree answers by itself, with no line of a manifest.
fn claim(formula: Formula, scope: &str, text: &str) -> Option<Claim> {
    Some(Claim::Atom {
        formula,
        scope: scope.into(),
        text: text.into(),
        listing: None,
        advice: None,
    })
}

fn near(like: Like, edit: Option<Replacement>) -> Near {
    Near {
        name: like.name.into(),
        distance: like.likeness.distance(),
        is_likely: like.is_likely,
        edit,
    }
}

/// Adds the cue of a name that seems made up.
fn note_stand_in(absence: &mut Absence, name: &str) {
    let word = entailer_mentions::stand_ins::made_up_by(name);
    absence.cues.extend(
        word.map(|it| Cue::new(Class::Example, Force::Setting, format!("`{it}` in its name"))),
    );
}

impl Reading<'_, '_> {
    pub(crate) fn context(&self, bytes: &Range<usize>) -> Context {
        let is_own = |name: &str| self.project.is_called(name);
        Cues { text: self.file.text, passages: self.passages, is_own: &is_own }.around(bytes)
    }

    fn record(&mut self) -> Option<Cue> {
        let words = "the page is a record of plans or findings";
        self.file.is_a_record(self.inquiry).then(|| Cue::new(Class::Past, Force::Setting, words))
    }

    fn report(&mut self, Named { kind, name, bytes }: Named, lookup: Lookup) -> &mut Mention {
        let (span, list) =
            (self.file.lines.span(bytes.clone()), cues::list_of(self.passages, &bytes));
        self.facts.mentions.push_mut(Mention { kind, name, span, bytes, list, lookup })
    }

    /// Spares a search of the source for a name whose whole section or page is set aside.
    fn waives(&mut self, named: &Named) -> bool {
        let cue = self.record().or_else(|| cues::waiver(self.passages, &named.bytes));
        cue.map(|cue| self.report(named.clone(), Lookup::Waived(cue))).is_some()
    }

    /// The lookup of a name that the tree lacks, with its cues and the evidence that `add` has.
    fn absence(
        &mut self,
        named: &Named,
        why: String,
        add: impl FnOnce(&mut Self, &mut Absence) -> Result<(), Reason>,
    ) -> Lookup {
        self.absent += 1;
        if self.absent > MOST_ABSENT {
            let reason = Name::new_static("the page has more absent names than are looked into");
            let first =
                (self.absent == MOST_ABSENT + 1).then(|| self.file.lines.span(named.bytes.clone()));
            self.facts.unread.prose.extend(first.map(|span| (span, reason.clone())));
            return Lookup::Unknown(reason);
        }
        let Context { cues, is_pointed_at, is_personal } = self.context(&named.bytes);
        let audience = self.audience(self.passages.heading_at(named.bytes.start));
        let why = match self.outline.cell_at(named.bytes.start) {
            Some(cell) => format!("{why} (cell {cell})"),
            None => why,
        };
        let mut absence = Absence::new(why, audience, cues);
        absence.sign(Sign::Pointed, is_pointed_at);
        absence.cue(
            Class::ReadersOwn,
            Force::Hint,
            "it is said of what the reader has",
            is_personal && audience != Audience::Contributors,
        );
        let recalled = self.recalled(named);
        recalled.iter().for_each(|it| self.add_removal(&mut absence, named, it));
        if let Err(reason) = add(self, &mut absence) {
            return unknown(reason);
        }
        if let Some(Known { near: Some(near), .. }) = self.known.get(&named.name) {
            let edit = self.file.lines.edit(named.bytes.clone(), &named.name, &near.name);
            absence.near = Some(Near { edit, ..near.clone() });
        }
        recalled.iter().for_each(|it| self.add_successor(&mut absence, named, it));
        Lookup::Absent(absence.into())
    }
}
