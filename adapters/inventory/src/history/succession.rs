//! What took the place of a name, a file or a value, as the change itself shows.

use std::ops::Range;

use entailer_base::{spelling, uri};
use entailer_logic::Name;
use entailer_workspace::index::Word;
use entailer_workspace::inquiry::{Inquiry, Text};
use entailer_workspace::listing::{Kind, Snapshot};
use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp};

use super::declared::{Declared, Form, tokens};
use crate::symbols::glance;

/// A name with one of these words says the opposite of the name without it.
const NEGATIONS: &[&str] =
    &["no", "not", "disable", "disabled", "skip", "without", "hide", "exclude"];

/// No more lines of a change are compared with each other, and no more files with one that went.
const MOST_COMPARED: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Successor {
    pub name: Name,
    /// Nothing else changed with it. Otherwise it is a guess.
    pub is_sure: bool,
}

/// The lines of the two texts that differ, around line `number` of the first.
fn hunk<'t>(old: &[&str], new: &[&'t str], number: usize) -> Option<(Range<usize>, Vec<&'t str>)> {
    let changes = similar::capture_diff_slices(Algorithm::Patience, old, new);
    let change = changes.iter().find(|it| it.old_range().contains(&number))?;
    let lines = matches!(change, DiffOp::Replace { .. }).then(|| &new[change.new_range()])?;
    Some((change.old_range(), lines.iter().copied().take(MOST_COMPARED).collect()))
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).collect()
}

/// Whether two lines are alike but for `name`, in any spelling or as a part of a longer one.
fn is_alike(old: &str, new: &str, name: &str) -> bool {
    let letters = |it: &str| it.replace(['_', '-'], "").to_lowercase();
    let name = letters(name);
    tokens(old).count() == tokens(new).count()
        && tokens(old).zip(tokens(new)).all(|(a, b)| a == b || letters(a).contains(&name))
}

pub(super) fn of_name(declared: &Declared, old: &str, new: &str) -> Option<Successor> {
    let (name, line, before) = (declared.name, declared.line.trim(), lines(old));
    let (replaced, added) = hunk(&before, &lines(new), declared.number)?;
    let at = tokens(line).position(|it| it == name)?;
    let (words, is_a_flag) = (spelling::words(name), name.starts_with("--"));
    let shares_a_word =
        |other: &str| spelling::words(other).iter().any(|it| uri::is_one_of(it, &words));
    let candidates = added.iter().filter_map(|&other| {
        let successor = tokens(other).nth(at)?;
        let is_in_place = tokens(line).take(at).count() == at
            && tokens(line)
                .zip(tokens(other))
                .take(at)
                .all(|(a, b)| a == b || is_alike(a, b, name));
        let is_new = successor.starts_with("--") == is_a_flag
            && glance::occurrences(old, successor).next().is_none();
        (is_in_place && is_new)
            .then(|| (is_alike(line, other, name), shares_a_word(successor), successor))
    });
    let mut candidates = Vec::from_iter(candidates.filter(|it| it.0 || it.1));
    candidates.sort_unstable();
    candidates.dedup();
    let (is_same, is_akin, successor) = candidates.pop()?;
    if candidates.last().is_some_and(|it| (it.0, it.1) == (is_same, is_akin)) {
        return None;
    }
    let is_kept = |it: &&&str| added.iter().any(|other| is_alike(it, other, name));
    let replaced = &before[replaced][..];
    let is_all = 2 * replaced.iter().take(MOST_COMPARED).filter(is_kept).count() >= replaced.len();
    let negations = |it: &str| {
        let is_negative = |word: &&str| uri::is_one_of(word, NEGATIONS);
        spelling::words(it).into_iter().filter(is_negative).count()
    };
    let is_opposite = negations(name) != negations(successor)
        || words.iter().any(|it| is_denial_of(it, successor));
    // One field may give way to another of the same type.
    let is_the_same_thing =
        is_akin || declared.form != Form::Part || Word::of(name) == Word::of(successor);
    Some(Successor {
        name: successor.into(),
        is_sure: is_same && is_all && is_the_same_thing && !is_opposite,
    })
}

/// As `NODIRECT` is of `APP_DIRECT`.
fn is_denial_of(word: &str, name: &str) -> bool {
    let rest = word.get(..2).filter(|it| uri::is_one_of(it, &["no", "un"])).map(|_| &word[2..]);
    rest.is_some_and(|it| uri::is_one_of(it, &spelling::words(name)))
}

/// As git judges a move: a new path that has at least half of the old one's lines, or names.
pub(super) fn of_path(inquiry: &mut Inquiry, before: &Snapshot, path: &str) -> Option<Successor> {
    let kind = before.kind(path)?;
    let old = match kind {
        Kind::Folder => {
            Vec::from_iter(before.list(path).ok()?.into_iter().map(|it| it.name)).join("\n")
        }
        _ => before.source(path)?,
    };
    let old = FxHashSet::from_iter(lines(&old).into_iter().filter(|it| !it.is_empty()));
    let (folder, name) = uri::split(path);
    let mut others = inquiry.called(name);
    others.extend(inquiry.entries(folder).into_iter().map(|it| it.0));
    others.retain(|it| before.kind(it).is_none() && inquiry.kind(it) == Some(kind));
    others.truncate(MOST_COMPARED);
    others.retain(|other| {
        let new = match inquiry.folder(other) {
            Some(folder) => Vec::from_iter(folder.names()).join("\n"),
            None => inquiry.parsed::<Text>(other).map(|it| it.0.clone()).unwrap_or_default(),
        };
        let new = FxHashSet::from_iter(lines(&new).into_iter().filter(|it| !it.is_empty()));
        2 * old.intersection(&new).count() >= old.len().max(new.len()).max(1)
    });
    others.pop().filter(|_| others.is_empty()).map(|name| Successor { name, is_sure: true })
}

/// The one value in which line `number` of `new` differs from the line that it replaced: as it
/// was, and as it is.
pub(super) fn of_value<'t>(
    old: &'t str,
    new: &'t str,
    number: usize,
) -> Option<(&'t str, &'t str)> {
    let values = |line: &'t str| {
        let is_of_a_value = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        Vec::from_iter(line.split(move |c| !is_of_a_value(c)).filter(|it| !it.is_empty()))
    };
    let now = lines(new);
    let (_, replaced) = hunk(&now, &lines(old), number)?;
    let now = values(now[number]);
    replaced.into_iter().map(values).filter(|it| it.len() == now.len()).find_map(|then| {
        let mut pairs = then.into_iter().zip(now.iter().copied()).filter(|(a, b)| a != b);
        pairs.next().filter(|_| pairs.next().is_none())
    })
}
