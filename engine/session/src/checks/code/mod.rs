//! Claims about code. The rules resolve the names and reach the verdicts; this keeps them fed.

mod rows;
mod wording;

use std::collections::{BTreeMap, BTreeSet};

use entailer_datalog::{Database, Program, Relation, Source, Value};
use entailer_facts::Changes;
use entailer_facts::code::{CodeFacts, Unread};
use entailer_logic::Name;
use entailer_report::{Case, CodeClaim, CodeStatus, Coverage, Details};
use rustc_hash::{FxHashMap, FxHashSet};

use self::wording::{Judged, Outcome};
use super::{Check, Context};
use crate::Error;

const RULES: [Source; 2] = [
    Source::new("resolution.dl", include_str!("resolution.dl")),
    Source::new("verdicts.dl", include_str!("verdicts.dl")),
];

#[derive(Default)]
pub(super) struct Code {
    /// Installed for the first claim.
    rules: Option<Rules>,
    documents: BTreeMap<Name, Document>,
    /// By claim.
    outcomes: FxHashMap<i64, Outcome>,
}

struct Document {
    code: CodeFacts,
    verdicts: Vec<CodeClaim>,
    cases: Vec<Case>,
}

struct Rules {
    program: Program,
    inputs: FxHashMap<&'static str, Relation>,
    verdict: Relation,
    ground: Relation,
}

impl Rules {
    fn install(database: &mut Database) -> Result<Self, Error> {
        let program = database.install(&RULES, &[])?;
        let verdict = database.relation(program, "verdict")?;
        let ground = database.relation(program, "ground")?;
        database.subscribe(verdict);
        database.subscribe(ground);
        Ok(Self { program, inputs: FxHashMap::default(), verdict, ground })
    }
}

impl Code {
    fn verdicts(&self) -> impl Iterator<Item = &CodeClaim> {
        self.documents.values().flat_map(|document| &document.verdicts)
    }

    /// Documents that need the same fact each add to its weight.
    fn feed(&mut self, database: &mut Database, code: &CodeFacts, by: isize) -> Result<(), Error> {
        for (name, row) in rows::of(code) {
            let rules = match &mut self.rules {
                Some(rules) => rules,
                none => none.insert(Rules::install(database)?),
            };
            if !rules.inputs.contains_key(name) {
                rules.inputs.insert(name, database.relation(rules.program, name)?);
            }
            database.update(rules.inputs[name], &row, by)?;
        }
        Ok(())
    }

    /// Takes in what the rules derived, and returns the claims that it is about.
    fn absorb(&mut self, database: &mut Database) -> FxHashSet<i64> {
        let mut touched = FxHashSet::default();
        let Some(rules) = &self.rules else { return touched };
        let changes = [database.changes(rules.verdict), database.changes(rules.ground)];
        for (row, sign) in changes.into_iter().flatten() {
            let [Value::Int(claim), rest @ ..] = &row[..] else { continue };
            let outcome = self.outcomes.entry(*claim).or_default();
            outcome.update(rest, sign > 0);
            if outcome.is_empty() {
                self.outcomes.remove(claim);
            }
            touched.insert(*claim);
        }
        touched
    }
}

impl Check for Code {
    fn revise(&mut self, changes: &Changes, context: &mut Context) -> Result<(), Error> {
        let database = &mut *context.database;
        let mut edited = BTreeSet::new();
        for (uri, facts) in changes {
            let new = facts.as_ref().map(|facts| &facts.code);
            let new = new.filter(|code| **code != CodeFacts::default());
            if new == self.documents.get(uri).map(|document| &document.code) {
                continue;
            }
            if let Some(old) = self.documents.remove(uri) {
                self.feed(database, &old.code, -1)?;
            }
            if let Some(code) = new.cloned() {
                self.feed(database, &code, 1)?;
                let document = Document { code, verdicts: Vec::new(), cases: Vec::new() };
                self.documents.insert(uri.clone(), document);
            }
            edited.insert(uri);
        }
        if edited.is_empty() {
            return Ok(());
        }
        database.commit()?;
        let touched = self.absorb(database);
        for (uri, document) in &mut self.documents {
            let mut claims = document.code.claims.iter();
            if edited.contains(uri) || claims.any(|it| touched.contains(&rows::key(it.id))) {
                let judged = Judged::all(uri, &document.code, &self.outcomes);
                document.cases = wording::cases(&judged, context.options.floor());
                document.verdicts = judged.into_iter().map(|judged| judged.verdict).collect();
            }
        }
        Ok(())
    }

    fn cases(&self) -> Vec<&Case> {
        self.documents.values().flat_map(|document| &document.cases).collect()
    }

    fn count(&self, coverage: &mut Coverage) {
        let tally = coverage.checks.entry(entailer_report::Check::Claims).or_default();

        // That a name exists is counted with its mention.
        for Document { code, verdicts, .. } in self.documents.values() {
            let all = code.claims.iter().zip(verdicts);
            for (_, verdict) in all.filter(|(it, _)| code.is_vouched || it.predicate.is_some()) {
                *match verdict.status {
                    CodeStatus::Unverifiable => &mut tally.undecidable,
                    CodeStatus::Supported | CodeStatus::Contradicted => &mut tally.compared,
                } += 1;
            }
        }
    }

    fn describe(&self, details: &mut Details) {
        if self.verdicts().next().is_some() || self.documents.values().any(|it| it.code.is_vouched)
        {
            details.code_claims = Some(self.verdicts().cloned().collect());
        }
        let unread: BTreeSet<_> = self.documents.values().flat_map(|it| &it.code.unread).collect();
        details.notes.extend(unread.into_iter().map(|Unread { uri, reason, is_whole }| {
            format!("{uri} is {}unread: {reason}", if *is_whole { "" } else { "partly " })
        }));
    }
}
