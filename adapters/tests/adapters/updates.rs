//! Pages that rest on the code follow it as it is edited.

use std::collections::BTreeMap;

use entailer_adapters::Tree;
use entailer_adapters::git::Edit;

use crate::{describe, folder, open, options};

const PAGE: &str = "\
- `--batch-size`: rows at once (default: 5)
- `--quiet`: say nothing

Set the variable `AWL_CACHE_DIR`. Call `load_table_rows()` and then `Table.flush_all`.

```python
from awl import open_table
```
";

const LINES: &[&str] = &[
    "",
    "p.add_argument('--batch-size', default=5)",
    "p.add_argument('--batch-size', default=SOME_SIZE)",
    "p.add_argument('--batch-rows')",
    "p.add_argument('--quiet')",
    "SOME_SIZE = 7",
    "os.getenv('AWL_CACHE_DIR')",
    "os.getenv('AWL_CACHE_HOME')",
    "def load_table_rows(): pass",
    "def load_table_row(): pass",
    "def open_table(): pass",
    "class Table: pass",
    "class Table:\n    def flush_all(self): pass",
    "from other import *",
    "def broken(:",
];

#[test]
fn after_random_edits_to_the_code_the_changes_add_up_to_a_fresh_reading() {
    let files = ["awl/__init__.py", "awl/a.py", "awl/inner/b.py", "README.md", "docs/usage.md"];
    let mut readings = Vec::new();
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let dir = folder(&[("pyproject.toml", "[project]\nname = 'awl'"), ("README.md", PAGE)]);
        let (mut tree, first) = open(dir.path());
        let mut known = BTreeMap::from_iter(first);
        for round in 0..40 {
            let uri = random.choice(files).unwrap();
            let lines: Vec<_> = (0..5).map(|_| *random.choice(LINES).unwrap()).collect();
            let edit = match random.u8(..6) {
                0 => Edit::Remove,
                _ if uri.ends_with(".md") => Edit::write(PAGE),
                _ => Edit::write(lines.join("\n")),
            };
            known.extend(tree.edit([(uri, edit)]).unwrap());
            known.retain(|_, facts| facts.is_some());
            let (_, fresh) = Tree::read(tree.snapshot().clone(), options()).unwrap();
            assert_eq!(Vec::from_iter(known.clone()), fresh, "seed {seed}, round {round}");
            readings.push(describe(&fresh));
        }
    }
    readings.sort();
    readings.dedup();
    assert!(readings.len() > 30, "the edits hardly bore on the pages: {}", readings.len());
}
