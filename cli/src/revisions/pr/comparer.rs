//! From a base and a head to the report on the change.

use std::collections::BTreeSet;
use std::path::Path;

use entailer_adapters::git::{Edit, Repository, Snapshot};
use entailer_adapters::{Changes, Options, Tree, is_document, is_source};
use entailer_logic::Name;
use entailer_report::{Change, Gate, LogicReport, Target};
use entailer_session::{Comparison, Selection};

use super::description::Description;
use crate::Error;
use crate::args::Common;
use crate::revisions::series::Series;
use crate::revisions::short;
use crate::tree::PULL_REQUEST_TIER;

pub(crate) struct Comparer<'a> {
    pub options: Options,
    /// Facts from outside the tree, which hold in the base and the head alike.
    pub prelude: Changes,
    pub gate: Gate,
    pub common: &'a Common,
}

pub(crate) struct Sides {
    pub base: Snapshot,
    pub head: Snapshot,
    /// What the report is about.
    pub uri: String,
    pub notes: Vec<String>,
    /// The head is held to the settings of the base.
    pub keeps_settings: bool,
}

impl Sides {
    pub fn of_folders(base: &Path, head: &Path) -> Result<Self, Error> {
        let (uri, notes) = (head.display().to_string(), Vec::new());
        Ok(Self {
            base: Snapshot::of_disk(base)?,
            head: Snapshot::of_disk(head)?,
            uri,
            notes,
            keeps_settings: false,
        })
    }

    /// The merge base of two revisions and the second, for which the files on disk may stand.
    pub fn of_git(dir: &Path, base: &str, head: Option<&str>) -> Result<Self, Error> {
        let repository = Repository::around(Snapshot::of_project(dir, None)?)?;
        Self::of_repository(&repository, base, head, dir.display().to_string())
    }

    pub fn of_repository(
        repository: &Repository,
        base: &str,
        head: Option<&str>,
        uri: String,
    ) -> Result<Self, Error> {
        let merge_base = repository.merge_base(base, head.unwrap_or("HEAD"))?;
        let head = match head {
            Some(head) => repository.snapshot(repository.resolve(head)?)?,
            None => repository.work_tree()?,
        };
        let notes = vec![format!("The base is commit {}.", short(&merge_base))];
        Ok(Self {
            base: repository.snapshot(merge_base)?.as_base_of(&head),
            head,
            uri,
            notes,
            keeps_settings: false,
        })
    }
}

impl Comparer<'_> {
    /// Compares the files in `dir` with the commit at which HEAD left `base`.
    pub fn against(self, dir: &Path, base: &str) -> Result<(Tree, LogicReport), Error> {
        let repository = Repository::around(Snapshot::of_disk(dir)?)?;
        let sides = Sides::of_repository(&repository, base, None, dir.display().to_string())?;
        let (series, report) = self.compare(sides, None)?;
        Ok((series.tree, report))
    }

    pub fn compare(
        self,
        Sides { base, head, uri, mut notes, keeps_settings }: Sides,
        description: Option<Description>,
    ) -> Result<(Series, LogicReport), Error> {
        let head = head.changed_from(&base);
        let (mut series, note) = Series::start(base, &self.options, self.prelude, self.common)?;
        notes.extend(note);
        let (base, before) = (series.now(), series.tree.strictness());
        series.step_to(head)?;
        let after = series.tree.strictness();
        if keeps_settings {
            let changes = series.tree.edit(after.back_to(&before))?;
            series.revise(changes)?;
            notes.push("The settings are those of the base.".to_owned());
        }
        let mut comparison = series.since(&base)?;
        notes.extend(without_what_is_lacking(&base.snapshot, &mut series, &mut comparison)?);
        (comparison.notes, comparison.loosened) = (notes, after.loosenings(&before));
        if let Some(description) = description {
            description.fold_into(&mut comparison, &mut series, self.gate)?;
        }

        let selection = Selection {
            target: Target { tier: PULL_REQUEST_TIER, uri: Some(uri) },
            manifest: series.tree.manifest(),
            coverage: series.tree.coverage(),
            all_claims: self.common.all_claims,
        };
        let report = series.session.report_change(&comparison, self.gate, selection)?;
        Ok((series, report))
    }
}

/// A partial clone may lack files of the base. They are needed only if a finding is new without
/// them, and old if they were as they are in the head. Returns a note if any was done without.
fn without_what_is_lacking(
    base: &Snapshot,
    series: &mut Series,
    comparison: &mut Comparison,
) -> Result<Option<String>, Error> {
    let introduced = |comparison: &Comparison| -> BTreeSet<String> {
        let findings = comparison.head.findings().map(|(finding, _)| finding);
        let new = findings.filter(|finding| finding.change == Some(Change::Introduced));
        new.map(|finding| finding.fingerprint.clone()).collect()
    };
    let (lacking, head) = (base.lacking(), series.tree.snapshot().clone());
    let Some(first) = lacking.first() else { return Ok(None) };
    if !introduced(comparison).is_empty() {
        // A finding may have moved out of a page, or with a file that has gone.
        let may_have_lent = |uri: &&Name| {
            is_document(uri)
                || is_source(uri) && head.source(uri).is_none() && !head.lacking().contains(uri)
        };
        if let Some(uri) = lacking.iter().find(may_have_lent) {
            return Err(Snapshot::lacks(uri).into());
        }
        let mut unchanged = base.clone();
        for uri in &lacking {
            unchanged.edit(uri, Edit::write(head.source(uri).unwrap_or_default()))?;
        }
        series.step_to_base(unchanged)?;
        let past = series.now();
        series.step_to(head.clone())?;
        let second = series.since(&past)?;
        let changed = lacking.iter().find(|uri| !head.lacking().contains(uri));
        match changed {
            Some(uri) if introduced(&second) != introduced(comparison) => {
                return Err(Snapshot::lacks(uri).into());
            }
            Some(_) => {}
            None => *comparison = second,
        }
    }
    comparison.fixed.retain(|finding| !lacking.contains(&finding.location.uri));
    Ok(Some(format!("This clone lacks the base's {first}, so more may be fixed than is listed.")))
}
