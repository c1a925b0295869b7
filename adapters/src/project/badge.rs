//! What a badge says, by its description and by its address.

use entailer_document::Hyperlink;
use percent_encoding::percent_decode_str;

use crate::reading::{Reading, Spot};

/// The most text around an address that is searched for the rest of its tag.
const MOST_TAG_BYTES: usize = 512;

impl<'a> Reading<'a, '_> {
    /// The words of each badge that is about the package. One badge may give two texts.
    pub fn badges(&mut self, matter: impl Fn(&str) -> bool) -> Vec<(Spot<'a>, String)> {
        let mut found = Vec::new();
        for image in self.outline.links.iter().filter(|link| link.is_image) {
            let spot = Spot {
                range: image.range.clone(),
                text: self.file.lines.slice(image.range.clone()),
            };
            let texts = [description(self.file.text, image), shield(&image.destination)];
            for text in texts.into_iter().flatten().filter(|text| matter(&text.to_lowercase())) {
                if self.is_about_the_package(self.passages.heading_at(image.range.start)) {
                    found.push((spot.clone(), text));
                }
            }
        }
        found
    }
}

fn description(text: &str, image: &Hyperlink) -> Option<String> {
    if let Some(rest) = text.get(image.range.clone())?.strip_prefix("![") {
        return Some(rest.split_once(']')?.0.replace('\\', ""));
    }
    let from = text.floor_char_boundary(image.range.start.saturating_sub(MOST_TAG_BYTES));
    let to = text.floor_char_boundary(image.range.end + MOST_TAG_BYTES);
    let before = text.get(from..image.range.start)?.rsplit_once('<')?.1;
    let after = text.get(image.range.end..to)?.split('<').next()?;
    let (_, rest) = before.split_once("alt=\"").or_else(|| after.split_once("alt=\""))?;
    Some(rest.split_once('"')?.0.replace("&gt;", ">"))
}

/// The label and message of `…/badge/label-message-colour`, `…/badge/label/message/colour` or
/// `…?label=…&message=…`.
fn shield(address: &str) -> Option<String> {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let parameter = |name| query.split('&').find_map(|pair| pair.strip_prefix(name));
    if let (Some(label), Some(message)) = (parameter("label="), parameter("message=")) {
        return Some(decoded(&format!("{label} {message}")));
    }
    let badge = path.split_once("/badge/")?.1.trim_end_matches(".svg").replace("--", "\0");
    let mut parts: Vec<_> = badge.split(['-', '/']).collect();
    if parts.len() > 2 || !badge.contains('/') {
        parts.pop();
    }
    Some(decoded(&parts.join(" ").replace('\0', "-").replace('_', " ")))
}
