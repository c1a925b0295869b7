//! The cache's files. Each is written whole and then renamed, so a kill or a second run leaves no
//! half of one. No failure here is an error: the run only does without.

use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gix::index::entry::Stat;
use gix::index::fs::Metadata;
use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const MOST_BYTES: u64 = 1 << 30;
/// What a small file counts as, so that their number has a bound too.
const LEAST_CHARGE: u64 = 1 << 18;
const CHECKSUM_BYTES: usize = 8;

/// A folder that is Entailer's alone.
#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
}

/// The place of one entry.
pub struct Slot {
    cache: Cache,
    path: PathBuf,
}

impl Cache {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, most_bytes: MOST_BYTES }
    }

    pub fn of_the_user() -> Option<Self> {
        let chosen =
            std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
        Some(Self::at(
            chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("entailer"),
        ))
    }

    /// The entry of this build for a tree. There is none for a tree that holds the cache.
    pub fn slot(&self, root: &Path, key: impl Hash) -> Option<Slot> {
        let existing = self.folder.ancestors().find_map(|it| it.canonicalize().ok())?;
        (!existing.starts_with(root)).then_some(())?;
        Some(self.named((self.build().ok()?, root, key)))
    }

    fn named(&self, key: impl Hash) -> Slot {
        let mut hasher = Xxh3Default::new();
        key.hash(&mut hasher);
        Slot { cache: self.clone(), path: self.folder.join(format!("{:032x}", hasher.digest128())) }
    }

    /// A hash of the program, since two builds of one version may read differently.
    fn build(&self) -> io::Result<u64> {
        let path = std::env::current_exe()?.canonicalize()?;
        let stat =
            Stat::from_fs(&Metadata::from_path_no_follow(&path)?).map_err(io::Error::other)?;
        let slot = self.named((&path, stat));
        if let Some(known) = slot.read().and_then(|it| postcard::from_bytes(&it).ok()) {
            return Ok(known);
        }
        let hash = xxh3_64(&fs::read(path)?);
        slot.write(&hash).map(|()| hash)
    }

    /// Drops the files that have gone unused for longest, until the rest fit.
    fn trim(&self) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len().max(LEAST_CHARGE), entry.path()))
        };
        let mut files = Vec::from_iter(self.folder.read_dir()?.flatten().filter_map(describe));
        files.sort_unstable();
        let mut total = 0;
        for (_, size, path) in files.iter().rev() {
            total += size;
            if total > self.most_bytes {
                // Another run may have been first.
                _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

impl Slot {
    /// `None` if it is missing or damaged.
    pub fn read(&self) -> Option<Vec<u8>> {
        let mut bytes = crate::listing::disk::read(&self.path, self.cache.most_bytes).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(CHECKSUM_BYTES)?);
        _ = File::options()
            .append(true)
            .open(&self.path)
            .and_then(|it| it.set_modified(SystemTime::now()));
        (checksum == xxh3_64(&bytes).to_le_bytes()).then_some(bytes)
    }

    pub fn write(&self, value: &impl Serialize) -> io::Result<()> {
        fs::create_dir_all(&self.cache.folder)?;
        let file = tempfile::NamedTempFile::new_in(&self.cache.folder)?;
        let out = BufWriter::with_capacity(1 << 16, Summed(file, Xxh3Default::new()));
        let Summed(mut file, sum) =
            postcard::to_io(value, out).map_err(io::Error::other)?.into_inner()?;
        file.write_all(&sum.digest().to_le_bytes())?;
        if file.as_file().metadata()?.len() > self.cache.most_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        file.persist(&self.path)?;
        self.cache.trim()
    }
}

/// With the checksum of what has been written.
struct Summed<W>(W, Xxh3Default);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_entry_that_went_unused_for_longest_makes_room() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into(), most_bytes: 3 * LEAST_CHARGE };
        for key in 0..3 {
            let slot = cache.named(key);
            slot.write(b"facts").unwrap();
            let written = SystemTime::UNIX_EPOCH + Duration::from_secs(key);
            File::options().append(true).open(slot.path).unwrap().set_modified(written).unwrap();
        }
        assert_eq!(cache.named(0_u64).read().unwrap(), b"facts");
        cache.named(3_u64).write(b"facts").unwrap();
        assert_eq!(
            [0_u64, 1, 2, 3].map(|key| cache.named(key).read().is_some()),
            [true, false, true, true]
        );
        assert!(cache.named(4_u64).write(&vec![0_u8; 3 * LEAST_CHARGE as usize]).is_err());
    }
}
