//! Globs over uris, where one that matches a folder covers all within it.

use entailer_base::uri;
use globset::{Glob, GlobBuilder, GlobSet};

#[derive(Clone, Default)]
pub struct Globs {
    patterns: Vec<Pattern>,
    set: GlobSet,
}

#[derive(Clone)]
pub struct Pattern {
    written: String,
    glob: Glob,
}

impl Pattern {
    pub fn new(written: &str) -> Result<Self, String> {
        let glob = compile(written).map_err(|why| format!("\"{written}\" is not a glob: {why}"))?;
        Ok(Self { written: written.to_owned(), glob })
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    pub fn covers_folder(&self, folder: &str) -> bool {
        !folder.is_empty() && {
            let (matcher, inside) =
                (self.glob.compile_matcher(), format!("{}/", uri::folded(folder)));
            let mut folders = uri::ancestors(&inside).filter(|folder| !folder.is_empty());
            matcher.is_match(&inside) || folders.any(|folder| matcher.is_match(folder))
        }
    }
}

impl Globs {
    pub fn new(patterns: Vec<Pattern>) -> Result<Self, String> {
        let set = GlobSet::new(patterns.iter().map(|pattern| &pattern.glob));
        Ok(Self { set: set.map_err(|error| error.to_string())?, patterns })
    }

    pub fn written(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().map(Pattern::written)
    }

    /// A pattern that matches this uri or a folder that holds it.
    pub fn covering(&self, uri: &str) -> Option<&str> {
        let folded = (!uri.is_ascii()).then(|| uri::folded(uri));
        let uri = folded.as_deref().unwrap_or(uri);
        let mut paths = std::iter::once(uri).chain(uri::ancestors(uri));
        let path = paths.find(|path| self.set.is_match(path))?;
        Some(&self.patterns.get(*self.set.matches(path).first()?)?.written)
    }
}

fn compile(pattern: &str) -> Result<Glob, String> {
    if pattern.starts_with('!') {
        return Err("`!` does not negate; put the pattern under the other key".into());
    }
    let slashed = uri::folded(pattern).replace('\\', "/");
    let relative = match slashed.trim_start_matches("./").trim_matches('/') {
        _ if pattern.trim().is_empty() => return Err("it is empty".into()),
        "" | "." => "**",
        relative if relative.split('/').any(|name| name == "..") => {
            return Err("`..` leaves the folder that it starts from".into());
        }
        relative => relative,
    };
    GlobBuilder::new(relative).literal_separator(true).build().map_err(|e| e.kind().to_string())
}
