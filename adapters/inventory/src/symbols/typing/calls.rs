//! What a call may be given.

use std::ops::RangeInclusive;
use std::sync::Arc;

use entailer_code::Language;
use entailer_code::module::{Definition, DefinitionId, Module, Passing, Signature};
use entailer_facts::code::Kind;
use entailer_logic::Name;

use super::members::Lineage;
use super::{Meaning, Typer};
use crate::owner::{Closure, Owner};
use crate::symbols::slice::Spot;

/// A function, or the constructor of a class.
pub struct Callee {
    /// With the keywords that it takes for its members.
    pub owner: Owner,
    /// `None` for a record, which takes its fields.
    function: Option<(Arc<Module>, Signature)>,
    /// How sure it is that this is the function, whatever keywords it takes.
    reach: Closure,
}

impl Callee {
    /// How many arguments it takes by position, where a wrong number is an error.
    pub fn arity(&self) -> Option<RangeInclusive<usize>> {
        let (module, signature) =
            self.function.as_ref().filter(|_| self.reach == Closure::Closed)?;
        let most = if signature.takes(Passing::Rest) {
            usize::MAX
        } else {
            signature.by_position().count()
        };
        let least = signature.by_position().filter(|it| it.is_required).count();
        let is_certain = match Language::of(&module.uri)? {
            // A base may have an overload.
            Language::Java => module.bases.is_empty(),
            language => {
                !language.is_nominal()
                    && language != Language::JavaScript
                    && !module.uri.contains(".d.")
            }
        };
        is_certain.then_some(least..=most)
    }

    pub fn signature(&self) -> Option<&Signature> {
        self.function.as_ref().map(|it| &it.1)
    }
}

impl Typer<'_, '_> {
    pub fn callee(&mut self, meaning: &Meaning) -> Option<Callee> {
        let is_called = |spot: &&Spot| matches!(spot.kind(), Kind::Function | Kind::Class);
        let spots = Vec::from_iter(
            meaning.things.iter().filter(|it| !it.is_instance).map(|it| &it.spot).filter(is_called),
        );
        let [Spot::Definition(module, id)] = spots[..] else { return None };
        let definition = module.definition(*id);
        let mut callee = match definition.kind {
            _ if self.is_sample(module) => return None,
            Kind::Function => function(module, *id)?,
            _ => self.constructor(module, *id)?,
        };
        callee.owner.closure = callee.owner.closure.min(meaning.closure);
        callee.reach = callee.reach.min(meaning.closure);
        Some(callee)
    }

    fn constructor(&mut self, home: &Arc<Module>, id: DefinitionId) -> Option<Callee> {
        let class = home.definition(id);
        let Lineage { types, foreign } = self.lineage(home, id);
        let is_python = Language::of(&home.uri) == Some(Language::Python);
        let is_plain = class.is_complete && self.declared(home, id, "__new__", None).is_empty();
        let found = self.declared(
            home,
            id,
            Language::of(&home.uri)?.traits().constructor.unwrap_or(&class.name),
            None,
        );
        let inquiry = &mut *self.slicer.inquiry;
        let mut says = |word: &str| {
            types.iter().any(|(it, _)| inquiry.text_passes(&it.uri, |text| text.contains(word)))
        };
        let is_model = !foreign.is_empty()
            && foreign.iter().all(|it| matches!(&**it, "BaseModel" | "TypedDict" | "NamedTuple"));
        let is_record = is_python && is_model
            || types.iter().any(|(module, id)| module.definition(*id).is_record);
        let is_lax = is_record && (says("\"allow\"") || says("'allow'"));
        match &found[..] {
            // A record, or a base from outside, may stand before the class that has this one.
            [(module, init)]
                if module.definition(*init).parent == Some(id) && module.uri == home.uri
                    || foreign.is_empty() && !is_record =>
            {
                let mut callee = function(module, *init)?;
                callee.owner.name = class.name.clone();
                callee.owner.closure = callee.owner.closure.local_if(!is_plain);
                callee.reach = callee.reach.local_if(!is_plain);
                Some(callee)
            }
            [] if is_record => {
                let is_field = |it: &(DefinitionId, &Definition)| it.1.kind == Kind::Variable;
                let fields = types
                    .iter()
                    .flat_map(|(module, id)| module.members_of(module, *id).filter(is_field));
                let owner = Owner {
                    name: class.name.clone(),
                    place: Some((home.uri.clone(), class.span)),
                    members: fields.map(|(_, it)| it.name.clone()).collect(),
                    // A field may go by an alias.
                    closure: Closure::Local.open_if(is_lax || !is_model && !foreign.is_empty()),
                };
                Some(Callee { owner, function: None, reach: Closure::Open })
            }
            _ => None,
        }
    }

    /// The keys that the parameter at this position takes: as a type, or written out in place.
    pub fn parameter(&mut self, callee: &Callee, at: usize) -> (Meaning, Option<Owner>) {
        let parameter = callee
            .function
            .as_ref()
            .and_then(|(module, it)| Some((module, it.by_position().nth(at)?)));
        let Some((module, parameter)) = parameter else { return (Meaning::unknown(), None) };
        let closure =
            callee.reach.local_if(Language::of(&module.uri) == Some(Language::JavaScript));
        let written = Owner { members: parameter.keys.clone(), closure, ..callee.owner.clone() };
        (
            self.meaning(module, parameter.value).at_most(closure),
            Some(written).filter(|it| !it.members.is_empty()),
        )
    }

    /// The value of a key of an object.
    pub fn value_of(&mut self, of: &Meaning, key: &str) -> Meaning {
        self.select(of, key, None)
    }
}

fn function(module: &Arc<Module>, id: DefinitionId) -> Option<Callee> {
    let definition = module.definition(id);
    let signature = definition.signature.as_deref().filter(|_| !definition.is_spoilt)?;
    let holder = definition
        .owner
        .and_then(|it| module.last_name(it))
        .or(definition.parent.map(|it| &module.definition(it).name));
    let owner = Owner {
        name: holder
            .map_or(definition.name.clone(), |it| Name::from(format!("{it}.{}", definition.name))),
        place: Some((module.uri.clone(), definition.span)),
        members: signature.by_keyword().map(|it| it.name.clone()).collect(),
        // Ruby gives keywords to a last parameter as a hash, and C# has overloads in extensions.
        closure: Closure::Closed.local_if(module.uri.ends_with(".cs")).open_if(
            signature.takes(Passing::Keywords)
                || signature.by_keyword().next().is_none() && !module.uri.ends_with(".py"),
        ),
    };
    Some(Callee {
        owner,
        function: Some((module.clone(), signature.clone())),
        reach: Closure::Closed,
    })
}
