//! Keeps a tree current as its files change.

mod batch;
mod feed;

use std::path::Path;
use std::time::{Duration, Instant};

use entailer_workspace::error::Error;
use entailer_workspace::listing::{Edit, Snapshot};
use entailer_workspace::{config, ignores};

use self::batch::{Batch, Touch};
use self::feed::Feed;
use crate::tree::Update;
use crate::{Changes, Options, Tree};
use entailer_workspace::Workspace;

/// How often to look at what sends no events: the date, git's index, and settings above the root.
const TICK: Duration = Duration::from_millis(500);

/// Polling rests this many times as long as a scan takes.
const POLLING_REST: u32 = 4;

#[derive(Debug)]
pub enum Event {
    /// One revision. `started` is when the first of its changes was noticed.
    Changed { changes: Changes, started: Instant },
    /// Something that the user should know. Watching goes on.
    Notice(String),
}

pub struct Watcher {
    tree: Tree,
    options: Options,
    feed: Feed,
    next_tick: Instant,
    config_error: Option<Error>,
    notice: Option<String>,
}

impl Watcher {
    /// Reads the tree. Each folder is watched before it is listed, so no change is missed.
    pub fn open(dir: &Path, options: Options) -> Result<(Self, Changes), Error> {
        Self::read(Snapshot::of_project(dir, options.ceiling.as_deref())?, options)
    }

    /// As [`Self::open`], for a folder whose files may be edited in memory already.
    pub fn read(snapshot: Snapshot, options: Options) -> Result<(Self, Changes), Error> {
        let feed = Feed::new();
        let (mut tree, changes) = Tree::read_observed(snapshot, &options, &feed)?;
        tree.prepare_for_updates();
        let next_tick = Instant::now() + TICK;
        Ok((Self { tree, options, feed, next_tick, config_error: None, notice: None }, changes))
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Why the settings as they are written now are not the ones in force.
    pub fn settings_error(&self) -> Option<&Error> {
        self.config_error.as_ref()
    }

    /// Edits paths in memory, as one revision. The disk shows through everywhere else.
    pub fn edit<P: AsRef<str>>(
        &mut self,
        edits: impl IntoIterator<Item = (P, Edit)>,
    ) -> Result<Changes, Error> {
        let (mut next, mut batch) = (self.tree.snapshot().clone(), Batch::default());
        for (path, edit) in edits {
            let uri = next.edit(path.as_ref(), edit)?;
            batch
                .touched
                .insert(self.tree.workspace.listing.outermost_change(&uri, &next), Touch::Content);
        }
        self.tree.workspace.listing.switch(next);
        self.apply(batch)
    }

    /// Waits for a document to change, or for a notice. It fails only if the root has gone.
    #[expect(clippy::should_implement_trait, reason = "it never ends, so it is no iterator")]
    pub fn next(&mut self) -> Result<Event, Error> {
        loop {
            if let Some(event) = self.next_within(TICK)? {
                return Ok(event);
            }
        }
    }

    /// As [`Self::next`], but gives up once `patience` has passed.
    pub fn next_within(&mut self, patience: Duration) -> Result<Option<Event>, Error> {
        let deadline = Instant::now() + patience;
        loop {
            if let Some(notice) = self.notice.take().or_else(|| self.feed.take_notice()) {
                return Ok(Some(Event::Notice(notice)));
            }
            if Instant::now() >= deadline {
                return Ok(None);
            }
            let batch = Batch::gather(
                &self.feed,
                &self.tree.workspace.listing,
                deadline.min(self.next_tick),
            );
            let started = batch.started.unwrap_or_else(Instant::now);
            let changes = self.apply(batch)?;
            if !changes.is_empty() {
                return Ok(Some(Event::Changed { changes, started }));
            }
        }
    }

    fn apply(&mut self, mut batch: Batch) -> Result<Changes, Error> {
        let began = Instant::now();
        let is_tick = began >= self.next_tick;
        let is_poll = is_tick && self.feed.is_polling();
        if is_tick || batch.touched.contains_key(config::FILE_NAME) {
            let has_changed =
                self.refresh_config() | self.tree.workspace.listing.refresh_inherited();
            batch.needs_rescan |= has_changed || is_poll;
        }

        // While git rewrites its index there may be none to read. The next round will tell.
        if let Ok(next) = self.tree.snapshot().clone().with_index() {
            let retracked = self.tree.workspace.listing.switch(next).into_iter();
            retracked.for_each(|uri| _ = batch.touched.entry(uri).or_insert(Touch::Attributes));
        }

        let mut update = Update::new(&mut self.tree);
        if is_tick {
            update.move_to(self.options.today());
        }
        // A folder is unwatched for a moment while it is listed again, so all of it is suspect.
        let touched = batch.touched.keys().map(|uri| ignores::reach(uri));
        update.relist(&touched.chain(batch.needs_rescan.then_some("")).collect(), &self.feed);
        let changes = update.finish(|uri| batch.touched.get(uri) == Some(&Touch::Content))?;

        if is_tick {
            let rest = if is_poll { began.elapsed() * POLLING_REST } else { TICK };
            self.next_tick = Instant::now() + rest.max(TICK);
        }
        Ok(changes)
    }

    /// Whether other settings are now in force.
    fn refresh_config(&mut self) -> bool {
        let Workspace { config, listing, .. } = &mut self.tree.workspace;
        match config.follow(|| listing.snapshot().config()) {
            Ok(has_changed) => {
                self.config_error = None;
                has_changed
            }
            Err(error) => {
                if self.settings_error().map(Error::to_string) != Some(error.to_string()) {
                    self.notice = Some(format!("{error} (the last good settings stay in force)"));
                }
                self.config_error = Some(error);
                false
            }
        }
    }
}

#[cfg(test)]
mod tests;
