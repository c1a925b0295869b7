//! What a text asserts, where, and on what authority.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Comparison, Digest, Formula, Name, Quantifier, Quoted, Shape, Term, digest_of};

/// How a fact was obtained, weakest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// Proposed by a language model.
    Model,
    /// Read from English by rule.
    Read,
    /// Written formally, or a fact about the tree.
    Stated,
}

impl std::fmt::Display for Grade {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Model => "model",
            Self::Read => "read",
            Self::Stated => "stated",
        })
    }
}

/// A stretch of text. Lines and columns count from 1, columns in characters; the end is exclusive.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Span {
    /// Whether a cursor before this line and column is within the span or at either end.
    pub fn touches(self, at: (u32, u32)) -> bool {
        ((self.line, self.column)..=(self.end_line, self.end_column)).contains(&at)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkKind {
    Alias,
    IsA,
    IsNot,
}

/// A relation between two names. What it says depends on the shapes in which they are used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub kind: LinkKind,
    pub names: [Name; 2],
}

impl Link {
    /// `is-a` and `is-not` speak of propositions and of classes.
    pub const CLASS_SHAPES: [Shape; 2] = [Shape::PROPOSITION, Shape::Predicate(1)];

    /// What this link says of its names in each of `shapes`.
    pub fn axiom(&self, shapes: impl IntoIterator<Item = Shape>) -> Formula {
        let applies =
            |shape: &Shape| self.kind == LinkKind::Alias || Self::CLASS_SHAPES.contains(shape);
        Formula::all(shapes.into_iter().filter(applies).map(|shape| self.axiom_for(shape)))
    }

    fn axiom_for(&self, shape: Shape) -> Formula {
        let (Shape::Predicate(arity) | Shape::Function(arity)) = shape;
        let variables: Vec<Name> = match arity {
            1 => vec!["x".into()],
            _ => (1..=arity).map(|index| format!("x{index}").into()).collect(),
        };
        let arguments: Vec<Term> = variables.iter().cloned().map(Term::Variable).collect();
        let body = if let Shape::Function(_) = shape {
            let [a, b] = self.names.clone().map(|name| Term::Apply(name, arguments.clone()));
            Formula::compare(Comparison::Equal, a, b)
        } else {
            let [a, b] = self.names.clone().map(|name| Formula::Atom(name, arguments.clone()));
            match self.kind {
                LinkKind::Alias => a.iff(b),
                LinkKind::IsA => a.implies(b),
                LinkKind::IsNot => a.implies(b.negated()),
            }
        };
        variables.into_iter().rfold(body, |body, x| Formula::quantified(Quantifier::All, x, body))
    }
}

impl std::fmt::Display for Link {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [a, b] = self.names.each_ref().map(|name| Quoted(name));
        match self.kind {
            LinkKind::Alias => write!(f, "alias {a} = {b}"),
            LinkKind::IsA => write!(f, "{a} is-a {b}"),
            LinkKind::IsNot => write!(f, "{a} is-not {b}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    /// Holds.
    Fact(Formula),
    /// Ought to hold (SHOULD). A conflict that needs one never fails a run.
    Advice(Formula),
    Link(Box<Link>),
    /// Must follow from the facts (`therefore`).
    Conclusion(Formula),
    /// Must be possible beside the facts, though not beside other permissions (MAY).
    Permission(Formula),
    /// The condition of a rule, which is dead unless this is possible beside the facts.
    Condition(Formula),
}

impl Content {
    /// The formula as it was stated. A link has none until its names are used.
    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Fact(formula)
            | Self::Advice(formula)
            | Self::Conclusion(formula)
            | Self::Permission(formula)
            | Self::Condition(formula) => Some(formula),
            Self::Link(_) => None,
        }
    }

    /// Asked about one at a time, rather than assumed.
    pub fn is_question(&self) -> bool {
        matches!(self, Self::Conclusion(_) | Self::Permission(_) | Self::Condition(_))
    }

    fn digest(&self) -> Digest {
        match self {
            Self::Fact(formula) => formula.digest(),
            Self::Advice(formula) => digest_of("advice").with(formula.digest()),
            Self::Conclusion(formula) => digest_of("conclusion").with(formula.digest()),
            Self::Permission(formula) => digest_of("permission").with(formula.digest()),
            Self::Condition(formula) => digest_of("condition").with(formula.digest()),
            Self::Link(link) => {
                let [a, b] = link.names.each_ref().map(|name| digest_of(name));
                match link.kind {
                    LinkKind::Alias => digest_of("alias").with_set([a, b]),
                    LinkKind::IsNot => digest_of("is-not").with_set([a, b]),
                    LinkKind::IsA => digest_of("is-a").with(a).with(b),
                }
            }
        }
    }
}

/// One place where a claim is made. Statements with equal [`Statement::id`] make the same claim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    pub content: Content,
    /// Symbols are shared only within a scope; the empty scope is the repository's.
    pub scope: Name,
    pub label: Option<Name>,
    /// The words that make the claim.
    pub text: Name,
    /// `None` for a fact about the tree itself, which no text states.
    pub span: Option<Span>,
    pub grade: Grade,
    /// Boxed, since few statements have any.
    pub remarks: Option<Box<Remarks>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Remarks {
    /// The file that the span is in, when it is not the one that was being read.
    pub file: Option<Name>,
    /// The likely fix, should the statement turn out to be in a conflict.
    pub fix: Option<Name>,
    /// That fix as an edit to the statement's file.
    pub replacement: Option<Replacement>,
    /// What it says in plain words, to follow the name of its file: "requires Python 3.10".
    pub gist: Option<Name>,
    /// The language model that wrote its formula.
    pub translator: Option<Name>,
    /// The check that read it, unless it is plain prose or a line of a claim block.
    pub check: Option<Name>,
}

/// Text to put in the place of a span.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Replacement {
    pub span: Span,
    pub text: Name,
    /// A change shows that it is right. Otherwise it is a guess.
    pub is_safe: bool,
}

impl Statement {
    /// In the repository's scope.
    pub fn new(content: Content, text: impl Into<Name>, span: Option<Span>, grade: Grade) -> Self {
        let (scope, text) = (Name::default(), text.into());
        Self { content, scope, label: None, text, span, grade, remarks: None }
    }

    #[must_use]
    pub fn in_scope(self, scope: impl Into<Name>) -> Self {
        Self { scope: scope.into(), ..self }
    }

    /// For what another file says in answer to the one being read.
    #[must_use]
    pub fn stated_in(mut self, file: impl Into<Name>) -> Self {
        self.remarks.get_or_insert_default().file = Some(file.into());
        self
    }

    #[must_use]
    pub fn suggesting(mut self, fix: impl Into<Name>) -> Self {
        self.remarks.get_or_insert_default().fix = Some(fix.into());
        self
    }

    /// Makes the suggestion one that an editor can apply.
    #[must_use]
    pub fn replacing(mut self, replacement: Option<Replacement>) -> Self {
        if replacement.is_some() {
            self.remarks.get_or_insert_default().replacement = replacement;
        }
        self
    }

    #[must_use]
    pub fn saying(mut self, gist: impl Into<Name>) -> Self {
        self.remarks.get_or_insert_default().gist = Some(gist.into());
        self
    }

    #[must_use]
    pub fn translated_by(mut self, model: impl Into<Name>) -> Self {
        self.remarks.get_or_insert_default().translator = Some(model.into());
        self
    }

    pub fn mark_as(&mut self, check: impl Into<Name>) {
        self.remarks.get_or_insert_default().check = Some(check.into());
    }

    #[must_use]
    pub fn marked_as(mut self, check: impl Into<Name>) -> Self {
        self.mark_as(check);
        self
    }

    pub fn check(&self) -> Option<&Name> {
        self.remarks.as_ref()?.check.as_ref()
    }

    pub fn translator(&self) -> Option<&Name> {
        self.remarks.as_ref()?.translator.as_ref()
    }

    pub fn file(&self) -> Option<&Name> {
        self.remarks.as_ref()?.file.as_ref()
    }

    pub fn fix(&self) -> Option<&Name> {
        self.remarks.as_ref()?.fix.as_ref()
    }

    pub fn replacement(&self) -> Option<&Replacement> {
        self.remarks.as_ref()?.replacement.as_ref()
    }

    pub fn gist(&self) -> Option<&Name> {
        self.remarks.as_ref()?.gist.as_ref()
    }

    pub fn id(&self) -> Digest {
        self.content.digest().with_text(&self.scope)
    }
}
