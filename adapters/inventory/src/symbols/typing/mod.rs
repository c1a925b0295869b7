//! What the expressions of a sample stand for.
//!
//! A [`Slicer`] follows a reference to wherever it may lead. Here it is followed only as far as it
//! must lead, and each step that is less than certain lowers the [`Closure`] of the answer.

mod calls;
mod members;
mod samples;

use std::sync::Arc;

use entailer_code::Language;
use entailer_code::module::{DefinitionId, Module, Reference, ReferenceId, WHOLE};
use entailer_facts::code::Kind;
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;
use rustc_hash::FxHashMap;

pub use self::calls::Callee;
use super::requests::{self, Target};
use super::slice::{Slicer, Spot};
use crate::exports::Origin;
use crate::owner::Closure;

/// Evaluation recurses, through as many files as re-export each other.
const MOST_LEVELS: usize = 60;

/// A module or a definition, or an instance of a type.
#[derive(Clone)]
pub struct Thing {
    pub spot: Spot,
    pub is_instance: bool,
}

/// All that an expression may be. With no things it is unknown, unless it is closed.
#[derive(Clone, Default)]
pub struct Meaning {
    pub things: Vec<Thing>,
    pub closure: Closure,
    /// The package of this tree that it is, or is a module of, as the sample calls it.
    pub package: Option<Name>,
}

pub struct Typer<'a, 'i> {
    slicer: Slicer<'a, 'i>,
    page: &'a str,
    /// In the order of the page.
    samples: Vec<Arc<Module>>,
    origins: FxHashMap<(Language, Name), Option<Origin>>,
    /// An expression that is still being evaluated is unknown.
    meanings: FxHashMap<(Name, ReferenceId), Meaning>,
    members: FxHashMap<(Name, Option<DefinitionId>, Name), Meaning>,
    level: usize,
}

impl Meaning {
    pub fn unknown() -> Self {
        Self { closure: Closure::Open, ..Self::default() }
    }

    fn of(spot: Spot) -> Self {
        Self { things: vec![Thing { spot, is_instance: false }], ..Self::default() }
    }

    #[must_use]
    pub fn at_most(self, closure: Closure) -> Self {
        Self { closure: self.closure.min(closure), ..self }
    }

    fn is_nothing(&self) -> bool {
        self.things.is_empty() && self.closure == Closure::Closed
    }

    #[must_use]
    pub fn instance(mut self) -> Self {
        let count = self.things.len();
        self.things.retain(|it| it.spot.kind().is_type());
        self.things.iter_mut().for_each(|it| it.is_instance = true);
        if self.things.is_empty() {
            Self::unknown()
        } else {
            Self {
                package: None,
                closure: self.closure.local_if(self.things.len() < count),
                ..self
            }
        }
    }
}

impl FromIterator<Self> for Meaning {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        let mut sum = Self::default();
        for one in all {
            sum.closure = sum.closure.min(one.closure);
            sum.package = sum.package.or(one.package);
            for thing in one.things {
                let is_it = |it: &Thing| {
                    it.is_instance == thing.is_instance && it.spot.id() == thing.spot.id()
                };
                if !sum.things.iter().any(is_it) {
                    sum.things.push(thing);
                }
            }
        }
        sum
    }
}

/// Whether a declared type binds a value, so that it has no member beyond those of the type.
fn is_static(module: &Module) -> bool {
    !matches!(
        Language::of(&module.uri),
        Some(Language::Python | Language::JavaScript | Language::Ruby | Language::Php)
    )
}

impl<'a, 'i> Typer<'a, 'i> {
    pub fn new(page: &'a str, samples: Vec<Arc<Module>>, inquiry: &'a mut Inquiry<'i>) -> Self {
        let (origins, meanings, members) = Default::default();
        Self { slicer: Slicer::new(inquiry), page, samples, origins, meanings, members, level: 0 }
    }

    pub fn meaning(&mut self, module: &Arc<Module>, id: ReferenceId) -> Meaning {
        let key = (module.uri.clone(), id);
        if let Some(known) = self.meanings.get(&key) {
            return known.clone();
        }
        self.meanings.insert(key.clone(), Meaning::unknown());
        let meaning = self.deeper(|typer| typer.evaluate(module, module.reference(id)));
        self.meanings.insert(key, meaning.clone());
        meaning
    }

    fn deeper(&mut self, answer: impl FnOnce(&mut Self) -> Meaning) -> Meaning {
        if self.level >= MOST_LEVELS {
            return Meaning::unknown();
        }
        self.level += 1;
        let meaning = answer(self);
        self.level -= 1;
        meaning
    }

    fn evaluate(&mut self, module: &Arc<Module>, reference: &Reference) -> Meaning {
        let sample = self.samples.iter().position(|it| Arc::ptr_eq(it, module));
        match (reference, sample) {
            (Reference::Unknown | Reference::Inherited(_), _) => Meaning::unknown(),
            (Reference::Home, Some(_)) => Meaning::unknown(),
            (Reference::Home, None) => Meaning::of(Spot::Scope(module.scope.clone())),
            (Reference::Definition(id), _) => self.definition(module, *id),
            (Reference::Request(id), Some(_)) => self.imported(module, module.request(*id)),
            (Reference::Request(id), None) => {
                let target =
                    requests::resolve(self.slicer.inquiry, &module.uri, module.request(*id));
                self.arrive(target)
            }
            (Reference::Free { name, found }, Some(at)) => self.free(at, name, *found),
            (Reference::Free { found, .. }, None) => Some(self.meaning(module, *found))
                .filter(|it| !it.is_nothing())
                .unwrap_or_else(Meaning::unknown),
            (Reference::Any(options), _) => {
                options.iter().map(|&it| self.meaning(module, it)).collect()
            }
            (Reference::Member(of, name) | Reference::Field(of, name), _) => {
                let of = self.meaning(module, *of);
                let is_field = matches!(reference, Reference::Field(..));
                self.select(
                    &of,
                    name,
                    Language::of(&module.uri).filter(|it| *it == Language::Rust).map(|_| is_field),
                )
            }
            (Reference::Instance(of), _) => self
                .meaning(module, *of)
                .instance()
                .at_most(Closure::Closed.local_if(!is_static(module))),
            (Reference::Result(of) | Reference::Success(of), _) => {
                let callee = self.meaning(module, *of);
                let is_tried = matches!(reference, Reference::Success(_));
                let results: Meaning =
                    callee.things.iter().map(|it| self.result(it, is_tried)).collect();
                if results.is_nothing() {
                    Meaning::unknown()
                } else {
                    results.at_most(callee.closure)
                }
            }
        }
    }

    fn arrive(&mut self, target: Target) -> Meaning {
        match target {
            Target::Nothing => Meaning::default(),
            Target::Outside(_) | Target::Unknown => Meaning::unknown(),
            Target::Inside { scope, .. } => {
                let is_script = Language::of(&scope).is_some_and(Language::is_script);
                let own = Meaning::of(Spot::Scope(scope));
                let whole = if is_script { self.member(&own.things[0], WHOLE) } else { None };
                [own].into_iter().chain(whole.map(|it| it.at_most(Closure::Local))).collect()
            }
        }
    }

    fn definition(&mut self, module: &Arc<Module>, id: DefinitionId) -> Meaning {
        let definition = module.definition(id);
        let holds = matches!(definition.kind, Kind::Alias | Kind::Variable | Kind::Field)
            && !module.is_object(id);
        match definition.value {
            _ if !holds => Meaning::of(Spot::Definition(module.clone(), id)),
            Some(value) => Some(self.meaning(module, value))
                .filter(|it| !it.is_nothing())
                .unwrap_or_else(Meaning::unknown),
            None => Meaning::unknown(),
        }
    }

    fn result(&mut self, callee: &Thing, is_tried: bool) -> Meaning {
        let Spot::Definition(module, id) = &callee.spot else { return Meaning::default() };
        let definition = module.definition(*id);
        let value = match definition.kind {
            // A namespace or an interface may share the name of what is called.
            Kind::Module | Kind::Interface if !callee.is_instance => return Meaning::default(),
            _ if callee.is_instance => None,
            kind if kind.is_type() && !is_tried => {
                // It may give an instance of any other class.
                let is_factory = module.members_of(module, *id).any(|(_, it)| it.name == "__new__");
                return Meaning::of(callee.spot.clone())
                    .instance()
                    .at_most(Closure::Closed.open_if(is_factory));
            }
            Kind::Function if is_tried => definition.signature.as_ref().and_then(|it| it.success),
            Kind::Function => definition.value,
            _ => None,
        };
        value.map_or_else(Meaning::unknown, |it| self.meaning(module, it))
    }
}
