//! What the tree itself says about `Exists("path")`.

use entailer_base::uri;
use entailer_logic::{Content, Document, Formula, Gloss, Grade, Name, Statement, Term, Value};
use entailer_workspace::inquiry::{Inquiry, Text};
use entailer_workspace::listing::Presence;
use rustc_hash::FxHashSet;

const EXISTS: &str = "Exists";

/// A file of such a name elsewhere is no sign that one was moved.
const COMMON_STEMS: &[&str] = &["readme", "index", "mod", "lib", "main", "__init__", "license"];

/// Files that may only repeat what a page says.
const COPIES: &[&str] = &["txt", "rst", "adoc", "html", "xml", "po", "log"];

pub fn exists(path: Name) -> Formula {
    Formula::Atom(Name::new_static(EXISTS), vec![Term::literal(Value::Text(path))])
}

/// Adds the tree's word on each path that the document's statements name, in their scopes.
pub fn answer(document: &mut Document, inquiry: &mut Inquiry) {
    let (mut asked, mut glossed) = (FxHashSet::default(), FxHashSet::default());
    let mut facts = Vec::new();
    for statement in &document.statements {
        let Some(formula) = statement.content.formula() else { continue };
        formula.walk(&mut |part| {
            if let Some(path) = path_of(part).filter(|&path| asked.insert((&statement.scope, path)))
            {
                facts.extend(fact(path, &statement.scope, inquiry));
            }
        });
    }
    for fact in facts {
        if glossed.insert(fact.scope.clone()) {
            let (symbol, text) = (EXISTS.into(), "the path is a file or folder of the tree".into());
            document.glosses.push(Gloss { scope: fact.scope.clone(), symbol, text });
        }
        document.statements.push(fact);
    }
}

fn path_of(formula: &Formula) -> Option<&Name> {
    let Formula::Atom(name, arguments) = formula else { return None };
    let [argument] = arguments.as_slice() else { return None };
    match argument.as_literal()? {
        Value::Text(path) if name == EXISTS => Some(path),
        _ => None,
    }
}

fn fact(path: &Name, scope: &Name, inquiry: &mut Inquiry) -> Option<Statement> {
    if path.starts_with(['/', '~']) || path.contains(['*', '?', ':', '\\']) {
        return None;
    }
    let uri = uri::resolve("", path)?;
    let fact = match inquiry.presence(&uri) {
        Presence::Present => of_the_tree(exists(path.clone()), format!("{path} is in the tree")),
        Presence::Unknown { .. } => return None,
        Presence::Absent { .. } => {
            let fact =
                of_the_tree(exists(path.clone()).negated(), format!("{path} is not in the tree"));
            match lookalike(&uri, inquiry) {
                Some(other) => fact.suggesting(format!("did you mean `{other}`?")),
                None => fact,
            }
        }
    };
    Some(fact.in_scope(scope.clone()))
}

/// A fact that no text states.
pub fn of_the_tree(formula: Formula, text: String) -> Statement {
    Statement::new(Content::Fact(formula), text, None, Grade::Stated)
}

/// Whether the project's own files spell the path out. Then they make it, or it is in a tree that
/// they work on.
pub fn is_spelt_out(path: &str, inquiry: &mut Inquiry) -> bool {
    inquiry
        .derive(Name::from(path.trim_start_matches("../")), |inquiry, path| code_has(path, inquiry))
}

fn code_has(path: &str, inquiry: &mut Inquiry) -> bool {
    let words = path.split(['/', '.', '+']).filter(|word| !word.is_empty());
    let holders = words.map(|word| inquiry.holders(word)).reduce(|mut all, more| {
        all.retain(|uri| more.binary_search(uri).is_ok());
        all
    });
    let has_it = |text: &Text| {
        let is_longer = |at: usize| {
            text.0[at + path.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_')
        };
        text.0.match_indices(path).any(|(at, _)| !is_longer(at))
    };
    let mut code = holders.into_iter().flatten().filter(|uri| !uri::has_extension(uri, COPIES));
    code.any(|uri| inquiry.parsed(&uri).is_some_and(|text| has_it(&text)))
}

/// What the missing `uri` was likely renamed or moved to.
pub fn lookalike(uri: &str, inquiry: &mut Inquiry) -> Option<Name> {
    let Presence::Absent { folder, name } = inquiry.presence(uri) else { return None };
    let rest = uri.get(uri::join(folder, name).len()..)?;
    let names = inquiry.folder(folder)?.names();
    let mut ranked: Vec<_> =
        names.filter_map(|other| Some((kinship(name, other)?, other))).collect();
    ranked.sort_unstable();
    let renamed = |&(rank, other): &(Kinship, &str)| {
        let other = Name::from(format!("{}{rest}", uri::join(folder, other)));
        inquiry.kind(&other).map(|_| (rank, other))
    };
    let renamed = ranked.iter().find_map(renamed);
    if let Some((Kinship::Case | Kinship::Slip | Kinship::Extension, other)) = renamed {
        return Some(other);
    }
    // Of several namesakes, only the one that shares most of the way can be told to be it.
    let shared = |other: &Name| {
        other.split('/').filter(|name| uri.split('/').any(|own| own == *name)).count()
    };
    let mut moved = inquiry.called(uri::split(uri).1);
    let most = moved.iter().map(shared).max();
    moved.retain(|other| Some(shared(other)) == most);
    let stem = uri::split_extension(uri::split(uri).1).0;
    match moved.pop() {
        Some(only) if moved.is_empty() && !uri::is_one_of(stem, COMMON_STEMS) => Some(only),
        _ => renamed.map(|(_, other)| other),
    }
}

/// Whether the [`lookalike`] is more than a name that has a word in common.
pub fn is_surely_renamed(uri: &str, lookalike: &str) -> bool {
    kinship(uri::split(uri).1, uri::split(lookalike).1) != Some(Kinship::Word)
}

/// How two names differ, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    Case,
    Slip,
    /// As when `frames.rs` becomes the folder `frames`.
    Extension,
    /// One has a further word, as `network-layer.md` has to `network.md`.
    Word,
}

fn kinship(name: &str, other: &str) -> Option<Kinship> {
    let [lower, other_lower] = [name, other].map(|name| name.to_lowercase().replace('_', "-"));
    let [(stem, extension), (other_stem, other_extension)] =
        [&lower, &other_lower].map(|name| uri::split_extension(name));
    let extends = |long: &str, short: &str| {
        short.len() > 3
            && (long.starts_with(&format!("{short}-")) || long.ends_with(&format!("-{short}")))
    };
    if name == other {
        None
    } else if lower == other_lower {
        Some(Kinship::Case)
    } else if stem.len() > 4
        && name.len().abs_diff(other.len()) <= 1
        && strsim::osa_distance(&lower, &other_lower) == 1
    {
        Some(Kinship::Slip)
    } else if stem == other_stem {
        Some(Kinship::Extension)
    } else {
        let is_longer = extends(stem, other_stem) || extends(other_stem, stem);
        (is_longer && extension == other_extension).then_some(Kinship::Word)
    }
}
