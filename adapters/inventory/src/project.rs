//! What a page describes: the packages of one folder, by all the names that they go by.

use std::sync::Arc;

use entailer_base::data::Node;
use entailer_base::spelling::folded;
use entailer_base::uri::{self, is_docs_folder};
use entailer_code::options::words;
use entailer_logic::Name;
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::{Inquiry, Text};

use crate::manifest::Package;
use crate::options::product::ships;
use entailer_workspace::index::gist::{self, Gist};

#[derive(PartialEq)]
pub struct Project {
    pub folder: Name,
    /// As its manifests, its README and its folder give them.
    pub names: Vec<Name>,
    /// The commands that it installs.
    pub programs: Vec<Name>,
    /// The words of all those names, which tell none of its settings from another.
    pub words: Vec<String>,
    /// What prose may call it, without case or punctuation.
    pub titles: Vec<String>,
}

/// The first top-level heading of a README, without its tagline.
#[derive(Hash)]
struct Title(Option<String>);

pub(crate) const GIST: Gist = Gist::of::<Title>();

impl Parsed for Title {
    const GIST: Option<fn(&Self) -> u64> = Some(gist::digest);

    fn parse(_: &str, text: &str) -> Self {
        let mut pairs = text.lines().zip(text.lines().skip(1).chain([""])).take(40);
        let line = pairs.find_map(|(line, next)| {
            let html = || line.split_once("<h1")?.1.split_once('>')?.1.split('<').next();
            line.strip_prefix("# ")
                .or(line.strip_prefix("= "))
                .or_else(html)
                .or(Some(line).filter(|it| next.starts_with("===") && !it.is_empty()))
        });
        let name =
            line.and_then(|line| line.split(" - ").next()?.split([':', '—', '–', '<']).next());
        let name = name.and_then(|name| name.split("[!").next()?.split("](").next());
        Self(name.map(|it| it.trim().trim_matches(['`', '[']).to_lowercase()))
    }
}

impl Project {
    pub fn around(page: &str, inquiry: &mut Inquiry) -> Arc<Self> {
        let folder = Name::from(Self::folder_of(page, inquiry));
        inquiry.derive(folder, |inquiry, folder| Arc::new(Self::at(folder, inquiry)))
    }

    fn at(folder: &Name, inquiry: &mut Inquiry) -> Self {
        let packages = Package::all_in(folder, inquiry);
        let title = ["README.md", "README.rst", "README.adoc"]
            .iter()
            .find_map(|it| inquiry.parsed::<Title>(&uri::join(folder, it))?.0.clone());
        let chart = inquiry.parsed::<Text>(&uri::join(folder, "Chart.yaml"));
        let chart = chart
            .and_then(|it| Some(Name::from(Node::from_yaml(&it.0).ok()?.at(&["name"])?.text()?)));

        let mut names =
            Vec::from_iter(packages.iter().filter_map(|it| it.names().last().map(Name::from)));
        names.extend(chart);
        names.extend(
            title
                .iter()
                .filter(|it| !it.is_empty() && !it.contains(' '))
                .map(|it| uri::split(it).1.into()),
        );
        let mut programs =
            Vec::from_iter(packages.iter().flat_map(|it| it.manifest.programs.clone()));
        let commands = inquiry.folder(&uri::join(folder, "cmd"));
        programs.extend(commands.into_iter().flat_map(|it| it.names()).map(Name::from));
        programs.extend(names.iter().cloned());
        names.extend(Some(uri::split(folder).1.into()).filter(|_| !folder.is_empty()));

        // Of `loom-master` and `loom-worker`, only `loom` is the project's word.
        let others = || programs.iter().filter(|it| !names.contains(it));
        let is_shared = |word: &String| others().all(|it| words(it).contains(word));
        let shared = others().take(1).flat_map(|name| words(name)).filter(is_shared);
        let words = names.iter().flat_map(|name| words(name)).chain(shared).collect();

        // The root of a monorepo may be called `@owl/repository`.
        let private = packages.iter().filter(|it| it.manifest.is_private).flat_map(Package::names);
        let owners = private.filter_map(|name| Some(name.strip_prefix('@')?.split_once('/')?.0));
        let titles = title
            .as_deref()
            .into_iter()
            .chain(packages.iter().flat_map(Package::names))
            .chain(owners);
        let titles = titles.map(folded).filter(|it| !it.is_empty()).collect();
        Self { folder: folder.clone(), names, programs, words, titles }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.titles.contains(&folded(name))
    }

    /// Whether a checkout of this name may be the project's. With no names, any may. `kiln-rs` may
    /// be `kiln`, but `kiln-postgres` is a repository beside it.
    pub fn may_be_cloned_as(&self, name: &str) -> bool {
        let (name, languages) =
            (folded(name), ["rs", "rust", "js", "ts", "node", "py", "python", "go"]);
        let is_like = |own: &String| {
            own.contains(&name)
                || name.contains(own) && languages.contains(&&*name.replacen(own, "", 1))
        };
        name.len() > 1 && (self.titles.is_empty() || self.titles.iter().any(is_like))
    }

    /// Whether it is built on the product that is called `name`.
    pub fn builds_on(&self, name: &str, inquiry: &mut Inquiry) -> bool {
        let is_it = |dependency: &str| {
            uri::split(dependency).1.trim_end_matches("-sdk").eq_ignore_ascii_case(name)
        };
        let packages = Package::all_in(&self.folder, inquiry);
        packages.iter().flat_map(|it| &it.manifest.dependencies).any(|it| is_it(&it.name))
    }

    /// Whether variables that start with this word are the project's: `PGBOSS_` for `pg-boss`.
    pub fn is_prefix(&self, word: &str) -> bool {
        let opens = |name: &Name| name.len() > 3 && word.starts_with(&words(name).concat());
        self.words.iter().any(|it| it == word) || self.names.iter().any(opens)
    }

    /// As `parcel-timer` may be to `pcltm`. With no name to go by, it may be to any word.
    pub fn may_be_shortened_to(&self, word: &str) -> bool {
        let has_the_letters = |name: &Name| {
            let mut letters = name.chars().map(|c| c.to_ascii_lowercase());
            letters.next() == word.chars().next()
                && word.chars().skip(1).all(|c| letters.any(|it| it == c))
        };
        self.programs.is_empty() || self.programs.iter().any(has_the_letters)
    }

    /// Whether it, or a member of its workspace, builds a program of this name.
    pub fn has_program(&self, name: &str, inquiry: &mut Inquiry) -> bool {
        let has_main = |folder: &Name, inquiry: &mut Inquiry| {
            let mut files = ["src/main.rs", "main.go"].into_iter().map(|it| uri::join(folder, it));
            files.any(|file| inquiry.kind(&file).is_some() && ships(&self.folder, &file, inquiry))
        };
        // Any project has a `main.py`, but few have a `sync_labels.py`.
        let is_a_script =
            uri::has_extension(name, &["py", "js", "mjs", "ts"]) && name.contains(['_', '-']);
        self.programs.iter().any(|it| it == name)
            || is_a_script
                && inquiry.called(name).iter().any(|file| ships(&self.folder, file, inquiry))
            || (inquiry.called(&format!("{name}.rs")).iter())
                .any(|file| file.contains("src/bin/") && ships(&self.folder, file, inquiry))
            || inquiry.called(name).iter().any(|folder| has_main(folder, inquiry))
    }

    pub fn folder_of<'u>(uri: &'u str, inquiry: &mut Inquiry) -> &'u str {
        let projects = inquiry
            .landmarks_above(uri)
            .filter(|(at, it)| it.is_a_project() && !is_docs_folder(uri::split(at).1));
        projects.last().map_or("", |it| it.0)
    }
}
