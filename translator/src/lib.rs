//! The only code that talks to a language model. The model proposes, and is never believed.
//!
//! ```text
//! text ─▶ k samples ─▶ vetting ─▶ agreement ─▶ back-translation ─▶ a lock entry, or an argument
//!            ▲            │       (kernel)
//!            └─ repairs ──┘
//! ```

mod agreement;
mod argument;
mod dictionary;
mod endpoint;
mod fidelity;
mod polls;
mod prompts;
mod proposal;
mod sampling;
mod tree;
mod vet;

pub use endpoint::{Api, Endpoint, Failure, Key, Url};
pub use prompts::Prompt;
pub use sampling::{Model, Settings, Translator};
pub use tree::{Assignment, Event, Plan, Planned, Receipt, Selection, Submitted, Tally};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Tree(#[from] entailer_adapters::Error),
    #[error(transparent)]
    Groups(#[from] entailer_datalog::Error),
}
