//! The recipes of the guide, as they stand there.

use crate::support::{repository, tree, write};
use crate::{RULES, check};

/// The rules under a heading of the guide give `expected` for `files`, and nothing after `mends`.
fn recipe(heading: &str, files: &str, expected: &str, mends: &[(&str, &str)]) {
    let guide = std::fs::read_to_string(repository().join("docs/rules.md")).unwrap();
    let section = guide.split_once(&format!("# {heading}\n")).unwrap().1;
    let rules = section.split_once("```datalog\n").unwrap().1.split_once("```").unwrap().0;
    let (root, today) = (tree(files), ["--today", "2027-03-01"]);
    assert_eq!(check(root.path(), &today), "0");
    write(root.path(), RULES, rules);
    assert_eq!(check(root.path(), &today), expected);
    mends.iter().for_each(|(path, text)| write(root.path(), path, text));
    assert_eq!(check(root.path(), &today), "0");
}

#[test]
fn the_opening_example() {
    let files = "--- docs/a.md\n# A\n--- docs/deep/b.md\n## B\n--- README.md\nHello.";
    recipe("Your own rules", files, "1, untitled docs/deep/b.md:1", &[("docs/deep/b.md", "# B")]);
}

#[test]
fn the_ui_never_reaches_storage() {
    let files = r#"--- src/ui/app.ts
import { list } from "../api/users";
import { cache } from "../lib/cache";
--- src/api/users.ts
import { pool } from "../db/pool";
--- src/lib/cache.ts

import { pool } from "../db/pool";
--- src/db/pool.ts
export const pool = 1;"#;
    let expected = "1, ui-reaches-storage src/ui/app.ts:2 src/lib/cache.ts:2";
    let mend = ("src/lib/cache.ts", r#"import { list } from "../api/users";"#);
    recipe("The UI never reaches storage", files, expected, &[mend]);
}

#[test]
fn every_adr_is_linked_from_the_index() {
    let files = "--- docs/adr/README.md\n[One](0001-rust.md#status)
--- docs/adr/0001-rust.md\n# Status\nSee [two](0002-sql.md).\n--- docs/adr/0002-sql.md\n--- docs/adr/template.md";
    let mend = ("docs/adr/README.md", "[One](./0001-rust.md), [two][2]\n\n[2]: 0002-sql.md");
    let expected = "1, unlisted-adr docs/adr/0002-sql.md:1";
    recipe("Every ADR is linked from the index", files, expected, &[mend]);
}

#[test]
fn every_requirement_is_cited_by_a_test() {
    let files = "--- spec/auth.md\n## REQ-1 Sign in\n\nUnlike REQ-7.\n\n## REQ-12 Sign out
--- tests/auth.py\n# REQ-1, in UTF-8\n# REQ-2";
    let expected = "1, untested-requirement spec/auth.md:5, unknown-requirement tests/auth.py:2";
    let mend = ("tests/auth.py", "# REQ-1 and REQ-12.");
    recipe("Every requirement is cited by a test", files, expected, &[mend]);
}

#[test]
fn a_dated_todo_comes_due() {
    let files = "--- a.rs\n// TODO(alice)\n// TODO(2027-03-01): today\n// TODO(2027-02-28): late";
    recipe(
        "A dated TODO comes due",
        files,
        "1, overdue a.rs:3",
        &[("a.rs", "// TODO(2028-01-01)")],
    );
}

#[test]
fn the_code_answers_to_the_docs() {
    let files = "--- SECURITY.md\n```entailer\nfips -> ~Uses(\"md5\")\n```
--- deploy.md\n```entailer\nfips\n```\n--- hash.py\nimport os\nimport md5\n--- tests/old.py\nimport md5";
    let expected = "1, contradiction SECURITY.md:2 deploy.md:2 hash.py:2";
    recipe("The code answers to the docs", files, expected, &[("hash.py", "import hashlib")]);
}

#[test]
fn every_flag_is_documented() {
    let files = "--- README.md\n- `--jobs`: how many\n\nThe old `--force` is gone.
--- cli.py\np.add_argument('--jobs')\np.add_argument('--force')\n--- tests/a.py\np.add_argument('--slow')";
    let mend = ("docs/force.md", "Give `--force` to go on.");
    recipe("Every flag is documented", files, "1, undocumented-flag cli.py:2", &[mend]);
}

#[test]
fn every_variable_is_in_the_example() {
    let files = "--- .env.example\nDRIP_HOME=/srv\n--- a.js\nprocess.env.DRIP_HOME;\nprocess.env.DRIP_TOKEN;";
    let mend = (".env.example", "DRIP_HOME=/srv\n# DRIP_TOKEN=");
    recipe("Every variable is in `.env.example`", files, "1, unlisted-variable a.js:2", &[mend]);
}
