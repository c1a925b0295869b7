//! Which words of a statement spell a symbol. Readers keep only the span of the whole statement.

use std::ops::Range;

use entailer_logic::{Grade, syntax};
use entailer_session::Standing;

/// What two forms of one English word may end in, after the part that they share.
const ENDINGS: &[&str] = &["", "s", "es", "e", "d", "ed", "n", "en", "ing", "y", "ies", "ied"];
const SHORTEST_STEM: usize = 3;

pub(super) fn find(symbol: &str, statement: &str, standing: Standing) -> Vec<Range<usize>> {
    let names = |text| syntax::names(text).into_iter().filter(|(name, _)| name == symbol);
    match standing {
        // What follows the `=` is English.
        Standing::Definition => {
            let head = syntax::gloss_head(statement);
            names(head).map(|(_, bytes)| bytes).filter(|it| it.start > 0).take(1).collect()
        }
        Standing::Use(Grade::Stated) => names(statement).map(|(_, bytes)| bytes).collect(),
        Standing::Use(_) => in_prose(symbol, statement),
    }
}

/// `HealthCheck` is spelt by "health-checks", and `Logged` by "log".
fn in_prose(symbol: &str, sentence: &str) -> Vec<Range<usize>> {
    let (wanted, words) = (words(symbol), words(sentence));
    let runs = words.windows(wanted.len().max(1)).filter(|run| {
        !wanted.is_empty() && run.iter().zip(&wanted).all(|(a, b)| are_forms_of_one(&a.0, &b.0))
    });
    runs.filter_map(|run| Some(run.first()?.1.start..run.last()?.1.end)).collect()
}

/// In lower case, each with its bytes. A capital after a small letter starts a word.
fn words(text: &str) -> Vec<(String, Range<usize>)> {
    let (mut words, mut previous): (Vec<(String, Range<usize>)>, _) = (Vec::new(), ' ');
    for (at, character) in text.char_indices() {
        let is_hump = previous.is_lowercase() && character.is_uppercase();
        let end = at + character.len_utf8();
        match words.last_mut() {
            _ if !character.is_alphanumeric() => {}
            Some((word, bytes)) if previous.is_alphanumeric() && !is_hump => {
                word.extend(character.to_lowercase());
                bytes.end = end;
            }
            _ => words.push((character.to_lowercase().collect(), at..end)),
        }
        previous = character;
    }
    words
}

fn are_forms_of_one(a: &str, b: &str) -> bool {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a);
    let stem: String = shared.collect();
    let is_inflected = |word: &str| {
        let ending = &word[stem.len()..];
        // "Log" doubles its last letter in "logged".
        let undoubled = ending.strip_prefix(|first| stem.ends_with(first)).unwrap_or(ending);
        ENDINGS.contains(&ending) || ENDINGS.contains(&undoubled)
    };
    a == b || stem.len() >= SHORTEST_STEM && is_inflected(a) && is_inflected(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt<'a>(symbol: &str, text: &'a str, standing: Standing) -> Vec<&'a str> {
        find(symbol, text, standing).into_iter().map(|bytes| &text[bytes]).collect()
    }

    #[test]
    fn a_sentence_spells_a_symbol_in_any_of_its_forms() {
        let text = "Log *health-checks* and `/healthz` retries, not logins; ça coûte.";
        let spelt = |symbol| spelt(symbol, text, Standing::Use(Grade::Read));
        assert_eq!(spelt("Logged"), ["Log"]);
        assert_eq!(spelt("HealthCheck"), ["health-checks"]);
        assert_eq!(spelt("/healthz"), ["healthz"]);
        assert_eq!(spelt("Retry"), ["retries"]);
        assert_eq!(spelt("Coûte"), ["coûte"]);
        assert!(spelt("Logic").is_empty() && spelt("--").is_empty());
    }

    #[test]
    fn a_claim_spells_it_exactly_and_not_in_a_label_a_string_or_a_gloss() {
        let places = find("a", "a: a & ab & b = \"a\" & `a`", Standing::Use(Grade::Stated));
        assert_eq!(places, [3..4, 22..25]);
        assert_eq!(spelt("a", "let a(x) = x is a thing", Standing::Definition), ["a"]);
    }
}
