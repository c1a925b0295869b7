//! What the tree, the claims and the findings are as rows of the built-in relations.

use entailer_datalog::{Row, row};
use entailer_facts::team::Observation;
use entailer_logic::{Content, Digest, Grade, LinkKind, Name, Span};
use entailer_report::{Finding, Site};

use super::assertions::is_asserted;
use crate::catalog::Catalog;
use crate::evidence::{qualified, symbols};
use crate::findings::Findings;
use crate::source::Place;
use crate::wording;

pub(super) const OF_FILES: &[&str] = &[
    "file",
    "line_text",
    "mentions_id",
    "heading",
    "links",
    "imports",
    "defines",
    "calls",
    "mention",
    "lookup",
    "cue",
    "declares",
    "states",
];
pub(super) const OF_CLAIMS: &[&str] =
    &["claim", "claim_kind", "claim_grade", "claim_label", "symbol", "alias"];
pub(super) const OF_FINDINGS: &[&str] = &["conflict", "reported"];

/// A row of a built-in relation, and its warrant.
#[derive(PartialEq)]
pub(super) struct Given {
    pub relation: &'static str,
    pub row: Row,
    pub site: Option<Site>,
    pub grade: Grade,
}

impl Given {
    pub fn unwritten(relation: &'static str, row: Row) -> Self {
        Self { relation, row, site: None, grade: Grade::Stated }
    }
}

pub(super) fn of_observation(uri: &Name, (observation, span): &(Observation, Span)) -> Given {
    let line = span.line;
    let (relation, row) = match observation {
        Observation::File => return Given::unwritten("file", row![uri]),
        Observation::Line { text } => ("line_text", row![uri, line, text]),
        Observation::Id { id } => ("mentions_id", row![uri, id, line]),
        Observation::Heading { level, text } => ("heading", row![uri, *level, text, line]),
        Observation::Link { target } => ("links", row![uri, target, line]),
        Observation::Import { target } => ("imports", row![uri, target, line]),
        Observation::Definition { name } => ("defines", row![uri, name, line]),
        Observation::Call { caller, callee } => ("calls", row![caller, callee, uri, line]),
        Observation::Mention { id, kind, name } => {
            ("mention", row![id, kind.name(), name, uri, line])
        }
        Observation::Lookup { id, outcome } => ("lookup", row![id, outcome]),
        Observation::Cue { id, cue } => ("cue", row![id, cue.class.name(), &cue.words]),
        Observation::Declaration { kind, name, owner } => {
            ("declares", row![kind, name, owner, uri, line])
        }
        Observation::Value { aspect, name, value } => {
            ("states", row![aspect, name, value, uri, line])
        }
    };
    Given { relation, row, site: Some(Site::new(uri.clone(), *span)), grade: Grade::Stated }
}

/// The rows of one claim in those relations that `is_wanted`.
pub(super) fn of_claim(
    claim: Digest,
    catalog: &Catalog,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<Given> {
    let written = catalog.places(claim).iter().filter(|place| !is_asserted(&place.source.uri));
    let best = written.clone().map(|place| place.statement().grade).max();
    let (id, mut givens) = (&claim.to_string(), Vec::new());
    for place in written {
        let statement = place.statement();
        let (Some(site), Some(kind)) = (place.site(), kind(place)) else { continue };
        let mut add = |relation, row: &dyn Fn() -> Row| {
            givens.extend(is_wanted(relation).then(|| Given {
                relation,
                row: row(),
                site: Some(site.clone()),
                grade: statement.grade,
            }));
        };
        let symbol = |name| qualified(&statement.scope, name);
        add("claim", &|| row![id, wording::formal(place), &site.uri, site.line]);
        add("claim_kind", &|| row![id, kind]);
        add("claim_grade", &|| row![id, best.unwrap_or(statement.grade).to_string()]);
        statement.label.iter().for_each(|label| add("claim_label", &|| row![id, label]));
        symbols(place).into_iter().for_each(|name| add("symbol", &|| row![id, symbol(name)]));
        if let Content::Link(link) = &statement.content
            && let (LinkKind::Alias, [a, b]) = (link.kind, &link.names)
        {
            add("alias", &|| row![symbol(a), symbol(b), id]);
            add("alias", &|| row![symbol(b), symbol(a), id]);
        }
    }
    givens
}

/// `None` for the condition of a rule, which nobody wrote.
fn kind(place: &Place) -> Option<&'static str> {
    Some(match &place.statement().content {
        Content::Fact(_) => "fact",
        Content::Advice(_) => "advice",
        Content::Permission(_) => "permission",
        Content::Conclusion(_) => "conclusion",
        Content::Condition(_) => return None,
        Content::Link(link) => match link.kind {
            LinkKind::Alias => "alias",
            LinkKind::IsA => "is-a",
            LinkKind::IsNot => "is-not",
        },
    })
}

pub(super) fn of_glosses(catalog: &Catalog) -> impl Iterator<Item = Given> {
    (catalog.glosses()).map(|(scope, symbol, text)| {
        Given::unwritten("gloss", row![qualified(scope, symbol), text])
    })
}

pub(super) fn of_conflicts(findings: &Findings) -> Vec<Given> {
    let mut givens = Vec::new();
    for reported in findings.reported().filter(|reported| reported.issue.needs_proof()) {
        let Some(Finding { fingerprint, location, grade, .. }) = &reported.finding else {
            continue;
        };
        givens.extend(reported.issue.claims().into_iter().map(|claim| Given {
            relation: "conflict",
            row: row![fingerprint, claim.to_string()],
            site: Some(location.clone()),
            grade: *grade,
        }));
    }
    givens
}

pub(super) fn of_finding(finding: &Finding) -> impl Iterator<Item = Given> {
    finding.sites.iter().map(|site| Given {
        relation: "reported",
        row: row![&finding.fingerprint, finding.name.name(), &site.uri, site.line],
        site: Some(site.clone()),
        grade: finding.grade,
    })
}
