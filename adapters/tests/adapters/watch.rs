use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use entailer_adapters::{Changes, Event, Watcher};
use entailer_facts::Facts;
use entailer_logic::Name;

use crate::{describe, folder, open, options, write};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

fn block(claim: &str) -> String {
    format!("```entailer\n{claim}\n```\n")
}

fn watch(root: &Path) -> Watcher {
    Watcher::open(root, options()).unwrap().0
}

#[track_caller]
fn next(watcher: &mut Watcher) -> Changes {
    match watcher.next_within(PATIENCE).unwrap() {
        Some(Event::Changed { changes, .. }) => changes,
        other => panic!("expected a change, got {other:?}"),
    }
}

#[test]
fn each_way_of_saving_is_one_revision() {
    let dir = folder(&[("a.md", ""), ("b.md", "")]);
    let (root, mut watcher) = (dir.path(), watch(dir.path()));

    write(root, "a.tmp", block("atomic"));
    fs::rename(root.join("a.tmp"), root.join("a.md")).unwrap();
    assert_eq!(describe(&next(&mut watcher)), ["a.md:2:1 atomic"]);

    write(root, "a.md", block("in_place"));
    assert_eq!(describe(&next(&mut watcher)), ["a.md:2:1 in_place"]);

    fs::rename(root.join("a.md"), root.join("a.md~")).unwrap();
    write(root, "a.md", block("backed_up"));
    assert_eq!(describe(&next(&mut watcher)), ["a.md:2:1 backed_up"]);

    fs::rename(root.join("a.md"), root.join("c.md")).unwrap();
    assert_eq!(describe(&next(&mut watcher)), ["a.md gone", "c.md:2:1 backed_up"]);
}

#[test]
fn rewording_is_a_change_and_other_files_are_not() {
    let dir = folder(&[("a.md", "[b](gone.md)"), ("b.md", "one"), (".gitignore", "out\n*.x.md")]);
    let (root, mut watcher) = (dir.path(), watch(dir.path()));
    for uri in ["main.rs", "out/a.md", "a.x.md", "src/lib.rs", "b.md"] {
        write(root, uri, "two");
    }
    assert_eq!(next(&mut watcher), [("b.md".into(), Some(Facts::default()))]);
}

#[test]
fn a_document_follows_the_paths_that_it_links_to() {
    let dir = folder(&[("a.md", "![x](img/x.png)")]);
    let (root, mut watcher) = (dir.path(), watch(dir.path()));
    write(root, "img/x.png", "");
    let mut is_absent =
        || next(&mut watcher)[0].1.as_ref().unwrap().mentions[0].absence().is_some();
    assert!(!is_absent());
    fs::remove_dir_all(root.join("img")).unwrap();
    assert!(is_absent());
}

#[test]
fn a_burst_is_one_revision() {
    let dir = folder(&[]);
    let mut watcher = watch(dir.path());
    (0..200).for_each(|index| write(dir.path(), &format!("d{}/{index}.md", index % 7), "x"));
    assert_eq!(next(&mut watcher).len(), 200);
}

#[test]
fn a_file_that_is_being_written_is_read_once_it_is_closed() {
    let dir = folder(&[("a.md", &block("old"))]);
    let mut watcher = watch(dir.path());
    let mut file = fs::File::create(dir.path().join("a.md")).unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(5));
        std::io::Write::write_all(&mut file, block("new").as_bytes()).unwrap();
    });
    assert_eq!(describe(&next(&mut watcher)), ["a.md:2:1 new"]);
}

#[test]
fn a_slow_checkout_is_one_revision_while_git_holds_its_lock() {
    let dir = folder(&[(".git/HEAD", "")]);
    let (root, mut watcher) = (dir.path(), watch(dir.path()));
    write(root, ".git/index.lock", "");
    write(root, "a.md", "");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(150));
            write(root, "b.md", "");
            fs::remove_file(root.join(".git/index.lock")).unwrap();
        });
        assert_eq!(next(&mut watcher).len(), 2);
    });
}

#[test]
fn broken_settings_are_a_notice_and_the_last_good_ones_hold() {
    let dir = folder(&[
        ("entailer.toml", "exclude = ['docs/b.md']"),
        ("docs/a.md", ""),
        ("docs/b.md", ""),
    ]);
    let (root, mut watcher) = (dir.path(), watch(&dir.path().join("docs")));
    write(root, "entailer.toml", "exclude = [");
    let event = watcher.next_within(PATIENCE).unwrap();
    assert!(
        matches!(&event, Some(Event::Notice(text)) if text.contains("entailer.toml:1:")),
        "{event:?}"
    );

    write(root, "docs/b.md", block("b"));
    write(root, "docs/a.md", block("a"));
    assert_eq!(describe(&next(&mut watcher)), ["docs/a.md:2:1 a"]);
    write(root, "entailer.toml", "exclude = ['docs/a.md']");
    assert_eq!(describe(&next(&mut watcher)), ["docs/a.md gone", "docs/b.md:2:1 b"]);
}

#[test]
fn losing_the_root_is_an_error() {
    let dir = folder(&[("root/a.txt", "")]);
    let mut watcher = watch(&dir.path().join("root"));
    fs::remove_dir_all(dir.path().join("root")).unwrap();
    assert!(watcher.next_within(PATIENCE).is_err());
}

/// An edit may fail, as when it renames what is not there; that is an edit too.
fn edit(root: &Path, random: &mut fastrand::Rng) {
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let folders = ["p", "q", "p/r", "q/r", "p/r/s"];
    let [here, there] = [(); 2].map(|()| root.join(pick(&["", "", "p", "q", "p/r", "q/r"])));
    let [from, to] = [&here, &there].map(|folder| folder.join(pick(&["a.md", "b.md", "c.png"])));
    let [link, other] =
        [(); 2].map(|()| pick(&["a.md", "../b.md", "r/c.png", "p/a.md", "./b", "q/r/"]));
    let text =
        format!("[x]({link})\n\nClients must sign.\n\n{}", block(&format!("Exists(\"{other}\")")));
    let toggle = |path: &Path| fs::remove_file(path).or_else(|_| fs::write(path, ""));
    let _ = match pick(&[
        "write", "write", "write", "save", "rm", "mv", "rmdir", "mvdir", "rules", "mark", "ln",
    ]) {
        "write" => fs::create_dir_all(&here).and_then(|()| fs::write(from, text)),
        "save" => fs::write(here.join("t"), text).and_then(|()| fs::rename(here.join("t"), from)),
        "rm" => fs::remove_file(from),
        "mv" => fs::rename(from, to),
        "rmdir" => fs::remove_dir_all(root.join(pick(&folders))),
        "mvdir" => fs::rename(root.join(pick(&folders)), root.join(pick(&folders))),
        "rules" => {
            match pick(&["", "r", "b.md", "!b.md", "*.png", "exclude=['q']", "exclude=[]"]) {
                text if text.contains('=') => fs::write(root.join("entailer.toml"), text),
                text => fs::write(here.join(".gitignore"), text),
            }
        }
        "mark" => toggle(&here.join(pick(&["package.json", "mkdocs.yml"]))),
        #[cfg(unix)]
        "ln" => {
            let link = here.join("l.md");
            fs::remove_file(&link).or_else(|_| std::os::unix::fs::symlink(other, link))
        }
        _ => Ok(()),
    };
}

#[test]
fn after_random_edits_the_changes_add_up_to_a_fresh_reading() {
    let run = |seed| {
        let (dir, mut random) = (folder(&[]), fastrand::Rng::with_seed(seed));
        let (root, mut watcher) = (dir.path(), watch(dir.path()));
        let mut known: BTreeMap<Name, Option<Facts>> = BTreeMap::new();
        for round in 0..30 {
            // Events come in order, so once the last file has been seen, so has everything.
            let (edits, last) = (random.usize(1..8), format!("round{round}"));
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    for _ in 0..edits {
                        edit(root, &mut random);
                        std::thread::sleep(Duration::from_micros(random.u64(..2000)));
                    }
                    write(root, "last.md", block(&last));
                });
                let mut is_done = false;
                while !is_done {
                    let changes = next(&mut watcher);
                    is_done = describe(&changes).contains(&format!("last.md:2:1 {last}"));
                    known.extend(changes);
                }
            });
            let (tree, fresh) = open(root);
            // A rescan can see the last file before the events that came ahead of it.
            let agrees = |known: &BTreeMap<_, Option<_>>| {
                known.iter().filter(|(_, d)| d.is_some()).eq(fresh.iter().map(|(uri, d)| (uri, d)))
            };
            while !agrees(&known) || watcher.tree().manifest() != tree.manifest() {
                match watcher.next_within(Duration::from_secs(2)).unwrap() {
                    Some(Event::Changed { changes, .. }) => known.extend(changes),
                    _ => break,
                }
            }
            known.retain(|_, document| document.is_some());
            assert_eq!(Vec::from_iter(known.clone()), fresh, "seed {seed}, round {round}");
            assert_eq!(watcher.tree().manifest(), tree.manifest(), "seed {seed}, round {round}");
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|seed| drop(scope.spawn(move || run(seed)))));
}
