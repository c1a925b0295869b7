//! Numbers with their units: times, sizes, prices, shares, counts and times of day.

use entailer_facts::assertion::Measure;
use entailer_logic::{Dimension, Name, Rational, SECONDS_PER_DAY as DAY, Value};

use crate::words::{Kind, Token, Words};

const CURRENCIES: &[&str] = &["$", "£", "€", "¥"];
#[rustfmt::skip]
const NUMERALS: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(&str, i64); 3] = [("hundred", 100), ("thousand", 1_000), ("million", 1_000_000)];
/// The names of each unit, with the least and the most seconds or bytes that it may be.
const UNITS: &[(&[&str], Dimension, [i64; 2])] = &[
    (&["second", "sec", "s"], Dimension::Duration, [1; 2]),
    (&["minute", "min"], Dimension::Duration, [60; 2]),
    (&["hour", "hr", "h", "hourly"], Dimension::Duration, [3_600; 2]),
    (&["day", "night", "daily", "nightly"], Dimension::Duration, [DAY; 2]),
    (&["week", "weekly"], Dimension::Duration, [7 * DAY; 2]),
    (&["fortnight", "fortnightly"], Dimension::Duration, [14 * DAY; 2]),
    (&["month", "monthly"], Dimension::Duration, [28 * DAY, 31 * DAY]),
    (&["quarter", "quarterly"], Dimension::Duration, [90 * DAY, 92 * DAY]),
    (&["year", "yearly", "annually"], Dimension::Duration, [365 * DAY, 366 * DAY]),
    (&["byte"], Dimension::Size, [1; 2]),
    (&["kb", "kilobyte"], Dimension::Size, [1_000, 1 << 10]),
    (&["mb", "megabyte"], Dimension::Size, [1_000_000, 1 << 20]),
    (&["gb", "gigabyte"], Dimension::Size, [1_000_000_000, 1 << 30]),
    (&["tb", "terabyte"], Dimension::Size, [1_000_000_000_000, 1 << 40]),
    (&["kib"], Dimension::Size, [1 << 10; 2]),
    (&["mib"], Dimension::Size, [1 << 20; 2]),
    (&["gib"], Dimension::Size, [1 << 30; 2]),
];

/// A number as it is written, and how many tokens that takes.
pub struct Written {
    pub measure: Measure,
    pub range: [Value; 2],
    pub unit: Name,
    pub length: usize,
    /// It stands before its noun, as in "a 14-day trial".
    pub is_attributive: bool,
}

/// Makes one token of `£12`, `60%` and `9:30 am`.
pub fn fused(tokens: Vec<Token>) -> Vec<Token> {
    let mut all = Vec::<Token>::with_capacity(tokens.len());
    for token in tokens {
        let is_number = |it: &Token| it.kind == Kind::Number;
        let taken = match &all[..] {
            [.., last]
                if last.is_any(CURRENCIES) && is_number(&token)
                    || is_number(last) && token.is_any(&["%", "am", "pm", "a.m", "p.m"]) =>
            {
                1
            }
            [.., hour, colon]
                if is_number(hour) && colon.is(":") && is_number(&token) && hour.text.len() < 3 =>
            {
                2
            }
            _ => 0,
        };
        let start = String::from_iter(all.drain(all.len() - taken..).map(|it| it.text.to_string()));
        all.push(if taken == 0 { token } else { Token::new(Kind::Number, &(start + &token.text)) });
    }
    all
}

/// Whether "once" or "until" before these words gives a time, and starts no clause.
pub fn follows_once(words: &[Token]) -> bool {
    words.after_any(&["per", "every"]).is_some() || read(words).is_some()
}

/// The unit of time that `words` begin with.
pub fn period(words: &[Token]) -> Option<[Value; 2]> {
    measured(&Rational::from_integer(1.into()), &words.first()?.key)
        .filter(|it| it.0 == Measure::Duration)
        .map(|it| it.1)
}

fn measured(number: &Rational, unit: &str) -> Option<(Measure, [Value; 2])> {
    let singular = unit.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(unit);
    let &(_, dimension, [least, most]) = UNITS.iter().find(|it| it.0.contains(&singular))?;
    // Of several months, at most one in twelve is short.
    let least = if least == 28 * DAY && *number > Rational::from_integer(2.into()) {
        30 * DAY
    } else {
        least
    };
    let measure = if dimension == Dimension::Size { Measure::Size } else { Measure::Duration };
    Some((
        measure,
        [least, most]
            .map(|it| Value::Quantity(number * Rational::from_integer(it.into()), dimension)),
    ))
}

/// The number that a word begins with, and the rest of the word.
fn number(word: &str) -> Option<(Rational, &str)> {
    let whole = |it: usize| Rational::from_integer(it.into());
    let (first, rest) = word.split_once('-').unwrap_or((word, ""));
    if let Some(tens) = TENS.iter().position(|it| *it == first) {
        let ones = NUMERALS[..10].iter().position(|it| *it == rest);
        return Some((
            whole(20 + 10 * tens + ones.unwrap_or(0)),
            if ones.is_some() { "" } else { &word[first.len()..] },
        ));
    }
    if let Some(count) = NUMERALS.iter().position(|it| *it == first) {
        return Some((whole(count), &word[first.len()..]));
    }
    let rest = word.trim_start_matches(|it: char| it.is_ascii_digit() || ",.".contains(it));
    let digits = word.strip_suffix(rest).filter(|it| !it.is_empty() && it.len() < 20)?;
    digits.split(',').skip(1).all(|it| it.find('.').unwrap_or(it.len()) == 3).then_some(())?;
    Some((Value::decimal(&digits.replace(',', ""))?, rest))
}

/// The amount that `words` begin with.
pub fn read(words: &[Token]) -> Option<Written> {
    let (first, rest) = words.split_first().filter(|it| it.0.kind != Kind::Literal)?;
    let written = |measure, range, unit: &str, rest: &[Token]| Written {
        measure,
        range,
        unit: unit.into(),
        length: words.len() - rest.len(),
        is_attributive: false,
    };
    let plain =
        |number: Rational| [(); 2].map(|()| Value::Quantity(number.clone(), Dimension::Number));
    if let Some((minutes, rest)) = time_of_day(words) {
        let time = measured(&Rational::from_integer(minutes.into()), "minute")?.1;
        return Some(written(Measure::TimeOfDay, time, "", rest));
    }
    if let Some(rest) = words.after_any(&["half an", "half a", "a full", "a whole", "a", "an"]) {
        let (unit, rest) =
            rest.split_first().filter(|it| it.0.key.len() > 2 && !it.0.key.ends_with("ly"))?;
        let (halves, rest) = rest
            .after("and a half")
            .map_or((if first.is("half") { 1 } else { 2 }, rest), |it| (3, it));
        let (measure, range) = measured(&Rational::new(halves.into(), 2.into()), &unit.key)?;
        return rest
            .first()
            .is_none_or(|it| !it.is_content() || it.is("old"))
            .then(|| written(measure, range, "", rest));
    }
    let currency = CURRENCIES.iter().find(|it| first.key.starts_with(**it));
    let (mut number, attached) = number(&first.key[currency.map_or(0, |it| it.len())..])?;
    let scale = SCALES.iter().find(|it| rest.after(it.0).is_some());
    number *= Rational::from_integer(scale.map_or(1, |it| it.1).into());
    let rest = &rest[usize::from(scale.is_some())..];
    if let Some(currency) = currency {
        return attached.is_empty().then(|| written(Measure::Price, plain(number), currency, rest));
    }
    let (unit, after) = match attached {
        "" => rest.split_first().map_or(("", rest), |(unit, after)| (&*unit.key, after)),
        _ => (attached.trim_start_matches('-'), rest),
    };
    let is_working =
        matches!(unit, "business" | "working") && after.after_any(&["day", "days"]).is_some();
    let found = match measured(&number, unit) {
        Some((measure, range)) => written(measure, range, "", after),
        None if is_working => {
            written(Measure::Duration, plain(number), "working days", &after[1..])
        }
        None if matches!(unit, "%" | "percent") => {
            written(Measure::Share, plain(number), "%", after)
        }
        None if attached.is_empty() => written(Measure::Count, plain(number), "", rest),
        None => return None,
    };
    Some(Written { is_attributive: attached.starts_with('-'), ..found })
}

/// Each amount among the words, in every way that a formula may fairly write it.
pub fn all(words: &[Token]) -> Vec<Value> {
    let months =
        |count: &Rational| Value::with_unit(&(count * Rational::from_integer(730.into())), "h");
    let (words, mut found) = (fused(words.to_vec()), Vec::new());
    for at in 0..words.len() {
        let written = read(&words[at..]).map(|it| it.range).or_else(|| period(&words[at..]));
        found.extend(written.into_iter().flatten());
        let Some((count, _)) =
            number(words[at].key.trim_start_matches(|it: char| !it.is_alphanumeric()))
        else {
            continue;
        };
        // As a twelfth of a year.
        found.extend(words[at + 1..].after_any(&["month", "months"]).and_then(|_| months(&count)));
        found.push(Value::Quantity(count, Dimension::Number));
    }
    // These turn one rate into another.
    found.extend([7, 12, 24, 60].map(Value::number).into_iter().filter(|_| {
        words.has_any(&["per", "a minute", "an hour", "a day", "a week", "a month", "a year"])
    }));
    found.extend(
        months(&Rational::from_integer(1.into())).filter(|_| words.has_any(&["month", "monthly"])),
    );
    found
}

/// In minutes from midnight.
fn time_of_day(words: &[Token]) -> Option<(u32, &[Token])> {
    if let Some(rest) = words.after_any(&["noon", "midday"]) {
        return Some((12 * 60, rest));
    }
    let (first, rest) = words.split_first().filter(|it| it.0.kind == Kind::Number)?;
    let (digits, half) =
        first.key.split_at(first.key.find(char::is_alphabetic).unwrap_or(first.key.len()));
    let (hour, minute) = digits.split_once(':').or((!half.is_empty()).then_some((digits, "00")))?;
    let (hour, minute) = (
        hour.parse::<u32>().ok()?,
        minute.parse::<u32>().ok().filter(|it| *it < 60 && minute.len() == 2)?,
    );
    let hour = match half {
        "" if hour < 24 => hour,
        "am" | "a.m" if hour <= 12 => hour % 12,
        "pm" | "p.m" if hour <= 12 => hour % 12 + 12,
        _ => return None,
    };
    Some((60 * hour + minute, rest))
}
