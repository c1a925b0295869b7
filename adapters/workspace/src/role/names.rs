//! What the name of a folder or a file says about the documents that it holds.

use std::sync::LazyLock;

use entailer_base::phrases::Phrases;
use entailer_base::uri::{self, is_docs_folder, is_version};

use super::Role::{self, *};

#[rustfmt::skip]
pub(super) static FOLDERS: LazyLock<Phrases<Role>> = LazyLock::new(|| Phrases::new(&[
    (Vendored, "vendor vendors vendored third-party thirdparty rdparty node-modules site-packages"),
    (Fixture, "fixture *-fixtures testdata test-data test tests snapshots golden playground
               evals"),
    (Template, "template-* *-template *-templates archetypes skeleton boilerplate"),
    (Changelog, "changelog-* changelogs changes changeset chloggen newsfragments releases
                 release-notes releasenotes"),
    (Blog, "blog blogs posts news announcements meetings meeting-notes minutes
            chats transcripts postmortems retrospectives"),
    (Migration, "migration migrations migrating-* upgrading migration-guide migration-guides upgrade-guides"),
    (Proposal, "proposal *-proposals rfc rfcs rfds oteps seps keps peps geps ceps jeps teps neps
                enhancements plans *-plans todos backlog tickets epics sprints v-notes design-notes dev-notes"),
    (Superseded, "*-archive archived archives attic deprecated obsolete superseded historical *-removal legacy trash"),
    (Tutorial, "*-tutorial tutorials *-example *-examples samples walkthroughs"),
]));

#[rustfmt::skip]
pub(super) static STEMS: LazyLock<Phrases<Role>> = LazyLock::new(|| Phrases::new(&[
    (Vendored, "vendored third-party-* thirdpartynotices thirdpartylicenses license-* licence-* copying notice code-of-conduct"),
    (Template, "*-template"),
    (Fixture, "syntax-test-* *-fixture"),
    (Changelog, "changelog-* *-changelog change-log changes history news releases release-notes-*
                 release-note releasenotes whats-new-* breaking-changes"),
    (Blog, "*-announcement *-tracker *-progress journal devlog dev-log worklog work-log diary pr-summary
            pr-description *-implementation-summary *-fix-summary"),
    (Migration, "migration-* migrationguide *-migration-guide *-migration migrating-* migrate-* upgrade upgrading-* upgrade-guide v-to-v
                 deprecation deprecations"),
    (Proposal, "proposal-* *-proposal rfc-* roadmap-* *-roadmap *-todo todos plan *-plan prd-* *-prd *-audit"),
    (Tutorial, "tutorial-* *-tutorial walkthrough"),
    (Instructions, "agents claude gemini copilot-instructions"),
]));

/// Languages that documentation is often translated into. Codes that are also common folder
/// names, such as `id`, `it` and `cs`, count only with a region or within a site.
const LANGUAGES: &str =
    "ar bn cn da de el es fa fi fr he hi hu ja jp ko nl pl pt ro ru sv th tr uk vi zh";

/// `2025-06-18-launch` records what held on that day.
pub(super) fn is_dated(stem: &str) -> bool {
    let (date, title) = stem.split_at_checked("2025-06-18".len()).unwrap_or_default();
    title.starts_with(['-', '_']) && date.parse::<jiff::civil::Date>().is_ok()
}

/// `loom-1.4.2` has the notes of that release.
pub(super) fn is_of_a_release(stem: &str) -> bool {
    let last = stem.rsplit(['-', '_']).next().unwrap_or(stem);
    is_version(last) && last.matches('.').count() == 2
}

/// A skill is often written for any repository, or about another program, and installed in this one.
pub fn is_of_a_skill(uri: &str) -> bool {
    uri.split('/').any(|name| name.eq_ignore_ascii_case("skills"))
}

/// One of a linter's pages, each on a check of its own: `docs/rules/quotes.md` or `md045.md`.
pub fn is_in_a_catalogue(uri: &str) -> bool {
    let (folder, name) = uri::split(uri);
    let stem = uri::split_extension(name).0;
    let code = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_coded = (1..=3).contains(&code.len())
        && stem.len() >= code.len() + 3
        && code.chars().all(char::is_alphabetic)
        && !uri::is_one_of(code, &["adr", "rfc", "req"]);
    let mut names = folder.split('/').skip(1);
    is_coded || !folder.starts_with('.') && names.any(|it| matches!(it, "rules" | "lints"))
}

/// `READMEv4.md` and `README-v4.md` are those of an earlier version.
pub(super) fn version_of_readme(stem: &str) -> Option<&str> {
    let (readme, rest) = stem.split_at_checked("readme".len())?;
    let version = rest.trim_start_matches(['.', '_', '-']);
    (readme.eq_ignore_ascii_case("readme") && is_version(version)).then_some(version)
}

/// A tool fills these: with what it generates, and in a hidden folder with its cache or its notes.
pub(super) fn is_a_tools(folder: &str) -> bool {
    #[rustfmt::skip]
    const KEPT_BY_HAND: &[&str] = &[
        "github", "gitlab", "gitea", "forgejo", "ci", "circleci", "buildkite", "devcontainer",
        "docker", "config", "docs", "entailer", "claude", "claude-plugin", "agent", "agents", "ai",
        "cursor", "codex", "gemini", "windsurf", "kiro", "junie", "clinerules", "roo", "opencode",
        "amazonq", "continue", "changeset", "chloggen",
    ];
    let hidden = folder.strip_prefix('.').filter(|it| it.starts_with(char::is_alphabetic));
    hidden.is_some_and(|it| !KEPT_BY_HAND.contains(&it))
        || matches!(folder, "_generated" | "__generated__")
}

pub(super) fn holds_decisions(folder: &str) -> bool {
    uri::is_one_of(folder, &["adr", "adrs", "decisions"])
}

/// Pages on using the project with other products, whose names and settings they are full of.
pub(super) fn is_about_others(name: &str, folder: &str) -> bool {
    uri::is_one_of(name, &["integrations", "ecosystem", "themes", "showcase"])
        && folder.split('/').any(is_docs_folder)
}

/// A code that is also a common name, such as `id`, is a language only within a site.
pub(super) fn is_language_of_site(name: &str, folder: &str) -> bool {
    let is_site =
        |name| is_docs_folder(name) || matches!(name, "i18n" | "locales" | "translations");
    matches!(name, "id" | "it" | "cs") && folder.split('/').any(is_site)
}

/// `fr`, `zh-CN`, `pt_BR`, `fil-PH` or `zh-Hans`.
pub(super) fn is_language(name: &str) -> bool {
    let (code, region) = name.split_once(['-', '_']).unwrap_or((name, ""));
    let is_known = || LANGUAGES.split(' ').any(|known| code.eq_ignore_ascii_case(known));
    let has_country = region.len() == 2 && region.bytes().all(|byte| byte.is_ascii_uppercase());
    code.len() == 3 && has_country && code.bytes().all(|byte| byte.is_ascii_lowercase())
        || code.len() == 2
            && match region.len() {
                0 => is_known(),
                _ if has_country => code != "en",
                _ => is_known() && (region.len() == 2 || uri::is_one_of(region, &["hans", "hant"])),
            }
}
