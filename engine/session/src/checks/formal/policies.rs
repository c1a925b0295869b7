//! The policies of a tree. One is checked again when a file of it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use entailer_facts::Changes;
use entailer_facts::formal::Policy;
use entailer_logic::Name;
use entailer_policy::{Checked, PolicyFile};
use entailer_report::{Case, Details};

use super::docket::Subject;
use crate::Error;
use crate::checks::Context;

#[derive(Default)]
pub(super) struct Policies {
    files: BTreeMap<Name, Policy>,
    /// Without their cases.
    checked: BTreeMap<Subject, Checked>,
    /// The cap under which they were checked.
    max_overlap: usize,
}

fn subjects(uri: &Name, policy: &Policy) -> impl Iterator<Item = Subject> {
    let own = policy.groups.is_empty().then(|| Subject::Policy(uri.clone()));
    policy.groups.iter().cloned().map(Subject::PolicyGroup).chain(own)
}

impl Policies {
    /// Returns the cases of each policy that changed or went.
    pub fn revise(
        &mut self,
        changes: &Changes,
        context: &mut Context,
    ) -> Result<Vec<(Subject, Vec<Case>)>, Error> {
        let mut stale = BTreeSet::new();
        for (uri, facts) in changes {
            let policy = facts.as_ref().and_then(|facts| facts.formal.policy.as_ref());
            if policy != self.files.get(uri) {
                let before = self.files.remove(uri);
                stale.extend(before.iter().chain(policy).flat_map(|it| subjects(uri, it)));
                self.files.extend(policy.map(|policy| (uri.clone(), policy.clone())));
            }
        }
        let max_overlap = context.options.max_overlap();
        if std::mem::replace(&mut self.max_overlap, max_overlap) != max_overlap {
            stale.extend(self.checked.keys().cloned());
        }
        if stale.is_empty() {
            return Ok(Vec::new());
        }
        let mut members: BTreeMap<Subject, Vec<PolicyFile>> = BTreeMap::new();
        for (uri, policy) in &self.files {
            for subject in subjects(uri, policy).filter(|subject| stale.contains(subject)) {
                members
                    .entry(subject)
                    .or_default()
                    .push(PolicyFile { uri: uri.clone(), text: &policy.text });
            }
        }
        let (present, files): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let options = entailer_policy::Options {
            verifier: context.verifier,
            timeout: context.options.verifier.timeout,
            max_overlap,
        };
        let results = entailer_policy::check(&files, context.database, options)?;
        *context.solves += results.iter().map(|checked| checked.solves).sum::<u64>();
        self.checked.retain(|subject, _| !stale.contains(subject));
        self.checked.extend(present.into_iter().zip(results));
        let with_cases = |subject: Subject| {
            let cases = self.checked.get_mut(&subject).map(|checked| take(&mut checked.cases));
            (subject, cases.unwrap_or_default())
        };
        Ok(stale.into_iter().map(with_cases).collect())
    }

    pub fn rule_count(&self) -> usize {
        self.checked.values().map(|checked| checked.rules).sum()
    }

    pub fn describe(&self, details: &mut Details) {
        details.encodable = (!self.checked.is_empty()).then(|| self.rule_count() > 0);
        details.unchecked.extend(self.checked.values().flat_map(|it| it.unchecked.iter().cloned()));
        details.unchecked.sort_by(|a, b| (&a.site, &a.reason).cmp(&(&b.site, &b.reason)));
        details.unchecked.dedup();
    }
}
