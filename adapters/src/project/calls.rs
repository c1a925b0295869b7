//! Calls in samples that leave out a parameter which has since become required.

use entailer_code::Language;
use entailer_code::symbol::is_word_character;
use entailer_document::Within;
use entailer_facts::mention::Force;
use entailer_inventory::history::signature::{self, Demand};
use entailer_inventory::symbols::glance;
use entailer_logic::{Content, Formula, Grade, Statement};
use entailer_mentions::identifiers::{self, is_compound};
use entailer_report::Check;
use entailer_workspace::index::Word;

use crate::reading::{Reading, Spot, Topic, has_any};

pub(super) const TOPIC: Topic = Topic::new(
    Check::WrongRequirement,
    |text| has_any(text, &["```", "~~~"]) && text.contains('('),
    read,
);

fn read(reading: &mut Reading) {
    let text = reading.file.text;
    let mut calls = identifiers::all(text, reading.passages, |it| !it.contains('-'));
    calls.retain(|it| it.is_code && text[it.bytes.end..].starts_with('('));
    calls.retain(|it| reading.inquiry.is_lost(Word::of(it.text)));
    for call in &calls {
        let Some(Within::Fence(fence, line)) = reading.passages.within(&call.bytes) else {
            continue;
        };
        let (code, end) =
            (text[fence.lines[line].clone()].trim(), fence.lines.last().map_or(0, |it| it.end));
        let Some(arguments) = text.get(call.bytes.end..end).and_then(signature::arguments) else {
            continue;
        };
        let is_abridged = arguments.iter().any(|it| {
            it.starts_with('*') || it.contains("...") || it.contains('…') || it.contains("/*")
        });
        // A method of one word may be any object's.
        let qualifier = text[..call.bytes.start]
            .strip_suffix('.')
            .and_then(|it| it.rsplit([' ', '\n', '(']).next());
        let is_ours =
            is_compound(call.text) || qualifier.is_some_and(|it| reading.project.is_called(it));
        let is_excused =
            || reading.context(&call.bytes).cues.iter().any(|it| it.force > Force::Hint);
        if is_abridged
            || !is_ours
            || glance::declares(code, call.text)
            || is_excused()
            || reading.file.is_a_record(reading.inquiry)
        {
            continue;
        }
        for Demand { parameter, position, file, span, moment } in
            signature::demands(reading.inquiry, call.text)
        {
            let keyword = |it: &str| {
                it.split_once('=')
                    .map(|it| it.0.trim().to_owned())
                    .filter(|it| it.chars().all(is_word_character) && file.ends_with(".py"))
            };
            let is_given = arguments.iter().filter(|it| keyword(it).is_none()).count() > position
                || arguments.iter().any(|it| keyword(it).is_some_and(|it| it == parameter));
            let is_of_its_language = Language::labelled(fence.language())
                .zip(Language::of(&file))
                .is_some_and(|(a, b)| a.traits().names == b.traits().names);
            let is_older =
                || moment.before.source(reading.file.uri).is_some_and(|it| it.contains(code));
            if is_given || !is_of_its_language || !is_older() {
                continue;
            }
            let required = Formula::proposition(format!("required({}/{parameter})", call.text));
            let gist = format!("calls `{}` without `{parameter}`", call.text);
            let claim = reading.claim(
                &Spot { range: call.bytes.clone(), text: code },
                required.clone().negated(),
                gist,
            );
            let answer =
                Statement::new(Content::Fact(required), parameter, Some(span), Grade::Stated);
            reading.add("", [claim, answer.stated_in(file).saying("now requires it")]);
        }
    }
}
