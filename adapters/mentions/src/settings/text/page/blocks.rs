//! The entries of tables and code blocks.

use entailer_code::options::words;
use entailer_document::{Fence, Passage, Table};

use super::{Reader, placed};
use crate::settings::entry::{Aspect, Entry, Layout, Said};
use crate::settings::owner::Strength;
use crate::settings::text::names::{FIELDS, named_by_field};
use crate::settings::text::table::{self, Column};
use crate::settings::text::{dotenv, help, sample};
use crate::tokens::{Token, tokens};

impl Reader<'_> {
    pub(super) fn table(&mut self, group: usize, table: &Table, text: &str) {
        let all = &self.passages.all;
        let mut columns: Vec<Column> = table.headers.iter().map(|it| Column::headed(it)).collect();
        let is_headed = columns.contains(&Column::Name);
        // What is built in by default is not what is switched on by default.
        let lists_features = !is_headed
            && table.headers.first().is_some_and(|it| it.to_lowercase().contains("feature"));
        if columns.contains(&Column::Foreign) || lists_features {
            return;
        }
        if let Some(first @ (Column::Description | Column::Owner)) =
            columns.first_mut().filter(|_| !is_headed)
        {
            *first = Column::Name;
        }
        for row in &table.rows {
            let cells =
                columns.iter().zip(row).filter_map(|(column, cell)| Some((column, &all[(*cell)?])));
            let cells: Vec<_> = cells.filter(|(_, cell)| cell.withheld.is_none()).collect();
            let Some(&(_, first)) = cells.first() else { continue };
            if cells_in_line(text, first.source(0..0).start) > columns.len() {
                continue;
            }
            let of_section = first.heading.and_then(|index| self.sections[index].entry);
            if let [(_, field), (_, cell)] = cells[..]
                && let (
                    Some(entry),
                    column @ (Column::Default(None) | Column::Required(_) | Column::Range),
                ) = (of_section, Column::headed(&field.text))
            {
                self.cell(entry, &column, cell);
                continue;
            }
            let names = cells.iter().filter(|(column, _)| **column == Column::Name);
            let mut labels: Vec<_> = names
                .flat_map(|(_, cell)| placed(table::labels(&cell.text, is_headed), cell))
                .collect();
            labels.sort_by_key(|label| label.spelling);
            if labels.is_empty() {
                // One row with no name describes the setting in the heading.
                if let Some(entry) = of_section.filter(|_| table.rows.len() == 1 && !is_headed) {
                    cells.iter().for_each(|(column, cell)| self.cell(entry, column, cell));
                }
                continue;
            }
            let owners = cells.iter().filter(|(column, _)| **column == Column::Owner);
            let owner = owners
                .fold(self.owner(first.heading, table.lead_in), |owner, (_, cell)| {
                    owner.with(Strength::Block, words(&cell.text))
                });
            let entry = self.add(Entry::new(labels, Layout::Row, owner), group);
            let mut described = Vec::new();
            for (column, cell) in &cells {
                let before = self.entries[entry].says.len();
                self.cell(entry, column, cell);
                let said = before..self.entries[entry].says.len();
                described.extend((**column == Column::Description).then_some(said));
            }
            // Where several columns of free text speak, each is about a case of its own.
            described.retain(|said| !said.is_empty());
            for (n, said) in (1_usize..).zip(&described).filter(|_| described.len() > 1) {
                let said = self.entries[entry].says[said.clone()].iter_mut();
                said.for_each(|it| it.condition = Some(format!("case {n}")));
            }
            if columns.iter().any(|it| matches!(it, Column::Default(_))) {
                drop_defaults_of_others(&mut self.entries[entry]);
            }
            self.mark_by_title(entry, first.heading, table.lead_in);
        }
    }

    fn cell(&mut self, entry: usize, column: &Column, cell: &Passage) {
        let aspects = column.read(&cell.text);
        if aspects.is_empty() && !matches!(column, Column::Default(_) | Column::Required(_)) {
            return self.describe(cell, Some(entry), true);
        }
        let entry = &mut self.entries[entry];
        let condition =
            if let Column::Default(condition) = column { condition.clone() } else { None };
        let text = format!("{}: {}", entry.labels[0].text, cell.text.trim());
        entry.describe(&cell.text);
        entry.says.extend(aspects.into_iter().map(|aspect| Said {
            aspect,
            range: cell.source(0..cell.text.len()),
            text: text.as_str().into(),
            condition: condition.clone(),
        }));
    }

    pub(super) fn fence(&mut self, group: usize, fence: &Fence, text: &str) {
        let owner = self.owner(fence.heading, fence.lead_in);
        let language = fence.info.split([' ', ',']).next().unwrap_or_default();
        let mut found = help::entries(text, &fence.lines, &owner);
        if matches!(language, "" | "env" | "dotenv" | ".env" | "sh" | "bash" | "shell" | "ini") {
            let commented = dotenv::read(text, &fence.lines, &owner).into_iter();
            // A bare assignment only uses the variable.
            found.extend(commented.map(|it| match it.says.is_empty() {
                true => Entry { layout: Layout::Mention, sentence: it.description.clone(), ..it },
                false => it,
            }));
        }
        if matches!(language, "yaml" | "yml" | "toml") {
            found.extend(sample::entries(text, &fence.lines, &owner));
        }
        if matches!(language, "go" | "rust" | "ts" | "typescript") {
            // They are numbered apart from the lists of the page.
            let fields = sample::fields(text, &fence.lines, &owner).into_iter();
            fields.for_each(|entry| _ = self.add(entry, self.passages.lists.len() + group));
        }
        found.into_iter().for_each(|entry| _ = self.add(entry, group));

        // A block of `Argument: --x`, `Default: 5` lines.
        let mut entry = None;
        for line in &fence.lines {
            let all = tokens(text, line.clone());
            if let Some(labels) = named_by_field(&all) {
                entry = self.name(entry, labels, fence.heading);
            } else if let Some(entry) =
                entry.filter(|_| all.first().is_some_and(|it| it.is_in(&FIELDS)))
            {
                help::describe(&mut self.entries[entry], text, std::slice::from_ref(line));
            }
        }
    }
}

/// With a stray `|` in a cell, a row has too many, and each stands under the wrong header.
fn cells_in_line(text: &str, at: usize) -> usize {
    let Some((before, after)) = text.split_at_checked(at) else { return 0 };
    let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line = &text[start..at + after.find(['\n', '\r']).unwrap_or(after.len())];
    let inner = line.trim_matches([' ', '\t', '>', '|']);
    1 + inner.matches('|').count() - inner.matches("\\|").count()
}

/// Where a column gives the row's default, one in a sentence that names another setting is theirs.
fn drop_defaults_of_others(entry: &mut Entry) {
    let names_another = |said: &Said| {
        let all = tokens(&said.text, 0..said.text.len());
        let before = all.iter().take_while(|it| !it.is("default"));
        let mut labels = before.clone().filter_map(Token::label);
        before.count() < all.len()
            && labels
                .any(|it| it.is_unmistakable() && !entry.labels.iter().any(|own| own.key == it.key))
    };
    entry.says.retain(|said| !(matches!(said.aspect, Aspect::Default(_)) && names_another(said)));
}
