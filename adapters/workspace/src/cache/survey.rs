//! The version of each entry of a tree. That of a file is git's name for its content, so a commit
//! and its checkout share one entry.

use std::time::{Duration, SystemTime};

use entailer_logic::Name;
use gix::index::entry::Stat;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::git;
use crate::index::gist::digest;
use crate::listing::{Entry, Kind, Listing};
use crate::text::MAX_SEARCHED_BYTES;

/// Within one tick of the coarsest file system, a second write may leave no trace.
const TICK: Duration = Duration::from_secs(2);

/// In the order of their uris.
#[derive(Default, Serialize, Deserialize)]
pub struct Survey(Vec<Version>);

#[derive(Serialize, Deserialize)]
struct Version {
    uri: Name,
    kind: Kind,
    is_aside: bool,
    /// `None` equals nothing.
    content: Option<u64>,
    /// On disk. One blob may be checked out as an LFS pointer, or as what that stands for.
    size: Option<u32>,
    /// A hash of the times and the inode, while which the content stays.
    stamp: Option<u64>,
}

/// What tells one survey from a later one.
#[derive(Default)]
pub struct Difference {
    /// Files that are what they were, but for their content.
    pub edited: Vec<Entry>,
    pub went: Vec<Entry>,
    pub came: Vec<Entry>,
    /// Whether something has been put aside, or taken back.
    pub is_reshelved: bool,
}

impl Survey {
    /// A file is read only if neither git's index nor `earlier` vouches for it.
    pub fn take(listing: &Listing, mut entries: Vec<Entry>, earlier: &Self) -> Self {
        entries.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let settled = SystemTime::now() - TICK;
        let version = |entry: Entry| {
            let earlier = earlier.get(&entry.0);
            Version::of(listing, entry, earlier, settled)
        };
        Self(entries.into_par_iter().map(version).collect())
    }

    /// Gives no version to a file that failed to be read, or that changed while the run read it.
    pub fn confirm(&mut self, listing: &Listing) {
        let settled = SystemTime::now() - TICK;
        self.0.par_iter_mut().filter(|it| it.kind == Kind::File).for_each(|version| {
            let now = Version::of(listing, version.entry(), Some(version), settled);
            let is_untouched = version.stamp.is_none() || version.stamp == now.stamp;
            if !is_untouched || !version.has_content_of(&now) || listing.has_failed(&version.uri) {
                version.content = None;
            }
        });
    }

    pub fn until(&self, later: &Self) -> Difference {
        let mut difference = Difference::default();
        let mut old = self.0.iter().peekable();
        for new in &later.0 {
            difference.went.extend(
                std::iter::from_fn(|| old.next_if(|it| it.uri < new.uri)).map(Version::entry),
            );
            let old = old.next_if(|it| it.uri == new.uri);
            difference.is_reshelved |= old.is_some_and(|it| it.is_aside != new.is_aside);
            match old.filter(|it| (it.kind, it.is_aside) == (new.kind, new.is_aside)) {
                Some(old) if old.has_content_of(new) => {}
                Some(_) if new.kind == Kind::File => difference.edited.push(new.entry()),
                _ => {
                    difference.went.extend(old.map(Version::entry));
                    difference.came.push(new.entry());
                }
            }
        }
        difference.went.extend(old.map(Version::entry));
        difference
    }

    fn get(&self, uri: &Name) -> Option<&Version> {
        self.0.binary_search_by(|it| it.uri.cmp(uri)).ok().map(|at| &self.0[at])
    }
}

impl Difference {
    pub fn uris(&self) -> impl Iterator<Item = &Name> {
        self.edited.iter().chain(&self.went).chain(&self.came).map(|it| &it.0)
    }
}

impl Version {
    fn of(
        listing: &Listing,
        (uri, kind): Entry,
        earlier: Option<&Self>,
        settled: SystemTime,
    ) -> Self {
        let files = listing.snapshot();
        let (id, stat) = if kind == Kind::File { files.glance(&uri) } else { (None, None) };
        // Elsewhere, a file keeps no time of change that a program cannot set.
        let id = id.filter(|_| cfg!(unix) || stat.is_none());
        let is_settled =
            |it: &Stat| cfg!(unix) && SystemTime::from(it.mtime.max(it.ctime)) < settled;
        let state = (files.leaves_out(&uri), files.is_unmerged(&uri));
        let stamp = stat.filter(is_settled).map(|it| digest(&(it, state)));
        let content = match (kind, earlier) {
            (Kind::File, Some(earlier))
                if stamp.is_some() && stamp == earlier.stamp && earlier.content.is_some() =>
            {
                earlier.content
            }
            // With nothing to compare it to, a file that git does not know is not worth a reading.
            (Kind::File, None) if id.is_none() && stamp.is_some() => stamp,
            (Kind::File, _) => {
                let read = || git::blob_id(&files.bytes_up_to(&uri, MAX_SEARCHED_BYTES).ok()?);
                id.or_else(read).map(|id| digest(&(id.as_bytes(), state)))
            }
            (Kind::Folder, _) => {
                let rules = listing.folder(&uri).map(|it| it.ignore_rules());
                Some(digest(&(rules, listing.failure(&uri).map(ToString::to_string))))
            }
            (Kind::Symlink, _) => Some(digest(&files.link(&uri))),
            (Kind::Special | Kind::Misnamed, _) => Some(0),
        };
        Self {
            is_aside: listing.is_aside(&uri),
            uri,
            kind,
            content,
            size: stat.map(|it| it.size),
            stamp,
        }
    }

    fn entry(&self) -> Entry {
        (self.uri.clone(), self.kind)
    }

    fn has_content_of(&self, other: &Self) -> bool {
        let has_size = self.size.zip(other.size).is_none_or(|(a, b)| a == b);
        self.content.is_some() && self.content == other.content && has_size
    }
}
