//! The commits that lead to a folder as it is, by their first parents.

use std::sync::Arc;

use entailer_logic::Name;
use gix::ObjectId;

use super::{Checkout, Store};

#[derive(Clone)]
pub struct Timeline {
    pub(super) store: Arc<Store>,
    /// The folder's uri from the top of the repository.
    pub(super) prefix: Name,
}

impl Timeline {
    pub fn head(&self) -> Option<ObjectId> {
        self.store.with(|git| Some(git.head_id().ok()?.detach()))
    }

    pub fn checkout(&self, commit: ObjectId) -> Option<Checkout> {
        let tree =
            self.store.with(|git| Some(git.find_commit(commit).ok()?.tree_id().ok()?.detach()));
        Some(Checkout::new(&self.store, tree?, self.prefix.clone()))
    }

    /// `tip` and its ancestors, newest first, as far as this clone has them.
    pub fn ancestry(&self, tip: ObjectId) -> impl Iterator<Item = ObjectId> {
        let cut = self.cut();
        std::iter::successors(Some(tip), move |&commit| {
            let parent = |git: &gix::Repository| {
                Some(git.find_commit(commit).ok()?.parent_ids().next()?.detach())
            };
            self.store.with(parent).filter(|_| !cut.contains(&commit))
        })
    }

    /// The commits whose parents a shallow clone leaves out.
    pub fn cut(&self) -> Vec<ObjectId> {
        let commits = self.store.with(|git| git.shallow_commits().ok().flatten());
        commits.map(|it| it.iter().copied().collect()).unwrap_or_default()
    }
}
