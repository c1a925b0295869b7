//! What could not be read. A file that should have been checked stands in the way of a clean verdict.

use std::collections::BTreeMap;

use entailer_facts::Changes;
use entailer_facts::unread::{UnreadFacts, UnreadFile};
use entailer_logic::{Name, Span, digest_of};
use entailer_report::{Case, Details, Evidence, Finding, FindingName, Severity, Site, Unchecked};

use super::{Check, Context};
use crate::Error;

const FIRST_LINE: Span = Span { line: 1, column: 1, end_line: 1, end_column: 1 };

#[derive(Default)]
pub(super) struct Unread {
    /// By the file whose reader says so.
    by_reader: BTreeMap<Name, UnreadFacts>,
    cases: Vec<Case>,
}

impl Unread {
    /// For each file that is unread, who needed it.
    fn by_file(&self, is_obstacle: bool) -> BTreeMap<&Name, Vec<(&Name, &UnreadFile)>> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for (reader, facts) in &self.by_reader {
            for file in facts.files.iter().filter(|it| it.is_obstacle == is_obstacle) {
                by_file.entry(&file.uri).or_default().push((reader, file));
            }
        }
        by_file
    }
}

fn case(needs: &[(&Name, &UnreadFile)]) -> Option<Case> {
    let own = needs.iter().find(|(reader, file)| **reader == file.uri);
    let (_, UnreadFile { uri, reason, content, .. }) = own.or(needs.first())?;
    let (identity, why) =
        (digest_of(uri).with_text(reason).with(*content), format!("{uri} was not read: {reason}"));
    let site = |uri: &Name| Site::new(uri.clone(), FIRST_LINE);
    let mut finding = Finding::new(FindingName::Unread, Severity::Minor, identity, why, site(uri));
    let others = needs.iter().map(|(reader, _)| *reader).filter(|reader| *reader != uri);
    finding.sites.extend(others.map(|reader| site(reader).noted("a claim here depends on it")));
    finding.sites.dedup();
    finding.help = Some("mend it, or add it to `exclude` in entailer.toml".to_owned());
    Some(Case { finding, evidence: Evidence::Open })
}

impl Check for Unread {
    fn revise(&mut self, changes: &Changes, _: &mut Context) -> Result<(), Error> {
        let (nothing, mut is_changed) = (UnreadFacts::default(), false);
        for (uri, facts) in changes {
            let new = facts.as_ref().map_or(&nothing, |facts| &facts.unread);
            if self.by_reader.get(uri).unwrap_or(&nothing) != new {
                self.by_reader.remove(uri);
                self.by_reader.extend((*new != nothing).then(|| (uri.clone(), new.clone())));
                is_changed = true;
            }
        }
        if is_changed {
            self.cases = self.by_file(true).values().filter_map(|needs| case(needs)).collect();
        }
        Ok(())
    }

    fn cases(&self) -> Vec<&Case> {
        self.cases.iter().collect()
    }

    fn describe(&self, details: &mut Details) {
        for (uri, UnreadFacts { prose, .. }) in &self.by_reader {
            details.unchecked.extend(prose.iter().map(|(span, reason)| Unchecked {
                site: Site::new(uri.clone(), *span),
                reason: reason.to_string(),
            }));
        }
        // The manifest lists the files that were selected, and not those that were only consulted.
        let consulted = self.by_file(false).into_values();
        let mut consulted = consulted.filter(|it| it.iter().all(|(by, file)| **by != file.uri));
        if let Some(&(_, file)) = consulted.next().as_ref().and_then(|needs| needs.first()) {
            let more = match consulted.count() {
                0 => String::new(),
                more => format!(", nor could {more} more"),
            };
            details.notes.push(format!(
                "{} could not be searched ({}){more}, so a name may have passed as declared there.",
                file.uri, file.reason
            ));
        }
    }
}
