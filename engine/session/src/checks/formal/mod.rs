//! Policies, step contracts and graded pipelines.

mod contracts;
mod docket;
mod policies;

use contracts::Contracts;
pub(crate) use docket::unnumbered;
use docket::{Docket, Subject};
use entailer_facts::Changes;
use entailer_report::{Case, Details};
use policies::Policies;

use super::{Check, Context};
use crate::Error;

#[derive(Default)]
pub(super) struct Formal {
    policies: Policies,
    contracts: Contracts,
    docket: Docket,
}

impl Check for Formal {
    fn revise(&mut self, changes: &Changes, context: &mut Context) -> Result<(), Error> {
        let mut found = self.policies.revise(changes, context)?;
        found.extend(self.contracts.revise(changes, context).map(|it| (Subject::Contracts, it)));
        for (uri, facts) in changes {
            let (subject, text) = (
                Subject::Trope(uri.clone()),
                facts.as_ref().and_then(|it| it.formal.trope.as_ref()),
            );
            if text.is_some() || self.docket.has(&subject) {
                found.push((
                    subject,
                    Vec::from_iter(text.and_then(|text| entailer_trope::case(uri, text))),
                ));
            }
        }
        self.docket.replace(found);
        Ok(())
    }

    fn cases(&self) -> Vec<&Case> {
        self.docket.cases().collect()
    }

    fn count(&self, coverage: &mut entailer_report::Coverage) {
        let tally = coverage.checks.entry(entailer_report::Check::Claims).or_default();
        tally.compared += self.policies.rule_count() + self.contracts.clause_count();
    }

    fn describe(&self, details: &mut Details) {
        self.policies.describe(details);
        self.contracts.describe(details);
    }
}
