//! Brings a tree up to date with the paths that were touched, and reads only what they bear on.

use std::collections::BTreeSet;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_logic::Name;
use entailer_workspace::cache::Difference;
use entailer_workspace::error::Error;
use entailer_workspace::ignores;
use entailer_workspace::landmarks::Landmarks;
use entailer_workspace::listing::{Edit, Entry, Kind, Observer, Snapshot};
use entailer_workspace::question::{About, Askers, Question};
use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::Record;
use crate::demand::{Demand, Demands};
use crate::{Changes, Tree};
use entailer_workspace::{Workspace, config};

impl Tree {
    /// Edits paths in memory, or takes in that they changed on disk, as one revision. If a path
    /// leaves the tree or the settings are malformed, it fails and nothing changes.
    pub fn edit<P: AsRef<str>>(
        &mut self,
        edits: impl IntoIterator<Item = (P, Edit)>,
    ) -> Result<Changes, Error> {
        let mut next = self.snapshot().clone();
        let edit = |(path, edit): (P, Edit)| next.edit(path.as_ref(), edit);
        let uris = edits.into_iter().map(edit).collect::<Result<Vec<_>, _>>()?;
        let touched =
            uris.iter().map(|uri| self.workspace.listing.outermost_change(uri, &next)).collect();
        self.switch(next, touched)
    }

    /// Becomes the tree of another snapshot, reading only what the step bears on. If the settings
    /// there are malformed, it fails and nothing changes.
    pub fn step_to(&mut self, next: Snapshot) -> Result<Changes, Error> {
        let next = next.below(self.options.ceiling.as_deref()).with_index()?;
        let touched = self.workspace.listing.differences(&next);
        self.switch(next, touched)
    }

    /// Takes back or redoes the edits in which an earlier snapshot of this tree differs.
    pub fn return_to(&mut self, earlier: Snapshot) -> Result<Changes, Error> {
        let uris = self.snapshot().edited_apart(&earlier);
        let touched =
            uris.iter().map(|uri| self.workspace.listing.outermost_change(uri, &earlier)).collect();
        self.switch(earlier, touched)
    }

    /// Judges dated claims on another day.
    pub fn move_to(&mut self, today: Date) -> Result<Changes, Error> {
        let mut update = Update::new(self);
        update.move_to(today);
        update.finish(|_| false)
    }

    /// Reads what a Datalog query needs beyond what the tree's own rules do.
    pub fn gather(&mut self, query: &str) -> Result<Changes, Error> {
        let mut date = Facts::default();
        date.team.today = Some(self.workspace.today.to_string().into());
        let mut update = Update::new(self);
        update.demand_again(query);
        // There may be no rule file to carry the date, so it goes by a uri that no file has.
        Ok(entailer_facts::merged(vec![("//today".into(), Some(date))], update.finish(|_| false)?))
    }

    fn switch(&mut self, next: Snapshot, mut touched: Vec<Name>) -> Result<Changes, Error> {
        let next = next.with_index()?;
        let has_other_settings = self.workspace.config.follow(|| next.config())?;
        touched.extend(self.workspace.listing.switch(next));
        if self.workspace.listing.refresh_inherited() || has_other_settings {
            touched = vec![Name::default()];
        }
        let mut update = Update::new(self);
        update.relist(&touched.iter().map(Name::as_str).collect(), &());
        update.finish(|_| false)
    }

    /// Does now what the first update would otherwise wait for.
    pub(crate) fn prepare_for_updates(&mut self) {
        let askers = self.take_askers();
        self.workspace.derivations.release([].iter(), &askers);
        self.askers = Some(askers);
    }

    fn take_askers(&mut self) -> Askers<Name> {
        self.askers.take().unwrap_or_else(|| {
            let mut askers = Askers::default();
            askers.add(self.records.iter().map(|(uri, record)| (uri, record.questions())));
            askers
        })
    }
}

pub(crate) struct Update<'a> {
    tree: &'a mut Tree,
    askers: Askers<Name>,
    /// The questions that may have other answers now.
    asked: FxHashSet<Question>,
    /// The documents to read again.
    stale: BTreeSet<Name>,
}

impl<'a> Update<'a> {
    pub fn new(tree: &'a mut Tree) -> Self {
        let askers = tree.take_askers();
        Self { tree, askers, asked: FxHashSet::default(), stale: BTreeSet::new() }
    }

    pub fn move_to(&mut self, today: Date) {
        if std::mem::replace(&mut self.tree.workspace.today, today) != today {
            self.ask(About::Today);
        }
    }

    /// Anything at or under the `touched` paths may have changed, and nothing else has.
    pub fn relist(&mut self, touched: &BTreeSet<&str>, observer: &dyn Observer) {
        let regions = outermost(&touched.iter().map(|uri| ignores::reach(uri)).collect());
        // Everything is forgotten first, so that a renamed folder is not watched under two names.
        let forget = |uri: &&str| self.tree.workspace.listing.forget(uri, observer);
        let before: Vec<_> = regions.iter().map(forget).collect();
        let mut settings = Vec::new();
        for (uri, mut before) in regions.iter().zip(before) {
            let mut after = self.tree.workspace.listing.discover(uri, observer);
            settings.extend(after.iter().filter(|it| it.0.ends_with(config::FILE_NAME)).cloned());
            if !touched.contains(uri) && !touched.iter().any(|it| sets_aside(it)) {
                self.spare_untouched(touched, &mut before, &mut after);
            }
            if before != after || after.iter().any(|(_, kind)| *kind != Kind::File) {
                self.question_again(before.iter().chain(&after));
            }
            self.take_in(&before, &after);
        }
        let Workspace { config, listing, .. } = &mut self.tree.workspace;
        config.refresh(listing, settings.iter()).iter().for_each(|folder| self.read_again(folder));
        let Workspace { past, listing, .. } = &mut self.tree.workspace;
        self.asked.extend(past.refresh(listing, &regions));
        if touched.iter().any(|uri| uri.is_empty() || sets_aside(uri)) {
            self.ask(About::Landmarks);
        }
        if regions.iter().any(|uri| uri.is_empty() || uri.starts_with(config::FOLDER)) {
            self.demand_again("");
        }
    }

    /// For a tree that is listed as it is now, and has the records of an earlier run.
    pub fn catch_up(&mut self, difference: &Difference, questions: Vec<Question>) {
        let Difference { edited, went, came, is_reshelved } = difference;
        self.asked
            .extend(questions.into_iter().chain(is_reshelved.then(|| About::Landmarks.into())));
        self.question_again(went.iter().chain(came));
        self.take_in(went, came);
        self.take_in(edited, edited);
    }

    fn take_in(&mut self, before: &[Entry], after: &[Entry]) {
        let Workspace { index, listing, .. } = &mut self.tree.workspace;
        self.asked.extend(index.refresh(listing, before, after));
        let is_read =
            |it: &&Entry| self.tree.records.contains_key(&it.0) || self.tree.is_recorded(it);
        self.stale.extend(before.iter().chain(after).filter(is_read).map(|it| it.0.clone()));
    }

    fn ask(&mut self, about: About) {
        self.asked.insert(about.into());
    }

    /// Other ignore rules change which files there are, and not what the remaining ones hold.
    fn spare_untouched(
        &self,
        touched: &BTreeSet<&str>,
        before: &mut Vec<Entry>,
        after: &mut Vec<Entry>,
    ) {
        let is_untouched_file = |(uri, kind): &&Entry| {
            *kind == Kind::File && !touched.contains(&**uri) && !is_within(uri, touched)
        };
        let old: FxHashSet<&Entry> = before.iter().filter(is_untouched_file).collect();
        let spared: FxHashSet<Entry> = after.iter().filter(|e| old.contains(e)).cloned().collect();
        spared.iter().for_each(|(uri, _)| self.tree.workspace.listing.mark_read(uri));
        before.retain(|entry| !spared.contains(entry));
        after.retain(|entry| !spared.contains(entry));
    }

    fn demand_again(&mut self, query: &str) {
        let mut demands = Demands::find(&self.tree.workspace.listing, &self.tree.options);
        demands.0.1.keep(&self.tree.demands.0.1);
        demands.0.1.add(query);
        let old = std::mem::replace(&mut self.tree.demands, demands);
        let uris = self.tree.workspace.listing.entries().into_iter().map(|(uri, _)| uri);
        self.stale.extend(uris.filter(|uri| self.tree.demands.differs(&old, uri)));
    }

    /// Marks the documents that can tell that `entries` came or went.
    fn question_again<'e>(&mut self, entries: impl Iterator<Item = &'e Entry>) {
        let mut landmarked = BTreeSet::new();
        for (uri, kind) in entries {
            let (folder, name) = uri::split(uri);
            self.ask(About::Path(uri));
            self.ask(About::Names(folder));
            self.ask(About::Endings(folder, uri::split_extension(name).1));
            match kind {
                Kind::Folder => self.ask(About::Names(uri)),
                Kind::Symlink => self.ask(About::Symlinks),
                _ => {}
            }
            if Landmarks::is_one(name) {
                landmarked.insert(folder);
                self.ask(About::Landmarks);
            }
        }
        outermost(&landmarked).into_iter().for_each(|folder| self.read_again(folder));
    }

    fn read_again(&mut self, folder: &str) {
        let mut within = self.tree.workspace.listing.entries_within(folder);
        within.retain(|it| self.tree.records.contains_key(&it.0) || self.tree.is_recorded(it));
        self.stale.extend(within.into_iter().map(|(uri, _)| uri));
    }

    fn take_stale(&mut self) -> Vec<Name> {
        if self.tree.options.cache.is_some() {
            let outdated = self.tree.workspace.recalled.outdate(&self.asked);
            let is_stale = |(_, record): &(&Name, &Record)| matches!(record, Record::Kept(it) if it.marks.iter().any(|it| outdated.contains(it)));
            self.stale.extend(self.tree.records.iter().filter(is_stale).map(|it| it.0.clone()));
        }

        self.tree.workspace.derivations.refresh(
            &self.tree.workspace,
            &mut self.asked,
            &self.askers,
        );
        self.stale.extend(self.asked.drain().flat_map(|it| self.askers.of(it)).cloned());
        std::mem::take(&mut self.stale).into_iter().collect()
    }

    /// Reads what is stale. A document that `was_saved` is a change even if it says the same.
    pub fn finish(mut self, was_saved: impl Fn(&str) -> bool) -> Result<Changes, Error> {
        let stale = self.take_stale();
        self.tree.check_root()?;
        let outcomes = self.tree.read_all(&stale, None);
        let stamp = |record: &Option<Record>| Some(record.as_ref()?.basis()?.stamp);
        let mut changes = Changes::new();
        let mut outdated = Vec::new();
        for (uri, outcome) in stale.into_iter().zip(outcomes) {
            let (record, document) = outcome.unzip();
            let (old, document) = (self.tree.records.remove(&uri), document.flatten());
            if document.is_some() && was_saved(&uri) || stamp(&old) != stamp(&record) {
                changes.push((uri.clone(), document));
            }
            let [went, came] =
                [&old, &record].map(|it| it.as_ref().map_or(&[][..], Record::questions));
            self.askers.replace(&uri, went, came);
            outdated.extend(old);
            self.tree.records.extend(record.map(|it| (uri, it)));
        }
        self.tree
            .workspace
            .derivations
            .release(outdated.iter().flat_map(Record::questions), &self.askers);
        self.tree.askers = Some(self.askers);
        changes.splice(..0, self.tree.announce_settings());
        Ok(changes)
    }
}

/// Whether a change to this file can put others aside, which stay listed.
fn sets_aside(uri: &str) -> bool {
    ignores::is_rules(uri::split(uri).1) && !uri.ends_with(ignores::GITIGNORE)
}

fn outermost<'u>(uris: &BTreeSet<&'u str>) -> Vec<&'u str> {
    uris.iter().copied().filter(|uri| !is_within(uri, uris)).collect()
}

fn is_within(uri: &str, folders: &BTreeSet<&str>) -> bool {
    uri::ancestors(uri).any(|folder| folders.contains(folder))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    #[test]
    fn a_page_is_read_again_only_if_what_it_learnt_from_the_code_has_changed() {
        let dir = tempfile::TempDir::new().unwrap();
        let write = |uri, text: &str| std::fs::write(dir.path().join(uri), text).unwrap();
        let code = "p.add_argument('--jobs', default=4)\ndef load_rows(): pass\n";
        write("README.md", "- `--jobs`: how many (default: 4)\n\nCall `load_rows()`.");
        write("a.py", code);
        let (mut tree, _) = Tree::open(dir.path(), Options::default()).unwrap();
        let mut stale_after = |text: &str| {
            write("a.py", text);
            let mut update = Update::new(&mut tree);
            update.relist(&["a.py"].into(), &());
            update.take_stale()
        };
        assert_eq!(stale_after(&format!("{code}def save_rows(): pass")), ["a.py"]);
        assert_eq!(stale_after(&code.replace('4', "5")), ["README.md", "a.py"]);
    }
}
