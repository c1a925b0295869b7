//! A clause that says what is so, allowed or required, or is not.

use entailer_facts::assertion::{Assertion, Mode, Part, Reach, Stance};

use super::clause::Clause;
use crate::words::lexicon::{BE, PREPOSITIONS, RELATIVES, WordList};
use crate::words::{Token, Words, lexicon, morphology};

/// What a predicate may open with, after its auxiliaries. Longer phrases come before their prefixes.
#[rustfmt::skip]
const MARKERS: &[(&[&str], Mode, bool)] = &[
    (&["allowed to", "permitted to", "welcome to", "free to", "able to", "entitled to", "authorised to",
       "authorized to", "allowed", "permitted"], Mode::Allowed, true),
    (&["prohibited from", "forbidden to", "forbidden from", "barred from", "unable to", "prohibited",
       "forbidden", "banned"], Mode::Allowed, false),
    (&["required to", "need to", "needs to", "have to", "has to", "required", "needed", "mandatory", "compulsory",
       "obligatory", "necessary", "require", "requires", "need", "needs"], Mode::Required, true),
    (&["optional", "unnecessary", "voluntary", "up to you"], Mode::Required, false),
];
static AUXILIARIES: WordList =
    WordList::new("is are be do does will not never always also still all only strictly");
static NEGATIONS: WordList = WordList::new("not never no nobody nothing none neither");
static UNIVERSALS: WordList =
    WordList::new("all every each any no nobody nothing everyone everything everybody");

pub fn read(clause: &Clause) -> Vec<Assertion> {
    let (mut clause, mut found) = (clause.clone(), Vec::new());
    let is_quantified = clause.predicate.has_any(&["all", "every", "always", "everyone"])
        && !clause.predicate.has(&NEGATIONS);
    let is_universal = clause.subject.opens(&UNIVERSALS) || is_quantified || clause.is_sweeping;
    let is_never = clause.predicate.has_any(&["never"]);
    let is_partial = clause.subject.after_any(&["some", "not all", "not every"]).is_some()
        || clause.predicate.has_any(&["not always", "not all"]);
    // A denial within a subject is part of what the subject is.
    let is_a_fragment = clause.subject.after("not").is_some() && !is_partial;
    if is_a_fragment
        || clause.subject.iter().skip(1).any(|it| it.is_in(&NEGATIONS) && !it.is("never"))
    {
        return found;
    }
    let reserved = reservation(&mut clause);
    let own = clause
        .predicate
        .iter()
        .take_while(|it| {
            !it.is_in(&RELATIVES) && !it.is_in(&PREPOSITIONS) && !it.is_any(&["and", "or"])
        })
        .count();
    let denials = clause
        .subject
        .iter()
        .chain(&clause.predicate[..own])
        .filter(|it| it.is_in(&NEGATIONS))
        .count();
    if denials > 1
        || clause.predicate[own..].has_any(&["not", "never"])
        || clause.predicate.has_any(&["only", "just", "than"])
    {
        return found;
    }
    let is_firm = is_never
        || clause.predicate.has_any(&[
            "must",
            "shall",
            "allowed",
            "permitted",
            "prohibited",
            "forbidden",
        ]);
    let (is_denied, modal) =
        (denials == 1, clause.predicate.first().map(|it| it.key.clone()).unwrap_or_default());
    let (mode, holds) = match (marker(&mut clause.predicate), &*modal) {
        (Some((mode, holds)), _) => (mode, holds != is_denied),
        (None, "can" | "may") => (Mode::Allowed, !is_denied),
        (None, "must" | "shall") if is_denied => (Mode::Allowed, false),
        (None, "must" | "shall") => (Mode::Required, true),
        (None, "never") if clause.is_command() => (Mode::Allowed, false),
        (None, _) if clause.is_command() => return found,
        (None, _) => (Mode::Fact, !is_denied),
    };
    if mode == Mode::Fact && reserved.is_none() && is_of_the_moment(&clause) {
        return found;
    }
    let mut topic = clause.topic();
    let has_role = topic.words.iter().any(|it| it.part == Part::Agent && it.is_person);
    // "It may fail" and "it may not be there" only warn.
    if modal == "may"
        && (is_denied || clause.predicate.has_any(&["may be", "may have"]))
        && !has_role
        && reserved.is_none()
        && clause.subject.after("you").is_none()
    {
        return found;
    }
    let reach = match () {
        _ if is_partial => Reach::Some,
        _ if is_universal || (mode, holds) == (Mode::Allowed, false) && (has_role || is_firm) => {
            Reach::All
        }
        _ => Reach::Usual,
    };
    if let Some(role) = reserved {
        topic.add(&role, Part::Reserved);
        let is_a_role = topic.words.iter().any(|it| it.part == Part::Reserved && it.is_person);
        let is_leave =
            (mode == Mode::Allowed || clause.predicate.iter().all(|it| !it.is_content())) && holds;
        found.extend((is_a_role && is_leave).then_some(Assertion {
            words: topic.words,
            stance: Stance::Only,
            reach: Reach::All,
        }));
        return found;
    }
    if (mode, holds) == (Mode::Allowed, true) {
        found.extend(waiver(&clause));
    }
    let is_a_kind = clause.predicate.opens(&BE)
        && topic.words.iter().any(|it| it.part == Part::Quality && it.is_person);
    if is_a_kind && (mode, holds) == (Mode::Fact, true) {
        found.push(Assertion { words: topic.words.clone(), stance: Stance::Kind, reach });
    }
    found.push(Assertion { words: topic.words, stance: Stance::Polar(mode, holds), reach });
    found
}

/// Whether a description is of one thing at one time: "the socket is already connected".
fn is_of_the_moment(Clause { subject, predicate, .. }: &Clause) -> bool {
    let is_progressive = predicate.opens(&BE)
        && predicate
            .iter()
            .skip(1)
            .find(|it| !lexicon::is_adverb(&it.key))
            .is_some_and(|it| morphology::is_gerund(&it.key));
    let mut nouns = subject.iter().filter(|it| it.is_content());
    let is_one_in_view = subject.after("the").is_some()
        && nouns.next().is_some()
        && nouns.next().is_none()
        && !predicate.opens(&BE);
    is_progressive
        || is_one_in_view
        || predicate.has_any(&["already", "now", "still", "longer", "today", "itself"])
        || subject.has_any(&["itself"])
}

/// Takes the words that give the mode out of a predicate.
fn marker(predicate: &mut Vec<Token>) -> Option<(Mode, bool)> {
    let start = predicate.iter().take_while(|it| it.is_in(&AUXILIARIES)).count();
    let (rest, mode, holds) = MARKERS
        .iter()
        .find_map(|it| Some((predicate[start..].after_any(it.0)?.len(), it.1, it.2)))?;
    let marker = Vec::from_iter(predicate.drain(..predicate.len() - rest));
    // What is required is had, and what follows "is required" describes it.
    match marker.last().map(|it| &*it.key) {
        Some("to" | "from") => {}
        Some("require" | "requires" | "need" | "needs") => predicate.insert(0, Token::word("have")),
        _ => predicate.insert(0, Token::word("is")),
    }
    Some((mode, holds))
}

/// Takes out those for whom the clause holds alone.
fn reservation(clause: &mut Clause) -> Option<Vec<Token>> {
    if let Some(role) =
        clause.subject.after_any(&["only", "nobody but", "no one but"]).map(<[_]>::to_vec)
    {
        clause.subject = vec![Token::word("someone")];
        return Some(role);
    }
    let words = &clause.predicate;
    let phrases =
        ["reserved for", "restricted to", "limited to", "available only to", "only available to"];
    let whole = words
        .cuts()
        .find_map(|(before, rest)| Some((before.to_vec(), rest.after_any(&phrases)?.to_vec())));
    let by = || {
        let (before, rest) =
            words.cuts().find(|it| it.1[0].is("by")).filter(|_| words.has_any(&["only"]))?;
        let plain =
            |words: &[Token]| Vec::from_iter(words.iter().filter(|it| !it.is("only")).cloned());
        Some((plain(before), plain(&rest[1..])))
    };
    let (predicate, role) = whole.or_else(by)?;
    clause.predicate = predicate;
    Some(role)
}

/// What can be done without a thing does not require it.
fn waiver(clause: &Clause) -> Option<Assertion> {
    let mut clause = clause.clone();
    let at = clause.predicate.iter().position(|it| it.is_any(&["without", "skip", "omit"]))?;
    let mut waived = clause.predicate.split_off(at);
    clause
        .asides
        .push(waived.split_off(waived.iter().position(|it| it.is("and")).unwrap_or(waived.len())));
    clause.asides.push(std::mem::replace(
        &mut clause.predicate,
        [&[Token::word("have")], &waived[1..]].concat(),
    ));
    Some(Assertion {
        words: clause.topic().words,
        stance: Stance::Polar(Mode::Required, false),
        reach: Reach::Usual,
    })
}
