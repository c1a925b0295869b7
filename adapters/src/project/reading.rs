//! One page as it is being read: its sentences, the tree around it, and the claims so far.

use std::ops::Range;

use entailer_base::uri;
use entailer_document::{Outline, Passage, Passages, Withheld};
use entailer_logic::{Content, Document, Formula, Grade, Name, Statement};
use entailer_mentions::tokens::{Token, tokens};
use entailer_workspace::inquiry::Inquiry;

use super::subject::Names;
use crate::reader::{File, Page};

/// A longer sentence is data, not prose.
const MOST_WORDS: usize = 250;

pub(super) struct Reading<'a, 't> {
    pub file: &'a File<'a>,
    /// The text in ASCII lower case, with the same offsets.
    pub lower: &'a str,
    pub outline: &'a Outline,
    pub passages: &'a Passages,
    pub inquiry: &'a mut Inquiry<'t>,
    pub document: &'a mut Document,
    pub(super) names: Option<Names>,
}

pub(super) struct Sentence<'a> {
    pub passage: &'a Passage,
    /// The position of the passage.
    pub index: usize,
    /// Bytes of the passage, as the range of each word is.
    pub range: Range<usize>,
    pub words: Vec<Token<'a>>,
}

/// Where a page makes a claim, and in which words.
#[derive(Clone)]
pub(super) struct Spot<'a> {
    /// Bytes of the source.
    pub range: Range<usize>,
    pub text: &'a str,
}

impl<'a, 't> Reading<'a, 't> {
    pub fn new(
        page: &'a Page<'a>,
        lower: &'a str,
        inquiry: &'a mut Inquiry<'t>,
        document: &'a mut Document,
    ) -> Self {
        let (file, outline) = (page.file, page.outline());
        Self { file, lower, outline, passages: &outline.passages, inquiry, document, names: None }
    }

    pub fn folder(&self) -> &'a str {
        uri::split(self.file.uri).0
    }

    /// Whether the last name of this folder stands on the page as a word.
    pub fn names_folder(&self, folder: &str) -> bool {
        let (text, name) = (self.file.text, uri::split(folder).1);
        text.match_indices(name).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + name.len()..].starts_with(char::is_alphanumeric)
        })
    }

    /// The sentences of the asserted passages that `matter`.
    pub fn sentences(&self, matter: impl Fn(&Passage) -> bool) -> Vec<Sentence<'a>> {
        let all = self.passages.all.iter().enumerate();
        all.filter(|&(index, passage)| self.asserts(index) && matter(passage))
            .flat_map(|(index, passage)| Sentence::all(index, passage))
            .collect()
    }

    /// A block quote that nothing introduces is a tagline or a note, and no quotation.
    pub fn asserts(&self, index: usize) -> bool {
        let Passages { all, headings, .. } = self.passages;
        let passage = &all[index];
        let is_introduced = || all[..index].last().is_some_and(|last| last.text.ends_with(':'));
        match passage.withheld {
            Some(Withheld::Quotation) => {
                !is_introduced()
                    && passage.heading.is_none_or(|at| headings[at].withheld.is_none())
                    && all[..index].last().is_none_or(|last| last.withheld.is_none())
            }
            withheld => withheld.is_none(),
        }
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
        self.document.statements.extend(statements.into_iter().map(|it| it.in_scope(scope)));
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

pub(super) fn words(text: &str) -> Vec<Token<'_>> {
    tokens(text, 0..text.len())
}

/// Each way to cut `words` in two that leaves something on the right.
pub(super) fn cuts<'w, 'a>(
    words: &'w [Token<'a>],
) -> impl Iterator<Item = (&'w [Token<'a>], &'w [Token<'a>])> {
    (0..words.len()).map(|at| words.split_at(at))
}
