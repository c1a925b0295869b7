//! Files as people save them, turned into UTF-8 with `\n` line ends.
//!
//! Decoding keeps every character's line and column, so a position in the result is the position
//! that an editor shows.

use std::io;
use std::path::Path;

use memchr::memmem;

use crate::listing::disk;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

pub(crate) const NON_BREAKING_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// Why a file gave no text.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is binary (it holds a NUL character)")]
    Binary,
    #[error("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is a symbolic link, which is not followed")]
    Symlink,
    #[error("it is not a regular file")]
    Special,
    #[error("its name is not valid Unicode")]
    Misnamed,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads a file that the user named, which may be behind a symbolic link.
pub(crate) fn read_named(path: &Path) -> Result<String, Unreadable> {
    if !path.metadata()?.is_file() {
        return Err(Unreadable::Special);
    }
    decode(disk::read(&path.canonicalize()?)?)
}

pub(crate) fn check_size(bytes: u64) -> Result<(), Unreadable> {
    if bytes > MAX_FILE_BYTES { Err(Unreadable::TooLarge) } else { Ok(()) }
}

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte order mark, makes every line end `\n`, and
/// makes non-breaking spaces plain: they look the same, but do not end a list marker.
pub fn decode(bytes: Vec<u8>) -> Result<String, Unreadable> {
    let mut text = characters(bytes);
    let has =
        |space: char| memmem::find(text.as_bytes(), space.encode_utf8(&mut [0; 4]).as_bytes());
    if !text.is_ascii() && NON_BREAKING_SPACES.into_iter().any(|space| has(space).is_some()) {
        text = text.replace(NON_BREAKING_SPACES, " ");
    }
    if memchr::memchr2(0, b'\r', text.as_bytes()).is_none() {
        return Ok(text);
    }
    if text.contains('\0') {
        return Err(Unreadable::Binary);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Decodes as [`decode`] does, but leaves the inside of strings as it is.
pub fn decode_json(bytes: Vec<u8>) -> String {
    let text = characters(bytes);
    if text.is_ascii() { text } else { crate::data::straightened(&text).into_owned() }
}

/// The characters of a file as an editor shows them, with its own line ends and spaces.
pub fn read_verbatim(path: &Path) -> Result<String, Unreadable> {
    disk::read(path).map(characters)
}

fn characters(bytes: Vec<u8>) -> String {
    let mut text = match utf16_order(&bytes) {
        Some(unit) => {
            let units = bytes.as_chunks().0.iter().copied().map(unit);
            char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| mixed(error.as_bytes())),
    };
    if text.starts_with('\u{feff}') {
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    }
    text
}

/// Without a byte order mark, UTF-16 shows in the zero half of its ASCII characters.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let is_mostly_ascii = |unit: fn([u8; 2]) -> u16| {
        let sample = bytes.as_chunks().0.iter().take(64);
        let ascii = sample.clone().filter(|&&pair| matches!(unit(pair), 9..=13 | 32..=126));
        bytes.len().is_multiple_of(2) && ascii.count() * 2 > sample.len().max(4)
    };
    match bytes {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ if is_mostly_ascii(u16::from_le_bytes) => Some(u16::from_le_bytes),
        _ if is_mostly_ascii(u16::from_be_bytes) => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Keeps what is UTF-8, and takes each other byte as Windows-1252, which includes Latin-1.
fn mixed(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let legacy = |&byte: &u8| match byte {
        0x80..0xa0 => FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or(char::from(byte)),
        _ => char::from(byte),
    };
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(legacy));
    }
    text
}
