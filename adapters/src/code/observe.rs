//! The definitions, imports and calls of one file, as a team's rules see them.

use entailer_code::module::{Module, Reference, ReferenceId};
use entailer_facts::Facts;
use entailer_facts::code::{Kind, Usage};
use entailer_facts::team::Observation;
use entailer_inventory::symbols::slice::{Slicer, specifier};
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

pub(crate) fn read_source(uri: &str, inquiry: &mut Inquiry, facts: &mut Facts) {
    let mut slicer = Slicer::new(inquiry);
    let module = slicer.module(&uri.into());
    facts.code.unread = slicer.unread().to_vec();
    let Some(module) = module else { return };
    let observations = &mut facts.team.observations;
    for definition in &module.definitions {
        observations
            .push((Observation::Definition { name: definition.name.clone() }, definition.span));
    }
    for import in &module.imports {
        let written = || vec![specifier(&module, import.source).into()];
        let mut targets = slicer.imported_files(&module, import.source).unwrap_or_else(written);
        targets.retain(|target| !target.is_empty() && target != uri);
        observations.extend(
            targets.into_iter().map(|target| (Observation::Import { target }, import.span)),
        );
    }
    for site in module.sites.iter().filter(|site| site.usage != Usage::Value) {
        let Some(callee) = callee(&module, site.callee) else { continue };
        let around = || module.lineage(site.caller).map(|id| module.definition(id));
        let caller = around().find(|it| it.kind == Kind::Function).or(around().next());
        let caller = caller.map(|it| it.name.clone()).unwrap_or_default();
        observations.push((Observation::Call { caller, callee }, site.span));
    }
}

/// What is imported whole, or as the default, goes by the name that the file gives it.
fn callee(module: &Module, id: ReferenceId) -> Option<Name> {
    let own = module.last_name(id).filter(|name| *name != "default" || module.uri.ends_with(".rs"));
    let is_import = matches!(module.reference(id), Reference::Member(..) | Reference::Request(_));
    let given = || module.bindings.iter().find(|it| is_import && it.value == id).map(|it| &it.name);
    own.or_else(given).cloned()
}
