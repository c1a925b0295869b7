//! From the tree of a requirement to facts, advice and permissions.

use entailer_logic::{Comparison, Content, Formula, Term};

use super::remedy;
use super::setting::{PARTS, Setting};
use crate::Unread;
use crate::grammar::{
    Clause, Condition, Connective, Determiner, Junctor, Modality, Nominal, Phrase, Predicate,
    Relation, Test, Voice,
};
use crate::meaning::{Meaning, Read, Rule, Slot, conjoin, naming};

use crate::words::{Kind, Token, Words};

/// One subject, one modal, and the conditions on them.
pub struct Norm {
    conditions: Vec<Condition>,
    subject: Phrase,
    /// `None` for a plain statement.
    pub modality: Option<Modality>,
    predicate: Predicate,
}

/// Takes `clause` apart at its conjunctions.
pub fn norms(clause: Clause, mut conditions: Vec<Condition>) -> Read<Vec<Norm>> {
    match clause {
        Clause::Conditional(condition, body) => {
            conditions.push(condition);
            norms(*body, conditions)
        }
        Clause::Junction(Junctor::And, parts) => {
            // A condition at the very start may govern every part that has none of its own.
            let opening = match parts.first() {
                Some(Clause::Conditional(first, _)) if first.is_fronted => Some(first.clone()),
                _ => None,
            };
            let mut all = Vec::new();
            for part in parts {
                let part = match (part, opening.clone()) {
                    (Clause::Conditional(own, body), Some(opening))
                        if own.words.after("otherwise").is_some() =>
                    {
                        (opening.connective == Connective::If)
                            .then_some(())
                            .ok_or(Unread::NoParse)?;
                        Clause::Conditional(
                            Condition { connective: Connective::Unless, ..opening },
                            body,
                        )
                    }
                    (Clause::Conditional(own, _), None)
                        if own.words.after("otherwise").is_some() =>
                    {
                        return Err(Unread::Dependent("otherwise".into()));
                    }
                    (Clause::Conditional(own, body), _) if own.is_fronted => {
                        Clause::Conditional(own, body)
                    }
                    (part, Some(opening)) => Clause::Conditional(opening, Box::new(part)),
                    (part, None) => part,
                };
                all.extend(norms(part, conditions.clone())?);
            }
            Ok(all)
        }
        Clause::Simple(subject, Predicate::Modal(modality, predicate)) => {
            Ok(vec![Norm { conditions, subject, modality: Some(modality), predicate: *predicate }])
        }
        Clause::Simple(subject, predicate) => {
            Ok(vec![Norm { conditions, subject, modality: None, predicate }])
        }
        Clause::Junction(..) | Clause::Existence(_) | Clause::Letter(_) | Clause::Not(_) => {
            Err(Unread::NoParse)
        }
    }
}

fn same_noun(a: &Phrase, b: &Phrase) -> bool {
    match (a, b) {
        (Phrase::Name(a), Phrase::Name(b)) => a == b,
        (Phrase::Described(_, a), Phrase::Described(Determiner::The, b)) => {
            naming::all_stems(&a.words()) == naming::all_stems(&b.words())
        }
        _ => false,
    }
}

fn names_part(noun: &Nominal) -> bool {
    noun.head().is_some_and(|head| PARTS.has(&head.singular()))
}

fn is_third_person(phrase: &Phrase) -> bool {
    matches!(phrase, Phrase::Pronoun(pronoun) if pronoun.is_any(&["it", "they"]))
}

impl Norm {
    /// Whether a statement with no modal is general enough to be a claim.
    pub fn is_general(&self) -> bool {
        let predicate = match &self.predicate {
            Predicate::Not(inner) => inner,
            predicate => predicate,
        };
        let classifies = matches!(predicate, Predicate::Is(_));
        let is_state = matches!(predicate, Predicate::Relation(relation)
            if relation.verb.is_none() || matches!(relation.voice, Voice::Passive(_)));
        // "Relays sign packets" leaves room for one that does not; "relays do not sign" leaves none.
        let is_denied_act =
            matches!((&self.predicate, predicate), (Predicate::Not(_), Predicate::Relation(_)));
        let is_limit = is_state
            && predicate.relation().is_some_and(|relation| {
                relation.bounds.iter().any(|(how, _)| *how != Comparison::Equal)
            });
        let is_covered = |subject: &Phrase| match subject {
            Phrase::Described(Determiner::Every | Determiner::No, _) => {
                !matches!(predicate, Predicate::Tensed(..))
            }
            Phrase::Described(Determiner::Bare, noun) if noun.is_plural() => {
                classifies || is_state || is_denied_act
            }
            Phrase::Described(Determiner::The, noun) => {
                is_limit
                    || (classifies && noun.compound.iter().any(|word| word.kind == Kind::Literal))
            }
            Phrase::Described(Determiner::A | Determiner::Bare, _) | Phrase::Name(_) => {
                classifies || is_limit
            }
            Phrase::Junction(Junctor::And, parts) => {
                classifies && parts.iter().all(|part| matches!(part, Phrase::Name(_)))
            }
            _ => false,
        };
        self.conditions.is_empty()
            && !self.subject.nominal().is_some_and(|noun| noun.is_lone() && names_part(noun))
            && is_covered(&self.subject)
    }

    pub fn contents(mut self, setting: &Setting, meaning: &mut Meaning) -> Read<Vec<Content>> {
        self.resolve_subject()?;
        let mut contents = Vec::new();
        if let Some(corollary) = self.corollary() {
            contents = corollary.contents(setting, meaning)?;
        }
        let forbids = self.forbids();
        self.make_active();
        let forbids = forbids || self.forbids();
        remedy::mark_offenders(&mut self.subject, &mut self.predicate);
        let mut class = Formula::Constant(true);
        if let Some(name) = setting.local_name(&self.subject) {
            // It is still one of its kind, and bound by rules on all of them.
            if let Some(nominal) = self.subject.nominal() {
                class = meaning.is_a(nominal, &Term::constant(name.clone()))?;
            }
            let literal = Token::new(Kind::Literal, &format!("`{name}`"));
            self.rename_subject(Phrase::Name(vec![literal]));
        }
        let mut own = Vec::new();
        for mut rule in self.rules(meaning)? {
            rule.consequence = conjoin([rule.consequence, class.clone()]);
            own.push(match self.modality {
                Some(Modality::Should) => Content::Advice(rule.always()),
                Some(Modality::May) if !forbids => Content::Permission(rule.sometimes()),
                _ => Content::Fact(rule.always()),
            });
        }
        own.append(&mut contents);
        Ok(own)
    }

    /// Whether a "may" forbids, as in "no client may" and "may only if".
    fn forbids(&self) -> bool {
        matches!(self.subject, Phrase::Described(Determiner::No | Determiner::Only, _))
            || self.conditions.iter().any(|condition| condition.connective == Connective::OnlyIf)
    }

    /// "If a client retries, it must wait" is about that client.
    fn resolve_subject(&mut self) -> Read<()> {
        let Phrase::Pronoun(pronoun) = &self.subject else { return Ok(()) };
        let unclear = Unread::Dependent(pronoun.text.clone());
        let relation = self.predicate.relation();
        if relation.is_some_and(|r| {
            r.tail.has_any(&["that", "possible"]) || r.verb == Some("recommend".into())
        }) {
            return Err(unclear);
        }
        let is_active = self.predicate.relation().is_none_or(|relation| {
            relation.verb.is_some() && matches!(relation.voice, Voice::Active)
        }) && !matches!(self.predicate, Predicate::Is(_));
        let antecedent = self.conditions.iter().rev().find_map(Condition::parts).filter(
            |(subject, predicate)| {
                // In "if the key is absent, it must return null", a key is not what acts.
                if is_active && subject.nominal().is_some_and(names_part) {
                    return false;
                }

                // "If a client sends a token, it must be signed" may mean the token.
                is_active || predicate.relation().is_some_and(|relation| relation.object.is_none())
            },
        );
        match antecedent {
            Some((subject, _))
                if is_third_person(&self.subject) && !matches!(subject, Phrase::Pronoun(_)) =>
            {
                self.subject = match subject.clone() {
                    Phrase::Described(Determiner::No | Determiner::Only, _) => return Err(unclear),
                    Phrase::Described(Determiner::Some, nominal) => {
                        Phrase::Described(Determiner::A, nominal)
                    }
                    subject => subject,
                };
                let own = self.conditions.iter_mut().rev().find(|c| c.parts().is_some());
                own.into_iter().for_each(Condition::refer_to_subject);
                Ok(())
            }
            _ => Err(unclear),
        }
    }

    fn rename_subject(&mut self, name: Phrase) {
        let old = std::mem::replace(&mut self.subject, name);
        let own =
            |c: &&mut Condition| c.parts().is_some_and(|(subject, _)| same_noun(subject, &old));
        self.conditions.iter_mut().filter(own).for_each(Condition::refer_to_subject);
    }

    /// "The server must log every request" takes a server for granted, so each request is logged.
    fn corollary(&self) -> Option<Self> {
        let Predicate::Relation(relation) = &self.predicate else { return None };
        let object @ Phrase::Described(Determiner::Every, _) = relation.object.as_ref()? else {
            return None;
        };
        let Phrase::Described(Determiner::The | Determiner::Bare, doer) = &self.subject else {
            return None;
        };
        let holds = self.conditions.is_empty()
            && self.modality != Some(Modality::May)
            && doer.is_lone()
            && relation.has_passive()
            && relation.tail.is_empty();
        holds.then(|| Self {
            conditions: Vec::new(),
            subject: object.clone(),
            modality: self.modality,
            predicate: relation.passive().into(),
        })
    }

    /// Rewords "tokens must be signed by the server" with the server as its subject.
    fn make_active(&mut self) {
        let (relation, mut denied) = match &self.predicate {
            Predicate::Relation(relation) => (relation, false),
            Predicate::Not(inner) => match &**inner {
                Predicate::Relation(relation) => (relation, true),
                _ => return,
            },
            _ => return,
        };
        let Voice::Passive(Some(agent)) = &relation.voice else { return };
        let is_some_doer =
            matches!(agent, Phrase::Described(Determiner::A | Determiner::Some, _)) && !denied;
        let refers_back =
            self.conditions.iter().filter_map(Condition::parts).any(|(s, _)| is_third_person(s));
        if is_some_doer || refers_back || matches!(agent, Phrase::Pronoun(_)) {
            return;
        }
        let (mut object, mut tail) = (self.subject.clone(), Vec::new());
        if let Phrase::Described(determiner, nominal) = &mut object {
            match determiner {
                Determiner::Only | Determiner::NotEvery => return,
                Determiner::No => (*determiner, denied) = (Determiner::Any, !denied),
                Determiner::Every if denied => *determiner = Determiner::Any,
                _ => {}
            }
            nominal.restriction = None;
            tail = std::mem::take(&mut nominal.rest);
        }
        tail.extend_from_slice(&relation.tail);
        let active: Predicate =
            Relation { voice: Voice::Active, object: Some(object), tail, ..(**relation).clone() }
                .into();
        self.subject = agent.clone();
        self.predicate = if denied { active.negated() } else { active };
    }

    fn rules(&self, meaning: &mut Meaning) -> Read<Vec<Rule>> {
        meaning.begin();
        let formula =
            meaning.bind(&self.subject, Slot::Generic, true, &mut |meaning, term, positive| {
                let (mut variables, mut when, mut only_when) = (Vec::new(), Vec::new(), Vec::new());
                for condition in &self.conditions {
                    let (more, test) =
                        meaning.supposing(|meaning| self.test(condition, &term, meaning))?;
                    variables.extend(more);
                    match condition.connective {
                        Connective::If => when.push(test),
                        Connective::Unless => when.push(test.opposite()),
                        Connective::OnlyIf => only_when.push(test),
                        Connective::Iff => {
                            only_when.push(test.clone());
                            when.push(test);
                        }
                    }
                }
                let mut cases = Vec::new();
                if self.conditions.iter().all(|c| c.connective != Connective::OnlyIf) {
                    cases.push((conjoin(when.clone()), positive));
                }
                if !only_when.is_empty() {
                    when.retain(|test| !only_when.contains(test));
                    cases.push((
                        conjoin(when.into_iter().chain([conjoin(only_when).opposite()])),
                        !positive,
                    ));
                }
                let mut rules = Vec::new();
                for (condition, positive) in cases {
                    let consequence = meaning.predicate(&self.predicate, &term, positive)?;
                    rules.push(
                        Rule { variables: variables.clone(), condition, consequence }.always(),
                    );
                }
                Ok(Formula::all(rules))
            })?;
        Ok(separate(Rule::of(formula)))
    }

    /// A condition on the rule's own subject shares its vocabulary. One on anything else is a
    /// case of its own, since specifications say what to do when others break their rules.
    fn test(&self, condition: &Condition, subject: &Term, meaning: &mut Meaning) -> Read<Formula> {
        let relation = self.predicate.relation();
        let is_remedy = relation.is_some_and(remedy::is_remedy);
        let predicate = match (&condition.test, condition.parts()) {
            (Test::Among(class), _)
                if class.nominal().is_some_and(|n| n.is_plural())
                    && relation.is_none_or(|r| r.object.is_none()) =>
            {
                Some(Predicate::Is(class.clone()))
            }
            (_, Some((about, predicate)))
                if !is_remedy && (is_third_person(about) || same_noun(about, &self.subject)) =>
            {
                Some(predicate.clone())
            }
            _ => None,
        };
        let own = predicate.and_then(|predicate| meaning.predicate(&predicate, subject, true).ok());
        Ok(own.unwrap_or_else(|| condition.case(subject, meaning)))
    }
}

/// Gives each conjunct that has a condition of its own a rule of its own.
fn separate(rule: Rule) -> Vec<Rule> {
    let (nested, plain): (Vec<_>, Vec<_>) =
        rule.consequence.conjuncts().iter().cloned().partition(|part| {
            matches!(
                part,
                Formula::Implies(_) | Formula::Quantified(entailer_logic::Quantifier::All, ..)
            )
        });
    let with = |consequence| Rule { consequence, ..rule.clone() };
    let plain = (!plain.is_empty()).then(|| with(conjoin(plain)));
    plain
        .into_iter()
        .chain(nested.into_iter().flat_map(|part| separate(Rule::of(with(part).always()))))
        .collect()
}
