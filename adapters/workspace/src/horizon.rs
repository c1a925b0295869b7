//! The packages that are in sight of a page.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::{Digest, Name, digest_of};
use rustc_hash::FxHashMap;

/// The default has every package in sight.
#[derive(Clone, Default, Hash)]
pub struct Horizon(Option<(Arc<Folders>, Arc<BTreeSet<usize>>)>);

/// Those of the packages below the root. Each is known by its position.
#[derive(PartialEq)]
pub struct Folders {
    positions: FxHashMap<Name, usize>,
    digest: Digest,
}

impl Horizon {
    pub fn new(folders: &Arc<Folders>, seen: BTreeSet<usize>) -> Self {
        Self((seen.len() < folders.positions.len()).then(|| (Arc::clone(folders), seen.into())))
    }

    pub fn has(&self, uri: &str) -> bool {
        let Some((folders, seen)) = &self.0 else { return true };
        folders.around(uri).next().is_none_or(|package| seen.contains(&package))
    }

    /// Those of `uris`, which are in order, that are in sight.
    pub fn within(&self, uris: &[Name]) -> Vec<Name> {
        let by_folder =
            uris.chunk_by(|a, b| self.0.is_none() || uri::split(a).0 == uri::split(b).0);
        by_folder.filter(|files| self.has(&files[0])).flatten().cloned().collect()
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

impl Hash for Folders {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}
