//! The formulas that a flaw rests on.

use std::collections::BTreeSet;

use entailer_logic::{Digest, Formula, Grade, digest_of};
use entailer_report::{DictionaryEntry, Evidence, Formalized, Role};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::checks::{Flaw, Kind};
use crate::days::Days;
use crate::meaning::{Field, Policy, Rule, TODAY};

/// The most formulas in a signature.
const MOST_SIGNED: usize = 8;

/// What is worked out once for a rule, however many findings cite it.
struct Stated {
    effect: Formula,
    /// The effect and its negation, in print.
    printed: [String; 2],
    fields: BTreeSet<Field>,
    /// Does not depend on where it stands nor, but for a `define`, on how it is spelt.
    identity: Digest,
}

pub(super) struct Receipts<'a> {
    policy: &'a Policy,
    stated: Vec<Stated>,
}

impl<'a> Receipts<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        let state = |rule: &Rule| {
            let (effect, mut fields) = (policy.fields.formula(&rule.effect), BTreeSet::new());
            rule.effect
                .comparisons(&mut |form, _, _| fields.extend(form.iter().map(|term| term.0)));
            let window = policy.fields.formula(&rule.in_force(&policy.fields)).digest();
            let identity = match rule.verb() {
                Some(verb) => effect.digest().with(window).with(Digest(verb as u64)),
                None => digest_of(&rule.text),
            };
            let printed = [effect.to_string(), effect.clone().opposite().to_string()];
            Stated { effect, printed, fields, identity }
        };
        let mut stated: Vec<Stated> = policy.rules.par_iter().map(state).collect();
        let mut repeats: FxHashMap<Digest, u64> = FxHashMap::default();
        for Stated { identity, .. } in &mut stated {
            let repeat = repeats.entry(*identity).and_modify(|count| *count += 1).or_default();
            *identity = identity.with(Digest(*repeat));
        }
        Self { policy, stated }
    }

    pub fn identity(&self, rule: usize) -> Digest {
        self.stated[rule].identity
    }

    /// With its signature.
    pub fn evidence(&self, flaw: &Flaw) -> (String, Evidence) {
        let (first, others) = (flaw.rules[0], &flaw.rules[1..]);
        // Whether the first rule is supposed to fire, and the guards that hold beside it.
        let (fires, guards) = match &flaw.kind {
            Kind::AlwaysDeny | Kind::Conflict | Kind::Joint { .. } => (false, others),
            Kind::DeadForbid | Kind::Swallowed | Kind::Redundant => (true, others),
            Kind::DeadPermit(guards) => (true, &guards[..]),
            Kind::ConstantPredicate(value) => (!value, others),
        };
        let cited = || [(first, fires)].into_iter().chain(guards.iter().map(|&at| (at, false)));
        let is_dated = |at: usize| {
            matches!(flaw.kind, Kind::DeadPermit(_))
                && self.policy.rules[at].days != Days::default()
        };
        let receipts = cited().map(|(at, fires)| self.receipt(at, fires, is_dated(at))).collect();

        let fields = cited().flat_map(|(at, _)| {
            self.stated[at].fields.iter().copied().chain(is_dated(at).then_some(TODAY))
        });
        let entry = |field| DictionaryEntry {
            symbol: self.policy.fields.name(field).clone(),
            gloss: format!("{}, which the policy leaves open", self.policy.fields.sort(field)),
        };
        let dictionary = fields.collect::<BTreeSet<_>>().into_iter().map(entry).collect();

        let printed = cited().map(|(at, fires)| &*self.stated[at].printed[usize::from(!fires)]);
        let more = (guards.len() >= MOST_SIGNED).then_some("…");
        let signature = printed.take(MOST_SIGNED).chain(more).collect::<Vec<_>>().join("; ");
        (signature, Evidence::Refutable { receipts, dictionary })
    }

    fn receipt(&self, at: usize, fires: bool, is_dated: bool) -> Formalized {
        let (rule, Stated { effect, identity, .. }) = (&self.policy.rules[at], &self.stated[at]);
        let mut formal = if fires { effect.clone() } else { effect.clone().opposite() };
        if is_dated {
            let in_force = self.policy.fields.formula(&rule.in_force(&self.policy.fields));
            formal =
                if fires { Formula::all([in_force, formal]) } else { in_force.implies(formal) };
        }
        let (role, lead) = match (rule.verb(), fires) {
            (Some(_), false) => (Role::Premise, ""),
            (Some(_), true) => (Role::Supplied, "There is a case in which this fires: "),
            (None, true) => (Role::Supplied, "This holds of something: "),
            (None, false) => (Role::Supplied, "This fails of something: "),
        };
        let english = [lead, &rule.text].concat();
        let receipt = Formalized::new(identity.to_string(), english, formal, role, Grade::Stated);
        Formalized { source: Some(rule.site.clone()), ..receipt }
    }
}
