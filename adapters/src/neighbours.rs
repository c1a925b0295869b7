//! Which packages have to do with each other.
//!
//! A word in an unrelated package must neither excuse a dead name nor be offered in its place.
//! Otherwise what is found in one package would change with what else the repository holds.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use entailer_logic::{Digest, Name, digest_of};
use rustc_hash::FxHashMap;

use crate::inquiry::{Inquiry, Question};
use crate::listing::Kind;
use crate::role::is_docs_folder;
use crate::{project, uri};

/// The packages that a page may be speaking of. The default has them all.
#[derive(Clone, Default, Hash)]
pub(crate) struct Horizon(Option<(Arc<Packages>, Arc<BTreeSet<usize>>)>);

/// Those below the root, in the order of their folders. Each is known by its position.
#[derive(PartialEq)]
struct Packages {
    all: Vec<Package>,
    by_folder: FxHashMap<Name, usize>,
    /// By the name of the package and that of its folder, in lower case.
    by_name: FxHashMap<String, Vec<usize>>,
    digest: Digest,
}

#[derive(PartialEq)]
struct Package {
    folder: Name,
    /// Its manifest is understood. Otherwise it may depend on anything.
    is_known: bool,
    uses: Vec<usize>,
    used_by: Vec<usize>,
}

impl Horizon {
    /// Its own package, what that depends on and what depends on it, and each that the text names.
    pub fn of(page: &str, text: &str, inquiry: &mut Inquiry) -> Self {
        let mut around = inquiry.listing.descend(uri::split(page).0);
        if !around.any(|(at, folder)| !at.is_empty() && folder.landmarks.package) {
            return Self::default();
        }
        let packages = inquiry.derive((), |inquiry, ()| Arc::new(Packages::find(inquiry)));
        let Some(home) = packages.around(page).next().filter(|&it| packages.all[it].is_known)
        else {
            return Self::default();
        };
        // Many projects have a `server`. A page means none that lies within another project.
        let is_near = |&other: &usize| {
            let outer = packages.around(&packages.all[other].folder).next();
            outer.is_none_or(|outer| uri::is_under(page, &packages.all[outer].folder))
        };
        let lower = text.to_lowercase();
        let words = lower.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
        let named = words.filter_map(|word| packages.by_name.get(word)).flatten().copied();
        let subjects = BTreeSet::from_iter(named.filter(is_near).chain([home]));
        let subjects =
            Vec::from_iter(subjects.into_iter().flat_map(|it| packages.at_and_within(it)));

        let mut seen = packages.reach(&subjects, |package| &package.uses);
        seen.extend(packages.reach(&[home], |package| &package.used_by));
        seen.extend(packages.around(page));
        Self((seen.len() < packages.all.len()).then(|| (Arc::clone(&packages), seen.into())))
    }

    pub fn has(&self, uri: &str) -> bool {
        let Some((packages, seen)) = &self.0 else { return true };
        packages.around(uri).next().is_none_or(|package| seen.contains(&package))
    }

    /// Those of `uris`, which are in order, that are in sight.
    pub fn within(&self, uris: &[Name]) -> Vec<Name> {
        let by_folder =
            uris.chunk_by(|a, b| self.0.is_none() || uri::split(a).0 == uri::split(b).0);
        by_folder.filter(|files| self.has(&files[0])).flatten().cloned().collect()
    }
}

impl Packages {
    fn find(inquiry: &mut Inquiry) -> Self {
        inquiry.questions.push(Question::Landmarks);
        let listing = inquiry.listing;
        let is_package = |(at, kind): &(Name, Kind)| {
            *kind == Kind::Folder
                && !is_docs_folder(uri::split(at).1)
                && listing.folder(at).is_some_and(|folder| folder.landmarks.package)
        };
        let mut folders =
            Vec::from_iter(listing.entries().into_iter().filter(is_package).map(|it| it.0));
        // With its `/`, a folder comes just before those within it.
        folders.sort_by_cached_key(|folder| uri::join(folder, ""));
        let ties = Vec::from_iter(folders.iter().map(|folder| project::ties(folder, inquiry)));

        let (mut by_name, mut providers) =
            <(FxHashMap<_, Vec<_>>, FxHashMap<_, Vec<_>>)>::default();
        for (at, (folder, ties)) in folders.iter().zip(&ties).enumerate() {
            let names = || ties.iter().flat_map(|ties| &ties.names);
            for name in names().chain([folder]) {
                by_name.entry(uri::split(name).1.to_lowercase()).or_default().push(at);
            }
            names().for_each(|name| providers.entry(folded(name)).or_default().push(at));
        }
        let package = |(folder, ties): (&Name, &Option<project::Ties>)| {
            let dependencies = ties.iter().flat_map(|ties| &ties.dependencies);
            let uses = dependencies.filter_map(|it| providers.get(&folded(it))).flatten().copied();
            Package {
                folder: folder.clone(),
                is_known: ties.is_some(),
                uses: uses.collect(),
                used_by: Vec::new(),
            }
        };
        let mut all = Vec::from_iter(folders.iter().zip(&ties).map(package));
        for user in 0..all.len() {
            all[user]
                .uses
                .clone()
                .into_iter()
                .for_each(|provider| all[provider].used_by.push(user));
        }
        let digest = folders.iter().fold(digest_of(""), |digest, folder| digest.with_text(folder));
        Self { all, by_folder: folders.into_iter().zip(0..).collect(), by_name, digest }
    }

    /// Innermost first.
    fn around(&self, uri: &str) -> impl Iterator<Item = usize> {
        uri::ancestors(uri).filter_map(|folder| self.by_folder.get(folder).copied())
    }

    fn at_and_within(&self, package: usize) -> impl Iterator<Item = usize> {
        let folder = &self.all[package].folder;
        let is_within =
            move |&it: &usize| it == package || uri::is_under(&self.all[it].folder, folder);
        (package..self.all.len()).take_while(is_within)
    }

    fn reach(&self, from: &[usize], edges: fn(&Package) -> &Vec<usize>) -> BTreeSet<usize> {
        let (mut seen, mut pending) = (BTreeSet::new(), from.to_vec());
        while let Some(package) = pending.pop() {
            if seen.insert(package) {
                pending.extend(edges(&self.all[package]));
            }
        }
        seen
    }
}

/// With the positions that are seen, the folders are all that a search depends on.
impl Hash for Packages {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

/// Registries take `Foo_bar` and `foo-bar` for one name.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}
