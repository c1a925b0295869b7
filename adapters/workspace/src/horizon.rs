//! The packages that are in sight of a page.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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

    pub(crate) fn digest(&self) -> Digest {
        self.0.as_ref().map(|it| it.digest).unwrap_or_default()
    }

    pub(crate) fn folders(&self) -> Option<&Folders> {
        self.0.as_ref().map(|it| &*it.folders)
    }
}

impl Hash for Horizon {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest().hash(state);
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

/// Those from which some page has looked. An edit beyond one is no news to what was asked within it.
#[derive(Default)]
pub struct Horizons(Mutex<FxHashMap<Digest, Horizon>>);

/// The folders, and for each horizon the positions of those that it has.
pub(crate) type Stored = (Vec<Name>, Vec<BTreeSet<usize>>);

impl Horizons {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<Digest, Horizon>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add(&self, horizon: &Horizon) {
        let (Some(folders), mut all) = (horizon.folders(), self.lock()) else { return };
        if all.insert(horizon.digest(), horizon.clone()).is_none() {
            // When the packages change, every page looks anew.
            all.retain(|_, it| it.folders().is_some_and(|it| it.digest == folders.digest));
        }
    }

    /// With the one that has everything.
    pub(crate) fn all(&self) -> Vec<Horizon> {
        self.lock().values().cloned().chain([Horizon::default()]).collect()
    }

    pub(crate) fn stored(&self) -> Stored {
        let sights = Vec::from_iter(self.all().into_iter().filter_map(|it| it.0));
        let mut folders =
            Vec::from_iter(sights.iter().take(1).flat_map(|it| &it.folders.positions));
        folders.sort_unstable_by_key(|it| it.1);
        let seen = |it: &Arc<Sight>| (0..it.seen.len()).filter(|&at| it.seen[at]).collect();
        (folders.into_iter().map(|it| it.0.clone()).collect(), sights.iter().map(seen).collect())
    }

    pub(crate) fn restored((folders, all): Stored) -> Self {
        let folders = Arc::new(Folders::new(folders));
        let all = all.iter().map(|seen| Horizon::new(&folders, seen));
        Self(Mutex::new(all.map(|it| (it.digest(), it)).collect()))
    }
}
