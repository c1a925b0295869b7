//! What a run compared and what it did not, for a whole tree and for one line.

use entailer_logic::{Content, Grade, Name, Statement};
use entailer_report::{
    Check, CodeClaim, CodeStatus, Coverage, Details, Lack, ManifestEntry, Outcome, Reckoning,
    Tally, Target,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::source::Place;
use crate::{Error, Session, evidence, wording};

/// The most checks, and the most file endings, that are named in words.
const MOST_NAMED: usize = 6;

pub(crate) fn check_of(statement: &Statement) -> Check {
    let plain = if statement.grade == Grade::Stated { Check::Claims } else { Check::Prose };
    statement.check().and_then(|name| Check::named(name)).unwrap_or(plain)
}

/// Whether a file says it, and not in answer to another.
fn is_written(statement: &Statement) -> bool {
    statement.span.is_some()
        && statement.file().is_none()
        && !matches!(statement.content, Content::Condition(_))
}

/// The statements that readers took from ordinary text, and what answers them. The lines of claim
/// blocks are written to be compared, and may be millions.
struct Statements {
    places: Vec<Place>,
    /// By scope and symbol, how many use it.
    users: FxHashMap<(Name, Name), usize>,
}

impl Statements {
    fn of(session: &Session) -> Self {
        let sources = Vec::from_iter(session.catalog.sources());
        let is_read = |statement: &Statement| {
            check_of(statement) != Check::Claims
                && !matches!(statement.content, Content::Condition(_))
        };
        let places: Vec<_> =
            sources.par_iter().flat_map_iter(|it| it.places_where(is_read)).collect();
        let mut users = FxHashMap::default();
        places.iter().flat_map(symbols).for_each(|key| *users.entry(key).or_default() += 1);
        Self { places, users }
    }

    fn is_compared(&self, place: &Place) -> bool {
        check_of(place.statement()) == Check::Claims
            || symbols(place).iter().any(|key| self.users.get(key).is_some_and(|&users| users > 1))
    }
}

fn symbols(place: &Place) -> Vec<(Name, Name)> {
    let mut names = evidence::symbols(place);
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(|name| (place.statement().scope.clone(), name.clone())).collect()
}

impl Session {
    /// What became of each name and statement on a line.
    pub fn reckon(&self, uri: &Name, line: u32) -> Result<Vec<Reckoning>, Error> {
        let mut all = self.stale.reckon(uri, line, &self.database)?;
        self.add_verdicts_on_code(uri, line, &mut all);
        let statements = Statements::of(self);
        let is_here = |statement: &Statement| {
            is_written(statement)
                && statement.span.is_some_and(|it| (it.line..=it.end_line).contains(&line))
                && !check_of(statement).is_of_names()
        };
        for place in self.catalog.source(uri).into_iter().flat_map(|it| it.places_where(is_here)) {
            let (lookup, outcome) = match statements.is_compared(&place) {
                true => ("it was held against all else that is said of this", Outcome::Holds),
                false => {
                    ("no other page, manifest or source file speaks of this", Outcome::Undecidable)
                }
            };
            let (check, formula) = (check_of(place.statement()), wording::formal(&place));
            all.extend(
                place.site().map(|it| Reckoning::new(it, check, formula, lookup.into(), outcome)),
            );
        }
        all.sort_by(|a, b| a.site.cmp(&b.site));
        all.dedup();
        Ok(all)
    }

    /// The rules of resolution have the last word on a symbol, since its type may inherit it.
    fn add_verdicts_on_code(&self, uri: &Name, line: u32, all: &mut Vec<Reckoning>) {
        let mut details = Details::new(Target { tier: 0, uri: None });
        self.checks.iter().for_each(|check| check.describe(&mut details));
        let claims = details.code_claims.into_iter().flatten();
        for CodeClaim { site, text, status, why, .. } in
            claims.filter(|it| it.site.uri == *uri && it.site.line == line)
        {
            let outcome = match status {
                CodeStatus::Supported => Outcome::Holds,
                CodeStatus::Unverifiable => Outcome::Undecidable,
                CodeStatus::Contradicted => continue,
            };
            all.retain(|it| {
                it.outcome != Outcome::Stale
                    || !(site.column..site.end_column).contains(&it.site.column)
            });
            all.push(Reckoning::new(site, Check::DeadSymbol, text.replace('`', ""), why, outcome));
        }
    }

    pub(crate) fn coverage(&self, mut coverage: Coverage) -> Coverage {
        self.stale.count(&mut coverage);
        let statements = Statements::of(self);
        for place in statements.places.iter().filter(|place| is_written(place.statement())) {
            let check = check_of(place.statement());
            let tally = coverage.checks.entry(check).or_default();
            match statements.is_compared(place) {
                _ if check.is_of_names() => {}
                true => tally.compared += 1,
                false => tally.undecidable += 1,
            }
        }
        let is_a_claim = |it: &&Statement| is_written(it) && check_of(it) == Check::Claims;
        let claims =
            self.catalog.sources().flat_map(|it| &it.document.statements).filter(is_a_claim);
        coverage.checks.entry(Check::Claims).or_default().compared = claims.count();
        self.checks.iter().for_each(|check| check.count(&mut coverage));
        coverage
            .checks
            .retain(|check, tally| *check != Check::Claims || *tally != Tally::default());
        coverage
    }
}

/// The coverage in two or three lines.
pub(crate) fn words(coverage: &Coverage, manifest: &[ManifestEntry]) -> String {
    let sum = |part: fn(&Tally) -> usize| coverage.checks.values().map(part).sum::<usize>();
    let mut checks = Vec::from_iter(coverage.checks.iter().filter(|(_, it)| it.compared > 0));
    checks.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.compared));
    let by_check = listed(checks.iter().map(|(check, it)| format!("{} {check}", it.compared)));
    let files = manifest.iter().filter(|entry| entry.included).count();
    let mut text = format!(
        "Compared {} in {}",
        counted(sum(|it| it.compared), "statement"),
        counted(files, "file")
    );
    text += &by_check.map_or(".\n".to_owned(), |list| format!(": {list}.\n"));

    let others =
        [(sum(|it| it.left_alone), "left alone"), (sum(|it| it.undecidable), "undecidable")];
    let others =
        others.iter().filter(|(count, _)| *count > 0).map(|(count, how)| format!("{count} {how}"));
    text.extend(
        listed(others)
            .map(|list| format!("Not compared: {list}; `entailer why PATH:LINE` says why. ")),
    );
    text += "Finding no contradiction does not show that there is none.";

    let endings = coverage.unread.iter().map(|it| format!("{} {}", it.files, it.ending));
    text.extend(listed(endings).map(|list| format!("\nFiles not read: {list}.")));
    let lack = coverage.history.and_then(|it| it.lack);
    let lack = lack.filter(|it| matches!(it, Lack::Shallow | Lack::Partial));
    text.extend(lack.map(|it| format!("\nNot all of the history was there. {}", it.meaning())));
    text
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn listed(mut items: impl Iterator<Item = String>) -> Option<String> {
    let mut named = Vec::from_iter(items.by_ref().take(MOST_NAMED));
    named.extend(items.next().map(|_| "and others".to_owned()));
    (!named.is_empty()).then(|| named.join(", "))
}
