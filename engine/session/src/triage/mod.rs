//! Weighs findings as a team's settings say, and sets aside those that it has accepted.
//!
//! Nothing new may pass as accepted. A fingerprint names all the claims of a finding, and a comment
//! without one speaks only for its own side.

mod baseline;
mod comments;
mod severity;

use std::collections::{BTreeMap, BTreeSet};

use entailer_facts::Changes;
use entailer_facts::triage::{Accepted, Baseline, Settings, TriageFacts};
use entailer_logic::{Digest, Grade, Name, digest_of};
use entailer_report::{Evidence, Finding, FindingName, Severity, Site, Suppressed};
use rustc_hash::{FxHashMap, FxHashSet};

use self::comments::Comment;
use crate::Options;

#[derive(Default)]
pub(crate) struct Triage {
    files: BTreeMap<Name, TriageFacts>,
    /// By fingerprint.
    pub suppressed: BTreeMap<String, Suppressed>,
    /// By fingerprint, for each finding that fails the run only because the settings say so.
    pub raised: FxHashMap<String, Evidence>,
    /// The files that could not be read.
    unread: FxHashSet<Name>,
    /// The entries of the baseline that are needed, or may be.
    pub kept: Vec<Accepted>,
    /// How many others it has.
    stale: usize,
    /// Something was found that was not asked for, so the claims need not be consistent.
    pub has_dropped: bool,
}

/// Where a finding is accepted, and why.
type Acceptance = (Site, String);

impl Triage {
    pub fn revise(&mut self, changes: &Changes) {
        for (uri, facts) in changes {
            if facts.iter().flat_map(|facts| &facts.unread.files).any(|file| file.uri == *uri) {
                self.unread.insert(uri.clone());
            } else if !self.unread.is_empty() {
                self.unread.remove(uri);
            }
            match facts
                .as_ref()
                .map(|facts| &facts.triage)
                .filter(|it| **it != TriageFacts::default())
            {
                Some(facts) => self.files.insert(uri.clone(), facts.clone()),
                None => self.files.remove(uri),
            };
        }
    }

    /// What a caller asked for, with the rest as the settings have it.
    pub fn complete(&self, asked: &Options) -> Options {
        let (floor, most) = self.settings().map_or((None, None), |it| (it.floor, it.max_overlap));
        let mut options = Options {
            floor: asked.floor.or(floor),
            max_overlap: asked.max_overlap.or(most),
            ..asked.clone()
        };
        // Accepted conflicts must not use up the cap of their group.
        let accepted = self.baseline().map_or(0, |(_, baseline)| baseline.overlap);
        options.max_overlap = Some(options.max_overlap() + accepted);
        options
    }

    fn settings(&self) -> Option<&Settings> {
        self.files.get("")?.settings.as_deref()
    }

    fn settings_at(&self, uri: &Name) -> Option<&Settings> {
        self.files.get(uri).and_then(|it| it.settings.as_deref()).or(self.settings())
    }

    fn is_looked_for(&self, finding: &Finding) -> bool {
        let settings =
            self.settings_at(&finding.location.uri).filter(|_| !finding.name.is_obstacle());
        settings.is_none_or(|it| it.looks_for(finding.name.name(), &finding.check))
    }

    pub fn is_unread(&self, uri: &Name) -> bool {
        self.unread.contains(uri)
    }

    fn focus(&self) -> Option<&Name> {
        self.files.get("")?.focus.as_ref()
    }

    /// Whether it cites the folder that was asked about, or keeps that from being checked.
    pub fn is_wanted(&self, finding: &Finding) -> bool {
        let Some(focus) = self.focus() else { return true };
        let is_within =
            |site: &Site| site.uri.strip_prefix(&**focus).is_some_and(|it| it.starts_with('/'));
        finding.sites.iter().any(is_within) || bears_on_all(finding)
    }

    fn baseline(&self) -> Option<(&Name, &Baseline)> {
        self.files.iter().find_map(|(uri, facts)| Some((uri, facts.baseline.as_deref()?)))
    }

    /// Returns the findings to show.
    pub fn sort(&mut self, mut findings: Vec<Finding>, floor: Grade) -> Vec<Finding> {
        let (mut raised, mut suppressed) = (FxHashMap::default(), BTreeMap::new());
        let mut weigh = |finding: &mut Finding| {
            raised.extend(self.weigh(finding, floor).map(|it| (finding.fingerprint.clone(), it)));
        };
        findings.extend(self.vacuity());
        findings.extend(self.broken_settings());
        let count = findings.len();
        findings.retain(|it| self.is_looked_for(it));
        let has_dropped = findings.len() < count;
        findings.iter_mut().for_each(&mut weigh);

        let mut used = FxHashSet::default();
        let mut accepted: Vec<_> =
            findings.iter().map(|it| self.acceptance(it, &mut used)).collect();
        self.spare_capped_groups(&mut findings, &mut accepted);
        for mut unused in
            self.unused(&used, &findings).into_iter().filter(|it| self.is_looked_for(it))
        {
            weigh(&mut unused);
            accepted.push(self.turned_off(&unused));
            findings.push(unused);
        }

        let kept = self.needed(&findings, &accepted);
        let stale = self.baseline().map_or(0, |(_, it)| it.accepted.len()) - kept.len();

        let mut shown = Vec::new();
        let judged = findings.into_iter().zip(accepted);
        for (mut finding, acceptance) in judged.filter(|(it, _)| self.is_wanted(it)) {
            match acceptance {
                Some((by, reason)) => {
                    finding.gates = false;
                    suppressed
                        .insert(finding.fingerprint.clone(), Suppressed { finding, by, reason });
                }
                None => shown.push(finding),
            }
        }
        self.has_dropped = has_dropped;
        (self.raised, self.suppressed, self.kept, self.stale) = (raised, suppressed, kept, stale);
        shown
    }

    /// Settings under which nothing is checked would pass any tree.
    fn vacuity(&self) -> Option<Finding> {
        let (uri, span) = self.files.get("")?.vacuous_include.clone()?;
        let under = self.focus().map(|folder| format!(" under {folder}/")).unwrap_or_default();
        let (why, site) = (format!("`include` matches no document{under}"), Site::new(uri, span));
        Some(Finding::new(FindingName::MalformedClaim, Severity::Blocker, Digest(0), why, site))
    }

    fn broken_settings(&self) -> impl Iterator<Item = Finding> {
        self.files.get("").into_iter().flat_map(|it| &it.broken_settings).map(|(uri, problem)| {
            let (identity, site) =
                (digest_of(uri).with_text(&problem.message), Site::new(uri.clone(), problem.span));
            Finding::new(
                FindingName::MalformedClaim,
                Severity::Blocker,
                identity,
                &problem.message,
                site,
            )
        })
    }

    /// A conflict from beyond a cap, as [`Self::sort`] would show it, unless it is accepted.
    pub fn admit(&self, mut finding: Finding, floor: Grade) -> Option<Finding> {
        self.weigh(&mut finding, floor);
        let is_accepted = self.acceptance(&finding, &mut FxHashSet::default()).is_some();
        (self.is_wanted(&finding) && self.is_looked_for(&finding) && !is_accepted)
            .then_some(finding)
    }

    /// A suppressed contradiction, or failing that another finding that would fail the run.
    pub fn gravest(&self) -> Option<&Finding> {
        let mut all = self.suppressed.values().map(|it| &it.finding);
        let contradiction = all.clone().find(|it| it.name == FindingName::Contradiction);
        contradiction.or_else(|| all.find(|it| it.severity <= Severity::Major))
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let suppressed = match self.suppressed.len() {
            0 => None,
            1 => Some("1 finding is suppressed; --json lists it.".to_owned()),
            count => Some(format!("{count} findings are suppressed; --json lists them.")),
        };
        let stale = (self.stale > 0).then(|| {
            let entries = if self.stale == 1 { "entry that is" } else { "entries that are" };
            format!(
                "The baseline has {} {entries} no longer needed: run `entailer baseline --prune`.",
                self.stale
            )
        });
        let focus = self.focus().map(|folder| {
            format!("The whole project was read. These are its findings that cite {folder}/.")
        });
        let list =
            |names: &BTreeSet<Name>| Vec::from_iter(names.iter().map(Name::as_str)).join(", ");
        let choices = self.settings().into_iter().flat_map(|it| [&it.choice, &it.asked]).flat_map(
            move |it| {
                let ignored = (!it.ignore.is_empty())
                    .then(|| format!("These checks were not run: {}.", list(&it.ignore)));
                it.select
                    .as_ref()
                    .map(|it| format!("Only these checks were run: {}.", list(it)))
                    .into_iter()
                    .chain(ignored)
            },
        );
        focus.into_iter().chain(choices).chain(suppressed).chain(stale)
    }

    fn acceptance<'a>(
        &'a self,
        finding: &Finding,
        used: &mut FxHashSet<Comment<'a>>,
    ) -> Option<Acceptance> {
        if self.files.is_empty() || !finding.name.can_be_accepted() {
            return None;
        }
        let comments = self.accepting(finding);
        used.extend(&comments);
        let by_comment = || {
            let (uri, comment) = *comments.first()?;
            Some((Site::new(uri.clone(), comment.span), comment.reason.to_string()))
        };
        by_comment().or_else(|| self.by_baseline(finding)).or_else(|| self.turned_off(finding))
    }

    /// A capped group may hold conflicts that nobody has seen. Unless one that is shown fails the
    /// run, accepting its members would hide those.
    fn spare_capped_groups(&self, findings: &mut [Finding], accepted: &mut [Option<Acceptance>]) {
        let group =
            |finding: &Finding| finding.group.as_ref().unwrap_or(&finding.fingerprint).clone();
        let is_capped = |it: &Finding| it.capped && it.gates && self.turned_off(it).is_none();
        let shown =
            findings.iter().zip(&*accepted).filter(|(it, by)| is_capped(it) && by.is_none());
        let failing: BTreeSet<String> = shown.map(|(it, _)| group(it)).collect();
        for (finding, acceptance) in findings.iter_mut().zip(accepted) {
            let is_at_risk = is_capped(finding) && !failing.contains(&group(finding));
            if let Some((by, _)) = acceptance.take_if(|_| is_at_risk) {
                finding
                    .notes
                    .push(format!("{by} accepts this once the whole of its group is shown"));
            }
        }
    }
}

/// Whether it says that the settings, a rule, a lens or the baseline could not be applied.
pub(crate) fn bears_on_all(finding: &Finding) -> bool {
    let uri = &finding.location.uri;
    finding.name.is_obstacle() && (uri.starts_with(".entailer/") || is_of_the_settings(finding))
}

pub(crate) fn is_of_the_settings(finding: &Finding) -> bool {
    finding.location.uri.rsplit('/').next() == Some("entailer.toml")
}
