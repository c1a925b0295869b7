//! The phrases that call a setting required or optional.

use super::sentence::{Cut, Phrase};
use super::subject::{KINDS, Subject};
use super::token::value;
use crate::settings::entry::Aspect;
use crate::settings::value::Literal;
use crate::tokens::{Token, Tokens};

/// After "Required:", these give a condition.
const HEDGES: &[&str] =
    &["sometimes", "only", "depends", "if", "when", "for", "unless", "conditional"];

pub(super) fn phrase<'t, 'a>(
    Cut { before, rest, subjects }: Cut<'t, 'a>,
) -> Option<Phrase<'t, 'a>> {
    let marker = |tokens: &'t [Token<'a>]| match tokens.after(&["required", "mandatory"]) {
        Some(rest) => Some((true, rest)),
        None => Some((false, tokens.after(&["optional", "not required"])?)),
    };
    let phrase = |subject, (is_required, rest)| {
        Some(Phrase { subject, aspects: vec![Aspect::Required(is_required)], rest })
    };
    if let Some(rest) = rest.after(&["is"]) {
        let found = marker(rest.skipping(&["always"]))?;
        let subject = subjects.of_verb(before)?;
        let is_named = !matches!(&subject, Subject::Named(label) if !before.iter().any(|it| it.range == label.range && it.label().is_some()));
        let stands_alone = before.dropping(KINDS).len() <= 2 && before.after(&["it"]).is_none();
        return phrase(subject, found).filter(|_| is_named && stands_alone);
    }
    if let Some(rest) =
        rest.after(&["must be set", "must be provided", "must be given", "must be specified"])
    {
        let subject = subjects.of_verb(before).filter(|_| before.dropping(KINDS).len() <= 2)?;
        return phrase(subject, (true, rest)).filter(|_| rest.dropping(&["."]).is_empty());
    }
    if let Some(rest) =
        rest.after(&["you must set", "you must provide"]).filter(|_| before.is_empty())
    {
        let (subject, rest) =
            subjects.opening(rest).filter(|_| rest.iter().any(|it| it.label().is_some()))?;
        return phrase(subject, (true, rest)).filter(|_| rest.dropping(&["."]).is_empty());
    }
    let (is_required, after) = marker(rest)?;
    // "**Required** The name" has lost its emphasis.
    if before.is_empty()
        && !subjects.own.is_empty()
        && after.first().is_some_and(|it| matches!(it.text, "The" | "A" | "An"))
    {
        return phrase(Subject::Implied, (is_required, &after[after.len()..]));
    }
    if let Some(field) = after.after(&[":", "?"]).filter(|_| before.is_empty()) {
        // The answer may follow a tick or a cross.
        let words = field.iter().position(|it| it.text.contains(char::is_alphanumeric));
        let words = &field[words.unwrap_or(0)..];
        if let Some(rest) = words
            .after(&["yes", "true", "no", "false"])
            .or_else(|| Some(value(words).filter(|it| it.0.is_boolean())?.1))
        {
            let affirms = Literal::parse(words.first()?.text) == Literal::parse("yes");
            return phrase(Subject::Implied, (is_required == affirms, rest));
        }
        words.first().filter(|it| !it.is_any(HEDGES))?;
    }
    let depth = |marks: &[&str]| before.iter().filter(|token| token.is_any(marks)).count();
    let is_aside =
        depth(&["(", "["]) > depth(&[")", "]"]) && before.before(&["(", "[", ",", ";"]).is_some();
    let opens = before.is_empty() || before.before(&[":", "-", "–", "—"]).is_some();
    let ends: &[&str] =
        if is_aside { &[")", "]", ",", ";"] } else { &[".", ":", "-", "–", "—"] };
    let is_marker = (is_aside || opens) && (after.is_empty() || after.after(ends).is_some());
    // In "takes a `city` (required)", the marker is the city's.
    let marked =
        before.iter().rposition(|it| it.is_any(&["(", "["])).and_then(|at| before[..at].last());
    let is_midway = before.len() > 8 && after.after(&[") ,", ") and"]).is_some();
    let is_anothers = is_midway
        || is_aside && marked.and_then(Token::label).is_some_and(|it| !subjects.is_own(&it));
    let subject = subjects
        .of_aside(before)
        .filter(|_| is_marker && !is_anothers && !subjects.own.is_empty())?;
    phrase(subject, (is_required, after))
}
