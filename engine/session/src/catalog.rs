//! Every claim in the tree, with the places that state it.
//!
//! A claim is its scope and its formula, so moving it or stating it again changes no claim.

use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_logic::{Content, Digest, Gloss, Grade, Name, Statement};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::source::{Place, Source};

/// A claim that was there before its places were touched, with what it was.
pub(crate) struct Touched {
    pub id: Digest,
    pub place: Place,
    pub grade: Grade,
}

#[derive(Default)]
pub(crate) struct Edit {
    pub touched: Vec<Touched>,
    /// The first place of each new claim, in the order of the files. To take them in that order is
    /// to take them as they lie in memory, which is several times faster than by their hashes.
    pub arrivals: Vec<Place>,
    pub glosses_changed: bool,
}

impl Edit {
    pub fn claims(&self) -> impl Iterator<Item = Digest> {
        self.touched.iter().map(|claim| claim.id).chain(self.arrivals.iter().map(Place::id))
    }

    /// Adds an edit that came after this one, and led to `catalog`.
    pub fn extend(&mut self, mut later: Self, catalog: &Catalog) {
        if later.claims().next().is_some() {
            let earlier: FxHashSet<Digest> = self.claims().collect();
            later.touched.retain(|claim| !earlier.contains(&claim.id));
            later.arrivals.retain(|place| !earlier.contains(&place.id()));
            self.touched.append(&mut later.touched);
            self.arrivals.append(&mut later.arrivals);
            self.arrivals.retain(|place| catalog.claims.contains_key(&place.id()));
        }
        self.glosses_changed |= later.glosses_changed;
    }
}

#[derive(Default)]
pub(crate) struct Catalog {
    sources: FxHashMap<Name, Arc<Source>>,
    claims: FxHashMap<Digest, SmallVec<[Place; 1]>>,
    /// By scope and symbol, then by uri.
    glosses: FxHashMap<(Name, Name), BTreeMap<Name, Name>>,
    with_problems: BTreeMap<Name, Arc<Source>>,
}

impl Catalog {
    pub fn apply(&mut self, changes: Vec<(Name, Option<Arc<Source>>)>) -> Edit {
        let changes = BTreeMap::from_iter(changes);
        let (mut edit, mut known) = (Edit::default(), FxHashSet::default());
        for (uri, new) in &changes {
            let old = self.sources.get(uri);
            for &id in old.into_iter().chain(new).flat_map(|source| source.ids()) {
                if let Some(place) = self.places(id).first().filter(|_| known.insert(id)) {
                    let touched = |grade| Touched { id, place: place.clone(), grade };
                    edit.touched.extend(self.grade(id).map(touched));
                }
            }
            edit.glosses_changed |= glosses_of(old) != glosses_of(new.as_ref());
        }
        let arriving = changes.values().flatten().map(|source| source.ids().len()).sum();
        self.claims.reserve(arriving);
        edit.arrivals.reserve(arriving);
        for (uri, new) in changes {
            self.sources.remove(&uri).iter().for_each(|old| self.withdraw(old));
            for place in new.iter().flat_map(Source::places) {
                let places = self.claims.entry(place.id()).or_default();
                let is_new = places.is_empty() && !known.contains(&place.id());
                edit.arrivals.extend(is_new.then(|| place.clone()));
                places.push(place);
            }
            new.into_iter().for_each(|new| self.enter(new));
        }
        edit
    }

    fn withdraw(&mut self, source: &Arc<Source>) {
        for &id in FxHashSet::from_iter(source.ids()) {
            if let Some(places) = self.claims.get_mut(&id) {
                places.retain(|place| !Arc::ptr_eq(&place.source, source));
                if places.is_empty() {
                    self.claims.remove(&id);
                }
            }
        }
        for Gloss { scope, symbol, .. } in &source.document.glosses {
            let key = (scope.clone(), symbol.clone());
            if let Some(by_uri) = self.glosses.get_mut(&key) {
                by_uri.remove(&source.uri);
                if by_uri.is_empty() {
                    self.glosses.remove(&key);
                }
            }
        }
        self.with_problems.remove(&source.uri);
    }

    /// All of it but its claims.
    fn enter(&mut self, source: Arc<Source>) {
        for Gloss { scope, symbol, text } in &source.document.glosses {
            let by_uri = self.glosses.entry((scope.clone(), symbol.clone())).or_default();
            by_uri.entry(source.uri.clone()).or_insert_with(|| text.clone());
        }
        if !source.document.problems.is_empty() || !source.document.stale.is_empty() {
            self.with_problems.insert(source.uri.clone(), Arc::clone(&source));
        }
        self.sources.insert(source.uri.clone(), source);
    }

    pub fn ids(&self) -> impl Iterator<Item = Digest> {
        self.claims.keys().copied()
    }

    /// In no order; empty for a claim that nothing states.
    pub fn places(&self, id: Digest) -> &[Place] {
        self.claims.get(&id).map_or(&[], |places| places)
    }

    /// The place whose wording stands for the claim in a report.
    pub fn first_place(&self, id: Digest) -> Option<&Place> {
        match self.places(id) {
            [only] => Some(only),
            places => places.iter().min_by_key(|p| (p.statement().span.is_none(), p.position())),
        }
    }

    /// Puts claims in the order in which a reader meets them.
    pub fn sort_by_place(&self, claims: &mut [Digest]) {
        claims.sort_by_cached_key(|&claim| self.first_place(claim).map(Place::position));
    }

    /// Any statement of the claim. All of them mean the same.
    pub fn statement(&self, id: Digest) -> Option<&Statement> {
        self.places(id).first().map(Place::statement)
    }

    pub fn content(&self, id: Digest) -> Option<&Content> {
        self.statement(id).map(|statement| &statement.content)
    }

    pub fn is_question(&self, id: Digest) -> bool {
        self.content(id).is_some_and(Content::is_question)
    }

    pub fn is_condition(&self, id: Digest) -> bool {
        matches!(self.content(id), Some(Content::Condition(_)))
    }

    pub fn is_advice(&self, id: Digest) -> bool {
        matches!(self.content(id), Some(Content::Advice(_)))
    }

    /// A claim is as well founded as its best statement.
    pub fn grade(&self, id: Digest) -> Option<Grade> {
        self.places(id).iter().map(|place| place.statement().grade).max()
    }

    /// Whether a conflict among claims like this one fails the run.
    pub fn is_binding(&self, id: Digest, floor: Grade) -> bool {
        self.grade(id) >= Some(floor) && !self.is_advice(id)
    }

    /// The same, mostly without looking the claim up.
    pub fn is_binding_at(&self, place: &Place, floor: Grade) -> bool {
        let Statement { grade, content, .. } = place.statement();
        !matches!(content, Content::Advice(_))
            && (*grade >= floor || self.is_binding(place.id(), floor))
    }

    /// Whether only a model says it, and the floor does not take a model's word.
    pub fn is_proposal(&self, id: Digest, floor: Grade) -> bool {
        floor > Grade::Model && self.grade(id) == Some(Grade::Model)
    }

    pub fn gloss(&self, scope: &Name, symbol: &Name) -> Option<&Name> {
        self.glosses.get(&(scope.clone(), symbol.clone()))?.values().next()
    }

    /// Each gloss with its scope and symbol, in no order.
    pub fn glosses(&self) -> impl Iterator<Item = (&Name, &Name, &Name)> {
        (self.glosses.iter())
            .flat_map(|((scope, symbol), texts)| texts.values().map(move |it| (scope, symbol, it)))
    }

    /// In no order.
    pub fn every_place(&self) -> impl Iterator<Item = Place> {
        self.sources.values().flat_map(Source::places)
    }

    pub fn source(&self, uri: &str) -> Option<&Arc<Source>> {
        self.sources.get(uri)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.values()
    }

    pub fn sources_with_problems(&self) -> impl Iterator<Item = &Source> {
        self.with_problems.values().map(Arc::as_ref)
    }
}

fn glosses_of(source: Option<&Arc<Source>>) -> &[Gloss] {
    source.map_or(&[], |source| &source.document.glosses)
}
