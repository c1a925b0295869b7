//! Tables of settings: which column says what.

use entailer_base::vocabulary::{CONDITIONS, Words};
use entailer_code::options::words;

use super::bounds;
use super::token::{quantity, value};
use crate::settings::entry::{Aspect, Label, Spelling};
use crate::settings::value::{Literal, Unit};
use crate::tokens::{Kind, Token, Tokens, tokens};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Column {
    Name,
    /// With the condition in a header such as "Default (Linux)".
    Default(Option<String>),
    /// `false` for a column headed "Optional".
    Required(bool),
    Range,
    Most,
    Least,
    /// Its cells say whose setting each row is.
    Owner,
    /// Of a setting that has gone, or is another program's.
    Foreign,
    Description,
}

static NAMES: Words = Words::new(
    "name option flag setting key parameter param variable var env environment field propert \
     argument arg config configuration cli attribute input long switch command line knob tunable \
     full short",
);

impl Column {
    pub fn headed(header: &str) -> Self {
        let all = words(header);
        let all: Vec<&str> = all.iter().map(String::as_str).collect();
        let has = |wanted: &[&str]| all.iter().any(|word| wanted.contains(word));
        let is_filler = |word: &&str| {
            ["value", "values", "default", "defaults", "to", "in", "if", "unset"].contains(word)
                || Unit::named(word).is_some()
        };
        let others: Vec<&str> = all.iter().copied().filter(|word| !is_filler(word)).collect();
        match others[..] {
            _ if has(&[
                "old",
                "before",
                "previous",
                "deprecated",
                "removed",
                "legacy",
                "replaced",
            ]) =>
            {
                Self::Foreign
            }
            _ if has(&["description", "notes", "meaning"]) => Self::Description,
            [] | ["required"] if has(&["default", "defaults"]) => Self::Default(None),
            _ if has(&["default", "defaults"]) => Self::Default(Some(others.join(" "))),
            ["required" | "mandatory" | "req"] | ["is", "required"] | ["required", "optional"] => {
                Self::Required(true)
            }
            ["optional"] => Self::Required(false),
            ["max" | "maximum"] => Self::Most,
            ["min" | "minimum"] => Self::Least,
            _ if has(&["range", "allowed", "valid", "limits", "bounds", "constraints"]) => {
                Self::Range
            }
            [_, ..]
                if others.iter().all(|word| NAMES.has(word))
                    && !matches!(others[..], ["command" | "environment" | "full"]) =>
            {
                Self::Name
            }
            [
                "command" | "subcommand" | "section" | "component" | "provider" | "platform" | "os"
                | "service" | "tool" | "scope",
            ] => Self::Owner,
            [only] if CONDITIONS.has(only) => Self::Owner,
            _ => Self::Description,
        }
    }

    /// What a whole cell of this column says. A cell that says more than that says nothing.
    pub fn read(&self, cell: &str) -> Vec<Aspect> {
        let all = tokens(cell, 0..cell.len());
        let whole = |(literal, rest): (Literal, &[Token])| is_gloss(rest).then_some(literal);
        let answer = |is_required: bool| match cell
            .trim()
            .trim_matches(['`', '(', ')'])
            .to_lowercase()
            .as_str()
        {
            "yes" | "y" | "true" | "✓" | "✔" | "✔️" | "✅" => Some(is_required),
            "no" | "n" | "false" | "✗" | "✘" | "❌" => Some(!is_required),
            "required" | "mandatory" => Some(true),
            "optional" => Some(false),
            _ => None,
        };
        let aspect = match self {
            Self::Default(_) if all.skipping(&["("]).after(&["required"]).is_some() => {
                answer(true).map(Aspect::Required)
            }
            Self::Default(_) => value(&all).and_then(whole).map(Aspect::Default),
            Self::Required(is_required) => answer(*is_required).map(Aspect::Required),
            Self::Most => quantity(&all).and_then(whole).map(Aspect::Most),
            Self::Least => quantity(&all).and_then(whole).map(Aspect::Least),
            Self::Range => {
                let range = bounds::range(&all).filter(|(_, rest)| is_gloss(rest));
                return range.map(|(aspects, _)| aspects).unwrap_or_default();
            }
            _ => None,
        };
        aspect.into_iter().collect()
    }
}

/// Nothing, or only "(no limit)".
fn is_gloss(rest: &[Token]) -> bool {
    let rest = rest.dropping(&["."]);
    rest.is_empty()
        || rest.after(&["("]).and_then(|rest: &[Token]| rest.before(&[")"])).is_some_and(|inner| {
            !inner.has(&["if", "when", "on", "for", "in", "with", "or", "unless", ")"])
                && !inner.iter().any(|token| token.is_in(&CONDITIONS))
        })
}

/// The names in a cell that holds nothing else. `is_headed` if its column is one of names.
pub(super) fn labels(cell: &str, is_headed: bool) -> Vec<Label> {
    let all = tokens(cell, 0..cell.len());
    let (labels, rest) = super::names::opening_labels(&all);
    if !labels.is_empty() || !is_headed {
        let is_whole = rest.is_empty() || rest.after(&["(", "*"]).is_some();
        return if is_whole { labels } else { Vec::new() };
    }
    let label = match &all[..] {
        [only] if only.kind == Kind::Word => Label::new(only.text, only.range.clone()),
        [_, _] | [_, _, _] if all.iter().all(Token::is_noun) => {
            Some(Label::spelled(Spelling::Words, cell.trim(), 0..cell.len()))
        }
        _ => None,
    };
    label.into_iter().collect()
}
