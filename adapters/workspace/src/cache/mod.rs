//! What one run leaves for the next.
//!
//! A run stores the version of each file, what it read from them, and the questions that this
//! rests on. The next compares versions, and takes the difference as `watch` takes an edit.

mod store;
mod survey;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use self::store::{Cache, Slot};
pub use self::survey::{Difference, Survey};
use crate::Workspace;
use crate::horizon::{self, Horizons};
use crate::index::gist;
use crate::index::{Concordance, Scanned, Word};
use crate::past::Divergence;
use crate::question::{About, Mark, Question};

/// What is stored of a [`Workspace`].
#[derive(Serialize, Deserialize)]
pub struct Memento {
    /// By shelf, if it was searched.
    words: [Option<Vec<Scanned>>; 2],
    horizons: horizon::Stored,
    gists: gist::Digests,
    divergence: Option<Divergence>,
    losses: BTreeMap<Word, u64>,
    derived: Recalled,
    today: String,
}

/// The derived answers of an earlier run, each with what it rested on. The answers are not kept, so
/// one that may have changed counts as changed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recalled(Vec<(Mark, Box<[Mark]>)>);

impl Recalled {
    /// Forgets what rests on `questions`, and returns the marks of all that may have changed.
    pub fn outdate(&mut self, questions: &FxHashSet<Question>) -> FxHashSet<Mark> {
        let mut all = FxHashSet::from_iter(questions.iter().map(|it| it.mark()));
        let mut latest = all.clone();
        while !latest.is_empty() {
            let outdated =
                self.0.extract_if(.., |(_, marks)| marks.iter().any(|it| latest.contains(it)));
            latest = outdated.map(|it| it.0).collect();
            all.extend(&latest);
        }
        all
    }

    /// Only those that some file rests on, and each once.
    fn needed_by(mut self, mut latest: FxHashSet<Mark>) -> Self {
        let mut needed = Vec::new();
        while !latest.is_empty() {
            let first = needed.len();
            needed.extend(self.0.extract_if(.., |it| latest.contains(&it.0)));
            latest = needed[first..].iter().flat_map(|it| &it.1).copied().collect();
        }
        needed.sort_unstable();
        needed.dedup();
        Self(needed)
    }
}

impl Workspace {
    /// Gives up all that it has worked out. `asked` has what the files rest on.
    pub fn take_memento(&mut self, asked: impl Iterator<Item = Mark>) -> Memento {
        let mut index = std::mem::take(&mut self.index);
        let words =
            std::mem::take(&mut index.words).map(|it| it.into_inner().map(Concordance::into_files));
        let horizons = index.horizons.stored();
        self.index.gists = std::mem::take(&mut index.gists);
        drop(index);
        let mut derived = std::mem::take(&mut self.recalled);
        derived.0.extend(std::mem::take(&mut self.derivations).into_marks());
        let keys = FxHashSet::from_iter(derived.0.iter().map(|it| it.0));
        Memento {
            words,
            horizons,
            gists: std::mem::take(&mut self.index.gists.digests()),
            divergence: self.past.divergence(self.listing.snapshot()),
            losses: self.past.digests(self.listing.snapshot()),
            derived: derived.needed_by(asked.filter(|it| keys.contains(it)).collect()),
            today: self.today.to_string(),
        }
    }

    /// Takes on what an earlier run knew of the files. Returns the questions that have other
    /// answers now, even if no file has changed.
    pub fn recall(
        &mut self,
        Memento { words, horizons, gists, divergence, losses, derived, today }: Memento,
        since: &Difference,
    ) -> Vec<Question> {
        self.index.words =
            words.map(|it| it.map(Concordance::new).map_or_else(Default::default, Into::into));
        self.index.horizons = Horizons::restored(horizons);
        *self.index.gists.digests() = gists;
        self.recalled = derived;
        self.listing.mark_all_read();
        self.past.recall(
            self.listing.snapshot(),
            divergence,
            &Vec::from_iter(since.uris().map(|it| &**it)),
        );
        let now = self.past.digests(self.listing.snapshot());
        let mut changed = Vec::from_iter((today != self.today.to_string()).then_some(About::Today));
        for (&word, digest) in losses.iter().chain(&now) {
            let both = losses.get(&word).zip(now.get(&word));
            changed.extend((both != Some((digest, digest))).then_some(About::Losses(word)));
            changed.extend(both.is_none().then_some(About::Lost(word)));
        }
        changed.into_iter().map(Question::from).collect()
    }
}
