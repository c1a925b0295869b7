//! A row of a project's own table of flags: `{ name: "--port", default: 80 }`, in any language.

use super::{Declaration, Kind, has_any};
use crate::syntax::{Place, Syntax};

pub(super) fn read(place: Place) -> Option<Declaration> {
    matches!(place.kind, "object" | "dictionary" | "literal_value" | "field_initializer_list")
        .then_some(())?;
    place.node.text().contains("efault").then_some(())?;
    let bare =
        |node| Syntax::first(node).filter(|_| node.kind() == "literal_element").unwrap_or(node);
    let cells = Vec::from_iter(
        place
            .node
            .children()
            .into_iter()
            .filter_map(|it| Some((bare(it.first()?).name().to_lowercase(), bare(it.last()?)))),
    );
    let cell = |keys: &[&str]| cells.iter().find(|it| keys.contains(&&*it.0)).map(|it| it.1);
    let default = cell(&["default", "defaultvalue", "default_value"])?;
    let name = cell(&["long", "flag", "name"])?.string()?;
    let is_a_flag = name.starts_with("--") || place.owners().any(|it| has_any(it, &["flag"]));
    let name = name.trim_start_matches('-').split([' ', '=']).next()?;
    is_a_flag.then(|| Declaration::new(Kind::Flag, name, place).defaulting(Some(default)))
}
