//! The entries of paragraphs and list items, and which entry a sentence is about.

use std::cell::LazyCell;
use std::ops::Range;

use entailer_document::{Passage, sentence_at};

use super::{Reader, Role, placed};
use crate::settings::entry::Aspect;
use crate::settings::entry::{Entry, Label, Layout, Said, Spelling, opening};
use crate::settings::text::names::{FIELDS, defined, named_by_field};
use crate::settings::text::sentence;
use crate::settings::text::subject::Subject;
use crate::tokens::{Kind, tokens};

/// The entry that the paragraphs of a section are about.
#[derive(Default)]
pub(super) struct Current {
    section: Option<usize>,
    entry: Option<usize>,
    paragraphs: usize,
}

impl Reader<'_> {
    pub(super) fn passage(&mut self, index: usize, role: Role, current: &mut Current) {
        /// After this many paragraphs, "the default" may well be something else's.
        const MOST_PARAGRAPHS: usize = 3;
        let passage = &self.passages.all[index];
        let (section, text) = (passage.heading, &passage.text);
        if current.section != section {
            let entry = section.and_then(|index| self.sections[index].entry);
            *current = Current { section, entry, paragraphs: 0 };
        }
        let all = tokens(text, 0..text.len());
        // With the wrong kind of space after its number, an item is a paragraph to Markdown.
        let unnumbered = match &all[..] {
            [number, stop, rest @ ..] if number.text.parse::<u8>().is_ok() && stop.is(".") => rest,
            all => all,
        };
        if let Some(labels) =
            defined(unnumbered, role != Role::Paragraph || unnumbered.len() < all.len())
        {
            let group = if let Role::Item(list) = role {
                list
            } else {
                usize::MAX - section.map_or(0, |it| it + 1)
            };
            let entry = Entry::new(
                placed(labels, passage),
                Layout::Item,
                self.owner(section, passage.lead_in),
            );
            let entry = self.add(entry, group);
            self.described[index] = Some(entry);
            if passage.lead_in.is_none() && role == Role::Paragraph || current.entry.is_some() {
                *current = Current {
                    section,
                    entry: Some(entry).filter(|_| role == Role::Paragraph),
                    paragraphs: 1,
                };
            }
            self.describe(passage, Some(entry), true);
            return self.mark_by_title(entry, section, passage.lead_in);
        }
        let is_field = all.first().is_some_and(|first| first.is_in(&FIELDS));
        current.paragraphs +=
            usize::from(role == Role::Paragraph && passage.lead_in.is_none() && !is_field);
        let inherited = passage.lead_in.and_then(|lead_in| self.described[lead_in]);
        // What stands under an item such as "`onError: () => void`" is about that, whatever it is.
        let is_anothers = passage.lead_in.is_some_and(|at| self.unnamed.contains(&at));
        if is_anothers
            || role != Role::Paragraph && all.first().is_some_and(|it| it.kind == Kind::Code)
        {
            self.unnamed.insert(index);
        }
        let mut entry = inherited
            .or(current.entry.filter(|_| is_field || current.paragraphs <= MOST_PARAGRAPHS))
            .filter(|_| !is_anothers);
        if let Some(labels) = named_by_field(&all) {
            entry = self.name(entry, placed(labels, passage), section);
            current.entry = entry;
        }
        self.described[index] = entry;
        let said = entry.map_or(0, |it| self.entries[it].says.len());
        self.describe(passage, entry, is_field || passage.lead_in.is_some());
        // In "name (string): REQUIRED", the item speaks of a field within the entry.
        let opens_with_it = all.iter().find(|it| it.kind != Kind::Mark).is_some_and(|it| {
            it.is_any(&["required", "optional", "mandatory", "this", "it", "must", "not"])
        });
        if let Some(entry) =
            entry.filter(|_| matches!(role, Role::Item(_)) && !is_field && !opens_with_it)
        {
            self.entries[entry]
                .says
                .extract_if(said.., |it| matches!(it.aspect, Aspect::Required(_)))
                .for_each(drop);
        }
    }

    /// Gives the entry further names, or makes the section an entry with these.
    pub(super) fn name(
        &mut self,
        entry: Option<usize>,
        labels: Vec<Label>,
        section: Option<usize>,
    ) -> Option<usize> {
        if let Some(entry) = entry {
            self.entries[entry].labels.extend(labels);
            return Some(entry);
        }
        let owner = self.sections[section?].outer.clone();
        let group = self.passages.headings[section?].parent.map_or(0, |it| it + 1);
        Some(self.add(Entry::new(labels, Layout::Heading, owner), group))
    }

    /// `is_close` if the passage can be about nothing but `entry`.
    pub(super) fn describe(&mut self, passage: &Passage, entry: Option<usize>, is_close: bool) {
        let own = entry.map(|index| self.entries[index].labels.clone()).unwrap_or_default();
        let text = &passage.text;
        let code = passage.code.iter().flat_map(|range| alternatives(text, range));
        let code = code.filter_map(|range| Label::new(text.get(range.clone())?, range));
        let named: Vec<Label> =
            code.filter(|label| own.iter().all(|it| it.text != label.text)).collect();
        let remarks = sentence::remarks(text, &own);
        let sentences = LazyCell::new(|| entailer_english::sentences(text));
        for remark in &remarks {
            let said = remark.said(text, |range| passage.source(range));
            let mut earlier = named.iter().filter(|label| label.range.end <= remark.sentence.start);
            let label = match (&remark.subject, entry) {
                (Subject::Named(label), _) => label,
                _ if remark.is_one_of_several(&remarks) => continue,
                (Subject::Implied, Some(entry)) => {
                    let has_turned = !is_close && earlier.any(|label| label.is_unmistakable());
                    self.entries[entry].says.extend((!has_turned).then_some(said));
                    continue;
                }
                (Subject::Implied, None) => match sole(earlier.collect()) {
                    Some(label) => label,
                    None => continue,
                },
            };
            self.mention(passage, &sentences, label.clone(), Some(said));
        }
        // `DEBUG_SQL=1` names a variable, and is the subject of nothing.
        let assigned = passage.code.iter().filter_map(|range| {
            let (name, value) = text.get(range.clone())?.split_once('=')?;
            let label = Label::new(name, range.start..range.start + name.len())?;
            (label.spelling == Spelling::Variable
                && !value.is_empty()
                && !value.starts_with(['<', '[']))
            .then_some(label)
        });
        for label in named.into_iter().filter(|it| it.spelling < Spelling::Key).chain(assigned) {
            self.mention(passage, &sentences, label, None);
        }
        entry.into_iter().for_each(|entry| self.entries[entry].describe(text));
    }

    fn mention(
        &mut self,
        passage: &Passage,
        sentences: &[Range<usize>],
        label: Label,
        said: Option<Said>,
    ) {
        let is_own_section = passage.heading.is_some_and(|index| index >= self.sections.len());
        let section = passage.heading.filter(|_| !is_own_section);
        let owner = self.owner(section, passage.lead_in);
        let sentence = sentence_at(sentences, label.range.start);
        let mut entry = Entry::new(placed(vec![label], passage), Layout::Mention, owner);
        entry.sentence = opening(&passage.text[sentence]).to_lowercase();
        entry.describe(&passage.text);
        entry.says.extend(said);
        self.add(entry, section.map_or(0, |it| it + 1));
    }
}

/// The one setting that a paragraph has named so far.
fn sole(labels: Vec<&Label>) -> Option<&Label> {
    let first = *labels.first()?;
    let is_alone = labels.iter().all(|it| it.text == first.text || !it.is_unmistakable());
    (is_alone && (first.is_unmistakable() || first.range.start < 10)).then_some(first)
}

/// Each flag of `--color/--colour`, or else the whole span.
fn alternatives(text: &str, span: &Range<usize>) -> Vec<Range<usize>> {
    match text[span.clone()].split_once("/--") {
        Some((first, _)) if first.starts_with("--") && !first.contains([' ', '=']) => {
            vec![span.start..span.start + first.len(), span.start + first.len() + 1..span.end]
        }
        _ => vec![span.clone()],
    }
}
