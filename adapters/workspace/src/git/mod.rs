//! Trees as git has recorded them. They are read from its objects: no program is run, and neither
//! the repository nor its work tree is written to.

mod advice;
mod checkout;
mod log;
mod store;
mod timeline;
mod tracked;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::Name;
pub use gix::ObjectId;

pub use self::checkout::Checkout;
pub use self::log::{Commit, Range};
use self::store::Store;
pub use self::store::{blob_id, is_blob, pointee};
pub use self::timeline::Timeline;
pub use self::tracked::{Entry, Tracked};
use crate::error::Error;
pub use crate::listing::{Edit, Snapshot};

/// What brings the files that a partial clone lacks.
pub const REFETCH: &str = "run `git fetch --refetch --no-filter`";

/// The git repository around a folder.
pub struct Repository {
    store: Arc<Store>,
    /// The folder as it is on disk.
    files: Snapshot,
    /// Its uri from the top of the repository.
    prefix: Name,
}

impl Repository {
    pub fn around(files: Snapshot) -> Result<Self, Error> {
        let dir = files.root();
        let failed = |cause: &dyn Display| {
            Error::Git(format!("cannot open a git repository at {}: {cause}", dir.display()))
        };
        // The user's own settings must not change what a commit holds.
        let isolated = gix::open::Options::isolated();
        let handle = gix::discover_opts(dir, Default::default(), isolated)
            .map_err(|cause| failed(&cause))?;
        if handle.common_dir().join("reftable").is_dir() {
            let fix = "run `git refs migrate --ref-format=files`";
            return Err(failed(&format!("its branches are kept as a reftable; {fix}")));
        }
        let top = handle.workdir().unwrap_or(handle.git_dir());
        let top = top.canonicalize().map_err(|cause| failed(&cause))?;
        let prefix = uri::of(&top, dir)
            .ok_or_else(|| failed(&format!("its work tree is {}", top.display())))?;
        Ok(Self { store: Store::new(handle), files, prefix })
    }

    /// As [`Snapshot::of_project`] or, for a bare repository, the files of its HEAD.
    pub fn files_at(dir: &Path) -> Result<Snapshot, Error> {
        if !(dir.join("HEAD").is_file() && dir.join("objects").is_dir()) {
            return Snapshot::of_project(dir, None);
        }
        let repository = Self::around(Snapshot::of_disk(dir)?)?;
        repository.snapshot(repository.resolve("HEAD")?)
    }

    /// The folder as `commit` has it, which is empty if it does not have it.
    pub fn snapshot(&self, commit: ObjectId) -> Result<Snapshot, Error> {
        let tree = self.store.with(|git| Ok(git.find_commit(commit)?.tree_id()?.detach()));
        let checkout = Checkout::new(&self.store, tree.map_err(damaged)?, self.prefix.clone());
        Ok(self.files.at(commit, checkout))
    }

    /// The folder as it is on disk, with all that is not committed yet.
    pub fn work_tree(&self) -> Result<Snapshot, Error> {
        if self.store.with(|git| git.workdir().is_none()) {
            return Err(Error::Git("a bare repository has no files to check; give --head".into()));
        }
        self.files.clone().with_index()
    }

    /// The commit that a branch, a tag or any other revision names, if it is here.
    pub fn find(&self, revision: &str) -> Option<ObjectId> {
        self.store.with(|git| {
            Some(git.rev_parse_single(revision).ok()?.object().ok()?.peel_to_commit().ok()?.id)
        })
    }

    /// As [`Self::find`], or else an error with the command that brings the revision here.
    pub fn resolve(&self, revision: &str) -> Result<ObjectId, Error> {
        self.find(revision).ok_or_else(|| Error::Git(self.explain_unknown(revision)))
    }

    /// Where `head` branched off from `base`, each a revision.
    pub fn merge_base(&self, base: &str, head: &str) -> Result<ObjectId, Error> {
        let (one, other) = (self.resolve(base)?, self.resolve(head)?);
        let found = self.store.with(|git| Ok(git.merge_base(one, other)?.map(gix::Id::detach)));
        match found {
            Ok(Some(commit)) => Ok(commit),
            _ if self.is_shallow() => Err(Error::Git(format!(
                "this shallow clone lacks the commit where `{head}` left `{base}`; run `git fetch \
                 --unshallow {}`, or give actions/checkout `fetch-depth: 0`",
                self.remote()
            ))),
            Ok(None) => Err(Error::Git(format!(
                "`{base}` and `{head}` have no commit in common; to compare them anyway, run `git \
                 worktree add ../base {base}` and use --base-dir and --head-dir"
            ))),
            Err(cause) => Err(damaged(cause)),
        }
    }

    /// Where its objects and branches are kept.
    pub fn folder(&self) -> PathBuf {
        self.store.with(|git| git.common_dir().to_owned())
    }

    pub fn is_shallow(&self) -> bool {
        self.store.with(|git| git.is_shallow().unwrap_or(false))
    }

    /// The names of the remotes, the likeliest source of a base first.
    pub fn remotes(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.store.with(|git| git.remote_names().iter().map(ToString::to_string).collect());
        names.sort_by_key(|name| (name != "upstream", name != "origin"));
        names
    }

    pub fn remote(&self) -> String {
        self.remotes().into_iter().next().unwrap_or_else(|| "origin".to_owned())
    }
}

fn damaged(cause: gix::Error) -> Error {
    Error::Git(format!("cannot read the git history: {cause}; `git fsck` says what is damaged"))
}
