//! The flags that a page lists, names in passing, or gives to the project's own programs.

use std::collections::{BTreeMap, BTreeSet};

use entailer_base::vocabulary::Words;
use entailer_base::{spelling, uri};
use entailer_facts::mention::{Absence, Class, Cue, Force, Kind, Lookup, Sign};
use entailer_inventory::options::parser::{Parsers, is_gone, parser_of};
use entailer_inventory::quote::atom;
use entailer_logic::Name;
use entailer_mentions::commands::argument_lists;
use entailer_mentions::cues;
use entailer_mentions::settings::entry::{Entry, Label, Layout, Spelling};
use entailer_report::Check;

use super::{Named, Reason, claim, near, note_stand_in, unknown};
use crate::reader::File;
use crate::reading::{Reading, Topic, has_any};
use entailer_inventory::options::habits::Undeclared;
use entailer_inventory::options::parser::is_only_opposed;

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadFlag, |text| has_any(text, &["--", "`-"]), read);

/// A flag in a passage that names one of these may well be theirs.
pub(super) static TOOLS: Words = Words::new(
    "cargo rustc rustup clippy npm npx pnpm yarn node bun deno tsc eslint prettier jest vitest mocha \
     pip uv poetry pytest tox ruff mypy python go golangci git gh docker podman compose kubectl helm \
     kubelet minikube make curl chrome chromium firefox browser css aws gcloud az terraform",
);

/// One place that has a flag.
struct Flag<'a> {
    label: Label,
    setting: Setting<'a>,
    /// The same for the flags that it is listed or enumerated with.
    list: (Layout, usize),
}

enum Setting<'a> {
    Entry(&'a Entry),
    /// It is given to this program of the project.
    Command(&'a str),
    /// It is given to a program that is not named.
    Arguments,
}

fn read(reading: &mut Reading) {
    let (flags, anothers) = gather(reading);
    let named = |it: &Flag| Named::new(Kind::Flag, it.label.text.clone(), it.label.range.clone());
    let flags = Vec::from_iter(flags.into_iter().filter(|it| !reading.waives(&named(it))));
    let declarers =
        Vec::from_iter(flags.iter().map(|it| parser_of(&mut reading.product(), &it.label.text)));
    let parsers =
        Parsers(BTreeSet::from_iter(declarers.iter().flatten().cloned()).into_iter().collect());
    let found = declarers.iter().flatten().count();
    let (is_for_an_agent, mut lists) = (is_a_prompt(reading.file), BTreeMap::new());
    for (flag, declarer) in flags.iter().zip(declarers) {
        let (named, name) = (named(flag), &*flag.label.text);
        let is_in_passing = matches!(flag.setting, Setting::Entry(it) if !it.defines());
        // A parser makes some flags by itself, and others of those that it is given.
        let is_made = flag.label.is_built_in()
            || name.starts_with("--no-")
            || declarer.is_none()
                && parser_of(&mut reading.product(), &name.replacen("--", "--no-", 1)).is_some();
        let undeclared = if declarer.is_some() && !is_made {
            Undeclared::Accepted
        } else {
            parsers.undeclared(&mut reading.product(), name)
        };
        let is_refused = is_made
            && !is_in_passing
            && undeclared == Undeclared::Refused
            && is_only_opposed(&mut reading.product(), name);
        let lookup = match () {
            _ if is_refused && !is_for_an_agent => reading.absence(
                &named,
                format!("no source file declares the flag `{name}`"),
                |reading, absence| {
                    absence.owner = parsers.0.first().cloned().filter(|_| 2 * found >= flags.len());
                    add_evidence(reading, absence, flag, &parsers)
                },
            ),
            _ if declarer.is_some() || undeclared == Undeclared::Accepted => Lookup::Found,
            // A list of the flags is to give their names.
            _ if undeclared == Undeclared::Abbreviated
                && !matches!(flag.setting, Setting::Entry(it) if it.defines()) =>
            {
                Lookup::Found
            }
            _ if flag.label.is_built_in() => unknown("an argument parser adds it by itself"),
            _ if is_in_passing && anothers.contains(name) => {
                unknown("the page names it with another program")
            }
            _ if is_for_an_agent && matches!(flag.setting, Setting::Entry(_)) => {
                unknown("it is an option of a prompt, which an agent reads")
            }
            _ if !is_gone(&mut reading.product(), name) => Lookup::Used,
            _ => reading.absence(
                &named,
                format!("no source file declares the flag `{name}`"),
                |reading, absence| add_evidence(reading, absence, flag, &parsers),
            ),
        };
        let count = lists.len() as u32;
        reading.report(named, lookup).list = Some(*lists.entry(flag.list).or_insert(count));
    }
}

/// The flags that may be the project's, and the names of those that go with another program.
fn gather<'a>(reading: &mut Reading<'a, '_>) -> (Vec<Flag<'a>>, BTreeSet<Name>) {
    let (mut flags, mut anothers, page) = (Vec::<Flag>::new(), BTreeSet::new(), reading.file.text);
    for entry in reading.page.entries().iter().chain(reading.page.names_in_passing()) {
        let is_checked = |it: &&Label| {
            it.spelling == Spelling::Flag
                && (it.text.starts_with("--")
                    || entry.defines() && !it.text.ends_with(char::is_uppercase))
        };
        let Some(label) = entry.labels.iter().find(is_checked) else { continue };
        let list = match flags.last() {
            _ if entry.defines() => (entry.layout, entry.group),
            Some(last) if are_enumerated(page, &last.label, label) => last.list,
            _ => (Layout::Mention, flags.len()),
        };
        let names_a_tool =
            || entry.description.split(|c: char| !c.is_alphanumeric()).any(|word| TOOLS.has(word));
        anothers.extend((!entry.defines() && names_a_tool()).then(|| label.text.clone()));
        flags.push(Flag { label: label.clone(), setting: Setting::Entry(entry), list });
    }
    join_lone_entries(&mut flags);
    for command in
        reading.commands().iter().filter(|it| it.words.iter().any(|word| word.0.starts_with("--")))
    {
        let mut runs = [Some(command.run()), command.run_in_a_container()].into_iter().flatten();
        match runs.find(|it| {
            it.is_from_source || reading.project.has_program(it.program, reading.inquiry)
        }) {
            Some(run) => flags.extend(run.flags().map(|label| Flag {
                label,
                setting: Setting::Command(run.program),
                list: (Layout::Use, 0),
            })),
            None => anothers.extend(
                command.words.iter().filter_map(|(word, _)| word.split('=').next()).map(Name::from),
            ),
        }
    }
    for (at, list) in (1..).zip(argument_lists(page, reading.passages)) {
        flags.extend(list.into_iter().map(|label| Flag {
            label,
            setting: Setting::Arguments,
            list: (Layout::Use, at),
        }));
    }
    (flags, anothers)
}

/// Paragraphs between its items make each a list of its own.
fn join_lone_entries(flags: &mut [Flag]) {
    let mut sizes = BTreeMap::<_, usize>::new();
    flags.iter().for_each(|flag| *sizes.entry(flag.list).or_default() += 1);
    for flag in flags.iter_mut().filter(|it| it.list.0 < Layout::Help && sizes[&it.list] == 1) {
        flag.list = (Layout::Assignment, 0);
    }
}

/// `parsers` are those that declare the page's other flags.
fn add_evidence(
    reading: &mut Reading,
    absence: &mut Absence,
    flag: &Flag,
    parsers: &Parsers,
) -> Result<(), Reason> {
    let Flag { label, setting, .. } = flag;
    note_stand_in(absence, label.bare());
    let is_a_gap = matches!(spelling::words(label.bare())[..], ["a" | "option" | "flag", ..]);
    absence
        .cue(Class::Example, Force::Setting, &label.text, is_a_gap)
        .sign(Sign::Distinctive, label.is_distinctive());
    match setting {
        Setting::Entry(entry) if entry.defines() => {
            absence.cues.extend(cues::in_text(&entry.description))
        }
        Setting::Command(program) => absence.owner = Some((*program).into()),
        _ => {}
    }
    if absence.is_moot() {
        return Ok(());
    }
    let (product, others) = (&mut reading.product(), parsers);
    let alike = Parsers::near(product, &label.text);
    let all = others.0.is_empty().then(|| Parsers::all(product));
    let parsers = all.as_ref().unwrap_or(others);
    match setting {
        _ if parsers.0.is_empty() => {
            return Err("the project has no argument parser that is known");
        }
        _ if parsers.compose(product, &label.text) => {
            return Err("a parser puts such flags together from parts");
        }
        Setting::Command(_) | Setting::Arguments if parsers.are_lenient(product) => {
            return Err("the parser passes on flags that it does not know");
        }
        _ => {}
    }
    absence.cues.extend(
        parsers
            .borrow(product)
            .then(|| Cue::new(Class::Created, Force::Hint, "a library adds flags to the parser")),
    );
    let known = if others.0.is_empty() { alike } else { Parsers(others.0.clone()) }.flags(product);
    absence.near = spelling::closest(label.bare(), known.iter().map(Name::as_str), |it| {
        reading.has_word(&label.text.replace(label.bare(), it))
    })
    .map(|mut like| {
        like.name = label.text.replace(label.bare(), &like.name);
        let edit = reading.file.lines.edit(label.range.clone(), &label.text, &like.name);
        near(like, edit)
    });
    absence.claim =
        claim(atom("HasFlag", &[&label.text]), &reading.file.standing.scope, &label.text);
    Ok(())
}

/// The page that defines an agent's `/review` lists options which only the agent reads.
fn is_a_prompt(file: &File) -> bool {
    let (folder, name) = uri::split(&file.standing.place);
    let call = format!("/{}", uri::split_extension(name).0);
    let opens_command = |(at, _): (usize, _)| file.text[..at].ends_with(['\n', ' ', '`']);
    folder.contains("commands") && file.text.match_indices(&call).any(opens_command)
}

/// Whether nothing but a comma or a conjunction stands between them.
fn are_enumerated(page: &str, first: &Label, next: &Label) -> bool {
    let between = page.get(first.range.end..next.range.start);
    between.is_some_and(|it| {
        let mut words = it.split(|c: char| c.is_whitespace() || "`,/".contains(c));
        words.all(|word| matches!(word, "" | "and" | "or"))
    })
}
