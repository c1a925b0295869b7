use crate::sort;

#[test]
fn no_dependencies_means_none_in_the_manifest() {
    let files = "--- README.md\n# Awl\n\nTEXT\n--- pyproject.toml\n[project]\nname = \"awl\"\ndependencies = [\n  \"attrs>=23\",\n]";
    let caught = [
        "Awl has no runtime dependencies.",
        "A tiny, zero-dependency parser.",
        "Awl is a small parser with no third-party dependencies.",
        "This library is dependency-free.",
        "Awl does not have any dependencies.",
        "It uses only the standard library.",
        "## Why Awl\n\n- 🪶 **No dependencies** - nothing else to audit",
        "It has no dependencies outside the standard library.",
        "![](https://img.shields.io/badge/dependencies-0-green)",
    ];
    let clean = [
        "Awl has no dependencies other than attrs.",
        "Awl has almost no dependencies.",
        "Awl has no native dependencies.",
        "Awl has no dependency on Django.",
        "The generated code has no dependencies.",
        "Tasks with no dependencies run first.",
        "For trials without external dependencies, use the mock.",
        "## Alternatives\n\n- Bradawl: zero dependencies",
    ];
    sort(files, "but pyproject.toml depends on `attrs`", &caught, &clean);
}

#[test]
fn only_what_every_user_installs_is_a_dependency() {
    let caught = [
        "Cargo.toml\n[package]\nname = \"a\"\n[dependencies]\nlog = \"0.4\"",
        "go.mod\nmodule a\nrequire (\n\tx.test/yaml v1.0.0\n)\n--- a.go\npackage a\nimport \"x.test/yaml\"",
    ];
    let clean = [
        "Cargo.toml\n[package]\nname = \"a\"\n[dependencies]\nlog = { optional = true }\n[dev-dependencies]\nb = \"1\"",
        "Cargo.toml\n[package]\nname = \"a\"\n[dependencies]\nlog = \"0.4\"\n--- src/main.rs",
        "go.mod\nmodule a\nrequire x.test/yaml v1.0.0\n--- awl.go\npackage main\n--- b/b.go\npackage b\nimport \"x.test/yaml\"",
        "package.json\n{\"devDependencies\": {\"a\": \"1\"}, \"peerDependencies\": {\"b\": \"1\"}}",
        "go.mod\nmodule a\nrequire x.test/check v1.0.0\n--- a_test.go\nimport \"x.test/check\"",
    ];
    sort("--- README.md\nZero dependencies.\n--- TEXT", "depends on", &caught, &clean);
}

#[test]
fn one_package_depends_on_another_as_its_manifest_says() {
    let files = "--- ARCHITECTURE.md\nTEXT\n--- Cargo.toml\n[workspace]\n\
                 --- crates/core/Cargo.toml\n[package]\nname = \"awl-core\"\n[dependencies]\ntokio = \"1\"\n[dev-dependencies]\ninsta = \"1\"\n\
                 --- crates/net/Cargo.toml\n[package]\nname = \"awl-net\"\n[dependencies]\nawl-core.path = \"../core\"\n\
                 --- crates/cli/Cargo.toml\n[package]\nname = \"awl-cli\"\n[dependencies]\nawl-net.path = \"../net\"";
    let caught = [
        "`awl-net` never depends on `awl-core`.",
        "The `awl_core` crate must not depend on `serde` or `tokio`.",
        "`crates/core` has no dependency on tokio.",
        "`awl-core` depends on `awl-net`.",
        "--- crates/core/README.md\nThis crate does not depend on `tokio`.",
    ];
    let clean = [
        "`awl-cli` depends on `awl-net` and `awl-core`.",
        "`awl-core` never depends on `awl-cli` or `insta`.",
        "`awl-core` depends on `libc`.",
        "If `awl-core` depends on `awl-net`, the build fails.",
        "The parser in `awl-core` does not depend on `tokio`.",
    ];
    sort(files, "dependency", &caught, &clean);
}

#[test]
fn advice_on_tests_and_the_root_of_a_workspace_say_nothing_of_the_package() {
    let manifest = r#"{"name": "awl", "private": true, "dependencies": {"left": "1"}}"#;
    let files = format!("--- package.json\n{manifest}\n--- README.md\nTEXT");
    let clean = [
        "- Prefer unit tests with no external dependencies",
        "Zero dependencies.\n--- pnpm-workspace.yaml",
    ];
    sort(&files, "left", &["Zero dependencies."], &clean);
}
