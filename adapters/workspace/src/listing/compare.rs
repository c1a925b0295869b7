//! What tells one snapshot from another.

use std::collections::BTreeMap;
use std::hash::Hash;

use entailer_base::uri;
use entailer_logic::Name;
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_128_with_seed};

use super::snapshot::Child;
use super::{Kind, Listing, Node, Snapshot};
use crate::error::Error;
use crate::ignores;
use crate::text::MAX_SEARCHED_BYTES;

impl Listing {
    /// Whether [`Self::differences`] compares every file.
    pub fn is_all_read(&self) -> bool {
        self.is_all_read
    }

    /// The paths at which `next` would show something other than what was seen here. Folders that
    /// git knows to be the same are not entered, and files that nobody read are not compared.
    pub fn differences(&self, next: &Snapshot) -> Vec<Name> {
        let now = &self.snapshot;
        // What the disk held when it was read is no longer there to compare with.
        if now.is_on_disk() && next.is_on_disk() && now.root() == next.root() {
            return vec![Name::default()];
        }
        self.differences_within("", next)
    }

    fn differences_within(&self, at: &str, next: &Snapshot) -> Vec<Name> {
        let (Some(folder), Ok(old), Ok(new)) =
            (self.folder(at), self.snapshot.list(at), next.list(at))
        else {
            return vec![at.into()];
        };
        let mut pairs: BTreeMap<&Name, [Option<&Child>; 2]> = BTreeMap::new();
        for (side, children) in [&old, &new].into_iter().enumerate() {
            children.iter().for_each(|c| pairs.entry(&c.name).or_default()[side] = Some(c));
        }
        let stored = |child: Option<&Child>| child.and_then(|c| Some((c.kind, c.id?)));
        pairs.retain(|_, [old, new]| stored(*old).is_none() || stored(*old) != stored(*new));

        let is_retracked = |uri: &str, is_listed: bool| {
            let is_ignored =
                || [false, true].iter().any(|&it| folder.ignores.cover(uri, it).is_ignored);
            let is_tracked = next.is_tracked(uri);
            is_listed != is_tracked && is_tracked != self.snapshot.is_tracked(uri) && is_ignored()
                || self.snapshot.leaves_out(uri) != next.leaves_out(uri)
        };
        let compare = |(name, pair): (&Name, [Option<&Child>; 2])| {
            let (uri, node) = (uri::join(at, name), folder.entries.get(name));
            let differs = match pair {
                _ if is_retracked(&uri, node.is_some()) => true,
                [Some(old), Some(new)] if old.kind == new.kind => match old.kind {
                    Kind::Folder if node.is_some() => return self.differences_within(&uri, next),
                    Kind::Symlink => self.snapshot.link(&uri) != next.link(&uri),
                    Kind::File
                        if node.is_some_and(|it| it.was_read() || self.is_all_read)
                            || ignores::is_rules(name) =>
                    {
                        let is_whole = !node.is_some_and(Node::has_failed);
                        let is_vouched =
                            is_whole && old.id.is_some_and(|id| next.vouches_for(&uri, id));
                        !is_vouched && !is_same_file(&uri, (&self.snapshot, old), (next, new))
                    }
                    _ => false,
                },
                _ => true,
            };
            Vec::from_iter(differs.then_some(uri))
        };
        // Two commits differ in a few entries, which are not worth waking a thread for.
        if self.snapshot.is_on_disk() || next.is_on_disk() {
            pairs.into_par_iter().flat_map_iter(compare).collect()
        } else {
            pairs.into_iter().flat_map(compare).collect()
        }
    }
}

/// Hashing a file is cheaper than unpacking a blob to compare it with.
fn is_same_file(uri: &str, a: (&Snapshot, &Child), b: (&Snapshot, &Child)) -> bool {
    match ((a.0, a.1.id), (b.0, b.1.id)) {
        ((_, Some(a)), (_, Some(b))) => a == b,
        ((commit, Some(id)), (other, None)) | ((other, None), (commit, Some(id))) => {
            other.bytes(uri).is_ok_and(|bytes| commit.has_blob(id, &bytes))
        }
        ((a, None), (b, None)) => matches!((a.bytes(uri), b.bytes(uri)), (Ok(a), Ok(b)) if a == b),
    }
}

impl Snapshot {
    /// A hash of everything that a reader could see: names, contents, ignore rules, settings and history.
    pub fn digest(&self) -> Result<u128, Error> {
        let mut listing = Listing::new(self.clone().with_index()?);
        let entries = listing.discover("", &());
        let describe = |(uri, kind): &(Name, Kind)| match kind {
            Kind::File => {
                let files = listing.snapshot();
                let state =
                    u64::from(files.leaves_out(uri)) | u64::from(files.is_unmerged(uri)) << 1;
                let bytes = files.bytes_up_to(uri, MAX_SEARCHED_BYTES).map_err(|it| it.to_string());
                bytes.map(|bytes| xxh3_128_with_seed(&bytes, state))
            }
            Kind::Folder => Err(format!("{:?}", listing.folder(uri).map(|f| f.ignores.lines()))),
            Kind::Symlink => Err(format!("{:?}", self.link(uri))),
            Kind::Special | Kind::Misnamed => Ok(0),
        };
        let contents: Vec<_> = entries.par_iter().map(describe).collect();
        let settings = self.config().ok().map(|it| it.texts().clone());
        let mut hasher = Xxh3::new();
        let past = listing.snapshot().origin().map(|(timeline, commit)| (commit, timeline.cut()));
        (entries, contents, settings, past, &self.focus).hash(&mut hasher);
        Ok(hasher.digest128())
    }
}
