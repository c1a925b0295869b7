//! `entailer baseline`.

use std::collections::BTreeMap;
use std::path::Path;

use entailer_adapters::{Tree, baseline};
use entailer_facts::triage::Accepted;
use entailer_report::{Finding, Lack};
use entailer_session::{Options, Session};

use crate::args::Common;
use crate::progress::Progress;
use crate::{Error, output, render, tree};

/// A conflict that a cap keeps from view cannot be accepted, so this looks further than a run does.
const OVERLAP: usize = 64;

pub(super) fn run(dir: &Path, prune: bool, common: &Common) -> Result<u8, Error> {
    let progress = Progress::start();
    let (tree, changes) = tree::read(Tree::open, dir, common, &progress)?;
    let options = common.session();
    let mut session =
        Session::new(Options { max_overlap: options.max_overlap.or(Some(OVERLAP)), ..options });
    let lacks_history =
        tree.coverage().history.and_then(|it| it.lack).is_some_and(|it| it != Lack::Budget);
    let stored = changes.iter().filter_map(|(_, facts)| facts.as_ref()?.triage.baseline.as_ref());
    let stored = stored.flat_map(|it| it.accepted.values().map(|(entry, _)| entry));
    let unjudged =
        Vec::from_iter(stored.filter(|it| lacks_history && baseline::needs_history(it)).cloned());
    session.revise(changes)?;
    drop(progress);

    let (new, mut left): (Vec<Finding>, Vec<Finding>) = session
        .findings()
        .into_iter()
        .partition(|it| it.name.can_be_accepted() && !it.capped && !prune);
    left.retain(|finding| finding.name.is_obstacle() || finding.capped);
    let unread = tree.manifest().into_iter().find(|it| it.uri == baseline::URI && !it.included);
    let broken = left.iter().find(|finding| finding.location.uri == baseline::URI);
    if let Some(why) = broken
        .map(|it| format!("line {}: {}", it.location.line, it.why))
        .or(unread.map(|it| it.reason.into()))
    {
        return Err(Error::Input(format!(
            "{} was left as it is; mend or delete it ({why})",
            baseline::URI
        )));
    }
    // An entry whose finding has spread gives way to a new one.
    let fresh = Vec::from_iter(new.iter().map(Accepted::from));
    let entries = unjudged.iter().chain(session.baseline()).chain(&fresh);
    let accepted = BTreeMap::from_iter(entries.map(|entry| (&entry.fingerprint, entry)));
    let overlap = session.baseline_overlap(&new);

    let root = tree.snapshot().root();
    let path = if tree.snapshot().focus().is_empty() { dir } else { root }.join(baseline::URI);
    let contents = baseline::text(accepted.values().copied(), overlap);
    output::file_within(root, baseline::URI, contents.as_bytes())?;
    let mut text = render::findings(&left, &tree);
    if !left.is_empty() {
        text +=
            "What went unchecked, or is in a group too large to show whole, cannot be accepted.\n";
    }
    let plural = if accepted.len() == 1 { "" } else { "s" };
    text += &output::inert(&format!(
        "{} accepts {} finding{plural}.\n",
        path.display(),
        accepted.len()
    ));
    output::text(&text)?;
    Ok(0)
}
