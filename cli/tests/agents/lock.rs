//! `entailer.lock`, from its making to its review.

use crate::stand_in::{DRAFTS, MEMO, Reply, StandIn, lock, readme};
use crate::support::watch::{Watch, save};
use crate::support::{outline, report, run, write};

const CONFLICT: &str = "contradiction README.md:1 README.md:3";

fn translated() -> tempfile::TempDir {
    let root = readme(&[DRAFTS, MEMO]);
    assert_eq!(outline(&report(root.path(), "repo").1), [""; 0]);
    assert_eq!(StandIn::faithful().formalize(root.path(), "").0, 0);
    root
}

#[test]
fn its_findings_gate_only_at_a_lower_floor_or_once_every_side_is_reviewed() {
    let root = translated();
    let (code, found) = report(root.path(), "repo");
    assert_eq!((code, outline(&found)), (0, vec![CONFLICT.to_owned()]));
    assert_eq!(found["findings"][0]["grade"], "model");
    assert_eq!(run(root.path(), "repo --floor model").0, 1);
    for (line, code) in [(1, 0), (3, 1)] {
        assert_eq!(run(root.path(), &format!("formalize --promote README.md:{line}")).0, 0);
        assert_eq!(run(root.path(), "repo").0, code);
    }
    run(root.path(), "formalize --reject README.md:3");
    let server = StandIn::faithful();
    server.formalize(root.path(), "--refresh");
    assert_eq!((server.texts(), outline(&report(root.path(), "repo").1)), (vec![], vec![]));
}

#[test]
fn a_refresh_that_is_cut_short_keeps_what_it_did_not_get_to() {
    let root = translated();
    let sentences = || lock(root.path()).split_once("[[sentence]]").unwrap().1.to_owned();
    let before = sentences();
    let server = StandIn::new(|request| match request.text() == MEMO {
        true => Reply::Raw(401, "", "{}".into()),
        false => request.faithful(),
    });
    assert_eq!(server.formalize(root.path(), "--refresh").0, 2);
    assert!(server.texts().contains(&DRAFTS.to_owned()));
    assert_eq!(sentences(), before);
}

#[test]
fn it_is_versioned_stamped_and_the_same_each_time() {
    let text = lock(translated().path());
    assert_eq!(text, lock(translated().path()));
    for part in ["version = 1", "model = \"stand-in\"", "samples=3 repairs=2"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn an_edited_sentence_goes_stale_visibly_and_is_all_that_is_sent_again() {
    let (root, edited) = (translated(), "Oddly enough, the crawler went and skipped the memo.");
    let mut watch = Watch::start(root.path());
    save(root.path(), "README.md", &format!("{}\n\n{edited}\n", DRAFTS.replace(", ", ",\n")));
    watch.next();
    let names = Vec::from_iter(watch.findings.values().map(|it| it["name"].as_str().unwrap()));
    assert_eq!(names, ["stale-translation"]);

    let server = StandIn::faithful();
    let (_, text) = server.formalize(root.path(), "");
    assert!(text.contains("Stale entries dropped: 1"), "{text}");
    assert_eq!(
        (server.texts(), outline(&report(root.path(), "repo").1)),
        (vec![edited.into()], vec![])
    );
}

#[test]
fn a_renamed_file_keeps_its_entries() {
    let (root, server) = (translated(), StandIn::faithful());
    std::fs::rename(root.path().join("README.md"), root.path().join("AGENTS.md")).unwrap();
    server.formalize(root.path(), "");
    assert_eq!(server.texts(), [""; 0]);
    assert_eq!(outline(&report(root.path(), "repo").1), [CONFLICT.replace("README", "AGENTS")]);
}

#[test]
fn a_lock_that_cannot_be_read_is_a_located_error_and_is_not_overwritten() {
    let root = translated();
    let good = lock(root.path());
    for (old, new) in
        [("version = 1", "version = 2"), ("\"accepted\"", "\"acepted\""), ("→", "→ →")]
    {
        let (broken, server) = (good.replacen(old, new, 1), StandIn::faithful());
        write(root.path(), "entailer.lock", &broken);
        let line = broken.lines().position(|line| line.contains(new)).unwrap() + 1;
        for (code, text) in [run(root.path(), "repo"), server.formalize(root.path(), "")] {
            assert!(code == 2 && text.contains(&format!("entailer.lock:{line}:")), "{text}");
        }
        assert_eq!(lock(root.path()), broken);
    }
}

#[test]
fn a_ruling_outlasts_a_run_in_which_its_page_is_not_read() {
    let hidden: [(&str, &[u8]); 4] = [
        ("entailer.toml", b"exclude = ['README.md']"),
        ("entailer.toml", b"roles.blog = ['README.md']"),
        (".ignore", b"README.md"),
        ("README.md", b"\0"),
    ];
    for (path, text) in hidden {
        let root = translated();
        run(root.path(), "formalize --promote README.md:1 --reject README.md:3");
        write(root.path(), path, text);
        StandIn::faithful().formalize(root.path(), "--refresh");
        let kept = std::fs::read_to_string(root.path().join("entailer.lock")).unwrap();
        assert!(kept.contains("\"reviewed\"") && kept.contains("\"rejected\""), "{path}: {kept}");
    }
}
