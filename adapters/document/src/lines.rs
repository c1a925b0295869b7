//! Lines by their indentation, for the formats that it gives a structure to.

/// No span of code, role or link is longer. This keeps marks that never close from costing much.
const MOST_SPAN_BYTES: usize = 2000;

pub(crate) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub(crate) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The first lines that pass a test, and the rest.
pub(crate) fn split_while<'l, 'a>(
    lines: &'l [&'a str],
    test: impl Fn(&str) -> bool,
) -> (&'l [&'a str], &'l [&'a str]) {
    lines.split_at(lines.iter().position(|it| !test(it)).unwrap_or(lines.len()))
}

/// The first lines that are indented or blank, without their common indentation, and the rest.
pub(crate) fn indented<'l, 'a>(lines: &'l [&'a str]) -> (Vec<&'a str>, &'l [&'a str]) {
    let (body, rest) = split_while(lines, |it| is_blank(it) || indent(it) > 0);
    let common = body.iter().filter(|it| !is_blank(it)).map(|it| indent(it)).min().unwrap_or(0);
    (body.iter().map(|it| &it[common.min(indent(it))..]).collect(), rest)
}

/// What stands before `mark`, and what follows it.
pub(crate) fn until<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let at = text[..text.floor_char_boundary(MOST_SPAN_BYTES)].find(mark)?;
    Some((&text[..at], &text[at + mark.len()..]))
}
