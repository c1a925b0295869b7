//! Steps one session through the commits, and compares each with its parents.

use std::collections::HashMap;
use std::rc::Rc;

use entailer_adapters::Options;
use entailer_adapters::git::{Commit, ObjectId, Repository, Snapshot};
use entailer_report::Verdict;
use entailer_session::Survey;

use super::lineage::{Deeds, Lineage};
use super::record::{Entry, History};
use crate::args::Common;
use crate::progress::Progress;
use crate::revisions::series::{Past, Series, is_about_settings};
use crate::{Error, tree};

/// What is remembered of a commit until its last child has been compared with it.
#[derive(Clone)]
struct Visited {
    past: Past,
    lineage: Lineage,
}

/// What came of checking a commit.
pub(super) struct Visit {
    pub deeds: Deeds,
    /// `None` if it could not be checked.
    pub verdict: Option<Verdict>,
    pub notes: Vec<String>,
}

struct Walk<'a> {
    repository: &'a Repository,
    series: Series,
    /// The commit that the session is at.
    at: Option<ObjectId>,
    visited: HashMap<ObjectId, Rc<Visited>>,
    /// How many children of each commit are still to come.
    awaited: HashMap<ObjectId, usize>,
}

pub(super) fn through(
    repository: &Repository,
    range: &str,
    commits: &[Commit],
    common: &Common,
) -> Result<History, Error> {
    let progress = Progress::through(commits.len(), "commits");
    let options = Options { progress: None, ..tree::options(common, &progress) };
    let oldest = commits.first().map(|it| it.parents.iter().flatten().next().unwrap_or(&it.id));
    let start = oldest.map_or_else(|| Ok(Snapshot::empty()), |&id| repository.snapshot(id))?;
    let (series, _) = Series::start(start, &options, Vec::new(), common)?;

    let mut walk =
        Walk { repository, series, at: None, visited: HashMap::new(), awaited: HashMap::new() };
    for parent in commits.iter().flat_map(|commit| commit.parents.iter().flatten()) {
        *walk.awaited.entry(*parent).or_default() += 1;
    }
    let mut history = History::new(range);
    for (place, commit) in commits.iter().enumerate() {
        let visit = walk.visit(place, commit)?;
        let standing =
            walk.visited.get(&commit.id).map_or(0, |it| it.past.survey.findings().count());
        history.commits.push(Entry::new(commit, visit, standing, commits));
        progress.advance();
    }
    let last = commits.last().and_then(|commit| walk.visited.get(&commit.id));
    if let Some(Visited { past, lineage }) = last.map(Rc::as_ref) {
        history.end_with(past.survey.findings().map(|(it, _)| (it, lineage.origin(it))), commits);
    }
    // The process is about to end, which frees a large tree far faster than dropping it would.
    std::mem::forget(walk);
    Ok(history)
}

impl Walk<'_> {
    fn visit(&mut self, place: usize, commit: &Commit) -> Result<Visit, Error> {
        let Some(ids) = &commit.parents else {
            let visited = self.baseline(commit.id)?;
            self.visited.insert(commit.id, visited);
            let note = "the shallow clone starts here; `git fetch --unshallow` brings the rest";
            let verdict = Some(self.series.session.verdict());
            return Ok(Visit { deeds: Deeds::default(), verdict, notes: vec![note.into()] });
        };
        let mut parents = ids.iter().map(|&id| self.take(id)).collect::<Result<Vec<_>, _>>()?;
        if parents.is_empty() {
            parents.push(Rc::new(Visited { past: Past::empty(), lineage: Lineage::default() }));
        }
        let snapshot = self.repository.snapshot(commit.id)?;
        let has_changed = match self.series.step_to(snapshot.clone()) {
            // What it did falls to the next commit that can be checked.
            Err(Error::Tree(error)) if is_about_settings(&error) => {
                self.visited.insert(commit.id, parents.swap_remove(0));
                let notes = vec![format!("not checked: {error}")];
                return Ok(Visit { deeds: Deeds::default(), verdict: None, notes });
            }
            result => result?,
        };
        self.series.require_contents()?;
        let follows_its_parent = self.at.replace(commit.id).is_some_and(|at| ids[..] == [at]);
        let mut notes = Vec::new();
        let (visited, deeds) = if follows_its_parent && !has_changed {
            let mut same = Rc::unwrap_or_clone(parents.swap_remove(0));
            same.past.snapshot = snapshot;
            (same, Deeds::default())
        } else {
            self.compare(place, &parents, &mut notes)?
        };
        self.visited.insert(commit.id, Rc::new(visited));
        Ok(Visit { deeds, verdict: Some(self.series.session.verdict()), notes })
    }

    fn compare(
        &self,
        place: usize,
        parents: &[Rc<Visited>],
        notes: &mut Vec<String>,
    ) -> Result<(Visited, Deeds), Error> {
        let comparisons = parents.iter().map(|parent| self.series.since(&parent.past));
        let comparisons = comparisons.collect::<Result<Vec<_>, _>>()?;
        let pairs: Vec<_> =
            parents.iter().map(|parent| &parent.lineage).zip(&comparisons).collect();
        let (lineage, deeds) = Lineage::of(place, &pairs);
        // A merge that is above suspicion from one side brought nothing new.
        notes.extend(
            comparisons
                .iter()
                .map(|it| it.doubts.clone())
                .min_by_key(Vec::len)
                .into_iter()
                .flatten(),
        );
        let survey =
            comparisons.into_iter().map(|comparison| comparison.head).reduce(Survey::joined);
        let past = Past {
            snapshot: self.series.tree.snapshot().clone(),
            survey: survey.unwrap_or_default(),
        };
        Ok((Visited { past, lineage }, deeds))
    }

    /// What is known of a parent, which is forgotten once no other child is to come.
    fn take(&mut self, id: ObjectId) -> Result<Rc<Visited>, Error> {
        let visited = match self.visited.remove(&id) {
            Some(visited) => visited,
            None => self.baseline(id)?,
        };
        let awaited = self.awaited.entry(id).or_insert(1);
        *awaited -= 1;
        if *awaited > 0 {
            self.visited.insert(id, Rc::clone(&visited));
        }
        Ok(visited)
    }

    /// A commit whose findings are older than anything in the range.
    fn baseline(&mut self, id: ObjectId) -> Result<Rc<Visited>, Error> {
        self.series.step_to_base(self.repository.snapshot(id)?)?;
        self.series.require_contents()?;
        self.at = Some(id);
        Ok(Rc::new(Visited { past: self.series.now(), lineage: Lineage::default() }))
    }
}
