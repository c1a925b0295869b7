//! What a page has its generator look up: objects of the code, labels, pages and included files.

use std::collections::BTreeSet;

use entailer_base::spelling::folded;
use entailer_base::uri;
use entailer_document::{Format, Reference, Role};
use entailer_facts::mention::{Kind, Lookup, Sign};
use entailer_inventory::files::lookalike;
use entailer_inventory::owner::{Closure, Owner};
use entailer_inventory::quote::atom;
use entailer_inventory::symbols::typing::Typer;
use entailer_logic::Name;
use entailer_report::Check;
use entailer_workspace::index::Parsed;
use entailer_workspace::listing::Presence;

use super::{Named, claim, near, unknown};
use crate::reading::{Reading, Topic, has_any};
use entailer_workspace::index::gist::{self, Gist};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadLink, |text| has_any(text, &["`{", "}`", "::: ", "--8<--"]), read)
        .also(&[Check::DeadSection, Check::DeadSymbol]);

const ENDINGS: &[&str] = &["", ".rst", ".md", ".ipynb", ".adoc", ".txt", ".py"];

/// The labels and the titles of a page, folded.
#[derive(Hash)]
struct Labels(BTreeSet<String>);

pub(crate) const LABELS: Gist = Gist::of::<Labels>();

impl Parsed for Labels {
    const GIST: Option<fn(&Self) -> u64> = Some(gist::digest);

    fn parse(uri: &str, text: &str) -> Self {
        let outline = entailer_mentions::outline(uri, text);
        let titles = outline.passages.headings.iter().map(|it| &it.title.text);
        let names = text.split(":name:").skip(1).filter_map(|it| it.lines().next());
        Self(outline.labels.iter().chain(titles).map(|it| &**it).chain(names).map(folded).collect())
    }
}

fn read(reading: &mut Reading) {
    let references = &reading.outline.references;
    let mut typer = Typer::new(reading.file.uri, Vec::new(), reading.inquiry);
    let objects = Vec::from_iter(references.iter().filter_map(|it| object(&mut typer, it)));
    for (named, owner) in objects {
        reading.hold_anew(named, "member", &owner);
    }
    for reference in
        references.iter().filter(|it| !it.target.contains([':', '*', '{', '<', '$', '|']))
    {
        match reference.role {
            Role::Label => label(reading, reference),
            Role::Page | Role::File => _ = file(reading, reference),
            Role::Object | Role::Imported | Role::Described => {}
        }
    }
}

/// The first name of a dotted path that its owner lacks. Sphinx tries the path as it is, and then
/// within the current module and class.
fn object(
    typer: &mut Typer,
    Reference { role, target, range, scope }: &Reference,
) -> Option<(Named, Owner)> {
    matches!(role, Role::Object | Role::Imported | Role::Described).then_some(())?;
    let names = Vec::from_iter(target.split('.').filter(|it| !it.is_empty()));
    names.iter().all(|it| it.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some(())?;
    let mut starts = vec![(typer.package(names.first()?), 1)];
    let mut outer = scope.split('.');
    let top = outer.next().filter(|it| !it.is_empty()).map(|it| typer.package(it));
    starts.extend(
        std::iter::successors(top, |it| Some(typer.value_of(it, outer.next()?)))
            .map(|it| (it, 0))
            .collect::<Vec<_>>(),
    );
    if *role == Role::Object && names.len() > 1 {
        starts.push((typer.type_called(names[0], None).at_most(Closure::Local), 1));
    }
    let mut furthest = None;
    for (mut of, mut at) in starts.into_iter().filter(|it| !it.0.things.is_empty()) {
        while names.get(at).is_some_and(|it| typer.has(&of, it)) {
            (of, at) = (typer.value_of(&of, names[at]), at + 1);
        }
        names.get(at)?;
        furthest = furthest.into_iter().chain([(of, at)]).max_by_key(|it| it.1);
    }
    // A path that starts nowhere in the tree is one that intersphinx may supply.
    let (of, at) = furthest.filter(|it| it.1 > 0 || *role != Role::Object)?;
    let of = if *role == Role::Imported && of.things.iter().all(|it| it.spot.kind().is_type()) {
        of.instance()
    } else {
        of
    };
    let (name, owner) = (names[at], typer.owner(&of, names[at])?);
    // A link may lead to what only the docs describe, and an instance has more than its class.
    let closure = owner.closure.local_if(*role != Role::Imported).open_if(name.starts_with("__"));
    let start = range.start + name.as_ptr().addr() - target.as_ptr().addr();
    Some((Named::new(Kind::Member, name, start..start + name.len()), Owner { closure, ..owner }))
}

fn label(reading: &mut Reading, Reference { target, range, .. }: &Reference) {
    let named = Named::new(Kind::Section, &**target, range.clone());
    let key = folded(target);
    let words = [
        target.split([' ', '.', '/']).max_by_key(|it| it.len()),
        target.split(|c: char| !c.is_alphanumeric()).max_by_key(|it| it.len()),
    ];
    let inquiry = &mut *reading.inquiry;
    let pages = Vec::from_iter(
        words.iter().flatten().flat_map(|it| inquiry.pages(it)).chain([reading.file.uri.into()]),
    );
    let is_sphinxs = Format::of(reading.file.uri) != Format::AsciiDoc;
    let lookup = match () {
        _ if pages
            .iter()
            .any(|it| inquiry.parsed::<Labels>(it).is_none_or(|it| it.0.contains(&key))) =>
        {
            Lookup::Found
        }
        _ if is_sphinxs && matches!(&*key, "genindex" | "modindex" | "search") => Lookup::Found,
        // A heading that is repeated gets a number.
        _ if target.ends_with(char::is_numeric)
            || words[0].is_some_and(|it| {
                !inquiry.holders(it).is_empty() && is_written_in_code(inquiry, it, target)
            }) =>
        {
            unknown("it may be made when the docs are built")
        }
        _ if is_sphinxs
            && source_root(reading).is_none_or(|root| {
                reading.inquiry.text_passes(&uri::join(&root, "conf.py"), |it| {
                    has_any(it, &["intersphinx_mapping", "sphinx_gallery", "def setup("])
                })
            }) =>
        {
            unknown("intersphinx or an extension may supply it")
        }
        _ => reading.absence(
            &named,
            format!("no page has the label `{target}`"),
            |reading, absence| {
                absence.sign(Sign::Address, true).claim =
                    claim(atom("HasLabel", &[target]), &reading.file.standing.scope, target);
                Ok(())
            },
        ),
    };
    reading.report(named, lookup);
}

/// A docstring may define a label.
fn is_written_in_code(
    inquiry: &mut entailer_workspace::inquiry::Inquiry,
    word: &str,
    label: &str,
) -> bool {
    let marks = [format!("_{label}:"), format!("[[{label}"), format!("#{label}]")];
    inquiry
        .holders(word)
        .iter()
        .any(|it| inquiry.text_passes(it, |text| marks.iter().any(|it| text.contains(it))))
}

fn source_root(reading: &mut Reading) -> Option<Name> {
    uri::ancestors(reading.file.uri)
        .find(|it| reading.inquiry.kind(&uri::join(it, "conf.py")).is_some())
        .map(Name::from)
}

/// The tools differ in where a path starts, and an included page takes its includer's start. So any
/// folder above the page will do.
fn file(reading: &mut Reading, Reference { role, target, range, .. }: &Reference) -> Option<()> {
    let path = target.trim_start_matches('/');
    let endings = if *role == Role::Page { ENDINGS } else { &ENDINGS[..1] };
    let start =
        if target.starts_with('/') { source_root(reading)? } else { reading.folder().into() };
    let first = uri::resolve(&start, path)?;
    let places = Vec::from_iter(
        uri::ancestors(reading.file.uri)
            .flat_map(|it| {
                [it.into(), uri::join(it, "images"), uri::join(it, "docs"), uri::join(it, "pages")]
            })
            .filter_map(|it| uri::resolve(&it, path)),
    );
    let presences = Vec::from_iter(
        places.iter().flat_map(|place| endings.iter().map(move |it| format!("{place}{it}"))).map(
            |it| match reading.inquiry.presence(&it) {
                Presence::Present => Some(true),
                Presence::Unknown { .. } => None,
                Presence::Absent { .. } => Some(false),
            },
        ),
    );
    let named = Named::new(Kind::Link, first.clone(), range.clone());
    let is_a_picture = Format::of(reading.file.uri) == Format::AsciiDoc && !uri::is_document(path);
    let lookup = match () {
        _ if presences.contains(&Some(true)) => Lookup::Found,
        _ if presences.contains(&None) => {
            unknown("it is ignored or behind a link, so a checkout may have it")
        }
        _ if places.iter().all(|it| reading.inquiry.folder(uri::split(it).0).is_none()) => {
            unknown("its folder may be made when the docs are built")
        }
        _ if is_a_picture && !reading.inquiry.called(uri::split(path).1).is_empty() => {
            unknown("an attribute may say where it is")
        }
        _ if *role == Role::Page && matches!(path, "genindex" | "modindex" | "search") => {
            Lookup::Found
        }
        _ => reading.absence(&named, format!("{first} is not in the tree"), |reading, absence| {
            absence.sign(Sign::Address, true);
            absence.near = lookalike(&first, reading.inquiry).map(|it| near(it, None));
            absence.claim = claim(atom("Includes", &[&first]), "", target);
            Ok(())
        }),
    };
    reading.report(named, lookup);
    Some(())
}
