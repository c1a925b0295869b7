//! The pages of each scope. Scopes never meet, so one in which an earlier run found nothing stays
//! out of the dataflow until it changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_facts::Changes;
use entailer_facts::assertion::ProseFacts;
use entailer_logic::Name;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::rows;

/// The scopes whose prose had no contradiction, by digest, each with how much of it was compared.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Acquittals(BTreeMap<i64, usize>);

/// A page that the dataflow is to gain or lose.
type Step = (Name, Arc<ProseFacts>, isize);

#[derive(Default)]
pub(super) struct Scopes {
    all: FxHashMap<Name, Scope>,
    of_page: FxHashMap<Name, Name>,
}

#[derive(Default)]
struct Scope {
    /// Each with its digest.
    pages: BTreeMap<Name, (Arc<ProseFacts>, i64)>,
    is_awake: bool,
    /// As its acquittal says, while it is not awake.
    compared: usize,
}

impl Scope {
    fn digest(&self) -> i64 {
        self.pages.values().fold(0, |sum, page| sum.wrapping_add(page.1))
    }

    fn compared(&self, awake: Option<&usize>) -> usize {
        if self.is_awake { awake.copied().unwrap_or(0) } else { self.compared }
    }
}

impl Scopes {
    pub fn revise(&mut self, changes: &Changes, acquittals: &Acquittals) -> Vec<Step> {
        let pages = changes.par_iter().filter_map(|(uri, facts)| {
            let page = facts.as_ref().map(|it| &it.prose).filter(|it| !it.said.is_empty());
            let new = page.map(|it| (Arc::clone(it), rows::hash((uri, it))));
            let old = self.of_page.get(uri).and_then(|it| self.all.get(it)?.pages.get(uri));
            (old.map(|it| it.1) != new.as_ref().map(|it| it.1)).then_some((uri, new))
        });
        let (mut steps, mut touched) = (Vec::new(), FxHashSet::default());
        for (uri, new) in pages.collect::<Vec<_>>() {
            if let Some(scope) = self.of_page.remove(uri).and_then(|it| self.all.get_mut(&it))
                && let Some((old, _)) = scope.pages.remove(uri)
            {
                touched.insert(old.scope.clone());
                steps.extend(scope.is_awake.then(|| (uri.clone(), old, -1)));
            }
            let Some((page, digest)) = new else { continue };
            let scope = self.all.entry(page.scope.clone()).or_default();
            touched.insert(page.scope.clone());
            self.of_page.insert(uri.clone(), page.scope.clone());
            steps.extend(scope.is_awake.then(|| (uri.clone(), Arc::clone(&page), 1)));
            scope.pages.insert(uri.clone(), (page, digest));
        }
        for name in touched {
            let Some(scope) = self.all.get_mut(&name).filter(|it| !it.is_awake) else { continue };
            if let Some(&compared) = acquittals.0.get(&scope.digest()) {
                scope.compared = compared;
            } else {
                scope.is_awake = true;
                steps.extend(
                    scope.pages.iter().map(|(uri, it)| (uri.clone(), Arc::clone(&it.0), 1)),
                );
            }
        }
        steps
    }

    /// How much each scope says, and how much of that was compared. `awake` has the latter for those
    /// in the dataflow.
    pub fn counts(&self, awake: &FxHashMap<&Name, usize>) -> Vec<(usize, usize)> {
        let scopes = self.all.iter().filter(|it| !it.1.pages.is_empty());
        let said = |scope: &Scope| scope.pages.values().map(|it| it.0.said.len()).sum();
        scopes.map(|(name, scope)| (said(scope), scope.compared(awake.get(name)))).collect()
    }

    /// Adds each scope that has none of the `cited` pages.
    pub fn acquit<'a>(
        &self,
        cited: impl Iterator<Item = &'a Name>,
        awake: &FxHashMap<&Name, usize>,
        acquittals: &mut Acquittals,
    ) {
        let guilty = FxHashSet::from_iter(cited.filter_map(|uri| self.of_page.get(uri)));
        let others = self.all.iter().filter(|it| !guilty.contains(it.0));
        acquittals.0.extend(others.map(|(name, it)| (it.digest(), it.compared(awake.get(name)))));
    }
}
