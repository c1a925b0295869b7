//! The name that the product has in the place of one that is gone.

use entailer_base::vocabulary::Words;
use entailer_code::options::words;
use entailer_logic::Name;

/// Two names that share only one of these have nothing in common.
static COMMON: Words = Words::new(
    "no not with without use enable enabled disable disabled allow skip ignore show set all only \
     max min file dir path name type mode level url id key config output input log test default",
);

/// The known name that `name` most likely stands for: one a slip away, or with a word more or less.
pub fn nearest(name: &str, known: impl Iterator<Item = Name>) -> Option<Name> {
    let is_near = |(distance, other): &(usize, Name)| {
        let (short, long) =
            if other.len() < name.len() { (&**other, name) } else { (name, &**other) };
        let is_extended = long.starts_with(short) && short.len() * 2 >= long.len();
        *distance > 0 && (*distance <= (name.len() / 5).clamp(1, 3) || is_extended)
    };
    known
        .map(|other| (strsim::osa_distance(name, &other), other))
        .filter(is_near)
        .min()
        .map(|(_, it)| it)
}

/// The known name that has all of `name`'s words but one, if the page lacks it. The page would have
/// both if they were only neighbours.
pub fn reworded(name: &str, known: impl Iterator<Item = Name>, page: &str) -> Option<Name> {
    let ours = words(name);
    let is_near = |other: &Name| {
        let theirs = words(other);
        let shared: Vec<_> = ours.iter().zip(&theirs).filter(|(a, b)| a == b).collect();
        ours.len() == theirs.len()
            && shared.len() + 1 == ours.len()
            && (shared.len() > 1 || shared.iter().any(|(word, _)| !COMMON.has(word)))
    };
    known.filter(|other| is_near(other) && !page.contains(&**other)).min()
}
