//! What looks like a path, and where in the tree it would be.

use entailer_base::uri;
use entailer_inventory::files::{is_surely_renamed, lookalike};
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::{Kind, Presence};

use crate::links::is_placeholder;
use crate::project::reading::Reading;

const MOST_BYTES: usize = 240;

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

#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    /// Without `./`, a last `/`, or a line or item after it.
    pub path: &'a str,
    ends_with_slash: bool,
}

pub(super) enum Fate {
    Present,
    Missing(Anchored),
    /// It may be in a checkout, or is not of this tree.
    Unknown,
}

pub(super) struct Anchored {
    pub uri: Name,
    /// How many of its written names lead to folders that exist.
    pub depth: usize,
    pub has_lookalike: bool,
}

impl<'a> Written<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let whole = text.split([':', '#']).next().filter(|path| path.len() <= MOST_BYTES)?;
        let whole = whole.trim_start_matches("./");
        let path = whole.strip_suffix('/').unwrap_or(whole);
        let is_name = |name: &str| {
            name.contains(char::is_alphanumeric)
                && name.chars().all(|c| c.is_alphanumeric() || "._-+".contains(c))
                && !name.contains("..")
        };
        let mut names = path.trim_start_matches("../").split('/');
        (names.clone().count() > 1 && names.all(is_name))
            .then_some(Self { path, ends_with_slash: path.len() < whole.len() })
    }

    /// `./release.sh`, which is a path for all that it has one name.
    pub fn script(text: &'a str) -> Option<Self> {
        let path = text
            .strip_prefix("./")
            .filter(|it| it.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)))?;
        uri::has_extension(path, &["sh", "bash"]).then_some(Self { path, ends_with_slash: false })
    }

    pub fn has_extension(self) -> bool {
        let extension = uri::split_extension(uri::split(self.path).1).1;
        (1..=7).contains(&extension.len())
            && extension.starts_with(char::is_lowercase)
            && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    }

    /// A user's guide would call a file of the user's so.
    pub fn could_be_anyones(self) -> bool {
        let stem = uri::split(self.path).1.split('.').next().unwrap_or_default();
        self.path.starts_with('.')
            || uri::is_one_of(stem, COMMONPLACE) && self.path.split('/').count() == 2
    }

    /// It may be meant from the page's folder or any above it.
    pub fn locate(self, reading: &mut Reading, is_called_a_folder: bool) -> Fate {
        let (mut best, mut is_unknown) = (None::<(usize, Name)>, false);
        for base in uri::ancestors(reading.file.uri) {
            let Some(target) = uri::resolve(base, self.path) else { continue };
            match reading.inquiry.presence(&target) {
                Presence::Present => return Fate::Present,
                // A rule such as `.claude/*` hides any path from there, and says nothing of this one.
                Presence::Unknown { folder } if folder == base && base.starts_with('.') => {}
                Presence::Unknown { .. } => is_unknown = true,
                Presence::Absent { folder, name } => {
                    let lacking = target[folder.len()..].trim_start_matches('/');
                    let written = self.path.trim_start_matches("../").split('/').count();
                    let depth = written.saturating_sub(lacking.split('/').count());
                    // The folder of a lone name is where the command is run.
                    let depth = if written == 1 { 1 } else { depth };
                    is_unknown |= depth > 0
                        && (is_made_or_made_up(lacking)
                            || stands_for_each(folder, lacking, reading.inquiry))
                        || reading.inquiry.kind(&uri::join(folder, name)) == Some(Kind::File);
                    if depth > best.as_ref().map_or(0, |(deepest, _)| *deepest) {
                        best = Some((depth, target.clone()));
                    }
                }
            }
        }
        let Some((depth, uri)) = best.filter(|_| !is_unknown) else { return Fate::Unknown };
        let (parent, name) = uri::split(&uri);
        let ending = format!("/{}", self.path.trim_start_matches("../"));
        if reading.inquiry.called(name).iter().any(|other| other.ends_with(&ending)) {
            return Fate::Present;
        }
        let mut siblings = reading.inquiry.folder(parent).into_iter().flat_map(|it| it.names());
        let (stem, extension) = uri::split_extension(name);
        let is_compiled = extension == "js" && reading.lower.contains("dist/");
        // `a/b` may import `a/b.ts`, `a/b.c` may be made from `a/b.c.in`, or name `c` in `a/b`.
        let stands_for_another = siblings.any(|other| {
            other.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '-']))
                || extension.len() > 4 && uri::split_extension(other).0 == stem
                || is_compiled && other == format!("{stem}.ts")
                || extension == "html" && other == format!("{stem}.md")
                || other.strip_prefix(stem).is_some_and(is_a_pattern)
                || other == stem
                    && !uri::is_one_of(
                        extension,
                        &["rs", "py", "go", "js", "ts", "tsx", "jsx", "md"],
                    )
        });
        let lookalike = lookalike(&uri, reading.inquiry);
        let has_lookalike = lookalike.is_some_and(|other| is_surely_renamed(&uri, &other));
        let is_code = self.path.split('/').next().is_some_and(|first| OF_CODE.contains(&first));
        let is_path = self.has_extension()
            || extension.is_empty()
                && (self.ends_with_slash || !is_a_type(name))
                && (self.ends_with_slash || is_called_a_folder || is_code || depth > 1);
        match is_path && !stands_for_another {
            true => Fate::Missing(Anchored { uri, depth, has_lookalike }),
            false => Fate::Unknown,
        }
    }
}

/// As what follows `params` in `params_template.json` says.
fn is_a_pattern(ending: &str) -> bool {
    let word = ending.strip_prefix(['.', '-', '_']).unwrap_or_default();
    ["example", "sample", "template"].iter().any(|it| word.starts_with(it))
}

fn is_a_kind_of_part(word: &str) -> bool {
    #[rustfmt::skip]
    const KINDS: &[&str] = &[
        "provider", "plugin", "package", "module", "feature", "backend", "service", "tool", "command",
        "handler", "driver", "component", "app", "project",
    ];
    KINDS.contains(&word)
}

/// `plugins/plugin/tests` means any of them, where several folders in `plugins` have `tests`.
fn stands_for_each(folder: &str, lacking: &str, inquiry: &mut Inquiry) -> bool {
    const MOST_TRIED: usize = 100;
    let Some((name, rest)) = lacking.split_once('/') else { return false };
    let is_generic = name.split(['-', '_']).any(|word| {
        is_a_kind_of_part(word) || uri::split(folder).1.strip_suffix('s') == Some(word)
    });
    let others = inquiry.folder(folder).into_iter().flat_map(|it| it.names()).take(MOST_TRIED);
    let has_rest =
        |other: &&str| inquiry.kind(&uri::join(&uri::join(folder, other), rest)).is_some();
    is_generic && others.filter(has_rest).nth(1).is_some()
}

/// `jobs/JobRunner` is a class in the folder `jobs`, as often as it is a folder.
fn is_a_type(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.chars().skip(1).any(char::is_uppercase)
}

/// Under a hidden folder that a tool fills as it runs, and not one that people write in.
pub(super) fn is_tool_state(path: &str) -> bool {
    #[rustfmt::skip]
    const WRITTEN: &[&str] = &[
        "../", ".github/", ".gitlab/", ".circleci/", ".devcontainer/", ".husky/", ".cursor/rules/",
        ".claude/commands/", ".claude/skills/", ".claude/agents/", ".claude/rules/", ".agents/",
    ];
    path.starts_with('.') && !WRITTEN.iter().any(|folder| path.starts_with(folder))
}

/// `lacking` is the part of a path that is not in the tree.
pub(super) fn is_made_or_made_up(lacking: &str) -> bool {
    #[rustfmt::skip]
    const STAND_INS: &[&str] = &[
        "foo", "bar", "baz", "xxx", "xyz", "abc", "my", "your", "some", "new", "name", "example",
        "sample", "whatever", "something", "yyyy", "nnn", "x", "y", "n", "custom", "hello",
        "filename",
    ];
    let is_stand_in = |word: &str| {
        let lower = word.to_lowercase();
        let opens = |start: &&str| {
            let rest = word.get(start.len()..).filter(|_| lower.starts_with(start));
            rest.is_some_and(|rest| {
                rest.is_empty() || start.len() > 1 && rest.starts_with(char::is_uppercase)
            })
        };
        STAND_INS.iter().any(opens)
            || lower.starts_with("your")
            || lower.strip_prefix("my").is_some_and(is_a_kind_of_part)
            || matches!(word, "vN" | "vX")
            || lower.contains("xx")
            || word.contains("XY")
            || word.ends_with("Here")
            || word.ends_with("Name")
    };
    // `VERSION` and `LANG_CODE.yaml` are to be filled in, but `API_GUIDE.md` is a page.
    let is_shouted = |name: &str| {
        let stem = uri::split_extension(name).0;
        let may_be = !name.contains('.') || stem.contains('_') && !uri::is_document(name);
        may_be && !stem.contains(char::is_lowercase)
    };
    is_placeholder(lacking)
        || lacking.split(['/', '.']).any(|name| MADE.contains(&name.trim_matches('_')))
        || lacking.split('/').any(is_shouted)
        || lacking.split(['/', '.', '-', '_']).any(is_stand_in)
}
