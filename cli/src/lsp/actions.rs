//! Quick fixes: apply a finding's suggestion, or suppress it.

use std::collections::HashMap;
use std::path::Path;

use entailer_adapters::Insertion;
use entailer_logic::Span;
use entailer_report::{Finding, Fix, Site};
use entailer_views::one_line;
use lsp_types::{CodeAction, CodeActionContext, CodeActionKind, Range, TextEdit, WorkspaceEdit};

use super::diagnostics::diagnostic;
use super::view::View;

/// A menu for a whole selected file would be slow to make, and of no use.
const MOST_FINDINGS: usize = 16;
/// An edit cannot ask for a reason, so it leaves one that a search will find.
const REASON: &str = "TODO say why";

pub(super) fn are_wanted(context: &CodeActionContext) -> bool {
    context.only.as_ref().is_none_or(|kinds| kinds.contains(&CodeActionKind::QuickFix))
}

/// For each finding on the lines of `range`. Suggestions come before suppressions.
pub(super) fn within(view: View, file: &Path, range: Range) -> Vec<CodeAction> {
    let uri = view.checked.uri(file).unwrap_or_default();
    let is_here = |site: &&Site| {
        let lines = site.line.saturating_sub(1)..=site.end_line.saturating_sub(1);
        site.uri == uri && *lines.start() <= range.end.line && range.start.line <= *lines.end()
    };
    let found = view.checked.findings().filter_map(|it| Some((it, it.sites.iter().find(is_here)?)));
    let mut actions: Vec<CodeAction> = Vec::new();
    for (finding, site) in found.take(MOST_FINDINGS) {
        for action in [suggestion, suppression].iter().filter_map(|it| it(view, finding, site)) {
            // Overlapping conflicts often have one cure.
            let known = actions.iter().position(|known| known.edit == action.edit);
            let at = known.unwrap_or(actions.len());
            actions.extend(known.is_none().then_some(action));
            actions[at].diagnostics.get_or_insert_default().push(diagnostic(view, finding, site));
        }
    }
    actions.sort_by_key(|action| action.is_preferred.is_none());
    actions
}

fn suggestion(view: View, finding: &Finding, here: &Site) -> Option<CodeAction> {
    let is_here =
        |site: &Site| site.uri == here.uri && (here.line..=here.end_line).contains(&site.line);
    let own = finding.fixes().find(|it| is_here(&it.site));
    let Fix { site, replacement, .. } = own.or(finding.fix.as_ref())?;
    let text = view.editor.text(&view.checked.file(site));
    let old = text.content[text.bytes(site.span())].to_owned();
    let change = match [&old, replacement].map(|text| text.trim().trim_matches('`')) {
        ["", new] => format!("Insert `{new}`"),
        [old, ""] => format!("Remove `{old}`"),
        [old, new] => format!("Replace `{old}` with `{new}`"),
    };
    let title = match finding.further_fixes.len() {
        0 if own.is_some() => change,
        0 => format!("{change} at {site}"),
        more => format!("{change} in {} places", more + 1),
    };
    Some(CodeAction { is_preferred: Some(true), ..action(view, &title, finding.fixes()) })
}

fn suppression(view: View, finding: &Finding, here: &Site) -> Option<CodeAction> {
    let Insertion { uri, line, text } = view.checked.tree().suppression(finding, here, REASON)?;
    let elsewhere = if uri == here.uri { String::new() } else { format!(" in {uri}") };
    let title = format!("Suppress {}{elsewhere}: {}", finding.name, finding.why);
    let site = Site::new(uri, Span { line, column: 1, end_line: line, end_column: 1 });
    Some(action(view, &title, [&Fix { site, replacement: text + "\n", safe: true }]))
}

fn action<'f>(view: View, title: &str, fixes: impl IntoIterator<Item = &'f Fix>) -> CodeAction {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for Fix { site, replacement, .. } in fixes {
        let (location, text) = (view.location(site), view.editor.text(&view.checked.file(site)));
        let new_text = replacement.replace('\n', text.line_end());
        changes.entry(location.uri).or_default().push(TextEdit { range: location.range, new_text });
    }
    let changes = Some(changes);
    CodeAction {
        title: one_line(title),
        kind: Some(CodeActionKind::QuickFix),
        edit: Some(WorkspaceEdit { changes, ..WorkspaceEdit::default() }),
        ..CodeAction::default()
    }
}
