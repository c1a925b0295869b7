//! A document that is not read from the listing: one that was asked for by name, an editor's
//! buffer, or the description of a change.

use std::path::Path;

use entailer_base::uri;
use entailer_facts::Facts;
use entailer_logic::Name;
use entailer_workspace::error::Error;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Snapshot;
use entailer_workspace::role::{Role, Standing};
use entailer_workspace::{config, text};
use xxhash_rust::xxh3::xxh3_64;

use super::{Purpose, Record};
use crate::reader::{Basis, File, Page};
use crate::{Changes, Options, Tree, code, triage};

pub(super) struct Loose {
    /// As findings cite it.
    pub name: Name,
    /// Where it stands in the listing.
    pub uri: Name,
    pub text: String,
}

impl Tree {
    /// Reads one document, whatever its extension or role. Its uri is `file` as given.
    ///
    /// Its paths are judged within the nearest folder that has an `entailer.toml` or is the top of
    /// a git repository, or else within its own folder.
    pub fn open_file(file: &Path, options: Options) -> Result<(Self, Changes), Error> {
        let failed = |cause| Error::File { path: file.into(), cause };
        let text = text::read_named(file).map_err(failed)?;
        let path = file.canonicalize().map_err(|cause| failed(cause.into()))?;
        let given = file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Self::of_document(&path, text, Some(given.into()), options)
    }

    /// As [`Self::open_file`], for what an editor holds of the file at the canonical `path`. Its
    /// uri is relative to the root.
    pub fn open_buffer(
        path: &Path,
        text: &str,
        options: Options,
    ) -> Result<(Self, Changes), Error> {
        let text = text::check_size(text.len() as u64, text::MAX_FILE_BYTES)
            .and_then(|()| text::decode(text.into()));
        let text = text.map_err(|cause| Error::File { path: path.into(), cause })?;
        Self::of_document(path, text, None, options)
    }

    fn of_document(
        path: &Path,
        text: String,
        given: Option<Name>,
        options: Options,
    ) -> Result<(Self, Changes), Error> {
        let is_top =
            |folder: &&Path| [config::FILE_NAME, ".git"].iter().any(|n| folder.join(n).exists());
        let is_allowed =
            |folder: &&Path| options.ceiling.as_ref().is_none_or(|it| folder.starts_with(it));
        let top = path.ancestors().skip(1).take_while(is_allowed).find(is_top);
        let root = top.or(path.parent()).unwrap_or(path);
        let uri = uri::of(root, path).unwrap_or_default();

        let snapshot = Snapshot::of_disk(root)?;
        let mut tree = Self::empty(snapshot, &options)?;
        let name = given.unwrap_or_else(|| uri.clone());
        let document = tree.read_loose(Standing::named(&uri), Loose { name, uri, text });
        let changes = [tree.announce_settings(), document].concat();
        Ok((tree, changes))
    }

    /// Reads what a change says of itself, as a document called `name` at the root. It is read
    /// this once, so the tree must have taken its last step.
    pub fn read_description(&mut self, name: &str, text: String) -> Changes {
        self.read_loose(
            Standing::of_description(),
            Loose { name: name.into(), uri: name.into(), text },
        )
    }

    fn read_loose(&mut self, standing: Standing, loose: Loose) -> Changes {
        let base = (standing.role == Role::Description).then(|| self.base()).flatten();
        let (mut facts, mut inquiry) = (Facts::default(), Inquiry::new(&self.workspace));
        let file = File::new(&loose.uri, &loose.text, &standing);
        let page = Page::new(&file);
        page.read(&mut inquiry, &mut facts);
        if let Some(base) = &base {
            facts.code.claims.extend(code::read_deeds(&page, &mut inquiry, Inquiry::new(base)));
        }
        triage::read(&loose.text, Some(&page), &mut inquiry, &mut facts);
        // The other side of what it suppresses may be in a document that is not being read.
        facts.triage.suppressions.iter_mut().for_each(|comment| comment.may_be_idle = true);
        let basis = Basis::new(xxh3_64(loose.text.as_bytes()), &mut facts, inquiry);
        let record = Record::Read(Purpose::Page(standing), basis);
        let name = self.loose.insert(loose).name.clone();
        self.records.insert(name.clone(), record);
        vec![(name, Some(facts))]
    }

    pub(super) fn loose(&self, name: &str) -> Option<&Loose> {
        self.loose.as_ref().filter(|loose| loose.name == name)
    }

    /// Where the document that findings call `name` stands in the snapshot.
    pub fn uri_of<'a>(&'a self, name: &'a str) -> &'a str {
        self.loose(name).map_or(name, |loose| &loose.uri)
    }

    pub(crate) fn is_one_document(&self) -> bool {
        self.loose.is_some()
    }
}
