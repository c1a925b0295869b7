//! The folder that an audit writes to, and from which it resumes.
//!
//! Beside each report is a receipt that names all that the report follows from. Each file is
//! written whole or not at all, and a report counts only if its receipt holds its hash.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use entailer_adapters::Options;
use entailer_logic::{Digest, digest_of};
use entailer_report::LogicReport;
use serde::{Deserialize, Serialize};

use super::summary::{Summary, Tally};
use crate::args::Common;
use crate::logic::Source;
use crate::publish::Cited;
use crate::{Error, output};
use entailer_adapters::Tree;
use entailer_views::{Files, View};

const SCHEMA_VERSION: &str = "1";
const SUMMARY: &str = "summary.json";
const PAGE: &str = "index.html";
/// The endings of a repository's reports.
const VIEWS: [&str; 3] = ["json", "html", "sarif"];
const RECEIPTS: &str = ".receipts";
const LONGEST_NAME: usize = 60;

pub(super) struct Archive {
    folder: PathBuf,
    /// A hash of the build and of each setting that a report depends on.
    settings: Digest,
    today: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Receipt {
    schema_version: String,
    /// Hashes of the settings, of the repository, and of the report.
    basis: [String; 3],
    /// The day of the check, if the repository has claims that depend on it.
    day: Option<String>,
    tally: Tally,
}

/// One spelling for a folder, whether or not it exists.
pub(super) fn identity(dir: &Path) -> PathBuf {
    dir.canonicalize().or_else(|_| std::path::absolute(dir)).unwrap_or_else(|_| dir.into())
}

pub(super) fn summary_in(folder: &Path) -> Result<Summary, Error> {
    let Source { name, text } = Source::read_json(&folder.join(SUMMARY))?;
    serde_json::from_str(&text)
        .map_err(|why| Error::Input(format!("{name} is not the summary of an audit: {why}")))
}

pub(super) fn is_an_archive(folder: &Path) -> bool {
    folder.join(RECEIPTS).is_dir()
}

impl Archive {
    pub fn open(folder: &Path, options: &Options, common: &Common) -> Result<Self, Error> {
        let keys = ["schemaVersion", "out", "repositories"];
        output::check_replaceable(&folder.join(SUMMARY), "the summary of an audit", &keys)?;
        if folder.join(PAGE).exists()
            && !fs::read_to_string(folder.join(PAGE))
                .is_ok_and(|it| it.contains("<title>Audit · Entailer"))
        {
            return Err(Error::Input(format!(
                "{} is not the page of an audit, and was left as it is",
                folder.join(PAGE).display()
            )));
        }
        let prepare = || {
            let is_new = folder.read_dir().map_or(true, |mut entries| entries.next().is_none());
            fs::create_dir_all(folder)?;
            // Reports within an audited repository must not count as a change to it.
            if is_new {
                fs::write(folder.join(".gitignore"), "*\n")?;
            }
            fs::create_dir_all(folder.join(RECEIPTS))?;
            // An audit that is interrupted must not leave the last one's summary as its own.
            fs::remove_file(folder.join(SUMMARY)).or_else(|error| match error.kind() {
                io::ErrorKind::NotFound => Ok(()),
                _ => Err(error),
            })
        };
        prepare().map_err(|error| Error::Write(folder.display().to_string(), error))?;

        let session = entailer_session::Options { workers: None, ..common.session() };
        let programs = [env::current_exe().ok(), z3()].map(|path| path.map(|path| version(&path)));
        let settings = (
            env!("CARGO_PKG_VERSION"),
            programs,
            session,
            common.all_claims,
            common.no_history,
            &common.checks,
        );
        let today = options.today.map(|day| day.to_string());
        Ok(Self { folder: folder.into(), settings: digest_of(&format!("{settings:?}")), today })
    }

    /// The earlier result for a repository, if nothing that it follows from has changed.
    pub fn recall(&self, dir: &Path, content: u128) -> Option<Tally> {
        let name = file_name(dir);
        let receipt = fs::read(self.folder.join(RECEIPTS).join(&name)).ok()?;
        let Receipt { schema_version, basis, day, tally } =
            serde_json::from_slice(&receipt).ok()?;
        let is_current = schema_version == SCHEMA_VERSION && basis == self.basis(&name, content)?;
        let has_views = VIEWS.iter().all(|it| self.folder.join(&name).with_extension(it).exists());
        (is_current && has_views && (day.is_none() || day == self.today)).then_some(tally)
    }

    pub fn keep(
        &self,
        dir: &Path,
        content: u128,
        report: &LogicReport,
        tree: &Tree,
    ) -> Result<Tally, Error> {
        let name = file_name(dir);
        output::json_file(&self.report_path(&name)?, report)?;
        let (cited, path) = (Cited::tree(tree), self.folder.join(&name));
        let view = View::new(report, &cited);
        output::file(&path.with_extension("html"), view.html().as_bytes())?;
        output::file(&path.with_extension("sarif"), view.sarif().log.as_bytes())?;
        let tally = Tally::of(report, name.clone(), cited.origin().and_then(|it| it.1));
        if let Some(basis) = self.basis(&name, content) {
            let day = self.today.clone().filter(|_| tree.is_dated());
            let receipt =
                Receipt { schema_version: SCHEMA_VERSION.into(), basis, day, tally: tally.clone() };
            output::json_file(&self.folder.join(RECEIPTS).join(&name), &receipt)?;
        }
        Ok(tally)
    }

    /// Removes the report of a repository that can no longer be checked, if there is one.
    pub fn discard(&self, dir: &Path) {
        if let Ok(path) = self.report_path(&file_name(dir)) {
            VIEWS.iter().for_each(|it| _ = fs::remove_file(path.with_extension(it)));
        }
    }

    /// Copies in the reports of another audit, which `summary` describes.
    pub fn take_in(&self, other: &Path, summary: &Summary) -> Result<(), Error> {
        for tally in summary.repositories.iter().filter_map(|it| it.tally().ok()) {
            let name = Path::new(&tally.report).file_name().filter(|it| **it == *tally.report);
            let name = name.ok_or_else(|| {
                Error::Input(format!("{} names a report outside its folder", other.display()))
            })?;
            let (from, to) = (other.join(name), self.report_path(&tally.report)?);
            // An audit by the first release has only JSON.
            for ending in
                VIEWS.into_iter().filter(|it| *it == "json" || from.with_extension(it).exists())
            {
                let from = from.with_extension(ending);
                let bytes = fs::read(&from).map_err(|why| {
                    Error::Input(format!("cannot read {}: {why}", from.display()))
                })?;
                output::file(&to.with_extension(ending), &bytes)?;
            }
        }
        Ok(())
    }

    fn report_path(&self, name: &str) -> Result<PathBuf, Error> {
        let (path, has_receipt) =
            (self.folder.join(name), self.folder.join(RECEIPTS).join(name).exists());
        if !has_receipt {
            output::check_replaceable(&path, "a report", &["schemaVersion", "honestyContract"])?;
        }
        Ok(path)
    }

    pub fn close(&self, summary: &Summary) -> Result<(), Error> {
        output::file(&self.folder.join(PAGE), summary.page().as_bytes())?;
        output::json_file(&self.folder.join(SUMMARY), summary)
    }

    fn basis(&self, name: &str, content: u128) -> Option<[String; 3]> {
        let report = digest_of(&fs::read_to_string(self.folder.join(name)).ok()?);
        Some([self.settings.to_string(), format!("{content:032x}"), report.to_string()])
    }
}

/// The folder's name, and a hash of its path to tell it from others of that name.
fn file_name(dir: &Path) -> String {
    let path = identity(dir);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let plain = |c: char| if c.is_alphanumeric() || "-_.+".contains(c) { c } else { '_' };
    let name: String = name.trim_start_matches('.').chars().map(plain).take(LONGEST_NAME).collect();
    format!("{name}-{}.json", digest_of(&format!("{path:?}")))
}

/// The solver that a check would start.
fn z3() -> Option<PathBuf> {
    let chosen = env::var_os("ENTAILER_Z3").filter(|path| !path.is_empty());
    let name = chosen.unwrap_or_else(|| OsString::from(format!("z3{}", env::consts::EXE_SUFFIX)));
    let folders = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&folders).map(|folder| folder.join(&name));
    on_path.chain([PathBuf::from(&name)]).find(|path| path.is_file())
}

/// Tells one build of a program from another.
fn version(program: &Path) -> Option<(u64, std::time::SystemTime)> {
    let metadata = program.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
