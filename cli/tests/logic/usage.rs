//! Flags, input and errors.

use crate::{entailer, feed, root, run};

#[test]
fn formulas_may_start_with_a_sign() {
    assert_eq!(run(&["check", "--premise", "-x > 1", "--conclusion", "~(x > 0)"]).code, 0);
    assert_eq!(run(&["sentence", "-1 < 0", "--json"]).json()["verdict"], "VALID");
    assert_eq!(run(&["sentence", "--json", "~p"]).json()["verdict"], "NO_ISSUE_FOUND");
}

#[test]
fn bad_input_is_located_and_exits_2() {
    for (arguments, input, complaint) in [
        (
            &["check", "--premise=p", "--premise=é & & q"][..],
            "",
            "premise 2, column 5: expected a name",
        ),
        (&["check", "--premise=t < 1s", "--premise=t > 1MB"], "", "P2: `t > 1MB` mixes"),
        (&["check", "--ir", "-"], r#"{"logic": 3}"#, "stdin: $.logic: "),
        (&["check", "--ir", "absent.json"], "", "cannot read absent.json"),
        (&["check", "--ir", "deontic.json", "--premise=p"], "", "cannot be used with"),
        (&["check"], "", "required"),
        (&["baseline", "--json"], "", "`baseline` prints only text"),
        (&["history", "--proof-file", "p.json"], "", "`history` takes no --proof-file"),
        (&["sentence"], "", "required"),
        (&["prompt", "--file", "-"], r#"{"claims": []}"#, "$.claims: expected at least one"),
        (&["verify", "deontic.json"], "", "missing field `schemaVersion`"),
        (&["smtlib", "--premise=p", "--run", "--no-z3"], "", "--run needs Z3"),
    ] {
        let result = feed(&mut entailer(arguments), input.as_bytes());
        assert_eq!((result.code, &*result.stdout), (2, ""), "{arguments:?}");
        assert!(result.stderr.contains(complaint), "{}", result.stderr);
    }
}

#[test]
fn files_may_be_saved_as_windows_saves_them() {
    let text = std::fs::read_to_string(root().join("fixtures/logic/deontic.json")).unwrap();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &wide] {
        assert!(feed(&mut entailer(&["check", "--ir", "-"]), bytes).stdout.starts_with("VALID"));
    }
}

#[test]
fn the_deepest_formula_is_decided() {
    let deep = format!("{}p{}", "(q -> ".repeat(250), ")".repeat(250));
    let report = run(&["check", "--json", "--premise=p", "--conclusion", &deep]);
    assert_eq!(report.code, 0, "{}", report.stderr);
    assert_eq!(feed(&mut entailer(&["verify", "-"]), report.stdout.as_bytes()).code, 0);
}

#[test]
fn a_proof_gives_its_witnesses_short_names_of_their_own() {
    let proof = run(&["check", "--premise=∃y ∀x R(x, y)", "--conclusion=∃y R(thing1, y)"]).stdout;
    assert!(proof.contains("R(thing1, thing2)") && proof.contains("call it thing2"), "{proof}");
}

#[test]
fn english_arguments_are_read_and_judged() {
    let verdict = |text: &str| {
        feed(&mut entailer(&["prompt", "-", "--json"]), text.as_bytes()).json()["verdict"].clone()
    };
    assert_eq!(
        verdict("All cats are animals. Tom is a cat. Therefore, Tom is an animal."),
        "VALID"
    );
    assert_eq!(
        verdict("All cats are animals. Tom is an animal. Therefore, Tom is a cat."),
        "INVALID"
    );
    assert_eq!(verdict("What time is it?"), "NO_ISSUE_FOUND");
}
