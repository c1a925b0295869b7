//! A translation as an entry of a lock.

use std::collections::BTreeMap;

use entailer_adapters::lock::{self, Excerpt, Force, Status, Translation, unplaced};
use entailer_logic::Name;

use crate::proposal::Role;
use crate::sampling::Translated;
use crate::vet::Candidate;

pub(super) const HAS_RIVALS: &str = "it has competing readings";

/// One that abstains. `stamp` is the model and its settings.
pub(super) fn blank(file: &Name, excerpt: &Excerpt, stamp: (Name, Name)) -> Translation {
    Translation {
        file: file.clone(),
        key: unplaced(excerpt.key.clone()),
        text: excerpt.text.clone(),
        status: Status::Abstained,
        reason: None,
        note: None,
        model: stamp.0,
        settings: stamp.1,
        signals: None,
        claims: Vec::new(),
        readings: Vec::new(),
        symbols: BTreeMap::new(),
    }
}

/// It still abstains, until it is weighed.
pub(super) fn sampled(blank: Translation, translated: Translated) -> Translation {
    match translated {
        Translated::NoClaim => Translation { status: Status::NoClaim, ..blank },
        Translated::Nothing(why) => Translation { reason: Some(why), ..blank },
        Translated::Claims(best, signals) => {
            Translation { signals: Some(signals), ..with(blank, *best) }
        }
    }
}

/// There are no other samples to weigh it against.
pub(super) fn submitted(blank: Translation, candidate: Candidate) -> Translation {
    match with(blank, candidate) {
        it if it.claims.is_empty() => Translation { status: Status::NoClaim, ..it },
        it if it.readings.is_empty() => Translation { status: Status::Accepted, ..it },
        it => Translation { reason: Some(HAS_RIVALS.to_owned()), ..it },
    }
}

fn with(blank: Translation, best: Candidate) -> Translation {
    let claims = best.claims.into_iter().map(|claim| {
        let force = match claim.role {
            Role::Advised => Force::Advised,
            Role::Permitted => Force::Permitted,
            _ => Force::Holds,
        };
        lock::Claim { force, formula: claim.formula, quote: claim.quote }
    });
    let glossed = best.symbols.iter().filter(|(_, symbol)| !symbol.gloss.is_empty());
    Translation {
        claims: claims.collect(),
        readings: best.readings,
        symbols: glossed.map(|(name, symbol)| (name.clone(), symbol.gloss.clone())).collect(),
        ..blank
    }
}
