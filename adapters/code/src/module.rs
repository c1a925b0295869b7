//! One source file, with everything settled that the file can settle alone.

use entailer_facts::code::{Kind, Purpose, Reach, Usage};
use entailer_logic::{Name, Span};

use crate::Spoilt;

/// A position in [`Module::definitions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId(pub u32);

/// A position in [`Module::references`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReferenceId(pub u32);

impl ReferenceId {
    pub const UNKNOWN: Self = Self(0);
}

/// A position in [`Module::requests`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId(pub u32);

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub uri: Name,
    /// What holds its top-level names: the file itself, or in Go its folder and a `/`.
    pub scope: Name,
    pub definitions: Vec<Definition>,
    pub references: Vec<Reference>,
    pub requests: Vec<Request>,
    pub bindings: Vec<Binding>,
    pub stars: Vec<Star>,
    pub imports: Vec<Import>,
    pub bases: Vec<Base>,
    pub sites: Vec<Site>,
    pub spoilt: Spoilt,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    pub kind: Kind,
    /// Of its name.
    pub span: Span,
    /// The definition that it is written in.
    pub parent: Option<DefinitionId>,
    /// The type that it belongs to, if it is written apart from that type.
    pub owner: Option<ReferenceId>,
    /// What a function returns, and what anything else is known to hold.
    pub value: Option<ReferenceId>,
    /// A function has its body here; a type has no members beyond those that are written.
    pub is_complete: bool,
    /// It has a syntax error, which may hide a call, a member or a base.
    pub is_spoilt: bool,
    /// Its constructor takes its fields, as that of a dataclass does.
    pub is_record: bool,
    /// Of a function, unless a decorator or an overload may change it.
    pub signature: Option<Box<Signature>>,
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// It takes the instance first, which is not among the parameters.
    pub has_receiver: bool,
    /// The `T` of a `Result<T>` or an `Option<T>` that it returns.
    pub success: Option<ReferenceId>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub passing: Passing,
    pub is_required: bool,
    /// What it is declared to hold.
    pub value: ReferenceId,
    /// All that is read of it, if it is taken apart or its type is written out in place.
    pub keys: Vec<Name>,
}

/// How an argument reaches a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Position,
    Either,
    Keyword,
    /// It takes all further arguments that go by position.
    Rest,
    /// It takes all further keywords.
    Keywords,
}

impl Parameter {
    pub(crate) fn new(name: &str, passing: Passing, is_required: bool) -> Self {
        let is_required = is_required && !matches!(passing, Passing::Rest | Passing::Keywords);
        Self {
            name: name.into(),
            passing,
            is_required,
            value: ReferenceId::UNKNOWN,
            keys: Vec::new(),
        }
    }
}

impl Signature {
    pub fn takes(&self, passing: Passing) -> bool {
        self.parameters.iter().any(|it| it.passing == passing)
    }

    pub fn by_position(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters
            .iter()
            .filter(|it| matches!(it.passing, Passing::Position | Passing::Either))
    }

    pub fn by_keyword(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|it| matches!(it.passing, Passing::Keyword | Passing::Either))
    }

    pub(crate) fn references(&mut self) -> impl Iterator<Item = &mut ReferenceId> {
        self.parameters.iter_mut().map(|it| &mut it.value).chain(&mut self.success)
    }
}

/// An expression, as far as it shows what it stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    /// A parameter, a table entry, or anything else that is computed.
    Unknown,
    Definition(DefinitionId),
    /// The file's own [`Module::scope`].
    Home,
    Request(RequestId),
    /// A name that the file does not declare. Unless it is `found`, it is from outside.
    Free {
        name: Name,
        found: ReferenceId,
    },
    Member(ReferenceId, Name),
    /// Rust's `x.name`, which is not the method of that name.
    Field(ReferenceId, Name),
    /// Whichever of these there is.
    Any(Box<[ReferenceId]>),
    /// A value that is declared to have this type.
    Instance(ReferenceId),
    /// What a call of this gives.
    Result(ReferenceId),
    /// What a call of this gives if it succeeds, as `?` takes it out in a sample.
    Success(ReferenceId),
    /// `super`, within this class.
    Inherited(DefinitionId),
}

/// The export that `module.exports = value` makes, which is what `require` then gives.
pub const WHOLE: &str = "module.exports";

/// Another module, as it is asked for. Only the tree can tell which file that is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    /// A dotted path, with the leading dots of a relative one.
    Python(Name),
    /// A dotted path whose last name may be a member rather than a module.
    PythonSubmodule(Name),
    /// The module at this dotted path if there is one, and else the one above it.
    PythonInnermost(Name),
    Script(Name),
    Go(Name),
    /// The `mod` at this path below the file, written with `/`.
    RustChild(Name),
    /// The file that a `#[path]` names.
    RustFile(Name),
    RustParent,
    RustRoot,
    /// The file that declares the type at the end of this dotted path.
    Declarer(Name),
    /// A name that may be that of a crate in the tree.
    RustCrate(Name),
}

/// A name that a module has.
#[derive(Clone, Debug)]
pub struct Binding {
    /// An inline module; `None` is the top level.
    pub within: Option<DefinitionId>,
    pub name: Name,
    pub value: ReferenceId,
    pub reach: Reach,
}

/// An import of every name of another module.
#[derive(Clone, Debug)]
pub struct Star {
    pub within: Option<DefinitionId>,
    pub source: ReferenceId,
    /// It comes from a module above, whose private names it therefore carries too.
    pub is_inward: bool,
}

#[derive(Clone, Debug)]
pub struct Import {
    /// The module, or something in it; [`Reference::Unknown`] if it is computed.
    pub source: ReferenceId,
    /// What is taken from it.
    pub item: ReferenceId,
    pub purpose: Purpose,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Base {
    pub subject: ReferenceId,
    pub base: ReferenceId,
    /// If it is the standard library's, it adds only members that every type may have.
    pub is_plain: bool,
    pub span: Span,
}

/// A place that calls something, or could lead to a call of it.
#[derive(Clone, Debug)]
pub struct Site {
    /// The innermost definition around it.
    pub caller: Option<DefinitionId>,
    pub callee: ReferenceId,
    pub usage: Usage,
    pub span: Span,
}

impl Module {
    pub fn definition(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0 as usize]
    }

    pub fn reference(&self, id: ReferenceId) -> &Reference {
        &self.references[id.0 as usize]
    }

    pub fn request(&self, id: RequestId) -> &Request {
        &self.requests[id.0 as usize]
    }

    pub fn each_definition(&self) -> impl Iterator<Item = (DefinitionId, &Definition)> {
        (0..).map(DefinitionId).zip(&self.definitions)
    }

    /// The name that a reference ends in, which for an import is not its alias.
    pub fn last_name(&self, id: ReferenceId) -> Option<&Name> {
        match self.reference(id) {
            Reference::Definition(id) => Some(&self.definition(*id).name),
            Reference::Free { name, .. } | Reference::Member(_, name) => Some(name),
            Reference::Any(options) => options.iter().find_map(|&id| self.last_name(id)),
            _ => None,
        }
    }

    /// What this file gives to the definition `holder` of the file `home`.
    pub fn members_of<'m>(
        &'m self,
        home: &'m Self,
        holder: DefinitionId,
    ) -> impl Iterator<Item = (DefinitionId, &'m Definition)> {
        self.each_definition().filter(move |(_, member)| match member.owner {
            Some(owner) => self.last_name(owner) == Some(&home.definition(holder).name),
            None => member.parent == Some(holder) && self.uri == home.uri,
        })
    }

    /// Whether a variable is an object that is written out, and so the sum of its entries.
    pub fn is_object(&self, id: DefinitionId) -> bool {
        let next = self.definitions.get(id.0 as usize + 1);
        self.definition(id).value.is_none() && next.is_some_and(|it| it.parent == Some(id))
    }

    /// This definition and those that it is written in, innermost first.
    pub fn lineage(&self, id: Option<DefinitionId>) -> impl Iterator<Item = DefinitionId> {
        std::iter::successors(id, |&id| self.definition(id).parent)
    }
}
