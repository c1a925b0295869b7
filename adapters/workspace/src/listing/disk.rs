//! Files on disk. No symbolic link is followed.

use std::fs::{File, FileType};
use std::io;
use std::io::Read;
use std::path::Path;

use super::Kind;
use super::snapshot::Child;
use crate::text::{Unreadable, check_size};

pub(super) fn kind(path: &Path) -> Option<Kind> {
    path.symlink_metadata().ok().map(|metadata| kind_of(metadata.file_type()))
}

fn kind_of(file_type: FileType) -> Kind {
    match file_type {
        _ if file_type.is_file() => Kind::File,
        _ if file_type.is_dir() => Kind::Folder,
        _ if file_type.is_symlink() => Kind::Symlink,
        _ => Kind::Special,
    }
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<Child>> {
    let mut children = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        // An entry that has no type has gone since the folder was opened.
        let Ok(kind) = entry.file_type().map(kind_of) else { continue };
        children.push(match entry.file_name().into_string() {
            Ok(name) => Child { name: name.into(), kind, id: None },
            Err(name) => {
                Child { name: name.to_string_lossy().into(), kind: Kind::Misnamed, id: None }
            }
        });
    }
    Ok(children)
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Unreadable> {
    let file = open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(Unreadable::Special);
    }
    check_size(metadata.len(), limit)?;
    // The file may grow while it is read.
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    check_size(file.take(limit + 1).read_to_end(&mut bytes)? as u64, limit)?;
    Ok(bytes)
}

/// Since it was listed, the file may have been swapped for a link or for a FIFO, which would block.
fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NOFOLLOW | libc::O_NONBLOCK,
    );
    options.read(true).open(path)
}
