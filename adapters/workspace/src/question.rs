//! What a file's facts rest on, and who rests on what.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::index::gist;
use crate::index::{Shelf, Word};
use entailer_base::uri;
use entailer_logic::Digest;

/// Something about the tree.
#[derive(Clone, Copy)]
pub enum About<'a> {
    /// What is at this path, in any normal form.
    Path(&'a str),
    /// Which names this folder has.
    Names(&'a str),
    /// Which of them have this extension.
    Endings(&'a str, &'a str),
    /// Where the symbolic links lead.
    Symlinks,
    /// Which folders are packages or sites, and which files are aside.
    Landmarks,
    /// What this file says.
    Text(&'a str),
    /// What one kind of [`Parsed`](crate::index::Parsed) makes of it, which few edits change.
    Gist(&'a str, gist::Kind),
    /// Which files and folders have this name.
    Called(&'a str),
    /// Which files hold this word, within the horizon that has this digest.
    Holders(Shelf, Word, Digest),
    /// Whether any file but a page does.
    Held(Word),
    /// Which words have come that share this [trait](crate::index::likeness).
    Like(u64),
    /// Which files could not be searched for words.
    Unsearched,
    /// Which files lost this word, and when.
    Losses(Word),
    /// Whether any did.
    Lost(Word),
    /// What day it is.
    Today,
}

/// The hash of an [`About`], or the key of a derived answer. A large tree asks millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Question(pub(crate) u64);

/// The half of a question that the cache keeps. Two that share it only cost a needless reading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Mark(#[serde(with = "postcard::fixint::le")] u32);

impl From<About<'_>> for Question {
    fn from(about: About) -> Self {
        let of_text = |kind, text: &str| xxh3_64_with_seed(text.as_bytes(), kind);
        let of_number = |kind, number: u64| xxh3_64_with_seed(&number.to_le_bytes(), kind);
        Self(match about {
            About::Text(uri) => of_text(0, uri),
            About::Gist(uri, kind) => of_text(kind, uri),
            About::Path(uri) if uri.is_ascii() => of_text(1, uri),
            About::Path(uri) => of_text(1, &uri::folded(uri)),
            About::Endings(uri, extension) => of_text(of_text(2, uri), extension),
            About::Names(uri) => of_text(2, uri),
            About::Called(name) => of_text(3, name),
            About::Holders(shelf, word, horizon) => {
                of_number(of_number(4 + shelf as u64, horizon.0), word.into())
            }
            About::Held(word) => of_number(6, word.into()),
            About::Losses(word) => of_number(7, word.into()),
            About::Lost(word) => of_number(8, word.into()),
            About::Like(likeness) => of_number(9, likeness),
            About::Symlinks => 1 << 32,
            About::Landmarks => 2 << 32,
            About::Unsearched => 3 << 32,
            About::Today => 4 << 32,
        })
    }
}

impl Question {
    pub fn mark(self) -> Mark {
        Mark((self.0 >> 32) as u32)
    }
}

/// For each question, those who rest on its answer.
#[derive(Default)]
pub struct Askers<A>(BTreeSet<(Question, A)>);

impl<A: Clone + Default + Ord> Askers<A> {
    pub fn of(&self, question: Question) -> impl Iterator<Item = &A> {
        let from = self.0.range((question, A::default())..);
        from.take_while(move |it| it.0 == question).map(|it| &it.1)
    }

    pub fn is_asked(&self, question: Question) -> bool {
        self.of(question).next().is_some()
    }

    pub fn add<'a>(&mut self, askers: impl Iterator<Item = (&'a A, &'a [Question])>)
    where
        A: 'a,
    {
        let pairs = askers.flat_map(|(asker, all)| all.iter().map(|&it| (it, asker.clone())));
        // A set that is built at once is quicker to build, and smaller.
        if self.0.is_empty() { self.0 = pairs.collect() } else { self.0.extend(pairs) }
    }

    /// Both lists are in order.
    pub fn replace(&mut self, asker: &A, old: &[Question], new: &[Question]) {
        for &question in old.iter().filter(|it| new.binary_search(it).is_err()) {
            self.0.remove(&(question, asker.clone()));
        }
        let added = new.iter().filter(|it| old.binary_search(it).is_err());
        self.0.extend(added.map(|&it| (it, asker.clone())));
    }
}
