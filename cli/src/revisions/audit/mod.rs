//! `entailer audit`: many repositories, a report each and one summary.
//!
//! Only a few repositories are in memory at a time, and of the others only a row of the summary.

mod archive;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use clap::Args;
use entailer_adapters::git::Repository;
use entailer_adapters::{Options, Tree};
use entailer_report::Target;
use entailer_session::Selection;

use self::archive::Archive;
use self::summary::{Outcome, Row, Summary};
use crate::args::{Common, Format};
use crate::logic::Source;
use crate::progress::Progress;
use crate::{Error, STACK_BYTES, output, tree};

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The folders to check
    #[arg(value_name = "DIR", required_unless_present = "from")]
    dirs: Vec<PathBuf>,
    /// Also check the folders that this file lists, one a line; `-` is standard input
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Where the reports go, and where an earlier audit is taken up
    #[arg(long, value_name = "DIR", default_value = "entailer-audit")]
    out: PathBuf,
    /// How many repositories are in memory at once
    #[arg(long, value_name = "N", default_value = "2")]
    jobs: NonZeroUsize,
    /// Check again even what has not changed
    #[arg(long)]
    fresh: bool,
    /// Check only every Nth folder of the list, starting at the Ith, from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// Take each DIR for the --out of a finished audit, and join them
    #[arg(long, conflicts_with_all = ["shard", "fresh"])]
    merge: bool,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(own, all)| own.parse().ok().zip(all.parse().ok()));
    numbers
        .filter(|(own, all)| (1..=*all).contains(own))
        .ok_or("expected a share such as 2/4, from 1/N to N/N")
}

struct Auditor<'a> {
    archive: Archive,
    options: Options,
    common: &'a Common,
    may_reuse: bool,
}

pub(super) fn run(arguments: &Arguments, common: &Common) -> Result<u8, Error> {
    let (own, all) = arguments.shard.unwrap_or((1, 1));
    let dirs = Vec::from_iter(arguments.folders()?.into_iter().skip(own - 1).step_by(all));
    if arguments.merge {
        return merge(&dirs, &arguments.out, common);
    }
    let progress = Progress::through(dirs.len(), "repositories");
    let options = Options { progress: None, ..tree::cached(common, &progress) }.at_a_fixed_date();
    let archive = Archive::open(&arguments.out, &options, common)?;
    let auditor = Auditor { archive, options, common, may_reuse: !arguments.fresh };

    let rows: Vec<OnceLock<Row>> = dirs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let take = || dirs.iter().zip(&rows).nth(next.fetch_add(1, Ordering::Relaxed));
    let work = || {
        while let Some((dir, row)) = take() {
            row.get_or_init(|| auditor.row(dir));
            progress.advance();
        }
    };
    thread::scope(|scope| {
        for _ in 1..arguments.jobs.get().min(dirs.len()) {
            // If there is no thread to be had, this one does it all.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
    drop(progress);

    let summary = Summary::new(&arguments.out, rows.into_iter().filter_map(OnceLock::into_inner));
    conclude(&auditor.archive, &summary, common)
}

/// A repository that several audits have keeps its last result.
fn merge(dirs: &[PathBuf], out: &Path, common: &Common) -> Result<u8, Error> {
    // Opening the folder drops its summary, so the others are read first.
    let summaries = dirs.iter().map(|it| archive::summary_in(it)).collect::<Result<Vec<_>, _>>()?;
    let (archive, mut rows) = (Archive::open(out, &Options::default(), common)?, BTreeMap::new());
    for (dir, summary) in dirs.iter().zip(summaries) {
        archive.take_in(dir, &summary)?;
        rows.extend(summary.repositories.into_iter().map(|it| (it.path.clone(), it)));
    }
    conclude(&archive, &Summary::new(out, rows.into_values()), common)
}

fn conclude(archive: &Archive, summary: &Summary, common: &Common) -> Result<u8, Error> {
    archive.close(summary)?;
    match common.format() {
        Format::Json => output::json(&summary)?,
        Format::Text => output::text(&output::inert(&summary.to_string()))?,
    };
    Ok(summary.exit_code())
}

impl Arguments {
    /// In the order given, each once however it is spelt.
    fn folders(&self) -> Result<Vec<PathBuf>, Error> {
        let list = self.from.as_deref().map(Source::read_document).transpose()?;
        let lines = list.iter().flat_map(|list| list.text.split(['\n', '\r'])).map(str::trim);
        let listed = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(unquoted);
        let mut dirs: Vec<PathBuf> = self.dirs.iter().cloned().chain(listed).collect();
        let mut seen = BTreeSet::new();
        dirs.retain(|dir| seen.insert(archive::identity(dir)));
        // `audit *` would otherwise take the last audit for a repository.
        let out =
            dirs.iter().position(|dir| archive::identity(dir) == archive::identity(&self.out));
        if let Some(dir) =
            out.map(|at| dirs.remove(at)).filter(|dir| self.merge || !archive::is_an_archive(dir))
        {
            return Err(Error::Input(format!(
                "--out names {}, which is to be checked",
                dir.display()
            )));
        }
        if dirs.is_empty() {
            return Err(Error::Input("there is no folder to check, other than --out".to_owned()));
        }
        Ok(dirs)
    }
}

/// Windows puts quotes around a path that is copied.
fn unquoted(line: &str) -> PathBuf {
    line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line).into()
}

impl Auditor<'_> {
    fn row(&self, dir: &Path) -> Row {
        let crashed = || Error::Input("internal error: `entailer repo` on it says more".to_owned());
        let outcome = catch_unwind(AssertUnwindSafe(|| self.outcome(dir)))
            .unwrap_or_else(|_| Err(crashed()))
            .unwrap_or_else(|error| {
                self.archive.discard(dir);
                Outcome::Failed { error: error.to_string() }
            });
        Row { path: dir.display().to_string(), outcome }
    }

    fn outcome(&self, dir: &Path) -> Result<Outcome, Error> {
        let snapshot = Repository::files_at(dir)?;
        // Taken first, so that an edit during the check makes the result look stale, not current.
        let content = snapshot.digest()?;
        if let Some(tally) = self.may_reuse.then(|| self.archive.recall(dir, content)).flatten() {
            return Ok(Outcome::Reused(tally));
        }
        let (tree, changes) = Tree::read(snapshot, self.options.clone())?;
        let session = tree::first_revision(&tree, changes, self.common)?;
        let report = session.report(Selection {
            target: Target { tier: tree::TREE_TIER, uri: Some(dir.display().to_string()) },
            manifest: tree.manifest(),
            coverage: tree.coverage(),
            all_claims: self.common.all_claims,
        })?;
        Ok(Outcome::Checked(self.archive.keep(dir, content, &report, &tree)?))
    }
}
