//! What stops a run. A file that cannot be read does not: it is skipped, and the manifest says so.

use std::io;
use std::path::PathBuf;

use crate::text::Unreadable;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the folder {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    File { path: PathBuf, cause: Unreadable },
    #[error("{}:{line}:{column}: {message}", path.display())]
    Config { path: PathBuf, line: u32, column: u32, message: String },
    #[error("{path} is not a relative path within the tree")]
    Outside { path: String },
    #[error("an ignore file hides {}, so no check would read it: add `!entailer.lock`", path.display())]
    Ignored { path: PathBuf },
    #[error("internal error: a lock cannot be written as TOML: {0}")]
    Lock(#[from] toml::ser::Error),
    #[error("cannot leave out {path}:{line}: {why}")]
    Without { path: String, line: u32, why: &'static str },
    /// What is wrong with the repository or a revision, and how to put it right.
    #[error("{0}")]
    Git(String),
}
