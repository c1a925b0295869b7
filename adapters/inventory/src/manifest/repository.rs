//! A repository on a code host, however its address is spelled.

use entailer_logic::Name;

/// Each start of an address, and the host that it stands for.
const HOSTS: [(&str, &str); 6] = [
    ("github.com/", "github"),
    ("github.com:", "github"),
    ("github:", "github"),
    ("raw.githubusercontent.com/", "github"),
    ("gitlab.com/", "gitlab"),
    ("gitlab:", "gitlab"),
];

/// Its host, owner and name, in lower case.
#[derive(Clone, PartialEq, Hash)]
pub struct Repository(Name);

impl Repository {
    /// The repository that `address` starts with, and the path that follows.
    pub fn opening(address: &str) -> Option<(Self, &str)> {
        let address = address.split_once("://").map_or(address, |(_, rest)| rest);
        let address = address.trim_start_matches("git@").trim_start_matches("www.");
        let (rest, host) =
            HOSTS.iter().find_map(|(start, host)| Some((address.strip_prefix(start)?, host)))?;
        let (owner, rest) = rest.split_once('/')?;
        let (name, rest) = rest.split_once('/').unwrap_or((rest, ""));
        let name = name.split('#').next()?.trim_end_matches(".git");
        Some((Self(format!("{host}/{owner}/{name}").to_lowercase().into()), rest))
    }

    /// `None` if the address leads to a part of it, as that of one package among several may.
    pub fn whole(address: &str) -> Option<Self> {
        let (repository, rest) = Self::opening(address)?;
        (rest.is_empty() || entailer_base::uri::is_major_version(rest)).then_some(repository)
    }
}
