//! The grounds on which a single name is taken to be this tree's.

use entailer_base::uri;
use entailer_code::symbol::Symbol;
use entailer_inventory::symbols::lookalike::{self, Among, Likeness, Lookalike};
use entailer_inventory::symbols::sources;
use entailer_inventory::symbols::sources::is_product;
use entailer_inventory::symbols::{glance, paths, requests};
use entailer_logic::Name;
use entailer_mentions::assertions::Written;

use super::placement::{Placement, Tie};
use super::{Candidate, Reader, hedges};
use crate::code::docket::Anchor;

/// Modules of the standard libraries that a project's own are often named after.
#[rustfmt::skip]
const STANDARD: &[&str] = &[
    "os", "sys", "io", "fs", "fmt", "env", "json", "time", "http", "net", "log", "logging", "errors",
    "context", "path", "process", "util", "types", "typing", "sync", "strings", "url", "crypto",
    "stream", "events", "console", "testing", "random", "math", "thread", "flag", "std",
    "slog", "strconv", "bytes", "slices", "maps", "sort", "regexp", "reflect", "runtime", "atomic",
    "sql", "tls", "template", "exec", "signal", "filepath", "asyncio", "subprocess", "collections",
];

/// And their types.
#[rustfmt::skip]
const GLOBAL: &[&str] = &[
    "Request", "Response", "Headers", "URL", "Error", "Promise", "Object", "Array", "Map", "Set",
    "Buffer", "String", "Option", "Result", "Vec", "Path", "Duration", "Date", "Node", "Event",
];

impl<'p> Reader<'p, '_, '_, '_> {
    /// For a name whose last segment is in no source file.
    pub(super) fn anchor_of_gone(&mut self, at: usize) -> Option<Anchor> {
        let symbol = self.candidates[at].symbol.clone();
        if hedges::is_stock(symbol.last) || self.page_tally().is_foreign() {
            return None;
        }
        let owners = self.owners_of(&symbol);
        if symbol.qualifiers.is_empty() || !owners.is_empty() {
            let home = self.home(at);
            // The file that it is put in is not here either.
            if home.is_none() && self.candidates[at].placement.iter().any(Placement::is_of_a_file) {
                return None;
            }
            if let Some(anchor) = home.and_then(|home| self.anchor_by_home(at, home)) {
                return Some(anchor);
            }
        }
        match owners[..] {
            _ if self.is_shown(symbol.last) => None,
            // Such a name alone is mostly that of an environment variable.
            [] if !symbol.last.contains(char::is_lowercase) => None,
            [] => self.anchor_by_signs(at),
            _ => self.anchor_by_owner(at, &owners),
        }
    }

    fn anchor_by_home(
        &mut self,
        at: usize,
        (files, path, tie): (Vec<Name>, Name, Tie),
    ) -> Option<Anchor> {
        let Candidate { ref symbol, is_marked, .. } = self.candidates[at];
        let (last, is_called) = (symbol.last, symbol.arguments.is_some() && symbol.is_compound());
        let lookalike = self.lookalike(last, &Among::Files(files.clone()));
        let is_capitalised = is_capitalised(last);
        let is_firm = tie >= Tie::In && (files.len() == 1 || is_marked || is_capitalised);
        let is_like = lookalike.as_ref().is_some_and(|it| it.likeness < Likeness::Distant)
            && (files.len() == 1 || is_marked || is_capitalised);
        let is_near = (is_called || is_like) && last.contains(char::is_lowercase);
        let anchor = Anchor::new(format!("it is put in `{path}`, which is in the tree"));
        (is_firm || is_near && self.page_tally().is_faithful())
            .then_some(Anchor { lookalike, ..anchor })
    }

    /// The files of the type or the module that a symbol is said to be in.
    pub(super) fn owners_of(&mut self, symbol: &Symbol) -> Vec<Name> {
        match symbol.qualifiers[..] {
            [] => Vec::new(),
            [head, _, ..] if head != "crate" && self.owners(head).is_empty() => Vec::new(),
            [.., owner] => self.owners(owner),
        }
    }

    fn owners(&mut self, name: &str) -> Vec<Name> {
        if name.starts_with(char::is_uppercase) {
            return self.declarers_of_type(name);
        }
        let mut files = Vec::new();
        for scope in self.docket.slicer.scopes_called(&[name]) {
            // The head of a package passes on the names of its other files.
            files.extend(match uri::split(&scope) {
                (folder, "__init__.py" | "lib.rs" | "mod.rs" | "index.ts" | "index.js") => {
                    paths::sources_under(self.inquiry(), folder)
                }
                _ => requests::files_of(self.inquiry(), &scope),
            });
        }
        files.retain(|file| is_product(self.inquiry(), file) && !STANDARD.contains(&name));
        files
    }

    fn anchor_by_owner(&mut self, at: usize, files: &[Name]) -> Option<Anchor> {
        let Candidate { ref symbol, is_marked, .. } = self.candidates[at];
        let (last, owner, is_compound) =
            (symbol.last, *symbol.qualifiers.last()?, symbol.is_compound());
        let is_type = owner.starts_with(char::is_uppercase);
        let is_code = is_marked || is_type || is_capitalised(last);
        let lookalike = self.lookalike(last, &Among::Files(files.to_vec()));
        let is_like = lookalike.as_ref().is_some_and(|it| match it.likeness {
            Likeness::Slip | Likeness::Longer => true,
            Likeness::Restyled => false,
            _ if !is_type && !self.is_for_insiders() => is_code && it.likeness <= Likeness::Akin,
            likeness => is_code && (likeness < Likeness::Distant || !is_type),
        });
        // A type may have members from elsewhere, but a module of the tree shows all of its own.
        // Away from it, a manual may mean another project's module of the same name.
        let is_beside = files.iter().any(|it| uri::split(it).0 == uri::split(self.file.uri).0);
        let is_export =
            is_code && (self.is_for_insiders() || is_beside && is_compound && is_capitalised(last));
        let is_firm = (is_like || is_export && !is_type) && self.page_tally().is_faithful();
        let may_be_lacked = is_type && self.may_be_lacked(at, files);
        let what = if is_type { "type" } else { "module" };
        let anchor = Anchor::new(format!("`{owner}` is a {what} of this tree"));
        (is_firm || may_be_lacked).then_some(Anchor { needs_type: !is_firm, lookalike, ..anchor })
    }

    /// Whether `T.m` means a member of the `T` in these files, and not a key or a namesake's.
    fn may_be_lacked(&mut self, at: usize, files: &[Name]) -> bool {
        let Candidate { ref symbol, is_marked, .. } = self.candidates[at];
        let is_global = symbol.qualifiers.last().is_some_and(|owner| GLOBAL.contains(owner));
        let (last, is_code) = (symbol.last, is_marked || symbol.is_compound());
        // Where many packages have a `Config`, so may one that is not in the tree.
        let is_global = is_global || files.len() > 2;
        let inquiry = self.inquiry();
        let mut holders = inquiry.holders(last).into_iter().filter(|it| files.contains(it));
        !is_global
            && (is_code || is_capitalised(last))
            && holders.all(|it| sources::file_has(inquiry, &it, last))
    }

    /// A name that the page has as well is mostly a neighbour of the one that is gone. It is taken
    /// for its successor only on a page that is otherwise up to date.
    pub(super) fn lookalike(&mut self, name: &str, among: &Among) -> Option<Lookalike> {
        let (text, is_current) = (self.file.text, self.page_tally().is_lone_among(3));
        let is_on_page = |other: &str| glance::occurrences(text, other).next().is_some();
        let new = lookalike::find(self.inquiry(), name, among, is_on_page);
        let any = is_current.then(|| lookalike::find(self.inquiry(), name, among, |_| false));
        new.into_iter().chain(any.flatten()).min_by_key(|it| it.likeness)
    }

    /// For `T.m`, where `m` is in the tree but does not seem to be in `T`.
    pub(super) fn anchor_of_member(&mut self, at: usize) -> Option<Anchor> {
        let symbol = &self.candidates[at].symbol;
        let (&[owner], last) = (&symbol.qualifiers[..], symbol.last) else { return None };
        if !owner.starts_with(char::is_uppercase) || hedges::is_stock(last) {
            return None;
        }
        let files = self.owners(owner);
        let subject = (files.clone(), Name::from(owner), Name::from(last));
        let is_there = self.inquiry().derive(subject, |inquiry, (files, owner, last)| {
            let uses = [".", "::"].map(|joint| [owner, joint, last].concat());
            let has_it = |text: &str| {
                glance::stands_in(text, last, owner) || uses.iter().any(|it| text.contains(it))
            };
            let holders = inquiry.holders(last);
            let others =
                inquiry.holders(owner).into_iter().filter(|it| holders.binary_search(it).is_ok());
            let mut both = files.iter().cloned().chain(others);
            files.is_empty() || both.any(|file| inquiry.text_passes(&file, has_it))
        });
        (!is_there).then_some(())?;
        let anchor = Anchor::new(format!("`{owner}` is a type of this tree"));
        (self.may_be_lacked(at, &files) && !self.page_tally().is_foreign())
            .then_some(Anchor { needs_type: true, ..anchor })
    }

    /// For a name that is said to be defined in a file that does not hold it.
    pub(super) fn anchor_of_moved(&mut self, at: usize) -> Option<(Anchor, Option<Written<'p>>)> {
        let Candidate { placement, symbol, .. } = &self.candidates[at];
        let path = placement.as_ref().filter(|it| it.tie == Tie::DefinedIn)?.path.clone();
        let name = symbol.last;
        let (files, ..) = self.home(at)?;
        let may_have =
            |text: &str| glance::has_star(text) || glance::occurrences(text, name).next().is_some();
        let is_moved = matches!(&files[..], [file] if !self.inquiry().text_passes(file, may_have));
        let anchor = Anchor::new("both the name and the file are in the tree");
        (is_moved && self.is_declared(name)).then_some((anchor, Some(path)))
    }
}

pub(super) fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}
