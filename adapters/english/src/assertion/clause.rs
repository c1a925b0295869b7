//! A sentence as clauses, each with its subject, its predicate and what limits it.

use entailer_facts::assertion::Part;

use super::phrases::{self, Topic};
use crate::words::lexicon::{self, BE, DETERMINERS, PREPOSITIONS, RELATIVES, WordList};
use crate::words::thesaurus::Entry;
use crate::words::{Kind, Token, Words, morphology};

/// Each starts a clause that is asserted by itself.
#[rustfmt::skip]
const JOINTS: &[&str] = &[
    ";", "—", "–", ":", ", and", ", but", ", so", ", although", ", though", ", because", ", since", ", while",
    ", whereas", ", which", "because", "but", "so that", "although",
];
const CONDITIONS: &[&str] = &[
    "if",
    "when",
    "whenever",
    "while",
    "once",
    "as long as",
    "provided",
    "where",
    "until",
    "in case",
];
/// What follows these widens a clause.
#[rustfmt::skip]
const CONCESSIONS: &[&str] = &[
    "even", "whatever", "whichever", "no matter", "regardless", "with no exception", "with no exceptions",
    "without exception", "under all circumstances", "under any circumstances", "including",
];
static PERSONAL: WordList = WordList::new("we you they i");
static INDEFINITE: WordList = WordList::new("everyone everybody anyone anybody nobody");
static ANAPHORS: WordList = WordList::new("it they them this these that those both he she such");

#[derive(Clone, Default)]
pub struct Clause {
    /// It is empty in a command.
    pub subject: Vec<Token>,
    /// From the finite verb on.
    pub predicate: Vec<Token>,
    pub limits: Vec<Vec<Token>>,
    pub asides: Vec<Vec<Token>>,
    /// It says that there are no exceptions.
    pub is_sweeping: bool,
}

pub fn all(mut words: &[Token], is_asserted: impl Fn(&[Token]) -> bool) -> Vec<Clause> {
    let (mut found, mut last) = (Vec::new(), None::<Clause>);
    let mut is_relative = false;
    while !words.is_empty() {
        // A condition in front goes on to its comma, whatever joins its parts.
        let condition = words.after_any(CONDITIONS).and(words.iter().position(|it| it.is(",")));
        let mut cuts = words.cuts().skip(condition.map_or(0, |it| it.saturating_sub(1)));
        let cut = cuts.find_map(|(before, rest)| Some((before, rest, after_joint(before, rest)?)));
        let (own, joint, rest) = cut.unwrap_or((words, &[], &[]));
        let clause = Clause::parse(own, last.as_ref()).filter(|_| !is_relative);
        let is_stated = clause
            .as_ref()
            .is_some_and(|it| is_asserted(&it.subject) && is_asserted(&it.predicate));
        // "It does not fail because of X" denies only the cause.
        let is_explained = joint.after("because").is_some() && own.has_any(&["not", "no", "never"]);
        // "…, but only if" takes back some of what went before.
        let is_narrowed =
            joint.trimmed().after("but").is_some_and(|it| it.after_any(&["only", "not"]).is_some());
        found.extend(clause.clone().filter(|_| is_stated && !is_narrowed && !is_explained));
        (words, last, is_relative) = (rest, clause, joint.after(", which").is_some());
    }
    found
}

fn after_joint<'a>(before: &[Token], words: &'a [Token]) -> Option<&'a [Token]> {
    let starts_a_predicate = |rest: &&[Token]| match rest {
        [first, ..] if first.is_in(&PERSONAL) || lexicon::is_auxiliary(&first.key) => true,
        [verb, next, ..] => {
            verb_share(verb).is_some_and(|it| it >= 50)
                && !next.is_content()
                && !next.is_any(&["of", ","])
                && finite(before).is_some()
        }
        _ => false,
    };
    let is_an_exception = words.after("but").is_some()
        && before.last().is_some_and(|it| it.is_any(&["nobody", "one"]));
    words
        .after_any(JOINTS)
        .filter(|_| !is_an_exception)
        .or_else(|| words.after("and").filter(starts_a_predicate))
}

impl Clause {
    /// `last` is the clause before it in the sentence, whose subject and circumstances it may share.
    pub fn parse(words: &[Token], last: Option<&Self>) -> Option<Self> {
        let mut clause = Self {
            limits: last.map(|it| it.limits.clone()).unwrap_or_default(),
            ..Self::default()
        };
        let mut pieces = words.split(|it| it.is(",")).filter(|it| !it.is_empty()).peekable();
        let mut role = &[][..];
        while let Some(piece) = pieces.next_if(|it| is_dependent(it)) {
            if pieces.peek().is_none() {
                // "In live mode the limit is…" has no comma.
                let is_a_start = |(_, rest): &(&[Token], &[Token])| {
                    rest.opens(&DETERMINERS) || rest.opens(&PERSONAL)
                };
                let (front, rest) = piece.cuts().skip(1).find(is_a_start)?;
                clause.attach(front);
                return clause.complete(rest, std::iter::empty(), last);
            }
            match piece.after_any(&["as a", "as an"]) {
                Some(named) => role = named,
                None => clause.attach(piece),
            }
        }
        let mut main = pieces.next()?.to_vec();
        // The subject may be parted from its verb by an aside, or be a list.
        while verb_of(&main, last)
            .is_none_or(|at| at == 0 && !is_a_command(&main) && last.is_none())
        {
            let piece = pieces.next()?;
            match pieces.peek().is_some_and(|it| finite(it) == Some(0)) {
                true => clause.attach(piece),
                false => main.extend_from_slice(piece),
            }
        }
        if main.after("you").is_some() && !role.is_empty() {
            main.splice(..1, role.iter().cloned());
        }
        clause.complete(&main, pieces, last)
    }

    fn complete<'a>(
        mut self,
        main: &[Token],
        rest: impl Iterator<Item = &'a [Token]>,
        last: Option<&Self>,
    ) -> Option<Self> {
        let verb = verb_of(main, last)?;
        let (subject, predicate) = main.split_at(verb);
        let ends = |(before, rest): &(&[Token], &[Token])| {
            let is_a_time =
                rest.after_any(&["once", "until"]).is_some_and(super::amount::follows_once);
            let is_a_bound =
                before.last().is_some_and(|it| it.is("only")) && rest.after("once").is_some();
            (rest.after_any(CONDITIONS).is_some() || rest.after_any(CONCESSIONS).is_some())
                && !is_a_time
                && !is_a_bound
        };
        let (predicate, trailer) = predicate.cuts().find(ends).unwrap_or((predicate, &[]));
        (self.subject, self.predicate) = (subject.to_vec(), predicate.to_vec());
        std::iter::once(trailer).filter(|it| !it.is_empty()).for_each(|it| self.attach(it));
        let count = self.limits.len() + self.asides.len();
        rest.for_each(|it| self.attach(it));
        // "They cannot, by law, refuse" has its verb further on.
        (predicate.iter().any(Token::is_content) || count == self.limits.len() + self.asides.len())
            .then_some(())?;

        let is_elided = subject.is_empty()
            && (!is_a_command(main) || last.is_some_and(|it| !it.subject.is_empty()));
        if is_elided || matches!(subject, [it] if it.is_any(&["it", "they"])) {
            self.subject.clone_from(&last?.subject);
        }
        // "Guests can swim and use the gym."
        if let Some(last) = last.filter(|_| {
            is_elided && self.predicate[0].is_content() && !self.predicate[0].is_plural()
        }) {
            self.predicate.splice(
                ..0,
                last.predicate
                    .iter()
                    .take_while(|it| it.is_in(&lexicon::MODALS) || it.is_in(&lexicon::NEGATIONS))
                    .cloned(),
            );
        }
        // "If a grade is wrong, a tutor can correct it."
        let antecedent = self.limits.iter().find_map(|it| {
            let words = it.after_any(CONDITIONS)?;
            Some(words[..finite(words)?].to_vec())
        });
        // "Editors can write campaigns and send them."
        let object = || {
            let rest = last?
                .predicate
                .iter()
                .skip_while(|it| !it.is_content())
                .skip(1)
                .skip_while(|it| it.is_in(&DETERMINERS));
            Some(Vec::from_iter(rest.take_while(|it| it.is_content()).cloned()))
                .filter(|it| is_elided && !it.is_empty())
        };
        let antecedent = antecedent.or_else(object);
        if let Some(at) = self.predicate.iter().position(|it| it.is_any(&["it", "them", "one"]))
            && let Some(antecedent) = antecedent.filter(|it| !it.opens(&PERSONAL))
            && self
                .predicate
                .get(at + 1)
                .is_none_or(|it| !it.is_content() || lexicon::is_adverb(&it.key))
        {
            let is_an_adjective =
                |it: &Token| it.is("one") && at > 0 && self.predicate[at - 1].is_content();
            let start = at - usize::from(is_an_adjective(&self.predicate[at]));
            self.predicate.splice(start..=at, antecedent.into_iter().filter(|it| !it.is("no")));
        }
        let is_dependent =
            self.subject.opens(&ANAPHORS) || points(&self.subject) || points(&self.predicate);
        (!is_dependent).then_some(self)
    }

    fn attach(&mut self, piece: &[Token]) {
        let is_a_concession = piece.after_any(CONCESSIONS).is_some();
        self.is_sweeping |= is_a_concession && piece.after("including").is_none();
        let limits = is_dependent(piece) && !is_a_concession && piece.after("to").is_none();
        // A "with" after the verb adds a detail.
        let limits = limits && (self.predicate.is_empty() || piece.after("with").is_none());
        (if limits || piece.after_any(&["only", "or"]).is_some() {
            &mut self.limits
        } else {
            &mut self.asides
        })
        .push(piece.to_vec());
    }

    pub fn is_command(&self) -> bool {
        self.subject.is_empty()
    }

    /// Its words, by the parts that they play.
    pub fn topic(&self) -> Topic {
        let mut topic = Topic::default();
        let is_auxiliary = |it: &&Token| {
            !it.is_content()
                && (lexicon::is_auxiliary(&it.key)
                    || it.is_any(&[
                        "not", "never", "to", "also", "always", "still", "only", "all", "just",
                    ]))
                || lexicon::is_adverb(&it.key)
        };
        let (group, rest) =
            self.predicate.split_at(self.predicate.iter().take_while(is_auxiliary).count());
        let verb = group.iter().rfind(|it| lexicon::is_auxiliary(&it.key));
        let is_passive =
            rest.first().is_some_and(|it| morphology::is_participle(&it.key)) && group.has(&BE);
        let is_copular = verb.is_some_and(|it| it.is_in(&BE)) && !is_passive;
        let is_possessive =
            verb.is_some_and(|it| it.is_in(&lexicon::HAVE)) && !group.has_any(&["to"]);
        topic.add(&self.subject, if is_passive || is_copular { Part::Theme } else { Part::Agent });
        topic.add(group, Part::Adjunct);
        match () {
            _ if is_copular => topic.add(rest, Part::Quality),
            _ if is_possessive => {
                topic.add_verb(&[Token::word("have")]);
                topic.add(rest, Part::Theme);
            }
            _ => {
                let rest = topic.add_verb(rest);
                let agent = (0..rest.len()).find(|&at| {
                    is_passive && rest[at].is("by") && rest[at..].after("by default").is_none()
                });
                let (rest, agent) = rest.split_at(agent.unwrap_or(rest.len()));
                topic.add(rest, if is_passive { Part::Quality } else { Part::Theme });
                topic.add(agent.get(1..).unwrap_or_default(), Part::Agent);
            }
        }
        self.limits.iter().for_each(|it| topic.add(it, Part::Limit));
        self.asides.iter().for_each(|it| topic.add(it, Part::Aside));
        topic
    }
}

/// Whether the words rest on something that another sentence names.
fn points(words: &[Token]) -> bool {
    (0..words.len()).any(|at| {
        let (word, next) = (&words[at], words.get(at + 1));
        // Further on, a pronoun has a noun of its own clause to stand for.
        let is_an_object = at > 0
            && words[..at].iter().filter(|it| it.is_content()).count() < 2
            && !words[..at].has_any(&["before", "after"]);
        word.is_any(&["these", "those", "such", "following", "there"])
            || word.is_any(&["above", "below"]) && next.is_none_or(|it| it.kind != Kind::Number)
            || word.is("this") && !next.is_some_and(|it| it.is_in(&phrases::WHOLES))
            || word.is_any(&["it", "them"]) && is_an_object
    })
}

/// After "and", a verb may have the subject of the clause before it.
fn verb_of(words: &[Token], last: Option<&Clause>) -> Option<usize> {
    let goes_on = last.is_some()
        && matches!(words, [verb, next, ..] if verb_share(verb).is_some_and(|it| it >= 50) && !next.is_content() && !lexicon::is_auxiliary(&next.key));
    if goes_on { Some(0) } else { finite(words) }
}

fn is_dependent(piece: &[Token]) -> bool {
    piece.opens(&PREPOSITIONS)
        || piece.after_any(CONDITIONS).is_some()
        || piece.after_any(CONCESSIONS).is_some()
}

/// The share of a word's uses that are as a verb, if this can be a present form of one.
fn verb_share(word: &Token) -> Option<u32> {
    (word.kind == Kind::Word && word.is_content()).then_some(())?;
    Entry::of(&word.singular()).filter(|it| it.verb > 0).map(|it| it.verb_share())
}

fn is_a_command(words: &[Token]) -> bool {
    match words.after_any(&["never", "always", "do not"]).unwrap_or(words) {
        [verb, rest @ ..] if !verb.is_plural() => verb_share(verb).is_some_and(|share| {
            let has_auxiliary = rest
                .iter()
                .take_while(|it| !it.is_in(&RELATIVES) && it.key != "if" && !it.is_in(&PERSONAL))
                .any(|it| lexicon::is_auxiliary(&it.key));
            rest.opens(&DETERMINERS)
                || !has_auxiliary && (share >= 70 || words.len() > rest.len() + 1)
        }),
        _ => false,
    }
}

/// The position of the clause's own finite verb, or of an adverb before that.
pub fn finite(words: &[Token]) -> Option<usize> {
    if is_a_command(words) {
        return Some(0);
    }
    let words = words
        .cuts()
        .find(|(_, rest)| {
            rest.after_any(&["if", "when", "once", "before", "after", "until"])
                .is_some_and(|it| it.opens(&PERSONAL) || it.after("it").is_some())
        })
        .map_or(words, |it| it.0);
    let is_adverb =
        |it: &Token| lexicon::is_adverb(&it.key) || it.is_any(&["always", "never", "also"]);
    let (mut inner, mut best) = (0, None::<(u32, usize)>);
    for (at, word) in words.iter().enumerate() {
        let start = at - words[..at].iter().rev().take_while(|it| is_adverb(it)).count();
        let (before, after) = (start.checked_sub(1).map(|at| &words[at]), &words[at + 1..]);
        let goes_on =
            before.is_some_and(|it| lexicon::is_auxiliary(&it.key) || it.is_any(&["to", "not"]));
        let score = match before {
            _ if word.is_in(&RELATIVES) && at > 0 => {
                inner += 1;
                continue;
            }
            _ if goes_on => continue,
            _ if lexicon::is_auxiliary(&word.key) && !word.is_any(&["be", "been", "being"]) => 150,
            Some(before) => match likelihood(&words[..start], before, word, after) {
                Some(score) => score,
                None => continue,
            },
            None => continue,
        };
        if inner > 0 {
            inner -= 1;
        } else if best.is_none_or(|it| score > it.0) {
            best = Some((score, start));
        }
        if best.is_some_and(|it| it.0 >= 150) {
            break;
        }
    }
    best.map(|it| it.1)
}

/// How likely a word is the verb after this subject. An auxiliary has 150.
fn likelihood(subject: &[Token], before: &Token, word: &Token, after: &[Token]) -> Option<u32> {
    let share = verb_share(word).filter(|_| !word.is_capitalised())?;
    if before.is_in(&PERSONAL) || before.is("it") {
        return (subject.len() == 1).then_some(200);
    }
    (before.is_content() || before.is_in(&RELATIVES) || before.is_in(&INDEFINITE)).then_some(())?;
    let head =
        subject.iter().take_while(|it| !it.is_in(&PREPOSITIONS) && !it.is_in(&RELATIVES)).last()?;
    let agrees = head.is_plural() != word.is_plural() || before.is_plural() && !word.is_plural();
    let follows = match after.first() {
        Some(next) if next.is_in(&DETERMINERS) || next.kind == Kind::Number => 80,
        Some(next) if next.is("of") || lexicon::is_auxiliary(&next.key) => return None,
        Some(next) if !next.is_content() => 30,
        _ => 0,
    };
    (agrees && share + follows >= 30).then_some(share + follows)
}
