//! The names that a page's samples take from a package of this tree.

use entailer_facts::mention::{Class, Kind, Lookup};
use entailer_inventory::exports::Origin;
use entailer_inventory::quote::atom;
use entailer_inventory::symbols::lookalike::{self, Among};
use entailer_mentions::imports::{self, Import};
use entailer_report::Check;
use rustc_hash::FxHashMap;

use super::symbols::is_built_in;
use super::{Named, claim, near, note_stand_in, unknown};
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadSymbol, |text| text.contains("```") || text.contains("~~~"), read);

fn read(reading: &mut Reading) {
    let mut origins = FxHashMap::default();
    for Import { language, source, names } in
        imports::all(reading.file.text, &reading.passages.fences)
    {
        let find = || Origin::find(reading.file.uri, language, source, reading.inquiry);
        let Some(origin) = origins.entry((language, source)).or_insert_with(find) else { continue };
        for name in names {
            let named = Named::new(Kind::Export, name.text, name.range());
            let lookup = match () {
                _ if reading.waives(&named) => continue,
                _ if origin.may_have(name.text, reading.inquiry) => Lookup::Found,
                _ if is_built_in(name.text) => unknown("a language or a runtime has it"),
                _ if origin.is_open(reading.inquiry) => {
                    unknown("its package hands on names that it does not spell out")
                }
                _ => absence(reading, &named, source, origin),
            };
            reading.report(named, lookup);
        }
    }
}

fn absence(reading: &mut Reading, named: &Named, source: &str, origin: &Origin) -> Lookup {
    let name = &*named.name;
    reading.absence(named, format!("no source file has `{name}`"), |reading, absence| {
        absence.owner = Some(source.into());
        note_stand_in(absence, name);
        // The prose may say that it is gone, and the sample show how it was.
        for passage in &reading.passages.all {
            for code in passage.code.iter().filter(|&code| passage.text[code.clone()] == *name) {
                let cues = reading.context(&passage.source(code.clone())).cues;
                absence.cues.extend(cues.into_iter().filter(|it| it.class == Class::Past));
            }
        }
        if !absence.is_moot() {
            let like = lookalike::find(
                reading.inquiry,
                name,
                &Among::Product(origin.folder.clone()),
                |_| false,
            );
            absence.near = like.map(|it| {
                let edit = reading.file.lines.edit(named.bytes.clone(), name, &it.like.name);
                near(it.like, edit)
            });
        }
        absence.claim = claim(
            atom("Exports", &[source, name]),
            &origin.folder,
            reading.file.lines.around(named.bytes.start),
        );
        Ok(())
    })
}
