use serde_json::{Value, json};

use crate::support::{block, report, run, tree, write};

#[test]
fn a_report_must_say_what_its_proofs_show() {
    let root = tree(&format!("--- a.md\n{}--- b.md\n{}", block("p"), block("~p")));
    let honest = report(root.path(), "").1;
    let pass = [("/verdict", json!("NO_ISSUE_FOUND")), ("/findings/0/gates", json!(false))];
    let forgeries: [&[(&str, Value)]; 6] = [
        &[],
        &pass,
        &[pass[0].clone(), pass[1].clone(), ("/findings/0/grade", json!("model"))],
        &[pass[0].clone(), ("/findings", json!([])), ("/conflicts", json!([]))],
        &[("/findings/0/sites/1/uri", json!("c.md"))],
        &[("/findings/0/sites/1/note", json!("¬q"))],
    ];
    for edits in forgeries {
        let mut forged = honest.clone();
        for (path, value) in edits {
            *forged.pointer_mut(path).unwrap() = value.clone();
        }
        write(root.path(), "report.json", forged.to_string());
        let (code, text) = run(root.path(), "verify report.json");
        assert_eq!(code, i32::from(!edits.is_empty()), "{edits:?}: {text}");
    }
}
