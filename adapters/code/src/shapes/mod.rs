//! The types that configuration is read into, as the keys and values that each takes.

pub(crate) mod go;
pub(crate) mod python;
pub(crate) mod rust;
pub(crate) mod script;

use std::ops::Range;
use std::sync::Arc;

use entailer_logic::Name;

use crate::syntax::{self, Place, Syntax};
use crate::{Language, Unparsed};

/// The name and the form of the type that a node declares.
pub(crate) type Read = for<'a> fn(Place<'a, '_>) -> Option<(Syntax<'a>, Form)>;

/// A function that declares a type of its own has one of these.
const MARKS: &[&str] = &[
    "\ttype ",
    "  type ",
    " struct ",
    " enum ",
    "class ",
    "interface ",
    "= z",
    "= v.",
    ".extend(",
    "Literal[",
];
/// Forms recurse.
const MOST_LEVELS: usize = 24;

#[derive(Debug)]
pub struct Shape {
    pub name: Name,
    pub range: Range<usize>,
    pub form: Form,
}

/// What a value may be. A list has the form of its items.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub enum Form {
    /// Anything, for all that is known.
    #[default]
    Any,
    /// A value that has no keys.
    Scalar,
    Choice(Arc<[Name]>),
    /// That of the shape with this name.
    Named(Name),
    /// It takes any key, each with a value of this form.
    Map(Arc<Form>),
    Table(Arc<Table>),
    Either(Arc<[Form]>),
}

#[derive(Debug, Default, PartialEq, Hash)]
pub struct Table {
    /// A key with aliases stands once for each.
    pub keys: Vec<(Name, Form)>,
    /// Those whose keys it has as well. [`Form::Any`] makes it take any key.
    pub included: Vec<Form>,
    /// Its reader minds neither the case of a key nor how its words are joined.
    pub is_lenient: bool,
    /// Files are read straight into it. Any other type may only be what they are made into.
    pub is_read: bool,
}

pub fn shapes(language: Language, text: &str) -> Result<Vec<Shape>, Unparsed> {
    let (tree, mut found) = (language.parse_in_outline(text, MARKS)?, Vec::new());
    syntax::walk(Syntax::new(tree.root_node(), text), &mut |place| {
        let Some((name, form)) = (language.traits().shapes)(place) else { return };
        let form = if place.node.has_error() { Form::Any } else { form };
        found.push(Shape { name: name.text().into(), range: name.range(), form });
    });
    Ok(found)
}

impl Form {
    pub fn either(options: impl IntoIterator<Item = Self>) -> Self {
        let (mut forms, mut choices) = (Vec::new(), Vec::new());
        for option in options {
            match option {
                Self::Choice(names) => choices.extend(names.iter().cloned()),
                other => forms.push(other),
            }
        }
        forms.extend((!choices.is_empty()).then(|| Self::Choice(choices.into())));
        if forms.len() > 1 { Self::Either(forms.into()) } else { forms.pop().unwrap_or_default() }
    }

    pub fn choice<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Choice(names.into_iter().map(Name::from).collect())
    }

    pub fn map(self) -> Self {
        Self::Map(self.into())
    }

    /// By the last name of a path.
    fn named(path: &str) -> Self {
        Self::Named(path.rsplit(['.', ':']).next().unwrap_or(path).into())
    }
}

impl From<Table> for Form {
    fn from(table: Table) -> Self {
        Self::Table(table.into())
    }
}
