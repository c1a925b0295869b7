//! The operating system's file events.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use entailer_workspace::listing::Observer;
use notify::{ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher, WatcherKind};

type Report = notify::Result<notify::Event>;

pub(super) struct Feed {
    state: Mutex<State>,
    reports: Mutex<Receiver<Report>>,
    /// Keeps the channel open while polling.
    pub sender: Sender<Report>,
}

#[derive(Default)]
struct State {
    /// `None` once events have failed us, and the tree has to be polled.
    watcher: Option<RecommendedWatcher>,
    covers_tree: bool,
    notice: Option<String>,
}

impl Feed {
    pub fn new() -> Self {
        let (sender, reports) = mpsc::channel();
        let feed = Self { state: Mutex::default(), reports: Mutex::new(reports), sender };
        // Reads are left out, or our own would wake us. The close of a write ends a save.
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = notify::Config::default().with_follow_symlinks(false).with_event_kinds(kinds);
        match RecommendedWatcher::new(feed.sender.clone(), config) {
            Ok(watcher) => lock(&feed.state).watcher = Some(watcher),
            Err(error) => feed.fall_back(&error),
        }
        feed
    }

    /// Whether the end of each write is reported.
    pub fn reports_closes() -> bool {
        RecommendedWatcher::kind() == WatcherKind::Inotify
    }

    pub fn next_before(&self, deadline: Instant) -> Option<Report> {
        lock(&self.reports).recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
    }

    pub fn is_polling(&self) -> bool {
        lock(&self.state).watcher.is_none()
    }

    pub fn take_notice(&self) -> Option<String> {
        lock(&self.state).notice.take()
    }

    /// Gives up every watch, since some folders would be blind, and other programs need them too.
    pub fn fall_back(&self, error: &notify::Error) {
        let cause = match error.kind {
            ErrorKind::MaxFilesWatch => {
                "the system has no file watches left (raise fs.inotify.max_user_watches)".to_owned()
            }
            _ => format!("file events are not available ({error})"),
        };
        let notice = Some(format!("{cause}; polling for changes instead"));
        *lock(&self.state) = State { notice, ..State::default() };
    }
}

impl Observer for Feed {
    fn entering(&self, folder: &Path) {
        let mut state = lock(&self.state);
        let State { watcher: Some(watcher), covers_tree: covers_tree @ false, .. } = &mut *state
        else {
            return;
        };
        // On macOS and Windows one watch covers a tree for free, and many are slow.
        *covers_tree = matches!(
            RecommendedWatcher::kind(),
            WatcherKind::Fsevent | WatcherKind::ReadDirectoryChangesWatcher
        );
        let mode =
            if *covers_tree { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        let result = watcher.watch(folder, mode);
        drop(state);
        // A folder that has gone, or that we may not read, is the listing's to report.
        if let Err(error) = result
            && !matches!(error.kind, ErrorKind::PathNotFound)
            && folder.read_dir().is_ok()
        {
            self.fall_back(&error);
        }
    }

    fn leaving(&self, folder: &Path) {
        if let State { watcher: Some(watcher), covers_tree: false, .. } = &mut *lock(&self.state) {
            // The watch of a deleted folder has gone with it.
            let _ = watcher.unwatch(folder);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
