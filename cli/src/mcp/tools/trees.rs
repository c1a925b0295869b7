//! The tools that read files. Each `dir` defaults to the first root.

use entailer_adapters::{Changes, Edit, Tree};
use entailer_report::{Gate, LogicReport, ManifestEntry, Target};
use entailer_session::{Selection, Session};
use schemars::JsonSchema;
use serde::Serialize;

use super::arguments;
use crate::logic::Source;
use crate::mcp::answer::Answer;
use crate::mcp::desk::{Desk, Warm};
use crate::mcp::page::{self, Page};
use crate::revisions::series::Series;
use crate::revisions::{Comparer, Description, Sides, Weight};
use crate::tree::{DOCUMENT_TIER, TREE_TIER};
use crate::{Error, code, domain, team};

/// What findings call a text that is in no file.
const UNSAVED: &str = "(text)";

arguments! {
    pub(super) struct Folder {
        /// Relative to the first root, which is the default.
        dir: Option<String>,
        cursor: Option<String>,
    }

    /// Either `path` or `text`.
    pub(super) struct Markdown {
        path: Option<String>,
        /// Its links are taken to start from the first root.
        text: Option<String>,
        cursor: Option<String>,
    }

    /// Either `base` or `baseDir`.
    pub(super) struct PullRequest {
        /// The folder to check.
        dir: Option<String>,
        /// Compare with the commit at which the head left this branch, tag or commit.
        base: Option<String>,
        /// A commit, in place of the files on disk.
        head: Option<String>,
        /// Compare with this folder, without git.
        base_dir: Option<String>,
        gate: Option<Gate>,
        /// The description of the change, whose claims are checked with the head.
        body: Option<String>,
        #[serde(default)]
        description: Weight,
        cursor: Option<String>,
    }

    pub(super) struct Domain {
        /// The path of a lens, in YAML or JSON.
        lens: String,
        dir: Option<String>,
        /// `introduced` needs `base`.
        gate: Option<Gate>,
        base: Option<String>,
        cursor: Option<String>,
    }

    pub(super) struct CodeClaims {
        text: String,
        dir: Option<String>,
        cursor: Option<String>,
    }

    pub(super) struct WhatIf {
        dir: Option<String>,
        /// Lines of the claim language, taken as if they were stated too.
        #[serde(default)]
        assume: Vec<String>,
        /// Each a `PATH:LINE`, taken as if it were not there.
        #[serde(default)]
        without: Vec<String>,
        #[serde(default)]
        edits: Vec<FileEdit>,
        cursor: Option<String>,
    }

    pub(super) struct FileEdit {
        /// Relative to `dir`.
        path: String,
        /// All that the file would hold. Without it, the file would be gone.
        text: Option<String>,
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Listing {
    files: Vec<ManifestEntry>,
    page: Page,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Checked {
    #[serde(flatten)]
    answer: Answer,
    /// How many files were new or had changed since the last call about this folder.
    files_read: usize,
}

pub(super) fn selection(tree: &Tree, tier: u8) -> Selection {
    Selection {
        target: Target { tier, uri: None },
        manifest: tree.manifest(),
        coverage: tree.coverage(),
        all_claims: false,
    }
}

pub(super) fn report(warm: &Warm) -> Result<LogicReport, Error> {
    Ok(warm.session.report(selection(warm.tree(), TREE_TIER))?)
}

fn first_revision((tree, changes): (Tree, Changes), desk: &Desk) -> Result<Series, Error> {
    let mut session = Session::new(desk.common.session());
    session.revise(changes)?;
    Ok(Series { tree, session })
}

fn decoded(text: String) -> Result<String, Error> {
    entailer_adapters::decode(text.into()).map_err(|cause| Error::Input(format!("text: {cause}")))
}

pub(super) fn enumerate_repo_docs(it: Folder, desk: &mut Desk) -> Result<Listing, Error> {
    let manifest = desk.session(it.dir.as_deref())?.tree().manifest();
    page::cut(manifest, it.cursor.as_deref()).map(|(files, page)| Listing { files, page })
}

pub(super) fn evaluate_repo(it: Folder, desk: &mut Desk) -> Result<Checked, Error> {
    let warm = desk.session(it.dir.as_deref())?;
    let answer = Answer::paged(&report(warm)?, it.cursor.as_deref())?;
    Ok(Checked { answer, files_read: warm.files_read })
}

pub(super) fn evaluate_markdown(it: Markdown, desk: &mut Desk) -> Result<Answer, Error> {
    let (path, text) = match (it.path, it.text) {
        (Some(given), None) => {
            let path = desk.enter(Some(&given))?;
            let unreadable = |cause| Error::Input(format!("cannot read {given}: {cause}"));
            let text = entailer_adapters::read_verbatim(&path).map_err(unreadable)?;
            (path, text)
        }
        (None, Some(text)) => (desk.enter(None)?.join(UNSAVED), text),
        _ => return Err(Error::Input("give either `path` or `text`".to_owned())),
    };
    let Series { tree, session } =
        first_revision(Tree::open_buffer(&path, &text, desk.reading())?, desk)?;
    Answer::paged(&session.report(selection(&tree, DOCUMENT_TIER))?, it.cursor.as_deref())
}

pub(super) fn evaluate_pull_request(it: PullRequest, desk: &mut Desk) -> Result<Answer, Error> {
    let dir = desk.enter(it.dir.as_deref())?;
    let sides = match (&it.base, &it.base_dir, it.head.as_deref()) {
        (Some(base), None, head) => {
            Sides::of_repository(&desk.repository(&dir)?, base, head, dir.display().to_string())?
        }
        (None, Some(base), None) => Sides::of_folders(&desk.resolve(base)?, &dir)?,
        _ => return Err(Error::Input("give either `base`, with any `head`, or `baseDir`".into())),
    };
    let body = it.body.filter(|_| it.description != Weight::Off);
    let description = body.map(|text| Description::new(text, it.description)).transpose()?;
    let (options, gate) = (desk.reading(), it.gate.unwrap_or(Gate::Head));
    let comparer = Comparer { options, prelude: Vec::new(), gate, common: &desk.common };
    Answer::paged(&comparer.compare(sides, description)?.1, it.cursor.as_deref())
}

pub(super) fn evaluate_domain(it: Domain, desk: &mut Desk) -> Result<Answer, Error> {
    let (lens, repo) = (desk.resolve(&it.lens)?, desk.enter(it.dir.as_deref())?);
    match (&it.base, it.gate) {
        (Some(_), _) => drop(desk.repository(&repo)?),
        (None, Some(Gate::Introduced)) => {
            return Err(Error::Input("this gate needs `base`".into()));
        }
        (None, _) => {}
    }
    let arguments =
        domain::Arguments { lens, repo, gate: it.gate.unwrap_or(Gate::Head), base: it.base };
    Answer::paged(domain::check(&arguments, &desk.common)?.1.report(), it.cursor.as_deref())
}

pub(super) fn check_code_claims(it: CodeClaims, desk: &mut Desk) -> Result<Answer, Error> {
    let (dir, text) = (desk.enter(it.dir.as_deref())?, decoded(it.text)?);
    let (_, report) =
        code::check(Source { name: UNSAVED.to_owned(), text }, &dir, None, &desk.common)?;
    Answer::paged(&report, it.cursor.as_deref())
}

/// It takes a session of its own, so that no later call can see the supposition.
pub(super) fn what_if(it: WhatIf, desk: &mut Desk) -> Result<Answer, Error> {
    let (dir, what_if) =
        (desk.enter(it.dir.as_deref())?, team::WhatIf::new(it.assume, &it.without)?);
    if what_if.note().is_none() && it.edits.is_empty() {
        return Err(Error::Input("give `assume`, `without` or `edits`".to_owned()));
    }
    let (tree, facts) = Tree::open(&dir, desk.reading())?;
    let mut series = first_revision((tree, facts.clone()), desk)?;
    let before = series.now();
    let edits = it.edits.into_iter().map(|it| (it.path, it.text.map_or(Edit::Remove, Edit::write)));
    let facts = entailer_facts::merged(facts, series.tree.edit(edits)?);
    let facts = what_if.to_supposition().apply(&mut series.tree, facts)?;
    series.revise(facts)?;

    let (comparison, selection) = (series.since(&before)?, selection(&series.tree, TREE_TIER));
    let mut report = series.session.report_change(&comparison, Gate::Head, selection)?;
    report.add_note(what_if.note().unwrap_or_else(|| "This is a what-if.".to_owned()));
    Answer::paged(&report, it.cursor.as_deref())
}
