//! What one source file or manifest defines, imports, calls and declares, as a team's rules see them.

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_code::module::{Module, Reference, ReferenceId};
use entailer_code::options;
use entailer_facts::Facts;
use entailer_facts::code::{Kind, Usage};
use entailer_facts::mention::Runner;
use entailer_facts::team::Observation;
use entailer_inventory::options::source::Source;
use entailer_inventory::symbols::slice::{Slicer, specifier};
use entailer_inventory::symbols::sources;
use entailer_inventory::tasks;
use entailer_logic::{Name, Span};
use entailer_workspace::inquiry::Inquiry;

pub(super) fn read_code(uri: &str, inquiry: &mut Inquiry, facts: &mut Facts) {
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

fn runner_of(uri: &str) -> Option<Runner> {
    [Runner::Npm, Runner::Make, Runner::Just]
        .into_iter()
        .find(|it| it.files().contains(&uri::split(uri).1))
}

pub(super) fn may_declare(uri: &str) -> bool {
    Source::may_declare(uri) || runner_of(uri).is_some()
}

/// The rows of `declares`, in order.
pub(super) fn declarations(
    uri: &str,
    text: &str,
    inquiry: &mut Inquiry,
) -> Vec<(Observation, Span)> {
    let (lines, mut all) = (Lines::new(text), Vec::new());
    if let Ok(module) = sources::module(inquiry, uri) {
        let owner = |parent| Some(module.definition(parent).name.clone());
        all.extend(module.definitions.iter().map(|it| {
            let owner =
                it.owner.and_then(|id| module.last_name(id).cloned()).or(it.parent.and_then(owner));
            (it.span, "symbol", it.name.clone(), owner.unwrap_or_default())
        }));
    }
    for it in inquiry
        .parsed::<Source>(uri)
        .filter(|_| Source::may_declare(uri))
        .iter()
        .flat_map(|it| it.declarations())
    {
        let (kind, name) = match it.kind {
            options::Kind::Flag => ("flag", format!("--{}", it.name).into()),
            options::Kind::Variable => ("variable", it.name.clone()),
            options::Kind::Key | options::Kind::Datum => ("key", it.name.clone()),
            options::Kind::Parameter | options::Kind::Constant | options::Kind::Preset => continue,
        };
        let owner = it.context.split_whitespace().next_back().unwrap_or_default();
        all.push((lines.span(it.range.clone()), kind, name, owner.into()));
    }
    for (name, at) in
        runner_of(uri).into_iter().flat_map(|runner| tasks::defined_in(runner, uri, text, inquiry))
    {
        all.push((lines.span(at..at + name.len()), "script", name, Name::default()));
    }
    all.sort();
    let row = |(span, kind, name, owner)| {
        (Observation::Declaration { kind: Name::new_static(kind), name, owner }, span)
    };
    all.into_iter().map(row).collect()
}
