//! Which findings the baseline accepts, and which of its entries may go.

use entailer_facts::triage::Accepted;
use entailer_logic::Name;
use entailer_report::{Finding, Site};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Acceptance, Triage, bears_on_all};

impl Triage {
    pub(super) fn by_baseline(&self, finding: &Finding) -> Option<Acceptance> {
        let (uri, baseline) = self.baseline()?;
        let (entry, span) = baseline.accepted.get(&*finding.fingerprint)?;
        let is_copied = entry.files.as_ref().is_some_and(|files| finding.has_spread(files));
        (!is_copied).then(|| (Site::new(uri.clone(), *span), "it is in the baseline".to_owned()))
    }

    pub fn overlap_with(&self, added: &[Finding]) -> usize {
        let is_kept = FxHashSet::from_iter(self.kept.iter().map(|entry| &*entry.fingerprint));
        let seen = self.suppressed.values().map(|it| &it.finding);
        let seen = Vec::from_iter(seen.filter(|finding| is_kept.contains(&*finding.fingerprint)));
        let mut groups = FxHashMap::default();
        for Finding { group, fingerprint, .. } in seen.iter().copied().chain(added) {
            *groups.entry(group.as_ref().unwrap_or(fingerprint)).or_insert(0) += 1;
        }
        // The groups of the entries that were not seen may be as large as ever.
        let unseen = self.baseline().filter(|_| seen.len() < self.kept.len());
        groups.into_values().chain(unseen.map(|(_, it)| it.overlap)).max().unwrap_or(0)
    }

    /// An entry may go only if this run would have found its finding.
    pub(super) fn needed(&self, all: &[Finding], accepted: &[Option<Acceptance>]) -> Vec<Accepted> {
        let Some((uri, baseline)) = self.baseline() else { return Vec::new() };
        let found =
            FxHashMap::from_iter(all.iter().zip(accepted).map(|it| (&*it.0.fingerprint, it)));
        let obstacles = all.iter().filter(|finding| finding.name.is_obstacle());
        let doubtful = FxHashSet::from_iter(obstacles.flat_map(Finding::files).chain(&self.unread));
        let is_all_in_doubt = all.iter().any(|finding| finding.capped || bears_on_all(finding))
            || doubtful.iter().any(|file| file.ends_with("entailer.lock"));
        let is_in_doubt = |entry: &Accepted| match &entry.files {
            // What is unread may be a folder.
            Some(files) => files.iter().any(|file| {
                let folders = file.match_indices('/').map(|(at, _)| &file[..at]);
                folders.chain([&**file]).any(|path| doubtful.contains(&Name::from(path)))
            }),
            None => !doubtful.is_empty(),
        };
        let was_looked_for = |entry: &Accepted| {
            let mut all = entry
                .files
                .iter()
                .flatten()
                .chain([&entry.file])
                .filter_map(|it| self.settings_at(it));
            all.all(|it| {
                entry.check.as_ref().map_or(it.runs_all(), |check| it.looks_for(&entry.name, check))
            })
        };
        let keep = |(entry, _): &(Accepted, _)| match found.get(&*entry.fingerprint) {
            // An entry keeps the files that are in doubt, or their return would look like a copy.
            Some(&(finding, Some((by, _)))) if by.uri == *uri && !is_in_doubt(entry) => {
                Some(Accepted::from(finding))
            }
            Some((_, Some((by, _)))) if by.uri != *uri => None,
            Some(_) => Some(entry.clone()),
            None => (is_all_in_doubt || is_in_doubt(entry) || !was_looked_for(entry))
                .then(|| entry.clone()),
        };
        baseline.accepted.values().filter_map(keep).collect()
    }
}
