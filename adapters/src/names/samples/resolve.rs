//! Follows each access and call of a page's samples to its owner.

use std::ops::Range;

use entailer_code::Language;
use entailer_code::module::{Reference, Signature};
use entailer_code::sample::{Access, Call, Key};
use entailer_facts::code::Kind as Sort;
use entailer_facts::mention::Kind;
use entailer_inventory::exports::Origin;
use entailer_inventory::owner::{Closure, Owner};
use entailer_inventory::symbols::glance;
use entailer_inventory::symbols::typing::{Callee, Meaning, Typer};
use entailer_logic::Name;
use entailer_mentions::samples::Code;
use entailer_workspace::inquiry::Inquiry;

use crate::names::{Named, Reason};

pub(super) enum Outcome {
    Found,
    Unknown(Reason),
    Lacking { noun: &'static str, owner: Owner },
    Unexported { source: Name, origin: Origin, owner: Option<Owner> },
    Miscounted(Miscount),
}

pub(super) struct Miscount {
    pub owner: Owner,
    pub given: usize,
    /// To follow the name of the function.
    pub fault: String,
}

pub(super) struct Resolver<'a, 'i> {
    typer: Typer<'a, 'i>,
    samples: &'a [Code<'a>],
    sample: &'a Code<'a>,
    outcomes: Vec<(Named, Outcome)>,
}

impl<'a, 'i> Resolver<'a, 'i> {
    pub fn run(
        page: &'a str,
        samples: &'a [Code<'a>],
        inquiry: &'a mut Inquiry<'i>,
    ) -> Vec<(Named, Outcome)> {
        let typer = Typer::new(page, samples.iter().map(|it| it.module.clone()).collect(), inquiry);
        let Some(sample) = samples.first() else { return Vec::new() };
        let mut resolver = Self { typer, samples, sample, outcomes: Vec::new() };
        for sample in samples {
            resolver.sample = sample;
            sample.uses.accesses.iter().for_each(|it| resolver.access(it));
            sample.uses.calls.iter().for_each(|it| resolver.call(it));
        }
        resolver.outcomes.sort_by_key(|(it, _)| (it.bytes.start, it.kind));
        resolver.outcomes.dedup_by_key(|(it, _)| (it.bytes.start, it.kind));
        resolver.outcomes
    }

    fn note(&mut self, kind: Kind, name: &str, bytes: &Range<usize>, outcome: Outcome) {
        self.outcomes.push((Named::new(kind, name, self.sample.listing.source(bytes)), outcome));
    }

    fn access(&mut self, Access { of, name, bytes, is_key }: &Access) {
        let of = self.typer.meaning(&self.sample.module, *of);
        let is_implied = name.starts_with("__")
            || matches!(&**name, "default" | "self" | "prototype" | "constructor");
        let is_a_file = self.sample.language.is_nominal()
            && of.things.iter().all(|it| it.spot.kind() == Sort::Module);
        if of.things.is_empty() && of.package.is_none() || is_implied || is_a_file {
            return;
        }
        let is_module = of.things.iter().all(|it| it.spot.kind() == Sort::Module);
        let source = of.package.clone().filter(|_| is_module || self.sample.language.is_script());
        let kind = if source.is_some() { Kind::Export } else { Kind::Member };
        let outcome = match source {
            _ if self.typer.has(&of, name) => Outcome::Found,
            _ if !is_key && self.is_given(name) => {
                Outcome::Unknown("a sample of the page gives it to its owner")
            }
            // What is taken from a whole export may be a member of whatever that makes.
            Some(source) if is_module || self.is_imported(bytes) => {
                let owner = self
                    .typer
                    .owner(&of, name)
                    .map(|it| Owner { name: module_path(self.sample, bytes, &source), ..it });
                let Some(origin) = self.typer.origin(self.sample.language, &source).cloned() else {
                    return;
                };
                Outcome::Unexported { source, origin, owner }
            }
            _ => {
                let Some(mut owner) = self.typer.owner(&of, name) else { return };
                let is_script = self.sample.language.is_script();
                let is_common =
                    is_of_every_value(self.sample.language, name) || owner.members.is_empty();
                // A plug-in adds to an interface by declaring it again.
                let is_extensible =
                    is_script && of.things.iter().any(|it| it.spot.kind() != Sort::Class);
                owner.closure = owner.closure.open_if(is_common || is_extensible);
                Outcome::Lacking { noun: if *is_key { "field" } else { "member" }, owner }
            }
        };
        self.note(kind, name, bytes, outcome);
    }

    fn is_imported(&self, bytes: &Range<usize>) -> bool {
        !self.sample.listing.text[..bytes.start].trim_end().ends_with('.')
    }

    /// Whether a sample defines a member of this name, assigns to one, or names one in a string.
    fn is_given(&self, name: &str) -> bool {
        let gives = |text: &str, at: usize| {
            let (before, after) = (&text[..at], text[at + name.len()..].trim_start_matches(' '));
            before.ends_with('.') && after.starts_with("= ")
                || before.ends_with(['"', '\'']) && after.starts_with(['"', '\''])
        };
        self.samples.iter().any(|Code { module, listing, language, .. }| {
            let is_dynamic = !matches!(
                language,
                Language::Go | Language::Rust | Language::Java | Language::CSharp
            );
            module.definitions.iter().any(|it| {
                it.name == name
                    && it.kind != Sort::Variable
                    && (it.is_complete || language.is_nominal())
            }) || is_dynamic
                && glance::occurrences(&listing.text, name).any(|at| gives(&listing.text, at))
        })
    }

    fn call(&mut self, call: &Call) {
        let meaning = self.typer.meaning(&self.sample.module, call.callee);
        let name = &self.sample.listing.text[call.bytes.clone()];
        let Some(callee) = self.typer.callee(&meaning) else {
            return self.note(
                Kind::Call,
                name,
                &call.bytes,
                Outcome::Unknown("it is not known to be a function of the tree"),
            );
        };
        let outcome = self.miscount(call, &callee).map_or(Outcome::Found, Outcome::Miscounted);
        self.note(Kind::Call, name, &call.bytes, outcome);
        self.keys(&call.keywords, "parameter", &callee.owner);
        for (at, keys) in call.arguments.iter().enumerate().filter(|it| !it.1.is_empty()) {
            match self.typer.parameter(&callee, at) {
                (_, Some(written)) => self.keys(keys, "option", &written),
                (declared, None) => self.options(keys, &declared),
            }
        }
    }

    fn keys(&mut self, keys: &[Key], noun: &'static str, owner: &Owner) {
        for Key { name, bytes, .. } in keys {
            let outcome = if owner.has(name) {
                Outcome::Found
            } else {
                Outcome::Lacking { noun, owner: owner.clone() }
            };
            self.note(Kind::Member, name, bytes, outcome);
        }
    }

    fn options(&mut self, keys: &[Key], of: &Meaning) {
        for Key { name, bytes, keys } in keys.iter().filter(|_| !of.things.is_empty()) {
            if self.typer.has(of, name) {
                self.note(Kind::Member, name, bytes, Outcome::Found);
                let value = self.typer.value_of(of, name);
                self.options(keys, &value);
            } else if let Some(mut owner) = self.typer.owner(of, name) {
                // Declared in a package of its own, an option still works.
                owner.closure = owner.closure.min(Closure::Local).open_if(owner.members.is_empty());
                self.note(Kind::Member, name, bytes, Outcome::Lacking { noun: "option", owner });
            }
        }
    }

    fn miscount(&mut self, call: &Call, callee: &Callee) -> Option<Miscount> {
        let (arity, signature) = (callee.arity()?, callee.signature()?);
        let given = call
            .arguments
            .len()
            .checked_sub(usize::from(self.passes_receiver(call, signature)?))?;
        // In Go the results of one call may be all the arguments of another.
        let is_short = call.is_whole
            && given < *arity.start()
            && !(self.sample.language == Language::Go && given == 1);
        let missing = signature
            .by_position()
            .skip(given)
            .find(|it| it.is_required && !call.keywords.iter().any(|key| key.name == it.name));
        let fault = match (missing, *arity.end()) {
            (_, 0) if given > 0 => format!("takes no argument, and is given {given}"),
            (_, 1) if given > 1 => format!("takes one argument, not {given}"),
            (_, most) if given > most => format!("takes at most {most} arguments, not {given}"),
            // `connect()` is how a page speaks of a function.
            (Some(parameter), _) if is_short && given > 0 => {
                format!("needs an argument for `{}`", parameter.name)
            }
            _ => return None,
        };
        Some(Miscount { owner: callee.owner.clone(), given, fault })
    }

    /// Whether a method is called on its type, and so is given its instance. `None` if that is unknown.
    fn passes_receiver(&mut self, call: &Call, signature: &Signature) -> Option<bool> {
        let module = &self.sample.module;
        let callee = match module.reference(call.callee) {
            Reference::Any(options) => *options.first()?,
            _ => call.callee,
        };
        match module.reference(callee) {
            Reference::Member(of, name) if signature.has_receiver => {
                let of = self.typer.meaning(module, *of);
                let is_method = self.typer.has(&of, name)
                    && of.things.iter().all(|it| it.spot.kind().is_type());
                Some(is_method && of.things.iter().all(|it| !it.is_instance))
            }
            _ => Some(false),
        }
    }
}

/// The path that stands before a name, or else the package.
fn module_path(sample: &Code, name: &Range<usize>, package: &Name) -> Name {
    let before = &sample.listing.text[..name.start];
    let start = before.rfind(&**package).filter(|_| sample.language == Language::Python);
    let path = start.and_then(|at| before[at..].split_whitespace().next());
    path.map_or(package.clone(), |it| it.trim_end_matches('.').into())
}

/// What the language gives to every object, or its standard library by a trait.
fn is_of_every_value(language: Language, name: &str) -> bool {
    match language {
        Language::Rust => [
            "into", "try_", "to_", "from", "clone", "default", "borrow", "as_", "parse", "eq",
            "cmp",
        ]
        .iter()
        .any(|it| name.starts_with(it)),
        Language::Python | Language::Go | Language::Ruby | Language::Php | Language::Cpp => false,
        Language::Java | Language::CSharp => [
            "toString",
            "equals",
            "hashCode",
            "getClass",
            "getType",
            "getHashCode",
            "class",
            "length",
        ]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(name)),
        _ => matches!(
            name,
            "toString"
                | "hasOwnProperty"
                | "valueOf"
                | "then"
                | "catch"
                | "finally"
                | "name"
                | "bind"
                | "call"
                | "apply"
        ),
    }
}
