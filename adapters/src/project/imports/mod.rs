//! Names that a page's samples import from a package of this tree, which has them nowhere.

use entailer_document::{Fence, Withheld};
use entailer_inventory::exports::Origin;
use entailer_inventory::files::of_the_tree;
use entailer_inventory::quote::atom;
use entailer_logic::Name;
use entailer_mentions::imports as statement;
use entailer_mentions::imports::{Import, Lexeme};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Tally, has_word};
use super::reading::{Reading, Spot};
use super::{Topic, has_any};
use crate::code;

pub(super) const TOPIC: Topic = Topic { concerns, read };

/// The starts of words above or in a sample of what no longer works, or does not yet.
#[rustfmt::skip]
const NOT_NOW: &[&str] = &[
    "before", "previous", "old", "deprecat", "legacy", "migrat", "upgrad", "breaking", "renamed",
    "wrong", "bad", "incorrect", "instead", "hypothetical", "imagin", "pseudo", "generated",
    "would",
];

fn concerns(text: &str) -> bool {
    text.contains("```") && has_any(text, &["import ", "require(", "use "])
}

fn read(reading: &mut Reading) {
    let mut origins = FxHashMap::default();
    let (mut alive, mut suspects) = (FxHashSet::default(), Vec::new());
    for fence in &reading.passages.fences {
        for Import { language, source, names } in statement::all(reading.file.text, fence) {
            let find = || Origin::find(reading.file.uri, language, source, reading.inquiry);
            let Some(origin) = origins.entry((language as u8, source)).or_insert_with(find) else {
                continue;
            };
            for name in names.into_iter().filter(|it| !code::is_stock(it.text)) {
                if origin.may_have(name.text, reading.inquiry) {
                    alive.insert(name.text);
                } else if is_meant(reading, fence) && !origin.is_open(reading.inquiry) {
                    suspects.push((source, name, origin.folder.clone()));
                }
            }
        }
    }
    // One finding for each name is enough to mend a page.
    let mut dead = FxHashSet::default();
    suspects.retain(|(_, name, _)| dead.insert(name.text));
    suspects.retain(|(_, name, _)| !is_said_to_be_gone(reading, name.text));
    if suspects.is_empty()
        || (Tally { alive: alive.len(), dead: dead.len() }).is_foreign()
        || reading.file.is_a_record(reading.inquiry)
    {
        return;
    }
    for (source, name, folder) in suspects {
        claim(reading, source, name, &folder);
    }
}

/// An example is still meant to work, unless it is one of another time or of what to avoid.
fn is_meant(reading: &Reading, fence: &Fence) -> bool {
    let lead_in = fence.lead_in.map(|at| reading.passages.all[at].text.as_str());
    let lines = fence.lines.iter().map(|line| reading.file.lines.slice(line.clone()));
    let comments = lines.filter_map(|line| Some(line.split_once("//").or(line.split_once('#'))?.1));
    let titles = reading.headings(fence.heading).map(|it| it.title.text.as_str());
    let mut remarks = titles.chain(lead_in).chain(comments);
    Withheld::is_meant_to_work(fence.withheld)
        && !reading.is_of_another_time(fence.heading)
        && !remarks.any(|text| has_word(text, NOT_NOW) || text.contains('❌'))
}

fn is_said_to_be_gone(reading: &Reading, name: &str) -> bool {
    let mut about = reading.passages.all.iter().filter(|it| it.text.contains(name));
    about.any(|it| has_word(&it.text, &["deprecat", "removed", "no longer", "anymore", "obsolete"]))
}

fn claim(reading: &mut Reading, source: &str, name: Lexeme, folder: &Name) {
    let formula = atom("Exports", &[source, name.text]);
    let spot = Spot { range: name.range(), text: reading.file.lines.around(name.range().start) };
    let gist = format!("imports `{}` from `{source}`", name.text);
    let mut claim = reading.claim(&spot, formula.clone(), gist);
    if let Some(other) = code::likely_name(reading.inquiry, name.text, folder) {
        claim = claim.suggesting(format!("did you mean `{other}`?"));
        claim = reading.file.lines.correct(claim, name.range(), name.text, &other);
    }
    let denial = of_the_tree(formula.negated(), format!("no source file has `{}`", name.text));
    reading.add(folder, [claim, denial]);
}
