//! The keys and values that the product's configuration takes, by its types, schemas and charts.

mod data;

use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_base::lines::Lines;
use entailer_base::{spelling, uri};
use entailer_code::Language;
use entailer_code::shapes::{Form, Shape};
use entailer_logic::{Name, Span};
use entailer_workspace::index::Parsed;

use crate::options::product::Product;
use crate::owner::{Closure, Owner};
use entailer_workspace::index::gist::{self, Gist};
use rustc_hash::FxHashSet;

/// Of the files that have most of a sample's keys, no more are parsed.
const MOST_FILES: usize = 8;
/// Types include each other, and may do so in a circle.
const MOST_STEPS: usize = 200;

/// A form, and the shape that it is written in.
#[derive(Clone, Hash)]
pub struct Typed {
    uri: Name,
    name: Name,
    span: Span,
    form: Form,
}

/// All that one value may be, with every name followed.
#[derive(Default)]
pub struct View {
    /// By folded name, each with whether its reader takes any spelling.
    keys: BTreeMap<String, Vec<(Name, Typed, bool)>>,
    /// The values of the keys that the user names.
    free: Vec<Typed>,
    choices: Vec<Name>,
    takes_any_key: bool,
    takes_any_value: bool,
    is_loose: bool,
    home: Option<Typed>,
}

#[derive(Hash)]
struct Declared(Vec<Typed>);

pub(crate) const GIST: Gist = Gist::of::<Declared>();

impl Parsed for Declared {
    const GIST: Option<fn(&Self) -> u64> = Some(gist::digest);

    fn parse(uri: &str, text: &str) -> Self {
        let shapes = match Language::of(uri) {
            Some(language) => entailer_code::shapes::shapes(language, text).unwrap_or_default(),
            None => data::shapes(uri, text).unwrap_or_default(),
        };
        let lines = Lines::new(text);
        let typed = |Shape { name, range, form }| Typed {
            uri: uri.into(),
            name,
            span: lines.span(range),
            form,
        };
        Self(shapes.into_iter().map(typed).collect())
    }
}

fn declared(product: &mut Product, uri: &str) -> Option<Arc<Declared>> {
    product.inquiry.parsed::<Declared>(uri)
}

/// The files that hold a word, and may declare a shape.
fn holders(product: &mut Product, word: &str) -> Arc<[Name]> {
    product.ask(Name::from(word), |product, word| {
        let mut files = product.inquiry.holders(word);
        files.retain(|it| match Language::of(it) {
            Some(language) => {
                product.ships(&it.replace(".d.ts", ".ts"))
                    && product.inquiry.text_passes(it, |text| may_declare(language, text))
            }
            None => data::may_declare(it, product.inquiry),
        });
        files.into()
    })
}

/// The source files among them that seem to declare it.
fn declarers(product: &mut Product, name: &str) -> Arc<[Name]> {
    product.ask(Name::from(name), |product, name| {
        let mut files = holders(product, name).to_vec();
        files.retain(|it| {
            Language::of(it).is_some()
                && product
                    .inquiry
                    .text_passes(it, |text| crate::symbols::glance::declares(text, name))
        });
        files.into()
    })
}

fn may_declare(language: Language, text: &str) -> bool {
    let marks: &[&str] = match language {
        Language::Go => &["type "],
        Language::Rust => &["Deserialize", "ValueEnum"],
        Language::Python => &["class ", "Literal["],
        _ if language.is_nominal() => &[],
        _ => &["interface ", "type ", "zod", "valibot"],
    };
    marks.iter().any(|it| text.contains(it))
}

/// The tables that a sample with these keys at its top may be of.
pub fn tables_with(product: &mut Product, keys: &[&str]) -> Vec<Typed> {
    let mut counts = BTreeMap::<Name, usize>::new();
    for key in keys {
        holders(product, key).iter().for_each(|it| *counts.entry(it.clone()).or_default() += 1);
    }
    let mut files = Vec::from_iter(counts.into_iter().filter(|it| 2 * it.1 >= keys.len()));
    let is_for_settings = |uri: &str| {
        ["conf", "setting", "schema", "option", "values"]
            .iter()
            .any(|it| uri.to_lowercase().contains(it))
    };
    files.sort_by_cached_key(|(uri, count)| std::cmp::Reverse((*count, is_for_settings(uri))));
    let keys = FxHashSet::from_iter(keys.iter().map(|it| spelling::folded(it)));
    let has_a_key = |it: &&Typed| matches!(&it.form, Form::Table(table) if table.keys.iter().any(|(key, _)| keys.contains(&spelling::folded(key))));
    let declared = files.iter().take(MOST_FILES).filter_map(|(uri, _)| declared(product, uri));
    declared.flat_map(|it| Vec::from_iter(it.0.iter().filter(has_a_key).cloned())).collect()
}

/// The values of an enumerated form in the file `uri`, unless it takes others too.
pub fn choices(product: &mut Product, uri: &Name, form: &Form) -> Option<Vec<Name>> {
    let typed = Typed {
        uri: uri.clone(),
        name: Name::default(),
        span: crate::symbols::sources::FIRST_LINE,
        form: form.clone(),
    };
    View::of(product, &[typed]).values("").map(|it| it.members)
}

impl Typed {
    fn with(&self, form: &Form) -> Self {
        Self { form: form.clone(), ..self.clone() }
    }

    /// What a name means here: a shape of this file, else of its folder, else any in the product.
    fn follow(&self, product: &mut Product, path: &str) -> Vec<Self> {
        let (package, name) =
            path.split_once('.').map_or((None, path), |(package, name)| (Some(package), name));
        let named = |product: &mut Product, file: &Name| {
            let all = declared(product, file);
            Vec::from_iter(all.iter().flat_map(|it| &it.0).filter(|it| it.name == name).cloned())
        };
        let own = if package.is_none() { named(product, &self.uri) } else { Vec::new() };
        if !own.is_empty() {
            return own;
        }
        let mut files = declarers(product, name).to_vec();
        files.retain(|it| {
            let is_in_package =
                package.is_none_or(|package| uri::split(uri::split(it).0).1 == package);
            is_in_package && Language::of(it) == Language::of(&self.uri)
        });
        let (near, far): (Vec<_>, _) = files
            .iter()
            .flat_map(|it| named(product, it))
            .partition(|it| uri::split(&it.uri).0 == uri::split(&self.uri).0);
        if near.is_empty() { far } else { near }
    }
}

impl View {
    pub fn of(product: &mut Product, typed: &[Typed]) -> Self {
        let (mut view, mut pending, mut steps) = (Self::default(), typed.to_vec(), 0..MOST_STEPS);
        while let Some(typed) = pending.pop() {
            match steps.next().map_or(&Form::Any, |_| &typed.form) {
                Form::Any => (view.takes_any_key, view.takes_any_value) = (true, true),
                Form::Scalar => view.takes_any_value = true,
                Form::Choice(names) => {
                    view.choices.extend(names.iter().cloned());
                    view.home.get_or_insert(typed.clone());
                }
                Form::Map(form) => view.free.push(typed.with(form)),
                Form::Either(forms) => pending.extend(forms.iter().map(|it| typed.with(it))),
                Form::Named(name) => {
                    let shapes = typed.follow(product, name);
                    pending.extend(shapes.is_empty().then(|| typed.with(&Form::Any)));
                    pending.extend(shapes);
                }
                Form::Table(table) => {
                    view.is_loose |= !table.is_read;
                    for (key, form) in &table.keys {
                        let spellings = view.keys.entry(spelling::folded(key)).or_default();
                        spellings.push((key.clone(), typed.with(form), table.is_lenient));
                    }
                    pending.extend(table.included.iter().map(|it| typed.with(it)));
                    view.home.get_or_insert(typed.clone());
                }
            }
        }
        view
    }

    /// The forms of a key that is declared.
    pub fn key(&self, name: &str) -> Vec<Typed> {
        let spellings = self.keys.get(&spelling::folded(name)).into_iter().flatten();
        spellings
            .filter(|(key, _, is_lenient)| key == name || *is_lenient)
            .map(|it| it.1.clone())
            .collect()
    }

    /// The forms of the keys that the user names.
    pub fn free(&self) -> &[Typed] {
        &self.free
    }

    pub fn takes_any_key(&self) -> bool {
        self.takes_any_key
    }

    /// `path` is how the page gets to it, and is empty at the top.
    pub fn table(&self, path: &str) -> Option<Owner> {
        let members = Vec::from_iter(self.keys.values().flatten().map(|it| it.0.clone()));
        self.owner(
            path,
            members,
            Closure::Closed.open_if(self.takes_any_key).local_if(self.is_loose),
        )
        .filter(|_| self.free.is_empty())
    }

    pub fn values(&self, path: &str) -> Option<Owner> {
        // A type of TypeScript checks nothing when the program runs.
        let is_loose = self
            .home
            .as_ref()
            .is_some_and(|it| Language::of(&it.uri).is_some_and(Language::is_script));
        self.owner(path, self.choices.clone(), Closure::Closed.local_if(is_loose))
            .filter(|_| !self.takes_any_value)
    }

    fn owner(&self, path: &str, mut members: Vec<Name>, closure: Closure) -> Option<Owner> {
        let home = self.home.as_ref().filter(|_| !members.is_empty())?;
        members.sort_unstable();
        members.dedup();
        let name = if path.is_empty() { home.name.clone() } else { path.into() };
        Some(Owner { name, place: Some((home.uri.clone(), home.span)), members, closure })
    }
}
