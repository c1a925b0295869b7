//! The files that a report cites: their text, and where they stand in the repository.

use std::path::{Path, PathBuf};

use entailer_adapters::Tree;
use entailer_views::Files;

#[derive(Default)]
pub(crate) struct Cited<'a> {
    tree: Option<&'a Tree>,
    /// What the uris of `tree` start from.
    root: Option<&'a Path>,
    /// Inputs from outside the tree, each under the name that it was given by. No other file is
    /// opened: an IR may cite any path, and a view may be made public.
    texts: Vec<(&'a str, &'a str)>,
}

impl<'a> Cited<'a> {
    pub fn tree(tree: &'a Tree) -> Self {
        Self { tree: Some(tree), root: Some(tree.snapshot().root()), texts: Vec::new() }
    }

    pub fn rooted_at(self, root: &'a Path) -> Self {
        Self { root: Some(root), ..self }
    }

    pub fn with_text(mut self, name: &'a str, text: &'a str) -> Self {
        self.texts.push((name, text));
        self
    }

    fn given(&self, name: &str) -> Option<&str> {
        self.texts.iter().find(|(own, _)| *own == name).map(|&(_, text)| text)
    }

    /// Where a file of the tree is, or would be if its commit were checked out.
    fn in_tree(&self, name: &str, root: &Path) -> Option<PathBuf> {
        let tree = self.tree.filter(|_| self.given(name).is_none())?;
        let uri = Some(tree.uri_of(name)).filter(|uri| !uri.is_empty())?;
        // Code scanning shows nothing at a path that goes through a link.
        root.join(uri)
            .canonicalize()
            .ok()
            .or_else(|| tree.snapshot().source(uri).map(|_| root.join(uri)))
    }
}

impl Files for Cited<'_> {
    fn origin(&self) -> Option<(String, Option<String>)> {
        let snapshot = self.tree?.snapshot();
        let name = snapshot.root().file_name()?.to_string_lossy().into_owned();
        Some((name, snapshot.origin().map(|(_, commit)| commit.to_hex_with_len(10).to_string())))
    }

    fn text(&self, uri: &str) -> Option<String> {
        self.given(uri).map(str::to_owned).or_else(|| self.tree?.source(uri))
    }

    fn path(&self, uri: &str) -> Option<String> {
        let here = Path::new(".").canonicalize().ok()?;
        let root =
            self.root.map_or(here.clone(), |root| root.canonicalize().unwrap_or(root.into()));
        let named = || Path::new(uri).canonicalize().ok().filter(|path| path.is_file());
        let file = self.in_tree(uri, &root).or_else(named)?;

        let top = |inner: &Path| {
            inner.ancestors().find(|it| it.join(".git").exists()).map(Path::to_owned)
        };
        let bases = [top(&root), top(&file), Some(here), Some(root)];
        let relative = bases.iter().flatten().find_map(|base| file.strip_prefix(base).ok());
        let names =
            relative.map(|path| Vec::from_iter(path.iter().map(|name| name.to_string_lossy())));
        Some(
            names
                .filter(|names| !names.is_empty())
                .map_or_else(|| uri.to_owned(), |names| names.join("/")),
        )
    }
}
