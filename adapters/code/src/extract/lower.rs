//! Looks up every name, and keeps one copy of each reference that is then needed.

use entailer_facts::code::{Kind, Usage};
use entailer_logic::Name;
use rustc_hash::FxHashMap;

use super::builder::{Builder, Draft, Expression, UNKNOWN};
use super::scopes::{ScopeKind, Use, searched};
use crate::Language;
use crate::module::{Binding, Module, Reference, ReferenceId, Request, RequestId, Star};
use crate::sample::Sample;

/// A longer chain of variables and members stands for nothing that is known.
const MOST_STEPS: usize = 100;

struct Lowering<'t> {
    builder: Builder<'t>,
    module: Module,
    done: FxHashMap<Draft, ReferenceId>,
    /// The drafts that are being lowered.
    path: Vec<Draft>,
    references: FxHashMap<Reference, ReferenceId>,
    requests: FxHashMap<Request, RequestId>,
}

pub(super) fn finish(mut builder: Builder) -> Sample {
    let mut uses = builder.uses.take().unwrap_or_default();
    for name in std::mem::take(&mut builder.reassigned) {
        unsettle(&mut builder, name);
    }
    let mut module = std::mem::take(&mut builder.module);
    let mut lowering = Lowering {
        builder,
        module: Module::default(),
        done: FxHashMap::default(),
        path: Vec::new(),
        references: FxHashMap::default(),
        requests: FxHashMap::default(),
    };
    lowering.intern(Reference::Unknown);
    lowering.list_names(&mut module);

    let Module { definitions, bindings, imports, bases, sites, .. } = &mut module;
    let drafts = (definitions.iter_mut().flat_map(|d| {
        let signed = d.signature.iter_mut().flat_map(|it| it.references());
        d.owner.iter_mut().chain(&mut d.value).chain(signed)
    }))
    .chain(uses.references())
    .chain(bindings.iter_mut().map(|binding| &mut binding.value))
    .chain(imports.iter_mut().flat_map(|import| [&mut import.source, &mut import.item]))
    .chain(bases.iter_mut().flat_map(|base| [&mut base.subject, &mut base.base]))
    .chain(sites.iter_mut().map(|site| &mut site.callee));
    drafts.for_each(|draft| *draft = lowering.lower(*draft));

    let Module { references, requests, .. } = lowering.module;
    module.sites.retain(|site| {
        let is_object = matches!(
            references[site.callee.0 as usize],
            Reference::Unknown | Reference::Instance(_) | Reference::Result(_)
        );
        site.usage != Usage::Value || !is_object
    });
    Sample { module: Module { references, requests, ..module }, uses }
}

/// A name that is assigned to again no longer stands for what it was declared with.
fn unsettle(builder: &mut Builder, name: Use) {
    let declared = searched(&builder.scopes, name.scope)
        .map(|scope| (scope, builder.scopes[scope].meanings(name)))
        .find(|(_, meanings)| !meanings.is_empty());
    let Some((scope, meanings)) = declared else { return };
    for at in meanings {
        let local = builder.scopes[scope].locals[name.name][at];
        let value = match *builder.expression(local.value) {
            Expression::Definition(id) if builder.module.definition(id).kind == Kind::Variable => {
                builder.forget_value(id);
                continue;
            }
            Expression::Either(_, UNKNOWN) => continue,
            _ if builder.outlasts_assignment(local.value) => continue,
            _ if local.is_variable => UNKNOWN,
            _ => builder.draft(Expression::Either(local.value, UNKNOWN)),
        };
        if let Some(locals) = builder.scopes[scope].locals.get_mut(name.name) {
            locals[at].value = value;
        }
    }
}

impl Lowering<'_> {
    /// Adds the names and stars of the top level and of each inline module.
    fn list_names(&mut self, module: &mut Module) {
        let mut stars = Vec::new();
        for scope in self.builder.scopes.iter().filter(|scope| scope.kind == ScopeKind::Module) {
            let within = scope.owner;
            for (&name, locals) in &scope.locals {
                module.bindings.extend(locals.iter().map(|local| Binding {
                    within,
                    name: name.trim_start_matches("r#").into(),
                    value: local.value,
                    reach: local.reach,
                }));
            }
            stars.extend(scope.stars.iter().map(|&(source, inward)| (within, source, inward)));
        }
        for (within, source, is_inward) in stars {
            module.stars.push(Star { within, source: self.lower(source), is_inward });
        }
    }

    fn intern(&mut self, reference: Reference) -> ReferenceId {
        let references = &mut self.module.references;
        *self.references.entry(reference).or_insert_with_key(|reference| {
            references.push(reference.clone());
            ReferenceId(references.len() as u32 - 1)
        })
    }

    fn request(&mut self, request: Request) -> ReferenceId {
        let requests = &mut self.module.requests;
        let id = *self.requests.entry(request).or_insert_with_key(|request| {
            requests.push(request.clone());
            RequestId(requests.len() as u32 - 1)
        });
        self.intern(Reference::Request(id))
    }

    fn any(&mut self, mut options: Vec<ReferenceId>) -> ReferenceId {
        options.dedup();
        match options[..] {
            [only] => only,
            _ => self.intern(Reference::Any(options.into())),
        }
    }

    fn lower(&mut self, draft: Draft) -> ReferenceId {
        if let Some(&done) = self.done.get(&draft) {
            return done;
        }
        if self.path.len() > MOST_STEPS || self.path.contains(&draft) {
            return UNKNOWN;
        }
        self.path.push(draft);
        let lowered = match self.builder.expression(draft).clone() {
            Expression::Unknown => UNKNOWN,
            Expression::Name(name) => self.look_up(name),
            Expression::Definition(id) => self.intern(Reference::Definition(id)),
            Expression::Home => self.intern(Reference::Home),
            Expression::Inherited(class) => self.intern(Reference::Inherited(class)),
            Expression::Request(request) => self.request(request),
            Expression::Member(of, name) => {
                let of = self.lower(of);
                self.member(of, name)
            }
            Expression::Field(of, name) => {
                let of = self.lower(of);
                self.intern(Reference::Field(of, name.trim_start_matches("r#").into()))
            }
            Expression::Either(a, b) => {
                let options = vec![self.lower(a), self.lower(b)];
                self.any(options)
            }
            Expression::Instance(of) => self.derive(of, Reference::Instance),
            Expression::Result(of) => self.derive(of, Reference::Result),
            Expression::Success(of) => self.derive(of, Reference::Success),
        };
        self.path.pop();
        self.done.insert(draft, lowered);
        lowered
    }

    /// Nothing is known of what comes from something unknown.
    fn derive(&mut self, of: Draft, wrap: fn(ReferenceId) -> Reference) -> ReferenceId {
        let of = self.lower(of);
        match self.module.reference(of) {
            Reference::Unknown | Reference::Member(UNKNOWN, _) => UNKNOWN,
            _ => self.intern(wrap(of)),
        }
    }

    fn member(&mut self, of: ReferenceId, name: &str) -> ReferenceId {
        let name = name.trim_start_matches("r#");
        let member = self.intern(Reference::Member(of, name.into()));
        let Some(package) = self.python_package(of) else { return member };
        let dot = if package.ends_with('.') { "" } else { "." };
        let submodule =
            self.request(Request::PythonSubmodule([&package, dot, name].concat().into()));
        self.any(vec![member, submodule])
    }

    /// The dotted path of what may be a Python package, whose members include its files.
    fn python_package(&self, id: ReferenceId) -> Option<Name> {
        match self.module.reference(id) {
            Reference::Any(options) => options.iter().find_map(|&id| self.python_package(id)),
            Reference::Request(id) => match self.module.request(*id) {
                Request::Python(path) | Request::PythonSubmodule(path) => Some(path.clone()),
                _ => None,
            },
            _ => None,
        }
    }

    fn look_up(&mut self, name: Use) -> ReferenceId {
        let language = self.builder.language;
        let mut places = Vec::new();
        for at in searched(&self.builder.scopes, name.scope).collect::<Vec<_>>() {
            let scope = &self.builder.scopes[at];
            let mut values: Vec<Draft> = (scope.meanings(name).into_iter())
                .map(|meaning| scope.locals[name.name][meaning].value)
                .collect();
            // In `use log::log`, the first name is not the one that is being declared.
            values.retain(|value| !name.is_path || !self.path.contains(value));
            if !values.is_empty() {
                let values = values.into_iter().map(|value| self.lower(value)).collect();
                return self.any(values);
            }
            let (kind, owner, stars) = (scope.kind, scope.owner, scope.stars.clone());
            if kind != ScopeKind::Module {
                places.extend(stars.into_iter().map(|(source, _)| self.lower(source)));
                continue;
            }
            match language {
                Language::Python | Language::Rust if stars.is_empty() => {}
                Language::Python | Language::Rust | Language::Go => {
                    places.push(self.intern(owner.map_or(Reference::Home, Reference::Definition)));
                }
                // What `export *` passes on is not in scope.
                Language::JavaScript | Language::TypeScript | Language::Tsx => continue,
                _ if name.name.starts_with(char::is_uppercase) => {
                    places.push(self.request(Request::Declarer(name.name.into())))
                }
                _ => {}
            }
            break;
        }
        let mut found: Vec<_> = places.into_iter().map(|of| self.member(of, name.name)).collect();
        if language == Language::Rust && name.is_path && name.name.starts_with(char::is_lowercase) {
            found.push(self.request(Request::RustCrate(name.name.into())));
        }
        let found = self.any(found);
        self.intern(Reference::Free { name: name.name.into(), found })
    }
}
