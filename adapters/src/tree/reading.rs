//! Which files of a tree are read, as what, and what is said of one that cannot be.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use entailer_base::uri;
use entailer_code::Language;
use entailer_facts::Facts;
use entailer_facts::unread::UnreadFile;
use entailer_logic::{Digest, Name};
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::{Entry, Kind};
use entailer_workspace::role;
use entailer_workspace::role::{Cause, Standing};
use entailer_workspace::text::Unreadable;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{Outcome, Purpose, Record, Tree};
use crate::demand::{Demand, Subject};
use crate::names::comments;
use crate::reader::{Basis, File, Format, Page};
use crate::{Progress, formal, lock, project, triage};
use entailer_report::Check;
use entailer_workspace::config;

/// Left to itself, rayon ends with one thread still busy on a long run of files.
const FILES_PER_TASK: usize = 32;

/// Why a file gave no facts.
enum Failure<'a> {
    Unreadable(&'a Unreadable),
    /// With where and why.
    Broken(String),
}

pub(crate) fn is_read_for_itself(uri: &str) -> bool {
    uri::is_document(uri) || Format::of(uri).is_some()
}

impl Tree {
    pub(crate) fn is_recorded(&self, (uri, kind): &Entry) -> bool {
        let is_wanted = match kind {
            Kind::Folder => self.workspace.listing.failure(uri).is_some(),
            _ => self.reads_for_itself(uri) || self.demands.wants(uri).is_some(),
        };
        is_wanted && !self.workspace.listing.is_aside(uri)
    }

    fn reads_for_itself(&self, uri: &str) -> bool {
        let is_a_sample = || {
            project::format(uri).is_some()
                && !role::by_path(uri, &self.workspace.listing).is_of_the_project()
        };
        self.options.lens.is_none() && is_read_for_itself(uri) && !is_a_sample()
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
        let kind = self
            .workspace
            .listing
            .kind(uri)
            .filter(|&kind| self.is_recorded(&(uri.clone(), kind)))?;
        if let Some(reason) = self.workspace.config.exclusion(uri) {
            return (self.reads_for_itself(uri)
                || kind == Kind::Folder
                || self.demands.0.wants(uri).is_some())
            .then_some((Record::Excluded(reason), None));
        }
        let settings = self.workspace.config.settings_at(uri);
        let (text, mut facts, mut inquiry) = (
            OnceCell::new(),
            Facts::default(),
            Inquiry::new(&self.workspace).under(settings.clone()),
        );
        let subject = Subject { uri, page: None, listing: &self.workspace.listing, text: &text };
        let read = match kind {
            Kind::Folder => Err(Failure::Unreadable(self.workspace.listing.failure(uri)?)),
            _ => self.read_file(&subject, &mut inquiry, &mut facts),
        };
        let purpose = read.unwrap_or_else(|failure| {
            let has_name = kind != Kind::Folder;
            facts = self.demands.0.1.of_unreadable().filter(|_| has_name).unwrap_or_default();
            facts.unread.files.extend(self.unread_file(uri, kind, &failure, &mut inquiry));
            Purpose::Skipped(failure.reason(kind))
        });
        // Most source files have no comment that is worth a look.
        if matches!(purpose, Purpose::Demanded(comments::REASON)) && text.get().is_none() {
            return None;
        }
        // A reader may serve several checks, of which some are off.
        facts.mentions.retain(|it| inquiry.runs(it.kind.check()));
        facts.document.statements.retain(|it| {
            it.check().and_then(|it| Check::named(it)).is_none_or(|it| inquiry.runs(it))
        });
        facts.triage.settings = settings;
        let digest =
            text.get().and_then(|it| it.as_ref().ok()).map_or(0, |it| xxh3_64(it.as_bytes()));
        Some((Record::Read(purpose, Basis::new(digest, &mut facts, inquiry)), Some(facts)))
    }

    fn read_file<'s>(
        &self,
        subject: &Subject<'s>,
        inquiry: &mut Inquiry,
        facts: &mut Facts,
    ) -> Result<Purpose, Failure<'s>> {
        let Subject { uri, text, .. } = *subject;
        let Some(reason) = self.demands.wants(uri).filter(|_| !self.reads_for_itself(uri)) else {
            return self.read_for_itself(subject, inquiry, facts);
        };
        self.demands.read(subject, inquiry, facts);
        match text.get() {
            Some(Ok(text)) => triage::read(text, None, inquiry, facts),
            // A rule file says so itself.
            Some(Err(cause)) if facts.team.rules.is_none() => {
                return Err(Failure::Unreadable(cause));
            }
            _ => {}
        }
        Ok(Purpose::Demanded(reason))
    }

    fn read_for_itself<'s>(
        &self,
        subject: &Subject<'s>,
        inquiry: &mut Inquiry,
        facts: &mut Facts,
    ) -> Result<Purpose, Failure<'s>> {
        let uri = subject.uri;
        if uri::is_document(uri) && self.snapshot().leaves_out(uri) {
            return Err(Failure::Unreadable(&Unreadable::Sparse));
        }
        let text = subject.text().map_err(Failure::Unreadable)?;
        let mut standing = self.standing(uri, text, inquiry);
        let file = File::new(uri, text, &standing);
        if let Some(format) = Format::of(uri).filter(|_| !uri::is_document(uri)) {
            (format.read)(&file, inquiry, facts).map_err(Failure::Broken)?;
            self.demands.read(subject, inquiry, facts);
            triage::read(text, None, inquiry, facts);
            return Ok(Purpose::Format(format));
        }
        let page = Page::new(&file);
        page.read(inquiry, facts);
        self.demands.read(&Subject { page: Some(&page), ..*subject }, inquiry, facts);
        triage::read(text, Some(&page), inquiry, facts);
        if let Some(scope) = self.workspace.config.scope(uri) {
            standing.move_to(scope, facts);
            let unscoped = facts.formal.contracts.iter_mut().filter(|it| it.scope.is_empty());
            unscoped.for_each(|contract| contract.scope.clone_from(scope));
        }
        Ok(Purpose::Page(standing))
    }

    fn standing(&self, uri: &str, text: &str, inquiry: &mut Inquiry) -> Standing {
        let standing = Standing::of(uri, text, &self.workspace.listing);
        if let Some((role, pattern)) = self.workspace.config.role(uri) {
            standing.overridden(role, Cause::Setting(pattern.into()))
        } else if let Some(role) = lock::reviewed_role(uri, inquiry) {
            standing.overridden(role, Cause::Lock)
        } else {
            standing
        }
    }

    /// What the session must know of a failure, unless nothing could have been found there.
    fn unread_file(
        &self,
        uri: &Name,
        kind: Kind,
        failure: &Failure,
        inquiry: &mut Inquiry,
    ) -> Option<UnreadFile> {
        let is_entailers = uri::is_under(uri, config::FOLDER) || lock::format(uri).is_some();
        let is_obstacle = match failure {
            // A page that needs a broken manifest says so.
            Failure::Broken(_) => false,
            Failure::Unreadable(cause) if cause.is_by_choice() => false,
            Failure::Unreadable(_) if is_entailers => true,
            Failure::Unreadable(cause) if cause.is_no_file() => return None,
            Failure::Unreadable(_) if kind == Kind::Folder => {
                self.standing(&uri::join(uri, "README.md"), "", inquiry).is_current()
            }
            Failure::Unreadable(_) if uri::is_document(uri) => {
                self.standing(uri, "", inquiry).is_current()
            }
            // A lens or a rule that takes in every file meets pictures too.
            Failure::Unreadable(Unreadable::Binary | Unreadable::TooLarge { .. })
                if Language::of(uri).is_none() && Format::of(uri).is_none() =>
            {
                return None;
            }
            Failure::Unreadable(_) => formal::format(uri).is_some() || !self.reads_for_itself(uri),
        };
        let bytes = (kind == Kind::File && is_obstacle).then(|| self.snapshot().bytes(uri).ok());
        let content = Digest(bytes.flatten().map_or(0, |bytes| xxh3_64(&bytes)));
        Some(UnreadFile {
            uri: uri.clone(),
            reason: failure.reason(kind).into(),
            content,
            is_obstacle,
        })
    }
}

impl Failure<'_> {
    fn reason(&self, kind: Kind) -> String {
        match self {
            Self::Unreadable(Unreadable::Io(cause)) if kind == Kind::Folder => {
                format!("the folder cannot be listed: {cause}")
            }
            Self::Unreadable(cause) => cause.to_string(),
            Self::Broken(reason) => reason.clone(),
        }
    }
}
