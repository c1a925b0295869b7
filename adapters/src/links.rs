//! Relative links that lead nowhere.
//!
//! A link is dead only if no usual way of publishing the document would make it work. One that
//! works, or might, gives no claim.

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_base::uri::is_docs_folder;
use entailer_document::{Hyperlink, Outline};
use entailer_inventory::files::{exists, is_spelt_out, is_surely_renamed, lookalike};
use entailer_logic::{Content, Document, Grade, Name, Statement};
use entailer_workspace::inquiry::{Inquiry, Question, Text};
use entailer_workspace::listing::Presence;
use entailer_workspace::role;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use crate::reader::File;

/// The longest path that is looked up.
const MAX_PATH_BYTES: usize = 1024;

/// The most that one document reports.
const MAX_DEAD_LINKS: usize = 1000;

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
const HOST_PAGES: &[&str] = &[
    "issues",
    "pull",
    "pulls",
    "wiki",
    "releases",
    "actions",
    "discussions",
    "tags",
    "commit",
    "commits",
    "compare",
    "labels",
    "milestones",
    "projects",
    "security",
    "blob",
    "tree",
    "raw",
    "graphs",
    "fork",
    "-",
];

/// Words that stand in for a name which the reader supplies.
const PLACEHOLDERS: &[&str] =
    &["foo", "bar", "baz", "xxx", "xxxx", "nnnn", "todo", "tbd", "url", "link"];

/// Adds a claim that its target exists for each dead link of the document at `uri`.
pub(crate) fn read(file: &File, outline: &Outline, inquiry: &mut Inquiry, into: &mut Document) {
    let File { uri, ref lines, standing, .. } = *file;
    // A generator fills the gaps in a frozen version from the one before.
    let is_frozen = uri.split('/').any(|name| name == "versioned_docs");
    if outline.links.is_empty() || is_partial(&standing.place) || is_frozen {
        return;
    }
    let page = Page { uri, in_site: is_published(uri, outline, inquiry) };
    let is_there = |link: &&Hyperlink| {
        !lines.text().get(link.range.end..).is_some_and(entailer_mentions::hedges::is_promised)
    };
    // `handlers[0](event.data)` is code that lacks its backticks.
    let is_a_call = |link: &Hyperlink| {
        let before = lines.text().get(..link.range.start).unwrap_or_default();
        before.ends_with(|c: char| c.is_ascii_alphanumeric())
            && !uri::is_document(&link.destination)
            && lines.slice(link.range.clone()).starts_with('[')
    };
    let links = outline.links.iter().filter(is_there).filter(|it| !is_a_call(it));
    let dead = links.filter_map(|link| Some((link, page.dead_target(&link.destination, inquiry)?)));
    let mut dead: Vec<_> = dead.take(MAX_DEAD_LINKS).collect();
    if !dead.is_empty() && is_included(uri, inquiry) {
        return;
    }
    if is_out_of_place(outline, &dead) {
        dead.retain(|(_, target)| {
            lookalike(target, inquiry).is_some_and(|it| is_surely_renamed(target, &it))
        });
    }
    for (link, target) in dead {
        let source = Some(lines.slice(link.range.clone())).filter(|s| s.len() <= MAX_PATH_BYTES);
        let words: Vec<_> = source.unwrap_or(&target).split_whitespace().collect();
        let (content, span) =
            (Content::Fact(exists(target.clone())), lines.span(link.range.clone()));
        let claim = Statement::new(content, words.join(" "), Some(span), Grade::Read);
        into.statements.push(match lookalike(&target, inquiry) {
            Some(other) => redirect(claim, link, &uri::relative(uri, &other), lines),
            None => claim,
        });
    }
}

/// A page with so many dead links, and hardly a live one, was written for another tree or for pages
/// that a build adds.
fn is_out_of_place(outline: &Outline, dead: &[(&Hyperlink, Name)]) -> bool {
    const MOST_BY_NEGLECT: usize = 12;
    let targets: FxHashSet<_> = dead.iter().map(|(_, target)| target).collect();
    let is_to_a_file =
        |it: &&Hyperlink| !it.destination.starts_with('#') && is_relative(&it.destination);
    let all = outline.links.iter().filter(is_to_a_file).take(MAX_DEAD_LINKS);
    targets.len() > MOST_BY_NEGLECT && 4 * dead.len() > 3 * all.count()
}

/// Gives `claim` the edit that makes `link` lead to `path`. Its fragment stays.
fn redirect(claim: Statement, link: &Hyperlink, path: &str, lines: &Lines) -> Statement {
    let Some(address) = link.address(lines.text()) else { return claim };
    let written = link.destination.trim().split(['#', '?']).next().unwrap_or_default();
    let start = if written.starts_with("./") && !path.starts_with("../") { "./" } else { "" };
    let escape = |c: char| match c {
        ' ' | '"' | '#' | '%' | '\'' | '(' | ')' | '<' | '>' | '?' => format!("%{:02X}", c as u8),
        _ => c.to_string(),
    };
    let path: String = path.chars().map(escape).collect();
    lines.correct(claim, address, written, &format!("{start}{path}"))
}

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

fn is_partial(uri: &str) -> bool {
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
        || inquiry.landmarks_above(uri).any(|(at, it)| it.site && (is_page || !at.is_empty()))
}

struct Page<'a> {
    uri: &'a str,
    /// A site generator publishes it, so its links may be addresses and not paths.
    in_site: bool,
}

impl Page<'_> {
    fn dead_target(&self, destination: &str, inquiry: &mut Inquiry) -> Option<Name> {
        let written = destination.trim().split(['#', '?']).next()?;
        let path =
            percent_decode_str(written).decode_utf8().ok().filter(|path| is_relative(path))?;
        let folder = uri::split(self.uri).0;
        let target = uri::resolve(folder, &path)?;
        let Presence::Absent { folder: reached, .. } = inquiry.presence(&target) else {
            return None;
        };
        // Generators add whole folders of pages, such as an API reference.
        let may_be_generated = self.in_site && reached != uri::split(&target).0;
        if may_be_generated || !self.names_a_file(&path) || is_placeholder(&path) {
            return None;
        }
        // A file's name may really hold a `%`, `#` or `?`.
        let spellings = [&*path, written, destination];
        let bases = self.bases(inquiry);
        let works = bases.iter().any(|base| {
            let mut targets = spellings.iter().filter_map(|path| uri::resolve(base, path));
            targets.any(|target| may_be_served(&target, inquiry))
        });
        (!works && !self.is_built(&target, inquiry) && !self.is_mounted(&path, inquiry))
            .then_some(target)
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

/// Whether `target` is in the tree, may be in a checkout, or is made from a file that is.
fn may_be_served(target: &str, inquiry: &mut Inquiry) -> bool {
    let Presence::Absent { folder, name } = inquiry.presence(target) else { return true };
    let is_source = |other: &str| {
        let (stem, extension) = uri::split_extension(other);
        let is_page = uri::is_one_of(extension, PAGES);
        // `x` from `x.md`, `x.md` from `x.md.in`, `x.md` from `x.ipynb`, `index.md` from a README.
        stem == name && (is_page || name.contains('.'))
            || is_page && extension != "md" && name.strip_suffix(".md") == Some(stem)
            || name == "index.md" && other == "README.md"
    };
    folder == uri::split(target).0
        && inquiry.folder(folder).is_some_and(|folder| folder.names().any(is_source))
}

/// A path from the document's folder, with nothing in it for a template or a tool to fill in.
fn is_relative(path: &str) -> bool {
    (1..=MAX_PATH_BYTES).contains(&path.len())
        && !path.starts_with(['/', '~', '!', '"', '\''])
        && !path.contains(|c: char| c.is_control() || ":\\{}<>[]$%*|@`=^…".contains(c))
        && !path.contains("...")
}

pub(crate) fn is_placeholder(path: &str) -> bool {
    let lower = path.to_lowercase();
    lower.contains("path/to")
        || lower.contains("-to-be-")
        || lower.split('/').any(|name| {
            PLACEHOLDERS.contains(&uri::split_extension(name).0)
                || ["your-", "your_", "my-", "my_", "link-to", "url-to", "xxxx", "nnnn"]
                    .iter()
                    .any(|start| name.starts_with(start))
        })
}
