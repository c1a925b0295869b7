#![cfg(test)]

use entailer_logic::syntax::{self, Item, MAX_DEPTH};
use entailer_logic::{Content, Formula, Signature, Sort};

fn parse(text: &str) -> Formula {
    syntax::formula(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn formulas_print_as_they_parse() {
    for (written, printed) in [
        ("~a & b | c ^ d -> e -> f <-> g", "((((¬a ∧ b) ∨ c) ⊕ d) → (e → f)) ↔ g"),
        ("!a && b || c => d <=> ⊤", "(((¬a ∧ b) ∨ c) → d) ↔ true"),
        (r"a /\ b \/ ⊥", "(a ∧ b) ∨ false"),
        ("∀x P(x) & Q(x)", "(∀x P(x)) ∧ Q(x)"),
        ("forall x. P(x) & Q(x)", "∀x (P(x) ∧ Q(x))"),
        ("exists x, y. x != y", "∃x ∃y (¬(x = y))"),
        ("~a = b", "¬(a = b)"),
        ("1 <= x < 10", "1 <= x ∧ x < 10"),
        ("(a + b) * 2 - -c / 4 >= 0.1 + 0.2", "((a + b) * 2) - ((-1 * c) / 4) >= 0.3"),
        ("t <= 30000ms & size = 1024 B & share > 50%", "t <= 30s ∧ size = 1KiB ∧ share > 0.5"),
        ("x = 1s / 3", "x = (1s / 3)"),
        ("node >= v18 & api = v1.2.0 & v1 = v2", "node >= v18.0 ∧ api = v1.2 ∧ `v1` = `v2`"),
        ("day < 2027-03-01 + 2d", "day < 2027-03-03"),
        ("debug = false & `health-check` # why", "¬debug ∧ `health-check`"),
        (r#"level != "a \"b\" # c""#, r#"¬(level = "a \"b\" # c")"#),
        ("Größe(cafe\u{301})", "Größe(café)"),
        ("∀x R(x, `x`)", "∀x R(x, `x`)"),
    ] {
        let formula = parse(written);
        assert_eq!(formula, parse(printed), "{written}");
        assert_eq!(parse(&formula.to_string()), formula, "{written} printed as {formula}");
    }
}

#[test]
fn errors_point_at_the_fault_and_say_what_was_expected() {
    for (text, at, expected) in [
        ("a -> ", "", "a name, a value"),
        ("a b", "b", "a connective"),
        ("(a & b", "", "`)`"),
        ("a $ b", "$", "an operator"),
        ("health-check", "health-check", "backticks"),
        ("t < 30sec", "30sec", "a unit"),
        ("d < 2027-02-30", "2027-02-30", "a real day"),
        ("x * y < 1", "x * y", "linear"),
        ("x / 0 < 1", "x / 0", "not zero"),
        ("x < 1s + 1MB", "1s + 1MB", "a duration and a size"),
        ("s = \"open", "\"open", "closing"),
        ("forall x. x", "x", "predicate"),
        ("t < 1s & t > 1MB", "t < 1s & t > 1MB", "mixes a duration with a size"),
        ("name < \"b\"", "name < \"b\"", "orders a string"),
        ("until soon: a", "soon", "a date"),
        ("let a", "", "`=`"),
        ("scope two words", "two words", "one word"),
    ] {
        let error = syntax::line(text).expect_err(text);
        assert_eq!(&text[error.range.clone()], at, "{text}");
        assert!(error.message.contains(expected), "{text}: {error}");
    }
}

#[test]
fn lines_are_told_apart() {
    let describe = |text| match syntax::line(text).unwrap().map(|line| line.item) {
        None => "blank".to_owned(),
        Some(Item::Scope(name)) => format!("scope {name}"),
        Some(Item::Gloss { symbol, gloss }) => format!("{symbol} means {gloss}"),
        Some(Item::Claim { label, window, content }) => {
            let content = match content {
                Content::Link(link) => link.to_string(),
                Content::Conclusion(formula) => format!("so {formula}"),
                other => other.formula().unwrap().to_string(),
            };
            let until = window.until.map(|day| format!("..{day} ")).unwrap_or_default();
            format!("{}{until}{content}", label.map(|l| format!("[{l}] ")).unwrap_or_default())
        }
    };
    for (text, expected) in [
        ("  # note", "blank"),
        ("let `a=b` = both agree", "a=b means both agree"),
        ("let Owner(x, y) = x owns y's #1 car # why", "Owner means x owns y's #1 car"),
        ("SEC-1.2: a -> b", "[SEC-1.2] a → b"),
        ("R2: until 2027-03-01: a", "[R2] ..2027-03-01 a"),
        ("starting 2026-01-01 until 2027-03-01: R2: a", "[R2] ..2027-03-01 a"),
        ("therefore ~health", "so ¬health"),
        ("therefore -5 <= offset", "so -5 <= offset"),
        ("alias call = request", "alias call = request"),
        ("member is-not guest", "member is-not guest"),
        ("scope billing", "scope billing"),
        ("scope -> let & alias", "scope → let ∧ alias"),
        ("url = \"a:b\"", "url = \"a:b\""),
    ] {
        assert_eq!(describe(text), expected);
    }
}

#[test]
fn deep_nesting_is_refused_and_length_is_not() {
    let run = || {
        for (open, close) in
            [("(", ")"), ("~", ""), ("a -> ", ""), ("a ^ ", ""), ("∀x ", ""), ("f(", ")")]
        {
            let nested = |depth: usize| format!("{}a{}", open.repeat(depth), close.repeat(depth));
            let deep = parse(&nested(MAX_DEPTH - 1));
            assert_eq!(parse(&deep.to_string()), deep);
            assert!(syntax::formula(&nested(200_000)).unwrap_err().message.contains("nesting"));
        }
        assert_eq!(parse(&vec!["a"; 50_000].join(" & ")).conjuncts().len(), 50_000);
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn identity_ignores_spelling_and_nothing_else() {
    let same = |a, b| parse(a).digest() == parse(b).digest();
    assert!(same("a & (b & c)", "c ∧ b && a"));
    assert!(same("∀x P(x)", "forall y. P(y)"));
    assert!(same("t < 1min", "60s > t"));
    assert!(!same("a -> b", "b -> a"));
    assert!(!same("∀x ∀y R(x, y)", "∀x ∀y R(y, x)"));
    assert!(!same("t < 1s", "t <= 1s"));
    assert!(!same("P(a)", "P(\"a\")"));
}

#[test]
fn sorts_follow_from_use_across_formulas() {
    let formulas =
        ["end - start > 3d", "start = 2027-01-01", "wait > 0", "wait = limit", "limit < 1h"];
    let signature = Signature::infer(&formulas.map(parse)).unwrap();
    assert_eq!(signature.function_result(&"end".into(), 0), Sort::Date);
    assert_eq!(signature.function_result(&"wait".into(), 0), Sort::Duration);

    let clash = Signature::infer(&["a", "t < 1s", "t = u", "u > 1MB"].map(parse)).unwrap_err();
    assert_eq!((clash.formula, clash.other), (3, Some(1)));
}
