//! What the commits before a tree lost, as far back as the budget reaches.
//!
//! A diff over many commits reads each file once, however often it changed. So only the latest
//! commits are taken one by one, and the strides double from there. Which commit of a stride lost a
//! name is worked out only for a name that matters.

use std::sync::Arc;

use entailer_report::{History, Lack};
use rustc_hash::FxHashMap;

use super::step::{Haul, Loss, Search, Sieve, Step, files_of};
use crate::git::{ObjectId, Timeline};

const SINGLE_STEPS: usize = 16;
const MOST_COMMITS: usize = 1024;
const MOST_BYTES: usize = 4 << 20;

/// The losses up to one commit, beyond those of an earlier era.
pub(super) struct Era {
    /// Oldest first.
    pub losses: Vec<Loss>,
    pub earlier: Option<ObjectId>,
    pub history: History,
}

/// By their last commits. A commit whose parent is known adds to that era, so a walk through
/// history pays for each commit once, and forgets nothing on the way.
#[derive(Default)]
pub(super) struct Eras(FxHashMap<ObjectId, Era>);

impl Eras {
    /// That of `tip` first.
    pub fn until(&self, tip: Option<ObjectId>) -> impl Iterator<Item = &Era> {
        std::iter::successors(tip.and_then(|it| self.0.get(&it)), |era| self.0.get(&era.earlier?))
    }

    pub fn learn(&mut self, timeline: &Timeline, tip: ObjectId, sieve: Sieve) {
        if self.0.contains_key(&tip) {
            return;
        }
        let mut haul = Haul { budget: Some(MOST_BYTES), ..Haul::default() };
        let (mut ancestry, mut last, mut commits) = (timeline.ancestry(tip).skip(1), tip, 0);
        let lack = loop {
            let stride = if commits < SINGLE_STEPS { 1 } else { commits };
            let span = Vec::from_iter([last].into_iter().chain(ancestry.by_ref().take(stride)));
            let [newest, .., oldest] = span[..] else {
                break timeline.cut().contains(&last).then_some(Lack::Shallow);
            };
            if haul.is_spent() || commits >= MOST_COMMITS {
                break Some(Lack::Budget);
            }
            let (Some(old), Some(new)) = (files_of(timeline, oldest), files_of(timeline, newest))
            else {
                break Some(Lack::Partial);
            };
            (last, commits) = (oldest, commits + span.len() - 1);
            let step = &Arc::new(Step::Commits(timeline.clone(), span));
            Search { sieve, step, old: &old, new: &new, haul: &mut haul }.region("");
            if let Some(era) = self.0.get(&last) {
                commits += era.history.commits;
                break era.history.lack;
            }
        };
        let history =
            History { commits, lack: haul.lacks_a_file.then_some(Lack::Partial).or(lack) };
        haul.losses.reverse();
        let earlier = self.0.contains_key(&last).then_some(last);
        self.0.insert(tip, Era { losses: haul.losses, earlier, history });
    }
}
