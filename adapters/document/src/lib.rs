//! A document as its blocks, tables, code spans, samples and links, each with its exact bytes.
//!
//! Nothing here knows the tree, or English.

mod anchors;
mod asciidoc;
mod collector;
mod layout;
mod lines;
mod markdown;
mod notebook;
mod outline;
mod passages;
mod rst;
pub mod shell;
mod sink;
mod sphinx;
mod voice;

pub use self::anchors::Slugs;
pub use self::layout::{Fence, List, Table};
pub use self::outline::{Format, Hyperlink, Outline, Reference, Role};
pub use self::passages::{Heading, Part, Passage, Passages, Within, sentence_at};
pub use self::voice::{Voice, Withheld};
