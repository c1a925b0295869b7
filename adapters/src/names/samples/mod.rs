//! What a page's samples of code take from this tree: modules, members, keywords and arguments.

mod exports;
mod resolve;

use entailer_code::Language;
use entailer_facts::mention::{Claim, Class, Force, Lookup};
use entailer_inventory::manifest::{Ecosystem, Package};
use entailer_inventory::quote::atom;
use entailer_mentions::samples;
use entailer_report::Check;

use self::resolve::{Miscount, Outcome, Resolver};
use super::{Named, unknown};
use crate::reading::{Reading, Topic};
use entailer_document::Format;

pub(super) const TOPIC: Topic = Topic::new(
    Check::DeadSymbol,
    |text| ["```", "~~~", "\n    ", "\n\t"].iter().any(|it| text.contains(it)),
    read,
)
.also(&[Check::WrongCall, Check::DeadKey]);

fn read(reading: &mut Reading) {
    let (file, usual) = (reading.file, usual_language(reading));
    let samples = samples::code(file.uri, file.text, &reading.passages.fences, usual);
    if samples.is_empty() || reading.record().is_some() {
        return;
    }
    for (named, outcome) in Resolver::run(file.uri, &samples, reading.inquiry) {
        let lookup = match outcome {
            Outcome::Found => Lookup::Found,
            Outcome::Unknown(reason) => unknown(reason),
            _ if reading.waives(&named) => continue,
            Outcome::Lacking { noun, owner } => reading.lack(&named, noun, &owner),
            Outcome::Unexported { source, mut origin, owner } => {
                exports::lookup(reading, &named, &source, &mut origin, owner)
            }
            Outcome::Miscounted(miscount) => miscounted(reading, &named, miscount),
        };
        reading.report(named, lookup);
    }
}

/// That of the one package that the page is about.
fn usual_language(reading: &mut Reading) -> Option<Language> {
    reading.passages.fences.iter().find(|it| it.info.is_empty())?;
    let packages = Package::all_in(&reading.project.folder, reading.inquiry);
    let mut languages = packages.iter().filter_map(|it| match it.ecosystem {
        Ecosystem::Rust => Some(Language::Rust),
        Ecosystem::Python => Some(Language::Python),
        Ecosystem::Node => Some(Language::Tsx),
        Ecosystem::Go => Some(Language::Go),
        Ecosystem::Java => Some(Language::Java),
        Ecosystem::Php => Some(Language::Php),
        // Nearly any text parses as Ruby.
        Ecosystem::Ruby | Ecosystem::DotNet | Ecosystem::CMake => None,
    });
    let only = languages.next().filter(|_| languages.next().is_none());
    // It is what Sphinx takes a literal block for.
    only.or((Format::of(reading.file.uri) == Format::Rst).then_some(Language::Python))
}

fn miscounted(
    reading: &mut Reading,
    named: &Named,
    Miscount { owner, given, fault }: Miscount,
) -> Lookup {
    reading.absence(named, format!("`{}` {fault}", owner.name), |reading, absence| {
        absence.owner = Some(owner.name.clone());
        let line = reading.file.lines.around(named.bytes.start);
        absence.cue(Class::Example, Force::Direct, "the call is cut short", line.contains("..."));
        absence.claim = Some(Claim::Atom {
            formula: atom("Takes", &[&owner.name, &given.to_string()]),
            scope: reading.project.folder.clone(),
            text: line.into(),
            listing: owner.place,
            advice: None,
        });
        Ok(())
    })
}
