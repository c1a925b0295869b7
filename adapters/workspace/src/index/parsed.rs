//! What follows from single files, within a bound on memory.

use std::any::{Any, TypeId};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use entailer_logic::Name;
use rustc_hash::FxHashMap;

use super::gist::Gists;
use crate::listing::Listing;

/// Each time that so much text has been parsed, what went unused meanwhile is dropped.
const BYTES_PER_SWEEP: usize = 128 << 20;

/// Something that follows from one file alone.
pub trait Parsed: Sized + Send + Sync + 'static {
    /// A digest of all that its askers use, if few edits change that. They are then read again only
    /// when it differs. The type must be among the workspace's [`Gist`](super::gist::Gist)s.
    const GIST: Option<fn(&Self) -> u64> = None;

    fn parse(uri: &str, text: &str) -> Self;
}

type Slot = OnceLock<Option<Arc<dyn Any + Send + Sync>>>;

#[derive(Default)]
struct Slots {
    by_kind: FxHashMap<TypeId, Arc<Slot>>,
    was_used: bool,
}

#[derive(Default)]
pub(super) struct Parses {
    files: Mutex<FxHashMap<Name, Slots>>,
    bytes: AtomicUsize,
}

impl Parses {
    fn files(&self) -> MutexGuard<'_, FxHashMap<Name, Slots>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get<T: Parsed>(&self, listing: &Listing, uri: &str, gists: &Gists) -> Option<Arc<T>> {
        let take = |slots: &mut Slots| {
            slots.was_used = true;
            Arc::clone(slots.by_kind.entry(TypeId::of::<T>()).or_default())
        };
        let known = self.files().get_mut(uri).map(take);
        let slot = known.or_else(|| {
            listing.kind(uri).map(|_| take(self.files().entry(uri.into()).or_default()))
        })?;
        let value = slot.get_or_init(|| {
            let text = listing.read(uri).ok()?;
            self.charge(text.len());
            let value = T::parse(uri, &text);
            gists.note(uri, &value);
            Some(Arc::new(value))
        });
        value.clone()?.downcast().ok()
    }

    pub fn peek<T: Parsed>(&self, uri: &str) -> Option<Arc<T>> {
        self.files().get(uri)?.by_kind.get(&TypeId::of::<T>())?.get()?.clone()?.downcast().ok()
    }

    fn charge(&self, bytes: usize) {
        let before = self.bytes.fetch_add(bytes, Relaxed);
        if before / BYTES_PER_SWEEP != (before + bytes) / BYTES_PER_SWEEP {
            self.sweep();
        }
    }

    fn sweep(&self) {
        // They are freed only once the lock is let go.
        let _unused =
            Vec::from_iter(self.files().extract_if(|_, it| !std::mem::take(&mut it.was_used)));
    }

    pub fn forget(&self, uri: &str) {
        self.files().remove(uri);
    }
}
