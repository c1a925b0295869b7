//! The lines of a file that a finding shows.

use annotate_snippets::{Annotation, AnnotationKind, Snippet};
use entailer_adapters::Tree;
use entailer_report::{Finding, Site};

use crate::output::inert;
use crate::publish::Cited;

/// Where the text of a cited file comes from.
pub(crate) trait Sources {
    fn text(&self, uri: &str) -> Option<String>;

    /// The comment that would accept a finding, and the file for it.
    fn suppression(&self, _finding: &Finding) -> Option<String> {
        None
    }
}

impl Sources for Tree {
    fn text(&self, uri: &str) -> Option<String> {
        self.source(uri)
    }

    fn suppression(&self, finding: &Finding) -> Option<String> {
        let (uri, comment) = self.comment_for(finding, "REASON").filter(|_| finding.gates)?;
        Some(if *uri == finding.location.uri { comment } else { format!("{comment} in {uri}") })
    }
}

impl Sources for Cited<'_> {
    fn text(&self, uri: &str) -> Option<String> {
        entailer_views::Files::text(self, uri)
    }
}

pub(super) struct Source {
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(text: String) -> Self {
        let text = inert(&text);
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { line_starts: [0].into_iter().chain(after_breaks).collect(), text }
    }

    /// Just the stretch that `sites` lie in, since rendering takes time for every line it is given.
    pub fn snippet(&self, sites: &[Site]) -> Option<Snippet<'_, Annotation<'_>>> {
        let first = sites.iter().map(|site| site.line).min()?;
        let last = sites.iter().map(|site| site.end_line).max()?;
        let start = self.offset(first, 1)?;
        let end = self.line_starts.get(last as usize).copied().unwrap_or(self.text.len());
        let annotation = |site: &Site| {
            let from = self.offset(site.line, site.column)?;
            let to = if site.is_whole_line() {
                from + self.text[from..].lines().next().unwrap_or_default().len()
            } else {
                self.offset(site.end_line, site.end_column)?
            };
            let (from, to) = (from - start, to.checked_sub(start)?);
            Some(AnnotationKind::Primary.span(from..to).label(site.note.as_deref().map(inert)))
        };
        let annotations: Vec<_> = sites.iter().map(annotation).collect::<Option<_>>()?;
        Some(
            Snippet::source(self.text.get(start..end)?)
                .line_start(first as usize)
                .annotations(annotations),
        )
    }

    fn offset(&self, line: u32, column: u32) -> Option<usize> {
        let start = *self.line_starts.get(line.checked_sub(1)? as usize)?;
        let text = self.text.get(start..)?.split('\n').next()?;
        let mut columns = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        Some(start + columns.nth(column.checked_sub(1)? as usize)?)
    }
}
