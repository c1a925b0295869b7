//! One text, read only for what it says about a tree's code.

use std::path::Path;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_logic::Name;
use entailer_workspace::error::Error;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Snapshot;
use entailer_workspace::role::Standing;

use super::{Loose, Purpose, Record, Tree};
use crate::reader::{Basis, File, Page};
use crate::{Changes, Options, code};

impl Tree {
    /// Reads every claim about the code under `dir` from a text that is vouched to be about it.
    ///
    /// If `file` is in the tree, its paths may start from its folder, and its uri is relative to
    /// the root like any other. Otherwise its uri is `file` as given.
    pub fn open_vouched(
        dir: &Path,
        file: &Path,
        text: String,
        options: Options,
    ) -> Result<(Self, Changes), Error> {
        let snapshot = Snapshot::of_disk(dir)?;
        let mut tree = Self::empty(snapshot, &options)?;
        tree.workspace.listing.discover("", &());
        tree.check_root()?;
        let inside = file.canonicalize().ok().zip(dir.canonicalize().ok());
        let uri = inside.and_then(|(file, root)| uri::of(&root, &file));
        let given = || Name::from(file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        let (name, uri) = (uri.clone().unwrap_or_else(given), uri.unwrap_or_default());

        let (standing, mut inquiry) = (Standing::default(), Inquiry::new(&tree.workspace));
        let code = code::read_vouched(&Page::new(&File::new(&uri, &text, &standing)), &mut inquiry);
        let mut facts = Facts { code, ..Facts::default() };
        let basis = Basis::new(0, &mut facts, inquiry);
        let purpose = Purpose::Demanded("its claims about the code");
        tree.records.insert(name.clone(), Record::Read(purpose, basis));
        tree.loose = Some(Loose { name: name.clone(), uri, text });
        Ok((tree, vec![(name, Some(facts))]))
    }
}
