//! Hands passages to the English reader, and places what it reads in the source.

use entailer_english::{Asserted, may_set_a_case, read_assertions};
use entailer_facts::assertion::{ProseFacts, Said};
use entailer_logic::{Content, Digest};
use std::collections::{BTreeMap, BTreeSet};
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
        }
        let is_wanted = |passage: &entailer_document::Passage| {
            let mut texts = self.passages.lead_ins(passage).into_iter().chain([&*passage.text]);
            passage.withheld.is_none()
                && texts.any(|text| is_worth_reading(text, self.standing.role))
        };
        for (index, sentences) in self.parse_all(is_wanted) {
            for sentence in sentences {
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

    /// What its sentences assert, beyond what the grammar reads.
    pub fn assertions(&self) -> ProseFacts {
        let mut said = Vec::new();
        let asserted = self.passages.all.iter().enumerate().filter(|it| it.1.withheld.is_none());
        for (index, passage) in asserted.filter(|_| self.standing.role.asserts_prose()) {
            let [heading, lead_in] = [passage.heading, passage.lead_in]
                .map(|it| Digest(it.map_or(0, |it| it as u64 + 1)));
            let section = heading.with(lead_in);
            for Asserted { range, assertions } in self.with(index, false, read_assertions) {
                let (span, text) = self.place(index, range);
                said.extend(assertions.into_iter().map(|assertion| Said {
                    assertion,
                    span,
                    text: text.clone(),
                    section,
                }));
            }
        }
        said.iter_mut().for_each(|it| it.assertion.words.shrink_to_fit());
        said.shrink_to_fit();
        let scope = if said.is_empty() {
            Name::default()
        } else {
            self.standing.scope_of_sentences().clone()
        };
        ProseFacts { scope, said }
    }

    /// Sibling sections that say different things in the very same terms are cases: "Free plan" and
    /// "Enterprise plan". Their sentences are read again, each with its heading as a condition.
    fn parse_all(
        &self,
        is_wanted: impl Fn(&entailer_document::Passage) -> bool,
    ) -> Vec<(usize, Vec<entailer_english::Sentence>)> {
        let wanted = self.passages.all.iter().enumerate().filter(|it| is_wanted(it.1));
        let mut all = Vec::from_iter(wanted.map(|(index, _)| (index, self.parse(index))));
        let mut rivals = BTreeMap::<_, Vec<_>>::new();
        for (at, (index, sentences)) in all.iter().enumerate() {
            let passage = &self.passages.all[*index];
            let Some(section) = passage.heading else { continue };
            let heading = &self.passages.headings[section];
            for (number, sentence) in sentences.iter().enumerate() {
                let Ok(reading) = &sentence.reading else { continue };
                if may_set_a_case(&heading.title.text, &passage.text[sentence.range.clone()]) {
                    let symbols = BTreeSet::from_iter(reading.glosses.iter().map(|it| &it.0));
                    rivals.entry((heading.parent, symbols)).or_default().push((
                        section,
                        &reading.contents,
                        at,
                        number,
                    ));
                }
            }
        }
        let differ = |group: &Vec<(usize, &Vec<Content>, _, _)>| {
            group.iter().any(|it| it.0 != group[0].0) && group.iter().any(|it| it.1 != group[0].1)
        };
        for (at, number) in
            Vec::from_iter(rivals.into_values().filter(differ).flatten().map(|it| (it.2, it.3)))
        {
            all[at].1[number] = self.with(all[at].0, true, read_passage).swap_remove(number);
        }
        all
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
        let of_passage = |(index, sentences): (usize, _)| {
            let withheld = self.passages.all[index].withheld.map(|it| it.reason());
            self.placed(index, sentences, by_role.as_deref().or(withheld))
        };
        self.parse_all(|_| true).into_iter().flat_map(of_passage).collect()
    }

    pub fn sentences_of(&self, index: usize) -> Vec<Sentence> {
        self.placed(index, self.parse(index), None)
    }

    /// `withheld` is the reason why the passage is not asserted, if it is not.
    fn placed(
        &self,
        index: usize,
        sentences: Vec<entailer_english::Sentence>,
        withheld: Option<&str>,
    ) -> Vec<Sentence> {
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
        sentences.into_iter().map(placed).collect()
    }

    fn parse(&self, index: usize) -> Vec<entailer_english::Sentence> {
        let passage = &self.passages.all[index];
        if passage.withheld == Some(Withheld::TooLong) {
            return read_passage(&Passage { text: &passage.text, ..Passage::default() });
        }
        self.with(index, false, read_passage)
    }

    fn with<T>(&self, index: usize, is_a_case: bool, read: fn(&Passage) -> T) -> T {
        let passage = &self.passages.all[index];
        read(&Passage {
            is_a_case,
            header: self.passages.header_of(passage),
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
