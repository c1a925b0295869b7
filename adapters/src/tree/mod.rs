//! The documents under a root, and what became of each.

mod loose;
mod polled;
mod portions;
mod update;
mod vouched;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use entailer_facts::Facts;
use entailer_logic::Name;
use entailer_report::ManifestEntry;
use jiff::civil::Date;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use self::loose::Loose;
pub use self::polled::Polled;
pub use self::portions::{Listed, Portion};
pub(crate) use self::update::Update;
use crate::config::Config;
use crate::demand::{Demand, Demands, Subject};
use crate::derived::Derivations;
use crate::index::Index;
use crate::inquiry::{Askers, Inquiry, Question};
use crate::listing::{Entry, Kind, Listing, Observer, Snapshot};
use crate::reader::{Basis, File, Format, Page};
use crate::role::{Cause, Standing};
use crate::{Changes, Error, Options, Progress, Sentence, WhatIf, lock, triage, uri};

/// Left to itself, rayon ends with one thread still busy on a long run of files.
const FILES_PER_TASK: usize = 32;

pub struct Tree {
    pub(crate) listing: Listing,
    pub(crate) index: Index,
    pub(crate) derivations: Derivations,
    pub(crate) config: Config,
    pub(crate) demands: Demands,
    pub(crate) options: Options,
    pub(crate) today: Date,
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
    Skipped(String),
    /// All that is kept of a file in a tree that was read in portions, and is never updated.
    Entry(Box<ManifestEntry>),
}

/// What a file was read as.
pub(crate) enum Purpose {
    Page(Standing),
    Format(&'static Format),
    /// With the reason.
    Demanded(&'static str),
    /// Only its name, which a team's rules ask for. With the reason why it was skipped.
    Name(String),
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
            Self::Excluded(_) | Self::Skipped(_) | Self::Entry(_) => None,
        }
    }

    fn questions(&self) -> &[Question] {
        self.basis().map_or(&[], |basis| &basis.questions)
    }

    fn entry(&self, uri: &Name) -> ManifestEntry {
        let (role, reason) = match self {
            Self::Read(Purpose::Page(standing), _) => (standing.role.name(), standing.reason()),
            Self::Read(Purpose::Format(format), _) => {
                (format.role, Name::new_static(format.reason))
            }
            Self::Read(Purpose::Demanded(reason), _) => ("source", Name::new_static(reason)),
            Self::Excluded(reason) => ("excluded", reason.into()),
            Self::Skipped(reason) | Self::Read(Purpose::Name(reason), _) => {
                ("skipped", reason.into())
            }
            Self::Entry(entry) => return ManifestEntry::clone(entry),
        };
        let included = self.basis().is_some() && role != "skipped";
        ManifestEntry { uri: uri.clone(), included, role: Name::new_static(role), reason }
    }
}

impl Tree {
    /// Reads every selected document under `dir`.
    pub fn open(dir: &Path, options: Options) -> Result<(Self, Changes), Error> {
        Self::read(Snapshot::of_disk(dir)?, options)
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
        let (tree, uris) = Self::listed(snapshot, options, observer)?;
        let outcomes = tree.read_all(&uris, options.progress.as_ref());
        tree.filled(uris.into_iter().zip(outcomes))
    }

    /// With the uris that are to be read, in order.
    fn listed(
        snapshot: Snapshot,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<(Self, Vec<Name>), Error> {
        let mut tree = Self::unread(snapshot, options)?;
        let entries = tree.listing.discover("", observer);
        tree.check_root()?;
        tree.demands = Demands::find(&tree.listing, options);
        let mut uris: Vec<_> =
            entries.into_par_iter().filter(|e| tree.is_recorded(e)).map(|e| e.0).collect();
        uris.par_sort_unstable();
        Ok((tree, uris))
    }

    fn filled(
        mut self,
        outcomes: impl Iterator<Item = (Name, Outcome)>,
    ) -> Result<(Self, Changes), Error> {
        let mut changes = self.announce_settings();
        changes.reserve(outcomes.size_hint().0);
        let records = outcomes.filter_map(|(uri, outcome)| {
            let (record, document) = outcome?;
            changes.extend(document.map(|document| (uri.clone(), Some(document))));
            Some((uri, record))
        });
        self.records = records.collect();
        self.snapshot().check_contents()?;
        Ok((self, changes))
    }

    /// The settings may stand above the root, so their facts go by the root's own uri.
    fn announce_settings(&mut self) -> Changes {
        let facts = self.config.facts();
        let before = std::mem::replace(&mut self.announced, facts.clone());
        Vec::from_iter((before != facts).then(|| (Name::default(), facts)))
    }

    pub(crate) fn unread(snapshot: Snapshot, options: &Options) -> Result<Self, Error> {
        let snapshot = snapshot.below(options.ceiling.as_deref());
        Ok(Self {
            config: snapshot.config()?,
            listing: Listing::new(snapshot),
            index: Index::default(),
            derivations: Derivations::default(),
            demands: Demands::default(),
            options: options.clone(),
            today: options.today(),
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
            .or_else(|| self.config.source(uri))
            .or_else(|| self.listing.read(uri).ok())
    }

    /// Whether another day could give other facts.
    pub fn is_dated(&self) -> bool {
        self.records.values().any(|record| record.questions().contains(&Question::Today))
    }

    /// The day on which its dated claims are judged.
    pub fn today(&self) -> Date {
        self.today
    }

    /// Where its files come from.
    pub fn snapshot(&self) -> &Snapshot {
        self.listing.snapshot()
    }

    pub(crate) fn check_root(&self) -> Result<(), Error> {
        self.snapshot().check_contents()?;
        let Some(cause) = self.listing.failure("") else { return Ok(()) };
        let cause = io::Error::new(cause.kind(), cause.to_string());
        Err(Error::Folder { path: self.listing.root().into(), cause })
    }

    pub(crate) fn is_recorded(&self, (uri, kind): &Entry) -> bool {
        match kind {
            Kind::Folder => self.listing.failure(uri).is_some(),
            _ => self.reads_for_itself(uri) || self.demands.wants(uri).is_some(),
        }
    }

    fn reads_for_itself(&self, uri: &str) -> bool {
        self.options.lens.is_none() && is_read_for_itself(uri)
    }

    pub(crate) fn read_all(&self, uris: &[Name], progress: Option<&Progress>) -> Vec<Outcome> {
        let done = AtomicUsize::new(0);
        let read = |uri: &Name| {
            let outcome = self.outcome(uri);
            if let Some(progress) = progress {
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, uris.len());
            }
            outcome
        };
        // One save should not wait for a thread to wake.
        if let [uri] = uris {
            vec![read(uri)]
        } else {
            uris.par_iter().with_max_len(FILES_PER_TASK).map(read).collect()
        }
    }

    fn outcome(&self, uri: &Name) -> Outcome {
        let kind = self.listing.kind(uri).filter(|&kind| self.is_recorded(&(uri.clone(), kind)))?;
        if let Some(reason) = self.config.exclusion(uri) {
            return Some((Record::Excluded(reason), None));
        }
        if kind == Kind::Folder {
            let reason = format!("the folder cannot be listed: {}", self.listing.failure(uri)?);
            return Some((Record::Skipped(reason), None));
        }
        Some(match self.read_file(uri) {
            Ok((purpose, basis, facts)) => (Record::Read(purpose, basis), Some(facts)),
            Err(reason) => match self.demands.1.of_unreadable() {
                Some(facts) => {
                    let basis = Basis::new(0, &facts, Inquiry::new(self));
                    (Record::Read(Purpose::Name(reason), basis), Some(facts))
                }
                None => (Record::Skipped(reason), None),
            },
        })
    }

    fn read_file(&self, uri: &str) -> Result<(Purpose, Basis, Facts), String> {
        let (mut facts, mut inquiry) = (Facts::default(), Inquiry::new(self));
        let text = OnceCell::new();
        let subject = Subject { uri, page: None, listing: &self.listing, text: &text };
        let purpose = match self.demands.wants(uri).filter(|_| !self.reads_for_itself(uri)) {
            Some(reason) => {
                self.demands.read(&subject, &mut inquiry, &mut facts);
                if let Some(Ok(text)) = text.get() {
                    triage::read(text, None, &mut inquiry, &mut facts);
                }
                Purpose::Demanded(reason)
            }
            None => self.read_for_itself(&subject, &mut inquiry, &mut facts)?,
        };
        let digest = match text.get() {
            Some(Ok(text)) => xxh3_64(text.as_bytes()),
            Some(Err(cause)) if facts == Facts::default() => return Err(cause.to_string()),
            _ => 0,
        };
        Ok((purpose, Basis::new(digest, &facts, inquiry), facts))
    }

    fn read_for_itself(
        &self,
        subject: &Subject,
        inquiry: &mut Inquiry,
        facts: &mut Facts,
    ) -> Result<Purpose, String> {
        let text = subject.text().map_err(ToString::to_string)?;
        let mut standing = Standing::of(subject.uri, text, &self.listing);
        if let Some((role, pattern)) = self.config.role(subject.uri) {
            standing = standing.overridden(role, Cause::Setting(pattern.into()));
        } else if let Some(role) = lock::reviewed_role(subject.uri, inquiry) {
            standing = standing.overridden(role, Cause::Lock);
        }
        let file = File::new(subject.uri, text, &standing);
        if let Some(format) = Format::of(subject.uri).filter(|_| !uri::is_document(subject.uri)) {
            (format.read)(&file, inquiry, facts)?;
            self.demands.read(subject, inquiry, facts);
            triage::read(text, None, inquiry, facts);
            return Ok(Purpose::Format(format));
        }
        let page = Page::new(&file);
        page.read(inquiry, facts);
        self.demands.read(&Subject { page: Some(&page), ..*subject }, inquiry, facts);
        triage::read(text, Some(&page), inquiry, facts);
        if let Some(scope) = self.config.scope(subject.uri) {
            standing.move_to(scope, &mut facts.document);
            let unscoped = facts.formal.contracts.iter_mut().filter(|it| it.scope.is_empty());
            unscoped.for_each(|contract| contract.scope.clone_from(scope));
        }
        Ok(Purpose::Page(standing))
    }
}

pub(crate) fn is_read_for_itself(uri: &str) -> bool {
    uri::is_document(uri) || Format::of(uri).is_some()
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
