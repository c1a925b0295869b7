//! What is remembered about the files of a tree, each part worked out when it is first asked for.
//!
//! A tree whose documents say nothing about its code never has that code opened.

mod words;

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use entailer_base::uri;
use entailer_logic::Name;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::words::Word;
use crate::config;
use crate::inquiry::Question;
use crate::listing::{Entry, Kind, Listing};
use crate::text::{self, MAX_SEARCHED_BYTES, Unreadable};

#[rustfmt::skip]
const BINARY: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "ico", "svg", "pdf", "zip", "gz", "tgz", "xz",
    "bz2", "zst", "whl", "jar", "wasm", "so", "dll", "exe", "bin", "mp3", "mp4", "webm", "woff",
    "woff2", "ttf", "otf",
];

/// Something that follows from one file alone, and is kept until that file changes.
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
}

impl Slot {
    fn of<T: Parsed>() -> Arc<Self> {
        let is_current = |slot: &Self, listing: &Listing, uri: &str| {
            let old = slot.value.get().and_then(|value| value.as_deref()?.downcast_ref::<T>());
            T::IS_SAME.zip(old).is_some_and(|(is_same, old)| {
                listing.read(uri).is_ok_and(|text| is_same(old, &T::parse(uri, &text)))
            })
        };
        Arc::new(Self { value: OnceLock::new(), is_current })
    }
}

#[derive(Default)]
pub struct Index {
    parsed: Mutex<FxHashMap<Name, FxHashMap<TypeId, Arc<Slot>>>>,
    /// By [`Shelf`].
    words: [OnceLock<BTreeMap<Name, Words>>; 2],
    /// By [`Shelf`]. Many pages ask for the same words.
    holders: [Mutex<FxHashMap<Word, Arc<[Name]>>>; 2],
    /// How many files other than pages have each word.
    vocabulary: OnceLock<FxHashMap<Word, u32>>,
    unsearched: OnceLock<Vec<Unsearched>>,
    by_name: OnceLock<FxHashMap<Name, BTreeSet<Name>>>,
}

/// Each kind of file is searched for words only once something asks about that kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Pages,
    Others,
}

impl Shelf {
    fn of(uri: &str) -> Self {
        if uri::is_document(uri) { Self::Pages } else { Self::Others }
    }
}

#[derive(PartialEq)]
enum Words {
    Known(FxHashSet<Word>),
    Any(Unsearched),
}

impl Words {
    fn iter(&self) -> impl Iterator<Item = Word> {
        let known = if let Self::Known(words) = self { Some(words) } else { None };
        known.into_iter().flatten().copied()
    }
}

/// Source code that could not be searched may hold any word.
#[derive(Clone, PartialEq)]
pub struct Unsearched {
    pub uri: Name,
    pub reason: Name,
    pub is_by_choice: bool,
}

impl Index {
    pub fn parsed<T: Parsed>(&self, listing: &Listing, uri: &str) -> Option<Arc<T>> {
        let slot = {
            let mut files = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
            let slots = files.entry(uri.into()).or_default();
            Arc::clone(slots.entry(TypeId::of::<T>()).or_insert_with(Slot::of::<T>))
        };
        let value =
            slot.value.get_or_init(|| Some(Arc::new(T::parse(uri, &listing.read(uri).ok()?))));
        value.clone()?.downcast().ok()
    }

    pub fn holders(&self, listing: &Listing, shelf: Shelf, word: Word) -> Arc<[Name]> {
        let holds = |words: &Words| match words {
            Words::Known(words) => words.contains(&word),
            Words::Any(_) => true,
        };
        let files = self.words[shelf as usize].get_or_init(|| scan_all(listing, shelf));
        let known = || self.holders[shelf as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(holders) = known().get(&word) {
            return holders.clone();
        }
        let holders = files.iter().filter(|(_, words)| holds(words)).map(|(uri, _)| uri.clone());
        let holders: Arc<[Name]> = holders.collect();
        known().insert(word, holders.clone());
        holders
    }

    /// Whether a file other than a page has this word. Unlike [`Self::holders`], it takes one probe.
    pub fn has(&self, listing: &Listing, word: Word) -> bool {
        let count = || {
            let mut counts = FxHashMap::default();
            let files =
                self.words[Shelf::Others as usize].get_or_init(|| scan_all(listing, Shelf::Others));
            files
                .values()
                .flat_map(Words::iter)
                .for_each(|word| *counts.entry(word).or_default() += 1);
            counts
        };
        self.vocabulary.get_or_init(count).contains_key(&word)
    }

    pub fn unsearched(&self, listing: &Listing) -> Vec<Unsearched> {
        let files =
            self.words[Shelf::Others as usize].get_or_init(|| scan_all(listing, Shelf::Others));
        let unsearched = |words: &Words| match words {
            Words::Any(file) => Some(file.clone()),
            Words::Known(_) => None,
        };
        self.unsearched.get_or_init(|| files.values().filter_map(unsearched).collect()).clone()
    }

    pub fn called(&self, listing: &Listing, name: &str) -> Vec<Name> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<Name, BTreeSet<Name>>::default();
            for (uri, _) in listing.entries() {
                by_name.entry(uri::split(&uri).1.into()).or_default().insert(uri);
            }
            by_name
        });
        by_name.get(name).into_iter().flatten().cloned().collect()
    }

    /// Takes in that `before` gave way to `after`, and returns the questions that this bears on.
    pub fn refresh(
        &mut self,
        listing: &Listing,
        before: &[Entry],
        after: &[Entry],
    ) -> Vec<Question> {
        let uris: BTreeSet<&Name> = before.iter().chain(after).map(|(uri, _)| uri).collect();
        let parsed = self.parsed.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut questions = Vec::new();
        for uri in uris {
            let mut slots = parsed.remove(uri).unwrap_or_default();
            let stale = slots.extract_if(|_, slot| !(slot.is_current)(slot, listing, uri));
            questions.extend(stale.map(|(kind, _)| Question::Parsed(uri.clone(), kind)));
            parsed.extend((!slots.is_empty()).then(|| (uri.clone(), slots)));
            questions.push(Question::Text(uri.clone()));
            let kind = listing.kind(uri);
            if let Some(by_name) = self.by_name.get_mut() {
                let name = Name::from(uri::split(uri).1);
                let uris = by_name.entry(name.clone()).or_default();
                let is_news =
                    if kind.is_some() { uris.insert(uri.clone()) } else { uris.remove(uri) };
                if uris.is_empty() {
                    by_name.remove(&name);
                }
                questions.extend(is_news.then_some(Question::Called(name)));
            }
            if let Some(files) = self.words[Shelf::of(uri) as usize].get_mut() {
                let new = kind.and_then(|kind| scan(listing, uri, kind));
                let old = files.remove(uri);
                questions.extend(changed_words(old.as_ref(), new.as_ref()));
                if let Some(counts) =
                    self.vocabulary.get_mut().filter(|_| Shelf::of(uri) == Shelf::Others)
                {
                    questions.extend(
                        recount(counts, old.as_ref(), new.as_ref()).then_some(Question::Vocabulary),
                    );
                }
                files.extend(new.map(|words| (uri.clone(), words)));
            }
        }
        if questions.contains(&Question::AnyWord) {
            self.unsearched.take();
        }
        self.forget_holders(&questions);
        questions
    }

    fn forget_holders(&mut self, changed: &[Question]) {
        /// Words that nobody asks for any more must not pile up in a long watch.
        const MOST_KEPT: usize = 50_000;
        for known in &mut self.holders {
            let known = known.get_mut().unwrap_or_else(PoisonError::into_inner);
            for question in changed {
                match question {
                    Question::Word(word) if known.len() <= MOST_KEPT => drop(known.remove(word)),
                    Question::Word(_) | Question::AnyWord => known.clear(),
                    _ => {}
                }
            }
        }
    }
}

/// Returns whether a word is new to the tree, or gone from it.
fn recount(counts: &mut FxHashMap<Word, u32>, old: Option<&Words>, new: Option<&Words>) -> bool {
    let before = counts.len();
    new.into_iter().flat_map(Words::iter).for_each(|word| *counts.entry(word).or_default() += 1);
    let most = counts.len();
    for word in old.into_iter().flat_map(Words::iter) {
        if counts.get_mut(&word).is_some_and(|count| {
            *count -= 1;
            *count == 0
        }) {
            counts.remove(&word);
        }
    }
    before != most || most != counts.len()
}

fn changed_words(old: Option<&Words>, new: Option<&Words>) -> Vec<Question> {
    let none = Words::Known(FxHashSet::default());
    match (old.unwrap_or(&none), new.unwrap_or(&none)) {
        (Words::Known(old), Words::Known(new)) => {
            old.symmetric_difference(new).copied().map(Question::Word).collect()
        }
        (old, new) if old == new => Vec::new(),
        _ => vec![Question::AnyWord],
    }
}

/// On threads of its own: one of rayon's could steal a document that waits for this very scan.
fn scan_all(listing: &Listing, shelf: Shelf) -> BTreeMap<Name, Words> {
    let mut entries = listing.entries();
    entries.retain(|(uri, _)| Shelf::of(uri) == shelf);
    let queue = Mutex::new(entries.iter());
    let next = || queue.lock().ok()?.next();
    let work = || -> Vec<(Name, Words)> {
        let scanned = |(uri, kind): &Entry| Some((uri.clone(), scan(listing, uri, *kind)?));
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

fn scan(listing: &Listing, uri: &str, kind: Kind) -> Option<Words> {
    // A baseline quotes the very names that the code lacks.
    let is_entailers = uri::ancestors(uri).any(|it| uri::split(it).1 == config::FOLDER)
        || uri::split(uri).1 == "entailer.lock";
    if kind != Kind::File
        || uri::has_extension(uri, BINARY)
        || is_entailers && !uri::is_document(uri)
    {
        return None;
    }
    // What is too large or too odd to be parsed may still declare a name.
    let is_source = entailer_code::Language::of(uri).is_some();
    listing.mark_read(uri);
    let (files, limit) =
        (listing.snapshot(), if is_source { MAX_SEARCHED_BYTES } else { text::MAX_FILE_BYTES });
    match files.bytes_up_to(uri, limit).map(|bytes| text::characters(&bytes)) {
        Ok(text) if is_source || !text.contains('\0') => Some(Words::Known(words::of(&text))),
        Err(cause) if is_source || files.is_a_base && matches!(cause, Unreadable::Lacking) => {
            let (reason, is_by_choice) = (cause.to_string().into(), cause.is_by_choice());
            (Shelf::of(uri) == Shelf::Others)
                .then(|| Words::Any(Unsearched { uri: uri.into(), reason, is_by_choice }))
        }
        _ => None,
    }
}
