//! Re-checks every certificate of a saved report against the formulas that it shows.

use entailer_checker::{check_model, check_proof};
use entailer_logic::{Formula, Model, Proof};
use entailer_report::{Consistency, Formalized, Judgement, LogicReport, Role, Soundness};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Error, Outcome, ProofFile, Verifier, coherence, json};

/// What became of one certificate, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// The checker confirmed it.
    Confirmed,
    /// The report has nothing to replay, so the question was solved again, with the same answer.
    SolvedAgain,
    /// The report has nothing to replay, and the question could not be solved again.
    Undecided,
    Rejected,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Replayed {
    /// Its JSON path in the report.
    pub certificate: String,
    pub standing: Standing,
    pub detail: String,
}

/// The formulas of the entries that have one of `roles`, the denied conclusion last.
pub(crate) fn assumptions(entries: &[Formalized], roles: &[Role]) -> Vec<Formula> {
    let mut chosen: Vec<_> = entries.iter().filter(|entry| roles.contains(&entry.role)).collect();
    chosen.sort_by_key(|entry| entry.role == Role::Conclusion);
    chosen.into_iter().map(Formalized::assumption).collect()
}

enum Evidence<'a> {
    Proof(&'a Proof),
    Model(&'a Model),
}

/// Each certificate, with its path and the formulas that it must refute or satisfy.
fn obligations(report: &LogicReport) -> Vec<(String, Evidence<'_>, Vec<Formula>)> {
    let entries = &report.details().formalization;
    let all = || assumptions(entries, Role::ALL);
    let unaided = || assumptions(entries, &[Role::Premise, Role::Conclusion]);
    let listed = |subset: &[usize]| subset.iter().map(|&at| entries[at].formal.clone()).collect();
    let follows = |proof, of| ("validity.proof".to_owned(), Evidence::Proof(proof), of);
    let fails = |model, of| ("validity.counterModel".to_owned(), Evidence::Model(model), of);
    let clashes = |proof, of| ("consistency.proof".to_owned(), Evidence::Proof(proof), listed(of));
    let holds = |model| {
        let premises = assumptions(entries, &[Role::Premise, Role::Supplied]);
        ("consistency.model".to_owned(), Evidence::Model(model), premises)
    };
    let mut obligations = match report.judgement() {
        Judgement::Valid { proof, model, .. } => vec![follows(proof, unaided()), holds(model)],
        Judgement::Invalid { counter_model } => vec![fails(counter_model, all())],
        Judgement::NonSequitur { counter_model, subset } => {
            vec![fails(counter_model, subset.iter().map(|&at| entries[at].assumption()).collect())]
        }
        Judgement::Inconsistent { subset, proof } => vec![clashes(proof, subset)],
        Judgement::Gap { proof, counter_model, model } => {
            vec![follows(proof, all()), fails(counter_model, unaided()), holds(model)]
        }
        Judgement::Unknown { consistency, .. } | Judgement::NoIssueFound { consistency } => {
            match consistency {
                Consistency::Sat(Some(model)) => vec![holds(model)],
                Consistency::Unsat { subset, proof } => vec![clashes(proof, subset)],
                Consistency::Sat(None) | Consistency::Unknown => Vec::new(),
            }
        }
    };
    obligations.extend(report.details().conflicts.iter().enumerate().map(|(index, conflict)| {
        let path = format!("conflicts[{index}].proof");
        (path, Evidence::Proof(&conflict.proof), listed(&conflict.subset))
    }));
    for (index, requirement) in report.details().requirements.iter().enumerate() {
        let (key, evidence) = match &requirement.soundness {
            Soundness::Sound { proof } => ("proof", Evidence::Proof(proof)),
            Soundness::Unsound { counter_model } => {
                ("counterModel", Evidence::Model(counter_model))
            }
            Soundness::Undecided { .. } => continue,
        };
        obligations.push((
            format!("requirements[{index}].{key}"),
            evidence,
            requirement.question(),
        ));
    }
    obligations
}

impl Verifier {
    /// As [`Verifier::replay`], on JSON. A report that breaks its own invariants is rejected; text
    /// that is no report at all is an error.
    pub fn replay_saved(&self, report: &str, proofs: &ProofFile) -> Result<Vec<Replayed>, Error> {
        #[derive(serde::Deserialize)]
        struct Envelope {
            #[serde(rename = "schemaVersion")]
            _version: serde::de::IgnoredAny,
        }
        json::with_room(report, || {
            json::parse::<Envelope>(report)?;
            Ok(match json::parse(report) {
                Ok(report) => self.replay(&report, proofs),
                Err(Error::Malformed { place, cause }) => {
                    vec![Replayed {
                        certificate: place,
                        standing: Standing::Rejected,
                        detail: cause,
                    }]
                }
                Err(other) => return Err(other),
            })
        })
    }

    /// Checks each certificate of `report`, looking up summarised proofs in `proofs`.
    pub fn replay(&self, report: &LogicReport, proofs: &ProofFile) -> Vec<Replayed> {
        let replay = |(certificate, evidence, formulas): (String, Evidence<'_>, Vec<Formula>)| {
            let (standing, detail) = self.standing(evidence, &formulas, proofs);
            Replayed { certificate, standing, detail }
        };
        let reject =
            |(certificate, detail)| Replayed { certificate, standing: Standing::Rejected, detail };
        let faults = coherence::faults(report).into_iter().map(reject);
        obligations(report).into_iter().map(replay).chain(faults).collect()
    }

    fn standing(
        &self,
        evidence: Evidence<'_>,
        formulas: &[Formula],
        proofs: &ProofFile,
    ) -> (Standing, String) {
        let (checked, how) = match evidence {
            Evidence::Proof(Proof::Summary { digest, .. }) => {
                match proofs.refutations.get(digest) {
                    Some(full) => (
                        check_proof(formulas, &Proof::Refutation(full.clone())),
                        "replayed from the proof file",
                    ),
                    None => return self.solve_again(formulas, false),
                }
            }
            Evidence::Proof(Proof::Z3) => return self.solve_again(formulas, false),
            Evidence::Model(Model::Z3 { .. }) => return self.solve_again(formulas, true),
            Evidence::Proof(proof) => (check_proof(formulas, proof), "every step follows"),
            Evidence::Model(model) => (check_model(formulas, model), "every formula is true in it"),
        };
        match checked {
            Ok(()) => (Standing::Confirmed, how.to_owned()),
            Err(rejection) => (Standing::Rejected, rejection.to_string()),
        }
    }

    fn solve_again(&self, formulas: &[Formula], is_satisfiable: bool) -> (Standing, String) {
        let (standing, detail) = match (self.decide(formulas), is_satisfiable) {
            (Err(clash), _) => return (Standing::Rejected, clash.message),
            (Ok(Outcome::Unknown(reason)), _) => return (Standing::Undecided, reason),
            (Ok(Outcome::Sat(_)), false) => (Standing::Rejected, "the formulas can all be true"),
            (Ok(Outcome::Unsat(_)), true) => {
                (Standing::Rejected, "the formulas cannot all be true")
            }
            (Ok(Outcome::Sat(Model::Z3 { .. }) | Outcome::Unsat(Proof::Z3)), _) => {
                (Standing::SolvedAgain, "Z3 agrees, and this still rests on its word")
            }
            _ => (Standing::SolvedAgain, "new evidence was found, and the checker confirmed it"),
        };
        (standing, detail.to_owned())
    }
}

impl ProofFile {
    pub fn from_json(text: &str) -> Result<Self, Error> {
        json::with_room(text, || json::parse(text))
    }
}
