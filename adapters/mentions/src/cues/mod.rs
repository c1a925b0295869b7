//! Why a name need not be in the tree, by the words and the layout around it.
//!
//! The same is asked of every kind of name. What a cue outweighs is for the rules to say.

mod lexicon;
mod sentence;

use std::ops::Range;

use entailer_base::spelling;
use entailer_base::uri::{self, is_version};
use entailer_code::Language;
use entailer_document::{Fence, Part, Passage, Passages, Voice, Withheld, Within, sentence_at};
use entailer_facts::mention::{Class, Cue, Force};

use self::lexicon::Slot;
pub(crate) use self::lexicon::TITLES;
use self::sentence::Gap;
pub use self::sentence::IsOwn;
use crate::asserted::{English, withheld};
use crate::tokens::{Kind, Token, Tokens, cuts, tokens, words};

/// No more of a description is read.
const MOST_BYTES: usize = 1024;

/// One page.
#[derive(Clone, Copy)]
pub struct Cues<'a> {
    pub text: &'a str,
    pub passages: &'a Passages,
    pub is_own: IsOwn<'a>,
}

/// What stands around one name.
#[derive(Default)]
pub struct Context {
    pub cues: Vec<Cue>,
    /// The reader is sent to it, or told to run it.
    pub is_pointed_at: bool,
    /// Its clause is about what the reader has or does.
    pub is_personal: bool,
}

/// What a sentence, or the description of a name, says of all that it names.
pub fn in_text(text: &str) -> Vec<Cue> {
    sentence::of_the_whole(&words(&text[..text.floor_char_boundary(MOST_BYTES)]), &|_| false)
}

/// A number for the list, the column or the run of headings, if these bytes open an entry of one.
pub fn list_of(passages: &Passages, bytes: &Range<usize>) -> Option<u32> {
    let Within::Passage(passage, range) = passages.within(bytes)? else { return None };
    let number = match passage.part {
        _ if !is_a_term(passage, &range) => return None,
        Part::Paragraph => return None,
        Part::Item { list } => 3 * list,
        Part::Cell { table, column, .. } => 3 * (64 * table + column) + 1,
        Part::Title { heading } => 3 * passages.headings[heading].parent.map_or(0, |at| at + 1) + 2,
    };
    u32::try_from(number).ok()
}

/// The cue by which all of the section or the passage is set aside, if it is.
pub fn waiver(passages: &Passages, bytes: &Range<usize>) -> Option<Cue> {
    of_the_layout(passages, &passages.within(bytes)?).filter(|cue| cue.force > Force::Hint)
}

fn is_a_term(passage: &Passage, range: &Range<usize>) -> bool {
    !passage.text[..passage.text.floor_char_boundary(range.start)].contains(char::is_alphabetic)
}

/// With the title or the label that the passage is withheld for.
fn of_the_layout(passages: &Passages, within: &Within) -> Option<Cue> {
    let (withheld, heading, lead_in, passage) = match *within {
        Within::Passage(it, _) => (withheld(passages, it)?, it.section(), it.lead_in, Some(it)),
        Within::Fence(it, _) => (it.withheld?, it.heading, it.lead_in, None),
    };
    let (class, force) = match withheld {
        Withheld::OneCase => return None,
        // An example is still meant to work.
        Withheld::Illustration => (Class::Example, Force::Hint),
        Withheld::Quotation | Withheld::TooLong => (Class::Example, Force::Setting),
        Withheld::Past => (Class::Past, Force::Setting),
        Withheld::Planned => (Class::Planned, Force::Setting),
        Withheld::Foreign => (Class::Foreign, Force::Setting),
        Withheld::Rejected => (Class::Denied, Force::Setting),
    };
    let titles = passages.lineage(heading).map(|it| it.title.text.as_str());
    let mut titles = titles.chain(passage.and_then(|it| passages.header_of(it)));
    let lead_in = lead_in.map(|at| passages.all[at].text.as_str());
    let words = (titles.find(|it| English.under(it) == Some(withheld)))
        .or(lead_in.filter(|it| English.after(it) == Some(withheld)));
    Some(Cue::new(class, force, words.unwrap_or(withheld.reason())))
}

impl<'a> Cues<'a> {
    /// Of the name at these bytes of the source.
    pub fn around(self, bytes: &Range<usize>) -> Context {
        let Some(within) = self.passages.within(bytes) else { return Context::default() };
        let (mut context, heading) = match &within {
            // It is data, and reading all of it for each of its names would take quadratic time.
            Within::Passage(passage, _) if passage.withheld == Some(Withheld::TooLong) => {
                (Context::default(), passage.section())
            }
            Within::Passage(passage, range) => (self.in_passage(passage, range), passage.section()),
            Within::Fence(fence, line) => (self.in_block(fence, *line, bytes), fence.heading),
        };
        let is_an_entry = matches!(&within, Within::Passage(it, range) if is_a_term(it, range));
        let from_above = of_the_layout(self.passages, &within)
            .into_iter()
            .chain(self.in_titles(heading, &self.text[bytes.clone()]));
        // "Planned" over a list is said of each entry itself.
        context.cues.extend(from_above.map(|cue| match cue.class {
            Class::Planned if is_an_entry => Cue { force: Force::Direct, ..cue },
            _ => cue,
        }));
        context.cues.sort();
        context.cues.dedup();
        context
    }

    fn in_titles(self, heading: Option<usize>, name: &str) -> Vec<Cue> {
        let (mut cues, parts) =
            (Vec::new(), spelling::words(uri::split(name.trim_end_matches(['`', '/'])).1));
        for heading in self.passages.lineage(heading) {
            let words = words(&heading.title.text);
            cues.extend(Slot::Title.among(&words));
            // Under "Adding a new workflow", `test_workflow.py` stands for the reader's.
            let things = cuts(&words).filter_map(|(_, rest)| rest.after(&["a new"])?.first());
            let thing = things.filter(|it| it.is_any(&parts));
            cues.extend(
                thing.map(|it| Cue::new(Class::Example, Force::Hint, format!("a new {}", it.text))),
            );
            let is_a_release = |it: &&Token| {
                it.kind == Kind::Word && it.text.starts_with('v') && is_version(it.text)
            };
            let release = words.iter().find(is_a_release).filter(|_| heading.level > 1);
            cues.extend(release.map(|it| Cue::new(Class::Past, Force::Setting, it.text)));
        }
        cues
    }

    fn in_passage(self, passage: &Passage, range: &Range<usize>) -> Context {
        let sentence = sentence_at(&entailer_english::sentences(&passage.text), range.start);
        let all = tokens(&passage.text, sentence.clone());
        let before = &all[..all.partition_point(|word| word.range.end <= range.start)];
        let after =
            &all[all.partition_point(|word| word.range.start < range.end).max(before.len())..];
        let mut cues = sentence::of_the_whole(&[before, after].concat(), self.is_own);

        let label = passage.text[sentence.clone()].split_once(':').filter(|_| sentence.start > 0);
        cues.extend(
            label.and_then(|(label, _)| Some(Cue::new(TITLES.get(label)?, Force::Setting, label))),
        );

        let is_an_item = !matches!(passage.part, Part::Cell { .. });
        let lead_in = self.introduction(passage.lead_in.filter(|_| is_an_item));
        cues.extend(sentence::of_the_whole(&lead_in, self.is_own));
        cues.extend(Slot::Clause.among(&lead_in));
        let mut gap = Gap::new(before, after);
        // A manual puts the name of the reader's file over a sample of it.
        let is_personal = gap.is_personal() || matches!(passage.part, Part::Title { .. });
        let is_pointed_at = gap.is_pointed_at();
        // "Create these files:" goes on in each item.
        if gap.opens_its_clause() && sentence.start == 0 {
            gap = Gap::new(&lead_in, after);
        }
        cues.extend(gap.cues(self.is_own));
        if is_a_term(passage, range) {
            cues.extend(self.in_description(passage));
        }

        let mut add = |class, force, words: &str, holds: bool| {
            cues.extend(holds.then(|| Cue::new(class, force, words)))
        };
        add(Class::Planned, Force::Setting, "[ ]", passage.is_to_do);
        add(Class::Planned, Force::Hint, "?", all.last().is_some_and(|it| it.is("?")));
        let header = self.passages.header_of(passage).unwrap_or_default();
        add(Class::Example, Force::Hint, header, words(header).has(&["default"]));
        for (text, to) in passage.links.iter().filter(|(text, _)| sentence.contains(&text.start)) {
            let is_away = to.contains("://") || to.contains("::") && !to.starts_with("crate::");
            let force = if text.contains(&range.start) { Force::Setting } else { Force::Hint };
            add(Class::Foreign, force, to, is_away);
        }
        Context { cues, is_pointed_at, is_personal }
    }

    /// The last sentence of a passage that ends with a colon, without that.
    fn introduction(self, lead_in: Option<usize>) -> Vec<Token<'a>> {
        let text = lead_in
            .and_then(|at| self.passages.all[at].text.trim_end().strip_suffix(':'))
            .unwrap_or_default();
        tokens(text, entailer_english::sentences(text).pop().unwrap_or_default())
    }

    /// Of what a term opens: its item, its row, or its section.
    fn in_description(self, term: &'a Passage) -> Vec<Cue> {
        let all = &self.passages.all;
        let first = all.get(all.partition_point(|it| it.start() <= term.start()));
        let first = first
            .filter(|it| matches!(term.part, Part::Title { .. }) && it.heading == term.section());
        let own = Some(term).filter(|it| matches!(it.part, Part::Item { .. }));
        let mut cues = Vec::new();
        for passage in self.passages.row_of(term).chain(first).chain(own) {
            cues.extend(in_text(&passage.text));
            cues.extend(Slot::Predicate.opening(&words(&passage.text)));
            let away = passage
                .links
                .iter()
                .find(|(_, to)| to.contains("://") && first.is_none() && own.is_none());
            cues.extend(away.map(|(_, to)| Cue::new(Class::Foreign, Force::Hint, to)));
        }
        cues
    }

    fn in_block(self, fence: &Fence, line: usize, bytes: &Range<usize>) -> Context {
        let slice = |range: &Range<usize>| self.text.get(range.clone()).unwrap_or_default();
        let lead_in = self.introduction(fence.lead_in);
        let mut cues = sentence::of_the_whole(&lead_in, self.is_own);
        // Whoever a sample is for, what it takes from this tree must be here.
        cues.extend(Slot::Clause.among(&lead_in).map(|cue| match cue.class {
            Class::Planned => cue,
            _ => Cue { force: Force::Hint, ..cue },
        }));

        let mark = Language::labelled(fence.language()).map_or("#", |it| it.traits().line_comment);
        let rest = slice(&(bytes.end..fence.lines[line].end.max(bytes.end)));
        let is_drawn = slice(&fence.lines[line]).contains(['─', '━']);
        let beside = rest.split_once(mark).map(|it| it.1).or(is_drawn.then_some(rest));
        let mut above = fence.lines[..line].iter().rev().take(20).map(|it| slice(it).trim_start());
        let above = above.find_map(|it| it.strip_prefix(mark));
        for comment in beside.into_iter().chain(above).map(str::trim) {
            cues.extend(in_text(comment));
            cues.extend(
                Slot::Clause.among(&words(comment)).filter(|it| it.class == Class::Planned),
            );
            let label = comment.split([':', '(']).next().and_then(|it| TITLES.get(it));
            let label = label.or(comment.contains('❌').then_some(Class::Denied));
            cues.extend(
                label
                    .filter(|&it| it != Class::Example)
                    .map(|it| Cue::new(it, Force::Setting, comment)),
            );
        }
        // `// v4` over one half of a sample, and `// v5` over the other.
        let mut below =
            fence.lines[line..].iter().filter_map(|it| slice(it).trim_start().strip_prefix(mark));
        let is_a_release = |it: &&str| is_version(it.trim_matches([' ', ':']));
        let earlier = above.filter(is_a_release).filter(|_| below.any(|it| is_a_release(&it)));
        cues.extend(earlier.map(|it| Cue::new(Class::Past, Force::Setting, it.trim())));
        let remark = beside.filter(|_| is_drawn).map(words).unwrap_or_default();
        cues.extend(
            Slot::Predicate
                .among(&remark)
                .chain(Slot::Modifier.among(&remark))
                .filter(|it| it.class != Class::Foreign),
        );

        // Such a block shows a file, which is run wherever the reader puts it.
        let is_a_file =
            fence.lines.first().is_some_and(|it| slice(it).trim_start().starts_with("#!"));
        cues.extend(is_a_file.then(|| Cue::new(Class::Example, Force::Hint, "#!")));
        let mut answers = fence.lines[line..].iter().take(20).map(slice);
        let failure = answers.find(|it| it.starts_with("error: ") || it.starts_with("Error: "));
        cues.extend(failure.map(|it| Cue::new(Class::Denied, Force::Setting, it)));
        Context { cues, is_pointed_at: true, is_personal: false }
    }
}
