//! `entailer history`: commits as successive revisions of one session.

mod lineage;
mod record;
mod walk;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use entailer_adapters::git::{Range, Repository, Snapshot};

use crate::args::{Common, Format};
use crate::{Error, output};

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// `A..B` for the commits that B has and A lacks, or one revision for all that led to it
    #[arg(default_value = "HEAD")]
    range: String,
    /// The folder to check [default: .]
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// Only the newest N commits of the range
    #[arg(long, short = 'n', value_name = "N")]
    max_count: Option<NonZeroUsize>,
    /// Take each merge as one change, and leave out the commits that it merged
    #[arg(long)]
    first_parent: bool,
}

pub(super) fn run(arguments: &Arguments, common: &Common) -> Result<u8, Error> {
    let Arguments { max_count, first_parent, .. } = arguments;
    let (repository, range) = arguments.subject()?;
    let most = max_count.map(NonZeroUsize::get);
    let commits = repository.log(&Range { revisions: range, most, first_parent: *first_parent })?;
    let history = walk::through(&repository, range, &commits, common)?;
    match common.format() {
        Format::Json => output::json(&history)?,
        Format::Text => output::text(&output::inert(&history.to_string()))?,
    };
    Ok(history.exit_code())
}

impl Arguments {
    /// The other commands take a folder where this one takes a range, so a folder will do.
    fn subject(&self) -> Result<(Repository, &str), Error> {
        let around = |dir| Repository::around(Snapshot::of_project(dir, None)?);
        let repository = around(self.repo.as_deref().unwrap_or(Path::new(".")));
        let is_revision = repository.as_ref().is_ok_and(|git| git.find(&self.range).is_some());
        let folder = Path::new(&self.range);
        if self.repo.is_none() && !is_revision && folder.is_dir() {
            return Ok((around(folder)?, "HEAD"));
        }
        Ok((repository?, &self.range))
    }
}
