//! Brings the lock files of a tree up to date, and sends only what they do not cover.

mod entry;
mod exchange;
mod groups;
mod locks;
mod plan;
mod run;
mod upkeep;

pub use self::exchange::{Assignment, Receipt, Submitted};
pub use self::plan::{Plan, Planned, Selection};
pub use self::run::{Event, Tally};
