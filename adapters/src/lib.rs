//! Turns the files of a tree into facts, once or as they change.
//!
//! A [`Tree`] selects the documents under a folder and reads each into its facts. A
//! [`Watcher`] keeps a tree current. Nothing here compares one statement with another.

mod blocks;
mod code;
mod demand;
pub mod formal;
mod lens;
pub mod lock;
mod names;
mod project;
mod prose;
mod reader;
mod reading;
mod settings;
mod team;
mod tree;
mod triage;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

pub use entailer_base::spelling::unknown as unknown_name;
pub use entailer_base::uri::is_document;
pub use entailer_english::Force;
pub use entailer_facts::Changes;
pub use entailer_workspace::cache::Cache;
pub use entailer_workspace::error::Error;
pub use entailer_workspace::listing::{Edit, Snapshot};
pub use entailer_workspace::text::{Unreadable, decode, decode_json, read_verbatim, splice};
pub use entailer_workspace::{config, git};
pub use jiff::civil::Date;

pub use self::lens::Lens;
pub use self::prose::Sentence;
pub use self::team::WhatIf;
pub use self::tree::{Listed, Polled, Portion, Strictness, Tree, sentences};
pub use self::triage::{Insertion, baseline};
pub use self::watch::{Event, Watcher};

/// Told how many documents have been read, and of how many, from the threads that read them.
pub type Progress = Arc<dyn Fn(usize, usize) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Options {
    /// The day on which dated claims are judged; `None` follows the clock.
    pub today: Option<Date>,
    /// Follows the first reading only.
    pub progress: Option<Progress>,
    /// Read nothing but the identifiers within the boundary of this lens.
    pub lens: Option<Arc<Lens>>,
    /// Settings and ignore files are not looked for above this canonical folder.
    pub ceiling: Option<PathBuf>,
    /// Look for removed names only in the change that is being checked.
    pub no_history: bool,
    /// These settings, and none of the tree's.
    pub config: Option<Arc<config::Config>>,
    /// The checks that are asked for.
    pub choice: entailer_facts::triage::Choice,
    /// For a tree that is reported on, and is not kept current for long.
    pub cache: Option<Cache>,
}

impl Options {
    fn today(&self) -> Date {
        self.today.unwrap_or_else(|| jiff::ZonedDateTime::now().date())
    }
}

/// Whether this names a file in a language that is parsed.
pub fn is_source(uri: &str) -> bool {
    entailer_code::Language::of(uri).is_some()
}
