//! Where a comment can go that accepts a finding, without changing what its file says or shows.

use entailer_base::uri;
use entailer_logic::Name;
use entailer_report::{Finding, Site};

use super::comment::{FINGERPRINT_DIGITS, MARKER};
use crate::Tree;
use entailer_document::Format;

/// A line to put before another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insertion {
    pub uri: Name,
    pub line: u32,
    /// Without its last line end.
    pub text: String,
}

impl Tree {
    /// A file that it cites, and a comment that accepts this finding and no other from anywhere in there.
    pub fn comment_for<'f>(
        &self,
        finding: &'f Finding,
        reason: &str,
    ) -> Option<(&'f Name, String)> {
        let mut files = [&finding.location].into_iter().chain(&finding.sites).map(|it| &it.uri);
        files.find_map(|uri| Some((uri, self.comment_in(uri, finding, reason)?)))
    }

    fn comment_in(&self, uri: &Name, finding: &Finding, reason: &str) -> Option<String> {
        self.records.get(uri)?.basis().filter(|_| finding.name.can_be_accepted())?;
        let (fingerprint, (open, close)) =
            (finding.fingerprint.get(..FINGERPRINT_DIGITS)?, delimiters(uri)?);
        let name = Some(&*finding.check)
            .filter(|it| !it.contains([' ', ':']))
            .map(|name| format!(" {name}"));
        Some(format!("{open} {MARKER}{} {fingerprint}: {reason}{close}", name.unwrap_or_default()))
    }

    /// Such a comment, with a line for it. `site` is tried first.
    pub fn suppression(&self, finding: &Finding, site: &Site, reason: &str) -> Option<Insertion> {
        let place = |site: &Site| {
            let (comment, source) =
                (self.comment_in(&site.uri, finding, reason)?, self.source(&site.uri)?);
            let (line, indent) = if uri::is_document(&site.uri) {
                (start_of_passage(&source, site)?, "")
            } else {
                let text =
                    source.lines().nth(site.line.checked_sub(1)? as usize).unwrap_or_default();
                (site.line, &text[..text.len() - text.trim_start().len()])
            };
            Some(Insertion {
                uri: site.uri.clone(),
                line,
                // In reStructuredText a blank line ends a comment.
                text: format!(
                    "{indent}{comment}{}",
                    if comment.starts_with("..") { "\n" } else { "" }
                ),
            })
        };
        [site].into_iter().chain(&finding.sites).find_map(place)
    }
}

fn delimiters(uri: &str) -> Option<(&'static str, &'static str)> {
    let has = |extensions: &str| uri::has_extension(uri, &Vec::from_iter(extensions.split(' ')));
    match () {
        // A line of its own would break the JSON.
        () if has("ipynb") => None,
        () if uri::is_document(uri) => Some(Format::of(uri).comment()),
        () if has("rs go js jsx mjs cjs ts tsx mts cts c h cc cpp cs java kt swift dl") => {
            Some(("//", ""))
        }
        () if has("py pyi rb sh toml yaml yml limn") => Some(("#", "")),
        () if has("sql lua") => Some(("--", "")),
        () => None,
    }
}

/// A comment would split a paragraph, table or list, or part one from the sentence that leads to it.
/// So it goes before the nearest heading, or paragraph at the margin that follows a blank line.
fn start_of_passage(text: &str, site: &Site) -> Option<u32> {
    let outline = entailer_mentions::outline(&site.uri, text);
    let passages = &outline.passages;
    let titles = passages.headings.iter().map(|heading| &heading.title);
    let openings = passages.all.iter().chain(titles).map(|passage| {
        let at = passage.source(0..passage.text.len()).start;
        text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |end| end + 1)
    });
    let end = text.split_inclusive('\n').take(site.line as usize).map(str::len).sum();
    let is_safe = |&start: &usize| {
        let (before, line) = text.split_at(start);
        let is_item = line.split(' ').next().is_some_and(|mark| {
            matches!(
                mark.trim_start_matches(|c: char| c.is_ascii_digit()),
                "-" | "*" | "+" | "." | ")"
            )
        });
        start < end
            && (start == 0 || before.ends_with("\n\n"))
            && !is_item
            && !line.starts_with([' ', '\t', '|'])
    };
    let start = openings.filter(is_safe).max().or((!outline.has_front_matter).then_some(0))?;
    Some(1 + text[..start].matches('\n').count() as u32)
}
