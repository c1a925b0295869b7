//! The packages that are in sight of a page.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::{Digest, Name, digest_of};
use rustc_hash::FxHashMap;

/// The default has every package in sight.
#[derive(Clone, Default)]
pub struct Horizon(Option<Arc<Sight>>);

struct Sight {
    folders: Arc<Folders>,
    /// By position.
    seen: Vec<bool>,
    digest: Digest,
}

/// Those of the packages below the root. Each is known by its position.
#[derive(PartialEq)]
pub struct Folders {
    positions: FxHashMap<Name, usize>,
    pub(crate) digest: Digest,
}

impl Horizon {
    pub fn new(folders: &Arc<Folders>, seen: &BTreeSet<usize>) -> Self {
        let count = folders.positions.len();
        Self((seen.len() < count).then(|| {
            let digest = seen.iter().fold(folders.digest, |all, &it| all.with(Digest(it as u64)));
            let mut sight =
                Sight { folders: Arc::clone(folders), seen: vec![false; count], digest };
            seen.iter().for_each(|&it| sight.seen[it] = true);
            Arc::new(sight)
        }))
    }

    pub fn has(&self, uri: &str) -> bool {
        self.has_package(self.folders().and_then(|it| it.around(uri).next()))
    }

    /// What is in no package is always in sight.
    pub(crate) fn has_package(&self, package: Option<usize>) -> bool {
        self.0.as_ref().zip(package).is_none_or(|(sight, package)| sight.seen[package])
    }

    pub(crate) fn folders(&self) -> Option<&Folders> {
        self.0.as_ref().map(|it| &*it.folders)
    }
}

impl Hash for Horizon {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ref().map(|it| it.digest).hash(state);
    }
}

impl Folders {
    pub fn new(folders: Vec<Name>) -> Self {
        let digest = folders.iter().fold(digest_of(""), |digest, folder| digest.with_text(folder));
        Self { positions: folders.into_iter().zip(0..).collect(), digest }
    }

    /// The packages that hold `uri`, innermost first.
    pub fn around(&self, uri: &str) -> impl Iterator<Item = usize> {
        uri::ancestors(uri).filter_map(|folder| self.positions.get(folder).copied())
    }
}
