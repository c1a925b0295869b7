//! The words of a file, as hashes.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// A name without its case, `_` or `-`, so that `dry-run`, `dry_run` and `dryRun` are one word.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Word(u32);

impl Word {
    const EMPTY: Self = Self(0x811c_9dc5);

    pub fn of(name: &str) -> Self {
        folded(name).fold(Self::EMPTY, Self::then)
    }

    pub fn all_in(text: &str) -> FxHashSet<Self> {
        of(text).into_iter().collect()
    }

    /// One step of FNV-1a.
    fn then(self, byte: u8) -> Self {
        Self((self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    /// Which of so many it falls into. Words in order fall into buckets in order.
    pub(super) fn bucket(self, count: usize) -> usize {
        ((u64::from(self.0) * count as u64) >> 32) as usize
    }
}

impl From<Word> for u64 {
    fn from(word: Word) -> Self {
        word.0.into()
    }
}

pub(super) fn folded(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !matches!(byte, b'_' | b'-')).map(|it| it.to_ascii_lowercase())
}

/// In order, and each once.
pub(super) fn of(text: &str) -> Vec<Word> {
    // Most words were just seen, and need not be sorted again.
    let (mut words, mut recent) = (Vec::new(), [Word::EMPTY; 1024]);
    each(text, |word, _| {
        if std::mem::replace(&mut recent[word.bucket(1024)], word) != word {
            words.push(word);
        }
    });
    words.sort_unstable();
    words.dedup();
    words
}

/// Each letter and digit of ASCII in lower case, and zero for any other byte.
const FOLDED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] =
            if byte.is_ascii_alphanumeric() { byte.to_ascii_lowercase() } else { 0 };
        byte += 1;
    }
    table
};

/// A hyphenated run counts both whole and in its parts, since `a-b` may be a subtraction.
pub(super) fn each<'t>(text: &'t str, mut visit: impl FnMut(Word, &'t [u8])) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let letter = |at: usize| match *bytes.get(at)? {
        byte if byte.is_ascii() => (byte.is_ascii_alphanumeric() || byte == b'_').then_some(1),
        _ => text.get(at..)?.chars().next().filter(|it| it.is_alphanumeric()).map(char::len_utf8),
    };
    while at < bytes.len() {
        if FOLDED[usize::from(bytes[at])] == 0 && letter(at).is_none() {
            at += 1;
            continue;
        }
        let (first, mut whole) = (at, Word::EMPTY);
        loop {
            let (start, mut part) = (at, Word::EMPTY);
            loop {
                // Nearly all of a text takes this way.
                while let Some(&byte @ 1..) = bytes.get(at).map(|&it| &FOLDED[usize::from(it)]) {
                    (whole, part, at) = (whole.then(byte), part.then(byte), at + 1);
                }
                let Some(length) = letter(at) else { break };
                for byte in bytes[at..at + length]
                    .iter()
                    .filter(|it| **it != b'_')
                    .map(u8::to_ascii_lowercase)
                {
                    (whole, part) = (whole.then(byte), part.then(byte));
                }
                at += length;
            }
            if part != Word::EMPTY {
                visit(part, &bytes[start..at]);
            }
            if bytes.get(at) != Some(&b'-') {
                if whole != part {
                    visit(whole, &bytes[first..at]);
                }
                break;
            }
            at += 1;
        }
    }
}

/// Words as one run of bytes, which is copied and not parsed.
pub(super) mod packed {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Word;

    pub fn serialize<S: Serializer>(words: &[Word], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(Vec::from_iter(words.iter().map(|it| it.0.to_le_bytes())).as_flattened())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<[Word]>, D::Error> {
        let chunks = <&[u8]>::deserialize(from)?.as_chunks().0;
        Ok(chunks.iter().map(|&it| Word(u32::from_le_bytes(it))).collect())
    }
}
