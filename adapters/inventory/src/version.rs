//! A version as it was written, so that `18` stands for all of 18.x.

use std::fmt;

use entailer_logic::{Term, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// The lowest version that a specifier of PEP 440 admits.
    pub fn lowest_of_python(specifier: &str) -> Option<Self> {
        let specifiers: pep440_rs::VersionSpecifiers = specifier.parse().ok()?;
        Self::lowest(specifier, |it| specifiers.contains(&pep440_rs::Version::new(&it.0)))
    }

    /// The lowest that a range of npm admits. Poetry, Composer and RubyGems differ only in their marks.
    pub fn lowest_in(range: &str) -> Option<Self> {
        let plain =
            range.replace("||", "|").replace('|', "||").replace(',', " ").replace("~>", "~");
        let parsed = nodejs_semver::Range::parse(&plain).ok()?;
        Self::lowest(range, |it| {
            let part = |at| it.0.get(at).copied().unwrap_or(0);
            parsed.satisfies(&(part(0), part(1), part(2)).into())
        })
    }

    /// The lower end is a version that is written, or the next after one. A range that has none gives none.
    fn lowest(written: &str, admits: impl Fn(&Self) -> bool) -> Option<Self> {
        let numbers = written
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .filter_map(|it| Self::parse(it.trim_matches('.')));
        let candidates = numbers
            .flat_map(|it| [Self([&it.0[..], &[1]].concat()), it.next(), it])
            .filter(|it| it.0.len() <= 3);
        candidates.filter(|it| admits(it)).min().filter(|_| !admits(&Self(vec![0])))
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
