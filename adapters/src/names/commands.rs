//! Command lines and pasted help, against the program's tree of subcommands, flags and choices.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use entailer_base::spelling;
use entailer_code::options::Kind as Declared;
use entailer_facts::mention::{Kind, Lookup};
use entailer_inventory::commands::{CommandId, Forest};
use entailer_inventory::owner::{Closure, Owner};
use entailer_inventory::shapes;
use entailer_logic::Name;
use entailer_mentions::commands::argument_lists;
use entailer_mentions::usage;
use entailer_report::Check;

use super::Named;
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadCommand, |text| text.contains(['`', '~']), read).also(&[Check::DeadFlag]);

type Word<'a> = (&'a str, Range<usize>);

fn read(reading: &mut Reading) {
    let mut lines = BTreeMap::<&str, Vec<Vec<Word>>>::new();

    // A sentence of pasted help may start with the name of the program.
    for command in reading.commands().iter().filter(|it| !usage::is_within(reading.file.text, it)) {
        let run = command.run();
        if !run.arguments.is_empty()
            && (run.is_from_source || reading.project.has_program(run.program, reading.inquiry))
        {
            lines.entry(run.program).or_default().push(run.arguments.to_vec());
        }
    }
    for line in usage::lines(reading.file.text, &reading.passages.fences) {
        if reading.project.has_program(line[0].0, reading.inquiry) {
            lines.entry(line[0].0).or_default().push(line[1..].to_vec());
        }
    }
    for flag in argument_lists(reading.file.text, reading.passages).iter().flatten() {
        let mut rest = reading.file.text[flag.range.start..].split([' ', '\n', '\r', '"', '\'']);
        rest.next().into_iter().for_each(|it| {
            choices(reading, &[(it, flag.range.start..flag.range.start + it.len())])
        });
    }
    for (program, lines) in lines {
        lines.iter().for_each(|it| choices(reading, it));
        let forest = Forest::of(&mut reading.product());
        if let Some(root) = root(&forest, program, &lines) {
            lines.iter().for_each(|it| follow(reading, &forest, root, program, it));
        }
    }
}

/// The command that is called so, or else the one that has most of what the page runs.
fn root(forest: &Forest, program: &str, lines: &[Vec<Word>]) -> Option<CommandId> {
    let firsts = BTreeSet::from_iter(
        lines.iter().filter_map(|it| it.first()).map(|it| it.0).filter(|it| is_a_name(it)),
    );
    let known = |root| firsts.iter().filter(|it| forest.child(root, it).is_some()).count();
    let best = forest.roots().max_by_key(|&it| (forest.is_called(it, program), known(it)))?;
    (forest.is_called(best, program) || known(best) >= 2.max(firsts.len().div_ceil(2)))
        .then_some(best)
}

fn is_a_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c))
}

fn follow(reading: &mut Reading, forest: &Forest, root: CommandId, program: &str, words: &[Word]) {
    let (mut line, mut path, mut may_be_a_value) = (vec![root], program.to_owned(), false);
    let words = &words[..words.iter().position(|it| it.0 == "--").unwrap_or(words.len())];
    let mut last = root;
    for (word, bytes) in words {
        let named = Named::new(Kind::Command, *word, bytes.clone());
        if word.starts_with('-') {
            may_be_a_value = !word.contains('=');
        } else if let Some(child) = forest.child(last, word) {
            reading.report(named, Lookup::Found);
            (last, path, may_be_a_value) = (child, format!("{path} {word}"), false);
            line.push(child);
        } else if !std::mem::take(&mut may_be_a_value) {
            let Some(owner) = forest.subcommands(last, &path, word, &mut reading.product()) else {
                break;
            };
            // Parsers add these by themselves.
            if is_a_name(word) && !matches!(*word, "help" | "completion") {
                reading.hold(named, "subcommand", &owner);
            }
            return;
        }
    }
    for (word, bytes) in words.iter().filter(|it| it.0.starts_with("--")) {
        let flag = word.split('=').next().unwrap_or(word);
        let owner = forest.flags(&line, &path, flag, &mut reading.product());
        let is_built_in = matches!(flag, "--help" | "--version");
        if let Some(owner) = owner.filter(|it| line.len() > 1 && !is_built_in && !it.has(flag)) {
            reading.hold(
                Named::new(Kind::Flag, flag, bytes.start..bytes.start + flag.len()),
                "flag",
                &owner,
            );
        }
    }
}

/// The value of each flag whose every declaration lists what it takes.
fn choices(reading: &mut Reading, words: &[Word]) {
    for (at, (word, bytes)) in words.iter().enumerate().filter(|it| it.1.0.starts_with("--")) {
        let (flag, (value, end)) = match (word.split_once('='), words.get(at + 1)) {
            (Some((flag, value)), _) => (flag, (value, bytes.end)),
            (None, Some((value, bytes))) => (*word, (*value, bytes.end)),
            (None, None) => continue,
        };
        let bytes = end.saturating_sub(value.len())..end;
        let is_literal = value.starts_with(char::is_lowercase)
            && value.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        if is_literal
            && reading.file.text.get(bytes.clone()) == Some(value)
            && let Some(owner) = choices_of(reading, flag)
            && !owner.members.iter().any(|it| spelling::folded(it) == spelling::folded(value))
        {
            reading.hold(Named::new(Kind::Command, value, bytes), "choice", &owner);
        }
    }
}

fn choices_of(reading: &mut Reading, flag: &str) -> Option<Owner> {
    reading.product().ask(Name::from(flag), |product, flag| {
        let name = flag.trim_start_matches('-');
        let mut owner = Owner { name: flag.clone(), closure: Closure::Closed, ..Owner::default() };
        for source in product.sources(name).iter().filter(|it| it.has_flags()) {
            for declared in source
                .declarations_of(name)?
                .iter()
                .filter(|it| it.kind == Declared::Flag && it.name == name)
            {
                owner.members.extend(shapes::choices(product, &source.uri, &declared.choices)?);
                owner
                    .place
                    .get_or_insert((source.uri.clone(), source.site(declared.range.clone()).span));
            }
        }
        Some(owner).filter(|it| !it.members.is_empty())
    })
}
