//! Paths that a page names: in prose, in commands and in drawings.

mod drawing;
mod locate;

use entailer_base::uri::{self, is_docs_folder};
use entailer_facts::mention::{Absence, Audience, Claim, Class, Force, Kind, Lookup, Sign};
use entailer_inventory::files::{self, is_spelt_out, lookalike};
use entailer_logic::{Name, Replacement};
use entailer_mentions::paths::{self, Written};
use entailer_report::Check;
use entailer_workspace::role::has_status;
use rustc_hash::FxHashMap;

use self::locate::{Location, could_be_anyones, doubt, locate};
use super::{Named, claim, near, note_stand_in, unknown};
use crate::reading::{Place, Reading, Topic};

pub(super) const TOPIC: Topic = Topic::new(Check::DeadPath, |text| text.contains(['/', '─']), read);

/// By each word that may name a file which a command of the page makes, that command.
type Products<'a> = FxHashMap<&'a str, &'a str>;

fn read(reading: &mut Reading) {
    let commands = reading.commands();
    let made = commands
        .iter()
        .flat_map(|it| it.products().map(|word| (word.trim_start_matches("./"), it.text)));
    let products = Products::from_iter(made);
    for written in paths::in_prose(reading.passages) {
        report(reading, &written, &products);
    }
    // A script that a command runs must be there. Any other path in a command may be its output.
    for command in commands.iter() {
        let Some(written) = command
            .script()
            .and_then(|(word, bytes)| Written::parse(word, bytes.clone(), command.text))
        else {
            continue;
        };
        match command.place {
            Place::Unsaid | Place::Clone => report(reading, &written, &products),
            _ => {
                _ = reading.report(
                    Named::new(Kind::Path, written.path, written.bytes),
                    unknown("it is run in another folder"),
                )
            }
        }
    }
    drawing::read(reading);
}

fn report(reading: &mut Reading, written: &Written, products: &Products) {
    let named = |name: &str| Named::new(Kind::Path, name, written.bytes.clone());
    let (named, lookup) = match locate(reading, written) {
        Location::Present(uri) => (named(&uri), Lookup::Found),
        Location::Unknown(reason) => (named(&written.path), unknown(reason)),
        Location::Missing { uri, depth } => {
            (named(&uri), absence(reading, &named(&uri), written, depth, products))
        }
    };
    reading.report(named, lookup);
}

/// `depth` is how many of its written names lead to folders that exist.
fn absence(
    reading: &mut Reading,
    named: &Named,
    written: &Written,
    depth: usize,
    products: &Products,
) -> Lookup {
    let (uri, path) = (&named.name, &*written.path);
    let why = match uri == path {
        true => format!("{uri} is not in the tree"),
        false => format!("{path} is not in the tree: there is no {uri}"),
    };
    reading.absence(named, why, |reading, absence| {
        absence
            .sign(Sign::Placed, true)
            .sign(Sign::Nested, depth > 1 && paths::has_extension(path) || written.is_abridged);
        reading.add_missing_file(absence, named, written.text);
        let has_moved = absence.near.as_ref().is_some_and(|it| {
            let is_nearby = it.name.split('/').next() == uri.split('/').next();
            it.distance == 1 && is_nearby && it.name != reading.file.uri
        });
        // A record still means a page that has only moved, and one in force means any such file.
        if !(has_moved && (uri::is_document(path) || has_status(reading.file.text, "accepted"))) {
            absence.cues.extend(reading.record());
        }
        let maker = products.get(path).copied();
        absence.cue(Class::Created, Force::Direct, maker.unwrap_or_default(), maker.is_some());
        // A site has the same folders as the sites that its pages tell their readers to make.
        let is_of_a_site =
            uri.strip_suffix(path).is_some_and(|base| base.split('/').any(is_docs_folder))
                && !uri::is_document(path);
        let is_anyones = could_be_anyones(path) && absence.audience != Audience::Contributors;
        absence.cue(
            Class::ReadersOwn,
            Force::Hint,
            "any project may have such a file",
            is_anyones || is_of_a_site,
        );
        reading.check_missing_file(absence, uri, path)
    })
}

impl Reading<'_, '_> {
    pub(super) fn existence(&mut self, uri: Name, text: &str) -> Option<Claim> {
        let (gloss, glosses) = (files::gloss(Name::default()), &mut self.facts.document.glosses);
        if !glosses.contains(&gloss) {
            glosses.push(gloss);
        }
        claim(files::exists(uri), "", text)
    }

    /// The edit that makes a path name `other`. The page may leave out the folders that both are in.
    pub(super) fn relocation(&self, named: &Named, other: &str) -> Option<Replacement> {
        let (wrong, right) = uri::parting(&named.name, other);
        self.file.lines.edit(named.bytes.clone(), wrong, right)
    }

    /// Adds the claim that there is such a file, and what it may have become.
    pub(super) fn add_missing_file(&mut self, absence: &mut Absence, named: &Named, text: &str) {
        absence.near = lookalike(&named.name, self.inquiry).map(|like| {
            let edit = self.relocation(named, &like.name);
            near(like, edit)
        });
        absence.claim = self.existence(named.name.clone(), text);
    }

    /// Fails if a checkout may well have the file, which the page writes as `path`.
    fn check_missing_file(
        &mut self,
        absence: &mut Absence,
        uri: &str,
        path: &str,
    ) -> Result<(), super::Reason> {
        let lacking = locate::lacking(uri, self.inquiry);
        note_stand_in(absence, lacking);
        doubt(path, lacking).map_or(Ok(()), Err)?;
        let has_moved = absence.near.as_ref().is_some_and(|it| it.distance == 1);
        match !absence.is_moot()
            && !has_moved
            && path.contains('/')
            && is_spelt_out(path, self.inquiry)
        {
            true => Err("the code spells the path out, so it makes it or works on another tree"),
            false => Ok(()),
        }
    }
}
