//! What the tree once had: the names and paths that an uncommitted change, or a commit, took away.

mod eras;
mod step;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use entailer_base::uri;
use entailer_report::{History, Lack};
use rustc_hash::{FxHashMap, FxHashSet};

use self::eras::Eras;
use self::step::{Haul, Search, Step, files_of};
pub use self::step::{Loss, Moment, Sieve};
use crate::git::ObjectId;
use crate::index::Word;
use crate::listing::Listing;
use crate::listing::Snapshot;
use crate::question::{About, Question};
use entailer_logic::Name;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

pub struct Past {
    sieve: Sieve,
    /// Otherwise only the change that is being checked counts.
    has_commits: bool,
    /// Worked out for the first question.
    memory: OnceLock<Memory>,
}

/// Oldest first.
type Losses = FxHashMap<Word, Vec<Loss>>;

#[derive(Default)]
struct Memory {
    footing: Footing,
    eras: Eras,
    committed: Losses,
    change: Option<Arc<Step>>,
    uncommitted: Haul,
    /// Those, by word.
    fresh: Losses,
}

/// While it stays, only the files that are touched can lose anything.
#[derive(Default, PartialEq)]
struct Footing {
    origin: Option<ObjectId>,
    head: Option<ObjectId>,
    root: PathBuf,
}

/// The files are those of a commit, but for these paths.
#[derive(Clone, Serialize, Deserialize)]
pub struct Divergence {
    commit: Box<[u8]>,
    paths: Vec<Name>,
}

impl Past {
    pub fn new(sieve: Sieve, has_commits: bool) -> Self {
        Self { sieve, has_commits, memory: OnceLock::new() }
    }

    fn memory(&self, files: &Snapshot) -> &Memory {
        self.memory.get_or_init(|| {
            let mut memory = Memory::default();
            memory.follow(files, &[""], None, self);
            memory
        })
    }

    /// Newest first.
    pub fn losses(&self, files: &Snapshot, word: Word) -> impl Iterator<Item = &Loss> {
        let Memory { committed, fresh, .. } = self.memory(files);
        [fresh, committed]
            .into_iter()
            .filter_map(move |it| it.get(&word))
            .flat_map(|it| it.iter().rev())
    }

    /// How far back it reaches.
    pub fn history(&self, files: &Snapshot) -> History {
        let Memory { footing, eras, uncommitted, .. } = self.memory(files);
        let lack = if self.has_commits { Lack::NoGit } else { Lack::Declined };
        let era = eras.until(footing.origin).next();
        let mut history = era.map_or(History { commits: 0, lack: Some(lack) }, |it| it.history);
        history.lack = uncommitted.lacks_a_file.then_some(Lack::Partial).or(history.lack);
        history
    }

    /// Takes in that `regions` or the commit may have changed, and returns the questions that this
    /// bears on.
    pub fn refresh(&mut self, listing: &Listing, regions: &[&str]) -> Vec<Question> {
        let Some(mut memory) = self.memory.take() else { return Vec::new() };
        // Otherwise the regions leave out files that nobody has read.
        let known = listing.is_all_read().then(|| memory.divergence()).flatten();
        let words = memory.follow(listing.snapshot(), regions, known, self);
        self.memory = memory.into();
        words
            .into_iter()
            .flat_map(|it| [About::Losses(it), About::Lost(it)])
            .map(Question::from)
            .collect()
    }

    pub fn divergence(&self, files: &Snapshot) -> Option<Divergence> {
        self.memory(files).divergence()
    }

    /// Spares a walk of the whole tree, of which only `regions` have changed since it was `known`.
    pub fn recall(&mut self, files: &Snapshot, known: Option<Divergence>, regions: &[&str]) {
        if self.memory.get().is_none() {
            let mut memory = Memory::default();
            memory.follow(files, regions, known, self);
            self.memory = memory.into();
        }
    }

    /// For each word that has losses, a digest of them that another run would share.
    pub fn digests(&self, files: &Snapshot) -> BTreeMap<Word, u64> {
        let (Memory { committed, fresh, .. }, lack) =
            (self.memory(files), self.history(files).lack);
        let digest = |&word| {
            let losses =
                Vec::from_iter(self.losses(files, word).map(|it| (&it.name, &it.uri, it.ends())));
            (word, FxBuildHasher.hash_one((losses, lack == Some(Lack::Partial))))
        };
        committed.keys().chain(fresh.keys()).map(digest).collect()
    }
}

impl Memory {
    fn divergence(&self) -> Option<Divergence> {
        let commit =
            self.footing.origin.filter(|_| !self.uncommitted.lacks_a_file)?.as_bytes().into();
        Some(Divergence {
            commit,
            paths: self.uncommitted.losses.iter().map(|it| it.uri.clone()).collect(),
        })
    }

    /// Returns the words whose losses are other than before.
    fn follow(
        &mut self,
        files: &Snapshot,
        regions: &[&str],
        known: Option<Divergence>,
        &Past { sieve, has_commits, .. }: &Past,
    ) -> FxHashSet<Word> {
        const MOST_REGIONS: usize = 256;
        let mut regions = BTreeSet::from_iter(regions.iter().copied().map(Name::from));
        let origin = files.base().unwrap_or(files).origin();
        // A folder is compared as it is, and not as the commit that it may be a checkout of.
        let origin = origin.filter(|_| !files.base().is_some_and(Snapshot::is_on_disk));
        let tip = origin.as_ref().map(|(_, commit)| *commit);
        let footing = Footing { origin: tip, head: files.commit(), root: files.root().into() };
        let mut changed = FxHashSet::default();
        if let Some((timeline, tip)) = origin.as_ref().filter(|_| has_commits) {
            self.eras.learn(timeline, *tip, sieve);
        }
        if tip != self.footing.origin {
            changed.extend(self.move_to(tip));
        }
        if footing != self.footing || self.change.is_none() && files.base().is_some() {
            let before = origin.and_then(|(timeline, tip)| files_of(&timeline, tip));
            let before = before.or_else(|| files.base().cloned());
            self.change = before.map(|it| Arc::new(Step::Uncommitted(it.into())));
            (self.footing, self.uncommitted) = (footing, Haul::default());
            let known = known.filter(|it| tip.is_some_and(|tip| *tip.as_bytes() == *it.commit));
            regions.extend(known.map_or_else(|| vec![Name::default()], |it| it.paths));
        }
        if regions.is_empty() {
            return changed;
        }
        if regions.len() > MOST_REGIONS || regions.contains("") {
            regions = [Name::default()].into();
        }
        let haul = &mut self.uncommitted;
        haul.losses
            .retain(|it| !regions.iter().any(|at| it.uri == *at || uri::is_under(&it.uri, at)));
        if let Some(step) = &self.change
            && let Step::Uncommitted(old) = &**step
        {
            let mut search = Search { sieve, step, old, new: files, haul };
            regions.iter().for_each(|region| search.region(region));
        }
        haul.losses.sort_by(|a, b| (&a.uri, &a.name).cmp(&(&b.uri, &b.name)));
        haul.losses.dedup();
        changed.extend(replace(&mut self.fresh, by_word(haul.losses.iter())));
        changed
    }

    fn move_to(&mut self, tip: Option<ObjectId>) -> Vec<Word> {
        let era = self.eras.until(tip).next();
        if let Some(era) =
            era.filter(|it| it.earlier.is_some() && it.earlier == self.footing.origin)
        {
            let added = by_word(era.losses.iter());
            let words = Vec::from_iter(added.keys().copied());
            added
                .into_iter()
                .for_each(|(word, it)| self.committed.entry(word).or_default().extend(it));
            return words;
        }
        let eras = Vec::from_iter(self.eras.until(tip));
        replace(&mut self.committed, by_word(eras.iter().rev().flat_map(|it| &it.losses)))
    }
}

fn by_word<'a>(losses: impl Iterator<Item = &'a Loss>) -> Losses {
    let mut all = Losses::default();
    losses.for_each(|it| all.entry(Word::of(&it.name)).or_default().push(it.clone()));
    all
}

/// Returns the words at which the two differ.
fn replace(old: &mut Losses, new: Losses) -> Vec<Word> {
    let words = old.keys().chain(new.keys()).filter(|it| old.get(it) != new.get(it));
    let words = words.copied().collect();
    *old = new;
    words
}
