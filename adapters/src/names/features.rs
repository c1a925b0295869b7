//! What a page asks of the project from outside: extras, features, build options and inputs.

use std::ops::Range;

use entailer_base::data::Node;
use entailer_base::spelling;
use entailer_facts::mention::{Audience, Kind};
use entailer_inventory::features;
use entailer_inventory::manifest::Ecosystem;
use entailer_inventory::owner::Owner;
use entailer_mentions::samples::Listing;
use entailer_report::Check;

use super::Named;
use crate::reading::{Reading, Topic, has_any};

pub(super) const TOPIC: Topic = Topic::new(
    Check::DeadFeature,
    |text| has_any(text, &["pip", "uv ", "poetry", "cargo", "features", "-d", "uses:"]),
    read,
);

type Word<'a> = (&'a str, Range<usize>);

fn read(reading: &mut Reading) {
    for command in reading.commands().iter() {
        match command.words.first().map(|it| it.0) {
            Some("cargo") => _ = cargo(reading, &command.words),
            Some(
                "pip" | "pip3" | "pipx" | "uv" | "uvx" | "poetry" | "pdm" | "python" | "python3",
            ) => command.words.iter().for_each(|it| _ = extras(reading, it)),
            _ => {}
        }
    }
    for sample in reading.data().iter() {
        walk(reading, &sample.listing, &sample.root);
    }
    cmake(reading);
}

/// Holds each name of a list such as `a,b`, which is a part of the page.
fn hold_all(reading: &mut Reading, list: &str, bytes: &Range<usize>, noun: &str, owner: &Owner) {
    let written = reading.file.lines.slice(bytes.clone());
    let Some(start) = written.rfind(list).map(|at| bytes.start + at) else { return };
    let is_a_name = |it: &&str| {
        it.starts_with(char::is_alphabetic)
            && it.chars().all(|c| c.is_lowercase() || c.is_numeric() || "-_".contains(c))
    };
    for name in list.split([',', ' ']).filter(is_a_name) {
        // pip takes `a_b` for `a-b`.
        let own = owner
            .members
            .iter()
            .find(|it| noun == "extra" && spelling::folded(it) == spelling::folded(name));
        let at = start + name.as_ptr().addr() - list.as_ptr().addr();
        reading.hold(
            Named::new(Kind::Feature, own.map_or(name, |it| it), at..at + name.len()),
            noun,
            owner,
        );
    }
}

/// `name[a,b]`
fn extras(reading: &mut Reading, (word, bytes): &Word) -> Option<()> {
    let (name, rest) = word.trim_matches(['"', '\'']).split_once('[')?;
    let owner = match name {
        // A guide for plugins installs the reader's own folder.
        "." if reading.audience(reading.passages.heading_at(bytes.start)) == Audience::Users => {
            None
        }
        "." => features::of_workspace(Ecosystem::Python, &reading.project.folder, reading.inquiry),
        _ => features::of_package(Ecosystem::Python, name, reading.inquiry),
    };
    hold_all(reading, rest.split_once(']')?.0, bytes, "extra", &owner?);
    Some(())
}

fn cargo(reading: &mut Reading, words: &[Word]) -> Option<()> {
    let words = &words[..words.iter().position(|it| it.0 == "--").unwrap_or(words.len())];
    let after = |flags: &[&str]| words.iter().skip_while(|it| !flags.contains(&it.0)).nth(1);
    let joined =
        words.iter().find_map(|(word, bytes)| Some((word.strip_prefix("--features=")?, bytes)));
    let (list, bytes) =
        joined.or(after(&["--features", "-F"]).map(|(word, bytes)| (*word, bytes)))?;
    let is_from_a_registry =
        matches!(words.get(1)?.0, "add" | "install" | "binstall") && after(&["--path"]).is_none();
    let owner = match after(&["-p", "--package"]) {
        _ if is_from_a_registry => {
            let mut operands =
                words[2..].iter().filter(|it| it.1 != *bytes && !it.0.starts_with('-'));
            operands.find_map(|it| {
                features::of_package(Ecosystem::Rust, it.0.split('@').next()?, reading.inquiry)
            })
        }
        Some((name, _)) => features::of_package(Ecosystem::Rust, name, reading.inquiry),
        None => features::of_workspace(Ecosystem::Rust, &reading.project.folder, reading.inquiry),
    };
    hold_all(reading, list.trim_matches(['"', '\'']), bytes, "feature", &owner?);
    Some(())
}

/// A dependency on a crate of the tree, or a step that uses its action.
fn walk(reading: &mut Reading, listing: &Listing, node: &Node) {
    node.items().iter().for_each(|it| walk(reading, listing, it));
    if let Some((uses, with)) = node.at(&["uses"]).and_then(Node::text).zip(node.at(&["with"]))
        && let Some(owner) = features::inputs(uses, &reading.project, reading.inquiry)
    {
        for entry in with.entries() {
            let own = owner.members.iter().find(|it| it.eq_ignore_ascii_case(&entry.key));
            reading.hold(
                Named::new(
                    Kind::Key,
                    own.map_or(&*entry.key, |it| it),
                    listing.source(&entry.key_range),
                ),
                "input",
                &owner,
            );
        }
    }
    for entry in node.entries() {
        let is_a_dependency =
            ["version", "git", "path", "workspace"].iter().any(|it| entry.node.entry(it).is_some());
        if let Some(list) = entry.node.at(&["features"]).filter(|_| is_a_dependency)
            && let Some(owner) = features::of_package(Ecosystem::Rust, &entry.key, reading.inquiry)
        {
            for item in list.items() {
                hold_all(
                    reading,
                    item.text().unwrap_or_default(),
                    &listing.source(&item.range),
                    "feature",
                    &owner,
                );
            }
        }
        walk(reading, listing, &entry.node);
    }
}

/// `-DNAME`, where the name starts as the project's own options do.
fn cmake(reading: &mut Reading) {
    let page = reading.file.text;
    let starts =
        page.match_indices("-D").map(|it| it.0).filter(|&at| page[..at].ends_with([' ', '`', '"']));
    let names = starts.filter_map(|at| {
        Some((
            at + 2,
            page[at + 2..].split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?,
        ))
    });
    let names =
        Vec::from_iter(names.filter(|it| {
            it.1.contains('_') && !it.1.ends_with('_') && !it.1.starts_with("CMAKE_")
        }));
    let Some(owner) =
        names.first().and_then(|_| features::cmake_options(reading.file.uri, reading.inquiry))
    else {
        return;
    };
    for (at, name) in names {
        let prefix = name.split_inclusive('_').next().unwrap_or(name);
        // CMake itself reads `BUILD_…`, and where to find any package.
        let is_cmakes = prefix == "BUILD_" || matches!(&name[prefix.len()..], "DIR" | "ROOT");
        if !is_cmakes && owner.members.iter().any(|it| it.starts_with(prefix)) {
            reading.hold(Named::new(Kind::Feature, name, at..at + name.len()), "option", &owner);
        }
    }
}
