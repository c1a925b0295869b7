//! The values that docs and manifests give for the project itself.
//!
//! A page's reader makes the page's claim, then asks the manifest and adds its answer. The kernel
//! finds whether the two conflict.

mod badge;
mod branch;
mod calls;
mod counts;
mod dependencies;
mod floor;
mod licence;
mod manager;
pub(crate) mod records;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_facts::mention::Runner;
use entailer_inventory::manifest::{Ecosystem, Package};
use entailer_inventory::tasks;
use entailer_workspace::inquiry::Inquiry;

use crate::reader::{File, Format};
use crate::reading::Topic;

pub(crate) const TOPICS: &[Topic] = &[
    floor::TOPIC,
    licence::TOPIC,
    manager::TOPIC,
    branch::TOPIC,
    dependencies::TOPIC,
    calls::TOPIC,
    counts::TOPIC,
];

static MANIFEST: Format = Format {
    role: "manifest",
    reason: "version floor, licence, scripts and dependencies",
    read: read_manifest,
};

static MAKEFILE: Format = Format {
    role: "manifest",
    reason: "targets",
    read: |file, inquiry, _| tasks::fault(Runner::Make, file.uri, inquiry).map_or(Ok(()), Err),
};

static JUSTFILE: Format = Format {
    role: "manifest",
    reason: "recipes",
    read: |file, inquiry, _| tasks::fault(Runner::Just, file.uri, inquiry).map_or(Ok(()), Err),
};

pub(crate) fn format(uri: &str) -> Option<&'static Format> {
    match uri::split(uri).1 {
        name if Ecosystem::of_manifest(name).is_some() => Some(&MANIFEST),
        name if Runner::Make.files().contains(&name) => Some(&MAKEFILE),
        name => Runner::Just.files().contains(&name).then_some(&JUSTFILE),
    }
}

fn read_manifest(file: &File, inquiry: &mut Inquiry, facts: &mut Facts) -> Result<(), String> {
    let Some(package) = Package::at(file.uri, inquiry).transpose()? else { return Ok(()) };
    // A `CMakeLists.txt` or a `setup.cfg` may be only a part of the package's build.
    if !Package::all_in(package.folder(), inquiry).iter().any(|it| it.uri == package.uri)
        || package.manifest.is_computed && package.manifest.name.is_none()
    {
        return Ok(());
    }
    floor::declare(&package, inquiry, &mut facts.document);
    licence::declare(&package, inquiry, &mut facts.document);
    Ok(())
}
