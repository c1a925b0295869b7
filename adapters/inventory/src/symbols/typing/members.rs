//! The members of modules and types, and whether there can be more.

use std::sync::Arc;

use entailer_base::uri;
use entailer_code::Language;
use entailer_code::module::{Base, DefinitionId, Module, Request, WHOLE};
use entailer_facts::code::{Kind, Reach};
use entailer_logic::Name;

use super::{Meaning, Thing, Typer};
use crate::exports::makes_up_names;
use crate::owner::{Closure, Owner};
use crate::symbols::requests;
use crate::symbols::slice::Spot;
use crate::symbols::sources::FIRST_LINE;

/// No type has more, and a cycle of bases has no end.
const MOST_ANCESTORS: usize = 64;

/// A type or an object, and its ancestors, nearest first.
pub(super) struct Lineage {
    pub types: Vec<(Arc<Module>, DefinitionId)>,
    /// The last names of the bases that are from outside the tree, or unknown.
    pub foreign: Vec<Name>,
}

impl Typer<'_, '_> {
    /// In Rust `is_field` tells a field from a method of the same name.
    pub(super) fn select(&mut self, of: &Meaning, name: &str, is_field: Option<bool>) -> Meaning {
        let mut found = Vec::new();
        for thing in &of.things {
            found.extend(match (&thing.spot, is_field) {
                (Spot::Definition(module, id), Some(_)) if thing.is_instance => self
                    .declared(module, *id, name, is_field)
                    .into_iter()
                    .map(|(module, id)| self.definition(&module, id))
                    .collect(),
                _ => Vec::from_iter(self.member(thing, name)),
            });
        }
        let is_missing = found.is_empty();
        let meaning: Meaning =
            if is_missing { Meaning::unknown() } else { found.into_iter().collect() };
        let is_module = meaning.things.iter().any(|it| it.spot.kind() == Kind::Module);
        // A Rust path cannot show where its modules end.
        let stays_within = is_module
            || name == "default"
            || is_missing && of.things.is_empty() && is_field.is_some();
        Meaning {
            package: of.package.clone().filter(|_| stays_within),
            ..meaning.at_most(of.closure)
        }
    }

    pub fn has(&mut self, of: &Meaning, name: &str) -> bool {
        of.things.iter().any(|it| self.member(it, name).is_some())
    }

    /// `None` if it is not seen to have one.
    pub(super) fn member(&mut self, of: &Thing, name: &str) -> Option<Meaning> {
        let key = match &of.spot {
            Spot::Scope(scope) => (scope.clone(), None, name.into()),
            Spot::Definition(module, id) => (module.uri.clone(), Some(*id), name.into()),
        };
        if !self.members.contains_key(&key) {
            self.members.insert(key.clone(), Meaning::default());
            let meaning = self.deeper(|typer| match &of.spot {
                Spot::Definition(module, id) if of.spot.kind() != Kind::Module => {
                    let all = typer.declared(module, *id, name, None);
                    all.iter().map(|(module, id)| typer.definition(module, *id)).collect()
                }
                spot => typer.export(spot, name),
            });
            self.members.insert(key.clone(), meaning);
        }
        self.members.get(&key).filter(|it| !it.is_nothing()).cloned()
    }

    /// The definitions of a member in the nearest type that has any.
    pub(super) fn declared(
        &mut self,
        home: &Arc<Module>,
        id: DefinitionId,
        name: &str,
        is_field: Option<bool>,
    ) -> Vec<(Arc<Module>, DefinitionId)> {
        for (home, holder) in self.lineage(home, id).types {
            let mut found = Vec::new();
            for module in self.slicer.companions(&home, holder, name) {
                let all = module.members_of(&home, holder);
                let all = all.filter(|(_, it)| {
                    it.name == name && is_field.is_none_or(|is| is == (it.kind == Kind::Field))
                });
                found.extend(all.map(|(id, _)| (module.clone(), id)));
            }
            // In Go an embedded type is also a field, by its own name.
            if found.is_empty() && home.uri.ends_with(".go") && home.definition(holder).name == name
            {
                found.push((home, holder));
            }
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    pub(super) fn lineage(&mut self, home: &Arc<Module>, id: DefinitionId) -> Lineage {
        let mut lineage = Lineage { types: vec![(home.clone(), id)], foreign: Vec::new() };
        let mut next = 0;
        while let Some((home, id)) =
            lineage.types.get(next).cloned().filter(|_| next < MOST_ANCESTORS)
        {
            next += 1;
            let name = &home.definition(id).name;
            for module in self.slicer.companions(&home, id, name) {
                for base in
                    module.bases.iter().filter(|it| module.last_name(it.subject) == Some(name))
                {
                    let meaning = self.meaning(&module, base.base).instance();
                    if meaning.closure == Closure::Open && !adds_nothing(&module, base) {
                        lineage
                            .foreign
                            .push(module.last_name(base.base).cloned().unwrap_or_default());
                    }
                    for thing in meaning.things {
                        let Spot::Definition(module, id) = thing.spot else { continue };
                        if !lineage.types.iter().any(|it| it.1 == id && it.0.uri == module.uri) {
                            lineage.types.push((module, id));
                        }
                    }
                }
            }
        }
        lineage
    }

    fn export(&mut self, of: &Spot, name: &str) -> Meaning {
        let (modules, within) = self.slicer.parts(of, name);
        let mut found = Vec::new();
        for module in &modules {
            let all = module.bindings.iter().filter(|it| it.within == within && it.name == name);
            // What a declaration file has in a namespace is exported without a word.
            let is_ambient = within.is_some() && module.uri.contains(".d.");
            for binding in all.filter(|it| it.reach > Reach::File || is_ambient) {
                found.push(
                    Some(self.meaning(module, binding.value))
                        .filter(|it| !it.is_nothing())
                        .unwrap_or_else(Meaning::unknown),
                );
            }
        }
        for module in
            modules.iter().filter(|_| found.is_empty() && name != WHOLE).collect::<Vec<_>>()
        {
            for star in module.stars.iter().filter(|it| it.within == within) {
                let source = self.meaning(module, star.source);
                found.extend(source.things.iter().filter_map(|it| self.member(it, name)));
            }
        }
        if let (Spot::Scope(scope), true) = (of, found.is_empty())
            && let Some(folder) = python_folder(scope)
        {
            let request = Request::PythonSubmodule(format!(".{name}").into());
            let target =
                requests::resolve(self.slicer.inquiry, &uri::join(folder, "__init__.py"), &request);
            found.push(self.arrive(target));
        }
        found.into_iter().collect()
    }

    /// What it does have, for a name that it is not seen to have.
    pub fn owner(&mut self, of: &Meaning, lacking: &str) -> Option<Owner> {
        let mut owners = Vec::from_iter(of.things.iter().map(|it| match &it.spot {
            Spot::Definition(module, id) if it.spot.kind() != Kind::Module => {
                self.type_as_owner(module, *id, it.is_instance, of.closure < Closure::Closed)
            }
            spot => self.module_as_owner(spot, 0),
        }));
        owners.sort_by_key(|it| std::cmp::Reverse(it.members.len()));
        let mut owner = owners.into_iter().reduce(|mut sum, it| {
            sum.members.extend(it.members);
            Owner { closure: sum.closure.min(it.closure), ..sum }
        })?;
        let is_hidden = self.slicer.is_cut || self.slicer.spoils(lacking).is_some();
        owner.closure = owner.closure.min(of.closure).open_if(is_hidden);
        owner.members.retain(|it| {
            !it.starts_with(['_', '#'])
                && !matches!(&**it, "constructor" | "default" | "self" | "super" | "crate" | WHOLE)
        });
        Some(owner)
    }

    /// An instance `is_declared` if it is only said to be of the type, and was not seen to be made.
    fn type_as_owner(
        &mut self,
        home: &Arc<Module>,
        id: DefinitionId,
        is_instance: bool,
        is_declared: bool,
    ) -> Owner {
        let definition = home.definition(id);
        let Lineage { types, foreign } = self.lineage(home, id);
        let mut closure =
            Closure::Closed.open_if(!foreign.is_empty() || !definition.kind.is_type());
        // What is abstract is always an instance of some other class.
        let is_abstract =
            |it: &Base| matches!(home.last_name(it.base).map(|it| &**it), Some("ABC" | "Protocol"));
        closure = closure.open_if(
            is_instance
                && home.uri.ends_with(".php")
                && is_declared
                && definition.kind == Kind::Interface,
        );
        closure = closure.open_if(
            is_instance
                && types.iter().any(|(module, id)| {
                    let name = Some(&module.definition(*id).name);
                    module.uri == home.uri
                        && home
                            .bases
                            .iter()
                            .any(|it| home.last_name(it.subject) == name && is_abstract(it))
                })
                && is_declared,
        );
        let mut members = Vec::new();
        for (home, holder) in &types {
            let it = home.definition(*holder);
            closure = closure.open_if(!it.is_complete || it.is_spoilt || self.is_sample(home));
            for module in self.additions(home, *holder) {
                members.extend(module.members_of(home, *holder).map(|(_, it)| it.name.clone()));
            }
        }
        closure = match Language::of(&home.uri) {
            // Any trait that is in scope may add a method.
            Some(Language::Rust) => closure.local_if(true),
            Some(Language::Go | Language::Java) => closure,
            // Every object has a hundred methods, and any file may add more.
            Some(Language::Ruby) => Closure::Open,
            Some(Language::Python) => {
                closure.local_if(!is_instance || definition.kind != Kind::Class)
            }
            // A declaration file may lag, and the rest have extensions, macros or assignments.
            _ => closure.local_if(!home.uri.ends_with(".ts") || home.uri.contains(".d.")),
        };
        Owner {
            name: definition.name.clone(),
            place: Some((home.uri.clone(), definition.span)),
            members,
            closure,
        }
    }

    /// Every file that may give a type a member.
    fn additions(&mut self, home: &Arc<Module>, id: DefinitionId) -> Vec<Arc<Module>> {
        let name = &home.definition(id).name;
        if !home.uri.ends_with(".go") {
            return self.slicer.companions(home, id, name);
        }
        let mut files = requests::files_of(self.slicer.inquiry, &home.scope);
        let receiver = format!("{name}) ");
        files.retain(|it| {
            *it == home.uri || self.slicer.inquiry.text_passes(it, |text| text.contains(&receiver))
        });
        files.iter().filter_map(|it| self.slicer.module(it)).collect()
    }

    fn module_as_owner(&mut self, of: &Spot, depth: usize) -> Owner {
        const MOST_STARS: usize = 6;
        let (name, files, within) = match of {
            Spot::Scope(scope) => {
                (module_name(scope), requests::files_of(self.slicer.inquiry, scope), None)
            }
            Spot::Definition(module, id) => {
                (module.definition(*id).name.clone(), vec![module.uri.clone()], Some(*id))
            }
        };
        let place = files.first().map(|it| (it.clone(), FIRST_LINE));
        let mut owner = Owner {
            name,
            place,
            closure: Closure::Closed.open_if(files.is_empty() || depth > MOST_STARS),
            members: Vec::new(),
        };
        for file in files.iter().filter(|_| depth <= MOST_STARS) {
            let Some(module) = self.slicer.module(file) else {
                owner.closure = Closure::Open;
                continue;
            };
            let is_open = self.slicer.inquiry.text_passes(file, |text| makes_up_names(file, text));
            // Macros have no module, and what JavaScript exports may be put together as it runs.
            let is_loose =
                !file.ends_with(".go") && !file.ends_with(".py") && !file.ends_with(".ts")
                    || file.contains(".d.");
            owner.closure = owner.closure.open_if(is_open).local_if(is_loose);
            let least = if file.ends_with(".go") { Reach::Starred } else { Reach::Named };
            let bindings =
                module.bindings.iter().filter(|it| it.within == within && it.reach >= least);
            owner.members.extend(bindings.map(|it| it.name.clone()));
            for star in
                module.stars.iter().filter(|it| it.within == within && !file.ends_with(".go"))
            {
                let source = self.meaning(&module, star.source);
                owner.closure = owner.closure.min(source.closure);
                for thing in source.things.iter().filter(|it| it.spot.kind() == Kind::Module) {
                    let other = self.module_as_owner(&thing.spot, depth + 1);
                    owner.members.extend(other.members);
                    owner.closure = owner.closure.min(other.closure);
                }
            }
        }
        if let Some(folder) = files.first().and_then(|it| python_folder(it)) {
            let entries = self.slicer.inquiry.entries(folder);
            let names = entries.iter().map(|(it, _)| uri::split(it).1);
            let is_compiled =
                names.clone().any(|it| uri::has_extension(it, &["pyx", "pyi", "so", "c"]));
            owner.closure = owner.closure.local_if(is_compiled);
            owner.members.extend(
                names
                    .map(|it| it.trim_end_matches(".py"))
                    .filter(|it| !it.contains('.'))
                    .map(Name::from),
            );
        }
        owner.members.sort_unstable();
        owner.members.dedup();
        owner
    }
}

/// Python's `Exception` and `Enum` are plain to a claim about methods, but do have members.
fn adds_nothing(module: &Module, base: &Base) -> bool {
    let name = module.last_name(base.base).map(|it| &**it);
    base.is_plain
        && (module.uri.ends_with(".rs")
            || !matches!(name, Some("Enum" | "Exception" | "Error" | "NamedTuple" | "TypedDict")))
}

/// The folder of a package, or of a namespace.
fn python_folder(scope: &str) -> Option<&str> {
    let (folder, name) = uri::split(scope);
    if name.starts_with("__init__.py") {
        Some(folder)
    } else {
        Some(scope).filter(|_| !name.is_empty() && !name.contains('.'))
    }
}

fn module_name(scope: &str) -> Name {
    let is_head = |it: &&str| matches!(*it, "" | "__init__" | "index" | "mod" | "lib" | "src");
    let mut names = scope.rsplit('/').map(|it| it.split('.').next().unwrap_or(it));
    names.find(|it| !is_head(it)).unwrap_or_default().into()
}
