//! Changes to the locks that need no model.

use std::collections::{BTreeMap, BTreeSet};

use entailer_adapters::lock::{Excerpt, Source, Status, Translation};
use entailer_logic::Name;

use super::locks;
use super::plan::{Plan, opening_key};

impl Plan {
    /// Drops the entries whose text has gone, and sets aside those that are to be refreshed. Of a
    /// page that was not read, nothing is known to have gone.
    pub fn prune(&mut self) {
        let Self { sources, unread, locks, selection, stale } = self;
        let by_uri = BTreeMap::from_iter(sources.iter().map(|source| (&*source.uri, source)));
        for (uri, lock) in locks.iter_mut() {
            let uri_of = |file: &Name| Name::from([locks::folder(uri), file].concat());
            // `current` is whether the entry fits its document, if that was read.
            let stays = |file: &Name, status: Status, current: &dyn Fn(&Source) -> bool| {
                let uri = uri_of(file);
                match by_uri.get(&*uri) {
                    _ if !selection.covers(&uri) => true,
                    Some(source) => current(source),
                    // It may be on another branch, or come back.
                    None => status.is_ruling() || unread.contains(&uri),
                }
            };
            lock.documents.retain(|it| {
                let is_same = |source: &Source| opening_key(source).as_ref() == Some(&it.key);
                stays(&it.file, it.status, &|source| it.status.is_ruling() || is_same(source))
            });
            lock.aliases.retain(|it| stays(&it.file, it.status, &|_| true));
            let has = |entry: &Translation, source: &Source| {
                source.excerpts.iter().any(|excerpt| excerpt.key == *entry.key.get_ref())
            };
            // A ruling follows its sentence to another file, and is not needed twice.
            let rulings =
                lock.sentences.iter().filter(|it| by_uri.contains_key(&*uri_of(&it.file)));
            let carried = BTreeSet::from_iter(
                rulings.map(|it| (it.key.get_ref().clone(), it.status.is_ruling())),
            );
            let gone = lock.sentences.extract_if(.., |it| {
                let uri = uri_of(&it.file);
                let is_absent = !by_uri.contains_key(&*uri) && !unread.contains(&uri);
                let has_moved = is_absent
                    && selection.covers(&uri)
                    && carried.contains(&(it.key.get_ref().clone(), true));
                let is_silenced =
                    |source: &Source| it.status.is_ruling() && !source.role_asserts_prose;
                has_moved
                    || !stays(&it.file, it.status, &|source| has(it, source) || is_silenced(source))
            });
            let lost = gone.filter(|it| it.status.grade().is_some());
            let lost = lost.filter(|it| !sources.iter().any(|source| has(it, source)));
            stale.extend(lost.map(|entry| (uri_of(&entry.file), entry)));
        }
        if selection.refresh {
            locks.set_aside(|uri| selection.covers(uri));
        }
    }

    /// Applies a threshold to the entries that there are.
    pub fn weigh(&mut self, threshold: f64) {
        for (uri, lock) in self.locks.iter_mut() {
            let is_selected =
                |file: &Name| self.selection.covers(&[locks::folder(uri), file].concat());
            let sentences = lock.sentences.iter_mut().filter(|it| is_selected(&it.file));
            sentences.for_each(|entry| locks::weigh_translation(entry, threshold));
            let documents =
                lock.documents.iter_mut().map(|it| (&it.file, &mut it.status, it.agreement));
            let aliases =
                lock.aliases.iter_mut().map(|it| (&it.file, &mut it.status, it.agreement));
            for (_, status, agreement) in documents.chain(aliases).filter(|it| is_selected(it.0)) {
                locks::weigh(status, agreement, threshold);
            }
        }
    }

    /// Gives the entries with this key, or at this `PATH:LINE`, a person's ruling. Returns what
    /// each is about.
    pub fn rule(&mut self, named: &str, ruling: Status) -> Vec<String> {
        let place =
            named.rsplit_once(':').and_then(|(path, line)| Some((path, line.parse().ok()?)));
        let at_place = self.sources.iter().flat_map(|source| {
            let is_there = move |it: &&Excerpt| {
                place.is_some_and(|(path, line)| {
                    source.uri == path && (it.span.line..=it.span.end_line).contains(&line)
                })
            };
            source.excerpts.iter().filter(is_there).map(|excerpt| &*excerpt.key)
        });
        let (keys, mut ruled) = (BTreeSet::from_iter(at_place.chain([named])), Vec::new());
        for (_, lock) in self.locks.iter_mut() {
            let translated = lock.sentences.iter_mut().filter(|it| !it.claims.is_empty());
            let sentences = translated.map(|it| {
                let formulas = Vec::from_iter(it.claims.iter().map(|it| it.formula.to_string()));
                (it.key.get_ref(), &mut it.status, format!("{}: {}", it.text, formulas.join("; ")))
            });
            let documents = (lock.documents.iter_mut())
                .map(|it| (&it.key, &mut it.status, format!("{}: {}", it.file, it.role.get_ref())));
            let aliases = (lock.aliases.iter_mut()).map(|it| {
                (&it.key, &mut it.status, format!("alias {}", it.names.get_ref().join(" = ")))
            });
            for (key, status, about) in sentences.chain(documents).chain(aliases) {
                if keys.contains(&**key) {
                    *status = ruling;
                    ruled.push(about);
                }
            }
        }
        ruled
    }
}
