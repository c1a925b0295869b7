//! Reference pages: what a heading, a list or a table says that a type or a function has.
//!
//! No import ties such a name to its owner. Its company does: the owner has most of its neighbours.

use std::collections::BTreeMap;
use std::ops::Range;

use entailer_base::spelling;
use entailer_code::symbol::is_word_character;
use entailer_document::{Part, Passage};
use entailer_facts::mention::Kind;
use entailer_inventory::symbols::presence;
use entailer_mentions::identifiers::is_compound;

use entailer_inventory::owner::{Closure, Owner};
use entailer_inventory::quote::atom;
use entailer_inventory::shapes::{self, View};
use entailer_inventory::symbols::typing::{Callee, Meaning, Typer};
use entailer_logic::{Content, Grade, Statement};
use entailer_mentions::settings::entry::{Aspect, Entry, Label, Layout, Spelling};
use entailer_report::Check;

use super::Named;
use super::symbols::is_capitalised;
use crate::reading::{Reading, Spot, Topic};

pub(super) const TOPIC: Topic =
    Topic::new(Check::WrongRequirement, |text| text.contains(['`', '|', '*', '-']), read).also(&[
        Check::DeadSymbol,
        Check::DeadKey,
        Check::WrongDefault,
    ]);

/// So many names of a list must be an owner's, for the list to be of that owner.
const LEAST_FOUND: usize = 3;

/// What opens a heading or an item, or stands alone in a lead-in: `Client.get(url, timeout=5)`.
struct Subject<'a> {
    holder: Option<&'a str>,
    name: &'a str,
    bytes: Range<usize>,
    is_called: bool,
    keywords: Vec<(&'a str, Range<usize>)>,
}

fn read(reading: &mut Reading) {
    if reading.record().is_none() {
        members(reading);
        lists(reading);
        bare_types(reading);
    }
}

impl<'a> Subject<'a> {
    fn of(passage: &'a Passage) -> Option<Self> {
        let range = match &passage.code[..] {
            [] if passage.section() != passage.heading => 0..passage.text.len(),
            all => all.first()?.clone(),
        };
        let text = passage.text[range]
            .trim_start_matches("new ")
            .trim_start_matches("Class: ")
            .trim_start_matches("class ");
        let (path, rest) = text.split_at(
            text.find(|c| !is_word_character(c) && !".#:".contains(c)).unwrap_or(text.len()),
        );
        (rest.is_empty() || rest.starts_with('(')).then_some(())?;
        let placed = |word: &'a str| {
            let start = word.as_ptr().addr() - passage.text.as_ptr().addr();
            passage.source(start..start + word.len())
        };
        let mut names = path.rsplit(['.', '#', ':']).filter(|it| !it.is_empty());
        let (name, holder) = (names.next()?, names.next());
        let arguments =
            rest.get(1..).and_then(|it| it.split([')', '[', '{', '(']).next()).unwrap_or_default();
        let keywords = arguments
            .split(',')
            .filter_map(|it| Some(it.split_once('=')?.0.split(':').next()?.trim()));
        let keywords = keywords
            .filter(|it| !it.is_empty() && it.chars().all(is_word_character))
            .map(|it| (it, placed(it)))
            .collect();
        names.next().is_none().then(|| Self {
            holder,
            name,
            bytes: placed(name),
            is_called: !rest.is_empty(),
            keywords,
        })
    }

    fn meaning(&self, typer: &mut Typer) -> Meaning {
        match self.holder {
            Some(holder) => {
                let holder = instance_called(typer, holder);
                typer.value_of(&holder, self.name)
            }
            None if self.name.starts_with(char::is_uppercase) => typer.type_called(self.name, None),
            None if self.is_called => typer.function_called(self.name),
            None => Meaning::unknown(),
        }
    }
}

/// A page calls a `MockAgent` by that name, or `mockAgent`.
fn instance_called(typer: &mut Typer, name: &str) -> Meaning {
    typer.type_called(&spelling::in_the_style_of("TypeName", name), None).instance()
}

/// Headings and items such as `logger.flush()`, by what stands before the dot.
fn members(reading: &mut Reading) {
    let opens = |it: &&Passage| {
        it.section() != it.heading || it.code.first().is_some_and(|code| code.start <= 1)
    };
    let mut holders = BTreeMap::<_, Vec<Subject>>::new();
    for subject in reading.passages.with_titles().filter(opens).filter_map(Subject::of) {
        holders.entry(subject.holder).or_default().push(subject);
    }
    let (mut typer, mut claims) =
        (Typer::new(reading.file.uri, Vec::new(), reading.inquiry), Vec::new());
    for subject in holders.values().flatten().filter(|it| !it.keywords.is_empty()) {
        let meaning = subject.meaning(&mut typer);
        // Only where keywords exist is the name of a parameter more than a label.
        let Some(Callee { owner, .. }) =
            typer.callee(&meaning).filter(|it| !it.owner.members.is_empty())
        else {
            continue;
        };
        let owner = Owner { closure: owner.closure.local_if(subject.holder.is_none()), ..owner };
        claims.extend(subject.keywords.iter().map(|(name, bytes)| {
            (Named::new(Kind::Member, *name, bytes.clone()), "parameter", owner.clone())
        }));
    }
    for (holder, subjects) in holders.iter().filter(|it| it.1.len() > LEAST_FOUND) {
        let Some(of) = holder.map(|it| instance_called(&mut typer, it)) else { continue };
        let lacking = Vec::from_iter(subjects.iter().filter(|it| !typer.has(&of, it.name)));
        for subject in lacking.iter().filter(|_| is_mostly_found(subjects.len(), lacking.len())) {
            let owner = typer
                .owner(&of, subject.name)
                .map(|it| Owner { closure: it.closure.local_if(true), ..it });
            claims.extend(owner.map(|it| {
                (Named::new(Kind::Member, subject.name, subject.bytes.clone()), "member", it)
            }));
        }
    }
    claims.into_iter().for_each(|(named, noun, owner)| reading.hold_anew(named, noun, &owner));
}

/// Items that are nothing but the name of a type, as in a drawing of a hierarchy.
fn bare_types(reading: &mut Reading) {
    let is_bare = |it: &&Passage| {
        matches!(it.part, Part::Item { .. })
            && it.code.is_empty()
            && it.text.chars().all(char::is_alphanumeric)
            && is_capitalised(&it.text)
            && is_compound(&it.text)
    };
    let items = Vec::from_iter(reading.passages.all.iter().filter(is_bare));
    for items in
        items.chunk_by(|one, next| one.heading == next.heading).filter(|it| it.len() > LEAST_FOUND)
    {
        let (found, lacking): (Vec<&Passage>, _) = items
            .iter()
            .partition(|it| !presence::declarers_of_type(reading.inquiry, &it.text).is_empty());
        let Some(last) = found.last().filter(|_| is_mostly_found(items.len(), lacking.len()))
        else {
            continue;
        };
        let name = presence::declarers_of_type(reading.inquiry, &last.text).swap_remove(0);
        let owner = Owner {
            name,
            members: found.iter().map(|it| (&it.text).into()).collect(),
            closure: Closure::Local,
            place: None,
        };
        for item in lacking {
            reading.hold_anew(
                Named::new(Kind::Member, &item.text, item.source(0..item.text.len())),
                "type",
                &owner,
            );
        }
    }
}

fn is_mostly_found(all: usize, lacking: usize) -> bool {
    all - lacking >= LEAST_FOUND.max(3 * lacking)
}

fn lists<'a>(reading: &mut Reading<'a, '_>) {
    let mut lists = BTreeMap::<_, Vec<(&Entry, &Label)>>::new();
    for entry in reading.page.entries().iter().filter(|it| it.layout <= Layout::Item) {
        let label =
            entry.labels.iter().find(|it| it.spelling == Spelling::Key && !it.text.contains('.'));
        lists.entry((entry.layout, entry.group)).or_default().extend(label.map(|it| (entry, it)));
    }
    for list in lists.values().filter(|it| it.len() > 1) {
        let names = Vec::from_iter(list.iter().map(|it| &*it.1.text));
        let has = |owner: &Owner, name: &str| {
            owner.members.iter().any(|it| spelling::folded(it) == spelling::folded(name))
        };
        let lacking = |owner: &Owner| names.iter().filter(|it| !has(owner, it)).count();
        let (mut owners, callee) = owners_above(reading, list[0].1.range.start, list[0].0.layout);
        if let Some(callee) = callee.filter(|it| 2 * lacking(&it.owner) < names.len()) {
            list.iter().for_each(|(entry, label)| _ = requirement(reading, &callee, entry, label));
        }
        owners.retain(|it| 2 * lacking(it) < names.len());
        // Only a name that the code lacks altogether could be held against a mere likeness.
        if owners.is_empty()
            && names.len() > LEAST_FOUND + 1
            && !names.iter().all(|it| reading.inquiry.may_be_held(it))
        {
            let product = &mut reading.product();
            let tables = shapes::tables_with(product, &names)
                .into_iter()
                .filter_map(|it| View::of(product, &[it]).table(""));
            let is_spelt_alike =
                |it: &Owner| names.iter().filter(|name| it.has(name)).count() >= LEAST_FOUND;
            owners.extend(
                tables
                    .filter(|it| is_mostly_found(names.len(), lacking(it)) && is_spelt_alike(it))
                    .map(|it| Owner { closure: it.closure.local_if(true), ..it }),
            );
        }
        let Some(owner) = owners.into_iter().min_by_key(lacking) else { continue };
        for (_, label) in list.iter().filter(|it| !has(&owner, &it.1.text)) {
            reading.hold_anew(
                Named::new(Kind::Member, label.text.clone(), label.range.clone()),
                "option",
                &owner,
            );
        }
    }
}

/// What the nearest lead-in or heading that names code may have listed below it.
fn owners_above(reading: &mut Reading, at: usize, layout: Layout) -> (Vec<Owner>, Option<Callee>) {
    let passages = reading.passages;
    let before = passages
        .all
        .partition_point(|it| it.start() <= at)
        .checked_sub(1)
        .map(|it| &passages.all[it]);
    let lead_in = before
        .and_then(|it| it.lead_in)
        .filter(|_| layout != Layout::Heading)
        .map(|it| &passages.all[it]);
    let titles = passages
        .lineage(passages.heading_at(at))
        .skip((layout == Layout::Heading).into())
        .take(2)
        .map(|it| &it.title);
    let mut typer = Typer::new(reading.file.uri, Vec::new(), reading.inquiry);
    let mut meanings =
        lead_in.into_iter().chain(titles).filter_map(Subject::of).map(|it| it.meaning(&mut typer));
    let Some(meaning) = meanings.find(|it| !it.things.is_empty()) else {
        return (Vec::new(), None);
    };
    let callee = typer.callee(&meaning);
    let mut owners = Vec::from_iter(typer.owner(&meaning.instance(), ""));
    if let Some(callee) = &callee {
        for at in 0..callee.signature().map_or(0, |it| it.parameters.len()) {
            let (declared, written) = typer.parameter(callee, at);
            owners.extend(written.or_else(|| typer.owner(&declared, "")));
        }
    }
    // A list may go on with what is inherited, or passed along.
    owners.iter_mut().for_each(|it| it.closure = it.closure.local_if(true));
    owners.splice(..0, callee.as_ref().map(|it| it.owner.clone()));
    (owners, callee)
}

/// A parameter that must be given is neither optional nor has a default.
fn requirement(reading: &mut Reading, callee: &Callee, entry: &Entry, label: &Label) -> Option<()> {
    callee.signature()?.by_keyword().find(|it| it.name == label.text && it.is_required)?;
    let said = entry.says.iter().find(|it| {
        it.condition.is_none() && matches!(it.aspect, Aspect::Required(false) | Aspect::Default(_))
    })?;
    let (owner, (uri, span)) = (&callee.owner.name, callee.owner.place.clone()?);
    let needs = atom("Needs", &[owner, &label.text]);
    let spot = Spot { range: said.range.clone(), text: &said.text };
    let claim =
        reading.claim(&spot, needs.clone().negated(), format!("`{}` may be left out", label.text));
    let gist = format!("`{owner}` needs `{}`", label.text);
    let answer = Statement::new(Content::Fact(needs), &*gist, Some(span), Grade::Stated)
        .stated_in(uri)
        .saying(gist);
    reading.add(&reading.file.standing.scope.clone(), [claim, answer]);
    Some(())
}
