//! The values and names among the tokens of a sentence.

use entailer_base::vocabulary::{FUNCTION_WORDS, Words};

use crate::settings::entry::{Label, Spelling};
use crate::settings::value::{Literal, NUMERALS, Unit};
use crate::tokens::{Kind, Token, Tokens};

impl Token<'_> {
    pub fn is_in(&self, words: &Words) -> bool {
        let is_lower = self.text.bytes().all(|byte| byte.is_ascii_lowercase());
        matches!(self.kind, Kind::Word | Kind::Mark)
            && if is_lower { words.has(self.text) } else { words.has(&self.text.to_lowercase()) }
    }

    /// A word that can be part of a noun phrase.
    pub(super) fn is_noun(&self) -> bool {
        self.kind == Kind::Word
            && self.text.chars().all(|c| c.is_alphabetic() || c == '-')
            && !self.is_in(&FUNCTION_WORDS)
    }

    /// A name in a code span, or one that no English word looks like.
    pub fn label(&self) -> Option<Label> {
        let label = |text| Label::new(text, self.range.clone());
        match self.kind {
            // In `-p, --port <n>`, the long name counts.
            Kind::Code => label(self.text).or_else(|| {
                let long = self.text.find("--").filter(|_| self.text.starts_with('-'))?;
                label(self.text.split_at(long).1)
            }),
            Kind::Word if !self.text.contains(['-', '_']) => None,
            Kind::Word => label(self.text).filter(|label| match label.spelling {
                Spelling::Flag => true,
                _ => self.text.contains('_'),
            }),
            Kind::Quoted | Kind::Mark => None,
        }
    }
}

/// The number that `tokens` open with, with its unit, and what follows.
pub(super) fn quantity<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Literal, &'t [Token<'a>])> {
    let (first, rest) = tokens.split_first()?;
    let numeral = NUMERALS.iter().position(|numeral| first.is(numeral)).map(|n| n.to_string());
    // "Two (2) seconds"
    let rest = numeral
        .as_deref()
        .and_then(|it| rest.after(&["("])?.after(&[it])?.after(&[")"]))
        .unwrap_or(rest);
    let written = numeral.as_deref().unwrap_or_else(|| first.text.trim_matches(['"', '\'']));
    written.starts_with(|c: char| c.is_ascii_digit() || c == '-').then_some(())?;
    if rest.first().is_some_and(|it| it.is("*"))
        && rest.get(1).is_some_and(|it| {
            it.kind == Kind::Word && it.text.contains(|c: char| c.is_numeric() || c == '.')
        })
    {
        let factors = rest.chunks_exact(2).take_while(|it| it[0].is("*")).map(|it| it[1].text);
        let all = Vec::from_iter([written].into_iter().chain(factors));
        return Some((Literal::quantity(&all.join("*"))?, &rest[2 * (all.len() - 1)..]));
    }
    let with_unit = |(unit, rest): (&Token, _)| {
        let text = format!("{written} {}", unit.text);
        Some((
            Literal::quantity(&text).filter(|_| unit.kind == Kind::Word && !unit.is("min"))?,
            rest,
        ))
    };
    let minutes = || {
        let rest = rest
            .after(&["min"])
            .filter(|rest| rest.first().is_none_or(|it| it.kind == Kind::Mark && !it.is(":")))?;
        Some((Literal::quantity(written)?.counting(Unit::named("min")?), rest))
    };
    (rest.split_first().and_then(with_unit).or_else(minutes))
        .or_else(|| Some((Literal::quantity(written)?, rest)))
}

/// The value that `tokens` open with, and what follows.
pub(super) fn value<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Literal, &'t [Token<'a>])> {
    /// As bare words, these say how the default is found and not what it is.
    static DESCRIPTIONS: Words = Words::new(
        "automatic automatically auto-detect auto-detected autodetect detected random generated \
         auto-generated inherited inherit computed derived dynamic nothing everything current \
         system hostname cwd now today latest used applied ignored unchanged infinite unbounded \
         stdout stderr stdin both same different fine sufficient safe recommended shown below above",
    );
    let (first, rest) = tokens.split_first()?;
    if let Some(found) = quantity(tokens) {
        return Some(found);
    }
    let literal = Literal::parse(first.text)?;
    // "Defaults to `other_setting`" gives no value.
    let is_reference = first.label().is_some_and(|label| match label.spelling {
        Spelling::Flag => true,
        _ => label.is_unmistakable() && !first.text.starts_with(char::is_numeric),
    });
    let is_value = match first.kind {
        Kind::Mark => false,
        Kind::Quoted => true,
        Kind::Code => !is_reference,
        Kind::Word if literal.is_boolean() => rest.first().is_none_or(|next| !next.is_noun()),
        Kind::Word => {
            // "English" names a value that the program spells `en`.
            let is_name = first.text.starts_with(char::is_uppercase)
                && first.text.ends_with(char::is_lowercase);
            !is_reference
                && !is_name
                && !first.is_in(&FUNCTION_WORDS)
                && !first.is_in(&DESCRIPTIONS)
                && rest.first().is_none_or(|next| next.kind == Kind::Mark || next.is("if"))
        }
    };
    is_value.then_some((literal, rest))
}
