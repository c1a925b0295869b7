//! Files that are changed or removed in memory only.

use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::Name;

use super::Kind;
use super::snapshot::{Child, Edit};

/// By uri. `None` hides all that is stored there, though files may be written beneath it.
#[derive(Clone, Default)]
pub(super) struct Overlay(BTreeMap<Name, Option<Arc<[u8]>>>);

/// What the overlay puts at a path.
pub(super) enum Patch<'a> {
    File(&'a [u8]),
    /// A file was written within it.
    Folder,
    Gone,
}

impl Patch<'_> {
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::File(_) => Some(Kind::File),
            Self::Folder => Some(Kind::Folder),
            Self::Gone => None,
        }
    }
}

impl Overlay {
    pub fn apply(&mut self, uri: &Name, edit: Edit) {
        let inner: Vec<Name> = self.within(uri).map(|(inner, _)| inner.clone()).collect();
        inner.iter().chain([uri]).for_each(|uri| drop(self.0.remove(uri)));
        match edit {
            Edit::Write(bytes) => {
                for folder in uri::ancestors(uri) {
                    self.0.get_mut(folder).map(Option::take);
                }
                self.0.insert(uri.clone(), Some(bytes));
            }
            Edit::Remove => drop(self.0.insert(uri.clone(), None)),
            Edit::Reread => {}
        }
    }

    /// `None` where the stored files show through.
    pub fn patch(&self, uri: &str) -> Option<Patch<'_>> {
        match self.0.get(uri) {
            _ if self.0.is_empty() => None,
            Some(Some(bytes)) => Some(Patch::File(bytes)),
            _ if self.within(uri).any(|(_, bytes)| bytes.is_some()) => Some(Patch::Folder),
            _ => self.hides(uri).then_some(Patch::Gone),
        }
    }

    /// The uris at which two overlays differ.
    pub fn differences(&self, other: &Self) -> Vec<Name> {
        let uris = self.0.keys().chain(other.0.keys());
        uris.filter(|&uri| self.0.get(uri) != other.0.get(uri)).cloned().collect()
    }

    pub fn hides(&self, uri: &str) -> bool {
        std::iter::once(uri).chain(uri::ancestors(uri)).any(|uri| self.0.contains_key(uri))
    }

    /// The entries of `folder`, given those that are stored.
    pub fn cover(&self, folder: &str, mut children: Vec<Child>) -> Vec<Child> {
        let start = uri::join(folder, "").len();
        let names = self.within(folder).filter_map(|(uri, _)| uri.get(start..)?.split('/').next());
        let mut edited: BTreeMap<&str, _> = names.map(|name| (name, None)).collect();
        children.retain(|child| {
            edited.get_mut(&*child.name).map(|stored| *stored = Some(child.kind)).is_none()
        });
        children.extend(edited.into_iter().filter_map(|(name, stored)| {
            let kind = self.patch(&uri::join(folder, name)).map_or(stored, |patch| patch.kind())?;
            Some(Child { name: name.into(), kind, id: None })
        }));
        children
    }

    fn within(&self, folder: &str) -> impl Iterator<Item = (&Name, &Option<Arc<[u8]>>)> {
        let prefix = uri::join(folder, "");
        self.0.range(prefix.clone()..).take_while(move |(uri, _)| uri.starts_with(&*prefix))
    }
}
