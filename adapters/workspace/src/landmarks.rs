//! Files whose presence says what the folder around them is.

use entailer_base::uri;

pub const LOCK: &str = "entailer.lock";

const CMAKE: &str = "CMakeLists.txt";
const SKILLS_LOCK: &str = "skills-lock.json";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Landmarks {
    /// The folder has a package manifest.
    pub package: bool,
    /// The folder is the top of a .NET solution, or of a CMake project with a licence of its own.
    pub build: bool,
    /// The folder is built by a static site generator.
    pub site: bool,
    /// The folder has the translations of the documents under it.
    pub lock: bool,
    /// The folder's agent skills were installed from elsewhere.
    pub skills: bool,
}

impl Landmarks {
    pub fn among<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let has = |test: fn(&str) -> bool| names.clone().any(test);
        Self {
            package: has(is_manifest),
            build: has(is_solution) || has(|it| it == CMAKE) && has(is_licence),
            site: has(is_site_config),
            lock: has(|it| it == LOCK),
            skills: has(|it| it == SKILLS_LOCK),
        }
    }

    pub fn is_one(name: &str) -> bool {
        name == CMAKE || is_licence(name) || Self::among([name].into_iter()) != Self::default()
    }

    /// Whether the pages within speak of the code within.
    pub fn is_a_project(self) -> bool {
        self.package || self.build
    }
}

fn is_solution(name: &str) -> bool {
    matches!(uri::split_extension(name).1, "sln" | "slnx")
}

fn is_licence(name: &str) -> bool {
    matches!(uri::split_extension(name).0, "LICENSE" | "LICENCE" | "COPYING")
}

fn is_manifest(name: &str) -> bool {
    matches!(
        name,
        "Cargo.toml" | "package.json" | "deno.json" | "pyproject.toml" | "setup.py" | "go.mod"
    ) || matches!(name, "pom.xml" | "build.gradle" | "build.gradle.kts" | "composer.json")
        || matches!(name, "mix.exs" | "pubspec.yaml" | "Package.swift" | "Chart.yaml")
        || matches!(name, ".claude-plugin" | ".codex-plugin")
        || matches!(uri::split_extension(name).1, "gemspec" | "csproj" | "fsproj" | "cabal")
}

fn is_site_config(name: &str) -> bool {
    let stem = uri::split_extension(name).0;
    stem.starts_with("mkdocs") && uri::has_extension(name, &["yml", "yaml"])
        || matches!(stem, "zensical" | "hugo" | "_config" | "_quarto" | "docfx" | "mint")
        || matches!(stem, "docusaurus.config" | "astro.config" | "next.config" | "gatsby-config")
        || matches!(stem, ".vitepress" | ".vuepress" | ".eleventy" | "eleventy.config" | ".gitbook")
        || matches!(name, "book.toml" | "docs.json" | "conf.py" | "_sidebar.md" | "antora.yml")
        || matches!(name, "CNAME" | ".nojekyll" | "pydoc-markdown.yml")
}
