//! Contradictions between ordinary sentences.
//!
//! ```text
//! assertions ─▶ prose.dl ─▶ candidates ─▶ alignment ─▶ receipts ─▶ kernel
//!               alias edges               word by word  formulas
//! ```

mod alignment;
mod opposition;
mod receipts;
mod rows;
mod scopes;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use entailer_datalog::{Database, Program, Source, Value};
use entailer_facts::Changes;
use entailer_facts::assertion::{Assertion, ProseFacts, Said};
use entailer_logic::Name;
use entailer_report::Case;
use entailer_verifier::Outcome;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::alignment::Vocabulary;
use self::receipts::Conflict;
pub use self::scopes::Acquittals;
use self::scopes::Scopes;
use super::{Check, Context};
use crate::Error;
use entailer_report::Coverage;

const RULES: Source = Source::new("prose.dl", include_str!("prose.dl"));

/// What a commit has in flight takes more memory than what it leaves.
const ASSERTIONS_PER_COMMIT: usize = 20_000;

/// An assertion in a scope, wherever it is made.
type Id = i64;
/// A page, and a position among what it says.
type Places = BTreeMap<(Name, usize), Arc<ProseFacts>>;

#[derive(Default)]
pub(super) struct Prose {
    program: Option<Program>,
    scopes: Scopes,
    assertions: FxHashMap<Id, Places>,
    /// The words whose kin the dataflow has been told.
    known: FxHashSet<Name>,
    vocabulary: Vocabulary,
    candidates: FxHashSet<[Id; 2]>,
    conflicts: BTreeMap<[Id; 2], Conflict>,
    cases: Vec<Case>,
}

impl Prose {
    fn program(&mut self, database: &mut Database) -> Result<Program, Error> {
        if let Some(program) = self.program {
            return Ok(program);
        }
        let program = database.install(&[RULES], &[])?;
        for name in ["alias", "candidate"] {
            database.subscribe(database.relation(program, name)?);
        }
        Ok(*self.program.insert(program))
    }

    /// Adds or removes a page's assertions.
    fn weigh(
        &mut self,
        uri: &Name,
        page: &Arc<ProseFacts>,
        weight: isize,
        database: &mut Database,
    ) -> Result<(), Error> {
        let program = self.program(database)?;
        for (at, Said { assertion, .. }) in page.said.iter().enumerate() {
            let id = rows::id(&page.scope, assertion);
            let places = self.assertions.entry(id).or_default();
            let was_made = !places.is_empty();
            match weight > 0 {
                true => places.insert((uri.clone(), at), Arc::clone(page)),
                false => places.remove(&(uri.clone(), at)),
            };
            if places.is_empty() {
                self.assertions.remove(&id);
            } else if was_made {
                continue;
            }
            self.vocabulary.define(&page.scope, id, assertion, weight > 0);
            let new = assertion.words.iter().filter(|it| self.known.insert(it.lemma.clone()));
            let kin = Vec::from_iter(new.flat_map(rows::of_word)).into_iter().map(|it| (it, 1));
            for ((name, row), weight) in
                rows::of(id, &page.scope, assertion).into_iter().map(|it| (it, weight)).chain(kin)
            {
                database.update(database.relation(program, name)?, &row, weight)?;
            }
        }
        Ok(())
    }

    /// Takes in what the dataflow has derived. Returns the candidates that are new.
    fn absorb(&mut self, database: &mut Database) -> Result<Vec<[Id; 2]>, Error> {
        let program = self.program(database)?;
        database.commit()?;
        for (row, _) in database.changes(database.relation(program, "alias")?) {
            if let [Value::Int(word), Value::Int(other), Value::Text(how)] = &row[..] {
                self.vocabulary.link(*word, *other, how);
            }
        }
        let mut new = Vec::new();
        for (row, weight) in database.changes(database.relation(program, "candidate")?) {
            let [Value::Int(a), Value::Int(b)] = row[..] else { continue };
            if weight > 0 {
                self.candidates.insert([a, b]);
                new.push([a, b]);
            } else {
                self.candidates.remove(&[a, b]);
                self.conflicts.remove(&[a, b]);
            }
        }
        Ok(new)
    }

    fn assertion(&self, id: Id) -> Option<(&Name, &Assertion)> {
        let ((_, at), page) = self.assertions.get(&id)?.first_key_value()?;
        Some((&page.scope, &page.said[*at].assertion))
    }

    fn align(&self, [a, b]: [Id; 2]) -> Option<Conflict> {
        let ((scope, a), (_, b)) = (self.assertion(a)?, self.assertion(b)?);
        opposition::between(a, b, &self.vocabulary.within(scope))
    }

    /// By scope, how many of its sentences' assertions met another.
    fn compared(&self) -> FxHashMap<&Name, usize> {
        let mut counts = FxHashMap::default();
        let paired = FxHashSet::from_iter(self.candidates.iter().flatten());
        for places in paired.into_iter().filter_map(|id| self.assertions.get(id)) {
            places.values().for_each(|page| *counts.entry(&page.scope).or_default() += 1);
        }
        counts
    }

    /// One for each set of sentences, however many of their assertions conflict.
    fn gather(&self) -> Vec<Case> {
        let said = |id: &Id| {
            let places = self.assertions.get(id).into_iter().flatten();
            Vec::from_iter(places.map(|((uri, at), page)| (uri, &page.said[*at])))
        };
        let all = self.conflicts.iter().filter_map(|(ids, it)| it.case(ids.each_ref().map(said)));
        let mut by_fingerprint = BTreeMap::<String, Case>::new();
        for case in all {
            let first = by_fingerprint
                .entry(case.finding.fingerprint.clone())
                .or_insert_with(|| case.clone());
            first.finding.sites.extend(case.finding.sites);
            first.finding.sites.sort();
            first.finding.sites.dedup();
            first.finding.location = first.finding.sites[0].clone();
        }
        let mut seen = BTreeSet::new();
        let is_new = |case: &Case| {
            seen.insert(Vec::from_iter(
                case.finding.sites.iter().map(|it| (it.uri.clone(), it.span())),
            ))
        };
        by_fingerprint.into_values().filter(is_new).collect()
    }
}

impl Check for Prose {
    fn revise(&mut self, changes: &Changes, context: &mut Context) -> Result<(), Error> {
        let steps = self.scopes.revise(changes, context.acquittals);
        let (mut open, mut pending) = (Vec::new(), 0);
        for of_one_scope in steps.chunk_by(|a, b| a.1.scope == b.1.scope) {
            if pending > ASSERTIONS_PER_COMMIT {
                open.extend(self.absorb(context.database)?);
                pending = 0;
            }
            for (uri, page, weight) in of_one_scope {
                self.weigh(uri, page, *weight, context.database)?;
                pending += page.said.len();
            }
        }
        if steps.is_empty() {
            return Ok(());
        }
        open.extend(self.absorb(context.database)?);
        open.retain(|it| self.candidates.contains(it));
        let redefined = self.vocabulary.take_changes();
        if !redefined.is_empty() {
            let is_affected =
                |ids: &[Id; 2]| self.assertion(ids[0]).is_some_and(|it| redefined.contains(it.0));
            open.retain(|it| !is_affected(it));
            open.extend(self.candidates.iter().copied().filter(is_affected));
            open.iter().for_each(|ids| drop(self.conflicts.remove(ids)));
        }
        let aligned: Vec<_> =
            open.into_par_iter().filter_map(|ids| Some((ids, self.align(ids)?))).collect();
        *context.solves += aligned.len() as u64;
        let is_refuted = |(_, conflict): &([Id; 2], Conflict)| {
            matches!(context.verifier.decide(&conflict.formulas()), Ok(Outcome::Unsat(_)))
        };
        self.conflicts.extend(aligned.into_iter().filter(is_refuted));
        self.cases = self.gather();
        Ok(())
    }

    fn cases(&self) -> Vec<&Case> {
        self.cases.iter().collect()
    }

    fn count(&self, coverage: &mut Coverage) {
        for (said, compared) in self.scopes.counts(&self.compared()) {
            let tally = coverage.checks.entry(entailer_report::Check::Prose).or_default();
            tally.compared += compared;
            tally.undecidable += said - compared;
        }
    }

    fn acquit(&self, acquittals: &mut Acquittals) {
        let sites = self.cases.iter().flat_map(|it| &it.finding.sites);
        self.scopes.acquit(sites.map(|it| &it.uri), &self.compared(), acquittals);
    }
}
