//! The commits of a range, in an order in which each differs little from the one before.

use gix::ObjectId;
use gix::date::time::format::ISO8601_STRICT;
use gix::revision::walk::Sorting;
use rustc_hash::FxHashMap;

use super::{Repository, damaged};
use crate::error::Error;

pub struct Range<'a> {
    /// `A..B` as git reads it, or one revision for all that leads to it.
    pub revisions: &'a str,
    /// Only the newest commits.
    pub most: Option<usize>,
    /// Take a merge as one change to its first parent, and leave out what it merged.
    pub first_parent: bool,
}

#[derive(Clone, Debug)]
pub struct Commit {
    pub id: ObjectId,
    /// `None` where a shallow clone cuts them off.
    pub parents: Option<Vec<ObjectId>>,
    pub author: String,
    pub email: String,
    /// When it was written, as in RFC 3339.
    pub date: String,
    pub subject: String,
}

impl Repository {
    /// Parents come before their children, the commits of a branch stay together, and the tip of
    /// the range is last.
    pub fn log(&self, range: &Range) -> Result<Vec<Commit>, Error> {
        let resolve = |name: &str| self.resolve(if name.is_empty() { "HEAD" } else { name });
        let (hidden, tip) = match range.revisions.split_once("..") {
            Some((from, to)) if to.starts_with('.') => {
                let to = to.trim_start_matches('.');
                return Err(Error::Git(format!("a history has one end; write `{from}..{to}`")));
            }
            Some((from, to)) => (Some(resolve(from)?), resolve(to)?),
            None => (None, resolve(range.revisions)?),
        };
        let commits = self.store.with(|git| walk(git, tip, hidden, range)).map_err(damaged)?;
        Ok(oldest_first(commits, tip))
    }
}

fn walk(
    git: &gix::Repository,
    tip: ObjectId,
    hidden: Option<ObjectId>,
    range: &Range,
) -> gix::Result<FxHashMap<ObjectId, Commit>> {
    let cut = git.shallow_commits()?;
    let walk = git.rev_walk([tip]).with_hidden(hidden);
    let (walk, most_parents) = if range.first_parent {
        (walk.first_parent_only(), 1)
    } else {
        (walk.sorting(Sorting::ByCommitTime(Default::default())), usize::MAX)
    };
    let describe = |step: gix::Result<gix::revision::walk::Info<'_>>| {
        let commit = step?.object()?;
        let is_cut = cut.as_ref().is_some_and(|cut| cut.contains(&commit.id));
        let parents = commit.parent_ids().take(most_parents).map(gix::Id::detach);
        // Old histories have malformed authors, which are no reason to stop.
        let author = commit.author().map(|author| author.trim()).unwrap_or_default();
        let date = author.time().map(|time| time.format_or_unix(ISO8601_STRICT));
        let described = Commit {
            id: commit.id,
            parents: (!is_cut).then(|| parents.collect()),
            author: author.name.to_string(),
            email: author.email.to_string(),
            date: date.unwrap_or_default(),
            subject: commit.message().map(|text| text.summary().to_string()).unwrap_or_default(),
        };
        Ok((commit.id, described))
    };
    walk.all()?.take(range.most.unwrap_or(usize::MAX)).map(describe).collect()
}

/// Depth first from `tip`, each commit after its parents and the first parent before the others.
fn oldest_first(mut commits: FxHashMap<ObjectId, Commit>, tip: ObjectId) -> Vec<Commit> {
    let mut ordered = Vec::with_capacity(commits.len());
    let mut path = Vec::from_iter(commits.remove(&tip));
    while let Some(commit) = path.last() {
        match commit.parents.iter().flatten().find_map(|parent| commits.remove(parent)) {
            Some(parent) => path.push(parent),
            None => ordered.extend(path.pop()),
        }
    }
    ordered
}
