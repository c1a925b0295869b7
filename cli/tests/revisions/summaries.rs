//! What a summary says of a change.

use crate::*;

fn changed() -> Repo {
    let repo = Repo::new(
        "--- a.py\ndef fire_all(): pass\ndef old_glaze(): pass\ndef cool_off(): pass\n\
         p.add_argument('--jobs', default=4)\n--- b.py\ndef sweep_up(): pass\n--- c.py\nx = 1\n",
    );
    let code =
        "def bake_all(): pass\np.add_argument('--jobs', default=8)\np.add_argument('--dry-run')\n";
    write(repo.path(), "a.py", code);
    write(repo.path(), "c.py", "def cool_off(): pass\nos.getenv('KILN_HOME')\n");
    repo
}

#[test]
fn each_verb_is_held_against_the_diff() {
    let repo = changed();
    for (text, verdicts) in [
        (
            "Added `bake_all()`, the `--dry-run` flag and `KILN_HOME`.",
            "SUPPORTED SUPPORTED SUPPORTED",
        ),
        ("Added the `--dry-run` flag.", "SUPPORTED"),
        ("Added a `--quiet` flag.", "CONTRADICTED"),
        ("Added `sweep_up()`.", "CONTRADICTED"),
        ("Added `sweep_up()` tests.", "SUPPORTED"),
        ("Removed `old_glaze()`.", "SUPPORTED"),
        ("Removed `sweep_up()` and `never_there()`.", "CONTRADICTED CONTRADICTED"),
        ("Renamed `fire_all` to `bake_all`.", "SUPPORTED SUPPORTED"),
        ("Renamed `fire_all` to `bake_each`.", "SUPPORTED CONTRADICTED"),
        ("Moved `cool_off()` to `c.py`.", "SUPPORTED SUPPORTED"),
        ("Moved `sweep_up()`.", "CONTRADICTED"),
        ("Updated `a.py` and `b.py`.", "SUPPORTED CONTRADICTED"),
        ("`old_glaze()` was slow.", "SUPPORTED"),
    ] {
        write(repo.path(), "summary.md", text);
        let (_, report) = report(repo.path(), "code summary.md --base HEAD");
        let found = list(&report["codeClaims"]).iter().map(|it| it["status"].as_str().unwrap());
        assert_eq!(Vec::from_iter(found).join(" "), verdicts, "{text}");
    }
}

#[test]
fn a_summary_and_a_description_fail_alike() {
    let repo = changed();
    for (text, code) in [
        ("Removed `old_glaze()`. `--jobs` defaults to 8.", 0),
        ("Removed `sweep_up()`.", 1),
        ("`--jobs` defaults to 16.", 1),
    ] {
        write(repo.path(), "summary.txt", text);
        std::fs::write(repo.path().join(".gitignore"), "summary.txt").unwrap();
        for command in ["code summary.txt --base HEAD", "pr --base HEAD --body summary.txt"] {
            assert_eq!(run(repo.path(), command).0, code, "{command}: {text}");
        }
    }
}
