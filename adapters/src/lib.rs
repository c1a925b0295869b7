//! Turns the files of a tree into facts, once or as they change.
//!
//! A [`Tree`] selects the documents under a folder and reads each into its facts. A
//! [`Watcher`] keeps a tree current. Nothing here compares one statement with another.

mod blocks;
mod code;
pub mod config;
mod data;
mod demand;
mod derived;
mod error;
mod existence;
pub mod formal;
pub mod git;
mod globs;
mod ignores;
mod index;
mod inquiry;
mod landmarks;
mod lens;
mod lines;
mod links;
mod listing;
pub mod lock;
mod markdown;
mod neighbours;
mod phrases;
mod project;
mod prose;
mod reader;
mod role;
mod settings;
mod shell;
mod spelling;
mod team;
mod text;
mod tokens;
mod tree;
mod triage;
mod uri;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

pub use entailer_english::Force;
pub use entailer_facts::Changes;
pub use error::Error;
pub use jiff::civil::Date;
pub use lens::Lens;
pub use listing::{Edit, Snapshot};
pub use prose::Sentence;
pub use spelling::unknown as unknown_name;
pub use team::WhatIf;
pub use text::{Unreadable, decode, decode_json, read_verbatim};
pub use tree::{Listed, Polled, Portion, Tree, sentences};
pub use triage::{Insertion, baseline};
pub use uri::{is_document, is_source};
pub use watch::{Event, Watcher};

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
}

impl Options {
    fn today(&self) -> Date {
        self.today.unwrap_or_else(|| jiff::ZonedDateTime::now().date())
    }
}
