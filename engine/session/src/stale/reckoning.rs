//! What became of each mention, one by one and in sum.

use std::collections::BTreeSet;

use entailer_datalog::{Database, Row, Value};
use entailer_facts::mention::{Cue, Lookup, Mention};
use entailer_logic::Name;
use entailer_report::{Coverage, Excuse, Outcome, Reckoning, Site};

use super::{Stale, receipts, rows};
use crate::Error;

impl Stale {
    /// Of the mentions on one line.
    pub fn reckon(
        &self,
        uri: &Name,
        line: u32,
        database: &Database,
    ) -> Result<Vec<Reckoning>, Error> {
        let all = |name| match &self.rules {
            Some(rules) => database.rows(database.relation(rules.program, name)?),
            None => Ok(Vec::new()),
        };
        let (tied, excused, said) = (all("tied")?, all("excused")?, all("said")?);
        let mentions = self.pages.get(uri).into_iter().flatten().enumerate();
        let mentions = mentions.filter(|(_, it)| (it.span.line..=it.span.end_line).contains(&line));
        let reckon = |(at, mention): (usize, &Mention)| {
            let (key, mut reckoning) = (rows::key(uri, at), looked_up(uri, mention));
            let Some(absence) = mention.absence() else { return reckoning };
            let ties = about(key, &tied).filter_map(|row| row.first()?.as_text());
            reckoning.ties = ties.map(|tie| receipts::words(tie, absence)).collect();
            if self.tie(uri, at).is_some() {
                reckoning.outcome = Outcome::Stale;
                return reckoning;
            }
            let cues = about(key, &excused).chain(about(key, &said)).filter_map(|row| {
                let [.., Value::Text(class), Value::Text(words)] = row else { return None };
                Some(Excuse { class: class.clone(), words: words.clone() })
            });
            reckoning.excuses = Vec::from_iter(BTreeSet::from_iter(cues));
            if !reckoning.excuses.is_empty() {
                reckoning.outcome = Outcome::Excused;
            }
            reckoning
        };
        Ok(mentions.map(reckon).collect())
    }

    pub fn count(&self, coverage: &mut Coverage) {
        for (uri, mentions) in &self.pages {
            for (at, mention) in mentions.iter().enumerate() {
                let tally = coverage.checks.entry(mention.kind.check()).or_default();
                *match mention.lookup {
                    Lookup::Unknown(_) => &mut tally.undecidable,
                    Lookup::Waived(_) => &mut tally.left_alone,
                    Lookup::Absent(_) if self.tie(uri, at).is_none() => &mut tally.left_alone,
                    Lookup::Found | Lookup::Used | Lookup::Absent(_) => &mut tally.compared,
                } += 1;
            }
        }
    }
}

/// As far as its lookup alone tells.
fn looked_up(uri: &Name, mention: &Mention) -> Reckoning {
    let (lookup, outcome) = match &mention.lookup {
        Lookup::Found => ("the tree has it", Outcome::Holds),
        Lookup::Used => ("the code has this word", Outcome::Holds),
        Lookup::Unknown(reason) => (&**reason, Outcome::Undecidable),
        Lookup::Waived(_) => ("nothing, since it would make no difference", Outcome::Excused),
        Lookup::Absent(absence) => (&*absence.why, Outcome::Untied),
    };
    let site = Site::new(uri.clone(), mention.span);
    let mut reckoning = Reckoning::new(
        site,
        mention.kind.check(),
        mention.name.to_string(),
        lookup.into(),
        outcome,
    );
    if let Lookup::Waived(Cue { class, words, .. }) = &mention.lookup {
        reckoning.excuses.push(Excuse { class: class.name().into(), words: words.clone() });
    }
    reckoning
}

/// The rest of each row that starts with this mention.
fn about(mention: i64, rows: &[Row]) -> impl Iterator<Item = &[Value]> {
    rows.iter().filter_map(move |row| row.strip_prefix(&[Value::Int(mention)]))
}
