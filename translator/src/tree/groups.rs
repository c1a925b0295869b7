//! The sentences that are worth translating together, since they may be about one thing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use entailer_adapters::lock::{Excerpt, Source};
use entailer_datalog::{Database, Error, Value, row};
use entailer_english::Gist;

use super::plan::Plan;

const RULES: entailer_datalog::Source =
    entailer_datalog::Source::new("groups.dl", include_str!("groups.dl"));
/// How many neighbours a sentence has in other pages. It has one more in its own.
const NEAREST: usize = 3;
const MOST_IN_A_GROUP: usize = 12;

/// A sentence, and the position of its page.
#[derive(Clone)]
pub(super) struct Member {
    pub source: usize,
    pub excerpt: Excerpt,
}

pub(super) struct Group {
    /// Those that have no entry yet.
    pub open: Vec<Member>,
    /// Their neighbours that are not among them.
    pub around: Vec<Member>,
}

impl Group {
    /// The texts that one of its sentences will be held against.
    pub fn others(&self, own: &Excerpt) -> Vec<&str> {
        let others = self.open.iter().chain(&self.around).filter(|it| it.excerpt.key != own.key);
        others.map(|it| &*it.excerpt.text).take(MOST_IN_A_GROUP).collect()
    }
}

impl Plan {
    /// Each open sentence in one group, the closest groups first. `with_read` takes in what the
    /// grammar has read too, which is then put in the same terms as the rest.
    pub(super) fn groups(&self, with_read: bool) -> Result<Vec<Group>, Error> {
        let (mut members, mut is_open, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (at, source) in self.sources.iter().enumerate() {
            let open = if self.selection.covers(&source.uri) {
                self.open_sentences(source, with_read)
            } else {
                Vec::new()
            };
            let open = BTreeSet::from_iter(open.into_iter().map(|it| &it.key));
            let lock = self.locks.place(source).0;
            for excerpt in source.excerpts.iter().filter(|it| super::plan::is_a_sentence(it)) {
                is_open
                    .push(open.contains(&excerpt.key) && seen.insert((lock.clone(), &excerpt.key)));
                members.push(Member { source: at, excerpt: excerpt.clone() });
            }
        }
        let edges = edges(&members, &self.sources)?;
        let mut sets = Vec::from_iter((0..members.len()).map(|at| vec![at]));
        let (mut set_of, mut neighbours) =
            (Vec::from_iter(0..members.len()), vec![BTreeSet::new(); members.len()]);
        for &[a, b] in &edges {
            neighbours[a].insert(b);
            neighbours[b].insert(a);
            let (ours, theirs) = (set_of[a], set_of[b]);
            if is_open[a]
                && is_open[b]
                && ours != theirs
                && sets[ours].len() + sets[theirs].len() <= MOST_IN_A_GROUP
            {
                let moved = std::mem::take(&mut sets[theirs]);
                moved.iter().for_each(|&it| set_of[it] = ours);
                sets[ours].extend(moved);
            }
        }
        let in_order =
            edges.into_iter().flatten().chain(0..members.len()).filter(|&it| is_open[it]);
        let sets = in_order.map(|it| BTreeSet::from_iter(std::mem::take(&mut sets[set_of[it]])));
        let group = |set: BTreeSet<usize>| {
            let around = BTreeSet::from_iter(
                set.iter().flat_map(|&it| &neighbours[it]).filter(|it| !set.contains(it)),
            );
            let member = |at: &usize| members[*at].clone();
            Group {
                open: set.iter().map(member).collect(),
                around: around.into_iter().map(member).collect(),
            }
        };
        Ok(sets.filter(|it| !it.is_empty()).map(group).collect())
    }
}

/// From each sentence to its nearest, the closest pairs first.
fn edges(members: &[Member], sources: &[Source]) -> Result<Vec<[usize; 2]>, Error> {
    let mut database = Database::default();
    let program = database.install(&[RULES], &[])?;
    let (word, near) = (database.relation(program, "word")?, database.relation(program, "near")?);
    database.subscribe(near);
    for (at, Member { source, excerpt }) in (0_i64..).zip(members) {
        // A cell or an item may have its subject in what leads to it.
        let text = format!("{} {}", excerpt.under.last().map_or("", |it| it), excerpt.text);
        for it in Gist::of(&text).words {
            database.insert(word, &row![at, &sources[*source].scope, &it])?;
        }
    }
    database.commit()?;
    let pairs = database.changes(near).into_iter().filter_map(|(row, _)| match row[..] {
        [Value::Int(a), Value::Int(b), Value::Int(nearness)] => {
            Some((Reverse(nearness), [a as usize, b as usize]))
        }
        _ => None,
    });
    let mut taken = BTreeMap::<_, usize>::new();
    let is_among_the_nearest = |&[a, b]: &[usize; 2]| {
        let is_beside = members[a].source == members[b].source;
        let count = taken.entry((a, is_beside)).or_default();
        *count += 1;
        *count <= if is_beside { 1 } else { NEAREST }
    };
    Ok(BTreeSet::from_iter(pairs).into_iter().map(|it| it.1).filter(is_among_the_nearest).collect())
}
