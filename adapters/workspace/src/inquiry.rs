//! How a reader learns about the rest of the tree.
//!
//! Each question is remembered with the file whose reader asked it, so that a watcher reads that
//! file again when the answer may have changed, and at no other time.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use entailer_base::uri;
use entailer_facts::unread::UnreadFile;
use entailer_logic::Name;
use jiff::civil::Date;

use crate::Workspace;
use crate::derived::{Answer, Subject};
use crate::horizon::Horizon;
use crate::index::gist;
use crate::index::{Concordance, likeness};
use crate::index::{Parsed, Shelf, Unsearched, Word};
use crate::landmarks::Landmarks;
use crate::listing::{Folder, Kind, Listing, Presence};
use crate::past::Loss;
use crate::question::{About, Question};
use crate::role;
use crate::role::Standing;
use entailer_facts::triage::Settings;
use entailer_report::Check;

pub struct Text(pub String);

impl Parsed for Text {
    fn parse(_: &str, text: &str) -> Self {
        Self(text.to_owned())
    }
}

pub struct Inquiry<'a> {
    workspace: &'a Workspace,
    listing: &'a Listing,
    questions: Vec<Question>,
    /// Searches by word or by name find nothing beyond it.
    horizon: Horizon,
    unread: BTreeSet<UnreadFile>,
    /// Those of the file that is being read, where they are not the root's.
    settings: Option<Arc<Settings>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        let (questions, horizon, unread) = Default::default();
        Self { workspace, listing: &workspace.listing, questions, horizon, unread, settings: None }
    }

    /// For the reading of a file that has settings of its own.
    pub fn under(self, settings: Option<Arc<Settings>>) -> Self {
        Self { settings, ..self }
    }

    /// Whether the file that is being read is held to this check.
    pub fn runs(&self, check: Check) -> bool {
        self.settings.as_ref().unwrap_or(self.workspace.config.settings()).runs(check)
    }

    /// From now on, searches find nothing beyond this horizon.
    pub fn narrow_to(&mut self, horizon: Horizon) {
        self.workspace.index.horizons.add(&horizon);
        self.horizon = horizon;
    }

    /// Notes that a claim was read and cannot be decided, for want of this file.
    pub fn lacks(&mut self, uri: &str, reason: impl Into<Name>) {
        self.note_unread(uri, reason.into(), true);
    }

    /// Why [`Self::parsed`] gave nothing for a file, unless that is only a link or was left out.
    pub fn why_unread(&self, uri: &str) -> Option<String> {
        let cause = self.listing.read(uri).err()?;
        (!cause.is_no_file() && !cause.is_by_choice()).then(|| cause.to_string())
    }

    fn note_unread(&mut self, uri: &str, reason: Name, is_obstacle: bool) {
        let content = Default::default();
        self.unread.insert(UnreadFile { uri: uri.into(), reason, content, is_obstacle });
    }

    /// What was needed and could not be read. To exclude a file is to do without it.
    pub fn take_unread(&mut self) -> Vec<UnreadFile> {
        let weigh = |mut file: UnreadFile| {
            file.is_obstacle &= !self.workspace.config.excludes(&file.uri);
            file
        };
        std::mem::take(&mut self.unread).into_iter().map(weigh).collect()
    }

    /// In order, and each once.
    pub fn into_questions(mut self) -> Box<[Question]> {
        self.questions.sort_unstable();
        self.questions.dedup();
        self.questions.into()
    }

    /// What `rule` makes of `subject`. The asker is read again only if that changes, however many
    /// files the rule consults. The rule must not look at the settings, since no question stands
    /// for those.
    pub fn derive<S: Subject, A: Answer>(
        &mut self,
        subject: S,
        rule: impl Fn(&mut Inquiry, &S) -> A + Send + Sync + 'static,
    ) -> A {
        let in_sight = move |inquiry: &mut Inquiry, (horizon, subject): &(Horizon, S)| {
            inquiry.horizon = horizon.clone();
            (rule(inquiry, subject), std::mem::take(&mut inquiry.unread))
        };
        let subject = (self.horizon.clone(), subject);
        let (key, (answer, unread)) =
            self.workspace.derivations.get(self.workspace, subject, in_sight);
        self.questions.push(key);
        self.unread.extend(unread);
        answer
    }

    pub fn presence<'u>(&mut self, uri: &'u str) -> Presence<'u> {
        let presence = self.listing.presence(uri);
        let (Presence::Absent { folder, .. } | Presence::Unknown { folder }) = presence else {
            self.ask(About::Path(uri));
            return presence;
        };
        let next =
            uri::ancestors(uri).take_while(|it| it.len() > folder.len()).last().unwrap_or(uri);
        [folder, next].into_iter().for_each(|it| self.ask(About::Path(it)));
        if self.listing.folder(folder).is_some_and(|it| it.ignores_a_page_at(uri)) {
            self.ask(About::Names(folder));
        }
        presence
    }

    pub fn kind(&mut self, uri: &str) -> Option<Kind> {
        self.ask(About::Path(uri));
        self.listing.kind(uri)
    }

    pub fn folder(&mut self, uri: &str) -> Option<&'a Folder> {
        self.ask(About::Names(uri));
        self.listing.folder(uri)
    }

    /// The entries of a folder that have this extension, by uri.
    pub fn ending_in(&mut self, folder: &str, extension: &str) -> Vec<Name> {
        self.ask(About::Endings(folder, extension));
        let names = self.listing.folder(folder).into_iter().flat_map(Folder::names);
        names
            .filter(|it| uri::split_extension(it).1 == extension)
            .map(|it| uri::join(folder, it))
            .collect()
    }

    pub fn landmarks(&mut self, folder: &str) -> Landmarks {
        self.ask(About::Landmarks);
        self.listing.folder(folder).map(|it| it.landmarks).unwrap_or_default()
    }

    /// As [`Self::derive`], for a rule that searches for nothing, and so is the same from every page.
    pub fn derive_for_all<S: Subject, A: Answer>(
        &mut self,
        subject: S,
        rule: impl Fn(&mut Inquiry, &S) -> A + Send + Sync + 'static,
    ) -> A {
        let horizon = std::mem::take(&mut self.horizon);
        let answer = self.derive(subject, rule);
        self.horizon = horizon;
        answer
    }

    /// What follows from a file, or `None` if it is missing or gives no text.
    pub fn parsed<T: Parsed>(&mut self, uri: &str) -> Option<Arc<T>> {
        let parsed = self.workspace.index.parsed(self.listing, uri);
        let has_gist = T::GIST.is_some() && parsed.is_some();
        self.ask(if has_gist { About::Gist(uri, gist::kind::<T>()) } else { About::Text(uri) });
        parsed
    }

    /// As [`Self::parsed`], if that has been worked out. Nothing comes to rest on it.
    pub fn peek<T: Parsed>(&self, uri: &str) -> Option<Arc<T>> {
        self.workspace.index.peek(uri)
    }

    /// A file that gives no text passes every test.
    pub fn text_passes(&mut self, uri: &str, test: impl FnOnce(&str) -> bool) -> bool {
        self.parsed::<Text>(uri).is_none_or(|text| test(&text.0))
    }

    /// The path of a file as far as it tells what the file is for; `None` for one that is aside.
    pub fn place<'u>(&mut self, uri: &'u str) -> Option<Cow<'u, str>> {
        self.ask(About::Landmarks);
        (!self.listing.is_aside(uri)).then(|| role::place_of_source(uri, self.listing))
    }

    /// Likewise for a page.
    pub fn place_of_page<'u>(&mut self, uri: &'u str) -> Cow<'u, str> {
        self.ask(About::Landmarks);
        role::place_of_page(uri, self.listing)
    }

    /// What a page is for, as far as its path tells.
    pub fn standing(&mut self, uri: &str) -> Standing {
        self.ask(About::Landmarks);
        Standing::of(uri, "", self.listing)
    }

    /// Each folder on the way to a file, from the root down.
    pub fn landmarks_above<'u>(
        &mut self,
        uri: &'u str,
    ) -> impl Iterator<Item = (&'u str, Landmarks)> + use<'a, 'u> {
        self.ask(About::Landmarks);
        self.listing.descend(uri::split(uri).0).map(|(at, folder)| (at, folder.landmarks))
    }

    /// The folders below the root that are [projects](Landmarks::is_a_project).
    pub fn packages(&mut self) -> Vec<Name> {
        self.ask(About::Landmarks);
        self.listing.packages()
    }

    fn ask(&mut self, about: About) {
        let question = about.into();
        // Many files are placed in a row.
        if self.questions.last() != Some(&question) {
            self.questions.push(question);
        }
    }

    /// The other paths by which symbolic links lead to a file.
    pub fn aliases(&mut self, uri: &str) -> Vec<Name> {
        self.ask(About::Symlinks);
        self.listing.aliases(uri).collect()
    }

    /// What a folder holds, by uri.
    pub fn entries(&mut self, folder: &str) -> Vec<(Name, Kind)> {
        let uris = self.folder(folder).into_iter().flat_map(Folder::names);
        let uris = uris.map(|name| uri::join(folder, name));
        uris.filter_map(|uri| self.listing.kind(&uri).map(|kind| (uri, kind))).collect()
    }

    /// Whether a file is the project's own, and not a sample or someone else's.
    pub fn is_of_the_project(&mut self, uri: &str) -> bool {
        self.place(uri).is_some() && role::by_path(uri, self.listing).is_of_the_project()
    }

    /// The files and folders with this name, anywhere in sight, in order.
    pub fn called(&mut self, name: &str) -> Vec<Name> {
        self.ask(About::Called(name));
        let all = self.workspace.index.called(self.listing, name);
        all.filter(|it| self.horizon.has(it)).cloned().collect()
    }

    /// The files other than Markdown that may hold this word, in any case and with any `_` or `-`,
    /// in order. None that holds it is missing.
    pub fn holders(&mut self, word: &str) -> Vec<Name> {
        self.ask(About::Unsearched);
        for Unsearched { uri, reason, is_by_choice } in self.words(Shelf::Others).unsearched() {
            if self.horizon.has(uri) {
                self.note_unread(uri, reason.clone(), !is_by_choice && !self.listing.is_aside(uri));
            }
        }
        self.holders_on(Shelf::Others, word)
    }

    /// The pages that hold this word, likewise.
    pub fn pages(&mut self, word: &str) -> Vec<Name> {
        self.holders_on(Shelf::Pages, word)
    }

    fn holders_on(&mut self, shelf: Shelf, word: &str) -> Vec<Name> {
        let word = Word::of(word);
        self.ask(About::Holders(shelf, word, self.horizon.digest()));
        self.words(shelf).holders(word, &self.horizon)
    }

    /// False if no file but a page holds this word, in sight or not.
    pub fn may_be_held(&mut self, word: &str) -> bool {
        let word = Word::of(word);
        self.ask(About::Held(word));
        self.words(Shelf::Others).has(word)
    }

    /// [`Self::may_be_held`] for the hundreds of words that are one slip from `name`, or have its
    /// letters in another order, at the price of a few questions.
    pub fn held_near<'s>(&'s mut self, name: &str) -> impl FnMut(&str) -> bool + use<'s, 'a> {
        likeness::sought(name).into_iter().for_each(|it| self.ask(About::Like(it)));
        let words = self.words(Shelf::Others);
        move |word| words.has(Word::of(word)) && self.may_be_held(word)
    }

    fn words(&self, shelf: Shelf) -> &'a Concordance {
        self.workspace.index.words(self.listing, shelf)
    }

    /// Where a file in sight lost this name in some spelling, or this path changed; newest first.
    pub fn losses(&mut self, name: &str) -> Vec<Loss> {
        let word = Word::of(name);
        self.ask(About::Losses(word));
        let all = self.workspace.past.losses(self.listing.snapshot(), word);
        all.filter(|it| self.horizon.has(&it.uri)).cloned().collect()
    }

    /// Whether a word has [losses](Self::losses), in sight or not.
    pub fn is_lost(&mut self, word: Word) -> bool {
        self.ask(About::Lost(word));
        self.workspace.past.losses(self.listing.snapshot(), word).next().is_some()
    }

    /// Whether the settings leave this file out. What it holds is still in the tree.
    pub fn is_excluded(&self, uri: &str) -> bool {
        self.workspace.config.exclusion(uri).is_some() || self.listing.is_aside(uri)
    }

    pub fn policy_groups(&self, uri: &str) -> Vec<Name> {
        self.workspace.config.policy_groups(uri)
    }

    /// Whether only some of the checks are run.
    pub fn is_partial(&self) -> bool {
        self.workspace.is_partial
    }

    pub fn today(&mut self) -> Date {
        self.ask(About::Today);
        self.workspace.today
    }
}
