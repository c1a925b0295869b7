//! The recipes, aliases and modules of a justfile.

use std::sync::Arc;

use entailer_base::data::Malformed;
use entailer_workspace::index::Parsed;

use super::{ANY, Definitions};

pub struct Justfile(pub Result<Arc<Definitions>, Malformed>);

impl Parsed for Justfile {
    fn parse(_: &str, text: &str) -> Self {
        Self(parse(text).map(Arc::new))
    }
}

impl Justfile {
    pub fn fault(&self) -> Option<&Malformed> {
        self.0.as_ref().err()
    }
}

fn parse(text: &str) -> Result<Definitions, Malformed> {
    let (mut found, mut at) = (Definitions::default(), 0);
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
        // An indented line is the body of a recipe, in some other language.
        if rest.starts_with([' ', '\t']) {
            at += rest.find('\n').map_or(rest.len(), |end| end + 1);
            continue;
        }
        let length = item_length(rest)
            .map_err(|open| Malformed::at(text, at + open, "this quote is never closed"))?;
        item(&rest[..length], &mut found);
        at += length;
    }
    Ok(found)
}

/// To the end of the line, or of a string that goes on past it. An error is an unclosed quote.
fn item_length(text: &str) -> Result<usize, usize> {
    let mut at = 0;
    while let Some(next) = text[at..].find(['\n', '#', '"', '\'', '`']).map(|skipped| at + skipped)
    {
        let rest = &text[next..];
        if rest.starts_with('\n') && text[..next].trim_end_matches('\r').ends_with('\\') {
            at = next + 1;
            continue;
        }
        let quotes = ["\"\"\"", "'''", "```", "\"", "'", "`"];
        let Some(quote) = quotes.into_iter().find(|quote| rest.starts_with(quote)) else {
            return Ok(rest.find('\n').map_or(text.len(), |end| next + end + 1));
        };
        let inside = &rest[quote.len()..];
        let is_escaped = |end: usize| {
            quote.starts_with('"')
                && inside[..end].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
        };
        let end = inside.match_indices(quote).map(|(end, _)| end).find(|&end| !is_escaped(end));
        at = next + end.ok_or(next)? + 2 * quote.len();
    }
    Ok(text.len())
}

fn item(text: &str, found: &mut Definitions) {
    let name_in = |text: &'_ str| {
        let text = text.trim_start_matches(['@', ' ']);
        text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c))
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let mut quote = None;
    let opens_comment = |c: char| {
        quote = if quote == Some(c) {
            None
        } else {
            quote.or(Some(c).filter(|it| "\"'`".contains(*it)))
        };
        c == '#' && quote.is_none()
    };
    let code = text.split(opens_comment).next().unwrap_or(text).trim();
    let is_recipe = code.match_indices(':').any(|(at, _)| !code[at..].starts_with(":="));
    match code.split_once(' ').unwrap_or((code, "")) {
        ("alias", rest) if !is_recipe || rest.contains(":=") => {
            found.names.push(name_in(rest).into())
        }
        ("mod" | "mod?", rest) if !is_recipe => {
            let name = name_in(rest);
            found.names.extend([format!("{name}::%").into(), name.into()]);
        }
        ("import" | "import?", rest) if rest.starts_with(['"', '\'']) => {
            found.includes.push(rest.trim_matches(['"', '\'']).into());
        }
        // The shell expands its path.
        ("import" | "import?", rest) if rest.starts_with("x'") || rest.starts_with("x\"") => {
            found.names.push(ANY)
        }
        ("set", rest) if rest.starts_with("fallback") && !rest.ends_with("false") => {
            found.names.push(ANY)
        }
        (_, rest) if is_recipe && !rest.trim_start().starts_with(":=") => {
            found.names.push(name_in(code).into())
        }
        _ => {}
    }
    found.names.retain(|name| !name.is_empty());
}
