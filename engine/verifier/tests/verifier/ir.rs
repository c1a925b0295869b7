use entailer_logic::Grade;
use entailer_report::{Consistency, FindingName, Judgement, LogicReport, Verdict};
use entailer_verifier::{Ir, ProofFile, Standing, read_ir, read_prompt};
use serde_json::{Value, json};

use crate::{native, replayed};

fn atom(name: &str) -> Value {
    json!({"type": "atom", "name": name})
}

fn not(sub: Value) -> Value {
    json!({"type": "not", "sub": sub})
}

fn pair(kind: &str, left: Value, right: Value) -> Value {
    json!({"type": kind, "left": left, "right": right})
}

fn of(name: &str, variables: &[&str]) -> Value {
    let args: Vec<Value> = variables.iter().map(|it| json!({"type": "var", "name": it})).collect();
    json!({"type": "pred", "name": name, "args": args})
}

fn bind(kind: &str, variable: &str, sub: Value) -> Value {
    json!({"type": kind, "variable": variable, "sub": sub})
}

fn ir(premises: &[Value], conclusion: Option<Value>) -> Value {
    let claim =
        |ast: &Value| json!({"ast": ast, "role": "premise", "source": "stated", "spans": []});
    let symbol = |name| json!({"kind": "atom", "name": name, "arity": 0, "gloss": "it holds"});
    json!({
        "logic": "FOL",
        "symbols": [symbol("p"), symbol("q")],
        "premises": premises.iter().map(claim).collect::<Vec<_>>(),
        "conclusion": conclusion.as_ref().map(claim),
        "translationConfidence": {"band": "high", "score": 1, "signals": []},
    })
}

fn with(mut document: Value, field: &str, value: Value) -> Value {
    document[field] = value;
    document
}

fn run_text(text: &str) -> Result<LogicReport, String> {
    let report = match read_ir(text, "ir.json").map_err(|error| error.to_string())? {
        Ir::Argument(argument) => native().check(&argument),
        Ir::ClaimSet(set) => native().check_set(&set, Grade::Read),
    };
    Ok(replayed(&native(), report.unwrap()))
}

fn run(document: &Value) -> LogicReport {
    run_text(&document.to_string()).unwrap()
}

#[test]
fn malformed_input_names_its_path_and_cause() {
    let good = ir(&[pair("and", atom("p"), not(of("P", &["x"])))], None);
    for (pointer, value, complaint) in [
        ("/logic", json!("modal"), "$.logic: unknown variant `modal`"),
        ("/symbols", json!([]), "$.symbols: expected at least one symbol"),
        ("/premises", json!([]), "$.premises: expected a premise or a conclusion"),
        ("/premises/0/source", json!("heard"), "$.premises[0].source: expected `stated`"),
        (
            "/premises/0/ast/left",
            json!({"type": "atom"}),
            "$.premises[0].ast.left: missing field `name`",
        ),
        (
            "/premises/0/ast/right/sub/type",
            json!("xor"),
            "$.premises[0].ast.right.sub.type: unknown variant",
        ),
        (
            "/premises/0/ast/right/sub/args/0",
            json!(3),
            "$.premises[0].ast.right.sub.args[0]: invalid type",
        ),
        (
            "/premises/0/ast",
            of("P", &["x"; 33]),
            "$.premises[0].ast: expected at most 32 arguments",
        ),
        (
            "/translationConfidence/score",
            json!(2),
            "$.translationConfidence.score: expected a number",
        ),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(pointer).unwrap() = value;
        let error = run_text(&bad.to_string()).unwrap_err();
        assert!(error.starts_with(complaint), "{error}");
    }
    for text in ["", "3", "{", "{} {}", "null", "[]"] {
        assert!(run_text(text).unwrap_err().starts_with('$'), "{text}");
    }
}

#[test]
fn depth_is_bounded_but_long_chains_are_flat() {
    let nest = |open: &str, levels: usize| {
        let ast = format!("{}{}{}", open.repeat(levels), atom("p"), "}".repeat(levels));
        run_text(&ir(&[json!("AST")], None).to_string().replace("\"AST\"", &ast))
    };
    let (negation, link) =
        (r#"{"type":"not","sub":"#, r#"{"type":"and","left":{"type":"top"},"right":"#);
    assert!(nest(negation, 250).is_ok());
    assert!(nest(negation, 300).unwrap_err().contains("at most 254 levels"));
    assert!(nest(link, 9_000).is_ok());
    assert!(nest(link, 200_000).unwrap_err().contains("at most 10000 levels"));
}

#[test]
fn odd_names_survive_a_saved_report() {
    for name in ["", "a b", "forall", "`", "x", "v1", "e\u{301}", "\\n", "#", "1", "x_"] {
        let body = pair("and", atom(name), pair("and", atom("x"), of(name, &[name, "y y"])));
        let rule = bind("forall", name, bind("forall", "y y", body));
        let report = run(&ir(&[rule], Some(of(name, &["a", name]))));
        assert_eq!(report.verdict(), Verdict::Valid, "{name}");
    }
}

#[test]
fn low_confidence_and_diverging_readings_force_unknown() {
    let valid = ir(&[atom("p")], Some(atom("p")));
    let verdict = |field, value| run(&with(valid.clone(), field, value)).verdict();
    let readings = |it: &Value, diverges| json!({"readings": [it], "divergesOnVerdict": diverges});
    assert_eq!(verdict("translationConfidence", json!({"band": "low"})), Verdict::Unknown);
    assert_eq!(verdict("translationConfidence", json!({"band": "med"})), Verdict::Valid);
    assert_eq!(verdict("ambiguity", readings(&valid, false)), Verdict::Valid);
    assert_eq!(verdict("ambiguity", readings(&valid, true)), Verdict::Unknown);
    let invalid = ir(&[atom("q")], Some(atom("p")));
    assert_eq!(verdict("ambiguity", readings(&invalid, false)), Verdict::Unknown);
}

#[test]
fn the_lint_names_each_slip() {
    let warnings = |document: Value| {
        let report = run(&document);
        let lints = report.details().findings.iter().filter(|it| it.name == FindingName::IrLint);
        lints.map(|finding| finding.why.clone()).collect::<Vec<_>>().join("\n")
    };
    let said = |ast| warnings(ir(&[ast], None));
    let glossed = |glosses: &[&str]| {
        let symbols = glosses.iter().map(|it| json!({"kind": "atom", "name": "p", "gloss": it}));
        warnings(with(ir(&[atom("p")], None), "symbols", symbols.collect()))
    };
    let both = |kind| pair(kind, of("A", &["x"]), of("B", &["x"]));
    assert_eq!(said(pair("implies", atom("p"), atom("q"))) + &glossed(&["the order is sandy"]), "");
    assert!(said(bind("forall", "x", both("and"))).contains("`∀` with `∧`"));
    assert!(said(bind("exists", "x", both("implies"))).contains("`∃` with `→`"));
    assert!(said(of("A", &["x"])).contains("`x` is free"));
    assert!(
        said(pair("or", of("A", &["x"]), atom("A"))).contains("a proposition and as a predicate")
    );
    assert!(said(of("p", &["x"])).contains("declared as a proposition and used as a predicate"));
    assert!(said(atom("r")).contains("`r` is not declared"));
    assert!(glossed(&[""]).contains("has no gloss"));
    assert!(glossed(&["it rains", "it pours"]).contains("several glosses"));
    assert!(glossed(&["it rains or it snows"]).contains("hides a connective"));
}

fn set(args: &[Value], scopes: &[&[usize]]) -> Value {
    let scopes =
        scopes.iter().enumerate().map(|(id, it)| json!({"id": id.to_string(), "argIds": it}));
    json!({"args": args, "scopes": scopes.collect::<Vec<_>>()})
}

#[test]
fn a_claim_set_is_checked_scope_by_scope() {
    let args = [atom("p"), not(atom("p")), atom("q"), not(atom("q"))].map(|ast| ir(&[ast], None));
    assert_eq!(run(&set(&args, &[&[0, 2], &[1, 3]])).verdict(), Verdict::NoIssueFound);
    let together = run(&set(&args, &[]));
    assert_eq!(together.verdict(), Verdict::Inconsistent);
    assert_eq!(
        (together.details().conflicts.len(), together.details().formalization.len()),
        (2, 4)
    );
    let mut saved = serde_json::to_value(&together).unwrap();
    saved["conflicts"].as_array_mut().unwrap().pop();
    let results = native().replay_saved(&saved.to_string(), &ProofFile::default()).unwrap();
    assert_eq!(results.last().unwrap().standing, Standing::Rejected);
    let stray = run_text(&set(&args, &[&[0, 4]]).to_string()).unwrap_err();
    assert_eq!(stray, "$.scopes[0].argIds[1]: there is no such argument");

    let mut args =
        [ir(&[atom("p")], None), ir(&[pair("implies", atom("p"), atom("q"))], Some(atom("q")))];
    assert_eq!(run(&set(&args, &[&[0, 1]])).verdict(), Verdict::NoIssueFound);
    assert_eq!(run(&set(&args, &[&[0], &[1]])).verdict(), Verdict::Invalid);
    args[0]["premises"][0]["role"] = json!("premise-supplied");
    assert_eq!(run(&set(&args, &[&[0, 1]])).verdict(), Verdict::Gap);
}

#[test]
fn a_conflict_gates_only_on_edges_that_reach_the_floor() {
    let args = [ir(&[atom("p")], None), ir(&[not(atom("q"))], None)];
    let joined = |source| {
        let edge = |a, b| json!({"a": a, "b": b, "basis": "synonyms", "source": source, "confidence": 0.9});
        run(&with(set(&args, &[&[0, 1]]), "unification", json!([edge("p", "r"), edge("r", "q")])))
    };
    assert!(
        matches!(joined("user").judgement(), Judgement::Inconsistent { subset, .. } if subset.len() == 4)
    );
    let guessed = joined("llm");
    assert!(matches!(
        guessed.judgement(),
        Judgement::NoIssueFound { consistency: Consistency::Unsat { .. } }
    ));
    assert_eq!((guessed.exit_code(), guessed.details().findings[0].grade), (0, Grade::Model));
}

#[test]
fn a_prompt_finds_its_conclusion() {
    let read = |document: Value| read_prompt(&document.to_string(), "prompt.json");
    let claims = |text| json!({"claims": [{"dsl": "q", "text": text}, {"dsl": "p", "line": 4}]});
    let conclusion = |document| read(document).unwrap().conclusion.map(|it| it.formula.to_string());
    assert_eq!(conclusion(claims("It follows that we ship.")).as_deref(), Some("q"));
    assert_eq!(conclusion(claims("We ship henceforth.")), None);
    assert_eq!(
        conclusion(with(claims("Hence."), "conclusionIndex", json!(1))).as_deref(),
        Some("p")
    );
    let error = |document| read(document).unwrap_err().to_string();
    assert!(error(with(claims(""), "conclusionIndex", json!(2))).starts_with("$.conclusionIndex"));
    assert!(error(json!({"claims": [{"dsl": "p &"}]})).starts_with("$.claims[0].dsl, column 4"));
}

#[test]
fn the_confidence_of_an_edge_is_no_percentage() {
    let args = [ir(&[atom("p")], None), ir(&[not(atom("q"))], None)];
    let edge = json!({"a": "p", "b": "q", "basis": "alike", "source": "user", "confidence": 30});
    let given = with(set(&args, &[&[0, 1]]), "unification", json!([edge]));
    let error = run_text(&given.to_string()).unwrap_err();
    assert!(error.starts_with("$.unification[0].confidence"), "{error}");
}
