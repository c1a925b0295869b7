//! What a name in prose may stand for.
//!
//! `a.b.c` is a reference like one in code, except that its first segment may be any definition,
//! import or module of that name, and that nothing is private to it.

use std::sync::Arc;

use crate::symbols::sources;
use entailer_base::uri;
use entailer_code::Language;
use entailer_code::module::Module;
use entailer_code::symbol::{Inherence, Symbol, inherence};
use entailer_facts::code::{Fact, Id, Kind, Reach};
use entailer_logic::{Digest, Name};

use super::{Slicer, Spot};
use crate::symbols::{glance, requests};

const EXTENSIONS: &[&str] = &["py", "rs", "ts", "tsx", "js", "jsx", "mjs", "cjs"];

#[rustfmt::skip]
const HEADS: &[&str] = &[
    "__init__.py", "mod.rs", "index.ts", "index.tsx", "index.js", "src/index.ts",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// One definition is enough.
    First,
    All,
}

/// What the slice has of a mention.
#[derive(Default)]
pub struct Found {
    pub id: Id,
    pub spots: Vec<Spot>,
    /// What all its segments but the last may stand for.
    pub qualifiers: Vec<Spot>,
    /// The files of the path or the module that it names.
    pub files: Vec<Name>,
    pub is_file: bool,
    /// The files that were parsed for its first segment.
    pub holders: Vec<Arc<Module>>,
}

impl Found {
    pub fn file(&self) -> Option<&Name> {
        self.files.first().filter(|_| self.is_file)
    }
}

impl Slicer<'_, '_> {
    pub fn symbol(&mut self, id: Id, symbol: &Symbol, extent: Extent) -> Found {
        let segments: Vec<&str> = symbol.segments().collect();
        let segments = match &segments[..] {
            ["crate", rest @ ..] if !rest.is_empty() => rest,
            all => all,
        };
        let mut found = Found { id, ..Found::default() };
        let prefix = |length: usize| {
            if length == segments.len() { id } else { id.with(Digest(length as u64)) }
        };
        for (at, &name) in segments.iter().enumerate() {
            let (reference, of) = (prefix(at + 1), prefix(at));
            found.qualifiers = std::mem::take(&mut found.spots);
            if at == 0 {
                let extent = if segments.len() == 1 { extent } else { Extent::All };
                self.start(reference, name, extent, &mut found);
            } else {
                for key in [name.into(), format!(".{name}").into()] {
                    self.note(Fact::Member { reference, of, name: key, least: Reach::File });
                }
                found.spots =
                    found.qualifiers.iter().flat_map(|it| self.member(it, name)).collect();
            }
            for scope in self.scopes_called(&segments[..=at]) {
                found.spots.extend(self.is_scope(reference, &scope));
            }
        }
        let inherence = inherence(symbol.last);
        if segments.len() > 1 && inherence != Inherence::Always {
            let (qualifier, is_standard) =
                (prefix(segments.len() - 1), inherence == Inherence::ByBase);
            self.note(Fact::Qualifier { mention: id, qualifier, is_standard });
        }
        for spot in &found.spots {
            if let Spot::Scope(scope) = spot {
                found.files.extend(requests::files_of(self.inquiry, scope));
                self.note(Fact::Present { mention: id });
            }
        }
        found
    }

    /// Any definition or import of this name.
    fn start(&mut self, reference: Id, name: &str, extent: Extent, found: &mut Found) {
        let mut files = self.inquiry.holders(name);
        files.retain(|file| {
            Language::of(file).is_some() && sources::file_has(self.inquiry, file, name)
        });
        files.sort_by_cached_key(|it| {
            !self.inquiry.text_passes(it, |it| glance::declares(it, name))
        });
        for file in files {
            let Some(module) = self.module(&file) else { continue };
            for (id, _) in module.each_definition().filter(|(_, it)| it.name == name) {
                found.spots.extend(self.is_definition(reference, &module, id));
            }
            for binding in module.bindings.iter().filter(|binding| binding.name == name) {
                found.spots.extend(self.either(reference, &module, binding.value));
            }
            found.holders.push(module);
            if extent == Extent::First && found.spots.iter().any(|it| it.kind() != Kind::Module) {
                break;
            }
        }
    }

    /// The modules whose dotted path ends with these segments.
    pub fn scopes_called(&mut self, segments: &[&str]) -> Vec<Name> {
        let Some(&name) = segments.last() else { return Vec::new() };
        let tail = format!("/{}", segments.join("/"));
        // A package's own folder stands between its name and its modules.
        let ends_so = |path: &str| {
            let path = format!("/{path}");
            path.ends_with(&tail) || path.replace("/src/", "/").replace('-', "_").ends_with(&tail)
        };
        let mut scopes = Vec::new();
        for extension in EXTENSIONS {
            let files = self.inquiry.called(&format!("{name}.{extension}")).into_iter();
            scopes.extend(files.filter(|file| ends_so(uri::split_extension(file).0)));
        }
        for folder in self.inquiry.called(name).iter().filter(|folder| ends_so(folder)) {
            let heads = HEADS.iter().map(|head| uri::join(folder, head));
            scopes.extend(heads.filter(|head| self.inquiry.kind(head).is_some()));
            let is_go = !requests::package_files(self.inquiry, folder).is_empty();
            scopes.extend(is_go.then(|| format!("{folder}/").into()));
        }
        if segments.len() == 1 {
            scopes.extend(requests::rust_library(self.inquiry, name));
            // The Go package at the root has no folder to be named after.
            let package = format!("package {name}");
            let files = requests::package_files(self.inquiry, "");
            let is_it = |text: &str| text.lines().any(|line| line == package);
            let is_root = files.iter().take(3).any(|file| self.inquiry.text_passes(file, is_it));
            scopes.extend(is_root.then(|| "/".into()));
        }
        scopes
    }
}
