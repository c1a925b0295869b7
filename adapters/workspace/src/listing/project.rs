//! The project that a folder is part of. A page means the same whichever folder was named.

use std::path::Path;

use entailer_base::uri;

use super::{Kind, Listing, Snapshot};
use crate::error::Error;
use crate::{config, role};

impl Snapshot {
    /// The project around `dir`, with `dir` as its [focus](Self::focus). A folder that the project
    /// does not count as its own is a root by itself. Nothing above `ceiling` is looked at.
    pub fn of_project(dir: &Path, ceiling: Option<&Path>) -> Result<Self, Error> {
        let alone = Self::of_disk(dir)?.below(ceiling);
        let marks = [".git", config::FILE_NAME, config::FOLDER];
        let mut folders = alone.root().ancestors();
        let top = (folders.find(|it| marks.iter().any(|mark| it.join(mark).exists())))
            .filter(|top| *top != alone.root() && ceiling.is_none_or(|it| top.starts_with(it)));
        let Some((top, focus)) = top.and_then(|top| Some((top, uri::of(top, alone.root())?)))
        else {
            return Ok(alone);
        };
        let mut project = Self::of_disk(top)?.below(ceiling).with_index()?;
        let listing = Listing::new(project.clone());
        let is_its_own = listing.kind(&focus) == Some(Kind::Folder)
            && !listing.is_aside(&focus)
            && !project.tracks_nothing_in(&focus)
            && !project.config().is_ok_and(|it| it.excludes(&uri::join(&focus, "")))
            && !role::is_a_tree_apart(&focus, &listing);
        project.focus = focus;
        Ok(if is_its_own { project } else { alone })
    }
}
