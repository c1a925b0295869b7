//! Environment variables that nothing reads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use entailer_code::options::{Kind, is_shouted, words};
use entailer_logic::Name;

use super::successor::{nearest, reworded};
use super::{Having, is_current};
use crate::settings::Reading;
use crate::settings::declared::Source;
use crate::settings::entry::{Entry, Label, Layout, Spelling};
use crate::settings::product::Product;
use crate::settings::vocabulary::Words;
use crate::uri;

const READS_VARIABLE: Having = Having { predicate: "ReadsVariable", verb: "reads the variable" };

/// Variables that start like this are read by libraries, runtimes and platforms.
static FOREIGN: Words = Words::new(
    "aws azure google gcp gcloud github gh gitlab ci docker compose kubernetes k8s otel openai \
     anthropic hf huggingface langchain langsmith sentry dd datadog http https no all ssl node npm \
     next nextauth auth vercel python pip uv conda rust cargo rustup go cgo java xdg lc ld git ssh \
     pg postgres mysql mongo redis django flask rails cuda nvidia grpc requests curl force tf my \
     your example",
);

/// Of those, the ones that a product may well have taken for its own.
static CONTESTED: Words = Words::new("ld lc dd tf pg postgres mysql mongo redis");

/// With so many variables of such a prefix in its code, it has.
const LEAST_TO_OWN: usize = 8;

/// With one of these, code finds variables by the names of fields.
#[rustfmt::skip]
const BY_REFLECTION: &[&str] = &[
    "BaseSettings", "AutomaticEnv", "DefaultEnvars", "auto_envvar_prefix", "envconfig", "envy",
];

/// On a line with one of these, a string is the start of names.
const PREFIXING: &[&str] = &["refix", "REFIX", "startswith", "startsWith", "starts_with"];

/// In a list of which none is read.
const MOST_UNREAD: usize = 3;

pub(in crate::settings) fn read(reading: &mut Reading, entries: &[Entry]) {
    let is_variable = |label: &&Label| label.spelling == Spelling::Variable;
    let current = entries.iter().filter(|entry| is_current(entry));
    let named: Vec<_> = current
        .flat_map(|entry| entry.labels.iter().filter(is_variable).map(move |it| (entry, it)))
        .collect();
    let mut is_read = BTreeMap::new();
    // For each list, how many of its variables are unread and how many read.
    let mut groups = BTreeMap::<_, [usize; 2]>::new();
    for (entry, label) in &named {
        let is_read = *is_read.entry(&label.text).or_insert_with(|| {
            reading.ask(label.text.clone(), |it, name| is_spelled_out(it, name))
        });
        groups.entry((entry.layout, entry.group)).or_default()[usize::from(is_read)] += 1;
    }
    let mut families = BTreeMap::new();
    for (entry, label) in named {
        let name = &*label.text;
        let prefix = name.split_inclusive('_').next().unwrap_or(name);
        let first = prefix.trim_end_matches('_').to_lowercase();
        let is_own = reading.package.is_prefix(&first);
        if is_read[&label.text] {
            if entry.defines() && label.is_distinctive() {
                READS_VARIABLE.claim(reading, label);
            }
            continue;
        }
        let [unread, read] = groups[&(entry.layout, entry.group)];
        let is_the_odd_one = unread == 1 && read >= 3;
        let is_foreign = FOREIGN.has(&first) && !opens_with_the_package(reading, name);
        let may_be_taken = CONTESTED.has(&first) && is_the_odd_one && entry.defines();
        if !label.is_distinctive()
            || is_foreign && !may_be_taken
            || !is_own && !is_the_odd_one && !entry.defines() && !entry.mentions_any(&["env"])
            || reading.ask(label.text.clone(), |it, name| is_held(it, name))
        {
            continue;
        }
        let family: &BTreeSet<Name> = families
            .entry(prefix)
            .or_insert_with(|| reading.ask(Name::from(prefix), |it, prefix| family(it, prefix)));
        let unlisted = family.iter().filter(|it| !entry.defines() || !is_read.contains_key(it));
        let nearest =
            nearest(name, unlisted.cloned()).filter(|_| is_own || entry.defines()).or_else(|| {
                // Of two words, the first is only the family's.
                let family = family.iter().filter(|_| name.matches('_').count() > 1);
                reworded(name, family.cloned(), reading.file.text)
            });
        let is_anchored = match entry.layout {
            _ if is_foreign && family.len() < LEAST_TO_OWN => false,
            _ if is_readers_own(reading, entry, name, is_own && nearest.is_some()) => false,
            // A list of which hardly any is read here is read by a dependency.
            _ if entry.defines() && unread > MOST_UNREAD + 2 * read => false,
            _ if is_own && !family.is_empty() || nearest.is_some() => true,
            _ if is_the_odd_one && has_successor(name, family, reading.file.text) => true,
            // An environment file also serves the tools around the product.
            Layout::Mention | Layout::Assignment => false,
            // Error codes and message types are listed and spelled like variables.
            _ if family.is_empty() && !speaks_of_the_environment(reading.file.text) => false,
            _ => read >= 2 * unread || read >= unread && !family.is_empty(),
        };
        let may_be_made = |product: &mut Product, (name, is_the_odd_one): &(Name, bool)| {
            is_composed(product, name, *is_the_odd_one)
                || is_reflected(product, name, *is_the_odd_one)
        };
        if is_anchored && !reading.ask((label.text.clone(), is_the_odd_one), may_be_made) {
            READS_VARIABLE.refute(reading, label, nearest);
        }
    }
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

/// A placeholder, a secret of the reader's, or a variable that only the page's own commands use.
/// A near miss of the package's own is a variable whether or not the text calls it one.
fn is_readers_own(reading: &Reading, entry: &Entry, name: &str, is_a_near_miss: bool) -> bool {
    let page = reading.file.text;
    let expands = |before: &str| {
        // `[$NAME]` is how help gives the variable of a flag.
        let is_help = before.ends_with("[$") || before.ends_with(" ($");
        !is_help && ["$", "${", "Env.", "Envs.", "secrets."].iter().any(|it| before.ends_with(it))
    };
    let is_expanded = || page.match_indices(name).any(|(at, _)| expands(&page[..at]));
    let is_variable = || is_a_near_miss || entry.mentions_any(&["variable", "env", "set"]);
    let is_secret =
        || !entry.description.is_empty() && (entry.mentions_any(&["secret"]) || !is_variable());
    let is_an_argument =
        || page.contains(&format!("<{name}>")) || page.contains(&format!("<*{name}*>"));
    is_an_argument() && !entry.mentions_any(&["variable", "env"])
        || name.split('_').skip(1).any(|word| matches!(word, "XXX" | "XXXX" | "XYZ" | "FOO"))
        || !entry.defines() && (is_secret() || is_expanded())
}

/// Whether a name after `before` is a string, or a member of the environment.
fn opens_name(before: &str) -> bool {
    before.ends_with(['"', '\'']) || before.ends_with("env.")
}

fn is_spelled_out(product: &mut Product, name: &str) -> bool {
    let spells = |it: &Arc<Source>| {
        // A schema of the environment has each name as a key.
        let is_key = |after: &str| it.language.is_some() && after.starts_with(": ");
        it.around(name)
            .any(|(before, after)| opens_name(before) || before.ends_with("  ") && is_key(after))
    };
    // clap's bare `env` takes the name of its field.
    let declares = |it: &Arc<Source>| {
        let all = it.has_flags().then(|| it.declarations_of(name)).flatten().unwrap_or_default();
        all.iter().any(|it| it.kind == Kind::Variable)
    };
    let sources = product.sources(name);
    sources.iter().any(spells) || sources.iter().any(declares)
}

/// The names with this prefix that the code spells out where it deals with the environment.
fn family(product: &mut Product, prefix: &str) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    for source in ["env", "getenv", "environ", "lookupenv", "envvar"]
        .iter()
        .flat_map(|it| product.sources(it))
    {
        for at in memchr::memmem::find_iter(source.text.as_bytes(), prefix) {
            let (before, rest) = source.text.split_at(at);
            let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
            names.extend(name.filter(|it| opens_name(before) && is_shouted(it)).map(Name::from));
        }
    }
    names
}

fn is_held(product: &mut Product, name: &str) -> bool {
    product.holders(name).any(|it| it.around(name).next().is_some())
}

/// Whether code has a string such as `"APP_"`, `"APP_{}"` or `"_FILE"`, to be joined to another.
/// Where all the names beside it are spelled out, a bare word that is called a prefix is not enough.
fn is_composed(product: &mut Product, name: &str, is_the_odd_one: bool) -> bool {
    name.match_indices('_').any(|(at, _)| {
        let (head, tail) = (&name[..=at], &name[at..]);
        let is_start = |(before, after): (&str, &str)| {
            before.ends_with(['"', '\'', '`', '^'])
                && after.starts_with(['"', '\'', '{', '%', '$', '(', '['])
                || before.ends_with('`') && after.starts_with("` +")
        };
        let is_end = |source: &Arc<Source>| {
            let mut places =
                source.text.match_indices(tail).map(|(at, _)| source.text.split_at(at));
            places.any(|(before, after)| {
                (before.ends_with(['"', '\'', '}']) || before.ends_with("%s"))
                    && after[tail.len()..].starts_with(['"', '\'', '`'])
            })
        };
        let is_prefix = |source: &Arc<Source>| {
            let is_code = |line: &&str| {
                !["//", "# ", "* "].iter().any(|it| line.trim_start().starts_with(it))
            };
            let code = source.text.lines().filter(is_code);
            let mut lines = code.filter(|line| PREFIXING.iter().any(|it| line.contains(it)));
            lines.any(|line| {
                line.split(['"', '\''])
                    .any(|it| it.trim_end_matches('_').eq_ignore_ascii_case(&name[..at]))
            })
        };
        let is_namespace = |(before, _): (&str, &str)| before.ends_with("env-namespace:\"");
        let starts = |it: &Arc<Source>| {
            it.around(head).any(is_start)
                || it.around(&name[..at]).any(is_namespace)
                || !is_the_odd_one && is_prefix(it)
        };
        product.sources(head).iter().any(starts)
            || [tail, &format!("s{tail}")]
                .iter()
                .any(|word| product.sources(word).iter().any(is_end))
    })
}

/// Whether a library may make the name from that of a field or a flag. Where all the names beside
/// it are spelled out, its last word alone is no sign of that.
fn is_reflected(product: &mut Product, name: &str, is_the_odd_one: bool) -> bool {
    let cuts = name.rmatch_indices('_').skip(usize::from(is_the_odd_one && words(name).len() > 2));
    let mut endings = [name].into_iter().chain(cuts.map(|(at, _)| &name[at..]));
    BY_REFLECTION.iter().any(|mark| !product.sources(mark).is_empty())
        && endings.any(|ending| !product.sources(ending).is_empty())
}
