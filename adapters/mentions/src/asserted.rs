//! Which prose a document shows without asserting it.

use entailer_base::uri::{is_one_of, is_version};
use entailer_document::{Outline, Passage, Passages, Voice, Withheld};
use entailer_facts::mention::{Class, Force};

use crate::cues::{self, TITLES};

#[rustfmt::skip]
const NOTES: &[&str] = &[
        "note", "notes", "info", "tip", "hint", "important", "warning", "caution", "attention", "danger",
    "callout", "admonition", "details", "abstract", "summary",
];

pub struct English;

/// A document with its prose.
pub fn outline(uri: &str, text: &str) -> Outline {
    Outline::of(uri, text, Some(&English))
}

/// A block quote that nothing introduces is a tagline or a note, and no quotation.
pub fn withheld(passages: &Passages, passage: &Passage) -> Option<Withheld> {
    let Some(Withheld::Quotation) = passage.withheld else { return passage.withheld };
    let Passages { all, headings, .. } = passages;
    let last = all[..all.partition_point(|it| it.start() < passage.start())].last();
    let is_introduced = last.is_some_and(|it| it.text.ends_with(':') || it.withheld.is_some());
    passage
        .heading
        .and_then(|at| headings[at].withheld)
        .or(passage.withheld.filter(|_| is_introduced))
}

fn as_withheld(class: Class) -> Withheld {
    match class {
        Class::Example => Withheld::Illustration,
        Class::Past | Class::Deprecated => Withheld::Past,
        Class::Planned | Class::Created => Withheld::Planned,
        Class::Foreign | Class::ReadersOwn => Withheld::Foreign,
        Class::Denied => Withheld::Rejected,
    }
}

/// By what the words say of all that follows them.
fn by_cue(text: &str) -> Option<Withheld> {
    cues::in_text(text).iter().find(|cue| cue.force > Force::Hint).map(|cue| as_withheld(cue.class))
}

/// "v1.4.0 (2023-01-01)" and "Version 1.x" head what held for that release.
fn is_a_release(title: &str) -> bool {
    let title = title.strip_prefix("Version ").unwrap_or(title);
    let (first, rest) = title.split_once(' ').unwrap_or((title, ""));
    is_version(first) && !rest.contains(char::is_alphabetic)
}

impl Voice for English {
    fn under(&self, title: &str) -> Option<Withheld> {
        TITLES.get(title).map(as_withheld).or_else(|| is_a_release(title).then_some(Withheld::Past))
    }

    fn labelled(&self, text: &str) -> Option<Withheld> {
        match text.chars().next()? {
            '❌' | '✗' | '✘' | '👎' => Some(Withheld::Rejected),
            '🚧' => Some(Withheld::Planned),
            _ => self.under(text.get(..text.floor_char_boundary(32))?.split_once(':')?.0),
        }
    }

    fn after(&self, text: &str) -> Option<Withheld> {
        let text = text.trim_end().strip_suffix(':')?;
        let end = text.get(text.floor_char_boundary(text.len().saturating_sub(200))..)?;
        let last = end.rsplit(". ").next()?;
        by_cue(last).or_else(|| self.under(last))
    }

    fn beside(&self, cell: &str) -> Option<Withheld> {
        const MOST_BYTES: usize = 30;
        let cell = Some(cell).filter(|it| it.len() <= MOST_BYTES && !it.starts_with('`'))?;
        let is_a_status = |it: &Withheld| matches!(it, Withheld::Past | Withheld::Planned);
        by_cue(cell)
            .or_else(|| is_one_of(cell.trim(), &["removed"]).then_some(Withheld::Past))
            .filter(is_a_status)
    }

    fn in_aside(&self, kind: &str) -> Option<Withheld> {
        match kind {
            _ if is_one_of(kind, NOTES) => None,
            _ if is_one_of(kind, &["quote", "cite"]) => Some(Withheld::Quotation),
            _ => self.under(kind).or(Some(Withheld::OneCase)),
        }
    }

    fn opens_note(&self, text: &str) -> bool {
        let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.next().is_some_and(|word| is_one_of(word, NOTES))
    }
}
