//! How the entries that share a name are told apart.

use entailer_code::options::words;
use entailer_inventory::project::Project;
use entailer_mentions::settings::entry::{Entry, Label, Spelling};
use entailer_mentions::settings::owner::{Owner, Strength};

/// An entry, as far as it bears on its namesakes.
pub(super) struct Peer {
    /// Zero for the page being read.
    pub page: usize,
    /// Its page is `inputs/sql.md`, where the one being read is `outputs/sql.md`.
    pub is_of_a_twin: bool,
    pub labels: Vec<Label>,
    pub place: Owner,
    /// Its place, without what its name already says.
    pub owner: Owner,
    pub defines: bool,
}

impl Peer {
    pub fn new(page: usize, entry: &Entry, project: &Project) -> Self {
        let place = entry.owner.unconditional().besides(&project.words);
        let known: Vec<_> = entry.labels.iter().flat_map(|label| words(&label.key)).collect();
        let owner = place.clone().besides_the_name(&known);
        let (labels, defines) = (entry.labels.clone(), entry.defines());
        Self { page, is_of_a_twin: false, labels, place, owner, defines }
    }
}

/// The owners under which the peers of one name are told apart.
pub(super) struct Homes<'p> {
    peers: &'p [&'p Peer],
    /// Two settings are unlikely to have the name by chance.
    is_distinctive: bool,
    /// It is a variable that means the same throughout the package.
    is_variable: bool,
    is_words: bool,
    /// The pages that give the name under several owners.
    crowded: Vec<usize>,
    /// At most one topic stands above the name anywhere, so that tells nothing apart.
    is_lone: bool,
}

impl<'p> Homes<'p> {
    pub fn new(peers: &'p [&'p Peer], labels: &[Label], project: &Project) -> Self {
        let is = |spelling| labels.iter().any(|label| label.spelling == spelling);
        let is_words = is(Spelling::Words);
        let is_distinctive =
            labels.iter().any(|it| it.is_distinctive() || it.spelling < Spelling::Key);
        let owned: Vec<_> = peers.iter().filter(|peer| !peer.owner.is_empty()).collect();
        let differ = |pair: &&[&&Peer]| {
            pair[0].page == pair[1].page && !pair[0].place.is_same(&pair[1].place)
        };
        let variable =
            labels.iter().find(|it| it.spelling == Spelling::Variable && it.is_distinctive());
        let is_own =
            |label: &Label| project.words.iter().any(|it| label.key.split('_').next() == Some(it));
        let is_shared = owned.windows(2).all(|pair| pair[0].owner.is_same(&pair[1].owner));
        let is_variable = variable.is_some_and(|it| is_own(it) || is_shared);
        // `API_URL` under "GitHub" is not `API_URL` under "GitLab", even on another page.
        let crowded = match variable {
            Some(_) if !is_variable => owned.iter().map(|peer| peer.page).collect(),
            _ => owned.windows(2).filter(differ).map(|pair| pair[0].page).collect(),
        };
        let mut homes =
            Self { peers, is_distinctive, is_variable, is_words, crowded, is_lone: false };
        let mut marked = homes.all();
        marked.retain(|home| !home.is_empty());
        homes.is_lone =
            is_distinctive && matches!(&marked[..], [only] if !only.has(Strength::Party));
        homes
    }

    pub fn all(&self) -> Vec<Owner> {
        let mut homes: Vec<Owner> = self.peers.iter().map(|peer| self.of(peer)).collect();
        homes.sort();
        homes.dedup_by(|a, b| a.is_same(b));
        homes
    }

    pub fn of(&self, peer: &Peer) -> Owner {
        let is_compound = peer.labels.iter().any(Label::is_distinctive);
        if self.crowded.contains(&peer.page) {
            peer.place.clone()
        } else if self.is_lone || self.is_variable {
            Owner::default()
        } else if self.is_words || !is_compound {
            peer.owner.clone()
        } else {
            peer.owner.without_topics()
        }
    }

    /// The home of the definition that a mention refers to, or else its own place.
    pub fn meant_by(&self, mention: &Peer) -> Owner {
        let encloses =
            |peer: &&&Peer| !peer.owner.is_empty() && peer.owner.is_within(&mention.owner);
        if let Some(peer) =
            self.peers.iter().filter(encloses).max_by_key(|it| it.owner.words().count())
        {
            return self.of(peer);
        }
        let is_unowned = !mention.owner.has(Strength::Party) || self.is_variable;
        let is_far = self.peers.iter().all(|peer| peer.page != 0);
        let is_near = self.peers.iter().all(|peer| peer.page == 0);
        match &self.all()[..] {
            [only] if is_unowned && self.is_distinctive => only.clone(),
            [only]
                if is_unowned
                    && !self.is_words
                    && (only.is_empty() || is_near && mention.owner.is_within(only)) =>
            {
                only.clone()
            }
            [only] if is_far && !self.is_words && only.is_slight() && mention.owner.is_slight() => {
                only.clone()
            }
            _ => mention.owner.clone(),
        }
    }
}
