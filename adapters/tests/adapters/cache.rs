//! A run that builds on the cache, or on the tree before an edit, equals one from nothing.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use entailer_adapters::{Cache, Changes, Edit, Options, Tree};
use tempfile::TempDir;

use crate::{folder, open, options, write};

const PAGE: &str = "# Awl

- `--batch-size`: rows at once (default: 5)

Set the variable `AWL_CACHE_DIR`. Call `load_table_rows()` and `loadTabel()`. The trial lasts 30 days.
See [the notes](notes.md#limits), [more](out/more.md) and `src/rows.py`. Run `npm run build`.

```python
from awl import open_table
open_table(size=1)
```

```js
import { loadTable } from 'bodkin';
```
";

const PAGES: &[&str] = &[
    PAGE,
    "# Notes\n\n## Limits\n\n`--batch-size` defaults to 6.",
    "The trial lasts 14 days.",
    "",
];
const PYTHON: &[&str] = &[
    "p.add_argument('--batch-size', default=5)",
    "p.add_argument('--batch-size', default=7)",
    "os.getenv('AWL_CACHE_DIR')\ndef load_table_row(): pass",
    "os.getenv('AWL_CACHE_DIRS')\ndef load_table_rows(): pass",
    "def open_table(size): pass",
    "def open_table(rows): pass",
    "def broken(:",
];
const SCRIPT: &[&str] = &["export function loadTable() {}", "export function loadShelf() {}"];

/// Each file, and what it may hold.
const FILES: &[(&str, &[&str])] = &[
    ("README.md", PAGES),
    ("notes.md", PAGES),
    ("a/README.md", PAGES),
    ("a/notes.md", PAGES),
    ("a/note.md", PAGES),
    ("a/out/more.md", PAGES),
    ("b/README.md", PAGES),
    ("a/awl/__init__.py", PYTHON),
    ("a/awl/cli.py", PYTHON),
    ("a/src/rows.py", PYTHON),
    ("a/src/row.py", PYTHON),
    ("b/tool.py", PYTHON),
    ("loose.py", PYTHON),
    ("b/index.js", SCRIPT),
    (
        "a/package.json",
        &[
            r#"{"name": "awl", "scripts": {"build": "x"}}"#,
            r#"{"name": "awl", "dependencies": {"bodkin": "1"}}"#,
            "{",
        ],
    ),
    ("b/package.json", &[r#"{"name": "bodkin"}"#, r#"{"name": "other"}"#]),
    ("a/.gitignore", &["out", "*.md", "rows.py"]),
    ("a/entailer.toml", &["ignore = ['dead-link']", "exclude = ['notes.md']"]),
    (".entailer/rules/a.dl", &[r#"finding("x", P, 1, "y") :- file(P)."#]),
];

fn start() -> TempDir {
    let kept = FILES.iter().filter(|it| !it.0.contains("ignore") && !it.0.contains("entailer"));
    folder(&Vec::from_iter(kept.map(|(uri, texts)| (*uri, texts[0]))))
}

fn edit_at_random(
    root: &Path,
    files: &[(&'static str, &[&str])],
    random: &mut fastrand::Rng,
) -> &'static str {
    let &(uri, texts) = random.choice(files).unwrap();
    // A file that sets others aside must not stay for long.
    if random.u8(..4) == 0 || uri.contains("/.") && root.join(uri).exists() {
        _ = fs::remove_file(root.join(uri));
    } else {
        write(root, uri, random.choice(texts).unwrap());
    }
    uri
}

/// With whether it had to read from nothing.
fn through(cache: &Path, root: &Path) -> (Tree, Changes, bool) {
    let read = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&read);
    let options = Options {
        cache: Some(Cache::at(cache.into())),
        progress: Some(Arc::new(move |count, _| counter.store(count, Ordering::Relaxed))),
        ..options()
    };
    let (tree, changes) = Tree::open(root, options).unwrap();
    (tree, changes, read.load(Ordering::Relaxed) > 0)
}

#[test]
fn warm_equals_cold_after_random_edits() {
    let (mut warm_runs, mut readings) = (0, Vec::new());
    for seed in 0..6 {
        let (mut random, root, cache) = (fastrand::Rng::with_seed(seed), start(), folder(&[]));
        // A large tree is not stored anew after each edit, so its edits pile up.
        (0..if seed == 0 { 3000 } else { 0 })
            .for_each(|at| write(root.path(), &format!("c/{at}.png"), ""));
        for round in 0..40 {
            let (tree, warm, was_cold) = through(cache.path(), root.path());
            let (fresh, cold) = open(root.path());
            assert_eq!(
                (tree.manifest(), &warm),
                (fresh.manifest(), &cold),
                "seed {seed}, round {round}"
            );
            warm_runs += usize::from(!was_cold);
            readings.push(format!("{cold:?}"));
            (0..random.u8(1..3)).for_each(|_| _ = edit_at_random(root.path(), FILES, &mut random));
        }
    }
    readings.sort();
    readings.dedup();
    assert!(
        warm_runs > 150 && readings.len() > 150,
        "{warm_runs} warm, {} readings",
        readings.len()
    );
}

#[test]
fn updates_add_up_to_a_fresh_reading_across_packages() {
    for seed in 0..6 {
        let (mut random, root) = (fastrand::Rng::with_seed(seed), start());
        let (mut tree, first) = open(root.path());
        let mut known = BTreeMap::from_iter(first);
        for round in 0..50 {
            // What a rule has asked for is still read once it has gone.
            let uri = edit_at_random(root.path(), &FILES[..FILES.len() - 1], &mut random);
            known.extend(tree.edit([(uri, Edit::Reread)]).unwrap());
            known.retain(|_, facts| facts.is_some());
            assert_eq!(
                Vec::from_iter(known.clone()),
                open(root.path()).1,
                "seed {seed}, round {round}: {uri}"
            );
        }
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_seen() {
    let (root, cache) = (start(), folder(&[]));
    let path = root.path().join("a/awl/__init__.py");
    // Only a file that has been at rest is known by its times.
    std::thread::sleep(Duration::from_millis(2100));
    let (_, before, _) = through(cache.path(), root.path());
    let modified = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, PYTHON[1]).unwrap();
    File::options().append(true).open(&path).unwrap().set_modified(modified).unwrap();
    std::thread::sleep(Duration::from_millis(2100));

    let (_, after, was_cold) = through(cache.path(), root.path());
    assert!(!was_cold && after != before);
    assert_eq!(after, open(root.path()).1);
}

#[test]
fn a_damaged_entry_is_rebuilt() {
    let (root, cache) = (start(), folder(&[]));
    let (_, right, _) = through(cache.path(), root.path());
    let damages: [fn(&mut Vec<u8>); 3] =
        [|it| it.truncate(it.len() / 2), |it| it[3] ^= 1, Vec::clear];
    for damage in damages {
        for path in cache.path().read_dir().unwrap().map(|it| it.unwrap().path()) {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        for must_be_cold in [true, false] {
            let (_, changes, was_cold) = through(cache.path(), root.path());
            assert_eq!((&changes, was_cold), (&right, must_be_cold));
        }
    }
}

#[test]
fn runs_at_once_share_a_cache() {
    let (root, cache) = (start(), folder(&[]));
    let right = open(root.path()).1;
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..3).for_each(|_| assert_eq!(through(cache.path(), root.path()).1, right))
            });
        }
    });
    assert!(!through(cache.path(), root.path()).2);
}

#[test]
fn nothing_is_stored_within_the_tree() {
    let root = start();
    through(&root.path().join("home/.cache"), root.path());
    assert!(!root.path().join("home").exists());
}
