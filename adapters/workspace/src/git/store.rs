//! The objects of a repository.

use std::sync::{Arc, Mutex, PoisonError};

use gix::ObjectId;

use crate::listing::disk;
use crate::text::{self, Unreadable};

const POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1";

/// A handle has caches that are worth keeping and cannot be shared, so threads take turns with them.
pub(super) struct Store {
    shared: gix::ThreadSafeRepository,
    idle: Mutex<Vec<gix::Repository>>,
}

impl Store {
    pub fn new(git: gix::Repository) -> Arc<Self> {
        Arc::new(Self { shared: git.into_sync(), idle: Mutex::default() })
    }

    pub fn with<T>(&self, work: impl FnOnce(&gix::Repository) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let handle = idle().pop();
        let handle = handle.unwrap_or_else(|| self.shared.to_thread_local());
        let result = work(&handle);
        idle().push(handle);
        result
    }

    /// As a checkout would have it: for an LFS pointer, the content if that was fetched.
    pub fn blob(&self, id: ObjectId, limit: u64) -> Result<Vec<u8>, Unreadable> {
        self.with(|git| {
            text::check_size(git.find_header(id).map_err(|_| Unreadable::Lacking)?.size(), limit)?;
            let bytes = git.find_blob(id).map_err(|_| Unreadable::Lacking)?.take_data();
            let large =
                pointee(&bytes).map(|it| git.common_dir().join(it)).filter(|it| it.exists());
            large.map_or(Ok(bytes), |path| disk::read(&path, limit))
        })
    }
}

/// Where Git LFS keeps the content that these bytes stand for, if they are a pointer.
pub fn pointee(bytes: &[u8]) -> Option<String> {
    let mut lines = str::from_utf8(bytes.strip_prefix(POINTER)?).ok()?.lines();
    let id = lines.find_map(|line| line.strip_prefix("oid sha256:"))?;
    let is_a_hash = id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_a_hash.then(|| format!("lfs/objects/{}/{}/{id}", &id[..2], &id[2..4]))
}

/// Whether `bytes` are the content of the blob `id`.
pub fn is_blob(id: ObjectId, bytes: &[u8]) -> bool {
    gix::objs::compute_hash(id.kind(), gix::objs::Kind::Blob, bytes).is_ok_and(|its| its == id)
}

pub fn blob_id(bytes: &[u8]) -> Option<ObjectId> {
    gix::objs::compute_hash(gix::hash::Kind::Sha1, gix::objs::Kind::Blob, bytes).ok()
}
