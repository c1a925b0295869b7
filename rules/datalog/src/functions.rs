//! The built-in functions, filters, comparisons and aggregates.

use globset::{GlobBuilder, GlobMatcher};
use jiff::civil::Date;
use smol_str::SmolStr;

use crate::Type::{Int, Text};
use crate::{Type, Value};

pub(crate) struct Function {
    pub name: &'static str,
    /// `None` takes any number of values, of any type.
    pub parameters: Option<&'static [Type]>,
    pub result: Type,
    /// Where a function has no value, the rule does not match.
    pub apply: fn(&[Value]) -> Option<Value>,
}

macro_rules! on_text {
    ($name:literal, |$($argument:ident),*| -> $result:ident $value:block) => {
        Function {
            name: $name,
            parameters: Some(&[$(on_text!(@type $argument)),*]),
            result: $result,
            apply: |arguments| match arguments {
                [$(Value::Text($argument)),*] => Some(Value::from($value)),
                _ => None,
            },
        }
    };
    (@type $argument:ident) => { Text };
}

macro_rules! operator {
    ($name:literal, $method:ident) => {
        Function {
            name: $name,
            parameters: Some(&[Int, Int]),
            result: Int,
            apply: |arguments| match arguments {
                [Value::Int(left), Value::Int(right)] => left.$method(*right).map(Value::Int),
                _ => None,
            },
        }
    };
}

pub(crate) static FUNCTIONS: &[Function] = &[
    operator!("+", checked_add),
    operator!("-", checked_sub),
    operator!("*", checked_mul),
    operator!("/", checked_div),
    operator!("%", checked_rem),
    Function {
        name: "concat",
        parameters: None,
        result: Text,
        apply: |parts| Some(parts.iter().map(Value::to_string).collect::<String>().into()),
    },
    on_text!("lower", |text| -> Text { text.to_lowercase() }),
    on_text!("upper", |text| -> Text { text.to_uppercase() }),
    on_text!("length", |text| -> Int { text.chars().count() }),
    // It stops at 16 MiB, far past any limit on text, where it could otherwise make gigabytes.
    on_text!("replace", |text, from, to| -> Text {
        text.replacen(from.as_str(), to, (16 << 20) / to.len().max(1) + 1)
    }),
    on_text!("before", |text, mark| -> Text { text.split_once(mark.as_str())?.0 }),
    on_text!("after", |text, mark| -> Text { text.split_once(mark.as_str())?.1 }),
    on_text!("before_last", |text, mark| -> Text { text.rsplit_once(mark.as_str())?.0 }),
    on_text!("after_last", |text, mark| -> Text { text.rsplit_once(mark.as_str())?.1 }),
    on_text!("folder", |path| -> Text { split_path(path).0 }),
    on_text!("basename", |path| -> Text { split_path(path).1 }),
    on_text!("stem", |path| -> Text { split_name(path).0 }),
    on_text!("extension", |path| -> Text { split_name(path).1 }),
    on_text!("quote", |text| -> Text { Value::Text(text.clone()).literal() }),
    on_text!("number", |text| -> Int { text.parse::<i64>().ok()? }),
    on_text!("days", |date| -> Int { days(date)? }),
];

fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn split_name(path: &str) -> (&str, &str) {
    let name = split_path(path).1;
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}

fn days(date: &str) -> Option<i32> {
    Some(date.parse::<Date>().ok()?.since(Date::constant(1970, 1, 1)).ok()?.get_days())
}

/// A test on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Equal,
    Less,
    Glob,
    Contains,
    StartsWith,
    EndsWith,
}

impl Test {
    /// Those that are written like a relation.
    pub const FILTERS: [(&str, Self); 4] = [
        ("glob", Self::Glob),
        ("contains", Self::Contains),
        ("starts_with", Self::StartsWith),
        ("ends_with", Self::EndsWith),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::FILTERS.iter().find(|filter| filter.0 == name).map(|filter| filter.1)
    }

    pub fn holds(self, left: &Value, right: &Value, globs: &mut Globs) -> bool {
        let (first, second) = (left.as_text().unwrap_or(""), right.as_text().unwrap_or(""));
        match self {
            Self::Equal => left == right,
            Self::Less => left < right,
            Self::Glob => globs.matches(first, second),
            Self::Contains => first.contains(second),
            Self::StartsWith => first.starts_with(second),
            Self::EndsWith => first.ends_with(second),
        }
    }
}

/// Compiled patterns. A malformed one matches nothing.
#[derive(Default)]
pub(crate) struct Globs(rustc_hash::FxHashMap<SmolStr, Option<GlobMatcher>>);

impl Globs {
    pub fn compile(pattern: &str) -> Result<globset::Glob, globset::Error> {
        GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build()
    }

    fn matches(&mut self, pattern: &str, path: &str) -> bool {
        let compile = || Some(Self::compile(pattern).ok()?.compile_matcher());
        let glob = self.0.entry(pattern.into()).or_insert_with(compile);
        glob.as_ref().is_some_and(|glob| glob.is_match(path))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Count,
    Sum,
    Min,
    Max,
}

impl Fold {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Count, Self::Sum, Self::Min, Self::Max].into_iter().find(|fold| fold.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Sum => "sum",
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    /// Whether an empty group has the value 0, rather than none.
    pub fn starts_at_zero(self) -> bool {
        matches!(self, Self::Count | Self::Sum)
    }

    /// Folds values, each given with how often it occurs.
    pub fn apply(self, values: &mut dyn Iterator<Item = (Value, i64)>) -> Option<Value> {
        let product = |(value, times): (Value, i64)| {
            i128::from(value.as_int().unwrap_or(0)) * i128::from(times)
        };
        match self {
            Self::Count => Some(Value::Int(values.map(|(_, times)| times).sum())),
            Self::Sum => values.map(product).sum::<i128>().try_into().ok().map(Value::Int),
            Self::Min => values.map(|(value, _)| value).min(),
            Self::Max => values.map(|(value, _)| value).max(),
        }
    }
}
