//! The verdict of a report, with the one proof or model that carries it.

use std::collections::BTreeSet;

use entailer_logic::{Digest, Formula, Model, Proof};
use entailer_report::{
    Conflict, Consistency, Evidence, Finding, FindingName, Formalized, Judgement, Role, Verdict,
};
use rustc_hash::FxHashMap;

use super::Draft;
use crate::issue::Issue;
use crate::{MOST_MODELLED, Session, evidence};

impl Draft<'_> {
    /// The evidence of the first finding that passes `test` and has any.
    fn first_conflict(&self, test: impl Fn(&Finding) -> bool) -> Option<(Vec<usize>, Proof)> {
        let proved: FxHashMap<&str, &Conflict> =
            self.details.conflicts.iter().map(|it| (&*it.fingerprint, it)).collect();
        let mut passing = self.details.findings.iter().filter(|finding| test(finding));
        let conflict = passing.find_map(|finding| proved.get(&*finding.fingerprint))?;
        Some((conflict.subset.clone(), conflict.proof.clone()))
    }

    pub(super) fn judge(&mut self, lists_all: bool) -> Judgement {
        let verdict = self.outcome.verdict;
        let is_contradiction = |finding: &Finding| finding.name == FindingName::Contradiction;
        let decisive = (self.first_conflict(|finding| finding.gates && is_contradiction(finding)))
            .or_else(|| self.first_conflict(Finding::is_conflict));
        if let Some((subset, proof)) = decisive {
            return Judgement::Inconsistent { subset, proof };
        }
        if verdict == Verdict::Invalid
            && let Some(judgement) =
                self.counter_example().or_else(|| self.counter_example_of_case())
        {
            return judgement;
        }
        let is_excused = |finding: &Finding| {
            self.outcome.excused.iter().any(|it| it.fingerprint == finding.fingerprint)
        };
        let excused = self.first_conflict(is_excused);
        let consistency = match (excused, self.first_conflict(is_contradiction)) {
            (Some((subset, proof)), _) => Consistency::Unsat { subset, proof },
            (None, Some((subset, proof))) => {
                let note = "Some statements conflict, but none of the conflicts fails the run: \
                            each rests on advice, or has too low a grade or severity.";
                self.details.notes.push(note.to_owned());
                Consistency::Unsat { subset, proof }
            }
            _ if verdict == Verdict::NoIssueFound && self.outcome.is_settled => {
                Consistency::Sat(lists_all.then(|| self.model_of_premises()).flatten())
            }
            _ => Consistency::Unknown,
        };
        self.details.notes.extend(self.unproved.clone());
        if verdict == Verdict::NoIssueFound {
            return Judgement::NoIssueFound { consistency };
        }
        let first = |test: fn(&Finding) -> bool| {
            let finding = self.details.findings.iter().find(|finding| test(finding))?;
            Some(format!("{}: {}", finding.location, finding.why))
        };
        let reason = first(|finding| finding.gates && finding.name == FindingName::MalformedClaim)
            .or_else(|| self.outcome.obstacle.clone())
            .or_else(|| self.unproved.clone())
            .or_else(|| first(|finding| finding.name == FindingName::Undecided))
            .or_else(|| first(|finding| finding.name == FindingName::Inconclusive))
            .or_else(|| first(|finding| finding.name == FindingName::Unread))
            .unwrap_or_else(|| {
                "the evidence for a finding could not be rebuilt in time: raise --timeout".into()
            });
        Judgement::Unknown { reason, consistency }
    }

    /// The fingerprints of what fails the run, which under a gate is less than the session says.
    fn gating(&self) -> BTreeSet<String> {
        let gating = self.details.findings.iter().filter(|finding| finding.gates);
        gating.map(|finding| finding.fingerprint.clone()).collect()
    }

    fn model(&self, entries: &[Formalized]) -> Option<Model> {
        let formulas: Vec<Formula> = entries.iter().map(Formalized::assumption).collect();
        match self.session.verifier.decide(&formulas) {
            Ok(entailer_verifier::Outcome::Sat(model)) => Some(model),
            _ => None,
        }
    }

    fn model_of_premises(&self) -> Option<Model> {
        let premises = self.details.formalization.iter().filter(|e| e.role != Role::Conclusion);
        let premises: Vec<Formalized> = premises.take(MOST_MODELLED + 1).cloned().collect();
        (premises.len() <= MOST_MODELLED).then(|| self.model(&premises))?
    }

    /// A model of the claims around the first `therefore` that fails, in which it is false.
    fn counter_example(&mut self) -> Option<Judgement> {
        let Session { catalog, candidates, theories, findings, options, .. } = self.session;
        let gating = self.gating();
        let failing =
            findings.reported().filter_map(|reported| match (&reported.issue, &reported.finding) {
                (Issue::DoesNotFollow { conclusion }, Some(f))
                    if gating.contains(&f.fingerprint) =>
                {
                    Some((&f.location, *conclusion))
                }
                _ => None,
            });
        let (_, conclusion) = failing.min()?;
        let is_premise = |claim| {
            catalog.is_binding(claim, options.floor())
                && !catalog.is_question(claim)
                && !theories.is_malformed(claim)
        };
        // The cluster is all that can bear on it. The neighbourhood reads better, where it is small
        // and does not reach a conflict by way of peeled claims.
        let cluster = candidates.clusters.members(candidates.clusters.label(conclusion)?);
        let cluster: BTreeSet<Digest> = cluster.filter(|&claim| is_premise(claim)).collect();
        let around = evidence::neighbourhood(catalog, conclusion, is_premise, MOST_MODELLED);
        let wider = around.map(|around| &around | &cluster);
        wider.into_iter().chain([cluster]).find_map(|claims| {
            let mut claims = Vec::from_iter(claims);
            catalog.sort_by_place(&mut claims);
            claims.push(conclusion);
            let counter_model = self.model(&evidence::formalize(catalog, &claims))?;
            Some(Judgement::NonSequitur { counter_model, subset: self.list(&claims) })
        })
    }

    /// The counter-example of the first finding of another check that has one.
    fn counter_example_of_case(&mut self) -> Option<Judgement> {
        let cases = self.session.checks.iter().flat_map(|check| check.cases());
        let gating = self.gating();
        let examples = cases.filter_map(|case| match &case.evidence {
            Evidence::CounterExample { receipts, dictionary, model }
                if gating.contains(&case.finding.fingerprint) =>
            {
                Some((&case.finding.location, receipts, dictionary, model))
            }
            _ => None,
        });
        let (_, receipts, dictionary, model) = examples.min_by_key(|example| example.0)?;
        let subset = (self.details.formalization.len()..).take(receipts.len()).collect();
        self.details.formalization.extend_from_slice(receipts);
        self.details.symbol_dictionary.extend_from_slice(dictionary);
        Some(Judgement::NonSequitur { counter_model: Model::clone(model), subset })
    }
}
