//! A comparison under a tight cap, against cold runs that list every conflict.

use std::collections::BTreeSet;

use entailer_report::{Change, Finding, FindingName, Gate, Target, Verdict};
use entailer_session::{Comparison, Options, Selection, Session, Texts};
use fastrand::Rng;

use crate::properties::{FACTS, random_claim, uncapped};
use crate::{change, cold, native};

fn compare(base: &str, head: &str, max_overlap: usize) -> (Session, Comparison) {
    let mut session = cold(base, Options { max_overlap: Some(max_overlap), ..native() });
    let survey = session.survey();
    session.revise(vec![change("a", head)]).unwrap();
    let comparison = session.compare(&survey, Texts { base: &|_| None, head: &|_| None }).unwrap();
    (session, comparison)
}

fn verdict(session: &Session, comparison: &Comparison, gate: Gate) -> Verdict {
    let target = Target { tier: 5, uri: None };
    let selection =
        Selection { target, manifest: Vec::new(), coverage: Default::default(), all_claims: false };
    session.report_change(comparison, gate, selection).unwrap().verdict()
}

fn is_failing_contradiction(finding: &Finding) -> bool {
    finding.gates && finding.name == FindingName::Contradiction
}

fn contradictions(claims: &str) -> BTreeSet<String> {
    let findings = cold(claims, uncapped()).findings().into_iter();
    findings.filter(is_failing_contradiction).map(|finding| finding.fingerprint).collect()
}

#[test]
fn a_cap_neither_hides_a_new_conflict_nor_makes_an_old_one_new_or_fixed() {
    let (mut capped, mut with_news) = (0, 0);
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let kinds = [&FACTS[..7], FACTS][seed as usize % 2];
        let claim = |rng: &mut Rng| {
            let templates =
                if rng.usize(..8) == 0 { &["should L", "read L -> L", "read L"] } else { kinds };
            random_claim(rng, templates)
        };
        let mut claims: Vec<String> = (0..11).map(|_| claim(&mut rng)).collect();
        let base = claims.join(";");
        rng.shuffle(&mut claims);
        claims.truncate(claims.len() - rng.usize(..3));
        claims.extend((0..rng.usize(..3)).map(|_| claim(&mut rng)));
        let head = claims.join(";");
        let context = format!("seed {seed}: {base} => {head}");

        let (before, after) = (contradictions(&base), contradictions(&head));
        let (session, comparison) = compare(&base, &head, 2);
        let findings = || comparison.head.findings().map(|(finding, _)| finding);
        for finding in findings().filter(|finding| is_failing_contradiction(finding)) {
            assert!(after.contains(&finding.fingerprint), "{context}: {}", finding.signature);
            let is_old = finding.change == Some(Change::PreExisting);
            assert_eq!(
                is_old,
                before.contains(&finding.fingerprint),
                "{context}: {}",
                finding.signature
            );
        }
        for finding in comparison.fixed.iter().filter(|finding| is_failing_contradiction(finding)) {
            assert!(!after.contains(&finding.fingerprint), "{context}: {}", finding.signature);
        }
        let has_news = !after.is_subset(&before);
        let is_caught = comparison.failing(Gate::Introduced).any(is_failing_contradiction);
        assert_eq!(is_caught, has_news, "{context}");
        assert_eq!(verdict(&session, &comparison, Gate::Head), session.verdict(), "{context}");
        capped += usize::from(findings().any(|finding| finding.capped));
        with_news += usize::from(has_news);
    }
    assert!(capped > 30 && with_news > 30, "{capped} capped, {with_news} with new conflicts");
}

#[test]
fn a_gate_that_cannot_list_a_group_says_unknown_only_if_the_change_reaches_it() {
    let ways: Vec<String> = (0..80).map(|n| format!("p & a{n}")).collect();
    let base = format!("~p;{}", ways.join(";"));
    let gated = |added: &str| {
        let (session, comparison) = compare(&base, &format!("{base};{added}"), 4);
        verdict(&session, &comparison, Gate::Introduced)
    };
    assert_eq!(gated("x -> y"), Verdict::NoIssueFound);
    assert_eq!(gated("x;~x"), Verdict::Inconsistent);
    assert_eq!(gated("p <-> fresh"), Verdict::Unknown);
    assert_ne!(gated("p & z"), Verdict::NoIssueFound);
}

#[test]
fn to_fix_a_conflict_does_not_introduce_what_it_kept_from_view() {
    let (session, comparison) = compare("p;~p;may p", "~p;may p", 4);
    assert_eq!(verdict(&session, &comparison, Gate::Head), Verdict::Inconsistent);
    assert_eq!(verdict(&session, &comparison, Gate::Introduced), Verdict::NoIssueFound);
}

#[test]
fn a_question_that_an_old_conflict_leaves_open_does_not_hold_up_a_harmless_change() {
    let base = "p;~p;p -> q;therefore q";
    let (session, comparison) = compare(base, &format!("{base};q <-> r"), 4);
    assert_eq!(verdict(&session, &comparison, Gate::Introduced), Verdict::NoIssueFound);
}
