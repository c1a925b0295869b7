//! One text, read only for what it says about a tree's code.

use std::path::Path;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_logic::Name;
use entailer_workspace::Workspace;
use entailer_workspace::error::Error;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Snapshot;
use entailer_workspace::role::Standing;

use super::{Loose, Purpose, Record, Tree};
use crate::reader::{Basis, File, Page};
use crate::{Changes, Options, code, settings};

impl Tree {
    /// Reads every claim about the code of `snapshot` from a text that is vouched to be about it,
    /// or about the change that it is to its base.
    ///
    /// If `file` is in the tree, its paths may start from its folder, and its uri is relative to
    /// the root like any other. Otherwise its uri is `file` as given.
    pub fn open_vouched(
        snapshot: Snapshot,
        file: &Path,
        text: String,
        options: Options,
    ) -> Result<(Self, Changes), Error> {
        let mut tree = Self::empty(snapshot, &options)?;
        tree.workspace.listing.discover("", &());
        tree.check_root()?;
        let uri = file.canonicalize().ok().and_then(|it| uri::of(tree.snapshot().root(), &it));
        let given = || Name::from(file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        let (name, uri) = (uri.clone().unwrap_or_else(given), uri.unwrap_or_default());

        let (standing, base) = (Standing::of_description(), tree.base());
        let (mut inquiry, file) =
            (Inquiry::new(&tree.workspace), File::new(&uri, &text, &standing));
        let (page, mut facts) = (Page::new(&file), Facts::default());
        facts.code = code::read_vouched(&page, &mut inquiry, base.as_ref().map(Inquiry::new));
        if base.is_some() {
            settings::read_page(&page, &mut inquiry, &mut facts);
        }
        let basis = Basis::new(0, &mut facts, inquiry);
        let purpose = Purpose::Demanded("its claims about the code");
        tree.records.insert(name.clone(), Record::Read(purpose, basis));
        tree.loose = Some(Loose { name: name.clone(), uri, text });
        Ok((tree, vec![(name, Some(facts))]))
    }

    /// The files that this tree is a change to, unless their settings are broken.
    pub(super) fn base(&self) -> Option<Workspace> {
        let mut base = Self::empty(self.snapshot().base()?.clone(), &self.options).ok()?.workspace;
        base.listing.discover("", &());
        Some(base)
    }
}
