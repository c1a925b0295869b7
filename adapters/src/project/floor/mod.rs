//! The oldest runtime or compiler that a package runs on.
//!
//! "Python 3.9+" promises that 3.9 will do, so it bounds the floor from above. Only what is called
//! the minimum also bounds it from below.

mod phrase;

use entailer_report::Check;
use std::ops::Range;

use entailer_base::uri;
use entailer_document::Passage;
use entailer_inventory::manifest::{Cited, Ecosystem, Package};
pub(super) use entailer_inventory::version::Version;
use entailer_logic::{Comparison, Document, Formula, Statement, Term};
use entailer_mentions::tokens::Tokens;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::role::Role;

use self::phrase::Mention;
use crate::reading::context::{has_word, is_narrowing};
use crate::reading::subject::Subject;
use crate::reading::{Reading, Sentence, Spot};
use crate::reading::{Topic, has_any};
use entailer_mentions::tokens::words;

pub(super) const TOPIC: Topic = Topic::new(Check::WrongVersion, names_a_runtime, read);

fn names_a_runtime(text: &str) -> bool {
    has_any(
        text,
        &["python", "node", "rust", "msrv", "java", "jdk", ".net", "ruby", "php", "cmake"],
    ) || text.contains("1.") && text.contains("go")
}

fn floor(ecosystem: Ecosystem, comparison: Comparison, version: &Version) -> Formula {
    let runtime = Term::constant(ecosystem.runtime().to_lowercase());
    Formula::compare(comparison, Term::Apply("floor".into(), vec![runtime]), version.term())
}

fn declared(package: &Package, Cited { value, quote }: &Cited<Version>) -> Statement {
    let gist = format!("requires {} {value}", package.ecosystem.runtime());
    quote
        .states(floor(package.ecosystem, Comparison::Equal, value), gist)
        .in_scope(package.folder())
}

pub(super) fn declare(package: &Package, inquiry: &mut Inquiry, into: &mut Document) {
    into.statements.extend(
        package
            .floor(inquiry)
            .map(|cited| declared(package, &cited).marked_as(Check::WrongVersion)),
    );
}

fn read(reading: &mut Reading) {
    if is_about_another_package(reading) {
        return;
    }
    for (spot, text) in reading.badges(names_a_runtime) {
        let words = words(&text);
        for mention in phrase::mentions(&words, reading).iter().filter(|it| it.head.is_empty()) {
            claim(reading, &spot, mention, None);
        }
    }
    let passages = reading.passages;
    let matters = |passage: &Passage| {
        let label =
            || passages.lead_ins(passage).pop().or_else(|| passages.headings(passage).pop());
        let names_one = |text: &str| names_a_runtime(&format!("{} 1.", text.to_lowercase()));
        // An entry in a table of contents only repeats a title.
        let is_an_entry = |(text, _): &(Range<usize>, String)| text.len() == passage.text.len();
        passage.text.contains(|c: char| c.is_ascii_digit())
            && !passage.links.iter().filter(|(_, to)| to.starts_with('#')).any(is_an_entry)
            && (names_one(&passage.text) || label().is_some_and(names_one))
    };
    for sentence in reading.sentences(matters) {
        if !is_in_a_matrix(reading, &sentence)
            && !is_of_a_measurement(reading, &sentence)
            && !read_sentence(reading, &sentence, "")
            && let Some(label) = label(reading, &sentence)
        {
            read_sentence(reading, &sentence, &label);
        }
    }
}

/// A page `board.md` that says to run `npx board` gives the needs of that package.
fn is_about_another_package(reading: &mut Reading) -> bool {
    let stem = uri::split_extension(uri::split(reading.file.uri).1).0.to_lowercase();
    let runs_it = |runner: &&str| reading.lower.contains(&format!("{runner} {stem}"));
    ["npx", "bunx", "uvx", "pipx run"].iter().any(runs_it) && !reading.project.is_called(&stem)
}

/// The version that some figures were taken with is no promise.
fn is_of_a_measurement(reading: &Reading, sentence: &Sentence) -> bool {
    let mut titles = reading.sections(sentence.passage.heading);
    titles.any(|title| has_word(title, &["benchmark", "performance", "measure"]))
}

/// A table with a column of several versions of one runtime is about releases, targets or platforms.
fn is_in_a_matrix(reading: &Reading, sentence: &Sentence) -> bool {
    let first_word = |at: usize| reading.passages.all[at].text.split(' ').next();
    reading.passages.tables.iter().any(|table| {
        let column = |row: &Vec<_>| row.iter().position(|&cell| cell == Some(sentence.index));
        let Some(column) = table.rows.iter().find_map(column) else { return false };
        let is_a_runtime = |header: &String| {
            header.split(|c: char| !c.is_alphabetic()).any(|it| phrase::runtime_named(it).is_some())
        };
        let mut others = table.rows.iter().filter_map(|row| *row.get(column)?);
        let own = first_word(sentence.index).filter(|it| it.starts_with(char::is_alphabetic));
        table.rows.len() > 1 && table.headers.iter().any(is_a_runtime)
            || others.any(|at| at != sentence.index && own.is_some() && first_word(at) == own)
    })
}

/// What a bare version stands under, as in "| Python | 3.9 |" or a section called "MSRV".
fn label(reading: &Reading, sentence: &Sentence) -> Option<String> {
    let Reading { passages, .. } = reading;
    let lead_in = passages.lead_ins(sentence.passage).pop();
    let label = lead_in.or_else(|| passages.headings(sentence.passage).pop())?;
    let header = passages.header_of(sentence.passage).unwrap_or_default();
    (label.len() < 60).then(|| format!("{header} {label}: "))
}

/// Says whether the sentence names a version of a runtime.
fn read_sentence(reading: &mut Reading, sentence: &Sentence, label: &str) -> bool {
    // Versions are as often in code spans as not.
    let text = format!("{label}{}", sentence.text()).replace('`', " ");
    let words = words(&text);
    let mentions = phrase::mentions(&words, reading);
    for mention in &mentions {
        let Some(start) = mention.range.start.checked_sub(label.len()) else { continue };
        let start = sentence.range.start + start;
        // No part of a package runs on less than the package does, but one may need more.
        let is_ours = if mention.is_minimum {
            Reading::speaks_of_the_package
        } else {
            Reading::speaks_of_a_part
        };
        // "Loom 2.9 to 2.11: Java 7"
        let is_of_a_release =
            mention.head.array_windows().any(|[name, next]| {
                reading.project.is_called(name.text) && uri::is_version(next.text)
            }) || mention.head.iter().filter(|it| uri::is_version(it.text)).count() > 1;
        if mention.is_asserted
            && !is_of_a_release
            && (is_ours(reading, sentence, mention.head)
                || is_a_house_rule(reading, sentence, mention))
        {
            let spot = sentence.spot(start..start + mention.range.len());
            claim(reading, &spot, mention, sentence.passage.heading);
        }
    }
    !mentions.is_empty()
}

/// Wherever the instructions at the top of a package say "Python 3.9+", they mean its code.
fn is_a_house_rule(reading: &mut Reading, sentence: &Sentence, mention: &Mention) -> bool {
    reading.file.standing.role == Role::Instructions
        && (reading.is_at_the_front()
            || reading.folder().starts_with('.') && !reading.folder().contains('/'))
        && mention.is_open
        && !mention.is_minimum
        && !reading.sections(sentence.passage.heading).any(is_narrowing)
        && !reading.passages.lead_ins(sentence.passage).into_iter().any(is_narrowing)
        && (reading.subject(mention.head).0 != Subject::Other || mention.head.has(&["code"]))
}

fn claim(reading: &mut Reading, spot: &Spot, mention: &Mention, heading: Option<usize>) {
    let Mention { ecosystem, ref version, mut is_minimum, .. } = *mention;
    let around = Package::around(reading.file.uri, ecosystem, reading.inquiry);
    let mut answer = around.as_ref().and_then(|it| Some((it.clone(), it.floor(reading.inquiry)?)));
    // The root of a monorepo says what its contributors need, and its packages what users do.
    if let Some(root) = around.filter(|package| package.manifest.is_private)
        && (answer.is_none()
            || ecosystem != Ecosystem::Rust && !reading.addresses_contributors(heading))
        && let Some((member, is_principal)) = most_lenient_member(reading, &root)
    {
        answer = Some(member);
        is_minimum &= is_principal;
    }

    let (runtime, series) = (ecosystem.runtime(), version.clone().without_patch());
    let below = floor(ecosystem, Comparison::Less, &series.next());
    let mut statement = match is_minimum {
        true => {
            let formula = Formula::all([floor(ecosystem, Comparison::AtLeast, &series), below]);
            reading.claim(spot, formula, format!("calls {runtime} {version} the minimum"))
        }
        false => reading.claim(spot, below, format!("says that {runtime} {version} will do")),
    };
    let Some((package, cited)) = answer else {
        return reading.facts.document.statements.push(statement);
    };
    statement =
        statement.suggesting(format!("write {} here, or change {}", cited.value, cited.quote.uri));
    let [wrong, right] = [version, &cited.value].map(Version::to_string);
    statement = statement.replacing(reading.file.lines.edit(spot.range.clone(), &wrong, &right));
    reading.add(package.folder(), [statement, declared(&package, &cited)]);
}

/// The member that has the project's name, or else the one with the lowest floor. Where most
/// members have none, the few that do say nothing of the rest.
fn most_lenient_member(
    reading: &mut Reading,
    root: &Package,
) -> Option<((Package, Cited<Version>), bool)> {
    let mut members = Package::under(root.folder(), root.ecosystem, reading.inquiry);
    members.retain(|member| !member.manifest.is_private);
    let published = members.len();
    let ranked = members.into_iter().filter_map(|member| {
        let is_principal = member.names().any(|name| reading.project.is_called(name));
        let floor = member.floor(reading.inquiry)?;
        Some(((member, floor), is_principal))
    });
    let ranked = Vec::from_iter(ranked);
    let are_most = 2 * ranked.len() >= published;
    let speakers = ranked.into_iter().filter(|(_, is_principal)| are_most || *is_principal);
    speakers.min_by_key(|((_, floor), is_principal)| (!is_principal, floor.value.clone()))
}
