//! The package of this tree that an import names.

use crate::symbols::presence;
use entailer_base::uri;
use entailer_code::Language;
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

use crate::manifest::{Ecosystem, Package};

/// What derive macros and code generators add to a name.
const DERIVED: &[&str] = &["Builder", "Error", "Iter", "Discriminants", "Client", "Server", "Ref"];

/// Ways for a module to have names that it does not spell out.
const PYTHON_MAKERS: &[&str] =
    &["globals()", "extend_path", "declare_namespace", "def __getattr__(", "sys.modules["];
const RUST_MAKERS: &[&str] = &["include!(", "include_proto!", "paste!", "pub extern crate"];

pub(crate) fn makes_up_names(uri: &str, text: &str) -> bool {
    let marks = match Language::of(uri) {
        Some(Language::Python) => PYTHON_MAKERS,
        Some(Language::Rust) => RUST_MAKERS,
        _ => &["__exportStar(", "Object.assign(module.exports", "Object.assign(exports"],
    };
    marks.iter().any(|it| text.contains(it))
}

#[derive(Clone)]
pub struct Origin {
    pub folder: Name,
    ecosystem: Ecosystem,
    /// As its own code imports it.
    name: String,
    is_open: Option<bool>,
}

impl Origin {
    pub fn find(
        page: &str,
        language: Language,
        source: &str,
        inquiry: &mut Inquiry,
    ) -> Option<Self> {
        let ecosystem = match language {
            Language::Python => Ecosystem::Python,
            Language::Rust => Ecosystem::Rust,
            Language::Go => Ecosystem::Go,
            _ => Ecosystem::Node,
        };
        let (folder, name) = match ecosystem {
            Ecosystem::Python => (python_package(page, source, inquiry)?, source.to_owned()),
            _ => package(page, ecosystem, source, inquiry)?,
        };
        Some(Self { folder, ecosystem, name, is_open: None })
    }

    /// Whether any code of the tree has the name in any casing, or a module is called so.
    pub fn may_have(&self, name: &str, inquiry: &mut Inquiry) -> bool {
        // The index of words has no `$`, and no name without a letter or a digit.
        let name = name.rsplit('$').find(|it| !it.is_empty()).unwrap_or_default();
        let mut stems = DERIVED.iter().filter_map(|ending| name.strip_suffix(ending));
        !name.contains(char::is_alphanumeric)
            || presence::is_in_any_case(inquiry, name)
            || ["", ".py", ".pyi", ".pyx"]
                .iter()
                .any(|it| !inquiry.called(&format!("{name}{it}")).is_empty())
            || self.ecosystem == Ecosystem::Rust && stems.any(|stem| self.may_have(stem, inquiry))
    }

    /// Whether it may offer names that the tree does not spell out.
    pub fn is_open(&mut self, inquiry: &mut Inquiry) -> bool {
        let heads: &[&str] = match self.ecosystem {
            Ecosystem::Python => &["__init__.py"],
            Ecosystem::Rust => &["lib.rs", "mod.rs", "prelude.rs"],
            Ecosystem::Node => &["index.ts", "index.js", "index.mjs", "index.tsx", "index.d.ts"],
            _ => return false,
        };
        let is_open = self.is_open.unwrap_or_else(|| {
            let mut files: Vec<_> = heads.iter().flat_map(|it| inquiry.called(it)).collect();
            files.retain(|it| uri::is_under(it, &self.folder) && inquiry.is_of_the_project(it));
            let passes_on = |text: &str| text.lines().any(|line| self.passes_on(line.trim(), text));
            // With no such file, it is all built from something else.
            files.is_empty() || files.iter().any(|file| inquiry.text_passes(file, passes_on))
        });
        *self.is_open.insert(is_open)
    }

    /// Whether a line of `file` hands on all that another package has, or makes names up.
    fn passes_on(&self, line: &str, file: &str) -> bool {
        let has = |marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
        match self.ecosystem {
            Ecosystem::Python => {
                let module = line.strip_prefix("from ").filter(|_| has(&["import *"]));
                module.is_some_and(|it| !it.starts_with('.') && !it.starts_with(&self.name))
                    || has(PYTHON_MAKERS)
            }
            Ecosystem::Rust => {
                let path = line.strip_prefix("pub use ").and_then(|it| it.split_once("::"));
                let is_own = |head| {
                    matches!(head, "crate" | "self" | "super")
                        || file.contains(&format!("mod {head};"))
                };
                path.is_some_and(|(head, rest)| rest.contains('*') && !is_own(head))
                    || has(RUST_MAKERS)
            }
            _ => {
                has(&["export * from", "exports = require(", "...require(", "__exportStar("])
                    && !has(&["'.", "\"."])
            }
        }
    }
}

/// A folder with an `__init__.py`, beside or above the page.
fn python_package(page: &str, name: &str, inquiry: &mut Inquiry) -> Option<Name> {
    let places = uri::ancestors(page).flat_map(|at| [uri::join(at, "src"), at.into()]);
    // A sample calls the reader's own package so too.
    let is_anyones = matches!(name, "app" | "src" | "tests" | "utils" | "config" | "lib" | "core");
    let mut folders = places.map(|at| uri::join(&at, name)).filter(|_| !is_anyones);
    folders.find(|it| inquiry.kind(&uri::join(it, "__init__.py")).is_some())
}

/// The folder and the name of a package above the page, or in a folder that is named after it.
fn package(
    page: &str,
    ecosystem: Ecosystem,
    source: &str,
    inquiry: &mut Inquiry,
) -> Option<(Name, String)> {
    let mut folders: Vec<Name> = uri::ancestors(page).map(Name::from).collect();
    for name in source.split('/').filter(|it| !it.starts_with(['@', '.'])).take(1) {
        folders.extend(inquiry.called(name));
        folders.extend(
            name.contains('_')
                .then(|| inquiry.called(&name.replace('_', "-")))
                .into_iter()
                .flatten(),
        );
    }
    folders.into_iter().find_map(|folder| {
        let manifest = uri::join(&folder, ecosystem.manifest());
        inquiry.is_of_the_project(&manifest).then_some(())?;
        let package = Package::at(&manifest, inquiry)?.ok()?;
        let name = package.manifest.name.as_deref()?;
        let is_it = match ecosystem {
            Ecosystem::Rust => name.replace('-', "_") == source,
            // Under a module's path there may be modules of other repositories.
            Ecosystem::Go => source.strip_prefix(name).is_some_and(|within| {
                let inner = within.strip_prefix('/').map(|it| uri::join(&folder, it));
                inner.map_or(within.is_empty(), |it| inquiry.folder(&it).is_some())
            }),
            _ => source.strip_prefix(name).is_some_and(|it| it.is_empty() || it.starts_with('/')),
        };
        // A package with no code of its own only stands for a dependency of that name.
        (is_it && !package.manifest.is_private).then(|| (folder, name.to_owned()))
    })
}
