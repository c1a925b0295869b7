//! The tools with which an agent translates a repository's prose, a few groups at a time.

use std::path::Path;

use entailer_adapters::{Edit, Tree, lock};
use entailer_logic::Grade;
use entailer_session::Session;
use entailer_translator::{Assignment, Plan, Receipt, Selection, Submitted};
use schemars::JsonSchema;
use serde::Serialize;

use super::{arguments, trees};
use crate::mcp::answer::Answer;
use crate::mcp::desk::Desk;
use crate::tree::TREE_TIER;
use crate::{Error, output};

const USUAL_GROUPS: usize = 3;
const MOST_GROUPS: usize = 20;

arguments! {
    pub(super) struct Next {
        /// Relative to the first root, which is the default.
        dir: Option<String>,
        /// How many groups to give: 3 unless this says otherwise, and at most 20.
        count: Option<usize>,
    }

    pub(super) struct Submission {
        dir: Option<String>,
        /// Your own name, with which the entries are stamped.
        model: String,
        translations: Vec<Submitted>,
        cursor: Option<String>,
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Judged {
    #[serde(flatten)]
    receipt: Receipt,
    /// Whether they went into `entailer.lock`. Otherwise they last as long as this server does.
    is_saved: bool,
    /// Of the whole folder, with every translation so far counting.
    #[serde(flatten)]
    answer: Answer,
}

/// The tree with the locks that could not be saved, and all that was read from it.
fn open(dir: &Path, desk: &Desk) -> Result<(Tree, entailer_facts::Changes, Plan), Error> {
    let (mut tree, facts) = Tree::open(dir, desk.reading())?;
    let unsaved = desk.unsaved.get(tree.snapshot().root()).into_iter().flatten();
    let edited =
        tree.edit(unsaved.map(|(uri, text)| (uri.to_string(), Edit::write(text.clone()))))?;
    let selection = Selection {
        under: tree.snapshot().focus().clone(),
        new_lock: lock::FILE_NAME.into(),
        ..Selection::default()
    };
    let mut plan = Plan::new(&tree, selection)?;
    plan.prune();
    Ok((tree, entailer_facts::merged(facts, edited), plan))
}

pub(super) fn next_groups(it: Next, desk: &mut Desk) -> Result<Assignment, Error> {
    let dir = desk.enter(it.dir.as_deref())?;
    Ok(open(&dir, desk)?.2.assignment(it.count.unwrap_or(USUAL_GROUPS).min(MOST_GROUPS))?)
}

pub(super) fn submit_translations(it: Submission, desk: &mut Desk) -> Result<Judged, Error> {
    let dir = desk.enter(it.dir.as_deref())?;
    let (mut tree, facts, mut plan) = open(&dir, desk)?;
    let (receipt, root) = (
        plan.submit(&it.model, it.translations, &desk.verifier()),
        tree.snapshot().root().to_owned(),
    );
    let locks = plan.take_changes()?;
    for (uri, text) in &locks {
        match desk.may_write_locks {
            true => output::file(&root.join(&**uri), text.as_bytes())?,
            false => {
                _ = desk.unsaved.entry(root.clone()).or_default().insert(uri.clone(), text.clone())
            }
        }
    }
    let edited =
        tree.edit(locks.into_iter().map(|(uri, text)| (uri.to_string(), Edit::write(text))))?;
    let mut session = Session::new(entailer_session::Options {
        floor: Some(Grade::Model),
        ..desk.common.session()
    });
    session.revise(entailer_facts::merged(facts, edited))?;
    let answer =
        Answer::paged(&session.report(trees::selection(&tree, TREE_TIER))?, it.cursor.as_deref())?;
    Ok(Judged { receipt, is_saved: desk.may_write_locks, answer })
}
