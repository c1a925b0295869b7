//! How a sample gets at the tree: by an import, from an earlier sample, or by a bare name.

use std::sync::Arc;

use entailer_base::uri;
use entailer_code::Language;
use entailer_code::module::{Definition, Module, ReferenceId, Request};
use entailer_facts::code::Kind;
use entailer_logic::Name;

use super::{Meaning, Typer};
use crate::exports::Origin;
use crate::owner::Closure;
use crate::project::Project;
use crate::symbols::requests::{self, Target};
use crate::symbols::slice::Spot;
use crate::symbols::{glance, presence, sources};

impl Typer<'_, '_> {
    pub(super) fn is_sample(&self, module: &Arc<Module>) -> bool {
        module.uri.strip_prefix(self.page).is_some_and(|it| it.starts_with('#'))
    }

    pub fn origin(&mut self, language: Language, package: &Name) -> Option<&mut Origin> {
        let find = || Origin::find(self.page, language, package, self.slicer.inquiry);
        self.origins.entry((language, package.clone())).or_insert_with(find).as_mut()
    }

    /// Only a package that the tree publishes counts. Any other path is the reader's.
    pub(super) fn imported(&mut self, sample: &Module, request: &Request) -> Meaning {
        let (package, is_a_guess) = match request {
            Request::Python(path) | Request::PythonInnermost(path) => {
                (path.split('.').next().unwrap_or(path).into(), false)
            }
            Request::PythonSubmodule(path) => (path.split('.').next().unwrap_or(path).into(), true),
            Request::Script(path) | Request::Go(path) => (path.clone(), false),
            Request::RustCrate(name) => (name.clone(), true),
            Request::Declarer(path) => {
                let target = requests::resolve(self.slicer.inquiry, &sample.uri, request);
                // What such a file lacks is no type of it, and a bare name may be a dependency's.
                return self.arrive(target).at_most(Closure::Closed.local_if(!path.contains('.')));
            }
            _ => return Meaning::unknown(),
        };
        let origin = Language::of(&sample.uri).and_then(|it| self.origin(it, &package));
        let Some(folder) = origin.map(|it| it.folder.clone()) else {
            return if is_a_guess { Meaning::default() } else { Meaning::unknown() };
        };
        let inquiry = &mut *self.slicer.inquiry;
        let target = match request {
            Request::Script(specifier) => match requests::published(inquiry, specifier) {
                Some(target @ Target::Inside { .. }) => target,
                // A path within the package may be built from anything.
                _ if specifier.matches('/').count() > usize::from(specifier.starts_with('@')) => {
                    return Meaning::unknown();
                }
                _ => Target::Unknown,
            },
            // From beside the package, since an example may have a namesake of it.
            Request::Go(_) | Request::RustCrate(_) => {
                requests::resolve(inquiry, &uri::join(&folder, "_"), request)
            }
            _ => requests::resolve(inquiry, &folder, request),
        };
        let meaning = self.arrive(target);
        Meaning { package: Some(package).filter(|_| !meaning.is_nothing()), ..meaning }
    }

    /// A name that the sample at this position does not declare.
    pub(super) fn free(&mut self, at: usize, name: &Name, found: ReferenceId) -> Meaning {
        let sample = self.samples[at].clone();
        let direct = self.meaning(&sample, found);
        if !direct.things.is_empty() || direct.package.is_some() {
            return direct;
        }
        let language = family(&sample);
        for earlier in Vec::from_iter(
            self.samples[..at].iter().rev().filter(|it| family(it) == language).cloned(),
        ) {
            let mut bindings =
                earlier.bindings.iter().filter(|it| it.within.is_none() && it.name == *name);
            let Some(binding) = bindings.next_back() else { continue };
            let meaning = self.meaning(&earlier, binding.value);
            // The reader knows from the prose whether `client` is still the same one.
            let is_variable = meaning.things.iter().any(|it| it.is_instance);
            return meaning.at_most(Closure::Closed.local_if(is_variable));
        }
        for star in &sample.stars {
            let source = self.meaning(&sample, star.source);
            if self.has(&source, name) {
                return self.select(&source, name, None);
            }
        }
        language.map_or_else(Meaning::unknown, |it| self.unimported(&sample, it, name))
    }

    /// The project's own package, or a type that it declares once.
    fn unimported(&mut self, sample: &Module, language: Language, name: &Name) -> Meaning {
        if name.starts_with(char::is_uppercase) {
            return self.type_called(name, Some(language)).at_most(Closure::Local);
        }
        let request = match language {
            Language::Python => Request::Python(name.clone()),
            Language::Go => match requests::go_package_called(self.slicer.inquiry, self.page, name)
            {
                Some(path) => Request::Go(path),
                None => return Meaning::unknown(),
            },
            _ => return Meaning::unknown(),
        };
        self.imported(sample, &request).at_most(Closure::Local)
    }

    /// The one type of this name in the product that the page is about.
    pub fn type_called(&mut self, name: &str, language: Option<Language>) -> Meaning {
        let files = presence::declarers_of_type(self.slicer.inquiry, name);
        self.only(files, name, language, Kind::is_type)
    }

    pub fn function_called(&mut self, name: &str) -> Meaning {
        let inquiry = &mut *self.slicer.inquiry;
        let mut files = inquiry.holders(name);
        files.retain(|it| {
            sources::is_product(inquiry, it)
                && inquiry.text_passes(it, |text| glance::declares(text, name))
        });
        self.only(files, name, None, |it| it == Kind::Function)
    }

    fn only(
        &mut self,
        mut files: Vec<Name>,
        name: &str,
        language: Option<Language>,
        is_wanted: fn(Kind) -> bool,
    ) -> Meaning {
        const MOST_FILES: usize = 4;
        let folder = Project::folder_of(self.page, self.slicer.inquiry);
        files.retain(|it| {
            uri::is_under(it, folder)
                && language
                    .is_none_or(|wanted| Language::of(it).map(as_family) == Some(as_family(wanted)))
        });
        // Where JavaScript is described apart, the description is what users see.
        if files.iter().any(|it| it.contains(".d.")) {
            files.retain(|it| it.contains(".d."));
        }
        let mut found = Vec::new();
        for module in files.iter().take(MOST_FILES).filter_map(|it| self.slicer.module(it)) {
            let is_at_the_top = |it: &Definition| {
                it.owner.is_none()
                    && it.parent.is_none_or(|it| module.definition(it).kind == Kind::Module)
            };
            let all = module
                .each_definition()
                .filter(|(_, it)| it.name == name && is_wanted(it.kind) && is_at_the_top(it));
            found.extend(all.map(|(id, _)| Spot::Definition(module.clone(), id)));
        }
        found
            .pop()
            .filter(|_| found.is_empty() && files.len() <= MOST_FILES)
            .map_or_else(Meaning::unknown, Meaning::of)
    }
}

fn as_family(language: Language) -> Language {
    if language.is_script() { Language::TypeScript } else { language }
}

fn family(sample: &Module) -> Option<Language> {
    Language::of(&sample.uri).map(as_family)
}

impl Typer<'_, '_> {
    /// The Python package of this name, if the tree has it.
    pub fn package(&mut self, name: &str) -> Meaning {
        let sample = Module { uri: format!("{}#.py", self.page).into(), ..Module::default() };
        self.imported(&sample, &Request::Python(name.into()))
    }
}
