//! Reports go to standard output, and everything else to standard error.

use std::collections::BTreeMap;
use std::io::{self, BufReader, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use entailer_adapters::is_document;
pub(crate) use entailer_views::inert;
use serde::Serialize;
use serde::de::IgnoredAny;

use crate::Error;

/// Whether anything still reads standard output. A closed pipe is no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reader {
    Listening,
    Gone,
}

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);

/// Whether anything has gone to standard output.
pub(crate) fn has_begun() -> bool {
    HAS_BEGUN.load(Ordering::Relaxed)
}

fn outcome(result: std::io::Result<()>) -> Result<Reader, Error> {
    HAS_BEGUN.store(true, Ordering::Relaxed);
    match result {
        Ok(()) => Ok(Reader::Listening),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(error) => Err(Error::Write("to standard output".to_owned(), error)),
    }
}

/// Prints text, with its colours only where they are wanted.
pub(crate) fn text(text: &str) -> Result<Reader, Error> {
    let mut out = anstream::stdout().lock();
    outcome(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Prints bytes as they are.
pub(crate) fn raw(bytes: &[u8]) -> Result<Reader, Error> {
    let mut out = std::io::stdout().lock();
    outcome(out.write_all(bytes).and_then(|()| out.flush()))
}

/// Prints indented JSON.
pub(crate) fn json(value: &impl Serialize) -> Result<Reader, Error> {
    serialized(|out| serde_json::to_writer_pretty(out, value))
}

/// Prints JSON on one line.
pub(crate) fn json_line(value: &impl Serialize) -> Result<Reader, Error> {
    serialized(|out| serde_json::to_writer(out, value))
}

fn serialized(write: impl FnOnce(&mut Vec<u8>) -> serde_json::Result<()>) -> Result<Reader, Error> {
    let mut bytes = Vec::new();
    outcome(write(&mut bytes).map_err(Into::into))?;
    bytes.push(b'\n');
    raw(&bytes)
}

/// Fails unless nothing would be lost at `path`: it is free, empty, or JSON with all of `keys`, as
/// an earlier run left it.
pub(crate) fn check_replaceable(path: &Path, what: &str, keys: &[&str]) -> Result<(), Error> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    let has_keys = || {
        let file = BufReader::new(std::fs::File::open(path).ok()?);
        let object: BTreeMap<String, IgnoredAny> = serde_json::from_reader(file).ok()?;
        Some(keys.iter().all(|key| object.contains_key(*key)))
    };
    let is_blank = metadata.len() == 0 && !is_document(&path.to_string_lossy());
    if metadata.is_file() && (is_blank || has_keys() == Some(true)) {
        return Ok(());
    }
    Err(Error::Input(format!("{} is not {what}, and was left as it is", path.display())))
}

pub(crate) fn json_file(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    replace(path, |out| Ok(serde_json::to_writer(out, value)?))
}

pub(crate) fn file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, |out| out.write_all(bytes))
}

/// Writes a file in a folder of a tree, which it makes if need be. The tree may be a stranger's, in
/// which a link could lead anywhere.
pub(crate) fn file_within(root: &Path, uri: &str, bytes: &[u8]) -> Result<(), Error> {
    let path = root.join(uri);
    let folder = path.parent().unwrap_or(root);
    let prepare = || {
        if folder.is_symlink() {
            return Err(io::Error::other("its folder is a symbolic link"));
        }
        std::fs::create_dir_all(folder)
    };
    prepare().map_err(|error| Error::Write(path.display().to_string(), error))?;
    file(&path, bytes)
}

/// Writes a file, which is never left half written.
fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let _whole = crate::interrupt::postpone();
    let write = || {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        // Created like any file, it gets the usual permissions and not those of a secret.
        let create = |draft: &Path| std::fs::File::create_new(draft);
        let draft = tempfile::Builder::new().make_in(folder.unwrap_or(Path::new(".")), create)?;
        if let Ok(old) = path.symlink_metadata()
            && old.is_file()
        {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::new(draft);
        fill(&mut out)?;
        out.into_inner()?.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Error::Write(path.display().to_string(), error))
}

pub(crate) fn complain(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", inert(message));
}
