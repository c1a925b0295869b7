//! `entailer formalize` on a folder or a document: keeps `entailer.lock` up to date.

use std::path::{Path, PathBuf};

use clap::Args;
use entailer_adapters::lock::{self, Status};
use entailer_adapters::{Snapshot, Tree, config};
use entailer_translator::{Event, Plan, Selection, Tally};
use serde_json::json;

use super::Arguments;
use super::exchange::{import, show_receipt};
use crate::args::{Common, Format};
use crate::progress::Progress;
use crate::{Error, output, tree};

#[derive(Debug, Default, PartialEq, Args)]
#[group(id = "documents")]
#[command(next_help_heading = "For documents")]
pub(super) struct Flags {
    /// Send only the sentences that set a rule, with "must", "never" and the like
    #[arg(long)]
    only_requirements: bool,
    /// Send only the sentences that share rare words with another
    #[arg(long)]
    only_groups: bool,
    /// Print the groups of sentences as JSON, for an agent to translate; sends nothing
    #[arg(long, conflicts_with_all = ["dry_run", "promote", "reject", "import"])]
    export: bool,
    /// Vet an agent's translations from this file or `-`, and enter them; sends nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dry_run", "refresh", "promote", "reject"])]
    import: Option<PathBuf>,
    /// Send again all that is neither reviewed nor rejected
    #[arg(long)]
    refresh: bool,
    /// Vouch for an entry, so that its findings can fail a run; sends nothing
    #[arg(long, value_name = "KEY|PATH:LINE", conflicts_with_all = ["refresh", "dry_run"])]
    promote: Vec<String>,
    /// Leave an entry out for good; sends nothing
    #[arg(long, value_name = "KEY|PATH:LINE", conflicts_with_all = ["refresh", "dry_run"])]
    reject: Vec<String>,
}

impl Flags {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }
}

pub(super) fn run(arguments: &Arguments, common: &Common) -> Result<u8, Error> {
    let Arguments { documents: flags, connection, .. } = arguments;
    let (root, mut plan) = open(&arguments.path, flags, common)?;
    let save = |uri: &str, text: &str| output::file(&root.join(uri), text.as_bytes());
    let save_all =
        |plan: &mut Plan| plan.take_changes()?.iter().try_for_each(|it| save(&it.0, &it.1));

    let promotions = flags.promote.iter().map(|named| (named, Status::Reviewed));
    let rulings =
        Vec::from_iter(promotions.chain(flags.reject.iter().map(|it| (it, Status::Rejected))));
    if !rulings.is_empty() {
        if common.format() == Format::Json {
            return Err(Error::Input("--promote and --reject print only text".into()));
        }
        let lines =
            rulings.into_iter().map(|(named, ruling)| rule(&mut plan, &root, named, ruling));
        let text = lines.collect::<Result<String, Error>>()?;
        return save_all(&mut plan).and_then(|()| output::text(&output::inert(&text))).map(|_| 0);
    }

    plan.prune();
    plan.weigh(connection.settings().threshold);
    if flags.export {
        return output::json(&plan.assignment(usize::MAX)?).map(|_| 0);
    }
    if let Some(file) = &flags.import {
        let receipt = import(&mut plan, file, common)?;
        save_all(&mut plan)?;
        return show_receipt(&receipt, common);
    }
    let questions = plan.questions()?;
    if arguments.dry_run {
        return super::show(&questions, arguments, common);
    }
    let (mut tally, mut requests) = (Tally::default(), 0);
    if questions.is_empty() {
        save_all(&mut plan)?;
    } else {
        let translator = connection.translator(common)?;
        tally = plan.run(&translator, &mut |event| match event {
            Event::Changed { uri, text } => save(uri, text),
            Event::Done { place, outcome } => {
                output::complain(&entailer_views::one_line(&format!("{place}: {outcome}")));
                Ok(())
            }
        })?;
        requests = translator.requests();
    }
    summarise(&plan, &tally, requests, common)?;
    Ok(tally.failure.as_ref().map_or(0, super::complain))
}

/// Reads the whole repository around `path`, so that all of its symbols are known. A folder that
/// the repository ignores, or takes for a fixture, is a tree of its own.
fn open(path: &Path, flags: &Flags, common: &Common) -> Result<(PathBuf, Plan), Error> {
    let unreadable = |cause| Error::Input(format!("cannot read {}: {cause}", path.display()));
    let path = path.canonicalize().map_err(unreadable)?;
    let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
    let is_top = |it: &&Path| [config::FILE_NAME, ".git"].iter().any(|name| it.join(name).exists());
    let plan_at = |root: &Path| {
        let (tree, _) =
            Tree::read(Snapshot::of_disk(root)?, tree::options(common, &Progress::start()))?;
        let lock = if path.is_dir() { folder } else { root }.join(lock::FILE_NAME);
        let selection = Selection {
            under: uri(root, &path).into(),
            new_lock: uri(root, &lock).into(),
            only_requirements: flags.only_requirements,
            only_groups: flags.only_groups,
            refresh: flags.refresh,
        };
        Ok::<_, Error>((root.to_owned(), Plan::new(&tree, selection)?))
    };
    match folder.ancestors().find(is_top).filter(|top| *top != folder).map(plan_at).transpose()? {
        Some((top, plan)) if plan.has_prose() || !path.is_dir() => Ok((top, plan)),
        _ => plan_at(folder),
    }
}

fn uri(root: &Path, path: &Path) -> String {
    let names = path.strip_prefix(root).unwrap_or(path).iter();
    Vec::from_iter(names.map(|name| name.to_string_lossy())).join("/")
}

fn rule(plan: &mut Plan, root: &Path, named: &str, ruling: Status) -> Result<String, Error> {
    // A path may start from here, or from the root as in a finding.
    let from_here = named.rsplit_once(':').and_then(|(path, line)| {
        Some(format!("{}:{line}", uri(root, &Path::new(path).canonicalize().ok()?)))
    });
    let spellings = from_here.iter().map(String::as_str).chain([named]);
    let ruled = spellings.map(|named| plan.rule(named, ruling)).find(|ruled| !ruled.is_empty());
    let missing = || Error::Input(format!("{} has no translation of {named}", lock::FILE_NAME));
    let verb = if ruling == Status::Reviewed { "reviewed" } else { "rejected" };
    Ok(ruled.ok_or_else(missing)?.iter().map(|about| format!("{verb}: {about}\n")).collect())
}

fn summarise(plan: &Plan, tally: &Tally, requests: usize, common: &Common) -> Result<(), Error> {
    let (Tally { accepted, abstained, without_claim, .. }, open) = (tally, plan.questions()?.len());
    for (file, entry) in plan.stale.iter().filter(|(_, entry)| entry.status == Status::Reviewed) {
        output::complain(&format!("note: {file} no longer has the reviewed “{}”", entry.text));
    }
    let stale = plan.stale.len();
    match common.format() {
        Format::Json => output::json(&json!({
            "schemaVersion": entailer_report::SCHEMA_VERSION, "accepted": accepted, "abstained": abstained,
            "withoutClaim": without_claim, "stale": stale, "open": open, "requests": requests,
        })),
        Format::Text => output::text(&format!(
            "Sentences: {accepted} accepted, {abstained} abstained from, {without_claim} without a \
             claim. Stale entries dropped: {stale}. Requests: {requests}. Left open: {open}.\n"
        )),
    }
    .map(drop)
}
