//! The package manifests of every ecosystem, as one type.

mod cargo;
mod composer;
mod go;
mod npm;
mod package;
mod python;
mod repository;
mod scripts;
mod xml;

use entailer_base::data::{Entry, Malformed};
use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::index::Parsed;

pub use self::package::Package;
pub use self::repository::Repository;
use crate::quote::Quote;
use crate::version::Version;
use entailer_workspace::index::gist::{self, Gist};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ecosystem {
    Rust,
    Python,
    Node,
    Go,
    Java,
    DotNet,
    Ruby,
    Php,
    CMake,
}

#[derive(Default, Hash)]
pub struct Manifest {
    pub name: Option<Name>,
    own: Terms,
    /// What the members of a Cargo workspace may inherit.
    shared: Terms,
    pub is_workspace: bool,
    /// The path to its workspace, if it names one.
    workspace: Option<Name>,
    /// What the members of a Cargo workspace call a dependency, and its real name.
    renames: Vec<(Name, Name)>,
    /// It only holds a workspace together, or is otherwise not published.
    pub is_private: bool,
    pub dependencies: Vec<Dependency>,
    /// Code may add to its dependencies when it is built.
    pub is_computed: bool,
    /// The commands that it installs.
    pub programs: Vec<Name>,
    /// Its features or extras. `None` if they are worked out when it is built.
    pub features: Option<Vec<Name>>,
    pub scripts: Vec<Name>,
    /// Where the scripts are.
    pub scripts_key: Option<Quote>,
    pub manager: Option<Cited<Name>>,
    pub repository: Option<Repository>,
}

#[derive(Default, Hash)]
struct Terms {
    floor: Field<Version>,
    licence: Field<Name>,
}

#[derive(Default, Hash)]
enum Field<T> {
    #[default]
    Missing,
    Inherited,
    Given(Cited<T>),
}

#[derive(Clone, Hash)]
pub struct Cited<T> {
    pub value: T,
    pub quote: Quote,
}

#[derive(Clone, Hash)]
pub struct Dependency {
    pub name: Name,
    /// Everyone who installs the package gets it: it is not optional, nor only for development.
    pub is_required: bool,
    pub quote: Quote,
}

/// The manifest that is being parsed.
struct Source<'a> {
    uri: &'a str,
    text: &'a str,
    lines: Lines<'a>,
}

impl Ecosystem {
    pub const ALL: [Self; 9] = [
        Self::Rust,
        Self::Python,
        Self::Node,
        Self::Go,
        Self::Java,
        Self::DotNet,
        Self::Ruby,
        Self::Php,
        Self::CMake,
    ];

    /// The first says most. One that opens with a dot is an ending.
    pub fn manifests(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["Cargo.toml"],
            Self::Python => &["pyproject.toml", "setup.cfg", "setup.py"],
            Self::Node => &["package.json"],
            Self::Go => &["go.mod"],
            Self::Java => &["pom.xml", "build.gradle.kts", "build.gradle"],
            Self::DotNet => &[".csproj"],
            Self::Ruby => &[".gemspec"],
            Self::Php => &["composer.json"],
            Self::CMake => &["CMakeLists.txt"],
        }
    }

    pub fn manifest(self) -> &'static str {
        self.manifests()[0]
    }

    pub fn of_manifest(name: &str) -> Option<Self> {
        let is_it = |it: &&str| if it.starts_with('.') { name.ends_with(it) } else { name == *it };
        Self::ALL.into_iter().find(|ecosystem| ecosystem.manifests().iter().any(is_it))
    }

    pub fn runtime(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::Python => "Python",
            Self::Node => "Node",
            Self::Go => "Go",
            Self::Java => "Java",
            Self::DotNet => ".NET",
            Self::Ruby => "Ruby",
            Self::Php => "PHP",
            Self::CMake => "CMake",
        }
    }
}

struct Loaded(Result<std::sync::Arc<Manifest>, Malformed>);

pub(crate) const GIST: Gist = Gist::of::<Loaded>();

impl Parsed for Loaded {
    const GIST: Option<fn(&Self) -> u64> =
        Some(|it| gist::digest(&it.0.as_ref().map_err(ToString::to_string)));

    fn parse(uri: &str, text: &str) -> Self {
        let source = Source { uri, text, lines: Lines::new(text) };
        let manifest = match Ecosystem::of_manifest(uri::split(uri).1) {
            Some(Ecosystem::Rust) => cargo::parse(&source),
            Some(Ecosystem::Python) if uri.ends_with(".toml") => python::parse(&source),
            Some(Ecosystem::Python) => Ok(scripts::setup(&source)),
            Some(Ecosystem::Java) if uri.ends_with(".xml") => xml::pom(&source),
            Some(Ecosystem::Java) => Ok(scripts::gradle(&source)),
            Some(Ecosystem::DotNet) => xml::project(&source),
            Some(Ecosystem::Ruby) => Ok(scripts::gemspec(&source)),
            Some(Ecosystem::Php) => composer::parse(&source),
            Some(Ecosystem::CMake) => Ok(scripts::cmake(&source)),
            Some(Ecosystem::Node) => npm::parse(&source),
            Some(Ecosystem::Go) => go::parse(&source),
            None => Err(Malformed::at(text, 0, "this is no manifest")),
        };
        Self(manifest.map(Into::into))
    }
}

impl<T> From<Option<Cited<T>>> for Field<T> {
    fn from(cited: Option<Cited<T>>) -> Self {
        cited.map_or(Self::Missing, Self::Given)
    }
}

impl Source<'_> {
    fn quote(&self, range: std::ops::Range<usize>) -> Quote {
        Quote::new(self.uri, &self.lines, range)
    }

    /// The scalar of an entry, if `parse` takes it.
    fn cite<T>(
        &self,
        entry: Option<&Entry>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<Cited<T>> {
        let entry = entry?;
        Some(Cited { value: parse(entry.node.text()?)?, quote: self.quote(entry.range()) })
    }

    /// A part of the text, if `parse` takes it.
    fn cite_part<T>(
        &self,
        part: Option<&str>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<Cited<T>> {
        let start = part?.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        Some(Cited { value: parse(part?)?, quote: self.quote(start..start + part?.len()) })
    }

    fn requirement(&self, part: &str, is_required: bool) -> Option<Dependency> {
        let bare =
            |it: &str| name(it.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next()?);
        self.cite_part(Some(part), bare).map(|it| Dependency {
            name: it.value,
            is_required,
            quote: it.quote,
        })
    }

    fn dependency(&self, entry: &Entry, is_required: bool) -> Dependency {
        Dependency { name: (*entry.key).into(), is_required, quote: self.quote(entry.range()) }
    }
}

fn name(text: &str) -> Option<Name> {
    Some(text.into())
}
