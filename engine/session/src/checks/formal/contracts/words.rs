//! What is wrong with a pipeline, as findings.

use std::collections::BTreeSet;

use entailer_logic::{Digest, Element, Formula, Grade, Model, Name, Quoted, SortClash, digest_of};
use entailer_report::{
    Case, DictionaryEntry, Evidence, Finding, FindingName, Formalized, NO_GLOSS, Role, Severity,
    Site,
};

use super::knowledge::{Fact, Knowledge, parts, symbols};
use super::run::Point;
use super::{Glosses, Located};

/// The most values of a counter-example that a note shows.
const MOST_VALUES: usize = 12;

/// One clause at one point of a pipeline, with the facts that bear on it.
pub(super) struct Question<'a> {
    pub pipeline: Located<'a>,
    pub glosses: &'a Glosses<'a>,
    pub knowledge: &'a Knowledge,
    pub point: &'a Point<'a>,
    pub known: Vec<&'a Fact>,
    pub own: &'a Fact,
}

fn identity(it: Located) -> Digest {
    digest_of(&it.contract.scope).with_text(&it.contract.heading.name)
}

fn malformed(identity: Digest, why: String, sites: Vec<Site>) -> Case {
    let (name, location) = (FindingName::MalformedClaim, sites[0].clone());
    let mut finding = Finding::new(name, Severity::Blocker, identity, why, location);
    finding.sites = sites;
    Case { finding, evidence: Evidence::None }
}

pub(super) fn redefined(first: Located, other: Located) -> Case {
    let why = format!("the step `{}` has two different contracts", first.contract.heading.name);
    malformed(identity(first), why, vec![first.site(), other.site()])
}

pub(super) fn unknown_step(pipeline: Located, step: &Name, site: Site) -> Case {
    let scope = match &*pipeline.contract.scope {
        "" => String::new(),
        scope => format!(" in the scope `{scope}`"),
    };
    let why = format!("expected a step, but no block{scope} has `step {step}`");
    malformed(identity(pipeline).with_text(step), why, vec![site])
}

impl Question<'_> {
    pub fn unmet(&self, model: &Model) -> Case {
        let (step, pipeline) = self.names();
        let why = format!("in `{pipeline}`, `{step}` can run without what it requires");
        let mut finding =
            self.finding(FindingName::UnmetRequirement, Severity::Blocker, why, "this can fail");
        let wanted = symbols(&self.own.formula);
        for symbol in wanted.iter().map(|version| parts(version).0) {
            if let Some(write) = self.knowledge.last_write(symbol, usize::MAX) {
                let note = format!(
                    "`{}` writes {}, which ends what was known of it",
                    write.step,
                    Quoted(symbol)
                );
                finding.sites.push(write.site.clone().noted(note));
            }
        }
        let direct = self.known.iter().filter(|it| !symbols(&it.formula).is_disjoint(&wanted));
        finding.sites.extend(direct.map(|it| it.site.clone().noted("this is known by then")));
        if self.known.is_empty() {
            finding.notes.push("nothing that is known by then bears on it".into());
        }
        finding.notes.push(format!("counter-example: {}", example(model)));
        let (receipts, dictionary) = self.receipts(Role::Conclusion);
        let model = Box::new(model.clone());
        self.case(finding, Evidence::CounterExample { receipts, dictionary, model })
    }

    pub fn impossible(&self) -> Case {
        let (step, pipeline) = self.names();
        let why = match self.point.step {
            Some(_) => format!("in `{pipeline}`, `{step}` ensures what cannot be true by then"),
            None => format!("what `{pipeline}` is given cannot all be true"),
        };
        let mut finding =
            self.finding(FindingName::ImpossibleStep, Severity::Blocker, why, "this cannot hold");
        finding.sites.extend(self.known.iter().map(|it| it.site.clone().noted("this still holds")));
        finding.help = (self.point.step.is_some() && !self.known.is_empty())
            .then(|| format!("if `{step}` changes a value, name it in a `writes` line"));
        let (receipts, dictionary) = self.receipts(Role::Premise);
        self.case(finding, Evidence::Refutable { receipts, dictionary })
    }

    pub fn undecided(&self, reason: &str) -> Case {
        let (step, pipeline) = self.names();
        self.open(format!(
            "whether `{step}` gets what it requires in `{pipeline}` is undecided: {reason}"
        ))
    }

    /// Were it impossible, every requirement after it would be met for the wrong reason.
    pub fn perhaps_impossible(&self, reason: &str) -> Case {
        let (_, pipeline) = self.names();
        self.open(format!(
            "whether this can hold at its point in `{pipeline}` is undecided: {reason}"
        ))
    }

    pub fn mixed(&self, clash: &SortClash) -> Case {
        let facts: Vec<&Fact> = self.facts().collect();
        let cited = [Some(clash.formula), clash.other].into_iter().flatten();
        let sites =
            cited.filter_map(|at| facts.get(at)).chain([&self.own]).map(|it| it.site.clone());
        let sites: BTreeSet<Site> = sites.collect();
        malformed(self.identity(), clash.message.clone(), sites.into_iter().collect())
    }

    fn open(&self, why: String) -> Case {
        self.case(
            self.finding(FindingName::Undecided, Severity::Minor, why, "undecided"),
            Evidence::Open,
        )
    }

    /// Of the step and the pipeline.
    fn names(&self) -> (&str, &str) {
        (self.point.step.map_or("", Name::as_str), &self.pipeline.contract.heading.name)
    }

    fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.known.iter().copied().chain([self.own])
    }

    fn shown(&self, fact: &Fact) -> Formula {
        fact.formula.rename(&|version| self.knowledge.shown(version))
    }

    /// Leaves out the versions, which change when a step is put in earlier.
    fn identity(&self) -> Digest {
        let clause = self.own.formula.rename(&|version| parts(version).0.into()).digest();
        identity(self.pipeline).with_text(self.names().0).with(clause)
    }

    fn finding(&self, name: FindingName, severity: Severity, why: String, label: &str) -> Finding {
        Finding::new(name, severity, self.identity(), why, self.own.site.clone().noted(label))
    }

    fn case(&self, mut finding: Finding, evidence: Evidence) -> Case {
        let runs = self
            .point
            .step
            .map(|step| self.point.site.clone().noted(format!("`{step}` runs here")));
        finding.sites.extend(runs);
        let mut seen = BTreeSet::new();
        finding.sites.retain(|site| seen.insert(site.clone()));
        let formulas: Vec<String> = self.facts().map(|it| self.shown(it).to_string()).collect();
        finding.signature = formulas[formulas.len().saturating_sub(MOST_VALUES)..].join("; ");
        Case { finding, evidence }
    }

    /// The clause itself comes last, in this role.
    fn receipts(&self, role: Role) -> (Vec<Formalized>, Vec<DictionaryEntry>) {
        let roles = self.known.iter().map(|_| Role::Premise).chain([role]);
        let receipt = |(fact, role): (&Fact, Role)| {
            let formal = self.shown(fact);
            let receipt = Formalized::new(
                formal.digest().to_string(),
                &*fact.text,
                formal,
                role,
                Grade::Stated,
            );
            Formalized { source: Some(fact.site.clone()), ..receipt }
        };
        let versions: BTreeSet<&Name> = self.facts().flat_map(|it| symbols(&it.formula)).collect();
        let entry = |version: &Name| {
            let ((symbol, position), shown) = (parts(version), self.knowledge.shown(version));
            let key = (&self.pipeline.contract.scope, &Name::from(symbol));
            let gloss = self.glosses.get(&key).map(|gloss| gloss.as_str());
            let gloss = match self.knowledge.last_write(symbol, position) {
                _ if shown == symbol => gloss.unwrap_or(NO_GLOSS).to_owned(),
                Some(write) => format!("{}, as `{}` wrote it", gloss.unwrap_or(symbol), write.step),
                None => format!("{}, at the start", gloss.unwrap_or(symbol)),
            };
            DictionaryEntry { symbol: shown, gloss }
        };
        (self.facts().zip(roles).map(receipt).collect(), versions.into_iter().map(entry).collect())
    }
}

fn example(model: &Model) -> String {
    let (atoms, structure) = match model {
        Model::Valuation(atoms) => (Some(atoms), None),
        Model::Structure(structure) => (Some(&structure.atoms), Some(structure)),
        Model::Z3 { .. } => (None, None),
    };
    let atoms =
        atoms.into_iter().flatten().map(|(name, value)| format!("{} is {value}", Quoted(name)));
    let constants = structure.into_iter().flat_map(|it| &it.constants);
    let values = constants.filter(|(_, element)| matches!(element, Element::Value(_)));
    let mut parts: Vec<String> =
        atoms.chain(values.map(|(name, it)| format!("{} = {it}", Quoted(name)))).collect();
    let has_tables =
        structure.is_some_and(|it| !it.predicates.is_empty() || !it.functions.is_empty());
    if has_tables || parts.is_empty() || parts.len() > MOST_VALUES {
        parts.truncate(MOST_VALUES);
        parts.push("--json has it in full, under `requirements`".into());
    }
    parts.join(", ")
}
