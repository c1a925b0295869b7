//! What the product's argument parsers have to say of a flag.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use entailer_base::vocabulary::capitalised;
use entailer_code::options::{Kind, words};
use entailer_logic::Name;

use super::habits::{self, Undeclared};
use crate::options::product::Product;
use crate::options::source::{Source, last_segment};

/// Each file that declares a flag has one of these words.
const MARKS: &[&str] = &[
    "arg",
    "clap",
    "structopt",
    "add_argument",
    "option",
    "options",
    "flag",
    "flags",
    "long",
    "OptionParser",
    "add_option",
    "add_flag",
];

/// A file with one of these handles the product's own arguments, in whatever way.
const PARSING: &[&str] = &["argv", "os.Args", "env::args", "Flag", "argparse", "cli.", "minimist"];

/// With one of these, a parser takes on flags that a library declares.
#[rustfmt::skip]
const BORROWING: &[&str] = &[
    "klog.", "glog.", "BindFlags", "AddGoFlagSet", "genericclioptions", "kingpinflag", "flag.AddFlags",
    "controller-runtime", "clap_verbosity", "clap_cargo", "colorchoice", "absl", "add_cli_args",
    "BaseCommand", "pytest_addoption", "parents=[",
];

/// With one of these, a parser lets through flags that it does not know.
#[rustfmt::skip]
const LENIENT: &[&str] = &[
    "parse_known_args", "ignore_unknown_options", "allowUnknownOption", "DisableFlagParsing",
    "UnknownFlags", "REMAINDER", "strict: false",
];

/// The files that declare some flags, by uri.
pub struct Parsers(pub Vec<Name>);

impl Parsers {
    /// Those that have a word of this flag.
    pub fn near(product: &mut Product, flag: &str) -> Self {
        Self(product.ask(Name::from(flag), |product, flag| {
            let words = words(flag);
            parsers(product, |it| words.iter().any(|word| it.text.contains(word)))
        }))
    }

    /// All that the product has.
    pub fn all(product: &mut Product) -> Self {
        Self(product.ask((), |product, ()| parsers(product, |_| true)))
    }

    /// Whether they let through flags that they do not know.
    pub fn are_lenient(&self, product: &mut Product) -> bool {
        self.has_any(product, LENIENT)
    }

    fn has_any(&self, product: &mut Product, marks: &'static [&str]) -> bool {
        product.ask((self.0.clone(), marks), |product, (uris, marks)| {
            open(product, uris).iter().any(|it| marks.iter().any(|mark| it.text.contains(mark)))
        })
    }

    /// Whether they take on flags that a library declares.
    pub fn borrow(&self, product: &mut Product) -> bool {
        self.has_any(product, BORROWING)
            || product.ask(self.0.clone(), |product, uris| {
                let parsers = open(product, uris);
                parsers.iter().flat_map(|it| flattened(&it.text)).any(|ty| {
                    let declares = |(before, _): (&str, &str)| {
                        before.ends_with("struct ") || before.ends_with("enum ")
                    };
                    !product.sources(ty).iter().any(|it| it.around(ty).any(declares))
                })
            })
    }

    /// Whether they may put the flag together from parts.
    pub fn compose(&self, product: &mut Product, flag: &str) -> bool {
        product.ask((self.0.clone(), Name::from(flag)), |product, (uris, flag)| {
            is_composed(flag.trim_start_matches('-'), &open(product, uris))
        })
    }

    /// What they make of a flag that is not declared in this very spelling.
    pub fn undeclared(&self, product: &mut Product, flag: &str) -> Undeclared {
        product.ask((self.0.clone(), Name::from(flag)), |product, (uris, flag)| {
            let declared = Self(uris.clone()).flags(product);
            habits::of(
                &open(product, uris),
                flag.trim_start_matches('-'),
                declared.iter().map(|it| &**it),
            )
        })
    }

    /// Their flags, without dashes.
    pub fn flags(&self, product: &mut Product) -> Arc<BTreeSet<Name>> {
        product.ask(self.0.clone(), |product, uris| {
            let parsers = open(product, uris);
            let all = parsers.iter().flat_map(|it| it.declarations());
            Arc::new(all.filter(|it| it.kind == Kind::Flag).map(|it| it.name.clone()).collect())
        })
    }
}

fn parsers(product: &mut Product, matters: impl Fn(&Source) -> bool) -> Vec<Name> {
    let all = MARKS.iter().flat_map(|mark| product.sources(mark));
    let all: BTreeMap<_, _> = all.map(|source| (source.uri.clone(), source)).collect();
    all.into_iter().filter(|(_, it)| it.has_flags() && matters(it)).map(|it| it.0).collect()
}

fn open(product: &mut Product, uris: &[Name]) -> Vec<Arc<Source>> {
    uris.iter().filter_map(|uri| product.inquiry.parsed(uri)).collect()
}

/// The types of the fields that clap takes further flags from.
fn flattened(text: &str) -> impl Iterator<Item = &str> {
    let fields =
        ["command(flatten)]", "clap(flatten)]"].into_iter().flat_map(|it| text.split(it).skip(1));
    fields.filter_map(|rest| {
        let line = rest
            .lines()
            .find(|it| it.contains(": ") && !it.trim_start().starts_with(['/', '#']))?;
        line.rsplit(|c: char| !c.is_alphanumeric()).find(|it| !it.is_empty())
    })
}

/// The name, and that of the flag which a parser may derive it from.
fn readings(flag: &str) -> impl Iterator<Item = &str> {
    let name = flag.trim_start_matches('-');
    [name].into_iter().chain(["no-", "disable-"].iter().find_map(|not| name.strip_prefix(not)))
}

/// A file of the product that declares the flag, or compares an argument with it.
pub fn parser_of(product: &mut Product, flag: &str) -> Option<Name> {
    product.ask(Name::from(flag), |product, flag| {
        readings(flag).find_map(|name| declarer(product, flag, last_segment(name)))
    })
}

fn declarer(product: &mut Product, flag: &str, name: &str) -> Option<Name> {
    let declares = |source: &&Arc<Source>| {
        let all = source.has_flags().then(|| source.declarations_of(name)).flatten();
        all.is_some_and(|all| all.iter().any(|it| it.kind == Kind::Flag))
    };
    let compares = |source: &&Arc<Source>| {
        let is_test = |(before, after): (&str, &str)| {
            let before = before.trim_end_matches(['"', '\'']).trim_end();
            before.ends_with("==") || before.ends_with("case") || after.starts_with("\" =>")
        };
        source.language.is_some() && source.around(flag).any(is_test)
    };
    let sources = product.sources(name);
    let found = sources.iter().find(declares).or_else(|| sources.iter().find(compares));
    found.or_else(|| sources.iter().find(|it| spells(it, name))).map(|it| it.uri.clone())
}

/// A parser that is not understood still has the name as a string, or takes it from a constant.
fn spells(source: &Source, name: &str) -> bool {
    let is_a_string = |(before, after): (&str, &str)| {
        // Any string may be a common word.
        (name.contains('-') || before.ends_with("--"))
            && before.trim_end_matches('-').ends_with(['"', '\''])
            && after.starts_with(['"', '\'', ',', '='])
    };
    let parses = || source.has_flags() || PARSING.iter().any(|it| source.text.contains(it));
    source.language.is_some() && source.around(name).any(is_a_string) && parses()
}

pub fn is_gone(product: &mut Product, flag: &str) -> bool {
    product
        .ask(Name::from(flag), |product, flag| !readings(flag).any(|name| may_exist(product, name)))
}

/// A name of several words counts wherever it stands, and a common word only as a name.
fn may_exist(product: &mut Product, name: &str) -> bool {
    let word = last_segment(name);
    let is_compound = word.contains(['-', '_']) || word.contains(char::is_uppercase);
    let is_name = |(before, after): (&str, &str)| {
        before.ends_with(['-', '"', '\'', '.']) || after.starts_with(':')
    };
    // A flag may be made from a variable, or from a Go field with a tag.
    let (shouted, field) = (word.to_uppercase(), capitalised(word));
    let is_derived = |source: &Source| {
        let has_tag =
            |(_, after): (&str, &str)| after.lines().next().is_some_and(|it| it.ends_with("\"`"));
        source.around(&shouted).any(|(before, _)| before.ends_with('"'))
            || source.around(&field).any(has_tag)
    };
    product.any_holder(word, |source| {
        let is_declared = || source.declarations_of(word).is_none_or(|all| !all.is_empty());
        is_compound
            || source.around(word).any(is_name)
            || is_derived(source)
            || source.has_flags() && is_declared()
    })
}

/// Whether the parser has a string such as `"-timeout"` or `"--enable-{}"`, to be joined to another.
fn is_composed(name: &str, parsers: &[Arc<Source>]) -> bool {
    let mut cuts = name.match_indices(['-', '.']).map(|(at, _)| at);
    cuts.any(|at| {
        let (head, tail) = (&name[..=at], &name[at..]);
        let parts =
            [format!("{tail}\""), format!("+\"{}\"", &tail[1..]), format!("+ \"{}\"", &tail[1..])];
        parsers.iter().any(|it| {
            let is_open =
                |(before, _): (&str, &str)| before.ends_with(['"', '}']) || before.ends_with("%s");
            let is_start = |after: &str| after.starts_with(['"', '\'', '{', '%', '$']);
            it.text.match_indices(&parts[0]).any(|(at, _)| is_open(it.text.split_at(at)))
                || parts[1..].iter().any(|part| it.text.contains(part))
                || it.text.match_indices(head).any(|(at, _)| {
                    it.text[..at].ends_with(['"', '\'', '-', '`'])
                        && is_start(&it.text[at + head.len()..])
                })
        })
    })
}

/// Whether the code has nothing of this flag but its opposite, or else its name for some other thing.
pub fn is_only_opposed(product: &mut Product, flag: &str) -> bool {
    product.ask(Name::from(flag), |product, flag| {
        let name = flag.trim_start_matches('-');
        let is_spelt = |it: &Source| {
            it.language.is_some()
                && (it.around(flag).next().is_some()
                    || it.around(name).any(|(before, _)| before.ends_with(['"', '\'', '/'])))
        };
        let is_declared = |it: &Source| {
            it.has_flags()
                && it
                    .declarations_of(name)
                    .is_none_or(|all| all.iter().any(|it| it.kind == Kind::Flag))
        };
        match name.strip_prefix("no-") {
            Some(_) => {
                !product.any_holder(name, |_| true)
                    && !product.any_holder("no", |it| {
                        it.has_flags()
                            && ["no-\"", "no-{", "no-$", "no-%", "no-'", "no-]"]
                                .iter()
                                .any(|mark| it.text.contains(mark))
                    })
            }
            None => !product.any_holder(name, |it| is_spelt(it) || is_declared(it)),
        }
    })
}
