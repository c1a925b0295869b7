//! Looks up names and titles by their words, whatever their case and punctuation.

use rustc_hash::FxHashMap;

/// Phrases are written in lower case with `-` between words. `*-` before one, or `-*` after it,
/// stands for any further words, or none.
pub struct Phrases<T> {
    whole: FxHashMap<&'static str, T>,
    starts: FxHashMap<&'static str, T>,
    ends: FxHashMap<&'static str, T>,
}

impl<T: Copy> Phrases<T> {
    /// Each row has a value, and the phrases that give it with white space between them.
    pub fn new(rows: &[(T, &'static str)]) -> Self {
        let [mut whole, mut starts, mut ends] = std::array::from_fn(|_| FxHashMap::default());
        for &(value, phrases) in rows {
            for phrase in phrases.split_whitespace() {
                let words = phrase.trim_matches(['*', '-']);
                whole.insert(words, value);
                starts.extend(phrase.ends_with('*').then_some((words, value)));
                ends.extend(phrase.starts_with('*').then_some((words, value)));
            }
        }
        Self { whole, starts, ends }
    }

    pub fn get(&self, text: &str) -> Option<T> {
        /// No phrase has more words, and a title may have thousands.
        const MOST_WORDS: usize = 4;

        let mut phrase = String::with_capacity(text.len());
        for word in text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
            if !phrase.is_empty() {
                phrase.push('-');
            }
            phrase.push_str(word);
        }
        phrase.make_ascii_lowercase();
        let mut starts = phrase.match_indices('-').take(MOST_WORDS).map(|(at, _)| &phrase[..at]);
        let mut ends = phrase.rmatch_indices('-').take(MOST_WORDS).map(|(at, _)| &phrase[at + 1..]);
        (self.whole.get(phrase.as_str()))
            .or_else(|| starts.find_map(|start| self.starts.get(start)))
            .or_else(|| ends.find_map(|end| self.ends.get(end)))
            .copied()
    }
}
