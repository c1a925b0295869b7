//! Environment variables that nothing reads.

use std::collections::{BTreeMap, BTreeSet};

use entailer_base::uri;
use entailer_base::vocabulary::Words;
use entailer_code::options::words;
use entailer_inventory::options::composed::{Doubt, may_be_made};
use entailer_inventory::options::environment::{Family, is_held, is_spelled_out};
use entailer_inventory::options::successor::{nearest, reworded};
use entailer_logic::Name;
use entailer_mentions::settings::entry::{Entry, Label, Layout, Spelling};

use super::{Having, is_current};
use crate::project;
use crate::settings::Reading;

const READS_VARIABLE: Having = Having { predicate: "ReadsVariable", verb: "reads the variable" };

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

/// On one page, which is searched again for each.
const MOST_SUSPECTS: usize = 1000;

/// In a list of which none is read.
const MOST_UNREAD: usize = 3;

/// How many variables of a list the code spells out, and how many it does not.
#[derive(Clone, Copy, Default)]
struct Company {
    read: usize,
    unread: usize,
}

impl Company {
    fn has_one_odd(self) -> bool {
        self.unread == 1 && self.read >= 3
    }
}

/// A variable that the code does not spell out.
struct Suspect<'e> {
    entry: &'e Entry,
    label: &'e Label,
    company: Company,
}

/// `uses` are the variables that samples set, and say nothing more of.
pub(in crate::settings) fn read(reading: &mut Reading, entries: &[Entry], uses: &[Entry]) {
    let is_variable = |label: &&Label| label.spelling == Spelling::Variable;
    let (current, past): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| is_current(entry));
    let hedged: BTreeSet<_> = past.iter().flat_map(|it| &it.labels).map(|it| &it.key).collect();
    let is_hedged = |used: &Entry| hedged.contains(&used.labels[0].key);
    let named: Vec<_> = (current.into_iter().chain(uses.iter().filter(|it| !is_hedged(it))))
        .flat_map(|entry| entry.labels.iter().filter(is_variable).map(move |it| (entry, it)))
        .collect();
    let mut is_read = BTreeMap::new();
    let mut groups = BTreeMap::<_, Company>::new();
    for (entry, label) in &named {
        let is_read = *is_read.entry(&label.text).or_insert_with(|| {
            reading.product().ask(label.text.clone(), |it, name| is_spelled_out(it, name))
        });
        let company = groups.entry((entry.layout, entry.group)).or_default();
        *if is_read { &mut company.read } else { &mut company.unread } += 1;
    }
    let mut allowance = 0..MOST_SUSPECTS;
    for (entry, label) in named.into_iter().filter(|(_, label)| label.is_distinctive()) {
        if !is_read[&label.text] {
            if allowance.next().is_none() {
                continue;
            }
            let company = groups[&(entry.layout, entry.group)];
            Suspect { entry, label, company }.judge(reading, &is_read);
        } else if entry.defines() {
            READS_VARIABLE.claim(reading, label);
        }
    }
}

impl Suspect<'_> {
    /// `listed` has each variable of the page.
    fn judge(&self, reading: &mut Reading, listed: &BTreeMap<&Name, bool>) {
        let Self { entry, label, company } = *self;
        let name = &*label.text;
        let prefix = name.split_inclusive('_').next().unwrap_or(name);
        let first = prefix.trim_end_matches('_').to_lowercase();
        let is_the_odd_one = company.has_one_odd();
        let stands_out = is_the_odd_one || entry.defines() || entry.mentions_any(&["env"]);
        let (is_prefix, may_be_short) =
            (reading.package.is_prefix(&first), reading.package.may_be_shortened_to(&first));
        // What follows searches the source files, so it is only for a name that might count.
        if !(stands_out || is_prefix || may_be_short) {
            return;
        }
        let is_foreign = FOREIGN.has(&first) && !opens_with_the_package(reading, name)
            || is_of_a_host(reading, name, &first);
        let may_be_taken = CONTESTED.has(&first) && is_the_odd_one && entry.defines();
        if is_foreign && !may_be_taken
            || reading.product().ask(label.text.clone(), |it, name| is_held(it, name))
        {
            return;
        }
        let Family { names: family, is_chief } = Family::of(&mut reading.product(), prefix);
        let is_own = is_prefix || is_chief && may_be_short;
        if !(stands_out || is_own) {
            return;
        }
        let page = reading.file.text;
        let unlisted = family.iter().filter(|it| !entry.defines() || !listed.contains_key(it));
        let nearest =
            nearest(name, unlisted.cloned()).filter(|_| is_own || entry.defines()).or_else(|| {
                // Of two words, the first is only the family's.
                let is_telling = name.matches('_').count() > 1 || self.is_called_a_variable();
                reworded(name, family.iter().filter(|_| is_telling).cloned(), page)
            });
        let Company { read, unread } = company;
        let is_anchored = match entry.layout {
            // "Their names start with `APP_DB`."
            Layout::Mention if family.iter().any(|it| it.starts_with(&format!("{name}_"))) => false,
            _ if is_foreign && family.len() < LEAST_TO_OWN => false,
            _ if is_readers_own(reading, entry, name, is_own && nearest.is_some()) => false,
            // A list of which hardly any is read here is read by a dependency.
            _ if entry.defines() && unread > MOST_UNREAD + 2 * read => false,
            // A sample may set one for the reader's own configuration to read.
            Layout::Use if family.len() < 3 => nearest.is_some(),
            _ if is_own && !family.is_empty() || nearest.is_some() => true,
            _ if is_the_odd_one && has_successor(name, &family, page) => true,
            // An environment file also serves the tools around the product.
            Layout::Mention | Layout::Use | Layout::Assignment => false,
            // Error codes and message types are listed and spelled like variables.
            _ if family.is_empty() && !speaks_of_the_environment(page) => false,
            _ => read >= 2 * unread || read >= unread && !family.is_empty(),
        };
        let kin = || listed.iter().filter(|(other, _)| other.starts_with(prefix));
        let is_alone = kin().filter(|(_, is_read)| !**is_read).nth(1).is_none();
        let doubt = match () {
            _ if is_the_odd_one => Doubt::OddOneOut,
            _ if is_alone && (nearest.is_some() || kin().count() > 3) => Doubt::KinAreSpelledOut,
            _ => Doubt::None,
        };
        let subject = (label.text.clone(), doubt);
        if is_anchored
            && !reading.product().ask(subject, |it, (name, doubt)| may_be_made(it, name, *doubt))
        {
            READS_VARIABLE.refute(reading, label, nearest);
        }
    }

    fn is_called_a_variable(&self) -> bool {
        let name = self.label.text.to_lowercase();
        let kinds = ["environment variable", "env variable", "env var"];
        let sentence = self.entry.sentence.replace('`', "");
        kinds.iter().any(|kind| {
            sentence.contains(&format!("{name} {kind}"))
                || sentence.contains(&format!("{kind} {name}"))
        })
    }
}

/// A plugin has its host in its own name, and its docs have the host's variables.
fn is_of_a_host(reading: &mut Reading, name: &str, prefix: &str) -> bool {
    let own = reading.package.names.first().map(|it| words(it)).unwrap_or_default();
    own.iter().any(|word| word == prefix)
        && !words(name).starts_with(&own)
        && project::builds_on(&reading.package.folder, prefix, reading.inquiry)
}

/// As `REDIS_PROXY_PORT` does for `redis-proxy`.
fn opens_with_the_package(reading: &Reading, name: &str) -> bool {
    let all = words(name);
    reading
        .package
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

/// `APP_KEY_N` and `APP_OPTION_NAME` stand for many.
fn is_a_pattern(name: &str) -> bool {
    #[rustfmt::skip]
    const GAPS: &[&str] = &[
        "N", "X", "XXX", "XXXX", "XYZ", "FOO", "SOME", "VAR", "VARIABLE", "OPTION", "SETTING", "SECTION",
    ];
    name.split('_').skip(1).any(|word| GAPS.contains(&word) || word.parse::<u8>().is_ok())
}

/// A placeholder, a secret of the reader's, or a variable that only the page's own commands use.
/// A near miss of the package's own is a variable whether or not the text calls it one.
fn is_readers_own(reading: &Reading, entry: &Entry, name: &str, is_a_near_miss: bool) -> bool {
    let page = reading.file.text;
    let expands = |before: &str| {
        // `[$NAME]` is how help gives the variable of a flag.
        let is_help = before.ends_with("[$") || before.ends_with(" ($");
        !is_help
            && ["$", "${", "%", "{ env.", "Env.", "Envs.", "secrets."]
                .iter()
                .any(|it| before.ends_with(it))
    };
    let is_expanded = || page.match_indices(name).any(|(at, _)| expands(&page[..at]));
    let is_variable = || is_a_near_miss || entry.mentions_any(&["variable", "env", "set"]);
    let is_secret =
        || !entry.description.is_empty() && (entry.mentions_any(&["secret"]) || !is_variable());
    let is_an_argument = || {
        let usages = [("<", ">"), ("<*", "*>"), (" [", "]"), (" ", " [")];
        usages.iter().any(|(before, after)| page.contains(&format!("{before}{name}{after}")))
    };
    is_an_argument() && !entry.mentions_any(&["variable", "env"])
        || is_a_pattern(name)
        || !entry.defines() && (is_secret() || is_expanded())
}
