//! The checks that reach findings by rules of their own, beside the ledger of claims.

mod code;
mod formal;
mod lens;
mod prose;
mod unread;

use entailer_datalog::{Database, Program, Source};
use entailer_facts::Changes;
use entailer_report::{Case, Coverage, Details};
use entailer_verifier::Verifier;

pub(crate) use self::formal::unnumbered;
pub use self::prose::Acquittals;
use crate::{Error, Options};

/// What the checks of a session share.
pub(crate) struct Context<'a> {
    pub database: &'a mut Database,
    pub verifier: &'a Verifier,
    pub options: &'a Options,
    pub solves: &'a mut u64,
    pub acquittals: &'a Acquittals,
}

pub(crate) trait Check: Send + Sync {
    /// Takes in one revision. It must cost next to nothing when no change concerns this check.
    fn revise(&mut self, changes: &Changes, context: &mut Context) -> Result<(), Error>;

    fn cases(&self) -> Vec<&Case>;

    /// The rules whose `.export`ed relations a team's rules can read.
    fn exported_rules(&self) -> Option<Source<'static>> {
        None
    }

    /// Those rules as a program, which is installed now if need be and then never uninstalled.
    fn exports(&mut self, _database: &mut Database) -> Result<Option<Program>, Error> {
        Ok(None)
    }

    /// Adds the written statements that it checked, and that are not in the ledger.
    fn count(&self, _coverage: &mut Coverage) {}

    /// Adds what a later session need not look at again.
    fn acquit(&self, _acquittals: &mut Acquittals) {}

    /// Adds what a report says of this check, other than its findings.
    fn describe(&self, _details: &mut Details) {}
}

pub(crate) fn all() -> Vec<Box<dyn Check>> {
    vec![
        Box::new(code::Code::default()),
        Box::new(formal::Formal::default()),
        Box::new(lens::Lenses::default()),
        Box::new(prose::Prose::default()),
        Box::new(unread::Unread::default()),
    ]
}
