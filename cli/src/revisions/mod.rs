//! `entailer pr`, `history` and `audit`: the jobs that run in CI.

mod audit;
mod history;
mod pr;
pub(crate) mod series;

use clap::Subcommand;

pub(crate) use self::pr::{Comparer, Description, Sides, Weight, gate_parser, view};
use crate::Error;
use crate::args::Common;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Show what a change introduced, fixed or left
    Pr(pr::Arguments),
    /// Name the commit and author that introduced or fixed each finding
    History(history::Arguments),
    /// Check many repositories: a report each, and one summary
    Audit(audit::Arguments),
}

pub(crate) fn run(command: Command, common: &Common) -> Result<u8, Error> {
    match command {
        Command::Pr(arguments) => pr::run(&arguments, common),
        Command::History(arguments) => history::run(&arguments, common),
        Command::Audit(arguments) => audit::run(&arguments, common),
    }
}

/// "1 commit", "2 commits".
fn count(n: usize, one: &str, many: &str) -> String {
    format!("{n} {}", if n == 1 { one } else { many })
}

/// A finding on one line, for where its files may have changed since.
fn brief(finding: &entailer_report::Finding) -> String {
    const MOST_SITES: usize = 4;
    let mut sites: Vec<String> = finding.sites.iter().map(ToString::to_string).collect();
    sites.dedup();
    let more = sites.split_off(sites.len().min(MOST_SITES)).len();
    sites.extend((more > 0).then(|| format!("{more} more")));
    format!("{} at {}: {}", finding.title(), sites.join(", "), finding.why)
}

fn short(commit: &impl ToString) -> String {
    commit.to_string().chars().take(10).collect()
}
