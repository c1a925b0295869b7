//! "Zero dependencies", and one package depending or never depending on another.

mod absence;
mod relation;

use entailer_inventory::manifest::Package;
use entailer_report::Check;

use crate::reading::Reading;
use crate::reading::{Topic, has_any};
use entailer_base::spelling::folded;
use entailer_mentions::tokens::cuts;

pub(super) const TOPIC: Topic = Topic::new(Check::WrongDependency, concerns, read);

fn concerns(text: &str) -> bool {
    has_any(text, &["depend", "deps", "standard library"])
}

fn read(reading: &mut Reading) {
    absence::read_badges(reading);
    for sentence in reading.sentences(|passage| concerns(&passage.text.to_lowercase())) {
        for cut in cuts(&sentence.words) {
            absence::read(reading, &sentence, cut);
            relation::read(reading, &sentence, cut);
        }
    }
}

/// The one package with this name or in this folder.
fn find<'p>(packages: &'p [Package], name: &str) -> Option<&'p Package> {
    let name = folded(name);
    let mut found = packages.iter().filter(|package| {
        let mut names = package.names().chain([package.folder()]);
        names.any(|own| folded(own) == name) && !name.is_empty()
    });
    found.next().filter(|_| found.next().is_none())
}
