//! A tree that is brought up to date when asked, by comparing what the disk says of each file.
//!
//! File events arrive a moment after the write, which is too late for a caller that saves a file
//! and asks at once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use entailer_logic::Name;
use entailer_workspace::error::Error;
use entailer_workspace::listing::{Edit, Entry, Kind, Listing, Snapshot};
use rayon::prelude::*;

use crate::{Changes, Options, Tree};

/// A file may change again within one tick of the clock that stamps it, and keep its stamp.
const FINE_TICK: Duration = Duration::from_millis(20);
const COARSE_TICK: Duration = Duration::from_secs(2);

pub struct Polled {
    tree: Tree,
    stamps: Stamps,
}

/// `None` is a file that is too fresh to tell by its stamp.
type Stamps = BTreeMap<Name, Option<Stamp>>;

#[derive(PartialEq)]
enum Stamp {
    Folder,
    File { length: u64, changed: Duration },
}

impl Polled {
    pub fn open(dir: &Path, options: Options) -> Result<(Self, Changes), Error> {
        let snapshot = Snapshot::of_project(dir, options.ceiling.as_deref())?.with_index()?;
        let stamps = stamps(&snapshot);
        let (tree, changes) = Tree::read(snapshot, options)?;
        Ok((Self { tree, stamps }, changes))
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Reads what has changed since the last time.
    pub fn refresh(&mut self) -> Result<Changes, Error> {
        let (old, new) = (&self.stamps, stamps(&self.tree.snapshot().clone().with_index()?));
        let differs = |uri: &&Name| old.get(*uri) != new.get(*uri) || new.get(*uri) == Some(&None);
        let touched: BTreeSet<&Name> = old.keys().chain(new.keys()).filter(differs).collect();
        let files = self.tree.edit(touched.into_iter().map(|uri| (uri, Edit::Reread)))?;
        self.stamps = new;
        Ok(entailer_facts::merged(files, self.tree.move_to(self.tree.options.today())?))
    }
}

fn stamps(snapshot: &Snapshot) -> Stamps {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let stamp = |(uri, kind): Entry| {
        let of_file = || {
            let metadata = snapshot.root().join(&*uri).symlink_metadata().ok()?;
            let changed = last_change(&metadata)?;
            let tick = if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
            (changed.saturating_add(tick) < now)
                .then_some(Stamp::File { length: metadata.len(), changed })
        };
        let stamp = if kind == Kind::Folder { Some(Stamp::Folder) } else { of_file() };
        (uri, stamp)
    };
    Listing::new(snapshot.clone()).discover("", &()).into_par_iter().map(stamp).collect()
}

/// The time of the last write can be set back, as `cp -p` does, and this one cannot.
#[cfg(unix)]
fn last_change(metadata: &std::fs::Metadata) -> Option<Duration> {
    use std::os::unix::fs::MetadataExt;
    Some(Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn last_change(metadata: &std::fs::Metadata) -> Option<Duration> {
    metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()
}
