//! The options and environment variables that a source file declares, with their defaults.

mod conditional;
mod environment;
pub(crate) mod evaluate;
pub(crate) mod go;
pub(crate) mod nominal;
pub(crate) mod python;
pub(crate) mod rust;
pub(crate) mod script;
mod tables;

use std::ops::Range;

use entailer_logic::{Name, Value};

use crate::shapes::Form;
use crate::syntax;
use crate::syntax::{Place, Syntax};
use crate::{Language, Spoilt, Unparsed};

/// Adds what one node declares.
pub(crate) type Read = fn(Place, &mut Vec<Declaration>);

/// How a user sets the thing that is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A command-line option. Its name has no leading dashes.
    Flag,
    /// An environment variable.
    Variable,
    /// A member of a defaults object, a schema or a configuration type.
    Key,
    /// A parameter of a function, or a fallback for a key that is looked up.
    Parameter,
    /// A constant, or a function that only returns one.
    Constant,
    /// A key of a data file, by its whole path.
    Datum,
    /// A variable as an image sets it, over the program's own default.
    Preset,
}

/// What a setting is when nobody sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Initial {
    /// A boolean is the text `true` or `false`.
    Value(Value),
    /// Whatever the constant or key with this name is.
    Named(Name),
    /// There is none here, though other code may supply one.
    Unset,
    Computed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub kind: Kind,
    pub name: Name,
    pub initial: Initial,
    /// The bytes of the default, or of the name where there is none.
    pub range: Range<usize>,
    /// The names of the subcommand, function, type or object that it belongs to.
    pub context: String,
    pub is_required: bool,
    pub bounds: Bounds,
    /// The values that a flag takes, or the type that lists them.
    pub choices: Form,
    /// The bytes of the text that explains a flag to its users.
    pub help: Option<Range<usize>>,
}

/// The least and greatest values that a setting accepts, each with its bytes.
pub type Bounds = [Option<(Initial, Range<usize>)>; 2];

/// What `text` declares outside its tests, and the parts of it that may declare more.
pub fn declarations(
    language: Language,
    text: &str,
) -> Result<(Vec<Declaration>, Spoilt), Unparsed> {
    let tree = language.parse(text)?;
    let mut found = Vec::new();
    let read = language.traits().options;
    syntax::walk(Syntax::new(tree.root_node(), text), &mut |place| {
        read(place, &mut found);
        environment::read(place, &mut found);
        found.extend(conditional::read(place).or_else(|| tables::read(place)));
    });
    if language == Language::Go {
        go::unset_zeros(&mut found);
    }
    let spoilt = Spoilt::of(&tree, text);
    found.retain(|declaration| !spoilt.touches(&declaration.range));
    Ok((found, spoilt))
}

/// False only if `text` uses none of the argument parsers that [`declarations`] knows.
pub fn may_declare_flags(language: Language, text: &str) -> bool {
    language.traits().parser_marks.iter().any(|mark| text.contains(mark))
}

/// Whether `name` is written as environment variables are.
pub fn is_shouted(name: &str) -> bool {
    name.len() > 1
        && name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b == b'_')
}

/// The words of a name in lower case, whether `_`, `-`, `.` or capitals divide them.
pub fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let (mut before, mut chars) = (' ', name.chars().peekable());
    while let Some(c) = chars.next() {
        let ends_acronym = before.is_uppercase() && chars.peek().is_some_and(|c| c.is_lowercase());
        let is_hump = c.is_uppercase() && (before.is_lowercase() || ends_acronym);
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if before.is_alphanumeric() && !is_hump => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        before = c;
    }
    words
}

impl Declaration {
    fn new(kind: Kind, name: &str, place: Place) -> Self {
        Self {
            kind,
            name: name.into(),
            initial: Initial::Unset,
            range: place.node.range(),
            context: place.context(),
            is_required: false,
            bounds: [None, None],
            choices: Form::Any,
            help: None,
        }
    }

    fn defaulting(self, value: Option<Syntax>) -> Self {
        let Some(value) = value else { return self };
        Self { initial: evaluate::initial(value), range: value.range(), ..self }
    }

    /// For an option that takes no value.
    fn switch(self, is_on: bool) -> Self {
        Self { initial: evaluate::text(if is_on { "true" } else { "false" }), ..self }
    }

    fn bounded(self, bounds: [Option<Syntax>; 2]) -> Self {
        let bounds = bounds.map(|bound| bound.map(|at| (evaluate::initial(at), at.range())));
        Self { bounds, ..self }
    }

    fn choosing(self, choices: Option<Vec<&str>>) -> Self {
        Self {
            choices: choices.filter(|it| !it.is_empty()).map_or(Form::Any, Form::choice),
            ..self
        }
    }

    fn explained_by(self, string: Option<Syntax>) -> Self {
        Self { help: string.and_then(Syntax::string_range), ..self }
    }

    /// The same setting under another name.
    fn also(&self, kind: Kind, name: &str) -> Self {
        Self { kind, name: name.into(), ..self.clone() }
    }

    fn within(mut self, owner: &str) -> Self {
        self.context.extend([" ", owner]);
        self
    }
}

/// The long names in `-p, --port <n>` or `--color/--no-color`.
fn long_names(usage: &str) -> impl Iterator<Item = &str> {
    usage
        .split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c))
        .filter_map(|word| word.strip_prefix("--").filter(|name| !name.is_empty()))
}

fn has_any(text: &str, parts: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    parts.iter().any(|part| text.contains(part))
}

/// Whether a variable or a type with this name holds settings.
fn holds_settings(name: &str) -> bool {
    has_any(name, &["default", "conf", "cfg", "opt", "setting", "param", "args", "kw"])
}
