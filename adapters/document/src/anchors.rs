//! The anchors that a host or a site generator makes of a page's titles.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Outline;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slugs {
    /// Also of Docusaurus, Hugo and Jekyll.
    GitHub,
    GitLab,
    MkDocs,
    VitePress,
    MdBook,
}

impl Slugs {
    pub fn of(self, title: &str) -> String {
        let lower = title.to_lowercase();
        let is_a_letter = |c: char| {
            c.is_alphabetic() && !('Ⓐ'..='ⓩ').contains(&c)
                || matches!(c, '0'..='9' | '０'..='９' | '_' | '-')
        };
        let joined = |text: &str, is_a_joint: &dyn Fn(char) -> bool| {
            Vec::from_iter(text.split(is_a_joint).filter(|it| !it.is_empty())).join("-")
        };
        match self {
            Self::GitHub => lower
                .chars()
                .filter(|&c| is_a_letter(c) || is_combining_mark(c) || c == ' ')
                .collect::<String>()
                .replace(' ', "-"),
            Self::GitLab => joined(&Self::GitHub.of(title), &|c| c == '-'),
            Self::MdBook => lower
                .chars()
                .filter_map(|c| {
                    if c.is_whitespace() {
                        Some('-')
                    } else {
                        Some(c).filter(|&c| c.is_numeric() || is_a_letter(c))
                    }
                })
                .collect(),
            Self::MkDocs => {
                let plain = String::from_iter(
                    lower
                        .nfkd()
                        .filter(|&c| c.is_ascii() && (is_a_letter(c) || c.is_ascii_whitespace())),
                )
                .to_lowercase();
                let mut slug = String::new();
                for c in plain.trim().chars().map(|c| if c.is_whitespace() { '-' } else { c }) {
                    slug.extend((c != '-' || !slug.ends_with('-')).then_some(c));
                }
                slug
            }
            Self::VitePress => {
                let plain = String::from_iter(
                    lower.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)),
                );
                let slug = joined(&plain, &|c| {
                    c.is_whitespace() || c.is_ascii_punctuation() || "“”‘’".contains(c)
                });
                if slug.starts_with(|c: char| c.is_ascii_digit()) {
                    format!("_{slug}")
                } else {
                    slug
                }
            }
        }
    }
}

impl Outline {
    /// In lower case. `None` if a tool adds text to the page.
    pub fn anchors(&self, slugs: Slugs) -> Option<Vec<String>> {
        let (mut all, mut counts) = (
            Vec::from_iter(self.labels.iter().map(|it| it.to_lowercase())),
            HashMap::<_, usize>::new(),
        );
        for title in &self.titles {
            // Renderers differ on the space that a picture or a tag leaves at either end.
            let mut forms = vec![slugs.of(title.trim()), slugs.of(title)];
            forms.dedup();
            for slug in forms {
                let count = counts.entry(slug.clone()).or_default();
                let joint = if slugs == Slugs::MkDocs { '_' } else { '-' };
                all.push(if *count == 0 { slug } else { format!("{slug}{joint}{count}") });
                *count += 1;
            }
        }
        (!self.is_extended).then_some(all)
    }
}
