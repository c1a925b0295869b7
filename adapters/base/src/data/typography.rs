//! Undoes what a word processor or a chat window does to TOML, JSON and YAML.

use std::borrow::Cow;

pub const NON_BREAKING_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// Straightens the curly quotes that stand around a whole key or value, and makes the non-breaking
/// spaces between tokens plain. Every character keeps its line and column.
pub fn straightened(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut result = String::with_capacity(text.len());
    for mut rest in text.split_inclusive('\n') {
        let mut may_open = true;
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            let marks = match first {
                '“' | '„' => Some((['”', '“'], '"')),
                '‘' => Some((['’'; 2], '\'')),
                _ => None,
            };
            if let Some((closers, straight)) = marks.filter(|_| may_open)
                && let Some((inner, next)) = enclosed(after, closers, straight)
            {
                result.extend([straight].into_iter().chain(inner.chars()).chain([straight]));
                rest = next;
            } else if first == '"' {
                let (string, next) = rest.split_at(1 + length_of_string(after));
                result.push_str(string);
                rest = next;
            } else {
                result.push(if NON_BREAKING_SPACES.contains(&first) { ' ' } else { first });
                rest = after;
            }
            may_open = "=:[{,-.".contains(first) || may_open && first.is_whitespace();
        }
    }
    result.into()
}

/// What stands before the closing mark, and what after it, if a token can end there.
fn enclosed(text: &str, closers: [char; 2], straight: char) -> Option<(&str, &str)> {
    /// Keeps a line of nothing but opening marks linear.
    const LONGEST: usize = 4_096;
    let ends_token =
        |next: &str| next.trim_start().chars().next().is_none_or(|c| ",]}:=#.".contains(c));
    let marks = text[..text.floor_char_boundary(LONGEST)].match_indices(closers);
    let mut cuts = marks.map(|(at, mark)| (&text[..at], &text[at + mark.len()..]));
    cuts.find(|(_, next)| ends_token(next)).filter(|(inner, _)| !inner.contains(straight))
}

/// Of the rest of a string in straight quotes, with its closing one.
fn length_of_string(text: &str) -> usize {
    let mut is_escaped = false;
    let closes = |c: char| {
        !std::mem::replace(&mut is_escaped, false) && {
            is_escaped = c == '\\';
            c == '"'
        }
    };
    text.find(closes).map_or(text.len(), |at| at + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_quotes_around_a_whole_token_are_straightened() {
        for (text, wanted) in [
            ("a = [“b”, ‘it’s’]\n“c”:\u{a0}1", "a = [\"b\", 'it’s']\n\"c\": 1"),
            ("rule: “Staff” means us", "rule: “Staff” means us"),
            ("rule: those called “staff”", "rule: those called “staff”"),
            ("{\"a\": \"\\\": “b”,\u{a0}\"}", "{\"a\": \"\\\": “b”,\u{a0}\"}"),
        ] {
            assert_eq!(super::straightened(text), wanted);
        }
    }
}
