//! AsciiDoc. Includes are not expanded: each file is a page of its own.

mod inline;

use std::collections::HashMap;

use pulldown_cmark::Tag;

use crate::Role;
use crate::lines::{is_blank, split_while};
use crate::sink::Sink;

type Lines<'l, 'a> = &'l [&'a str];

#[derive(Default)]
struct Parser<'a> {
    attributes: HashMap<&'a str, &'a str>,
    /// What stands in the brackets above the next block.
    style: &'a str,
}

pub(crate) fn read(sink: &mut Sink, text: &str) {
    Parser::default().blocks(sink, &Vec::from_iter(text.lines().map(str::trim_end)));
}

fn is_a_delimiter(line: &str) -> bool {
    let repeats = |mark| line.len() > 3 && line.chars().all(|c| c == mark);
    "-.=*_+/".chars().any(repeats)
        || line == "--"
        || line.starts_with("|===")
        || line.starts_with("```")
}

/// The mark of an item, which is the same within one list, its term, and its text.
fn item(line: &str) -> Option<(&str, Option<&str>, &str)> {
    let (mark, text) = line.trim_start().split_once(' ').unwrap_or((line, ""));
    let is_a_bullet = mark == "-"
        || !mark.is_empty() && (mark.chars().all(|c| c == '*') || mark.chars().all(|c| c == '.'));
    match () {
        _ if is_a_bullet && !text.is_empty() => Some((mark, None, text)),
        _ if mark.strip_suffix('.').is_some_and(|it| it.parse::<u16>().is_ok()) => {
            Some(("1.", None, text))
        }
        _ => line
            .split_once(":: ")
            .or(line.strip_suffix("::").map(|it| (it, &line[line.len()..])))
            .map(|(term, text)| ("::", Some(term), text)),
    }
}

fn is_text(line: &str) -> bool {
    let is_a_style = line.starts_with('[') && line.ends_with(']');
    !(is_blank(line) || is_a_delimiter(line) || line == "+" || line.starts_with("//") || is_a_style)
}

impl<'a> Parser<'a> {
    fn blocks(&mut self, sink: &mut Sink, mut lines: Lines<'_, 'a>) {
        while !lines.is_empty() {
            lines = self.block(sink, lines, &[]);
        }
    }

    /// `open` has the marks of the lists around it.
    fn block<'l>(&mut self, sink: &mut Sink, lines: Lines<'l, 'a>, open: &[&str]) -> Lines<'l, 'a> {
        let Some((&line, rest)) = lines.split_first() else { return lines };
        if is_a_delimiter(line) {
            let (body, rest) =
                split_while(rest, |it| it != if line.starts_with('`') { "```" } else { line });
            self.delimited(sink, line, body);
            return rest.get(1..).unwrap_or_default();
        }
        if self.single(sink, line).is_some() {
            return rest;
        }
        if let Some((mark, ..)) = item(line) {
            return self.list(sink, lines, &[open, &[mark]].concat());
        }
        let (own, rest) =
            lines.split_at(1 + split_while(rest, |it| is_text(it) && item(it).is_none()).0.len());
        let style = std::mem::take(&mut self.style);
        if line.starts_with(' ') || style.starts_with("source") {
            sink.fence(self.language(style), line, own);
        } else {
            sink.within(Tag::Paragraph, line, |sink| self.inline(sink, sink.across(own)));
        }
        rest
    }

    /// A line that is a block by itself, or says something of the next.
    fn single(&mut self, sink: &mut Sink, line: &'a str) -> Option<()> {
        let title =
            line.trim_start_matches('=').strip_prefix(' ').filter(|_| line.starts_with('='));
        let call = line
            .strip_suffix(']')
            .and_then(|it| it.split_once('['))
            .and_then(|it| it.0.split_once("::"))
            .filter(|it| !it.0.contains(' '));
        if let Some(title) = title {
            self.style = "";
            sink.heading(line.len() - title.len() - 1, line, |sink| self.inline(sink, title));
        } else if let Some((name, value)) = line
            .strip_prefix(':')
            .and_then(|it| it.split_once(':'))
            .filter(|it| !it.0.contains(' '))
        {
            self.attributes.insert(name, value.trim());
        } else if let Some(inner) = line.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            let label = inner
                .strip_prefix('[')
                .or(inner.split(',').next()?.split_once('#').map(|it| it.1))
                .or(inner.split_once("id=").map(|it| it.1));
            sink.outline.labels.extend(
                label
                    .and_then(|it| it.trim_start_matches('"').split([']', ',', '"', '%']).next())
                    .map(String::from),
            );
            self.style = if inner.starts_with(['[', '#']) { self.style } else { inner };
        } else if let Some((name, target)) = call {
            if matches!(name, "include" | "image") {
                self.refer(sink, Role::File, target);
            }
        } else {
            // A comment, a continuation, or the caption of a block.
            let is_a_caption =
                line.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_alphanumeric));
            (is_blank(line) || line.starts_with("//") || line == "+" || is_a_caption)
                .then_some(())?;
        }
        Some(())
    }

    fn language(&self, style: &'a str) -> &'a str {
        let mut parts = style.split(',').map(str::trim);
        match (parts.next(), parts.next().filter(|it| !it.contains('='))) {
            (Some(first), None) if first.starts_with("source") => {
                self.attributes.get("source-language").unwrap_or(&"")
            }
            (first, second) => second.or(first.filter(|it| *it == "entailer")).unwrap_or_default(),
        }
    }

    fn delimited(&mut self, sink: &mut Sink, opening: &'a str, body: Lines<'_, 'a>) {
        let style = std::mem::take(&mut self.style);
        match (opening.as_bytes()[0], body) {
            (b'/', [first, claims @ ..]) if first.trim() == "entailer" => sink.claims(claims),
            (b'/' | b'+', _) => {}
            (b'`', _) => sink.fence(opening.trim_start_matches('`'), opening, body),
            (b'-' | b'.', _) if opening != "--" => {
                let (includes, code): (Vec<_>, Vec<_>) =
                    body.iter().partition(|it| it.starts_with("include::"));
                sink.fence(self.language(style), opening, &code);
                includes.into_iter().for_each(|it| _ = self.single(sink, it));
            }
            (b'|', _) => self.table(sink, opening, body, style),
            (b'_', _) => {
                sink.within(Tag::BlockQuote(None), opening, |sink| self.blocks(sink, body))
            }
            _ => sink.nested(|sink| self.blocks(sink, body)),
        }
    }

    fn table(&mut self, sink: &mut Sink, opening: &str, body: Lines<'_, 'a>, style: &str) {
        let listed = style.split_once("cols=\"").and_then(|it| it.1.split('"').next());
        let width = |it: &str| {
            it.split_once('*').and_then(|it| it.0.trim().parse().ok()).unwrap_or(1_usize)
        };
        let first = || body.iter().find(|it| !is_blank(it)).map_or(1, |it| it.matches('|').count());
        let columns = listed.map_or_else(first, |it| {
            it.split([',', ';']).map(width).fold(0, usize::saturating_add)
        });
        // What ends a cell may be the style of the next, as in `a|`.
        let cells = sink
            .across(body)
            .split('|')
            .skip(1)
            .map(|it| it.strip_suffix("\na").unwrap_or(it).trim());
        let rows = Vec::from_iter(Vec::from_iter(cells).chunks(columns.max(1)).map(<[_]>::to_vec));
        sink.table(opening, &rows, |sink, cell| self.inline(sink, cell));
    }

    fn list<'l>(
        &mut self,
        sink: &mut Sink,
        mut lines: Lines<'l, 'a>,
        open: &[&str],
    ) -> Lines<'l, 'a> {
        let (at, all) = (lines[0], lines.len());
        sink.within(Tag::List(None), at, |sink| {
            while let Some((_, term, text)) =
                lines.first().and_then(|it| item(it)).filter(|it| open.last() == Some(&it.0))
            {
                let (more, rest) = split_while(&lines[1..], |it| is_text(it) && item(it).is_none());
                lines = rest;
                sink.within(Tag::Item, at, |sink| {
                    term.into_iter().for_each(|it| self.inline(sink, it));
                    sink.within(Tag::Paragraph, text, |sink| {
                        self.inline(sink, sink.across(&[&[text], more].concat()).trim_start())
                    });
                    loop {
                        let next = split_while(lines, is_blank).1;
                        lines = match next {
                            ["+", rest @ ..] => {
                                let (styles, rest) = split_while(rest, |it| {
                                    it.starts_with('[') && it.ends_with(']')
                                });
                                styles.iter().for_each(|it| _ = self.single(sink, it));
                                self.block(sink, rest, open)
                            }
                            [line, ..] if item(line).is_some_and(|it| !open.contains(&it.0)) => {
                                self.block(sink, next, open)
                            }
                            _ => break lines = next,
                        };
                    }
                });
            }
        });
        // Past the limit of nesting, an item is passed over.
        if lines.len() == all { &lines[1..] } else { lines }
    }

    /// A target with an attribute that the page does not set may be anything.
    fn refer(&self, sink: &mut Sink, role: Role, target: &str) {
        let mut whole = String::new();
        for (index, part) in target.split(['{', '}']).enumerate() {
            let value = if index % 2 == 0 { Some(&part) } else { self.attributes.get(part) };
            let Some(value) = value.filter(|it| !it.contains('{')) else { return };
            whole += value;
        }
        sink.refer(role, target);
        sink.outline
            .references
            .last_mut()
            .filter(|_| !target.is_empty())
            .into_iter()
            .for_each(|it| it.target.clone_from(&whole));
    }
}
