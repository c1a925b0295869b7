//! Traits that a word shares with each that is one slip from it.
//!
//! A slip adds, drops or changes a letter, or swaps two. Either way it leaves the first or the last
//! half whole. A change in the order of its parts leaves the letters.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::words::folded;

pub fn sought(name: &str) -> [u64; 3] {
    let name = Vec::from_iter(folded(name));
    let [head, tail] = halves(&name, name.len());
    [head, tail, letters(name)]
}

/// Has one of those that are [`sought`] for each name that is like `word`.
pub fn offered(word: &str) -> Vec<u64> {
    let word = Vec::from_iter(folded(word));
    let lengths = word.len().saturating_sub(1)..=word.len() + 1;
    lengths.flat_map(|it| halves(&word, it)).chain([letters(word.clone())]).collect()
}

/// As for a name of this length, in which the two do not touch.
fn halves(word: &[u8], length: usize) -> [u64; 2] {
    let (half, seed) = (length.saturating_sub(1) / 2, 2 * length as u64);
    [
        xxh3_64_with_seed(&word[..half], seed + 1),
        xxh3_64_with_seed(&word[word.len() - half..], seed + 2),
    ]
}

fn letters(mut word: Vec<u8>) -> u64 {
    word.sort_unstable();
    xxh3_64_with_seed(&word, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_keeps_a_trait() {
        for name in ["ab", "port", "max_jobs", "retryCount"] {
            let is_like = |word: &str| offered(word).iter().any(|it| sought(name).contains(it));
            for at in 0..name.len() {
                let (head, tail) = name.split_at(at);
                let swapped =
                    String::from_iter(tail.chars().take(2).collect::<Vec<_>>().iter().rev());
                let slips = [
                    format!("{head}x{tail}"),
                    format!("{head}{}", &tail[1..]),
                    format!("{head}{swapped}{}", &tail[swapped.len()..]),
                    format!("{tail}{head}"),
                ];
                assert!(slips.iter().all(|it| is_like(it)), "{slips:?}");
            }
            assert!(!is_like("unrelated"));
        }
    }
}
