//! Searches files for their words.

use std::sync::Mutex;

use entailer_base::uri;
use entailer_logic::Name;
use serde::{Deserialize, Serialize};

use super::{Shelf, Word, words};
use crate::config;
use crate::listing::{Entry, Kind, Listing};
use crate::text::{self, MAX_SEARCHED_BYTES, Unreadable};

#[rustfmt::skip]
const BINARY: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "ico", "svg", "pdf", "zip", "gz", "tgz", "xz",
    "bz2", "zst", "whl", "jar", "wasm", "so", "dll", "exe", "bin", "mp3", "mp4", "webm", "woff",
    "woff2", "ttf", "otf",
];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scanned {
    pub uri: Name,
    /// In order.
    #[serde(with = "words::packed")]
    pub words: Box<[Word]>,
    pub unsearched: Option<Box<Unsearched>>,
}

/// Source code that could not be searched may hold any word.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Unsearched {
    pub uri: Name,
    pub reason: Name,
    pub is_by_choice: bool,
}

/// On threads of its own: one of rayon's could steal a document that waits for this very scan.
pub(super) fn all(listing: &Listing, shelf: Shelf) -> Vec<Scanned> {
    let mut entries = listing.entries();
    entries.retain(|(uri, _)| Shelf::of(uri) == shelf);
    let queue = Mutex::new(entries.iter());
    let next = || queue.lock().ok()?.next();
    let work = || -> Vec<Scanned> {
        let scanned = |(uri, kind): &Entry| Some(one(listing, uri, *kind)?.0);
        std::iter::from_fn(next).filter_map(scanned).collect()
    };
    let threads = rayon::current_num_threads();
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let joined = others.into_iter().flat_map(|thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        work().into_iter().chain(joined).collect()
    })
}

/// With the text that was searched.
pub(super) fn one(listing: &Listing, uri: &Name, kind: Kind) -> Option<(Scanned, String)> {
    // A baseline quotes the very names that the code lacks.
    let is_entailers = config::is_entailers(uri) || uri::split(uri).1 == "entailer.lock";
    if kind != Kind::File
        || uri::has_extension(uri, BINARY)
        || is_entailers && !uri::is_document(uri)
    {
        return None;
    }
    // What is too large or too odd to be parsed may still declare a name.
    let is_source = entailer_code::Language::of(uri).is_some();
    let limit = if is_source { MAX_SEARCHED_BYTES } else { text::MAX_FILE_BYTES };
    let mut scanned = Scanned { uri: uri.clone(), ..Scanned::default() };
    match listing.bytes(uri, limit).map(|bytes| text::characters(&bytes)) {
        Ok(text) if is_source || !text.contains('\0') => {
            scanned.words = words::of(&text).into();
            Some((scanned, text))
        }
        Err(cause)
            if is_source
                || listing.snapshot().is_a_base && matches!(cause, Unreadable::Lacking) =>
        {
            let (reason, is_by_choice) = (cause.to_string().into(), cause.is_by_choice());
            scanned.unsearched = Some(Unsearched { uri: uri.clone(), reason, is_by_choice }.into());
            (Shelf::of(uri) == Shelf::Others).then_some((scanned, String::new()))
        }
        _ => None,
    }
}
