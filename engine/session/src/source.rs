//! A document with the identity of each statement, and the places that point into it.

use std::sync::Arc;

use entailer_logic::{
    Content, Digest, Document, Formula, Grade, Name, Quantifier, Statement, Term,
};
use entailer_report::{Fix, Site};

pub(crate) struct Source {
    pub uri: Name,
    /// Its statements end with the conditions of its rules.
    pub document: Document,
    ids: Vec<Digest>,
    /// For each of those conditions, the position of its rule.
    rules: Vec<usize>,
}

impl Source {
    pub fn new(uri: Name, mut document: Document) -> Arc<Self> {
        let mut rules = Vec::new();
        for at in 0..document.statements.len() {
            let rule = &document.statements[at];
            if let Some(condition) = condition(rule) {
                let content = Content::Condition(condition);
                document.statements.push(Statement { content, ..rule.clone() });
                rules.push(at);
            }
        }
        let ids = document.statements.iter().map(Statement::id).collect();
        Arc::new(Self { uri, document, ids, rules })
    }

    /// Of each statement.
    pub fn ids(&self) -> &[Digest] {
        &self.ids
    }

    pub fn places_where(
        self: &Arc<Self>,
        is_wanted: impl Fn(&Statement) -> bool,
    ) -> impl Iterator<Item = Place> {
        let wanted =
            (0..self.ids.len()).filter(move |&at| is_wanted(&self.document.statements[at]));
        wanted.map(|at| Place { source: Arc::clone(self), at })
    }

    pub fn places(self: &Arc<Self>) -> impl Iterator<Item = Place> {
        (0..self.ids.len()).map(|at| Place { source: Arc::clone(self), at })
    }
}

/// One statement of a document.
#[derive(Clone)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    at: usize,
}

impl Place {
    pub fn id(&self) -> Digest {
        self.source.ids[self.at]
    }

    /// Its position among the statements of its document.
    pub fn index(&self) -> usize {
        self.at
    }

    pub fn statement(&self) -> &Statement {
        &self.source.document.statements[self.at]
    }

    pub fn uri(&self) -> Name {
        self.statement().file().unwrap_or(&self.source.uri).clone()
    }

    pub fn site(&self) -> Option<Site> {
        self.statement().span.map(|span| Site::new(self.uri(), span))
    }

    pub fn fix(&self) -> Option<Fix> {
        Some(Fix::new(self.uri(), self.statement().replacement()?))
    }

    /// Orders places as a reader meets them.
    pub fn position(&self) -> impl Ord {
        (self.uri(), self.statement().span, self.source.uri.clone(), self.at)
    }

    /// For the condition of a rule, that rule.
    pub fn rule(&self) -> Option<Place> {
        let first_condition = self.source.ids.len() - self.source.rules.len();
        let at = *self.source.rules.get(self.at.checked_sub(first_condition)?)?;
        Some(Place { source: Arc::clone(&self.source), at })
    }
}

/// `∀x̄ (condition → consequence)`, with any number of variables.
pub(crate) struct Rule<'a> {
    pub variables: Vec<&'a Name>,
    pub condition: &'a Formula,
    pub consequence: &'a Formula,
}

impl<'a> Rule<'a> {
    /// In a claim block, `a -> b` with `a` false is ordinary logic, and so it is no rule here.
    pub fn of(statement: &'a Statement) -> Option<Self> {
        let (Content::Fact(formula) | Content::Advice(formula)) = &statement.content else {
            return None;
        };
        let (mut body, mut variables) = (formula, Vec::new());
        while let Formula::Quantified(Quantifier::All, variable, inner) = body {
            variables.push(variable);
            body = inner;
        }
        let Formula::Implies(sides) = body else { return None };
        (!variables.is_empty() || statement.grade < Grade::Stated).then(|| Self {
            variables,
            condition: &sides[0],
            consequence: &sides[1],
        })
    }

    /// That `body` holds of some values of this rule's variables.
    pub fn for_some(&self, body: Formula) -> Formula {
        self.variables.iter().rfold(body, |body, &variable| {
            let mut occurs = false;
            body.walk_terms(&mut |term| {
                occurs |= matches!(term, Term::Variable(v) if v == variable)
            });
            if occurs {
                Formula::quantified(Quantifier::Some, variable.clone(), body)
            } else {
                body
            }
        })
    }
}

fn condition(statement: &Statement) -> Option<Formula> {
    Rule::of(statement).map(|rule| rule.for_some(rule.condition.clone()))
}
