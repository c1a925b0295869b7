//! Many repositories at once.

use crate::*;

const FLEET: &str = "--- good/a.md\n> p\n--- bad/a.md\n> p; ~p\n--- team/good/a.md\n> ~p\n\
                     --- broken/entailer.toml\nexclude = [";

/// The exit code, then each repository's status and verdict.
fn audit(folder: &Path, arguments: &str) -> String {
    let (code, summary) = report(folder, &format!("audit {arguments}"));
    let row = |row: &Value| {
        let words = ["path", "status", "verdict"].map(|key| row[key].as_str());
        format!(", {}", words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    };
    code.to_string() + &list(&summary["repositories"]).iter().map(row).collect::<String>()
}

fn reports(folder: &Path) -> Vec<std::path::PathBuf> {
    let out = folder.join("entailer-audit");
    let summary: Value =
        std::fs::read_to_string(out.join("summary.json")).unwrap().parse().unwrap();
    let names = list(&summary["repositories"]).iter().filter_map(|row| row["report"].as_str());
    names.map(|name| out.join(name)).collect()
}

#[test]
fn each_report_is_that_of_repo_and_a_broken_repository_stops_nothing() {
    let fleet = files(FLEET);
    assert_eq!(
        audit(fleet.path(), "broken missing good bad team/good"),
        "2, broken failed, missing failed, good checked NO_ISSUE_FOUND, bad checked INCONSISTENT, \
         team/good checked NO_ISSUE_FOUND"
    );
    let reports = reports(fleet.path());
    assert_eq!(reports.len(), 3);
    for (file, dir) in reports.iter().zip(["good", "bad", "team/good"]) {
        let saved: Value = std::fs::read_to_string(file).unwrap().parse().unwrap();
        assert_eq!(saved, report(fleet.path(), &format!("repo {dir}")).1);
    }
    let (code, table) = run(fleet.path(), "audit good bad");
    assert!(code == 1 && table.contains("2 repositories: 1 failing, 1 passing."), "{table}");
}

#[test]
fn an_audit_resumes_and_checks_again_whatever_may_have_changed() {
    let fleet = files(FLEET);
    let (both, folder) = ("good bad", fleet.path());
    audit(folder, "good");
    assert_eq!(audit(folder, both), "1, good reused NO_ISSUE_FOUND, bad checked INCONSISTENT");
    write(folder, "bad/a.md", block("p\n~q"));
    assert_eq!(audit(folder, both), "0, good reused NO_ISSUE_FOUND, bad checked NO_ISSUE_FOUND");
    std::fs::write(&reports(folder)[0], "{").unwrap();
    assert_eq!(audit(folder, both), "0, good checked NO_ISSUE_FOUND, bad reused NO_ISSUE_FOUND");
    for option in ["--fresh", "--floor stated"] {
        assert_eq!(audit(folder, &format!("good {option}")), "0, good checked NO_ISSUE_FOUND");
    }
}

#[test]
fn a_new_day_reopens_only_a_repository_with_dated_claims() {
    let fleet = files("--- plain/a.md\n> p\n--- dated/a.md\n> p; starting 2030-01-02: ~p");
    audit(fleet.path(), "plain dated --today 2030-01-01");
    assert_eq!(
        audit(fleet.path(), "plain dated --today 2030-01-02"),
        "1, plain reused NO_ISSUE_FOUND, dated checked INCONSISTENT"
    );
}

#[test]
fn a_list_may_come_from_windows_and_repeat_itself() {
    let fleet = files(FLEET);
    write(fleet.path(), "list", "\u{feff}# ours\r\n\"bad\"\r\n\r\n./good/ \r\n");
    let expected = "1, good checked NO_ISSUE_FOUND, bad checked INCONSISTENT";
    assert_eq!(audit(fleet.path(), "good --from list"), expected);
}

#[test]
fn reports_within_an_audited_folder_are_no_change_to_it() {
    let folder = files("--- a.md\n> p");
    audit(folder.path(), ".");
    assert_eq!(audit(folder.path(), "."), "0, . reused NO_ISSUE_FOUND");
}

#[test]
fn a_mirror_is_checked_at_its_head() {
    let mirror = Repo::new("--- a.md\n> p; ~p").clone_with("--mirror");
    let (folder, path) = (tree(""), mirror.path().display());
    assert_eq!(audit(folder.path(), &path.to_string()), format!("1, {path} checked INCONSISTENT"));
}

#[test]
fn an_audit_replaces_only_what_it_wrote() {
    let root = files("--- a/a.md\n> p\n--- b/b.md\n--- out/summary.json\n{\"mine\": 1}");
    for (command, words) in [
        ("audit a --out out", "not the summary of an audit"),
        ("audit a b --out a", "is to be checked"),
    ] {
        let (code, text) = run(root.path(), command);
        assert!(code == 2 && text.contains(words), "{text}");
    }
    let kept = std::fs::read_to_string(root.path().join("out/summary.json")).unwrap();
    assert_eq!(kept.trim(), "{\"mine\": 1}");
}
