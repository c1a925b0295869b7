//! Which file an import leads to, by each language's own rules.

mod go;
mod nominal;
mod python;
mod rust;
mod script;

use entailer_base::data::Node;
use entailer_base::uri;
use entailer_code::module::Request;
use entailer_logic::Name;
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Kind;

pub use self::go::{package_called as go_package_called, package_files};
pub use self::python::parent as python_parent;
pub use self::rust::library as rust_library;
pub use self::script::published;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A module's scope in the tree, and the files that are run on the way to it.
    Inside { scope: Name, passes: Vec<Name> },
    /// A module of some other project.
    Outside(Name),
    /// The request was a guess, and there is no such module.
    Nothing,
    /// It may be anywhere.
    Unknown,
}

impl Target {
    fn inside(scope: Option<Name>) -> Self {
        scope.map_or(Self::Unknown, |scope| Self::Inside { scope, passes: Vec::new() })
    }
}

pub fn resolve(inquiry: &mut Inquiry, from: &str, request: &Request) -> Target {
    match request {
        Request::Python(path) => python::module(inquiry, from, path),
        Request::PythonSubmodule(path) => python::submodule(inquiry, from, path),
        Request::PythonInnermost(path) => python::innermost(inquiry, from, path),
        Request::Script(specifier) => script::resolve(inquiry, from, specifier),
        Request::Declarer(path) => nominal::resolve(inquiry, from, path),
        Request::Go(path) => go::resolve(inquiry, from, path),
        Request::RustChild(path) => Target::inside(rust::child(inquiry, from, path)),
        Request::RustFile(path) => {
            let file = uri::resolve(uri::split(from).0, path);
            Target::inside(first_file(inquiry, file))
        }
        Request::RustParent => Target::inside(rust::parent(inquiry, from)),
        Request::RustRoot => Target::inside(rust::root(inquiry, from)),
        Request::RustCrate(name) => match rust::library(inquiry, name) {
            None => Target::Nothing,
            library => Target::inside(library),
        },
    }
}

/// The files that a module is made of, as another one sees it. A Python namespace has none.
pub fn files_of(inquiry: &mut Inquiry, scope: &str) -> Vec<Name> {
    match scope.strip_suffix('/') {
        Some(folder) => {
            let files = package_files(inquiry, folder).into_iter();
            files.filter(|file| !file.ends_with("_test.go")).collect()
        }
        None => Vec::from_iter(first_file(inquiry, [scope.into()])),
    }
}

fn first_file(inquiry: &mut Inquiry, uris: impl IntoIterator<Item = Name>) -> Option<Name> {
    uris.into_iter().find(|uri| inquiry.kind(uri).is_some_and(|kind| kind != Kind::Folder))
}

fn is_folder(inquiry: &mut Inquiry, uri: &str) -> bool {
    inquiry.kind(uri) == Some(Kind::Folder)
}

/// The nearest file of this name in the folders around `from`.
fn nearest(inquiry: &mut Inquiry, from: &str, name: &str) -> Option<Name> {
    first_file(inquiry, uri::ancestors(from).map(|folder| uri::join(folder, name)))
}

/// A TOML or JSON file, unless it is malformed.
struct Data(Option<Node>);

impl Parsed for Data {
    fn parse(uri: &str, text: &str) -> Self {
        let is_toml = uri::has_extension(uri, &["toml"]);
        Self(if is_toml { Node::from_toml(text) } else { Node::from_json(text) }.ok())
    }
}

fn data(inquiry: &mut Inquiry, uri: &str) -> Option<Node> {
    inquiry.parsed::<Data>(uri)?.0.clone()
}

/// The folder and the contents of the manifest that `is_it` accepts.
fn package(
    inquiry: &mut Inquiry,
    manifest: &str,
    likely_folder: &str,
    is_it: impl Fn(&Node) -> bool,
) -> Option<(Name, Node)> {
    let mut manifests = inquiry.called(manifest);
    let is_likely = |uri: &Name| uri::split(uri::split(uri).0).1.replace('-', "_") == likely_folder;
    // A fixture that borrows a package's name lies deeper than the package.
    manifests.sort_by_cached_key(|uri| (!is_likely(uri), uri.matches('/').count()));
    manifests.into_iter().find_map(|uri| {
        let manifest = inquiry.parsed::<Data>(&uri)?.0.as_ref().filter(|it| is_it(it))?.clone();
        Some((uri::split(&uri).0.into(), manifest))
    })
}
