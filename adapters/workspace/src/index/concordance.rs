//! For each word, the files that hold it.
//!
//! Most of it is one array, sorted into buckets by a counting sort. What is edited afterwards goes
//! into a map beside that, until there is enough of it to sort again.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use entailer_logic::{Digest, Name};
use rustc_hash::FxHashMap;

use super::Word;
use super::scan::{Scanned, Unsearched};
use crate::horizon::{Folders, Horizon};

/// A position among the files.
type Id = u32;
/// The sorted files, in runs that are each of one package, or of none.
type Homes = Arc<[(Range<Id>, Option<usize>)]>;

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
    /// By horizon, the runs of sorted files that are in sight.
    sights: Mutex<FxHashMap<Digest, Arc<[Range<Id>]>>>,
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

    /// In the order of their files, and among them those of `word`.
    fn bucket(&self, word: Word) -> &[(Word, Id)] {
        let at = word.bucket(self.starts.len() - 1);
        &self.all[self.starts[at] as usize..self.starts[at + 1] as usize]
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

    pub fn unsearched(&self) -> impl Iterator<Item = &Unsearched> {
        self.unsearched.values()
    }

    /// Whether a file that was searched has this word.
    pub fn has(&self, word: Word) -> bool {
        let sorted = self.bucket(word).iter().filter(|it| it.0 == word).map(|it| it.1);
        sorted.chain(self.recent(word)).any(|id| self.files[id as usize].is_some())
    }

    /// Those in sight that have the word or were not searched, in order.
    pub fn holders(&self, word: Word, horizon: &Horizon) -> Vec<Name> {
        let (bucket, sight) = (self.bucket(word), self.sight(horizon));
        let within = |run: &Range<Id>| {
            let end = run.end;
            bucket[bucket.partition_point(|it| it.1 < run.start)..]
                .iter()
                .take_while(move |it| it.1 < end)
        };
        let sorted = sight.iter().flat_map(within).filter(|it| it.0 == word).map(|it| it.1);
        let uri = |id: Id| Some(&self.files[id as usize].as_ref()?.uri);
        let recent = self.recent(word).filter_map(uri).filter(|it| horizon.has(it));
        let unsearched = self.unsearched.keys().filter(|it| horizon.has(it));
        let mut all =
            Vec::from_iter(sorted.filter_map(uri).chain(recent).chain(unsearched).cloned());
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

    fn bucket(&self, word: Word) -> &[(Word, Id)] {
        self.postings.get_or_init(|| Postings::new(&self.files[..self.sorted])).bucket(word)
    }

    fn recent(&self, word: Word) -> impl Iterator<Item = Id> {
        self.recent.get(&word).into_iter().flatten().copied()
    }

    fn sight(&self, horizon: &Horizon) -> Arc<[Range<Id>]> {
        let Some(folders) = horizon.folders() else {
            return std::iter::once(0..self.sorted as Id).collect();
        };
        let mut sights = self.sights.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(sights.entry(horizon.digest()).or_insert_with(|| {
            let homes = self.homes(folders);
            let seen =
                Vec::from_iter(homes.iter().filter(|it| horizon.has_package(it.1)).map(|it| &it.0));
            seen.chunk_by(|a, b| a.end == b.start)
                .map(|runs| runs[0].start..runs[runs.len() - 1].end)
                .collect()
        }))
    }

    fn homes(&self, folders: &Folders) -> Homes {
        let mut known = self.homes.lock().unwrap_or_else(PoisonError::into_inner);
        if known.0 != folders.digest {
            let home = |file: &Option<Scanned>| folders.around(&file.as_ref()?.uri).next();
            let homes = Vec::from_iter((0..).zip(self.files[..self.sorted].iter().map(home)));
            let runs = homes
                .chunk_by(|a, b| a.1 == b.1)
                .map(|run| (run[0].0..run[0].0 + run.len() as Id, run[0].1));
            *known = (folders.digest, runs.collect());
        }
        Arc::clone(&known.1)
    }

    pub fn into_files(self) -> Vec<Scanned> {
        self.files.into_iter().flatten().collect()
    }
}
