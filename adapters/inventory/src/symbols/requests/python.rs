//! Python: a dotted path starts from a folder that is no package itself.

use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

use super::{Target, first_file, is_folder};

pub(super) fn module(inquiry: &mut Inquiry, from: &str, path: &str) -> Target {
    let names = path.trim_start_matches('.');
    let Some(levels) = (path.len() - names.len()).checked_sub(1) else {
        return absolute(inquiry, from, path);
    };
    let root = uri::ancestors(from).nth(levels);
    root.and_then(|root| under(inquiry, root, names)).unwrap_or(Target::Unknown)
}

pub(super) fn submodule(inquiry: &mut Inquiry, from: &str, path: &str) -> Target {
    match module(inquiry, from, path) {
        inside @ Target::Inside { .. } => inside,
        _ => Target::Nothing,
    }
}

/// `a` for `a.b`, and `..` for `..b`.
pub fn parent(path: &str) -> &str {
    let above = path.trim_end_matches(|c| c != '.');
    above.strip_suffix('.').filter(|it| !it.is_empty() && !it.ends_with('.')).unwrap_or(above)
}

pub(super) fn innermost(inquiry: &mut Inquiry, from: &str, path: &str) -> Target {
    match submodule(inquiry, from, path) {
        Target::Nothing => module(inquiry, from, parent(path)),
        inside => inside,
    }
}

fn absolute(inquiry: &mut Inquiry, from: &str, path: &str) -> Target {
    let top = path.split('.').next().unwrap_or_default();
    let places = [inquiry.called(top), inquiry.called(&format!("{top}.py"))].concat();
    let mut roots: Vec<&str> = Vec::new();
    for place in &places {
        let root = uri::split(place).0;
        let is_root = initialiser(inquiry, root).is_none() || root.is_empty();
        // A script finds its siblings even in a package.
        if !is_root && root == uri::split(from).0 && place.ends_with(".py") && place != from {
            return Target::Unknown;
        }
        if is_root && (place.ends_with(".py") || holds_python(inquiry, place, path)) {
            roots.push(root);
        }
    }
    let is_usual =
        |root: &str, at: &str| [at, &uri::join(at, "src"), &uri::join(at, "lib")].contains(&root);
    let near = uri::ancestors(from).flat_map(|at| roots.iter().filter(move |it| is_usual(it, at)));
    if let Some(target) = near.into_iter().find_map(|root| under(inquiry, root, path)) {
        return target;
    }
    // Another project of the tree offers its packages; a stray script offers nothing for sure.
    match roots[..] {
        [] => Target::Outside(path.into()),
        [root] if initialiser(inquiry, &uri::join(root, top)).is_some() => {
            under(inquiry, root, path).unwrap_or(Target::Unknown)
        }
        _ => Target::Unknown,
    }
}

/// Whether a folder is a package, or a namespace that has this path in it.
fn holds_python(inquiry: &mut Inquiry, folder: &str, path: &str) -> bool {
    let has_next =
        path.split('.').nth(1).is_some_and(|it| inquiry.kind(&uri::join(folder, it)).is_some());
    has_next || !inquiry.ending_in(folder, "py").is_empty()
}

fn initialiser(inquiry: &mut Inquiry, folder: &str) -> Option<Name> {
    first_file(inquiry, ["__init__.py", "__init__.pyi"].map(|name| uri::join(folder, name)))
}

fn under(inquiry: &mut Inquiry, root: &str, path: &str) -> Option<Target> {
    let at = uri::resolve(root, &path.replace('.', "/"))?;
    let files = [".py", ".pyi"].map(|extension| Name::from(format!("{at}{extension}")));
    let scope = initialiser(inquiry, &at)
        .or_else(|| first_file(inquiry, files).filter(|_| !path.is_empty()))
        .or_else(|| is_folder(inquiry, &at).then(|| at.clone()))?;
    let outer = uri::ancestors(&at).take_while(|folder| folder.len() >= root.len());
    let passes = outer.filter_map(|folder| initialiser(inquiry, folder)).collect();
    Some(Target::Inside { scope, passes })
}
