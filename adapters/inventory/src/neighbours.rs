//! Which packages have to do with each other.
//!
//! A word in an unrelated package must neither excuse a dead name nor be offered in its place.
//! Otherwise what is found in one package would change with what else the repository holds.

use std::collections::BTreeSet;
use std::sync::Arc;

use entailer_base::uri::{self, is_docs_folder};
use entailer_logic::Name;
use entailer_workspace::horizon::{Folders, Horizon};
use entailer_workspace::inquiry::Inquiry;
use rustc_hash::FxHashMap;

use crate::manifest;

/// Those below the root, in the order of their folders. Each is known by its position.
#[derive(PartialEq)]
struct Packages {
    all: Vec<Package>,
    folders: Arc<Folders>,
    /// By the name of the package and that of its folder, in lower case.
    by_name: FxHashMap<String, Vec<usize>>,
}

#[derive(PartialEq)]
struct Package {
    folder: Name,
    /// Its manifest is understood. Otherwise it may depend on anything.
    is_known: bool,
    uses: Vec<usize>,
    used_by: Vec<usize>,
}

/// Keeps in sight the page's own package, what that depends on and what depends on it, and each
/// that the text names.
pub fn look_from(page: &str, text: &str, inquiry: &mut Inquiry) {
    let horizon = horizon(page, text, inquiry);
    inquiry.narrow_to(horizon);
}

fn horizon(page: &str, text: &str, inquiry: &mut Inquiry) -> Horizon {
    if !inquiry
        .landmarks_above(page)
        .any(|(at, landmarks)| !at.is_empty() && landmarks.is_a_project())
    {
        return Horizon::default();
    }
    let packages = inquiry.derive_for_all((), |inquiry, ()| Arc::new(Packages::find(inquiry)));
    let Some(home) = packages.folders.around(page).next().filter(|&it| packages.all[it].is_known)
    else {
        return Horizon::default();
    };
    // Many projects have a `server`. A page means none that lies within another project.
    let is_near = |&other: &usize| {
        let outer = packages.folders.around(&packages.all[other].folder).next();
        outer.is_none_or(|outer| uri::is_under(page, &packages.all[outer].folder))
    };
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
    let names = FxHashMap::from_iter(words.filter_map(|word| packages.by_name.get_key_value(word)));
    let named = names.values().flat_map(|all| {
        nearest(page, all.iter().copied().filter(is_near), |it| &packages.all[it].folder)
    });
    let subjects = BTreeSet::from_iter(named.chain([home]));
    let subjects = Vec::from_iter(subjects.into_iter().flat_map(|it| packages.at_and_within(it)));

    let mut seen = packages.reach(&subjects, |package| &package.uses);
    seen.extend(packages.reach(&[home], |package| &package.used_by));
    seen.extend(packages.folders.around(page));
    Horizon::new(&packages.folders, &seen)
}

impl Packages {
    fn find(inquiry: &mut Inquiry) -> Self {
        let mut folders = inquiry.derive((), |inquiry, ()| inquiry.packages());
        folders.retain(|at| !is_docs_folder(uri::split(at).1));
        // With its `/`, a folder comes just before those within it.
        folders.sort_by_cached_key(|folder| uri::join(folder, ""));
        let found = Vec::from_iter(folders.iter().map(|at| manifest::Package::all_in(at, inquiry)));

        let (mut by_name, mut providers) =
            <(FxHashMap<_, Vec<_>>, FxHashMap<_, Vec<_>>)>::default();
        for (at, (folder, found)) in folders.iter().zip(&found).enumerate() {
            let names = || found.iter().flat_map(|it| &it.manifest.name);
            for name in names().chain([folder]) {
                by_name.entry(uri::split(name).1.to_lowercase()).or_default().push(at);
            }
            names().for_each(|name| providers.entry(folded(name)).or_default().push(at));
        }
        let package = |(folder, found): (&Name, &Vec<manifest::Package>)| {
            let dependencies = found.iter().flat_map(|it| &it.manifest.dependencies);
            let providers = dependencies.filter_map(|it| providers.get(&folded(&it.name)));
            let uses = providers
                .flat_map(|all| nearest(folder, all.iter().copied(), |it| &folders[it]))
                .collect();
            let is_a_build = inquiry.landmarks(folder).build;
            let (folder, is_known) = (folder.clone(), is_a_build || !found.is_empty());
            Package { folder, is_known, uses, used_by: Vec::new() }
        };
        let mut all = Vec::from_iter(folders.iter().zip(&found).map(package));
        for user in 0..all.len() {
            all[user]
                .uses
                .clone()
                .into_iter()
                .for_each(|provider| all[provider].used_by.push(user));
        }
        Self { all, folders: Arc::new(Folders::new(folders)), by_name }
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

/// Registries take `Foo_bar` and `foo-bar` for one name.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// Of packages with one name, those that share most of their way with `uri`.
fn nearest<'a>(
    uri: &str,
    namesakes: impl Iterator<Item = usize>,
    folder: impl Fn(usize) -> &'a Name,
) -> Vec<usize> {
    let shared = |it| folder(it).split('/').zip(uri.split('/')).take_while(|(a, b)| a == b).count();
    let all = Vec::from_iter(namesakes.map(|it| (shared(it), it)));
    let most = all.iter().map(|it| it.0).max();
    all.into_iter().filter(|it| Some(it.0) == most).map(|it| it.1).collect()
}
