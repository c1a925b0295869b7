//! Stale names. `stale.dl` decides them, and only those become claims for the rest of the session.

mod receipts;
mod reckoning;
mod rows;

use std::collections::BTreeSet;

use entailer_datalog::{Database, Program, Relation, Source, Value};
use entailer_facts::Changes;
use entailer_facts::mention::Mention;
use entailer_logic::Name;
use rustc_hash::FxHashMap;

use self::rows::Input;
use crate::Error;

const RULES: Source = Source::new("stale.dl", include_str!("stale.dl"));

#[derive(Default)]
pub(crate) struct Stale {
    /// Installed for the first name that is absent.
    rules: Option<Rules>,
    pages: FxHashMap<Name, Box<[Mention]>>,
    /// The rows of `stale`: each mention with a tie that nothing excuses.
    stale: BTreeSet<(i64, Name)>,
}

struct Rules {
    program: Program,
    inputs: FxHashMap<&'static str, Relation>,
    stale: Relation,
}

impl Rules {
    fn install(database: &mut Database) -> Result<Self, Error> {
        let program = database.install(&[RULES], &[])?;
        let stale = database.relation(program, "stale")?;
        database.subscribe(stale);
        Ok(Self { program, inputs: FxHashMap::default(), stale })
    }

    fn feed(&mut self, database: &mut Database, rows: &[Input], by: isize) -> Result<(), Error> {
        for (name, row) in rows {
            if !self.inputs.contains_key(name) {
                self.inputs.insert(name, database.relation(self.program, name)?);
            }
            database.update(self.inputs[name], row, by)?;
        }
        Ok(())
    }
}

impl Stale {
    /// Takes the mentions out of `changes`, and puts in what the stale ones claim. No rule joins
    /// two files, so no other file is affected.
    pub fn revise(&mut self, changes: &mut Changes, database: &mut Database) -> Result<(), Error> {
        for (uri, facts) in changes.iter_mut() {
            let new = facts.as_mut().map(|it| std::mem::take(&mut it.mentions)).unwrap_or_default();
            let old = self.pages.remove(uri).unwrap_or_default();
            let (went, came) = (rows::of(uri, &old), rows::of(uri, &new));
            if went != came {
                let rules = match &mut self.rules {
                    Some(rules) => rules,
                    none => none.insert(Rules::install(database)?),
                };
                rules.feed(database, &went, -1)?;
                rules.feed(database, &came, 1)?;
            }
            self.pages.extend((!new.is_empty()).then(|| (uri.clone(), new.into())));
        }
        let Some(rules) = &self.rules else { return Ok(()) };
        database.commit()?;
        for (row, sign) in database.changes(rules.stale) {
            if let [Value::Int(mention), Value::Text(tie)] = &row[..] {
                let row = (*mention, tie.clone());
                if sign > 0 {
                    self.stale.insert(row)
                } else {
                    self.stale.remove(&row)
                };
            }
        }
        for (uri, facts) in changes.iter_mut().filter_map(|(uri, it)| Some((&*uri, it.as_mut()?))) {
            let mentions = self.pages.get(uri).map_or(&[][..], |it| it).iter().enumerate();
            receipts::add(mentions.map(|(at, it)| (it, self.tie(uri, at))), facts);
        }
        Ok(())
    }

    /// A tie by which the mention at this position is stale.
    fn tie(&self, uri: &Name, at: usize) -> Option<&Name> {
        let key = rows::key(uri, at);
        self.stale.range((key, Name::default())..).next().filter(|it| it.0 == key).map(|it| &it.1)
    }
}
