//! The words of each heading, the anchors that are given by hand, and the signs of added text.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::Outline;

/// With one of these outside code, a tool adds text to the page.
const DIRECTIVES: &[&str] = &["{{", "{%", "--8<--", "@include", "{!"];

#[derive(Default)]
pub(super) struct Titles {
    open: Option<String>,
    /// How many pictures and blocks of code are open.
    hidden: usize,
}

impl Titles {
    pub fn take(&mut self, event: &Event, outline: &mut Outline) {
        match event {
            Event::Start(Tag::Image { .. } | Tag::CodeBlock(_)) => self.hidden += 1,
            Event::End(TagEnd::Image | TagEnd::CodeBlock) => self.hidden -= 1,
            _ if self.hidden > 0 => {}
            Event::Start(Tag::Heading { .. }) => self.open = Some(String::new()),
            Event::End(TagEnd::Heading(_)) => {
                let title = self.open.take().unwrap_or_default();
                // GitHub shows `{#id}` as it stands, and a site does not.
                outline.titles.extend(
                    title
                        .rsplit_once('{')
                        .filter(|it| it.1.trim_end().ends_with('}'))
                        .map(|it| it.0.trim_end().into()),
                );
                outline.titles.push(title);
            }
            Event::Code(words) => self.open.iter_mut().for_each(|it| *it += words),
            Event::Text(words) | Event::Html(words) => {
                outline.is_extended |= DIRECTIVES.iter().any(|it| words.contains(it));
                let lists = words.split('{').skip(1).filter_map(|it| it.split('}').next());
                let ids = lists
                    .flat_map(str::split_whitespace)
                    .filter_map(|it| it.trim_start_matches(':').strip_prefix('#'));
                outline.labels.extend(ids.map(String::from));
                self.open.iter_mut().for_each(|it| *it += words);
            }
            _ => {}
        }
    }
}
