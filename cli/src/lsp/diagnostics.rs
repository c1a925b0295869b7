//! A finding is a diagnostic at each of its sites, and each of those points to the others.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use entailer_report::{Finding, Severity, Site};
use lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, Uri,
};

use super::editor::Editor;
use super::transport;
use super::view::View;
use super::workspace::{Trouble, Workspace};
use crate::Error;
use crate::output::inert;

/// Without a limit, a claim that is stated in many places would cost their square.
const MOST_RELATED: usize = 24;
/// The most places, and the most notes, that a message lists.
const MOST_IN_MESSAGE: usize = 4;

/// The files that have diagnostics in the editor, each with the name that they were sent under.
#[derive(Default)]
pub(super) struct Published(HashMap<PathBuf, Uri>);

impl Published {
    pub fn refresh<'a>(
        &mut self,
        stale: BTreeSet<PathBuf>,
        workspaces: impl Iterator<Item = &'a Workspace>,
        editor: &Editor,
    ) -> Result<(), Error> {
        if stale.is_empty() {
            return Ok(());
        }
        let mut files: ByFile = stale.into_iter().map(|file| (file, Vec::new())).collect();
        workspaces.for_each(|workspace| gather(workspace, editor, &mut files));
        for (file, mut diagnostics) in files {
            let (uri, version) = (editor.uri(&file), editor.buffer(&file).map(|it| it.version));
            let known_as = self.0.remove(&file);
            if diagnostics.is_empty() && known_as.is_none() && version.is_none() {
                continue;
            }
            // Two spellings may be one file to the client, so the old one is cleared first.
            if let Some(old) = known_as.filter(|old| *old != uri) {
                publish(old, None, Vec::new())?;
            }
            self.0.extend((!diagnostics.is_empty()).then(|| (file, uri.clone())));
            diagnostics.sort_by_cached_key(|it| {
                (
                    it.range.start.line,
                    it.range.start.character,
                    it.data.as_ref().map(ToString::to_string),
                )
            });
            // A folder within another finds much the same.
            diagnostics.dedup_by(|a, b| {
                (a.range, &a.data, &a.related_information)
                    == (b.range, &b.data, &b.related_information)
            });
            publish(uri, version, diagnostics)?;
        }
        Ok(())
    }
}

type ByFile = BTreeMap<PathBuf, Vec<Diagnostic>>;

/// Adds what a workspace shows in those of `files` that are there already.
fn gather(workspace: &Workspace, editor: &Editor, files: &mut ByFile) {
    if let Some(Trouble { message, place: Some((file, span)) }) = workspace.trouble()
        && let Some(diagnostics) = files.get_mut(file)
    {
        let range = editor.location(file, *span).range;
        diagnostics.push(plain(range, DiagnosticSeverity::Error, message));
    }
    let Some(checked) = workspace.checked() else { return };
    for finding in checked.findings() {
        for site in &finding.sites {
            if let Some(diagnostics) = files.get_mut(&checked.file(site)) {
                diagnostics.push(diagnostic(View { checked, editor }, finding, site));
            }
        }
    }
}

fn publish(uri: Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) -> Result<(), Error> {
    let params = PublishDiagnosticsParams { uri, version, diagnostics };
    transport::notify::<PublishDiagnosticsNotification>(params)
}

pub(super) fn diagnostic(view: View, finding: &Finding, site: &Site) -> Diagnostic {
    let severity = match finding.severity {
        _ if finding.gates => DiagnosticSeverity::Error,
        Severity::Note => DiagnosticSeverity::Information,
        _ => DiagnosticSeverity::Warning,
    };
    let others = finding.sites.iter().filter(|other| *other != site);
    let related = others.clone().take(MOST_RELATED).map(|other| DiagnosticRelatedInformation {
        location: view.location(other),
        message: inert(other.note.as_deref().unwrap_or("also here")),
    });
    Diagnostic {
        code: Some(Code::String(finding.title())),
        related_information: Some(related.collect::<Vec<_>>()).filter(|it| !it.is_empty()),
        data: Some(finding.fingerprint.clone().into()),
        ..plain(view.location(site).range, severity, &message(finding, others))
    }
}

fn plain(range: lsp_types::Range, severity: DiagnosticSeverity, message: &str) -> Diagnostic {
    let (severity, source) = (Some(severity), Some("entailer".into()));
    Diagnostic { range, severity, source, message: inert(message).into(), ..Diagnostic::default() }
}

/// It names the other places too, since several editors never show related information.
fn message<'a>(finding: &Finding, others: impl Iterator<Item = &'a Site>) -> String {
    let mut places: Vec<String> = others.take(MOST_IN_MESSAGE + 1).map(Site::to_string).collect();
    if let Some(beyond) = places.get_mut(MOST_IN_MESSAGE) {
        *beyond = format!("{} more", finding.sites.len() - 1 - MOST_IN_MESSAGE);
    }
    places.dedup();
    let mut lines = vec![if places.is_empty() {
        finding.why.clone()
    } else {
        format!("{} (see {})", finding.why, places.join(", "))
    }];
    // Hover has the glosses, and editors show it beside this message.
    let is_gloss = |note: &str| {
        note.split_once(": ").is_some_and(|(name, _)| finding.signature.contains(name))
    };
    let notes = finding.notes.iter().filter(|note| !is_gloss(note));
    lines.extend(notes.take(MOST_IN_MESSAGE).map(|note| format!("note: {note}")));
    lines.extend(finding.help.iter().map(|help| format!("help: {help}")));
    lines.join("\n")
}
