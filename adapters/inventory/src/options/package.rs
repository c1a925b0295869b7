//! The package that a page describes: its names, and which files are its product.

use std::sync::Arc;

use entailer_base::data::Node;
use entailer_base::uri;
use entailer_base::uri::is_docs_folder;
use entailer_base::vocabulary::Words;
use entailer_code::options::words;
use entailer_logic::Name;
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;

const MANIFESTS: [&str; 5] =
    ["Cargo.toml", "package.json", "pyproject.toml", "go.mod", "Chart.yaml"];

/// What is under one of these, or named so, is not what users run.
static BESIDE_THE_PRODUCT: Words = Words::new(
    "test testing testdata testutil spec fixture mock e2e example sample demo bench benche \
     benchmark regression vendor playground template conftest storie snapshot",
);

pub struct Package {
    pub folder: Name,
    /// As its manifests and its README give them.
    pub names: Vec<Name>,
    /// The commands that it installs.
    pub programs: Vec<Name>,
    /// The words of all those names, which tell none of its settings from another.
    pub words: Vec<String>,
}

/// What one manifest or README calls its package and its commands.
#[derive(Default, PartialEq)]
struct Names {
    package: Option<Name>,
    programs: Vec<Name>,
}

impl Package {
    pub fn around(uri: &str, inquiry: &mut Inquiry) -> Self {
        let folder = Self::folder_of(uri, inquiry);
        let files = MANIFESTS.iter().chain(&["README.md"]);
        let all: Vec<Arc<Names>> =
            files.filter_map(|name| inquiry.parsed(&uri::join(folder, name))).collect();
        let mut names: Vec<Name> = all.iter().filter_map(|it| it.package.clone()).collect();
        let mut programs: Vec<Name> = all.iter().flat_map(|it| it.programs.clone()).collect();
        let commands = inquiry.folder(&uri::join(folder, "cmd"));
        programs.extend(commands.into_iter().flat_map(|it| it.names()).map(Name::from));
        programs.extend(names.iter().cloned());
        names.extend(Some(uri::split(folder).1.into()).filter(|_| !folder.is_empty()));
        // Of `loom-master` and `loom-worker`, only `loom` is the package's word.
        let others = || programs.iter().filter(|it| !names.contains(it));
        let is_shared = |word: &String| others().all(|it| words(it).contains(word));
        let shared = others().take(1).flat_map(|name| words(name)).filter(is_shared);
        let words = names.iter().flat_map(|name| words(name)).chain(shared).collect();
        Self { folder: folder.into(), names, programs, words }
    }

    /// Whether variables that start with this word are the package's: `PGBOSS_` for `pg-boss`.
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

    /// Whether this package, or a member of its workspace, builds a program of this name.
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
        let is_package = |folder: &&str| {
            !is_docs_folder(uri::split(folder).1)
                && inquiry.folder(folder).is_some_and(|it| it.landmarks.package)
        };
        uri::ancestors(uri).find(is_package).unwrap_or_default()
    }
}

/// Whether this file is part of what the package in a folder ships. The root has every member's files.
pub fn ships(package: &str, uri: &str, inquiry: &mut Inquiry) -> bool {
    let place = uri::is_under(uri, package).then(|| inquiry.place(uri)).flatten();
    let depth = uri::ancestors(package).count();
    let Some(inside) = place.as_ref().and_then(|it| it.splitn(depth + 1, '/').last()) else {
        return false;
    };
    let (folder, name) = uri::split(inside);
    let is_aside = |name: &str| {
        let mut parts = name.split(['.', '_', '-']).filter(|part| !part.is_empty());
        parts.any(|part| BESIDE_THE_PRODUCT.has(part))
    };
    // A file called `template.go` or `spec.rs` is ordinary code.
    let stem = uri::split_extension(name).0;
    let ending = stem.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_test = stem.starts_with("test") || stem.ends_with("_test") || stem == "conftest";
    !(is_test
        || is_aside(ending)
        || matches!(ending, "d" | "min")
        || folder.split('/').any(|it| is_aside(it) || it == "docs"))
}

impl Parsed for Names {
    const IS_SAME: Option<fn(&Self, &Self) -> bool> = Some(Self::eq);

    fn parse(uri: &str, text: &str) -> Self {
        let last =
            |path: &str| path.rsplit('/').find(|it| !uri::is_major_version(it)).map(Name::from);
        let after = |mark| text.lines().find_map(|line| line.strip_prefix(mark)).map(str::trim);
        let manifest = match uri::split(uri).1 {
            "go.mod" => return Self { package: after("module ").and_then(last), programs: vec![] },
            "README.md" => {
                let title = after("# ").filter(|title| !title.contains(' '));
                let package = title.and_then(|it| last(&it.trim_matches('`').to_lowercase()));
                return Self { package, programs: vec![] };
            }
            "package.json" => Node::from_json(text),
            "Chart.yaml" => Node::from_yaml(text),
            _ => Node::from_toml(text),
        };
        let Ok(manifest) = manifest else { return Self::default() };
        let tables: [&[&str]; 4] = [&[], &["package"], &["project"], &["tool", "poetry"]];
        let name = tables.iter().find_map(|table| manifest.at(table)?.at(&["name"])?.text());
        let tables: [&[&str]; 3] =
            [&["bin"], &["project", "scripts"], &["tool", "poetry", "scripts"]];
        let programs = tables.iter().filter_map(|table| manifest.at(table)).flat_map(|node| {
            let listed = node.items().iter().filter_map(|bin| bin.at(&["name"])?.text());
            node.entries().iter().map(|entry| &*entry.key).chain(listed)
        });
        Self { package: name.and_then(last), programs: programs.map(Name::from).collect() }
    }
}
