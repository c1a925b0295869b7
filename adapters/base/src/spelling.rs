//! What to say about a name that is not one of those allowed.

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
    const MOST_LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().collect();
    if let Some(nearest) = nearest(name, known.iter().copied()) {
        return Some(format!("did you mean `{nearest}`?"));
    }
    let (last, rest) =
        known.split_last().filter(|(_, rest)| (1..MOST_LISTED).contains(&rest.len()))?;
    Some(format!("the {kind}s are `{}` and `{last}`", rest.join("`, `")))
}

/// The known name that is at most two slips of the hand away.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// The comparison is quadratic, and nobody mistypes a longer name.
    const LONGEST: usize = 200;
    let (name, length) = (name.to_lowercase(), name.chars().count());
    let is_in_reach = |it: &&str| length <= LONGEST && it.chars().count().abs_diff(length) <= 2;
    let distances = known
        .into_iter()
        .filter(is_in_reach)
        .map(|it| (strsim::damerau_levenshtein(&name, &it.to_lowercase()), it));
    distances.filter(|&(slips, _)| slips <= 2).min_by_key(|&(slips, _)| slips).map(|(_, it)| it)
}
