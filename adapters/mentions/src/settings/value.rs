//! Values as docs and configuration write them, and the ways in which each can be meant.

use entailer_logic::{Dimension, Rational, Sort, Value};

/// A written value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    /// Never empty, and all of one sort: `1 MB` is a million bytes or 2²⁰.
    pub readings: Vec<Value>,
    pub unit: Option<Unit>,
}

/// The symbols of the claim language that a written unit may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit(&'static [&'static str]);

const UNITS: &[(&[&str], Unit)] = &[
    (&["ns", "nanosecond", "nanos"], Unit(&["ns"])),
    (&["us", "µs", "microsecond", "micros"], Unit(&["us"])),
    (&["ms", "msec", "millisecond", "millis"], Unit(&["ms"])),
    (&["s", "sec", "second"], Unit(&["s"])),
    (&["m", "min", "minute"], Unit(&["min"])),
    (&["h", "hr", "hour"], Unit(&["h"])),
    (&["d", "day"], Unit(&["d"])),
    (&["b", "byte"], Unit(&["B"])),
    (&["kb", "kilobyte"], Unit(&["KB", "KiB"])),
    (&["mb", "megabyte"], Unit(&["MB", "MiB"])),
    (&["gb", "gigabyte"], Unit(&["GB", "GiB"])),
    (&["kib", "ki", "kibibyte"], Unit(&["KiB"])),
    (&["mib", "mi", "mebibyte"], Unit(&["MiB"])),
    (&["gib", "gi", "gibibyte"], Unit(&["GiB"])),
];

pub const NUMERALS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// What a bare number may count.
const DURATIONS: Unit = Unit(&["ms", "s", "min", "h", "d"]);
const SIZES: Unit = Unit(&["B", "KB", "KiB", "MB", "MiB", "GB", "GiB"]);

/// These describe a default without giving it.
#[rustfmt::skip]
const VAGUE: &[&str] = &[
    "none", "null", "nil", "undefined", "unset", "empty", "blank", "n/a", "na", "required",
    "optional", "tbd", "varies", "unlimited", "infinity", "inf", "default",
];

impl Unit {
    pub fn named(name: &str) -> Option<Self> {
        // `10M` is no duration, and may be a count.
        let name = if name == "M" { return None } else { name.to_lowercase() };
        let find = |name: &str| UNITS.iter().find(|(names, _)| names.contains(&name));
        let singular = || name.strip_suffix('s').filter(|rest| rest.len() > 1);
        find(&name).or_else(|| find(singular()?)).map(|&(_, unit)| unit)
    }

    /// The unit that ends a name such as `timeout_ms`.
    pub fn ending(words: &[String]) -> Option<Self> {
        let [.., before, last] = words else { return None };
        // `ONE_HOUR` is an hour, counted in some other unit.
        let is_an_amount = before == "per" || NUMERALS.contains(&before.as_str());
        Self::named(last).filter(|_| !is_an_amount && last.len() > 1 && last != "min")
    }

    /// The one unit that a text gives as "in seconds", "(seconds)" or "number of seconds".
    pub fn described(text: &str) -> Option<Self> {
        let after = |mark| text.split(mark).skip(1);
        let names = after("in ").chain(after("(")).chain(after("number of "));
        let names =
            names.filter_map(|rest: &str| rest.split(|c: char| !c.is_alphanumeric()).next());
        let mut units =
            names.filter(|name| name.len() > 1 && *name != "min").filter_map(Self::named);
        units.next().filter(|first| units.all(|unit| unit == *first))
    }

    fn of(self, amount: &Rational) -> Vec<Value> {
        self.0.iter().filter_map(|symbol| Value::with_unit(amount, symbol)).collect()
    }
}

impl Literal {
    /// Quotes, case and the spelling of a boolean make no difference.
    pub fn parse(written: &str) -> Option<Self> {
        let text = written.trim().trim_matches(['"', '\'', '`']).trim();
        if let Some(quantity) = Self::quantity(text) {
            return Some(quantity);
        }
        let text = text.to_lowercase();
        let is_plain = |c: char| c.is_alphanumeric() || "-_./:@+".contains(c);
        let is_literal = text.chars().all(is_plain) && text.contains(|c| c != '-' && c != '.');
        let text = match text.as_str() {
            text if !is_literal || VAGUE.contains(&text) || text.len() > 200 => return None,
            "yes" | "on" | "enabled" | "enable" => "true",
            "no" | "off" | "disabled" | "disable" => "false",
            "/" => "/",
            text => {
                text.trim_start_matches("http://").trim_start_matches("./").trim_end_matches('/')
            }
        };
        let text =
            text.replace('_', "-").replace("127.0.0.1", "localhost").replace("0.0.0.0:", ":");
        Some(Value::Text(text.into()).into())
    }

    /// `30`, `1,000`, `80%`, `10 MB`, `1h30m`, `30e3`, `10 * 1024` or `24 * time.Hour`.
    pub fn quantity(text: &str) -> Option<Self> {
        if text.len() > 40 {
            return None;
        }
        if text.contains('*') {
            let (units, factors): (Vec<_>, Vec<_>) =
                text.split('*').map(str::trim).partition(|it| it.starts_with("time."));
            let product =
                Self::from(plain(factors.into_iter().map(number).product::<Option<Rational>>()?));
            return match units[..] {
                [] => Some(product),
                [unit] => Some(product.counting(Unit::named(&unit["time.".len()..])?)),
                _ => None,
            };
        }
        let (amount, rest) = leading_number(text)?;
        let rest = rest.trim_start_matches([' ', '-']);
        match rest {
            "" => Some(plain(amount).into()),
            _ if let Some(Ok(exponent @ 0..=18)) =
                rest.strip_prefix('e').map(str::parse::<i32>) =>
            {
                Some(plain(amount * Rational::from_integer(10.into()).pow(exponent)).into())
            }
            "%" | "percent" => {
                let readings = vec![Value::with_unit(&amount, "%")?, plain(amount)];
                Some(Self { readings, unit: None })
            }
            "week" | "weeks" | "w" => Some(
                Self::from(plain(amount * Rational::from_integer(7.into()))).counting(Unit(&["d"])),
            ),
            _ => {
                let end = rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len());
                let (unit, more) = rest.split_at(end);
                let first = Self::from(plain(amount)).counting(Unit::named(unit.trim())?);
                if more.is_empty() {
                    return Some(first);
                }
                let (a, b) = (first.readings.first()?, Self::quantity(more)?.readings.pop()?);
                Some(a.apply(entailer_logic::Operator::Add, &b)?.into())
            }
        }
    }

    /// A string in code or configuration is read as a document's would be.
    pub fn of(value: &Value) -> Option<Self> {
        if let Value::Text(text) = value { Self::parse(text) } else { Some(value.clone().into()) }
    }

    pub fn sort(&self) -> Sort {
        self.readings.first().map_or(Sort::Text, Value::sort)
    }

    pub fn is_boolean(&self) -> bool {
        self.readings.iter().all(is_boolean)
    }

    pub fn is_word(&self) -> bool {
        self.sort() == Sort::Text && !self.is_boolean()
    }

    /// Gives a bare number its unit.
    #[must_use]
    pub fn counting(self, unit: Unit) -> Self {
        match &self.readings[..] {
            [Value::Quantity(amount, Dimension::Number)] => {
                Self { readings: unit.of(amount), unit: Some(unit) }
            }
            _ => self,
        }
    }

    /// To Kubernetes the `m` of `500m` is a thousandth, and no minute.
    #[must_use]
    pub fn as_cores(&self) -> Self {
        let minute = Value::with_unit(&Rational::from_integer(1000.into()), "min")
            .and_then(|it| it.magnitude());
        let amount = self
            .readings
            .first()
            .and_then(Value::magnitude)
            .filter(|_| self.sort() == Sort::Duration);
        amount
            .zip(minute)
            .map_or_else(|| self.clone(), |(amount, thousand)| plain(amount / thousand).into())
    }

    /// Whether both are quantities, both words or both truth values.
    pub fn is_comparable(&self, other: &Self) -> bool {
        self.is_word() == other.is_word() && self.is_boolean() == other.is_boolean()
    }

    /// The bare numbers that could stand for a duration or a size, in one unit or another.
    pub fn counts(&self) -> Vec<Value> {
        let units = match self.sort() {
            Sort::Duration => DURATIONS,
            Sort::Size => SIZES,
            _ => return Vec::new(),
        };
        let ones = units.of(&Rational::from_integer(1.into()));
        let second = Value::with_unit(&Rational::from_integer(1.into()), "s");
        let mut counts = Vec::new();
        for (amount, one) in
            self.readings.iter().flat_map(|it| ones.iter().map(move |one| (it, one)))
        {
            let count = amount.magnitude().zip(one.magnitude()).map(|(amount, one)| amount / one);
            counts.extend(
                count.filter(|it| it.is_integer() || Some(one) == second.as_ref()).map(plain),
            );
        }
        counts.sort();
        counts.dedup();
        counts
    }
}

impl std::fmt::Display for Literal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.readings.iter().take(1).try_for_each(|value| value.fmt(f))
    }
}

impl From<Value> for Literal {
    fn from(value: Value) -> Self {
        Self { readings: vec![value], unit: None }
    }
}

pub fn is_boolean(value: &Value) -> bool {
    matches!(value, Value::Text(text) if text == "true" || text == "false")
}

fn plain(amount: Rational) -> Value {
    Value::Quantity(amount, Dimension::Number)
}

fn leading_number(text: &str) -> Option<(Rational, &str)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || ",._".contains(c));
    let amount = number(unsigned.strip_suffix(rest)?)?;
    Some((if unsigned == text { amount } else { -amount }, rest))
}

fn number(digits: &str) -> Option<Rational> {
    let whole = digits.split('.').next()?;
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
    let is_octal = whole.len() > 1 && whole.starts_with('0');
    (digits.starts_with(|c: char| c.is_ascii_digit()) && is_grouped && !is_octal).then_some(())?;
    Value::decimal(&digits.replace(',', ""))
}
