//! One line of a claim block.

use std::ops::Range;

use jiff::civil::Date;

use super::SyntaxError;
use super::lexer::Kind;
use super::parser::Parser;
use crate::{Comparison, Content, Formula, Link, LinkKind, Name, Signature, Value};

const EQUALS: Kind = Kind::Compare(Comparison::Equal);

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    pub item: Item,
    /// The bytes of the line without its indentation and comment.
    pub range: Range<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Item {
    Claim { label: Option<Name>, window: Window, content: Content },
    Gloss { symbol: Name, gloss: String },
    Scope(Name),
}

/// The days on which a claim is in force, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub starting: Option<Date>,
    pub until: Option<Date>,
}

impl Window {
    pub fn contains(self, day: Date) -> bool {
        self.starting.is_none_or(|first| first <= day) && self.until.is_none_or(|last| day <= last)
    }
}

/// Parses one line; `None` if it is blank or only a comment.
pub fn line(text: &str) -> Result<Option<Line>, SyntaxError> {
    let start = text.len() - text.trim_start().len();
    let rest = text.trim();
    if rest.is_empty() || rest.starts_with('#') {
        return Ok(None);
    }
    let (item, end) = if let Some(at) = after_keyword(text, start, "let") {
        gloss(text, at)?
    } else if let Some(at) = after_keyword(text, start, "scope") {
        scope(text, at)?
    } else {
        claim(text, start)?
    };
    Ok(Some(Line { item, range: start..end }))
}

/// Where the text goes on after `keyword`. A keyword before an infix operator is only a name.
pub(super) fn after_keyword(text: &str, at: usize, keyword: &str) -> Option<usize> {
    let rest = text.get(at..)?.trim_start().strip_prefix(keyword)?;
    let next = rest.trim_start();
    let is_infix = next.starts_with(|c| "&|^=<>≤≥≠∧∨⊕→↔+*/\\#:".contains(c))
        || ["!=", "->", "- ", "is-a ", "is-not "].iter().any(|infix| next.starts_with(infix));
    (next.len() < rest.len() && !next.is_empty() && !is_infix).then(|| text.len() - next.len())
}

/// Free text up to a comment, which here needs a space before it and after it.
fn free_text(text: &str, at: usize) -> (&str, usize) {
    let rest = text.get(at..).unwrap_or_default();
    let kept = rest.split(" # ").next().unwrap_or(rest).trim_end();
    (kept.trim_start(), at + kept.len())
}

/// A `let` line up to and with its `=`, which is the first outside backticks.
pub fn gloss_head(text: &str) -> &str {
    let mut is_quoted = false;
    let end = text.find(|c| {
        is_quoted ^= c == '`';
        c == '=' && !is_quoted
    });
    end.map_or(text, |equals| &text[..=equals])
}

fn gloss(text: &str, at: usize) -> Result<(Item, usize), SyntaxError> {
    // The gloss is English, so the lexer sees only what comes before it.
    let head_end = gloss_head(text).len();
    let mut parser = Parser::at(text.split_at(head_end).0, at)?;
    let symbol = parser.name("the name of a symbol")?;
    if parser.token.kind == Kind::Open {
        parser.advance()?;
        parser.name("a parameter")?;
        while parser.token.kind == Kind::Comma {
            parser.advance()?;
            parser.name("a parameter")?;
        }
        parser.expect(&Kind::Close, "`,` or `)`")?;
    }
    parser.expect(&EQUALS, "`=` and a gloss")?;
    match free_text(text, head_end) {
        ("", _) => Err(parser.expected("a gloss after `=`")),
        (gloss, end) => Ok((Item::Gloss { symbol, gloss: gloss.to_owned() }, end)),
    }
}

fn scope(text: &str, at: usize) -> Result<(Item, usize), SyntaxError> {
    let name = text.split_at(at).1.split('#').next().unwrap_or_default().trim_end();
    let range = at..at + name.len();
    if name.contains(char::is_whitespace) {
        return Err(SyntaxError::new(range, "expected one word to name the scope"));
    }
    Ok((Item::Scope(name.into()), range.end))
}

fn claim(text: &str, start: usize) -> Result<(Item, usize), SyntaxError> {
    let (mut label, mut at) = label(text, start);
    let window = window(text, &mut at)?;
    if label.is_none() {
        (label, at) = self::label(text, at);
    }
    let (content, end) = content(text, at)?;
    content.formula().map(|formula| check_sorts(formula, start..end)).transpose()?;
    Ok((Item::Claim { label, window, content }, end))
}

pub(super) fn check_sorts(formula: &Formula, range: Range<usize>) -> Result<(), SyntaxError> {
    if !formula.is_propositional() {
        Signature::infer([formula]).map_err(|clash| SyntaxError::new(range, clash.message))?;
    }
    Ok(())
}

pub(super) fn is_label_character(character: char) -> bool {
    character.is_alphanumeric() || "_-.".contains(character)
}

/// A label such as `R2:` or `SEC-1.4:`, and where the text goes on.
fn label(text: &str, at: usize) -> (Option<Name>, usize) {
    let is_label = |name: &str| !name.is_empty() && name.chars().all(is_label_character);
    match text.split_at(at).1.split_once(':') {
        Some((name, rest)) if is_label(name.trim()) => {
            (Some(name.trim().into()), text.len() - rest.len())
        }
        _ => (None, at),
    }
}

fn window(text: &str, at: &mut usize) -> Result<Window, SyntaxError> {
    let (mut window, start) = (Window::default(), *at);
    for (keyword, bound) in [("starting", &mut window.starting), ("until", &mut window.until)] {
        let Some(after) = after_keyword(text, *at, keyword) else { continue };
        let parser = Parser::at(text, after)?;
        match &parser.token.kind {
            Kind::Literal(value) if let Value::Date(date) = **value => *bound = Some(date),
            _ => return Err(parser.expected("a date such as 2027-03-01")),
        }
        *at = parser.token.range.end;
    }
    if *at > start {
        let mut parser = Parser::at(text, *at)?;
        parser.expect(&Kind::Colon, "`:` after the date")?;
        *at = parser.consumed;
    }
    if window.starting.zip(window.until).is_some_and(|(first, last)| first > last) {
        return Err(SyntaxError::new(start..*at, "expected `starting` to come before `until`"));
    }
    Ok(window)
}

fn content(text: &str, at: usize) -> Result<(Content, usize), SyntaxError> {
    let link = |kind, a, mut parser: Parser<'_>| {
        let b = parser.name("a name")?;
        let end = parser.consumed;
        parser.expect(&Kind::End, "the end of the line")?;
        Ok((Content::Link(Box::new(Link { kind, names: [a, b] })), end))
    };
    if let Some(at) = after_keyword(text, at, "alias") {
        let mut parser = Parser::at(text, at)?;
        let a = parser.name("a name")?;
        parser.expect(&EQUALS, "`=`")?;
        return link(LinkKind::Alias, a, parser);
    }
    if let Some(at) = after_keyword(text, at, "therefore") {
        let mut parser = Parser::at(text, at)?;
        return Ok((Content::Conclusion(parser.last_formula()?), parser.consumed));
    }
    let mut parser = Parser::at(text, at)?;
    if let Kind::Word(a) | Kind::Quoted(a) = &parser.token.kind {
        for (verb, kind) in [("is-a", LinkKind::IsA), ("is-not", LinkKind::IsNot)] {
            if let Some(at) = after_keyword(text, parser.token.range.end, verb) {
                return link(kind, a.clone(), Parser::at(text, at)?);
            }
        }
    }
    Ok((Content::Fact(parser.last_formula()?), parser.consumed))
}
