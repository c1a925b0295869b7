//! One session, kept in step with the editor's buffers and with the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use entailer_adapters::{Changes, Edit, Event, Snapshot, Tree, Watcher};
use entailer_logic::Name;
use entailer_report::{Finding, Revision, Site};
use entailer_session::Session;

use super::editor::Editor;
use super::uri;
use crate::args::Common;
use crate::progress::Progress;
use crate::{Error, tree};

/// How long one look at the disk's events may keep the editor waiting, unless there are some.
const GLANCE: Duration = Duration::from_millis(2);

/// What a session covers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extent {
    Folder(PathBuf),
    /// A Markdown buffer outside every folder.
    Document(PathBuf),
}

pub(super) struct Checked {
    source: Source,
    pub session: Session,
    /// By fingerprint.
    findings: BTreeMap<String, Finding>,
}

enum Source {
    Folder(Box<Watcher>),
    Document(Box<Tree>),
}

/// What the editor has yet to be told.
#[derive(Default)]
pub(super) struct News {
    /// The files whose diagnostics may have changed.
    pub stale: BTreeSet<PathBuf>,
    /// For the log.
    pub notes: Vec<String>,
    /// For the user's eyes.
    pub alerts: Vec<String>,
}

/// All that one update goes by.
pub(super) struct Round<'a> {
    pub editor: &'a Editor,
    /// The buffers that were opened, changed or closed since the last one.
    pub edited: &'a BTreeSet<PathBuf>,
    pub looks_at_disk: bool,
    pub common: &'a Common,
}

impl Extent {
    pub fn holds(&self, file: &Path) -> bool {
        match self {
            Self::Folder(folder) => file != folder && file.starts_with(folder),
            Self::Document(document) => file == document,
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::Document(path)) = self;
        path
    }
}

impl Checked {
    pub fn start(extent: &Extent, round: &Round, news: &mut News) -> Result<Self, Error> {
        let (source, changes) = match extent {
            Extent::Folder(folder) => {
                let mut snapshot = Snapshot::of_project(folder, None)?;
                let root = snapshot.root().to_owned();
                let open = round.editor.buffers().iter().filter(|it| extent.holds(&it.path));
                for (uri, edit) in open.filter_map(|it| round.edit(&root, &it.path)) {
                    snapshot.edit(&uri, edit)?;
                }
                let (watcher, changes) = Watcher::read(snapshot, round.options())?;
                (Source::Folder(Box::new(watcher)), changes)
            }
            Extent::Document(file) => round.read_document(file)?,
        };
        let session = Session::new(round.common.session());
        let mut checked = Self { source, session, findings: BTreeMap::new() };
        checked.revise(changes, &[], news).map(|()| checked)
    }

    pub fn update(
        &mut self,
        edited: &[&Path],
        round: &Round,
        news: &mut News,
    ) -> Result<(), Error> {
        let changes = match (&mut self.source, edited) {
            (_, []) => None,
            (Source::Folder(watcher), _) => {
                let root = watcher.tree().snapshot().root().to_owned();
                Some(watcher.edit(edited.iter().filter_map(|file| round.edit(&root, file)))?)
            }
            (Source::Document(_), [file, ..]) => {
                let (source, changes) = round.read_document(file)?;
                self.source = source;
                Some(changes)
            }
        };
        changes.map(|changes| self.revise(changes, edited, news)).transpose()?;
        if let (Source::Folder(watcher), true) = (&mut self.source, round.looks_at_disk) {
            match watcher.next_within(GLANCE)? {
                Some(Event::Changed { changes, .. }) => self.revise(changes, &[], news)?,
                Some(Event::Notice(note)) => news.notes.push(note),
                None => {}
            }
        }
        Ok(())
    }

    fn revise(&mut self, changes: Changes, edited: &[&Path], news: &mut News) -> Result<(), Error> {
        let mut touched: BTreeSet<Name> = changes.iter().map(|(uri, _)| uri.clone()).collect();
        touched.extend(edited.iter().filter_map(|file| self.uri(file)).map(Name::from));
        let Revision { added, removed, .. } = self.session.revise(changes)?;
        let gone = Vec::from_iter(removed.iter().filter_map(|key| self.findings.remove(key)));
        // A finding that stays may yet have moved, as the client counts or names its places.
        let is_touched = |it: &&Finding| it.sites.iter().any(|site| touched.contains(&site.uri));
        let changed = self.findings().filter(is_touched).chain(&gone).chain(&added);
        news.stale.extend(changed.flat_map(|finding| self.files(finding)));
        self.findings.extend(added.into_iter().map(|it| (it.fingerprint.clone(), it)));
        Ok(())
    }

    pub fn tree(&self) -> &Tree {
        match &self.source {
            Source::Folder(watcher) => watcher.tree(),
            Source::Document(tree) => tree,
        }
    }

    pub fn settings_error(&self) -> Option<&entailer_adapters::Error> {
        match &self.source {
            Source::Folder(watcher) => watcher.settings_error(),
            Source::Document(_) => None,
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.values()
    }

    /// What findings call a file.
    pub fn uri(&self, file: &Path) -> Option<String> {
        file.strip_prefix(self.tree().snapshot().root()).ok().map(uri::with_slashes)
    }

    pub fn file(&self, site: &Site) -> PathBuf {
        self.tree().snapshot().root().join(&*site.uri)
    }

    pub fn files(&self, finding: &Finding) -> impl Iterator<Item = PathBuf> {
        finding.sites.iter().map(|site| self.file(site))
    }
}

impl Round<'_> {
    fn options(&self) -> entailer_adapters::Options {
        tree::options(self.common, &Progress::start())
    }

    /// What brings a file under `root` into line with its buffer, or with the disk if it has none.
    fn edit(&self, root: &Path, file: &Path) -> Option<(String, Edit)> {
        let edit =
            self.editor.buffer(file).map_or(Edit::Reread, |it| Edit::write(&it.text.content));
        Some((uri::with_slashes(file.strip_prefix(root).ok()?), edit))
    }

    fn read_document(&self, file: &Path) -> Result<(Source, Changes), Error> {
        let text = self.editor.text(file);
        let (tree, changes) = Tree::open_buffer(file, &text.content, self.options())?;
        Ok((Source::Document(Box::new(tree)), changes))
    }
}
