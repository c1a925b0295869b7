//! What docs and manifests say about the project itself.
//!
//! A page's reader makes the page's claim, then asks the manifest or the tree and adds its answer.
//! The engine finds whether the two conflict.

mod badge;
mod branch;
mod commands;
mod context;
mod counts;
mod dependencies;
mod floor;
mod fragments;
mod imports;
mod licence;
mod paths;
mod reading;
mod records;
mod subject;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_inventory::manifest::{Ecosystem, Package};
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

use self::reading::Reading;
use crate::reader::{File, Format, Page};

/// A kind of claim.
struct Topic {
    /// False only if this text, in lower case, makes no such claim. Most pages need no parsing.
    concerns: fn(&str) -> bool,
    read: fn(&mut Reading),
}

const TOPICS: [Topic; 9] = [
    floor::TOPIC,
    licence::TOPIC,
    paths::TOPIC,
    commands::TOPIC,
    branch::TOPIC,
    dependencies::TOPIC,
    counts::TOPIC,
    fragments::TOPIC,
    imports::TOPIC,
];

static MANIFEST: Format = Format {
    role: "manifest",
    reason: "version floor, licence, scripts and dependencies",
    read: read_manifest,
};

pub(crate) fn format(uri: &str) -> Option<&'static Format> {
    let name = uri::split(uri).1;
    Ecosystem::of_manifest(name).map(|_| &MANIFEST).or_else(|| commands::format(name))
}

fn read_manifest(file: &File, inquiry: &mut Inquiry, facts: &mut Facts) -> Result<(), String> {
    let Some(package) = Package::at(file.uri, inquiry).transpose()? else { return Ok(()) };
    floor::declare(&package, inquiry, &mut facts.document);
    licence::declare(&package, inquiry, &mut facts.document);
    Ok(())
}

pub(crate) fn read_page(page: &Page, inquiry: &mut Inquiry, facts: &mut Facts) {
    records::read(page.file, inquiry, &mut facts.document);
    if !page.file.standing.role.describes_the_tree() {
        return;
    }
    let lower = page.file.text.to_ascii_lowercase();
    let mut topics = TOPICS.iter().filter(|topic| (topic.concerns)(&lower)).peekable();
    if topics.peek().is_some() {
        let mut reading = Reading::new(page, &lower, inquiry, &mut facts.document);
        topics.for_each(|topic| (topic.read)(&mut reading));
    }
}

/// Whether the package in this folder is built on the product that is called `name`.
pub(crate) fn builds_on(folder: &str, name: &str, inquiry: &mut Inquiry) -> bool {
    let is_it = |dependency: &str| {
        uri::split(dependency).1.trim_end_matches("-sdk").eq_ignore_ascii_case(name)
    };
    let packages = Package::all_in(folder, inquiry);
    packages.iter().flat_map(|it| &it.manifest.dependencies).any(|it| is_it(&it.name))
}

fn has_any(text: &str, cues: &[&str]) -> bool {
    cues.iter().any(|cue| text.contains(cue))
}
