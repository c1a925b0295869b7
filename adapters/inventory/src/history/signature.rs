//! Parameters that a change made required.

use entailer_base::lines::Lines;
use entailer_code::Language;
use entailer_code::symbol::is_word_character;
use entailer_logic::{Name, Span};
use entailer_workspace::inquiry::{Inquiry, Text};
use entailer_workspace::past::Moment;

use crate::symbols::{glance, sources};

/// A longer list is not read.
const MOST_BYTES: usize = 4096;

#[derive(Clone, PartialEq)]
pub struct Demand {
    pub parameter: Name,
    /// How many arguments come before it.
    pub position: usize,
    pub file: Name,
    pub span: Span,
    pub moment: Moment,
}

/// The items of the list that `text` opens with, if it is closed.
pub fn arguments(text: &str) -> Option<Vec<&str>> {
    let (mut items, mut start, mut depth, mut quote) = (Vec::new(), 1, 0, None);
    text.strip_prefix('(')?;
    for (at, c) in text.char_indices().take(MOST_BYTES) {
        let before = text[..at].chars().next_back().unwrap_or(' ');
        match c {
            _ if quote.is_some() => quote = quote.filter(|&it| it != c || before == '\\'),
            '"' | '`' => quote = Some(c),
            '\'' if !"&<".contains(before) => quote = Some(c),
            '(' | '[' | '{' => depth += 1,
            '<' if is_word_character(before) => depth += 1,
            '>' if depth > 1 && !"=- ".contains(before) => depth -= 1,
            ')' | ',' if depth == 1 => {
                items.extend(Some(text[start..at].trim()).filter(|it| !it.is_empty()));
                start = at + 1;
                if c == ')' {
                    return Some(items);
                }
            }
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Those without a default, each with its position, if `text` declares the function just once.
fn required<'t>(uri: &str, text: &'t str, function: &'t str) -> Option<Vec<(usize, &'t str)>> {
    // JavaScript takes any number of arguments.
    Language::of(uri).filter(|it| *it != Language::JavaScript)?;
    let is_declared = |&at: &usize| {
        let line = text[text[..at].rfind('\n').map_or(0, |it| it + 1)..].lines().next();
        line.and_then(glance::declaration).is_some_and(|it| it.name == function && !it.is_type)
    };
    let mut places = glance::occurrences(text, function).filter(is_declared);
    let at = places.next().filter(|_| places.next().is_none())?;
    let all = arguments(&text[at + function.len()..])?;
    let is_clear =
        all.iter().all(|it| !it.contains('#') && !it.contains("//") && !it.contains("/*"));
    let is_the_receiver =
        |it: &&str| it.split([' ', '&', ':']).any(|it| it == "self" || it == "cls" || it == "this");
    let all = all.into_iter().filter(|it| !is_the_receiver(it) && *it != "/").enumerate();
    let required =
        all.filter(|(_, it)| !it.replace("=>", "").contains(['=', '?']) && !it.contains("..."));
    let names =
        required.filter_map(|(at, it)| Some((at, it.split(|c| !is_word_character(c)).next()?)));
    is_clear.then(|| names.filter(|it| !it.1.is_empty()).collect())
}

/// The functions that take more arguments in `new`, of which these lines are changed.
pub(super) fn tightened<'t>(
    uri: &str,
    old: &'t str,
    new: &'t str,
    is_changed: impl Fn(&str) -> bool,
) -> Vec<&'t str> {
    const MOST_FUNCTIONS: usize = 64;
    let (mut functions, mut open) = (Vec::new(), None);
    for line in new.lines() {
        let declaration = line.contains('(').then(|| glance::declaration(line)).flatten();
        open = declaration.filter(|it| !it.is_type).map(|it| it.name).or(open);
        functions.extend(open.take_if(|_| is_changed(line.trim())));
        open = open.filter(|_| line.ends_with(['(', ',']));
    }
    let count = |text, name| required(uri, text, name).map(|it| it.len());
    functions
        .into_iter()
        .take(MOST_FUNCTIONS)
        .filter(|it| count(old, it).zip(count(new, it)).is_some_and(|(a, b)| a < b))
        .collect()
}

/// Of a function that only one file of the product declares.
pub fn demands(inquiry: &mut Inquiry, function: &str) -> Vec<Demand> {
    inquiry.derive(Name::from(function), |inquiry, function| {
        find(inquiry, function).unwrap_or_default()
    })
}

fn find(inquiry: &mut Inquiry, function: &str) -> Option<Vec<Demand>> {
    let loss = inquiry.losses(function).into_iter().find(|it| it.name == function)?;
    let (file, text) = (&loss.uri, inquiry.parsed::<Text>(&loss.uri)?);
    let now = required(file, &text.0, function)?;
    let mut others =
        inquiry.holders(function).into_iter().filter(|it| it != file && !sources::is_aside(it));
    if others.any(|it| inquiry.text_passes(&it, |it| glance::declares(it, function))) {
        return None;
    }
    let demand = |&(position, parameter): &(usize, &str)| {
        let did_without = |old: String| {
            required(file, &old, function)
                .is_some_and(|it| it.len() < now.len() && it.iter().all(|it| it.1 != parameter))
        };
        let moment = loss.moment(|files| files.source(file).is_some_and(did_without))?;
        let at = parameter.as_ptr().addr() - text.0.as_ptr().addr();
        let span = Lines::new(&text.0).span(at..at + parameter.len());
        Some(Demand { parameter: parameter.into(), position, file: file.clone(), span, moment })
    };
    Some(now.iter().filter_map(demand).collect())
}
