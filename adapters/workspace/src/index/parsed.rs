//! What follows from single files, within a bound on memory.

use std::any::{Any, TypeId};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use entailer_logic::Name;
use rustc_hash::FxHashMap;

use crate::listing::Listing;

/// Each time that so much text has been parsed, what went unused meanwhile is dropped.
const BYTES_PER_SWEEP: usize = 64 << 20;

/// Something that follows from one file alone.
pub trait Parsed: Sized + Send + Sync + 'static {
    /// For what most documents ask and few edits change, such as the title of the README. Its
    /// askers are then read again only if the result differs.
    const IS_SAME: Option<fn(&Self, &Self) -> bool> = None;

    fn parse(uri: &str, text: &str) -> Self;
}

struct Slot {
    value: OnceLock<Option<Arc<dyn Any + Send + Sync>>>,
    /// Whether the value is known to be what the file would give now.
    is_current: fn(&Self, &Listing, &str) -> bool,
    /// It must be kept, to tell whether an edit changes it.
    is_a_gist: bool,
}

impl Slot {
    fn of<T: Parsed>() -> Arc<Self> {
        let is_current = |slot: &Self, listing: &Listing, uri: &str| {
            let old = slot.value.get().and_then(|value| value.as_deref()?.downcast_ref::<T>());
            T::IS_SAME.zip(old).is_some_and(|(is_same, old)| {
                listing.read(uri).is_ok_and(|text| is_same(old, &T::parse(uri, &text)))
            })
        };
        Arc::new(Self { value: OnceLock::new(), is_current, is_a_gist: T::IS_SAME.is_some() })
    }
}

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

    pub fn get<T: Parsed>(&self, listing: &Listing, uri: &str) -> Option<Arc<T>> {
        let take = |slots: &mut Slots| {
            slots.was_used = true;
            Arc::clone(slots.by_kind.entry(TypeId::of::<T>()).or_insert_with(Slot::of::<T>))
        };
        let known = self.files().get_mut(uri).map(take);
        let slot = known.or_else(|| {
            listing.kind(uri).map(|_| take(self.files().entry(uri.into()).or_default()))
        })?;
        let value = slot.value.get_or_init(|| {
            let text = listing.read(uri).ok()?;
            self.charge(text.len());
            Some(Arc::new(T::parse(uri, &text)))
        });
        value.clone()?.downcast().ok()
    }

    pub fn peek<T: Parsed>(&self, uri: &str) -> Option<Arc<T>> {
        self.files()
            .get(uri)?
            .by_kind
            .get(&TypeId::of::<T>())?
            .value
            .get()?
            .clone()?
            .downcast()
            .ok()
    }

    fn charge(&self, bytes: usize) {
        let before = self.bytes.fetch_add(bytes, Relaxed);
        if before / BYTES_PER_SWEEP != (before + bytes) / BYTES_PER_SWEEP {
            self.sweep();
        }
    }

    fn sweep(&self) {
        // They are freed only once the lock is let go.
        let mut unused = Vec::new();
        for slots in self.files().values_mut() {
            if !std::mem::take(&mut slots.was_used) {
                unused.extend(slots.by_kind.extract_if(|_, it| !it.is_a_gist));
            }
        }
    }

    /// Drops what an edit to this file has outdated, and returns the kinds of it.
    pub fn refresh(&mut self, listing: &Listing, uri: &str) -> Vec<TypeId> {
        let mut files = self.files();
        let Some(slots) = files.get_mut(uri) else { return Vec::new() };
        let stale = slots.by_kind.extract_if(|_, slot| !(slot.is_current)(slot, listing, uri));
        let kinds = stale.map(|it| it.0).collect();
        if slots.by_kind.is_empty() {
            files.remove(uri);
        }
        kinds
    }
}
