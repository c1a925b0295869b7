//! The cues in the sentence around a name, by where each stands.

use entailer_base::uri::{self, is_version};
use entailer_base::vocabulary::FUNCTION_WORDS;
use entailer_facts::mention::{Class, Cue, Force};

use super::lexicon::{Slot, spelt};
use crate::symbols::is_source;
use crate::tokens::{Kind, Token, Tokens, cuts};

/// After these, a name is what something is done with, and so is there whatever else is said.
#[rustfmt::skip]
const USING: &[&str] = &[
    "using", "by", "via", "see", "run", "update", "edit", "open", "modify", "read", "follow", "look at",
    "refer to", "defined in", "implemented in", "lives in", "live in", "provided in", "available in",
];

const DETERMINERS: &[&str] =
    &["a", "an", "the", "this", "these", "each", "every", "another", "its", "our", "your"];
const DESTINATIONS: &[&str] = &["to", "into", "in", "at", "under", "as", "within", "inside"];
const COPULAS: &[&str] = &["is", "are", "be", "been", "has", "have", "gets", "will"];

/// How many words a noun phrase has at most, as in "the two new helper functions".
const MOST_MODIFIERS: usize = 5;

/// Says whether a name is one of the project's.
pub type IsOwn<'a> = &'a dyn Fn(&str) -> bool;

/// A sentence with a name taken out, and the list that it stands in.
pub(super) struct Gap<'w, 'a> {
    /// Its clause up to the name, without what is in brackets.
    clause: Vec<Token<'a>>,
    after: &'w [Token<'a>],
}

impl<'w, 'a> Gap<'w, 'a> {
    pub fn new(mut before: &[Token<'a>], mut after: &'w [Token<'a>]) -> Self {
        const JOINTS: &[&str] = &[",", "and", "or", "nor", "/"];
        while let [rest @ .., last] = before.dropping(JOINTS)
            && last.kind == Kind::Code
            && rest.len() + 1 < before.len()
        {
            before = rest;
        }
        while let [first, rest @ ..] = after.skipping(JOINTS)
            && first.kind == Kind::Code
            && rest.len() + 1 < after.len()
        {
            after = rest;
        }
        let mut clause = Vec::<Token>::new();
        for word in before {
            let is_subordinate =
                || clause.after(&["when", "if", "to", "before", "after", "once"]).is_some();
            match word.text {
                ")" if let Some(open) = clause.iter().rposition(|it| it.is("(")) => {
                    clause.truncate(open)
                }
                ";" | "—" => clause.clear(),
                "," if is_subordinate() && !sets_a_scene(&clause) => clause.clear(),
                _ => clause.push(word.clone()),
            }
        }
        Self { clause, after }
    }

    pub fn opens_its_clause(&self) -> bool {
        self.clause.iter().all(|word| word.kind == Kind::Mark)
    }

    /// The end of the clause that no comma or conjunction parts from the name.
    fn phrase(&self) -> &[Token<'a>] {
        let mut parts =
            self.clause.rsplit(|word| word.is_any(&[",", "but", "then", "so", "which"]));
        parts.next().unwrap_or_default()
    }

    fn is_used(&self) -> bool {
        self.clause.dropping(&["the", "file", "script"]).before(USING).is_some()
    }

    /// Whether it is the subject, or the reader is sent to it.
    pub fn is_pointed_at(&self) -> bool {
        let before =
            self.clause.dropping(&["the", "file", "folder", "directory", "script", "module"]);
        before.is_empty()
            || self.is_used()
            || before.before(&["in", "at", "under", "from", "with", ":"]).is_some()
    }

    /// Whether its clause is about what the reader has or does.
    pub fn is_personal(&self) -> bool {
        self.clause.has(&["you", "your", "you'll"])
            && !self.is_used()
            && !self.clause.has(&["find"])
    }

    pub fn cues(&self, is_own: IsOwn) -> Vec<Cue> {
        let mut cues = Vec::from_iter(Slot::Clause.among(&self.clause));
        // "Do not edit `x`" and "they were made by `x`" leave no doubt that it is there.
        let holds =
            |cue: &Cue| !self.is_used() || !matches!(cue.class, Class::Past | Class::Denied);
        cues.extend(Slot::Phrase.among(self.phrase()).filter(holds));
        if !self.is_used() {
            cues.extend(self.governor().into_iter().chain(Slot::Modifier.among(self.modifiers())));
        }
        cues.extend(predicates(self.after));
        cues.extend(
            self.anothers(is_own).map(|words| Cue::new(Class::Foreign, Force::Setting, words)),
        );
        let is_of_a_release = |(before, rest): (&[Token], &[Token])| {
            rest[0].text.starts_with('v')
                && is_version(rest[0].text)
                && before.before(&["in"]).is_some()
        };
        let release = cuts(&self.clause).find(|&cut| is_of_a_release(cut));
        cues.extend(release.map(|(_, rest)| {
            Cue::new(Class::Past, Force::Setting, format!("in {}", rest[0].text))
        }));
        cues
    }

    /// Back to the determiner, the preposition or the mark that opens its noun phrase.
    fn modifiers(&self) -> &[Token<'a>] {
        let words = self.clause.dropping(&["the", "is", "with", "("]);
        let words = &words[words.len().saturating_sub(3)..];
        let opens =
            |word: &Token| word.kind != Kind::Word || FUNCTION_WORDS.has(&word.text.to_lowercase());
        &words[words.iter().rposition(opens).unwrap_or(0)..]
    }

    /// The verb whose object or destination it is.
    fn governor(&self) -> Option<Cue> {
        cuts(self.phrase())
            .filter_map(|(before, rest)| {
                let (verb, between) = rest.split_first().filter(|it| it.0.kind == Kind::Word)?;
                (before.before(DETERMINERS).is_none() && !between.has(COPULAS)).then_some(())?;
                let form = verb.text.to_lowercase();
                let base = entailer_english::lemma(&form);
                let is_attribute = |word: &Token| {
                    word.is_any(DETERMINERS)
                        || word.kind != Kind::Code
                            && !word.is_any(DESTINATIONS)
                            && !FUNCTION_WORDS.has(&word.text.to_lowercase())
                };
                let (class, force) = if between.len() <= MOST_MODIFIERS
                    && between.iter().all(is_attribute)
                {
                    let order =
                        Slot::Order.verb(&base).filter(|_| form == base || form.ends_with("ing"));
                    // One adds a new thing, but may well add an old flag to a command.
                    let is_new = between.has(&["a", "an", "another", "new"]);
                    Slot::Object.verb(&base).or(order.map(|(class, force)| {
                        (class, if is_new { Force::Direct } else { force })
                    }))?
                } else {
                    let to = between
                        .dropping(&["the", "a", "file", "folder", "directory"])
                        .before(DESTINATIONS);
                    Slot::Goal
                        .verb(&base)
                        .filter(|_| to.is_some_and(|it| it.len() <= 2 * MOST_MODIFIERS))?
                };
                Some(Cue::new(class, force, verb.text))
            })
            .last()
    }

    /// "React's `useRef`" and "`Mock` from `unittest`"
    fn anothers(&self, is_own: IsOwn) -> Option<String> {
        let is_proper = |name: &str| name.starts_with(char::is_uppercase) && !is_own(name);
        let owner = self.clause.last().filter(|word| {
            ["'s", "’s"].iter().any(|it| word.text.strip_suffix(it).is_some_and(is_proper))
        });
        let nouns = crate::assertions::NOUNS;
        let source = self
            .after
            .skipping(nouns)
            .skipping(&["comes", "is", "provided"])
            .after(&["from", "by"]);
        let source = source.and_then(|it| it.skipping(&["the"]).first()).filter(|word| match word
            .kind
        {
            Kind::Code if word.text.starts_with('@') => !is_own(word.text),
            Kind::Code => !is_source(word.text) && !word.text.split(['.', ':']).take(1).any(is_own),
            _ => is_proper(word.text),
        });
        owner.map(|it| it.text.to_owned()).or(source.map(|it| format!("from {}", it.text)))
    }
}

/// "When you edit `a.rs`, its notes are in…" goes on with what it supposes.
fn sets_a_scene(clause: &[Token]) -> bool {
    clause.has(&["example", "instance"])
        || clause
            .after(&["when you"])
            .is_some_and(|it| it.iter().any(|word| word.kind == Kind::Code))
}

/// What is said straight after a name, or after the noun that says what it is.
pub(super) fn predicates(mut after: &[Token]) -> Vec<Cue> {
    let (mut cues, mut nouns) = (Vec::new(), 0..1);
    while let [word, rest @ ..] = after {
        let is_still_there =
            word.is_any(&["was", "were"]) && rest.after(&["added", "introduced"]).is_some();
        cues.extend(Slot::Predicate.opening(after).filter(|_| !is_still_there));
        let is_a_link = word.is_any(COPULAS)
            || word.is_any(&["(", ":", "-", "–", "—", "#", ",", "which", "also", "now"]);
        let is_a_noun = word.kind == Kind::Word && !FUNCTION_WORDS.has(&word.text.to_lowercase());
        if is_a_link || word.text.ends_with("ly") {
            nouns.next();
        } else if !is_a_noun || nouns.next().is_none() {
            break;
        }
        after = rest;
    }
    cues
}

/// What a sentence says of all the names in it.
pub(super) fn of_the_whole(words: &[Token], is_own: IsOwn) -> Vec<Cue> {
    let mut cues = Vec::from_iter(Slot::Sentence.among(words));
    for (before, rest) in cuts(words) {
        let cue = |class, length: usize| {
            Cue::new(class, Force::Setting, spelt(&words[before.len() - 1..][..length + 1]))
        };
        cues.extend(is_dated(before, rest).then(|| cue(Class::Past, 1)));
        cues.extend(is_away(before, rest, is_own).then(|| cue(Class::Foreign, 2)));
    }
    cues
}

/// "Before 2.0" and "prior to version 2"; a bare number may be any.
fn is_dated(before: &[Token], rest: &[Token]) -> bool {
    let is_number = rest[0].text.starts_with(|c: char| c.is_ascii_digit());
    let is_a_release =
        is_version(rest[0].text) || is_number && before.before(&["version"]).is_some();
    is_a_release && before.dropping(&["version"]).before(&["before", "prior to", "until"]).is_some()
}

/// "On the `next` branch", "in the Tap repository" and "in a separate repo"
fn is_away(before: &[Token], rest: &[Token], is_own: IsOwn) -> bool {
    let [name, noun, ..] = rest else { return false };
    let these = [
        "this", "the", "our", "a", "main", "master", "git", "same", "current", "cloned", "local",
        "whole", "project",
    ];
    (noun.is("branch") && name.kind == Kind::Code || noun.is_any(&["repo", "repository"]))
        && before.dropping(&["the", "a"]).before(&["on", "in", "from"]).is_some()
        && !uri::is_one_of(name.text, &these)
        && !is_own(name.text)
}
