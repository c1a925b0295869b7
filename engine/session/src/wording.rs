//! An issue as a finding: where it is, what it rests on, and how to say it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use entailer_logic::{Content, Digest, Grade, Name, Problem, Stale, Statement, digest_of};
use entailer_report::{Check, Finding, FindingName, Severity, Site};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::Catalog;
use crate::coverage::check_of;
use crate::evidence;
use crate::issue::Issue;
use crate::source::{Place, Source};

/// The most formulas in a signature, and the most glosses in a finding's notes.
const MOST_LISTED: usize = 12;

/// `None` for an issue that is no fault.
pub(crate) fn finding(issue: &Issue, catalog: &Catalog, floor: Grade) -> Option<Finding> {
    use FindingName::{
        Contradiction, DeadRule, DoesNotFollow, IrLint, MalformedClaim, RuleClash, Undecided,
    };
    let mut claims = issue.claims();
    let (name, severity, why) = match issue {
        Issue::Follows { .. } => return None,
        Issue::RuledOut { question, reasons } if catalog.is_condition(*question) => {
            // The rules that share this condition are no part of the fault, unless none is a reason.
            claims.clone_from(reasons);
            if own_rules(catalog, *question, reasons) == 0 {
                claims.extend(rules_of(catalog, *question));
            }
            let why = if own_rules(catalog, *question, reasons) > 1 {
                "these rules cannot all be met by anything that they apply to"
            } else {
                "a rule's condition can never hold, given these statements"
            };
            (DeadRule, Severity::Major, why.to_owned())
        }
        Issue::Conflict { .. } | Issue::RuledOut { .. } => {
            let why = both_sides(catalog, &claims);
            (
                Contradiction,
                Severity::Blocker,
                why.unwrap_or_else(|| contradiction(catalog, &claims)),
            )
        }
        Issue::DoesNotFollow { .. } => {
            (DoesNotFollow, Severity::Blocker, "this does not follow from the other claims".into())
        }
        Issue::Clash { situation, .. } => {
            (RuleClash, Severity::Minor, format!("these rules clash whenever {situation}"))
        }
        Issue::Mixed { claim, message, .. } if catalog.grade(*claim) == Some(Grade::Model) => {
            (IrLint, Severity::Minor, format!("a model's formula was set aside: {message}"))
        }
        Issue::Mixed { message, .. } => (MalformedClaim, Severity::Blocker, message.clone()),
        Issue::Undecided { reason, .. } => {
            (Undecided, Severity::Minor, format!("no verdict was reached: {reason}"))
        }
    };
    let is_advice = name != MalformedClaim && claims.iter().any(|&claim| catalog.is_advice(claim));
    let severity = if is_advice { severity.max(Severity::Minor) } else { severity };

    let mut places: Vec<&Place> = claims.iter().flat_map(|&claim| catalog.places(claim)).collect();
    // What answers a claim is seldom what needs to change.
    places.sort_by_cached_key(|place| (place.statement().file().is_some(), place.position()));
    let mut sites: Vec<Site> = places.iter().filter_map(|place| noted_site(place)).collect();
    sites.dedup();
    let location = match issue {
        Issue::Mixed { claim, .. } => noted_site(catalog.first_place(*claim)?)?,
        _ => sites.first()?.clone(),
    };
    let identity = Digest::default().with_set(claims.iter().copied());
    let mut finding =
        Finding::new(name, severity, identity, why, location).of_check(check(&places));
    finding.sites = sites;
    finding.at_fault = at_fault(catalog, &claims);
    finding.help = places.iter().find_map(|place| place.statement().fix()).map(Name::to_string);
    finding.add_fixes(places.iter().filter_map(|place| place.fix()));
    finding.signature = signature(&places);
    finding.notes = notes(catalog, &places);
    if let Issue::RuledOut { question, .. } = issue
        && let (DeadRule, Some(place)) = (name, catalog.first_place(*question))
    {
        finding.notes.insert(0, format!("impossible: {}", formal(place)));
    }
    let grades = FxHashMap::from_iter(claims.iter().map(|&claim| (claim, catalog.grade(claim))));
    let grade_of = |place: &&Place| grades[&place.id()].unwrap_or(place.statement().grade);
    let (grade, weakest) = Grade::weakest(&places, grade_of)?;
    Some(finding.graded(grade, catalog.first_place(weakest.id())?.site(), floor))
}

/// That of the most particular reader. A bound that a default breaks is a fault of the default.
fn check(places: &[&Place]) -> Check {
    places.iter().map(|place| check_of(place.statement())).min().unwrap_or(Check::Claims)
}

/// Where code, a manifest or the tree itself answers a claim, it is the claim that is wrong.
fn at_fault(catalog: &Catalog, claims: &[Digest]) -> Vec<Name> {
    let is_an_answer = |place: &Place| {
        let statement = place.statement();
        let is_elsewhere = statement.span.is_none() || statement.file().is_some();
        is_elsewhere && statement.content.formula().is_some()
    };
    let (answers, said): (Vec<&[Place]>, Vec<_>) =
        claims.iter().map(|&it| catalog.places(it)).partition(|it| it.iter().any(is_an_answer));
    let files = said.into_iter().flatten().filter(|_| !answers.is_empty()).map(Place::uri);
    Vec::from_iter(BTreeSet::from_iter(files))
}

fn rules_of(catalog: &Catalog, condition: Digest) -> FxHashSet<Digest> {
    catalog.places(condition).iter().filter_map(Place::rule).map(|rule| rule.id()).collect()
}

/// How many of `reasons` are rules with this very condition.
pub(crate) fn own_rules(catalog: &Catalog, condition: Digest, reasons: &[Digest]) -> usize {
    let rules = rules_of(catalog, condition);
    reasons.iter().filter(|reason| rules.contains(reason)).count()
}

/// "README.md offers Python 3.8, but pyproject.toml requires 3.10", if each side has a gist.
fn both_sides(catalog: &Catalog, claims: &[Digest]) -> Option<String> {
    let side = |&claim: &Digest| {
        let worded = catalog.places(claim).iter().filter(|p| p.statement().gist().is_some());
        worded.min_by_key(|place| (Reverse(place.statement().grade), place.position()))
    };
    let [first, second] = claims else { return None };
    let mut sides = [side(first)?, side(second)?];
    // The side that is likelier to be wrong comes first.
    sides.sort_by_key(|place| (place.statement().grade, place.position()));
    let [a, b] = sides.map(|place| (place.uri(), place.statement().gist()));
    Some(match a.0 == b.0 {
        true => format!("{} {}, but {}", a.0, a.1?, b.1?),
        false => format!("{} {}, but {} {}", a.0, a.1?, b.0, b.1?),
    })
}

fn contradiction(catalog: &Catalog, claims: &[Digest]) -> String {
    let statements = claims.iter().filter_map(|&id| catalog.first_place(id)).map(Place::statement);
    let is_looked_up =
        |it: &&Statement| it.file().is_some() && it.check().is_none() && it.gist().is_none();
    let (of_tree, written): (Vec<_>, Vec<_>) =
        statements.partition(|it| it.span.is_none() || is_looked_up(it));
    match (&of_tree[..], written.len()) {
        ([fact], 1) => fact.text.to_string(),
        ([], 1) => "this statement cannot be true".to_owned(),
        ([], 2) => "these two statements cannot both be true".to_owned(),
        ([], count) => format!("these {count} statements cannot all be true"),
        _ => "these statements cannot all be true of this tree".to_owned(),
    }
}

pub(crate) fn formal(place: &Place) -> String {
    match &place.statement().content {
        Content::Link(link) => link.to_string(),
        Content::Fact(formula) | Content::Condition(formula) => formula.to_string(),
        Content::Advice(formula) => format!("advised: {formula}"),
        Content::Permission(formula) => format!("permitted: {formula}"),
        Content::Conclusion(formula) => format!("therefore {formula}"),
    }
}

fn noted_site(place: &Place) -> Option<Site> {
    let label = place.statement().label.as_ref().map(|label| format!("{label}: "));
    Some(place.site()?.noted(label.unwrap_or_default() + &formal(place)))
}

/// The first few of `items`, and how many more there are.
fn abridged(mut items: impl Iterator<Item = String>) -> Vec<String> {
    let mut listed: Vec<String> = items.by_ref().take(MOST_LISTED).collect();
    listed.extend(
        Some(items.count()).filter(|&more| more > 0).map(|more| format!("and {more} more")),
    );
    listed
}

fn signature(places: &[&Place]) -> String {
    let mut seen = FxHashSet::default();
    abridged(places.iter().filter(|place| seen.insert(place.id())).map(|p| formal(p))).join("; ")
}

fn notes(catalog: &Catalog, places: &[&Place]) -> Vec<String> {
    let (mut seen_facts, mut seen_symbols) = (FxHashSet::default(), FxHashSet::default());
    let of_tree =
        places.iter().filter(|p| p.statement().span.is_none() && seen_facts.insert(p.id()));
    let facts = of_tree.map(|place| format!("in the tree: {}", formal(place)));
    let symbols = places.iter().flat_map(|place| {
        evidence::symbols(place).into_iter().map(|symbol| (&place.statement().scope, symbol))
    });
    let glosses = symbols
        .filter(|&key| seen_symbols.insert(key))
        .filter_map(|(scope, symbol)| Some(format!("{symbol}: {}", catalog.gloss(scope, symbol)?)));
    abridged(facts).into_iter().chain(abridged(glosses)).collect()
}

/// A finding for each claim of `source` that did not parse.
pub(crate) fn malformed(source: &Source) -> impl Iterator<Item = Finding> {
    let mut repeats: FxHashMap<&str, u64> = FxHashMap::default();
    source.document.problems.iter().map(move |Problem { span, message }| {
        let repeat = repeats.entry(message).and_modify(|count| *count += 1).or_default();
        let identity = digest_of(&source.uri).with_text(message).with(Digest(*repeat));
        let site = Site::new(source.uri.clone(), *span);
        Finding::new(FindingName::MalformedClaim, Severity::Blocker, identity, message, site)
    })
}

/// A finding for each translation that `source` has left behind.
pub(crate) fn stale(source: &Source) -> impl Iterator<Item = Finding> {
    source.document.stale.iter().map(|Stale { lock, span, file, key, text }| {
        let why = format!("{file} no longer has “{text}” as it was translated");
        let (identity, site) = (digest_of(file).with_text(key), Site::new(lock.clone(), *span));
        let mut finding =
            Finding::new(FindingName::StaleTranslation, Severity::Minor, identity, why, site);
        let help = "run `entailer formalize`, or if its file is gone for good, `--reject` it";
        finding.help = Some(help.to_owned());
        finding
    })
}
