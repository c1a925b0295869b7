//! Sets aside the declarations of a name that are some other owner's than the page's.

use entailer_base::uri;
use entailer_code::options::{Initial, Kind, words};
use entailer_inventory::options::product::Product;
use entailer_inventory::project::Project;
use entailer_mentions::settings::entry::{Spelling, key_of};
use entailer_mentions::settings::owner::Strength;

use super::candidate::{Candidate, Fit};
use crate::settings::identity::Setting;
use entailer_base::vocabulary::singular;
use entailer_code::options::Declaration;
use entailer_inventory::options::source::Source;
use entailer_logic::Name;
use entailer_workspace::index::Word;
use std::sync::Arc;

pub(super) fn narrow(found: &mut Vec<Candidate>, setting: &Setting, product: &mut Product) {
    let said = Vec::from_iter(setting.place.words());
    let is_said = |name: &str| {
        let own = words(name);
        !own.is_empty()
            && said.windows(own.len()).any(|it| {
                it.iter()
                    .zip(&own)
                    .all(|(said, own)| said.trim_end_matches('s') == own.trim_end_matches('s'))
            })
    };
    by_package(found, product, is_said);
    by_file(found, setting, product);
    // What a request is given is a parameter of its handler, or a field of its model.
    if said.iter().rev().take(2).any(|it| *it == singular("query")) {
        found.retain(|it| matches!(it.declaration.kind, Kind::Parameter | Kind::Key));
    }
    let is_private = |it: &Candidate| {
        it.declaration.kind == Kind::Parameter
            && it
                .declaration
                .context
                .split(' ')
                .any(|it| it.starts_with('_') && !it.starts_with("__"))
    };
    if !found.iter().all(is_private) {
        found.retain(|it| !is_private(it));
    }
    // The heading names the very function or type that gives it a default.
    let is_its_own = |it: &Candidate| {
        let mut holders = it.declaration.context.split(' ').filter(|holder| {
            *holder != it.declaration.name && !matches!(*holder, "__init__" | "constructor")
        });
        let is_exact = setting.names.iter().any(|(spelling, key)| {
            *spelling == Spelling::Key && *key == key_of(&it.declaration.name)
        });
        it.declaration.kind == Kind::Parameter
            && matches!(it.declaration.initial, Initial::Value(_))
            && is_exact
            && holders.any(is_said)
    };
    if setting.is_defined
        && setting.place.has(Strength::Block)
        && !setting.is_conditional()
        && found.iter().any(is_its_own)
    {
        found.retain(is_its_own);
        found.iter_mut().for_each(|it| it.fit = Fit::Sure);
    }
}

/// Under a heading that names one of several like files, each with this key, the others have no say.
fn by_file(found: &mut Vec<Candidate>, setting: &Setting, product: &mut Product) {
    let Some((word, (_, key))) = setting.place.words().last().zip(setting.names.first()) else {
        return;
    };
    let is_named = |file: &str| words(uri::split(file).1).iter().any(|it| it == word);
    let holders = product.inquiry.holders(key);
    let has_named_sibling = |file: &str| {
        holders
            .iter()
            .any(|it| uri::split(it).0 == uri::split(file).0 && is_named(it) && is_like(it, file))
    };
    found.retain(|it| is_named(&it.source.uri) || !has_named_sibling(&it.source.uri));
}

/// `svelte_server.py` and `scala_server.py`
fn is_like(one: &str, other: &str) -> bool {
    let (one, other) = (words(uri::split(one).1), words(uri::split(other).1));
    one.len() > 2
        && one.len() == other.len()
        && one.iter().zip(&other).filter(|(a, b)| a != b).count() == 1
}

/// Under a heading that names one package of a workspace, its siblings have no say.
fn by_package(found: &mut Vec<Candidate>, product: &mut Product, is_said: impl Fn(&str) -> bool) {
    found.retain(|it| {
        let package = Project::folder_of(&it.source.uri, product.inquiry);
        let (around, name) = uri::split(package);
        package == product.folder || is_said(name) || {
            let siblings = product.inquiry.derive(Name::from(around), |inquiry, around| {
                let mut all = inquiry.entries(around);
                all.retain(|it| inquiry.landmarks(&it.0).package);
                Arc::<[Name]>::from_iter(all.into_iter().map(|it| it.0))
            });
            !siblings.iter().any(|it| is_said(uri::split(it).1))
        }
    });
}

/// The declarations of `name` within what the headings above a definition name.
pub(super) fn named_above<'s>(
    source: &'s Source,
    name: &str,
    setting: &Setting,
) -> Vec<&'s Declaration> {
    const MOST_WORDS: usize = 8;
    let said = Vec::from_iter(setting.place.words().filter(|_| setting.is_defined));
    let runs = (1..=MOST_WORDS).flat_map(|length| said.windows(length)).map(<[_]>::concat);
    source.declarations_within(
        name,
        &Vec::from_iter(runs.filter(|it| Word::of(it) != Word::of(name))),
    )
}
