//! The files of a tree, on disk or in a commit, and the one way to ask a tracked question of them.

pub mod cache;
pub mod config;
pub mod derived;
pub mod error;
pub mod git;
pub mod globs;
pub mod horizon;
pub mod ignores;
pub mod index;
pub mod inquiry;
pub mod landmarks;
pub mod listing;
pub mod past;
pub mod question;
pub mod role;
pub mod text;

use jiff::civil::Date;

use self::config::Layers;
use self::derived::Derivations;
use self::index::Index;
use self::listing::{Listing, Snapshot};
use self::past::Past;

/// The files under a root, with all that is remembered about them. Readers see it only through an
/// [`Inquiry`](inquiry::Inquiry).
pub struct Workspace {
    pub listing: Listing,
    pub index: Index,
    pub derivations: Derivations,
    pub recalled: cache::Recalled,
    pub past: Past,
    pub config: Layers,
    pub today: Date,
    /// Only some of the checks are run.
    pub is_partial: bool,
}

impl Workspace {
    /// With nothing listed yet.
    pub fn new(
        snapshot: Snapshot,
        config: Layers,
        past: Past,
        index: Index,
        today: Date,
        is_partial: bool,
    ) -> Self {
        let (derivations, recalled) = Default::default();
        Self {
            listing: Listing::new(snapshot),
            index,
            derivations,
            recalled,
            past,
            config,
            today,
            is_partial,
        }
    }
}
