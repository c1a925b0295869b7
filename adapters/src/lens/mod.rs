//! Domain lenses, and the identifiers within their boundaries.

mod declaration;
mod identifier;
mod lexer;
mod vocabulary;

use std::path::Path;
use std::sync::Arc;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_facts::lens::Declaration;
use entailer_logic::{Name, Problem};
use entailer_workspace::error::Error;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Listing;
use entailer_workspace::text;

use self::declaration::Boundary;
use self::vocabulary::Vocabulary;
use crate::Options;
use crate::demand::{Demand, Subject};
use crate::reader::{File, Format};
use entailer_workspace::config;

const FOLDER: &str = "domains";

/// A well-formed lens. Whether it is consistent is for the session to say.
pub struct Lens {
    uri: Name,
    text: String,
    declaration: Arc<Declaration>,
    boundary: Boundary,
    vocabulary: Vocabulary,
}

impl Lens {
    /// Its uri is relative to `root` if it lies within it, and otherwise `file` as given.
    pub fn open(file: &Path, root: &Path) -> Result<Self, Error> {
        let text =
            text::read_named(file).map_err(|cause| Error::File { path: file.into(), cause })?;
        let within = || uri::of(&root.canonicalize().ok()?, &file.canonicalize().ok()?);
        let given = || file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into();
        Self::parse(within().unwrap_or_else(given), text).map_err(|Problem { span, message }| {
            Error::Config { path: file.into(), line: span.line, column: span.column, message }
        })
    }

    fn parse(uri: Name, text: String) -> Result<Self, Problem> {
        let (declaration, boundary) = declaration::parse(&uri, &text)?;
        let vocabulary = Vocabulary::of(&declaration);
        Ok(Self { uri, text, declaration: Arc::new(declaration), boundary, vocabulary })
    }

    pub fn cluster(&self) -> &Name {
        &self.declaration.cluster
    }

    /// The declaration, as a change to a session.
    pub fn facts(&self) -> (Name, Option<Facts>) {
        let mut facts = Facts::default();
        facts.lens.declaration = Some(Arc::clone(&self.declaration));
        (self.uri.clone(), Some(facts))
    }

    /// Its text, if `uri` is its own.
    pub fn source(&self, uri: &str) -> Option<String> {
        (self.uri == uri).then(|| self.text.clone())
    }

    /// A lens names its own concepts side by side, so none is within a boundary.
    fn covers(&self, uri: &str) -> bool {
        self.boundary.covers(uri) && self.uri != uri && !is_lens(uri)
    }
}

fn is_lens(uri: &str) -> bool {
    uri::split(uri::split(uri).0) == (config::FOLDER, FOLDER)
        && uri::has_extension(uri, &["yaml", "yml", "json"])
        && !uri::split(uri).1.starts_with('.')
}

pub(crate) fn format(uri: &str) -> Option<&'static Format> {
    is_lens(uri).then_some(&Format {
        role: "lens",
        reason: "concepts and their relationships",
        read,
    })
}

fn read(file: &File, _: &mut Inquiry, facts: &mut Facts) -> Result<(), String> {
    match declaration::parse(file.uri, file.text) {
        Ok((declaration, _)) => facts.lens.declaration = Some(Arc::new(declaration)),
        Err(problem) => facts.document.problems.push(problem),
    }
    Ok(())
}

#[derive(Default)]
pub(crate) struct Lenses(Vec<Arc<Lens>>);

impl Lenses {
    fn covering<'a>(&'a self, uri: &'a str) -> impl Iterator<Item = &'a Arc<Lens>> {
        self.0.iter().filter(move |lens| lens.covers(uri))
    }
}

impl Demand for Lenses {
    fn find(listing: &Listing, options: &Options) -> Self {
        if let Some(lens) = &options.lens {
            return Self(vec![Arc::clone(lens)]);
        }
        let folder = uri::join(config::FOLDER, FOLDER);
        let names = listing.folder(&folder).into_iter().flat_map(|folder| folder.names());
        let uris = names
            .map(|name| uri::join(&folder, name))
            .filter(|uri| is_lens(uri) && !listing.is_aside(uri));
        let parse = |uri: Name| Lens::parse(uri.clone(), listing.read(&uri).ok()?).ok();
        Self(uris.filter_map(parse).map(Arc::new).collect())
    }

    fn wants(&self, uri: &str) -> Option<&'static str> {
        self.covering(uri).next().map(|_| "identifiers, as it is within the boundary of a lens")
    }

    /// A change to relationships alone is left to the dataflow.
    fn differs(&self, other: &Self, uri: &str) -> bool {
        let key = |lens: &Arc<Lens>| (lens.uri.clone(), lens.vocabulary.digest());
        !self.covering(uri).map(key).eq(other.covering(uri).map(key))
    }

    fn read(&self, subject: &Subject, _: &mut Inquiry, facts: &mut Facts) {
        let Ok(text) = subject.text() else { return };
        for lens in self.covering(subject.uri) {
            facts.lens.sightings.extend(lens.vocabulary.sightings(&lens.uri, subject.uri, text));
        }
    }
}
