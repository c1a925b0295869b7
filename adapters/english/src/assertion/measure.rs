//! A clause with one amount: what it measures, and whether it is exact, a cap or a floor.

use entailer_facts::assertion::{Amount, Assertion, Class, Measure, Part, Reach, Stance};
use entailer_logic::Comparison::{self, AtLeast, AtMost, Equal};
use entailer_logic::{Name, Operator, Value};

use super::amount::{self, Written};
use super::clause::Clause;
use crate::words::lexicon::{PREPOSITIONS, WordList};
use crate::words::{Token, Words};

#[rustfmt::skip]
const CAPS: &[&str] = &[
    "up to", "at most", "no more than", "no longer than", "no larger than", "no later than", "a maximum of",
    "as many as", "as much as", "as large as", "as long as", "limited to", "capped at", "within",
];
const FLOORS: &[&str] = &[
    "at least",
    "no less than",
    "no fewer than",
    "no shorter than",
    "a minimum of",
    "as little as",
];
/// Each is a cap or a floor only where what lies beyond it is denied.
#[rustfmt::skip]
const ABOVE: &[&str] = &[
    "more than", "larger than", "bigger than", "longer than", "greater than", "higher than", "heavier than", "over",
    "above", "exceed", "exceeds", "exceeding",
];
const BELOW: &[&str] =
    &["less than", "fewer than", "shorter than", "smaller than", "under", "below"];
static DENIALS: WordList = WordList::new("not never no rejected refused prohibited forbidden");
static CAP_NOUNS: WordList = WordList::new("maximum max limit cap quota");
static FLOOR_NOUNS: WordList = WordList::new("minimum min");
/// These only say that an amount is one, or that it is permitted.
static COMMON: WordList = WordList::new("allow permit need require support room able");
/// The words that only say what a measure is, by the facet that they give it.
static FRAMES: [(Measure, &str, WordList); 9] = [
    (
        Measure::Duration,
        "kept",
        WordList::new(
            "keep hold retain retention store stay remain valid expire expiry delete erase purge remove old lifetime",
        ),
    ),
    (Measure::Duration, "running", WordList::new("take run time-out timeout kill")),
    (Measure::Duration, "", WordList::new("last spend period duration length end time")),
    (Measure::TimeOfDay, "start", WordList::new("start begin open")),
    (Measure::TimeOfDay, "end", WordList::new("end close finish")),
    (Measure::TimeOfDay, "", WordList::new("take stay")),
    (Measure::Price, "", WordList::new("cost price charge fee pay bill buy purchase take")),
    (Measure::Share, "", WordList::new("rate take")),
    (Measure::Count, "", WordList::new("length weigh weight cost price count")),
];

/// `None` if the clause has no amount, and `Some(None)` if it has one that is not understood.
pub fn read(clause: &Clause) -> Option<Option<Assertion>> {
    let mut clause = clause.clone();
    // "Logs are deleted once they are a year old."
    let is_an_age = |it: &mut Vec<Token>| {
        it.last().is_some_and(|it| it.is("old")) && it.has_any(&["it is", "they are"])
    };
    let ages = Vec::from_iter(clause.limits.extract_if(.., is_an_age));
    clause
        .predicate
        .extend(ages.iter().flat_map(|it| [&[Token::word("after")], &it[3..]].concat()));
    let (is_in_subject, found) = match (find(&clause.subject), find(&clause.predicate)) {
        (None, None) => return None,
        (Some(found), None) => (true, found),
        (None, Some(found)) => (false, found),
        (Some(_), Some(_)) => return Some(None),
    };
    Some(assertion(clause, is_in_subject, found))
}

/// A cell that is one amount, or what follows a label.
pub fn of_cell(cell: &[Token], label: &[Token], header: &[Token]) -> Option<Assertion> {
    let cell = cell.split(|it| it.is_any(&[",", "."])).next()?;
    let predicate = [&[Token::word("is")], cell].concat();
    let found =
        find(&predicate).filter(|it| it.tokens == (1..predicate.len()) && !label.is_empty())?;
    let mut clause = Clause { subject: label.to_vec(), predicate, ..Clause::default() };
    clause.predicate.extend(
        [Token::word("as")].into_iter().chain(header.iter().map(|it| Token::new(it.kind, &it.key))),
    );
    let mut assertion = assertion(clause, false, found)?;
    if let Stance::Amount(amount) = &mut assertion.stance {
        amount.is_tabular = true;
        // "Monthly" above a price is its rate.
        if let Some(rate) = assertion
            .words
            .iter_mut()
            .find(|it| amount.measure == Measure::Price && it.lemma.ends_with("ly"))
        {
            (amount.unit, rate.part) = (
                format!("{}/{}", amount.unit, rate.lemma.trim_end_matches("ly")).into(),
                Part::Aside,
            );
        }
    }
    Some(assertion)
}

/// An amount among some tokens, with its bound, its unit and its rate.
struct Found {
    tokens: std::ops::Range<usize>,
    written: Written,
    bound: Option<Comparison>,
    /// The bound is that which a denial would give it.
    needs_denial: bool,
    unit: Vec<Token>,
}

fn find(words: &[Token]) -> Option<Found> {
    (0..words.len()).find_map(|at| interval(words, at).or_else(|| amount_at(words, at)))
}

/// "every 90 days", "twice a year", "monthly".
fn interval(words: &[Token], at: usize) -> Option<Found> {
    let here = &words[at..];
    let times = match amount::read(here) {
        Some(it) if here[it.length..].after("times").is_some() => {
            Some((it.range[0].clone(), &here[it.length + 1..]))
        }
        _ => [("once", 1), ("twice", 2)]
            .iter()
            .find_map(|it| Some((Value::number(it.1), here.after(it.0)?))),
    };
    let (times, rest) = match times {
        Some((times, rest)) => (times, rest.after_any(&["a", "an", "per", "every", "each"])?),
        None if here[0].key.ends_with("ly") && here.get(1).is_none_or(|it| !it.is_content()) => {
            (Value::number(1), here)
        }
        None if at > 0 && words[at - 1].is_any(&["of", "for"]) => return None,
        None => (Value::number(1), here.after_any(&["every", "each"])?),
    };
    let counted = amount::read(rest)
        .filter(|it| it.measure == Measure::Duration)
        .map(|it| (it.range, it.length));
    let ([least, most], length) = counted.or_else(|| Some((amount::period(rest)?, 1)))?;
    let range = [least.apply(Operator::Divide, &times)?, most.apply(Operator::Divide, &times)?];
    // "At least every week" is a cap on the interval, and "at most" a floor.
    let bound = [("at least", AtMost), ("at most", AtLeast)]
        .into_iter()
        .find(|it| ends_with(&words[..at], &[it.0]).is_some());
    let written = Written {
        measure: Measure::Interval,
        range,
        unit: Name::default(),
        length,
        is_attributive: false,
    };
    let tokens = at - bound.map_or(0, |_| 2)..words.len() - rest.len() + length;
    Some(Found {
        tokens,
        written,
        bound: bound.map(|it| it.1),
        needs_denial: false,
        unit: Vec::new(),
    })
}

/// How many of the last tokens are one of the phrases.
fn ends_with(words: &[Token], phrases: &[&str]) -> Option<usize> {
    (1..=words.len().min(3))
        .rev()
        .find(|count| words[words.len() - count..].after_any(phrases).is_some_and(<[_]>::is_empty))
}

fn amount_at(words: &[Token], at: usize) -> Option<Found> {
    let mut written = amount::read(&words[at..])?;
    let kinds = [
        (CAPS, AtMost, false),
        (FLOORS, AtLeast, false),
        (ABOVE, AtMost, true),
        (BELOW, AtLeast, true),
    ];
    let lead = kinds.iter().find_map(|it| Some((ends_with(&words[..at], it.0)?, it.1, it.2)));
    let mut rest = &words[at + written.length..];
    let mut unit = Vec::new();
    if written.measure == Measure::Count {
        let plural = rest
            .iter()
            .take_while(|it| it.is_content())
            .position(|it| it.is_plural() || it.is("people"));
        (at == 0 || !words[at - 1].is_capitalised()).then_some(())?;
        // A number with no plural after it is as often a label, as in "week 9".
        let length = plural
            .map(|it| it + 1)
            .or(rest.first().filter(|it| it.is_content() && lead.is_some()).map(|_| 1))?;
        (unit, rest) = (rest[..length].to_vec(), &rest[length..]);
    }
    let mut bound = lead.map(|it| it.1);
    for (phrases, how) in [
        (&["or more", "or over", "or longer"], AtLeast),
        (&["or less", "or fewer", "or under"], AtMost),
    ] {
        if let Some(after) = rest.after_any(phrases) {
            (bound, rest) = (Some(how), after);
        }
    }
    while let Some([per, after @ ..]) = rest.after_any(&["per", "a", "an", "each", "for each"])
        && (amount::period(std::slice::from_ref(per)).is_some()
            || written.measure == Measure::Price && per.is_content())
    {
        (written.unit, rest) = (format!("{}/{}", written.unit, per.singular()).into(), after);
    }
    let tokens = at - lead.map_or(0, |it| it.0)..words.len() - rest.len();
    Some(Found { tokens, written, bound, needs_denial: lead.is_some_and(|it| it.2), unit })
}

fn assertion(mut clause: Clause, is_in_subject: bool, found: Found) -> Option<Assertion> {
    let Found { tokens, written, mut bound, needs_denial, unit } = found;
    let is_denied = clause.subject.has(&DENIALS) || clause.predicate.has(&DENIALS);
    let is_permitted = clause.predicate.has_any(&["can", "may"]);
    let words = if is_in_subject { &mut clause.subject } else { &mut clause.predicate };
    let is_within = words[tokens.start].is("within");
    let is_bare_denial = is_denied && words[tokens.start].is("no");
    let (before, after) = (words[..tokens.start].last().cloned(), words.split_off(tokens.end));
    words.truncate(tokens.start);
    let follows = |keys: &[&str]| before.as_ref().is_some_and(|it| it.is_any(keys));
    let is_vague =
        follows(&[
            "about", "around", "~", "between", "from", "to", "or", "and", "by", "another", "extra",
            "last", "next",
        ]) || after.after_any(&["to", "or", "-", "–"]).is_some_and(|it| amount::read(it).is_some());
    if is_vague
        || find(&after).is_some()
        || needs_denial != (is_denied && !is_bare_denial)
        || is_in_subject && !needs_denial && !written.is_attributive
    {
        return None;
    }
    let measure = match written.measure {
        Measure::Duration if follows(&["for", "have", "has", "last", "lasts"]) => Measure::Duration,
        Measure::Duration
            if after.after_any(&["before", "ahead", "in advance", "early"]).is_some() =>
        {
            Measure::Notice
        }
        Measure::Duration if is_within || after.after("after").is_some() => Measure::Delay,
        measure => measure,
    };
    let mut facet = follows(&["until"]).then_some("end").filter(|_| measure == Measure::TimeOfDay);
    // "80 hours of leave" is how much there is of it, and not how long it lasts.
    if measure == Measure::Duration && after.after("of").is_some() && !follows(&["after"]) {
        facet = Some("allotted");
    }
    // "With a 14-day trial" is of the trial, whatever leads to it.
    let is_of_its_noun = written.is_attributive && !is_in_subject;
    words.pop_if(|it| is_of_its_noun && it.is_any(&["a", "an", "the"]));
    words.pop_if(|it| it.is_in(&PREPOSITIONS) && !it.is_any(&["out", "up", "off"]));
    // What a time is counted from, or what ends it, narrows it no further.
    let ends = match measure {
        Measure::Delay => after.after_any(&["of", "after", "from"]).map(|_| 0),
        Measure::Duration => after.iter().position(|it| it.is("before")),
        _ => None,
    };
    let (after, start) = after.split_at(ends.unwrap_or(after.len()));
    words.pop_if(|it| it.is("first"));
    words.push(Token::word("as"));
    words.extend_from_slice(after.after("of").unwrap_or(after));
    clause.asides.push(start.to_vec());
    let is_sweeping =
        |it: &mut Vec<Token>| it.get(1).is_some_and(|it| it.is_any(&["every", "all"]));
    clause.asides.extend(Vec::from_iter(clause.limits.extract_if(.., is_sweeping)));
    clause.predicate.retain(|it| !it.is_in(&DENIALS));

    let mut topic = clause.topic();
    let frame = if measure == Measure::Delay && !is_within { Measure::Duration } else { measure };
    let mut is_framed = written.is_attributive;
    for word in
        topic.words.iter_mut().filter(|it| it.class == Class::Common && it.part != Part::Aside)
    {
        let named = [(&CAP_NOUNS, AtMost), (&FLOOR_NOUNS, AtLeast)]
            .into_iter()
            .find(|it| it.0.has(&word.lemma));
        let own = FRAMES.iter().find(|it| it.0 == frame && it.2.has(&word.lemma));
        bound = bound.or(named.map(|it| it.1));
        facet = facet.or(own.map(|it| it.1).filter(|it| !it.is_empty()));
        is_framed |= own.is_some();
        if named.is_some()
            || own.is_some()
            || COMMON.has(&word.lemma)
            || is_of_its_noun && word.part == Part::Action
        {
            word.part = Part::Aside;
        }
    }
    let measure = if measure == Measure::Delay && facet == Some("kept") {
        Measure::Duration
    } else {
        measure
    };
    // A command or a permission with an exact amount is an example, unless that is a price.
    let is_an_example = bound.is_none() && (clause.is_command() || is_permitted && !is_framed);
    let is_a_price = measure == Measure::Price || measure == Measure::Count && follows(&["for"]);
    if is_an_example && !is_a_price {
        return None;
    }
    topic.add(&unit, Part::Unit);
    let amount = Amount {
        measure,
        facet: facet.map(Name::new_static),
        bound: bound.unwrap_or(Equal),
        range: written.range,
        unit: written.unit,
        is_tabular: false,
    };
    let is_partial = clause.subject.after("some").is_some();
    (!is_partial).then(|| Assertion {
        words: topic.words,
        stance: Stance::Amount(amount.into()),
        reach: Reach::Usual,
    })
}
