//! Files whose presence says what the folder around them is.

use entailer_base::uri;

pub const LOCK: &str = "entailer.lock";

const SKILLS_LOCK: &str = "skills-lock.json";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Landmarks {
    /// The folder has a package manifest.
    pub package: bool,
    /// The folder is built by a static site generator.
    pub site: bool,
    /// The folder has the translations of the documents under it.
    pub lock: bool,
    /// The folder's agent skills were installed from elsewhere.
    pub skills: bool,
}

impl Landmarks {
    pub fn among<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        names.fold(Self::default(), |found, name| Self {
            package: found.package || is_manifest(name),
            site: found.site || is_site_config(name),
            lock: found.lock || name == LOCK,
            skills: found.skills || name == SKILLS_LOCK,
        })
    }

    pub fn is_one(name: &str) -> bool {
        Self::among([name].into_iter()) != Self::default()
    }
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
