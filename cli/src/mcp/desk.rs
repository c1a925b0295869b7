//! What the tools share: the folders that they may read, and the sessions that are kept warm.

use std::path::{Path, PathBuf};

use entailer_adapters::git::{Repository, Snapshot};
use entailer_adapters::{Options, Polled, Tree};
use entailer_session::Session;
use entailer_verifier::Verifier;

use crate::args::Common;
use crate::progress::Progress;
use crate::{Error, tree};
use entailer_logic::Name;
use std::collections::BTreeMap;

const MOST_SESSIONS: usize = 4;

pub(super) struct Desk {
    /// Canonical.
    roots: Vec<PathBuf>,
    pub common: Common,
    pub may_write_locks: bool,
    /// The locks that it had no leave to write, by the root of their tree and their uri.
    pub unsaved: BTreeMap<PathBuf, BTreeMap<Name, String>>,
    /// The one used last comes last.
    sessions: Vec<Warm>,
}

pub(super) struct Warm {
    polled: Polled,
    pub session: Session,
    /// How many files had changed when it was last brought up to date.
    pub files_read: usize,
}

impl Warm {
    pub fn tree(&self) -> &Tree {
        self.polled.tree()
    }
}

impl Desk {
    pub fn new(roots: &[PathBuf], may_write_locks: bool, common: Common) -> Result<Self, Error> {
        let resolve = |root: &PathBuf| {
            let folder = root.canonicalize().ok().filter(|path| path.is_dir());
            folder.ok_or_else(|| Error::Input(format!("--root {} is no folder", root.display())))
        };
        Ok(Self {
            roots: roots.iter().map(resolve).collect::<Result<_, _>>()?,
            common,
            may_write_locks,
            unsaved: BTreeMap::new(),
            sessions: Vec::new(),
        })
    }

    pub fn verifier(&self) -> Verifier {
        Verifier::new(self.common.verifier())
    }

    pub fn reading(&self) -> Options {
        tree::options(&self.common, &Progress::start())
    }

    fn root_of(&self, path: &Path) -> Option<&PathBuf> {
        self.roots.iter().filter(|root| path.starts_with(root)).min()
    }

    fn refusal(&self, what: &str) -> Error {
        let roots = Vec::from_iter(self.roots.iter().map(|root| root.display().to_string()));
        Error::Input(format!("{what} under the allowed roots ({})", roots.join(", ")))
    }

    /// The canonical form of a path that may be read. One that is missing gets the same error as
    /// one that is outside, so that nothing is learnt of what is there.
    pub fn resolve(&self, given: &str) -> Result<PathBuf, Error> {
        let path = self.roots.first().and_then(|root| root.join(given).canonicalize().ok());
        let path = path.filter(|path| self.root_of(path).is_some());
        path.ok_or_else(|| self.refusal(&format!("there is no `{given}`")))
    }

    /// Resolves what a call is about, and keeps the search for its settings within its root.
    pub fn enter(&mut self, given: Option<&str>) -> Result<PathBuf, Error> {
        let path = self.resolve(given.unwrap_or("."))?;
        self.common.ceiling = self.root_of(&path).cloned();
        Ok(path)
    }

    /// Its objects hold every file of the repository, so they must be under a root too.
    pub fn repository(&self, dir: &Path) -> Result<Repository, Error> {
        let repository = Repository::around(self.project(dir)?)?;
        let folder = repository.folder().canonicalize().ok();
        match folder.and_then(|folder| self.root_of(&folder)) {
            Some(_) => Ok(repository),
            None => Err(self.refusal("the `.git` folder of this repository is not")),
        }
    }

    fn project(&self, dir: &Path) -> Result<Snapshot, Error> {
        Ok(Snapshot::of_project(dir, self.root_of(dir).map(PathBuf::as_path))?)
    }

    /// The session of a folder, as its files are now.
    pub fn session(&mut self, dir: Option<&str>) -> Result<&Warm, Error> {
        let dir = self.enter(dir)?;
        let project = self.project(&dir)?;
        let is_it =
            |files: &Snapshot| files.root() == project.root() && files.focus() == project.focus();
        let kept = self.sessions.iter().position(|warm| is_it(warm.tree().snapshot()));
        // A session that fails halfway through is dropped.
        let (polled, changes, mut session) = match kept.map(|at| self.sessions.remove(at)) {
            Some(Warm { mut polled, session, .. }) => {
                let changes = polled.refresh()?;
                (polled, changes, session)
            }
            None => {
                let (polled, changes) = Polled::open(&dir, self.reading())?;
                (polled, changes, Session::new(self.common.session()))
            }
        };
        let files_read = changes.len();
        if files_read > 0 {
            session.revise(changes)?;
        }
        if self.sessions.len() == MOST_SESSIONS {
            self.sessions.remove(0);
        }
        Ok(self.sessions.push_mut(Warm { polled, session, files_read }))
    }

    pub fn forget_sessions(&mut self) {
        self.sessions.clear();
    }
}
