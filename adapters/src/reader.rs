//! One file's text to its facts, by every reader that applies.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use entailer_base::lines::Lines;
use entailer_document::Outline;
use entailer_facts::Facts;
use entailer_facts::mention::Lookup;
use entailer_inventory::files as existence;
use entailer_logic::{Grade, Name, Problem, Statement};
use entailer_mentions::settings::entry::Entry;
use entailer_mentions::settings::text;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::question::Question;
use entailer_workspace::role;
use entailer_workspace::role::Standing;
use rustc_hash::FxHasher;

use crate::prose::{self, Prose};
use crate::{baseline, blocks, formal, lens, lock, names, project, reading, settings};
use entailer_report::Check;
use entailer_workspace::index::gist::Gist;

pub(crate) const GISTS: &[Gist] = &[names::ANCHORS, names::LABELS, settings::ENTRIES];
const MOST_PROBLEMS: usize = 1_000;

const NOT_UTF_8: &str = "a byte here is not UTF-8; save the file as UTF-8";

pub(crate) struct File<'a> {
    /// Where it is in the listing.
    pub uri: &'a str,
    pub text: &'a str,
    pub lines: Lines<'a>,
    pub standing: &'a Standing,
    is_a_record: OnceCell<bool>,
}

/// A kind of file, other than a page, that is read for its own sake.
pub(crate) struct Format {
    /// As the selection manifest names it.
    pub role: &'static str,
    /// What is read from it.
    pub reason: &'static str,
    /// An error says where and why the file is broken. It is then listed as skipped.
    pub read: fn(&File, &mut Inquiry, &mut Facts) -> Result<(), String>,
}

/// A document.
pub(crate) struct Page<'a> {
    pub file: &'a File<'a>,
    outline: OnceCell<Outline>,
    entries: OnceCell<Vec<Entry>>,
    names_in_passing: OnceCell<Vec<Entry>>,
}

/// What a file's facts rest on.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Basis {
    /// Differs whenever the text or the facts do.
    pub stamp: u64,
    /// A hash of the text alone.
    pub text: u64,
    #[serde(skip)]
    pub questions: Box<[Question]>,
}

impl Format {
    pub fn of(uri: &str) -> Option<&'static Self> {
        [
            baseline::format,
            lock::format,
            lens::format,
            formal::format,
            project::format,
            settings::format,
        ]
        .iter()
        .find_map(|format| format(uri))
    }
}

impl<'a> File<'a> {
    pub fn new(uri: &'a str, text: &'a str, standing: &'a Standing) -> Self {
        Self { uri, text, lines: Lines::new(text), standing, is_a_record: OnceCell::new() }
    }

    /// Several readers ask, all with the one inquiry that the file is read with.
    pub fn is_a_record(&self, inquiry: &mut Inquiry) -> bool {
        *self
            .is_a_record
            .get_or_init(|| role::is_a_record(self.uri, self.text, self.standing, inquiry))
    }
}

impl<'a> Page<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        let (outline, entries, names_in_passing) = Default::default();
        Self { file, outline, entries, names_in_passing }
    }

    /// For a file that has settings and no prose.
    pub fn of_entries(file: &'a File<'a>, entries: Vec<Entry>) -> Self {
        Self { outline: Outline::default().into(), entries: entries.into(), ..Self::new(file) }
    }

    /// For a source file, whose comments have samples.
    pub fn of_outline(file: &'a File<'a>, outline: Outline) -> Self {
        Self { outline: outline.into(), entries: Vec::new().into(), ..Self::new(file) }
    }

    /// The settings that it defines or speaks of.
    pub fn entries(&self) -> &[Entry] {
        let File { uri, text, .. } = *self.file;
        let read = || text::page_entries(uri, text, &self.outline().passages);
        self.entries.get_or_init(|| text::may_concern_settings(text).then(read).unwrap_or_default())
    }

    pub fn names_in_passing(&self) -> &[Entry] {
        self.names_in_passing.get_or_init(|| {
            text::in_passing(self.file.text, &self.outline().passages, self.entries())
        })
    }

    /// With its prose, which most of the work goes into: ask only when the text may be of use.
    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| entailer_mentions::outline(self.file.uri, self.file.text))
    }

    pub fn read(&self, inquiry: &mut Inquiry, facts: &mut Facts) {
        let File { uri, text, ref lines, standing, .. } = *self.file;
        let asserts = inquiry.runs(Check::Prose) && standing.role.asserts_prose();
        let bare = (!asserts && !prose::is_worth_reading(text, standing.role))
            .then(|| Outline::of(uri, text, None));
        let outline = bare.as_ref().unwrap_or_else(|| self.outline());

        entailer_inventory::neighbours::look_from(uri, text, inquiry);
        settings::known_entries(self.file, inquiry)
            .into_iter()
            .for_each(|it| _ = self.entries.set(it));
        if inquiry.runs(Check::Claims) {
            outline.blocks.iter().for_each(|block| blocks::read(block, lines, inquiry, facts));
        }
        for Problem { message, .. } in &mut facts.document.problems {
            if message.contains(char::REPLACEMENT_CHARACTER) {
                *message = NOT_UTF_8.into();
            }
        }
        facts.document.problems.extend(outline.unclosed.iter().map(|opening| Problem {
            span: lines.span(opening.clone()),
            message: "expected `-->` to close this comment".into(),
        }));
        if let Some(first_unlisted) = facts.document.problems.get_mut(MOST_PROBLEMS) {
            first_unlisted.message += "; no later malformed line of this file is listed";
            facts.document.problems.truncate(MOST_PROBLEMS + 1);
        }
        let mut said = None;
        // When one page is saved, the other threads are idle.
        rayon::in_place_scope(|scope| {
            if asserts {
                let (passages, said) = (&self.outline().passages, &mut said);
                scope.spawn(move |_| {
                    *said = Some(
                        Prose { uri, standing, passages, lines: &Lines::new(text) }
                            .assertions()
                            .into(),
                    )
                });
            }
            project::records::read(self.file, inquiry, &mut facts.document);
            reading::read(self, &[names::TOPICS, project::TOPICS], inquiry, facts);
            settings::read_page(self, inquiry, facts);
            existence::answer(&mut facts.document, inquiry);
        });
        facts.prose = said.unwrap_or_default();
        if inquiry.runs(Check::Prose) {
            Prose { uri, standing, passages: &outline.passages, lines }.read(facts);
            lock::read_page(self, inquiry, &mut facts.document);
        }
        if !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER) {
            set_aside_garbled(facts);
        }
    }

    pub fn prose(&self) -> Prose<'_> {
        let File { uri, ref lines, standing, .. } = *self.file;
        Prose { uri, standing, passages: &self.outline().passages, lines }
    }
}

/// Which letter a stray byte stood for is unknown, so a claim that has one cannot be compared.
fn set_aside_garbled(Facts { document, mentions, unread, .. }: &mut Facts) {
    for mention in mentions.iter_mut().filter(|it| it.name.contains(char::REPLACEMENT_CHARACTER)) {
        mention.lookup = Lookup::Unknown(Name::new_static(NOT_UTF_8));
        unread.prose.push((mention.span, Name::new_static(NOT_UTF_8)));
    }
    let is_garbled = |statement: &mut Statement| {
        let formula = statement.content.formula().map(ToString::to_string);
        formula.is_some_and(|it| it.contains(char::REPLACEMENT_CHARACTER))
    };
    let garbled = document.statements.extract_if(.., is_garbled);
    for (span, grade) in
        garbled.filter(|it| it.file().is_none()).filter_map(|it| Some((it.span?, it.grade)))
    {
        match grade {
            Grade::Stated => document.problems.push(Problem { span, message: NOT_UTF_8.into() }),
            _ => unread.prose.push((span, Name::new_static(NOT_UTF_8))),
        }
    }
}

impl Basis {
    /// `text` is a hash of the file's text. What the inquiry could not read is added to `facts`.
    pub fn new(text: u64, facts: &mut Facts, mut inquiry: Inquiry) -> Self {
        facts.unread.files.extend(inquiry.take_unread());
        // What the prose asserts follows from the text, but for its scope.
        let Facts { document, mentions, prose, code, formal, lens, team, triage, unread } = &*facts;
        let mut hasher = FxHasher::default();
        (
            text,
            mentions,
            (&prose.scope, prose.said.len()),
            code,
            formal,
            lens,
            team,
            triage,
            unread,
            &document.glosses,
            &document.stale,
        )
            .hash(&mut hasher);
        for statement in &document.statements {
            (&statement.scope, statement.span, &statement.remarks).hash(&mut hasher);
            // A claim that is written out in the text follows from its place.
            let is_written = statement.span.is_some() && statement.remarks.is_none();
            if !is_written || statement.grade != Grade::Stated {
                (statement.id(), statement.content.formula()).hash(&mut hasher);
                (statement.grade, &statement.text).hash(&mut hasher);
            }
        }
        Self { stamp: hasher.finish(), text, questions: inquiry.into_questions() }
    }
}
