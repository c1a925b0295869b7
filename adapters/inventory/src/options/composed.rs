//! Environment variables whose names the code, or a library, may put together from parts.

use std::sync::Arc;

use entailer_code::options::words;

use crate::options::product::Product;
use crate::options::source::Source;
use entailer_logic::Name;

/// With one of these, code finds variables by the names of fields.
#[rustfmt::skip]
const BY_REFLECTION: &[&str] = &[
    "BaseSettings", "AutomaticEnv", "DefaultEnvars", "auto_envvar_prefix", "envconfig", "envy",
];

/// On a line with one of these, a string is the start of names.
const PREFIXING: &[&str] = &["refix", "REFIX", "startswith", "startsWith", "starts_with"];

/// What speaks against a name's being put together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Doubt {
    None,
    /// The code spells out the page's other variables of that prefix, or one much like it.
    KinAreSpelledOut,
    /// It has the whole name, or all of it but the prefix, of nearly all of them.
    KinAreWhole,
    /// It spells out all the others of its list.
    OddOneOut,
}

pub fn may_be_made(product: &mut Product, name: &str, doubt: Doubt) -> bool {
    let mut cuts = name.match_indices('_').map(|(at, _)| at).enumerate();
    if doubt == Doubt::KinAreWhole {
        return is_whole(product, name)
            || cuts.skip(1).any(|(_, at)| {
                is_a_start(product, &name[..at], Doubt::OddOneOut)
                    || name[at + 1..].contains('_') && is_an_end(product, &name[at + 1..])
            })
            || name
                .rsplit_once('_')
                .is_some_and(|(head, tail)| is_whole(product, head) && is_an_end(product, tail));
    }
    is_reflected(product, name, doubt)
        || cuts.any(|(count, at)| {
            let (head, tail) = (&name[..at], &name[at + 1..]);
            // After a longer start, such as `APP_HEADER_`, the user may choose the rest.
            let is_free = doubt == Doubt::None || count > 0;
            is_a_start(product, head, doubt)
                && (is_free || is_a_path_of_keys(product, tail, |_| true))
                || is_an_end(product, tail)
                    && (doubt == Doubt::None
                        || tail.contains('_')
                        || !product.sources(head).is_empty())
        })
}

/// Whether the code has the name in some spelling, with or without its first word.
pub fn is_whole(product: &mut Product, name: &str) -> bool {
    product.ask(Name::from(name), |product, name| {
        let rest = name.split_once('_').map_or(&**name, |it| it.1);
        [name, rest].iter().any(|it| !product.sources(it).is_empty())
    })
}

/// Whether code has a string such as `"APP_"` or `"APP_{}"`. Where all the names of a list but one
/// are spelled out, a bare word that is called a prefix is not enough.
fn is_a_start(product: &mut Product, head: &str, doubt: Doubt) -> bool {
    let is_open = |(before, after): (&str, &str)| {
        before.ends_with(['"', '\'', '`', '^'])
            && after.starts_with(['"', '\'', '{', '%', '$', '(', '['])
            || before.ends_with('`') && after.starts_with("` +")
    };
    let is_prefix = |source: &Source| {
        let is_code =
            |line: &&str| !["//", "# ", "* "].iter().any(|it| line.trim_start().starts_with(it));
        let code = source.text.lines().filter(is_code);
        let mut lines = code.filter(|line| PREFIXING.iter().any(|it| line.contains(it)));
        lines.any(|line| {
            line.split(['"', '\'']).any(|it| it.trim_end_matches('_').eq_ignore_ascii_case(head))
        })
    };
    let is_namespace = |(before, _): (&str, &str)| before.ends_with("env-namespace:\"");
    let joined = format!("{head}_");
    product.sources(head).iter().any(|it| {
        it.around(&joined).any(is_open)
            || it.around(head).any(is_namespace)
            || doubt != Doubt::OddOneOut && is_prefix(it)
    })
}

/// Whether code has a string such as `"_FILE"` or `"%s_FILE"`.
fn is_an_end(product: &mut Product, tail: &str) -> bool {
    let joined = format!("_{tail}");
    let ends = |source: &Arc<Source>| {
        source.text.match_indices(&joined).any(|(at, _)| {
            let (before, after) = (&source.text[..at], &source.text[at + joined.len()..]);
            (before.ends_with(['"', '\'', '}']) || before.ends_with("%s"))
                && after.starts_with(['"', '\'', '`'])
        })
    };
    [tail, &format!("s{tail}")].iter().any(|word| product.sources(word).iter().any(ends))
}

/// Whether `SERVER_READ_TIMEOUT` may be a key, or end in one whose file speaks of what comes before.
fn is_a_path_of_keys(
    product: &mut Product,
    name: &str,
    may_hold: impl Fn(&Source) -> bool,
) -> bool {
    let mut starts = [0].into_iter().chain(name.match_indices('_').map(|(at, _)| at + 1));
    starts.any(|at| {
        let owners = words(&name[..at]);
        product.sources(&name[at..]).iter().filter(|it| may_hold(it)).any(|source| {
            let speaks_of_an_owner = || {
                let text = [&*source.uri, &source.text].concat().to_lowercase();
                owners.iter().any(|owner| text.contains(owner))
            };
            owners.is_empty() || speaks_of_an_owner()
        })
    })
}

/// Whether a library may make the name from that of a field or a flag. Where all the names of a list
/// but one are spelled out, its last word alone is no sign of that.
fn is_reflected(product: &mut Product, name: &str, doubt: Doubt) -> bool {
    let users = BY_REFLECTION.iter().flat_map(|mark| product.sources(mark));
    let languages = Vec::from_iter(users.map(|it| it.language));
    if languages.is_empty() {
        return false;
    }
    let is_strict = doubt == Doubt::OddOneOut && words(name).len() > 2;
    let cuts = name.rmatch_indices('_').skip(usize::from(is_strict));
    let mut endings = [name].into_iter().chain(cuts.map(|(at, _)| &name[at..]));
    let is_a_key = |product: &mut Product| {
        let rest = name.split_once('_').map_or(name, |(_, rest)| rest);
        let may_hold = |it: &Source| it.language.is_none() || languages.contains(&it.language);
        !product.sources(name).is_empty() || is_a_path_of_keys(product, rest, may_hold)
    };
    endings.any(|ending| !product.sources(ending).is_empty())
        && (doubt == Doubt::None || is_a_key(product))
}
