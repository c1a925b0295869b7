//! A manifest in its place in the tree: what it inherits, and which packages stand around it.

use std::sync::Arc;

use entailer_base::uri;
use entailer_base::uri::is_docs_folder;
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

use super::Dependency;
use super::{Cited, Ecosystem, Field, Loaded, Manifest, Terms, Version};

#[derive(Clone)]
pub struct Package {
    pub uri: Name,
    pub ecosystem: Ecosystem,
    pub manifest: Arc<Manifest>,
}

impl Package {
    /// `None` if no manifest is there, and an error if it is broken.
    pub fn at(uri: &str, inquiry: &mut Inquiry) -> Option<Result<Self, String>> {
        let ecosystem = Ecosystem::of_manifest(uri::split(uri).1)?;
        Some(match &inquiry.parsed::<Loaded>(uri)?.0 {
            Ok(manifest) => Ok(Self { uri: uri.into(), ecosystem, manifest: manifest.clone() }),
            Err(malformed) => Err(malformed.to_string()),
        })
    }

    /// Of several, the first that names the package: a `pyproject.toml` may only set up tools.
    fn manifest_in(folder: &str, ecosystem: Ecosystem, inquiry: &mut Inquiry) -> Option<Name> {
        inquiry.derive_for_all((Name::from(folder), ecosystem), |inquiry, (folder, ecosystem)| {
            let mut uris =
                Vec::from_iter(ecosystem.manifests().iter().map(|it| uri::join(folder, it)));
            if ecosystem.manifest().starts_with('.') {
                uris = inquiry.ending_in(folder, &ecosystem.manifest()[1..]);
            }
            uris.retain(|it| inquiry.kind(it).is_some());
            let named = uris.iter().position(
                |it| !matches!(Self::at(it, inquiry), Some(Ok(it)) if it.manifest.name.is_none()),
            );
            uris.get(named.unwrap_or(0)).cloned()
        })
    }

    pub fn all_in(folder: &str, inquiry: &mut Inquiry) -> Vec<Self> {
        let uris = Vec::from_iter(
            Ecosystem::ALL.into_iter().filter_map(|it| Self::manifest_in(folder, it, inquiry)),
        );
        uris.iter().filter_map(|uri| Self::at(uri, inquiry)?.ok()).collect()
    }

    /// As [`Self::at`], for a claim that cannot be decided without it.
    pub fn needed(uri: &str, inquiry: &mut Inquiry) -> Option<Result<Self, ()>> {
        inquiry.kind(uri)?;
        let package = Self::at(uri, inquiry).or_else(|| inquiry.why_unread(uri).map(Err))?;
        Some(package.map_err(|reason| inquiry.lacks(uri, reason)))
    }

    pub fn all_needed_in(folder: &str, inquiry: &mut Inquiry) -> Vec<Self> {
        let uris = Vec::from_iter(
            Ecosystem::ALL.into_iter().filter_map(|it| Self::manifest_in(folder, it, inquiry)),
        );
        uris.iter().filter_map(|uri| Self::needed(uri, inquiry)?.ok()).collect()
    }

    /// The package that the page at `uri` is about. A broken manifest hides those above it.
    pub fn around(uri: &str, ecosystem: Ecosystem, inquiry: &mut Inquiry) -> Option<Self> {
        let mut folders = uri::ancestors(uri).filter(|at| !is_docs_folder(uri::split(at).1));
        folders
            .find_map(|at| Self::needed(&Self::manifest_in(at, ecosystem, inquiry)?, inquiry))?
            .ok()
    }

    /// The project's own packages under `folder`, without fixtures, examples and templates.
    pub fn under(folder: &str, ecosystem: Ecosystem, inquiry: &mut Inquiry) -> Vec<Self> {
        let folders = match ecosystem.manifest().starts_with('.') {
            true => inquiry.packages(),
            false => ecosystem
                .manifests()
                .iter()
                .flat_map(|it| inquiry.called(it))
                .map(|it| uri::split(&it).0.into())
                .collect(),
        };
        let folders = std::collections::BTreeSet::from_iter(folders);
        let mut uris = Vec::from_iter(
            folders.iter().filter_map(|it| Self::manifest_in(it, ecosystem, inquiry)),
        );
        uris.retain(|uri| uri::is_under(uri, folder) && inquiry.is_of_the_project(uri));
        uris.iter().filter_map(|uri| Self::at(uri, inquiry)?.ok()).collect()
    }

    pub fn folder(&self) -> &str {
        uri::split(&self.uri).0
    }

    /// Its full name, and that name without a scope, a host or a major version.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let name = self.manifest.name.as_deref();
        name.into_iter()
            .chain(name.and_then(|name| name.rsplit('/').find(|it| !uri::is_major_version(it))))
    }

    pub fn floor(&self, inquiry: &mut Inquiry) -> Option<Cited<Version>> {
        self.term(|terms| &terms.floor, inquiry)
    }

    pub fn licence(&self, inquiry: &mut Inquiry) -> Option<Cited<Name>> {
        self.term(|terms| &terms.licence, inquiry)
    }

    /// By their real names.
    pub fn dependencies(&self, inquiry: &mut Inquiry) -> Vec<Dependency> {
        let workspace = self.workspace(inquiry);
        let mut all = self.manifest.dependencies.clone();
        for (alias, real) in workspace.iter().flat_map(|it| &it.manifest.renames) {
            all.iter_mut().filter(|it| it.name == *alias).for_each(|it| it.name.clone_from(real));
        }
        all
    }

    fn workspace(&self, inquiry: &mut Inquiry) -> Option<Self> {
        let named = self.manifest.workspace.as_ref().and_then(|it| uri::resolve(self.folder(), it));
        let start = named.map_or(self.uri.clone(), |it| uri::join(&it, "_"));
        let mut above = uri::ancestors(&start)
            .filter_map(|at| Self::at(&uri::join(at, self.ecosystem.manifest()), inquiry));
        above.find(|it| it.as_ref().ok().is_none_or(|it| it.manifest.is_workspace))?.ok()
    }

    fn term<T: Clone>(
        &self,
        pick: fn(&Terms) -> &Field<T>,
        inquiry: &mut Inquiry,
    ) -> Option<Cited<T>> {
        let workspace = match pick(&self.manifest.own) {
            Field::Given(cited) => return Some(cited.clone()),
            Field::Missing if self.manifest.name.is_some() => return None,
            // A workspace that is no package speaks through what its members share.
            Field::Missing => self.clone(),
            Field::Inherited => self.workspace(inquiry)?,
        };
        match pick(&workspace.manifest.shared) {
            Field::Given(cited) => Some(cited.clone()),
            Field::Missing | Field::Inherited => None,
        }
    }
}
