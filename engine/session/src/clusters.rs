//! What the ledgers cannot settle alone: questions, and claims that do not ground.
//!
//! A question is put only to the claims that are in no conflict, since anything follows from those
//! that are. It is put again whenever its cluster changes.

use std::collections::BTreeSet;

use entailer_kernel::{Answer, Budget, Clauses, Conflict};
use entailer_logic::{Content, Digest, Formula, digest_of};
use entailer_verifier::{Outcome, Subset, Verifier};

use crate::candidates::Candidates;
use crate::catalog::Catalog;
use crate::enumerate::{self, Verdict};
use crate::hints::{self, Pair};
use crate::issue::Issue;
use crate::layers::{Layer, Layers};
use crate::patience::countdown;
use crate::theories::Theories;
use crate::{MOST_MODELLED, Options};

/// How many trials look for a further reason why one question is ruled out.
const TRIALS_PER_REASON: usize = 64;
/// Each hint costs a solve of its whole cluster, so only this many claims are solved for them.
const CLAIMS_SOLVED_FOR_HINTS: usize = 20_000;
const DISPUTED: &str = "the claims that bear on it contradict each other";
pub(crate) const OUT_OF_TIME: &str = "the search ran out of time: raise --timeout";

#[derive(Default)]
pub(crate) struct Examined {
    /// The conflicts that the ledgers do not have.
    pub conflicts: Vec<(Layer, Conflict)>,
    pub issues: Vec<Issue>,
}

pub(crate) struct Examiner<'a> {
    pub catalog: &'a Catalog,
    pub candidates: &'a Candidates,
    pub theories: &'a Theories,
    pub layers: &'a mut Layers,
    pub verifier: &'a Verifier,
    pub options: &'a Options,
    pub solves: &'a mut u64,
}

/// One layer of a cluster.
struct View {
    layer: Layer,
    /// The claims that are assumed, less those of any conflict.
    undisputed: BTreeSet<Digest>,
    has_conflict: bool,
    has_hard_claim: bool,
}

impl Examiner<'_> {
    /// `known` are the ledgers' conflicts within this cluster.
    pub fn examine(&mut self, label: Digest, known: &[(Layer, Conflict)]) -> Examined {
        let members = self.candidates.clusters.members(label);
        let members = members.filter(|&claim| !self.theories.is_malformed(claim));
        let (questions, all): (Vec<_>, Vec<_>) =
            members.partition(|&k| self.catalog.is_question(k));
        let is_binding = |claim: &Digest| self.catalog.is_binding(*claim, self.options.floor());
        let binding: Vec<Digest> = all.iter().copied().filter(is_binding).collect();
        // What a model proposes neither proves a conclusion nor puts one in doubt.
        let is_proposal = |claim: &Digest| self.catalog.is_proposal(*claim, self.options.floor());
        let proposals = all.iter().copied().filter(is_proposal).count();
        let heeded = if binding.len() + proposals == all.len() { 1 } else { 2 };
        let weak = (binding.len() < all.len()).then_some((Layer::All, all));

        let mut examined = Examined::default();
        let views: Vec<View> = ([(Layer::Binding, binding)].into_iter().chain(weak))
            .map(|(layer, claims)| self.view(layer, claims, known, &mut examined))
            .collect();
        let possible: Vec<_> = views.iter().map(|view| self.screen(view, &questions)).collect();
        let (is_late, mut unasked) = (countdown(self.verifier.timeout()), Vec::new());
        for question in questions {
            let concludes = matches!(self.catalog.content(question), Some(Content::Conclusion(_)));
            let views = if concludes { &views[..heeded] } else { &views };
            let open = views.iter().zip(&possible).filter(|(_, ok)| !ok.contains(&question));
            let open: Vec<&View> = open.map(|(view, _)| view).collect();
            if concludes {
                let is_disputed = views.iter().any(|view| view.has_conflict);
                examined.issues.push(self.conclude(question, &open, is_disputed));
            } else if is_late() && !open.is_empty() {
                unasked.push(question);
            } else {
                open.into_iter()
                    .for_each(|view| self.rule_out(question, view, &mut examined.issues));
            }
        }
        if !unasked.is_empty() {
            examined
                .issues
                .push(Issue::Undecided { claims: unasked, reason: OUT_OF_TIME.to_owned() });
        }
        if let Some(view) = views.last() {
            self.hint(view, &mut examined.issues);
        }
        examined
    }

    fn hint(&mut self, view: &View, issues: &mut Vec<Issue>) {
        let statements = (view.undisputed.iter())
            .filter_map(|&claim| Some((claim, self.catalog.first_place(claim)?.statement())));
        let mut allowance = CLAIMS_SOLVED_FOR_HINTS / view.undisputed.len().max(1);
        let is_late = countdown(self.verifier.timeout());
        for Pair { rules, situation } in hints::opposed_pairs(statements) {
            if allowance == 0 || is_late() {
                break;
            }
            let is_reported = |issue: &Issue| {
                let claims = issue.claims();
                rules.iter().all(|rule| claims.contains(rule))
            };
            let can_arise_beside = |claims: &[Digest]| {
                let formulas = [self.formulas(claims), vec![situation.clone()]].concat();
                hints::can_hold(&formulas, Budget::new(&*is_late))
            };
            if issues.iter().any(is_reported) || can_arise_beside(&rules) != Some(false) {
                continue;
            }
            let others: Vec<Digest> =
                view.undisputed.iter().copied().filter(|claim| !rules.contains(claim)).collect();
            if can_arise_beside(&others) == Some(true) {
                issues.push(Issue::Clash { rules, situation });
            }
            allowance -= 1;
            *self.solves += 1;
        }
    }

    /// Finds the conflicts that need a hard claim, and what is left undisputed.
    fn view(
        &mut self,
        layer: Layer,
        claims: Vec<Digest>,
        known: &[(Layer, Conflict)],
        examined: &mut Examined,
    ) -> View {
        let hard: Vec<Digest> =
            claims.iter().copied().filter(|&k| self.theories.is_hard(k)).collect();
        // Without weak claims in the ledgers, the binding layer's conflicts are those of both.
        let source = if known.iter().any(|(of, _)| *of == layer) { layer } else { Layer::Binding };
        let known = known.iter().filter(|(of, _)| *of == source);
        let mut conflicts: Vec<Vec<Digest>> = known.map(|(_, c)| c.claims.clone()).collect();
        conflicts.sort_unstable();
        let has_hard_claim = !hard.is_empty();
        if has_hard_claim {
            let (given, is_late) = (conflicts.len(), countdown(self.verifier.timeout()));
            let cap = self.options.max_overlap();
            let found = enumerate::conflicts(
                conflicts,
                cap,
                |_| !is_late(),
                |left_out| {
                    self.verify(claims.iter().copied().filter(|claim| !left_out.contains(claim)))
                },
            );
            let cause = if is_late() {
                OUT_OF_TIME
            } else {
                "there are too many conflicts to try every combination: mend some"
            };
            let reason = found.obstacle.or(found.is_partial.then(|| cause.to_owned()));
            examined.issues.extend(reason.map(|reason| Issue::Undecided { claims: hard, reason }));
            examined.conflicts.extend(found.conflicts[given..].iter().map(|claims| {
                (layer, Conflict { claims: claims.clone(), is_partial: found.is_partial })
            }));
            conflicts = found.conflicts;
        }
        let mut undisputed = BTreeSet::from_iter(claims);
        conflicts.iter().flatten().for_each(|claim| _ = undisputed.remove(claim));
        View { layer, undisputed, has_conflict: !conflicts.is_empty(), has_hard_claim }
    }

    fn formulas(&self, claims: &[Digest]) -> Vec<Formula> {
        claims.iter().map(|&k| self.candidates.assumption(self.catalog, k).into_owned()).collect()
    }

    fn verify(&mut self, claims: impl Iterator<Item = Digest>) -> Verdict {
        *self.solves += 1;
        let claims: Vec<Digest> = claims.collect();
        match self
            .verifier
            .minimal_subset(&self.formulas(&claims))
            .map_err(|clash| clash.message)?
        {
            Subset::Consistent => Ok(None),
            Subset::Conflict { members, minimal: true } => {
                Ok(Some(members.into_iter().map(|at| claims[at]).collect()))
            }
            Subset::Conflict { minimal: false, .. } => {
                Err("they conflict, but no minimal subset could be confirmed: raise --timeout"
                    .into())
            }
            Subset::Unknown(reason) => Err(reason),
        }
    }

    fn needs_verifier(&self, question: Digest, view: &View) -> bool {
        view.has_hard_claim || self.theories.is_hard(question)
    }

    /// Of the questions that need the verifier, some that are possible. Nearly all are, and often
    /// all at once, so halving takes far fewer calls than asking about each.
    fn screen(&mut self, view: &View, questions: &[Digest]) -> BTreeSet<Digest> {
        let costly: Vec<Digest> =
            questions.iter().copied().filter(|&q| self.needs_verifier(q, view)).collect();
        let (mut possible, mut batches) = (BTreeSet::new(), vec![&costly[..]]);
        let is_late = countdown(self.verifier.timeout());
        while let Some(batch) = batches.pop().filter(|_| !is_late()) {
            if batch.len() < 2 {
                continue;
            }
            *self.solves += 1;
            let claims: Vec<Digest> = view.undisputed.iter().chain(batch).copied().collect();
            if let Ok(Outcome::Sat(_)) = self.verifier.decide(&self.formulas(&claims)) {
                possible.extend(batch);
            } else {
                batches.extend(<[_; 2]>::from(batch.split_at(batch.len() / 2)));
            }
        }
        possible
    }

    /// A minimal set of the view's claims, less `left_out`, that rules `question` out.
    fn ask(&mut self, question: Digest, view: &View, left_out: &[Digest]) -> Verdict {
        let catalog = self.catalog;
        // Advice neither proves a conclusion nor takes a permission away.
        let heeds_advice = catalog.is_condition(question);
        // That a conclusion fails is a finding, so its counter-model goes before the checker.
        let concludes = matches!(catalog.content(question), Some(Content::Conclusion(_)));
        let wants_model = concludes && view.undisputed.len() <= MOST_MODELLED;
        let floor = self.options.floor();
        let counts = |claim: Digest| {
            view.undisputed.contains(&claim)
                && !left_out.contains(&claim)
                && (heeds_advice || !catalog.is_advice(claim))
                && !(concludes && catalog.is_proposal(claim, floor))
        };
        if !self.theories.is_hard(question) {
            let scope = digest_of(catalog.statement(question).map_or("", |s| &s.scope));
            let stated = self.candidates.assumption(catalog, question);
            let rewritten = self.theories.question(self.candidates, question);
            let clauses = Clauses::new(rewritten.unwrap_or(&stated), scope);
            let is_late = countdown(self.verifier.timeout());
            match self.layers.get(view.layer).ask(&clauses, &counts, Budget::new(&*is_late)) {
                Answer::RuledOut(reasons) => return Ok(Some(reasons)),
                Answer::Unknown => return Err(OUT_OF_TIME.to_owned()),
                Answer::Possible if !view.has_hard_claim && !wants_model => return Ok(None),
                Answer::Possible => {}
            }
        }
        let claims = view.undisputed.iter().copied().filter(|&claim| counts(claim));
        match self.verify(claims.chain([question]))? {
            Some(mut conflict) if conflict.last() == Some(&question) => {
                conflict.pop();
                Ok(Some(conflict))
            }
            // A conflict beyond the cap of its group; it says nothing about the question.
            Some(_) => Err(DISPUTED.to_owned()),
            None => Ok(None),
        }
    }

    fn conclude(&mut self, conclusion: Digest, views: &[&View], is_disputed: bool) -> Issue {
        let mut obstacle = is_disputed.then(|| DISPUTED.to_owned());
        for view in views {
            match self.ask(conclusion, view, &[]) {
                Ok(Some(reasons)) => return Issue::Follows { conclusion, reasons },
                Ok(None) => {}
                Err(reason) => obstacle = Some(reason),
            }
        }
        obstacle.map_or(Issue::DoesNotFollow { conclusion }, |reason| Issue::Undecided {
            claims: vec![conclusion],
            reason,
        })
    }

    fn rule_out(&mut self, question: Digest, view: &View, issues: &mut Vec<Issue>) {
        let (cap, may_go_on) = (self.options.max_overlap(), |tried| tried < TRIALS_PER_REASON);
        let found =
            enumerate::conflicts(Vec::new(), cap, may_go_on, |out| self.ask(question, view, out));
        issues.extend(
            found.conflicts.into_iter().map(|reasons| Issue::RuledOut { question, reasons }),
        );
        issues.extend(
            found.obstacle.map(|reason| Issue::Undecided { claims: vec![question], reason }),
        );
    }
}
