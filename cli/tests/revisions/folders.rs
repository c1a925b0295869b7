//! To name a folder is to ask for the project's findings in it.

use crate::*;

const PROJECT: &str = r#"
--- pyproject.toml
[project]
name = "loom"
requires-python = ">=3.10"
--- README.md
[Gone](gone.md)
> p
--- docs/install.md
loom requires Python 3.8 or later. See [the notes](../NOTES.md).
> ~p
--- fixtures/demo/a.md
[Gone](gone.md)
"#;

#[test]
fn a_folder_has_the_findings_that_the_root_has_there() {
    let repo = Repo::new(PROJECT);
    let all = report(repo.path(), "").1;
    let cites_docs = |finding: &&Value| brief(finding).contains("docs/");
    let expected = Vec::from_iter(list(&all["findings"]).iter().filter(cites_docs).cloned());
    assert_eq!((expected.len(), list(&all["findings"]).len()), (3, 4));
    assert_eq!(list(&report(repo.path(), "docs").1["findings"]), expected);
    assert_eq!(list(&report(&repo.path().join("docs"), "").1["findings"]), expected);
    assert_eq!(list(&report(repo.path(), "pr --base HEAD docs").1["findings"]).len(), 3);
}

#[test]
fn a_folder_shares_the_baseline_of_the_root() {
    let repo = Repo::new(PROJECT);
    assert!(run(repo.path(), "baseline docs").1.contains("accepts 3 findings"));
    assert_eq!([run(repo.path(), "docs").0, run(repo.path(), "").0], [0, 1]);
    run(repo.path(), "baseline");
    assert!(run(repo.path(), "baseline --prune docs").1.contains("accepts 4 findings"));
    assert_eq!([run(repo.path(), "docs").0, run(repo.path(), "").0], [0, 0]);
}

#[test]
fn only_trouble_that_bears_on_the_folder_holds_it_up() {
    let repo = Repo::new("--- docs/a.md\n> p\n--- b.md\n\0\n--- c.md\n> p &");
    assert_eq!(run(repo.path(), "docs").0, 0);
    write(repo.path(), ".entailer/rules/a.dl", "finding(");
    assert_eq!(run(repo.path(), "docs").0, 2);
}

#[test]
fn a_folder_that_is_not_the_projects_own_is_a_root() {
    let repo = Repo::new(&format!(
        "{PROJECT}--- old/a.md\n[Gone](gone.md)\n--- entailer.toml\nexclude = ['old']"
    ));
    write(repo.path(), "new/a.md", "[Gone](gone.md)");
    for folder in ["fixtures/demo", "old", "new"] {
        assert_eq!(outline(&report(repo.path(), folder).1), ["contradiction a.md:1"], "{folder}");
    }
}
