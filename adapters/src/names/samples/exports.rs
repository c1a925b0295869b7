//! A name that a sample takes from a package of this tree, and that was not found in it.

use entailer_facts::mention::Lookup;
use entailer_inventory::exports::Origin;
use entailer_inventory::owner::Owner;
use entailer_inventory::quote::atom;
use entailer_inventory::symbols::lookalike::{self, Among};

use crate::names::symbols::is_built_in;
use crate::names::{Named, claim, near, note_stand_in, unknown};
use crate::reading::Reading;
use entailer_inventory::symbols::presence;
use entailer_mentions::stand_ins::made_up_by;

/// The `module` is there if the sample could be followed to it.
pub(super) fn lookup(
    reading: &mut Reading,
    named: &Named,
    source: &str,
    origin: &mut Origin,
    module: Option<Owner>,
) -> Lookup {
    let name = &*named.name;
    // In `from loom.new_rule import MyRule`, the module is as made up as what it has.
    let line = reading.file.lines.around(named.bytes.start);
    let taken = line.split_once(" import ").filter(|it| it.0.contains(name)).map(|it| it.1);
    if taken.is_some_and(|it| {
        made_up_by(it).is_some() && !origin.may_have(it.trim(), reading.inquiry)
            || name.starts_with("new_")
    }) {
        return unknown("it stands for a module that the reader adds");
    }
    if origin.may_have(name, reading.inquiry) {
        // A macro may derive it from a name that the code has.
        let is_derived = !presence::is_in_any_case(reading.inquiry, name)
            && reading.inquiry.called(&format!("{name}.py")).is_empty();
        return module
            .filter(|_| !is_derived)
            .map_or(Lookup::Used, |it| reading.lack(named, "export", &it));
    }
    if is_built_in(name) {
        return unknown("a language or a runtime has it");
    }
    if origin.is_open(reading.inquiry) {
        let unsure = || unknown("its package hands on names that it does not spell out");
        return module.map_or_else(unsure, |it| reading.lack(named, "export", &it));
    }
    reading.absence(named, format!("no source file has `{name}`"), |reading, absence| {
        absence.owner = Some(source.into());
        note_stand_in(absence, name);
        absence.cues.extend(reading.said_to_be_past(name));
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
