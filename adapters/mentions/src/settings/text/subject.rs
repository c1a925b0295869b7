//! Which setting a phrase such as "defaults to" is about.

use entailer_base::vocabulary::{Words, singular};
use entailer_code::options::words;

use crate::settings::entry::{Label, Spelling};
use crate::tokens::{Kind, Token, Tokens};

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Named(Label),
    /// Whatever the row, the item, the section or the paragraph is about.
    Implied,
}

/// These may follow a name: "the `x` environment variable".
#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "option", "flag", "setting", "variable", "environment", "env", "var", "parameter", "property",
    "field", "key", "argument", "value", "config", "configuration",
];

/// These may stand just before a subject, and say nothing of whose it is.
#[rustfmt::skip]
const OPENERS: &[&str] = &[
    "the", "a", "an", "this", "and", "but", "that", "so", "because", "since", "as", "while", "then",
    "optional", "note", "now", "currently", "default", "set", "unset", "specified", "omitted",
];

const ASIDES: &[&str] = &["(", "[", ",", ";", "-", "–", "—", ":", ".", "|"];

/// A noun phrase with one of these is another reader's, or no setting.
static OTHER_THINGS: Words = Words::new(
    "version coverage branch license licence behavior behaviour case one way example release \
     requirement rust python node go other",
);

/// `own` are the names of the entry in which the sentence stands, if it stands in one.
#[derive(Clone, Copy)]
pub(super) struct Subjects<'e> {
    pub own: &'e [Label],
}

impl Subjects<'_> {
    /// The subject of a verb that follows `before`.
    pub fn of_verb(self, before: &[Token]) -> Option<Subject> {
        let before = before.dropping(&["now", "also", "currently", "itself"]);
        if let Some(rest) = before.before(&["which", "that"]) {
            return self.of_aside(rest);
        }
        let head = before.dropping(KINDS);
        if let Some((label, rest)) = last_label(head) {
            let is_part = rest.dropping(&["the"]).before(&["of", "for", "in", "on", "with", "to"]);
            // In "Postgres's `x`", it is another's.
            let is_qualified = rest
                .dropping(KINDS)
                .last()
                .is_some_and(|it| it.kind == Kind::Word && !it.is_any(OPENERS));
            return (is_part.is_none() && !is_qualified && !is_listed(rest))
                .then(|| self.named(label));
        }
        let clause = head.dropping(&["it", "this", "the", "its", "and", "but", "otherwise"]);
        if clause.is_empty()
            || clause.before(ASIDES).is_some()
            || head.before(&["and", "and it"]).is_some()
        {
            let is_direct = clause.len() == before.len();
            return if is_direct { self.of_aside(clause) } else { self.of_sentence(clause) };
        }
        let start = before.iter().rposition(|token| !token.is_noun()).map_or(0, |at| at + 1);
        let (rest, nouns) = before.split_at(start);
        let rest = rest.dropping(&["the", "each", "a", "an", "all"]);
        (rest.is_empty() || rest.before(&[",", ";"]).is_some()).then(|| self.described(nouns))?
    }

    /// The subject of a remark such as "(default 30)" that follows `before`.
    pub fn of_aside(self, before: &[Token]) -> Option<Subject> {
        // "`x` (integer, default 30)" is about `x`.
        let open = before.iter().rposition(|token| token.is_any(&["(", "[", ")", "]"]));
        let outside = match open.map(|at| before.split_at(at)) {
            Some((outside, [mark, ..])) if mark.is_any(&["(", "["]) => outside,
            _ => before,
        };
        // In "(see `other_key`, default 30)", it may as well be about that.
        let mut inside = before[outside.len()..].iter().filter_map(Token::label);
        if inside.any(|label| {
            label.is_unmistakable() && label.spelling == Spelling::Key && !self.is_own(&label)
        }) {
            return None;
        }
        match last_label(outside.dropping(ASIDES).dropping(KINDS)) {
            Some((label, _)) if self.is_own(&label) => Some(Subject::Implied),
            Some((label, _)) if !self.own.is_empty() && label.is_unmistakable() => {
                // A remark that ends a description is about what is described, as a rule.
                outside.before(ASIDES).map(|_| Subject::Implied)
            }
            Some((label, rest))
                if self.own.is_empty() && (label.is_unmistakable() || !is_listed(rest)) =>
            {
                Some(Subject::Named(label))
            }
            _ => self.of_sentence(outside),
        }
    }

    /// What the sentence so far has been about.
    pub fn of_sentence(self, before: &[Token]) -> Option<Subject> {
        let mut labels = before.iter().filter_map(Token::label);
        let opening = before.skipping(&["the"]).first().and_then(Token::label);
        match (opening, labels.next(), labels.find(Label::is_unmistakable)) {
            (Some(label), ..) if self.own.is_empty() || label.is_unmistakable() => {
                Some(self.named(label))
            }
            _ if !self.own.is_empty() => Some(Subject::Implied),
            (_, None, _) => Some(Subject::Implied),
            (_, Some(label), None) if label.is_unmistakable() => Some(Subject::Named(label)),
            _ => None,
        }
    }

    /// The name or the noun phrase that `tokens` open with, and what follows.
    pub fn opening<'t, 'a>(self, tokens: &'t [Token<'a>]) -> Option<(Subject, &'t [Token<'a>])> {
        let tokens = tokens.skipping(&["the", "number of", "a", "an"]);
        let (first, rest) = tokens.split_first()?;
        if let Some(label) = first.label() {
            return Some((self.named(label), rest.skipping(KINDS)));
        }
        let (nouns, rest) = tokens.split_at(tokens.iter().take_while(|it| it.is_noun()).count());
        Some((self.described(nouns)?, rest))
    }

    fn named(self, label: Label) -> Subject {
        if self.is_own(&label) { Subject::Implied } else { Subject::Named(label) }
    }

    pub fn is_own(self, label: &Label) -> bool {
        self.own.iter().any(|own| own.key == label.key)
    }

    fn described(self, nouns: &[Token]) -> Option<Subject> {
        const MOST_WORDS: usize = 4;
        let nouns = nouns.dropping(KINDS);
        let (first, last) = (nouns.first()?, nouns.last()?);
        if nouns.len() > MOST_WORDS || nouns.iter().any(|noun| noun.is_in(&OTHER_THINGS)) {
            return None;
        }
        let text = nouns.iter().map(|noun| noun.text.to_lowercase()).collect::<Vec<_>>().join(" ");
        let names_own = self.own.iter().any(|own| {
            let own = words(&own.text);
            words(&text).iter().all(|word| own.iter().any(|it| singular(it) == singular(word)))
        });
        let range = first.range.start..last.range.end;
        let label = Label::spelled(Spelling::Words, &text, range);
        Some(if names_own { Subject::Implied } else { Subject::Named(label) })
    }
}

fn last_label<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Label, &'t [Token<'a>])> {
    let (last, rest) = tokens.split_last()?;
    Some((last.label()?, rest))
}

/// Whether a name after `before` is the last of several.
fn is_listed(before: &[Token]) -> bool {
    let rest = before.dropping(&["and", "or", ",", "|", "/"]);
    rest.len() < before.len() && rest.last().is_some_and(|last| last.label().is_some())
}
