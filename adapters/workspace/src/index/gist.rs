//! What other files can tell of a file, as a digest. Most edits leave it as it is, and so do not
//! reach them.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use entailer_logic::Name;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Parsed;
use crate::listing::Listing;

/// Tells one type of [`Parsed`] from another, in every run of one build.
pub type Kind = u64;

/// By file and kind, each as it was when it was first asked for.
pub(crate) type Digests = FxHashMap<Name, Vec<(Kind, u64)>>;

/// How to work out one kind anew. A run that starts from the cache may have met none of it yet.
#[derive(Clone, Copy)]
pub struct Gist {
    kind: fn() -> Kind,
    digest: fn(&str, &str) -> Option<u64>,
}

#[derive(Default)]
pub(crate) struct Gists {
    kinds: Vec<Gist>,
    digests: Mutex<Digests>,
}

pub(crate) fn kind<T: 'static>() -> Kind {
    digest(&std::any::TypeId::of::<T>())
}

pub fn digest(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Gist {
    pub const fn of<T: Parsed>() -> Self {
        Self { kind: kind::<T>, digest: |uri, text| Some(T::GIST?(&T::parse(uri, text))) }
    }
}

impl Gists {
    pub fn new(kinds: Vec<Gist>) -> Self {
        Self { kinds, ..Self::default() }
    }

    pub fn digests(&self) -> MutexGuard<'_, Digests> {
        self.digests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note<T: Parsed>(&self, uri: &str, value: &T) {
        let Some(digest) = T::GIST.map(|it| it(value)) else { return };
        debug_assert!(self.kinds.iter().any(|it| (it.kind)() == kind::<T>()));
        let mut digests = self.digests();
        let known = digests.entry(uri.into()).or_default();
        if !known.contains(&(kind::<T>(), digest)) {
            known.push((kind::<T>(), digest));
        }
    }

    /// Returns the kinds that an edit to this file has changed.
    pub fn refresh(&self, listing: &Listing, uri: &str) -> Vec<Kind> {
        let Some((uri, mut known)) = self.digests().remove_entry(uri) else { return Vec::new() };
        let text = listing.read(&uri).ok();
        let now =
            |kind| (self.kinds.iter().find(|it| (it.kind)() == kind)?.digest)(&uri, text.as_ref()?);
        let changed = known.extract_if(.., |it| now(it.0) != Some(it.1)).map(|it| it.0).collect();
        self.digests().extend((!known.is_empty()).then_some((uri, known)));
        changed
    }
}
