//! Where the files of a tree come from: the disk or a commit, under an overlay held in memory.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::Name;

use super::Kind;
use super::overlay::{Overlay, Patch};
use super::work_tree::WorkTree;
use crate::config::{self, Config};
use crate::error::Error;
use crate::git::{self, Checkout, ObjectId, Timeline, Tracked};
use crate::text::{self, MAX_FILE_BYTES, Unreadable};
use gix::index::entry::Stat;

/// The most symbolic links that are followed to one file.
const MAX_LINKS: usize = 8;

/// The files under one folder. A commit's files look exactly as its checkout would.
#[derive(Clone)]
pub struct Snapshot {
    /// Canonical. For a commit it is where the checkout would be, and need not exist.
    root: PathBuf,
    ground: Ground,
    overlay: Overlay,
    /// Nothing above this folder is looked at.
    ceiling: Option<Arc<Path>>,
    /// Git's index. A commit has one only to be seen as the work tree is.
    tracked: Option<Arc<Tracked>>,
    /// A file that it lacks may have held anything. A finding must not pass as old for want of it.
    pub is_a_base: bool,
    /// That of its ground.
    commit: Option<ObjectId>,
    /// What it is a change to, if that is not simply the commit under it.
    base: Option<Arc<Self>>,
    /// The folder that was asked about.
    pub(super) focus: Name,
}

#[derive(Clone)]
enum Ground {
    Disk,
    Commit(Checkout),
    Nothing,
}

/// A change to one path of a [`Snapshot`]. None of them writes to the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// The file holds these bytes, as an unsaved buffer does.
    Write(Arc<[u8]>),
    /// The file or folder is gone.
    Remove,
    /// Earlier edits at and under the path are dropped, and it is whatever is stored there now.
    Reread,
}

/// An entry of a folder.
pub struct Child {
    pub name: Name,
    pub kind: Kind,
    /// Git's name for its content, if it comes unedited from a commit.
    pub id: Option<ObjectId>,
}

impl Edit {
    pub fn write(content: impl AsRef<[u8]>) -> Self {
        Self::Write(content.as_ref().into())
    }
}

impl Snapshot {
    pub fn of_disk(dir: &Path) -> Result<Self, Error> {
        let root = dir.canonicalize().map_err(|cause| Error::Folder { path: dir.into(), cause })?;
        Ok(Self::new(root, Ground::Disk))
    }

    /// No files, and no settings from any folder around it.
    pub fn empty() -> Self {
        Self::new(PathBuf::new(), Ground::Nothing)
    }

    /// The same folder in a commit.
    pub fn at(&self, commit: ObjectId, checkout: Checkout) -> Self {
        let (commit, focus) = (Some(commit), self.focus.clone());
        Self { commit, focus, ..Self::new(self.root.clone(), Ground::Commit(checkout)) }
    }

    /// As one change to `base`, whatever commits lie between the two.
    #[must_use]
    pub fn changed_from(self, base: &Self) -> Self {
        Self { base: Some(Arc::new(base.clone())), ..self }
    }

    pub fn base(&self) -> Option<&Self> {
        self.base.as_deref()
    }

    pub fn commit(&self) -> Option<ObjectId> {
        self.commit
    }

    /// The commit that these files are, or that git has checked out where they are.
    pub fn origin(&self) -> Option<(Timeline, ObjectId)> {
        match &self.ground {
            Ground::Commit(checkout) => Some((checkout.timeline(), self.commit?)),
            Ground::Disk => {
                let timeline = self.tracked.as_ref().filter(|it| it.knows_the_root())?.timeline();
                timeline.head().map(|head| (timeline, head))
            }
            Ground::Nothing => None,
        }
    }

    /// Whether the file on disk, or in memory, is this blob.
    pub fn holds(&self, uri: &str, id: ObjectId) -> bool {
        self.vouches_for(uri, id) || self.bytes(uri).is_ok_and(|bytes| git::is_blob(id, &bytes))
    }

    /// Whether git's index shows that, so that the file need not be read.
    pub fn vouches_for(&self, uri: &str, id: ObjectId) -> bool {
        self.is_on_disk()
            && self.overlay.patch(uri).is_none()
            && self.work_tree().vouches_for(uri, id)
    }

    /// What can be told of a file's content without reading it.
    pub fn glance(&self, uri: &str) -> (Option<ObjectId>, Option<Stat>) {
        match self.ground(uri) {
            _ if self.overlay.patch(uri).is_some() => (None, None),
            Ground::Commit(checkout) => (checkout.id(uri), None),
            Ground::Disk => self.work_tree().glance(uri),
            Ground::Nothing => (None, None),
        }
    }

    /// A commit as it would be checked out in the place of `head`: as sparse, and with the same
    /// submodules. Otherwise all that differs by the checkout would seem to have changed.
    #[must_use]
    pub fn as_base_of(self, head: &Self) -> Self {
        Self { tracked: head.tracked.clone(), is_a_base: true, ..self }
    }

    fn new(root: PathBuf, ground: Ground) -> Self {
        let (overlay, ceiling, tracked, commit, base, focus) = Default::default();
        Self { root, ground, overlay, ceiling, tracked, is_a_base: false, commit, base, focus }
    }

    pub fn below(self, ceiling: Option<&Path>) -> Self {
        Self { ceiling: ceiling.map(Arc::from), ..self }
    }

    /// With git's index as it is now, if these are the files on disk.
    pub fn with_index(self) -> Result<Self, Error> {
        let newer = match &self.tracked {
            _ if !self.is_on_disk() => None,
            Some(tracked) => tracked.refreshed()?,
            None => Tracked::around(&self.root, self.ceiling.as_deref())?,
        };
        Ok(Self { tracked: newer.map(Arc::new).or(self.tracked), ..self })
    }

    /// Changes `path`, which is relative to the root, and returns its uri.
    pub fn edit(&mut self, path: &str, edit: Edit) -> Result<Name, Error> {
        let is_relative = Path::new(path).is_relative() && !path.starts_with('/');
        let uri = uri::resolve("", &path.replace(std::path::MAIN_SEPARATOR, "/"))
            .filter(|uri| is_relative && (!uri.is_empty() || edit == Edit::Reread))
            .ok_or_else(|| Error::Outside { path: path.into() })?;
        self.overlay.apply(&uri, edit);
        Ok(uri)
    }

    /// The decoded text of a regular file, with `\n` line ends. No link is followed to it.
    pub fn source(&self, uri: &str) -> Option<String> {
        self.is_regular(uri).then(|| self.text(uri).ok())?
    }

    /// The paths of a commit that were asked for, and that a partial clone lacks.
    pub fn lacking(&self) -> Vec<Name> {
        match &self.ground {
            Ground::Commit(checkout) => {
                checkout.lacking().into_iter().filter(|uri| !self.leaves_out(uri)).collect()
            }
            Ground::Disk | Ground::Nothing => Vec::new(),
        }
    }

    /// The error for a path that is [lacking](Self::lacking) and needed.
    pub fn lacks(uri: &str) -> Error {
        Error::Git(format!("this clone lacks a version of `./{uri}`; {}", git::REFETCH))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The uri of the folder whose findings are wanted.
    pub fn focus(&self) -> &Name {
        &self.focus
    }

    /// The paths of which git's index says one thing here and another there.
    pub fn tracked_apart(&self, other: &Self) -> Vec<Name> {
        match (&self.tracked, &other.tracked) {
            _ if !(self.is_on_disk() && other.is_on_disk()) => Vec::new(),
            (Some(one), Some(other)) if Arc::ptr_eq(one, other) => Vec::new(),
            (Some(one), Some(other)) => one.differences(other).cloned().collect(),
            (None, None) => Vec::new(),
            _ => vec![Name::default()],
        }
    }

    /// Whether git tracks this path, or anything within it.
    pub fn is_tracked(&self, uri: &str) -> bool {
        match (&self.ground, &self.tracked) {
            (Ground::Commit(checkout), _) => checkout.kind(uri).is_some(),
            (_, Some(tracked)) => tracked.entry(uri).is_some() || tracked.fills(uri),
            (_, None) => false,
        }
    }

    /// Whether this is a git repository, and no file within `folder` is one of its own.
    pub fn tracks_nothing_in(&self, folder: &str) -> bool {
        self.tracked.as_ref().is_some_and(|it| it.knows_the_root() && !it.fills(folder))
    }

    /// Whether a sparse checkout leaves this file out. Git may still have its content.
    pub fn leaves_out(&self, uri: &str) -> bool {
        self.work_tree().leaves_out(uri) && self.overlay.patch(uri).is_none()
    }

    pub fn is_unmerged(&self, uri: &str) -> bool {
        let entry =
            self.tracked.as_ref().filter(|_| self.is_on_disk()).and_then(|it| it.entry(uri));
        entry.is_some_and(|entry| entry.is_unmerged)
    }

    fn work_tree(&self) -> WorkTree<'_> {
        WorkTree { root: &self.root, tracked: self.tracked.as_deref() }
    }

    /// No commit has the files of a submodule.
    fn ground(&self, uri: &str) -> &Ground {
        let is_in_submodule = |tracked: &Arc<Tracked>| tracked.is_in_submodule(uri);
        match &self.ground {
            Ground::Commit(_) if self.tracked.as_ref().is_some_and(is_in_submodule) => {
                &Ground::Disk
            }
            ground => ground,
        }
    }

    /// The paths that were edited in one way here and in another there.
    pub fn edited_apart(&self, other: &Self) -> Vec<Name> {
        self.overlay.differences(&other.overlay)
    }

    pub fn is_on_disk(&self) -> bool {
        matches!(self.ground, Ground::Disk)
    }

    pub fn kind(&self, uri: &str) -> Option<Kind> {
        match self.overlay.patch(uri) {
            _ if uri.is_empty() => Some(Kind::Folder),
            Some(patch) => patch.kind(),
            None => self.stored_kind(uri),
        }
    }

    fn stored_kind(&self, uri: &str) -> Option<Kind> {
        match self.ground(uri::split(uri).0) {
            _ if self.overlay.hides(uri) => None,
            Ground::Disk => self.work_tree().kind(uri),
            Ground::Commit(checkout) => checkout.kind(uri),
            Ground::Nothing => None,
        }
    }

    fn is_regular(&self, uri: &str) -> bool {
        uri::resolve("", uri).is_some_and(|resolved| resolved == uri)
            && uri::ancestors(uri).all(|folder| self.kind(folder) == Some(Kind::Folder))
            && self.kind(uri) == Some(Kind::File)
    }

    /// The entries of a folder, in no order.
    pub fn list(&self, uri: &str) -> Result<Vec<Child>, Unreadable> {
        let is_stored = |uri: &str| uri.is_empty() || self.stored_kind(uri) == Some(Kind::Folder);
        let is_made_up = self.overlay.patch(uri).is_some()
            && !std::iter::once(uri).chain(uri::ancestors(uri)).all(is_stored);
        let stored = match self.ground(uri) {
            Ground::Disk if !is_made_up => self.work_tree().list(uri)?,
            Ground::Commit(checkout) if !is_made_up => checkout.list(uri)?,
            _ => Vec::new(),
        };
        Ok(self.overlay.cover(uri, stored))
    }

    /// The content of a file that a listing showed to be regular.
    pub fn bytes(&self, uri: &str) -> Result<Cow<'_, [u8]>, Unreadable> {
        self.bytes_up_to(uri, MAX_FILE_BYTES)
    }

    pub fn bytes_up_to(&self, uri: &str, limit: u64) -> Result<Cow<'_, [u8]>, Unreadable> {
        let read = match (self.overlay.patch(uri), self.ground(uri)) {
            (Some(Patch::File(bytes)), _) => {
                text::check_size(bytes.len() as u64, limit).map(|()| Cow::Borrowed(bytes))
            }
            (None, Ground::Disk) => self.work_tree().read(uri, limit).map(Cow::Owned),
            (None, Ground::Commit(checkout)) => checkout.read(uri, limit).map(Cow::Owned),
            _ => Err(io::Error::from(io::ErrorKind::NotFound).into()),
        };
        match read {
            Ok(bytes) if git::pointee(&bytes).is_some() => Err(Unreadable::Pointer),
            Err(Unreadable::Lacking) if self.leaves_out(uri) => Err(Unreadable::Sparse),
            read => read,
        }
    }

    pub fn text(&self, uri: &str) -> Result<String, Unreadable> {
        text::decode(self.bytes(uri)?.into_owned())
    }

    /// Whether this is a commit that has the blob `id`, and `bytes` are its content.
    pub fn has_blob(&self, id: ObjectId, bytes: &[u8]) -> bool {
        matches!(&self.ground, Ground::Commit(checkout) if checkout.has_blob(id, bytes))
    }

    /// Where a symbolic link leads, unless it leaves the root.
    pub fn link(&self, uri: &str) -> Option<Name> {
        let target = match self.ground(uri) {
            Ground::Disk => self.work_tree().link(uri)?,
            Ground::Commit(_) => String::from_utf8(self.bytes(uri).ok()?.into()).ok()?,
            Ground::Nothing => return None,
        };
        uri::resolve(uri::split(uri).0, Path::new(&target).is_relative().then_some(&target)?)
    }

    /// The settings in the nearest file at or above the root. Without one, everything is selected.
    pub fn config(&self) -> Result<Config, Error> {
        let Some((_, below)) = self.outwards().find(|(it, _)| it.kind(config::FILE_NAME).is_some())
        else {
            return Ok(Config::default());
        };
        let uri = "../".repeat(uri::ancestors(&below).count()) + config::FILE_NAME;
        Config::read(&uri, &below, &|uri| self.settings_text(uri))
            .map_err(|it| it.at(&self.root, &uri))
    }

    /// The uri may lead out of the root, but only to an `entailer.toml` does it lead out of a repository.
    pub fn settings_text(&self, uri: &str) -> Result<String, Unreadable> {
        let (rest, mut is_outside) = (uri.trim_start_matches("../"), false);
        for (depth, (folder, _)) in self.outwards().enumerate() {
            if 3 * depth == uri.len() - rest.len()
                && (rest == config::FILE_NAME
                    || !is_outside
                        && (depth == 0 || self.outwards().any(|it| it.0.is_top_of_repository())))
            {
                return folder.text_through_links(rest);
            }
            is_outside |= folder.is_top_of_repository();
        }
        Err(io::Error::other("it is outside the repository; give it with --config").into())
    }

    /// A checked repository must not be able to show us a file from elsewhere through a link.
    fn text_through_links(&self, uri: &str) -> Result<String, Unreadable> {
        let mut uri = Name::from(uri);
        for _ in 0..MAX_LINKS {
            match self.kind(&uri) {
                Some(Kind::Symlink) => uri = self.link(&uri).ok_or(Unreadable::Symlink)?,
                Some(Kind::File) if self.is_regular(&uri) => return self.text(&uri),
                Some(Kind::File) => break,
                Some(_) => return Err(Unreadable::Special),
                None => return Err(io::Error::from(io::ErrorKind::NotFound).into()),
            }
        }
        Err(Unreadable::Symlink)
    }

    pub fn is_top_of_repository(&self) -> bool {
        match &self.ground {
            Ground::Disk => self.root.join(".git").exists(),
            Ground::Commit(checkout) => checkout.outer().is_none(),
            Ground::Nothing => false,
        }
    }

    /// This folder and those around it, innermost first, each with the way down to this one.
    pub fn outwards(&self) -> impl Iterator<Item = (Cow<'_, Self>, Name)> {
        std::iter::successors(Some((Cow::Borrowed(self), Name::default())), |(inner, below)| {
            let ground = match &inner.ground {
                Ground::Disk => Ground::Disk,
                Ground::Commit(checkout) => checkout.outer().map_or(Ground::Disk, Ground::Commit),
                Ground::Nothing => return None,
            };
            let name = inner.root.file_name()?.to_string_lossy();
            let way = if below.is_empty() { name.into() } else { uri::join(&name, below) };
            let is_allowed =
                |it: &&Path| self.ceiling.as_ref().is_none_or(|top| it.starts_with(top));
            Some((
                Cow::Owned(Self::new(inner.root.parent().filter(is_allowed)?.into(), ground)),
                way,
            ))
        })
    }
}
