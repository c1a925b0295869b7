//! `entailer formalize --import`: an agent's translations, from a file.

use std::path::Path;

use entailer_translator::{Plan, Receipt, Submitted};
use entailer_verifier::Verifier;
use serde::Deserialize;

use crate::args::{Common, Format};
use crate::logic::Source;
use crate::{Error, output};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Submission {
    model: String,
    translations: Vec<Submitted>,
}

pub(super) fn import(plan: &mut Plan, file: &Path, common: &Common) -> Result<Receipt, Error> {
    let Source { name, text } = Source::read_json(file)?;
    let Submission { model, translations } =
        serde_json::from_str(&text).map_err(|why| Error::Input(format!("{name}: {why}")))?;
    Ok(plan.submit(&model, translations, &Verifier::new(common.verifier())))
}

/// Returns the exit code.
pub(super) fn show_receipt(receipt: &Receipt, common: &Common) -> Result<u8, Error> {
    let faults = receipt
        .refused
        .iter()
        .flat_map(|(key, faults)| faults.iter().map(move |it| format!("{key}: {it}\n")));
    let text = format!(
        "{}Taken: {}. Refused: {}.\n",
        String::from_iter(faults),
        receipt.taken,
        receipt.refused.len()
    );
    match common.format() {
        Format::Json => output::json(receipt)?,
        Format::Text => output::text(&output::inert(&text))?,
    };
    Ok(if receipt.refused.is_empty() { 0 } else { 2 })
}
