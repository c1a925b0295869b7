//! One folder of a commit, as checking it out would leave it on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use entailer_base::uri;
use entailer_logic::Name;
use gix::ObjectId;
use gix::object::tree::EntryKind;

use super::{Store, Timeline, is_blob};
use crate::listing::{Child, Kind};
use crate::text::Unreadable;

#[derive(Clone)]
pub struct Checkout {
    commit: Arc<Content>,
    /// The folder's uri from the top of the repository.
    prefix: Name,
}

struct Content {
    store: Arc<Store>,
    top: Node,
    /// The paths from the top of the repository that were asked for, and whose objects are missing.
    lacking: Mutex<BTreeSet<Name>>,
}

struct Node {
    id: ObjectId,
    kind: Kind,
    /// Unpacked when first needed; `None` if the repository lacks them.
    children: OnceLock<Option<BTreeMap<Name, Node>>>,
}

impl Node {
    fn new(id: ObjectId, kind: Kind) -> Self {
        Self { id, kind, children: OnceLock::new() }
    }

    fn children(&self, store: &Store) -> Option<&BTreeMap<Name, Self>> {
        self.children.get_or_init(|| store.with(|git| unpack(git, self.id))).as_ref()
    }
}

fn unpack(git: &gix::Repository, tree: ObjectId) -> Option<BTreeMap<Name, Node>> {
    let mut children = BTreeMap::new();
    for entry in git.find_tree(tree).ok()?.decode().ok()?.entries {
        let (name, id) = (String::from_utf8_lossy(entry.filename), entry.oid.to_owned());
        let node = match entry.mode.kind() {
            // Git refuses to check these out.
            _ if matches!(&*name, "" | "." | "..") || name.contains('/') => continue,
            _ if name.as_bytes() != &**entry.filename => Node::new(id, Kind::Misnamed),
            EntryKind::Tree => Node::new(id, Kind::Folder),
            EntryKind::Blob | EntryKind::BlobExecutable => Node::new(id, Kind::File),
            EntryKind::Link => Node::new(id, Kind::Symlink),
            // A submodule is an empty folder until somebody asks for more.
            EntryKind::Commit => Node::new(ObjectId::empty_tree(id.kind()), Kind::Folder),
        };
        children.insert(name.into(), node);
    }
    Some(children)
}

impl Checkout {
    pub(super) fn new(store: &Arc<Store>, tree: ObjectId, prefix: Name) -> Self {
        let (store, top) = (Arc::clone(store), Node::new(tree, Kind::Folder));
        Self { commit: Arc::new(Content { store, top, lacking: Mutex::default() }), prefix }
    }

    pub fn timeline(&self) -> Timeline {
        Timeline { store: Arc::clone(&self.commit.store), prefix: self.prefix.clone() }
    }

    /// The folder around this one, unless this is the top.
    pub fn outer(&self) -> Option<Self> {
        let prefix = uri::ancestors(&self.prefix).next()?.into();
        Some(Self { commit: Arc::clone(&self.commit), prefix })
    }

    fn node(&self, uri: &str) -> Option<&Node> {
        let mut names = self.prefix.split('/').chain(uri.split('/')).filter(|n| !n.is_empty());
        names.try_fold(&self.commit.top, |node, name| {
            (node.kind == Kind::Folder).then(|| node.children(&self.commit.store))??.get(name)
        })
    }

    pub fn kind(&self, uri: &str) -> Option<Kind> {
        self.node(uri).map(|node| node.kind)
    }

    pub fn id(&self, uri: &str) -> Option<ObjectId> {
        self.node(uri).map(|node| node.id)
    }

    pub fn list(&self, uri: &str) -> Result<Vec<Child>, Unreadable> {
        let Some(folder) = self.node(uri).filter(|node| node.kind == Kind::Folder) else {
            return Ok(Vec::new());
        };
        let children = folder.children(&self.commit.store).ok_or_else(|| self.lack(uri))?.iter();
        let child = |(name, node): (&Name, &Node)| Child {
            name: name.clone(),
            kind: node.kind,
            id: Some(node.id),
        };
        Ok(children.map(child).collect())
    }

    /// Visits every file and link, as far as the repository has their folders.
    pub(super) fn each_file(&self, visit: &mut dyn FnMut(&str, ObjectId, Kind)) {
        let mut pending = vec![(Name::default(), &self.commit.top)];
        while let Some((at, node)) = pending.pop() {
            if node.kind != Kind::Folder {
                visit(&at, node.id, node.kind);
            } else if let Some(children) = node.children(&self.commit.store) {
                pending.extend(children.iter().map(|(name, node)| (uri::join(&at, name), node)));
            }
        }
    }

    /// The content of a file, or the target of a symbolic link.
    pub fn read(&self, uri: &str, limit: u64) -> Result<Vec<u8>, Unreadable> {
        let id = self.node(uri).ok_or_else(|| io::Error::from(io::ErrorKind::NotFound))?.id;
        match self.commit.store.blob(id, limit) {
            Err(Unreadable::Lacking) => Err(self.lack(uri)),
            read => read,
        }
    }

    pub fn has_blob(&self, id: ObjectId, bytes: &[u8]) -> bool {
        is_blob(id, bytes) && self.commit.store.with(|git| git.has_object(id))
    }

    /// The uris that were asked for and are missing, as they may be from a partial clone.
    pub fn lacking(&self) -> Vec<Name> {
        let lacking = self.commit.lacking.lock().unwrap_or_else(PoisonError::into_inner);
        let own = |path: &Name| uri::below(&self.prefix, path).map(Name::from);
        lacking.iter().filter_map(own).collect()
    }

    fn lack(&self, uri: &str) -> Unreadable {
        let mut lacking = self.commit.lacking.lock().unwrap_or_else(PoisonError::into_inner);
        lacking.insert(uri::join(&self.prefix, uri));
        Unreadable::Lacking
    }
}
