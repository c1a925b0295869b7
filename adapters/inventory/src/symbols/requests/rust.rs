//! Rust: `mod` makes a tree of files, and Cargo.toml names its root.

use entailer_base::data::Node;
use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

use super::{first_file, package};
use crate::symbols::glance;

/// Files that stand for their folder.
const HEADS: [&str; 3] = ["mod.rs", "lib.rs", "main.rs"];

pub(super) fn child(inquiry: &mut Inquiry, from: &str, path: &str) -> Option<Name> {
    let (folder, name) = uri::split(from);
    let own = from.strip_suffix(".rs").filter(|_| !HEADS.contains(&name));
    // The root of a test or a binary has its modules beside it, whatever its name.
    let places = own.into_iter().chain([folder]).map(|folder| uri::join(folder, path));
    let files = places.flat_map(|at| [format!("{at}.rs").into(), uri::join(&at, "mod.rs")]);
    first_file(inquiry, files)
}

/// The file that declares this one with `mod`.
pub(super) fn parent(inquiry: &mut Inquiry, of: &str) -> Option<Name> {
    let (folder, name) = match uri::split(of) {
        (_, "lib.rs" | "main.rs") => return None,
        (folder, "mod.rs") => uri::split(folder),
        (folder, name) => (folder, uri::split_extension(name).0),
    };
    let heads = HEADS.map(|head| uri::join(folder, head));
    let declares = |text: &str| glance::lines_with(text, name).any(|line| line.contains("mod "));
    heads.into_iter().chain([format!("{folder}.rs").into()]).find(|file| {
        file != of && inquiry.kind(file).is_some() && inquiry.text_passes(file, declares)
    })
}

pub(super) fn root(inquiry: &mut Inquiry, of: &str) -> Option<Name> {
    let top = std::iter::successors(Some(Name::from(of)), |file| parent(inquiry, file));
    let top = top.take(of.len()).last()?;
    let (folder, name) = uri::split(&top);
    let is_root = matches!(name, "lib.rs" | "main.rs" | "build.rs")
        || matches!(uri::split(folder).1, "bin" | "tests" | "examples" | "benches");
    is_root.then_some(top)
}

/// The root of the library that code calls by this name.
pub fn library(inquiry: &mut Inquiry, name: &str) -> Option<Name> {
    if matches!(name, "std" | "core" | "alloc") {
        return None;
    }
    inquiry.derive(Name::from(name), |inquiry, name| {
        let is_it = |manifest: &Node| {
            let given = manifest.at(&["lib", "name"]).or(manifest.at(&["package", "name"]));
            given.and_then(Node::text).is_some_and(|given| given.replace('-', "_") == *name)
        };
        let (folder, manifest) = package(inquiry, "Cargo.toml", name, is_it)?;
        let path = manifest.at(&["lib", "path"]).and_then(Node::text).unwrap_or("src/lib.rs");
        first_file(inquiry, uri::resolve(&folder, path))
    })
}
