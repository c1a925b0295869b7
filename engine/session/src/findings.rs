//! The current findings. None goes out before the checker has confirmed its proof.

use std::collections::{BTreeMap, BTreeSet};

use entailer_kernel::{Conflict, groups};
use entailer_logic::{Digest, Formula, Grade, Proof};
use entailer_report::{Case, Evidence, Finding, Formalized, Verdict};
use entailer_verifier::Verifier;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::catalog::{Catalog, Edit};
use crate::issue::Issue;
use crate::layers::Layer;
use crate::triage::Triage;
use crate::{Options, evidence, wording};
use entailer_report::Check;

/// A checked proof with the formulas that it refutes, or why there is none.
pub(crate) type Certificate = Result<(Vec<Formula>, Proof), String>;

pub(crate) fn certify(entries: &[Formalized], verifier: &Verifier) -> Certificate {
    let formulas: Vec<Formula> = entries.iter().map(Formalized::assumption).collect();
    verifier.certify(&formulas).map(|proof| (formulas, proof))
}

pub(crate) struct Reported {
    /// As it stands after certification.
    pub issue: Issue,
    pub certificate: Option<(Vec<Formula>, Proof)>,
    pub finding: Option<Finding>,
}

/// Issues that are shown together.
pub(crate) struct Group {
    pub issues: Vec<Issue>,
    pub is_capped: bool,
}

impl From<Issue> for Group {
    fn from(issue: Issue) -> Self {
        Self { issues: vec![issue], is_capped: false }
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    reported: BTreeMap<Issue, Reported>,
    /// By fingerprint.
    current: BTreeMap<String, Finding>,
    has_open_question: bool,
    pub triage: Triage,
}

/// The findings that went, by fingerprint, and those that came.
pub(crate) type Difference = (Vec<String>, Vec<Finding>);

impl Findings {
    /// Certifies and words the issues that are new or were touched.
    pub fn prepare(
        &mut self,
        groups: &[Group],
        (catalog, edit): (&Catalog, &Edit),
        verifier: &Verifier,
        floor: Grade,
        solves: &mut u64,
    ) {
        let wanted: BTreeSet<&Issue> = groups.iter().flat_map(|group| &group.issues).collect();
        self.reported.retain(|issue, _| wanted.contains(issue));
        if !self.reported.is_empty() {
            let touched: FxHashSet<Digest> = edit.claims().collect();
            for Reported { issue, finding, .. } in self.reported.values_mut() {
                if edit.glosses_changed || issue.claims().iter().any(|id| touched.contains(id)) {
                    *finding = wording::finding(issue, catalog, floor);
                }
            }
        }
        let new: Vec<&Issue> =
            wanted.into_iter().filter(|i| !self.reported.contains_key(i)).collect();
        *solves += new.iter().filter(|issue| issue.needs_proof()).count() as u64;
        self.reported.par_extend(
            new.into_par_iter()
                .map(|issue| (issue.clone(), report(issue, catalog, verifier, floor))),
        );
    }

    pub fn forget_wording(&mut self) {
        self.reported.clear();
    }

    /// Makes those issues and the cases the current findings.
    pub fn publish(
        &mut self,
        groups: &[Group],
        cases: &[&Case],
        catalog: &Catalog,
        floor: Grade,
    ) -> Difference {
        let issues = self.reported().filter(|it| is_open(&it.issue, catalog, floor));
        let open = cases.iter().filter(|case| case.evidence == Evidence::Open);
        let mut open = issues.map(|it| it.finding.as_ref()).chain(open.map(|it| Some(&it.finding)));
        let has_open_question = open.any(|it| it.is_none_or(|it| self.triage.is_wanted(it)));
        drop(open);
        self.has_open_question = has_open_question;

        let problems = (catalog.sources_with_problems())
            .flat_map(|source| wording::malformed(source).chain(wording::stale(source)));
        let all = groups.iter().flat_map(|group| self.shown(group)).chain(problems);
        let mut all = Vec::from_iter(all);
        // Two sentences that a more exact reader has found in conflict need no second finding.
        let is_repeated = |it: &Finding| {
            Check::named(&it.check) == Some(Check::Prose)
                && all
                    .iter()
                    .any(|other| it.sites.iter().all(|site| other.cites(&site.uri, site.line)))
        };
        let others = Vec::from_iter(
            cases.iter().map(|it| &it.finding).filter(|it| !is_repeated(it)).cloned(),
        );
        all.extend(others);
        let all = self.triage.sort(all, floor).into_iter();
        let next: BTreeMap<String, Finding> = all.map(|f| (f.fingerprint.clone(), f)).collect();
        let previous = std::mem::replace(&mut self.current, next);
        let removed = previous.iter().filter(|&(key, old)| self.current.get(key) != Some(old));
        let added = self.current.iter().filter(|&(key, new)| previous.get(key) != Some(new));
        (removed.map(|(key, _)| key.clone()).collect(), in_order(added.map(|(_, new)| new)))
    }

    fn shown(&self, group: &Group) -> Vec<Finding> {
        let findings = group.issues.iter().filter_map(|i| self.reported.get(i)?.finding.clone());
        let mut findings: Vec<Finding> = findings.collect();
        let name = (findings.len() > 1).then(|| findings[0].fingerprint.clone());
        for finding in &mut findings {
            (finding.group, finding.capped) = (name.clone(), group.is_capped);
        }
        findings
    }

    pub fn all(&self) -> Vec<Finding> {
        in_order(self.current.values())
    }

    pub fn reported(&self) -> impl Iterator<Item = &Reported> {
        self.reported.values()
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.current.values(), self.has_open_question)
    }
}

/// Whether it holds up a verdict. Nobody asked whether a rule can apply, so that never does.
pub(crate) fn is_open(issue: &Issue, catalog: &Catalog, floor: Grade) -> bool {
    let counts = |&claim: &Digest| catalog.is_binding(claim, floor) && !catalog.is_condition(claim);
    matches!(issue, Issue::Undecided { claims, .. } if claims.iter().all(counts))
}

fn report(issue: &Issue, catalog: &Catalog, verifier: &Verifier, floor: Grade) -> Reported {
    let claims = issue.claims();
    let certificate =
        issue.needs_proof().then(|| certify(&evidence::formalize(catalog, &claims), verifier));
    let (issue, certificate) = match certificate.transpose() {
        Ok(certificate) => (issue.clone(), certificate),
        Err(why) => {
            let reason = format!("they seem to conflict, but no proof was confirmed: {why}");
            (Issue::Undecided { claims, reason }, None)
        }
    };
    Reported { finding: wording::finding(&issue, catalog, floor), issue, certificate }
}

/// What fails the run first, then by place, with the members of a group side by side.
pub(crate) fn in_order<'a>(findings: impl Iterator<Item = &'a Finding>) -> Vec<Finding> {
    let mut findings: Vec<&Finding> = findings.collect();
    findings.sort_by_key(|finding| (!finding.gates, &finding.location, &finding.sites));
    let mut first_of_group = BTreeMap::new();
    let mut ranked: Vec<(usize, &Finding)> = (findings.into_iter().enumerate())
        .map(|(at, f)| (f.group.as_ref().map_or(at, |g| *first_of_group.entry(g).or_insert(at)), f))
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, finding)| finding.clone()).collect()
}

/// Groups the conflicts of each layer, and cuts each group at the cap.
pub(crate) fn group_conflicts(
    mut conflicts: Vec<(Layer, Conflict)>,
    catalog: &Catalog,
    options: &Options,
) -> Vec<Group> {
    conflicts.sort_by(|(_, a), (_, b)| (a.claims.len(), a).cmp(&(b.claims.len(), b)));
    let mut result = Vec::new();
    for layer in [Layer::Binding, Layer::All] {
        let found: Vec<&Conflict> =
            conflicts.iter().filter(|c| c.0 == layer).map(|c| &c.1).collect();
        let is_new = |conflict: &&Conflict| {
            layer == Layer::Binding
                || conflict.claims.iter().any(|&claim| !catalog.is_binding(claim, options.floor()))
        };
        for group in groups(&found.iter().map(|c| &c.claims).collect::<Vec<_>>()) {
            let is_capped =
                group.len() > options.max_overlap() || group.iter().any(|&at| found[at].is_partial);
            let shown =
                group.into_iter().map(|at| found[at]).filter(is_new).take(options.max_overlap());
            let issues = shown.map(|c| Issue::Conflict { claims: c.claims.clone() }).collect();
            result.push(Group { issues, is_capped });
        }
    }
    result
}

/// Drops what only echoes another issue. Two rules that leave no room for any client also rule out
/// every narrower condition, every kind of client and every permission for clients.
pub(crate) fn without_echoes(mut issues: Vec<Issue>, catalog: &Catalog) -> Vec<Issue> {
    issues.sort_unstable();
    issues.dedup();
    let mut origins: BTreeMap<Vec<Digest>, (usize, Digest)> = BTreeMap::new();
    for issue in &issues {
        if let Issue::RuledOut { question, reasons } = issue
            && let own @ 1.. = wording::own_rules(catalog, *question, reasons)
        {
            let origin = origins.entry(reasons.clone()).or_insert((own, *question));
            *origin = (own, *question).max(*origin);
        }
    }
    let builds_on_another = |reasons: &[Digest]| {
        let mut smaller =
            origins.keys().filter(|origin| (2..reasons.len()).contains(&origin.len()));
        smaller.any(|origin| origin.iter().all(|claim| reasons.contains(claim)))
    };
    issues.retain(|issue| match issue {
        Issue::RuledOut { reasons, .. } if builds_on_another(reasons) => false,
        Issue::RuledOut { question, reasons } => match origins.get(reasons) {
            // A rule that forbids its own condition is a plain prohibition, and no fault.
            Some(&(_, origin)) if reasons.len() == 1 => origin != *question,
            Some(&(_, origin)) => origin == *question,
            None => true,
        },
        _ => true,
    });
    issues
}
