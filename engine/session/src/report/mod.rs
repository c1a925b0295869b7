//! The LogicReport of a session's current revision.

mod judgement;

use std::collections::BTreeMap;

use entailer_logic::{Digest, Formula, Name, Proof};
use entailer_report::{
    Conflict, Coverage, Delta, Details, DictionaryEntry, Evidence, Finding, FindingName,
    FlattenedText, Formalized, LogicReport, ManifestEntry, NO_GLOSS, Target, Verdict,
};
use rustc_hash::FxHashMap;

use crate::findings::{Reported, certify};
use crate::issue::Issue;
use crate::{Error, Session, evidence};

/// The most findings of the other checks whose proofs a report carries.
const MOST_CERTIFIED: usize = 200;
/// The most of them that are put to Z3, which takes a process for each.
const MOST_BY_Z3: usize = 8;
/// With more receipts than this, a finding that follows from another rests on the proof of that.
const MOST_REPEATED: usize = 8;

/// What a report is about, and how much it lists.
#[derive(Clone, Debug)]
pub struct Selection {
    pub target: Target,
    pub manifest: Vec<ManifestEntry>,
    /// As far as the tree knows it. The session adds what was compared.
    pub coverage: Coverage,
    /// List every claim, and not only those that findings rest on.
    pub all_claims: bool,
}

/// The findings that a report lists, and what they come to.
pub(crate) struct Outcome<'a> {
    pub findings: Vec<Finding>,
    pub verdict: Verdict,
    /// What stands in the way of a clean verdict, if it is not simply the first open finding.
    pub obstacle: Option<String>,
    /// Nothing is malformed or undecided, whether or not that would bear on the verdict.
    pub is_settled: bool,
    /// Conflicts that would fail the run, had the change introduced them.
    pub excused: Vec<&'a Finding>,
    /// By fingerprint, for findings that the session itself may not show.
    pub issues: FxHashMap<&'a str, &'a Issue>,
    pub delta: Option<Delta>,
    pub notes: Vec<String>,
}

impl Session {
    pub fn report(&self, selection: Selection) -> Result<LogicReport, Error> {
        let verdict = self.verdict();
        let outcome = Outcome {
            findings: self.findings(),
            verdict,
            obstacle: None,
            is_settled: verdict == Verdict::NoIssueFound,
            excused: Vec::new(),
            issues: FxHashMap::default(),
            delta: None,
            notes: Vec::new(),
        };
        self.report_on(outcome, selection)
    }

    pub(crate) fn report_on<'a>(
        &'a self,
        mut outcome: Outcome<'a>,
        selection: Selection,
    ) -> Result<LogicReport, Error> {
        // To accept a conflict does not make the claims consistent, so one gets its proof.
        let accepted = self.findings.triage.gravest();
        outcome.findings.extend(accepted.cloned());
        outcome.excused.extend(accepted);
        outcome.notes.extend(self.findings.triage.notes());
        outcome.is_settled &= !self.findings.triage.has_dropped;
        outcome.notes.extend(selection.coverage.unmatched.iter().cloned());
        let details = Details {
            findings: std::mem::take(&mut outcome.findings),
            suppressed: self.suppressed().cloned().collect(),
            notes: std::mem::take(&mut outcome.notes),
            delta: outcome.delta.take(),
            floor: Some(self.options.floor()),
            ..Details::new(selection.target)
        };
        let mut draft =
            Draft { session: self, outcome, details, listed: FxHashMap::default(), unproved: None };
        draft.add_evidence();
        draft.add_cases();
        if selection.all_claims {
            let mut claims: Vec<Digest> = self.catalog.ids().collect();
            claims.retain(|&claim| !self.catalog.is_condition(claim));
            self.catalog.sort_by_place(&mut claims);
            draft.list(&claims);
        }
        let judgement = draft.judge(selection.all_claims);
        draft.details.findings.pop_if(|_| accepted.is_some());
        draft.explain(selection.all_claims);
        self.checks.iter().for_each(|check| check.describe(&mut draft.details));
        let covered = self.coverage(selection.coverage);
        draft.details.coverage_caveat = Some(crate::coverage::words(&covered, &selection.manifest));
        draft.details.coverage = Some(covered);
        draft.details.selection_manifest = Some(selection.manifest);
        Ok(LogicReport::new(judgement, draft.details)?)
    }
}

struct Draft<'a> {
    session: &'a Session,
    outcome: Outcome<'a>,
    details: Details,
    /// Where each claim stands in `formalization`. A link may be spelt out in several ways.
    listed: FxHashMap<(Digest, Formula), usize>,
    /// Why the first finding that fails the run and has no proof has none.
    unproved: Option<String>,
}

impl Draft<'_> {
    fn list(&mut self, claims: &[Digest]) -> Vec<usize> {
        let entries = evidence::formalize(&self.session.catalog, claims);
        let formalization = &mut self.details.formalization;
        let position = |(&claim, entry): (&Digest, Formalized)| {
            *self.listed.entry((claim, entry.formal.clone())).or_insert_with(|| {
                formalization.push(entry);
                formalization.len() - 1
            })
        };
        claims.iter().zip(entries).map(position).collect()
    }

    fn entries(&self, subset: &[usize]) -> Vec<Formalized> {
        subset.iter().map(|&at| self.details.formalization[at].clone()).collect()
    }

    fn add_evidence(&mut self) {
        let session = self.session;
        let by_fingerprint: FxHashMap<&str, &Reported> = (session.findings.reported())
            .filter_map(|reported| Some((&*reported.finding.as_ref()?.fingerprint, reported)))
            .collect();
        for at in 0..self.details.findings.len() {
            let fingerprint = self.details.findings[at].fingerprint.clone();
            let reported = by_fingerprint.get(&*fingerprint);
            let unshown = || self.outcome.issues.get(&*fingerprint).copied();
            let Some(issue) = reported.map(|it| &it.issue).or_else(unshown) else { continue };
            let subset = self.list(&issue.claims());
            if !issue.needs_proof() {
                continue;
            }
            let entries = self.entries(&subset);
            let formulas: Vec<Formula> = entries.iter().map(Formalized::assumption).collect();
            // A claim may have been respelt since it was certified, and a proof cites exact forms.
            let proof = match reported.and_then(|it| it.certificate.as_ref()) {
                Some((certified, proof)) if *certified == formulas => Some(proof.clone()),
                _ => certify(&entries, &session.verifier).ok().map(|(_, proof)| proof),
            };
            if proof == Some(Proof::Z3) && self.details.solver_artifact.is_none() {
                self.details.solver_artifact = session.verifier.artifact(&formulas);
            }
            self.details.conflicts.extend(proof.map(|proof| Conflict {
                fingerprint,
                subset,
                proof,
            }));
        }
        let follow =
            session.findings.reported().filter(|r| matches!(r.issue, Issue::Follows { .. }));
        self.details.notes.extend(match follow.count() {
            0 => None,
            1 => Some("1 `therefore` follows from the other claims.".to_owned()),
            count => Some(format!("{count} `therefore` lines follow from the other claims.")),
        });
    }

    /// Has the kernel confirm what the other checks found.
    fn add_cases(&mut self) {
        let session = self.session;
        let cases = session.cases();
        let raised = session.findings.triage.raised.iter().map(|(key, it)| (&**key, it));
        let evidence: FxHashMap<&str, &Evidence> =
            cases.map(|case| (&*case.finding.fingerprint, &case.evidence)).chain(raised).collect();
        let Details { findings, formalization, conflicts, symbol_dictionary, .. } =
            &mut self.details;
        let refutable =
            findings.iter().filter_map(|finding| match evidence.get(&*finding.fingerprint)? {
                Evidence::Refutable { receipts, dictionary } => {
                    Some((finding, receipts, dictionary))
                }
                Evidence::CounterExample { .. } | Evidence::Open | Evidence::None => None,
            });
        // A contradiction is the one finding that `verify` requires a proof of.
        let mut others = 0..MOST_CERTIFIED;
        let wanted = refutable.filter(|(finding, ..)| {
            finding.name == FindingName::Contradiction || others.next().is_some()
        });
        let mut by_z3 = 0;
        for (finding, receipts, dictionary) in wanted {
            let is_cheap = || {
                let formulas: Vec<Formula> = receipts.iter().map(Formalized::assumption).collect();
                session.verifier.refutes_quickly(&formulas)
            };
            let repeats_its_cause = finding.cause.is_some() && receipts.len() > MOST_REPEATED;
            let may_ask = by_z3 < MOST_BY_Z3 || finding.name == FindingName::Contradiction;
            if repeats_its_cause || !(may_ask || is_cheap()) {
                continue;
            }
            let certified = certify(receipts, &session.verifier);
            by_z3 += usize::from(matches!(certified, Ok((_, Proof::Z3)) | Err(_)));
            let proof = match certified {
                Ok((_, proof)) => proof,
                Err(why) if finding.gates => {
                    let (place, name) = (&finding.location, finding.name.name());
                    self.unproved.get_or_insert(format!("{place}: `{name}` has no proof: {why}"));
                    continue;
                }
                Err(_) => continue,
            };
            let subset = (formalization.len()..).take(receipts.len()).collect();
            formalization.extend_from_slice(receipts);
            symbol_dictionary.extend_from_slice(dictionary);
            conflicts.push(Conflict { fingerprint: finding.fingerprint.clone(), subset, proof });
        }
    }

    /// Fills in the dictionary and `flattened` for what is listed.
    fn explain(&mut self, lists_all: bool) {
        let catalog = &self.session.catalog;
        let of_cases = self.details.symbol_dictionary.drain(..);
        let mut dictionary: BTreeMap<Name, String> =
            of_cases.map(|entry| (entry.symbol, entry.gloss)).collect();
        let mut flattened = BTreeMap::new();
        let mut note = |source: &crate::source::Source, line: Option<(u32, u32)>| {
            for item in &source.document.flattened {
                if line.is_none_or(|(first, last)| {
                    item.span.line <= last && first <= item.span.end_line
                }) {
                    let text = FlattenedText { text: item.text.to_string(), kind: item.kind };
                    flattened.insert(
                        (source.uri.clone(), item.span, item.kind, item.text.clone()),
                        text,
                    );
                }
            }
        };
        for place in self.listed.keys().filter_map(|&(claim, _)| catalog.first_place(claim)) {
            let statement = place.statement();
            for symbol in evidence::symbols(place) {
                let gloss = catalog.gloss(&statement.scope, symbol).map_or(NO_GLOSS, Name::as_str);
                dictionary.insert(evidence::qualified(&statement.scope, symbol), gloss.to_string());
            }
            if let Some(span) = statement.span.filter(|_| !lists_all) {
                note(&place.source, Some((span.line, span.end_line)));
            }
        }
        catalog.sources().filter(|_| lists_all).for_each(|source| note(source, None));
        self.details.flattened = flattened.into_values().collect();
        self.details.symbol_dictionary = dictionary
            .into_iter()
            .map(|(symbol, gloss)| DictionaryEntry { symbol, gloss })
            .collect();
    }
}
