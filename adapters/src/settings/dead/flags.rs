//! Flags in a list of options, and in command lines that run the package's own program.

use std::collections::{BTreeMap, BTreeSet};

use entailer_base::uri;
use entailer_base::vocabulary::Words;
use entailer_code::options::words;
use entailer_inventory::options::parser::{Parsers, is_gone, parser_of};
use entailer_logic::Name;
use entailer_mentions::settings::entry::{Entry, Label, Layout, Spelling};
use entailer_mentions::settings::text::Command;
use entailer_workspace::role::is_of_a_skill;

use super::{Having, is_current};
use crate::reader::File;
use crate::settings::Reading;

const HAS_FLAG: Having = Having { predicate: "HasFlag", verb: "declares the flag" };

/// A flag in a passage that names one of these may well be theirs.
static TOOLS: Words = Words::new(
    "cargo rustc rustup clippy npm npx pnpm yarn node bun deno tsc eslint prettier jest vitest mocha \
     pip uv poetry pytest tox ruff mypy python go golangci git gh docker podman compose kubectl helm \
     kubelet minikube make curl chrome chromium firefox browser css aws gcloud az terraform",
);

/// Each flag with a file that declares it, if there is one.
struct Flags<'l>(Vec<(&'l Label, Option<Name>)>);

impl<'l> Flags<'l> {
    fn new(reading: &mut Reading, labels: impl IntoIterator<Item = &'l Label>) -> Self {
        let checked = labels.into_iter().filter(|label| is_checked(label));
        Self(checked.map(|flag| (flag, parser_of(&mut reading.product(), &flag.text))).collect())
    }

    fn parsers(&self) -> Parsers {
        let uris: BTreeSet<_> = self.0.iter().filter_map(|(_, parser)| parser.clone()).collect();
        Parsers(uris.into_iter().collect())
    }

    fn undeclared(&self) -> impl Iterator<Item = &'l Label> {
        self.0.iter().filter(|(_, parser)| parser.is_none()).map(|(flag, _)| *flag)
    }

    /// Whether so many of them are the product's that the others must be meant as its own too.
    fn are_own(&self, percent: usize) -> bool {
        let declared = self.0.len() - self.undeclared().count();
        declared > 0 && declared * 100 >= self.0.len() * percent
    }

    /// Whether just one name is undeclared, beside at least this many that are.
    fn has_one_odd(&self, declared: usize) -> bool {
        let names = |is_declared: bool| {
            let flags = self.0.iter().filter(|(_, parser)| parser.is_some() == is_declared);
            flags.map(|(flag, _)| &flag.text).collect::<BTreeSet<_>>().len()
        };
        names(false) == 1 && names(true) >= declared
    }

    fn check(&self, reading: &mut Reading) {
        // A library's flags come several at a time.
        let (parsers, has_one_odd) = (self.parsers(), self.has_one_odd(10));
        for (flag, parser) in &self.0 {
            if parser.is_none() && parsers.lack(&mut reading.product(), &flag.text) {
                let name =
                    parsers.likely_name(&flag.text, reading.file.text, &mut reading.product());
                if name.is_some()
                    || has_one_odd && flag.is_distinctive()
                    || !parsers.borrow(&mut reading.product())
                {
                    HAS_FLAG.refute(reading, flag, name);
                }
            } else {
                HAS_FLAG.claim(reading, flag);
            }
        }
    }

    /// For the arguments of a program, which may pass on what it does not know.
    fn check_if_own(&self, reading: &mut Reading, percent: usize) -> bool {
        let are_own = self.are_own(percent);
        if self.are_own(100) || are_own && !self.parsers().are_lenient(&mut reading.product()) {
            self.check(reading);
        }
        are_own
    }

    /// The only undeclared flag, if it has several words and the tree has it nowhere.
    fn only_gone(&self, reading: &mut Reading) -> Option<&'l Label> {
        let flag = self.undeclared().next().filter(|it| it.is_distinctive())?;
        (self.has_one_odd(0) && is_gone(&mut reading.product(), &flag.text)).then_some(flag)
    }

    /// Where too few are declared to vouch for the rest, one that is gone still counts if it is the
    /// only one, and the product has a flag much like it.
    fn check_for_a_rename(&self, reading: &mut Reading) -> bool {
        let Some(flag) = self.only_gone(reading) else { return false };
        let parsers = Parsers::near(&mut reading.product(), &flag.text);
        let name = parsers.likely_name(&flag.text, reading.file.text, &mut reading.product());
        let is_renamed = name.is_some()
            && !parsers.are_lenient(&mut reading.product())
            && parsers.lack(&mut reading.product(), &flag.text);
        if is_renamed {
            HAS_FLAG.refute(reading, flag, name);
        }
        is_renamed
    }
}

pub(in crate::settings) fn listed(reading: &mut Reading, entries: &[Entry]) {
    if is_a_prompt(reading.file) {
        return;
    }
    let mut groups = BTreeMap::<_, Vec<&Label>>::new();
    for entry in entries.iter().filter(|entry| entry.defines() && is_current(entry)) {
        let flag = entry.labels.iter().find(|label| is_checked(label));
        groups.entry((entry.layout, entry.group)).or_default().extend(flag);
    }
    // Paragraphs between its items make each a list of its own.
    let is_an_item = |(layout, _): &(Layout, usize), list: &mut Vec<_>| {
        list.len() == 1 && *layout != Layout::Help
    };
    let lone = groups.extract_if(.., is_an_item).flat_map(|(_, list)| list).collect();
    let lists = Vec::from_iter(groups.into_values().chain([lone]));
    for (at, labels) in lists.iter().rev().enumerate() {
        let flags = Flags::new(reading, labels.iter().copied());
        if flags.are_own(if at == 0 { 75 } else { 50 }) {
            flags.check(reading);
        } else {
            flags.check_for_a_rename(reading);
        }
    }
}

/// The page that defines an agent's `/review` lists options which only the agent reads.
fn is_a_prompt(file: &File) -> bool {
    let (folder, name) = uri::split(&file.standing.place);
    let call = format!("/{}", uri::split_extension(name).0);
    let opens_command = |(at, _): (usize, _)| file.text[..at].ends_with(['\n', ' ', '`']);
    folder.contains("commands") && file.text.match_indices(&call).any(opens_command)
}

/// In passing, a page names the flags of many programs. One is taken as the product's only if it
/// is enumerated with them, or is a near miss.
pub(in crate::settings) fn mentioned(
    reading: &mut Reading,
    entries: &[Entry],
    commands: &[Command],
) {
    let mentions = || entries.iter().filter(|entry| !entry.defines() && is_current(entry));
    let labels = mentions().flat_map(|it| &it.labels).filter(|it| it.text.starts_with("--"));
    let (all, page) = (Flags::new(reading, labels), reading.file.text);
    let mut others = Flags(Vec::new());
    for run in all.0.chunk_by(|(a, _), (b, _)| are_enumerated(page, a, b)) {
        let flags = Flags(run.to_vec());
        if flags.are_own(75) && !flags.are_own(100) {
            flags.check(reading);
        } else {
            others.0.extend(flags.0);
        }
    }
    let names_a_tool = |entry: &Entry| {
        entry.description.split(|c: char| !c.is_alphanumeric()).any(|word| TOOLS.has(word))
    };
    let given = commands.iter().filter(|it| !it.is_own).flat_map(|it| &it.words);
    let anothers: BTreeSet<&str> = (mentions().filter(|it| names_a_tool(it)))
        .flat_map(|entry| entry.labels.iter().map(|label| &*label.text))
        .chain(given.filter_map(|(word, _)| word.split('=').next()))
        .collect();
    let (parsers, are_own) = (others.parsers(), others.are_own(75));
    let has_one_odd = others.has_one_odd(4) && !is_of_a_skill(&reading.file.standing.place);
    let mut doubtful = Flags(Vec::new());
    for flag in others.undeclared() {
        if anothers.contains(&*flag.text) || !is_gone(&mut reading.product(), &flag.text) {
            continue;
        }
        match are_own
            .then(|| parsers.likely_name(&flag.text, reading.file.text, &mut reading.product()))
            .flatten()
        {
            Some(name) if parsers.lack(&mut reading.product(), &flag.text) => {
                HAS_FLAG.refute(reading, flag, Some(name))
            }
            None if has_one_odd
                && flag.is_distinctive()
                && parsers.lack(&mut reading.product(), &flag.text)
                && !parsers.borrow(&mut reading.product()) =>
            {
                HAS_FLAG.refute(reading, flag, None)
            }
            _ => doubtful.0.push((flag, None)),
        }
    }
    doubtful.check_for_a_rename(reading);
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
    let given: Vec<_> =
        commands.iter().filter(|it| it.is_own).flat_map(Command::own_flags).collect();
    for list in lists {
        Flags::new(reading, list).check_if_own(reading, 66);
    }
    let flags = Flags::new(reading, &given);
    if !flags.check_if_own(reading, 50)
        && !flags.check_for_a_rename(reading)
        && let Some(flag) = flags.only_gone(reading)
        && let parsers = Parsers::all(&mut reading.product())
        && parsers.are_strict(&mut reading.product())
        && parsers.lack(&mut reading.product(), &flag.text)
    {
        HAS_FLAG.refute(reading, flag, None);
    }
}

fn is_checked(label: &Label) -> bool {
    // In `-jN`, the capital stands for a value.
    let has_value = !label.text.starts_with("--") && label.text.ends_with(char::is_uppercase);
    let is_made_up = (words(label.bare()).first()).is_some_and(|it| {
        matches!(&**it, "my" | "your" | "foo" | "a" | "some" | "option" | "flag")
    });
    label.spelling == Spelling::Flag && !has_value && !is_made_up && !label.is_built_in()
}
