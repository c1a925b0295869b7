//! The environment variables that the product's code spells out.

use std::collections::BTreeSet;
use std::sync::Arc;

use entailer_code::options::{Kind, is_shouted};
use entailer_logic::Name;

use crate::options::product::Product;
use crate::options::source::Source;

/// A file that deals with the environment has one of these words.
const MARKS: &[&str] = &["env", "getenv", "environ", "lookupenv", "envvar"];

/// The variables that have one prefix.
pub struct Family {
    pub names: BTreeSet<Name>,
    /// So many of the product's variables have the prefix that it is the product's own.
    pub is_chief: bool,
}

impl Family {
    pub fn of(product: &mut Product, prefix: &str) -> Self {
        const LEAST_OF_A_CHIEF: usize = 5;
        let all: Arc<BTreeSet<Name>> = product.ask((), |product, ()| Arc::new(all(product)));
        let names: BTreeSet<_> = all.iter().filter(|it| it.starts_with(prefix)).cloned().collect();
        Self { is_chief: names.len() >= LEAST_OF_A_CHIEF.max(all.len() / 3), names }
    }
}

/// Whether a name after `before` is a string, or a member of the environment.
fn opens_name(before: &str) -> bool {
    before.ends_with(['"', '\'']) || before.ends_with("env.")
}

/// The names of several words that the code spells out where it deals with the environment.
fn all(product: &mut Product) -> BTreeSet<Name> {
    let is_inner = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut names = BTreeSet::new();
    for source in MARKS.iter().flat_map(|it| product.sources(it)) {
        let text = &source.text;
        for at in memchr::memchr3_iter(b'"', b'\'', b'.', text.as_bytes()) {
            let (before, rest) = text.split_at(at + 1);
            if rest.starts_with(|c: char| c.is_ascii_uppercase()) && opens_name(before) {
                let name = rest.split(|c| !is_inner(c)).next().unwrap_or_default();
                let is_whole = is_shouted(name) && name.contains('_') && !name.ends_with('_');
                names.extend(is_whole.then(|| name.into()));
            }
        }
    }
    names
}

pub fn is_spelled_out(product: &mut Product, name: &str) -> bool {
    let spells = |it: &Arc<Source>| {
        // A schema of the environment has each name as a key.
        let is_key = |after: &str| it.language.is_some() && after.starts_with(": ");
        it.around(name)
            .any(|(before, after)| opens_name(before) || before.ends_with("  ") && is_key(after))
    };
    // clap's bare `env` takes the name of its field.
    let declares = |it: &Arc<Source>| {
        let all = it.has_flags().then(|| it.declarations_of(name)).flatten().unwrap_or_default();
        all.iter().any(|it| it.kind == Kind::Variable)
    };
    let sources = product.sources(name);
    sources.iter().any(spells) || sources.iter().any(declares)
}

/// Whether any file has the name, other than those that only describe the product.
pub fn is_held(product: &mut Product, name: &str) -> bool {
    product.any_holder(name, |it| it.around(name).next().is_some())
}
