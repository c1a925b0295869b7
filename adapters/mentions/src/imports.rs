//! What the samples of a page take from packages. A sample is seldom a whole program, so it is not parsed.

use std::collections::BTreeMap;
use std::ops::Range;

use entailer_base::uri;
use entailer_code::Language;
use entailer_document::Fence;

/// A name, a string with its quotes, a mark or a line end.
#[derive(Clone, Copy)]
pub struct Lexeme<'a> {
    pub text: &'a str,
    start: usize,
}

pub struct Import<'a> {
    pub language: Language,
    /// A Python package, a crate, or the whole specifier of a JavaScript module or a Go package.
    pub source: &'a str,
    /// The modules within the source that are named, and what is taken from them.
    pub names: Vec<Lexeme<'a>>,
}

impl Lexeme<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn is_name(&self) -> bool {
        self.text.starts_with(is_in_name)
    }

    fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn unquoted<'a>(lexeme: &Lexeme<'a>) -> Option<&'a str> {
    lexeme.text.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// A page's samples share their imports, as a reader would take them to.
pub fn all<'a>(text: &'a str, fences: &[Fence]) -> Vec<Import<'a>> {
    type Reader = for<'t> fn(&[Lexeme<'t>], &[Lexeme<'t>]) -> Option<(&'t str, Vec<Lexeme<'t>>)>;
    let mut samples = Vec::<(Language, Vec<Lexeme>)>::new();
    for fence in fences {
        let Some(language) = Language::labelled(fence.language()) else { continue };
        let at = samples.iter().position(|it| it.0 == language).unwrap_or(samples.len());
        samples.extend((at == samples.len()).then(|| (language, Vec::new())));
        for line in &fence.lines {
            let all = &mut samples[at].1;
            lex(
                text.get(line.clone()).unwrap_or_default(),
                line.start,
                language.traits().line_comment,
                all,
            );
            all.push(Lexeme { text: "\n", start: line.end });
        }
    }
    let mut imports = Vec::new();
    for &(language, ref all) in &samples {
        let read: Reader = match language {
            Language::Python => python,
            Language::Rust => rust,
            // It imports whole packages only.
            Language::Go => |_, _| None,
            Language::JavaScript | Language::Tsx | Language::TypeScript => script,
        };
        let found = (0..all.len()).filter_map(|at| read(&all[..at], &all[at..]));
        imports.extend(found.take(MOST_IMPORTS).map(|(source, names)| Import {
            language,
            source,
            names,
        }));
        imports.extend(members(language, all));
    }
    imports
}

/// Each `a.b` where `a` may be a package, since no sample has a variable of that name.
fn members<'a>(language: Language, all: &[Lexeme<'a>]) -> Vec<Import<'a>> {
    let mut heads = BTreeMap::<&str, Option<Vec<Lexeme>>>::new();
    for [before, head, next, member] in
        all.array_windows().filter(|it| it[1].is_name() && it[0].text != ".")
    {
        let members = heads.entry(head.text).or_insert(Some(Vec::new()));
        match next.text {
            _ if before.is_any(&["import", "from", "package"]) => {}
            "." => {
                members.iter_mut().for_each(|it| it.extend(Some(*member).filter(Lexeme::is_name)))
            }
            _ => *members = None,
        }
    }
    let paths = Vec::from_iter(all.iter().filter_map(unquoted));
    let import = |(head, names): (&'a str, Option<Vec<Lexeme<'a>>>)| {
        let mut names = names?;
        let source = match language {
            Language::Python => head,
            Language::Go => {
                names.retain(|name| name.text.starts_with(char::is_uppercase));
                let mut all = paths
                    .iter()
                    .filter(|it| it.rsplit('/').find(|it| !uri::is_version(it)) == Some(head));
                all.next().filter(|&first| all.all(|other| other == first))?
            }
            _ => return None,
        };
        Some(Import { language, source, names })
    };
    heads.into_iter().filter_map(import).collect()
}

/// On one page, and the lexemes of one statement.
const MOST_IMPORTS: usize = 2000;
const MOST_LEXEMES: usize = 400;

fn lex<'a>(line: &'a str, start: usize, comment: &str, into: &mut Vec<Lexeme<'a>>) {
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with(comment)) {
        let length = match first {
            '"' | '\'' => rest[1..].find(first).map_or(rest.len(), |at| at + 2),
            '/' if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |at| at + 2),
            _ if is_in_name(first) => rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let lexeme = Lexeme { text: &rest[..length], start: start + line.len() - rest.len() };
        into.extend((!rest.starts_with("/*")).then_some(lexeme));
        rest = rest[length..].trim_start();
    }
}

/// What stands before the first `end`.
fn until<'l, 'a>(all: &'l [Lexeme<'a>], end: &str) -> Option<&'l [Lexeme<'a>]> {
    Some(&all[..all.iter().take(MOST_LEXEMES).position(|it| it.text == end)?])
}

/// Only a prompt or a visibility stands before it on its line.
fn opens_line(before: &[Lexeme]) -> bool {
    before.last().is_none_or(|last| last.is_any(&["\n", ">", "#", "pub"]))
}

/// Without those that the reader chooses, as in `a as b`.
fn imported<'a>(list: &[Lexeme<'a>]) -> Vec<Lexeme<'a>> {
    let is_alias = |at: usize| at > 0 && list[at - 1].text == "as";
    let names = list.iter().enumerate().filter(|&(at, it)| it.is_name() && !is_alias(at));
    let keywords = ["as", "import", "self", "type", "default"];
    names.map(|(_, it)| *it).filter(|it| !it.is_any(&keywords)).collect()
}

/// `from a.b import c, d`
fn python<'a>(before: &[Lexeme<'a>], rest: &[Lexeme<'a>]) -> Option<(&'a str, Vec<Lexeme<'a>>)> {
    let [keyword, package, rest @ ..] = rest else { return None };
    (keyword.text == "from" && opens_line(before) && package.is_name()).then_some(())?;
    let line = until(rest, "\n").filter(|line| until(line, "import").is_some())?;
    let list = if until(line, "(").is_some() { until(rest, ")")? } else { line };
    Some((package.text, imported(until(list, ";").unwrap_or(list))))
}

/// `use a::b::{c, d};`
fn rust<'a>(before: &[Lexeme<'a>], rest: &[Lexeme<'a>]) -> Option<(&'a str, Vec<Lexeme<'a>>)> {
    let [keyword, package, rest @ ..] = rest else { return None };
    (keyword.text == "use" && opens_line(before) && rest.first()?.text == ":").then_some(())?;
    let list = until(rest, ";")?;
    let is_of_a_path = |it: &Lexeme| it.is_name() || it.is_any(&[":", "{", "}", ",", "*", "\n"]);
    list.iter().all(is_of_a_path).then(|| (package.text, imported(list)))
}

/// `import { a, b } from "c"` and `const { a, b } = require("c")`
fn script<'a>(before: &[Lexeme<'a>], rest: &[Lexeme<'a>]) -> Option<(&'a str, Vec<Lexeme<'a>>)> {
    let (open, rest) = rest.split_first()?;
    let keywords = ["import", "type", ",", "const", "let", "var"];
    (open.text == "{" && before.last()?.is_any(&keywords)).then_some(())?;
    let list = until(rest, "}")?;
    let source = match &rest[list.len() + 1..] {
        [from, source, ..] if from.text == "from" => source,
        [_, call, _, source, _, next, ..]
            if call.text == "require" && next.is_any(&[";", "\n"]) =>
        {
            source
        }
        _ => return None,
    };
    // In `{ a: b }`, the second name is the reader's.
    let items = list.split(|it| it.text == ",").filter(|item| until(item, ".").is_none());
    let names = items.filter_map(|item| imported(item).first().copied());
    Some((unquoted(source)?, names.collect()))
}
