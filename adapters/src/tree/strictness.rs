//! What a tree lets pass, which a change to it may widen.

use std::collections::BTreeSet;

use entailer_logic::Name;
use entailer_workspace::config::{FILE_NAME, Layers};
use entailer_workspace::listing::Edit;

use super::Tree;
use crate::baseline;

pub struct Strictness {
    settings: Layers,
    /// The fingerprints in its baseline.
    accepted: BTreeSet<Name>,
}

impl Tree {
    pub fn strictness(&self) -> Strictness {
        let baseline = self.source(baseline::URI).and_then(|it| baseline::parse(&it).ok());
        Strictness {
            settings: self.workspace.config.clone(),
            accepted: baseline.into_iter().flat_map(|it| it.accepted.into_keys()).collect(),
        }
    }
}

impl Strictness {
    /// A line on each way in which this lets more pass than `base`.
    pub fn loosenings(&self, base: &Self) -> Vec<String> {
        let mut lines = self.settings.loosenings(&base.settings);
        if let count @ 1.. = self.accepted.difference(&base.accepted).count() {
            lines.push(format!(
                "{} accepts {count} more finding{}",
                baseline::URI,
                if count == 1 { "" } else { "s" }
            ));
        }
        lines
    }

    /// The edits that give a tree of this strictness the settings of `base`.
    pub fn back_to(&self, base: &Self) -> Vec<(Name, Edit)> {
        let removed =
            self.settings.of_packages().chain([FILE_NAME.into()]).map(|it| (it, Edit::Remove));
        let written = base
            .settings
            .texts()
            .filter(|it| !it.0.starts_with("../"))
            .map(|(uri, text)| (uri.clone(), Edit::write(text)));
        removed.chain(written).collect()
    }
}
