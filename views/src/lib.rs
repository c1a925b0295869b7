//! Views of a report: SARIF, annotations, Markdown, HTML and pictures.
//!
//! A report goes in and text comes out. This crate has no solver, no files and no clock, so equal
//! reports give equal bytes.

mod annotations;
mod concise;
mod excerpt;
mod html;
mod look;
mod markdown;
mod markup;
pub mod model_view;
mod picture;
pub mod proof_view;
mod sarif;
mod scope;
mod text;
mod view;
mod words;

pub use concise::Statistics;
pub use html::fleet::{Member, Scores, fleet};
pub use picture::{NoPicture, Picture, PictureKind};
pub use sarif::Sarif;
pub use text::{inert, one_line};
pub use view::{Files, View};
pub use words::{clash, headline, loosened, skipped, summary};
