//! Snapshots as successive revisions of one session.

use entailer_adapters::git::{Edit, Snapshot};
use entailer_adapters::{Changes, Error as TreeError, Options, Tree};
use entailer_session::{Comparison, Session, Survey, Texts};

use crate::Error;
use crate::args::Common;

pub(crate) struct Series {
    pub tree: Tree,
    pub session: Session,
}

/// A revision that the session has passed through.
#[derive(Clone)]
pub(crate) struct Past {
    pub snapshot: Snapshot,
    pub survey: Survey,
}

impl Past {
    pub fn empty() -> Self {
        Self { snapshot: Snapshot::empty(), survey: Survey::default() }
    }
}

impl Series {
    /// Starts at `base`, beside any facts in `prelude`. A note says if its settings were set aside.
    pub fn start(
        base: Snapshot,
        options: &Options,
        mut prelude: Changes,
        common: &Common,
    ) -> Result<(Self, Option<String>), Error> {
        let ((tree, changes), note) = leniently(base, |base| Tree::read(base, options.clone()))?;
        prelude.extend(changes);
        let session = crate::tree::first_revision(&tree, prelude, common)?;
        Ok((Self { tree, session }, note))
    }

    /// Returns whether any facts changed.
    pub fn step_to(&mut self, next: Snapshot) -> Result<bool, Error> {
        let changes = self.tree.step_to(next)?;
        self.revise(changes)
    }

    /// Steps to a revision that is only there to be compared with.
    pub fn step_to_base(&mut self, base: Snapshot) -> Result<(), Error> {
        let (changes, _) = leniently(base, |base| self.tree.step_to(base))?;
        self.revise(changes).map(drop)
    }

    pub fn revise(&mut self, changes: Changes) -> Result<bool, Error> {
        Ok(!changes.is_empty() && self.session.revise(changes).map(|_| true)?)
    }

    /// Fails if a partial clone lacks anything of this revision that was asked for.
    pub fn require_contents(&self) -> Result<(), TreeError> {
        self.tree.snapshot().lacking().first().map_or(Ok(()), |uri| Err(Snapshot::lacks(uri)))
    }

    pub fn now(&self) -> Past {
        Past { snapshot: self.tree.snapshot().clone(), survey: self.session.survey() }
    }

    pub fn since(&self, past: &Past) -> Result<Comparison, Error> {
        let texts =
            Texts { base: &|uri| past.snapshot.source(uri), head: &|uri| self.tree.source(uri) };
        Ok(self.session.compare(&past.survey, texts)?)
    }
}

pub(super) fn is_about_settings(error: &TreeError) -> bool {
    matches!(error, TreeError::Config { .. } | TreeError::File { .. })
}

/// Broken settings in a base must not block the change that mends them.
fn leniently<T>(
    mut base: Snapshot,
    mut read: impl FnMut(Snapshot) -> Result<T, TreeError>,
) -> Result<(T, Option<String>), TreeError> {
    match read(base.clone()) {
        Err(error) if is_about_settings(&error) => {
            base.edit("entailer.toml", Edit::write(""))?;
            Ok((read(base)?, Some(format!("The base was read without its settings: {error}"))))
        }
        result => Ok((result?, None)),
    }
}
