//! The files on disk as git takes them: with those that a sparse checkout leaves out, and with a
//! link where the file system could only store its target in a file.

use std::io::ErrorKind;
use std::path::Path;

use entailer_base::uri;

use super::snapshot::Child;
use super::{Kind, disk};
use crate::git::Entry;
use crate::git::{ObjectId, Tracked, is_blob};
use crate::text::Unreadable;
use gix::index::entry::Stat;
use gix::index::fs::Metadata;

const MAX_TARGET_BYTES: u64 = 4096;

pub(super) struct WorkTree<'a> {
    pub root: &'a Path,
    pub tracked: Option<&'a Tracked>,
}

impl WorkTree<'_> {
    pub fn kind(&self, uri: &str) -> Option<Kind> {
        match disk::kind(&self.root.join(uri)) {
            Some(Kind::File) if self.is_link_in_a_file(uri) => Some(Kind::Symlink),
            None => self.tracked?.sparse_kind(uri),
            kind => kind,
        }
    }

    fn is_link_in_a_file(&self, uri: &str) -> bool {
        let link = self.tracked.and_then(|it| it.entry(uri)).filter(|it| it.kind == Kind::Symlink);
        let target = || disk::read(&self.root.join(uri), MAX_TARGET_BYTES);
        link.is_some_and(|link| target().is_ok_and(|target| is_blob(link.id, &target)))
    }

    /// Whether a sparse checkout has left this file out.
    pub fn leaves_out(&self, uri: &str) -> bool {
        self.tracked.and_then(|it| it.entry(uri)).is_some_and(|it| it.is_sparse)
            && disk::kind(&self.root.join(uri)).is_none()
    }

    /// Whether git's index shows that the file is this blob, so that it need not be read.
    pub fn vouches_for(&self, uri: &str, id: ObjectId) -> bool {
        self.glance(uri).0 == Some(id)
    }

    /// That blob, if the index shows one, and what the file system says of the file.
    pub fn glance(&self, uri: &str) -> (Option<ObjectId>, Option<Stat>) {
        let metadata = Metadata::from_path_no_follow(&self.root.join(uri)).ok();
        let stat = metadata.and_then(|it| Stat::from_fs(&it).ok());
        let entry = self.tracked.and_then(|tracked| {
            let is_true =
                |entry: &&Entry| stat.map_or(entry.is_sparse, |it| tracked.is_untouched(entry, it));
            tracked.entry(uri).filter(is_true)
        });
        (entry.map(|it| it.id), stat)
    }

    pub fn list(&self, folder: &str) -> Result<Vec<Child>, Unreadable> {
        let mut children = match disk::list(&self.root.join(folder)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound && self.kind(folder).is_some() => {
                Vec::new()
            }
            listed => listed?,
        };
        let names = Vec::from_iter(self.tracked.iter().flat_map(|it| it.disguised_in(folder)));
        children.retain(|child| names.binary_search(&&child.name).is_err());
        children.extend(names.into_iter().filter_map(|name| {
            Some(Child { name: name.clone(), kind: self.kind(&uri::join(folder, name))?, id: None })
        }));
        Ok(children)
    }

    pub fn read(&self, uri: &str, limit: u64) -> Result<Vec<u8>, Unreadable> {
        let stored = self.tracked.filter(|_| self.leaves_out(uri));
        match stored.and_then(|tracked| Some(tracked.blob(tracked.entry(uri)?, limit))) {
            Some(blob) => blob,
            None => disk::read(&self.root.join(uri), limit),
        }
    }

    pub fn link(&self, uri: &str) -> Option<String> {
        match self.root.join(uri).read_link() {
            Ok(target) => target.into_os_string().into_string().ok(),
            Err(_) => String::from_utf8(self.read(uri, MAX_TARGET_BYTES).ok()?).ok(),
        }
    }
}
