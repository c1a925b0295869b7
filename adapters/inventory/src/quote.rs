//! The words of a file, from which a statement can be made.

use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_logic::{Comparison, Content, Formula, Grade, Name, Span, Statement, Term, Value};

#[derive(Clone, Debug, Hash)]
pub struct Quote {
    pub uri: Name,
    pub span: Span,
    text: Name,
}

impl Quote {
    /// No more than the first line of `range`.
    pub fn new(uri: &str, lines: &Lines, range: Range<usize>) -> Self {
        let text = lines.slice(range.clone()).lines().next().unwrap_or_default().trim_end();
        let span = lines.span(range.start..range.start + text.len());
        Self { uri: uri.into(), span, text: text.into() }
    }

    /// The first line that is not blank.
    pub fn opening(uri: &str, text: &str) -> Self {
        Self::new(uri, &Lines::new(text), text.len() - text.trim_start().len()..text.len())
    }

    /// For a file that says something by being there.
    pub fn file(uri: &str) -> Self {
        let span = Span { line: 1, column: 1, end_line: 1, end_column: 1 };
        Self { uri: uri.into(), span, text: uri.into() }
    }

    pub fn states(&self, formula: Formula, gist: impl Into<Name>) -> Statement {
        Statement::new(Content::Fact(formula), self.text.clone(), Some(self.span), Grade::Stated)
            .stated_in(self.uri.clone())
            .saying(gist)
    }

    /// For a file that is written in English.
    pub fn reads(&self, formula: Formula, gist: impl Into<Name>) -> Statement {
        Statement { grade: Grade::Read, ..self.states(formula, gist) }
    }
}

pub fn text(text: &str) -> Term {
    Term::literal(Value::Text(text.into()))
}

/// `Predicate("a", "b")`.
pub fn atom(predicate: &'static str, names: &[&str]) -> Formula {
    Formula::Atom(Name::new_static(predicate), names.iter().copied().map(text).collect())
}

/// `constant = "value"`.
pub fn is(constant: impl Into<Name>, value: &str) -> Formula {
    Formula::compare(Comparison::Equal, Term::constant(constant), text(value))
}
