//! What is remembered about the files of a tree, each part worked out when it is first asked for.
//!
//! A tree whose documents say nothing about its code never has that code opened.

mod concordance;
pub mod gist;
pub mod likeness;
mod parsed;
mod scan;
mod words;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use entailer_base::uri;
use entailer_logic::Name;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::concordance::Concordance;
use self::gist::{Gist, Gists};
pub use self::parsed::Parsed;
use self::parsed::Parses;
pub use self::scan::{Scanned, Unsearched};
pub use self::words::Word;
use crate::horizon::Horizons;
use crate::listing::{Entry, Listing};
use crate::question::{About, Question};

#[derive(Default)]
pub struct Index {
    parsed: Parses,
    pub(crate) gists: Gists,
    /// By [`Shelf`].
    pub(crate) words: [OnceLock<Concordance>; 2],
    by_name: OnceLock<FxHashMap<Name, BTreeSet<Name>>>,
    pub(crate) horizons: Horizons,
}

/// Each kind of file is searched for words only once something asks about that kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shelf {
    Pages,
    Others,
}

impl Shelf {
    fn of(uri: &str) -> Self {
        if uri::is_document(uri) { Self::Pages } else { Self::Others }
    }
}

impl Index {
    pub fn new(gists: Vec<Gist>) -> Self {
        Self { gists: Gists::new(gists), ..Self::default() }
    }

    pub fn parsed<T: Parsed>(&self, listing: &Listing, uri: &str) -> Option<Arc<T>> {
        self.parsed.get(listing, uri, &self.gists)
    }

    pub fn peek<T: Parsed>(&self, uri: &str) -> Option<Arc<T>> {
        self.parsed.peek(uri)
    }

    pub fn words(&self, listing: &Listing, shelf: Shelf) -> &Concordance {
        self.words[shelf as usize].get_or_init(|| Concordance::new(scan::all(listing, shelf)))
    }

    pub fn called(&self, listing: &Listing, name: &str) -> impl Iterator<Item = &Name> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<Name, BTreeSet<Name>>::default();
            for (uri, _) in listing.entries() {
                by_name.entry(uri::split(&uri).1.into()).or_default().insert(uri);
            }
            by_name
        });
        by_name.get(name).into_iter().flatten()
    }

    /// Takes in that `before` gave way to `after`, and returns the questions that this bears on.
    pub fn refresh(
        &mut self,
        listing: &Listing,
        before: &[Entry],
        after: &[Entry],
    ) -> Vec<Question> {
        let [before, after] =
            [before, after].map(|all| BTreeSet::from_iter(all.iter().map(|it| &it.0)));
        let mut questions = Vec::new();
        let mut ask = |about: About| questions.push(about.into());
        for &uri in before.symmetric_difference(&after) {
            self.rename(uri, after.contains(uri));
            ask(About::Called(uri::split(uri).1));
        }
        let mut changed = Vec::new();
        for &uri in before.union(&after) {
            self.parsed.forget(uri);
            self.gists
                .refresh(listing, uri)
                .into_iter()
                .for_each(|kind| ask(About::Gist(uri, kind)));
            ask(About::Text(uri));
            changed.push((uri, self.search_again(listing, uri, &mut ask)));
        }
        changed.retain(|it| !it.1.is_empty());
        for horizon in if changed.is_empty() { Vec::new() } else { self.horizons.all() } {
            let in_sight = changed.iter().filter(|it| horizon.has(it.0));
            let words =
                in_sight.flat_map(|(uri, words)| words.iter().map(|&it| (Shelf::of(uri), it)));
            FxHashSet::from_iter(words)
                .into_iter()
                .for_each(|(shelf, word)| ask(About::Holders(shelf, word, horizon.digest())));
        }
        questions
    }

    fn rename(&mut self, uri: &Name, is_there: bool) {
        let Some(by_name) = self.by_name.get_mut() else { return };
        let name = uri::split(uri).1;
        let uris = by_name.entry(name.into()).or_default();
        _ = if is_there { uris.insert(uri.clone()) } else { uris.remove(uri) };
        if uris.is_empty() {
            by_name.remove(name);
        }
    }

    /// Returns the words that it has gained or lost.
    fn search_again(
        &mut self,
        listing: &Listing,
        uri: &Name,
        ask: &mut impl FnMut(About),
    ) -> Vec<Word> {
        let shelf = Shelf::of(uri);
        let Some(files) = self.words[shelf as usize].get_mut() else { return Vec::new() };
        let (new, text) = listing.kind(uri).and_then(|kind| scan::one(listing, uri, kind)).unzip();
        let old = files.replace(uri, None).unwrap_or_default();
        let now = new.clone().unwrap_or_default();
        if old.unsearched != now.unsearched {
            ask(About::Unsearched);
        }
        let apart = |one: &Scanned, other: &Scanned| {
            Vec::from_iter(
                one.words.iter().copied().filter(|it| other.words.binary_search(it).is_err()),
            )
        };
        let changed = [apart(&old, &now), apart(&now, &old)].concat();
        let mut rare = FxHashSet::from_iter(
            changed.iter().copied().filter(|&it| shelf == Shelf::Others && !files.has(it)),
        );
        rare.iter().for_each(|&word| ask(About::Held(word)));
        words::each(&text.filter(|_| !rare.is_empty()).unwrap_or_default(), |word, letters| {
            if rare.remove(&word) {
                likeness::offered(&String::from_utf8_lossy(letters))
                    .into_iter()
                    .for_each(|it| ask(About::Like(it)));
            }
        });
        files.replace(uri, new);
        changed
    }
}
