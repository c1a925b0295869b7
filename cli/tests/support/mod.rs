//! Runs the binary as a user does.

#![allow(dead_code, reason = "each suite uses its own share")]

pub mod watch;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub fn entailer(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_entailer"));
    command.current_dir(folder).args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// The exit code, and what was printed on both streams.
pub fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let output = entailer(folder, arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

pub fn report(folder: &Path, arguments: &str) -> (i32, Value) {
    let (code, text) = run(folder, &format!("{arguments} --json"));
    (code, serde_json::from_str(&text).unwrap_or_else(|_| panic!("{text}")))
}

pub fn write(root: &Path, path: &str, text: impl AsRef<[u8]>) {
    let path = root.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

pub fn block(claims: &str) -> String {
    format!("```entailer\n{claims}\n```\n")
}

/// Each finding as its name and its sites.
pub fn outline(report: &Value) -> Vec<String> {
    let describe = |finding: &Value| {
        let sites = finding["sites"].as_array().unwrap().iter();
        let sites =
            sites.map(|site| format!(" {}:{}", site["uri"].as_str().unwrap(), site["line"]));
        finding["name"].as_str().unwrap().to_owned() + &sites.collect::<String>()
    };
    report["findings"].as_array().unwrap().iter().map(describe).collect()
}

/// A temporary tree from one text, in which a line `--- PATH` starts each file.
pub fn tree(files: &str) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for file in format!("\n{files}").split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        write(root.path(), path, format!("{}\n", text.trim_end_matches('\n')));
    }
    root
}
