//! Hands passages to the English reader, and places what it reads in the source.

use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_document::{Passages, Withheld};
use entailer_english::{Force, Passage, Reading, may_hold_claim, overlong_sentences, read_passage};
use entailer_facts::Facts;
use entailer_logic::{Flattened, Gloss, Grade, Name, Span, Statement};
use entailer_workspace::role::{Role, Standing};

/// A sentence of a document, and what became of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub span: Span,
    /// Without its Markdown.
    pub text: Name,
    pub force: Force,
    /// Whether the document asserts it, rather than quoting it or recording the past.
    pub is_asserted: bool,
    /// What was read, or why nothing was.
    pub reading: Result<Reading, String>,
}

pub(crate) struct Prose<'a> {
    pub uri: &'a str,
    pub standing: &'a Standing,
    pub passages: &'a Passages,
    pub lines: &'a Lines<'a>,
}

/// Whether any sentence of this text could give a claim.
pub(crate) fn is_worth_reading(text: &str, role: Role) -> bool {
    role == Role::Instructions || role.asserts_prose() && may_hold_claim(text)
}

impl Prose<'_> {
    /// Adds what the document asserts, and where a limit keeps that from being read.
    pub fn read(&self, facts: &mut Facts) {
        let (scope, into) = (self.standing.scope_of_sentences(), &mut facts.document);
        for (index, passage) in self.passages.all.iter().enumerate() {
            let too_long = self.too_long(passage).into_iter();
            facts
                .unread
                .prose
                .extend(too_long.map(|(range, why)| (self.place(index, range).0, why)));
            let texts = || self.passages.lead_ins(passage).into_iter().chain([&*passage.text]);
            if passage.withheld.is_some()
                || !texts().any(|text| is_worth_reading(text, self.standing.role))
            {
                continue;
            }
            for sentence in self.parse(index) {
                let Ok(reading) = sentence.reading else { continue };
                let (span, text) = self.place(index, sentence.range);
                into.statements.extend(reading.contents.into_iter().map(|content| {
                    Statement::new(content, text.clone(), Some(span), Grade::Read)
                        .in_scope(scope.clone())
                }));
                let gloss = |(symbol, text)| Gloss { scope: scope.clone(), symbol, text };
                into.glosses.extend(reading.glosses.into_iter().map(gloss));
                let flattened = |(text, kind)| Flattened { text, kind, span };
                into.flattened.extend(reading.flattened.into_iter().map(flattened));
            }
        }
    }

    fn too_long(&self, passage: &entailer_document::Passage) -> Vec<(Range<usize>, Name)> {
        let text = &passage.text;
        match passage.withheld {
            _ if !self.standing.role.asserts_prose() => Vec::new(),
            Some(it @ Withheld::TooLong) => vec![(0..text.len(), Name::new_static(it.reason()))],
            Some(_) => Vec::new(),
            None => Vec::from_iter(
                overlong_sentences(text)
                    .map(|range| (range, Name::new_static("the sentence is too long to be read"))),
            ),
        }
    }

    /// Every sentence, asserted or not.
    pub fn sentences(&self) -> Vec<Sentence> {
        let role = self.standing.role;
        let by_role =
            (!role.asserts_prose()).then(|| format!("the file's role is {}", role.name()));
        let of_passage = |(index, passage): (usize, &entailer_document::Passage)| {
            self.sentences_of(index, by_role.as_deref().or(passage.withheld.map(|it| it.reason())))
        };
        self.passages.all.iter().enumerate().flat_map(of_passage).collect()
    }

    /// `withheld` is the reason why the passage is not asserted, if it is not.
    pub fn sentences_of(&self, index: usize, withheld: Option<&str>) -> Vec<Sentence> {
        let placed = |sentence: entailer_english::Sentence| {
            let (span, text) = self.place(index, sentence.range);
            let reading = match withheld {
                Some(reason) => Err(reason.to_owned()),
                None => sentence.reading.map_err(|unread| unread.to_string()),
            };
            // What a limit withholds is asserted all the same, and counts as not read.
            let is_asserted = withheld.is_none_or(|why| why == Withheld::TooLong.reason());
            Sentence { span, text, force: sentence.force, is_asserted, reading }
        };
        self.parse(index).into_iter().map(placed).collect()
    }

    fn parse(&self, index: usize) -> Vec<entailer_english::Sentence> {
        let passage = &self.passages.all[index];
        if passage.withheld == Some(Withheld::TooLong) {
            return read_passage(&Passage { text: &passage.text, ..Passage::default() });
        }
        read_passage(&Passage {
            text: &passage.text,
            lead_ins: &self.passages.lead_ins(passage),
            headings: &self.passages.headings(passage),
            document: self.uri,
            instructs: self.standing.role == Role::Instructions,
        })
    }

    fn place(&self, index: usize, range: Range<usize>) -> (Span, Name) {
        let passage = &self.passages.all[index];
        let text = passage.text.get(range.clone()).unwrap_or_default();
        (self.lines.span(passage.source(range)), text.into())
    }
}
