//! The severities that the settings give.

use entailer_logic::{Formula, Grade, Name};
use entailer_report::{
    DictionaryEntry, Evidence, Finding, FindingName, Formalized, Label, Role, Severity, Site,
};

use super::{Acceptance, Triage};
use entailer_facts::triage::Level;

impl Triage {
    /// The level that the settings give its check, or else its name, and where.
    fn level(&self, finding: &Finding) -> Option<(Option<Severity>, Site)> {
        let settings =
            self.settings_at(&finding.location.uri).filter(|_| !finding.name.is_obstacle())?;
        let Level { severity, uri, span } = match &finding.name {
            Label::Team(name) => settings.rule_severities.get(name),
            Label::BuiltIn(name) => {
                settings.severities.get(&finding.check).or(settings.severities.get(name.name()))
            }
        }?;
        Some((*severity, Site::new(uri.clone(), *span)))
    }

    /// Returns the evidence for a finding that now fails the run and did not before.
    pub(super) fn weigh(&self, finding: &mut Finding, floor: Grade) -> Option<Evidence> {
        // A package's floor takes the place of the root's, but not of one that was asked for.
        let [root, own] = [self.settings(), self.settings_at(&finding.location.uri)]
            .map(|it| it.and_then(|it| it.floor));
        let floor = own.filter(|_| floor == root.unwrap_or(Grade::Read)).unwrap_or(floor);
        // A check words a finding once, and the floor may have moved since.
        finding.gates = finding.severity <= Severity::Major && finding.grade >= floor;
        let (Some(severity), setting) = self.level(finding)? else { return None };
        let is_raised = severity <= Severity::Major && finding.severity > Severity::Major;
        // Such a finding is minor only because it rests on advice.
        let is_advice =
            finding.name == FindingName::Contradiction || finding.name == FindingName::DeadRule;
        if is_raised && (is_advice || finding.name.is_hint()) {
            return None;
        }
        finding.severity = severity;
        finding.gates = severity <= Severity::Major && finding.grade >= floor;
        (is_raised && finding.gates).then(|| {
            finding.notes.push(format!("{setting} makes this `{severity}`"));
            prohibition(finding, setting)
        })
    }

    pub(super) fn turned_off(&self, finding: &Finding) -> Option<Acceptance> {
        let (None, setting) = self.level(finding)? else { return None };
        Some((setting, "its severity is `off`".to_owned()))
    }
}

/// That the finding occurs, and that the settings allow no such finding.
fn prohibition(finding: &Finding, setting: Site) -> Evidence {
    let symbol = Name::from(format!("found {}", finding.name));
    let receipt = |english: String, holds: bool, grade, site: Site| {
        let formula = Formula::Atom(symbol.clone(), Vec::new()).signed(holds);
        let mut entry =
            Formalized::new(formula.digest().to_string(), english, formula, Role::Premise, grade);
        entry.source = Some(site);
        entry
    };
    let receipts = vec![
        receipt(finding.why.clone(), true, finding.grade, finding.location.clone()),
        receipt(format!("no `{}` may stand", finding.name), false, Grade::Stated, setting),
    ];
    let gloss = format!("the tree has a finding named `{}`", finding.name);
    Evidence::Refutable { receipts, dictionary: vec![DictionaryEntry { symbol, gloss }] }
}
