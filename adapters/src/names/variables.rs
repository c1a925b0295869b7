//! The environment variables that a page or an environment example names.

use std::collections::{BTreeMap, BTreeSet};

use entailer_base::vocabulary::Words;
use entailer_base::{spelling, uri};
use entailer_code::options::words;
use entailer_facts::mention::{Absence, Class, Force, Kind, Lookup, Sign};
use entailer_inventory::options::composed::{Doubt, may_be_made};
use entailer_inventory::options::environment::{Family, is_held, is_spelled_out};
use entailer_inventory::quote::atom;
use entailer_logic::Name;
use entailer_mentions::cues;
use entailer_mentions::settings::entry::{Entry, Label, Layout, Spelling};
use entailer_report::Check;

use super::{Named, Reason, claim, near, note_stand_in, unknown};
use crate::reading::{Reading, Topic};
use entailer_inventory::options::composed;

pub(crate) const TOPIC: Topic = Topic::new(Check::DeadVariable, |text| text.contains('_'), read);

/// Variables that start like this are read by libraries, runtimes and platforms.
static FOREIGN: Words = Words::new(
    "aws azure google gcp gcloud github gh gitlab ci docker compose kubernetes k8s otel openai \
     anthropic hf huggingface langchain langsmith sentry dd datadog http https no all ssl node npm \
     next nextauth auth vercel python pip uv conda rust cargo rustup go cgo java xdg lc ld git ssh \
     pg postgres mysql mongo redis django flask rails cuda nvidia grpc requests curl force tf my \
     your example sls gdal",
);

/// Of those, the ones that a product may well have taken for its own.
static CONTESTED: Words = Words::new("ld lc dd tf pg postgres mysql mongo redis");

/// With so many variables of such a prefix in its code, it has.
const LEAST_TO_OWN: usize = 8;

/// How many variables of a list the code spells out, and how many it does not.
#[derive(Clone, Copy, Default)]
struct Company {
    number: u32,
    read: usize,
    unread: usize,
}

/// A variable that the code does not spell out.
#[derive(Clone, Copy)]
struct Unread<'e> {
    entry: &'e Entry,
    label: &'e Label,
    /// It is the only such one of its list.
    is_odd: bool,
    /// Whether the code spells out each variable of the page.
    listed: &'e BTreeMap<&'e Name, bool>,
}

fn read(reading: &mut Reading) {
    if uri::is_document(reading.file.uri) && !reading.has_names {
        return;
    }
    let entries = reading.page.entries().iter().chain(reading.page.names_in_passing());
    let all = entries.flat_map(|entry| {
        entry
            .labels
            .iter()
            .filter(|it| it.spelling == Spelling::Variable)
            .map(move |it| (entry, it))
    });
    let named = |label: &Label| Named::new(Kind::Variable, label.text.clone(), label.range.clone());
    let all = Vec::from_iter(all.filter(|(_, label)| !reading.waives(&named(label))));
    let (mut listed, mut lists) = (BTreeMap::new(), BTreeMap::<_, Company>::new());
    for (entry, label) in &all {
        let ask = || reading.product().ask(label.text.clone(), |it, name| is_spelled_out(it, name));
        let number = lists.len() as u32;
        let company = lists
            .entry((entry.layout, entry.group))
            .or_insert(Company { number, ..Company::default() });
        *if *listed.entry(&label.text).or_insert_with(ask) {
            &mut company.read
        } else {
            &mut company.unread
        } += 1;
    }
    // Error codes and message types are listed and spelled like variables.
    let is_of_the_environment = speaks_of_the_environment(reading.file.text);
    for (entry, label) in all {
        let Company { number, read, unread } = lists[&(entry.layout, entry.group)];
        let unread = Unread { entry, label, is_odd: unread == 1 && read >= 3, listed: &listed };
        // An environment file also serves the tools around the product.
        let mut is_listed =
            entry.defines() && entry.layout != Layout::Assignment && is_of_the_environment;
        let lookup = if listed[&label.text] {
            Lookup::Found
        } else {
            unread.look_up(reading, &named(label), &mut is_listed)
        };
        let is_listed = is_listed || lookup == Lookup::Found;
        reading.report(named(label), lookup).list = is_listed.then_some(number);
    }
}

impl Unread<'_> {
    /// Sets `is_listed` if its list is evidently one of the product's variables.
    fn look_up(&self, reading: &mut Reading, named: &Named, is_listed: &mut bool) -> Lookup {
        let (Self { entry, label, is_odd, .. }, name) = (*self, &*named.name);
        let prefix = name.split_inclusive('_').next().unwrap_or(name);
        let first = prefix.trim_end_matches('_').to_lowercase();
        let stands_out = is_odd || entry.defines() || entry.mentions_any(&["env"]);
        let (is_prefix, may_be_short) =
            (reading.project.is_prefix(&first), reading.project.may_be_shortened_to(&first));
        // What follows searches the source files.
        if !label.is_distinctive() || !(stands_out || is_prefix || may_be_short) {
            return unknown("nothing shows that it is a variable of this product");
        }
        let is_foreign = FOREIGN.has(&first) && !opens_with_the_project(reading, name)
            || is_of_a_host(reading, name, &first);
        let may_be_taken = CONTESTED.has(&first) && entry.defines();
        let is_taken = |Family { names, .. }| {
            // The code reads a shortening of it, of which the page does not know.
            let is_shortened = |it: &Name| {
                name.strip_prefix(&**it).is_some_and(|rest| !rest.contains('_'))
                    && !self.listed.contains_key(it)
            };
            may_be_taken && names.len() >= LEAST_TO_OWN || names.iter().any(is_shortened)
        };
        if is_foreign && !(is_odd && is_taken(Family::of(&mut reading.product(), prefix))) {
            return unknown("a library or a platform reads variables that start so");
        }
        if reading.product().ask(label.text.clone(), |it, name| is_held(it, name)) {
            return Lookup::Used;
        }
        reading.absence(
            named,
            format!("no source file reads the variable `{name}`"),
            |reading, absence| {
                self.add_cues(reading, absence);
                if absence.is_moot() {
                    return Ok(());
                }
                let Family { names: family, is_chief } = Family::of(&mut reading.product(), prefix);
                let is_own = is_prefix || is_chief && may_be_short;
                // A sample may set one for the reader's own configuration to read.
                let least = if entry.layout == Layout::Use { 3 } else { 1 };
                absence.owner = (is_own && family.len() >= least).then(|| prefix.into());
                *is_listed |=
                    entry.defines() && entry.layout != Layout::Assignment && !family.is_empty()
                        || is_odd && has_successor(name, &family, reading.file.text);
                if is_own || stands_out {
                    self.add_near(reading, absence, &family, if is_own { prefix } else { "" });
                }
                absence.claim =
                    claim(atom("ReadsVariable", &[name]), &reading.file.standing.scope, name);
                let is_in_doubt = absence.owner.is_some() || absence.near.is_some() || *is_listed;
                if is_in_doubt { self.check(reading, absence, &family, prefix) } else { Ok(()) }
            },
        )
    }

    fn add_cues(&self, reading: &Reading, absence: &mut Absence) {
        let (Self { entry, label, .. }, page) = (self, reading.file.text);
        let name = &*label.text;
        note_stand_in(absence, name);
        absence.sign(Sign::Marked, self.is_called_a_variable());
        if entry.defines() || entry.layout == Layout::Mention && entry.sentence == entry.description
        {
            absence.cues.extend(cues::in_text(&entry.description));
        }
        // `[$NAME]` is how help gives the variable of a flag.
        let expands = |before: &str| {
            !before.ends_with("[$")
                && !before.ends_with(" ($")
                && ["$", "${", "%", "{ env.", "Env.", "Envs.", "secrets."]
                    .iter()
                    .any(|it| before.ends_with(it))
        };
        let is_expanded = !entry.defines()
            && !self.is_called_a_variable()
            && page.match_indices(name).any(|(at, _)| expands(&page[..at]));
        absence.cue(
            Class::ReadersOwn,
            Force::Setting,
            "the page's own commands expand it",
            is_expanded,
        );
        let usages = [("<", ">"), ("<*", "*>"), (" [", "]"), (" ", " [")];
        let is_an_argument = !entry.mentions_any(&["variable", "env"])
            && usages.iter().any(|(open, close)| page.contains(&format!("{open}{name}{close}")));
        absence.cue(
            Class::Example,
            Force::Setting,
            "a usage line has it for an argument",
            is_an_argument,
        );
    }

    /// The names are compared without `common`, which all of the product's own start with.
    fn add_near(
        &self,
        reading: &Reading,
        absence: &mut Absence,
        family: &BTreeSet<Name>,
        common: &str,
    ) {
        let Label { text: name, range, .. } = self.label;
        let known = family.iter().map(|it| &it[common.len()..]);
        let like = spelling::closest(&name[common.len()..], known, |it| {
            reading.has_word(&format!("{common}{it}"))
        });
        absence.near = like.filter(|it| it.likeness < spelling::Likeness::Faint).map(|mut like| {
            like.name.insert_str(0, common);
            let edit = reading.file.lines.edit(range.clone(), name, &like.name);
            near(like, edit)
        });
    }

    /// Fails if it may be no one variable, or one whose name the code puts together.
    fn check(
        &self,
        reading: &mut Reading,
        absence: &Absence,
        family: &BTreeSet<Name>,
        prefix: &str,
    ) -> Result<(), Reason> {
        let (Self { entry, label, is_odd, listed }, name) = (*self, &*self.label.text);
        let is_a_gap = |word: &str| {
            matches!(word, "VAR" | "VARIABLE" | "OPTION" | "SETTING" | "SECTION")
                || word.parse::<u8>().is_ok()
        };
        let is_in_prose = !entry.defines() && !entry.description.is_empty();
        let is_a_variable = absence.owner.is_some() && absence.near.is_some()
            || entry.mentions_any(&["variable", "env", "set"]);
        let kin = || listed.iter().filter(|(other, _)| other.starts_with(prefix));
        let is_alone = kin().filter(|(_, is_read)| !**is_read).nth(1).is_none();
        let parted = kin()
            .filter(|(other, is_read)| {
                !**is_read && !composed::is_whole(&mut reading.product(), other)
            })
            .count();
        let doubt = match () {
            _ if kin().count() >= 10 * parted.max(1) => Doubt::KinAreWhole,
            _ if is_odd => Doubt::OddOneOut,
            _ if is_alone && (absence.near.is_some() || kin().count() > 3) => {
                Doubt::KinAreSpelledOut
            }
            _ => Doubt::None,
        };
        Err(match () {
            _ if name.split('_').skip(1).any(is_a_gap) => "it is a pattern for several names",
            _ if !entry.defines()
                && family.iter().any(|it| it.starts_with(&format!("{name}_"))) =>
            {
                "it is the start of several names"
            }
            _ if is_in_prose && (!is_a_variable || entry.mentions_any(&["secret"])) => {
                "it may be a constant or a secret"
            }
            _ if reading.product().ask((label.text.clone(), doubt), |it, (name, doubt)| {
                may_be_made(it, name, *doubt)
            }) =>
            {
                "the code puts such names together from parts"
            }
            _ => return Ok(()),
        })
    }

    fn is_called_a_variable(&self) -> bool {
        let name = self.label.text.to_lowercase();
        let kinds = ["environment variable", "env variable", "env var"];
        let sentence = self.entry.sentence.replace(['`', '$'], "");
        kinds.iter().any(|kind| {
            sentence.contains(&format!("{name} {kind}"))
                || sentence.contains(&format!("{kind} {name}"))
        })
    }
}

pub(super) fn is_a_platforms(name: &str) -> bool {
    name.split('_').next().is_some_and(|first| FOREIGN.has(&first.to_lowercase()))
}

/// A plugin has its host in its own name, and its docs have the host's variables.
fn is_of_a_host(reading: &mut Reading, name: &str, prefix: &str) -> bool {
    let own = reading.project.names.first().map(|it| words(it)).unwrap_or_default();
    own.iter().any(|word| word == prefix)
        && !words(name).starts_with(&own)
        && reading.project.builds_on(prefix, reading.inquiry)
}

/// As `REDIS_PROXY_PORT` does for `redis-proxy`.
fn opens_with_the_project(reading: &Reading, name: &str) -> bool {
    let all = words(name);
    reading
        .project
        .names
        .iter()
        .map(|it| words(it))
        .any(|it| !it.is_empty() && all.starts_with(&it))
}

fn speaks_of_the_environment(page: &str) -> bool {
    let mut words = page.split(|c: char| !c.is_alphabetic());
    words.any(|word| uri::is_one_of(word, &["env", "envs", "environment", "variable"]))
}

/// Whether the code reads one of the same length in its family, of which the page does not know.
fn has_successor(name: &str, family: &BTreeSet<Name>, page: &str) -> bool {
    let length = |name: &str| name.split('_').count();
    family.len() >= 3 && family.iter().any(|it| length(it) == length(name) && !page.contains(&**it))
}
