//! YAML that is indented with tabs, which its specification forbids and editors produce.

use super::{Entry, Malformed, Node, Value};

impl Node {
    /// As [`Node::from_yaml`], with each leading tab taken as two spaces if nothing else parses.
    pub fn from_tabbed_yaml(text: &str) -> Result<Self, Malformed> {
        Self::from_yaml(text).or_else(|malformed| {
            // Where each second space stands.
            let (mut spaced, mut added) = (String::new(), Vec::new());
            for line in text.split_inclusive('\n') {
                let rest = line.trim_start_matches('\t');
                for _ in rest.len()..line.len() {
                    added.push(spaced.len() + 1);
                    spaced += "  ";
                }
                spaced += rest;
            }
            let node = Self::from_yaml(&spaced).map_err(|_| malformed)?;
            Ok(node.moved(&|at| at - added.partition_point(|&space| space < at)))
        })
    }

    fn moved(&self, place: &impl Fn(usize) -> usize) -> Self {
        let entry = |Entry { key, key_range, node }: &Entry| Entry {
            key: key.clone(),
            key_range: place(key_range.start)..place(key_range.end),
            node: node.moved(place),
        };
        let value = match &self.value {
            Value::List(items) => Value::List(items.iter().map(|it| it.moved(place)).collect()),
            Value::Map(entries) => Value::Map(entries.iter().map(entry).collect()),
            scalar => scalar.clone(),
        };
        Self { range: place(self.range.start)..place(self.range.end), value }
    }
}
