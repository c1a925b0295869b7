use crate::repository;

/// Each crate with the workspace's crates that it may depend on.
const ARROWS: &[(&str, &[&str])] = &[
    ("rules", &[]),
    ("rules/datalog", &[]),
    ("engine/logic", &[]),
    ("engine/kernel", &["logic"]),
    // The checker's independence from the solvers is what makes its word count.
    ("engine/checker", &["logic"]),
    ("engine/smt", &["logic"]),
    ("engine/report", &["logic"]),
    ("engine/verifier", &["logic", "kernel", "checker", "smt", "report"]),
    ("engine/facts", &["logic", "report"]),
    ("engine/policy", &["logic", "kernel", "report", "verifier", "datalog"]),
    ("engine/trope", &["logic", "report"]),
    (
        "engine/session",
        &["logic", "facts", "kernel", "report", "verifier", "rules", "datalog", "policy", "trope"],
    ),
    ("views", &["logic", "checker", "report"]),
    ("adapters/code", &["logic", "facts"]),
    ("adapters/english", &["logic", "facts"]),
    ("adapters/base", &["logic"]),
    ("adapters/document", &["base"]),
    ("adapters/mentions", &["logic", "facts", "base", "document", "english", "code"]),
    ("adapters/workspace", &["logic", "facts", "report", "base", "code"]),
    ("adapters/inventory", &["logic", "facts", "base", "workspace", "code"]),
    (
        "adapters",
        &[
            "logic",
            "facts",
            "report",
            "english",
            "code",
            "base",
            "document",
            "mentions",
            "workspace",
            "inventory",
        ],
    ),
    ("translator", &["logic", "datalog", "report", "verifier", "adapters", "english"]),
];

#[test]
fn crates_depend_only_on_those_below_them() {
    for (folder, allowed) in ARROWS {
        let manifest =
            std::fs::read_to_string(repository().join(folder).join("Cargo.toml")).unwrap();
        let dependencies = manifest.lines().skip_while(|line| *line != "[dependencies]").skip(1);
        let dependencies: Vec<&str> =
            dependencies.take_while(|line| !line.starts_with('[')).collect();
        assert!(!dependencies.is_empty(), "{folder}");
        let has_http_client = dependencies.iter().any(|line| line.starts_with("ureq"));
        assert_eq!(has_http_client, *folder == "translator", "{folder}");
        for name in dependencies.iter().filter_map(|line| line.strip_prefix("entailer-")) {
            assert!(allowed.iter().any(|ok| name.starts_with(ok)), "{folder} depends on {name}");
        }
    }
}
