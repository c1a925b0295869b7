//! One entry of a listing, and the entries within it.

use std::collections::BTreeMap;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use entailer_base::uri;
use entailer_logic::Name;
use rayon::prelude::*;

use super::{Entry, Kind, Observer, Snapshot};
use crate::ignores::Ignores;
use crate::landmarks::Landmarks;
use crate::text::Unreadable;

/// The deepest nesting of folders that is entered.
pub(super) const MAX_DEPTH: usize = 100;

const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

pub(super) struct Node {
    pub kind: Kind,
    pub is_aside: bool,
    pub folder: OnceLock<Box<Result<Folder, Unreadable>>>,
    was_read: AtomicBool,
    has_failed: AtomicBool,
}

pub struct Folder {
    /// Without the ignored ones.
    pub(super) entries: BTreeMap<Name, Node>,
    pub(super) ignores: Ignores,
    pub landmarks: Landmarks,
}

impl Node {
    pub fn new(kind: Kind) -> Self {
        let (folder, was_read, has_failed) = Default::default();
        Self { kind, is_aside: false, folder, was_read, has_failed }
    }

    /// `None` if what is stored at `uri` is no part of the tree.
    pub fn admitted(tree: &Snapshot, ignores: &Ignores, uri: &str, kind: Kind) -> Option<Self> {
        let cover = ignores.cover(uri, kind == Kind::Folder);
        let is_in = !is_version_control(uri) && (!cover.is_ignored || tree.is_tracked(uri));
        is_in.then(|| Self { is_aside: cover.is_aside, ..Self::new(kind) })
    }

    pub fn mark_read(&self) {
        self.was_read.store(true, Ordering::Relaxed);
    }

    pub fn was_read(&self) -> bool {
        self.was_read.load(Ordering::Relaxed)
    }

    pub fn mark_failed(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    fn listed(&self) -> Option<&Folder> {
        self.folder.get()?.as_ref().as_ref().ok()
    }

    pub fn list(&self, tree: &Snapshot, uri: &str, outer: &Ignores) -> Option<&Folder> {
        if self.kind == Kind::Folder {
            self.folder.get_or_init(|| Box::new(Folder::list(tree, uri, outer)));
        }
        self.listed()
    }

    pub fn list_deeply(
        &self,
        tree: &Snapshot,
        uri: &str,
        outer: &Ignores,
        observer: &dyn Observer,
    ) {
        observer.entering(&tree.root().join(uri));
        let Some(folder) = self.list(tree, uri, outer) else { return };
        let inner: Vec<_> = folder.entries.iter().filter(|(_, n)| n.kind == Kind::Folder).collect();
        inner.into_par_iter().for_each(|(name, node)| {
            node.list_deeply(tree, &uri::join(uri, name), &folder.ignores, observer);
        });
    }

    /// Adds this entry and all that is listed within it.
    pub fn flatten(&self, uri: Name, entries: &mut Vec<Entry>) {
        for (name, node) in self.listed().iter().flat_map(|folder| &folder.entries) {
            node.flatten(uri::join(&uri, name), entries);
        }
        entries.push((uri, self.kind));
    }
}

impl Folder {
    fn list(tree: &Snapshot, uri: &str, outer: &Ignores) -> Result<Self, Unreadable> {
        if uri::ancestors(uri).count() > MAX_DEPTH {
            let why = format!("it is more than {MAX_DEPTH} folders deep");
            return Err(io::Error::other(why).into());
        }
        let found = tree.list(uri)?;
        let has_git = !uri.is_empty() && found.iter().any(|child| child.name == ".git");
        if has_git && tree.tracks_nothing_in(uri) && !outer.cover(uri, true).is_aside {
            return Err(Unreadable::OtherTree);
        }
        let has_file = |name: &str| found.iter().any(|c| c.name == name && c.kind == Kind::File);
        let ignores = outer.within(tree, uri, has_file);
        let mut path = uri::join(uri, "").to_string();
        let start = path.len();
        let entries = found.into_iter().filter_map(|child| {
            path.replace_range(start.., &child.name);
            Some((child.name, Node::admitted(tree, &ignores, &path, child.kind)?))
        });
        let mut folder =
            Self { entries: entries.collect(), ignores, landmarks: Landmarks::default() };
        folder.find_landmarks();
        Ok(folder)
    }

    pub(super) fn find_landmarks(&mut self) {
        let own = self.entries.iter().filter(|(_, node)| !node.is_aside);
        self.landmarks = Landmarks::among(own.map(|(name, _)| name.as_str()));
    }

    /// Whether another checkout may have `path`, which would be within this folder, `at`.
    pub(super) fn may_lack(&self, at: &str, path: &str) -> bool {
        let covers = [false, true].map(|is_folder| self.ignores.cover(path, is_folder));
        // Where git tracks page after page in spite of a rule, that rule keeps no pages out.
        let is_in_spite = |name: &&str| {
            uri::is_document(name) && self.ignores.cover(&uri::join(at, name), false).is_ignored
        };
        let is_idle =
            || uri::is_document(path) && self.names().filter(is_in_spite).nth(1).is_some();
        is_version_control(path)
            || covers.iter().any(|cover| cover.is_aside)
            || covers.iter().any(|cover| cover.is_ignored) && !is_idle()
    }

    /// Whether [`Self::may_lack`] could turn on the other names here.
    pub fn ignores_a_page_at(&self, path: &str) -> bool {
        let mut way =
            std::iter::once(path).chain(uri::ancestors(path)).filter(|it| uri::is_document(it));
        way.any(|it| {
            [false, true].into_iter().any(|is_folder| self.ignores.cover(it, is_folder).is_ignored)
        })
    }

    pub fn ignore_rules(&self) -> Vec<&[String]> {
        self.ignores.lines()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.entries.keys().map(Name::as_str)
    }
}

fn is_version_control(uri: &str) -> bool {
    VERSION_CONTROL.contains(&uri::split(uri).1)
}
