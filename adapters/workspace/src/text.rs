//! Files as people save them, turned into UTF-8 with `\n` line ends.
//!
//! Decoding keeps every character's line and column, so a position in the result is the position
//! that an editor shows.

use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use entailer_logic::Span;
use memchr::memmem;

use entailer_base::data::NON_BREAKING_SPACES;

use crate::listing::disk;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// And of the largest source file that is searched for words. It may declare any name.
pub const MAX_SEARCHED_BYTES: u64 = 128 << 20;

/// Why a file gave no text.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it holds a NUL character, so it is binary, or UTF-16 without a byte order mark")]
    Binary,
    #[error("it has {size} bytes, and the limit is {} MiB", limit >> 20)]
    TooLarge { size: u64, limit: u64 },
    #[error("it is a symbolic link, which is not followed")]
    Symlink,
    #[error("it is not a regular file")]
    Special,
    #[error("its name is not valid Unicode")]
    Misnamed,
    #[error("it is another git repository or worktree")]
    OtherTree,
    #[error("it is outside the sparse checkout")]
    Sparse,
    #[error("it is a Git LFS pointer")]
    Pointer,
    #[error("it has the conflict markers of an unfinished merge")]
    Unmerged,
    #[error("this clone lacks its content; {}", crate::git::REFETCH)]
    Lacking,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Unreadable {
    /// Whether what is there is no file of this tree, so that nothing was missed.
    pub fn is_no_file(&self) -> bool {
        matches!(self, Self::Symlink | Self::Special | Self::OtherTree)
    }

    /// Whether the user chose a checkout without it.
    pub fn is_by_choice(&self) -> bool {
        matches!(self, Self::Sparse | Self::Pointer)
    }
}

/// Reads a file that the user named, which may be behind a symbolic link.
pub fn read_named(path: &Path) -> Result<String, Unreadable> {
    if !path.metadata()?.is_file() {
        return Err(Unreadable::Special);
    }
    decode(disk::read(&path.canonicalize()?, MAX_FILE_BYTES)?)
}

pub fn check_size(size: u64, limit: u64) -> Result<(), Unreadable> {
    if size > limit { Err(Unreadable::TooLarge { size, limit }) } else { Ok(()) }
}

/// Makes every line end `\n`, and non-breaking spaces plain: they look the same, but do not end a
/// list marker.
pub fn decode(bytes: Vec<u8>) -> Result<String, Unreadable> {
    let mut text = characters(&bytes);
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
    let text = characters(&bytes);
    if text.is_ascii() { text } else { entailer_base::data::straightened(&text).into_owned() }
}

/// The characters of a file as an editor shows them, with its own line ends and spaces.
pub fn read_verbatim(path: &Path) -> Result<String, Unreadable> {
    disk::read(path, MAX_FILE_BYTES).map(|bytes| characters(&bytes))
}

/// UTF-8, or what a byte order mark says. A stray byte becomes U+FFFD.
pub fn characters(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}

/// Puts each text in the place of its span, and leaves every other byte as it is. The spans are in
/// order, and apart.
pub fn splice(bytes: &[u8], edits: &[(Span, &str)]) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let unit = |pair: [u8; 2]| if encoding == UTF_16BE { [pair[1], pair[0]] } else { pair };
    let encode = |text: &str| match encoding == UTF_8 {
        true => text.as_bytes().to_vec(),
        false => text.encode_utf16().flat_map(|it| unit(it.to_le_bytes())).collect(),
    };
    // Each character, with the number of its bytes.
    let characters: Vec<(char, usize)> = if encoding == UTF_8 {
        let chunks = bytes[mark..].utf8_chunks().flat_map(|chunk| {
            let stray = Some((char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
            chunk.valid().chars().map(|c| (c, c.len_utf8())).chain(stray.filter(|it| it.1 > 0))
        });
        chunks.collect()
    } else {
        let units = bytes[mark..].as_chunks().0.iter().map(|&it| u16::from_le_bytes(unit(it)));
        let characters =
            char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
        characters.map(|c| (c, 2 * c.len_utf16())).collect()
    };
    let (mut rest, mut position, mut offset) = (characters.into_iter().peekable(), (1, 1), mark);
    let mut offset_of = |goal: (u32, u32)| {
        while let Some((c, length)) = rest.next_if(|_| position < goal) {
            let ends_line = c == '\n' || c == '\r' && rest.peek().is_none_or(|it| it.0 != '\n');
            position = if ends_line { (position.0 + 1, 1) } else { (position.0, position.1 + 1) };
            offset += length;
        }
        offset
    };
    let (mut spliced, mut kept) = (Vec::with_capacity(bytes.len()), 0);
    for (span, text) in edits {
        spliced.extend(&bytes[kept..offset_of((span.line, span.column))]);
        spliced.extend(encode(text));
        kept = offset_of((span.end_line, span.end_column));
    }
    spliced.extend(&bytes[kept..]);
    spliced
}
