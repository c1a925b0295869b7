//! The phrases that give a default.

use entailer_logic::Sort;

use super::sentence::{Cut, Phrase, UNSET};
use super::subject::Subject;
use super::token::{quantity, value};
use crate::settings::entry::{Aspect, Label, Spelling};
use crate::tokens::{Kind, Token, Tokens};

/// `all` is the whole sentence.
pub(super) fn phrase<'t, 'a>(cut: Cut<'t, 'a>, all: &[Token]) -> Option<Phrase<'t, 'a>> {
    default(cut).or_else(|| when_unset(cut, all)).or_else(|| listening(cut, all))
}

fn defaulting<'t, 'a>(subject: Subject, tokens: &'t [Token<'a>]) -> Option<Phrase<'t, 'a>> {
    let (literal, rest) = value(tokens.skipping(&[":", "set to", "port", "just", "currently"]))?;
    let is_list = rest.after(&[", and", ",", "and"]).is_some_and(|more| {
        matches!(more, [next, after @ ..] if next.kind == Kind::Code && next.label().is_none_or(|it| !it.is_unmistakable()) && after.first().is_none_or(|it| it.is_any(&[",", ".", "and", ")"])))
    });
    let is_participle = literal.is_word()
        && tokens.first().is_some_and(|it| it.kind == Kind::Word && it.text.ends_with("ed"));
    // "Storage defaults to disk" names neither a setting nor its value, and nor does "The default
    // map service is maps.example".
    let is_a_site = tokens.first().is_some_and(|it| it.text.contains('.'));
    let is_vague =
        |it: &Label| it.spelling == Spelling::Words && (!it.is_distinctive() || is_a_site);
    let is_loose = matches!(&subject, Subject::Named(it) if is_vague(it))
        && literal.sort() == Sort::Text
        && tokens.first().is_some_and(|it| it.kind == Kind::Word);
    (!is_list && !is_participle && !is_loose).then(|| Phrase {
        subject,
        aspects: vec![Aspect::Default(literal)],
        rest,
    })
}

fn default<'t, 'a>(cut: Cut<'t, 'a>) -> Option<Phrase<'t, 'a>> {
    #[rustfmt::skip]
    const VERBS: &[&str] = &[
        "defaults to", "default to", "defaulting to", "has a default of", "has a default value of",
        "has the default value",
    ];
    let Cut { before, rest, subjects } = cut;
    if let Some(rest) = rest.after(VERBS) {
        return defaulting(subjects.of_verb(before)?, rest);
    }
    if let Some(rest) = rest.after(&["with a default of", "with a default value of"]) {
        return defaulting(subjects.of_aside(before)?, rest);
    }
    if let Some(rest) =
        rest.after(&["default", "defaults"]).filter(|_| before.before(&["by"]).is_none())
    {
        let (subject, given) = cut.attribute(rest)?;
        let is_a_noun = given.len() == rest.len() && given.first().is_some_and(names_a_thing);
        // In "default:8080", the colon may or may not belong to the value.
        let is_run_on = rest.first().is_some_and(|it| {
            it.kind == Kind::Word
                && it.text.starts_with(':')
                && it.range.start == cut.rest[0].range.end
        });
        return defaulting(subject, given).filter(|_| !is_a_noun && !is_run_on);
    }
    if let Some(rest) = rest.after(&["is", "are"]) {
        let phrase = defaulting(Subject::Implied, rest)?;
        let (clause, main) =
            before.split_at(before.iter().position(|it| it.is(",")).map_or(0, |at| at + 1));
        let is_unset = clause.after(&["if", "when", "unless"]).is_some() && clause.has(UNSET);
        let opens = before
            .after(&["by default ,", "by default", "out of the box ,"])
            .or(is_unset.then_some(main));
        let is_default = opens.is_some()
            || phrase.rest.after(&["by default"]).is_some()
            || phrase.rest.after(&["unless"]).is_some() && phrase.rest.has(UNSET);
        is_default.then_some(())?;
        let subject = match opens {
            Some([it]) if it.is("it") => subjects.of_sentence(clause)?,
            Some(main) if is_unset && main.iter().all(|it| it.label().is_none()) => return None,
            // In "by default it uses `a` if `b` is enabled", `b` has no default.
            Some(main) if main.has(&["if", "when", "unless", "because", "that", "all"]) => {
                return None;
            }
            _ => subjects.of_verb(opens.unwrap_or(before))?,
        };
        // "By default, logs are compressed" names no setting and no value.
        let is_literal = rest.skipping(&["set to"]).first().is_some_and(|it| it.kind != Kind::Word)
            || matches!(&phrase.aspects[..], [Aspect::Default(it)] if !it.is_word());
        return is_literal.then_some(Phrase { subject, ..phrase });
    }
    marked(cut)
}

/// "(default plugins)" and "default path" say which are meant, and give no value.
fn names_a_thing(word: &Token) -> bool {
    #[rustfmt::skip]
    const THINGS: &[&str] = &[
        "path", "location", "directory", "folder", "name", "model", "mode", "behavior", "behaviour",
        "provider", "port", "url", "endpoint", "region", "configuration", "config", "option",
    ];
    let is_plural = word.text.ends_with('s') && word.text.chars().all(char::is_alphabetic);
    word.kind == Kind::Word && (is_plural && !word.is("yes") || word.is_any(THINGS))
}

/// "`brief` (default)", or "(30 by default)".
fn marked<'t, 'a>(Cut { before, rest, subjects }: Cut<'t, 'a>) -> Option<Phrase<'t, 'a>> {
    let is_item =
        before.is_empty() || before.before(&[":", ",", "(", "|", "or", ";", "-"]).is_some();
    (is_item || rest.first()?.kind != Kind::Word).then_some(())?;
    let is_worded = rest.first()?.kind == Kind::Word && quantity(rest).is_none();
    let (literal, after) = value(rest)?;
    let (subject, rest) =
        match after.after(&["( default )", "( the default )", "[ default ]", "is the default"]) {
            // "`React` is the default import"
            Some([noun, ..])
                if noun.is_noun()
                    && after.after(&["is"]).is_some()
                    && !noun.is_any(&["value", "setting", "option", "mode"]) =>
            {
                return None;
            }
            Some(_) => (subjects.of_sentence(before)?, after.split_at(after.len()).1),
            None if is_item && (!is_worded || literal.is_boolean()) => {
                (subjects.of_aside(before)?, after.after(&["by default"])?)
            }
            None => return None,
        };
    Some(Phrase { subject, aspects: vec![Aspect::Default(literal)], rest })
}

/// "If it is not set, `5` is used."
fn when_unset<'t, 'a>(cut: Cut<'t, 'a>, all: &[Token]) -> Option<Phrase<'t, 'a>> {
    let Cut { before, rest, subjects } = cut;
    let phrase = match rest.after(&["falls back to", "fall back to"]) {
        Some(rest) => defaulting(Subject::Implied, rest)?,
        None => {
            before.before(&[","])?;
            let phrase = defaulting(Subject::Implied, rest)?;
            Phrase { rest: phrase.rest.after(&["is used", "are used", "is assumed"])?, ..phrase }
        }
    };
    all.has(UNSET).then_some(())?;
    Some(Phrase { subject: subjects.of_sentence(before)?, ..phrase })
}

/// "The server listens on port 80 by default."
fn listening<'t, 'a>(
    Cut { before, rest, .. }: Cut<'t, 'a>,
    all: &[Token],
) -> Option<Phrase<'t, 'a>> {
    let verb =
        rest.after(&["listens", "runs", "starts", "serves", "binds", "will listen", "will run"])?;
    let number = verb.after(&["on port", "to port"]).filter(|_| all.has(&["by default"]))?;
    let party = before.skipping(&["by default", ",", "the", "http", "web"]);
    party
        .after(&["server", "service", "app", "application", "daemon"])
        .filter(|it| it.is_empty())?;
    // "It can be changed with `--admin-port`" says which of several it is.
    let is_another = |it: Label| {
        it.is_unmistakable() && it.spelling != Spelling::Variable && it.key.ends_with("_port")
    };
    (!all.iter().filter_map(Token::label).any(is_another)).then_some(())?;
    let port = Label::spelled(Spelling::Words, "port", number.first()?.range.clone());
    defaulting(Subject::Named(port), number)
}
