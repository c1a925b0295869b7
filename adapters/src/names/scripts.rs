//! The scripts, targets and recipes that a page's commands run.

use entailer_base::{spelling, uri};
use entailer_facts::mention::{Absence, Audience, Claim, Class, Force, Kind, Lookup, Runner, Sign};
use entailer_inventory::quote::atom;
use entailer_inventory::tasks::{self, ANY, Tasks};
use entailer_logic::Name;
use entailer_mentions::tasks::{Invocation, invocations};
use entailer_report::Check;
use entailer_workspace::listing;
use rustc_hash::FxHashMap;

use super::{Named, Reason, near, note_stand_in, unknown};
use crate::reading::context::has_word;
use crate::reading::{Place, Placed, Reading, Topic, has_any};

pub(super) const TOPIC: Topic = Topic::new(
    Check::DeadScript,
    |text| has_any(text, &["npm", "yarn", "bun", "make ", "just ", "composer "]),
    read,
);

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

fn read(reading: &mut Reading) {
    let commands = reading.commands();
    let clone = commands.iter().find(|it| it.place == Place::Clone).and_then(|it| it.heading);
    let mut known = FxHashMap::default();
    for command in commands.iter() {
        // The steps after a clone may be sections of their own, below that of the clone.
        let mut sections =
            std::iter::successors(command.heading, |&at| reading.passages.headings[at].parent);
        let is_in_the_tree = command.place != Place::Unsaid || sections.any(|at| Some(at) == clone);
        for invocation in invocations(command) {
            let (name, bytes) = command.words[invocation.word].clone();
            let named = Named::new(Kind::Script, name, bytes);
            let folder = match &command.place {
                Place::Folder(folder) if !invocation.is_redirected => Some(folder.clone()),
                _ => None,
            };
            let files = known
                .entry((invocation.runner, folder.clone()))
                .or_insert_with(|| candidates(reading, invocation.runner, folder));
            let lookup = match files.first() {
                _ if command.place == Place::Elsewhere => unknown("it is run in another checkout"),
                None => unknown("no file there defines any"),
                Some(Tasks { uri, fault: Some(fault), .. }) => {
                    if command.withheld.is_none() {
                        reading.inquiry.lacks(uri, &**fault);
                    }
                    unknown("the file that would define it cannot be read")
                }
                _ if files.iter().any(|it| it.names.iter().any(|own| own == name)) => Lookup::Found,
                _ if files.iter().any(|it| it.has(&ANY)) => {
                    unknown("a rule or an include there may define any")
                }
                _ if files.iter().any(|it| it.has(name)) => Lookup::Found,
                Some(nearest) => {
                    let why =
                        format!("{} has no {} `{name}`", nearest.uri, invocation.runner.noun());
                    reading.absence(&named, why, |reading, absence| {
                        may_work(reading, &invocation, name, files).map_or(Ok(()), Err)?;
                        absence.owner = is_in_the_tree.then(|| nearest.uri.clone());
                        add_audience(reading, absence, command);
                        add_claim(
                            reading,
                            absence,
                            &named,
                            invocation.runner,
                            nearest,
                            command.text,
                        );
                        Ok(())
                    })
                }
            };
            reading.report(named, lookup);
        }
    }
}

/// The files that may answer a command, nearest first. Unless a `cd` says where, any file at, above or below the page's package may be meant, as may
/// one in a folder that the page names.
fn candidates(reading: &mut Reading, runner: Runner, folder: Option<Name>) -> Vec<Tasks> {
    let start = folder.as_ref().map_or(reading.file.uri.into(), |folder| uri::join(folder, "_"));
    let mut uris: Vec<Name> = uri::ancestors(&start)
        .filter_map(|at| tasks::file_in(at, runner, reading.inquiry))
        .collect();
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

/// Why the command may work although no file defines `name`.
fn may_work(
    reading: &mut Reading,
    invocation: &Invocation,
    name: &str,
    files: &[Tasks],
) -> Option<Reason> {
    let definitions = [format!("\"{name}\":"), format!("\n{name}:"), format!("\n@{name}:")];
    let folder = files.first().map_or("", |tasks| uri::split(&tasks.uri).0);
    let sources =
        ["c", "cc", "cpp", "sh"].map(|extension| uri::join(folder, &format!("{name}.{extension}")));
    let mut has_file = |uri: &str| {
        invocation.runner == Runner::Make && reading.inquiry.kind(uri) == Some(listing::Kind::File)
    };
    Some(match () {
        _ if definitions.iter().any(|it| reading.file.text.contains(it)) => {
            "the page defines it itself"
        }
        _ if sources.iter().any(|it| has_file(it)) => {
            "make builds it from a source file with no rule"
        }
        _ if ["bin/make", "scripts/make"].into_iter().any(has_file) => {
            "the tree has a script called `make`"
        }
        _ if invocation.may_be_a_program
            && (may_be_installed(name, files) || reading.project.is_called(name)) =>
        {
            "it may be a program that a dependency installs"
        }
        _ => return None,
    })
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

/// What shows that the command is for the reader's own project.
fn add_audience(reading: &Reading, absence: &mut Absence, command: &Placed) {
    let program = command.words[0].0;
    let words = (reading.sections(command.heading).find(|title| has_word(title, MOTIVES)))
        .or_else(|| FOR_USERS.iter().copied().find(|it| reading.lower.contains(it)))
        .or(reading.project.is_called(program).then_some(program));
    let holds = words.is_some() && absence.audience != Audience::Contributors;
    absence.cue(Class::ReadersOwn, Force::Hint, words.unwrap_or_default(), holds);
}

fn add_claim(
    reading: &Reading,
    absence: &mut Absence,
    named: &Named,
    runner: Runner,
    nearest: &Tasks,
    text: &str,
) {
    let name = &*named.name;
    note_stand_in(absence, name);
    absence.sign(Sign::Placed, true).sign(Sign::Pointed, true);
    let known = Vec::from_iter(
        nearest.names.iter().map(Name::as_str).filter(|it| !it.contains(['%', '/', '.'])),
    );
    absence.near = spelling::closest(name, known.iter().copied(), |_| false).map(|like| {
        let edit = reading.file.lines.edit(named.bytes.clone(), name, &like.name);
        near(like.among_verbs(), edit)
    });
    absence.claim = Some(Claim::Atom {
        formula: atom(runner.predicate(), &[name]),
        scope: uri::split(&nearest.uri).0.into(),
        text: text.into(),
        listing: nearest.listing.map(|span| (nearest.uri.clone(), span)),
        advice: spelling::choices(runner.noun(), &known).map(Name::from),
    });
}
