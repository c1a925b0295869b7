//! Which setting an entry is about. Only names and places count here, and never values.
//!
//! A name that the package's docs define in one place is that setting wherever it is mentioned. A
//! name that they define in several is as many settings, each marked by its owner.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use entailer_base::uri;
use entailer_base::uri::is_version;
use entailer_base::vocabulary::singular;
use entailer_code::options::words;
use entailer_inventory::project::Project;
use entailer_logic::Name;
use entailer_mentions::settings::entry::{Aspect, Entry, Label, Layout, Said, Spelling};
use entailer_mentions::settings::owner::{Owner, Strength};
use entailer_mentions::settings::text;
use entailer_workspace::index::Parsed;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reading;
use super::homes::{Homes, Peer};
use crate::reader::File;
use entailer_workspace::index::gist::{self, Gist};
use entailer_workspace::inquiry::Inquiry;
use xxhash_rust::xxh3::xxh3_64;

const MOST_PEERS: usize = 200;
const MOST_SIBLINGS: usize = 8;

#[derive(Clone, PartialEq, Hash)]
pub(super) struct Setting {
    /// Its name as the entry spells it.
    pub written: Name,
    /// The keys of some others in its table or list.
    pub siblings: Vec<Name>,
    /// And of some that are given a default there.
    pub defaulted_siblings: Vec<Name>,
    /// Never empty. The first is the one in its symbols.
    pub names: Vec<(Spelling, Name)>,
    pub owner: Owner,
    /// All that stands above the entry, of which `owner` is what tells it from its namesakes.
    pub place: Owner,
    /// Some page defines it, rather than only mentioning it.
    pub is_defined: bool,
    /// No page gives its name to another setting.
    pub is_unique: bool,
}

/// The entries of a page or an environment file.
struct Entries {
    all: Vec<Entry>,
    /// A hash of the text.
    text: u64,
    /// Those of the peers among them.
    keys: FxHashSet<Name>,
}

pub(super) struct Identities<'e> {
    own: FxHashMap<&'e str, Vec<&'e Entry>>,
    groups: FxHashMap<(Layout, usize), Vec<&'e Entry>>,
    peers: FxHashMap<Name, Option<Arc<[Peer]>>>,
}

pub(crate) const ENTRIES: Gist = Gist::of::<Entries>();

impl Parsed for Entries {
    const GIST: Option<fn(&Self) -> u64> = Some(|entries| {
        let peer = |it: &Entry| {
            let labels =
                Vec::from_iter(it.labels.iter().map(|it| (it.spelling, &it.text, &it.key)));
            gist::digest(&(labels, &it.owner, it.defines()))
        };
        gist::digest(&Vec::from_iter(entries.all.iter().filter(is_peer).map(peer)))
    });

    fn parse(uri: &str, text: &str) -> Self {
        let all = match uri::is_document(uri) {
            true => text::page_entries(uri, text, &entailer_mentions::outline(uri, text).passages),
            false => text::dotenv_entries(uri, text).unwrap_or_default(),
        };
        let keys =
            all.iter().filter(is_peer).flat_map(|it| &it.labels).map(|it| it.key.clone()).collect();
        Self { all, text: xxh3_64(text.as_bytes()), keys }
    }
}

impl<'e> Identities<'e> {
    pub fn new(entries: &'e [Entry]) -> Self {
        let mut own = FxHashMap::<_, Vec<_>>::default();
        for entry in entries {
            entry.labels.iter().for_each(|label| own.entry(&*label.key).or_default().push(entry));
        }
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for entry in
            entries.iter().filter(|entry| entry.defines() && !entry.labels[0].is_built_in())
        {
            groups.entry((entry.layout, entry.group)).or_default().push(entry);
        }
        Self { own, groups, peers: FxHashMap::default() }
    }

    pub fn of(&mut self, entry: &Entry, said: &Said, reading: &mut Reading) -> Setting {
        let lists =
            Vec::from_iter(entry.labels.iter().filter_map(|it| self.peers(&it.key, reading)));
        let is_namesake = |peer: &&Peer| {
            peer.labels.iter().any(|label| entry.labels.iter().any(|own| own.may_be(label)))
        };
        let mut peers: Vec<&Peer> = lists.iter().flat_map(|it| &**it).filter(is_namesake).collect();
        let is_defined = peers.iter().any(|peer| peer.defines);
        peers.retain(|peer| peer.defines == is_defined);
        // A name that settings with other names share stands for none of them.
        let mut labels = Vec::from_iter(&entry.labels);
        if let Some(rival) = peers.iter().find(|peer| are_rivals(&peer.labels, &entry.labels)) {
            labels.retain(|own| {
                own.spelling < Spelling::Key && !rival.labels.iter().any(|it| it.may_be(own))
            });
            peers.clear();
        }

        let (written, place) = (entry.labels[0].text.clone(), entry.owner.clone());
        let siblings = self.siblings(entry, |_| true);
        let is_a_default = |said: &Said| matches!(said.aspect, Aspect::Default(_));
        let defaulted_siblings = self.siblings(entry, |it| it.says.iter().any(is_a_default));
        let conditions = said.condition.iter().flat_map(|condition| words(condition)).collect();
        let me = Peer::new(0, entry, &reading.project);
        if peers.is_empty() {
            let owner = entry.owner.clone().with(Strength::Condition, conditions);
            let (names, is_defined) = (names(labels.into_iter(), &said.aspect), entry.defines());
            let is_unique = false;
            return Setting {
                written,
                siblings,
                defaulted_siblings,
                names,
                owner,
                place,
                is_defined,
                is_unique,
            };
        }
        let homes = Homes::new(&peers, &entry.labels, &reading.project);
        // What one operation requires, the next may well not.
        let is_field = matches!(said.aspect, Aspect::Required(_))
            && entry.labels[0].spelling != Spelling::Variable;
        let home = match entry.defines() == is_defined {
            true if is_field => me.place,
            true => homes.of(&me),
            false => homes.meant_by(&me),
        };
        let housemates = Vec::from_iter(peers.iter().filter(|peer| homes.of(peer).is_same(&home)));
        if !housemates.array_windows().any(|[a, b]| are_rivals(&a.labels, &b.labels)) {
            labels.extend(housemates.iter().flat_map(|peer| &peer.labels));
        }
        let names = names(labels.into_iter(), &said.aspect);
        // "Development" above the one definition of a flag is only its topic.
        let is_topic = entry.defines()
            && entry.labels[0].spelling == Spelling::Flag
            && peers.len() <= entry.labels.len();
        let circumstances = if is_topic { Owner::default() } else { entry.owner.conditions() };
        let shelf = shelf(entry, &peers, reading.file.uri);
        let owner = shelf.joined(home).joined(circumstances).with(Strength::Condition, conditions);
        let is_unique = homes.all().len() == 1;
        Setting {
            written,
            siblings,
            defaulted_siblings,
            names,
            owner,
            place,
            is_defined,
            is_unique,
        }
    }

    fn siblings(&self, entry: &Entry, counts: impl Fn(&Entry) -> bool) -> Vec<Name> {
        let beside = self.groups.get(&(entry.layout, entry.group)).filter(|_| entry.defines());
        let keys = beside
            .into_iter()
            .flatten()
            .take(MOST_PEERS)
            .filter(|it| counts(it))
            .map(|it| &it.labels[0].key);
        keys.filter(|key| !entry.is_called(key)).take(MOST_SIBLINGS).cloned().collect()
    }

    /// The entries with this key in the pages of the same scope. A name that is given too often
    /// tells nothing, and each entry would look at every other.
    fn peers(&mut self, key: &Name, reading: &mut Reading) -> Option<Arc<[Peer]>> {
        let find = || {
            let own = self.own.get(&**key).into_iter().flatten().copied().filter(is_peer);
            let mut peers: Vec<_> =
                own.map(|entry| Peer::new(0, entry, &reading.project)).collect();
            let pages = pages_with(key, reading);
            let others = pages
                .iter()
                .filter(|it| *it != reading.file.uri && !reading.inquiry.is_excluded(it));
            let others = Vec::from_iter(others.take(MOST_PEERS + 1));
            if others.len() > MOST_PEERS {
                return None;
            }
            for (page, uri) in (1..).zip(others) {
                let Some(entries) = reading.inquiry.parsed::<Entries>(uri) else { continue };
                let named = entries.all.iter().filter(|it| it.is_called(key)).filter(is_peer);
                let is_of_a_twin = are_twins(uri, reading.file.uri);
                peers.extend(
                    named.map(|it| Peer { is_of_a_twin, ..Peer::new(page, it, &reading.project) }),
                );
            }
            (peers.len() <= MOST_PEERS).then(|| peers.into())
        };
        self.peers.entry(key.clone()).or_insert_with(find).clone()
    }
}

/// Those of a page, if another has had need of them already.
pub(crate) fn known_entries(file: &File, inquiry: &Inquiry) -> Option<Vec<Entry>> {
    let known = inquiry.peek::<Entries>(file.uri)?;
    (known.text == xxh3_64(file.text.as_bytes()) && text::may_concern_settings(file.text))
        .then(|| known.all.clone())
}

fn is_peer(entry: &&Entry) -> bool {
    entry.defines() || !entry.says.is_empty()
}

/// The files of the page's package and scope that define this key, or say something of it.
fn pages_with(key: &Name, reading: &mut Reading) -> Arc<[Name]> {
    let subject =
        (key.clone(), reading.project.folder.clone(), reading.file.standing.scope.clone());
    reading.inquiry.derive(subject, |inquiry, (key, folder, scope)| {
        let word = key.rsplit('.').next().unwrap_or(key);
        let editions =
            inquiry.derive(Name::from(word), |it, word| Arc::new(by_version(it.pages(word))));
        let own =
            editions.iter().filter(|(versions, _)| versions.iter().all(|it| scope.contains(&**it)));
        let mut uris = Vec::from_iter(own.flat_map(|(_, pages)| pages.iter().cloned()));
        uris.sort();
        if key.len() == word.len() {
            uris.extend(inquiry.holders(word).into_iter().filter(|it| uri::is_dotenv_example(it)));
        }
        uris.retain(|uri| {
            let standing =
                (Project::folder_of(uri, inquiry) == folder).then(|| inquiry.standing(uri));
            standing.is_some_and(|it| it.role.asserts_prose() && it.scope == *scope)
                && inquiry.parsed::<Entries>(uri).is_some_and(|it| it.keys.contains(key))
        });
        uris.into()
    })
}

/// The folder of the page, where a twin of it has the same key.
fn shelf(entry: &Entry, peers: &[&Peer], page: &str) -> Owner {
    let has_twin =
        peers.iter().any(|peer| peer.is_of_a_twin) && entry.labels[0].spelling == Spelling::Key;
    let folder = uri::split(uri::split(page).0).1;
    Owner::default().with(Strength::Block, if has_twin { words(folder) } else { Vec::new() })
}

/// Whether two pages have one name, in folders side by side.
fn are_twins(one: &str, other: &str) -> bool {
    let [(folder, name), (other_folder, other_name)] = [one, other].map(uri::split);
    name == other_name
        && !folder.is_empty()
        && !other_folder.is_empty()
        && uri::split(folder).0 == uri::split(other_folder).0
}

/// Under the versions in their paths. A site may keep a hundred versions of each page.
fn by_version(pages: Vec<Name>) -> BTreeMap<Vec<Name>, Vec<Name>> {
    let mut editions = BTreeMap::<_, Vec<_>>::new();
    for page in pages {
        let versions = uri::split(&page).0.split('/').filter(|it| is_version(it));
        editions.entry(versions.map(Name::from).collect()).or_default().push(page);
    }
    editions
}

/// Whether they are two settings, as `port` in `API_PORT` and `port` in `DB_PORT` are.
fn are_rivals(these: &[Label], those: &[Label]) -> bool {
    let agree = |spelling| {
        let [these, those] =
            [these, those].map(|all| all.iter().filter(move |it| it.spelling == spelling));
        these.clone().next().and(those.clone().next())?;
        Some(these.into_iter().any(|one| those.clone().any(|other| one.key == other.key)))
    };
    agree(Spelling::Variable).or_else(|| agree(Spelling::Flag)) == Some(false)
}

/// One name for each spelling, a flag's first.
fn names<'l>(labels: impl Iterator<Item = &'l Label>, aspect: &Aspect) -> Vec<(Spelling, Name)> {
    let mut names: Vec<_> = labels.map(|label| (label.spelling, label.key.clone())).collect();
    names.sort();
    names.dedup_by_key(|(spelling, _)| *spelling);
    // "Uploads are limited to 5 MB" and "the maximum upload size is 5 MB" say the same.
    if let ([(Spelling::Words, name)], Aspect::Most(_) | Aspect::Least(_)) =
        (&mut names[..], aspect)
    {
        let noun = name.strip_suffix("_size").unwrap_or(name);
        let stem = singular(noun);
        *name = if noun.ends_with('y') || noun.ends_with("ies") && !stem.ends_with("ie") {
            format!("{}y", stem.trim_end_matches('y')).into()
        } else {
            stem.into()
        };
    }
    names
}

impl Setting {
    /// Whether the product's own default may not be the one meant. An image's is known.
    pub fn is_conditional(&self) -> bool {
        let conditions = self.owner.conditions();
        !conditions.is_empty()
            && !conditions.words().all(|word| matches!(word, "docker" | "container"))
    }

    pub fn name(&self) -> String {
        let spelled = self.names.first().map(|(spelling, key)| match spelling {
            Spelling::Flag => format!("--{}", key.replace('_', "-")),
            Spelling::Variable => key.to_uppercase(),
            Spelling::Key | Spelling::Words => key.to_string(),
        });
        spelled.unwrap_or_default()
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.owner, self.name())
    }
}
