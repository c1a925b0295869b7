//! The check of a finding, and the coverage of a run.

use serde_json::json;

use crate::support::{report, run, tree};
use crate::{check, found};

const PAGE: &str = "--- README.md\n[a](gone.md)\n\n[b](#lost)";

#[test]
fn every_format_shows_the_check() {
    let root = tree(PAGE);
    for format in ["text", "json", "sarif", "markdown", "html", "github"] {
        let (_, view) = run(root.path(), &format!("--format {format}"));
        let has =
            |check: &str| view.lines().any(|it| it.contains(check) && !it.contains("Compared"));
        assert!(has("dead-link") && has("dead-section"), "{view}");
    }
}

#[test]
fn a_check_can_be_named_in_the_settings_and_in_a_comment() {
    let left = found(1, &["contradiction README.md:3"]);
    assert_eq!(check(&format!("{PAGE}\n--- entailer.toml\n[severity]\ndead-link = 'off'")), left);
    let marked = |name| {
        PAGE.replace("(gone.md)", &format!("(gone.md) <!-- entailer-ignore {name}: made later -->"))
    };
    assert_eq!(check(&marked("dead-link")), left);
    assert_eq!(check(&marked("dead-path")).1.len(), 3);
}

#[test]
fn one_fault_is_one_finding_that_starts_at_a_page() {
    let files = "--- A.mk\n--- Makefile\nall:\n--- docs/contributing.md\nRun `make lint`.\n\nThen `make lint`.
--- CONTRIBUTING.md\n`make lint` checks it.\n--- a.py\np.add_argument('--jobs', default=4)
--- z.md\n- `--jobs`: how many (default: 8)";
    let all = [
        "contradiction CONTRIBUTING.md:1 docs/contributing.md:1 docs/contributing.md:3",
        "contradiction z.md:1 a.py:1",
    ];
    assert_eq!(check(files), found(1, &all));
}

#[test]
fn coverage_says_what_was_compared_and_what_was_not_read() {
    let root = tree(
        "--- README.md\n[a](src/A.kt), [b](www.example.com/b.md).\n\nIt was in `src/old/B.kt`. See `src/A.kt`.
--- src/A.kt\n--- docs/a.org\n--- docs/b.org\n--- vendor/c.org",
    );
    let coverage = &report(root.path(), "").1["coverage"];
    assert_eq!(
        coverage["checks"]["dead-link"],
        json!({"compared": 1, "leftAlone": 0, "undecidable": 1})
    );
    assert_eq!(
        coverage["checks"]["dead-path"],
        json!({"compared": 1, "leftAlone": 1, "undecidable": 0})
    );
    let (_, view) = run(root.path(), "");
    assert!(view.contains("Compared 2 statements in 1 file: 1 dead-link, 1 dead-path."), "{view}");
    assert!(view.contains("Files not read: 2 .org, 1 .kt."), "{view}");
}
