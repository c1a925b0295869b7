//! The targets of a Makefile. What only running `make` could tell is taken to be anything.

use std::sync::Arc;

use entailer_base::data::Malformed;
use entailer_workspace::index::Parsed;
use rustc_hash::FxHashMap;

use super::{ANY, Definitions};

const MOST_NESTED: usize = 8;
const MOST_EXPANDED_BYTES: usize = 4096;

/// What Sphinx and its usual extensions can build.
#[rustfmt::skip]
const SPHINX_BUILDERS: &[&str] = &[
    "html", "dirhtml", "singlehtml", "htmlhelp", "qthelp", "applehelp", "devhelp", "epub", "latex%",
    "text", "man", "texinfo", "info", "gettext", "changes", "xml", "pseudoxml", "json", "pickle",
    "linkcheck", "doctest", "coverage", "dummy", "clean", "help", "spelling", "markdown", "%pdf",
];

pub struct Makefile(pub Result<Arc<Definitions>, Malformed>);

/// A variable with no value here is one whose value is not known.
#[derive(Default)]
struct Variables(FxHashMap<String, Option<String>>);

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Named,
    /// `.DEFAULT`, which makes any target once it has a recipe.
    Fallback,
    /// `%`, which makes any target that its recipe can.
    CatchAll,
}

impl Parsed for Makefile {
    fn parse(_: &str, text: &str) -> Self {
        Self(parse(text).map(Arc::new))
    }
}

fn parse(text: &str) -> Result<Definitions, Malformed> {
    let (mut found, mut variables) = (Definitions::default(), Variables::default());
    // Where each `define` and conditional that is still open starts.
    let (mut defines, mut conditionals) = (Vec::new(), Vec::new());
    let mut rule = None;
    let mut prefix = '\t';
    for (start, line) in logical_lines(text) {
        let code = line[..unescaped(&line, |c| c == '#').unwrap_or(line.len())].trim();
        let code =
            ["export ", "override "].iter().fold(code, |code, word| code.trim_start_matches(word));
        let (word, rest) = code.split_at(code.find([' ', '\t', '(']).unwrap_or(code.len()));
        let is_recipe = rule.is_some() && line.starts_with(prefix);
        match word {
            "define" if !is_recipe => defines.push(start),
            "endef" => drop(defines.pop()),
            _ if code.is_empty() || !defines.is_empty() => {}
            "endif" => drop(conditionals.pop()),
            _ if is_recipe => match rule {
                Some(Rule::Fallback) => found.names.push(ANY),
                // Sphinx's Makefile hands any target to Sphinx, which knows only its builders.
                Some(Rule::CatchAll) if code.contains("$(SPHINXBUILD) -M $@") => {
                    found.names.pop();
                    found.names.extend(SPHINX_BUILDERS.iter().map(|&name| name.into()));
                    rule = Some(Rule::Named);
                }
                _ => {}
            },
            "ifeq" | "ifneq" | "ifdef" | "ifndef" => conditionals.push(start),
            "else" => {}
            "vpath" => found
                .search_paths
                .extend(variables.expand(rest, 0).split([' ', ':']).skip(2).map(Into::into)),
            _ if code.starts_with(".RECIPEPREFIX") => {
                prefix =
                    code.split_once('=').and_then(|it| it.1.trim().chars().next()).unwrap_or('\t')
            }
            "include" | "-include" | "sinclude" => {
                let wildcard =
                    rest.trim().strip_prefix("$(wildcard ").and_then(|it| it.strip_suffix(')'));
                let paths = variables.expand(wildcard.unwrap_or(rest), 0);
                found.includes.extend(paths.split_whitespace().map(Into::into));
            }
            _ => rule = statement(code, &mut variables, &mut found),
        }
    }
    match (defines.pop(), conditionals.pop()) {
        (Some(start), _) => Err(Malformed::at(text, start, "this `define` has no `endef`")),
        (_, Some(start)) => Err(Malformed::at(text, start, "this conditional has no `endif`")),
        _ => Ok(found),
    }
}

/// The first character that passes a test, and has no backslash before it.
fn unescaped(text: &str, mut test: impl FnMut(char) -> bool) -> Option<usize> {
    text.char_indices().find(|&(at, c)| test(c) && !text[..at].ends_with('\\')).map(|it| it.0)
}

/// Takes in an assignment, a rule, or a call that may expand to rules.
fn statement(code: &str, variables: &mut Variables, found: &mut Definitions) -> Option<Rule> {
    let mut depth = 0_usize;
    let operator = unescaped(code, |c| {
        match c {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(c, ':' | '=')
    });
    let Some((left, right)) = operator.map(|at| code.split_at(at)) else {
        let is_harmless =
            ["$(info", "$(warning", "$(error", "$(shell"].iter().any(|it| code.starts_with(it));
        found.names.extend((code.starts_with('$') && !is_harmless).then_some(ANY));
        return None;
    };
    if let Some(value) = right.trim_start_matches(':').strip_prefix('=') {
        let name = left.trim_end_matches(['?', '+', '!', ' ', '\t']).to_owned();
        found.names.extend(value.contains("$(eval").then_some(ANY));
        if name == "VPATH" {
            found.search_paths.extend(variables.expand(value, 0).split([' ', ':']).map(Into::into));
        }
        let is_known = !variables.0.contains_key(&name) && !left.ends_with('!');
        variables.0.insert(name, is_known.then(|| value.trim().to_owned()));
        return None;
    }
    // `target: NAME = value` only sets a variable.
    if right.split(';').next().is_some_and(|it| {
        it.contains('=') && !it.split('=').next().is_some_and(|it| it.contains("$("))
    }) {
        return None;
    }
    let targets =
        variables.expand(left.trim_end_matches('&'), 0).replace("\\:", ":").replace("\\#", "#");
    if targets.trim() == ".DEFAULT" {
        found.names.extend(right.contains(';').then_some(ANY));
        return Some(Rule::Fallback);
    }
    // The suffix rule `.tex.pdf` is the pattern `%.pdf`.
    let suffix = |it: &str| Some(format!("%.{}", it.strip_prefix('.')?.split_once('.')?.1).into());
    found
        .names
        .extend(targets.split_whitespace().map(|it| suffix(it).unwrap_or_else(|| it.into())));

    Some(if targets.trim() == ANY { Rule::CatchAll } else { Rule::Named })
}

impl Variables {
    /// With `%` for each part that is not known.
    fn expand(&self, text: &str, depth: usize) -> String {
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            let mut open = 0_usize;
            let end = after.char_indices().find_map(|(at, c)| {
                match c {
                    '(' | '{' => open += 1,
                    ')' | '}' => open = open.saturating_sub(1),
                    _ => {}
                }
                (open == 0).then_some(at + c.len_utf8())
            });
            let reference;
            (reference, rest) = after.split_at(end.unwrap_or(after.len()));
            let value =
                self.0.get(reference.trim_matches(['(', ')', '{', '}'])).and_then(Option::as_ref);
            expanded.push_str(before);
            match value.filter(|_| depth < MOST_NESTED) {
                Some(value) => expanded.push_str(&self.expand(value, depth + 1)),
                None => expanded.push('%'),
            }
            if expanded.len() > MOST_EXPANDED_BYTES {
                return format!("{expanded} %");
            }
        }
        expanded + rest
    }
}

/// Each line with those that a backslash joins to it, and where it starts.
fn logical_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    let (mut lines, mut end) = (text.split_inclusive('\n'), 0);
    std::iter::from_fn(move || {
        let (start, mut joined) = (end, String::new());
        for line in lines.by_ref() {
            end += line.len();
            let continued = line.trim_end_matches('\n').strip_suffix('\\');
            joined.extend([continued.unwrap_or(line), " "]);
            if continued.is_none() {
                break;
            }
        }
        (end > start).then_some((start, joined))
    })
}

impl Makefile {
    pub fn fault(&self) -> Option<&Malformed> {
        self.0.as_ref().err()
    }
}
