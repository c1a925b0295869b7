//! What the product's argument parsers have to say of a flag.

use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_code::options::{Kind, words};
use entailer_logic::Name;

use super::holders;
use super::successor::{nearest, reworded};
use crate::settings::Reading;
use crate::settings::declared::{Source, last_segment, sources};
use crate::settings::entry::Label;

/// Each file that declares a flag has one of these words.
const MARKS: &[&str] =
    &["arg", "clap", "structopt", "add_argument", "option", "options", "flag", "flags", "long"];

/// The name, and that of the flag which a parser may derive it from.
fn readings(flag: &Label) -> impl Iterator<Item = &str> {
    let name = flag.bare();
    [name].into_iter().chain(["no-", "disable-"].iter().find_map(|not| name.strip_prefix(not)))
}

/// A file of the product that declares the flag, or compares an argument with it.
pub(super) fn parser_of(reading: &mut Reading, flag: &Label) -> Option<Arc<Source>> {
    readings(flag).find_map(|name| declarer(reading, flag, last_segment(name)))
}

fn declarer(reading: &mut Reading, flag: &Label, name: &str) -> Option<Arc<Source>> {
    let declares = |source: &&Arc<Source>| {
        let all = source.has_flags().then(|| source.declarations_of(name)).flatten();
        all.is_some_and(|all| all.iter().any(|it| it.kind == Kind::Flag))
    };
    let compares = |source: &&Arc<Source>| {
        let is_test = |(before, after): (&str, &str)| {
            let before = before.trim_end_matches(['"', '\'']).trim_end();
            before.ends_with("==") || before.ends_with("case") || after.starts_with("\" =>")
        };
        source.language.is_some() && source.around(&flag.text).any(is_test)
    };
    let sources = sources(reading, name);
    sources.iter().find(declares).or_else(|| sources.iter().find(compares)).cloned()
}

pub(super) fn is_dead(reading: &mut Reading, flag: &Label, parsers: &[&Source]) -> bool {
    is_gone(reading, flag) && !is_composed(flag.bare(), parsers)
}

pub(super) fn is_gone(reading: &mut Reading, flag: &Label) -> bool {
    !readings(flag).any(|name| may_exist(reading, name))
}

pub(super) fn likely_name(flag: &Label, parsers: &[&Source], page: &str) -> Option<Name> {
    let all = parsers.iter().flat_map(|it| it.declarations());
    let flags: Vec<_> = all.filter(|it| it.kind == Kind::Flag).collect();
    let declared = flags.iter().map(|it| it.name.clone());
    let name =
        nearest(flag.bare(), declared.clone()).or_else(|| reworded(flag.bare(), declared, page))?;
    Some(flag.text.replace(flag.bare(), &name).into())
}

/// The files that declare flags, and have a word of this one.
pub(super) fn parsers_near(reading: &mut Reading, flag: &Label) -> Vec<Arc<Source>> {
    let words = words(flag.bare());
    let all = MARKS.iter().flat_map(|mark| sources(reading, mark));
    let all: BTreeMap<_, _> = all.map(|source| (source.uri.clone(), source)).collect();
    let is_near = |it: &Arc<Source>| words.iter().any(|word| it.text.contains(word));
    all.into_values().filter(|it| it.has_flags() && is_near(it)).collect()
}

/// A name of several words counts wherever it stands, and a common word only as a name.
fn may_exist(reading: &mut Reading, name: &str) -> bool {
    let word = last_segment(name);
    let is_compound = word.contains(['-', '_']) || word.contains(char::is_uppercase);
    let is_name = |(before, after): (&str, &str)| {
        before.ends_with(['-', '"', '\'', '.']) || after.starts_with(':')
    };
    holders(reading, word).any(|source| {
        let is_declared = || source.declarations_of(word).is_none_or(|all| !all.is_empty());
        is_compound || source.around(word).any(is_name) || source.has_flags() && is_declared()
    })
}

/// Whether the parser has a string such as `"-timeout"` or `"--enable-{}"`, to be joined to another.
fn is_composed(name: &str, parsers: &[&Source]) -> bool {
    let mut cuts = name.match_indices(['-', '.']).map(|(at, _)| at);
    cuts.any(|at| {
        let (head, tail) = (&name[..=at], &name[at..]);
        let parts =
            [format!("{tail}\""), format!("+\"{}\"", &tail[1..]), format!("+ \"{}\"", &tail[1..])];
        parsers.iter().any(|it| {
            let is_open =
                |(before, _): (&str, &str)| before.ends_with(['"', '}']) || before.ends_with("%s");
            let is_start = |after: &str| after.starts_with(['"', '\'', '{', '%', '$']);
            it.text.match_indices(&parts[0]).any(|(at, _)| is_open(it.text.split_at(at)))
                || parts[1..].iter().any(|part| it.text.contains(part))
                || it.text.match_indices(head).any(|(at, _)| {
                    it.text[..at].ends_with(['"', '\'', '-', '`'])
                        && is_start(&it.text[at + head.len()..])
                })
        })
    })
}
