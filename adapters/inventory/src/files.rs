//! What the tree itself says about `Exists("path")`.

use entailer_base::spelling::{self, Like, Likeness};
use entailer_base::uri;
use entailer_logic::{Content, Document, Formula, Gloss, Grade, Name, Statement, Term, Value};
use entailer_workspace::inquiry::{Inquiry, Text};
use entailer_workspace::listing::Presence;
use rustc_hash::FxHashSet;

const EXISTS: &str = "Exists";

/// A file of such a name elsewhere is no sign that one was moved.
const COMMON_STEMS: &[&str] = &["readme", "index", "mod", "lib", "main", "__init__", "license"];

/// Files that may only repeat what a page says.
const COPIES: &[&str] = &["txt", "html", "xml", "po", "log"];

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
            document.glosses.push(gloss(fact.scope.clone()));
        }
        document.statements.push(fact);
    }
}

pub fn gloss(scope: Name) -> Gloss {
    Gloss { scope, symbol: EXISTS.into(), text: "the path is a file or folder of the tree".into() }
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
            match lookalike(&uri, inquiry).filter(|it| it.is_likely) {
                Some(other) => fact.suggesting(format!("did you mean `{}`?", other.name)),
                None => fact,
            }
        }
    };
    Some(fact.in_scope(scope.clone()))
}

/// A fact that no text states.
fn of_the_tree(formula: Formula, text: String) -> Statement {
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
pub fn lookalike(uri: &str, inquiry: &mut Inquiry) -> Option<Like> {
    inquiry.derive(Name::from(uri), |inquiry, uri| find_lookalike(uri, inquiry))
}

fn find_lookalike(uri: &str, inquiry: &mut Inquiry) -> Option<Like> {
    let Presence::Absent { folder, name } = inquiry.presence(uri) else { return None };
    let rest = uri.get(uri::join(folder, name).len()..)?;
    let (stem, extension) = uri::split_extension(name);
    let path = |other: &str| format!("{}{rest}", uri::join(folder, other));
    let siblings = inquiry
        .folder(folder)?
        .names()
        .filter(|other| rest.is_empty() || inquiry.kind(&path(other)).is_some());
    let (alike, others): (Vec<_>, Vec<_>) =
        siblings.partition(|it| uri::split_extension(it).1.eq_ignore_ascii_case(extension));

    let sure = |name: String| Like { name, likeness: Likeness::Slip, is_likely: true };
    // As when `frames.rs` becomes the folder `frames`.
    let recast =
        others.iter().find(|it| uri::split_extension(it).0 == stem).map(|it| sure(path(it)));
    let stem_of = |name: &&'_ str| uri::split_extension(name).0.to_owned();
    let stems = Vec::from_iter(alike.iter().map(stem_of));
    let recased = alike.iter().find(|it| it.eq_ignore_ascii_case(name)).map(|it| sure(path(it)));
    let renamed = recased.or_else(|| {
        let like = spelling::closest(stem, stems.iter().map(String::as_str), |_| false)?;
        Some(Like { name: path(alike[stems.iter().position(|it| *it == like.name)?]), ..like })
    });
    let (slip, faint) = match renamed {
        Some(like) if like.likeness <= Likeness::Slip => (Some(like), None),
        other => (None, other),
    };
    slip.or(recast).or_else(|| moved(uri, inquiry).map(|it| sure(it.into()))).or(faint)
}

/// Of several namesakes, only the one that shares most of the way can be told to be it.
fn moved(uri: &str, inquiry: &mut Inquiry) -> Option<Name> {
    let name = uri::split(uri).1;
    let shared = |other: &Name| {
        other.split('/').filter(|name| uri.split('/').any(|own| own == *name)).count()
    };
    let mut all = inquiry.called(name);
    let most = all.iter().map(shared).max();
    all.retain(|other| Some(shared(other)) == most);
    all.pop()
        .filter(|_| all.is_empty() && !uri::is_one_of(uri::split_extension(name).0, COMMON_STEMS))
}
