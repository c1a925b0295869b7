//! Where in the tree a path would be.

use entailer_base::{spelling, uri};
use entailer_logic::Name;
use entailer_mentions::paths::{Written, has_extension};
use entailer_mentions::stand_ins::is_placeholder;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::{Kind, Presence};

use crate::names::Reason;
use crate::reading::Reading;

/// Names that a build or a run leaves behind, whether or not they are ignored.
#[rustfmt::skip]
const MADE: &[&str] = &[
    "dist", "build", "out", "output", "target", "node_modules", "coverage", "generated", "gen", "tmp",
    "temp", "cache", "logs", "log", "venv", "env", "local", "snapshots", "vendor", "reports",
    "secrets", "lock", "scratch",
];

/// Folders whose names start no branch, method or image.
const OF_CODE: &[&str] =
    &["src", "crates", "packages", "pkg", "internal", "cmd", "lib", "apps", "scripts", "script"];

/// What a user's own project calls its files.
#[rustfmt::skip]
const COMMONPLACE: &[&str] = &["index", "main", "app", "lib", "readme", "config", "setup", "conftest", "pages", "components", "assets", "requirements"];

pub(super) enum Location {
    Present(Name),
    /// `depth` is how many of its written names lead to folders that exist.
    Missing {
        uri: Name,
        depth: usize,
    },
    Unknown(Reason),
}

/// It may be meant from the page's folder or any above it.
pub(super) fn locate(reading: &mut Reading, written: &Written) -> Location {
    let (path, inquiry) = (&*written.path, &mut *reading.inquiry);
    let downward = path.trim_start_matches("../");
    let (mut best, mut doubt) = (None::<(usize, Name)>, None);
    for base in uri::ancestors(reading.file.uri) {
        let Some(target) = uri::resolve(base, path) else { continue };
        match inquiry.presence(&target) {
            Presence::Present => return Location::Present(target.clone()),
            // A rule such as `.claude/*` hides any path from there, and says nothing of this one.
            Presence::Unknown { folder } if folder == base && base.starts_with('.') => {}
            Presence::Unknown { .. } => {
                doubt = Some("it is ignored or behind a link, so a checkout may have it")
            }
            Presence::Absent { folder, name } => {
                if inquiry.kind(&uri::join(folder, name)) == Some(Kind::File) {
                    doubt = Some("it goes on from a file");
                }
                let [all, lacking] =
                    [downward, lacking(&target, inquiry)].map(|it| it.split('/').count());
                // The folder of a lone name is where the command is run.
                let depth = if all == 1 { 1 } else { all.saturating_sub(lacking) };
                if depth > best.as_ref().map_or(0, |(deepest, _)| *deepest) {
                    best = Some((depth, target.clone()));
                }
            }
        }
    }
    let Some((depth, uri)) = best.filter(|_| doubt.is_none()) else {
        return Location::Unknown(doubt.unwrap_or("it starts in no folder of the tree"));
    };
    let (folder, name) = uri::split(&uri);
    let is_it = |other: &Name| {
        other.ends_with(&format!("/{downward}"))
            || written.is_abridged && uri::is_under(other, folder)
    };
    if let Some(other) = inquiry.called(name).into_iter().find(is_it) {
        return Location::Present(other);
    }
    let is_code = path.split('/').next().is_some_and(|first| OF_CODE.contains(&first));
    // `jobs/JobRunner` is a class in the folder `jobs`, as often as it is a folder.
    let is_a_type =
        name.starts_with(char::is_uppercase) && name.chars().skip(1).any(char::is_uppercase);
    let is_a_folder =
        !name.contains('.') && (written.is_called_one || !is_a_type && (is_code || depth > 1));
    match () {
        _ if !has_extension(path) && !is_a_folder => {
            Location::Unknown("it may be a branch, a method or an image")
        }
        _ if stands_for_a_sibling(&uri, reading.lower.contains("dist/"), inquiry) => {
            Location::Unknown("it may stand for a file beside it")
        }
        _ if stands_for_each(&uri, inquiry) => {
            Location::Unknown("it stands for any of several folders")
        }
        _ => Location::Missing { uri, depth },
    }
}

/// The end of `uri` that is not in the tree.
pub(super) fn lacking<'u>(uri: &'u str, inquiry: &mut Inquiry) -> &'u str {
    let Presence::Absent { folder, .. } = inquiry.presence(uri) else { return "" };
    uri[folder.len()..].trim_start_matches('/')
}

/// `a/b` may import `a/b.ts`, `a/b.c` may be made from `a/b.c.in`, or name `c` in `a/b`.
fn stands_for_a_sibling(uri: &str, is_compiled: bool, inquiry: &mut Inquiry) -> bool {
    inquiry.derive_for_all((Name::from(uri), is_compiled), |inquiry, &(ref uri, is_compiled)| {
        let (folder, name) = uri::split(uri);
        let (stem, extension) = uri::split_extension(name);
        // As what follows `params` in `params_template.json` says.
        let is_a_pattern = |rest: &str| {
            matches!(spelling::words(rest)[..], ["example" | "sample" | "template", ..])
        };
        inquiry.folder(folder).into_iter().flat_map(|it| it.names()).any(|other| {
            other.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '-']))
                || other.strip_prefix(stem).is_some_and(|rest| match (extension, rest) {
                    ("js", ".ts") => is_compiled,
                    ("html", ".md") => true,
                    (_, "") => {
                        entailer_code::Language::of(name).is_none() && !uri::is_document(name)
                    }
                    _ => extension.len() > 4 && rest.starts_with('.') || is_a_pattern(rest),
                })
        })
    })
}

/// `plugins/plugin/tests` means any of them, where several folders in `plugins` have `tests`.
fn stands_for_each(uri: &str, inquiry: &mut Inquiry) -> bool {
    const MOST_TRIED: usize = 100;
    let Presence::Absent { folder, name } = inquiry.presence(uri) else { return false };
    let Some((_, rest)) = lacking(uri, inquiry).split_once('/') else { return false };
    let is_generic = spelling::words(name)
        .iter()
        .any(|word| uri::split(folder).1.strip_suffix('s') == Some(word));
    let folders = is_generic.then(|| inquiry.folder(folder)).flatten();
    let others = folders.into_iter().flat_map(|it| it.names()).take(MOST_TRIED);
    let has_rest =
        |other: &&str| inquiry.kind(&uri::join(&uri::join(folder, other), rest)).is_some();
    others.filter(has_rest).nth(1).is_some()
}

/// A user's guide would call a file of the user's so. With no folder, `./run.sh` may be anyone's too.
pub(super) fn could_be_anyones(path: &str) -> bool {
    let stem = uri::split(path).1.split('.').next().unwrap_or_default();
    match path.split('/').count() {
        1 => true,
        names => path.starts_with('.') || names == 2 && uri::is_one_of(stem, COMMONPLACE),
    }
}

/// Why a checkout may have `path`, by the names in it. The tree lacks its end, which is `lacking`.
pub(super) fn doubt(path: &str, lacking: &str) -> Option<Reason> {
    /// The hidden folders that people write in. A tool fills any other as it runs.
    #[rustfmt::skip]
    const WRITTEN: &[&str] = &[
        "../", ".github/", ".gitlab/", ".circleci/", ".devcontainer/", ".husky/", ".cursor/rules/",
        ".claude/commands/", ".claude/skills/", ".claude/agents/", ".claude/rules/", ".agents/",
    ];
    // `VERSION` and `LANG_CODE.yaml` are to be filled in, but `API_GUIDE.md` is a page.
    let is_a_gap = |name: &str| {
        let stem = uri::split_extension(name).0;
        let may_be = !name.contains('.') || stem.contains('_') && !uri::is_document(name);
        let words = spelling::words(stem);
        may_be && !stem.contains(char::is_lowercase)
            || matches!(name, "vN" | "vX")
            || words.first() == Some(&"new")
            || words.last().is_some_and(|it| uri::is_one_of(it, &["name", "filename"]))
    };
    Some(match () {
        _ if is_placeholder(lacking) || lacking.split('/').any(is_a_gap) => "it is a placeholder",
        _ if lacking.split(['/', '.']).any(|name| MADE.contains(&name.trim_matches('_'))) => {
            "a build or a run leaves such files"
        }
        _ if path.starts_with('.') && !WRITTEN.iter().any(|it| path.starts_with(it)) => {
            "a tool keeps its state there"
        }
        _ => return None,
    })
}
