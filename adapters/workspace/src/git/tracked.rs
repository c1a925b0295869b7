//! What git's index says of the files on disk: which are the project's, and which are not as they seem.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use entailer_base::uri;
use entailer_logic::Name;
use gix::ObjectId;
use gix::index::entry::{Flags, Mode, Stat};
use rustc_hash::FxHashMap;

use super::{Checkout, Store, Timeline};
use crate::error::Error;
use crate::listing::Kind;
use crate::text::Unreadable;

pub struct Tracked {
    store: Arc<Store>,
    /// The root's uri from the top of the repository.
    prefix: Name,
    index: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    /// By uri from the root, in order.
    entries: Vec<Entry>,
    /// By folder, the names of which the disk may not tell the truth.
    disguised: FxHashMap<Name, BTreeSet<Name>>,
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    uri: Name,
    pub id: ObjectId,
    /// A submodule is a folder.
    pub kind: Kind,
    /// A sparse checkout may leave it out.
    pub is_sparse: bool,
    pub is_unmerged: bool,
    stat: Stat,
}

impl Tracked {
    /// `None` if no repository has `root`. Nothing outside `ceiling` is opened.
    pub fn around(root: &Path, ceiling: Option<&Path>) -> Result<Option<Self>, Error> {
        let is_allowed = |path: &Path| ceiling.is_none_or(|ceiling| path.starts_with(ceiling));
        let mut folders = root.ancestors().take_while(|it| is_allowed(it));
        let Some(top) = folders.find(|it| it.join(".git").exists()) else { return Ok(None) };
        if gix::discover::is_git(&top.join(".git")).is_err() {
            return Ok(None);
        }
        let git = gix::open_opts(top, gix::open::Options::isolated()).map_err(|cause| {
            Error::Git(format!("cannot open the git repository at {}: {cause}", top.display()))
        })?;
        let is_within = git.common_dir().canonicalize().is_ok_and(|it| is_allowed(&it));
        let Some(prefix) = uri::of(top, root).filter(|_| is_within) else { return Ok(None) };
        Self::read(Store::new(git), prefix).map(Some)
    }

    /// A folder of which git knows nothing only happens to lie in a repository.
    pub fn knows_the_root(&self) -> bool {
        self.prefix.is_empty() || !self.entries.is_empty()
    }

    /// The index as it is now, if it has been written since.
    pub fn refreshed(&self) -> Result<Option<Self>, Error> {
        let is_stale = stamp(&self.index) != self.stamp;
        is_stale.then(|| Self::read(Arc::clone(&self.store), self.prefix.clone())).transpose()
    }

    fn read(store: Arc<Store>, prefix: Name) -> Result<Self, Error> {
        let (index, hash) = store.with(|git| (git.index_path(), git.object_hash()));
        let stamp = stamp(&index);
        let file = gix::index::File::at_or_default(&index, hash, true, Default::default());
        let file = file.map_err(|cause| {
            Error::Git(format!("cannot read {}: {cause}; `git status` says more", index.display()))
        })?;
        let mut entries = Vec::with_capacity(file.entries().len());
        for entry in file.entries() {
            let path = String::from_utf8_lossy(entry.path(&file));
            let mut add = |path: &str, id, kind| {
                entries.extend(uri::below(&prefix, path).map(|uri| Entry {
                    uri: uri.into(),
                    id,
                    kind,
                    is_sparse: entry.flags.contains(Flags::SKIP_WORKTREE),
                    is_unmerged: entry.stage_raw() != 0,
                    stat: entry.stat,
                }));
            };
            match entry.mode {
                // A sparse index has one entry for a whole folder that is left out.
                Mode::DIR => Checkout::new(&store, entry.id, Name::default())
                    .each_file(&mut |uri, id, kind| add(&[&*path, uri].concat(), id, kind)),
                Mode::COMMIT => add(&path, entry.id, Kind::Folder),
                Mode::SYMLINK => add(&path, entry.id, Kind::Symlink),
                _ => add(&path, entry.id, Kind::File),
            }
        }
        entries.sort_by(|a, b| a.uri.cmp(&b.uri));
        entries.dedup_by(|a, b| a.uri == b.uri);
        let disguised = disguised(&entries);
        Ok(Self { store, prefix, index, stamp, entries, disguised })
    }

    pub fn timeline(&self) -> Timeline {
        Timeline { store: Arc::clone(&self.store), prefix: self.prefix.clone() }
    }

    /// Whether a file is surely as git last saw it. One that was written in the same tick as the
    /// index may have been written again.
    pub fn is_untouched(&self, entry: &Entry, now: Stat) -> bool {
        let traits = |it: Stat| (it.size, it.mtime, it.ctime);
        let written = SystemTime::from(now.mtime.max(now.ctime));
        traits(now) == traits(entry.stat) && self.stamp.is_some_and(|(_, index)| written < index)
    }

    pub fn entry(&self, uri: &str) -> Option<&Entry> {
        self.from(uri).filter(|entry| entry.uri == uri)
    }

    /// Whether git tracks anything within this folder.
    pub fn fills(&self, folder: &str) -> bool {
        let prefix = uri::join(folder, "");
        self.from(&prefix).is_some_and(|entry| entry.uri.starts_with(&*prefix))
    }

    fn from(&self, uri: &str) -> Option<&Entry> {
        self.entries.get(self.entries.partition_point(|entry| *entry.uri < *uri))
    }

    /// Whether `uri` is a submodule, or within one.
    pub fn is_in_submodule(&self, uri: &str) -> bool {
        let mut paths = std::iter::once(uri).chain(uri::ancestors(uri));
        paths.any(|path| self.entry(path).is_some_and(|entry| entry.kind == Kind::Folder))
    }

    /// The names in a folder that may be left out, or be links that were checked out as files.
    pub fn disguised_in(&self, folder: &str) -> impl Iterator<Item = &Name> {
        self.disguised.get(folder).into_iter().flatten()
    }

    /// What a sparse checkout may have left out at `uri`.
    pub fn sparse_kind(&self, uri: &str) -> Option<Kind> {
        let is_sparse = |entry: &Entry| entry.is_sparse;
        match self.entry(uri) {
            Some(entry) => entry.is_sparse.then_some(entry.kind),
            None => {
                let prefix = uri::join(uri, "");
                let first = self.entries.partition_point(|entry| entry.uri < prefix);
                let within = self.entries[first..].iter();
                let has_any = within.take_while(|it| it.uri.starts_with(&*prefix)).any(is_sparse);
                has_any.then_some(Kind::Folder)
            }
        }
    }

    pub fn blob(&self, entry: &Entry, limit: u64) -> Result<Vec<u8>, Unreadable> {
        self.store.blob(entry.id, limit)
    }

    /// The uris of which the two say something else, other than what the file holds.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Name> {
        let state = |it: &Entry| (it.kind, it.is_sparse.then_some(it.id), it.is_unmerged);
        let unmatched = move |one: &'a Self, other: &'a Self| {
            one.entries.iter().filter(move |it| other.entry(&it.uri).map(state) != Some(state(it)))
        };
        unmatched(self, other).chain(unmatched(other, self)).map(|entry| &entry.uri)
    }
}

fn disguised(entries: &[Entry]) -> FxHashMap<Name, BTreeSet<Name>> {
    let mut by_folder = FxHashMap::<Name, BTreeSet<Name>>::default();
    for entry in entries.iter().filter(|it| it.is_sparse || it.kind == Kind::Symlink) {
        let way = std::iter::once(&*entry.uri).chain(uri::ancestors(&entry.uri));
        for (folder, name) in way.filter(|it| !it.is_empty()).map(uri::split) {
            if !by_folder.entry(folder.into()).or_default().insert(name.into()) {
                break;
            }
        }
    }
    by_folder
}

fn stamp(index: &Path) -> Option<(u64, SystemTime)> {
    let metadata = index.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
