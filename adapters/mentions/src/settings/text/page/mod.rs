//! The entries of a Markdown page: its headings, rows, items and blocks, and what each is said to be.

mod blocks;
mod prose;

use std::mem::discriminant;

use entailer_base::uri;
use entailer_base::vocabulary::NEUTRAL;
use entailer_code::options::words;
use entailer_document::{Passage, Passages};
use rustc_hash::{FxHashMap, FxHashSet};

use self::prose::Current;
use super::names::opening_labels;
use crate::settings::entry::{Aspect, Entry, Label, Layout, Said, Spelling};
use crate::settings::owner::{Owner, Strength};
use crate::settings::value::Literal;
use crate::tokens::{Kind, Tokens, tokens};

pub fn entries(uri: &str, text: &str, passages: &Passages) -> Vec<Entry> {
    let Passages { all, headings, tables, lists, fences } = passages;
    let is_title = |index: usize| {
        let level = headings[index].level;
        index == 0 && headings.iter().skip(1).all(|other| other.level > level) && level == 1
    };
    let has_title = !headings.is_empty() && is_title(0);
    let title = headings.first().filter(|_| has_title).map(|first| first.title.text.as_str());
    let mut reader = Reader {
        passages,
        page: Owner::of_page(uri, title),
        is_readme: uri::split(uri).1.to_lowercase().starts_with("readme"),
        sections: Vec::new(),
        entries: Vec::new(),
        described: vec![None; all.len()],
        unnamed: FxHashSet::default(),
    };
    (0..headings.len()).for_each(|index| reader.heading(index, index == 0 && has_title));

    let mut roles = vec![Role::Paragraph; all.len()];
    for (group, list) in lists.iter().enumerate() {
        list.items.iter().flatten().for_each(|&item| roles[item] = Role::Item(group));
    }
    for (group, table) in tables.iter().enumerate() {
        table.rows.iter().flatten().flatten().for_each(|&cell| roles[cell] = Role::Cell);
        reader.table(group, table, text);
    }
    let mut current = Current::default();
    for (index, passage) in all.iter().enumerate() {
        if roles[index] != Role::Cell && passage.withheld.is_none() {
            reader.passage(index, roles[index], &mut current);
        }
    }
    for (group, fence) in fences.iter().enumerate().filter(|(_, fence)| fence.withheld.is_none()) {
        reader.fence(group, fence, text);
    }
    reader.entries.iter_mut().for_each(drop_rival_words);
    reader.entries.iter_mut().for_each(drop_idle_requirement);
    drop_references(&mut reader.entries);
    mark_cases(&mut reader.entries);
    mark_namesakes(&mut reader.entries);
    reader.entries
}

/// Of two words that one entry gives as its default, at least one is that of a part or a neighbour.
fn drop_rival_words(entry: &mut Entry) {
    fn word(said: &Said) -> Option<&Literal> {
        let Aspect::Default(literal) = &said.aspect else { return None };
        (said.condition.is_none() && literal.is_word()).then_some(literal)
    }
    let mut words = entry.says.iter().filter_map(word);
    if words.next().is_some_and(|first| words.any(|other| other != first)) {
        entry.says.retain(|said| word(said).is_none());
    }
}

/// What is required and has a default must have a value, but need not be given one.
fn drop_idle_requirement(entry: &mut Entry) {
    if entry.says.iter().any(|said| matches!(said.aspect, Aspect::Default(_))) {
        entry.says.retain(|said| !matches!(said.aspect, Aspect::Required(true)));
    }
}

/// "Defaults to MODEL" gives no value, where the page has a variable `MODEL`.
fn drop_references(entries: &mut [Entry]) {
    let labels = entries.iter().filter(|it| it.defines()).flat_map(|it| &it.labels);
    let variables = labels.filter(|it| it.spelling == Spelling::Variable);
    let names: FxHashSet<_> = variables.map(|it| it.text.clone()).collect();
    for entry in entries {
        entry.says.retain(|said| {
            let Aspect::Default(literal) = &said.aspect else { return true };
            let mut words = said.text.split(|c: char| !c.is_alphanumeric() && c != '_');
            !literal.is_word()
                || !words
                    .any(|it| names.contains(it) && Literal::parse(it).as_ref() == Some(literal))
        });
    }
}

/// A section that gives one name two defaults in passing is going through cases.
fn mark_cases(entries: &mut [Entry]) {
    let mut alike = FxHashMap::<_, Vec<&mut Said>>::default();
    for entry in entries.iter_mut().filter(|entry| !entry.defines()) {
        for said in entry.says.iter_mut().filter(|said| said.condition.is_none()) {
            let key = (entry.group, entry.labels[0].key.clone(), discriminant(&said.aspect));
            alike.entry(key).or_default().push(said);
        }
    }
    for cases in alike.into_values().filter(|cases| cases.len() > 1) {
        (1..)
            .zip(cases)
            .for_each(|(n, said): (usize, _)| said.condition = Some(format!("case {n}")));
    }
}

/// A page that defines a name twice in one way means two things by it, whether or not its titles
/// say which. Only a variable may be listed again in a second table.
fn mark_namesakes(entries: &mut [Entry]) {
    /// More are told apart by their number alone.
    const MOST_COMPARED: usize = 100;
    let mut alike = FxHashMap::<_, Vec<&mut Entry>>::default();
    for entry in entries.iter_mut().filter(|entry| entry.defines()) {
        let Label { key, spelling, .. } = &entry.labels[0];
        alike.entry((entry.layout, *spelling as u8, key.clone())).or_default().push(entry);
    }
    for namesakes in alike.into_values().filter(|it| it.len() > 1) {
        if let [first, second] = &namesakes[..]
            && first.labels[0].spelling == Spelling::Variable
            && first.group != second.group
        {
            continue;
        }
        let owners: Vec<_> = namesakes.iter().map(|it| it.owner.clone()).collect();
        for (n, entry) in (1_usize..).zip(namesakes) {
            if owners.len() > MOST_COMPARED
                || owners.iter().filter(|it| it.is_same(&entry.owner)).nth(1).is_some()
            {
                entry.owner = entry.owner.clone().with(Strength::Block, vec![format!("entry{n}")]);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Paragraph,
    /// The first passage of an item of this list.
    Item(usize),
    Cell,
}

struct Section {
    /// Of what the heading stands in, and of what stands under it.
    outer: Owner,
    inner: Owner,
    entry: Option<usize>,
}

struct Reader<'a> {
    passages: &'a Passages,
    page: Owner,
    /// Its title then names a package or a folder, and no setting.
    is_readme: bool,
    sections: Vec<Section>,
    entries: Vec<Entry>,
    /// For each passage, the entry that it defines or describes.
    described: Vec<Option<usize>>,
    /// The passages that are about something in code that is no entry.
    unnamed: FxHashSet<usize>,
}

impl Reader<'_> {
    fn add(&mut self, entry: Entry, group: usize) -> usize {
        self.entries.push(Entry { group, ..entry });
        self.entries.len() - 1
    }

    fn owner(&self, section: Option<usize>, lead_in: Option<usize>) -> Owner {
        let owner = section.map_or(&self.page, |index| &self.sections[index].inner).clone();
        let chain = std::iter::successors(lead_in, |&index| self.passages.all[index].lead_in);
        let chain: Vec<usize> = chain.take(8).collect();
        chain.into_iter().rev().fold(owner, |owner, index| {
            let text = &self.passages.all[index].text;
            match opening_labels(&tokens(text, 0..text.len())).0.first() {
                Some(label) if label.spelling == Spelling::Key => {
                    owner.with(Strength::Block, words(&label.text))
                }
                _ => owner.after(text),
            }
        })
    }

    fn heading(&mut self, index: usize, is_title: bool) {
        let heading = &self.passages.headings[index];
        let (title, outer) = (&heading.title, self.owner(heading.parent, None));
        let all = tokens(&title.text, 0..title.text.len());
        let (mut labels, rest) = opening_labels(all.skipping(&["the"]));
        let mut is_whole =
            rest.skipping(super::subject::KINDS).first().is_none_or(|it| it.kind == Kind::Mark);
        match &all[..] {
            [only] if labels.is_empty() && only.text.starts_with(char::is_lowercase) => {
                labels.extend(Label::new(only.text, only.range.clone()));
                is_whole = true;
            }
            // "Batch size (`--batch-size`)"
            [.., open, name, close] if labels.is_empty() && open.is("(") && close.is(")") => {
                labels.extend(name.label());
                is_whole = true;
            }
            _ => {}
        }
        let is_a_name =
            is_whole && !labels.is_empty() && !(self.is_readme && index == 0 && heading.level == 1);
        let is_entry = is_a_name && heading.withheld.is_none();
        let entry = is_entry.then(|| {
            let entry = Entry::new(placed(labels, title), Layout::Heading, outer.clone());
            let entry = self.add(entry, heading.parent.map_or(0, |it| it + 1));
            self.describe(title, Some(entry), true);
            entry
        });
        let inner = if is_title { outer.clone() } else { outer.clone().under(&title.text) };
        self.sections.push(Section { outer, inner, entry });
    }

    /// "Required variables" above a list says so of each, but for one that says otherwise.
    fn mark_by_title(&mut self, entry: usize, section: Option<usize>, lead_in: Option<usize>) {
        let lead_in = lead_in.map(|index| &self.passages.all[index]);
        let Some(title) = lead_in.or(section.map(|index| &self.passages.headings[index].title))
        else {
            return;
        };
        let all = words(&title.text);
        let [is_required, is_optional] =
            ["required", "optional"].map(|it| all.iter().any(|word| word == it));
        let entry = &mut self.entries[entry];
        let is_qualified =
            entry.mentions_any(&["required", "optional", " if ", " when ", "only", " or "]);
        if is_required != is_optional && !is_qualified && all.iter().all(|word| NEUTRAL.has(word)) {
            let Label { range, text, .. } = entry.labels[0].clone();
            let text = format!("{text}, under “{}”", title.text).into();
            entry.says.push(Said {
                aspect: Aspect::Required(is_required),
                range,
                text,
                condition: None,
            });
        }
    }
}

fn placed(mut labels: Vec<Label>, passage: &Passage) -> Vec<Label> {
    labels.iter_mut().for_each(|label| label.range = passage.source(label.range.clone()));
    labels
}
