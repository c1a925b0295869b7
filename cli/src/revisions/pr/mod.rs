//! `entailer pr`: a base and a head, as two revisions of one session.

mod comparer;
mod description;
mod github;
mod view;

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use entailer_adapters::git::{Repository, Snapshot};
use entailer_report::Gate;

pub(crate) use self::comparer::{Comparer, Sides};
pub(crate) use self::description::{Description, Weight};
pub(crate) use self::view::view;
use crate::args::Common;
use crate::logic::Source;
use crate::progress::Progress;
use crate::publish::Cited;
use crate::{Error, tree};

const USAGE: &str = "say what to compare: `--base REF [DIR]`, `--base-dir A --head-dir B`, or the \
    number or URL of a pull request";

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// With --base, the folder to check; otherwise a pull request, about which `gh` is asked
    #[arg(value_name = "DIR|NUMBER|URL", conflicts_with = "base_dir")]
    target: Option<PathBuf>,
    /// The folder to check in that pull request [default: .]
    #[arg(conflicts_with = "base")]
    dir: Option<PathBuf>,
    /// Compare with the commit at which the head left this branch, tag or commit
    #[arg(long, value_name = "REF", conflicts_with = "base_dir")]
    base: Option<String>,
    /// Take this commit as the head [default: the files on disk]
    #[arg(long, value_name = "REF", requires = "base")]
    head: Option<String>,
    /// Take this folder as the base, without git
    #[arg(long, value_name = "DIR", requires = "head_dir")]
    base_dir: Option<PathBuf>,
    /// Take this folder as the head
    #[arg(long, value_name = "DIR", requires = "base_dir")]
    head_dir: Option<PathBuf>,
    /// Which findings fail the run
    #[arg(long, default_value = "head", value_parser = gate_parser())]
    gate: Gate,
    /// What becomes of a finding that rests on the description
    #[arg(long, value_enum, default_value_t = Weight::Fail)]
    description: Weight,
    /// Hold the head to the settings of the base, so that it cannot loosen them for itself
    #[arg(long, conflicts_with = "config")]
    base_config: bool,
    /// Take the description from this file, or `-` for standard input
    #[arg(long, value_name = "FILE")]
    body: Option<PathBuf>,
}

pub(crate) fn gate_parser() -> impl TypedValueParser<Value = Gate> {
    let values = Gate::ALL.iter().map(|gate| PossibleValue::new(gate.name()).help(gate.meaning()));
    PossibleValuesParser::new(values).try_map(|name| {
        Gate::ALL.iter().copied().find(|gate| gate.name() == name).ok_or("unknown gate")
    })
}

pub(super) fn run(arguments: &Arguments, common: &Common) -> Result<u8, Error> {
    let (sides, body) = arguments.sides()?;
    let body = match &arguments.body {
        _ if arguments.description == Weight::Off => None,
        Some(file) => Some(Source::read_document(file)?.text),
        None => body,
    };
    let description = body.map(|text| Description::new(text, arguments.description)).transpose()?;

    let progress = Progress::start();
    let options = tree::cached(common, &progress);
    let comparer = Comparer { options, prelude: Vec::new(), gate: arguments.gate, common };
    let (series, report) =
        comparer.compare(Sides { keeps_settings: arguments.base_config, ..sides }, description)?;
    drop(progress);
    let cited = Cited::tree(&series.tree);
    let code =
        tree::conclude(&report, &series.session, &cited, common, || view(&report, &series.tree));
    // The process is about to end, which frees a large tree far faster than dropping it would.
    std::mem::forget((series, report));
    code
}

impl Arguments {
    /// What to compare, and the description if it comes with them.
    fn sides(&self) -> Result<(Sides, Option<String>), Error> {
        let here = Path::new(".");
        if let (Some(base), Some(head)) = (&self.base_dir, &self.head_dir) {
            return Ok((Sides::of_folders(base, head)?, None));
        }
        if let Some(base) = &self.base {
            let dir = self.target.as_deref().unwrap_or(here);
            return Ok((Sides::of_git(dir, base, self.head.as_deref())?, None));
        }
        let request = self.target.as_deref().and_then(Path::to_str).and_then(github::reference);
        let request = request.ok_or_else(|| Error::Input(USAGE.to_owned()))?;
        let dir = self.dir.as_deref().unwrap_or(here);
        let repository = Repository::around(Snapshot::of_project(dir, None)?)?;
        github::ask(request, dir)?.sides(request, &repository)
    }
}
