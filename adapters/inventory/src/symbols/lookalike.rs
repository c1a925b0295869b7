//! The name that a document most likely meant.

use std::sync::Arc;

use entailer_code::Language;
use entailer_logic::{Name, Span};
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;
use rustc_hash::FxHashSet;

use super::sources::{Trace, is_product};
use super::{glance, paths};

/// How one name differs from another, nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// By a letter or two.
    Slip,
    /// By a further word.
    Longer,
    /// By one word in the place of another, with at least two in common.
    Reworded,
    /// In case, or in the order of its words.
    Restyled,
    /// By the first of two words, where few other names have the second.
    Akin,
    /// In some other way by one word, where few other names have the rest.
    Faint,
    /// By one word, where the rest is common.
    Distant,
}

pub struct Lookalike {
    pub name: Name,
    pub likeness: Likeness,
    pub place: Trace,
}

/// Words that more names than this have are no sign that two of them are related.
const MOST_SHARERS: usize = 6;

/// Beyond this many source files, no likely name is looked for among them all.
const MOST_SEARCHED: usize = 3000;

/// Where a like name is looked for.
#[derive(Clone, Hash)]
pub enum Among {
    Files(Vec<Name>),
    /// The source files under a folder, without tests and examples.
    Product(Name),
}

/// Names, each with the [`sketch`] of its words.
type Sketched = Arc<[(Name, u64)]>;

/// What a file seems to declare. Most edits move the spans and leave the names.
struct Declarations {
    names: Sketched,
    spans: Vec<Span>,
}

impl Parsed for Declarations {
    fn parse(_: &str, text: &str) -> Self {
        let declared = (1..).zip(text.lines()).filter_map(|(line, text)| {
            let glance::Declaration { name, at, .. } = glance::declaration(text)?;
            let column = text[..at].chars().count() as u32 + 1;
            let end_column = column + name.chars().count() as u32;
            Some(((name.into(), sketch(name)), Span { line, column, end_line: line, end_column }))
        });
        let (names, spans): (Vec<_>, _) = declared.unzip();
        Self { names: names.into(), spans }
    }
}

/// A bit for how each word starts. Names that have no bit in common have no word in common.
fn sketch(name: &str) -> u64 {
    let start = |word: &str| {
        word.bytes().take(3).fold(0, |sum, it| sum * 31 + u32::from(it.to_ascii_lowercase()))
    };
    words(name).into_iter().fold(0, |bits, word| bits | 1 << (start(word) % 64))
}

/// The name under `folder` that is near enough to be offered in the place of `name`.
pub fn likely_name(inquiry: &mut Inquiry, name: &str, folder: &str) -> Option<Name> {
    let found = find(inquiry, name, &Among::Product(folder.into()), |_| false)?;
    (found.likeness < Likeness::Distant).then_some(found.name)
}

/// The nearest name that is declared, of those that are not ruled out.
pub fn find(
    inquiry: &mut Inquiry,
    name: &str,
    among: &Among,
    is_ruled_out: impl Fn(&str) -> bool,
) -> Option<Lookalike> {
    let all = inquiry.derive((Name::from(name), among.clone()), |inquiry, (name, among)| {
        ranked(name, &inquiry.derive(among.clone(), |inquiry, among| among.names(inquiry)))
    });
    let (likeness, name, uri) = all.into_iter().find(|(_, other, _)| !is_ruled_out(other))?;
    let span = inquiry.derive((name.clone(), uri.clone()), |inquiry, (name, uri)| {
        let declarations = inquiry.parsed::<Declarations>(uri)?;
        let at = declarations.names.iter().position(|(other, _)| other == name)?;
        declarations.spans.get(at).copied()
    })?;
    Some(Lookalike { name, likeness, place: Trace { uri, span } })
}

impl Among {
    /// What each file declares.
    fn names(&self, inquiry: &mut Inquiry) -> Arc<[(Name, Sketched)]> {
        let files = match self {
            Self::Files(files) => {
                files.iter().filter(|it| Language::of(it).is_some()).cloned().collect()
            }
            Self::Product(folder) => {
                let mut files = paths::sources_under(inquiry, folder);
                files.retain(|file| is_product(inquiry, file));
                if files.len() > MOST_SEARCHED { Vec::new() } else { files }
            }
        };
        let declared = |file: Name| {
            let names = Arc::clone(&inquiry.parsed::<Declarations>(&file)?.names);
            Some((file, names))
        };
        files.into_iter().filter_map(declared).collect()
    }
}

/// Each like name with its file, nearest first.
fn ranked(name: &str, files: &[(Name, Sketched)]) -> Vec<(Likeness, Name, Name)> {
    let (wanted, bits) = (words(name), sketch(name));
    let mut sharers = vec![FxHashSet::default(); wanted.len()];
    let mut near = Vec::new();
    for (file, names) in files {
        for (other, _) in names.iter().filter(|it| it.1 & bits != 0 && it.0 != name) {
            let theirs = words(other);
            let has = |&at: &usize| theirs.iter().any(|it| it.eq_ignore_ascii_case(wanted[at]));
            let shared: Vec<usize> = (0..wanted.len()).filter(has).collect();
            shared.iter().for_each(|&at| _ = sharers[at].insert(other));
            let likeness = compare((name, &wanted), (other, &theirs), shared.len());
            near.extend(likeness.map(|likeness| (likeness, shared, other, file)));
        }
    }
    for (likeness, shared, ..) in &mut near {
        let Some((&first, rest)) = shared.split_first() else { continue };
        let has_all = |other: &&&Name| rest.iter().all(|&at| sharers[at].contains(**other));
        let is_common = sharers[first].iter().filter(has_all).count() > MOST_SHARERS;
        if is_common && (*likeness >= Likeness::Akin || *likeness == Likeness::Reworded) {
            *likeness = Likeness::Distant;
        }
    }
    near.sort_by_cached_key(|(likeness, _, other, ..)| {
        (*likeness, words(other).len().abs_diff(wanted.len()), strsim::osa_distance(name, other))
    });
    near.into_iter()
        .map(|(likeness, _, other, file)| (likeness, other.clone(), file.clone()))
        .collect()
}

/// Each name comes with its words, of which they have `shared` in common.
fn compare(
    (name, ours): (&str, &[&str]),
    (other, theirs): (&str, &[&str]),
    shared: usize,
) -> Option<Likeness> {
    let style = |name: &str| {
        let start = (name.starts_with(char::is_uppercase), name.starts_with('_'));
        (start, name.contains(char::is_lowercase))
    };
    // `start_url` is mostly what `get_start_url` gets, and not its old name.
    let keeps_head = name.starts_with(char::is_uppercase) || ours.first() == theirs.first();
    let is_aligned =
        ours.len() == theirs.len() && ours.iter().zip(theirs).filter(|(a, b)| a != b).count() == 1;
    Some(match shared {
        _ if shared == ours.len() && shared == theirs.len() => Likeness::Restyled,
        _ if shared + 1 < ours.len().max(theirs.len()) || style(name) != style(other) => {
            return None;
        }
        _ if ours.len().min(theirs.len()) > 1 && name.contains('_') != other.contains('_') => {
            return None;
        }
        _ if strsim::osa_distance(name, other) <= (name.len() / 6).min(2) => Likeness::Slip,
        0 => return None,
        2.. if shared == ours.len() && keeps_head => Likeness::Longer,
        2.. if is_aligned => Likeness::Reworded,
        1 if is_aligned && ours.last() == theirs.last() => Likeness::Akin,
        _ => Likeness::Faint,
    })
}

/// `parse`, `HTTP` and `Header` for `parseHTTPHeader` and `parse_HTTP_Header`.
pub fn words(name: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for part in name.split('_').filter(|part| !part.is_empty()) {
        let (mut start, bytes) = (0, part.as_bytes());
        for at in (1..bytes.len()).filter(|&at| bytes[at].is_ascii_uppercase()) {
            let opens_word = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            if !bytes[at - 1].is_ascii_uppercase() || opens_word {
                found.push(&part[start..at]);
                start = at;
            }
        }
        found.push(&part[start..]);
    }
    found
}
