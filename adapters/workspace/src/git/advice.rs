//! Why a revision is not here, and the command that brings it.

use gix::ObjectId;

use super::Repository;

impl Repository {
    /// The start of a command that fetches from `remote`, with all the history.
    pub fn fetch_command(&self, remote: &str) -> String {
        format!("git fetch{} {remote}", if self.is_shallow() { " --unshallow" } else { "" })
    }

    pub(super) fn explain_unknown(&self, revision: &str) -> String {
        if revision.trim().is_empty() {
            return "the revision is empty; is a variable unset?".to_owned();
        }
        format!("git does not know the commit `{revision}`; {}", self.advice(revision))
    }

    fn advice(&self, revision: &str) -> String {
        let name = revision.split(['~', '^']).next().unwrap_or(revision);
        let fetch = self.fetch_command(&self.remote());
        let mut tracking = self.remotes().into_iter().map(|remote| format!("{remote}/{name}"));
        let is_hash = name.len() >= 7 && name.chars().all(|c| c.is_ascii_hexdigit());
        if self.find("HEAD").is_none() {
            "this branch has no commit yet: run `git commit`".to_owned()
        } else if self.find(name).is_some() && self.is_shallow() {
            format!("this clone is shallow: run `{fetch}`")
        } else if self.find(name).is_some() {
            format!("`git log --oneline {name}` lists the commits that there are")
        } else if let Some(tracking) = tracking.find(|tracking| self.find(tracking).is_some()) {
            format!(
                "did you mean `{tracking}`? To use this name, run `git branch {name} {tracking}`"
            )
        } else if let Some((from, _)) = revision.split_once("..") {
            format!("that is a range: give one commit, such as `{from}`")
        } else if is_hash && name.chars().all(|c| c == '0') {
            "CI services give that hash for a new branch: name the branch that it left".to_owned()
        } else if ObjectId::from_hex(name.as_bytes()).is_ok() {
            format!("run `{fetch} {name}`")
        } else if is_hash {
            format!("run `{fetch}`")
        } else if name.ends_with("_HEAD") || name.contains([':', '@', ' ', '*', '?', '[', '\\']) {
            "`git branch --all` lists the branches that there are".to_owned()
        } else {
            format!("if it is a branch, run `{}`", self.fetch_branch_command(name))
        }
    }

    fn fetch_branch_command(&self, name: &str) -> String {
        let tracking = name.strip_prefix("refs/remotes/").unwrap_or(name);
        match tracking.split_once('/') {
            Some((remote, branch)) if self.remotes().iter().any(|known| known == remote) => {
                format!("{} {branch}:refs/remotes/{tracking}", self.fetch_command(remote))
            }
            Some(("refs", _)) => format!("{} {name}:{name}", self.fetch_command(&self.remote())),
            _ => format!("{} {name}:refs/heads/{name}", self.fetch_command(&self.remote())),
        }
    }
}
