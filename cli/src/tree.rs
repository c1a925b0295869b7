//! `entailer repo` and `entailer markdown`: the first revision of a session, and its report.

use std::path::Path;
use std::sync::Arc;

use entailer_adapters::{Changes, Options, Tree};
use entailer_report::{LogicReport, Target};
use entailer_session::{Acquittals, Selection, Session};

use crate::args::Common;
use crate::progress::Progress;
use crate::publish::Cited;
use crate::team::WhatIf;
use crate::{Error, STACK_BYTES, output, render};
use entailer_adapters::Cache;

type Open<T> = fn(&Path, Options) -> Result<(T, Changes), entailer_adapters::Error>;

pub(crate) const DOCUMENT_TIER: u8 = 3;
pub(crate) const TREE_TIER: u8 = 4;
pub(crate) const PULL_REQUEST_TIER: u8 = 5;

pub(crate) fn repo(dir: &Path, what_if: &WhatIf, common: &Common) -> Result<u8, Error> {
    check(Tree::open, dir, TREE_TIER, what_if, common)
}

/// `repo` on several processes, of which the first reports.
pub(crate) fn shared(dir: &Path, what_if: &WhatIf, common: &Common) -> Result<u8, Error> {
    if what_if.note().is_some() {
        return Err(Error::Input("--assume and --without cannot be used with --hosts".into()));
    }
    let Some((tree, session)) = crate::hosts::check(dir, common)? else { return Ok(0) };
    report((tree, session), dir, TREE_TIER, what_if, common)
}

pub(crate) fn markdown(file: &Path, what_if: &WhatIf, common: &Common) -> Result<u8, Error> {
    check(Tree::open_file, file, DOCUMENT_TIER, what_if, common)
}

pub(crate) fn read<T>(
    open: Open<T>,
    path: &Path,
    common: &Common,
    progress: &Progress,
) -> Result<(T, Changes), Error> {
    Ok(open(path, options(common, progress))?)
}

/// How to read a tree. It also starts the threads that will.
pub(crate) fn options(common: &Common, progress: &Progress) -> Options {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(common.workers.unwrap_or(0));
    // It fails only if a program that embeds this one has a pool already, which then serves.
    let _ = pool.stack_size(STACK_BYTES).build_global();
    let (today, ceiling) = (common.today, common.ceiling.clone());
    Options {
        today,
        ceiling,
        no_history: common.no_history,
        progress: Some(progress.of_reading()),
        lens: None,
        config: common.checks.config.clone(),
        choice: common.checks.choice(),
        cache: None,
    }
}

/// As [`options`], for a run that the next may build on.
pub(crate) fn cached(common: &Common, progress: &Progress) -> Options {
    Options {
        cache: Cache::of_the_user().filter(|_| !common.no_cache),
        ..options(common, progress)
    }
}

/// Reads `path` and checks it as it would be, with all that `query` needs to know of it.
pub(crate) fn supposing(
    open: Open<Tree>,
    path: &Path,
    what_if: &WhatIf,
    query: Option<&str>,
    common: &Common,
) -> Result<(Tree, Session), Error> {
    let progress = Progress::start();
    let (mut tree, mut changes) = open(path, cached(common, &progress))?;
    if let Some(query) = query {
        changes = entailer_facts::merged(changes, tree.gather(query)?);
    }
    let changes = what_if.to_supposition().apply(&mut tree, changes)?;
    progress.checking();
    let session = first_revision(&tree, changes, common)?;
    Ok((tree, session))
}

/// A session that has taken in `changes`, with the help of the tree's cache if it has one.
pub(crate) fn first_revision(
    tree: &Tree,
    changes: Changes,
    common: &Common,
) -> Result<Session, Error> {
    let earlier: Acquittals = tree.noted().unwrap_or_default();
    let mut session = Session::new(common.session()).trusting(earlier.clone());
    session.revise(changes)?;
    if let Some(acquittals) = Some(session.acquittals()).filter(|it| *it != earlier) {
        tree.note(&acquittals);
    }
    Ok(session)
}

fn check(
    open: Open<Tree>,
    path: &Path,
    tier: u8,
    what_if: &WhatIf,
    common: &Common,
) -> Result<u8, Error> {
    if common.fix.is_given() && what_if.note().is_some() {
        return Err(Error::Input(
            "--fix and --diff cannot be used with --assume or --without".into(),
        ));
    }
    let (mut tree, mut session) = supposing(open, path, what_if, None, common)?;
    if common.fix.is_given() {
        let report = session.report(selection(&tree, path, tier, common))?;
        if common.fix.diff {
            common.fix.print(&report.details().findings, &tree)?;
            return Ok(report.exit_code());
        }
        if common.fix.apply(&report.details().findings, &tree)? {
            (tree, session) = supposing(open, path, what_if, None, common)?;
        }
    }
    report((tree, Arc::new(session)), path, tier, what_if, common)
}

fn selection(tree: &Tree, path: &Path, tier: u8, common: &Common) -> Selection {
    Selection {
        target: Target { tier, uri: Some(path.display().to_string()) },
        manifest: tree.manifest(),
        coverage: tree.coverage(),
        all_claims: common.all_claims || tier == DOCUMENT_TIER,
    }
}

fn report(
    (tree, session): (Tree, Arc<Session>),
    path: &Path,
    tier: u8,
    what_if: &WhatIf,
    common: &Common,
) -> Result<u8, Error> {
    let mut report = session.report(selection(&tree, path, tier, common))?;
    what_if.note().into_iter().for_each(|note| report.add_note(note));
    let offer = crate::fix::offer(&report.details().findings).unwrap_or_default();
    let view = || render::report(&report, &tree) + &offer;
    let code = conclude(&report, &session, &Cited::tree(&tree), common, view);
    // The process is about to end, which frees a large tree far faster than dropping it would.
    std::mem::forget((tree, session, report));
    code
}

/// Prints a report, writes its large proofs if they are wanted, and returns its exit code.
pub(crate) fn conclude(
    report: &LogicReport,
    session: &Session,
    cited: &Cited,
    common: &Common,
    view: impl FnOnce() -> String,
) -> Result<u8, Error> {
    if let Some(file) = &common.proof_file {
        output::json_file(file, &session.take_proofs())?;
    }
    crate::publish::report(report, cited, common, view)
}
