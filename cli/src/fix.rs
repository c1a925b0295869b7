//! `--fix` and `--diff`: the edits of the findings, written to their files or printed as a patch.

use std::collections::BTreeMap;

use clap::Args;
use entailer_adapters::{Tree, splice};
use entailer_logic::Span;
use entailer_report::{Finding, Fix};
use similar::TextDiff;

use crate::{Error, output};

#[derive(Debug, Args)]
#[group(id = "fixing")]
pub(crate) struct Flags {
    /// Apply the safe fixes, and check again
    #[arg(long, global = true, conflicts_with = "diff")]
    pub fix: bool,
    /// Print the safe fixes as a patch, and change nothing
    #[arg(long, global = true)]
    pub diff: bool,
    /// Count guesses in, such as a like spelling
    #[arg(long, global = true)]
    unsafe_fixes: bool,
}

/// One file, before and after its edits.
struct Mended<'a> {
    uri: &'a str,
    old: Vec<u8>,
    new: Vec<u8>,
    edits: usize,
}

impl Flags {
    pub fn is_given(&self) -> bool {
        self.fix || self.diff
    }

    pub fn check(&self, command: Option<&str>, is_shared: bool) -> Result<(), String> {
        match command {
            _ if self.unsafe_fixes && !self.is_given() => {
                Err("--unsafe-fixes goes with --fix or --diff".into())
            }
            _ if !self.is_given() => Ok(()),
            None | Some("repo" | "markdown") if !is_shared => Ok(()),
            _ => Err("--fix and --diff go with `repo` or `markdown`, on one machine".into()),
        }
    }

    pub fn print(&self, findings: &[Finding], tree: &Tree) -> Result<(), Error> {
        let mut patch = Vec::new();
        for Mended { uri, old, new, .. } in self.mended(findings, tree) {
            let (diff, [a, b]) = (
                TextDiff::from_lines(&old[..], &new[..]),
                ["a", "b"].map(|it| format!("{it}/{uri}")),
            );
            let written = diff
                .unified_diff()
                .header(&output::inert(&a), &output::inert(&b))
                .to_writer(&mut patch);
            written.map_err(|error| Error::Write("the patch".into(), error))?;
        }
        output::raw(&patch).map(drop)
    }

    /// Returns whether any file changed.
    pub fn apply(&self, findings: &[Finding], tree: &Tree) -> Result<bool, Error> {
        let mut has_changed = false;
        for Mended { uri, new, edits, .. } in self.mended(findings, tree) {
            output::file(&tree.snapshot().root().join(uri), &new)?;
            output::complain(&format!(
                "Fixed {edits} {} in {uri}.",
                if edits == 1 { "place" } else { "places" }
            ));
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Each file is read when its turn comes, and left out if it is not as it was checked.
    fn mended<'a>(
        &self,
        findings: &'a [Finding],
        tree: &'a Tree,
    ) -> impl Iterator<Item = Mended<'a>> {
        let mut by_file = BTreeMap::<&str, Vec<(Span, &str)>>::new();
        for Fix { site, replacement, .. } in
            findings.iter().flat_map(Finding::fixes).filter(|it| it.safe || self.unsafe_fixes)
        {
            by_file.entry(&site.uri).or_default().push((site.span(), replacement));
        }
        by_file.into_iter().filter_map(|(name, mut edits)| {
            let Some(old) = tree.bytes_as_read(name) else {
                output::complain(&format!(
                    "{name} has changed since it was read, and was left as it is."
                ));
                return None;
            };
            edits.sort_unstable();
            edits.dedup_by(|(next, _), (last, _)| {
                next == last || (next.line, next.column) < (last.end_line, last.end_column)
            });
            Some(Mended {
                uri: tree.uri_of(name),
                new: splice(&old, &edits),
                old,
                edits: edits.len(),
            })
        })
    }
}

/// A line that says how many of the findings `--fix` would mend, if any.
pub(crate) fn offer(findings: &[Finding]) -> Option<String> {
    let count = findings.iter().filter(|it| it.fixes().any(|it| it.safe)).count();
    (count > 0).then(|| format!("`entailer --fix` mends {count} of them.\n"))
}
