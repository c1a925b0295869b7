//! Answers that are worked out from many files, shared by all documents, and kept current.
//!
//! Most edits to a source file change no such answer. Working a few out again is far cheaper than
//! reading again each document that consulted the file.

use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use entailer_logic::Name;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3Default;

use crate::Workspace;
use crate::inquiry::Inquiry;
use crate::question::{Askers, Mark, Question};

/// What a rule can be applied to, and what it can give.
pub trait Subject: Hash + Send + Sync + 'static {}
pub trait Answer: Clone + PartialEq + Send + Sync + 'static {}

impl<T: Hash + Send + Sync + 'static> Subject for T {}
impl<T: Clone + PartialEq + Send + Sync + 'static> Answer for T {}

type Erased = Arc<dyn Any + Send + Sync>;

/// Applies the rule again, and gives the answer if it is not the one that is passed.
type Redo = Arc<dyn Fn(&mut Inquiry, &Erased) -> Option<Erased> + Send + Sync>;

struct Derivation {
    answer: Erased,
    questions: Box<[Question]>,
    redo: Redo,
}

#[derive(Default)]
pub struct Derivations(Mutex<State>);

#[derive(Default)]
struct State {
    all: FxHashMap<Question, Derivation>,
    askers: Askers<Question>,
    /// Those that are not yet among the askers. A tree that is never updated has no need of them.
    fresh: Vec<Question>,
}

impl Derivations {
    /// The key and the answer of `rule` for `subject`.
    pub fn get<S: Subject, A: Answer, R>(
        &self,
        workspace: &Workspace,
        subject: S,
        rule: R,
    ) -> (Question, A)
    where
        R: Fn(&mut Inquiry, &S) -> A + Send + Sync + 'static,
    {
        const { assert!(size_of::<R>() == 0, "all that a rule depends on belongs in its subject") };
        let mut hasher = Xxh3Default::new();
        (TypeId::of::<R>(), &subject).hash(&mut hasher);
        let key = Question(hasher.digest());
        let known = self.state().all.get(&key).map(|it| Arc::clone(&it.answer));
        if let Some(answer) = known.as_deref().and_then(<dyn Any + Send + Sync>::downcast_ref::<A>)
        {
            return (key, answer.clone());
        }
        let mut inquiry = Inquiry::new(workspace);
        let answer = rule(&mut inquiry, &subject);
        let redo = move |inquiry: &mut Inquiry, old: &Erased| {
            let new = rule(inquiry, &subject);
            (old.downcast_ref() != Some(&new)).then(|| Arc::new(new) as Erased)
        };
        let questions = inquiry.into_questions();
        let derivation =
            Derivation { answer: Arc::new(answer.clone()), questions, redo: Arc::new(redo) };
        let mut state = self.state();
        if state.all.insert(key, derivation).is_none() {
            state.fresh.push(key);
        }
        (key, answer)
    }

    /// Works out again what rests on `questions`, and adds to those each answer that now differs.
    /// `documents` are the askers that keep an answer alive.
    pub fn refresh(
        &self,
        workspace: &Workspace,
        questions: &mut FxHashSet<Question>,
        documents: &Askers<Name>,
    ) {
        let mut stale = self.state().resting_on(questions.iter(), documents);
        let mut outdated = Vec::new();
        // A rule may meet an answer that is yet to change. It is then applied again in the next round.
        while !stale.is_empty() {
            let redo = |(key, redo, old): (Question, Redo, Erased)| {
                let mut inquiry = Inquiry::new(workspace);
                (key, redo(&mut inquiry, &old), inquiry.into_questions())
            };
            let redone: Vec<_> = stale.into_par_iter().map(redo).collect();
            let (mut state, mut changed) = (self.state(), Vec::new());
            for (key, answer, questions) in redone {
                changed.extend(answer.is_some().then_some(key));
                outdated.extend(state.replace(key, answer, questions));
            }
            stale = state.resting_on(changed.iter(), documents);
            questions.extend(changed);
        }
        self.release(outdated.iter().flatten(), documents);
    }

    /// Drops each answer among `questions` that nothing rests on any more.
    pub fn release<'q>(
        &self,
        questions: impl Iterator<Item = &'q Question>,
        documents: &Askers<Name>,
    ) {
        let mut state = self.state();
        state.enrol(documents);
        questions.for_each(|question| state.release(question, documents));
    }

    /// Each answer's key, and what it rests on.
    pub fn into_marks(self) -> impl Iterator<Item = (Mark, Box<[Mark]>)> {
        let all = self.0.into_inner().unwrap_or_else(PoisonError::into_inner).all;
        all.into_iter()
            .map(|(key, it)| (key.mark(), it.questions.iter().map(|it| it.mark()).collect()))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn enrol(&mut self, documents: &Askers<Name>) {
        let fresh = std::mem::take(&mut self.fresh);
        let asked = fresh.iter().filter_map(|key| Some((key, &*self.all.get(key)?.questions)));
        self.askers.add(asked);
        fresh.into_iter().for_each(|key| self.release(&key, documents));
    }

    fn release(&mut self, key: &Question, documents: &Askers<Name>) {
        if self.all.contains_key(key)
            && !documents.is_asked(*key)
            && !self.askers.is_asked(*key)
            && let Some(derivation) = self.all.remove(key)
        {
            self.askers.replace(key, &derivation.questions, &[]);
            derivation.questions.iter().for_each(|question| self.release(question, documents));
        }
    }

    fn resting_on<'q>(
        &mut self,
        questions: impl Iterator<Item = &'q Question>,
        documents: &Askers<Name>,
    ) -> Vec<(Question, Redo, Erased)> {
        self.enrol(documents);
        let keys: FxHashSet<&Question> =
            questions.flat_map(|question| self.askers.of(*question)).collect();
        let stale = keys.into_iter().filter_map(|key| self.all.get_key_value(key));
        stale.map(|(key, it)| (*key, Arc::clone(&it.redo), Arc::clone(&it.answer))).collect()
    }

    /// Returns the questions that it rested on before, if they were others.
    fn replace(
        &mut self,
        key: Question,
        answer: Option<Erased>,
        questions: Box<[Question]>,
    ) -> Option<Box<[Question]>> {
        let derivation = self.all.get_mut(&key)?;
        if let Some(answer) = answer {
            derivation.answer = answer;
        }
        (derivation.questions != questions).then(|| {
            self.askers.replace(&key, &derivation.questions, &questions);
            std::mem::replace(&mut derivation.questions, questions)
        })
    }
}
