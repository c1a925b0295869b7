//! What the files lost between two states of the tree.

use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::Name;
use rustc_hash::FxHashMap;

use crate::git::{ObjectId, Timeline};
use crate::listing::{Child, Kind, Snapshot};
use crate::text::{self, Unreadable};

/// Larger files are generated.
const MOST_FILE_BYTES: u64 = 1 << 20;

/// Knows what a file means, as the workspace does not.
#[derive(Clone, Copy)]
pub struct Sieve {
    /// Whether a file at this path may declare names.
    pub is_wanted: fn(&str) -> bool,
    /// The names that its first text declares, and its second lacks.
    pub lost: fn(uri: &str, old: &str, new: &str) -> Vec<Name>,
}

pub(super) enum Step {
    /// From these files to those that are being checked.
    Uncommitted(Box<Snapshot>),
    /// Newest first, with both ends.
    Commits(Timeline, Vec<ObjectId>),
}

/// A name that a file lost. A file that went or changed is a loss too, with its path as the name.
#[derive(Clone)]
pub struct Loss {
    pub name: Name,
    pub uri: Name,
    step: Arc<Step>,
}

/// The two sides of one change.
#[derive(Clone)]
pub struct Moment {
    pub before: Snapshot,
    /// `None` stands for the files that are being checked.
    pub after: Option<Snapshot>,
}

impl PartialEq for Loss {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.uri == other.uri && Arc::ptr_eq(&self.step, &other.step)
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        (self.before.root(), self.before.commit(), self.commit())
            == (other.before.root(), other.before.commit(), other.commit())
    }
}

impl Moment {
    pub fn commit(&self) -> Option<ObjectId> {
        self.after.as_ref()?.commit()
    }
}

impl Loss {
    /// The commits between which it happened.
    pub(super) fn ends(&self) -> [Option<ObjectId>; 2] {
        match &*self.step {
            Step::Uncommitted(before) => [before.commit(), None],
            Step::Commits(_, commits) => [commits.last(), commits.first()].map(|it| it.copied()),
        }
    }

    /// The files at some time before it.
    pub fn before(&self) -> Option<Snapshot> {
        match &*self.step {
            Step::Uncommitted(before) => Some(Snapshot::clone(before)),
            Step::Commits(timeline, commits) => files_of(timeline, *commits.last()?),
        }
    }

    /// The change after which `had` no longer held, found by bisection.
    pub fn moment(&self, had: impl Fn(&Snapshot) -> bool) -> Option<Moment> {
        let moment = match &*self.step {
            Step::Uncommitted(before) => Moment { before: Snapshot::clone(before), after: None },
            Step::Commits(timeline, commits) => {
                let at = |commit: &ObjectId| files_of(timeline, *commit);
                let between = &commits[1..commits.len() - 1];
                let last = between.partition_point(|it| !at(it).is_some_and(|it| had(&it)));
                Moment { before: at(&commits[last + 1])?, after: Some(at(&commits[last])?) }
            }
        };
        had(&moment.before).then_some(moment)
    }
}

/// A checkout of its own, so that what a partial clone lacks of it is held against no other.
pub(super) fn files_of(timeline: &Timeline, commit: ObjectId) -> Option<Snapshot> {
    Some(Snapshot::empty().at(commit, timeline.checkout(commit)?))
}

/// One comparison of two snapshots. Folders that git knows to be the same are not entered.
pub(super) struct Search<'a> {
    pub sieve: Sieve,
    pub step: &'a Arc<Step>,
    pub old: &'a Snapshot,
    pub new: &'a Snapshot,
    pub haul: &'a mut Haul,
}

#[derive(Default)]
pub(super) struct Haul {
    pub losses: Vec<Loss>,
    /// How many more bytes may be read, if there is a limit.
    pub budget: Option<usize>,
    pub lacks_a_file: bool,
}

impl Haul {
    pub fn is_spent(&self) -> bool {
        self.budget == Some(0)
    }
}

impl Search<'_> {
    /// Of everything at or under `uri`.
    pub fn region(&mut self, uri: &str) {
        match uri::split(uri) {
            _ if uri.is_empty() => self.folder("", None),
            (folder, name) => self.folder(folder, Some(name)),
        }
    }

    fn folder(&mut self, at: &str, only: Option<&str>) {
        let list = |files: &Snapshot| match files.kind(at) {
            Some(Kind::Folder) => files.list(at),
            _ => Ok(Vec::new()),
        };
        let (Ok(mut old), Ok(new)) = (list(self.old), list(self.new)) else {
            return self.haul.lacks_a_file = true;
        };
        let new = FxHashMap::from_iter(new.iter().map(|it| (&it.name, it)));
        old.retain(|it| only.is_none_or(|name| it.name == name));
        old.sort_by(|a, b| a.name.cmp(&b.name));
        for child in &old {
            let other = new.get(&child.name).copied().filter(|it| it.kind == child.kind);
            if child.id.is_some() && child.id == other.and_then(|it| it.id) {
                continue;
            }
            let uri = uri::join(at, &child.name);
            if other.is_none() {
                self.lose(uri.clone(), &uri);
            }
            match child.kind {
                Kind::Folder if child.name != ".git" => self.folder(&uri, None),
                Kind::File if !self.haul.is_spent() && (self.sieve.is_wanted)(&uri) => {
                    self.file(&uri, child, other);
                }
                _ => {}
            }
        }
    }

    fn file(&mut self, uri: &Name, old: &Child, new: Option<&Child>) {
        if old.id.zip(new).is_some_and(|(id, new)| new.id.is_none() && self.new.holds(uri, id)) {
            return;
        }
        let read = |files: &Snapshot| text::decode(files.bytes_up_to(uri, MOST_FILE_BYTES)?.into());
        match (read(self.old), new.map_or(Ok(String::new()), |_| read(self.new))) {
            (Ok(before), Ok(after)) if before != after => {
                let cost = before.len() + after.len();
                self.haul.budget = self.haul.budget.map(|it| it.saturating_sub(cost));
                let names = (self.sieve.lost)(uri, &before, &after).into_iter();
                names.chain(new.map(|_| uri.clone())).for_each(|name| self.lose(name, uri));
            }
            (Err(Unreadable::Lacking), _) | (_, Err(Unreadable::Lacking)) => {
                self.haul.lacks_a_file = true;
            }
            _ => {}
        }
    }

    fn lose(&mut self, name: Name, uri: &Name) {
        self.haul.losses.push(Loss { name, uri: uri.clone(), step: Arc::clone(self.step) });
    }
}
