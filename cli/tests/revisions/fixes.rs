//! `--fix` and `--diff`.

use std::os::unix::fs::PermissionsExt;

use crate::*;

const OLD: &str = "def fire_all(pots):\n    return pots\n";
const NEW: &str = "def bake_each(pots):\n    return pots\n";

fn read(repo: &Repo, path: &str) -> Vec<u8> {
    std::fs::read(repo.path().join(path)).unwrap()
}

/// README.md after the change and the command.
fn mended(page: &str, (file, old, new): (&str, &str, &str), command: &str) -> String {
    let repo = Repo::new(&format!("--- README.md\n{page}\n--- {file}\n{old}\n"));
    write(repo.path(), file, format!("{new}\n"));
    run(repo.path(), command);
    String::from_utf8(read(&repo, "README.md")).unwrap().trim_end().to_owned()
}

#[test]
fn a_rename_is_mended_in_every_place_and_no_other_byte_changes() {
    let page = |name: &str| {
        format!("# É {name}\r\n\r\nCall\u{a0}`{name}()`, or {name}.\r\r```python\n{name}(1)\n```")
    };
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| [b"\xef\xbb\xbf", text.as_bytes()].concat(),
        |text| [b"caf\xe9 ", text.as_bytes()].concat(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let repo = Repo::new(&format!("--- a.py\n{OLD}--- CHANGELOG.md\nAdded `fire_all`.\n"));
        write(repo.path(), "README.md", encode(&page("fire_all")));
        let (path, mode) =
            (repo.path().join("README.md"), std::fs::Permissions::from_mode(0o100_750));
        std::fs::set_permissions(&path, mode.clone()).unwrap();
        repo.commit("page");
        write(repo.path(), "a.py", NEW);
        assert!(run(repo.path(), "").1.contains("`entailer --fix` mends 1 of them"));
        assert_eq!(run(repo.path(), "--fix").0, 0);
        assert_eq!(read(&repo, "README.md"), encode(&page("bake_each")));
        assert_eq!(path.metadata().unwrap().permissions(), mode);
        assert_eq!(repo.git("diff --name-only"), "README.md\na.py");
    }
}

#[test]
fn git_applies_the_patch_and_sarif_has_the_same_edits() {
    let repo = Repo::new(&format!("--- README.md\n`fire_all` is fire_all.\n--- a.py\n{OLD}"));
    write(repo.path(), "a.py", NEW);
    let sarif: Value = serde_json::from_str(&run(repo.path(), "--sarif").1).unwrap();
    let changes = &sarif["runs"][0]["results"][0]["fixes"][0]["artifactChanges"];
    assert_eq!(list(&changes[0]["replacements"]).len(), 2);
    let (code, patch) = run(repo.path(), "--diff");
    assert_eq!((code, repo.git("diff --name-only")), (1, "a.py".into()));
    write(repo.path(), "fix.patch", patch);
    repo.git("apply fix.patch");
    assert_eq!(read(&repo, "README.md"), b"`bake_each` is bake_each.\n");
}

#[test]
fn a_flag_follows_its_field_and_a_default_its_value() {
    let field =
        ("a.rs", "struct Args {\n    dry_run: bool,\n}", "struct Args {\n    dry_mode: bool,\n}");
    assert_eq!(mended("Pass `--dry-run`.", field, "--fix"), "Pass `--dry-mode`.");
    let value =
        ("a.py", "p.add_argument('--jobs', default=4)", "p.add_argument('--jobs', default=8)");
    assert_eq!(
        mended("- `--jobs`: how many (default: 4)", value, "--fix"),
        "- `--jobs`: how many (default: 8)"
    );
    assert_eq!(
        mended("- `--jobs`: how many (default: 3)", value, "--fix"),
        "- `--jobs`: how many (default: 3)"
    );
}

#[test]
fn a_file_that_moved_is_followed_by_links_and_paths() {
    let repo = Repo::new(
        "--- README.md\nSee [it](docs/a.md#top) in `docs/a.md`.\n--- docs/a.md\n# Top\n\nText.\n",
    );
    repo.git("mv docs/a.md docs/guide.md");
    repo.commit("move");
    assert_eq!(run(repo.path(), "--fix").0, 0);
    assert_eq!(read(&repo, "README.md"), b"See [it](docs/guide.md#top) in `docs/guide.md`.\n");
}

#[test]
fn a_guess_needs_to_be_asked_for() {
    for (change, guess) in [
        (
            ("a.py", "def fire_all(pots):\n    pass", "def fire_some(pots, count=1):\n    pass"),
            "fire_some",
        ),
        (
            ("a.rs", "struct A {\n    fire_all: bool,\n}", "struct A {\n    no_fire_all: bool,\n}"),
            "no_fire_all",
        ),
    ] {
        assert_eq!(mended("Use `fire_all`.", change, "--fix"), "Use `fire_all`.");
        assert_eq!(
            mended("Use `fire_all`.", change, "--fix --unsafe-fixes"),
            format!("Use `{guess}`.")
        );
    }
}

#[test]
fn a_file_that_changed_since_it_was_read_gives_no_bytes_to_mend() {
    let root = tree("--- README.md\nOne.\n");
    let (tree, _) = entailer_adapters::Tree::open(root.path(), Default::default()).unwrap();
    assert!(tree.bytes_as_read("README.md").is_some());
    write(root.path(), "README.md", "Two.\n");
    assert_eq!(tree.bytes_as_read("README.md"), None);
}

#[test]
fn the_readme_shows_a_real_rename() {
    let page = "# Shop\n\nCall `load_rows` to import a sheet.";
    let repo =
        Repo::new(&format!("--- README.md\n{page}\n--- shop/io.py\ndef load_rows(): pass\n"));
    write(repo.path(), "shop/io.py", "def read_rows(): pass\n");
    let (readme, view) =
        (std::fs::read_to_string(repository().join("README.md")), run(repo.path(), "").1);
    assert!(readme.unwrap().contains(view.split("  |\n  = ").next().unwrap()), "{view}");
}

#[test]
fn other_commands_refuse_to_fix() {
    let root = tree("--- README.md\nOne.\n");
    for command in ["claims --fix", "--unsafe-fixes", "--fix --diff", "--fix --assume p"] {
        assert_eq!(
            entailer(root.path(), command).output().unwrap().status.code(),
            Some(2),
            "{command}"
        );
    }
}
