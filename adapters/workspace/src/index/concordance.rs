//! For each word, the files that hold it.
//!
//! Most of it is one array, sorted into buckets by a counting sort. What is edited afterwards goes
//! into a map beside that, until there is enough of it to sort again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use entailer_logic::{Digest, Name};
use rustc_hash::FxHashMap;

use super::Word;
use super::scan::{Scanned, Unsearched};
use crate::horizon::{Folders, Horizon};

/// A position among the files.
type Id = u32;
/// The package of each sorted file.
type Homes = Arc<[Option<u32>]>;

#[derive(Default)]
pub struct Concordance {
    /// The first `sorted` are in order. An edit empties a file's place, and gives it a new one.
    files: Vec<Option<Scanned>>,
    sorted: usize,
    ids: FxHashMap<Name, Id>,
    postings: OnceLock<Postings>,
    recent: FxHashMap<Word, Vec<Id>>,
    /// How many more words `recent` may take.
    room: usize,
    unsearched: BTreeMap<Name, Unsearched>,
    /// For the packages that were last asked about.
    homes: Mutex<(Digest, Homes)>,
}

struct Postings {
    /// Where each bucket starts, and where the last ends.
    starts: Vec<u32>,
    all: Vec<(Word, Id)>,
}

impl Postings {
    fn new(files: &[Option<Scanned>]) -> Self {
        const PER_BUCKET: usize = 16;
        let files = || files.iter().zip(0..).filter_map(|(it, id)| Some((&it.as_ref()?.words, id)));
        let count: usize = files().map(|it| it.0.len()).sum();
        let buckets = count / PER_BUCKET + 1;
        let mut starts = vec![0; buckets + 1];
        files().flat_map(|it| it.0).for_each(|word| starts[word.bucket(buckets)] += 1);
        for at in 1..=buckets {
            starts[at] += starts[at - 1];
        }
        let mut all = vec![(Word::default(), 0); count];
        for (words, id) in Vec::from_iter(files()).into_iter().rev() {
            for &word in words {
                let start = &mut starts[word.bucket(buckets)];
                *start -= 1;
                all[*start as usize] = (word, id);
            }
        }
        Self { starts, all }
    }

    fn of(&self, word: Word) -> impl Iterator<Item = Id> {
        let at = word.bucket(self.starts.len() - 1);
        let bucket = &self.all[self.starts[at] as usize..self.starts[at + 1] as usize];
        bucket.iter().filter(move |it| it.0 == word).map(|it| it.1)
    }
}

impl Concordance {
    pub fn new(mut files: Vec<Scanned>) -> Self {
        const LEAST_ROOM: usize = 1 << 12;
        files.sort_by(|a, b| a.uri.cmp(&b.uri));
        let unsearched = files.iter().filter_map(|it| it.unsearched.as_deref());
        Self {
            sorted: files.len(),
            ids: files.iter().map(|it| it.uri.clone()).zip(0..).collect(),
            room: LEAST_ROOM + files.iter().map(|it| it.words.len()).sum::<usize>() / 8,
            unsearched: unsearched.map(|it| (it.uri.clone(), it.clone())).collect(),
            files: files.into_iter().map(Some).collect(),
            ..Self::default()
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Scanned> {
        self.files.iter().flatten()
    }

    pub fn unsearched(&self) -> impl Iterator<Item = &Unsearched> {
        self.unsearched.values()
    }

    /// Whether a file that was searched has this word.
    pub fn has(&self, word: Word) -> bool {
        self.ids_of(word).any(|id| self.files[id].is_some())
    }

    /// Those in sight that have the word or were not searched, in order.
    pub fn holders(&self, word: Word, horizon: &Horizon) -> Vec<Name> {
        let homes = horizon.folders().map(|it| self.homes(it)).unwrap_or_default();
        let in_sight = |id: usize| match homes.get(id) {
            Some(home) if !horizon.has_package(home.map(|it| it as usize)) => None,
            Some(_) => Some(&self.files[id].as_ref()?.uri),
            None => Some(&self.files[id].as_ref()?.uri).filter(|it| horizon.has(it)),
        };
        let unsearched = self.unsearched.keys().filter(|it| horizon.has(it));
        let mut all =
            Vec::from_iter(self.ids_of(word).filter_map(in_sight).chain(unsearched).cloned());
        if self.recent.contains_key(&word) || !self.unsearched.is_empty() {
            all.sort();
        }
        all
    }

    /// Returns what it had of the file.
    pub fn replace(&mut self, uri: &Name, new: Option<Scanned>) -> Option<Scanned> {
        let old = self.ids.remove(uri).and_then(|id| self.files[id as usize].take());
        self.unsearched.remove(uri);
        let Some(new) = new else { return old };
        let Some(room) = self.room.checked_sub(new.words.len() + 1) else {
            *self = Self::new(self.files.drain(..).flatten().chain([new]).collect());
            return old;
        };
        let id = self.files.len() as Id;
        new.words.iter().for_each(|&word| self.recent.entry(word).or_default().push(id));
        self.unsearched.extend(new.unsearched.as_deref().map(|it| (uri.clone(), it.clone())));
        self.ids.insert(uri.clone(), id);
        self.files.push(Some(new));
        self.room = room;
        old
    }

    fn ids_of(&self, word: Word) -> impl Iterator<Item = usize> {
        let postings = self.postings.get_or_init(|| Postings::new(&self.files[..self.sorted]));
        let recent = self.recent.get(&word).into_iter().flatten().copied();
        postings.of(word).chain(recent).map(|id| id as usize)
    }

    fn homes(&self, folders: &Folders) -> Homes {
        let mut known = self.homes.lock().unwrap_or_else(PoisonError::into_inner);
        if known.0 != folders.digest {
            let home =
                |file: &Option<Scanned>| Some(folders.around(&file.as_ref()?.uri).next()? as u32);
            *known = (folders.digest, self.files[..self.sorted].iter().map(home).collect());
        }
        Arc::clone(&known.1)
    }
}
