//! What an editor asks: what was read at a place, and where else its symbols stand.
//!
//! Each answer walks the claims. An index would make every batch run pay for a few questions.

use std::collections::BTreeSet;

use entailer_logic::{Content, Definition, Grade, LinkKind, Name};
use entailer_report::Site;

use crate::source::{Place, Source};
use crate::{Session, evidence, wording};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol {
    pub scope: Name,
    pub name: Name,
}

/// A formula, and the text that it was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub site: Site,
    pub formula: String,
    pub grade: Grade,
    pub scope: Name,
}

/// A whole statement or `let` line in which a symbol stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub site: Site,
    pub symbol: Symbol,
    pub standing: Standing,
}

/// How a mention bears on its symbol, with the most authority last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Use(Grade),
    Definition,
}

impl Session {
    /// The formulas read from the text at a line and column.
    pub fn readings_at(&self, uri: &str, at: (u32, u32)) -> Vec<Reading> {
        let places = self.places_at(uri, at);
        let reading = |place: &Place| {
            let (statement, formula) = (place.statement(), wording::formal(place));
            let (grade, scope) = (statement.grade, statement.scope.clone());
            Some(Reading { site: place.site()?, formula, grade, scope })
        };
        let mut readings: Vec<Reading> = places.iter().filter_map(reading).collect();
        readings.dedup();
        readings
    }

    /// Each symbol of the statements and the `let` line at a line and column, once, as they come.
    pub fn mentions_at(&self, uri: &str, at: (u32, u32)) -> Vec<Mention> {
        let places = self.places_at(uri, at);
        let defined = self.catalog.source(uri).into_iter().flat_map(|it| let_lines(it));
        let defined = defined.filter(|mention| mention.site.span().touches(at));
        let used = places.iter().flat_map(|place| uses(place, |_, _| true));
        let mut seen = BTreeSet::new();
        defined.chain(used).filter(|mention| seen.insert(mention.symbol.clone())).collect()
    }

    pub fn gloss(&self, symbol: &Symbol) -> Option<&Name> {
        self.catalog.gloss(&symbol.scope, &symbol.name)
    }

    /// Every mention of a symbol or of an alias of it, by place.
    pub fn references(&self, symbol: &Symbol) -> Vec<Mention> {
        let names = self.synonyms(symbol);
        let is_wanted = |scope: &Name, name: &Name| *scope == symbol.scope && names.contains(name);
        let used = self.places().flat_map(|place| uses(&place, is_wanted));
        let defined = self.catalog.sources().flat_map(|it| let_lines(it));
        let defined = defined.filter(|it| is_wanted(&it.symbol.scope, &it.symbol.name));
        BTreeSet::from_iter(defined.chain(used)).into_iter().collect()
    }

    /// The `let` lines of a symbol and its aliases. Without any, its first best-founded mention.
    pub fn definitions(&self, symbol: &Symbol) -> Vec<Mention> {
        let mut mentions = self.references(symbol);
        let best = mentions.iter().map(|mention| mention.standing).max();
        mentions.retain(|mention| Some(mention.standing) == best);
        if best != Some(Standing::Definition) {
            mentions.truncate(1);
        }
        mentions
    }

    fn synonyms(&self, symbol: &Symbol) -> BTreeSet<Name> {
        let statements = self.catalog.sources().flat_map(|source| &source.document.statements);
        let aliases = statements.filter_map(|statement| match &statement.content {
            Content::Link(link) if link.kind == LinkKind::Alias => {
                (statement.scope == symbol.scope).then_some(&link.names)
            }
            _ => None,
        });
        let aliases: Vec<&[Name; 2]> = aliases.collect();
        let (mut found, mut next) = (BTreeSet::new(), vec![&symbol.name]);
        while let Some(name) = next.pop() {
            if found.insert(name.clone()) {
                next.extend(aliases.iter().copied().filter(|pair| pair.contains(name)).flatten());
            }
        }
        found
    }

    /// Without the conditions of rules, which only repeat a part of them.
    fn places(&self) -> impl Iterator<Item = Place> {
        self.catalog.every_place().filter(|place| place.rule().is_none())
    }

    fn places_at(&self, uri: &str, at: (u32, u32)) -> Vec<Place> {
        let is_there = |place: &Place| {
            let statement = place.statement();
            statement.file().unwrap_or(&place.source.uri) == uri
                && statement.span.is_some_and(|span| span.touches(at))
        };
        let mut places: Vec<Place> = self.places().filter(is_there).collect();
        places.sort_by(|a, b| a.position().cmp(&b.position()));
        places
    }
}

fn let_lines(source: &Source) -> impl Iterator<Item = Mention> {
    source.document.definitions.iter().map(|Definition { scope, symbol, span }| Mention {
        site: Site::new(source.uri.clone(), *span),
        symbol: Symbol { scope: scope.clone(), name: symbol.clone() },
        standing: Standing::Definition,
    })
}

fn uses(place: &Place, is_wanted: impl Fn(&Name, &Name) -> bool) -> Vec<Mention> {
    let (scope, standing) = (&place.statement().scope, Standing::Use(place.statement().grade));
    let mention = |name: &Name| {
        let symbol = Symbol { scope: scope.clone(), name: name.clone() };
        Some(Mention { site: place.site()?, symbol, standing })
    };
    let names = evidence::symbols(place).into_iter();
    names.filter(|name| is_wanted(scope, name)).filter_map(mention).collect()
}
