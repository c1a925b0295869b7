//! The names of modules, and the members and bases of types.

use std::sync::Arc;

use crate::symbols::sources;
use entailer_base::uri;
use entailer_code::Language;
use entailer_code::layout;
use entailer_code::module::{DefinitionId, Module, ReferenceId};
use entailer_facts::code::{Fact, Kind, Reach};
use entailer_logic::Name;
use entailer_workspace::index::{Parsed, Word};
use rustc_hash::FxHashSet;

use super::{Slicer, Spot, definition_id, has_spoilt, id_in, reference_id};
use crate::symbols::{glance, requests};

/// The words that a Go file has outside its functions' bodies, where alone it can add to its package.
struct Surface(FxHashSet<Word>);

impl Parsed for Surface {
    fn parse(_: &str, text: &str) -> Self {
        let bodies = layout::bodies(Language::Go, text);
        let lines = layout::outside(text, &bodies).flat_map(|it| text[it].split_inclusive('\n'));
        // What a function takes and gives, it only uses.
        let declaring = lines.filter(|it| !it.starts_with("//")).map(|line| {
            glance::declaration(line)
                .filter(|_| line.starts_with("func ") && !line.contains(';'))
                .map_or(line, |it| it.name)
        });
        Self(Word::all_in(&Vec::from_iter(declaring).join(" ")))
    }
}

impl Slicer<'_, '_> {
    pub(super) fn member(&mut self, of: &Spot, name: &str) -> Vec<Spot> {
        self.once(of.id().with_text(name), |slicer| match of {
            Spot::Definition(module, id) if of.kind() != Kind::Module => {
                let is_type = of.kind().is_type();
                let ancestors = if is_type { slicer.ancestors(module, *id) } else { Vec::new() };
                let line = ancestors.iter().chain([of]);
                line.flat_map(|holder| slicer.own_member(holder, name)).collect()
            }
            _ => [slicer.bound(of, name), slicer.starred(of, name)].concat(),
        })
    }

    /// The parsed files of a module that may have this name, and the inline module within them.
    pub(crate) fn parts(
        &mut self,
        of: &Spot,
        name: &str,
    ) -> (Vec<Arc<Module>>, Option<DefinitionId>) {
        let scope = match of {
            Spot::Definition(module, id) => return (vec![module.clone()], Some(*id)),
            Spot::Scope(scope) => scope,
        };
        let files = match scope.strip_suffix('/').or(scope.strip_suffix("/_test")) {
            Some(folder) => requests::package_files(self.inquiry, folder),
            None => requests::files_of(self.inquiry, scope),
        };
        // These are the names that a file can export without spelling them out.
        let is_implied =
            matches!(name, "super" | "self" | "default" | entailer_code::module::WHOLE);
        let may_have = |text: &str| {
            glance::occurrences(text, name).next().is_some()
                || !scope.ends_with('/') && (is_implied || glance::has_star(text))
        };
        let mut modules = Vec::new();
        for file in files {
            let may_bind = |it: Arc<Surface>| it.0.contains(&Word::of(name));
            if !self.inquiry.text_passes(&file, may_have) && Language::of(&file).is_some()
                || file.ends_with(".go") && !self.inquiry.parsed(&file).is_none_or(may_bind)
            {
                continue;
            }
            let module = self.module(&file);
            let may_hide =
                |it: &Arc<Module>| has_spoilt(it, name) || glance::has_star(it.spoilt.text());
            if module.as_ref().is_none_or(may_hide) {
                self.note(Fact::Hidden { module: of.id(), name: name.into() });
            }
            modules.extend(module.filter(|module| module.scope == *scope));
        }
        (modules, None)
    }

    pub(super) fn bound(&mut self, of: &Spot, name: &str) -> Vec<Spot> {
        let (modules, within) = self.parts(of, name);
        let mut spots = Vec::new();
        for module in &modules {
            for binding in
                module.bindings.iter().filter(|it| it.within == within && it.name == name)
            {
                let (value, reach) = (reference_id(module, binding.value), binding.reach);
                self.note(Fact::Binding { module: of.id(), name: name.into(), value, reach });
                spots.extend(self.follow(module, binding.value));
            }
        }
        spots
    }

    fn starred(&mut self, of: &Spot, name: &str) -> Vec<Spot> {
        let (modules, within) = self.parts(of, name);
        let mut bindings = modules.iter().flat_map(|module| &module.bindings);
        if bindings.any(|it| it.within == within && it.name == name && it.reach > Reach::File) {
            return Vec::new();
        }
        let mut spots = Vec::new();
        for module in &modules {
            for star in module.stars.iter().filter(|star| star.within == within) {
                let least = if star.is_inward { Reach::Named } else { Reach::Starred };
                let source = reference_id(module, star.source);
                self.note(Fact::Star { module: of.id(), source, least });
                for source in self.follow(module, star.source) {
                    spots.extend(self.member(&source, name));
                }
            }
        }
        spots
    }

    /// The files that may add to a type, and have `word` in them.
    pub(crate) fn companions(
        &mut self,
        module: &Arc<Module>,
        id: DefinitionId,
        word: &str,
    ) -> Vec<Arc<Module>> {
        let name = &module.definition(id).name;
        let language = Language::of(&module.uri).filter(|_| module.definition(id).kind.is_type());
        let files = match language {
            Some(Language::Go) => requests::package_files(self.inquiry, uri::split(&module.uri).0),
            Some(Language::Rust) => self.inquiry.holders(name),
            _ => Vec::new(),
        };
        let adds = |text: &str| match language {
            Some(Language::Go) => {
                word != name
                    && glance::lines_with(text, word).any(|line| {
                        line.starts_with("func (")
                            && line.contains(&**name)
                            && glance::declares(line, word)
                    })
            }
            _ => glance::implements(text, name) && glance::occurrences(text, word).next().is_some(),
        };
        let mut modules = vec![module.clone()];
        for file in files.iter().filter(|it| **it != module.uri && Language::of(it) == language) {
            if self.inquiry.text_passes(file, adds) {
                match self.module(file) {
                    Some(other) => modules.push(other),
                    None => self.note(Fact::Partial { definition: definition_id(module, id) }),
                }
            }
        }
        if modules.iter().any(|it| has_spoilt(it, word)) {
            self.note(Fact::Partial { definition: definition_id(module, id) });
        }
        modules
    }

    fn own_member(&mut self, of: &Spot, name: &str) -> Vec<Spot> {
        let Spot::Definition(home, holder) = of else { return Vec::new() };
        let mut spots = Vec::new();
        for module in self.companions(home, *holder, name) {
            for (id, _) in module.members_of(home, *holder).filter(|(_, it)| it.name == name) {
                spots.extend(self.held(&module, id));
            }
        }
        spots
    }

    /// Notes the bases of a type, and theirs in turn.
    pub fn ancestors(&mut self, home: &Arc<Module>, id: DefinitionId) -> Vec<Spot> {
        self.once(definition_id(home, id).with_text("/ancestors"), |slicer| {
            let name = &home.definition(id).name;
            let mut spots = Vec::new();
            for module in slicer.companions(home, id, name) {
                spots.extend(slicer.bases(&module, |it| module.last_name(it) == Some(name)));
            }
            spots
        })
    }

    /// Notes the bases that a file gives to the subjects that pass a test, and their ancestors.
    pub(super) fn bases(
        &mut self,
        module: &Arc<Module>,
        is_wanted: impl Fn(ReferenceId) -> bool,
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        for (at, base) in module.bases.iter().enumerate().filter(|(_, it)| is_wanted(it.subject)) {
            let id = id_in(module, "base", at);
            self.place(id, &module.uri, base.span);
            self.note(Fact::Base {
                id,
                subject: reference_id(module, base.subject),
                base: reference_id(module, base.base),
                is_plain: base.is_plain,
            });
            self.follow(module, base.subject);
            for spot in self.follow(module, base.base).into_iter().filter(|it| it.kind().is_type())
            {
                if let Spot::Definition(module, id) = &spot {
                    spots.extend(self.ancestors(module, *id));
                }
                spots.push(spot);
            }
        }
        spots
    }

    /// Notes every member of this name in the tree that could override or extend another type.
    pub fn namesakes(&mut self, name: &str, languages: impl Fn(Language) -> bool) {
        let mut files: Vec<Name> = self.inquiry.holders(name);
        files.retain(|file| Language::of(file).is_some_and(&languages));
        for file in files {
            if !sources::file_has(self.inquiry, &file, name) {
                continue;
            }
            let Some(module) = self.module(&file) else { continue };
            for (id, member) in module.each_definition().filter(|(_, it)| it.name == name) {
                self.held(&module, id);
                let class = member.parent.filter(|&it| module.definition(it).kind == Kind::Class);
                if let Some(class) = class {
                    self.definition(&module, class);
                    self.ancestors(&module, class);
                }
            }
        }
    }
}
