//! A tree as it would be with some claims more, or some lines fewer.

use std::collections::BTreeMap;

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_facts::Facts;
use entailer_inventory::files as existence;
use entailer_logic::{Name, Statement};
use entailer_workspace::error::Error;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Edit;

use crate::{Changes, Tree, blocks};

#[derive(Clone, Debug, Default)]
pub struct WhatIf {
    /// Lines of the claim language.
    pub assumed: Vec<String>,
    /// Paths, each with a line.
    pub without: Vec<(String, u32)>,
}

impl WhatIf {
    /// The uri of the assumptions, each of which has a line.
    pub const URI: &str = "--assume";

    /// Changes the facts of a tree's first reading. No file is written.
    pub fn apply(&self, tree: &mut Tree, mut changes: Changes) -> Result<Changes, Error> {
        let without: Vec<(Name, u32)> = (self.without.iter())
            .map(|(path, line)| (uri_among(path, tree, &changes), *line))
            .collect();
        // Blanking part of a sentence, table or manifest would change what the rest of it says, so
        // only a line that makes no statement is blanked: an import, a rule, a line of a policy.
        let is_stated = |place: &&(Name, u32)| {
            let mut files = changes.iter().filter_map(|(uri, facts)| Some((uri, facts.as_ref()?)));
            files.any(|(uri, it)| it.document.statements.iter().any(|it| covers(uri, it, place)))
        };
        let blanked = blank(tree, without.iter().filter(|place| !is_stated(place)))?;
        if !blanked.is_empty() {
            changes = entailer_facts::merged(changes, tree.edit(blanked)?);
        }
        for (uri, facts) in changes.iter_mut().filter(|_| !without.is_empty()) {
            let Some(Facts { document, team, .. }) = facts else { continue };
            document.statements.retain(|it| !without.iter().any(|place| covers(uri, it, place)));
            (team.observations)
                .retain(|(_, span)| !without.iter().any(|it| it.0 == *uri && it.1 == span.line));
        }
        if !self.assumed.is_empty() {
            changes.push((Self::URI.into(), Some(self.assumptions(tree))));
        }
        Ok(changes)
    }

    fn assumptions(&self, tree: &mut Tree) -> Facts {
        let (mut text, mut block) = (String::new(), Vec::new());
        for line in self.assumed.iter().flat_map(|assumed| assumed.lines()) {
            block.push(text.len()..text.len() + line.len());
            text.extend([line, "\n"]);
        }
        let (mut facts, mut inquiry) = (Facts::default(), Inquiry::new(&tree.workspace));
        blocks::read(&block, &Lines::new(&text), &mut inquiry, &mut facts);
        existence::answer(&mut facts.document, &mut inquiry);
        tree.assumptions = Some(text);
        facts
    }
}

/// A single document goes by its name as it was given, and a tree's files by their uris or from the
/// folder that was named.
fn uri_among(path: &str, tree: &Tree, changes: &Changes) -> Name {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    let in_focus = uri::resolve(tree.snapshot().focus(), &path);
    let resolved = in_focus
        .filter(|uri| tree.workspace.listing.kind(uri).is_some())
        .or(uri::resolve("", &path));
    let resolved = resolved.filter(|_| changes.iter().all(|(uri, _)| *uri != path));
    resolved.unwrap_or(path.into())
}

fn covers(read_from: &Name, statement: &Statement, (file, line): &(Name, u32)) -> bool {
    statement.file().unwrap_or(read_from) == file
        && statement.span.is_some_and(|span| (span.line..=span.end_line).contains(line))
}

fn blank<'a>(
    tree: &Tree,
    places: impl Iterator<Item = &'a (Name, u32)>,
) -> Result<Vec<(Name, Edit)>, Error> {
    let mut files: BTreeMap<&Name, Vec<u32>> = BTreeMap::new();
    places.for_each(|(uri, line)| files.entry(uri).or_default().push(*line));
    let edit = |(uri, numbers): (&Name, Vec<u32>)| {
        let refusal = |line, why| Error::Without { path: uri.to_string(), line, why };
        if tree.is_one_document() {
            return Err(refusal(numbers[0], "no claim was read there"));
        }
        let text = tree.source(uri).ok_or(refusal(numbers[0], "the tree has no such text file"))?;
        let original: Vec<&str> = text.split('\n').collect();
        let mut lines = original.clone();
        for number in numbers {
            let at = (number as usize).checked_sub(1);
            let at = at.filter(|&at| original.get(at).is_some_and(|it| !it.trim().is_empty()));
            lines[at.ok_or(refusal(number, "that line holds nothing"))?] = "";
        }
        Ok((uri.clone(), Edit::write(lines.join("\n"))))
    };
    files.into_iter().map(edit).collect()
}
