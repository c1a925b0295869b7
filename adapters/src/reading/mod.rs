//! One page as it is being read: its sentences, the tree around it, and the claims so far.

pub(crate) mod context;
mod places;
pub(crate) mod subject;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use entailer_base::uri;
use entailer_document::{Outline, Passage, Passages};
use entailer_facts::Facts;
use entailer_inventory::options::product::Product;
use entailer_inventory::project::Project;
use entailer_inventory::symbols::glance;
use entailer_logic::{Content, Formula, Grade, Name, Statement};
use entailer_mentions::asserted::withheld;
use entailer_mentions::tokens::{Token, tokens};
use entailer_report::Check;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::role::Standing;

pub(crate) use self::places::{Place, Placed};
use rustc_hash::FxHashMap;

use crate::names::Known;
use crate::reader::{File, Page};
use entailer_document::Format;
use entailer_mentions::samples::{self, Data};

/// One kind of thing that pages say.
pub(crate) struct Topic {
    /// Of the statements that it reads.
    pub check: Check,
    /// The other checks that it reads names for, or that rest on it.
    pub also: &'static [Check],
    /// Whether a page that stands so is held to them.
    pub applies: fn(&Standing) -> bool,
    /// False only if this text, in lower case, has none. Most pages need no parsing.
    pub concerns: fn(&str) -> bool,
    pub read: fn(&mut Reading),
}

impl Topic {
    /// For the pages that describe the tree as it is.
    pub const fn new(check: Check, concerns: fn(&str) -> bool, read: fn(&mut Reading)) -> Self {
        Self { check, also: &[], applies: |it| it.role.describes_the_tree(), concerns, read }
    }

    pub const fn also(self, also: &'static [Check]) -> Self {
        Self { also, ..self }
    }

    /// The checks of the names that code declares.
    #[rustfmt::skip]
    pub const OF_CODE: &[Check] = &[
        Check::DeadSymbol, Check::WrongCall, Check::DeadKey, Check::DeadCommand, Check::DeadFeature, Check::DeadRoute,
        Check::DeadFlag, Check::DeadVariable, Check::DeadScript, Check::DeadPath,
    ];
}

pub(crate) fn read(page: &Page, topics: &[&[Topic]], inquiry: &mut Inquiry, facts: &mut Facts) {
    let lower = std::cell::LazyCell::new(|| page.file.text.to_ascii_lowercase());
    let is_run = |it: &&Topic| [it.check].iter().chain(it.also).any(|&it| inquiry.runs(it));
    let topics = Vec::from_iter(topics.iter().copied().flatten().filter(is_run)).into_iter();
    // What a topic looks for in the text is how Markdown writes it.
    let is_markdown = Format::of(page.file.uri).is_markdown();
    let mut topics = topics
        .filter(|it| (it.applies)(page.file.standing) && (!is_markdown || (it.concerns)(&lower)))
        .peekable();
    if topics.peek().is_none() {
        return;
    }
    let mut reading = Reading::new(page, &lower, inquiry, facts);
    for topic in topics {
        let earlier = reading.facts.document.statements.len();
        (topic.read)(&mut reading);
        reading.facts.document.statements[earlier..]
            .iter_mut()
            .for_each(|it| it.mark_as(topic.check));
    }
}

pub(crate) fn has_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

/// A longer sentence is data, not prose.
const MOST_WORDS: usize = 250;

pub(crate) struct Reading<'a, 't> {
    pub page: &'a Page<'a>,
    pub file: &'a File<'a>,
    /// The text in ASCII lower case, with the same offsets.
    pub lower: &'a str,
    pub outline: &'a Outline,
    pub passages: &'a Passages,
    pub project: Arc<Project>,
    pub inquiry: &'a mut Inquiry<'t>,
    pub facts: &'a mut Facts,
    commands: Option<Rc<[Placed<'a>]>>,
    data: Option<Rc<[Data<'a>]>>,
    /// False if it has only plain English.
    pub has_names: bool,
    /// How many of its names the tree lacks, so far.
    pub absent: usize,
    pub known: FxHashMap<Name, Known>,
}

pub(crate) struct Sentence<'a> {
    pub passage: &'a Passage,
    /// The position of the passage.
    pub index: usize,
    /// Bytes of the passage, as the range of each word is.
    pub range: Range<usize>,
    pub words: Vec<Token<'a>>,
}

/// Where a page makes a claim, and in which words.
#[derive(Clone)]
pub(crate) struct Spot<'a> {
    /// Bytes of the source.
    pub range: Range<usize>,
    pub text: &'a str,
}

impl<'a, 't> Reading<'a, 't> {
    pub fn new(
        page: &'a Page<'a>,
        lower: &'a str,
        inquiry: &'a mut Inquiry<'t>,
        facts: &'a mut Facts,
    ) -> Self {
        let (file, outline) = (page.file, page.outline());
        let (passages, project) = (&outline.passages, Project::around(file.uri, inquiry));
        Self {
            page,
            file,
            lower,
            outline,
            passages,
            project,
            inquiry,
            facts,
            commands: None,
            data: None,
            has_names: entailer_mentions::identifiers::may_have_any(passages),
            absent: 0,
            known: FxHashMap::default(),
        }
    }

    pub fn product(&mut self) -> Product<'_, 't> {
        Product { folder: &self.project.folder, inquiry: self.inquiry }
    }

    /// The page's samples of YAML, TOML, JSON and INI.
    pub fn data(&mut self) -> Rc<[Data<'a>]> {
        let parse = || samples::data(self.file.text, &self.passages.fences).into();
        self.data.get_or_insert_with(parse).clone()
    }

    pub fn folder(&self) -> &'a str {
        uri::split(self.file.uri).0
    }

    /// Whether the last name of this folder stands on the page as a word.
    pub fn names_folder(&self, folder: &str) -> bool {
        self.has_word(uri::split(folder).1)
    }

    /// Whether the page has this, and not only as a part of a longer word.
    pub fn has_word(&self, word: &str) -> bool {
        glance::occurrences(self.file.text, word).next().is_some()
    }

    /// The sentences of the asserted passages that `matter`.
    pub fn sentences(&self, matter: impl Fn(&Passage) -> bool) -> Vec<Sentence<'a>> {
        let all = self.passages.all.iter().enumerate();
        all.filter(|(_, passage)| withheld(self.passages, passage).is_none() && matter(passage))
            .flat_map(|(index, passage)| Sentence::all(index, passage))
            .collect()
    }

    /// The page's own claim, in the page's scope.
    pub fn claim(&self, spot: &Spot, formula: Formula, gist: impl Into<Name>) -> Statement {
        let span = self.file.lines.span(spot.range.clone());
        Statement::new(Content::Fact(formula), spot.text, Some(span), Grade::Read)
            .in_scope(self.file.standing.scope.clone())
            .saying(gist)
    }

    /// Adds a claim and what other files say in answer, all in one scope.
    pub fn add(&mut self, scope: &str, statements: impl IntoIterator<Item = Statement>) {
        self.facts.document.statements.extend(statements.into_iter().map(|it| it.in_scope(scope)));
    }
}

impl<'a> Sentence<'a> {
    pub fn all(index: usize, passage: &'a Passage) -> impl Iterator<Item = Self> {
        entailer_english::sentences(&passage.text).into_iter().filter_map(move |range| {
            let words = tokens(&passage.text, range.clone());
            let is_question = words.last().is_some_and(|last| last.is("?"));
            (words.len() <= MOST_WORDS && !is_question).then_some(Self {
                passage,
                index,
                range,
                words,
            })
        })
    }

    pub fn text(&self) -> &'a str {
        self.passage.text.get(self.range.clone()).unwrap_or_default()
    }

    /// At these bytes of the passage.
    pub fn spot(&self, range: Range<usize>) -> Spot<'a> {
        Spot { range: self.passage.source(range), text: self.text() }
    }
}
