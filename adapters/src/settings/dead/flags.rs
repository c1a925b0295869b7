//! Flags in a list of options, and in command lines that run the package's own program.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_code::options::{Kind, words};
use entailer_logic::Name;

use super::{Having, holders, is_current, nearest, reworded};
use crate::settings::Reading;
use crate::settings::declared::{Source, last_segment, sources};
use crate::settings::entry::{Entry, Label, Spelling};
use crate::settings::text::Command;

const HAS_FLAG: Having = Having { predicate: "HasFlag", verb: "declares the flag" };

/// Argument parsers add these themselves.
const BUILT_IN: &[&str] = &["help", "version", "yes", "install-completion", "show-completion"];

/// With one of these, a parser lets through flags that it does not know.
#[rustfmt::skip]
const LENIENT: &[&str] = &[
    "parse_known_args", "ignore_unknown_options", "allowUnknownOption", "DisableFlagParsing",
    "UnknownFlags", "REMAINDER", "strict: false",
];

/// With one of these, a parser takes on flags that a library declares.
#[rustfmt::skip]
const BORROWING: &[&str] = &[
    "klog.", "glog.", "BindFlags", "AddGoFlagSet", "genericclioptions", "kingpinflag", "flag.AddFlags",
    "controller-runtime", "clap_verbosity", "clap_cargo", "colorchoice", "absl", "add_cli_args",
];

/// Each flag with a file that declares it, if there is one.
struct Flags<'l>(Vec<(&'l Label, Option<Arc<Source>>)>);

impl<'l> Flags<'l> {
    fn new(reading: &mut Reading, labels: impl IntoIterator<Item = &'l Label>) -> Self {
        let mut known = BTreeMap::new();
        let checked = labels.into_iter().filter(|label| is_checked(label));
        Self(
            checked
                .map(|it| {
                    (it, known.entry(&it.text).or_insert_with(|| parser_of(reading, it)).clone())
                })
                .collect(),
        )
    }

    fn parsers(&self) -> Vec<&Source> {
        let by_uri: BTreeMap<_, _> =
            self.0.iter().filter_map(|(_, it)| it.as_deref()).map(|it| (&it.uri, it)).collect();
        by_uri.into_values().collect()
    }

    /// Whether so many of them are the product's that the others must be meant as its own too.
    fn are_own(&self, percent: usize) -> bool {
        let declared = self.0.iter().filter(|(_, parser)| parser.is_some()).count();
        declared > 0 && declared * 100 >= self.0.len() * percent
    }

    fn check(&self, reading: &mut Reading) {
        let parsers = self.parsers();
        let borrows = OnceCell::new();
        for (flag, parser) in &self.0 {
            if parser.is_none() && is_dead(reading, flag, &parsers) {
                let name = likely_name(flag, &parsers, reading.file.text);
                if name.is_some() || !borrows.get_or_init(|| self.has_any(BORROWING)) {
                    HAS_FLAG.refute(reading, flag, name);
                }
            } else {
                HAS_FLAG.claim(reading, flag);
            }
        }
    }

    fn has_any(&self, marks: &[&str]) -> bool {
        self.parsers().iter().any(|parser| marks.iter().any(|mark| parser.text.contains(mark)))
    }
}

pub(in crate::settings) fn listed(reading: &mut Reading, entries: &[Entry]) {
    let mut groups = BTreeMap::<_, Vec<&Label>>::new();
    for entry in entries.iter().filter(|entry| entry.defines() && is_current(entry)) {
        let flag = entry.labels.iter().find(|label| is_checked(label));
        groups.entry((entry.layout, entry.group)).or_default().extend(flag);
    }
    // Paragraphs between its items make each a list of its own.
    let (lone, mut lists): (Vec<_>, Vec<_>) = groups.into_values().partition(|it| it.len() == 1);
    lists.push(lone.concat());
    for (at, labels) in lists.iter().rev().enumerate() {
        let flags = Flags::new(reading, labels.iter().copied());
        if flags.are_own(if at == 0 { 75 } else { 50 }) {
            flags.check(reading);
        }
    }
}

/// In passing, a page names the flags of many programs. One is taken as the product's only if it
/// is enumerated with them, or is a near miss.
pub(in crate::settings) fn mentioned(reading: &mut Reading, entries: &[Entry]) {
    let mentions = entries.iter().filter(|entry| !entry.defines() && is_current(entry));
    let labels: Vec<_> =
        mentions.flat_map(|it| &it.labels).filter(|it| it.text.starts_with("--")).collect();
    let mut others = Vec::new();
    let page = reading.file.text;
    for run in labels.chunk_by(|a, b| are_enumerated(page, a, b)) {
        let flags = Flags::new(reading, run.iter().copied());
        if flags.are_own(75) && !flags.are_own(100) {
            flags.check(reading);
        } else {
            others.extend(flags.0);
        }
    }
    let flags = Flags(others);
    let parsers = flags.parsers();
    for (flag, _) in flags.0.iter().filter(|(_, parser)| parser.is_none() && flags.are_own(75)) {
        if let Some(name) = likely_name(flag, &parsers, reading.file.text)
            .filter(|_| is_dead(reading, flag, &parsers))
        {
            HAS_FLAG.refute(reading, flag, Some(name));
        }
    }
}

/// Whether nothing but a comma or a conjunction stands between them.
fn are_enumerated(page: &str, first: &Label, next: &Label) -> bool {
    let between = page.get(first.range.end..next.range.start);
    between.is_some_and(|it| {
        let mut words = it.split(|c: char| c.is_whitespace() || "`,/".contains(c));
        words.all(|word| matches!(word, "" | "and" | "or"))
    })
}

/// `lists` are arguments for a program that is not named.
pub(in crate::settings) fn invoked(
    reading: &mut Reading,
    commands: &[Command],
    lists: &[Vec<Label>],
) {
    let is_own = |command: &&Command| {
        command.is_from_source || reading.package.programs.iter().any(|it| it == command.program())
    };
    let given: Vec<Label> = commands.iter().filter(is_own).flat_map(Command::own_flags).collect();
    for (labels, percent) in lists.iter().map(|list| (list, 66)).chain([(&given, 50)]) {
        let flags = Flags::new(reading, labels);
        if flags.are_own(100) || flags.are_own(percent) && !flags.has_any(LENIENT) {
            flags.check(reading);
        }
    }
}

fn is_checked(label: &Label) -> bool {
    // In `-jN`, the capital stands for a value.
    let has_value = !label.text.starts_with("--") && label.text.ends_with(char::is_uppercase);
    let is_made_up =
        words(label.bare()).first().is_some_and(|it| matches!(&**it, "my" | "your" | "foo"));
    label.spelling == Spelling::Flag
        && !has_value
        && !is_made_up
        && !BUILT_IN.contains(&label.bare())
}

/// The name, and that of the flag which a parser may derive it from.
fn readings(flag: &Label) -> impl Iterator<Item = &str> {
    let name = flag.bare();
    [name].into_iter().chain(["no-", "disable-"].iter().find_map(|not| name.strip_prefix(not)))
}

/// A file of the product that declares the flag, or compares an argument with it.
fn parser_of(reading: &mut Reading, flag: &Label) -> Option<Arc<Source>> {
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

fn is_dead(reading: &mut Reading, flag: &Label, parsers: &[&Source]) -> bool {
    !readings(flag).any(|name| may_exist(reading, name)) && !is_composed(flag.bare(), parsers)
}

fn likely_name(flag: &Label, parsers: &[&Source], page: &str) -> Option<Name> {
    let all = parsers.iter().flat_map(|it| it.declarations());
    let flags: Vec<_> = all.filter(|it| it.kind == Kind::Flag).collect();
    let declared = flags.iter().map(|it| it.name.clone());
    let name =
        nearest(flag.bare(), declared.clone()).or_else(|| reworded(flag.bare(), declared, page))?;
    Some(flag.text.replace(flag.bare(), &name).into())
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
