//! The HTML report and the pictures, in headless Chromium.

use std::collections::BTreeSet;

use serde_json::json;

use crate::samples::{CONSEQUENT, MARKUP, MODUS_TOLLENS, awkward, shop, translated};
use crate::tools::{TOOLS, probe};
use crate::{is_command, view};

const LOVERS: &str = "check --premise ∀x∃y(Loves(x,y)∧Person(y)) --conclusion ∃y∀x(Loves(x,y))";

#[test]
fn a_reader_can_filter_findings_and_turn_to_each_picture() {
    let root = shop();
    let seen = probe(root.path(), &view(root.path(), "--format html"), "useControls()", &[]);
    assert_eq!(
        seen["all"],
        json!(["dead-link", "contradiction/claims", "concept-fusion", "concept-relation"])
    );
    assert_eq!(seen["hints"], json!(["concept-relation"]));
    assert_eq!(seen["fusions"], json!(["concept-fusion"]));
    assert_eq!(seen["none"], json!([[], 1, "0 of 4"]));
    assert_eq!(seen["words"], json!(["contradiction/claims"]));
    assert_eq!(seen["panes"], json!(["Claim graph", "Tableau", "Truth table"]));
    for text in ["[the guide](docs/instal.md)", "request -> logged", "memberGuest"] {
        assert!(seen["marked"].as_array().unwrap().contains(&json!(text)), "{}", seen["marked"]);
    }
}

#[test]
fn each_look_is_legible_and_its_own_in_light_and_dark() {
    let root = shop();
    let page = view(root.path(), "--format html");
    for (scheme, is_dark) in [(1, false), (0, true)] {
        let flag = format!("--blink-settings=preferredColorScheme={scheme}");
        let seen = probe(root.path(), &page, "theme()", &[&flag]);
        assert_eq!(seen["isDark"], json!([is_dark, !is_dark]));
        let looks = seen["looks"].as_array().unwrap();
        assert!(looks.iter().all(|look| look["contrast"].as_f64().unwrap() >= 4.5), "{looks:?}");
        let distinct =
            |key: &str| BTreeSet::from_iter(looks.iter().map(|it| it[key].as_str())).len();
        // Inconclusive, hint and model-translated each have a line of their own.
        assert_eq!([distinct("text"), distinct("color"), distinct("borderStyle")], [6, 6, 4]);
    }
}

#[test]
fn text_keeps_to_its_box_in_every_kind_of_picture_on_a_narrow_screen() {
    let (root, odd, by_model) = (shop(), awkward(), translated("high"));
    let wide = "check --premise WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW|日本語の長い名前がここにあります --conclusion q";
    let runs = [
        (&root, ""),
        (&odd, ""),
        (&root, LOVERS),
        (&root, wide),
        (&by_model, "check --ir ir.json"),
    ];
    // One page after another makes one page, and one start of the browser.
    let pages = runs.map(|(root, words)| view(root.path(), &format!("{words} --format html")));
    let seen = probe(root.path(), &pages.concat(), "layoutFaults()", &["--window-size=500,900"]);
    assert_eq!(seen["faults"], json!([]));
    assert_eq!(seen["pictures"].as_array().unwrap().len(), 5, "{seen}");
}

#[test]
fn markup_in_a_checked_file_stays_text_on_the_page() {
    let root = awkward();
    let page = view(root.path(), "--format html");
    assert!(!page.contains(is_command));
    let seen = probe(root.path(), &page, "inertness()", &[]);
    // The page's own script, and the probe.
    assert_eq!(
        [&seen["ran"], &seen["strangers"], &seen["scripts"], &seen["fetched"]],
        [&json!(false), &json!(0), &json!(2), &json!(0)]
    );
    let sources = seen["sources"].as_str().unwrap();
    assert!(
        sources.contains(MARKUP) && sources.contains("a,b:<i>&\"'`[x](1)\u{fffd}%0A.md"),
        "{sources}"
    );
}

#[test]
fn svg_is_well_formed_and_mermaid_draws_every_kind_with_its_text_intact() {
    let (root, odd) = (shop(), awkward());
    let pictures = [
        (&root, "--picture claim-graph".to_owned(), "health checks #1.md"),
        (&root, "--picture concept-map".to_owned(), "an account with a paid plan"),
        (&root, format!("{MODUS_TOLLENS} --picture tableau"), "both p and ¬p"),
        (&root, format!("{CONSEQUENT} --picture truth-table"), "✗ F"),
        (&root, format!("{LOVERS} --picture counter-model"), "Loves"),
        (&odd, "--picture claim-graph".to_owned(), "</text></svg><script>"),
        (&odd, "--picture tableau".to_owned(), "</text></svg><script>"),
        (&odd, "--picture truth-table".to_owned(), "</text>"),
    ];
    let all = |format: &str| {
        let files = pictures
            .iter()
            .map(|(root, words, _)| view(root.path(), &format!("{words} --format {format}")));
        let files = Vec::from_iter(files);
        assert!(!files.concat().contains(is_command));
        json!(files).to_string().replace('<', "\\u003c")
    };
    let mermaid = TOOLS.join("node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js");
    let page = format!(
        "<!doctype html><meta charset=utf-8><body><script src='{}'></script>",
        mermaid.display()
    );
    let call = format!("[readSvg({}), await drawMermaid({})]", all("svg"), all("mermaid"));
    let seen: [Vec<String>; 2] =
        serde_json::from_value(probe(root.path(), &page, &call, &[])).unwrap();
    for drawn in &seen {
        assert_eq!(drawn.len(), pictures.len());
        for (words, (_, command, wanted)) in drawn.iter().zip(&pictures) {
            assert!(
                words.contains(wanted) && words.contains("formalisation"),
                "{command}: {words}"
            );
            assert!(!words.contains("Unsupported markdown"), "{command}: {words}");
        }
    }
    assert!(seen[1][5].contains("\"]] --> x; %%{init}%% direction TB &amp;"), "{}", seen[1][5]);
}
