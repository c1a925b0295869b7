//! Which findings the `entailer-ignore` comments accept, and which comments accept none.

use entailer_facts::triage::{Suppression, Target};
use entailer_logic::{Digest, Name, digest_of};
use entailer_report::{Finding, FindingName, Severity, Site};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Triage;
use entailer_facts::triage::Settings;

/// A comment, and the file that it is in.
pub(super) type Comment<'a> = (&'a Name, &'a Suppression);

impl Triage {
    /// The comments that accept a finding: those that name it, or else one for each of its sides.
    pub(super) fn accepting(&self, finding: &Finding) -> Vec<Comment<'_>> {
        let at = |site: &'_ Site| -> Vec<Comment<'_>> {
            let Some((uri, facts)) = self.files.get_key_value(&site.uri) else { return Vec::new() };
            let comments = facts
                .suppressions
                .iter()
                .filter(|it| it.lapsed.is_none() && marks(it, finding, site));
            comments.map(|comment| (uri, comment)).collect()
        };
        let sides: Vec<Vec<Comment>> = finding.sites.iter().map(at).collect();
        let has_every_side = sides.iter().all(|comments| !comments.is_empty());
        let suffices =
            |(_, it): &Comment| has_every_side || matches!(it.target, Target::Fingerprint(_));
        sides.into_iter().flatten().filter(suffices).collect()
    }

    pub(super) fn unused(&self, used: &FxHashSet<Comment>, findings: &[Finding]) -> Vec<Finding> {
        let mut repeats = FxHashMap::default();
        let all = self
            .files
            .iter()
            .flat_map(|(uri, facts)| facts.suppressions.iter().map(move |it| (uri, it)));
        let unused = all.filter(|comment| !used.contains(comment)).filter_map(|(uri, comment)| {
            let is_marked = |finding: &&Finding| {
                finding.sites.iter().any(|site| site.uri == *uri && marks(comment, finding, site))
            };
            // What it is for may not have been looked for.
            let marked = findings.iter().find(is_marked);
            (marked.is_some() || self.settings_at(uri).is_none_or(Settings::runs_all))
                .then_some(())?;
            let (why, help) = complaint(comment, marked)?;
            let identity = digest_of(uri).with_text(&comment.reason);
            let repeat = *repeats.entry(identity).and_modify(|count| *count += 1).or_default();
            let (identity, site) =
                (identity.with(Digest(repeat)), Site::new(uri.clone(), comment.span));
            let mut finding =
                Finding::new(FindingName::UnusedSuppression, Severity::Minor, identity, why, site);
            finding.help = Some(help);
            Some(finding)
        });
        unused.collect()
    }
}

/// Whether a comment in the file of `site` is about that side of the finding.
fn marks(comment: &Suppression, finding: &Finding, site: &Site) -> bool {
    comment.name.as_ref().is_none_or(|name| name == finding.name.name() || *name == finding.check)
        && match &comment.target {
            Target::Fingerprint(start) => finding.fingerprint.starts_with(start.as_str()),
            Target::Line(line) => (site.line..=site.end_line).contains(line),
        }
}

/// Why a comment accepts nothing, given a finding that it is about, and what to do.
fn complaint(comment: &Suppression, marked: Option<&Finding>) -> Option<(String, String)> {
    Some(match (marked, &comment.lapsed) {
        (None, _) if comment.may_be_idle => return None,
        (None, _) => ("this comment suppresses nothing".into(), "remove it".into()),
        (Some(finding), _) if !finding.name.can_be_accepted() => (
            format!(
                "`{}` says that something went unchecked, so it cannot be suppressed",
                finding.name
            ),
            "remove this comment, and mend the cause".into(),
        ),
        (Some(_), Some(day)) => (
            format!("this suppression lapsed after {day}"),
            "mend the finding, or set a later date".into(),
        ),
        (Some(Finding { name, fingerprint, .. }), None) => (
            "this comment marks one side of a finding whose other sides could change unseen".into(),
            format!("name the finding: `entailer-ignore {name} {fingerprint}: {}`", comment.reason),
        ),
    })
}
