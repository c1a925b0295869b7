//! The places in a page that a link can name.

use super::Outline;

/// With one of these, a tool adds text to the page.
const DIRECTIVES: [&str; 6] = ["{{#", "{%", "--8<--", "\n:::", "{include}", "@include"];

impl Outline {
    /// As GitHub writes them. `None` if a tool may add to them. `text` is the page's.
    pub fn anchors(&self, text: &str) -> Option<Vec<String>> {
        if self.has_front_matter || DIRECTIVES.iter().any(|it| text.contains(it)) {
            return None;
        }
        let titles = self.passages.headings.iter().map(|heading| heading.title.text.as_str());
        let after = |mark: &'static str| text.split(mark).skip(1);
        let named = ["id=", "name=", "{#"].into_iter().flat_map(after).filter_map(|rest| {
            rest.trim_start_matches(['"', '\'']).split(['"', '\'', '>', '}', '\n']).next()
        });
        let in_html =
            after("<h").filter(|rest| rest.starts_with(char::is_numeric)).filter_map(|rest| {
                let inner = rest.get(..rest.floor_char_boundary(1024))?.split("</h").next()?;
                let words = inner.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
                Some(slug(&words.collect::<String>()))
            });
        // As written, a heading also has its struck-out words.
        let struck =
            text.lines().filter(|line| line.contains("~~")).filter_map(|it| it.strip_prefix('#'));
        Some(titles.chain(named).chain(struck).map(slug).chain(in_html).collect())
    }
}

fn slug(title: &str) -> String {
    let kept = title.trim().chars().filter(|c| c.is_alphanumeric() || "-_ ".contains(*c));
    kept.flat_map(char::to_lowercase).collect::<String>().replace(' ', "-")
}
