//! Names that are said of an owner: a member, a keyword, a key, a subcommand.
//!
//! The less sure it is that the owner has no more than was found, the more else it takes. A closed
//! owner is proof by itself. A local one needs the name to be gone from the code as well, and an
//! open one needs it to be a slip for a name that the owner has, besides.

use entailer_base::spelling::{self, Like, Likeness};
use entailer_facts::mention::{Claim, Class, Cue, Kind, Lookup};
use entailer_inventory::owner::{Closure, Owner};
use entailer_inventory::quote::atom;
use entailer_inventory::symbols::presence;

use super::{Named, near, note_stand_in, unknown};
use crate::reading::Reading;

impl Reading<'_, '_> {
    /// Reports a name, which `owner` should have as a `noun`.
    pub(super) fn hold(&mut self, named: Named, noun: &str, owner: &Owner) {
        let lookup = match owner.has(&named.name) {
            true => Lookup::Found,
            false if self.waives(&named) => return,
            false => self.lack(&named, noun, owner),
        };
        self.report(named, lookup);
    }

    pub(super) fn lack(&mut self, named: &Named, noun: &str, owner: &Owner) -> Lookup {
        let name = &*named.name;
        let members = Vec::from_iter(owner.members.iter().map(|it| &**it));
        let like = spelling::closest(name, members.iter().copied(), |it| self.has_word(it));
        let is_a_slip = like.as_ref().is_some_and(|it| is_a_slip(name, it));
        let is_gone = |reading: &mut Self| {
            let word = name.trim_start_matches('-');
            if is_a_slip {
                presence::is_gone(reading.inquiry, word)
            } else {
                !presence::is_in_any_case(reading.inquiry, word)
            }
        };
        match owner.closure {
            Closure::Open
                if !is_a_slip && !like.as_ref().is_some_and(|it| is_reworded(name, it))
                    || !is_gone(self) =>
            {
                return unknown("its owner may have more than the tree shows");
            }
            Closure::Local if !is_gone(self) => {
                return unknown("the code has the word, and may give it to its owner");
            }
            _ => {}
        }
        let why = format!("`{}` has no {noun} `{name}`", owner.name);
        self.absence(named, why, |reading, absence| {
            absence.owner = Some(owner.name.clone());
            // A module that has moved is real, whatever it is called.
            if reading.inquiry.called(&format!("{name}.py")).is_empty() {
                note_stand_in(absence, name);
            }
            absence.cues.extend(reading.said_to_be_past(name));
            let is_sure = owner.closure == Closure::Closed;
            absence.near = like.filter(|it| is_sure || it.likeness < Likeness::Faint).map(|like| {
                let edit = reading.file.lines.edit(named.bytes.clone(), name, &like.name);
                near(like, edit)
            });
            absence.claim = Some(Claim::Atom {
                formula: atom(predicate(named.kind), &[&owner.name, name]),
                scope: reading.project.folder.clone(),
                text: reading.file.lines.around(named.bytes.start).into(),
                listing: owner.place.clone(),
                advice: spelling::choices(noun, &members).map(Into::into),
            });
            Ok(())
        })
    }

    /// The prose may say that a name is gone, and a sample show how it was.
    pub(super) fn said_to_be_past(&self, name: &str) -> Vec<Cue> {
        let mut cues = Vec::new();
        for passage in &self.passages.all {
            for code in passage.code.iter().filter(|&code| passage.text[code.clone()] == *name) {
                let around = self.context(&passage.source(code.clone())).cues;
                cues.extend(around.into_iter().filter(|it| it.class == Class::Past));
            }
        }
        cues
    }
}

/// One short word is a letter away from many another.
fn is_a_slip(name: &str, like: &Like) -> bool {
    like.likeness <= Likeness::Slip && name.len() > 5
}

/// It has a word more, less or other than a name with which it shares two.
fn is_reworded(name: &str, like: &Like) -> bool {
    like.is_likely
        && like.likeness <= Likeness::Akin
        && spelling::words(name).len().max(spelling::words(&like.name).len()) > 2
}

fn predicate(kind: Kind) -> &'static str {
    match kind {
        Kind::Key => "HasKey",
        Kind::Command => "HasCommand",
        Kind::Flag => "TakesFlag",
        Kind::Feature => "HasFeature",
        Kind::Route => "Serves",
        _ => "HasMember",
    }
}

impl Reading<'_, '_> {
    /// As [`Self::hold`], unless another reader has tied the name to an owner already.
    pub(super) fn hold_anew(&mut self, named: Named, noun: &str, owner: &Owner) {
        let is_here = |bytes: &std::ops::Range<usize>| {
            bytes.start < named.bytes.end && named.bytes.start < bytes.end
        };
        let rival =
            self.facts.mentions.iter().position(|it| is_here(&it.bytes) && it.name == named.name);
        let is_tied = rival
            .and_then(|at| self.facts.mentions[at].absence())
            .is_some_and(|it| it.owner.is_some() || it.removal.is_some());
        if owner.has(&named.name) || is_tied || self.waives(&named) {
            return;
        }
        let lookup = self.lack(&named, noun, owner);
        match (rival.map(|at| &mut self.facts.mentions[at].lookup), lookup) {
            (Some(Lookup::Absent(theirs)), Lookup::Absent(ours)) if theirs.claim.is_some() => {
                theirs.owner = ours.owner
            }
            (_, lookup @ Lookup::Absent(_)) => {
                self.report(named, lookup);
                rival.into_iter().for_each(|at| _ = self.facts.mentions.swap_remove(at));
            }
            _ => {}
        }
    }
}
