//! The scripts, targets and recipes that a page's commands run.

use entailer_base::{spelling, uri};
use entailer_facts::mention::{Absence, Audience, Claim, Class, Force, Kind, Lookup, Runner, Sign};
use entailer_inventory::quote::atom;
use entailer_inventory::tasks::{self, ANY, Tasks};
use entailer_logic::Name;
use entailer_mentions::tasks::{Fallback, Invocation, Selection, invocations};
use entailer_report::Check;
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
    "typecheck", "bench", "benchmark", "compile", "generate", "e2e", "test", "tests", "check",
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
            let files = known
                .entry((invocation.runner, invocation.selection, command.place.clone()))
                .or_insert_with(|| selected(reading, &invocation, &command.place));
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
                _ if command.is_past_a_break
                    && candidates(reading, invocation.runner, None)
                        .first()
                        .is_some_and(|it| it.has(name)) =>
                {
                    unknown("the step may start afresh")
                }
                Some(nearest) => {
                    let why =
                        format!("{} has no {} `{name}`", nearest.uri, invocation.runner.noun());
                    reading.absence(&named, why, |reading, absence| {
                        may_work(reading, &invocation, name, files, absence.removal.is_some())
                            .map_or(Ok(()), Err)?;
                        absence.owner = (is_in_the_tree
                            || matches!(invocation.selection, Selection::Member(_)))
                        .then(|| nearest.uri.clone());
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

/// The files that a command may read, by its options and its place. None if that is not known.
fn selected(
    reading: &mut Reading,
    Invocation { runner, selection, .. }: &Invocation,
    place: &Place,
) -> Vec<Tasks> {
    let here = if let Place::Folder(folder) = place { Some(folder.clone()) } else { None };
    let mut below = |path: &str| {
        let bases = here
            .iter()
            .map(|it| &**it)
            .chain(uri::ancestors(reading.file.uri).filter(|_| here.is_none()));
        bases
            .filter_map(|it| uri::resolve(it, path))
            .find(|it| tasks::file_in(it, *runner, reading.inquiry).is_some())
    };
    let folder = match *selection {
        Selection::Here => here.clone(),
        Selection::Workspace => None,
        Selection::Folder(path) => match below(path).filter(|_| !path.starts_with(['/', '~'])) {
            None => return Vec::new(),
            folder => folder,
        },
        Selection::Member(name) => match below(name)
            .filter(|_| name.contains('/') || name.starts_with('.'))
            .or_else(|| tasks::member_called(name, reading.inquiry))
        {
            None => return Vec::new(),
            folder => folder,
        },
    };
    candidates(reading, *runner, folder)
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
    was_one: bool,
) -> Option<Reason> {
    let definitions = [format!("\"{name}\":"), format!("\n{name}:"), format!("\n@{name}:")];
    let nearest = files.first()?;
    let (folder, is_make) = (uri::split(&nearest.uri).0, invocation.runner == Runner::Make);
    let folders = Vec::from_iter(
        ["."]
            .into_iter()
            .chain(nearest.search_paths.iter().map(|it| &**it))
            .filter_map(|it| uri::resolve(folder, it)),
    );
    let mut has_source = |endings: &[&str]| {
        let mut paths = folders
            .iter()
            .flat_map(|at| endings.iter().map(move |it| uri::join(at, &format!("{name}{it}"))));
        // Make is content with a folder too, but no page means that by `make docs`.
        paths.any(|it| reading.inquiry.kind(&it).is_some() && reading.inquiry.folder(&it).is_none())
    };
    Some(match () {
        _ if is_make && has_source(&[""]) => "it is a file, which make finds up to date",
        _ if is_make && has_source(&[".c", ".cc", ".cpp", ".s", ".sh"]) => {
            "make builds it from a source file with no rule"
        }
        _ if invocation.fallback == Fallback::ProgramOrFile
            && (name.contains('.')
                || has_source(&[
                    ".ts",
                    ".tsx",
                    ".mts",
                    ".js",
                    ".jsx",
                    ".mjs",
                    ".cjs",
                    "/index.ts",
                    "/index.js",
                ])) =>
        {
            "it is a file to run"
        }
        _ if definitions.iter().any(|it| reading.file.text.contains(it)) => {
            "the page defines it itself"
        }
        _ if is_make
            && ["bin/make", "scripts/make"].iter().any(|it| reading.inquiry.kind(it).is_some()) =>
        {
            "the tree has a script called `make`"
        }
        _ if invocation.fallback != Fallback::None
            && tasks::is_a_members_program(name, reading.inquiry) =>
        {
            "a package of the tree installs it as a program"
        }
        _ if invocation.fallback != Fallback::None
            && !was_one
            && (may_be_installed(name, files) || reading.project.is_called(name)) =>
        {
            "it may be a program that a dependency installs"
        }
        _ => return None,
    })
}

/// A program may have any name, so only one that is plainly meant for a script is none.
fn may_be_installed(name: &str, files: &[Tasks]) -> bool {
    let mut packages = files.iter().flat_map(|tasks| &tasks.programs);
    let is_a_slip = files.iter().flat_map(|it| &it.names).any(|it| spelling::is_a_slip(name, it));
    if name.contains(':') || CUSTOMARY.contains(&name) || is_a_slip {
        return packages.any(|package| uri::split(package).1 == name);
    }
    packages.next().is_some()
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
