//! A version as it was written, so that `18` stands for all of 18.x.

use std::fmt;

use entailer_logic::{Term, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(Vec<u64>);

impl Version {
    /// `1.74`, `v18`, `20.x` or `3.9.*`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches(['v', 'V']).split('.');
        let parts = digits.take_while(|part| !matches!(*part, "x" | "X" | "*"));
        let numbers: Option<Vec<u32>> = parts.map(|part| part.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| (1..=3).contains(&numbers.len()))?;
        Some(Self(numbers.into_iter().map(u64::from).collect()))
    }

    /// `1.8` is Java 8.
    pub fn of_java(text: &str) -> Option<Self> {
        Self::parse(text.strip_prefix("1.").unwrap_or(text))
    }

    /// The lowest version that an npm range or a Python specifier admits, if it names one.
    pub fn lowest_in(requirement: &str) -> Option<Self> {
        let lowest = |range: &str| {
            let mut rest = range.split(" - ").next()?;
            loop {
                let (operator, tail) = rest.split_at(rest.find(|c: char| c.is_ascii_digit())?);
                let version;
                (version, rest) = tail.split_at(tail.find([',', ' ', '<']).unwrap_or(tail.len()));
                let operator = operator.trim_matches([',', ' ', 'v']);
                if matches!(operator, "" | ">=" | "^" | "~" | "~=" | "=" | "==") {
                    return Self::parse(version.split('-').next()?);
                }
            }
        };
        requirement.split("||").map(lowest).min()?
    }

    pub fn major(&self) -> u64 {
        self.0.first().copied().unwrap_or_default()
    }

    pub fn has_minor(&self) -> bool {
        self.0.len() > 1
    }

    /// Docs seldom follow a floor from one patch release to the next.
    pub fn without_patch(mut self) -> Self {
        self.0.truncate(2);
        self
    }

    /// The first version that this one does not stand for.
    pub fn next(&self) -> Self {
        let mut parts = self.0.clone();
        parts.last_mut().into_iter().for_each(|last| *last += 1);
        Self(parts)
    }

    pub fn term(&self) -> Term {
        Term::literal(Value::version(self.0.clone()))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<_> = self.0.iter().map(u64::to_string).collect();
        f.write_str(&parts.join("."))
    }
}
