//! The part of the code that a document's claims can depend on.
//!
//! The rules decide what a name means, but they cannot open a file. So a [`Slicer`] first follows
//! each reference to wherever it *may* lead, parsing the files on the way and noting each fact that
//! it passes. It may follow too much. Whatever it does not reach, the rules take as unknown.

mod bodies;
mod members;
mod mentions;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::symbols::sources;
use entailer_code::module::{DefinitionId, Module, Reference, ReferenceId, WHOLE};
use entailer_facts::code::{CodeFacts, Fact, Id, Kind, Place, Reach, Unread};
use entailer_logic::{Digest, Name, Span, digest_of};
use entailer_workspace::inquiry::Inquiry;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::bodies::specifier;
pub use self::mentions::{Extent, Found};
use super::glance;
use super::requests::{self, Target};
use super::sources::FIRST_LINE;

/// The most source files that are parsed for one text.
const MOST_FILES: usize = 5000;

/// Following recurses, through as many files as re-export each other.
const MOST_LEVELS: usize = 200;

/// Something that a reference may lead to: itself, or an instance of it.
#[derive(Clone)]
pub enum Spot {
    /// A [`Module::scope`].
    Scope(Name),
    Definition(Arc<Module>, DefinitionId),
}

pub struct Slicer<'a, 'i> {
    pub inquiry: &'a mut Inquiry<'i>,
    code: CodeFacts,
    noted: FxHashSet<Fact>,
    placed: FxHashSet<Id>,
    /// `None` is a file that is unread.
    modules: FxHashMap<Name, Option<Arc<Module>>>,
    /// What each question led to. One that is still being answered leads to nothing.
    answers: FxHashMap<Id, Vec<Spot>>,
    level: usize,
    /// A limit was reached, so that some facts are missing.
    pub is_cut: bool,
}

/// The id of the `at`th thing of one sort in a file.
fn id_in(module: &Module, sort: &str, at: usize) -> Id {
    digest_of(&module.uri).with_text(sort).with(Digest(at as u64))
}

fn reference_id(module: &Module, id: ReferenceId) -> Id {
    id_in(module, "reference", id.0 as usize)
}

fn definition_id(module: &Module, id: DefinitionId) -> Id {
    id_in(module, "definition", id.0 as usize)
}

fn has_spoilt(module: &Module, word: &str) -> bool {
    glance::occurrences(module.spoilt.text(), word).next().is_some()
}

pub fn syntax_error(module: &Module) -> Option<Name> {
    Some(format!("{} has a syntax error on line {}", module.uri, module.spoilt.line?).into())
}

impl Spot {
    pub(crate) fn id(&self) -> Id {
        match self {
            Self::Scope(scope) => digest_of(scope),
            Self::Definition(module, id) => definition_id(module, *id),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Scope(_) => Kind::Module,
            Self::Definition(module, id) => module.definition(*id).kind,
        }
    }

    /// The file of a definition that has a syntax error within it.
    pub fn spoilt_module(&self) -> Option<&Module> {
        let Self::Definition(module, id) = self else { return None };
        module.definition(*id).is_spoilt.then_some(module)
    }

    /// The file of a definition.
    pub fn uri(&self) -> Option<&Name> {
        match self {
            Self::Scope(_) => None,
            Self::Definition(module, _) => Some(&module.uri),
        }
    }
}

impl<'a, 'i> Slicer<'a, 'i> {
    pub fn new(inquiry: &'a mut Inquiry<'i>) -> Self {
        Self {
            inquiry,
            code: CodeFacts::default(),
            noted: FxHashSet::default(),
            placed: FxHashSet::default(),
            modules: FxHashMap::default(),
            answers: FxHashMap::default(),
            level: 0,
            is_cut: false,
        }
    }

    pub fn finish(self) -> CodeFacts {
        self.code
    }

    pub fn unread(&self) -> &[Unread] {
        &self.code.unread
    }

    pub fn note(&mut self, fact: Fact) {
        if self.noted.insert(fact.clone()) {
            self.code.facts.push(fact);
        }
    }

    pub fn place(&mut self, id: Id, uri: &Name, span: Span) {
        if self.placed.insert(id) {
            self.code.places.push(Place { id, uri: uri.clone(), span });
        }
    }

    /// `None` if the file is unread, which is then on record.
    pub fn module(&mut self, uri: &Name) -> Option<Arc<Module>> {
        if let Some(known) = self.modules.get(uri) {
            return known.clone();
        }
        if self.modules.len() >= MOST_FILES {
            self.is_cut = true;
            return None;
        }
        let module = sources::module(self.inquiry, uri);
        let unread = |reason, is_whole| Unread { uri: uri.clone(), reason, is_whole };
        self.code.unread.extend(match &module {
            Ok(module) => (module.spoilt.line)
                .map(|line| unread(format!("it has a syntax error on line {line}").into(), false)),
            Err(reason) => Some(unread(reason.clone(), true)),
        });
        self.modules.entry(uri.clone()).or_insert(module.ok()).clone()
    }

    /// Why a file that has been parsed may declare or use this name unseen, if one may.
    pub fn spoils(&self, name: &str) -> Option<Name> {
        let spoilt = self.modules.values().flatten().filter(|it| has_spoilt(it, name));
        spoilt.min_by_key(|module| &module.uri).and_then(|module| syntax_error(module))
    }

    /// Answers a question once, and with each spot once.
    fn once(&mut self, question: Id, answer: impl FnOnce(&mut Self) -> Vec<Spot>) -> Vec<Spot> {
        if let Some(known) = self.answers.get(&question) {
            return known.clone();
        }
        if self.level > MOST_LEVELS {
            self.is_cut = true;
            return Vec::new();
        }
        self.answers.insert(question, Vec::new());
        self.level += 1;
        let spots: BTreeMap<Id, Spot> = answer(self).into_iter().map(|it| (it.id(), it)).collect();
        self.level -= 1;
        let spots: Vec<Spot> = spots.into_values().collect();
        self.answers.insert(question, spots.clone());
        spots
    }

    pub fn follow(&mut self, module: &Arc<Module>, id: ReferenceId) -> Vec<Spot> {
        let reference = reference_id(module, id);
        self.once(reference, |slicer| slicer.step(module, reference, module.reference(id)))
    }

    fn step(&mut self, module: &Arc<Module>, reference: Id, shape: &Reference) -> Vec<Spot> {
        let id = |of: &ReferenceId| reference_id(module, *of);
        match shape {
            Reference::Unknown | Reference::Success(_) => {
                self.note(Fact::Unknown { reference });
                Vec::new()
            }
            Reference::Definition(definition) => self.is_definition(reference, module, *definition),
            Reference::Home => self.is_scope(reference, &module.scope),
            Reference::Request(request) => {
                let target = requests::resolve(self.inquiry, &module.uri, module.request(*request));
                self.arrive(reference, target)
            }
            Reference::Free { name, found } => {
                self.note(Fact::Free { reference, name: name.clone() });
                self.either(reference, module, *found)
            }
            Reference::Any(options) => {
                options.iter().flat_map(|&option| self.either(reference, module, option)).collect()
            }
            Reference::Member(of, name) | Reference::Field(of, name) => {
                let dot = if matches!(shape, Reference::Field(..)) { "." } else { "" };
                let key = [dot, name].concat().into();
                self.note(Fact::Member { reference, of: id(of), name: key, least: Reach::Named });
                let spots = self.follow(module, *of);
                spots.iter().flat_map(|spot| self.member(spot, name)).collect()
            }
            Reference::Instance(of) => {
                self.note(Fact::Instance { reference, of: id(of) });
                self.follow(module, *of)
            }
            Reference::Result(of) => {
                self.note(Fact::Result { reference, of: id(of) });
                let spots = self.follow(module, *of);
                spots.into_iter().flat_map(|spot| self.result(spot)).collect()
            }
            Reference::Inherited(class) => {
                self.note(Fact::Inherited { reference, class: definition_id(module, *class) });
                self.definition(module, *class);
                self.ancestors(module, *class)
            }
        }
    }

    fn either(&mut self, reference: Id, module: &Arc<Module>, option: ReferenceId) -> Vec<Spot> {
        self.note(Fact::Either { reference, option: reference_id(module, option) });
        self.follow(module, option)
    }

    fn arrive(&mut self, reference: Id, target: Target) -> Vec<Spot> {
        match target {
            Target::Inside { scope, passes } => {
                passes.into_iter().for_each(|file| self.note(Fact::Passes { reference, file }));
                return self.is_scope(reference, &scope);
            }
            Target::Outside(name) => self.note(Fact::Free { reference, name }),
            Target::Unknown => self.note(Fact::Unknown { reference }),
            Target::Nothing => {}
        }
        Vec::new()
    }

    fn is_scope(&mut self, reference: Id, scope: &Name) -> Vec<Spot> {
        let (id, spot) = (digest_of(scope), Spot::Scope(scope.clone()));
        self.note(Fact::Is { reference, entity: id });
        self.once(id, |slicer| {
            slicer.note(Fact::Module { id });
            for file in requests::files_of(slicer.inquiry, scope) {
                slicer.place(id, &file, FIRST_LINE);
                slicer.note(Fact::Part { module: id, file });
            }
            let is_common = |text: &str| text.contains(WHOLE) || text.contains("export =");
            let is_whole = scope.ends_with('s') && slicer.inquiry.text_passes(scope, is_common);
            let whole = if is_whole { slicer.bound(&spot, WHOLE) } else { Vec::new() };
            whole.into_iter().chain([spot]).collect()
        })
    }

    fn is_definition(
        &mut self,
        reference: Id,
        module: &Arc<Module>,
        id: DefinitionId,
    ) -> Vec<Spot> {
        self.note(Fact::Is { reference, entity: definition_id(module, id) });
        self.held(module, id)
    }

    /// Notes a definition by itself.
    fn definition(&mut self, module: &Module, at: DefinitionId) -> Id {
        let (id, it, file) = (definition_id(module, at), module.definition(at), module.uri.clone());
        self.place(id, &file, it.span);
        if it.kind == Kind::Module {
            self.note(Fact::Module { id });
            self.note(Fact::Part { module: id, file: file.clone() });
        }
        self.note(Fact::Definition { id, name: it.name.clone(), kind: it.kind, file });
        if !it.is_complete || it.is_spoilt {
            self.note(Fact::Partial { definition: id });
        }
        let parent = it.parent.filter(|&parent| module.definition(parent).kind != Kind::Module);
        if let Some(owner) = it.owner {
            self.note(Fact::Owner { member: id, owner: reference_id(module, owner) });
        } else if let Some(parent) = parent {
            self.note(Fact::Parent { member: id, parent: definition_id(module, parent) });
        }
        id
    }

    /// A definition, and what it holds if it stands for that.
    fn held(&mut self, module: &Arc<Module>, id: DefinitionId) -> Vec<Spot> {
        self.definition(module, id);
        let definition = module.definition(id);
        if let Some(owner) = definition.owner {
            self.follow(module, owner);
        }
        let stands_in = definition.kind.is_proxy() && !module.is_object(id);
        let values = if stands_in { self.value(module, id) } else { Vec::new() };
        values.into_iter().chain([Spot::Definition(module.clone(), id)]).collect()
    }

    fn value(&mut self, module: &Arc<Module>, id: DefinitionId) -> Vec<Spot> {
        let value = module.definition(id).value.unwrap_or(ReferenceId::UNKNOWN);
        let definition = definition_id(module, id);
        self.note(Fact::Yields { definition, value: reference_id(module, value) });
        self.follow(module, value)
    }

    fn result(&mut self, callee: Spot) -> Vec<Spot> {
        match &callee {
            Spot::Definition(module, id) if callee.kind() == Kind::Function => {
                self.value(module, *id)
            }
            _ => Vec::from_iter(callee.kind().is_type().then_some(callee)),
        }
    }
}
