//! The name that was meant, where one is written that does not exist.

use std::str::Chars;

use rustc_hash::{FxHashMap, FxHashSet};

/// The comparison is quadratic, and nobody mistypes a longer name.
const LONGEST: usize = 200;

/// Words that more names than this have are no sign that two of them are related.
const MOST_SHARERS: usize = 6;

/// How a known name differs from one that was written, nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// In case or punctuation.
    Restyled,
    /// By a letter or two, or in the order of its words.
    Slip,
    /// By a further word, with at least two in common.
    Longer,
    /// By one word in the place of another, with at least two in common.
    Reworded,
    /// By a word less, or by the first of two words.
    Akin,
    /// By the second of two words. That means little where the first is a verb.
    Sibling,
    /// In some other way by one word.
    Faint,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Like {
    pub name: String,
    pub likeness: Likeness,
    /// It is near enough to be suggested, and has no rival.
    pub is_likely: bool,
}

impl Like {
    /// For names that open with a verb, as those of functions and scripts do.
    #[must_use]
    pub fn among_verbs(self) -> Self {
        match self.likeness {
            Likeness::Sibling => Self { likeness: Likeness::Faint, is_likely: false, ..self },
            _ => self,
        }
    }
}

impl Likeness {
    /// From 1 to 4.
    pub fn distance(self) -> u8 {
        match self {
            Self::Restyled | Self::Slip | Self::Longer => 1,
            Self::Reworded => 2,
            Self::Akin | Self::Sibling => 3,
            Self::Faint => 4,
        }
    }
}

/// The known name that is most like `name`. One that `is_beside` it on its page is a neighbour
/// rather than a successor, unless the two differ only by a slip.
pub fn closest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    is_beside: impl Fn(&str) -> bool,
) -> Option<Like> {
    best(name, &ranked(name, known), is_beside)
}

/// As [`closest`], of what was [`ranked`] before.
pub fn best(
    name: &str,
    ranked: &[(Likeness, String)],
    is_beside: impl Fn(&str) -> bool,
) -> Option<Like> {
    let is_a_slip =
        |likeness, other: &str| likeness <= Likeness::Slip && name.strip_suffix('s') != Some(other);
    let mut all =
        ranked.iter().filter(|(likeness, other)| is_a_slip(*likeness, other) || !is_beside(other));
    let &(likeness, ref other) = all.next()?;
    let has_rival = likeness > Likeness::Slip && all.next().is_some_and(|next| next.0 == likeness);
    Some(Like {
        name: other.clone(),
        likeness,
        is_likely: likeness < Likeness::Faint && !has_rival,
    })
}

/// Each known name that is like `name`, nearest first.
pub fn ranked<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<(Likeness, String)> {
    let ours = words(name);
    let (mut theirs, mut sharers, mut near) = (Vec::new(), Vec::new(), Vec::new());
    let is_other = |other: &&'a str| *other != name && name.len().max(other.len()) <= LONGEST;
    for other in known.into_iter().filter(is_other) {
        theirs.clear();
        theirs.extend(each_word(other));
        let has = |word: &str| theirs.iter().any(|it| it.eq_ignore_ascii_case(word));
        let shared = (0..).zip(&ours).filter(|it| has(it.1)).fold(0, |all, it| all | bit(it.0));
        near.extend(compare((name, &ours), (other, &theirs), shared).map(|it| (it, other, shared)));
        sharers.extend((shared != 0).then_some((other, shared)));
    }
    let mut crowded = FxHashMap::default();
    let is_crowded = |shared: Shared| {
        let mut seen = FxHashSet::default();
        let mut others = sharers.iter().filter(|it| it.1 & shared == shared && seen.insert(it.0));
        others.nth(MOST_SHARERS).is_some()
    };
    near.retain(|&(likeness, _, shared)| {
        likeness <= Likeness::Longer
            || !*crowded.entry(shared).or_insert_with(|| is_crowded(shared))
    });
    near.sort_by_cached_key(|&(likeness, other, _)| {
        (likeness, strsim::osa_distance(name, other), other)
    });
    near.dedup();
    near.into_iter().map(|(likeness, other, _)| (likeness, other.to_owned())).collect()
}

/// Which words of one name another has, as a bit for each.
type Shared = u128;

fn bit(position: u32) -> Shared {
    Shared::checked_shl(1, position).unwrap_or(0)
}

/// The words of `name`, cased and joined as those of `model` are.
pub fn in_the_style_of(model: &str, name: &str) -> String {
    let joint = ["_", "-"].into_iter().find(|it| model.contains(it)).unwrap_or_default();
    let cased = |(at, word): (usize, &str)| {
        let is_capital =
            if at == 0 { model.starts_with(char::is_uppercase) } else { joint.is_empty() };
        let first = word.ceil_char_boundary(1);
        match model.contains(char::is_lowercase) {
            false => word.to_uppercase(),
            true if is_capital => word[..first].to_uppercase() + &word[first..].to_lowercase(),
            true => word.to_lowercase(),
        }
    };
    Vec::from_iter(words(name).into_iter().enumerate().map(cased)).join(joint)
}

/// Each name comes with its words, of which they have `shared` in common.
fn compare(
    (name, ours): (&str, &[&str]),
    (other, theirs): (&str, &[&str]),
    shared: Shared,
) -> Option<Likeness> {
    let style = |name: &str| {
        (
            name.starts_with(char::is_uppercase),
            name.starts_with('_'),
            name.contains(char::is_lowercase),
        )
    };
    let is_joined = |name: &str| !name.contains(['_', '-']);
    let (count, most) = (shared.count_ones() as usize, ours.len().max(theirs.len()));
    let is_aligned =
        ours.len() == theirs.len() && ours.iter().zip(theirs).filter(|(a, b)| a != b).count() == 1;
    // `start_url` is mostly what `get_start_url` gets, and not its old name.
    let keeps_head = name.starts_with(char::is_uppercase) || ours.first() == theirs.first();
    Some(match count {
        _ if name.len().abs_diff(other.len()) <= most && letters(name).eq(letters(other)) => {
            Likeness::Restyled
        }
        _ if style(name) != style(other) => return None,
        _ if count == most
            || ours.len() == theirs.len() && is_a_slip(name, other)
            || is_aligned && count > 0 && is_clipped(name, other) =>
        {
            Likeness::Slip
        }
        _ if ours.len().min(theirs.len()) > 1 && is_joined(name) != is_joined(other) => {
            return None;
        }
        // `no`, `max` and `get` are part of any name.
        _ if count + 1 < most
            || (0..).zip(ours).all(|(at, word)| word.len() <= 3 || shared & bit(at) == 0) =>
        {
            return None;
        }
        2.. if count == ours.len() && keeps_head => Likeness::Longer,
        2.. if is_aligned => Likeness::Reworded,
        _ if is_aligned && ours.first() == theirs.first() => Likeness::Sibling,
        _ if is_aligned || ours.len() == 1 || count > 1 && count == theirs.len() && keeps_head => {
            Likeness::Akin
        }
        _ => Likeness::Faint,
    })
}

/// `APP_PROJ` for `APP_PROJECT`.
fn is_clipped(name: &str, other: &str) -> bool {
    !name.contains(char::is_lowercase)
        && name.strip_prefix(other).is_some_and(|it| it.chars().all(char::is_alphabetic))
}

/// `step1` is no slip for `step2`.
pub fn is_a_slip(name: &str, other: &str) -> bool {
    let most = match name.len().max(other.len()) {
        0..5 => return false,
        5..12 => 1,
        _ => 2,
    };
    let letters = |name: &str| name.replace(char::is_numeric, "");
    name.len().abs_diff(other.len()) <= most
        && is_within(name.chars(), other.chars(), most)
        && letters(name) != letters(other)
}

/// Whether so many edits turn one into the other. Unlike their distance, that is soon seen.
fn is_within(mut one: Chars, mut other: Chars, edits: usize) -> bool {
    loop {
        let (with_a, with_b) = (one.clone(), other.clone());
        let (a, b) = (one.next(), other.next());
        if a == b && a.is_some() {
            continue;
        }
        let Some(left) = edits.checked_sub(1).filter(|_| a != b) else { return a == b };
        return is_within(one.clone(), other.clone(), left)
            || is_within(one.clone(), with_b, left)
            || is_within(with_a, other.clone(), left)
            || (one.next(), other.next()) == (b, a) && is_within(one, other, left);
    }
}

/// `parse`, `HTTP` and `Header` for `parseHTTPHeader` and `parse-HTTP_Header`.
pub fn words(name: &str) -> Vec<&str> {
    each_word(name).collect()
}

fn each_word(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let bytes = rest.as_bytes();
        let is_a_hump = |at: usize| {
            !bytes[at - 1].is_ascii_uppercase()
                || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase)
        };
        let ends = |&(at, c): &(usize, char)| {
            !c.is_alphanumeric() || c.is_ascii_uppercase() && is_a_hump(at)
        };
        let word;
        (word, rest) =
            rest.split_at(rest.char_indices().skip(1).find(ends).map_or(rest.len(), |it| it.0));
        Some(word).filter(|it| !it.is_empty())
    })
}

/// Without case or punctuation.
pub fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name
            .bytes()
            .filter(u8::is_ascii_alphanumeric)
            .map(|it| char::from(it.to_ascii_lowercase()))
            .collect();
    }
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// `kind` is a noun whose plural adds an `s`.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let advice = advice(kind, name, known).map(|advice| format!("; {advice}"));
    format!("unknown {kind} `{name}`{}", advice.unwrap_or_default())
}

/// The name that was likely meant, or else all of them if they are few.
pub fn advice<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    let nearest = nearest(name, known.iter().copied());
    nearest.map(|it| format!("did you mean `{it}`?")).or_else(|| choices(kind, &known))
}

/// All the known names, if they are few.
pub fn choices(kind: &str, known: &[&str]) -> Option<String> {
    const MOST_LISTED: usize = 16;
    let (last, rest) =
        known.split_last().filter(|(_, rest)| (1..MOST_LISTED).contains(&rest.len()))?;
    Some(format!("the {kind}s are `{}` and `{last}`", rest.join("`, `")))
}

/// Where `name` can only be meant as one of these, even two slips in a short word leave no doubt.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (name, length) = (name.to_lowercase(), name.chars().count());
    let is_in_reach = |it: &&str| length <= LONGEST && it.chars().count().abs_diff(length) <= 2;
    let distances = known
        .into_iter()
        .filter(is_in_reach)
        .map(|it| (strsim::damerau_levenshtein(&name, &it.to_lowercase()), it));
    distances.filter(|&(slips, _)| slips <= 2).min_by_key(|&(slips, _)| slips).map(|(_, it)| it)
}

#[cfg(test)]
#[test]
fn a_name_is_suggested_only_if_it_is_likely_right() {
    let likely = |name, known: &str| {
        closest(name, known.split(' '), |it| it == "beside_it")
            .filter(|it| it.is_likely)
            .map(|it| it.name)
    };
    for (name, known, meant) in [
        ("brower", "browser tower", Some("browser")),
        ("AgentProxy", "ProxyAgent Agent", Some("ProxyAgent")),
        ("max_keepalive", "max_keepalive_connections max_size", Some("max_keepalive_connections")),
        ("max_seq_length", "max_length", Some("max_length")),
        ("remove_update_vote", "vote_update_governors", None),
        ("retry-pause", "retry-delay retry-count", None),
        ("no-sandbox", "no-cache", None),
        ("beside_that", "beside_it", None),
    ] {
        assert_eq!(likely(name, known).as_deref(), meant, "{name}");
    }
}
