//! `entailer domain`: one lens against itself, and then against the files within its boundary.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Subcommand};
use entailer_adapters::git::Snapshot;
use entailer_adapters::{Lens, Options, Tree};
use entailer_report::{DomainReport, Gate, Target, Verdict};
use entailer_session::{Selection, Session};

use crate::args::Common;
use crate::progress::Progress;
use crate::publish::{self, Cited};
use crate::revisions::{self, Comparer};
use crate::{Error, tree};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Find the identifiers that fuse concepts which a lens keeps apart
    Domain(Arguments),
}

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The lens, in YAML or JSON
    #[arg(long, value_name = "FILE")]
    pub lens: PathBuf,
    /// The folder that the boundary of the lens starts from
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub repo: PathBuf,
    /// Which leaks fail the run
    #[arg(long, default_value = "head", value_parser = revisions::gate_parser())]
    pub gate: Gate,
    /// Compare with the commit at which HEAD left this branch, tag or commit
    #[arg(long, value_name = "REF", required_if_eq("gate", "introduced"))]
    pub base: Option<String>,
}

pub(crate) fn run(Command::Domain(arguments): Command, common: &Common) -> Result<u8, Error> {
    let (tree, domain) = check(&arguments, common)?;
    let (report, cited) = (domain.report(), Cited::tree(&tree).rooted_at(&arguments.repo));
    publish::wrapped(&domain, report, &cited, common, || revisions::view(report, &tree))
}

pub(crate) fn check(arguments: &Arguments, common: &Common) -> Result<(Tree, DomainReport), Error> {
    let Arguments { lens, repo, gate, base } = arguments;
    let (lens, progress) = (Arc::new(Lens::open(lens, repo)?), Progress::start());
    let options = Options { lens: Some(Arc::clone(&lens)), ..tree::options(common, &progress) };

    let mut session = Session::new(common.session());
    let is_consistent = session.revise(vec![lens.facts()])?.verdict == Verdict::NoIssueFound;
    let (tree, report) = match base {
        Some(base) if is_consistent => {
            let comparer = Comparer { options, prelude: vec![lens.facts()], gate: *gate, common };
            comparer.against(repo, base)?
        }
        _ => {
            let files = if is_consistent { Snapshot::of_disk(repo)? } else { Snapshot::empty() };
            let (tree, changes) = Tree::read(files, options)?;
            session.revise(changes)?;
            let report = session.report(Selection {
                target: Target { tier: tree::TREE_TIER, uri: Some(repo.display().to_string()) },
                manifest: tree.manifest(),
                coverage: Default::default(),
                all_claims: common.all_claims,
            })?;
            (tree, report)
        }
    };
    Ok((tree, DomainReport::new(lens.cluster().clone(), report)))
}
