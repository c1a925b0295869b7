//! `entailer.toml`: which documents are read, as what, and how their findings are weighed.

mod parse;
mod schema;

use std::path::PathBuf;
use std::sync::Arc;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_facts::triage::Settings;
use entailer_logic::{Digest, Name, Problem, Span, Statement, digest_of};

pub use self::schema::{MOST_OVERLAP, TEMPLATE, schema};
use crate::error::Error;
use crate::globs::Globs;
use crate::role::Role;
use crate::text::Unreadable;

/// Holds the baseline, the lenses and the rules.
pub const FOLDER: &str = ".entailer";

pub const FILE_NAME: &str = "entailer.toml";

#[derive(Default)]
pub struct Config {
    /// The text of the file, by which a change is noticed.
    origin: Option<String>,
    /// The root of the tree, relative to the folder of the file.
    root: Name,
    include: Option<(Globs, Span)>,
    exclude: Globs,
    roles: Vec<(Role, Globs)>,
    scopes: Vec<(Name, Globs)>,
    policies: Vec<(Name, Globs)>,
    aliases: Vec<Statement>,
    settings: Settings,
}

impl Config {
    /// The file at `path`, in whose folder the tree is at `root`.
    pub fn read(
        path: PathBuf,
        root: Name,
        text: Result<String, Unreadable>,
    ) -> Result<Self, Error> {
        let text = match text {
            Ok(text) => text,
            Err(cause) => return Err(Error::File { path, cause }),
        };
        let uri = "../".repeat(uri::ancestors(&root).count()) + FILE_NAME;
        match parse::config(&text, uri.into(), root) {
            Ok(config) => Ok(Self { origin: Some(text), ..config }),
            Err(Problem { span, message }) => {
                Err(Error::Config { path, line: span.line, column: span.column, message })
            }
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.origin == other.origin && self.root == other.root
    }

    pub fn digest(&self) -> Digest {
        digest_of(self.origin.as_deref().unwrap_or_default()).with_text(&self.root)
    }

    /// What the session needs to know of it, if anything.
    pub fn facts(&self) -> Option<Facts> {
        let mut facts = Facts::default();
        facts.document.statements.clone_from(&self.aliases);
        let plain = Settings { uri: self.settings.uri.clone(), ..Settings::default() };
        facts.triage.settings = (self.settings != plain).then(|| Arc::new(self.settings.clone()));
        (facts != Facts::default()).then_some(facts)
    }

    /// Its text, if `uri` is its own, which may lead out of the root.
    pub fn source(&self, uri: &str) -> Option<String> {
        self.origin.clone().filter(|_| self.settings.uri == uri)
    }

    /// The role that this document is given, and by which pattern.
    pub fn role(&self, document: &str) -> Option<(Role, &str)> {
        self.matching(&self.roles, document).last().map(|(role, pattern)| (*role, pattern))
    }

    pub fn scope(&self, document: &str) -> Option<&Name> {
        self.matching(&self.scopes, document).last().map(|(scope, _)| scope)
    }

    /// The groups of policies that this file is in.
    pub fn policy_groups(&self, file: &str) -> Vec<Name> {
        self.matching(&self.policies, file).map(|(group, _)| group.clone()).collect()
    }

    fn matching<'a, Key>(
        &'a self,
        table: &'a [(Key, Globs)],
        file: &str,
    ) -> impl Iterator<Item = (&'a Key, &'a str)> {
        table.iter().filter_map(move |(key, globs)| {
            Some((key, globs.covering(&uri::join(&self.root, file))?))
        })
    }

    /// Where `include` stands, if it is given.
    pub fn include_site(&self) -> Option<(&Name, Span)> {
        self.include.as_ref().map(|(_, span)| (&self.settings.uri, *span))
    }

    pub fn includes(&self, file: &str) -> bool {
        let path = uri::join(&self.root, file);
        self.include.as_ref().is_none_or(|(globs, _)| globs.covering(&path).is_some())
    }

    /// Whether `exclude` covers this file, or with a closing `/`, all within this folder.
    pub fn excludes(&self, uri: &str) -> bool {
        self.exclude.covering(&uri::join(&self.root, uri)).is_some()
    }

    /// Why this file is left out, if it is.
    pub fn exclusion(&self, file: &str) -> Option<String> {
        self.origin.as_ref()?;
        let path = uri::join(&self.root, file);
        if let Some(pattern) = self.exclude.covering(&path) {
            return Some(format!("`exclude` in {FILE_NAME} has \"{pattern}\""));
        }
        let is_included = self.includes(file) || uri::is_under(file, FOLDER);
        (!is_included).then(|| format!("nothing under `include` in {FILE_NAME} matches it"))
    }
}
