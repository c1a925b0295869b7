//! What a tree declares: packages, files, tasks, options and symbols. Each is looked up on demand.
//!
//! Nothing here knows a document.

pub mod commands;
pub mod exports;
pub mod features;
pub mod files;
pub mod history;
pub mod manifest;
pub mod neighbours;
pub mod options;
pub mod owner;
pub mod project;
pub mod quote;
pub mod routes;
pub mod shapes;
pub mod sites;
pub mod symbols;
pub mod tasks;
pub mod version;

use entailer_workspace::index::gist::Gist;

pub const GISTS: &[Gist] = &[manifest::GIST, project::GIST, shapes::GIST];
