//! The lines of a claim block, as statements.

use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_facts::Facts;
use entailer_logic::syntax::Item;
use entailer_logic::{Definition, Gloss, Grade, Name, Problem, Statement, composed, syntax};
use entailer_workspace::inquiry::Inquiry;

use crate::formal::Contracts;

/// Adds the contracts of `block`, and its claims that are in force today.
pub(crate) fn read(
    block: &[Range<usize>],
    lines: &Lines,
    inquiry: &mut Inquiry,
    facts: &mut Facts,
) {
    let into = &mut facts.document;
    let (first_statement, first_gloss) = (into.statements.len(), into.glosses.len());
    let mut scope: Option<Name> = None;
    let mut defined = Vec::new();
    let (mut contracts, mut is_scope_broken) = (Contracts::default(), false);
    into.statements.reserve(block.len());

    for range in block {
        if let Some(result) = contracts.line(range, lines) {
            into.problems.extend(result.err());
            continue;
        }
        let text = lines.slice(range.clone());
        let absolute = |inner: Range<usize>| range.start + inner.start..range.start + inner.end;
        let line = match line(text) {
            Ok(Some(line)) => line,
            Ok(None) => continue,
            Err(error) => {
                is_scope_broken |= is_scope_line(text);
                contracts.spoil();
                let span = lines.span(absolute(error.range));
                into.problems.push(Problem { span, message: error.message });
                continue;
            }
        };
        let range = absolute(line.range);
        match line.item {
            Item::Claim { label, window, content } => {
                if window == syntax::Window::default() || window.contains(inquiry.today()) {
                    let (text, span) = (lines.slice(range.clone()), Some(lines.span(range)));
                    let statement = Statement::new(content, text, span, Grade::Stated);
                    into.statements.push(Statement { label, ..statement });
                }
            }
            Item::Gloss { symbol, gloss } => {
                defined.push((symbol.clone(), lines.span(range)));
                into.glosses.push(Gloss { scope: Name::default(), symbol, text: gloss.into() });
            }
            Item::Scope(name) => match &scope {
                Some(first) if *first != name => {
                    is_scope_broken = true;
                    let message = format!("expected one scope in a block; this one has `{first}`");
                    into.problems.push(Problem { span: lines.span(range), message });
                }
                _ => scope = Some(name),
            },
        }
    }

    // In a guessed scope, the claims could clash with ones that they were meant to be kept from.
    if is_scope_broken {
        into.statements.truncate(first_statement);
        into.glosses.truncate(first_gloss);
        return;
    }
    let define =
        |(symbol, span)| Definition { scope: scope.clone().unwrap_or_default(), symbol, span };
    into.definitions.extend(defined.into_iter().map(define));
    facts.formal.contracts.extend(contracts.in_scope(scope.clone().unwrap_or_default()));
    if let Some(scope) = scope {
        into.statements[first_statement..].iter_mut().for_each(|s| s.scope = scope.clone());
        into.glosses[first_gloss..].iter_mut().for_each(|gloss| gloss.scope = scope.clone());
    }
}

/// The parser keeps what is in quotes exactly, so that a report can hold any name. In a document,
/// an accent is the same however the editor stored it.
fn line(text: &str) -> Result<Option<syntax::Line>, syntax::SyntaxError> {
    let Some(as_stored) = syntax::line(text)? else { return Ok(None) };
    let joined = (!text.is_ascii()).then(|| syntax::line(&composed(text)).ok()?).flatten();
    Ok(Some(syntax::Line { item: joined.map_or(as_stored.item, |it| it.item), ..as_stored }))
}

fn is_scope_line(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next() == Some("scope")
        && words.next().is_some_and(|w| w.starts_with(char::is_alphanumeric))
}
