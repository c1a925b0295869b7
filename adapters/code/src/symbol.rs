//! What a code span names: a symbol, a path, or neither.

#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "py", "ts", "tsx", "js", "jsx", "go", "rs", "java", "rb", "md", "json", "toml", "yml", "yaml",
    "txt", "cfg", "ini", "mjs", "cjs", "mts", "cts", "pyi",
];

/// Identifiers with `.` or `::` between them.
#[derive(Clone, Debug)]
pub struct Symbol<'t> {
    /// All but the last.
    pub qualifiers: Vec<&'t str>,
    pub last: &'t str,
    /// What stands between its parentheses, if it ends in any.
    pub arguments: Option<&'t str>,
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_identifier(text: &str) -> bool {
    text.chars().all(is_word_character)
        && !text.starts_with(char::is_numeric)
        && text.contains(char::is_alphanumeric)
}

pub fn is_path(text: &str) -> bool {
    text.contains('/') || text.rsplit_once('.').is_some_and(|(_, it)| EXTENSIONS.contains(&it))
}

impl<'t> Symbol<'t> {
    pub fn parse(text: &'t str) -> Option<Self> {
        Self::parse_any(text).filter(|symbol| symbol.arguments.is_some() || !is_path(text))
    }

    /// Even if it ends as the name of a file does, as `Reply.json` does.
    pub fn parse_any(text: &'t str) -> Option<Self> {
        let (name, arguments) = match text.split_once('(') {
            Some((name, rest)) => (name, Some(rest.strip_suffix(')')?)),
            None => (text, None),
        };
        let mut qualifiers: Vec<&str> = name.split("::").flat_map(|it| it.split('.')).collect();
        let is_plain = qualifiers.iter().all(|segment| is_identifier(segment))
            && arguments.is_none_or(|it| !it.contains(['(', ')']));
        let last = qualifiers.pop().filter(|_| is_plain)?;
        Some(Self { qualifiers, last, arguments })
    }

    /// Whether it cannot be a word of English, as `pack` and `Crate` can.
    pub fn is_code_like(&self) -> bool {
        !self.qualifiers.is_empty() || self.arguments.is_some() || self.is_compound()
    }

    pub fn is_compound(&self) -> bool {
        self.last.contains('_') || self.last.chars().skip(1).any(char::is_uppercase)
    }

    pub fn segments(&self) -> impl Iterator<Item = &'t str> {
        self.qualifiers.iter().copied().chain([self.last])
    }

    pub fn dotted(&self) -> String {
        self.segments().collect::<Vec<_>>().join(".")
    }
}

/// Whether a type may have a member that is written nowhere in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inherence {
    /// Its language gives it to every type.
    Always,
    /// A base from the standard library, or a derive, may give it.
    ByBase,
    None,
}

pub fn inherence(member: &str) -> Inherence {
    #[rustfmt::skip]
    const ALWAYS: &[&str] = &[
        "mro", "prototype", "constructor", "toString", "valueOf", "hasOwnProperty", "from", "into",
        "try_from", "try_into", "borrow", "borrow_mut", "type_id",
    ];
    #[rustfmt::skip]
    const BY_BASE: &[&str] = &[
        // Python.
        "name", "value", "args", "with_traceback", "add_note", "register", "count", "index", "get",
        "keys", "values", "items", "pop", "update", "copy", "setdefault", "_asdict", "_replace",
        "_fields", "_make",
        // JavaScript.
        "message", "stack", "cause",
        // Rust.
        "clone", "clone_from", "default", "from_str", "to_string", "to_owned", "as_ref", "fmt", "eq",
        "ne", "cmp", "partial_cmp", "lt", "le", "gt", "ge", "max", "min", "clamp", "hash", "drop",
        "source", "serialize", "deserialize",
    ];
    match member {
        _ if member.starts_with("__") && member.ends_with("__") => Inherence::Always,
        _ if ALWAYS.contains(&member) => Inherence::Always,
        _ if BY_BASE.contains(&member) => Inherence::ByBase,
        _ => Inherence::None,
    }
}
