//! The sites that a tree publishes: which generator builds each, and from which folder.

use entailer_code::Language;
use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::inquiry::{Inquiry, Text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Generator {
    MkDocs,
    Docusaurus,
    VitePress,
    MdBook,
    Hugo,
    Jekyll,
}

#[derive(Clone, PartialEq)]
pub struct Site {
    pub generator: Generator,
    /// The folder of its pages.
    pub root: Name,
    /// Its settings change where pages are, or how their anchors are made.
    pub is_customised: bool,
}

struct Convention {
    generator: Generator,
    files: &'static [&'static str],
    /// The setting that names the folder of its pages, and that folder if it is not set.
    root: (&'static str, &'static str),
    customisers: &'static [&'static str],
}

#[rustfmt::skip]
const CONVENTIONS: &[Convention] = &[
    Convention { generator: Generator::MkDocs, files: &["mkdocs.yml", "mkdocs.yaml"], root: ("docs_dir", "docs"), customisers: &["slugify", "separator", "INHERIT", "hooks:"] },
    Convention { generator: Generator::Docusaurus, files: &["docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs"], root: ("path", "docs"), customisers: &["maintainCase"] },
    Convention { generator: Generator::VitePress, files: &[".vitepress"], root: ("srcDir", "."), customisers: &["rewrites", "slugify", "ignoreDeadLinks: true"] },
    Convention { generator: Generator::MdBook, files: &["book.toml"], root: ("src", "src"), customisers: &["[preprocessor"] },
    Convention { generator: Generator::Hugo, files: &["hugo.toml", "hugo.yaml", "hugo.json"], root: ("contentDir", "content"), customisers: &["autoHeadingIDType", "autoIDType"] },
    Convention { generator: Generator::Jekyll, files: &["_config.yml"], root: ("source", "."), customisers: &["auto_id_prefix"] },
];

impl Site {
    /// The innermost that publishes this page.
    pub fn of(page: &str, inquiry: &mut Inquiry) -> Option<Self> {
        let all = inquiry.derive((), |inquiry, ()| {
            Arc::<[Self]>::from_iter(CONVENTIONS.iter().flat_map(|it| it.sites(inquiry)))
        });
        // A generator at the root does not publish the README beside it.
        let publishes = |it: &&Self| {
            uri::is_under(page, &it.root) && (!it.root.is_empty() || page.contains('/'))
        };
        all.iter().filter(publishes).max_by_key(|it| it.root.len()).cloned()
    }
}

impl Convention {
    fn sites(&self, inquiry: &mut Inquiry) -> Vec<Site> {
        let site = |file: Name, inquiry: &mut Inquiry| {
            // VitePress has a folder, and its settings may be spread over the files there.
            let within =
                [file.clone(), uri::join(&file, "config")].into_iter().flat_map(|folder| {
                    Vec::from_iter(inquiry.entries(&folder).into_iter().map(|it| it.0))
                });
            let within = Vec::from_iter(within.filter(|it| Language::of(it).is_some()));
            let settings = String::from_iter(
                [&file]
                    .into_iter()
                    .chain(&within)
                    .filter_map(|it| inquiry.parsed::<Text>(it))
                    .map(|it| it.0.to_string()),
            );
            let (key, usual) = self.root;
            let mut given = settings
                .split(key)
                .skip(1)
                .filter_map(|it| it.trim_start_matches(' ').strip_prefix([':', '=']));
            let given = given
                .find_map(|it| it.split(['\n', ',', '}', '#']).next())
                .map(|it| it.trim().trim_matches(['"', '\'']));
            let mut roots = given
                .into_iter()
                .chain([usual])
                .filter_map(|it| uri::resolve(uri::split(&file).0, it));
            let root = roots.find(|it| inquiry.folder(it).is_some())?;
            Some(Site {
                generator: self.generator,
                root,
                is_customised: self.customisers.iter().any(|it| settings.contains(it)),
            })
        };
        let files = Vec::from_iter(self.files.iter().flat_map(|it| inquiry.called(it)));
        files.into_iter().filter_map(|it| site(it, inquiry)).collect()
    }
}
