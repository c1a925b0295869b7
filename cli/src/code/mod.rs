//! `entailer code`: a verdict on each claim that one text makes about the code.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use entailer_adapters::git::Repository;
use entailer_adapters::{Snapshot, Tree};
use entailer_report::{CodeClaim, CodeStatus, LogicReport, Target};
use entailer_session::{Selection, Session};

use crate::args::Common;
use crate::logic::Source;
use crate::output::inert;
use crate::progress::Progress;
use crate::publish::Cited;
use crate::revisions::Sides;
use crate::revisions::series::Series;
use crate::{Error, render, tree};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Check every claim that one text makes about the code
    Code {
        /// Markdown or plain text, or `-` for standard input
        file: PathBuf,
        /// The repository that it is about
        #[arg(long, value_name = "DIR", default_value = ".")]
        repo: PathBuf,
        /// Hold "added", "removed", "renamed", "moved" and "updated" against the change since REF
        #[arg(long, value_name = "REF")]
        base: Option<String>,
    },
}

pub(crate) fn run(
    Command::Code { file, repo, base }: Command,
    common: &Common,
) -> Result<u8, Error> {
    let (Series { tree, session }, report) =
        check(Source::read_document(&file)?, &repo, base.as_deref(), common)?;
    tree::conclude(&report, &session, &Cited::tree(&tree), common, || view(&report, &tree))
}

pub(crate) fn check(
    Source { name, text }: Source,
    repo: &Path,
    base: Option<&str>,
    common: &Common,
) -> Result<(Series, LogicReport), Error> {
    let progress = Progress::start();
    let options = tree::options(common, &progress);
    let mut files = Snapshot::of_disk(repo)?;
    if let Some(base) = base {
        let Sides { base, head, .. } =
            Sides::of_repository(&Repository::around(files)?, base, None, String::new())?;
        files = head.changed_from(&base);
    }
    let (tree, changes) = Tree::open_vouched(files, Path::new(&name), text, options)?;
    let mut session = Session::new(common.session());
    session.revise(changes)?;
    drop(progress);
    let report = session.report(Selection {
        target: Target { tier: tree::DOCUMENT_TIER, uri: Some(name) },
        manifest: tree.manifest(),
        coverage: Default::default(),
        all_claims: common.all_claims,
    })?;
    Ok((Series { tree, session }, report))
}

/// The findings in full, and then each claim in a few lines.
fn view(report: &LogicReport, tree: &Tree) -> String {
    let claims = report.details().code_claims.as_deref().unwrap_or_default();
    let mut text = render::findings(&report.details().findings, tree);
    claims.iter().for_each(|claim| text += &inert(&entry(claim)));
    let count = |status: &CodeStatus| {
        let count = claims.iter().filter(|claim| claim.status == *status).count();
        format!("{count} {}", status.name().to_lowercase())
    };
    let tally = match claims {
        [] => "No claim about the code was found: only names and paths in backticks count.".into(),
        _ => format!("\n{}", CodeStatus::ALL.iter().map(count).collect::<Vec<_>>().join(", ")),
    };
    format!("{text}{tally}\n{}", render::conclusion(report))
}

fn entry(CodeClaim { site, text, status, why, evidence }: &CodeClaim) -> String {
    const INDENT: usize = "UNVERIFIABLE  ".len();
    let mut entry = format!("{:INDENT$}{site}: {text}\n", status.name());
    if *status != CodeStatus::Supported {
        let _ = writeln!(entry, "{:INDENT$}  {why}", "");
    }
    for place in evidence.iter().filter(|place| place.uri != site.uri) {
        let _ = writeln!(entry, "{:INDENT$}  {place}: {}", "", place.note.as_deref().unwrap_or(""));
    }
    entry
}
