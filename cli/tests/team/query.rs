use crate::support::{tree, write};
use crate::{RULES, run};

const TREE: &str = "--- .entailer/rules/team.dl
reaches(A, B) :- links(A, B, _).
reaches(A, C) :- reaches(A, B), links(B, C, _).
--- a.md\n[b](bé.md)\n--- bé.md\n[c](long/c.md)\n--- long/c.md";

#[test]
fn it_prints_a_table_of_the_teams_own_relation() {
    let root = tree(TREE);
    for (query, expected) in [
        (
            "reaches(\"a.md\", X), N = length(X)",
            "X          N\nbé.md      5\nlong/c.md  9\n(2 rows)\n",
        ),
        ("reaches(X, \"a.md\")", "X\n(0 rows)\n"),
        ("reaches(\"a.md\", \"long/c.md\")?", "true\n"),
        ("finding(_, _, _, _)", "false\n"),
    ] {
        assert_eq!(run(root.path(), &["query", query]), (0, expected.to_owned()));
    }
}

#[test]
fn mistakes_in_the_query_or_the_rules_are_located() {
    let root = tree(TREE);
    let said = "error: query:1:10: unknown relation `reach` (did you mean `reaches`?)\n";
    assert_eq!(run(root.path(), &["query", "file(X), reach(X, _)"]), (2, said.to_owned()));
    write(root.path(), RULES, "\np(X).");
    let (code, said) = run(root.path(), &["query", "file(X)"]);
    assert!(code == 2 && said.starts_with("error: .entailer/rules/team.dl:2:3: `X`"), "{said}");
}

#[test]
fn a_query_reads_mentions_declarations_and_stated_values() {
    let root = tree(
        "--- README.md\n- `--jobs`: how many (default: 4)\n\nWe plan to add `src/net/a.py`.\n--- src/b.py
class Loom:\n    def weave(self): p.add_argument('--jobs', default=4)\n--- Makefile\n.PHONY: all\nall:",
    );
    let queries = [
        "mention(M, K, N, _, L), lookup(M, O)",
        "cue(_, C, W)",
        "declares(K, N, O, F, L)",
        "states(A, N, V, _, L)",
    ];
    insta::assert_snapshot!(queries.map(|query| run(root.path(), &["query", query]).1).join("\n"));
}
