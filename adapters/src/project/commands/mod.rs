//! Commands that a page tells its reader to run, and that the repository does not define.

mod invocation;
mod manager;
mod shell;

use entailer_base::{spelling, uri};
use entailer_inventory::quote::atom;
use entailer_inventory::tasks::justfile::Justfile;
use entailer_inventory::tasks::makefile::Makefile;
use entailer_inventory::tasks::{Runner, Tasks};
use entailer_logic::Name;
use entailer_workspace::index::Parsed;
use entailer_workspace::listing::Kind;
use rustc_hash::{FxHashMap, FxHashSet};

use self::invocation::{Invocation, invocations};
pub(super) use self::shell::all;
use self::shell::{Command, Place};
use super::context::{Tally, has_word};
use super::reading::{Reading, Spot};
use super::{Topic, has_any};
use crate::reader::Format;

pub(super) const TOPIC: Topic = Topic { concerns, read };

/// The starts of words in a title under which commands show what people do without the project.
const MOTIVES: &[&str] = &["why", "motivation", "rationale", "comparison", "alternative"];

/// Names that scripts have and programs do not.
#[rustfmt::skip]
const CUSTOMARY: &[&str] = &[
    "build", "dev", "lint", "format", "fmt", "watch", "preview", "docs", "release", "coverage",
    "typecheck", "bench", "benchmark", "compile", "generate", "e2e", "test", "tests",
];

/// Programs that often come with a package of another name.
#[rustfmt::skip]
const PROGRAMS: &[&str] = &[
    "eslint", "prettier", "jest", "mocha", "webpack", "rollup", "vite", "vitest", "esbuild", "babel",
    "tsserver", "ts-node", "run-s", "run-p", "commit", "git-cz", "turbo", "lerna", "husky", "expo",
];

/// A page with one of these is about its reader's project.
#[rustfmt::skip]
const FOR_USERS: &[&str] = &[
    "your project", "your app", "your package.json", "your `package.json", "\"scripts\"",
    "npx create-", "npm create", "npm init",
];

static MAKEFILE: Format = Format {
    role: "manifest",
    reason: "targets",
    read: |file, _, _| {
        Makefile::parse(file.uri, file.text).fault().map_or(Ok(()), |it| Err(it.to_string()))
    },
};

static JUSTFILE: Format = Format {
    role: "manifest",
    reason: "recipes",
    read: |file, _, _| {
        Justfile::parse(file.uri, file.text).fault().map_or(Ok(()), |it| Err(it.to_string()))
    },
};

pub(super) fn format(name: &str) -> Option<&'static Format> {
    let formats = [(Runner::Make, &MAKEFILE), (Runner::Just, &JUSTFILE)];
    formats.into_iter().find(|(runner, _)| runner.files().contains(&name)).map(|(_, format)| format)
}

fn concerns(text: &str) -> bool {
    has_any(text, &["npm", "yarn", "bun", "make ", "just ", "poetry", "uv", "pdm", "pipenv"])
}

/// The files that may answer a command, nearest first.
type Candidates = Vec<Tasks>;

fn read(reading: &mut Reading) {
    let commands = all(reading);
    manager::read(reading, &commands);

    let mut known: FxHashMap<(&str, Option<Name>), Candidates> = FxHashMap::default();
    let (mut alive, mut suspects) = (FxHashSet::default(), Vec::new());
    for command in commands.iter().filter(|command| command.place != Place::Elsewhere) {
        for invocation in invocations(command) {
            let (runner, name) = (invocation.runner, command.words[invocation.word].0);
            let folder = match &command.place {
                Place::Folder(folder) if !invocation.is_redirected => Some(folder.clone()),
                _ => None,
            };
            let key = (runner.noun(), folder.clone());
            let files =
                known.entry(key.clone()).or_insert_with(|| candidates(reading, runner, folder));
            if let Some(Tasks { quote, fault: Some(fault), .. }) = files.first() {
                reading.inquiry.lacks(&quote.uri, &**fault);
            }
            if files.iter().any(|tasks| tasks.has(name)) {
                alive.insert(name);
            } else if !files.is_empty() && !may_work(reading, &invocation, name, files) {
                suspects.push((command, invocation, name, key));
            }
        }
    }
    let dead: FxHashSet<_> = suspects.iter().map(|&(_, _, name, _)| name).collect();
    let tally = Tally { alive: alive.len(), dead: dead.len() };
    let first_clone = commands.iter().find(|command| command.place == Place::Clone);
    for (command, invocation, _, key) in suspects {
        // The steps after a clone may be sections of their own, below that of the clone.
        let has_clone = first_clone.is_some_and(|clone| {
            reading.headings(command.heading).any(|it| {
                clone.heading.is_some_and(|at| std::ptr::eq(it, &reading.passages.headings[at]))
            })
        });
        if let Some(nearest) = known.get(&key).and_then(|files| files.first())
            && (has_clone && !tally.is_foreign() || is_run_here(reading, command, tally))
        {
            claim(reading, command, &invocation, nearest);
        }
    }
}

/// Unless a `cd` says where, any file at, above or below the page's package may be meant, as may
/// one in a folder that the page names.
fn candidates(reading: &mut Reading, runner: Runner, folder: Option<Name>) -> Candidates {
    let start = folder.as_ref().map_or(reading.file.uri.into(), |folder| uri::join(folder, "_"));
    let mut uris: Vec<Name> =
        uri::ancestors(&start).filter_map(|at| runner.file_in(at, reading.inquiry)).collect();
    // Make does not look in the folders above, so there it would run a Makefile that is generated.
    let is_here = uris.first().is_some_and(|uri| Some(uri::split(uri).0) == folder.as_deref());
    if uris.is_empty() || folder.is_some() && runner == Runner::Make && !is_here {
        return Vec::new();
    }
    if folder.is_some() {
        uris.truncate(1);
    } else {
        let others = runner.files().iter().flat_map(|name| reading.inquiry.called(name));
        uris.extend(Vec::from_iter(others).into_iter().filter(|other| {
            uri::is_under(other, &reading.file.standing.scope)
                && reading.inquiry.is_of_the_project(other)
                || reading.names_folder(uri::split(other).0)
        }));
    }
    uris.iter().map(|uri| Tasks::of(runner, uri, reading.inquiry)).collect()
}

/// The page defines it itself, or it may be a program or a file.
fn may_work(reading: &mut Reading, invocation: &Invocation, name: &str, files: &[Tasks]) -> bool {
    let definitions = [format!("\"{name}\":"), format!("\n{name}:"), format!("\n@{name}:")];
    // Make builds `x` from `x.c` with no rule.
    let is_built = |reading: &mut Reading| {
        let sources = ["c", "cc", "cpp", "sh"].map(|extension| format!("{name}.{extension}"));
        let folder = files.first().map_or("", |tasks| uri::split(&tasks.quote.uri).0);
        sources.iter().any(|source| reading.inquiry.kind(&uri::join(folder, source)).is_some())
    };
    definitions.iter().any(|definition| reading.file.text.contains(definition))
        || invocation.may_be_a_program
            && (may_be_installed(name, files) || reading.names().has(name))
        || invocation.runner == Runner::Make && (is_built(reading) || has_own_make(reading))
}

/// A script of that name may stand before the real one on the reader's path.
fn has_own_make(reading: &mut Reading) -> bool {
    ["bin/make", "scripts/make"].iter().any(|it| reading.inquiry.kind(it) == Some(Kind::File))
}

/// Whether a dependency could install a program of this name.
fn may_be_installed(name: &str, files: &[Tasks]) -> bool {
    let mut packages = files.iter().flat_map(|tasks| &tasks.programs);
    if name.contains(':') || CUSTOMARY.contains(&name) {
        return packages.any(|package| uri::split(package).1 == name);
    }
    let shares_a_word = |package: &Name| {
        let mut words = package.split(['@', '/', '-']).filter(|word| word.len() > 2);
        words.any(|word| name.contains(word) || word.contains(name))
    };
    name.len() < 4 || PROGRAMS.contains(&name) || packages.any(shares_a_word)
}

/// Whether the command is meant for this repository, and not for the reader's own project.
fn is_run_here(reading: &mut Reading, command: &Command, tally: Tally) -> bool {
    if !command.is_at_home() || command.place == Place::Clone {
        return true;
    }
    if reading.addresses_contributors(command.heading) {
        return !tally.is_foreign();
    }
    let is_about_the_runner =
        command.words.first().is_some_and(|(program, _)| reading.names().has(program));
    let is_for_users = has_any(reading.lower, FOR_USERS)
        || reading.sections(command.heading).any(|title| has_word(title, MOTIVES));
    // Any project has a `build` and a `test`, so in a manual those prove little.
    let is_vouched_for = match reading.is_at_the_front() {
        true => !tally.is_foreign(),
        false => tally.vouches() && tally.alive > 2,
    };
    !is_about_the_runner && !is_for_users && is_vouched_for
}

fn claim(reading: &mut Reading, command: &Command, invocation: &Invocation, nearest: &Tasks) {
    let (runner, (name, range)) = (invocation.runner, &command.words[invocation.word]);
    let (formula, noun) = (atom(runner.predicate(), &[name]), runner.noun());
    let spot = Spot { range: range.clone(), text: command.text };
    let mut claim = reading.claim(&spot, formula.clone(), format!("runs the {noun} `{name}`"));
    let names =
        nearest.names.iter().map(Name::as_str).filter(|name| !name.contains(['%', '/', '.']));
    if let Some(nearest) = spelling::nearest(name, names.clone()) {
        claim = reading.file.lines.correct(claim, range.clone(), name, nearest);
    }
    if let Some(advice) = spelling::advice(noun, name, names) {
        claim = claim.suggesting(advice);
    }
    let answer = nearest.quote.states(formula.negated(), format!("has no such {noun}"));
    reading.add(uri::split(&nearest.quote.uri).0, [claim, answer]);
}
