//! How a reader learns about the rest of the tree.
//!
//! Each question is remembered with the file whose reader asked it, so that a watcher reads that
//! file again when the answer may have changed, and at no other time.

use std::any::TypeId;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use entailer_facts::unread::UnreadFile;
use entailer_logic::Name;
use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::derived::{Answer, Key, Subject};
use crate::index::{Parsed, Shelf, Unsearched, Word};
use crate::listing::{Folder, Kind, Listing, Presence};
use crate::neighbours::Horizon;
use crate::{Tree, role};

/// Something about the tree that a file's facts rest on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Question {
    /// What is at this path.
    Path(Name),
    /// Which names this folder has.
    Names(Name),
    /// Where the symbolic links lead.
    Symlinks,
    /// Which folders are packages or sites, and which files are aside.
    Landmarks,
    /// What this file would say, which is not there.
    Text(Name),
    /// What one kind of [`Parsed`] makes of a file that is there.
    Parsed(Name, TypeId),
    /// Which files and folders have this name.
    Called(Name),
    /// Which files hold this word.
    Word(Word),
    /// Which files could not be searched for words.
    AnyWord,
    /// What day it is.
    Today,
    /// What a rule makes of the answers to other questions.
    Derived(Key),
}

/// For each question, those who rest on its answer.
pub(crate) struct Askers<A>(FxHashMap<Question, FxHashSet<A>>);

impl<A> Default for Askers<A> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<A: Clone + Eq + Hash> Askers<A> {
    pub fn of(&self, question: &Question) -> impl Iterator<Item = &A> + use<'_, A> {
        self.0.get(question).into_iter().flatten()
    }

    pub fn is_asked(&self, question: &Question) -> bool {
        self.0.contains_key(question)
    }

    pub fn add(&mut self, asker: &A, questions: &[Question]) {
        for question in questions {
            self.0.entry(question.clone()).or_default().insert(asker.clone());
        }
    }

    pub fn remove(&mut self, asker: &A, questions: &[Question]) {
        for question in questions {
            if self.0.get_mut(question).is_some_and(|all| all.remove(asker) && all.is_empty()) {
                self.0.remove(question);
            }
        }
    }
}

pub(crate) struct Text(pub String);

impl Parsed for Text {
    fn parse(_: &str, text: &str) -> Self {
        Self(text.to_owned())
    }
}

pub(crate) struct Inquiry<'a> {
    tree: &'a Tree,
    /// What is learnt from this directly must be entered in `questions`.
    pub listing: &'a Listing,
    pub questions: Vec<Question>,
    /// Searches by word or by name find nothing beyond it.
    horizon: Horizon,
    unread: BTreeSet<UnreadFile>,
}

impl<'a> Inquiry<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (questions, horizon, unread) = Default::default();
        Self { tree, listing: &tree.listing, questions, horizon, unread }
    }

    /// From now on, packages that have nothing to do with this page are out of sight.
    pub fn look_from(&mut self, uri: &str, text: &str) {
        self.horizon = Horizon::of(uri, text, self);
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
            file.is_obstacle &= !self.tree.config.excludes(&file.uri);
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
        let (key, (answer, unread)) = self.tree.derivations.get(self.tree, subject, in_sight);
        self.questions.push(Question::Derived(key));
        self.unread.extend(unread);
        answer
    }

    pub fn presence<'u>(&mut self, uri: &'u str) -> Presence<'u> {
        let presence = self.listing.presence(uri);
        self.questions.push(match presence {
            Presence::Present => Question::Path(uri.into()),
            Presence::Absent { folder, .. } | Presence::Unknown { folder } => {
                Question::Names(folder.into())
            }
        });
        presence
    }

    pub fn kind(&mut self, uri: &str) -> Option<Kind> {
        self.questions.push(Question::Path(uri.into()));
        self.listing.kind(uri)
    }

    pub fn folder(&mut self, uri: &str) -> Option<&'a Folder> {
        self.questions.push(Question::Names(uri.into()));
        self.listing.folder(uri)
    }

    /// What follows from a file, or `None` if it is missing or gives no text.
    pub fn parsed<T: Parsed>(&mut self, uri: &str) -> Option<Arc<T>> {
        if self.listing.kind(uri).is_none() {
            self.questions.push(Question::Text(uri.into()));
            return None;
        }
        self.questions.push(Question::Parsed(uri.into(), TypeId::of::<T>()));
        self.tree.index.parsed(self.listing, uri)
    }

    /// A file that gives no text passes every test.
    pub fn text_passes(&mut self, uri: &str, test: impl FnOnce(&str) -> bool) -> bool {
        self.parsed::<Text>(uri).is_none_or(|text| test(&text.0))
    }

    /// The path of a file as far as it tells what the file is for; `None` for one that is aside.
    pub fn place<'u>(&mut self, uri: &'u str) -> Option<Cow<'u, str>> {
        // Many files are asked about in a row.
        if self.questions.last() != Some(&Question::Landmarks) {
            self.questions.push(Question::Landmarks);
        }
        (!self.listing.is_aside(uri)).then(|| role::place_of_source(uri, self.listing))
    }

    /// Whether a file is the project's own, and not a sample or someone else's.
    pub fn is_of_the_project(&mut self, uri: &str) -> bool {
        self.place(uri).is_some() && role::by_path(uri, self.listing).is_of_the_project()
    }

    /// The files and folders with this name, anywhere in sight, in order.
    pub fn called(&mut self, name: &str) -> Vec<Name> {
        self.questions.push(Question::Called(name.into()));
        self.horizon.within(&self.tree.index.called(self.listing, name))
    }

    /// The files other than Markdown that may hold this word, in any case and with any `_` or `-`,
    /// in order. None that holds it is missing.
    pub fn holders(&mut self, word: &str) -> Vec<Name> {
        let word = Word::of(word);
        self.questions.extend([Question::Word(word), Question::AnyWord]);
        let unsearched = self.tree.index.unsearched(self.listing);
        for Unsearched { uri, reason, is_by_choice } in unsearched {
            if self.horizon.has(&uri) {
                self.note_unread(&uri, reason, !is_by_choice && !self.listing.is_aside(&uri));
            }
        }
        self.horizon.within(&self.tree.index.holders(self.listing, Shelf::Others, word))
    }

    /// The Markdown files that hold this word, likewise.
    pub fn pages(&mut self, word: &str) -> Vec<Name> {
        let word = Word::of(word);
        self.questions.push(Question::Word(word));
        self.horizon.within(&self.tree.index.holders(self.listing, Shelf::Pages, word))
    }

    /// Whether the settings leave this file out. What it holds is still in the tree.
    pub fn is_excluded(&self, uri: &str) -> bool {
        self.tree.config.exclusion(uri).is_some() || self.listing.is_aside(uri)
    }

    pub fn policy_groups(&self, uri: &str) -> Vec<Name> {
        self.tree.config.policy_groups(uri)
    }

    /// Whether only some of the checks are run.
    pub fn is_partial(&self) -> bool {
        self.tree.options.lens.is_some()
    }

    pub fn today(&mut self) -> Date {
        self.questions.push(Question::Today);
        self.tree.today
    }
}
