//! Puts a plan's questions, and hands over each lock as soon as it has gained an entry.

use std::collections::{BTreeSet, VecDeque};

use entailer_adapters::lock::{self, Alias, Classification, Status, unplaced};
use entailer_logic::Name;

use super::entry;
use super::groups::{Group, Member};
use super::locks::{weigh, weigh_translation};
use super::plan::{self, Batch, Plan};
use crate::dictionary::Dictionary;
use crate::proposal::Genre;
use crate::sampling::Translated;
use crate::{Error, Failure, Prompt, Translator};
use rayon::prelude::*;

/// Formulas are processed recursively, to a depth that the parser limits.
const STACK_BYTES: usize = 32 << 20;
/// After this many texts in a row have failed, the endpoint is taken to be down.
const MOST_FAILURES_IN_A_ROW: usize = 3;

pub enum Event<'a> {
    /// A lock is to be saved with this text.
    Changed { uri: &'a str, text: &'a str },
    /// What became of the text at a place.
    Done { place: &'a str, outcome: &'a str },
}

#[derive(Debug, Default)]
pub struct Tally {
    pub accepted: usize,
    pub abstained: usize,
    pub without_claim: usize,
    /// The last reason why a question was left open, if any was.
    pub failure: Option<Failure>,
}

struct Run<'a, E> {
    plan: &'a mut Plan,
    translator: &'a Translator,
    tell: &'a mut dyn FnMut(Event) -> Result<(), E>,
    tally: Tally,
    failures_in_a_row: usize,
}

/// Why a run ends early.
enum Stop<E> {
    Endpoint,
    Caller(E),
}

impl Plan {
    /// It fails only if `tell` does.
    pub fn run<E: From<Error>>(
        &mut self,
        translator: &Translator,
        tell: &mut dyn FnMut(Event) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let mut run =
            Run { plan: self, translator, tell, tally: Tally::default(), failures_in_a_row: 0 };
        match run.roles().and_then(|()| run.sentences()).and_then(|()| run.synonyms()) {
            Ok(()) | Err(Stop::Endpoint) => Ok(run.tally),
            Err(Stop::Caller(error)) => Err(error),
        }
    }
}

impl<E: From<Error>> Run<'_, E> {
    fn roles(&mut self) -> Result<(), Stop<E>> {
        for at in self.plan.positions() {
            let source = &self.plan.sources[at];
            let (uri, (lock, file)) = (source.uri.clone(), self.plan.locks.place(source));
            if let Some((key, prompt)) = self.plan.open_role(source) {
                let outcome = self.classify(&lock, &file, key, &prompt);
                self.conclude(&uri, outcome)?;
            }
        }
        Ok(())
    }

    /// In each round, several groups have their next sentence translated. So a sentence is offered
    /// the symbols of all those before it in its group.
    fn sentences(&mut self) -> Result<(), Stop<E>> {
        let (mut dictionaries, translator) = (self.plan.dictionaries(true), self.translator);
        let groups = self.plan.groups_to_send().map_err(|error| Stop::Caller(error.into()))?;
        let mut queue = VecDeque::from_iter(groups.iter().map(|it| (it, 0)));
        while !queue.is_empty() {
            let round = Vec::from_iter(queue.drain(..translator.settings.jobs.min(queue.len())));
            let ask = |&(group, at): &(&Group, usize)| {
                let Member { source, excerpt } = &group.open[at];
                let (surroundings, others) = (plan::surroundings(excerpt), group.others(excerpt));
                let known = &dictionaries[&self.plan.sources[*source].scope];
                let brief =
                    translator.brief(Genre::Sentence, [&excerpt.text, &surroundings], known);
                translator.translate(&brief, |known| Prompt::sentence(excerpt, &others, known))
            };
            let mut answers = Vec::from_iter(round.iter().zip(in_parallel(&round, ask)));
            // A failure may end the run, and must not take an answer with it.
            answers.sort_by_key(|it| it.1.is_err());
            for (&(group, at), answer) in answers {
                let member = &group.open[at];
                let source = &self.plan.sources[member.source];
                let (place, known) = (
                    format!("{}:{}", source.uri, member.excerpt.span.line),
                    dictionaries.entry(source.scope.clone()),
                );
                let outcome = answer.map(|it| self.enter(member, it, known.or_default()));
                self.conclude(&place, outcome)?;
            }
            let unfinished =
                round.into_iter().rev().filter(|(group, at)| at + 1 < group.open.len());
            unfinished.for_each(|(group, at)| queue.push_front((group, at + 1)));
        }
        // A sentence that several files have was sent once.
        self.plan.positions().into_iter().for_each(|it| self.plan.follow_moves(it));
        Ok(())
    }

    fn stamp(&self) -> (Name, Name) {
        let (model, settings) = self.translator.stamp();
        (model.into(), settings.into())
    }

    fn classify(
        &mut self,
        lock: &Name,
        file: &Name,
        key: Name,
        prompt: &Prompt,
    ) -> Result<String, Failure> {
        let ((role, agreement), (model, settings)) =
            (self.translator.classify(prompt)?, self.stamp());
        let mut status = Status::Abstained;
        weigh(&mut status, agreement, self.translator.settings.threshold);
        let (file, note) = (file.clone(), None);
        let entry = Classification {
            file,
            key,
            role: unplaced(role.into()),
            status,
            note,
            model,
            settings,
            agreement,
        };
        self.plan.locks.edit(lock).documents.push(entry);
        Ok(if status == Status::Accepted {
            format!("its role is {role}")
        } else {
            "its role is unclear".into()
        })
    }

    fn enter(
        &mut self,
        Member { source, excerpt }: &Member,
        translated: Translated,
        known: &mut Dictionary,
    ) -> String {
        let (lock, file) = self.plan.locks.place(&self.plan.sources[*source]);
        let mut entry = entry::sampled(entry::blank(&file, excerpt, self.stamp()), translated);
        weigh_translation(&mut entry, self.translator.settings.threshold);
        plan::learn(&entry, known);
        let formulas = Vec::from_iter(entry.claims.iter().map(|claim| claim.formula.to_string()));
        let (count, outcome) = match (entry.status, &entry.reason) {
            (Status::NoClaim, _) => (&mut self.tally.without_claim, "no claim".to_owned()),
            (_, Some(reason)) => (&mut self.tally.abstained, format!("abstained: {reason}")),
            (_, None) => (&mut self.tally.accepted, formulas.join("; ")),
        };
        *count += 1;
        self.plan.locks.edit(&lock).sentences.push(entry);
        outcome
    }

    fn synonyms(&mut self) -> Result<(), Stop<E>> {
        let batches = self.plan.batches();
        for batch in &batches {
            if self.plan.is_open(batch) {
                let outcome = self.compare(batch);
                self.conclude("synonyms", outcome)?;
            }
        }
        if self.plan.selected().count() == self.plan.sources.len() {
            let keys = BTreeSet::from_iter(batches.iter().map(|batch| &batch.key));
            self.plan
                .locks
                .iter_mut()
                .for_each(|(_, it)| it.compared.retain(|key| keys.contains(key)));
        }
        if self.tally.failure.is_none() {
            self.plan.locks.drop_old_aliases();
        }
        self.save()
    }

    fn compare(&mut self, batch: &Batch) -> Result<String, Failure> {
        let pairs = self.translator.synonyms(&batch.symbols, &batch.prompt())?;
        let (source, (model, settings)) = (&self.plan.sources[batch.source], self.stamp());
        let (scope, (uri, file)) = (source.scope.clone(), self.plan.locks.place(source));
        let (lock, mut found) = (self.plan.locks.edit(&uri), Vec::new());
        lock.compared.insert(batch.key.clone());
        for (names, agreement) in pairs {
            let key = lock::key([&*scope, &names[0], &names[1]]);
            if lock.aliases.iter().any(|alias| alias.key == key) {
                continue;
            }
            let mut status = Status::Abstained;
            weigh(&mut status, agreement, self.translator.settings.threshold);
            found.extend((status == Status::Accepted).then(|| names.join(" = ")));
            let (file, model, settings) = (file.clone(), model.clone(), settings.clone());
            let names = unplaced(names);
            lock.aliases.push(Alias {
                file,
                key,
                names,
                status,
                note: None,
                model,
                settings,
                agreement,
            });
        }
        let found = if found.is_empty() { "none".to_owned() } else { found.join(", ") };
        Ok(format!("{found} among {} symbols", batch.symbols.len()))
    }

    fn conclude(&mut self, place: &str, outcome: Result<String, Failure>) -> Result<(), Stop<E>> {
        // A refresh that gets no answer must leave the lock as it was.
        if outcome.is_ok() {
            self.save()?;
        }
        self.failures_in_a_row = if outcome.is_ok() { 0 } else { self.failures_in_a_row + 1 };
        let is_hopeless = matches!(outcome, Err(Failure::Refused(_)))
            || self.failures_in_a_row == MOST_FAILURES_IN_A_ROW;
        let outcome = outcome
            .unwrap_or_else(|failure| format!("left open: {}", self.tally.failure.insert(failure)));
        if is_hopeless {
            return Err(Stop::Endpoint);
        }
        (self.tell)(Event::Done { place, outcome: &outcome }).map_err(Stop::Caller)
    }

    fn save(&mut self) -> Result<(), Stop<E>> {
        let changes = self.plan.take_changes().map_err(|error| Stop::Caller(error.into()))?;
        let save = |(uri, text): &(Name, String)| (self.tell)(Event::Changed { uri, text });
        changes.iter().try_for_each(save).map_err(Stop::Caller)
    }
}

/// Each on a thread of its own, since the work is waiting for a server.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(items.len()).stack_size(STACK_BYTES).build();
    match pool {
        Ok(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        Err(_) => items.iter().map(work).collect(),
    }
}
