//! TOML, JSON and YAML as one kind of tree, in which every key and value keeps its bytes.

mod form;
mod ini;
mod json;
mod tabs;
mod toml;
mod typography;
mod yaml;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use self::form::Form;
pub use self::typography::{NON_BREAKING_SPACES, straightened};
use crate::lines::Lines;

/// No tree is deeper, with its aliases written out, so a walk may recurse.
const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug)]
pub struct Node {
    /// With its quotes or brackets. For a TOML table it is the header; for an alias, the alias.
    pub range: Range<usize>,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// A quoted scalar, or a YAML block, without its quotes and escapes.
    Quoted(Arc<str>),
    /// Any other scalar as written: `30`, `true`, `null`, `1.10`, a YAML word, or nothing at all.
    Bare(Arc<str>),
    List(Arc<[Node]>),
    /// In the order of the text, with any key that is given twice.
    Map(Arc<[Entry]>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Arc<str>,
    pub key_range: Range<usize>,
    pub node: Node,
}

/// Why a text is no tree. It is shown as `line 3, column 7: …`.
#[derive(Clone, Debug)]
pub struct Malformed {
    pub line: u32,
    pub column: u32,
    pub message: String,
}

impl Node {
    pub fn from_toml(text: &str) -> Result<Self, Malformed> {
        toml::parse(text)
    }

    /// Sections and their `key = value` lines. Any other line is passed over.
    pub fn from_ini(text: &str) -> Self {
        ini::parse(text)
    }

    /// Comments and trailing commas are let through.
    pub fn from_json(text: &str) -> Result<Self, Malformed> {
        json::parse(text)
    }

    /// The first document, with its `<<` keys merged. An empty text is an empty scalar.
    pub fn from_yaml(text: &str) -> Result<Self, Malformed> {
        yaml::parse(text)
    }

    /// Of a key that is given twice, the later entry counts.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().rfind(|entry| &*entry.key == key)
    }

    pub fn entry_at(&self, path: &[&str]) -> Option<&Entry> {
        let (last, parents) = path.split_last()?;
        self.at(parents)?.entry(last)
    }

    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |node, key| Some(&node.entry(key)?.node))
    }

    /// Empty unless this is a map.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The text of a scalar, quoted or not.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Quoted(text) | Value::Bare(text) => Some(text),
            Value::List(_) | Value::Map(_) => None,
        }
    }
}

impl Entry {
    /// From the key to the end of its value.
    pub fn range(&self) -> Range<usize> {
        self.key_range.start..self.node.range.end.max(self.key_range.end)
    }
}

impl Malformed {
    pub fn at(text: &str, offset: usize, message: impl fmt::Display) -> Self {
        let span = Lines::new(text).span(offset..offset);
        Self { line: span.line, column: span.column, message: message.to_string() }
    }

    fn too_deep(text: &str, offset: usize) -> Self {
        Self::at(text, offset, format_args!("nested more than {MAX_DEPTH} levels deep"))
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}
