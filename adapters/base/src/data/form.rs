//! Reads a tree of one of Entailer's own formats, in which anything unexpected is an error.

use std::ops::Range;

use entailer_logic::{Problem, Span};

use super::{Entry, Malformed, Node, Value};
use crate::lines::Lines;
use crate::spelling;

pub struct Form<'a> {
    lines: Lines<'a>,
}

impl<'a> Form<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: Lines::new(text) }
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        self.lines.span(range.clone())
    }

    pub fn problem(&self, range: &Range<usize>, message: impl Into<String>) -> Problem {
        Problem { span: self.span(range), message: message.into() }
    }

    /// Call it first: a later version has keys that this one would take for mistakes.
    pub fn check_version(&self, top: &Node, version: u32) -> Result<(), Problem> {
        match top.at(&["version"]) {
            Some(node) if node.text() != Some(&version.to_string()) => {
                let message = format!("this Entailer reads version {version} of this format");
                Err(self.problem(&node.range, message))
            }
            _ => Ok(()),
        }
    }

    pub fn check_keys(&self, node: &Node, keys: &[&str]) -> Result<(), Problem> {
        let Value::Map(entries) = &node.value else {
            let message = format!("expected a map with the keys `{}`", keys.join("`, `"));
            return Err(self.problem(&node.range, message));
        };
        for (at, Entry { key, key_range, .. }) in entries.iter().enumerate() {
            let message = if !keys.contains(&&**key) {
                spelling::unknown("key", key, keys.iter().copied())
            } else if entries[..at].iter().any(|earlier| earlier.key == *key) {
                format!("`{key}` is given twice")
            } else {
                continue;
            };
            return Err(self.problem(key_range, message));
        }
        Ok(())
    }

    pub fn required<'n>(&self, map: &'n Node, key: &str) -> Result<&'n Node, Problem> {
        let start = map.range.start..map.range.start;
        map.at(&[key]).ok_or_else(|| self.problem(&start, format!("`{key}` is missing")))
    }

    pub fn scalar<'n>(&self, node: &'n Node) -> Result<&'n str, Problem> {
        let text = node.text().map(str::trim).filter(|text| !text.is_empty() && !node.is_null());
        let text = text.ok_or_else(|| self.problem(&node.range, "expected some text"))?;
        let is_left_open = text.starts_with(['“', '‘']) && !text.contains(['”', '’']);
        if matches!(node.value, Value::Bare(_)) && is_left_open {
            return Err(self.problem(&node.range, "this curly quote is not closed"));
        }
        Ok(text)
    }

    pub fn number(&self, node: &Node, least: usize, most: usize) -> Result<usize, Problem> {
        let number = node.text().and_then(|text| text.parse().ok());
        let expected =
            || self.problem(&node.range, format!("expected a number from {least} to {most}"));
        number.filter(|number| (least..=most).contains(number)).ok_or_else(expected)
    }

    /// The one of `choices` that is called `name`. `kind` is a noun for them.
    pub fn choice<T: Copy>(
        &self,
        (name, range): (&str, &Range<usize>),
        kind: &str,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<T, Problem> {
        let choices = Vec::from_iter(choices);
        let unknown = || spelling::unknown(kind, name, choices.iter().map(|choice| choice.0));
        let chosen = choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1);
        chosen.ok_or_else(|| self.problem(range, unknown()))
    }
}

impl Node {
    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Bare(text) if matches!(&**text, "" | "~" | "null"))
    }
}

impl From<Malformed> for Problem {
    fn from(Malformed { line, column, message }: Malformed) -> Self {
        Self { span: Span { line, column, end_line: line, end_column: column }, message }
    }
}
