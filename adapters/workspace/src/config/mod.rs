//! `entailer.toml`: which documents are read, as what, and how their findings are weighed.

mod layers;
mod loosening;
mod parse;
mod schema;

use std::collections::BTreeMap;
use std::path::Path;

use entailer_base::uri;
use entailer_facts::triage::Settings;
use entailer_logic::{Name, Problem, Span, Statement};

pub use self::layers::Layers;
pub use self::schema::{MOST_OVERLAP, TEMPLATE, schema};
use crate::error::Error;
use crate::globs::{Globs, Pattern};
use crate::role::Role;
use crate::text::{self, Unreadable};

/// Holds the baseline, the lenses and the rules.
pub const FOLDER: &str = ".entailer";
pub const FILE_NAME: &str = "entailer.toml";
/// The longest chain of `extend`.
const MOST_EXTENDED: usize = 8;

/// One file of settings, with those that it extends.
#[derive(Clone, Default)]
pub struct Config {
    /// The text of each, by which a change is noticed. A uri may lead out of the root.
    texts: BTreeMap<Name, String>,
    /// The root of the tree, relative to the folder of the file.
    root: Name,
    include: Option<(Globs, Name, Span)>,
    exclude: Vec<Globs>,
    roles: Vec<(Role, Globs)>,
    scopes: Vec<(Name, Globs)>,
    policies: Vec<(Name, Globs)>,
    aliases: Vec<Statement>,
    settings: Settings,
    overrides: Vec<(Settings, Globs)>,
    globs: Vec<Written>,
}

/// A glob where it stands.
#[derive(Clone)]
struct Written {
    /// Such as `exclude` or `roles.proposal`.
    key: String,
    pattern: Pattern,
    uri: Name,
    line: u32,
}

/// What is wrong with a file of settings.
pub enum Fault {
    Unreadable(Unreadable),
    Malformed(Name, Problem),
}

impl Fault {
    /// `root` is what its uris start from, and `uri` is the file that was asked for.
    pub(crate) fn at(self, root: &Path, uri: &str) -> Error {
        let path = |uri: &str| {
            uri.split('/').fold(root.to_owned(), |path, name| match (name, path.parent()) {
                ("..", Some(parent)) if path.file_name().is_some() => parent.to_owned(),
                _ => path.join(name),
            })
        };
        match self {
            Self::Unreadable(cause) => Error::File { path: path(uri), cause },
            Self::Malformed(uri, Problem { span, message }) => {
                Error::Config { path: path(&uri), line: span.line, column: span.column, message }
            }
        }
    }
}

impl Config {
    /// The file at `uri`, in whose folder the tree is at `root`. `open` gives the text at a uri.
    pub(crate) fn read(
        uri: &str,
        root: &Name,
        open: &dyn Fn(&str) -> Result<String, Unreadable>,
    ) -> Result<Self, Fault> {
        let (mut chain, mut uri) = (Vec::new(), Name::from(uri));
        let mut text = open(&uri).map_err(Fault::Unreadable)?;
        loop {
            let malformed = |problem| Fault::Malformed(uri.clone(), problem);
            let (own, extends) = parse::config(&text, &uri, root).map_err(malformed)?;
            chain.push(own);
            let Some((path, span)) = extends else { break };
            let next = beside(&uri, &path);
            let refusal = |why: String| {
                malformed(Problem { span, message: format!("cannot extend {path}: {why}") })
            };
            if chain.len() > MOST_EXTENDED || chain.iter().any(|it| it.texts.contains_key(&next)) {
                return Err(refusal("it leads in a circle, or too far".into()));
            }
            text = open(&next).map_err(|cause| refusal(cause.to_string()))?;
            uri = next;
        }
        Ok(chain.into_iter().rev().reduce(Self::extended_by).unwrap_or_default())
    }

    /// A file that the user names, whose globs start at the root of whatever tree is checked.
    pub fn imposed(path: &Path) -> Result<Self, Error> {
        let (folder, name) =
            (path.parent().unwrap_or(path), path.file_name().unwrap_or_default().to_string_lossy());
        let uri = Name::from(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        let open = |uri: &str| text::decode(std::fs::read(uri)?);
        Self::read(&uri, &Name::default(), &open).map_err(|fault| match fault {
            Fault::Malformed(uri, Problem { span, message }) => {
                Error::Config { path: (*uri).into(), line: span.line, column: span.column, message }
            }
            fault => fault.at(folder, &name),
        })
    }

    fn extended_by(mut self, own: Self) -> Self {
        self.texts.extend(own.texts);
        self.globs.retain(|it| own.include.is_none() || it.key != "include");
        self.include = own.include.or(self.include);
        self.exclude.extend(own.exclude);
        self.roles.extend(own.roles);
        self.scopes.extend(own.scopes);
        self.policies.extend(own.policies);
        self.aliases.extend(own.aliases);
        self.settings.refine(&own.settings);
        self.overrides.extend(own.overrides);
        self.globs.extend(own.globs);
        self
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.texts == other.texts && self.root == other.root
    }

    /// Each file that it was read from, with its text.
    pub fn texts(&self) -> &BTreeMap<Name, String> {
        &self.texts
    }

    /// Whether `exclude` covers this file, or with a closing `/`, all within this folder.
    pub fn excludes(&self, uri: &str) -> bool {
        self.excluding(&uri::join(&self.root, uri)).is_some()
    }

    fn excluding(&self, path: &str) -> Option<&str> {
        self.exclude.iter().find_map(|it| it.covering(path))
    }

    fn includes(&self, path: &str) -> bool {
        self.include.as_ref().is_none_or(|it| it.0.covering(path).is_some())
    }
}

/// The uri of `path` from the folder of `uri`. Either may lead out of the root.
fn beside(uri: &str, path: &str) -> Name {
    let mut names = Vec::from_iter(uri.split('/'));
    names.pop();
    for name in path.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")) {
        match names.last() {
            Some(last) if name == ".." && !matches!(*last, ".." | "." | "") => _ = names.pop(),
            _ => names.push(name),
        }
    }
    names.join("/").into()
}

/// Whether a file is in some [`FOLDER`].
pub fn is_entailers(uri: &str) -> bool {
    uri.contains(FOLDER) && uri::split(uri).0.split('/').any(|it| it == FOLDER)
}
