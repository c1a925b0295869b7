//! The keys and values in samples of configuration, and the dotted keys in prose.

use std::ops::Range;

use entailer_base::data::Node;
use entailer_base::spelling;
use entailer_facts::mention::{Kind, Lookup};
use entailer_inventory::options::product::Product;
use entailer_inventory::owner::Owner;
use entailer_inventory::shapes::{self, Typed, View};
use entailer_logic::Name;
use entailer_mentions::samples::Data;
use entailer_report::Check;

use super::Named;
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic = Topic::new(Check::DeadKey, |text| text.contains(['`', '~']), read);

/// No more of the keys at the top of a sample are looked for in the code.
const MOST_KEYS: usize = 40;

/// How a sample fares against one shape.
#[derive(Default)]
struct Fit {
    found: Vec<(Name, Range<usize>)>,
    lacking: Vec<(Name, Range<usize>, &'static str, Owner)>,
    /// Of those that are lacking, how many stand at the top.
    strangers: usize,
}

fn read(reading: &mut Reading) {
    if !reading.has_names && !reading.passages.headings.iter().any(|it| it.title.text.contains('.'))
        || reading.record().is_some()
    {
        return;
    }
    reading.data().iter().for_each(|it| sample(reading, it));
    dotted_keys(reading);
}

fn sample(reading: &mut Reading, sample: &Data) {
    let top = sample.root.items().first().unwrap_or(&sample.root);
    let keys = Vec::from_iter(top.entries().iter().take(MOST_KEYS).map(|it| &*it.key));
    let product = &mut reading.product();
    let tables = shapes::tables_with(product, &keys);
    let fit = |typed: Typed| {
        let mut fit = Fit::default();
        fit.walk(product, &[typed], &sample.root, "");
        fit
    };
    let fits = tables.into_iter().map(fit);
    let Some(best) = fits.max_by_key(|it| (it.found.len(), std::cmp::Reverse(it.lacking.len())))
    else {
        return;
    };
    let (found, lacking) = (best.found.len(), best.lacking.len());
    let is_mostly_ours = found >= 3 && found >= 2 * lacking && 2 * best.strangers < keys.len();
    if !(is_mostly_ours || found > best.strangers && is_named_as_ours(reading, sample)) {
        return;
    }
    // A sample that fits so well is of this very shape, and not of one that is like it.
    let is_sure = found >= 5 * lacking;
    for (name, bytes) in &best.found {
        reading.report(
            Named::new(Kind::Key, name.clone(), sample.listing.source(bytes)),
            Lookup::Found,
        );
    }
    for (name, bytes, noun, owner) in best.lacking {
        let owner = Owner { closure: owner.closure.local_if(!is_sure), ..owner };
        reading.hold(Named::new(Kind::Key, name, sample.listing.source(&bytes)), noun, &owner);
    }
}

/// Whether its lead-in, its label or its first line has a file that is called after the project.
fn is_named_as_ours(reading: &Reading, Data { fence, listing, .. }: &Data) -> bool {
    let lead_in = fence.lead_in.map(|at| &*reading.passages.all[at].text);
    let first = listing.text.lines().next().filter(|it| it.starts_with(['#', '/', ';']));
    let texts = [lead_in, Some(&*fence.info), first].into_iter().flatten();
    let mut words =
        texts.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c)));
    words.any(|word| {
        let (stem, extension) = word.trim_end_matches('.').rsplit_once('.').unwrap_or_default();
        matches!(extension, "yaml" | "yml" | "toml" | "json" | "jsonc" | "ini")
            && stem.split('.').any(|it| reading.project.is_called(it))
    })
}

/// Whether it is written as a key or a value is, and not as a gap for the reader to fill.
fn is_literal(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// The bytes of `text` within those of its token, which may have quotes.
fn unquoted(range: &Range<usize>, text: &str) -> Range<usize> {
    let start = range.start + range.len().saturating_sub(text.len()) / 2;
    start..range.end.min(start + text.len())
}

impl Fit {
    fn walk(&mut self, product: &mut Product, typed: &[Typed], node: &Node, path: &str) {
        node.items().iter().for_each(|it| self.walk(product, typed, it, path));
        let is_a_word = node.text().is_some_and(|it| {
            is_literal(it) && !matches!(it, "null" | "true" | "false" | "string")
        });
        if typed.is_empty() || node.entries().is_empty() && !is_a_word {
            return;
        }
        let view = View::of(product, typed);
        if let Some((text, owner)) = node.text().zip(view.values(path))
            && !owner.members.iter().any(|it| spelling::folded(it) == spelling::folded(text))
        {
            self.lacking.push((text.into(), unquoted(&node.range, text), "value", owner));
        }
        for entry in node.entries() {
            let (key, bytes) = (&*entry.key, unquoted(&entry.key_range, &entry.key));
            let inner = if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            let declared = view.key(key);
            if !declared.is_empty() {
                self.found.push((key.into(), bytes));
                self.walk(product, &declared, &entry.node, &inner);
            } else if let Some(owner) = view.table(path).filter(|_| is_literal(key)) {
                self.strangers += usize::from(path.is_empty());
                // The whole file may be of a type that includes this one.
                let closure = owner.closure.local_if(path.is_empty());
                self.lacking.push((key.into(), bytes, "key", Owner { closure, ..owner }));
            } else if !view.takes_any_key() {
                self.walk(product, view.free(), &entry.node, &inner);
            }
        }
    }
}

/// `server.debug.dump` is a key if other such names of the page lead all the way down one shape.
fn dotted_keys(reading: &mut Reading) {
    const LEAST_FOUND: usize = 3;
    let mut paths = Vec::new();
    for passage in reading.passages.with_titles() {
        let whole = Some(0..passage.text.len())
            .filter(|_| passage.code.is_empty() && passage.section() != passage.heading);
        for range in passage.code.iter().cloned().chain(whole) {
            let path =
                passage.text[range.clone()].split([' ', '=', ':']).next().unwrap_or_default();
            let is_a_key = path.contains('.')
                && path.split('.').all(|it| is_literal(it) && it.starts_with(char::is_lowercase));
            paths.extend(
                is_a_key.then(|| (path, passage.source(range.start..range.start + path.len()))),
            );
        }
    }
    let mut heads = Vec::from_iter(paths.iter().filter_map(|it| it.0.split('.').next()));
    heads.sort_unstable();
    heads.dedup();
    if paths.len() < LEAST_FOUND || heads.len() > 4 * MOST_KEYS {
        return;
    }
    let product = &mut reading.product();
    let tables = shapes::tables_with(product, &heads);
    let fit = |table: &Typed| {
        let mut fit = Fit::default();
        paths.iter().for_each(|(path, bytes)| _ = fit.follow(product, table, path, bytes));
        fit
    };
    let best = tables.iter().map(fit).max_by_key(|it| it.found.len());
    let Some(best) = best.filter(|it| it.found.len() >= LEAST_FOUND.max(2 * it.lacking.len()))
    else {
        return;
    };
    for (name, bytes) in best.found {
        reading.report(Named::new(Kind::Key, name, bytes), Lookup::Found);
    }
    for (name, bytes, noun, owner) in best.lacking {
        // It may as well be a member of a variable, or the extension of a file.
        reading.hold(
            Named::new(Kind::Key, name, bytes),
            noun,
            &Owner { closure: owner.closure.local_if(true), ..owner },
        );
    }
}

impl Fit {
    fn follow(
        &mut self,
        product: &mut Product,
        table: &Typed,
        path: &str,
        bytes: &Range<usize>,
    ) -> Option<()> {
        let (parents, last) = path.rsplit_once('.')?;
        let mut view = View::of(product, std::slice::from_ref(table));
        for key in parents.split('.') {
            view = View::of(product, &view.key(key));
        }
        let bytes = bytes.end.checked_sub(last.len())?..bytes.end;
        match view.key(last).is_empty() {
            true => self.lacking.push((last.into(), bytes, "key", view.table(parents)?)),
            false => self.found.push((last.into(), bytes)),
        }
        Some(())
    }
}
