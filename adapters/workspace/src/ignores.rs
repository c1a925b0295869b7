//! The ignore rules in force in a folder.
//!
//! Only files of the tree count. A user's global ignore file and `.git/info/exclude` would make
//! findings depend on the machine.

use std::borrow::Cow;
use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::Name;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::listing::{Kind, Snapshot};

pub const GITIGNORE: &str = ".gitignore";
const IGNORE: &str = ".ignore";
const GITMODULES: &str = ".gitmodules";

/// For one file. A pattern can take several kilobytes once it is compiled.
const MOST_LINES: usize = 10_000;

#[derive(Clone, Default)]
pub struct Ignores {
    innermost: Option<Arc<Layer>>,
    /// What holds of the folder itself, and so of all within it.
    around: Cover,
}

/// What the rules say of a path.
#[derive(Clone, Copy, Default)]
pub struct Cover {
    /// It is no part of the tree, unless git tracks it.
    pub is_ignored: bool,
    /// It is not checked, but may declare a name: it is under `.ignore`, or in a submodule.
    pub is_aside: bool,
}

struct Layer {
    git: Rules,
    aside: Rules,
    anchor: Anchor,
    outer: Option<Arc<Layer>>,
}

struct Rules {
    lines: Vec<String>,
    matcher: Gitignore,
}

/// The folder that a layer's patterns are relative to.
#[derive(PartialEq)]
enum Anchor {
    /// With the way from there down to the root.
    Above(Name),
    /// With its uri.
    Within(Name),
}

/// Whether a file of this name holds ignore rules.
pub fn is_rules(name: &str) -> bool {
    [GITIGNORE, IGNORE, GITMODULES].contains(&name)
}

/// What a change at `uri` bears on: for an ignore file or a nested `.git`, all of its folder.
pub fn reach(uri: &str) -> &str {
    let (folder, name) = uri::split(uri);
    if is_rules(name) || name == ".git" && !folder.is_empty() { folder } else { uri }
}

impl Ignores {
    /// The rules that the root inherits from the git repository around it. If they hide the root
    /// itself there are none, since the user asked for it by name.
    pub fn above(root: &Snapshot) -> Self {
        let folders: Vec<_> = root.outwards().collect();
        let top = folders.iter().position(|(folder, _)| folder.is_top_of_repository()).unwrap_or(0);
        let mut ignores = Self::default();
        for pair in folders[..=top].windows(2).rev() {
            let ((_, below_inner), (outer, below)) = (&pair[0], &pair[1]);
            let has_file = |name: &str| outer.kind(name) == Some(Kind::File);
            ignores = ignores.with(outer, "", has_file, Anchor::Above(below.clone()));
            let way_to_inner = |anchor: &Anchor| match anchor {
                Anchor::Above(way) => {
                    Some(way.strip_suffix(&**below_inner)?.trim_end_matches('/').to_owned().into())
                }
                Anchor::Within(_) => None,
            };
            if ignores.decide(true, way_to_inner).is_any() {
                return Self::default();
            }
        }
        ignores
    }

    /// These rules, and those in the files that `folder` has.
    pub fn within(&self, tree: &Snapshot, folder: &str, has_file: impl Fn(&str) -> bool) -> Self {
        let around = if folder.is_empty() { Cover::default() } else { self.cover(folder, true) };
        Self { around, ..self.with(tree, folder, has_file, Anchor::Within(folder.into())) }
    }

    fn with(
        &self,
        tree: &Snapshot,
        folder: &str,
        has_file: impl Fn(&str) -> bool,
        anchor: Anchor,
    ) -> Self {
        let [git, ignore, modules] = [GITIGNORE, IGNORE, GITMODULES].map(|name| {
            let text = has_file(name).then(|| tree.text(&uri::join(folder, name)).ok());
            text.flatten().unwrap_or_default()
        });
        if git.is_empty() && ignore.is_empty() && modules.is_empty() {
            return self.clone();
        }
        let submodules = modules.lines().filter_map(submodule_pattern);
        let layer = Layer {
            git: Rules::new(git.lines().map(str::to_owned)),
            aside: Rules::new(ignore.lines().map(str::to_owned).chain(submodules)),
            anchor,
            outer: self.innermost.clone(),
        };
        Self { innermost: Some(Arc::new(layer)), around: self.around }
    }

    pub fn lines(&self) -> Vec<&[String]> {
        self.layers().flat_map(|layer| [&*layer.git.lines, &layer.aside.lines]).collect()
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let anchors = |ignores| Self::layers(ignores).map(|layer| &layer.anchor);
        self.lines() == other.lines() && anchors(self).eq(anchors(other))
    }

    pub fn cover(&self, uri: &str, is_folder: bool) -> Cover {
        let own = self.decide(is_folder, |anchor| match anchor {
            Anchor::Above(way) => Some([way, "/", uri].concat().into()),
            Anchor::Within(at) => Some(uri.strip_prefix(&**at)?.trim_start_matches('/').into()),
        });
        let is_ignored = own.is_ignored && !(is_folder && self.hides_by_mistake(uri));
        Cover {
            is_ignored: self.around.is_ignored || is_ignored,
            is_aside: self.around.is_aside || own.is_aside,
        }
    }

    /// Go keeps the source of the program `relay` in `cmd/relay`. A rule that is meant for the built
    /// program matches that folder too, and a copy without `.git` cannot show that it is tracked.
    fn hides_by_mistake(&self, folder: &str) -> bool {
        const NO_PROGRAMS: [&str; 7] =
            ["bin", "build", "dist", "node_modules", "out", "tmp", "vendor"];
        let (parent, name) = uri::split(folder);
        let mut rules = self.layers().flat_map(|layer| &layer.git.lines);
        uri::split(parent).1 == "cmd"
            && !name.starts_with('.')
            && !NO_PROGRAMS.contains(&name)
            && rules.any(|rule| rule.trim_end() == name)
    }

    /// The innermost layer that speaks of a path decides, and `.ignore` overrides git.
    fn decide<'a>(
        &'a self,
        is_folder: bool,
        path_from: impl Fn(&'a Anchor) -> Option<Cow<'a, str>>,
    ) -> Cover {
        let hides = |pick: fn(&Layer) -> &Rules| {
            self.layers().filter(|layer| !pick(layer).lines.is_empty()).find_map(|layer| {
                let verdict = pick(layer).matcher.matched(&*path_from(&layer.anchor)?, is_folder);
                (!verdict.is_none()).then(|| verdict.is_ignore())
            })
        };
        let (git, aside) = (hides(|layer| &layer.git), hides(|layer| &layer.aside));
        Cover {
            is_ignored: git == Some(true) && aside != Some(false),
            is_aside: aside == Some(true),
        }
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::successors(self.innermost.as_deref(), |layer| layer.outer.as_deref())
    }
}

impl Cover {
    pub fn is_any(self) -> bool {
        self.is_ignored || self.is_aside
    }
}

impl Rules {
    fn new(lines: impl Iterator<Item = String>) -> Self {
        let (lines, mut builder) =
            (Vec::from_iter(lines.take(MOST_LINES)), GitignoreBuilder::new("."));
        for line in &lines {
            // Git passes over a pattern that it cannot parse.
            let _ = builder.add_line(None, line);
        }
        Self { lines, matcher: builder.build().unwrap_or_else(|_| Gitignore::empty()) }
    }
}

fn submodule_pattern(line: &str) -> Option<String> {
    let (key, path) = line.split([';', '#']).next()?.split_once('=')?;
    (key.trim() == "path").then(|| format!("/{}", globset::escape(path.trim().trim_matches('"'))))
}
