use serde_json::json;

use crate::GATEWAY;
use crate::client::{Client, extent};
use crate::support::watch::save;
use crate::support::{block, report, tree, write};

const CONFLICT: [&str; 3] =
    ["README.md:0 contradiction", "docs/SPEC.md:0 contradiction", "docs/SPEC.md:2 contradiction"];
const NONE: [&str; 0] = [];

#[test]
fn a_conflict_shows_in_each_of_its_files_and_points_to_the_others() {
    let root = tree(GATEWAY);
    let client = Client::start(root.path());
    assert_eq!(client.marks(), CONFLICT);

    let diagnostic = &client.diagnostics["README.md"][0];
    assert_eq!(
        (&diagnostic["severity"], extent(&diagnostic["range"])),
        (&json!(1), "0:0-29".into())
    );
    let message = diagnostic["message"].as_str().unwrap();
    assert!(
        message.ends_with("cannot all be true (see docs/SPEC.md:1, docs/SPEC.md:3)"),
        "{message}"
    );
    let related = diagnostic["relatedInformation"].as_array().unwrap();
    let places = Vec::from_iter(related.iter().map(|it| client.place(&it["location"])));
    assert_eq!(places, ["docs/SPEC.md:0:0-41", "docs/SPEC.md:2:0-37"]);
    assert_eq!(related[0]["message"], "∀x (HealthCheck(x) ∧ Request(x) → ¬Logged(x))");
}

#[test]
fn an_unsaved_buffer_stands_in_for_its_file_until_it_is_closed() {
    let root = tree(GATEWAY);
    let mut client = Client::start(root.path());
    client.open("README.md", "Every request must be signed.\n");
    assert_eq!(client.marks(), NONE);

    client.change("README.md", "\n\nEvery request must be logged.\n");
    assert_eq!(client.marks()[0], "README.md:2 contradiction");
    let related = &client.diagnostics["docs/SPEC.md"][0]["relatedInformation"][0];
    assert_eq!(client.place(&related["location"]), "README.md:2:0-29");

    client.change("README.md", "");
    client.close("README.md");
    assert_eq!(client.marks(), CONFLICT);
}

#[test]
fn changes_on_disk_count_wherever_no_buffer_hides_them() {
    let root = tree(&format!("--- a.md\n{}", block("a")));
    let mut client = Client::start(root.path());
    client.open("a.md", &block("a & b"));
    save(root.path(), "a.md", "Nothing.");
    save(root.path(), "new/deep/b.md", &block("~b"));
    client.await_marks(&["a.md:1 contradiction", "new/deep/b.md:1 contradiction"]);

    std::fs::remove_dir_all(root.path().join("new")).unwrap();
    client.await_marks(&[]);
}

#[test]
fn a_buffer_may_be_in_a_folder_that_is_made_only_later() {
    let root = tree("--- README.md\nSee [the guide](docs/guide.md).");
    let mut client = Client::start(root.path());
    assert_eq!(client.marks(), ["README.md:0 dead-link"]);
    client.open("docs/guide.md", &block("a"));
    assert_eq!(client.marks(), NONE);

    save(root.path(), "docs/other.md", &block("~a"));
    client.await_marks(&["docs/guide.md:1 contradiction", "docs/other.md:1 contradiction"]);
    save(root.path(), "docs/other.md", "");
    client.await_marks(&[]);
}

#[test]
fn a_new_title_reaches_the_pages_that_name_the_project() {
    let root = tree(
        "--- package.json\n{\"name\": \"x\", \"engines\": {\"node\": \">=20\"}}\n\
         --- docs/install.md\nWidget requires Node.js 18 or later.\n--- README.md\n# Gadget",
    );
    let mut client = Client::start(root.path());
    client.open("README.md", "# Gadget\n\nMore words.");
    assert_eq!(client.marks(), NONE);
    client.change("README.md", "# Widget\n\nMore words.");
    assert_eq!(client.marks(), ["docs/install.md:0 wrong-version", "package.json:0 wrong-version"]);
    client.close("README.md");
    assert_eq!(client.marks(), NONE);
}

#[test]
fn ignored_and_excluded_files_stay_so_when_they_are_opened() {
    let root = tree("--- .gitignore\nbuild\n--- entailer.toml\nexclude = ['old']");
    let mut client = Client::start(root.path());
    for path in ["build/a.md", "old/a.md", ".git/a.md"] {
        client.open(path, &block("a & ~a"));
    }
    assert_eq!(client.marks(), NONE);
    client.open(".gitignore", "");
    assert_eq!(client.marks(), ["build/a.md:1 contradiction"]);
}

#[test]
fn positions_are_in_the_encoding_that_the_client_prefers() {
    let text = "# T\r\n\r\nÉté\u{a0}😀! Every request must be logged.\r\n";
    let cases = [(json!(["utf-8", "utf-16"]), 13), (json!(null), 8), (json!(["x", "utf-32"]), 7)];
    for ((offered, start), chosen) in cases.into_iter().zip(["utf-8", "utf-16", "utf-32"]) {
        let root = tree(GATEWAY);
        write(root.path(), "README.md", format!("\u{feff}{text}"));
        let mut client = Client::spawn(root.path());
        let capabilities = json!({ "general": { "positionEncodings": offered } });
        let params = json!({ "rootUri": client.uri(""), "capabilities": capabilities });
        assert_eq!(client.initialize(params)["positionEncoding"], chosen);

        let sentence = format!("2:{start}-{}", start + 29);
        assert_eq!(extent(&client.diagnostics["README.md"][0]["range"]), sentence, "on disk");
        client.open("README.md", text);
        assert_eq!(extent(&client.diagnostics["README.md"][0]["range"]), sentence, "in a buffer");
        assert!(client.ask("hover", "README.md", (2, start - 1)).is_null());
        assert_eq!(extent(&client.ask("hover", "README.md", (2, start))["range"]), sentence);
    }
}

#[test]
fn a_wider_character_in_the_same_column_moves_the_related_place_too() {
    let root = tree(GATEWAY);
    let mut client = Client::start(root.path());
    client.open("README.md", "é! Every request must be logged.");
    client.change("README.md", "😀! Every request must be logged.");
    let related = &client.diagnostics["docs/SPEC.md"][0]["relatedInformation"][0];
    assert_eq!(client.place(&related["location"]), "README.md:0:4-33");
}

#[cfg(unix)]
#[test]
fn files_keep_the_names_that_the_editor_knows_them_by() {
    let outer = tree(&format!("--- real/é [1].md\n{0}--- real/b.md\n{0}", block("a")));
    std::os::unix::fs::symlink("real", outer.path().join("link")).unwrap();
    std::os::unix::fs::symlink("b.md", outer.path().join("real/alias.md")).unwrap();
    let mut client = Client::start(&outer.path().join("link"));
    client.open("alias.md", &block("~a"));
    assert_eq!(client.marks(), ["alias.md:1 contradiction", "é [1].md:1 contradiction"]);
    client.close("alias.md");
    assert_eq!(client.marks(), NONE);
}

#[test]
fn broken_settings_are_a_diagnostic_and_the_last_good_ones_stay() {
    let root = tree(&format!("{GATEWAY}--- entailer.toml\nexclude = ['docs']"));
    let mut client = Client::start(root.path());
    client.open("entailer.toml", "\nexclued = []");
    assert_eq!(client.marks(), ["entailer.toml:1 unknown key `exclued`; did you mean `exclude`?"]);
    client.open("b.md", &block("b & ~b"));
    assert_eq!(client.marks()[0], "b.md:1 contradiction");

    client.close("b.md");
    client.change("entailer.toml", "exclude = []");
    assert_eq!(client.marks(), CONFLICT);
}

#[test]
fn settings_that_are_broken_from_the_start_hold_the_check_up_until_they_are_mended() {
    for is_saved in [false, true] {
        let root = tree(&format!("{GATEWAY}--- entailer.toml\nexclued = []"));
        let mut client = Client::start(root.path());
        client.open("README.md", "Every request must be logged.");
        assert_eq!(client.marks().len(), 1);
        assert!(client.marks()[0].starts_with("entailer.toml:0 unknown key"));
        assert!(client.ask("hover", "README.md", (0, 0)).is_null());
        if is_saved {
            save(root.path(), "entailer.toml", "")
        } else {
            client.open("entailer.toml", "")
        }
        client.await_marks(&CONFLICT);
        let alerts = client.notifications.iter().filter(|it| it["method"] == "window/showMessage");
        assert_eq!(alerts.count(), 1);
    }
}

#[test]
fn a_folder_that_goes_takes_its_diagnostics_along_and_may_come_back() {
    let outer = tree(&format!("--- root/a.md\n{}", block("a & ~a")));
    let root = outer.path().join("root");
    let mut client = Client::start(&root);
    assert_eq!(client.marks(), ["a.md:1 contradiction"]);
    std::fs::remove_dir_all(&root).unwrap();
    client.await_marks(&[]);
    save(&root, "b.md", &block("b & ~b"));
    client.await_marks(&["b.md:1 contradiction"]);
}

#[test]
fn each_folder_is_a_tree_of_its_own() {
    let (yes, no) = (block("a"), block("~a\nb & ~b"));
    let root = tree(&format!("--- one/a.md\n{yes}--- two/a.md\n{no}"));
    let mut client = Client::spawn(root.path());
    let [one, two, both] =
        ["one", "two", ""].map(|it| json!({ "uri": client.uri(it), "name": it }));
    client.initialize(json!({ "workspaceFolders": [one, two] }));
    assert_eq!(client.marks(), ["two/a.md:2 contradiction"]);

    let mut change = |event| {
        client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
        client.catch_up();
        client.marks()
    };
    let all = ["one/a.md:1 contradiction", "two/a.md:1 contradiction", "two/a.md:2 contradiction"];
    assert_eq!(change(json!({ "added": [both], "removed": [] })), all);
    assert_eq!(change(json!({ "added": [], "removed": [both, two] })), NONE);
}

#[test]
fn a_document_outside_every_folder_is_checked_by_itself() {
    let root = tree(&format!("--- other.md\n{}", block("~a")));
    let mut client = Client::spawn(root.path());
    client.initialize(json!({ "rootUri": null, "capabilities": [] }));
    client.open("a.md", &(block("a") + "See [this](other.md)."));
    assert_eq!(client.marks(), NONE);
    client.change("a.md", &block("a & ~a"));
    assert_eq!(client.marks(), ["a.md:1 contradiction"]);
    client.close("a.md");
    assert_eq!(client.marks(), NONE);
}

#[test]
fn after_any_edits_the_editor_shows_what_a_cold_run_finds() {
    let (live, cold) = (tree(""), tree(""));
    let (mut client, mut random) = (Client::start(live.path()), fastrand::Rng::with_seed(9));
    let lines = ["a", "~a", "b", "~b", "c", "~c", "a &", ""];
    let paths = ["a.md", "docs/b.md", "docs/deep/c.md"];
    for round in 0..30 {
        let path = paths[random.usize(..paths.len())];
        let claims = [(); 2].map(|()| lines[random.usize(..lines.len())]).join("\n");
        let text = format!("{}[x](/{path}) [y](docs/b.md)\n", block(&claims));
        if random.u8(..4) == 0 {
            client.close(path);
            let _ = std::fs::remove_file(cold.path().join(path));
        } else {
            client.open(path, &text);
            write(cold.path(), path, text);
        }
        let (_, found) = report(cold.path(), "repo");
        let mut expected = Vec::new();
        for finding in found["findings"].as_array().unwrap() {
            expected.extend(finding["sites"].as_array().unwrap().iter().map(|site| {
                let (uri, line) = (site["uri"].as_str().unwrap(), site["line"].as_u64().unwrap());
                let title = if finding["check"] == "claims" { "name" } else { "check" };
                format!("{uri}:{} {}", line - 1, finding[title].as_str().unwrap())
            }));
        }
        expected.sort();
        assert_eq!(client.marks(), expected, "round {round}");
    }
}
