//! `entailer watch`: a session that never stops.

use std::io::IsTerminal;
use std::path::Path;
use std::time::Instant;

use entailer_adapters::{Event, Tree, Watcher};
use entailer_logic::Proof;
use entailer_report::{Revision, Target};
use entailer_session::{Options, Selection, Session};
use entailer_verifier::ProofFile;

use crate::args::{Common, Format};
use crate::output::{self, Reader};
use crate::progress::Progress;
use crate::{Error, render, tree};

const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

pub(crate) fn run(dir: &Path, common: &Common) -> Result<u8, Error> {
    let mut started = Instant::now();
    let progress = Progress::start();
    let (mut watcher, changes) = tree::read(Watcher::open, dir, common, &progress)?;
    progress.checking();
    let mut session = Session::new(Options { keep_last_good_rules: true, ..common.session() });
    let (mut revision, mut proofs) = (session.revise(changes)?, ProofFile::default());
    drop(progress);
    loop {
        let has_news =
            revision.revision == 0 || !revision.added.is_empty() || !revision.removed.is_empty();
        if let Some(file) = common.proof_file.as_ref().filter(|_| has_news) {
            keep_current(&mut proofs, &session)?;
            output::json_file(file, &proofs)?;
        }
        revision.elapsed_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let reader = match common.format() {
            Format::Json => output::json_line(&revision)?,
            Format::Text => show(&revision, &session, watcher.tree())?,
        };
        if reader == Reader::Gone {
            return Ok(0);
        }
        (revision, started) = loop {
            match watcher.next()? {
                Event::Changed { changes, started } => break (session.revise(changes)?, started),
                Event::Notice(notice) => output::complain(&format!("note: {notice}")),
            }
        };
    }
}

/// Leaves the proofs that a report of this revision would name.
fn keep_current(proofs: &mut ProofFile, session: &Session) -> Result<(), Error> {
    let target = Target { tier: tree::TREE_TIER, uri: None };
    let report = session.report(Selection {
        target,
        manifest: Vec::new(),
        coverage: Default::default(),
        all_claims: false,
    })?;
    proofs.refutations.extend(session.take_proofs().refutations);
    proofs.refutations.retain(|name, _| {
        let mut all = report.details().conflicts.iter().map(|conflict| &conflict.proof);
        all.any(|proof| matches!(proof, Proof::Summary { digest, .. } if digest == name))
    });
    Ok(())
}

/// A log gets only the findings that are new, and a terminal is redrawn.
fn show(revision: &Revision, session: &Session, tree: &Tree) -> Result<Reader, Error> {
    let (all, Revision { added, removed, elapsed_ms, .. }) = (session.findings(), revision);
    let status = format!(
        "{}\nrevision {}: {} added, {} removed, in {elapsed_ms} ms",
        render::summary(revision.verdict, &all),
        revision.revision,
        added.len(),
        removed.len(),
    );
    if !std::io::stdout().is_terminal() {
        return output::text(&format!("{}{status}\n\n", render::findings(added, tree)));
    }
    let (rows, columns) = console::Term::stdout().size();
    output::raw(CLEAR_SCREEN)?;
    let findings =
        render::screen(&all, added, tree, (usize::from(rows).saturating_sub(3), columns.into()));
    output::text(&format!("{findings}{status}. Watching; Ctrl-C stops.\n"))
}
