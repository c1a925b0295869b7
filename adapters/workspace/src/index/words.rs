//! The words of a file, as hashes.

use rustc_hash::FxHashSet;

/// A name without its case, `_` or `-`, so that `dry-run`, `dry_run` and `dryRun` are one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u32);

impl Word {
    const EMPTY: Self = Self(0x811c_9dc5);

    pub fn of(name: &str) -> Self {
        name.bytes().filter(|byte| !matches!(byte, b'_' | b'-')).fold(Self::EMPTY, Self::then)
    }

    pub fn all_in(text: &str) -> FxHashSet<Self> {
        of(text)
    }

    /// One step of FNV-1a.
    fn then(self, byte: u8) -> Self {
        Self((self.0 ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193))
    }
}

/// A hyphenated run counts both whole and in its parts, since `a-b` may be a subtraction.
pub(super) fn of(text: &str) -> FxHashSet<Word> {
    let mut words = FxHashSet::default();
    let (mut whole, mut part) = (Word::EMPTY, Word::EMPTY);
    for c in text.chars().chain([' ']) {
        if c.is_ascii_alphanumeric() {
            (whole, part) = (whole.then(c as u8), part.then(c as u8));
        } else if !c.is_ascii() && c.is_alphanumeric() {
            for byte in c.encode_utf8(&mut [0; 4]).bytes() {
                (whole, part) = (whole.then(byte), part.then(byte));
            }
        } else if c != '_' && whole != Word::EMPTY {
            let ended = std::mem::replace(&mut part, Word::EMPTY);
            words.insert(ended);
            if c != '-' {
                words.extend(Some(whole).filter(|&whole| whole != ended));
                whole = Word::EMPTY;
            }
        }
    }
    words.shrink_to_fit();
    words
}
