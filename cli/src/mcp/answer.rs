//! A report as an agent gets it: the same fields, a page at a time, and without the proofs.

use std::collections::{BTreeSet, HashMap};

use entailer_logic::Name;
use entailer_report::{
    CodeClaim, Delta, Details, DictionaryEntry, Fallacy, Finding, FlattenedText, Formalized,
    HONESTY_CONTRACT, Judgement, LogicReport, Satisfiability, Validity, Verdict,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::page::{self, Page};
use crate::Error;

/// The most places, formulas or notes that are given for one finding or one tree.
const MOST_LISTED: usize = 24;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Answer {
    verdict: Verdict,
    /// The verdict in words; for UNKNOWN, with its reason.
    summary: String,
    validity: Validity<'static>,
    consistency: Satisfiability<'static>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallacy: Option<Fallacy>,
    /// All of an argument; of a tree, what the findings on this page rest on.
    formalization: Vec<Formalized>,
    symbol_dictionary: Vec<DictionaryEntry>,
    /// What was left out of the verdict, or simplified for it.
    flattened: Vec<FlattenedText>,
    findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code_claims: Option<Vec<CodeClaim>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    delta: Option<Delta>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage_caveat: Option<String>,
    /// Over the findings, the code claims and the fixed findings, in that order.
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<Page>,
    honesty_contract: &'static str,
}

#[derive(Serialize)]
enum Item<'a> {
    /// With the entries of the formalisation that it rests on, and their positions.
    Finding(Finding, Vec<(usize, &'a Formalized)>),
    Code(&'a CodeClaim),
    Fixed(Finding),
}

impl Answer {
    /// Of an argument, which is no longer than what the caller sent.
    pub fn whole(report: &LogicReport) -> Self {
        Self::new(report, items(report.details()), None)
    }

    /// Of a tree.
    pub fn paged(report: &LogicReport, cursor: Option<&str>) -> Result<Self, Error> {
        let (items, page) = page::cut(items(report.details()), cursor)?;
        Ok(Self::new(report, items, Some(page)))
    }

    fn new(report: &LogicReport, items: Vec<Item>, page: Option<Page>) -> Self {
        let (details, is_argument) = (report.details(), page.is_none());
        let (mut findings, mut code_claims, mut fixed_findings) =
            (Vec::new(), Vec::new(), Vec::new());
        let mut shown =
            BTreeSet::from_iter((0..details.formalization.len()).filter(|_| is_argument));
        for item in items {
            match item {
                Item::Finding(finding, receipts) => {
                    findings.push(finding);
                    shown.extend(receipts.into_iter().map(|(at, _)| at));
                }
                Item::Code(claim) => code_claims.push(claim.clone()),
                Item::Fixed(finding) => fixed_findings.push(finding),
            }
        }
        if let Judgement::NonSequitur { subset, .. } = report.judgement() {
            let fits =
                page.as_ref().is_none_or(|page| page.offset == 0) && subset.len() <= MOST_LISTED;
            shown.extend(subset.iter().filter(|_| fits));
        }
        let shown = Vec::from_iter(shown);
        let (validity, consistency) = report.outline(&shown);
        let formalization =
            Vec::from_iter(shown.iter().map(|&at| details.formalization[at].clone()));
        let most = if is_argument { usize::MAX } else { MOST_LISTED };
        Self {
            verdict: report.verdict(),
            summary: summary(report, is_argument),
            validity,
            consistency,
            fallacy: details.fallacy,
            symbol_dictionary: dictionary(details, &formalization),
            formalization,
            flattened: details.flattened.iter().take(most).cloned().collect(),
            findings,
            code_claims: details.code_claims.as_ref().map(|_| code_claims),
            delta: details.delta.as_ref().map(|delta| Delta {
                fixed_findings,
                loosened: delta.loosened.clone(),
                ..*delta
            }),
            notes: details.notes.iter().take(most).cloned().collect(),
            coverage_caveat: details.coverage_caveat.clone(),
            page,
            honesty_contract: HONESTY_CONTRACT,
        }
    }
}

fn summary(report: &LogicReport, is_argument: bool) -> String {
    if is_argument || report.verdict() == Verdict::Unknown {
        return format!("{}: {}", report.verdict(), entailer_views::headline(report));
    }
    entailer_views::summary(report.verdict(), &report.details().findings)
}

fn items(details: &Details) -> Vec<Item<'_>> {
    let subsets: HashMap<&str, &[usize]> =
        details.conflicts.iter().map(|it| (&*it.fingerprint, &*it.subset)).collect();
    let findings = details.findings.iter().map(|finding| {
        let subset = subsets.get(&*finding.fingerprint).copied().unwrap_or_default();
        let receipts = subset.iter().take(MOST_LISTED).map(|&at| (at, &details.formalization[at]));
        Item::Finding(abridged(finding), receipts.collect())
    });
    let fixed = details.delta.iter().flat_map(|delta| &delta.fixed_findings);
    (findings.chain(details.code_claims.iter().flatten().map(Item::Code)))
        .chain(fixed.map(|finding| Item::Fixed(abridged(finding))))
        .collect()
}

fn abridged(finding: &Finding) -> Finding {
    let mut finding = finding.clone();
    let more = finding.sites.split_off(finding.sites.len().min(MOST_LISTED)).len();
    finding.notes.extend((more > 0).then(|| format!("`render_proof` shows {more} more sites")));
    finding
}

/// The entries for the symbols of these formulas.
pub(super) fn dictionary<'a>(
    details: &Details,
    formalization: impl IntoIterator<Item = &'a Formalized>,
) -> Vec<DictionaryEntry> {
    let mut used = BTreeSet::<&Name>::new();
    for entry in formalization {
        entry.formal.mentions(&mut |mention| _ = used.insert(mention.name));
    }
    details.symbol_dictionary.iter().filter(|it| used.contains(&it.symbol)).cloned().collect()
}
