//! What the rules derived about a claim, as a verdict with its evidence and as a finding.

use std::collections::BTreeSet;

use entailer_datalog::Value;
use entailer_facts::code::{
    Claim, CodeFacts, Fate, Impact, Mention, Place, Predicate, Relation, Trail,
};
use entailer_logic::{Formula, Grade, Name, digest_of};
use entailer_report::{
    Case, CodeClaim, CodeStatus, DictionaryEntry, Evidence, Finding, FindingName, Fix, Formalized,
    Role, Severity, Site,
};
use rustc_hash::FxHashMap;

use super::rows::key;

/// The most places cited for one reason.
const MOST_CITED: usize = 5;

/// The rows of `verdict` and `ground` for one claim, without their first column.
#[derive(Default)]
pub(super) struct Outcome(BTreeSet<Vec<Value>>);

impl Outcome {
    pub fn update(&mut self, row: &[Value], holds: bool) {
        if holds {
            self.0.insert(row.to_vec())
        } else {
            self.0.remove(row)
        };
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn status(&self) -> CodeStatus {
        match [1, 0].map(|supported| self.0.contains(&[Value::Int(supported)][..])) {
            [true, false] => CodeStatus::Supported,
            [false, true] => CodeStatus::Contradicted,
            _ => CodeStatus::Unverifiable,
        }
    }

    fn grounds(&self, reason: &str) -> impl Iterator<Item = i64> {
        self.0.iter().filter_map(move |row| match &row[..] {
            [Value::Text(text), Value::Int(place)] if text == reason => Some(*place),
            _ => None,
        })
    }

    fn has(&self, reason: &str) -> bool {
        self.grounds(reason).next().is_some()
    }
}

pub(super) struct Judged<'a> {
    claim: &'a Claim,
    /// The mention that names nothing, if that is why the claim fails.
    dead: Option<&'a Mention>,
    pub verdict: CodeClaim,
}

struct Judge<'a> {
    uri: &'a Name,
    places: &'a FxHashMap<i64, &'a Place>,
    outcome: &'a Outcome,
}

/// Why a claim has its status, and the places that show it.
type Explanation = (String, Vec<Site>);

impl<'a> Judged<'a> {
    pub fn all(uri: &Name, code: &'a CodeFacts, outcomes: &FxHashMap<i64, Outcome>) -> Vec<Self> {
        let places = code.places.iter().map(|place| (key(place.id), place)).collect();
        let nothing = Outcome::default();
        let judge = |claim: &'a Claim| {
            let outcome = outcomes.get(&key(claim.id)).unwrap_or(&nothing);
            Judge { uri, places: &places, outcome }.judge(claim)
        };
        code.claims.iter().map(judge).collect()
    }

    fn fixes(&self) -> Vec<Fix> {
        let uri = &self.verdict.site.uri;
        let guess = self.dead.filter(|_| self.claim.edits.is_empty()).and_then(|mention| {
            let replacement = format!("`{}`", mention.lookalike.as_ref()?.0);
            Some(Fix { site: Site::new(uri.clone(), mention.span), replacement, safe: false })
        });
        self.claim.edits.iter().map(|it| Fix::new(uri.clone(), it)).chain(guess).collect()
    }
}

impl Judge<'_> {
    fn judge<'c>(&self, claim: &'c Claim) -> Judged<'c> {
        let status = self.outcome.status();
        let is_lost = status == CodeStatus::Contradicted && self.outcome.has("lost");
        let dead = match &claim.predicate {
            _ if self.outcome.has("baseless") => Some(&claim.subject),
            predicate => predicate.as_ref().filter(|_| is_lost).map(|it| &it.object),
        };
        let (why, evidence) = match (dead, &claim.predicate) {
            _ if let Some(trail) = claim.trail => (deed(claim, trail), Vec::new()),
            (Some(mention), _) => self.death(mention),
            (None, None) if self.outcome.has("defined") => {
                let what = if claim.subject.is_path { "in the tree" } else { "defined" };
                let still = if claim.fate == Fate::Removed { "still " } else { "" };
                let why = format!("`{}` is {still}{what}", claim.subject.written);
                (why, self.cite("defined", "here"))
            }
            (None, None) if !claim.fate.leaves_it() && claim.doubt.is_none() => {
                let (why, evidence) = self.remark(&claim.subject);
                (
                    format!("{why}; whether it was there before cannot be told from one tree"),
                    evidence,
                )
            }
            (None, None) => self.doubt(claim).unwrap_or_else(|| self.remark(&claim.subject)),
            (None, Some(predicate)) if status == CodeStatus::Unverifiable => {
                self.obstacle(claim, predicate)
            }
            (None, Some(predicate)) => self.relation(claim, predicate),
        };
        let text = match &claim.predicate {
            Some(predicate) => sentence(claim, predicate, !predicate.is_denied),
            None => match claim.fate {
                Fate::Removed => format!("`{}` was removed", claim.subject.written),
                fate if claim.trail.is_some() => {
                    format!("`{}` was {}", claim.subject.written, fate.verb())
                }
                _ => format!("`{}` exists", claim.subject.written),
            },
        };
        let site = Site::new(self.uri.clone(), claim.span);
        Judged { claim, dead, verdict: CodeClaim { site, text, status, why, evidence } }
    }

    fn cite(&self, reason: &str, note: &str) -> Vec<Site> {
        let places = self.outcome.grounds(reason).filter_map(|id| self.places.get(&id));
        let sites: BTreeSet<Site> = places.map(|place| site(place).noted(note)).collect();
        sites.into_iter().take(MOST_CITED).collect()
    }

    fn death(&self, mention: &Mention) -> Explanation {
        let mut evidence = self.cite("lacks", "this type has no such member");
        let why = match evidence[..] {
            [] => format!("`{}` {}", mention.written, mention.remark),
            _ => format!("`{}` names a member that its type does not have", mention.written),
        };
        evidence.extend(self.cite("actor", "the subject is defined here"));
        let near = mention.lookalike.as_ref().and_then(|(_, place)| place.as_ref()).map(site);
        evidence.extend(near.map(|site| site.noted("a name much like it")));
        if evidence.is_empty() {
            // What is nowhere has no place but the one that names it.
            evidence.push(Site::new(self.uri.clone(), mention.span).noted(&*mention.remark));
        }
        (why, evidence)
    }

    fn remark(&self, mention: &Mention) -> Explanation {
        let place = self.places.get(&key(mention.id)).map(|place| site(place).noted("here"));
        (format!("`{}` {}", mention.written, mention.remark), place.into_iter().collect())
    }

    fn doubt(&self, claim: &Claim) -> Option<Explanation> {
        claim.doubt.as_ref().map(|doubt| (doubt.reason.to_string(), Vec::new()))
    }

    fn relation(&self, claim: &Claim, predicate: &Predicate) -> Explanation {
        let holds = self.outcome.has("shown");
        let evidence = match (holds, predicate.relation) {
            (true, Relation::Calls) => self.cite("shown", "the call"),
            (true, Relation::Imports) => self.cite("shown", "the import"),
            (true, Relation::Inherits) => self.cite("shown", "the base"),
            (false, Relation::Calls) => self.cite("refuted", "no call in it can be that one"),
            (false, Relation::Imports) => self.cite("refuted", "no import of it leads there"),
            (false, Relation::Inherits) => self.cite("refuted", "all its ancestors are known"),
            (_, Relation::LivesIn) => self.cite("actor", "it is defined here"),
        };
        (sentence(claim, predicate, holds), evidence)
    }

    fn obstacle(&self, claim: &Claim, predicate: &Predicate) -> Explanation {
        let subject = &claim.subject.written;
        if let Some(doubt) = self.doubt(claim) {
            doubt
        } else if !self.outcome.has("actor") {
            let wanted = match predicate.relation {
                Relation::Imports => "file",
                Relation::Inherits => "type",
                Relation::Calls | Relation::LivesIn => "definition",
            };
            (format!("`{subject}` names no {wanted} that was read"), self.remark(&claim.subject).1)
        } else if self.outcome.has("open") {
            let what = match predicate.relation {
                Relation::Imports => "an import is computed, or leads there only indirectly",
                Relation::Inherits => "not all of the ancestors are known",
                Relation::Calls | Relation::LivesIn => "what is called cannot be told for certain",
            };
            (what.to_owned(), self.cite("open", "this leaves it open"))
        } else if self.outcome.has("shown") || self.outcome.has("refuted") {
            let why = "a name matches several definitions, and their verdicts differ";
            let evidence = [self.cite("shown", "it holds here"), self.cite("refuted", "not here")];
            (why.to_owned(), evidence.concat())
        } else {
            (format!("`{subject}` has no body of its own to read"), self.cite("actor", "here"))
        }
    }
}

fn deed(claim: &Claim, Trail { lines, reach, has_moved }: Trail) -> String {
    let what = match (lines, reach) {
        ([0, 0], _) => "is neither in the base nor in the head",
        ([0, _], _) => "is new in this change",
        _ if has_moved => "is in another place than in the base",
        ([_, 0], _) => "is in the base, and not in the head",
        (_, Impact::None) => "is in the base too, and nothing that has it changed",
        (_, Impact::File) => "is in the base too, on the same lines of a file that changed",
        (_, Impact::Line) => "is in the base and in the head, and lines that have it changed",
    };
    format!("`{}` {what}", claim.subject.written)
}

fn site(place: &Place) -> Site {
    Site::new(place.uri.clone(), place.span)
}

fn sentence(claim: &Claim, predicate: &Predicate, holds: bool) -> String {
    let (affirmed, denied) = match predicate.relation {
        Relation::Calls => ("calls", "does not call"),
        Relation::Imports => ("imports", "does not import"),
        Relation::Inherits => ("inherits from", "does not inherit from"),
        Relation::LivesIn => ("is defined in", "is not defined in"),
    };
    let phrase = if holds { affirmed } else { denied };
    format!("`{}` {phrase} `{}`", claim.subject.written, predicate.object.written)
}

/// One finding for each false thing that a document says, however often it says it.
pub(super) fn cases(judged: &[Judged], floor: Grade) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    let mut positions: FxHashMap<&str, usize> = FxHashMap::default();
    for judged in judged.iter().filter(|it| it.verdict.status == CodeStatus::Contradicted) {
        let CodeClaim { text, site, .. } = &judged.verdict;
        let at = *positions.entry(text).or_insert(cases.len());
        match cases.get_mut(at) {
            Some(case) => case.finding.sites.push(site.clone().noted("and here")),
            None => cases.push(case(judged, floor)),
        }
        let echoes = judged.claim.echoes.iter().map(|&span| Site::new(site.uri.clone(), span));
        cases[at].finding.sites.extend(echoes.map(|site| site.noted("and here")));
        cases[at].finding.add_fixes(judged.fixes());
    }
    cases.iter_mut().for_each(|case| case.finding.sites.sort());
    cases.extend(cut_short(judged));
    cases
}

/// One finding for all the claims of a tree's document that a limit left undecided.
fn cut_short(judged: &[Judged]) -> Option<Case> {
    let is_cut = |Judged { claim, verdict, .. }: &&Judged| {
        let is_limited = claim.doubt.as_ref().is_some_and(|doubt| doubt.is_a_limit);
        is_limited && claim.anchor.is_some() && verdict.status == CodeStatus::Unverifiable
    };
    let cut = Vec::from_iter(judged.iter().filter(is_cut).map(|it| &it.verdict));
    let CodeClaim { site, why, .. } = cut.first()?;
    let identity = digest_of(&site.uri).with_set(cut.iter().map(|it| digest_of(&it.text)));
    let why = format!("no verdict was reached: {why}");
    let mut finding =
        Finding::new(FindingName::Undecided, Severity::Minor, identity, why, site.clone());
    finding.sites = cut.iter().map(|it| it.site.clone()).collect();
    Some(Case { finding, evidence: Evidence::Open })
}

fn case(Judged { claim, dead, verdict }: &Judged, floor: Grade) -> Case {
    let CodeClaim { site, text, why, evidence, .. } = verdict;
    let name = match dead {
        Some(mention) if !mention.is_path => FindingName::DeadSymbol,
        _ => FindingName::FalseCodeClaim,
    };
    let grade = if claim.anchor.is_some() { Grade::Read } else { Grade::Stated };
    let identity = digest_of(&site.uri).with_text(text);
    let mut finding = Finding::new(name, Severity::Blocker, identity, why, site.clone()).graded(
        grade,
        Some(site.clone()),
        floor,
    );
    let in_code = || evidence.iter().filter(|other| other.uri != site.uri);
    finding.sites.extend(in_code().cloned());
    finding.notes.extend(claim.anchor.iter().map(Name::to_string));
    let lookalike = dead.and_then(|it| it.lookalike.as_ref());
    finding.help = lookalike.map(|(other, _)| format!("did you mean `{other}`?"));

    let symbol = Name::from(format!("code_{:08x}", identity.0 >> 32));
    let said = Formula::proposition(symbol.clone());
    let receipt = |side: &str, english: &str, formula, grade, source: Option<&Site>| Formalized {
        source: source.cloned(),
        ..Formalized::new(format!("{symbol}_{side}"), english, formula, Role::Premise, grade)
    };
    let receipts = vec![
        receipt("said", text, said.clone(), grade, Some(site)),
        receipt("found", why, said.negated(), Grade::Stated, in_code().next()),
    ];
    finding.signature = format!("{text}; {why}");
    let dictionary = vec![DictionaryEntry { symbol, gloss: text.clone() }];
    Case { finding, evidence: Evidence::Refutable { receipts, dictionary } }
}
