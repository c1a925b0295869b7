//! The symbols that a scope has already, which a translation should use rather than rival.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use entailer_english::Gist;
use entailer_logic::{Formula, Name, Quoted, Shape, Signature, Sort};
use serde::Serialize;

/// The most symbols that are shown with one text.
const MOST_SHOWN: usize = 40;

#[derive(Clone, Default)]
pub(crate) struct Dictionary(BTreeMap<Name, Symbol>);

#[derive(Clone)]
pub(crate) struct Symbol {
    /// The grammar may use one word in several.
    pub shapes: BTreeSet<Shape>,
    /// Of a constant or a function that is compared with values.
    pub sort: Option<Sort>,
    pub gloss: Name,
    words: BTreeSet<Name>,
}

/// A symbol as a model is shown it.
#[derive(Clone, Serialize, schemars::JsonSchema)]
pub(crate) struct Listed {
    pub name: String,
    pub kind: String,
    pub gloss: Name,
}

impl Dictionary {
    /// Adds the symbols of a formula. One that is known keeps its gloss.
    pub fn learn<'a>(&mut self, formula: &Formula, gloss_of: impl Fn(&Name) -> Option<&'a Name>) {
        let signature = Signature::infer([formula]).unwrap_or_default();
        formula.mentions(&mut |mention| {
            let blank = || {
                let words = Gist::of(&spaced(mention.name)).words;
                Symbol { shapes: BTreeSet::new(), sort: None, gloss: Name::default(), words }
            };
            let symbol = self.0.entry(mention.name.clone()).or_insert_with(blank);
            symbol.shapes.insert(mention.shape);
            if let Shape::Function(arity) = mention.shape {
                let sort = signature.function_result(mention.name, arity.into());
                symbol.sort = symbol.sort.or((sort != Sort::Individual).then_some(sort));
            }
            if let Some(gloss) = gloss_of(mention.name).filter(|_| symbol.gloss.is_empty()) {
                symbol.gloss.clone_from(gloss);
                symbol.words.extend(Gist::of(gloss).words);
            }
        });
    }

    pub fn get(&self, name: &str) -> Option<&Symbol> {
        self.0.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Symbol)> {
        self.0.iter()
    }

    pub fn listed(&self) -> Vec<Listed> {
        self.iter().map(|(name, symbol)| symbol.listed(name)).collect()
    }

    /// The symbols that share most words with `text`.
    pub fn nearest(&self, text: &str) -> Vec<Listed> {
        let (words, mut all) = (Gist::of(text).words, Vec::from_iter(self.iter()));
        all.sort_by_cached_key(|(_, it)| {
            (Reverse(it.words.intersection(&words).count()), it.words.len())
        });
        all.into_iter().take(MOST_SHOWN).map(|(name, symbol)| symbol.listed(name)).collect()
    }
}

impl Symbol {
    pub fn kind(&self) -> String {
        let shapes = Vec::from_iter(self.shapes.iter().map(Shape::to_string)).join(" or ");
        self.sort.map_or(shapes.clone(), |sort| format!("{shapes} whose value is {sort}"))
    }

    pub fn listed(&self, name: &str) -> Listed {
        Listed { name: Quoted(name).to_string(), kind: self.kind(), gloss: self.gloss.clone() }
    }
}

/// `HealthCheck` as "Health Check".
fn spaced(name: &str) -> String {
    name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c])).collect()
}
