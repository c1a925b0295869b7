//! Valid code that a grammar rejects spoils its own statement, and nothing else.

use crate::judge;
use crate::support::{report, run, tree};

#[test]
fn a_default_beside_a_rejected_line_is_read() {
    let script = "const jobs = process.env.LOOM_JOBS ?? 8;";
    let python = "import os\njobs = os.environ.get('LOOM_JOBS', 8)";
    let rust = "fn jobs() -> String {\n    env::var(\"LOOM_JOBS\").unwrap_or(\"8\".into())\n}";
    for (name, good, rejected) in [
        ("a.ts", script, "export type * from './b';"),
        ("a.tsx", script, "const link = <a>Q & A</a>;"),
        ("a.py", python, "class Box[T = int]: pass"),
        ("a.rs", rust, "unsafe extern \"C\" {\n    pub safe fn abs(x: i32) -> i32;\n}"),
    ] {
        for source in [format!("{good}\n{rejected}"), format!("{rejected}\n{good}")] {
            let files =
                format!("--- README.md\n`LOOM_JOBS` defaults to VALUE.\n--- {name}\n{source}");
            let code = |value| run(tree(&files.replace("VALUE", value)).path(), "").0;
            assert_eq!([code("4"), code("8")], [1, 0], "{source}");
        }
    }
}

#[test]
fn a_default_within_a_broken_statement_is_unknown() {
    let source = "p.add_argument(\n    '--max-jobs',\n    default=8 ?? 4,\n)";
    let root = tree(&format!("--- README.md\n`--max-jobs` defaults to 4.\n--- a.py\n{source}"));
    assert_eq!(report(root.path(), "").1["findings"], serde_json::json!([]));
}

#[test]
fn only_what_the_broken_part_could_hold_is_unknown() {
    let files = "
--- a.py
class Shelf[T = int]:
    def add_book(self): tidy_up()
    def sort_books(self): pass
class Crate:
    def open_lid(self): pass
def tidy_up(): pass
def half_done():
    x = = tidy_up()
";
    let text = "
        S `Shelf.add_book` calls `tidy_up`.
        C `Shelf.sort_books` calls `Crate.open_lid`.
        C `Crate.add_book`
        U `half_done` calls `Crate.open_lid`.
        U `a.py` calls `Crate.open_lid`.";
    judge(files, text);
}

#[test]
fn a_star_with_an_error_still_passes_names_on() {
    let files = "
--- a.ts
export type * from './b';
--- b.ts
export class Shelf {}
--- c.ts
import { Shelf } from './a';
export class Bookcase extends Shelf {}
";
    judge(files, "C `Bookcase` does not extend `Shelf`.");
}
