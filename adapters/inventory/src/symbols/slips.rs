//! The name of the code that another is a slip for: by a letter, a plural or the order of its words.

use entailer_base::spelling::{folded, words};
use entailer_logic::Name;
use entailer_workspace::inquiry::{Inquiry, Text};

use super::{presence, sources};

/// Nobody types a longer name, and the number of variants grows with it.
const LONGEST: usize = 60;
const MOST_CONFIRMED: usize = 4;

#[derive(Clone, PartialEq)]
pub struct Slip {
    /// Spelt in the style of the name that was written.
    pub meant: Name,
    pub fault: Fault,
}

#[derive(Clone, PartialEq)]
pub enum Fault {
    /// This word has a letter too many, too few or wrong, or two the wrong way round.
    Letter {
        written: Name,
        meant: Name,
    },
    Plural,
    Order,
}

/// Each such name, for a name that the code lacks.
pub fn find(inquiry: &mut Inquiry, name: &str) -> Vec<Slip> {
    if name.len() > LONGEST || !name.is_ascii() {
        return Vec::new();
    }
    inquiry.derive(Name::from(name), |inquiry, name| {
        let (mut held, mut is_held) = (Vec::<Slip>::new(), inquiry.held_near(name));
        variants(name, |meant, fault| {
            if is_held(meant)
                && folded(meant) != folded(name)
                && held.iter().all(|it| it.meant != meant)
            {
                held.push(Slip { meant: meant.into(), fault: fault(meant) });
            }
        });
        drop(is_held);
        // Among so many, one that is not real changes nothing.
        if held.len() <= MOST_CONFIRMED {
            held.retain(|it| is_written(inquiry, &it.meant));
        }
        held
    })
}

/// The index keeps only hashes, and of so many variants one will now and then collide.
pub fn is_written(inquiry: &mut Inquiry, name: &str) -> bool {
    let name = name.trim_start_matches('-');
    let wanted = folded(name);
    let has_it = |text: &str| text.contains(name) || folded(text).contains(&*wanted);
    sources::code_holders(inquiry, name).iter().any(|it| inquiry.text_passes(it, has_it))
}

/// `isEnabled` for `isenabled`, which no binding would make of it.
pub fn recased(inquiry: &mut Inquiry, name: &str) -> Option<Name> {
    (name.bytes().all(|it| it.is_ascii_lowercase()) && presence::is_gone(inquiry, name))
        .then_some(())?;
    let holders = sources::code_holders(inquiry, name);
    let text = inquiry.parsed::<Text>(holders.first()?)?;
    let mut all = text.0.split(|c: char| !c.is_alphanumeric() && c != '_');
    all.find(|it| {
        it.eq_ignore_ascii_case(name) && it.starts_with(char::is_lowercase) && *it != name
    })
    .map(Name::from)
}

fn variants(name: &str, mut visit: impl FnMut(&str, &dyn Fn(&str) -> Fault)) {
    let start = |word: &str| word.as_ptr().addr() - name.as_ptr().addr();
    let with = |from: usize, to: usize, text: &str| [&name[..from], text, &name[to..]].concat();
    let all = words(name);
    for word in
        all.iter().filter(|it| it.len() > 1 && it.bytes().all(|it| it.is_ascii_alphabetic()))
    {
        let (from, end) = (start(word), start(word) + word.len());
        let letters = if word.contains(char::is_lowercase) { 'a'..='z' } else { 'A'..='Z' };
        let letter = |other: &str| Fault::Letter {
            written: (*word).into(),
            meant: other[from..other.len() + end - name.len()].into(),
        };
        let plural = if word.contains(char::is_lowercase) { "s" } else { "S" };
        visit(
            &word
                .strip_suffix(plural)
                .map_or_else(|| with(end, end, plural), |_| with(end - 1, end, "")),
            &|_| Fault::Plural,
        );
        // People seldom get the first letter wrong, and `get` and `set` differ by it.
        for at in from + 1..=end {
            letters.clone().for_each(|c| visit(&with(at, at, c.encode_utf8(&mut [0])), &letter));
            if at < end && word.len() > 3 {
                letters
                    .clone()
                    .for_each(|c| visit(&with(at, at + 1, c.encode_utf8(&mut [0])), &letter));
                visit(&with(at, at + 1, ""), &letter);
            }
            if at + 1 < end {
                visit(
                    &with(at, at + 2, &[&name[at + 1..at + 2], &name[at..=at]].concat()),
                    &letter,
                );
            }
        }
    }
    for [first, second] in all.array_windows().filter(|pair| pair.iter().all(|it| it.len() > 1)) {
        let (from, end) = (start(first), start(second) + second.len());
        let joint = &name[from + first.len()..start(second)];
        let swapped = entailer_base::spelling::in_the_style_of(
            name,
            &with(from, end, &[second, "_", joint, first].concat()),
        );
        visit(&[&name[..start(all[0])], &swapped].concat(), &|_| Fault::Order);
    }
}
