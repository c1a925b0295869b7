//! The limits on a whole run, and inputs that repeat one thing many times.

use serde_json::Value;

use crate::pigeonhole;
use crate::support::{block, entailer, outline, report, run, tree, write};

#[test]
fn a_run_past_a_limit_stops_and_says_what_is_undecided() {
    let root = tree(&format!("--- a.md\n{}", block(&pigeonhole(14))));
    for limit in ["--max-time 300ms", "--max-memory 1MB"] {
        let line = format!("repo --timeout 10min --no-cache {limit}");
        let output = entailer(root.path(), &format!("{line} --json")).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &report["verdict"]), (Some(3), &"UNKNOWN".into()));
        assert!(report.to_string().contains(&format!("stopped at {limit}: ")), "{report}");

        let output = entailer(root.path(), &format!("{line} --format sarif")).output().unwrap();
        assert_eq!((output.status.code(), &*output.stdout), (Some(3), &b""[..]));
        assert!(String::from_utf8_lossy(&output.stderr).contains("decided"));
    }
    assert_eq!(run(root.path(), "--max-memory 8").0, 2);
}

#[test]
fn a_cached_run_finds_prose_that_has_come_to_conflict() {
    let root = tree("--- a.md\nThe trial lasts 30 days.\n--- b.md\nThe trial lasts 30 days.");
    for (days, code) in [(30, 0), (30, 0), (14, 1), (14, 1), (30, 0)] {
        write(root.path(), "b.md", format!("The trial lasts {days} days."));
        let warm = report(root.path(), "repo");
        assert_eq!(warm, (code, report(root.path(), "repo --no-cache").1));
    }
}

#[test]
fn many_values_for_one_name_conflict_in_pairs() {
    for (line, is_consistent) in [("x = N", false), ("x <= N", true), ("x = N | y", true)] {
        let claims = Vec::from_iter((0..300).map(|it| line.replace('N', &it.to_string())));
        let root = tree(&format!("--- a.md\n{}", block(&claims.join("\n"))));
        let found = outline(&report(root.path(), "repo").1);
        assert_eq!(found.is_empty(), is_consistent, "{line}");
        assert!(found.iter().all(|it| it.matches("a.md").count() == 2), "{found:?}");
    }
}

#[test]
fn a_long_run_of_comments_hides_no_code_and_moves_none() {
    let comments = "# pad\n".repeat(100);
    let code = format!(
        "import os\n{comments}s = \"\"\"\n{comments}# end\"\"\"\n{comments}n = os.getenv(\"LOOM_JOBS\", 8)"
    );
    let root = tree(&format!("--- README.md\n`LOOM_JOBS` defaults to 4.\n--- a.py\n{code}"));
    assert_eq!(outline(&report(root.path(), "repo").1), ["contradiction README.md:1 a.py:304"]);
}

#[test]
fn of_many_namesakes_the_heading_picks_one() {
    let name = |at: usize| {
        format!(
            "get_{}",
            String::from_iter([at / 26, at % 26].map(|it| char::from(b'a' + it as u8)))
        )
    };
    let code =
        String::from_iter((0..150).map(|at| format!("def {}(size={at}):\n    pass\n", name(at))));
    let page = format!(
        "# Loom\n\n## `{}(size)`\n\nParameters:\n\n- `size`: The size. Defaults to 7.",
        name(40)
    );
    let root = tree(&format!("--- README.md\n{page}\n--- loom/__init__.py\n{code}"));
    assert_eq!(
        outline(&report(root.path(), "repo").1),
        ["contradiction README.md:7 loom/__init__.py:81"]
    );
}
