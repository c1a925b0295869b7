use serde_json::{Value, json};

use crate::GATEWAY;
use crate::client::Client;
use crate::support::{block, tree, write};

/// The action on a line whose title starts in this way.
fn action(client: &mut Client, path: &str, line: u32, title: &str) -> Value {
    let actions = client.ask("codeAction", path, (line, 0));
    let has_title = |it: &&Value| it["title"].as_str().unwrap().starts_with(title);
    let found = actions.as_array().unwrap().iter().find(has_title);
    found.unwrap_or_else(|| panic!("no `{title}` in {actions} for {:?}", client.marks())).clone()
}

/// `text` after the action's edits to one file, whose positions are in UTF-16.
fn applied(action: &Value, text: &str) -> String {
    let edits = action["edit"]["changes"].as_object().unwrap().values().next().unwrap();
    let mut units = Vec::from_iter(text.encode_utf16());
    for edit in edits.as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|side| {
            let [line, character] =
                ["line", "character"].map(|it| edit["range"][side][it].as_u64().unwrap() as usize);
            text.split_inclusive('\n').take(line).flat_map(str::encode_utf16).count() + character
        });
        units.splice(start..end, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

#[test]
fn a_suggestion_mends_its_finding_and_touches_nothing_else() {
    let root = tree(
        r#"--- docs/guide.md
# Set-up steps
--- docs/two (old) words.md
--- manual/moved.md
--- src/parser.js
--- package.json
{"name": "demo", "engines": {"node": ">=20"}, "scripts": {"build": "x", "test": "y"}}"#,
    );
    let mut client = Client::start(root.path());
    let cases = [
        ("README.md", "😀 [docs/giude.md](docs/{giude|guide}.md#set-up-steps \"Guide\")"),
        ("README.md", "[A guide][g]\n\n[g]: ./docs/{Guide|guide}.md"),
        ("README.md", "<a href=\"docs/{giude|guide}.md\">Guide</a>"),
        ("README.md", "[Words](docs/two%20%28old%29%20{wrods|words}.md)"),
        ("docs/a.md", "See [this]({moved|../manual/moved}.md)."),
        ("README.md", "[Steps](docs/guide.md#set-up-{stpes|steps})"),
        ("CONTRIBUTING.md", "The parser is in `src/{praser|parser}.js`."),
        ("CONTRIBUTING.md", "Run `npm run {biuld|build}` first."),
        ("README.md", "Requires Node.js {18|20} or later."),
    ];
    for (path, case) in cases {
        let [before, wrong, right, after] = Vec::from_iter(case.split(['{', '|', '}']))[..] else {
            panic!("{case}")
        };
        let [wrong, right] = [wrong, right].map(|word| format!("{before}{word}{after}\n"));
        client.open(path, &wrong);
        let fix = action(&mut client, path, 0, "Replace");
        assert_eq!((applied(&fix, &wrong), &fix["isPreferred"]), (right.clone(), &json!(true)));
        client.change(path, &right);
        assert_eq!(client.marks(), [""; 0], "{case}");
        client.close(path);
    }
}

#[test]
fn a_mistake_that_is_made_twice_is_mended_in_both_files_at_once() {
    let root =
        tree("--- README.md\n[A](docs/giude.md)\n--- docs/guide.md\n--- docs/b.md\n[B](giude.md)");
    let mut client = Client::start(root.path());
    let fix = action(&mut client, "docs/b.md", 0, "Replace");
    assert_eq!(fix["title"], "Replace `giude.md` with `guide.md` in 2 places");
    for (path, text) in [("README.md", "docs/guide.md"), ("docs/b.md", "guide.md")] {
        assert_eq!(fix["edit"]["changes"][client.uri(path)][0]["newText"], text);
    }
}

#[test]
fn a_name_that_the_code_no_longer_has_is_mended_at_each_mention() {
    let text = "Call `load_config()` first.\n\nThen call `load_config()` again.\n";
    let root = tree(&format!("--- README.md\n{text}--- app.py\ndef load_configs(): pass"));
    let mut client = Client::start(root.path());
    for line in [0, 2] {
        let mended = applied(&action(&mut client, "README.md", line, "Replace `load_config"), text);
        let is_mended = |line: &str| line.contains("`load_configs");
        assert_eq!(Vec::from_iter(mended.lines().map(is_mended)), [true, false, true]);
    }
}

#[test]
fn a_suppression_clears_its_finding_everywhere_and_keeps_the_line_ends() {
    let root = tree(GATEWAY);
    let text = "# Gateway\r\n\r\nEvery request must be logged.\r\n";
    write(root.path(), "README.md", text);
    let mut client = Client::start(root.path());
    assert_eq!(client.ask("codeAction", "README.md", (0, 0)), json!([]));

    let suppression = action(&mut client, "README.md", 2, "Suppress contradiction");
    assert_eq!(suppression["diagnostics"], json!(client.diagnostics["README.md"]));
    let fingerprint = &suppression["diagnostics"][0]["data"].as_str().unwrap()[..12];
    let suppressed = applied(&suppression, text);
    assert!(suppressed.contains(&format!("<!-- entailer-ignore prose {fingerprint}")));
    assert!(suppressed.ends_with("TODO say why -->\r\nEvery request must be logged.\r\n"));
    client.open("README.md", &suppressed);
    assert_eq!(client.marks(), [""; 0]);

    client.change("README.md", &suppressed.replace("logged", "signed"));
    assert_eq!(client.marks(), ["README.md:2 unused-suppression"]);
}

#[test]
fn a_suppression_leaves_another_finding_on_the_same_line() {
    let root = tree(&format!("--- b.md\n{}", block("~a\n~b")));
    let (mut client, text) = (Client::start(root.path()), block("a & b"));
    client.open("a.md", &text);
    assert_eq!(client.marks().len(), 4);
    let suppressed = applied(&action(&mut client, "a.md", 1, "Suppress"), &text);
    client.change("a.md", &suppressed);
    assert_eq!(client.marks().len(), 2, "{suppressed}");
}

#[test]
fn no_quick_fix_is_offered_for_a_malformed_claim_or_in_answer_to_another_wish() {
    let root = tree(&format!("--- a.md\n{}", block("a &\nb & ~b")));
    let mut client = Client::start(root.path());
    assert_eq!(client.ask("codeAction", "a.md", (1, 0)), json!([]));
    let at = json!({ "line": 2, "character": 0 });
    for (kind, is_offered) in [("quickfix", true), ("source.fixAll", false)] {
        let params = json!({
            "textDocument": { "uri": client.uri("a.md") },
            "range": { "start": at, "end": at },
            "context": { "diagnostics": [], "only": [kind] },
        });
        let actions = client.request("textDocument/codeAction", params);
        assert_eq!(actions["result"][0].is_object(), is_offered);
    }
}
