//! What the subject of a relation calls, imports and inherits from.

use std::collections::BTreeSet;
use std::sync::Arc;

use entailer_code::Language;
use entailer_code::module::{DefinitionId, Import, Module, Reference, ReferenceId, Request};
use entailer_facts::code::{Fact, Id, Kind, Purpose, Usage};
use entailer_logic::Name;

use super::{Found, Slicer, Spot, definition_id, id_in, reference_id};
use crate::symbols::requests;

impl Slicer<'_, '_> {
    /// Notes each definition of the files that an object stands for. The error is an unread one.
    pub fn outline(&mut self, object: &Found) -> Result<BTreeSet<Name>, Name> {
        let mut names = BTreeSet::new();
        for file in &object.files {
            let module = self.module(file).ok_or_else(|| file.clone())?;
            for (id, definition) in module.each_definition() {
                self.definition(&module, id);
                names.insert(definition.name.clone());
            }
        }
        Ok(names)
    }

    /// `wanted` has the names of the methods that the claim is about.
    pub fn calls(&mut self, subject: &Found, wanted: &BTreeSet<Name>) {
        if let Some(module) = subject.file().and_then(|file| self.module(file)) {
            self.note(Fact::Read { body: subject.id });
            self.sites(&module, subject.id, wanted, |_| true);
        }
        for spot in &subject.spots {
            let Spot::Definition(module, id) = spot else { continue };
            let (definition, body) = (module.definition(*id), definition_id(module, *id));
            if definition.kind == Kind::Function && definition.is_complete {
                self.note(Fact::Read { body });
            }
            let is_part = |inner: DefinitionId| {
                let owner = module.definition(inner).owner.filter(|_| definition.kind.is_type());
                inner == *id || owner.and_then(|it| module.last_name(it)) == Some(&definition.name)
            };
            self.sites(module, body, wanted, |caller| module.lineage(caller).any(is_part));
        }
    }

    fn sites(
        &mut self,
        module: &Arc<Module>,
        body: Id,
        wanted: &BTreeSet<Name>,
        is_within: impl Fn(Option<DefinitionId>) -> bool,
    ) {
        let mut methods = BTreeSet::new();
        for (at, site) in module.sites.iter().enumerate().filter(|(_, it)| is_within(it.caller)) {
            let (id, callee) = (id_in(module, "site", at), reference_id(module, site.callee));
            self.place(id, &module.uri, site.span);
            self.note(Fact::Site { id, body, usage: site.usage, callee });
            for spot in self.follow(module, site.callee) {
                let Spot::Definition(home, at) = &spot else { continue };
                let definition = home.definition(*at);
                if definition.kind == Kind::Class && site.usage != Usage::Value {
                    self.ancestors(home, *at);
                }
                let class = definition.parent.filter(|&it| home.definition(it).kind == Kind::Class);
                methods.extend(class.and(wanted.get(&definition.name)));
            }
        }
        for name in methods {
            self.namesakes(name, |language| !matches!(language, Language::Go | Language::Rust));
        }
    }

    pub fn lineage(&mut self, found: &Found) {
        for spot in found.spots.iter().filter(|spot| spot.kind().is_type()) {
            let Spot::Definition(module, id) = spot else { continue };
            self.ancestors(module, *id);
            // A macro may implement a trait for it in any file that names it.
            let name = &module.definition(*id).name;
            for module in &found.holders {
                self.bases(module, |subject| module.last_name(subject) == Some(name));
            }
        }
    }

    /// Notes where a trait is implemented for any type at all.
    pub fn blankets(&mut self, object: &Found) {
        for module in &object.holders {
            self.bases(module, |subject| subject == ReferenceId::UNKNOWN);
        }
    }

    /// Notes the imports of a file, and the re-exports that they lead on to.
    pub fn imports(&mut self, subject: &Found) -> Option<Arc<Module>> {
        let first = self.module(subject.file()?)?;
        self.note(Fact::Read { body: subject.id });
        let mut seen = BTreeSet::from([first.uri.clone()]);
        let mut pending = vec![first.clone()];
        while let Some(module) = pending.pop() {
            let counts = |it: &Import| module.uri == first.uri || it.purpose == Purpose::Reexport;
            for (at, import) in module.imports.iter().enumerate().filter(|(_, it)| counts(it)) {
                let id = id_in(&module, "import", at);
                self.place(id, &module.uri, import.span);
                self.note(Fact::Import {
                    id,
                    file: module.uri.clone(),
                    source: reference_id(&module, import.source),
                    item: reference_id(&module, import.item),
                    purpose: import.purpose,
                    written: specifier(&module, import.source).replace('/', ".").into(),
                });
                self.follow(&module, import.item);
                let files = self.imported_files(&module, import.source).unwrap_or_default();
                // Go re-exports nothing.
                let new = files.iter().filter(|file| {
                    Language::of(file).is_some_and(|it| it != Language::Go)
                        && seen.insert((*file).clone())
                });
                pending.extend(new.filter_map(|file| self.module(file)));
            }
        }
        Some(first)
    }

    /// The files of the last module on the path of an import, if that is in the tree.
    pub fn imported_files(
        &mut self,
        module: &Arc<Module>,
        source: ReferenceId,
    ) -> Option<Vec<Name>> {
        let mut spots = self.follow(module, source);
        spots.retain(|spot| spot.kind() == Kind::Module);
        if spots.is_empty() {
            let Reference::Member(of, _) = module.reference(source) else { return None };
            return self.imported_files(module, *of);
        }
        let files = spots.into_iter().flat_map(|spot| match spot {
            Spot::Scope(scope) => requests::files_of(self.inquiry, &scope),
            Spot::Definition(module, _) => vec![module.uri.clone()],
        });
        Some(files.collect())
    }
}

/// The module that an import asks for, as it is written.
pub fn specifier(module: &Module, source: ReferenceId) -> String {
    match module.reference(source) {
        Reference::Request(id) => match module.request(*id) {
            Request::Python(path) | Request::Script(path) | Request::Go(path) => path.to_string(),
            Request::PythonInnermost(path) => requests::python_parent(path).to_owned(),
            Request::RustRoot => "crate".to_owned(),
            Request::RustParent => "super".to_owned(),
            _ => String::new(),
        },
        Reference::Free { name, .. } => name.to_string(),
        Reference::Member(of, name) => format!("{}::{name}", specifier(module, *of)),
        _ => String::new(),
    }
}
