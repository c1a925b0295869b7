//! The first reading of a tree, from what an earlier run left as far as that still holds.

use entailer_facts::{Changes, Facts};
use entailer_workspace::cache::{Memento, Slot, Survey};
use entailer_workspace::config;
use entailer_workspace::error::Error;
use entailer_workspace::listing::Entry;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Kept, Record, Tree, Update};
use entailer_workspace::cache::Difference;
use serde::de::DeserializeOwned;

/// To store a large tree costs more than to read a few files again each time.
const FILES_PER_CHANGE: usize = 512;

#[derive(Deserialize)]
struct Stored<'a> {
    survey: Survey,
    workspace: Memento,
    /// Each with its facts, which are decoded apart.
    #[serde(borrow)]
    files: Vec<(Kept, Encoded<'a>)>,
}

#[derive(Clone, Copy, Deserialize)]
struct Encoded<'a>(&'a [u8]);

impl Serialize for Encoded<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(self.0)
    }
}

impl Tree {
    /// Under all that its facts rest on, and that no question stands for.
    pub(super) fn slot(&self) -> Option<Slot> {
        let options = &self.options;
        let settings = (self.workspace.config.digest(), options.config.is_some());
        let cache = options.cache.as_ref().filter(|_| options.lens.is_none())?;
        cache.slot(self.snapshot().root(), (settings, options.no_history))
    }

    /// What the last run on this tree [noted](Self::note), if there is a cache.
    pub fn noted<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(&self.slot_of_note::<T>()?.read()?).ok()
    }

    pub fn note<T: Serialize>(&self, note: &T) {
        _ = self.slot_of_note::<T>().map(|slot| slot.write(note));
    }

    fn slot_of_note<T>(&self) -> Option<Slot> {
        self.options.cache.as_ref()?.slot(self.snapshot().root(), std::any::type_name::<T>())
    }

    pub(super) fn read_through(
        self,
        slot: &Slot,
        entries: Vec<Entry>,
    ) -> Result<(Self, Changes), Error> {
        let bytes = slot.read().unwrap_or_default();
        let stored = postcard::from_bytes::<Stored>(&bytes).ok();
        let nothing = Survey::default();
        let earlier = stored.as_ref().map_or(&nothing, |it| &it.survey);
        let survey = Survey::take(&self.workspace.listing, entries.clone(), earlier);
        let difference = earlier.until(&survey);
        // Rules and lenses decide what is taken from every file.
        let is_usable = !difference
            .uris()
            .any(|it| config::is_entailers(it) && crate::triage::baseline::format(it).is_none());
        let recalled =
            stored.filter(|_| is_usable).and_then(|it| Some((decode(it.files)?, it.workspace)));
        let Some((files, memento)) = recalled else {
            let (mut tree, changes) = self.read_afresh(entries)?;
            tree.store(slot, survey, &changes);
            return Ok((tree, changes));
        };

        drop(bytes);
        let (mut tree, mut changes) = (self, Changes::new());
        let records = files.into_iter().map(|(kept, facts)| {
            let uri = kept.entry.uri.clone();
            changes.extend(facts.map(|it| (uri.clone(), Some(it))));
            (uri, Record::Kept(kept.into()))
        });
        tree.records = records.collect();
        let questions = tree.workspace.recall(memento, &difference);
        let mut update = Update::new(&mut tree);
        update.catch_up(&difference, questions);
        let news = update.finish(|_| true)?;
        let work = news.iter().filter(|it| !it.0.is_empty()).count() + difference.uris().count();
        let mut changes = entailer_facts::merged(changes, news);
        changes.retain(|it| it.1.is_some());
        if work * FILES_PER_CHANGE > entries.len() {
            tree.store(slot, survey, &changes);
        }
        Ok((tree, changes))
    }

    /// Afterwards it is as the next run will find it, and takes far less memory. `changes` are in order.
    fn store(&mut self, slot: &Slot, mut survey: Survey, changes: &Changes) {
        survey.confirm(&self.workspace.listing);
        self.records
            .par_iter_mut()
            .for_each(|(uri, record)| *record = Record::Kept(record.kept(uri).into()));
        self.askers = None;
        let kept = || {
            self.records
                .values()
                .filter_map(|it| if let Record::Kept(kept) = it { Some(&**kept) } else { None })
        };
        let workspace = self.workspace.take_memento(kept().flat_map(|it| &it.marks).copied());
        let encode = |kept: &&Kept| {
            let at = changes.binary_search_by_key(&&kept.entry.uri, |it| &it.0).ok();
            postcard::to_stdvec(&at.and_then(|at| changes[at].1.as_ref())).ok()
        };
        let kept = Vec::from_iter(kept());
        if let Some(facts) = kept.par_iter().map(encode).collect::<Option<Vec<_>>>() {
            let files = Vec::from_iter(kept.into_iter().zip(facts.iter().map(|it| Encoded(it))));
            // In the order of the fields of `Stored`.
            _ = slot.write(&(survey, &workspace, files));
        }
        self.workspace.recall(workspace, &Difference::default());
    }
}

fn decode(files: Vec<(Kept, Encoded)>) -> Option<Vec<(Kept, Option<Facts>)>> {
    files
        .into_par_iter()
        .map(|(kept, facts)| Some((kept, postcard::from_bytes(facts.0).ok()?)))
        .collect()
}
