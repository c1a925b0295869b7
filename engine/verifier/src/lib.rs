//! Checked verdicts on formulas and arguments.
//!
//! The kernel and Z3 propose and the checker confirms. What rests on Z3's word alone says so.

mod argument;
mod certificate;
mod check;
mod claim_set;
mod coherence;
mod error;
mod explain;
mod fallacy;
mod ir;
mod json;
mod judge;
mod lint;
mod merge;
mod replay;
mod sites;
mod solve;
mod subset;
mod vacuity;

pub use argument::{Argument, Claim, Rival, Warning};
pub use certificate::ProofFile;
pub use claim_set::{Alias, ClaimSet, Scope};
pub use error::Error;
pub use ir::{Ir, ir_schema, prompt_schema, read_ir, read_prompt};
pub use replay::{Replayed, Standing};
pub use solve::{Options, Outcome, Verifier};
pub use subset::Subset;
