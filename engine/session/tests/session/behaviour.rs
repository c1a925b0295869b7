use entailer_logic::{Grade, Model};
use entailer_report::{Consistency, Judgement};
use entailer_session::Options;

use crate::{change, cold, native, outline, report};

#[track_caller]
fn check(files: &str, expected: &str) {
    assert_eq!(outline(&cold(files, native())), expected);
}

#[test]
fn a_conflict_cites_every_place_that_states_its_claims_and_no_other() {
    check("a; a -> b; c // ~b; c | d // a", "INCONSISTENT, contradiction a1 a2 b1 c1");
    check("a; a -> b // b", "NO_ISSUE_FOUND");
    check("false", "INCONSISTENT, contradiction a1");
}

#[test]
fn an_old_conflict_does_not_hide_one_that_overlaps_it() {
    check("a; ~a // a -> b; ~b", "INCONSISTENT, contradiction a1 a2, contradiction a1 b1 b2");
}

#[test]
fn a_group_is_cut_at_the_cap_and_only_then_says_so() {
    let denials = |count| (0..count).map(|n| format!("; ~a & b{n}")).collect::<String>();
    for (count, capped) in [(4, false), (5, true), (40, true)] {
        let findings = cold(&format!("a{} // c; ~c", denials(count)), native()).findings();
        let flags: Vec<bool> = findings.iter().map(|finding| finding.capped).collect();
        assert_eq!(flags, [capped, capped, capped, capped, false]);
        assert!(findings[..4].iter().all(|f| f.group.is_some() && f.group == findings[0].group));
    }
}

#[test]
fn scopes_share_nothing() {
    check("scope x; a // ~a // scope y; ~a", "NO_ISSUE_FOUND");
    check("scope x; a // ~a // scope x; ~a", "INCONSISTENT, contradiction a2 c2");
    check("scope x; forall p q. p = q // a != b", "NO_ISSUE_FOUND");
}

#[test]
fn links_are_receipts() {
    check(
        "a // alias a = b; alias c = b; alias c = d // ~c",
        "INCONSISTENT, contradiction a1 b1 b2 c1",
    );
    check("R(p, q) // alias R = S // ~S(p, q)", "INCONSISTENT, contradiction a1 b1 c1");
    check("P(call) // alias call = request // ~P(request)", "INCONSISTENT, contradiction a1 b1 c1");
    check("wait = 1s // alias wait = delay // delay > 2s", "INCONSISTENT, contradiction a1 b1 c1");
    check(
        "admin is-a staff; customer is-not staff // admin(bo); customer(bo)",
        "INCONSISTENT, contradiction a1 a2 b1 b2",
    );
    check("member is-a user // member & ~user", "INCONSISTENT, contradiction a1 b1");
}

#[test]
fn values_and_domain_sizes_reach_across_files() {
    check("debug -> t >= 90d // t <= 720h // debug", "INCONSISTENT, contradiction a1 b1 c1");
    check("forall x y. x = y // ∃x P(x) // ∃x ~P(x)", "INCONSISTENT, contradiction a1 b1 c1");
    check("a = b // P(a) // ~P(b)", "INCONSISTENT, contradiction a1 b1 c1");
}

#[test]
fn a_claim_of_the_wrong_dimension_is_set_aside_and_the_rest_are_checked() {
    let session = cold("t < 1s; t > 2s // x -> t = 5MB", native());
    let findings = session.findings();
    assert_eq!(findings.iter().map(|f| f.location.to_string()).collect::<Vec<_>>(), ["a:1", "b:1"]);
    assert_eq!(findings[1].why, "`t = 5MB` mixes a duration with a size");
    assert_eq!(report(&session).exit_code(), 2);
    check("a -> ; a // ~a", "INCONSISTENT, malformed-claim a1, contradiction a2 b1");
    check("a -> ", "UNKNOWN, malformed-claim a1");
}

#[test]
fn what_does_not_ground_is_searched_and_hides_no_other_conflict() {
    check("∀x ∃y R(x, y) // ∀x ∀y ~R(y, x)", "INCONSISTENT, contradiction a1 b1");
    check("∀x ∃y R(x, y) // ∀x ~R(x, x)", "NO_ISSUE_FOUND");
    check("x < y; y < z // z < x", "UNKNOWN, undecided? a1 a2 b1");
    check("x < y; y < x // x = 1; x = 2", "INCONSISTENT, contradiction b1 b2, undecided? a1 a2");
}

#[test]
fn a_conclusion_must_follow_from_the_others() {
    check("a; a -> b // therefore b", "NO_ISSUE_FOUND");
    check("∀x (M(x) -> D(x)); M(s) // therefore ∃x D(x)", "NO_ISSUE_FOUND");
    check("a; ~a // therefore a", "INCONSISTENT, contradiction a1 a2, undecided? b1");
    check("a; ~a // therefore b", "INCONSISTENT, contradiction a1 a2, does-not-follow b1");
    check("should b // therefore b", "INVALID, does-not-follow b1");

    let report = report(&cold("b; a -> b // therefore a", native()));
    let Judgement::NonSequitur { counter_model, subset } = report.judgement() else { panic!() };
    assert_eq!(subset.len(), 3);
    assert_eq!(*counter_model, Model::Valuation([("a".into(), false), ("b".into(), true)].into()));
}

#[test]
fn a_rule_that_can_never_apply_is_dead() {
    let rules = "∀x (R(x) -> L(x)) // ∀x (H(x) & R(x) -> ~L(x))";
    check(rules, "INCONSISTENT, dead-rule a1 b1");
    check(&format!("{rules}; H(h) & R(h)"), "INCONSISTENT, contradiction a1 b1 b2");
    check("~∃x P(x) // ∀x (P(x) -> Q(x))", "INCONSISTENT, dead-rule a1 b1");
    check("∀x (P(x) -> false)", "NO_ISSUE_FOUND");
    check("~a; a -> b", "NO_ISSUE_FOUND");
    check("~a; read a -> b", "INCONSISTENT, dead-rule a1 a2");
}

#[test]
fn each_pair_of_opposite_rules_is_one_finding_without_bystanders() {
    check(
        "∀x (C(x) -> A(x)); ∀x (C(x) -> B(x)); ∀x (C(x) -> D(x)); ∀x (C(x) & N(x) -> E(x)) // \
         ∀x (C(x) -> ~A(x)); ∀x (C(x) -> ~B(x)); may ∃x (C(x) & F(x)); ∀x (Proxy(x) -> C(x))",
        "INCONSISTENT, dead-rule a1 b1, dead-rule a2 b2",
    );
}

#[test]
fn rules_that_could_meet_are_a_hint_unless_something_keeps_them_apart() {
    let rules = "∀x (Admin(x) -> Edits(x)) // ∀y (Guest(y) -> ~Edits(y))";
    check(rules, "NO_ISSUE_FOUND, rule-clash? a1 b1");
    let why = &cold(rules, native()).findings()[0].why;
    assert!(why.contains("Admin(something)") && why.contains("Guest(something)"), "{why}");
    check(&format!("{rules}; Admin is-not Guest"), "NO_ISSUE_FOUND");
    check("read idle -> t < 5s // read busy -> t > 1min", "NO_ISSUE_FOUND");
    check(
        "∀x (Admin(x) -> Edits(x, home)) // forall x y. Guest(x) & Page(y) -> ~Edits(x, y)",
        "NO_ISSUE_FOUND, rule-clash? a1 b1",
    );

    check("a -> keep // b -> ~keep", "NO_ISSUE_FOUND");
}

#[test]
fn a_permission_yields_only_to_what_must_be() {
    check("may a // may ~a // should ~a", "NO_ISSUE_FOUND");
    check("may ∃x (C(x) & R(x)) // read ∀x (C(x) -> ~R(x))", "INCONSISTENT, contradiction a1 b1");
}

#[test]
fn weak_conflicts_neither_gate_nor_crowd_out_strong_ones() {
    check("should a // should ~a", "NO_ISSUE_FOUND, contradiction? a1 b1");
    let weak: String = (0..9).map(|n| format!("; read ~a & b{n}")).collect();
    let stated = || Options { floor: Some(Grade::Stated), ..native() };
    let findings = cold(&format!("a{weak} // a -> c; ~c"), stated()).findings();
    assert!(findings[0].gates && !findings[0].capped && findings[0].sites.len() == 3);
    assert!(
        findings[1..]
            .iter()
            .all(|f| !f.gates && f.witness.as_ref().unwrap().line == f.sites[1].line)
    );

    let report = report(&cold("a // read ~a", stated()));
    let Judgement::NoIssueFound { consistency } = report.judgement() else { panic!() };
    assert!(matches!(consistency, Consistency::Unsat { .. }) && report.exit_code() == 0);
}

#[test]
fn moving_or_respelling_a_claim_costs_no_solve_and_keeps_its_fingerprint() {
    let mut session =
        cold("a & b; t < 1min; therefore b // ~a; t > 2min; ∀x (P(x) -> t > 0)", native());
    let before = session.findings();
    let moved = vec![change("a", "therefore b"), change("c", ";; 60s > t; b && a")];
    let revision = session.revise(moved).unwrap();
    assert_eq!(revision.solves, 0);
    let mut fingerprints: Vec<_> = revision.added.iter().map(|f| f.fingerprint.clone()).collect();
    fingerprints.sort();
    assert_eq!(fingerprints, revision.removed);
    assert_eq!(before.len(), session.findings().len());
    assert_eq!(report(&session).details().conflicts.len(), 2);

    let revision =
        session.revise(vec![change("c", ";; 60s > t; b && a; let a = it is so")]).unwrap();
    assert_eq!(
        (revision.solves, &revision.added[0].notes[..]),
        (0, &["a: it is so".to_owned()][..])
    );
}

#[test]
fn an_edit_in_a_large_cluster_is_solved_around_the_edit() {
    let ring = (0..5_000)
        .map(|n| format!("p{n} | q{n}; p{n} -> ~q{n}; q{n} -> p{} | hub;", (n + 1) % 5_000));
    let mut session = cold(&(ring.collect::<String>() + "hub -> p0; p7"), native());
    let revision = session.revise(vec![change("b", "p7 -> fresh; ~fresh")]).unwrap();
    assert_eq!(revision.added.len(), 1);
    assert!(revision.solves < 20, "{} solves", revision.solves);
}

#[test]
fn many_rules_on_two_things_ground_without_meeting_each_others_conditions() {
    let rule =
        |n| format!("forall x y. Server(x) & Reply(y) & When{n}(x) & Kind{n}(y) -> Does(x, y);");
    let general =
        (0..9).map(|n| format!("forall x y. Server(x) & Reply(y) -> Does(x, y) | ~Q{n}(x);"));
    let rules: String = (0..400).map(rule).chain(general).collect();
    let facts: String = (0..9).map(|n| format!("Q{n}(a);")).collect();
    let denial = "forall x y. Server(x) & Reply(y) & When7(x) & Kind7(y) -> ~Does(x, y)";
    let findings = cold(&format!("{rules}{facts} // {denial}"), native()).findings();
    let names: Vec<_> = findings.iter().map(|finding| finding.name.name()).collect();
    assert_eq!(
        names.iter().filter(|&&name| name != "rule-clash").collect::<Vec<_>>(),
        [&"dead-rule"]
    );
}
