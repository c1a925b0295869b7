//! The pictures that a report has: of its verdict, and of each finding.

use std::collections::HashMap;

use entailer_logic::{Formula, Grade, Model, Name};
use entailer_report::{
    Change, Conflict, Consistency, Finding, FindingName, Formalized, Judgement, LogicReport,
    Requirement, Role, Site, Soundness,
};

use super::figure::{Line, Node};
use super::standing::{Question, Standing};
use super::{Picture, PictureKind, claim_graph, concept_map, counter_model, tableau, truth_table};
use crate::look::Look;
use crate::view::ranked;
use crate::words;

pub(crate) struct Gallery<'a> {
    report: &'a LogicReport,
    pub findings: Vec<&'a Finding>,
    verdict: Question<'a>,
    conflicts: HashMap<&'a str, &'a Conflict>,
    claims_at: HashMap<(&'a Name, u32, u32), &'a Formalized>,
    /// Each requirement that can fail, as an argument with its counter-model.
    unmet: Vec<(&'a Requirement, (Vec<Formalized>, &'a Model))>,
    glosses: Glosses<'a>,
    stamp: String,
}

pub(super) struct Glosses<'a>(HashMap<&'a Name, &'a str>);

impl Glosses<'_> {
    pub fn of(&self, symbol: &Name) -> Option<&str> {
        self.0.get(symbol).copied()
    }
}

/// A finding, with its claims and their standing.
pub(crate) struct Subject<'a> {
    /// Counts from 1.
    number: usize,
    pub finding: &'a Finding,
    pub question: Question<'a>,
}

impl Subject<'_> {
    pub(super) fn look(&self) -> Look {
        self.question.standing.badge().1
    }

    pub(super) fn node(&self, column: usize) -> Node {
        let title = Line::label(&format!("{} · {}", self.number, self.finding.title()));
        Node::new(column, self.look(), [title.marked(self.look())])
    }

    pub(super) fn node_with_why(&self, column: usize) -> Node {
        let mut node = self.node(column);
        let place = self.finding.location.to_string();
        node.lines.push(Line::prose(&self.finding.why.replace('`', "")).aside(Some(&place)));
        node
    }
}

fn place(site: &Site) -> (&Name, u32, u32) {
    (&site.uri, site.line, site.column)
}

fn as_argument(requirement: &Requirement) -> Option<(Vec<Formalized>, &Model)> {
    let Requirement { known, requires, site, soundness, .. } = requirement;
    let Soundness::Unsound { counter_model } = soundness else { return None };
    let claim = |id: String, formula: &Formula, role| {
        Formalized::new(id, formula.to_string(), formula.clone(), role, Grade::Stated)
    };
    let known = known.iter().zip(1..).map(|(it, n)| claim(format!("known {n}"), it, Role::Premise));
    let required = claim("requires".to_owned(), requires, Role::Conclusion);
    Some((
        known.chain([Formalized { source: Some(site.clone()), ..required }]).collect(),
        counter_model,
    ))
}

/// A step may stand in several pipelines, which only the message tells apart.
fn reports(finding: &Finding, requirement: &Requirement) -> bool {
    finding.name == FindingName::UnmetRequirement
        && place(&finding.location) == place(&requirement.site)
        && finding.why.contains(&format!("`{}`", requirement.pipeline))
}

fn is_old(finding: &Finding) -> bool {
    finding.change == Some(Change::PreExisting)
}

fn spans_files(finding: &Finding) -> bool {
    finding.sites.iter().any(|site| site.uri != finding.location.uri)
}

impl<'a> Gallery<'a> {
    pub fn new(report: &'a LogicReport) -> Self {
        let details = report.details();
        // A rule and its supplied condition stand at one place, which is the rule's.
        let stated = details.formalization.iter().rev().filter(|it| it.role != Role::Supplied);
        let glossed = details.symbol_dictionary.iter();
        Self {
            report,
            findings: ranked(report),
            verdict: Question::of_verdict(report),
            conflicts: details.conflicts.iter().map(|it| (&*it.fingerprint, it)).collect(),
            claims_at: stated.filter_map(|it| Some((place(it.source.as_ref()?), it))).collect(),
            unmet: details
                .requirements
                .iter()
                .filter_map(|it| Some((it, as_argument(it)?)))
                .collect(),
            glosses: Glosses(
                glossed.filter_map(|it| Some((&it.symbol, words::gloss(it)?))).collect(),
            ),
            stamp: words::stamp(report),
        }
    }

    pub fn verdict(&self) -> &Question<'a> {
        &self.verdict
    }

    /// Whether some finding has sides in several files, other than one that a change inherited.
    pub fn spans_files(&self) -> bool {
        self.findings.iter().any(|finding| spans_files(finding) && !is_old(finding))
    }

    /// `index` is a position in `findings`.
    pub fn subject(&self, index: usize) -> Subject<'_> {
        let (finding, entries) = (self.findings[index], &self.report.details().formalization);
        let question = if let Some(conflict) = self.conflicts.get(&*finding.fingerprint) {
            let claims = conflict.subset.iter().map(|&at| &entries[at]).collect();
            Question::conflict(claims, &conflict.proof, finding.gates)
        } else if self.is_decisive(finding) {
            self.verdict.clone()
        } else if let Some((_, (claims, model))) =
            self.unmet.iter().find(|it| reports(finding, it.0))
        {
            Question::refuted(claims.iter().collect(), model)
        } else {
            let claims = finding.sites.iter().map(|site| self.claims_at.get(&place(site)).copied());
            let standing = match Look::of(finding) {
                Look::Inconclusive => Standing::Inconclusive(finding.why.clone()),
                Look::Hint => Standing::Hint,
                look => Standing::Reported(look),
            };
            Question { claims: claims.collect::<Option<_>>().unwrap_or_default(), standing }
        };
        Subject { number: index + 1, finding, question }
    }

    /// Whether the evidence for the verdict is this finding's.
    fn is_decisive(&self, finding: &Finding) -> bool {
        let conclusion = self.verdict.claims.iter().rev().find(|it| it.role == Role::Conclusion);
        let is_cited = |site: &Site| finding.sites.iter().any(|it| place(it) == place(site));
        match self.report.judgement() {
            _ if words::is_argument(self.report) => finding.gates,
            Judgement::Inconsistent { .. }
            | Judgement::NoIssueFound { consistency: Consistency::Unsat { .. } } => {
                self.conflicts.is_empty() && finding.name == FindingName::Contradiction
            }
            Judgement::Invalid { .. } | Judgement::NonSequitur { .. } | Judgement::Gap { .. } => {
                finding.gates && conclusion.and_then(|it| it.source.as_ref()).is_some_and(is_cited)
            }
            _ => false,
        }
    }

    pub fn of_verdict(&self, kind: PictureKind) -> Result<Picture, &'static str> {
        let details = self.report.details();
        let chosen = |wanted: &dyn Fn(&Finding) -> bool| {
            Vec::from_iter((0..self.findings.len()).filter(|&at| wanted(self.findings[at])))
        };
        let subjects = |chosen: &[usize], most| {
            Vec::from_iter(chosen.iter().take(most).map(|&at| self.subject(at)))
        };
        let drawn = match kind {
            PictureKind::ClaimGraph => {
                let mut chosen = chosen(&|it| {
                    it.name != FindingName::MalformedClaim && it.name != FindingName::IrLint
                });
                chosen.sort_by_key(|&at| {
                    (is_old(self.findings[at]), !spans_files(self.findings[at]))
                });
                let subjects = subjects(&chosen, claim_graph::MOST_CLAIMS);
                // A tree lists the claims of the findings that are not drawn, which would mislead.
                let is_whole = details.target.tier <= 3 && chosen.len() <= 1 || chosen.is_empty();
                let context = if is_whole { &details.formalization[..] } else { &[] };
                claim_graph::draw(&subjects, chosen.len(), context, &self.glosses)
            }
            PictureKind::ConceptMap if !details.lenses.is_empty() => {
                let chosen = chosen(&|it| it.leak.is_some());
                let subjects = subjects(&chosen, concept_map::MOST_THINGS);
                let drawn =
                    concept_map::of_lenses(&details.lenses, &subjects, chosen.len(), &self.glosses);
                // The verdict may be about a conflict that has nothing to do with a lens.
                let standing =
                    subjects.first().map_or(&Standing::NoIssueFound, |it| &it.question.standing);
                return Ok(Picture::new(kind, drawn?, standing, &self.stamp));
            }
            PictureKind::ConceptMap => concept_map::of_claims(&self.verdict, &self.glosses),
            PictureKind::TruthTable => truth_table::draw(&self.verdict),
            PictureKind::Tableau => tableau::draw(&self.verdict),
            PictureKind::CounterModel => counter_model::draw(&self.verdict, &self.glosses),
        };
        Ok(Picture::new(kind, drawn?, &self.verdict.standing, &self.stamp))
    }

    pub fn of_finding(
        &self,
        subject: &Subject,
        kind: PictureKind,
    ) -> Result<Picture, &'static str> {
        let (lenses, alone) = (&self.report.details().lenses, std::slice::from_ref(subject));
        let drawn = match kind {
            PictureKind::ClaimGraph => claim_graph::draw(alone, 1, &[], &self.glosses),
            PictureKind::ConceptMap
                if subject.question.claims.is_empty() && subject.finding.leak.is_some() =>
            {
                concept_map::of_lenses(lenses, alone, 1, &self.glosses)
            }
            PictureKind::ConceptMap => concept_map::of_claims(&subject.question, &self.glosses),
            PictureKind::TruthTable => truth_table::draw(&subject.question),
            PictureKind::Tableau => tableau::draw(&subject.question),
            PictureKind::CounterModel => counter_model::draw(&subject.question, &self.glosses),
        };
        Ok(Picture::new(kind, drawn?, &subject.question.standing, &self.stamp))
    }
}
