//! The names with which a heading, an item or a line opens.

use entailer_base::vocabulary::Words;

use crate::settings::entry::{Label, Spelling};
use crate::tokens::{Kind, Token, Tokens};

/// These open a line of an entry, and name no setting of their own.
pub(super) static FIELDS: Words = Words::new(
    "default type range required optional min max minimum maximum example note description value \
     unit since see env flag cli",
);

/// The names of one setting that `tokens` open with, as in "`-p`, `--port <n>`", and what follows.
pub(super) fn opening_labels<'t, 'a>(mut tokens: &'t [Token<'a>]) -> (Vec<Label>, &'t [Token<'a>]) {
    let mut labels: Vec<Label> = Vec::new();
    let mut rest = tokens;
    while let Some((first, after)) = tokens.split_first() {
        let is_short = first.text.starts_with('-')
            && first.text.split([' ', '=']).next().is_some_and(|it| it.len() == 2);
        match first.label() {
            Some(label)
                if labels
                    .iter()
                    .all(|it| it.spelling != label.spelling || it.spelling == Spelling::Flag) =>
            {
                labels.push(label)
            }
            None if is_short => {}
            _ => break,
        }
        rest = match after {
            [open, _, close, rest @ ..] if open.is("<") && close.is(">") => rest,
            [equals, _, rest @ ..] if equals.is("=") && first.kind == Kind::Word => rest,
            _ => after,
        };
        tokens = rest.skipping(&[",", "/", "|", "or"]);
    }
    (labels, rest)
}

/// The names that an item or a paragraph defines.
pub(super) fn defined(all: &[Token], is_item: bool) -> Option<Vec<Label>> {
    let (mut labels, mut rest) = opening_labels(all);
    if let (true, [first, after @ ..]) = (is_item, all)
        && labels.is_empty()
        && first.kind == Kind::Word
        && first.text.starts_with(char::is_lowercase)
        && !first.is_in(&FIELDS)
        && after.first().is_none_or(|next| next.kind == Kind::Mark)
    {
        (labels, rest) = (Label::new(first.text, first.range.clone()).into_iter().collect(), after);
    }
    let is_value = rest.after(&["( default )", "( the default )"]).is_some();
    let is_described = match rest.first() {
        None => true,
        Some(next) if next.is("(") => {
            is_item || rest.has(&[") :", ") -", ") –", ") —"]) || rest.before(&[")"]).is_some()
        }
        Some(next) => {
            next.is_any(&[":", "-", "–", "—", "[", "<"])
                || next.kind == Kind::Word && next.text.starts_with(char::is_uppercase)
        }
    };
    // "- `--force` overwrites the file" defines the flag as well as a colon would.
    let is_listed = is_item
        && labels.first()?.is_unmistakable()
        && (labels.first()?.spelling < Spelling::Key || rest.after(&[","]).is_some());
    (!labels.is_empty() && !is_value && (is_described || is_listed)).then_some(labels)
}

/// The names in a line such as "Environment variable: `PORT`".
pub(super) fn named_by_field(all: &[Token]) -> Option<Vec<Label>> {
    #[rustfmt::skip]
    const FIELDS: &[&str] = &[
        "environment variable :", "env var :", "env :", "environment :", "argument :", "flag :",
        "cli flag :", "cli :", "command line :", "config key :",
    ];
    let rest = all.after(FIELDS)?;
    let (mut labels, _) = opening_labels(rest);
    labels.retain(Label::is_unmistakable);
    Some(labels).filter(|labels| !labels.is_empty())
}
