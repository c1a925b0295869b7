//! What a document is for, and whose symbols its prose shares.
//!
//! Much of a repository's Markdown does not describe the repository as it is now. Reading it as if
//! it did is the main source of false alarms.

mod names;
mod place;
mod record;
mod status;

use entailer_base::uri;
pub use entailer_base::uri::{is_docs_folder, is_version};
use entailer_facts::Facts;
use entailer_facts::mention::Mention;
use entailer_logic::Name;

use self::names::{
    FOLDERS, STEMS, holds_decisions, is_a_tools, is_about_others, is_dated, is_language,
    is_language_of_site, is_of_a_release, version_of_readme,
};
pub use self::names::{is_in_a_catalogue, is_of_a_skill};
pub use self::place::{place_of_page, place_of_source};
pub use self::record::is_a_record;
use self::status::status;
pub use self::status::{has_status, is_a_draft, status_field};
use crate::listing::Listing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Documentation,
    Instructions,
    Versioned,
    Translation,
    Changelog,
    Blog,
    Migration,
    Proposal,
    Superseded,
    Tutorial,
    Template,
    Fixture,
    Vendored,
    /// Of a change. It names what the change removes as freely as what stays. No file has this role.
    Description,
}

impl Role {
    pub const ALL: &[Self] = &[
        Self::Documentation,
        Self::Instructions,
        Self::Versioned,
        Self::Translation,
        Self::Changelog,
        Self::Blog,
        Self::Migration,
        Self::Proposal,
        Self::Superseded,
        Self::Tutorial,
        Self::Template,
        Self::Fixture,
        Self::Vendored,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Documentation => "documentation",
            Self::Instructions => "agent-instructions",
            Self::Versioned => "versioned",
            Self::Translation => "translation",
            Self::Changelog => "changelog",
            Self::Blog => "blog",
            Self::Migration => "migration-guide",
            Self::Proposal => "proposal",
            Self::Superseded => "superseded",
            Self::Tutorial => "tutorial",
            Self::Template => "template",
            Self::Fixture => "fixture",
            Self::Vendored => "vendored",
            Self::Description => "description",
        }
    }

    /// Whether it is about the files as they are now. Another version or language need not be.
    pub fn describes_the_tree(self) -> bool {
        matches!(self, Self::Documentation | Self::Instructions)
    }

    /// Whether a manifest here is the project's, and not a sample or someone else's.
    pub fn is_of_the_project(self) -> bool {
        use Role::*;
        !matches!(self, Tutorial | Template | Fixture | Vendored | Superseded)
    }

    pub fn asserts_prose(self) -> bool {
        use Role::*;
        matches!(self, Documentation | Instructions | Versioned | Translation | Description)
    }
}

/// The role of a file, by its path alone.
pub fn by_path(uri: &str, listing: &Listing) -> Role {
    Standing::by_path(&place_of_page(uri, listing)).role
}

/// Whether the project only carries this folder along: a fixture, a template or another's code.
pub fn is_a_tree_apart(folder: &str, listing: &Listing) -> bool {
    let role = by_path(&uri::join(folder, "README.md"), listing);
    matches!(role, Role::Fixture | Role::Template | Role::Vendored)
}

/// Where a document stands in its tree.
#[derive(Clone, Default)]
pub struct Standing {
    pub role: Role,
    /// What gave it that role.
    cause: Cause,
    /// Its path, without the names of packages, which say nothing of what a page is for.
    pub place: Name,
    /// The scope of its prose.
    pub scope: Name,
    /// That of its sentences, where "images are not checked" holds of this page's subject only.
    own_scope: Option<Name>,
    is_translated: bool,
}

#[derive(Clone, Default)]
pub enum Cause {
    #[default]
    None,
    Folder(Name),
    FileName,
    Status(&'static str),
    Script,
    /// A pattern in the settings.
    Setting(Name),
    Lock,
    SkillsLock,
}

impl Standing {
    /// For a document that was asked for by name.
    pub fn named(uri: &str) -> Self {
        let standing = Some(Self::by_path(uri::split(uri).1));
        let standing = standing.filter(|it| it.role == Role::Instructions).unwrap_or_default();
        Self { place: uri.into(), ..standing }
    }

    pub fn of_description() -> Self {
        Self { role: Role::Description, ..Self::default() }
    }

    pub fn of(uri: &str, text: &str, listing: &Listing) -> Self {
        let place = place_of_page(uri, listing);
        let mut standing = Self::by_path(&place);
        if standing.role.asserts_prose()
            && let Some((role, word)) = status(text)
        {
            (standing.role, standing.cause) = (role, Cause::Status(word));
        }
        let is_design =
            uri::split(uri).1.eq_ignore_ascii_case("design.md") || record::is_named_so(&place);
        if standing.role.describes_the_tree() && is_design && is_a_draft(text) {
            (standing.role, standing.cause) = (Role::Proposal, Cause::Status("draft"));
        }
        if is_an_installed_skill(uri, listing) {
            (standing.role, standing.cause) = (Role::Vendored, Cause::SkillsLock);
        }
        // The words that hedge a claim are known only in English.
        if standing.role.describes_the_tree() && is_in_another_script(text) {
            (standing.role, standing.cause) = (Role::Translation, Cause::Script);
        }
        let package = listing
            .descend(uri::split(uri).0)
            // The manifest of a documentation site builds the site; the pages are about its owner.
            .filter(|(at, folder)| folder.landmarks.package && !is_docs_folder(uri::split(at).1))
            .last();
        if let Some((package, _)) = package.filter(|(at, _)| !at.is_empty()) {
            standing.scope = format!("{package}{}", standing.scope).into();
        }
        let is_apart = standing.role == Role::Documentation && is_in_a_catalogue(&place);
        standing.own_scope = is_apart.then(|| uri.into());
        standing
    }

    pub fn scope_of_sentences(&self) -> &Name {
        self.own_scope.as_ref().unwrap_or(&self.scope)
    }

    /// With another role, and the same scope.
    pub fn overridden(self, role: Role, cause: Cause) -> Self {
        Self { role, cause, is_translated: role == Role::Translation, ..self }
    }

    /// Whether it is taken for documentation only because nothing says otherwise.
    pub fn is_unclear(&self, uri: &str) -> bool {
        let stem = uri::split_extension(uri::split(uri).1).0;
        matches!(self.cause, Cause::None) && !uri::is_one_of(stem, &["readme", "contributing"])
    }

    /// Takes the scope that the settings give, along with each claim that names none of its own.
    pub fn move_to(&mut self, scope: &Name, facts: &mut Facts) {
        let Facts { document, mentions, prose, .. } = facts;
        let of_statements = document.statements.iter_mut().map(|it| &mut it.scope);
        let all = of_statements.chain(document.glosses.iter_mut().map(|it| &mut it.scope));
        let all = all.chain(document.definitions.iter_mut().map(|it| &mut it.scope));
        let all = all.chain(mentions.iter_mut().filter_map(Mention::scope_mut));
        let all =
            all.chain((!prose.said.is_empty()).then(|| &mut std::sync::Arc::make_mut(prose).scope));
        let own = self.own_scope.take();
        let is_implied = |it: &Name| it.is_empty() || *it == self.scope || Some(it) == own.as_ref();
        all.filter(|it| is_implied(it)).for_each(|it| it.clone_from(scope));
        self.scope.clone_from(scope);
    }

    /// The scope names the versions and languages on the way, so that `docs/v2` and `spec/v2`
    /// are one world.
    fn by_path(uri: &str) -> Self {
        let (folder, name) = uri::split(uri);
        let stem = uri::split_extension(name).0;
        let folders = || folder.split('/').filter(|name| !name.is_empty());
        let mut standing = Self { place: uri.into(), ..Self::default() };

        let suffix = stem.split_once(['.', '_', '-']).filter(|(head, tail)| {
            stem.contains('.') && is_language(tail) || head.eq_ignore_ascii_case("readme")
        });
        let worlds = folders().filter_map(|name| match name {
            _ if is_version(name) => Some((Role::Versioned, name, Cause::Folder(name.into()))),
            _ if is_language(name) || is_language_of_site(name, folder) => {
                Some((Role::Translation, name, Cause::Folder(name.into())))
            }
            _ => None,
        });
        let language = suffix.map(|(_, tail)| tail).filter(|tail| is_language(tail));
        let language = language.map(|code| (Role::Translation, code, Cause::FileName));
        let version = version_of_readme(stem).map(|it| (Role::Versioned, it, Cause::FileName));
        for (role, world, cause) in worlds.chain(language).chain(version) {
            standing.scope = format!("{}@{world}", standing.scope).into();
            standing.is_translated |= role == Role::Translation;
            (standing.role, standing.cause) = (role, cause);
        }

        let role_of = |name| {
            (FOLDERS.get(name))
                .or_else(|| is_about_others(name, folder).then_some(Role::Tutorial))
                .or_else(|| is_a_tools(name).then_some(Role::Vendored))
        };
        let by_folder =
            folders().filter_map(|name| Some((role_of(name)?, Cause::Folder(name.into()))));
        // A decision stays in force, however old its record.
        let is_decision = folders().any(holds_decisions);
        let by_date = (is_dated(stem) && !is_decision).then_some(Role::Blog);
        let by_name = STEMS
            .get(stem)
            .or(by_date)
            .or(record::is_a_working_paper(uri).then_some(Role::Proposal))
            .or(is_of_a_release(stem).then_some(Role::Changelog))
            .map(|role| (role, Cause::FileName));
        let instructs = name.ends_with(".mdc") || name.ends_with(".instructions.md");
        let by_ending = instructs.then_some((Role::Instructions, Cause::FileName));
        if let Some((role, cause)) = by_folder.chain(by_name).chain(by_ending).next() {
            (standing.role, standing.cause) = (role, cause);
        }
        standing
    }

    /// A translation may leave a page to the original, and a record of the past may name what has
    /// since gone.
    pub fn asserts_links(&self) -> bool {
        use Role::*;
        !self.is_translated
            && matches!(self.role, Documentation | Instructions | Versioned | Migration | Tutorial)
    }

    /// Whether anything but its claim blocks would be checked.
    pub fn is_current(&self) -> bool {
        self.role.asserts_prose() || self.asserts_links()
    }

    /// What is read from the document, and why.
    pub fn reason(&self) -> Name {
        let read = match (self.role.asserts_prose(), self.asserts_links()) {
            (true, true) => "claim blocks, links and prose",
            (true, false) => "claim blocks and prose",
            (false, true) => "claim blocks and links only",
            (false, false) => "claim blocks only",
        };
        let cause = match &self.cause {
            Cause::None if self.scope.is_empty() => return Name::new_static(read),
            Cause::None => String::new(),
            Cause::Folder(name) => format!(", as it is under `{name}/`"),
            Cause::FileName => ", by its file name".to_owned(),
            Cause::Status(word) => format!(", as its status is \"{word}\""),
            Cause::Script => ", as it is not in English".to_owned(),
            Cause::Lock => ", as a reviewed entry of entailer.lock says".to_owned(),
            Cause::SkillsLock => ", as skills-lock.json shows that skills are installed".to_owned(),
            Cause::Setting(pattern) => format!(", as `roles` in entailer.toml has \"{pattern}\""),
        };
        if self.scope.is_empty() || !self.role.asserts_prose() {
            return format!("{read}{cause}").into();
        }
        format!("{read} in the scope `{}`{cause}", self.scope).into()
    }
}

/// As `.agents/skills/x/SKILL.md` is, where a lock file stands beside `.agents`.
fn is_an_installed_skill(uri: &str, listing: &Listing) -> bool {
    let Some((agent, _)) = uri.split_once("/skills/") else { return false };
    let (project, name) = uri::split(agent);
    name.starts_with('.') && listing.folder(project).is_some_and(|it| it.landmarks.skills)
}

/// Whether a quarter of the letters at the start are of another script than Latin.
fn is_in_another_script(text: &str) -> bool {
    const SAMPLE_BYTES: usize = 4096;
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let letters = || sample.chars().filter(|c| c.is_alphabetic());
    !sample.is_ascii() && 4 * letters().filter(|c| *c >= 'Ͱ').count() > letters().count()
}
