//! What the product itself says of a setting that a page speaks of.
//!
//! A name may be declared many times, and which one a page means is seldom certain. So the answer
//! is that the value is one of those declared, and there is none if one of them is not plain.

mod candidate;
mod fallback;
mod owners;

use entailer_code::options::Kind;
pub(super) use entailer_inventory::options::data::{instructions, is_dockerfile};
use entailer_inventory::options::product::Product;
use entailer_inventory::options::source::Site;
use entailer_logic::Comparison;
use entailer_mentions::settings::entry::Aspect;
use entailer_mentions::settings::value::Literal;

use self::candidate::{Candidate, Fit, Held};
use super::Claim;
use super::identity::Setting;

pub(super) fn answers(
    product: &mut Product,
    page: &str,
    setting: &Setting,
    aspect: &Aspect,
) -> Vec<(Claim, Site)> {
    let Some(candidates) = candidate::all(product, page, setting) else { return Vec::new() };
    let sure = || candidates.iter().filter(|it| it.fit == Fit::Sure);
    if let Aspect::Required(_) = aspect {
        // Code that runs without a setting may still be of no use without it.
        let first =
            sure().next().filter(|_| candidates.iter().all(|it| it.declaration.is_required));
        return Vec::from_iter(first.map(|it| (Claim::required(setting, true), it.site())));
    }
    let documented = if let Aspect::Default(literal) = aspect { Some(literal) } else { None };
    let mut answers = Vec::from_iter(default(product, setting, &candidates).filter(|_| {
        documented.is_none_or(|it| !fallback::exists(product, setting, &candidates, it))
    }));
    // Of many settings with one name, few have bounds, so those found may well be another's.
    let (&[only], true) = (&sure().collect::<Vec<_>>()[..], setting.is_unique) else {
        return answers;
    };
    for (bound, how) in
        only.declaration.bounds.iter().zip([Comparison::AtLeast, Comparison::AtMost])
    {
        if let Some((initial, range)) = bound
            && let Held::Value(literal, _) = only.evaluate(initial, product)
        {
            answers.push((
                Claim::bound(setting, how, &literal, false),
                only.source.site(range.clone()),
            ));
        }
    }
    answers
}

fn default(
    product: &mut Product,
    setting: &Setting,
    candidates: &[Candidate],
) -> Option<(Claim, Site)> {
    let held: Vec<_> = candidates.iter().map(|it| (it, it.default(product))).collect();
    // An optional flag often leaves its default to a constant or a defaults object.
    let (surest, _) =
        held.iter().find(|(it, held)| it.fit < Fit::Possible && matches!(held, Held::Value(..)))?;
    let (best, kind) = (surest.fit, surest.declaration.kind);
    let is_among_defaults = surest.declaration.context.to_lowercase().contains("defaults");
    let mut values: Vec<(&Literal, &Site)> = Vec::new();
    for (candidate, held) in &held {
        match held {
            Held::Value(literal, site) => values.push((literal, site)),
            Held::Computed if candidate.fit <= best => return None,
            // Its namesake that takes no default may be the one meant, and be given one later.
            Held::Unset
                if candidate.fit == best
                    && candidate.declaration.kind == kind
                    && kind != Kind::Variable
                    && !is_among_defaults =>
            {
                return None;
            }
            Held::Computed | Held::Unset => {}
        }
    }
    let (first, site) = *values.first()?;
    let comparable = values.iter().filter(|(it, _)| it.is_comparable(first));
    Some((Claim::one_of(comparable.map(|(it, _)| Claim::default(setting, it)))?, site.clone()))
}
