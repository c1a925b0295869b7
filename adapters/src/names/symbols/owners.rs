//! The file, the type or the module that a name is put in.

use entailer_base::uri;
use entailer_code::Language;
use entailer_code::symbol::Symbol;
use entailer_facts::mention::Audience;
use entailer_inventory::symbols::paths::{self, Whereabouts};
use entailer_inventory::symbols::slice::Slicer;
use entailer_inventory::symbols::sources::{self, is_product};
use entailer_inventory::symbols::{glance, presence, requests};
use entailer_logic::Name;
use entailer_mentions::assertions::Written;
use entailer_mentions::symbols::{Candidate, Tie, path_around};

use super::{Reader, is_built_in, is_capitalised};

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

/// Stems that tools prescribe, and stems that any project is likely to have somewhere.
const CONVENTIONAL: &[&str] = &["setup", "conftest", "build"];
const COMMON: &[&str] = &["index", "main", "app", "server", "settings", "config", "lib", "mod"];

/// The source files that a name is put in.
pub(super) struct Home {
    pub files: Vec<Name>,
    /// As it is written.
    pub path: Name,
    pub tie: Tie,
}

impl<'a> Reader<'_, 'a, '_> {
    pub(super) fn home(&mut self, candidate: &Candidate) -> Option<Home> {
        let own = candidate.placement.as_ref().map(|it| (it.path.text, it.tie));
        let (path, tie) = own.or_else(|| path_around(self.reading.passages, candidate.passage))?;
        let (folder, scope) = (self.reading.folder(), &self.reading.file.standing.scope);
        let inquiry = &mut *self.reading.inquiry;
        let mut place = paths::locate(inquiry, folder, path);
        if matches!(place, Whereabouts::Unsure(_)) && Language::of(path).is_some() {
            // A short path will do if only one file of the package ends with it.
            let mut files = inquiry.called(uri::split(path).1);
            files.retain(|it| uri::is_under(it, scope) && it.ends_with(&format!("/{path}")));
            if let ([only], false) = (&files[..], is_anyones(path, COMMON)) {
                place = Whereabouts::File(only.clone());
            }
        }
        let files = match place {
            Whereabouts::File(file) if !is_anyones(path, CONVENTIONAL) => vec![file],
            Whereabouts::Folder(folder) => paths::sources_under(inquiry, &folder),
            _ => Vec::new(),
        };
        (!files.is_empty()).then(|| Home { files, path: path.into(), tie })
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
            return presence::declarers_of_type(self.reading.inquiry, name);
        }
        let mut files = Vec::new();
        for scope in Slicer::new(self.reading.inquiry).scopes_called(&[name]) {
            // The head of a package passes on the names of its other files.
            files.extend(match uri::split(&scope) {
                (folder, "__init__.py" | "lib.rs" | "mod.rs" | "index.ts" | "index.js") => {
                    paths::sources_under(self.reading.inquiry, folder)
                }
                _ => requests::files_of(self.reading.inquiry, &scope),
            });
        }
        files.retain(|file| is_product(self.reading.inquiry, file) && !is_standard(name));
        files
    }

    /// Whether a qualified name means a member of the type or the module in these files.
    pub(super) fn is_owned(&mut self, candidate: &Candidate, files: &[Name]) -> bool {
        let Candidate { symbol, is_marked, passage, .. } = candidate;
        let (Some(&owner), last) =
            (symbol.qualifiers.last().filter(|_| !files.is_empty()), symbol.last)
        else {
            return false;
        };
        let reading = &mut *self.reading;
        if owner.starts_with(char::is_uppercase) {
            // Where many packages have a `Config`, so may one that is not in the tree.
            let is_global = GLOBAL.contains(&owner) || files.len() > 2;
            let mut holders =
                reading.inquiry.holders(last).into_iter().filter(|it| files.contains(it));
            return !is_global
                && (*is_marked || symbol.is_compound() || is_capitalised(last))
                && holders.all(|it| sources::file_has(reading.inquiry, &it, last));
        }
        // Away from a module, a manual may mean another project's of the same name.
        let is_beside = files.iter().any(|it| uri::split(it).0 == reading.folder())
            || reading.project.is_called(owner);
        (*is_marked || is_capitalised(last))
            && reading.audience(passage.section()) == Audience::Contributors
            || is_beside && symbol.is_compound() && is_capitalised(last)
    }

    /// The `T` of `T.m`, where `m` is in the tree but does not seem to be in `T`.
    pub(super) fn type_without(&mut self, candidate: &Candidate<'a>) -> Option<&'a str> {
        let (&[owner], last) = (&candidate.symbol.qualifiers[..], candidate.symbol.last) else {
            return None;
        };
        (owner.starts_with(char::is_uppercase) && !is_built_in(last)).then_some(())?;
        let files = self.owners(owner);
        let is_lacked =
            !files.is_empty() && !presence::is_a_member(self.reading.inquiry, &files, owner, last);
        (is_lacked && self.is_owned(candidate, &files)).then_some(owner)
    }

    /// The file that a name is said to be defined in, if another file has it instead.
    pub(super) fn left(&mut self, candidate: &Candidate<'a>) -> Option<Written<'a>> {
        let path = candidate.placement.as_ref().filter(|it| it.tie == Tie::DefinedIn)?.path.clone();
        let (name, files) = (candidate.symbol.last, self.home(candidate)?.files);
        let may_have =
            |text: &str| glance::has_star(text) || glance::occurrences(text, name).next().is_some();
        let is_moved =
            matches!(&files[..], [file] if !self.reading.inquiry.text_passes(file, may_have));
        (is_moved && presence::is_declared(self.reading.inquiry, name)).then_some(path)
    }
}

/// Whether a reader's own project would have a file that is written so.
fn is_anyones(path: &str, stems: &[&str]) -> bool {
    !path.contains('/')
        && (path.contains(".config.") || stems.contains(&uri::split_extension(path).0))
}

pub fn is_standard(module: &str) -> bool {
    STANDARD.contains(&module)
}
