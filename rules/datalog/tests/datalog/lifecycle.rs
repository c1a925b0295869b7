//! Programs that come and go, and read each other.

use entailer_datalog::{Database, Program, Reason, Relation, Source, row};

use crate::{LIMITS, show};

const REACH: &str = "reach(A, B) :- edge(A, B, _). reach(A, C) :- reach(A, B), edge(B, C, _).";

fn graph() -> (Database, Program, Relation) {
    let mut database = Database::default();
    let text = ".input edge(From: text, To: text, Line: int) .export edge";
    let base = database.install(&[Source::new("base.dl", text)], &[]).unwrap();
    let edge = database.relation(base, "edge").unwrap();
    for (from, to) in [("a", "b"), ("b", "c"), ("c", "b")] {
        database.insert(edge, &row![from, to, 1]).unwrap();
    }
    (database, base, edge)
}

#[test]
fn a_row_holds_until_each_insertion_is_retracted() {
    let (mut database, _, edge) = graph();
    database.insert(edge, &row!["a", "b", 1]).unwrap();
    database.commit().unwrap();
    database.subscribe(edge);
    for expected in [3, 1] {
        database.retract(edge, &row!["a", "b", 1]).unwrap();
        database.commit().unwrap();
        assert_eq!(database.changes(edge).len(), expected);
    }
    assert!(database.insert(edge, &row!["a", "b", "1"]).is_err());
}

#[test]
fn a_thousand_swaps_hold_no_more_than_the_first_hundred() {
    let (mut database, base, edge) = graph();
    let (mut installed, mut footprints) = (None, Vec::new());
    for swap in 0..1000 {
        let text = format!("{REACH} out(A, concat(B, \" in swap {swap}\"), 1) :- reach(A, B).");
        let program = database.install(&[Source::new("team.dl", &text)], &[base]).unwrap();
        installed.replace(program).into_iter().for_each(|old| database.uninstall(old).unwrap());
        database.insert(edge, &row![format!("file {swap}"), "a", swap]).unwrap();
        database.commit().unwrap();
        assert_eq!(database.rows(database.relation(program, "out").unwrap()).unwrap().len(), 9);
        database.retract(edge, &row![format!("file {swap}"), "a", swap]).unwrap();
        database.commit().unwrap();
        let held = database.footprint().unwrap();
        footprints.push([held.dataflows, held.interned, held.entries]);
    }
    for part in 0..3 {
        let most = |swaps: &[[usize; 3]]| swaps.iter().map(|held| held[part]).max().unwrap();
        assert!(most(&footprints) <= most(&footprints[..100]) * 5 / 4, "{:?}", footprints.last());
    }
}

#[test]
fn a_runaway_leaves_other_programs_running() {
    let (mut database, base, edge) = graph();
    let sound = database.install(&[Source::new("sound.dl", REACH)], &[base]).unwrap();
    let text = "far(\"a\", 0). far(B, N + 1) :- far(A, N), edge(A, B, _).";
    let wild = database.install_within(&[Source::new("wild.dl", text)], &[base], LIMITS).unwrap();
    database.commit().unwrap();
    assert!(database.runaway(wild).is_some());
    database.insert(edge, &row!["c", "d", 2]).unwrap();
    let query = Source::new("query", "reach(X, \"d\"), !edge(X, \"d\", _)");
    let answer = database.query(query, sound, LIMITS).unwrap();
    assert_eq!((answer.columns.join(" "), show(&answer.rows)), ("X".into(), "a b".into()));
}

#[test]
fn a_derivation_ends_in_given_rows_despite_a_cycle() {
    let (mut database, base, _) = graph();
    let program = database.install(&[Source::new("team.dl", REACH)], &[base]).unwrap();
    database.commit().unwrap();
    let reach = database.relation(program, "reach").unwrap();
    let found =
        database.derive(reach, vec![row!["a", "c"], row!["c", "a"]], vec![program]).unwrap();
    let given = found[0].iter().filter(|step| step.reason == Reason::Given);
    assert_eq!(show(&given.map(|step| step.row.clone()).collect::<Vec<_>>()), "b,c,1 a,b,1");
    assert_eq!(found[1], []);
}

#[test]
fn a_computed_head_has_a_derivation_that_does_not_circle() {
    let (mut database, base, edge) = graph();
    let text = r#"turn(0) :- edge("a", _, _). turn((N + 1) % 4) :- turn(N).
        say(concat(N, B)) :- turn(N), edge(_, B, _)."#;
    let program = database.install(&[Source::new("team.dl", text)], &[base]).unwrap();
    let say = database.relation(program, "say").unwrap();
    // The second round finds its rows through lookups that the first one built.
    for (source, expected) in [("z", "2c 2 b,c,1 1 0 a,b,1"), ("A", "2c 2 A,c,1 1 0 a,b,1")] {
        database.insert(edge, &row![source, "c", 1]).unwrap();
        database.commit().unwrap();
        let steps = database.derive(say, vec![row!["2c"]], vec![program]).unwrap().concat();
        assert_eq!(show(&steps.into_iter().map(|step| step.row).collect::<Vec<_>>()), expected);
    }
}

#[test]
fn one_match_that_makes_a_vast_text_is_a_runaway() {
    let many = "a".repeat(500);
    let grown =
        (0..6).fold("X".to_owned(), |text, _| format!("replace({text}, \"a\", \"{many}\")"));
    let found = crate::run(&format!("seed(\"a\"). out(Y) :- seed(X), Y = {grown}."));
    assert!(found.contains("1000 bytes"), "{found}");
}
