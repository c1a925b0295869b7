//! The documents under a root, and what became of each.

mod cached;
mod coverage;
mod loose;
mod polled;
mod portions;
mod reading;
mod strictness;
mod update;
mod vouched;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_logic::{Name, Span};
use entailer_report::ManifestEntry;
use entailer_workspace::Workspace;
use entailer_workspace::error::Error;
use entailer_workspace::listing::{Observer, Snapshot};
use entailer_workspace::past::Past;
use entailer_workspace::role::Standing;
use entailer_workspace::text;
use jiff::civil::Date;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use self::loose::Loose;
pub use self::polled::Polled;
pub use self::portions::{Listed, Portion};
pub(crate) use self::reading::is_read_for_itself;
pub use self::strictness::Strictness;
pub(crate) use self::update::Update;
use crate::demand::{Demand, Demands};
use crate::reader::{Basis, File, Format, Page};
use crate::{Changes, Options, Sentence, WhatIf, formal};
use entailer_workspace::config::Layers;
use entailer_workspace::index::Index;
use entailer_workspace::listing::Entry;
use entailer_workspace::question::{About, Askers, Mark, Question};
use serde::{Deserialize, Serialize};

pub struct Tree {
    pub(crate) workspace: Workspace,
    pub(crate) demands: Demands,
    pub(crate) options: Options,
    pub(crate) records: BTreeMap<Name, Record>,
    /// Worked out for the first update.
    askers: Option<Askers<Name>>,
    /// The text of a [`WhatIf`]'s assumptions.
    pub(crate) assumptions: Option<String>,
    loose: Option<Loose>,
    /// What the session was last told of the settings.
    announced: Option<Facts>,
}

pub(crate) enum Record {
    Read(Purpose, Basis),
    Excluded(String),
    /// It was read by another process, or an earlier run.
    Kept(Box<Kept>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Kept {
    entry: ManifestEntry,
    basis: Option<Basis>,
    /// In place of the questions of its basis.
    marks: Box<[Mark]>,
}

/// What a file was read as.
pub(crate) enum Purpose {
    Page(Standing),
    Format(&'static Format),
    /// With the reason.
    Demanded(&'static str),
    /// It could not be read, for this reason. A team's rules may still have its name.
    Skipped(String),
}

/// What is at a uri now: nothing worth recording, or a record and any facts.
pub(crate) type Outcome = Option<(Record, Option<Facts>)>;

impl Options {
    /// Stops following the clock, so that several trees are judged on one day.
    #[must_use]
    pub fn at_a_fixed_date(self) -> Self {
        Self { today: Some(self.today()), ..self }
    }
}

impl Record {
    pub fn basis(&self) -> Option<&Basis> {
        match self {
            Self::Read(_, basis) => Some(basis),
            Self::Kept(kept) => kept.basis.as_ref(),
            Self::Excluded(_) => None,
        }
    }

    fn questions(&self) -> &[Question] {
        self.basis().map_or(&[], |basis| &basis.questions)
    }

    fn kept(&self, uri: &Name) -> Kept {
        if let Self::Kept(kept) = self {
            return Kept::clone(kept);
        }
        let basis = self.basis().map(|it| Basis { questions: Box::default(), ..*it });
        Kept {
            entry: self.entry(uri),
            basis,
            marks: self.questions().iter().map(|it| it.mark()).collect(),
        }
    }

    fn entry(&self, uri: &Name) -> ManifestEntry {
        let (role, reason) = match self {
            Self::Read(Purpose::Page(standing), _) => (standing.role.name(), standing.reason()),
            Self::Read(Purpose::Format(format), _) => {
                (format.role, Name::new_static(format.reason))
            }
            Self::Read(Purpose::Demanded(reason), _) => ("source", Name::new_static(reason)),
            Self::Excluded(reason) => ("excluded", reason.into()),
            Self::Read(Purpose::Skipped(reason), _) => (ManifestEntry::SKIPPED, reason.into()),
            Self::Kept(kept) => return kept.entry.clone(),
        };
        let included = self.basis().is_some() && role != ManifestEntry::SKIPPED;
        ManifestEntry { uri: uri.clone(), included, role: Name::new_static(role), reason }
    }
}

impl Tree {
    /// Reads every selected document of the [project](Snapshot::of_project) around `dir`.
    pub fn open(dir: &Path, options: Options) -> Result<(Self, Changes), Error> {
        Self::read(Snapshot::of_project(dir, options.ceiling.as_deref())?, options)
    }

    /// Reads every selected document of a snapshot.
    pub fn read(snapshot: Snapshot, options: Options) -> Result<(Self, Changes), Error> {
        Self::read_observed(snapshot, &options, &())
    }

    pub(crate) fn read_observed(
        snapshot: Snapshot,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<(Self, Changes), Error> {
        let (tree, entries) = Self::listed(snapshot, options, observer)?;
        match tree.slot() {
            Some(slot) => tree.read_through(&slot, entries),
            None => tree.read_afresh(entries),
        }
    }

    fn listed(
        snapshot: Snapshot,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<(Self, Vec<Entry>), Error> {
        let mut tree = Self::empty(snapshot, options)?;
        let entries = tree.workspace.listing.discover("", observer);
        tree.check_root()?;
        tree.workspace.config.refresh(&tree.workspace.listing, entries.iter());
        tree.demands = Demands::find(&tree.workspace.listing, options);
        Ok((tree, entries))
    }

    /// The uris of those that are to be read, in order.
    fn to_read(&self, entries: Vec<Entry>) -> Vec<Name> {
        let mut uris: Vec<_> =
            entries.into_par_iter().filter(|e| self.is_recorded(e)).map(|e| e.0).collect();
        uris.par_sort_unstable();
        uris
    }

    fn read_afresh(self, entries: Vec<Entry>) -> Result<(Self, Changes), Error> {
        let uris = self.to_read(entries);
        let outcomes = self.read_all(&uris, self.options.progress.as_ref());
        self.filled(uris.into_iter().zip(outcomes))
    }

    fn filled(
        mut self,
        outcomes: impl Iterator<Item = (Name, Outcome)>,
    ) -> Result<(Self, Changes), Error> {
        let mut changes = Changes::with_capacity(outcomes.size_hint().0 + 1);
        let records = outcomes.filter_map(|(uri, outcome)| {
            let (record, document) = outcome?;
            changes.extend(document.map(|document| (uri.clone(), Some(document))));
            Some((uri, record))
        });
        self.records = records.collect();
        changes.splice(..0, self.announce_settings());
        Ok((self, changes))
    }

    /// The settings may stand above the root, so their facts go by the root's own uri.
    fn announce_settings(&mut self) -> Changes {
        let mut facts = self.workspace.config.facts().unwrap_or_default();
        facts.triage.focus = Some(self.snapshot().focus().clone()).filter(|it| !it.is_empty());
        facts.triage.vacuous_include = self.vacuous_include();
        let facts = (facts != Facts::default()).then_some(facts);
        let before = std::mem::replace(&mut self.announced, facts.clone());
        Vec::from_iter((before != facts).then(|| (Name::default(), facts)))
    }

    fn vacuous_include(&self) -> Option<(Name, Span)> {
        let focus = self.snapshot().focus();
        let is_a_document = |uri: &&Name| uri::is_document(uri) || formal::format(uri).is_some();
        let documents = self.records.keys().filter(is_a_document);
        let is_whole = self.options.lens.is_none() && self.loose.is_none();
        let mut wanted = documents.filter(|uri| uri::is_under(uri, focus));
        let vacuous = self.workspace.config.vacuous_include(wanted.clone())?;
        (is_whole && (focus.is_empty() || wanted.next().is_some())).then_some(vacuous)
    }

    pub(crate) fn empty(snapshot: Snapshot, options: &Options) -> Result<Self, Error> {
        let snapshot = snapshot.below(options.ceiling.as_deref()).with_index()?;
        let root = options.config.as_deref().cloned().map_or_else(|| snapshot.config(), Ok)?;
        let config = Layers::new(root, options.config.is_some(), options.choice.clone());
        let past = Past::new(entailer_inventory::history::SIEVE, !options.no_history);
        Ok(Self {
            workspace: Workspace::new(
                snapshot,
                config,
                past,
                Index::new([entailer_inventory::GISTS, crate::reader::GISTS].concat()),
                options.today(),
                options.lens.is_some(),
            ),
            demands: Demands::default(),
            options: options.clone(),
            records: BTreeMap::new(),
            askers: None,
            loose: None,
            assumptions: None,
            announced: None,
        })
    }

    /// Each document that is not ignored, and each folder that could not be listed, by uri.
    pub fn manifest(&self) -> Vec<ManifestEntry> {
        self.records.iter().map(|(uri, record)| record.entry(uri)).collect()
    }

    /// The decoded text of a file, with `\n` line ends.
    pub fn source(&self, uri: &str) -> Option<String> {
        if uri == WhatIf::URI {
            return self.assumptions.clone();
        }
        let loose = self.loose(uri).map(|loose| loose.text.clone());
        let lens = || self.options.lens.as_ref()?.source(uri);
        loose
            .or_else(lens)
            .or_else(|| self.workspace.config.texts().find(|it| it.0 == uri).map(|it| it.1.clone()))
            .or_else(|| self.workspace.listing.read(uri).ok())
    }

    /// The bytes of the file that findings call `name`, unless it has changed since it was read.
    pub fn bytes_as_read(&self, name: &str) -> Option<Vec<u8>> {
        let (files, uri) = (self.snapshot(), self.uri_of(name));
        let bytes = files.source(uri).and(files.bytes(uri).ok())?.into_owned();
        let digest = xxh3_64(text::decode(bytes.clone()).ok()?.as_bytes());
        (self.records.get(name)?.basis()?.text == digest).then_some(bytes)
    }

    /// Whether another day could give other facts.
    pub fn is_dated(&self) -> bool {
        let today = Question::from(About::Today);
        self.records.values().any(|record| match record {
            Record::Kept(kept) => kept.marks.contains(&today.mark()),
            _ => record.questions().contains(&today),
        })
    }

    /// The day on which its dated claims are judged.
    pub fn today(&self) -> Date {
        self.workspace.today
    }

    /// Where its files come from.
    pub fn snapshot(&self) -> &Snapshot {
        self.workspace.listing.snapshot()
    }

    pub(crate) fn check_root(&self) -> Result<(), Error> {
        let Some(cause) = self.workspace.listing.failure("") else { return Ok(()) };
        let cause = io::Error::other(cause.to_string());
        Err(Error::Folder { path: self.workspace.listing.root().into(), cause })
    }
}

/// Each sentence of a document, with what was read from it or why nothing was.
pub fn sentences(tree: &Tree, uri: &str) -> Vec<Sentence> {
    let (Some(Record::Read(Purpose::Page(standing), _)), Some(text)) =
        (tree.records.get(uri), tree.source(uri))
    else {
        return Vec::new();
    };
    let uri = tree.uri_of(uri);
    Page::new(&File::new(uri, &text, standing)).prose().sentences()
}
