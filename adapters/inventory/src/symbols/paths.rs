//! What the tree knows of a path that prose names.

use entailer_base::uri;
use entailer_code::Language;
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::{Kind, Presence};

/// Those that an import may leave out.
const IMPLIED: &[&str] = &["", ".py", ".ts", ".tsx", ".js", ".jsx", ".rs", ".go"];

pub enum Whereabouts {
    File(Name),
    Folder(Name),
    /// No path ends with its segments.
    Missing,
    /// With the reason.
    Unsure(Name),
}

/// The path without a line number, as in `a.py:12` and `a.py#L12-L20`.
fn without_line(path: &str) -> &str {
    let is_line = |tail: &str| tail.chars().all(|c| c.is_ascii_digit() || "L-:".contains(c));
    path.split_once([':', '#']).filter(|(_, tail)| is_line(tail)).map_or(path, |(head, _)| head)
}

/// `folder` is the document's own.
pub fn locate(inquiry: &mut Inquiry, folder: &str, written: &str) -> Whereabouts {
    let (path, unsure) = (without_line(written), |why: &str| Whereabouts::Unsure(why.into()));
    let mut is_hidden = false;
    let mut places: Vec<Name> =
        [folder, ""].iter().filter_map(|at| uri::resolve(at, path)).collect();
    if !path.starts_with('.') {
        places.reverse();
    }
    if path.starts_with(['/', '~']) || places.is_empty() {
        return unsure("leads outside the repository");
    }
    for place in places {
        match (inquiry.presence(&place), inquiry.kind(&place)) {
            (Presence::Present, Some(Kind::Folder)) => return Whereabouts::Folder(place.clone()),
            (Presence::Present, _) => return Whereabouts::File(place.clone()),
            (Presence::Unknown { .. }, _) => is_hidden = true,
            (Presence::Absent { .. }, _) => {}
        }
    }
    let head = path.split('/').next().unwrap_or_default();
    let is_host =
        path.contains('/') && uri::has_extension(head, &["com", "org", "io", "net", "dev"]);
    let is_extension = path.starts_with('.') && path.matches(['.', '/']).count() == 1;
    let is_odd = |c: char| c.is_whitespace() || "*?[]{}<>()$|:#=\\\"'…".contains(c);
    if is_host || is_extension || path.contains(is_odd) || path.contains("...") {
        return unsure("is a URL, a pattern or a command, and no one path");
    }
    if is_hidden {
        return unsure("is ignored or behind a link, so a checkout may have it");
    }
    let tail = path.trim_start_matches("./").trim_start_matches("../").trim_end_matches('/');
    let ends_so = |implied: &&str| {
        let tail = format!("/{tail}{implied}");
        let mut others = inquiry.called(uri::split(&tail).1).into_iter();
        others.find(|other| format!("/{other}").ends_with(&tail))
    };
    match IMPLIED.iter().find_map(ends_so) {
        Some(other) => unsure(&format!("is not at the root, but may be short for {other}")),
        None => Whereabouts::Missing,
    }
}

/// The files at any depth under a folder that are in a language which is parsed.
pub fn sources_under(inquiry: &mut Inquiry, folder: &str) -> Vec<Name> {
    let (mut files, mut pending) = (Vec::new(), vec![Name::from(folder)]);
    while let Some(at) = pending.pop() {
        for (uri, kind) in inquiry.entries(&at) {
            match kind {
                Kind::Folder => pending.push(uri),
                Kind::File if Language::of(&uri).is_some() => files.push(uri),
                _ => {}
            }
        }
    }
    files.sort_unstable();
    files
}
