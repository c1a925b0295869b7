//! One tree, read in portions by several processes that each have a copy of it.

use std::ops::Range;
use std::path::Path;

use entailer_facts::Facts;
use entailer_logic::{Digest, Name, digest_of};

use entailer_workspace::error::Error;
use entailer_workspace::listing::{Entry, Kind, Snapshot};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Kept;
use super::Record;
use crate::{Changes, Options, Tree};

/// Small enough to spread a slow folder over the processes, and to keep each message modest.
const FILES_PER_PORTION: usize = 256;

/// A tree whose files are known, and not yet read.
pub struct Listed {
    tree: Tree,
    uris: Vec<Name>,
}

/// What was read from some of the files.
#[derive(Serialize, Deserialize)]
pub struct Portion(Vec<(Kept, Option<Facts>)>);

impl Listed {
    pub fn open(dir: &Path, options: &Options) -> Result<Self, Error> {
        let (tree, entries) = Tree::listed(Snapshot::of_project(dir, None)?, options, &())?;
        Ok(Self { uris: tree.to_read(entries), tree })
    }

    /// Of all that reading can depend on. Any file may be asked about, so every one is hashed.
    pub fn digest(&self) -> Digest {
        let (listing, snapshot) = (&self.tree.workspace.listing, self.tree.snapshot());
        let of_entry = |(uri, kind): Entry| {
            let content = match kind {
                Kind::File => snapshot.bytes(&uri).ok().map(|bytes| Digest(xxh3_64(&bytes))),
                Kind::Symlink => snapshot.link(&uri).map(|target| digest_of(&target)),
                Kind::Folder => listing.folder(&uri).map(|it| of_lines(&it.ignore_rules())),
                Kind::Special | Kind::Misnamed => None,
            };
            digest_of(&uri).with(Digest(kind as u64)).with_set(content)
        };
        let entries = listing.entries().into_par_iter().chain([(Name::default(), Kind::Folder)]);
        self.tree
            .workspace
            .config
            .digest()
            .with_text(snapshot.focus())
            .with_set(entries.map(of_entry).collect::<Vec<_>>())
    }

    pub fn portions(&self) -> Vec<Range<usize>> {
        let starts = (0..self.uris.len()).step_by(FILES_PER_PORTION);
        starts.map(|start| start..self.uris.len().min(start + FILES_PER_PORTION)).collect()
    }

    pub fn read(&self, portion: Range<usize>) -> Portion {
        let uris = self.uris.get(portion).unwrap_or_default();
        let outcomes = uris.iter().zip(self.tree.read_all(uris, None));
        let read = outcomes.filter_map(|(uri, it)| {
            it.map(|(record, facts)| (Kept { marks: Box::default(), ..record.kept(uri) }, facts))
        });
        Portion(read.collect())
    }

    /// The tree can be reported on, but not brought up to date.
    pub fn assemble(self, portions: Vec<Portion>) -> Result<(Tree, Changes), Error> {
        let files = portions.into_iter().flat_map(|portion| portion.0);
        self.tree.filled(
            files.map(|(it, facts)| (it.entry.uri.clone(), Some((Record::Kept(it.into()), facts)))),
        )
    }
}

fn of_lines(layers: &[&[String]]) -> Digest {
    layers.iter().copied().flatten().fold(Digest::default(), |digest, line| digest.with_text(line))
}
