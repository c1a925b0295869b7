//! The settings in force at a path: the root's, then those of each package around it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_facts::triage::{Choice, Settings};
use entailer_logic::{Digest, Name, Problem, Span, digest_of};

use super::{Config, FILE_NAME, FOLDER, Fault, Written};
use crate::globs::Globs;
use crate::listing::{Entry, Kind, Listing};
use crate::role::{self, Role};

#[derive(Clone, Default)]
pub struct Layers {
    pub(super) root: Config,
    /// By folder. `None` is one that has settings which are not in force, as a fixture has.
    pub(super) packages: BTreeMap<Name, Option<Config>>,
    broken: Vec<(Name, Problem)>,
    /// The tree's own files have no say.
    is_imposed: bool,
    asked: Choice,
    /// The root's settings, with what was asked.
    settings: Arc<Settings>,
}

impl Layers {
    pub fn new(root: Config, is_imposed: bool, asked: Choice) -> Self {
        let mut layers = Self { is_imposed, asked, ..Self::default() };
        layers.replace_root(root);
        layers
    }

    /// Returns whether those differ from the last. Imposed settings stay.
    pub fn follow<E>(&mut self, root: impl FnOnce() -> Result<Config, E>) -> Result<bool, E> {
        let root = if self.is_imposed { None } else { Some(root()?) };
        Ok(root.filter(|it| !it.is_same_as(&self.root)).map(|it| self.replace_root(it)).is_some())
    }

    fn replace_root(&mut self, root: Config) {
        let choice = if self.asked.select.is_some() {
            Choice::default()
        } else {
            root.settings.choice.clone()
        };
        self.settings =
            Arc::new(Settings { choice, asked: self.asked.clone(), ..root.settings.clone() });
        self.root = root;
    }

    /// Reads the packages' settings again, once these entries have come or gone. Returns the folders
    /// in which other settings are now in force.
    pub fn refresh<'e>(
        &mut self,
        listing: &Listing,
        entries: impl Iterator<Item = &'e Entry>,
    ) -> Vec<Name> {
        let found = entries
            .map(|it| uri::split(&it.0))
            .filter(|it| it.1 == FILE_NAME && !it.0.is_empty() && !self.is_imposed);
        let mut old = std::mem::take(&mut self.packages);
        found.for_each(|(folder, _)| _ = old.entry(folder.into()).or_default());
        self.broken.clear();
        let mut changed = Vec::new();
        for (folder, before) in old {
            let uri = uri::join(&folder, FILE_NAME);
            let is_there = matches!(listing.kind(&uri), Some(Kind::File | Kind::Symlink));
            let counts = is_there
                && !listing.is_aside(&uri)
                && !self.excludes(&uri)
                && !role::is_a_tree_apart(&folder, listing);
            let open = |uri: &str| {
                listing.mark_read(uri);
                listing.snapshot().settings_text(uri)
            };
            let now = match counts.then(|| Config::read(&uri, &Name::default(), &open)).transpose()
            {
                Ok(now) => now,
                Err(Fault::Malformed(uri, problem)) => self.fail(uri, problem),
                Err(Fault::Unreadable(cause)) => {
                    let span = Span { line: 1, column: 1, end_line: 1, end_column: 1 };
                    self.fail(
                        uri,
                        Problem {
                            span,
                            message: format!("these settings cannot be read: {cause}"),
                        },
                    )
                }
            };
            changed.extend(
                (now.as_ref().map(Config::texts) != before.as_ref().map(Config::texts))
                    .then(|| folder.clone()),
            );
            self.packages.extend(is_there.then_some((folder, now)));
        }
        changed
    }

    fn fail(&mut self, uri: Name, problem: Problem) -> Option<Config> {
        self.broken.push((uri, problem));
        None
    }

    /// Each with the folder that it is for.
    pub(super) fn all(&self) -> impl Iterator<Item = (&str, &Config)> {
        let packages =
            self.packages.iter().filter_map(|(folder, it)| Some((&**folder, it.as_ref()?)));
        [("", &self.root)].into_iter().chain(packages)
    }

    /// Those over a file, outermost first, each with the file's path as its globs have it.
    fn over<'a>(&'a self, file: &'a str) -> impl Iterator<Item = (&'a Config, Cow<'a, str>)> {
        let folders = file.match_indices('/').take_while(|_| !self.packages.is_empty());
        let packages = folders.filter_map(|(at, _)| {
            Some((self.packages.get(&file[..at])?.as_ref()?, file[at + 1..].into()))
        });
        let path = if self.root.root.is_empty() {
            file.into()
        } else {
            uri::join(&self.root.root, file).to_string().into()
        };
        [(&self.root, path)].into_iter().chain(packages)
    }

    fn matching<'a, Key: 'a>(
        &'a self,
        file: &'a str,
        table: fn(&Config) -> &Vec<(Key, Globs)>,
    ) -> impl Iterator<Item = (&'a Key, &'a str)> {
        self.over(file).flat_map(move |(config, path)| {
            table(config).iter().filter_map(move |(key, globs)| Some((key, globs.covering(&path)?)))
        })
    }

    /// The role that this document is given, and by which pattern.
    pub fn role<'a>(&'a self, document: &'a str) -> Option<(Role, &'a str)> {
        self.matching(document, |it| &it.roles).last().map(|(role, pattern)| (*role, pattern))
    }

    pub fn scope<'a>(&'a self, document: &'a str) -> Option<&'a Name> {
        self.matching(document, |it| &it.scopes).last().map(|(scope, _)| scope)
    }

    /// The groups of policies that this file is in.
    pub fn policy_groups(&self, file: &str) -> Vec<Name> {
        self.matching(file, |it| &it.policies).map(|(group, _)| group.clone()).collect()
    }

    /// Whether `exclude` covers this file.
    pub fn excludes(&self, file: &str) -> bool {
        self.over(file).any(|(config, path)| config.excluding(&path).is_some())
    }

    /// Why this file is left out, if it is.
    pub fn exclusion(&self, file: &str) -> Option<String> {
        self.over(file).find_map(|(config, path)| match config.excluding(&path) {
            Some(pattern) => Some(format!("`exclude` in {FILE_NAME} has \"{pattern}\"")),
            None if config.includes(&path) || uri::is_under(file, FOLDER) => None,
            None => Some(format!("nothing under `include` in {FILE_NAME} matches it")),
        })
    }

    /// Where the root's `include` stands, if it matches none of these files.
    pub fn vacuous_include<'f>(
        &self,
        mut files: impl Iterator<Item = &'f Name>,
    ) -> Option<(Name, Span)> {
        let (_, uri, span) = self.root.include.as_ref()?;
        (!files.any(|it| self.root.includes(&uri::join(&self.root.root, it))))
            .then(|| (uri.clone(), *span))
    }

    pub fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    /// The settings of a file, where they are not the root's.
    pub fn settings_at(&self, file: &str) -> Option<Arc<Settings>> {
        let mut own = Cow::Borrowed(&*self.settings);
        for (depth, (config, path)) in self.over(file).enumerate() {
            let overrides =
                config.overrides.iter().filter(|it| it.1.covering(&path).is_some()).map(|it| &it.0);
            [&config.settings]
                .into_iter()
                .filter(|_| depth > 0)
                .chain(overrides)
                .for_each(|it| own.to_mut().refine(it));
        }
        (matches!(own, Cow::Owned(_)) && *own != *self.settings).then(|| own.into_owned().into())
    }

    /// What the session needs to know of them, if anything.
    pub fn facts(&self) -> Option<Facts> {
        let mut facts = Facts::default();
        for (folder, config) in self.all() {
            let in_its_package = config
                .aliases
                .iter()
                .cloned()
                .map(|it| if it.scope.is_empty() { it.in_scope(folder) } else { it });
            facts.document.statements.extend(in_its_package);
        }
        facts.triage.settings =
            (*self.settings != Settings::default()).then(|| Arc::clone(&self.settings));
        facts.triage.broken_settings.clone_from(&self.broken);
        (facts != Facts::default()).then_some(facts)
    }

    /// Each file of settings that is in force, with its text.
    pub fn texts(&self) -> impl Iterator<Item = (&Name, &String)> {
        self.all().flat_map(|it| &it.1.texts)
    }

    /// The uris of all the packages' files, broken ones too.
    pub fn of_packages(&self) -> impl Iterator<Item = Name> {
        self.packages.keys().map(|it| uri::join(it, FILE_NAME))
    }

    pub fn digest(&self) -> Digest {
        let start = digest_of(&self.root.root).with_text(&format!("{:?}", self.asked));
        self.texts().fold(start, |digest, (uri, text)| digest.with_text(uri).with_text(text))
    }

    /// A line on each glob that covers none of these files.
    pub fn unmatched(&self, files: &[Name]) -> Vec<String> {
        // Globs from above the root may be for its neighbours, and imposed ones for other trees.
        let own = self.all().filter(|it| it.1.root.is_empty() && !self.is_imposed);
        let is_idle = |folder: &str, it: &Written| {
            let mut within = files.iter().filter_map(|it| uri::below(folder, it));
            Globs::new(vec![it.pattern.clone()])
                .is_ok_and(|globs| !within.any(|it| globs.covering(it).is_some()))
        };
        // A shared file has globs for all who extend it.
        let idle = own.flat_map(|(folder, config)| {
            config
                .globs
                .iter()
                .filter(move |it| it.uri == uri::join(folder, FILE_NAME) && is_idle(folder, it))
        });
        idle.map(|it| {
            format!(
                "{}:{}: \"{}\" under `{}` matches no file.",
                it.uri,
                it.line,
                it.pattern.written(),
                it.key
            )
        })
        .collect()
    }
}
