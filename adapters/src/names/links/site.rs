//! The ways of publishing a page by which a link works although no file has its path.

use entailer_base::uri::{self, is_docs_folder};
use entailer_document::Outline;
use entailer_inventory::files::is_spelt_out;
use entailer_logic::Name;
use entailer_mentions::stand_ins::is_placeholder;
use entailer_workspace::inquiry::{Inquiry, Text};
use entailer_workspace::listing::Presence;

use crate::names::Reason;
use entailer_inventory::sites::{Generator, Site};

/// What a site generator makes from sources of other names.
const GENERATED: &[&str] = &["html", "htm", "xml", "php", "aspx"];

/// Sources that a site generator publishes as pages.
const PAGES: &[&str] = &["md", "mdx", "markdown", "rst", "adoc", "ipynb", "qmd", "rmd", "html"];

/// What a site publishes as it is.
const ASSETS: &[&str] = &["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "mp4", "webm"];

/// Folders whose files a site generator copies to the top of the site.
const ASSET_FOLDERS: [&str; 4] = ["public", "static", "assets", ".vuepress/public"];

/// Folders of text that is included in other pages, from where its links are meant.
const PARTIALS: &[&str] =
    &["includes", "partials", "snippets", "fragments", "reusables", "prompts", "annotations"];

/// Top-level domains that are no common file extension, for an address that lacks its `https://`.
const DOMAINS: &[&str] = &["com", "org", "net", "io", "dev", "edu", "gov", "app", "co", "me", "ly"];

/// The pages that a code host has beside a repository's files.
#[rustfmt::skip]
const HOST_PAGES: &[&str] = &[
    "issues", "pull", "pulls", "wiki", "releases", "actions", "discussions", "tags", "commit", "commits",
    "compare", "labels", "milestones", "projects", "security", "blob", "tree", "raw", "graphs", "fork", "-",
];

/// Whether a tool may put the page together with others, and give it further anchors.
pub(crate) fn is_published(uri: &str, outline: &Outline, inquiry: &mut Inquiry) -> bool {
    is_partial(&inquiry.place_of_page(uri)) || outline.has_front_matter || is_in_site(uri, inquiry)
}

/// Whether another page takes this one in, and so gives its links their meaning.
pub(crate) fn is_included(uri: &str, inquiry: &mut Inquiry) -> bool {
    const DIRECTIVES: &[&str] =
        &["include:", "#include ", "{% include", "{include}", "--8<--", "<<<"];
    let name = uri::split(uri).1;
    // A site may take in the README, but the code host shows it too.
    if uri::is_one_of(uri::split_extension(name).0, &["readme", "contributing"]) {
        return false;
    }
    let includers = inquiry.derive(Name::from(name), |inquiry, name| {
        let has_directive = |line: &str| DIRECTIVES.iter().any(|it| line.contains(it));
        let includes =
            |text: &str| text.lines().any(|it| it.contains(&**name) && has_directive(it));
        let mut pages = inquiry.pages(uri::split_extension(name).0);
        pages.retain(|page| inquiry.parsed::<Text>(page).is_some_and(|text| includes(&text.0)));
        pages
    });
    includers.iter().any(|page| page != uri)
}

pub(crate) fn is_partial(uri: &str) -> bool {
    let (folder, name) = uri::split(uri);
    name.starts_with('_') && !name.starts_with("_index.")
        || folder.split('/').any(|name| uri::is_one_of(name.trim_start_matches('_'), PARTIALS))
}

/// A generator at the root does not publish the README beside it.
fn is_in_site(uri: &str, inquiry: &mut Inquiry) -> bool {
    let (folder, name) = uri::split(uri);
    let is_page = folder.split('/').any(is_docs_folder)
        || !uri::is_one_of(uri::split_extension(name).0, &["readme", "contributing"]);
    // `README.npm.md` is shown by a registry, which takes links from the root.
    let is_for_a_registry =
        uri::split_extension(name).0.to_ascii_lowercase().starts_with("readme.");
    is_for_a_registry
        || folder.split('/').any(|name| name == "content")
        || uri::has_extension(name, &["mdx"])
        || is_page && Site::of(uri, inquiry).is_some()
        || inquiry.landmarks_above(uri).any(|(at, it)| it.site && (is_page || !at.is_empty()))
}

pub(super) struct Publication<'a> {
    uri: &'a str,
    /// A site generator publishes it, so its links may be addresses and not paths.
    in_site: bool,
}

impl<'a> Publication<'a> {
    pub fn of(uri: &'a str, outline: &Outline, inquiry: &mut Inquiry) -> Self {
        Self { uri, in_site: is_published(uri, outline, inquiry) }
    }

    /// Why a link to the absent `target` may work. Of its `spellings`, the first is decoded.
    pub fn excuse(
        &self,
        target: &str,
        spellings: [&str; 3],
        inquiry: &mut Inquiry,
    ) -> Option<Reason> {
        let path = spellings[0];
        let is_in_no_folder = matches!(inquiry.presence(target), Presence::Absent { folder, .. } if folder != uri::split(target).0);
        let is_served = |inquiry: &mut Inquiry| {
            self.bases(inquiry).iter().any(|base| {
                spellings
                    .iter()
                    .filter_map(|path| uri::resolve(base, path))
                    .any(|it| may_be_served(&it, inquiry))
            })
        };
        Some(match () {
            _ if is_placeholder(path) => "it is a placeholder",
            _ if !self.names_a_file(path) => "it may be an address, and no file",
            _ if is_partial(&inquiry.place_of_page(self.uri)) => {
                "its page is a part of others, and links from there"
            }
            _ if self.uri.split('/').any(|it| it == "versioned_docs") => {
                "a site fills the gaps in a frozen version"
            }
            _ if self.in_site && is_in_no_folder => "a site generator may add that whole folder",
            _ if is_served(inquiry) => "it works from where the page may be shown",
            _ if Site::of(self.uri, inquiry)
                .is_some_and(|it| is_routed(it.generator, target, inquiry)) =>
            {
                "the site serves it from a file of another name"
            }
            _ if self.is_built(target, inquiry) => {
                "the site's menu or scripts name that page, and so make it"
            }
            _ if self.is_mounted(path, inquiry) => {
                "it leads into another site, which takes these pages in"
            }
            _ => return None,
        })
    }

    /// Whether the link climbs out of these pages to a file of another site, which takes them in.
    fn is_mounted(&self, path: &str, inquiry: &mut Inquiry) -> bool {
        let rest = path.trim_start_matches("../");
        let pages = uri::ancestors(self.uri).find(|it| is_docs_folder(uri::split(it).1));
        let is_of_another_site = |file: &Name| {
            let top = file.strip_suffix(rest).map(|it| it.trim_end_matches('/'));
            top.is_some_and(|top| is_docs_folder(uri::split(top).1) && Some(top) != pages)
        };
        self.in_site
            && rest.len() < path.len()
            && inquiry.called(uri::split(rest).1).iter().any(is_of_another_site)
    }

    /// A missing page that the site's menu or its scripts name is made when it is built.
    fn is_built(&self, target: &str, inquiry: &mut Inquiry) -> bool {
        let page = target.rsplit_once("docs/").map_or(target, |(_, page)| page);
        self.in_site && uri::is_document(page) && is_spelt_out(page, inquiry)
    }

    /// Whether this is the name of a file or folder, rather than an address or a name in code.
    fn names_a_file(&self, path: &str) -> bool {
        let mut names = path.split('/').filter(|name| !matches!(*name, "" | "." | ".."));
        let Some(first) = names.next() else { return false };
        let last = names.next_back().unwrap_or(first);
        let is_domain = first.starts_with("www.") || uri::has_extension(first, DOMAINS);
        let is_of_the_host = path.starts_with("../") || path == "graphs/contributors";
        if is_domain || is_of_the_host && HOST_PAGES.contains(&first) {
            return false;
        }
        let extension = uri::split_extension(last).1;
        let is_extension = (1..=8).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !extension.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x');
        if is_extension && !path.ends_with('/') {
            // In a site, `package.module.name` refers to a page of an API reference.
            let is_published = uri::is_document(last) || uri::is_one_of(extension, ASSETS);
            return is_published || !self.in_site && !uri::is_one_of(extension, GENERATED);
        }
        // One bare word is more often a wiki page, an item of an API or a mistyped reference.
        let is_customary = ["LICENSE", "LICENCE", "COPYING", "NOTICE", "Makefile", "Dockerfile"]
            .iter()
            .any(|name| path.starts_with(name));
        !self.in_site && (path.contains('/') || is_customary)
    }

    /// The folders from which the page's links may be meant.
    fn bases(&self, inquiry: &mut Inquiry) -> Vec<Name> {
        let folder = uri::split(self.uri).0;
        let mut bases = vec![Name::from(folder)];
        bases.extend(inquiry.aliases(self.uri).iter().map(|alias| uri::split(alias).0.into()));
        // A host or an agent that reads these stands at the root.
        if [".github", ".cursor", ".claude", ".agents"].iter().any(|it| folder.starts_with(it)) {
            bases.push(Name::default());
        }
        if self.in_site {
            // The page's own address may be a folder, and some generators link from the top.
            bases.push(uri::split_extension(self.uri).0.into());
            for ancestor in uri::ancestors(self.uri) {
                bases.push(ancestor.into());
                bases.extend(ASSET_FOLDERS.map(|assets| uri::join(ancestor, assets)));
            }
        }
        bases
    }
}

/// Whether a generator has a page for the absent `target`, by its own rules.
pub(super) fn is_routed(generator: Generator, target: &str, inquiry: &mut Inquiry) -> bool {
    let (folder, name) = uri::split(target);
    let stem = name.strip_suffix(".md").or(name.strip_suffix(".html")).unwrap_or(name);
    let is_it = |other: &str| match generator {
        // `setup.en.md`, for one language of several.
        Generator::MkDocs | Generator::Hugo
            if other
                .strip_prefix(stem)
                .is_some_and(|it| it.starts_with('.') && it.ends_with(".md")) =>
        {
            true
        }
        // A bundle.
        Generator::Hugo => other == stem,
        Generator::VitePress => {
            other == format!("{stem}.md") || other.contains('[') && other.ends_with(".md")
        }
        Generator::Docusaurus => {
            other
                .trim_start_matches(|c: char| c.is_ascii_digit() || "-_.".contains(c))
                .strip_prefix(stem)
                .is_some_and(|it| it.starts_with(".md"))
                && stem == name
        }
        Generator::MkDocs | Generator::MdBook | Generator::Jekyll => false,
    };
    inquiry.folder(folder).is_some_and(|it| it.names().any(is_it))
}

/// Whether `target` is in the tree, may be in a checkout, or is made from a file that is.
fn may_be_served(target: &str, inquiry: &mut Inquiry) -> bool {
    let Presence::Absent { folder, .. } = inquiry.presence(target) else { return true };
    folder == uri::split(target).0
        && inquiry.derive_for_all(Name::from(target), |inquiry, it| has_a_source(it, inquiry))
}

fn has_a_source(target: &str, inquiry: &mut Inquiry) -> bool {
    let (folder, name) = uri::split(target);
    let is_source = |other: &str| {
        let (stem, extension) = uri::split_extension(other);
        let is_page = uri::is_one_of(extension, PAGES);
        // `x` from `x.md`, `x.md` from `x.md.in`, `x.md` from `x.ipynb`, `index.md` from a README.
        stem == name && (is_page || name.contains('.'))
            || is_page && extension != "md" && name.strip_suffix(".md") == Some(stem)
            || name == "index.md" && other == "README.md"
    };
    inquiry.folder(folder).is_some_and(|folder| folder.names().any(is_source))
}
