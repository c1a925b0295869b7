//! Folders drawn with `├──` in a code block.

use std::ops::Range;

use entailer_base::uri;
use entailer_document::Fence;
use entailer_logic::Name;

pub struct Drawn<'a> {
    /// From the top of the drawing.
    pub path: Name,
    pub bytes: Range<usize>,
    /// From the name on.
    pub line: &'a str,
}

fn is_a_stroke(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257f}' | '|' | '`' | '+' | '-' | '\\')
}

/// Empty unless the block is a drawing. What stands under a name that is no plain name is left out.
pub fn drawing<'a>(text: &'a str, fence: &Fence) -> Vec<Drawn<'a>> {
    let lines =
        fence.lines.iter().map(|range| (range, text.get(range.clone()).unwrap_or_default()));
    if !lines.clone().any(|(_, line)| line.contains("├─") || line.contains("|-- ")) {
        return Vec::new();
    }
    let (mut found, mut parents) = (Vec::new(), Vec::<(usize, Option<Name>)>::new());
    for (range, line) in lines {
        let rest = line.trim_start_matches(|c: char| c.is_whitespace() || is_a_stroke(c));
        let (name, remark) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let drawn = &line[..line.len() - rest.len()];
        let is_entry = drawn.contains(['─', '━', '═'])
            || drawn.contains('-') && drawn.trim() != "-"
            || drawn.trim().is_empty() && name.ends_with('/');
        if name.is_empty() || !is_entry && !found.is_empty() {
            continue;
        }
        let indent = drawn.chars().count();
        parents.truncate(parents.partition_point(|(depth, _)| *depth < indent));
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-/@".contains(c))
            && !name.contains("..")
            && !remark.starts_with(char::is_alphanumeric);
        let parent = parents.last().map_or(Some(Name::default()), |(_, path)| path.clone());
        let path = parent.filter(|_| is_plain).and_then(|parent| uri::resolve(&parent, name));
        parents.push((indent, path.clone()));
        let start = range.start + drawn.len();
        found.extend(path.map(|path| Drawn { path, bytes: start..start + name.len(), line: rest }));
    }
    found
}
