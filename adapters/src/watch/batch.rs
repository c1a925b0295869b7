//! Gathers events into revisions: at once for a save, and as one for a burst.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::listing::Listing;
use entailer_workspace::{config, ignores};
use notify::EventKind;
use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind, RemoveKind, RenameMode};
use rustc_hash::FxHashSet;

use super::feed::Feed;
use crate::tree::is_read_for_itself;

/// The quiet that ends a save.
const QUIET: Duration = Duration::from_millis(1);
/// The quiet that ends a burst grows by this for each path beyond those of a save.
const QUIET_PER_PATH: Duration = Duration::from_millis(10);
const PATHS_OF_A_SAVE: usize = 2;
/// How long to wait for the rest of a save that has visibly not ended.
const LONGEST_QUIET: Duration = Duration::from_millis(100);
/// Some editors move a file away, and then write a new one in its place.
const QUIET_WHILE_UNSETTLED: Duration = Duration::from_millis(25);
/// A tree that never comes to rest still gets revisions.
const LONGEST_BATCH: Duration = Duration::from_secs(2);

/// Git holds this while it changes the work tree.
const GIT_LOCK: &str = ".git/index.lock";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Touch {
    /// Its times or permissions changed.
    Attributes,
    /// It was written, made, moved or removed.
    Content,
}

#[derive(Default)]
pub(super) struct Batch {
    pub touched: BTreeMap<Name, Touch>,
    /// Events were lost, so anything may have changed.
    pub needs_rescan: bool,
    pub started: Option<Instant>,
    /// Files that we read which are open for writing, and may be empty or half written.
    being_written: FxHashSet<Name>,
    /// Files that may be about to come back, and folders that may be filling or emptying.
    unsettled: FxHashSet<Name>,
    /// How many documents, source files and folders were touched. With any, a revision is likely.
    weight: usize,
    checkout: Checkout,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Checkout {
    #[default]
    None,
    Running,
    /// Git has let go of its lock, but its last events may still be on their way.
    Ending,
}

impl Batch {
    /// Waits until `deadline` for a first event, and then for the events to pause.
    pub fn gather(feed: &Feed, listing: &Listing, deadline: Instant) -> Self {
        let mut batch = Self::default();
        let mut until = deadline;
        loop {
            let is_news = match feed.next_before(until) {
                Some(Ok(event)) => batch.add(&event, listing),
                Some(Err(_)) => batch.lose_track(),
                None if batch.weight > 0 && is_git_busy(listing.root()) => {
                    batch.checkout = Checkout::Running;
                    true
                }
                None if batch.checkout == Checkout::Running => {
                    batch.checkout = Checkout::Ending;
                    true
                }
                None => return batch,
            };
            let now = Instant::now();
            if is_news {
                batch.started.get_or_insert(now);
                until = now + batch.quiet();
            }
            if now >= batch.started.map_or(deadline, |started| started + LONGEST_BATCH) {
                return batch;
            }
        }
    }

    /// Whether the event is news. A build's output or a busy log must not hold a save back.
    fn add(&mut self, event: &notify::Event, listing: &Listing) -> bool {
        let mut is_news = event.need_rescan() && self.lose_track();
        for path in &event.paths {
            is_news |= match uri::of(listing.root(), path) {
                Some(uri) if !is_settings(&uri) && listing.is_ignored(&uri) => false,
                Some(uri) => self.touch(uri, event.kind),
                None => path.starts_with(listing.root()) && self.lose_track(),
            };
        }
        is_news
    }

    fn lose_track(&mut self) -> bool {
        self.needs_rescan = true;
        true
    }

    fn touch(&mut self, uri: Name, kind: EventKind) -> bool {
        let touch = match kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
                return self.being_written.remove(&uri);
            }
            EventKind::Access(_) => return false,
            EventKind::Modify(ModifyKind::Metadata(_)) => Touch::Attributes,
            _ => Touch::Content,
        };
        let is_read = is_read_for_itself(&uri) || is_source(&uri) || is_settings(&uri);
        self.weight += usize::from(is_read && !self.touched.contains_key(&uri));
        match kind {
            EventKind::Create(CreateKind::Folder) | EventKind::Remove(RemoveKind::Folder) => {
                self.weight += 1;
                self.unsettled.insert(uri.clone());
            }
            _ if !is_read => {}
            EventKind::Create(_) | EventKind::Modify(ModifyKind::Data(_)) => {
                self.unsettled.remove(&uri);
                self.being_written.insert(uri.clone());
            }
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => {
                self.being_written.remove(&uri);
                self.unsettled.insert(uri.clone());
            }
            EventKind::Modify(ModifyKind::Name(RenameMode::To)) => {
                self.unsettled.remove(&uri);
            }
            _ => {}
        }
        let known = self.touched.get(&uri).copied();
        self.touched.insert(uri, known.map_or(touch, |known| known.max(touch)));
        is_read || known.is_none()
    }

    fn quiet(&self) -> Duration {
        let burst = self.weight.saturating_sub(PATHS_OF_A_SAVE).min(100) as u32;
        let least = match (self.being_written.is_empty(), self.unsettled.is_empty()) {
            _ if self.needs_rescan || self.checkout == Checkout::Ending => LONGEST_QUIET,
            (false, _) if Feed::reports_closes() => LONGEST_QUIET,
            (true, true) if self.checkout == Checkout::None => QUIET,
            _ => QUIET_WHILE_UNSETTLED,
        };
        (QUIET_PER_PATH * burst).clamp(least, LONGEST_QUIET)
    }
}

fn is_source(uri: &str) -> bool {
    entailer_code::Language::of(uri).is_some() || uri.starts_with(config::FOLDER)
}

fn is_settings(uri: &str) -> bool {
    uri == config::FILE_NAME || ignores::reach(uri) != uri
}

/// A lock that has been there for long was left by a crash, or waits for a commit message.
fn is_git_busy(root: &Path) -> bool {
    let modified = root.join(GIT_LOCK).symlink_metadata().and_then(|lock| lock.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < LONGEST_BATCH))
}
