//! The names in a tree, held in memory, so that asking whether a path exists costs no system call.
//!
//! A folder is listed when it is first needed: all of them in parallel for a tree, and only those
//! that its links lead through for a single document.

mod compare;
pub mod disk;
mod folder;
mod overlay;
mod project;
mod snapshot;
mod work_tree;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use entailer_base::uri;
use entailer_logic::Name;

pub use self::folder::Folder;
use self::folder::{MAX_DEPTH, Node};
pub use self::snapshot::{Child, Edit, Snapshot};
use crate::ignores::Ignores;
use crate::landmarks::Landmarks;
use crate::text::{self, MAX_FILE_BYTES, Unreadable};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    File,
    Folder,
    Symlink,
    /// A FIFO, socket or device.
    Special,
    /// Its name is not Unicode, so no uri leads to it.
    Misnamed,
}

/// Told of each folder before it is listed, and after it has been forgotten.
pub trait Observer: Sync {
    fn entering(&self, _folder: &Path) {}
    fn leaving(&self, _folder: &Path) {}
}

impl Observer for () {}

pub struct Listing {
    snapshot: Snapshot,
    inherited: Ignores,
    top: Node,
    /// Where each symbolic link that stays within the root leads.
    symlinks: BTreeMap<Name, Name>,
    is_all_read: bool,
}

/// What the tree knows of a path.
pub enum Presence<'a> {
    Present,
    /// The path leads as far as `folder`, which has no entry `name` to go on with.
    Absent {
        folder: &'a str,
        name: &'a str,
    },
    /// The path is ignored, or behind a link or an unreadable folder, so a checkout may have it.
    Unknown {
        folder: &'a str,
    },
}

/// An entry by its uri.
pub type Entry = (Name, Kind);

impl Listing {
    pub fn new(snapshot: Snapshot) -> Self {
        let inherited = Ignores::above(&snapshot);
        Self {
            snapshot,
            inherited,
            top: Node::new(Kind::Folder),
            symlinks: BTreeMap::new(),
            is_all_read: false,
        }
    }

    pub fn root(&self) -> &Path {
        self.snapshot.root()
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Takes files from `next` from now on, and returns what must be listed again for what git's
    /// index says there.
    pub fn switch(&mut self, next: Snapshot) -> Vec<Name> {
        let retracked = self.snapshot.tracked_apart(&next);
        let touched = retracked.iter().map(|uri| self.outermost_change(uri, &next)).collect();
        self.snapshot = next;
        touched
    }

    /// What must be listed again after `uri` was edited: the edit may have made or removed folders.
    pub fn outermost_change(&self, uri: &str, next: &Snapshot) -> Name {
        let stays = |at: &str| {
            self.folder(at).is_some()
                && next.kind(at) == Some(Kind::Folder)
                && self.snapshot.is_tracked(at) == next.is_tracked(at)
        };
        uri::ancestors(uri).filter(|folder| !stays(folder)).last().unwrap_or(uri).into()
    }

    /// Reads the ignore files above the root again, and says whether they changed.
    pub fn refresh_inherited(&mut self) -> bool {
        let before = std::mem::replace(&mut self.inherited, Ignores::above(&self.snapshot));
        !before.is_same_as(&self.inherited)
    }

    pub fn folder(&self, uri: &str) -> Option<&Folder> {
        self.descend(uri).last().filter(|(at, _)| at.len() == uri.len()).map(|(_, folder)| folder)
    }

    /// The folders from the root towards `uri`, as far as they go, each with its own uri.
    pub fn descend<'a>(&self, uri: &'a str) -> impl Iterator<Item = (&'a str, &Folder)> {
        let top = self.top.list(&self.snapshot, "", &self.inherited).map(|folder| ("", folder));
        std::iter::successors(top, move |&(at, folder)| {
            let (inner, name) = step(uri, at)?;
            Some((inner, folder.entries.get(name)?.list(&self.snapshot, inner, &folder.ignores)?))
        })
    }

    /// The decoded text of a file, with `\n` line ends.
    pub fn read(&self, uri: &str) -> Result<String, Unreadable> {
        let node = self.node(uri).ok_or_else(|| io::Error::from(io::ErrorKind::NotFound))?;
        node.mark_read();
        match node.kind {
            Kind::File => match text::decode(self.bytes(uri, MAX_FILE_BYTES)?.into_owned())? {
                text if self.snapshot.is_unmerged(uri) && has_conflict_markers(&text) => {
                    Err(Unreadable::Unmerged)
                }
                text => Ok(text),
            },
            Kind::Symlink => Err(Unreadable::Symlink),
            Kind::Special | Kind::Folder => Err(Unreadable::Special),
            Kind::Misnamed => Err(Unreadable::Misnamed),
        }
    }

    /// The content of a regular file.
    pub fn bytes(&self, uri: &str, limit: u64) -> Result<Cow<'_, [u8]>, Unreadable> {
        let (node, read) = (self.node(uri), self.snapshot.bytes_up_to(uri, limit));
        node.into_iter().for_each(Node::mark_read);
        if read.as_ref().is_err_and(|it| !matches!(it, Unreadable::TooLarge { .. })) {
            node.into_iter().for_each(Node::mark_failed);
        }
        read
    }

    /// Whether reading it failed for a cause that may pass while its content stays.
    pub fn has_failed(&self, uri: &str) -> bool {
        self.node(uri).is_some_and(Node::has_failed)
    }

    /// For when it is not known which files something rests on.
    pub fn mark_all_read(&mut self) {
        self.is_all_read = true;
    }

    /// Notes that something may rest on what this file holds.
    pub fn mark_read(&self, uri: &str) {
        self.node(uri).into_iter().for_each(Node::mark_read);
    }

    /// Everything in the tree but its root, in no order.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries_within("")
    }

    pub fn entries_within(&self, folder: &str) -> Vec<Entry> {
        let (mut entries, mut folders) = (Vec::new(), vec![Name::from(folder)]);
        while let Some(at) = folders.pop() {
            for (name, node) in self.folder(&at).into_iter().flat_map(|folder| &folder.entries) {
                let uri = uri::join(&at, name);
                folders.extend((node.kind == Kind::Folder).then(|| uri.clone()));
                entries.push((uri, node.kind));
            }
        }
        entries
    }

    /// The folders below the root that are [projects](Landmarks::is_a_project).
    pub fn packages(&self) -> Vec<Name> {
        let (mut packages, mut pending) =
            (Vec::new(), Vec::from_iter(self.folder("").map(|it| (Name::default(), it))));
        while let Some((at, folder)) = pending.pop() {
            for (name, node) in folder.entries.iter().filter(|it| it.1.kind == Kind::Folder) {
                let uri = uri::join(&at, name);
                let Some(inner) = node.list(&self.snapshot, &uri, &folder.ignores) else {
                    continue;
                };
                packages.extend(inner.landmarks.is_a_project().then(|| uri.clone()));
                pending.push((uri, inner));
            }
        }
        packages
    }

    pub fn kind(&self, uri: &str) -> Option<Kind> {
        self.node(uri).map(|node| node.kind)
    }

    /// Whether it is under `.ignore` or in a submodule: never checked, though it may declare a name.
    pub fn is_aside(&self, uri: &str) -> bool {
        self.node(uri).is_some_and(|node| node.is_aside)
    }

    /// Why this folder could not be listed, if it could not.
    pub fn failure(&self, uri: &str) -> Option<&Unreadable> {
        self.node(uri)?.folder.get()?.as_ref().as_ref().err()
    }

    fn node(&self, uri: &str) -> Option<&Node> {
        let (parent, name) = uri::split(uri);
        if uri.is_empty() { Some(&self.top) } else { self.folder(parent)?.entries.get(name) }
    }

    pub fn presence<'a>(&self, uri: &'a str) -> Presence<'a> {
        if self.node(uri).is_some() {
            return Presence::Present;
        }
        let Some((at, folder)) = self.descend(uri).last() else {
            return Presence::Unknown { folder: "" };
        };
        let Some((_, name)) = step(uri, at) else { return Presence::Unknown { folder: at } };
        let is_hidden = |path| folder.may_lack(at, path);
        let mut missing =
            std::iter::once(uri).chain(uri::ancestors(uri)).take_while(|p| p.len() > at.len());
        let is_opaque = match folder.entries.get(name) {
            Some(node) => node.kind != Kind::File,
            None => (folder.names().filter(|other| !other.is_ascii() || !name.is_ascii()))
                .any(|other| uri::folded(other) == uri::folded(name)),
        };
        if is_opaque || uri::ancestors(uri).count() > MAX_DEPTH || missing.any(is_hidden) {
            return Presence::Unknown { folder: at };
        }
        Presence::Absent { folder: at, name }
    }

    /// Whether a file or a folder at `uri` would be left out alike.
    pub fn is_ignored(&self, uri: &str) -> bool {
        self.folder(uri::split(uri).0).filter(|_| !uri.is_empty()).is_some_and(|folder| {
            let admitted = |&kind| Node::admitted(&self.snapshot, &folder.ignores, uri, kind);
            [Kind::File, Kind::Folder].iter().all(|kind| admitted(kind).is_none())
        })
    }

    /// The other uris that symbolic links give to this file.
    pub fn aliases<'a>(&'a self, uri: &'a str) -> impl Iterator<Item = Name> + 'a {
        self.symlinks.iter().filter_map(move |(link, target)| {
            let rest = uri.strip_prefix(target.as_str())?;
            (rest.is_empty() || rest.starts_with('/')).then(|| format!("{link}{rest}").into())
        })
    }

    /// Drops `uri` and all within it, and returns what was there.
    pub fn forget(&mut self, uri: &str, observer: &dyn Observer) -> Vec<Entry> {
        let mut entries = Vec::new();
        if let Some(node) = self.replace(uri, None) {
            node.flatten(uri.into(), &mut entries);
        }
        for (uri, kind) in &entries {
            match kind {
                Kind::Folder => observer.leaving(&self.root().join(uri.as_str())),
                Kind::Symlink => drop(self.symlinks.remove(uri)),
                _ => {}
            }
        }
        entries
    }

    /// Lists `uri`, which was forgotten, and all within it, and returns what is there.
    pub fn discover(&mut self, uri: &str, observer: &dyn Observer) -> Vec<Entry> {
        let Some((node, ignores)) = self.examine(uri) else { return Vec::new() };
        if node.kind == Kind::Folder {
            node.list_deeply(&self.snapshot, uri, ignores, observer);
        }
        let mut entries = Vec::new();
        node.flatten(uri.into(), &mut entries);
        self.replace(uri, Some(node));
        for (link, _) in entries.iter().filter(|(_, kind)| *kind == Kind::Symlink) {
            self.symlinks.extend(self.snapshot.link(link).map(|target| (link.clone(), target)));
        }
        entries
    }

    /// What is stored at `uri` and the rules over it, unless it is absent or ignored.
    fn examine(&self, uri: &str) -> Option<(Node, &Ignores)> {
        if uri.is_empty() {
            return Some((Node::new(Kind::Folder), &self.inherited));
        }
        let (ignores, kind) = (&self.folder(uri::split(uri).0)?.ignores, self.snapshot.kind(uri)?);
        Some((Node::admitted(&self.snapshot, ignores, uri, kind)?, ignores))
    }

    fn replace(&mut self, uri: &str, node: Option<Node>) -> Option<Node> {
        if uri.is_empty() {
            return Some(std::mem::replace(&mut self.top, node.unwrap_or(Node::new(Kind::Folder))));
        }
        let (parent, name) = uri::split(uri);
        let mut folder = self.top.folder.get_mut()?.as_mut().as_mut().ok()?;
        for name in parent.split('/').filter(|name| !name.is_empty()) {
            folder = folder.entries.get_mut(name)?.folder.get_mut()?.as_mut().as_mut().ok()?;
        }
        let old = match node {
            Some(node) => folder.entries.insert(name.into(), node),
            None => folder.entries.remove(name),
        };
        if Landmarks::is_one(name) {
            folder.find_landmarks();
        }
        old
    }
}

/// The next stop on the way from the folder `at` to `uri`, and its name.
fn step<'a>(uri: &'a str, at: &str) -> Option<(&'a str, &'a str)> {
    let start = if at.is_empty() { 0 } else { at.len() + 1 };
    let length = uri.as_bytes().get(start..)?.iter().take_while(|it| **it != b'/').count();
    Some((uri.get(..start + length)?, uri.get(start..start + length).filter(|_| length > 0)?))
}

fn has_conflict_markers(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("<<<<<<<"))
}
