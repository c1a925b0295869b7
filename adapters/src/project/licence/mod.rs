//! The licence of a package, by its README, its manifest and its licence files.
//!
//! `Licensed("MIT")` holds of each licence that the package is offered under, so naming one half
//! of a dual licence is no conflict.

mod file;
mod name;
mod phrase;

use entailer_base::uri;
use entailer_inventory::manifest::Package;
use entailer_inventory::quote::{Quote, atom};
use entailer_logic::{Document, Formula, Statement};
use entailer_report::Check;
use entailer_workspace::inquiry::Inquiry;

use self::file::LicenceFile;
use self::name::Licence;
use crate::reading::{Reading, Spot};
use crate::reading::{Topic, has_any};

pub(super) const TOPIC: Topic = Topic::new(Check::WrongLicence, concerns, read);

fn concerns(text: &str) -> bool {
    has_any(text, &["licen", " under ", "©"])
}

fn licensed(licence: &Licence) -> Formula {
    atom("Licensed", &[&licence.0])
}

fn listed(licences: &[Licence]) -> String {
    licences.iter().map(Licence::to_string).collect::<Vec<_>>().join(" or ")
}

/// A file that lists all the licences of its package.
struct Authority {
    licences: Vec<Licence>,
    quote: Quote,
    verb: &'static str,
}

impl Authority {
    fn of_manifest(package: &Package, inquiry: &mut Inquiry) -> Option<Self> {
        let cited = package.licence(inquiry)?;
        let licences = Some(Licence::declared(&cited.value)).filter(|all| !all.is_empty())?;
        Some(Self { licences, quote: cited.quote, verb: "declares" })
    }

    /// `None` if any of them is of an unknown licence.
    fn of_files(files: &[LicenceFile]) -> Option<Self> {
        files.iter().all(|file| !file.licences.is_empty()).then_some(())?;
        let licences = files.iter().flat_map(|file| file.licences.clone()).collect();
        Some(Self { licences, quote: files.first()?.quote.clone(), verb: "is the text of" })
    }

    fn has(&self, licence: &Licence) -> bool {
        self.licences.iter().any(|own| own.is_like(licence))
    }

    fn gist(&self) -> String {
        format!("{} {}", self.verb, listed(&self.licences))
    }

    fn answer(&self, asked: &Licence) -> Statement {
        self.quote.states(licensed(asked).signed(self.has(asked)), self.gist())
    }
}

/// A licence file may also hold the licences of bundled code, so only one of them need be the
/// package's.
pub(super) fn declare(package: &Package, inquiry: &mut Inquiry, into: &mut Document) {
    let Some(manifest) = Authority::of_manifest(package, inquiry) else { return };
    let files = LicenceFile::all_in(package.folder(), inquiry);
    // A member is covered by the root's file. One such as `LICENSE-MPL` is then for a part of it.
    let is_for_a_part = |file: &LicenceFile| uri::split(&file.quote.uri).1.contains(['-', '_']);
    if !package.folder().is_empty() && files.iter().all(is_for_a_part) {
        return;
    }
    let Some(files) = Authority::of_files(&files) else { return };
    let claim =
        files.quote.reads(Formula::any_of(files.licences.iter().map(licensed)), files.gist());
    let statements =
        std::iter::once(claim).chain(files.licences.iter().map(|it| manifest.answer(it)));
    into.statements.extend(
        statements
            .map(|statement| statement.in_scope(package.folder()).marked_as(Check::WrongLicence)),
    );
}

fn read(reading: &mut Reading) {
    let badges = reading.badges(|text| text.contains("licen"));
    let mut named: Vec<_> = (badges.into_iter())
        // Of "MPL + BUSL", the second is for some part.
        .flat_map(|(spot, text)| {
            let main = text.split(" + ").next().unwrap_or_default();
            Licence::all_in(main).into_iter().map(move |it| (spot.clone(), it))
        })
        .collect();
    named.extend(phrase::licences(reading));
    for (spot, licence) in named {
        claim(reading, &spot, licence);
    }
}

fn claim(reading: &mut Reading, spot: &Spot, licence: Licence) {
    let scope = &reading.file.standing.scope;
    let inquiry = &mut *reading.inquiry;
    // A folder with a licence file of its own is licensed apart from the package around it.
    let folders = uri::ancestors(reading.file.uri).take_while(|at| at.len() >= scope.len());
    let mut files = folders.map(|at| (at, LicenceFile::all_in(at, inquiry)));
    let (folder, files) = files.find(|(_, files)| !files.is_empty()).unwrap_or((scope, Vec::new()));
    let packages = Package::all_needed_in(folder, inquiry);
    let mut authorities: Vec<_> =
        packages.iter().filter_map(|package| Authority::of_manifest(package, inquiry)).collect();
    // Of a dual licence, the tree may hold one text only.
    if !authorities.iter().any(|manifest| manifest.has(&licence)) {
        authorities.extend(Authority::of_files(&files));
    }
    let mut claim =
        reading.claim(spot, licensed(&licence), format!("says the licence is {licence}"));
    if let Some(first) = authorities.iter().find(|it| !it.has(&licence)) {
        claim = claim.suggesting(format!(
            "write {} here, or change {}",
            listed(&first.licences),
            first.quote.uri
        ));
    }
    reading.add(folder, authorities.iter().map(|it| it.answer(&licence)).chain([claim]));
}
