//! reStructuredText, with the directives of Sphinx.

mod inline;
mod tables;

use pulldown_cmark::{Event, Tag};

use self::inline::inline;
use crate::lines::{indent, indented, is_blank, split_while};
use crate::sink::Sink;
use crate::sphinx;

type Lines<'l, 'a> = &'l [&'a str];

/// Their bodies are not prose.
const OPAQUE: &[&str] = &[
    "raw",
    "math",
    "graphviz",
    "toctree",
    "autosummary",
    "meta",
    "index",
    "mermaid",
    "uml",
    "testoutput",
    "todo",
];

#[derive(Default)]
struct Parser {
    /// The character of each kind of title so far, and whether it has an overline. The order gives the level.
    styles: Vec<(char, bool)>,
    /// Of literal blocks.
    language: String,
}

/// An entry of any kind of list.
struct Item<'a> {
    /// Items stand in one list while this is the same.
    sort: char,
    term: Option<&'a str>,
    body: Vec<&'a str>,
}

pub(crate) fn read(sink: &mut Sink, lines: Lines) {
    Parser::default().blocks(sink, lines);
}

/// The character that a line of three or more repeats.
fn adornment(line: &str) -> Option<char> {
    let line = line.trim_end();
    line.chars().next().filter(|&mark| {
        mark.is_ascii_punctuation() && line.len() > 2 && line.chars().all(|c| c == mark)
    })
}

impl Parser {
    fn blocks(&mut self, sink: &mut Sink, mut lines: Lines) {
        loop {
            lines = split_while(lines, is_blank).1;
            let Some(first) = lines.first() else { return };
            lines = if indent(first) > 0 {
                let (body, rest) = indented(lines);
                sink.nested(|sink| self.blocks(sink, &body));
                rest
            } else if let Some(markup) =
                first.strip_prefix("..").filter(|it| it.is_empty() || it.starts_with(' '))
            {
                let (body, rest) = indented(&lines[1..]);
                self.explicit(sink, markup.trim(), &body);
                rest
            } else {
                (self.title(sink, lines).or_else(|| tables::read(sink, lines)))
                    .or_else(|| self.list(sink, lines))
                    .unwrap_or_else(|| self.paragraph(sink, lines))
            };
        }
    }

    fn title<'l, 'a>(&mut self, sink: &mut Sink, lines: Lines<'l, 'a>) -> Option<Lines<'l, 'a>> {
        let (style, text, rest) = match lines {
            [over, text, under, rest @ ..]
                if adornment(over).is_some() && over == under && !is_blank(text) =>
            {
                ((adornment(over)?, true), text, rest)
            }
            [rule, rest @ ..] if adornment(rule).is_some() => {
                sink.take(&Event::Rule, &sink.range(rule));
                return Some(rest);
            }
            [text, under, rest @ ..] => ((adornment(under)?, false), text, rest),
            _ => return None,
        };
        self.styles.extend((!self.styles.contains(&style)).then_some(style));
        let level = self.styles.iter().position(|it| *it == style)? + 1;
        sink.heading(level, lines[0], |sink| inline(sink, text.trim()));
        Some(rest)
    }

    fn paragraph<'l, 'a>(&mut self, sink: &mut Sink, lines: Lines<'l, 'a>) -> Lines<'l, 'a> {
        let (own, rest) = split_while(lines, |it| !is_blank(it));
        if own[0].starts_with(">>> ") {
            sink.fence("pycon", own[0], own);
            return rest;
        }
        let text = sink.across(own).trim_end();
        let Some(words) = text.strip_suffix(':').filter(|it| it.ends_with(':')) else {
            sink.within(Tag::Paragraph, text, |sink| inline(sink, text));
            return rest;
        };
        sink.within(Tag::Paragraph, text, |sink| {
            inline(sink, if words == ":" { "" } else { words })
        });
        let (code, rest) = indented(rest);
        sink.fence(&self.language, code.first().unwrap_or(&text), &code);
        rest
    }

    fn list<'l, 'a>(&mut self, sink: &mut Sink, mut lines: Lines<'l, 'a>) -> Option<Lines<'l, 'a>> {
        let (at, mut items) = (lines[0], Vec::<Item>::new());
        while let Some((item, rest)) = Item::opening(lines)
            .filter(|(it, _)| items.first().is_none_or(|first| first.sort == it.sort))
        {
            items.push(item);
            lines = rest;
        }
        items.first()?;
        sink.within(Tag::List(None), at, |sink| {
            for Item { sort, term, body } in &items {
                sink.within(Tag::Item, at, |sink| {
                    match (term, sort) {
                        (Some(option), '-') => sink.code(option),
                        (Some(term), _) => inline(sink, term),
                        (None, _) => {}
                    }
                    // A field reads as "Default: 5".
                    let (first, body) = if *sort == ':' {
                        split_while(body, |it| !is_blank(it))
                    } else {
                        (&[][..], &body[..])
                    };
                    first.first().into_iter().for_each(|it| sink.space(it));
                    inline(sink, sink.across(first));
                    self.blocks(sink, body);
                });
            }
        });
        Some(lines)
    }

    /// A directive, a target or a comment.
    fn explicit(&mut self, sink: &mut Sink, markup: &str, body: Lines) {
        if let Some((label, target)) = markup.strip_prefix('_').and_then(|it| it.split_once(':')) {
            sink.outline.labels.push(label.trim_matches('`').into());
            let target = target.trim();
            if !target.is_empty() && !target.ends_with('_') && body.iter().all(|it| is_blank(it)) {
                sink.link(target, |_| {});
            }
        } else if let Some((name, argument)) =
            markup.split_once("::").filter(|it| !it.0.contains(' '))
        {
            self.directive(sink, name, argument.trim(), body);
        } else if markup.eq_ignore_ascii_case("entailer") {
            sink.claims(body);
        }
    }

    fn directive(&mut self, sink: &mut Sink, name: &str, argument: &str, body: Lines) {
        let inner = sphinx::directive(sink, name, argument, body);
        let has_options = body.first().is_some_and(|it| it.starts_with(':') && !it.contains('`'));
        let content = if has_options { split_while(body, |it| !is_blank(it)).1 } else { body };
        let name = name.rsplit(':').next().unwrap_or(name);
        match name {
            "code-block" | "code" | "sourcecode" => sink.fence(
                if argument.is_empty() { &self.language } else { argument },
                name,
                content,
            ),
            "doctest" | "testcode" | "testsetup" | "ipython" => sink.fence("python", name, content),
            "parsed-literal" => sink.fence("text", name, content),
            "highlight" => self.language = argument.into(),
            "list-table" => tables::listed(sink, name, content),
            "csv-table" => tables::separated(sink, name, body, content),
            _ if OPAQUE.contains(&name) => {}
            "option" | "cmdoption" | "envvar" | "confval" | "data" | "attribute" | "function"
            | "method" | "class" | "exception" | "setting" => {
                let outer = inner.map(|it| std::mem::replace(&mut sink.scope, it));
                sink.within(Tag::List(None), name, |sink| {
                    sink.within(Tag::Item, name, |sink| {
                        sink.code(argument);
                        self.blocks(sink, body);
                    });
                });
                outer.into_iter().for_each(|it| sink.scope = it);
            }
            _ => {
                let is_dated = name.starts_with("version") || name.starts_with("deprecated");
                let is_a_note = matches!(
                    name,
                    "note"
                        | "warning"
                        | "tip"
                        | "important"
                        | "caution"
                        | "attention"
                        | "hint"
                        | "seealso"
                );
                if is_dated || name.contains("tab") && name != "table" {
                    sink.aside(
                        if is_dated { "deprecated" } else { "tab" },
                        &[name, body.last().unwrap_or(&argument)],
                    );
                }
                let outer = inner.map(|it| std::mem::replace(&mut sink.scope, it));
                let all = Vec::from_iter(
                    Some(argument).filter(|_| is_a_note).into_iter().chain(content.iter().copied()),
                );
                sink.nested(|sink| self.blocks(sink, &all));
                outer.into_iter().for_each(|it| sink.scope = it);
            }
        }
    }
}

impl<'a> Item<'a> {
    /// The one that `lines` open with, and what follows it.
    fn opening<'l>(lines: Lines<'l, 'a>) -> Option<(Self, Lines<'l, 'a>)> {
        let (line, rest) = lines
            .split_first()
            .filter(|it| !it.0.starts_with("..") && !it.0.starts_with(">>> "))?;
        let (mark, text) = line.split_once(' ').unwrap_or((line, &line[line.len()..]));
        let number = mark.trim_start_matches('(').strip_suffix(['.', ')']);
        let field = line
            .strip_prefix(':')
            .and_then(|it| it.find(": ").or(it.trim_end().strip_suffix(':').map(str::len)))
            .filter(|&at| !line[..=at].contains('`'));
        let is_an_option = line.trim_start_matches('-').starts_with(char::is_alphanumeric)
            && line.starts_with('-');
        let (sort, term, text) = match () {
            _ if matches!(mark, "-" | "*" | "+" | "•") => ('*', None, text),
            _ if number.is_some_and(|it| it == "#" || it.parse::<u16>().is_ok()) => {
                ('#', None, text)
            }
            _ if let Some(at) = field => (':', Some(&line[1..at + 2]), &line[at + 2..]),
            _ if is_an_option && let Some((option, text)) = line.split_once("  ") => {
                ('-', Some(option), text)
            }
            _ if rest.first().is_some_and(|it| indent(it) > 0 && !is_blank(it))
                && !line.trim_end().ends_with("::") =>
            {
                (if is_an_option { '-' } else { 'd' }, Some(line.trim_end()), &line[line.len()..])
            }
            _ => return None,
        };
        let (mut body, rest) = indented(rest);
        body.splice(..0, Some(text.trim_start()).filter(|it| !it.is_empty()));
        Some((Self { sort, term, body }, rest))
    }
}
