//! The lock files that serve some documents.

use std::collections::{BTreeMap, BTreeSet};

use entailer_adapters::lock::{FILE_NAME, Lock, Source, Status, Translation};
use entailer_adapters::{Error, Tree};
use entailer_logic::Name;

use crate::sampling::confidence;

pub(super) struct Locks {
    /// By uri, each with its text as it was last saved.
    all: BTreeMap<Name, (Lock, Option<String>)>,
    /// The entries that are to be asked again, by the uri of their lock. Each is still saved until
    /// it has its answer, so that a refresh which is cut short loses nothing.
    set_aside: BTreeMap<Name, Lock>,
    /// For the documents that have none yet.
    new: Name,
}

impl Locks {
    pub fn read(tree: &Tree, sources: &[Source], new: Name) -> Result<Self, Error> {
        let uris: BTreeSet<&Name> =
            sources.iter().map(|it| it.lock.as_ref().unwrap_or(&new)).collect();
        let present = tree.source(&new).map(|_| &new);
        let read = |uri: &Name| Ok((uri.clone(), (tree.lock(uri)?, tree.source(uri))));
        let all = uris.into_iter().chain(present).map(read).collect::<Result<_, Error>>()?;
        Ok(Self { all, set_aside: BTreeMap::new(), new })
    }

    /// The uri of a document's lock, and the document's path from there.
    pub fn place(&self, source: &Source) -> (Name, Name) {
        let lock = source.lock.as_ref().unwrap_or(&self.new);
        (lock.clone(), source.uri.strip_prefix(folder(lock)).unwrap_or(&source.uri).into())
    }

    pub fn get(&self, uri: &str) -> Option<&Lock> {
        self.all.get(uri).map(|(lock, _)| lock)
    }

    pub fn edit(&mut self, uri: &Name) -> &mut Lock {
        &mut self.all.entry(uri.clone()).or_default().0
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Name, &mut Lock)> {
        self.all.iter_mut().map(|(uri, (lock, _))| (uri, lock))
    }

    /// Takes out what no person has ruled on, of the documents whose uri is `selected`.
    pub fn set_aside(&mut self, selected: impl Fn(&str) -> bool) {
        for (uri, (lock, _)) in &mut self.all {
            let goes = |file: &Name, status: Status| {
                !status.is_ruling() && selected(&[folder(uri), file].concat())
            };
            let aside = self.set_aside.entry(uri.clone()).or_default();
            aside.documents.extend(lock.documents.extract_if(.., |it| goes(&it.file, it.status)));
            aside.aliases.extend(lock.aliases.extract_if(.., |it| goes(&it.file, it.status)));
            aside.sentences.extend(lock.sentences.extract_if(.., |it| goes(&it.file, it.status)));
            lock.compared.clear();
        }
    }

    /// Once every search for synonyms is answered, an alias that none found again is gone.
    pub fn drop_old_aliases(&mut self) {
        self.set_aside.values_mut().for_each(|it| it.aliases.clear());
    }

    /// The new text of each lock that has changed since this was last asked.
    pub fn take_changes(&mut self) -> Result<Vec<(Name, String)>, Error> {
        let mut changes = Vec::new();
        for (uri, (lock, saved)) in &mut self.all {
            let text = match self.set_aside.get(uri) {
                Some(aside) => with_unanswered(lock.clone(), aside).text()?,
                None => lock.text()?,
            };
            if saved.as_ref().map_or(*lock != Lock::default(), |saved| *saved != text) {
                changes.push((uri.clone(), saved.insert(text).clone()));
            }
        }
        Ok(changes)
    }
}

fn with_unanswered(mut lock: Lock, aside: &Lock) -> Lock {
    fn restore<T: Clone, K: Ord>(new: &mut Vec<T>, old: &[T], subject: impl Fn(&T) -> K) {
        let answered = BTreeSet::from_iter(new.iter().map(&subject));
        new.extend(old.iter().filter(|it| !answered.contains(&subject(it))).cloned());
    }
    restore(&mut lock.documents, &aside.documents, |it| it.file.clone());
    restore(&mut lock.aliases, &aside.aliases, |it| it.key.clone());
    restore(&mut lock.sentences, &aside.sentences, |it| {
        (it.file.clone(), it.key.get_ref().clone())
    });
    lock
}

/// What stands before the paths in this lock, with its slash.
pub(super) fn folder(lock: &str) -> &str {
    lock.strip_suffix(FILE_NAME).unwrap_or_default()
}

/// The status that an agreement earns, unless a person has ruled.
pub(super) fn weigh(status: &mut Status, confidence: f64, threshold: f64) {
    if !status.is_ruling() {
        *status = if confidence < threshold { Status::Abstained } else { Status::Accepted };
    }
}

/// Accepts a translation or abstains from it, by its stored signals.
pub(super) fn weigh_translation(entry: &mut Translation, threshold: f64) {
    let Some(signals) = entry.signals.as_ref().filter(|_| !entry.status.is_ruling()) else {
        return;
    };
    let confidence = confidence(signals);
    entry.reason = if entry.readings.is_empty() {
        (confidence < threshold)
            .then(|| format!("its confidence, {confidence}, is below {threshold}"))
    } else {
        Some(super::entry::HAS_RIVALS.to_owned())
    };
    entry.status = if entry.reason.is_some() { Status::Abstained } else { Status::Accepted };
}
