//! The package manager that a page says to use, against `packageManager` or the lock file.

use entailer_base::uri;
use entailer_inventory::manifest::{Ecosystem, Package};
use entailer_inventory::quote::{Quote, is};
use entailer_logic::Name;
use entailer_mentions::tokens::{Token, Tokens, cuts};

use entailer_report::Check;

use crate::reading::context::has_word;
use crate::reading::{Place, Placed, Reading, Sentence, Spot, Topic};

pub(super) const TOPIC: Topic =
    Topic::new(Check::WrongManager, |text| MANAGERS.iter().any(|it| text.contains(it.name)), read);

struct Manager {
    name: &'static str,
    ecosystem: Ecosystem,
    locks: &'static [&'static str],
}

const fn manager(
    name: &'static str,
    ecosystem: Ecosystem,
    locks: &'static [&'static str],
) -> Manager {
    Manager { name, ecosystem, locks }
}

static MANAGERS: [Manager; 8] = [
    manager("npm", Ecosystem::Node, &["package-lock.json", "npm-shrinkwrap.json"]),
    manager("pnpm", Ecosystem::Node, &["pnpm-lock.yaml"]),
    manager("yarn", Ecosystem::Node, &["yarn.lock"]),
    manager("bun", Ecosystem::Node, &["bun.lock", "bun.lockb"]),
    manager("uv", Ecosystem::Python, &["uv.lock"]),
    manager("poetry", Ecosystem::Python, &["poetry.lock"]),
    manager("pdm", Ecosystem::Python, &["pdm.lock"]),
    manager("pipenv", Ecosystem::Python, &["Pipfile.lock"]),
];

#[rustfmt::skip]
const PACKAGING: &[&str] = &[
    "package manager", "package management", "dependencies", "dependency management", "workspaces",
    "packages",
];

#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "if", "when", "can", "may", "publish", "publishing", "prefer", "your",
];

#[rustfmt::skip]
const MANAGED: &[&str] = &[
    "dependencies are managed with", "dependencies are managed by", "is managed with",
    "is managed by",
];

fn named(name: &str) -> Option<&'static Manager> {
    MANAGERS.iter().find(|manager| manager.name.eq_ignore_ascii_case(name))
}

fn read(reading: &mut Reading) {
    let names = MANAGERS.each_ref().map(|manager| manager.name);
    for sentence in reading.sentences(|passage| has_word(&passage.text, &names)) {
        if let Some((word, manager)) = declaration(reading, &sentence) {
            claim(reading, &sentence.spot(word.range.clone()), manager, reading.file.uri);
        }
    }
    let commands = reading.commands();
    let installs: Vec<_> = commands.iter().filter_map(|it| Some((it, installer(it)?))).collect();
    for &(command, manager) in &installs {
        let has_rival = installs
            .iter()
            .any(|(_, other)| other.ecosystem == manager.ecosystem && other.name != manager.name);
        let is_instruction = command.withheld.is_none()
            && reading.context(&command.words[0].1).cues.is_empty()
            && !has_word(command.text, &["not", "never", "don", "or"]);
        let from = match &command.place {
            Place::Folder(folder) => uri::join(folder, "_"),
            Place::Clone => reading.file.uri.into(),
            Place::Unsaid if reading.addresses_contributors(command.heading) => {
                reading.file.uri.into()
            }
            Place::Unsaid | Place::Elsewhere => continue,
        };
        if let Some((_, range)) = command.words.first().filter(|_| !has_rival && is_instruction) {
            claim(reading, &Spot { range: range.clone(), text: command.text }, manager, &from);
        }
    }
}

/// Of a command that installs what the project's own lock file lists.
fn installer(command: &Placed) -> Option<&'static Manager> {
    let words: Vec<_> = command
        .texts()
        .into_iter()
        .filter(|word| matches!(*word, "-g" | "--global") || !word.starts_with('-'))
        .collect();
    match words[..] {
        [name, "install" | "i" | "ci" | "sync"] => named(name),
        _ => None,
    }
}

/// "We use pnpm", "Always use Yarn", "Package manager: uv", "Dependencies are managed with Poetry".
fn declaration<'s, 'a>(
    reading: &mut Reading,
    sentence: &'s Sentence<'a>,
) -> Option<(&'s Token<'a>, &'static Manager)> {
    let (before, word, after, manager) = cuts(&sentence.words).find_map(|(before, rest)| {
        let (word, after) = rest.split_first()?;
        Some((before, word, after, named(word.text)?))
    })?;
    let is_about_packages = sentence.words.has(PACKAGING);
    let is_whole = after.first().is_none_or(|next| {
        next.is_any(&[".", ",", ";", "(", "!", "—", "-", "exclusively", "only"])
    });
    let is_choice = after
        .skipping(&[",", "("])
        .after(&["or", "and", "/"])
        .is_some_and(|rest| rest.first().is_some_and(|next| named(next.text).is_some()))
        || after.first().is_some_and(|next| named(next.text).is_some())
        || after.get(1).is_some_and(|next| after[0].is(",") && named(next.text).is_some());
    if is_choice || sentence.words.has(DOUBTS) {
        return None;
    }
    let heading = sentence.passage.heading;
    if let Some(head) = before.before(&["package manager :", "package manager is"]) {
        let is_ours =
            head.dropping(&["the", "our"]).is_empty() && reading.is_about_the_package(heading);
        return is_ours.then_some((word, manager));
    }

    let head =
        before.dropping(&["the", "only"]).before(&["uses", "use"]).or(before.before(MANAGED))?;
    let is_imperative = head.dropping(&["always", "only", "please"]).is_empty();
    let is_ours = match is_imperative {
        true => reading.addresses_contributors(heading) && reading.is_about_the_package(None),
        false => {
            reading.names_the_project(head.dropping(&["exclusively", "only"]))
                && reading.is_about_the_package(None)
        }
    };
    (is_ours && (is_whole || is_about_packages || before.before(MANAGED).is_some()))
        .then_some((word, manager))
}

fn claim(reading: &mut Reading, spot: &Spot, manager: &Manager, from: &str) {
    let constant = format!("{}_package_manager", manager.ecosystem.runtime().to_lowercase());
    let claim =
        reading.claim(spot, is(&constant, manager.name), format!("says to use {}", manager.name));
    let found = uri::ancestors(from)
        .find_map(|folder| Some((folder, in_use(reading, folder, manager.ecosystem)?)));
    let Some((folder, in_use)) = found else {
        return reading.facts.document.statements.push(claim);
    };
    // A part of the tree that the page may be speaking of has this manager's lock file.
    let locks =
        manager.locks.iter().flat_map(|lock| reading.inquiry.called(lock)).collect::<Vec<_>>();
    let is_of_a_part = |lock: &Name| {
        let part = uri::split(lock).0;
        part != folder && uri::is_under(lock, folder) && reading.names_folder(part)
    };
    if let [(name, quote)] = &in_use[..]
        && !locks.iter().any(is_of_a_part)
    {
        reading.add(folder, [claim, quote.states(is(&constant, name), format!("is for {name}"))]);
    }
}

/// The managers that the files of a folder show to be in use. `None` if they show none.
fn in_use(reading: &mut Reading, folder: &str, ecosystem: Ecosystem) -> Option<Vec<(Name, Quote)>> {
    let package = Package::at(&uri::join(folder, ecosystem.manifest()), reading.inquiry);
    if let Some(cited) = package.and_then(|package| package.ok()?.manifest.manager.clone()) {
        return Some(vec![(cited.value, cited.quote)]);
    }
    let managers = MANAGERS.iter().filter(|manager| manager.ecosystem == ecosystem);
    let locked = managers.filter_map(|manager| {
        let mut uris = manager.locks.iter().map(|lock| uri::join(folder, lock));
        Some((
            manager.name.into(),
            Quote::file(&uris.find(|uri| reading.inquiry.kind(uri).is_some())?),
        ))
    });
    Some(locked.collect::<Vec<_>>()).filter(|found| !found.is_empty())
}
