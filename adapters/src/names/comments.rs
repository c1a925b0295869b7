//! Doc comments, whose owner is the declaration that they stand on.

use std::cell::LazyCell;
use std::ops::Range;

use entailer_base::spelling;
use entailer_base::vocabulary::FUNCTION_WORDS;
use entailer_code::Language;
use entailer_code::docs::{self, Comment, Declared, Parsed, Tag, range_in};
use entailer_code::options::Initial;
use entailer_document::{Fence, Outline};
use entailer_facts::Facts;
use entailer_facts::mention::{Claim, Kind, Lookup, Near};
use entailer_inventory::owner::{Closure, Owner};
use entailer_inventory::quote::atom;
use entailer_inventory::symbols::typing::Typer;
use entailer_inventory::symbols::{glance, presence, sources};
use entailer_logic::{Formula, Value};
use entailer_mentions::settings::text::default_in_lines;
use entailer_mentions::settings::value::Literal;

use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Listing;
use entailer_workspace::role::Standing;

use super::symbols::is_built_in;
use super::{Named, samples};
use crate::Options;
use crate::demand::{Demand, Subject};
use crate::reader::{File, Page};
use crate::reading::Reading;
use entailer_report::Check;

pub(crate) const REASON: &str = "its doc comments";

/// Wants the source files of the product, unless the run is only for a lens.
#[derive(Default)]
pub(crate) struct DocComments(bool);

impl Demand for DocComments {
    fn find(_: &Listing, options: &Options) -> Self {
        Self(options.lens.is_none())
    }

    fn wants(&self, uri: &str) -> Option<&'static str> {
        (self.0 && Language::of(uri).is_some()).then_some(REASON)
    }

    fn differs(&self, other: &Self, _: &str) -> bool {
        self.0 != other.0
    }

    fn read(&self, subject: &Subject, inquiry: &mut Inquiry, facts: &mut Facts) {
        let (uri, language) =
            (subject.uri, Language::of(subject.uri).filter(|_| inquiry.runs(Check::DocComment)));
        let Some((language, text)) =
            language.and_then(|it| Some((it, subject.listing.read(uri).ok()?)))
        else {
            return;
        };
        let is_worth_it = |it: &Comment| {
            former_name(language, it).is_some()
                || it.tags(language).iter().any(|tag| may_be_wrong(it, tag))
        };
        if !docs::comments(language, &text).iter().any(is_worth_it)
            || !sources::is_product(inquiry, uri)
            || is_generated(uri, &text)
        {
            return;
        }
        let text = subject.text.get_or_init(|| Ok(text)).as_deref().unwrap_or_default();
        let standing = Standing::of(uri, "", subject.listing);
        if standing.role.describes_the_tree() {
            read(&File::new(uri, text, &standing), language, inquiry, facts);
        }
    }
}

fn is_generated(uri: &str, text: &str) -> bool {
    uri.split('/').any(|it| it.ends_with("dist"))
        || text
            .lines()
            .take(8)
            .any(|it| it.contains("DO NOT EDIT") || it.to_lowercase().contains("generated"))
}

fn may_be_wrong(comment: &Comment, tag: &Tag) -> bool {
    let Tag::Parameter { name, description, default } = tag else { return true };
    let states_a_default = default.is_some() || description.iter().any(|it| it.contains("efault"));
    glance::occurrences(comment.header, name).next().is_none()
        || states_a_default && comment.header.contains(['=', ':'])
}

fn read(file: &File, language: Language, inquiry: &mut Inquiry, facts: &mut Facts) {
    let comments = docs::comments(language, file.text);
    let tags = Vec::from_iter(
        comments.iter().flat_map(|it| it.tags(language).into_iter().map(move |tag| (it, tag))),
    );
    let mut outline = Outline::default();
    for (comment, lines) in tags
        .iter()
        .filter_map(|(it, tag)| if let Tag::Sample(lines) = tag { Some((it, lines)) } else { None })
    {
        let (info, lines) =
            (language.extension().into(), lines.iter().map(|it| range_in(file.text, it)).collect());
        outline.passages.fences.push(Fence {
            info,
            start: comment.range.start,
            lines,
            lead_in: None,
            heading: None,
            withheld: None,
        });
    }
    let (page, earlier) = (Page::of_outline(file, outline), facts.mentions.len());
    let reading = &mut Reading::new(&page, "", inquiry, facts);
    let parsed = LazyCell::new(|| Parsed::new(language, file.text).ok());
    for (comment, tag) in &tags {
        match tag {
            Tag::Parameter { name, .. } if !may_be_wrong(comment, tag) => {
                _ = reading.report(named(file, name), Lookup::Found)
            }
            Tag::Parameter { name, description, default } => {
                if let Some(function) = parsed.as_ref().and_then(|it| it.function(comment)) {
                    parameter(reading, &function, name);
                    wrong_default(reading, &function, name, description, *default);
                }
            }
            Tag::Reference(path) => {
                _ = reference(reading, &comments, path, || {
                    parsed.as_ref().is_some_and(|it| it.confirms(comment))
                })
            }
            Tag::Sample(_) => {}
        }
    }
    for (name, declared) in comments.iter().filter_map(|it| former_name(language, it)) {
        if presence::is_gone(reading.inquiry, name) {
            let why = format!(
                "the comment on `{declared}` opens with `{name}`, which no source file has"
            );
            let edit = file.lines.edit(range_in(file.text, name), name, declared);
            let near = Near { name: declared.into(), distance: 1, is_likely: true, edit };
            contradict(
                reading,
                named(file, name),
                why,
                atom("IsCalled", &[declared, name]),
                range_in(file.text, declared),
                Some(near),
            );
        }
    }
    (samples::TOPIC.read)(reading);
    // Most calls in a sample are not followed, and that is no news.
    let mut own = facts.mentions.split_off(earlier);
    own.retain(|it| !matches!(it.lookup, Lookup::Unknown(_)) || it.kind != Kind::Call);
    own.iter_mut().for_each(|it| it.kind = Kind::Comment);
    facts.mentions.append(&mut own);
}

fn named(file: &File, name: &str) -> Named {
    Named::new(Kind::Member, name, range_in(file.text, name))
}

fn parameter(reading: &mut Reading, function: &Declared, name: &str) {
    let file = reading.file;
    // `_name` is one that is not used, and `@param The options` has left its name out.
    let is_meant =
        function.parameters.iter().any(|it| it.name.trim_matches('_') == name.trim_matches('_'));
    let is_a_word = name.starts_with(|c: char| !c.is_lowercase())
        || FUNCTION_WORDS.has(name)
        || name == "default";
    // It may be a key of an object that is given, or a parameter of the function that is returned.
    let is_within = Language::of(file.uri).is_some_and(Language::is_script)
        && (function
            .parameters
            .iter()
            .any(|it| function.body.contains(&format!("{}.{name}", it.name)))
            || function.body.contains("return")
                && [") =>", ") {"].iter().any(|it| {
                    function.body.contains(&format!("({name}{it}"))
                        && !function.body.contains(&format!("if ({name})"))
                }));
    if !is_meant && !is_a_word && !is_within && !function.is_open {
        let members = function
            .parameters
            .iter()
            .map(|it| it.name)
            .filter(|it| !matches!(*it, "self" | "cls"))
            .map(Into::into)
            .collect();
        let place = Some((file.uri.into(), file.lines.span(function.range.clone())));
        reading.hold(
            named(file, name),
            "parameter",
            &Owner { name: function.name.into(), place, members, closure: Closure::Closed },
        );
    }
}

fn wrong_default(
    reading: &mut Reading,
    function: &Declared,
    name: &str,
    description: &[&str],
    given: Option<&str>,
) -> Option<()> {
    let file = reading.file;
    let (Initial::Value(value), place) =
        function.parameters.iter().find(|it| it.name == name)?.default.as_ref()?
    else {
        return None;
    };
    let (said, bytes) = match given {
        Some(text) => (Literal::parse(text)?, range_in(file.text, text)),
        None => default_in_lines(
            name,
            file.text,
            &Vec::from_iter(description.iter().map(|it| range_in(file.text, it))),
        )?,
    };
    // These ask for a default that is worked out later.
    let declared =
        Literal::of(value).filter(|_| !value.is_bare_zero() && *value != Value::number(-1))?;
    let is_quoted = file.lines.slice(bytes.clone()).contains(['"', '\'']);
    (said.is_comparable(&declared) && (!said.is_word() || is_quoted)).then_some(())?;
    let agrees = |one: &Literal, other: &Literal| {
        one.readings.iter().chain(&one.counts()).any(|it| other.readings.contains(it))
    };
    let named = Named::new(Kind::Member, name, bytes);
    if agrees(&said, &declared) || agrees(&declared, &said) {
        reading.report(named, Lookup::Found);
    } else {
        let why = format!("`{}` gives `{name}` a default of {declared}, not {said}", function.name);
        contradict(
            reading,
            named,
            why,
            atom("Defaults", &[function.name, name, &said.to_string()]),
            place.clone(),
            None,
        );
    }
    Some(())
}

/// Reports what a comment says, which the code at the bytes `place` denies.
fn contradict(
    reading: &mut Reading,
    named: Named,
    why: String,
    formula: Formula,
    place: Range<usize>,
    near: Option<Near>,
) {
    let file = reading.file;
    let lookup = reading.absence(&named, why, |reading, absence| {
        (absence.owner, absence.near) = (Some(file.uri.into()), near);
        absence.claim = Some(Claim::Atom {
            formula,
            scope: reading.project.folder.clone(),
            text: file.lines.around(named.bytes.start).into(),
            listing: Some((file.uri.into(), file.lines.span(place))),
            advice: None,
        });
        Ok(())
    });
    reading.report(named, lookup);
}

/// Only a name that no code has is followed, which spares parsing the rest.
fn reference(
    reading: &mut Reading,
    comments: &[Comment],
    path: &str,
    is_a_comment: impl Fn() -> bool,
) -> Option<()> {
    let (file, mut names) =
        (reading.file, path.rsplit(['.', '#', ':']).filter(|it| !it.is_empty()));
    let (name, holder) =
        (names.next().filter(|it| !is_built_in(it))?, names.next().filter(|it| *it != "Self"));
    // A docstring is code to the search for words.
    let is_in_a_comment = |at: usize| {
        comments
            .get(comments.partition_point(|it| it.range.end <= at))
            .is_some_and(|it| it.range.start <= at)
    };
    let is_only_here = |inquiry: &mut Inquiry| {
        inquiry.holders(name) == [file.uri]
            && glance::occurrences(file.text, name).all(is_in_a_comment)
    };
    if !(presence::is_gone(reading.inquiry, name) || is_only_here(reading.inquiry))
        || !is_a_comment()
    {
        return None;
    }
    let owner = match holder {
        Some(holder) => {
            let mut typer = Typer::new(file.uri, Vec::new(), reading.inquiry);
            let of = typer.type_called(holder, Language::of(file.uri)).instance();
            typer.owner(&of, name)?
        }
        None => {
            let module = sources::module(reading.inquiry, file.uri).ok()?;
            let is_a_member = path.starts_with('#') && module.bases.is_empty();
            let members = module.definitions.iter().map(|it| it.name.clone()).collect();
            Owner {
                name: file.uri.into(),
                place: None,
                members,
                closure: Closure::Closed.open_if(!is_a_member),
            }
        }
    };
    let is_a_slip = owner.members.iter().any(|it| spelling::is_a_slip(name, it));
    (owner.closure > Closure::Open || is_a_slip).then(|| {
        reading.hold(
            named(file, name),
            if holder.is_some() { "member" } else { "declaration" },
            &Owner { closure: Closure::Closed, ..owner },
        )
    })
}

/// The word that a Go comment opens with in place of the name below it, and that name.
fn former_name<'t>(language: Language, comment: &Comment<'t>) -> Option<(&'t str, &'t str)> {
    (language == Language::Go).then_some(())?;
    let declared = glance::declaration(comment.header.lines().next()?)?.name;
    let mut words = comment.lines.first()?.split_whitespace();
    let (first, verb) =
        (words.next().filter(|it| it.chars().all(char::is_alphanumeric))?, words.next()?);
    let parts = spelling::words(first);
    let is_akin = parts.len() > 1
        && parts
            .iter()
            .any(|it| spelling::words(declared).iter().any(|own| own.eq_ignore_ascii_case(it)));
    (is_akin && verb.ends_with('s') && !first.eq_ignore_ascii_case(declared))
        .then_some((first, declared))
}
