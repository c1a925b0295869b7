//! Sets aside the declarations of a name that are some other owner's than the page's.

use entailer_base::uri;
use entailer_code::options::{Kind, words};
use entailer_inventory::options::product::Product;
use entailer_inventory::project::Project;

use super::candidate::{Candidate, Fit};
use crate::settings::identity::Setting;

pub(super) fn narrow(found: &mut Vec<Candidate>, setting: &Setting, product: &mut Product) {
    let said = Vec::from_iter(setting.owner.words());
    let is_said = |name: &str| {
        let own = words(name);
        !own.is_empty()
            && said.windows(own.len()).any(|it| {
                it.iter()
                    .zip(&own)
                    .all(|(said, own)| said.trim_end_matches('s') == own.trim_end_matches('s'))
            })
    };
    by_package(found, product, is_said);
    // What a request is given is a parameter of its handler, or a field of its model.
    if said.iter().any(|it| matches!(*it, "query" | "querie"))
        && said.iter().any(|it| matches!(*it, "get" | "post" | "endpoint" | "api"))
    {
        found.retain(|it| matches!(it.declaration.kind, Kind::Parameter | Kind::Key));
    }
    let is_private = |it: &Candidate| {
        it.declaration.kind == Kind::Parameter
            && it
                .declaration
                .context
                .split(' ')
                .any(|it| it.starts_with('_') && !it.starts_with("__"))
    };
    if !found.iter().all(is_private) {
        found.retain(|it| !is_private(it));
    }
    // The heading names the very function or type that declares it.
    let is_its_own = |it: &Candidate| {
        let mut holders = it.declaration.context.split(' ').filter(|holder| {
            *holder != it.declaration.name && !matches!(*holder, "__init__" | "constructor")
        });
        let names_it = |holder: &str| {
            is_said(holder)
                && said
                    .last()
                    .is_some_and(|last| words(holder).last().is_some_and(|it| it.starts_with(last)))
        };
        it.declaration.kind == Kind::Parameter
            && it.fit < Fit::Possible
            && holders.next().is_some_and(names_it)
    };
    if found.iter().any(is_its_own) {
        found.retain(is_its_own);
    }
}

/// Under a heading that names one package of a workspace, its siblings have no say.
fn by_package(found: &mut Vec<Candidate>, product: &mut Product, is_said: impl Fn(&str) -> bool) {
    found.retain(|it| {
        let package = Project::folder_of(&it.source.uri, product.inquiry);
        let (around, name) = uri::split(package);
        let siblings =
            product.inquiry.folder(around).filter(|_| package != product.folder && !is_said(name));
        let mut named = siblings.into_iter().flat_map(|it| it.names()).filter(|it| is_said(it));
        !named.any(|it| {
            product.inquiry.folder(&uri::join(around, it)).is_some_and(|it| it.landmarks.package)
        })
    });
}
