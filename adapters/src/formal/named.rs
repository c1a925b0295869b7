//! Policies that were asked for by name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_facts::formal::Policy;
use entailer_logic::Name;
use entailer_report::ManifestEntry;
use entailer_workspace::error::Error;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::{Kind, Snapshot};
use entailer_workspace::{config, text};

use super::{POLICY, format};
use crate::{Changes, Options, Tree, triage};

/// The named files, and the other files of their groups, without which they could be misread.
#[derive(Default)]
pub struct Policies {
    by_uri: BTreeMap<Name, Facts>,
    /// Canonical.
    paths: BTreeSet<PathBuf>,
}

impl Policies {
    /// A named file's uri is its path as given. Severities are those of `entailer.toml` if all the
    /// files share one.
    pub fn open(files: &[PathBuf], options: &Options) -> Result<(Self, Changes), Error> {
        // By root: each file as it was given, and its canonical path.
        let mut projects: BTreeMap<PathBuf, Vec<(&Path, PathBuf)>> = BTreeMap::new();
        for file in files {
            let failed =
                |cause: std::io::Error| Error::File { path: file.clone(), cause: cause.into() };
            let path = file.canonicalize().map_err(failed)?;
            let has_settings = |folder: &&Path| folder.join(config::FILE_NAME).exists();
            let root = path.ancestors().skip(1).find(has_settings).or(path.parent());
            projects.entry(root.unwrap_or(&path).into()).or_default().push((file, path));
        }
        let (mut policies, mut changes) = (Self::default(), Changes::new());
        for (root, files) in &projects {
            let snapshot = Snapshot::of_disk(root)?;
            let mut tree = Tree::empty(snapshot, options)?;
            policies.add_project(&mut tree, root, files)?;
            if let Some(Facts { triage, .. }) =
                tree.workspace.config.facts().filter(|_| projects.len() == 1)
            {
                changes.push((Name::default(), Some(Facts { triage, ..Facts::default() })));
            }
        }
        changes
            .extend(policies.by_uri.iter().map(|(uri, facts)| (uri.clone(), Some(facts.clone()))));
        Ok((policies, changes))
    }

    fn add_project(
        &mut self,
        tree: &mut Tree,
        root: &Path,
        files: &[(&Path, PathBuf)],
    ) -> Result<(), Error> {
        let mut wanted = BTreeSet::new();
        for (file, path) in files {
            let groups =
                tree.workspace.config.policy_groups(&uri::of(root, path).unwrap_or_default());
            self.add(tree, file, path, &groups)?;
            wanted.extend(groups);
        }
        if wanted.is_empty() {
            return Ok(());
        }
        let here = Path::new(".").canonicalize().unwrap_or_default();
        for (uri, kind) in tree.workspace.listing.discover("", &()) {
            let is_policy = format(&uri).is_some_and(|format| format.role == POLICY.role);
            if is_policy && kind == Kind::File && tree.workspace.config.exclusion(&uri).is_none() {
                let (mut groups, path) =
                    (tree.workspace.config.policy_groups(&uri), root.join(&*uri));
                groups.retain(|group| wanted.contains(group));
                if !groups.is_empty() {
                    self.add(tree, path.strip_prefix(&here).unwrap_or(&path), &path, &groups)?;
                }
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        tree: &Tree,
        shown: &Path,
        path: &Path,
        groups: &[Name],
    ) -> Result<(), Error> {
        if !self.paths.insert(path.into()) {
            return Ok(());
        }
        let text =
            text::read_named(path).map_err(|cause| Error::File { path: shown.into(), cause })?;
        let mut facts = Facts::default();
        triage::read(&text, None, &mut Inquiry::new(&tree.workspace), &mut facts);
        // What a comment accepts may be found only in a group that is not being checked.
        facts.triage.suppressions.iter_mut().for_each(|comment| comment.may_be_idle = true);
        // Two projects may each have a group of one name.
        let qualified =
            |group| format!("{}:{group}", tree.workspace.listing.root().display()).into();
        facts.formal.policy =
            Some(Policy { text: text.into(), groups: groups.iter().map(qualified).collect() });
        let uri = shown.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        self.by_uri.insert(uri.into(), facts);
        Ok(())
    }

    pub fn manifest(&self) -> Vec<ManifestEntry> {
        let (role, reason) = (Name::new_static(POLICY.role), Name::new_static(POLICY.reason));
        let entry = |uri: &Name| ManifestEntry {
            uri: uri.clone(),
            included: true,
            role: role.clone(),
            reason: reason.clone(),
        };
        self.by_uri.keys().map(entry).collect()
    }

    /// Each with its uri.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.by_uri
            .iter()
            .filter_map(|(uri, facts)| Some((uri.as_str(), &*facts.formal.policy.as_ref()?.text)))
    }
}
