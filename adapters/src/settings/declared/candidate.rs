//! The declarations that a documented name may mean, and their values.

use std::sync::Arc;

use entailer_base::uri;
use entailer_base::vocabulary::singular;
use entailer_code::Language;
use entailer_code::options::{Declaration, Initial, Kind, is_shouted, words};
use entailer_inventory::options::product::Product;
use entailer_inventory::options::source::{Site, Source, last_segment};
use entailer_logic::{Name, Value};
use entailer_mentions::settings::entry::{Spelling, key_of};
use entailer_mentions::settings::owner::Strength;
use entailer_mentions::settings::text;
use entailer_mentions::settings::value::{Literal, Unit};
use entailer_workspace::role::is_in_a_catalogue;

use super::owners;
use crate::settings::identity::Setting;

/// Code that is not parsed may declare the setting too.
const OTHER_LANGUAGES: &[&str] = &["kt", "scala", "swift", "ex", "zig"];

/// Of more in one file, only those count whose function or type a heading names.
const MOST_NAMESAKES: usize = 100;

/// How surely a declaration is the documented setting, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Sure,
    Likely,
    /// It can bear a page out, but not contradict it.
    Possible,
}

pub(super) struct Candidate {
    pub source: Arc<Source>,
    pub declaration: Declaration,
    pub fit: Fit,
}

pub(super) enum Held {
    Value(Literal, Site),
    Unset,
    Computed,
}

/// Surest first. `None` if a file that may declare the setting cannot be parsed.
pub(super) fn all(product: &mut Product, page: &str, setting: &Setting) -> Option<Vec<Candidate>> {
    let (mut found, mut unparsed) = (Vec::new(), Vec::new());
    for (spelling, key) in &setting.names {
        let holders = product.inquiry.holders(last_segment(key));
        // A page beside a script of its own is about that script, and not about the product.
        let is_the_pages_own = |uri: &Name| {
            uri::split(uri).0 == uri::split(page).0
                && !uri::split(uri).0.is_empty()
                && Language::of(uri).is_some()
        };
        let is_unparsed = |uri: &Name| uri::has_extension(uri, OTHER_LANGUAGES);
        // Few of the parsers of these languages are known.
        let is_unknown = |it: Arc<Source>| {
            let spells = it.around(&setting.written).any(|(before, _)| before.ends_with('"'));
            let is_its_kind =
                |it: &Declaration| *spelling != Spelling::Flag || it.kind == Kind::Flag;
            spells
                && it
                    .declarations_of(last_segment(key))
                    .is_none_or(|all| !all.iter().any(is_its_kind))
        };
        if holders.iter().any(|uri| {
            (is_unparsed(uri)
                || Language::of(uri).is_some_and(Language::is_nominal)
                    && product.inquiry.parsed(uri).is_some_and(is_unknown))
                && product.ships(uri)
                || is_the_pages_own(uri) && !product.ships(uri)
        }) {
            return None;
        }
        for (source, name) in places(product, *spelling, key) {
            if source.language.is_some_and(|language| is_about_another(page, language))
                || product
                    .inquiry
                    .place(page)
                    .is_some_and(|it| is_of_another_entry(&it, &source.uri))
            {
                continue;
            }
            // A bundle repeats what the sources beside it declare.
            if let Some(cause) = source.limit() {
                let is_spelt = source.around(&setting.name()).next().is_some();
                unparsed
                    .extend((is_spelt && key.contains('_')).then(|| (source.uri.clone(), cause)));
                continue;
            }
            let all = source.declarations_of(&name)?;
            // Each entry of a reference page would weigh the `timeout` of every function.
            let all = match all.len() > MOST_NAMESAKES {
                true => Some(owners::named_above(&source, &name, setting))
                    .filter(|it| !it.is_empty())?,
                false => all.iter().collect(),
            };
            for declaration in all {
                let fit = fit(setting, *spelling, key, &source, declaration, product.folder);
                found.push(Candidate {
                    source: Arc::clone(&source),
                    declaration: declaration.clone(),
                    fit,
                });
            }
        }
    }
    for (uri, cause) in unparsed.into_iter().filter(|_| found.is_empty()) {
        product.inquiry.lacks(&uri, cause.to_string());
    }
    owners::narrow(&mut found, setting, product);
    narrow(&mut found, setting);
    found.sort_by_key(|candidate| candidate.fit);
    Some(found)
}

/// `client_javascript.md` says nothing of the client in Python.
fn is_about_another(page: &str, language: Language) -> bool {
    let title = words(uri::split(page).1);
    let mut named = title
        .iter()
        .filter(|word| word.len() > 3)
        .filter_map(|word| Language::labelled(word))
        .peekable();
    named.peek().is_some() && named.all(|it| it.traits().names != language.traits().names)
}

/// In a catalogue, `md027.md` says nothing of the options in `md031_fences.rs`.
fn is_of_another_entry(page: &str, source: &str) -> bool {
    let name = || key_of(uri::split_extension(uri::split(page).1).0);
    is_in_a_catalogue(page) && !words(source).join("_").contains(&name())
}

/// The files that are worth parsing, each with the name that it may declare the setting by.
fn places(product: &mut Product, spelling: Spelling, key: &str) -> Vec<(Arc<Source>, String)> {
    let (name, flat) = (last_segment(key), key.replace('.', "_"));
    let mut places = Vec::new();
    let mut search = |held: &str, declared: &str, is_promising: &dyn Fn(&Source) -> bool| {
        let promising = product.sources(held).into_iter().filter(|it| is_promising(it));
        places.extend(promising.map(|source| (source, declared.to_owned())));
    };
    let shouted = name.to_uppercase();
    let has_fields = |source: &Source| source.text.contains("BaseSettings");
    search(name, name, &|it| match spelling {
        Spelling::Variable => it.around(&shouted).next().is_some() || has_fields(it),
        _ => it.has_flags() || it.may_assign(name),
    });
    // A `Duration` needs no unit in its name.
    let unitless = flat
        .rsplit_once('_')
        .filter(|(stem, last)| stem.contains('_') && Unit::named(last).is_some());
    let bare = unitless.map(|(stem, _)| format!("default_{stem}"));
    for constant in [format!("default_{flat}"), format!("{flat}_default")].into_iter().chain(bare) {
        search(&constant, &constant, &|it| it.may_assign(&constant));
    }
    // `APP_PORT` may be put together from a prefix and a field `port`.
    if let (Spelling::Variable, Some((_, field))) = (spelling, name.split_once('_')) {
        search(field, name, &has_fields);
    }
    places
}

fn fit(
    setting: &Setting,
    spelling: Spelling,
    key: &str,
    source: &Source,
    declaration: &Declaration,
    package: &str,
) -> Fit {
    let declared = key_of(&declaration.name);
    let is_exact = declared == key;
    let is_compound = key.contains(['_', '.']);
    let is_long = is_long(key) && !setting.owner.has(Strength::Block);
    let context = context(source, declaration);
    let is_in_context = |word: &str| context.iter().any(|it| singular(it) == singular(word));
    let is_owned = match is_compound {
        true => setting.owner.words().any(is_in_context),
        false => setting.owner.words().last().is_some_and(is_in_context),
    };
    // Many things have a `dry_run`. The one meant is declared beside the others of its list.
    let declared_siblings = || {
        let is_declared = |key: &&Name| {
            source.declarations_of(last_segment(key)).is_some_and(|it| !it.is_empty())
        };
        setting.siblings.iter().filter(is_declared).count()
    };
    let is_among_siblings = || declared_siblings() * 3 >= setting.siblings.len();
    let has_whole_list = || declared_siblings() >= setting.siblings.len().max(3);
    // The object, the type or the function that has it also gives most of its list their defaults.
    let is_with_its_list = || {
        let is_beside = |key: &&Name| {
            let mut all = source.declarations_of(last_segment(key)).into_iter().flatten();
            all.any(|it| {
                it.kind == declaration.kind
                    && it.context == declaration.context
                    && it.initial != Initial::Unset
            })
        };
        let beside = setting.defaulted_siblings.iter().filter(is_beside).count();
        beside >= 2 && 2 * beside >= setting.defaulted_siblings.len()
    };
    let has_path = key.split('.').rev().skip(1).flat_map(words).all(|word| is_in_context(&word));
    let is_unowned = !setting.owner.has(Strength::Party);
    let is_plain = setting.is_defined && setting.owner.is_empty();
    let is_named = has_path && (is_owned || is_unowned && is_compound || is_plain);
    let is_chart = declaration.kind == Kind::Datum && uri::split(&source.uri).0 == package;
    match (declaration.kind, spelling) {
        (Kind::Datum, Spelling::Key) if is_exact && (is_chart || key.contains('.')) => Fit::Sure,
        _ if setting.is_conditional() || !setting.is_defined && is_a_chore(&source.uri) => {
            Fit::Possible
        }
        // Each subcommand has its own, and this one's may be declared in some way that is not read.
        (Kind::Flag, Spelling::Flag)
            if setting.is_defined
                && !setting.is_unique
                && !is_compound
                && !is_owned
                && !has_whole_list() =>
        {
            Fit::Possible
        }
        (Kind::Flag, Spelling::Flag) | (Kind::Variable, Spelling::Variable) if is_exact => {
            Fit::Sure
        }
        // Two settings seldom share a name of three words by chance.
        (
            Kind::Key | Kind::Parameter | Kind::Constant,
            Spelling::Key | Spelling::Flag | Spelling::Variable,
        ) if is_long && !is_named && (is_exact || declared.contains("default")) => Fit::Likely,
        (Kind::Datum, Spelling::Key) if is_exact && is_named && !source.uri.contains("values.") => {
            Fit::Sure
        }
        (Kind::Key | Kind::Parameter | Kind::Constant, Spelling::Key)
            if is_exact && !is_named && is_with_its_list() =>
        {
            Fit::Likely
        }
        (Kind::Key | Kind::Parameter | Kind::Flag, Spelling::Key)
            if !(is_compound && (is_owned || setting.siblings.len() < 3)
                || is_among_siblings()) =>
        {
            Fit::Possible
        }
        (Kind::Key, Spelling::Key) if is_named => Fit::Sure,
        (Kind::Key, Spelling::Key)
            if has_path
                && (is_compound || setting.owner.is_slight())
                && setting.is_defined
                && setting.is_unique =>
        {
            Fit::Likely
        }
        (Kind::Parameter, Spelling::Key)
            if is_named
                && (setting.is_defined && is_owned || is_compound && setting.owner.is_slight()) =>
        {
            Fit::Likely
        }
        (Kind::Flag, Spelling::Key) if is_exact && is_named => Fit::Likely,
        (Kind::Key, Spelling::Flag | Spelling::Variable)
            if is_exact && (is_compound || is_with_its_list()) =>
        {
            Fit::Likely
        }
        (Kind::Constant, _)
            if (declared.contains("default")
                || uri::split(&source.uri).1.starts_with("defaults."))
                && spelling != Spelling::Words
                && (is_compound
                    || setting.is_unique && (is_plain || is_owned && setting.is_defined))
                && (is_owned || is_unowned) =>
        {
            Fit::Likely
        }
        (Kind::Flag | Kind::Variable | Kind::Key, Spelling::Words)
            if is_exact
                && setting.owner.is_empty()
                && (is_compound || key == "port")
                && (setting.siblings.len() < 3 || is_among_siblings()) =>
        {
            Fit::Likely
        }
        _ => Fit::Possible,
    }
}

fn is_long(key: &str) -> bool {
    !key.contains('.') && key.matches('_').count() > 1
}

/// Whether the file is more likely a maintainer's tool than the product.
fn is_a_chore(uri: &str) -> bool {
    uri.split('/').any(|name| matches!(name, "scripts" | "script" | "hack" | "xtask" | ".github"))
}

/// The words of the names around a declaration, and of its path.
fn context(source: &Source, declaration: &Declaration) -> Vec<String> {
    [&*declaration.context, &source.uri, &declaration.name].into_iter().flat_map(words).collect()
}

/// Where a subcommand or a block is named, its own declaration speaks for the setting.
fn narrow(found: &mut Vec<Candidate>, setting: &Setting) {
    let is_owned = |it: &Candidate| {
        let context = context(&it.source, &it.declaration);
        setting
            .owner
            .words()
            .last()
            .is_some_and(|word| context.iter().any(|it| singular(it) == word))
    };
    let is_sure = |it: &Candidate| it.fit == Fit::Sure;
    let is_marked_off = |it: &Candidate| match it.declaration.kind {
        Kind::Flag => true,
        Kind::Variable => false,
        _ => setting.owner.has(Strength::Party),
    };
    if found.iter().any(|it| is_sure(it) && is_marked_off(it) && is_owned(it)) {
        found.retain(is_owned);
    }
    // Beside `a.enabled` itself, every other `enabled` is beside the point.
    if found.iter().any(|it| is_sure(it) && it.declaration.kind == Kind::Datum)
        || found.iter().any(is_sure) && setting.name().contains('.')
    {
        found.retain(is_sure);
    }
    // A key speaks for a flag or a variable only if there is such a thing.
    if !found.iter().any(is_sure)
        && setting.names.iter().all(|(spelling, key)| *spelling < Spelling::Key && !is_long(key))
    {
        found.clear();
    }
    // A constant may only hold the name of a variable.
    found.retain(|it| !matches!(&it.declaration.initial, Initial::Value(Value::Text(text)) if *text == it.declaration.name));
}

impl Candidate {
    pub fn site(&self) -> Site {
        self.source.site(self.declaration.range.clone())
    }

    pub fn evaluate(&self, initial: &Initial, product: &mut Product) -> Held {
        self.follow(initial, product, 0)
    }

    /// A flag that declares no default may say in its help which one it is given later.
    pub fn default(&self, product: &mut Product) -> Held {
        let Declaration { initial, name, help, .. } = &self.declaration;
        let helped = help.clone().filter(|_| *initial == Initial::Unset);
        match helped.and_then(|help| text::default_in_help(name, &self.source.text, help)) {
            Some((literal, range)) => Held::Value(literal, self.source.site(range)),
            None => self.evaluate(initial, product),
        }
    }

    fn unit(&self) -> Option<Unit> {
        Unit::ending(&words(&self.declaration.name))
    }

    fn follow(&self, initial: &Initial, product: &mut Product, depth: usize) -> Held {
        const MOST_STEPS: usize = 4;
        match initial {
            Initial::Value(value)
                if self.is_stand_in(value) || self.is_replaced_in_a_template(value, product) =>
            {
                Held::Computed
            }
            Initial::Value(value) => {
                let unit = self.unit();
                let literal =
                    Literal::of(value).map(|it| unit.into_iter().fold(it, Literal::counting));
                literal.map_or(Held::Computed, |literal| Held::Value(literal, self.site()))
            }
            Initial::Unset => Held::Unset,
            Initial::Named(path) if depth < MOST_STEPS => match self.referent(path, product) {
                // In `wait_seconds = TWO_DAYS`, the constant's name does not say what it counts.
                Some(next) if self.unit().zip(next.unit()).is_none_or(|(a, b)| a == b) => {
                    next.follow(&next.declaration.initial, product, depth + 1)
                }
                _ => Held::Computed,
            },
            Initial::Named(_) | Initial::Computed => Held::Computed,
        }
    }

    /// Helm's `default` takes the place of a value that is zero or false.
    fn is_replaced_in_a_template(&self, value: &Value, product: &mut Product) -> bool {
        let path = format!(".Values.{}", self.declaration.name);
        let replaces = |text: &str| {
            text.contains(&path)
                && text.lines().any(|it| it.contains(&path) && it.contains("default "))
        };
        self.declaration.kind == Kind::Datum
            && matches!(value, Value::Text(it) if it == "0" || it == "false")
            && product
                .inquiry
                .holders(last_segment(&path))
                .iter()
                .any(|it| product.inquiry.text_passes(it, replaces))
    }

    /// Whether the value only says that none was given, so that the real default is chosen later.
    fn is_stand_in(&self, value: &Value) -> bool {
        let (name, source) = (words(&self.declaration.name), &self.source);
        let is_followed_by = |marks: &[&str]| {
            let last = name.last().map_or("", |word| word.get(1..).unwrap_or(word));
            marks.iter().any(|mark| source.has_phrase(format!("{last} {mark}")))
        };
        match value {
            _ if self.source.language.is_none() => false,
            Value::Text(it)
                if ["notset", "unset", "missing", "sentinel"]
                    .contains(&it.to_lowercase().trim_matches(['_', '-'])) =>
            {
                true
            }
            Value::Text(it) if it == "false" && self.declaration.kind == Kind::Flag => {
                let has_opposite = ["-", "_"]
                    .iter()
                    .any(|it| source.has_phrase(format!("no{it}{}", name.join(it))));
                has_opposite || name.first().is_some_and(|it| matches!(&**it, "no" | "disable"))
            }
            _ if value.is_bare_zero() => is_followed_by(&["or ", "|| ", "== 0", "=== 0", "<= 0"]),
            _ => *value == Value::number(-1),
        }
    }

    /// The one constant or key that `path` can mean, in this file or else in the package.
    fn referent(&self, path: &str, product: &mut Product) -> Option<Self> {
        let name = last_segment(path);
        // A flag may take its default from the field that it sets.
        let own = key_of(&self.declaration.name);
        let is_its_field =
            self.declaration.kind == Kind::Flag && own.contains('_') && own == key_of(name);
        let is_member =
            path.len() > name.len() && (is_its_field || path.to_lowercase().contains("default"));
        let within = |source: &Arc<Source>| -> Vec<Self> {
            let all = source.declarations_of(name).unwrap_or_default().iter();
            let named = all.filter(|it| it.name == name && **it != self.declaration);
            (named.filter(|it| match it.kind {
                Kind::Constant => true,
                Kind::Key => is_member,
                Kind::Variable => it.initial != Initial::Unset,
                _ => false,
            }))
            .map(|it| Self { source: Arc::clone(source), declaration: it.clone(), fit: self.fit })
            .collect()
        };
        let mut found = within(&self.source);
        // A plain lower-case name is a local variable, whatever else in the package is called so.
        let is_global = is_member || is_shouted(name) || name.to_lowercase().contains("default");
        if found.is_empty() && is_global {
            found.extend(
                product.sources(name).iter().filter(|it| it.may_assign(name)).flat_map(within),
            );
        }
        found.pop().filter(|last| {
            found.iter().all(|it| it.declaration.initial == last.declaration.initial)
        })
    }
}
