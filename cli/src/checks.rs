//! The flags that choose checks and settings.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use entailer_adapters::config::Config;
use entailer_facts::triage::Choice;
use entailer_logic::Name;

#[derive(Args)]
#[group(id = "checks")]
pub(crate) struct Flags {
    /// Run only these checks, in place of those that the settings choose
    #[arg(long, global = true, value_name = "CHECK,…", value_delimiter = ',', value_parser = check)]
    select: Vec<Name>,
    /// Do not run these checks
    #[arg(long, global = true, value_name = "CHECK,…", value_delimiter = ',', value_parser = check)]
    ignore: Vec<Name>,
    /// Use these settings, and none of the tree's
    #[arg(long, global = true, value_name = "FILE", value_parser = config)]
    pub config: Option<Arc<Config>>,
}

impl Flags {
    pub fn choice(&self) -> Choice {
        let select = (!self.select.is_empty()).then(|| BTreeSet::from_iter(self.select.clone()));
        Choice { select, ignore: self.ignore.iter().cloned().collect() }
    }
}

/// All that a result depends on.
impl std::fmt::Debug for Flags {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.choice(), self.config.as_deref().map(Config::texts)).fmt(f)
    }
}

fn check(name: &str) -> Result<Name, String> {
    let known = Choice::names().find(|it| *it == name.trim());
    known
        .map(Name::new_static)
        .ok_or_else(|| entailer_adapters::unknown_name("check", name, Choice::names()))
}

fn config(path: &str) -> Result<Arc<Config>, String> {
    Config::imposed(Path::new(path)).map(Arc::new).map_err(|error| error.to_string())
}
