//! A report, together with a way to look at the files that it names.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use entailer_logic::Name;
use entailer_report::{Change, Finding, FindingName, Judgement, LogicReport, Site};

use crate::look::Look;

/// What a view may ask about the `uri` of a site.
pub trait Files {
    /// Its text, with `\n` line ends.
    fn text(&self, uri: &str) -> Option<String>;

    /// Its path from the top of the repository, with `/`. Standard input and the like have none.
    fn path(&self, uri: &str) -> Option<String>;

    /// The name of the repository, and the commit that it is at.
    fn origin(&self) -> Option<(String, Option<String>)> {
        None
    }
}

pub struct View<'a> {
    pub(crate) report: &'a LogicReport,
    pub(crate) files: &'a dyn Files,
    lines: Memo<Rc<[String]>>,
    paths: Memo<Rc<str>>,
}

type Memo<T> = RefCell<HashMap<Name, Option<T>>>;

impl<'a> View<'a> {
    pub fn new(report: &'a LogicReport, files: &'a dyn Files) -> Self {
        Self { report, files, lines: Memo::default(), paths: Memo::default() }
    }

    pub(crate) fn lines(&self, uri: &Name) -> Option<Rc<[String]>> {
        let read = || Some(self.files.text(uri)?.lines().map(str::to_owned).collect());
        self.lines.borrow_mut().entry(uri.clone()).or_insert_with(read).clone()
    }

    pub(crate) fn path(&self, uri: &Name) -> Option<Rc<str>> {
        let find = || self.files.path(uri).map(Rc::from);
        self.paths.borrow_mut().entry(uri.clone()).or_insert_with(find).clone()
    }

    /// `path:line`, as someone at the top of the repository would write it.
    pub(crate) fn place(&self, site: &Site) -> String {
        format!("{}:{}", self.path(&site.uri).as_deref().unwrap_or(&site.uri), site.line)
    }

    /// Where to pin a finding, and its other sides. Only a file can carry a pin.
    pub(crate) fn sides(&self, finding: &'a Finding) -> (&'a Site, Vec<&'a Site>) {
        let Finding { location, sites, .. } = finding;
        // The location may lack the note that its twin among the sites has.
        let (twins, mut sides): (Vec<&Site>, Vec<&Site>) =
            sites.iter().partition(|site| is_same_place(site, location));
        sides.insert(0, twins.first().unwrap_or(&location));
        let pinned = sides.iter().position(|site| self.path(&site.uri).is_some());
        (sides.remove(pinned.unwrap_or(0)), sides)
    }

    /// `site`, widened to its whole lines if it names no columns.
    pub(crate) fn region(&self, site: &Site) -> Site {
        let (line, column) = (site.line.max(1), site.column.max(1));
        let (end_line, mut end_column) = (line, column).max((site.end_line, site.end_column));
        if column == 1 && end_column <= 1 {
            let length =
                |lines: Rc<[String]>| Some(lines.get(end_line as usize - 1)?.chars().count());
            let length = self.lines(&site.uri).and_then(length).unwrap_or(0);
            end_column = u32::try_from(length + 1).unwrap_or(u32::MAX);
        }
        Site { uri: site.uri.clone(), line, column, end_line, end_column, note: None }
    }

    /// Why the verdict is UNKNOWN, if it is and no finding says so.
    pub(crate) fn unexplained_doubt(&self) -> Option<&'a str> {
        let Judgement::Unknown { reason, .. } = self.report.judgement() else { return None };
        let explains = |finding: &Finding| {
            Look::of(finding) == Look::Inconclusive || finding.name == FindingName::MalformedClaim
        };
        (!self.report.details().findings.iter().any(explains)).then_some(reason)
    }
}

fn is_same_place(a: &Site, b: &Site) -> bool {
    (&a.uri, a.line, a.column) == (&b.uri, b.line, b.column)
}

/// The findings in the order in which views number them: what a change introduced comes first,
/// and then what fails the run.
pub(crate) fn ranked(report: &LogicReport) -> Vec<&Finding> {
    let mut findings: Vec<&Finding> = report.details().findings.iter().collect();
    findings.sort_by_key(|finding| (finding.change == Some(Change::PreExisting), !finding.gates));
    findings
}
