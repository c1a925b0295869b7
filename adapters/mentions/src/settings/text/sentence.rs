//! The phrases in which a sentence gives a default or a bound, or calls a setting required.

use std::mem::discriminant;
use std::ops::Range;

use entailer_base::vocabulary::{CONDITIONS, Words};
use entailer_logic::Sort;

use super::subject::{Subject, Subjects};
use super::token::quantity;
use super::{bounds, defaults, requirement};
use crate::settings::entry::{Aspect, Label, Said};
use crate::tokens::{Kind, Token, Tokens, tokens};

/// A longer sentence is not read, since each phrase is tried at each word.
const MOST_TOKENS: usize = 200;

/// One thing that a text says of one setting. Its ranges are bytes of that text.
pub(super) struct Remark {
    pub subject: Subject,
    pub aspect: Aspect,
    pub range: Range<usize>,
    pub sentence: Range<usize>,
    pub condition: Option<String>,
}

impl Remark {
    /// Two defaults or two markers in one passage are those of its parts or its cases.
    pub fn is_one_of_several(&self, all: &[Self]) -> bool {
        let is_plain = |it: &Self| matches!(it.subject, Subject::Implied) && it.condition.is_none();
        let is_alike =
            |it: &&Self| is_plain(it) && discriminant(&it.aspect) == discriminant(&self.aspect);
        is_plain(self) && all.iter().filter(is_alike).nth(1).is_some()
    }

    pub fn said(&self, text: &str, source: impl Fn(Range<usize>) -> Range<usize>) -> Said {
        Said {
            aspect: self.aspect.clone(),
            range: source(self.range.clone()),
            text: text.get(self.sentence.clone()).unwrap_or_default().into(),
            condition: self.condition.clone(),
        }
    }
}

/// A phrase, and the tokens after it.
pub(super) struct Phrase<'t, 'a> {
    pub subject: Subject,
    pub aspects: Vec<Aspect>,
    pub rest: &'t [Token<'a>],
}

/// A sentence, cut where a phrase may start.
#[derive(Clone, Copy)]
pub(super) struct Cut<'t, 'a> {
    pub before: &'t [Token<'a>],
    pub rest: &'t [Token<'a>],
    pub subjects: Subjects<'t>,
}

#[rustfmt::skip]
const NOT_NOW: &[&str] = &[
    "previously", "formerly", "used to default", "used to be", "will change", "will become",
    "in the future", "future release", "future version", "prior to", "older versions", "suppose",
    "earlier versions", "old default", "previous default", "imagine", "would", "before version",
];

#[rustfmt::skip]
pub(super) const UNSET: &[&str] = &[
    "not set", "unset", "omitted", "not specified", "unspecified", "not given", "not provided",
    "absent", "missing", "not present", "not defined", "not configured", "left out", "not passed",
    "left blank", "left empty", "not supplied", "overridden", "override", "don't set", "do not set", "omit",
    "otherwise specified",
    "say otherwise", "unless set", "unless configured", "unless specified", "change it", "changed",
];

static SUPPOSING: Words = Words::new(
    "if when whenever unless while on in for with without under inside during once until before",
);

/// `own` are the names of the entry that `text` describes.
pub(super) fn remarks(text: &str, own: &[Label]) -> Vec<Remark> {
    let mut found = Vec::new();
    if !super::has_cue(text) {
        return found;
    }
    for sentence in entailer_english::sentences(text) {
        if !super::has_cue(&text[sentence.clone()]) {
            continue;
        }
        let all = tokens(text, sentence.clone());
        if all.len() > MOST_TOKENS || all.has(NOT_NOW) || all.before(&["?"]).is_some() {
            continue;
        }
        let (supposed, words) = opening_condition(&all);
        let mut at = 0;
        while let Some((before, rest @ [first, ..])) = words.split_at_checked(at) {
            let cut = Cut { before, rest, subjects: Subjects { own } };

            let phrase = (defaults::phrase(cut, &all))
                .or_else(|| bounds::phrase(cut))
                .or_else(|| requirement::phrase(cut))
                .filter(|_| {
                    !own.is_empty() || !before.has(&["e.g", "for example", "for instance"])
                });
            at += 1;
            let Some(Phrase { subject, aspects, rest }) = phrase else { continue };
            let counts = aspects.iter().any(|aspect| match aspect {
                Aspect::Default(it) | Aspect::Most(it) | Aspect::Least(it) => {
                    it.sort() == Sort::Number
                }
                Aspect::Required(_) => false,
            });
            let Some(trailing) = trailing_condition(rest, counts) else { continue };
            let is_requirement = matches!(aspects[..], [Aspect::Required(_)]);
            if is_requirement
                && (trailing.is_some()
                    || rest.has(&["if", "when", "unless", "but"]) && !rest.has(&[")", ":", "-"]))
            {
                continue;
            }
            at = at.max(words.len() - rest.len());
            // "When using X, the delay (default: 5)" says when the setting matters, not when 5 holds.
            let is_last =
                rest.iter().skip_while(|it| !it.is_any(&[")", "]"])).all(|it| !it.is_noun());
            let is_closing = !own.is_empty()
                && before.has(&["(", "["])
                && is_last
                && matches!(subject, Subject::Implied);
            let condition = trailing.or_else(|| supposed.clone().filter(|_| !is_closing));
            let end = words.get(at - 1).map_or(first.range.end, |last| last.range.end);
            found.extend(aspects.into_iter().map(|aspect| Remark {
                subject: subject.clone(),
                aspect,
                range: first.range.start..end,
                sentence: sentence.clone(),
                condition: condition.clone(),
            }));
        }
    }
    found
}

/// "On Linux, …" and the rest of the sentence. That a setting is not set is no condition.
fn opening_condition<'t, 'a>(all: &'t [Token<'a>]) -> (Option<String>, &'t [Token<'a>]) {
    let supposes = |rest: &[Token]| rest.after(&[": when", ": if", ": while"]).is_some();
    let after_title = (0..all.len()).find(|&at| supposes(&all[at..])).filter(|&at| {
        all[..at].iter().all(|it| it.label().is_none() && !it.is_any(&["default", "required"]))
    });
    let all = all[after_title.map_or(0, |at| at + 1)..].skipping(&[
        "note that",
        "keep in mind that",
        "remember that",
        "note :",
        "however ,",
        "also ,",
        "currently ,",
    ]);
    if !all.first().is_some_and(|first| first.is_in(&SUPPOSING)) {
        return (None, all);
    }
    let comma = all.iter().position(|token| token.is(","));
    let end =
        comma.or_else(|| all.iter().position(|token| token.is_in(&CONDITIONS)).map(|at| at + 1));
    let (clause, rest) = all.split_at(end.unwrap_or(all.len().min(4)));
    match clause {
        _ if clause.has(UNSET) || clause.after(&["for example"]).is_some() => (None, all),
        _ => (Some(spelled(clause)), rest.skipping(&[","])),
    }
}

/// `None` if what follows a value may change it in a way that is not understood.
fn trailing_condition(rest: &[Token], counts: bool) -> Option<Option<String>> {
    let counted = rest.iter().take(2).take_while(|token| counts && token.is_noun()).count();
    let rest = rest.split_at(counted).1.skipping(&["by default", "inclusive", "long"]);
    let clause = rest.skipping(&[",", "(", ";"]);
    let clause = clause.split(|token| token.is_any(&[",", ")", ";", "."])).next()?;
    let is_apart = rest
        .first()
        .is_none_or(|next| next.kind == Kind::Mark && !next.is_any(&["*", "|", "<", "="]));
    let past_aside = rest.after(&["("]).and_then(|it| it.splitn(2, |token| token.is(")")).nth(1));
    match clause.first() {
        _ if past_aside.is_some_and(|it| it.after(&["or"]).is_some()) => None,
        _ if clause.has(UNSET) && clause.after(&["if", "when", "unless"]).is_some() => Some(None),
        Some(first) if first.is("but") && clause.has(&["if", "when", "for", "on"]) => None,
        Some(first) if first.is_any(&["or", "except", "depending", "unless", "otherwise"]) => None,
        _ if clause
            .after(&["in seconds", "in milliseconds", "in bytes", "for no", "for unlimited"])
            .is_some() =>
        {
            Some(None)
        }
        Some(first) if first.is_in(&SUPPOSING) || first.is("per") => {
            let is_remark = is_apart && clause.after(&["if", "when", "on", "for"]).is_none();
            Some((!is_remark).then(|| spelled(clause)))
        }
        _ if is_apart => Some(None),
        _ => clause.after(&["and", "so", "but", "because", "which", "meaning"]).map(|_| None),
    }
}

fn spelled(clause: &[Token]) -> String {
    let telling = clause
        .iter()
        .filter(|token| token.kind != Kind::Mark && !token.is_any(&["on", "in", "for", "the"]));
    telling.map(|token| token.text).collect::<Vec<_>>().join(" ")
}

impl<'t, 'a> Cut<'t, 'a> {
    /// Reads on from a noun such as "default" or "maximum": whose it is, and where its value starts.
    pub fn attribute(self, rest: &'t [Token<'a>]) -> Option<(Subject, &'t [Token<'a>])> {
        const LINKS: &[&str] = &[":", "=", "is", "are"];
        let Self { before, subjects, .. } = self;
        let rest = rest.skipping(&["value", "setting", "allowed", "permitted", "accepted"]);
        let bare = before.dropping(&["the", "its", "a", "whose", "'s", "’s"]);
        let opens = bare.last().is_none_or(|last| {
            last.kind == Kind::Mark
                || last.is_any(&["and", "but", "with", "has", "from", "optional"])
        });
        if let Some(rest) = rest.after(LINKS) {
            // Help texts often run on without a stop: "Lines per batch Default: 5".
            let is_label =
                self.rest.first().is_some_and(|it| it.text.starts_with(char::is_uppercase));
            let subject = match bare.len() < before.len() {
                true => subjects.of_sentence(bare),
                false => subjects.of_aside(bare),
            };
            let follows_name = bare.last().is_some_and(|last| last.kind == Kind::Code);
            return Some((subject.filter(|_| opens || is_label || follows_name)?, rest));
        }
        let named = || {
            let (subject, rest) = subjects.opening(rest.skipping(&["for", "of"]))?;
            // "The default colour of borders" says what has the colour.
            let is_value = |rest: &&[Token]| {
                quantity(rest).is_some() || rest.first().is_some_and(|it| it.kind != Kind::Word)
            };
            Some((subject, rest.after(LINKS).or_else(|| rest.after(&["of"]).filter(is_value))?))
        };
        let unlinked = || {
            let rest = rest.skipping(&["of"]);
            let is_plain = quantity(rest).is_some()
                || rest.first()?.kind != Kind::Word
                || before.before(&["(", "[", ","]).is_some();
            Some((subjects.of_aside(bare).filter(|_| opens && is_plain)?, rest))
        };
        named().filter(|_| opens || bare.len() < before.len()).or_else(unlinked)
    }
}
