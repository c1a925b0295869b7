//! The commands that a source file declares to an argument parser, and how it joins them.
//!
//! A command is known by the variable, the function or the type that stands for it. One file
//! seldom has the whole tree, so what each such [`Handle`] means is left for the inventory to say.

pub(crate) mod go;
pub(crate) mod python;
pub(crate) mod rust;
pub(crate) mod script;

use std::ops::Range;

use entailer_logic::Name;

use crate::syntax::{self, Place, Syntax};
use crate::{Language, Unparsed};

/// Adds what one node declares.
pub(crate) type Read = fn(Place, &mut Commands) -> Option<()>;

#[derive(Debug, Default)]
pub struct Commands {
    pub all: Vec<Command>,
    pub links: Vec<(Handle, Link)>,
}

#[derive(Debug, Default)]
pub struct Command {
    /// What users type, and its aliases. A group that is only a part of other commands has none.
    pub names: Vec<Name>,
    /// What the code calls it, each with the bytes in which that holds if it is local.
    pub symbols: Vec<(Name, Option<Range<usize>>)>,
    pub range: Range<usize>,
    /// The parser is derived from types, so that no code can add to it.
    pub is_derived: bool,
}

#[derive(Clone, Debug)]
pub enum Handle {
    /// A position in [`Commands::all`].
    Own(usize),
    /// A name, at this byte.
    Symbol(Name, usize),
    /// It is computed.
    Unknown,
}

#[derive(Clone, Debug)]
pub enum Link {
    /// With the name that it is given there, if it is.
    Child(Handle, Option<Name>),
    /// It has the flags and the subcommands of this one too.
    Includes(Handle),
    Alias(Name),
    /// The flags that are declared in these bytes are its own.
    Flags(Range<usize>),
    /// It takes words that are no subcommand of its own.
    Operands,
    /// It takes flags that are not seen to be its own.
    OtherFlags,
}

/// Each file that declares or joins commands has one of these words.
pub const MARKS: &[&str] = &[
    "Subcommand",
    "Parser",
    "Args",
    "cobra",
    "add_parser",
    "ArgumentParser",
    "click",
    "typer",
    "command",
    "addCommand",
];

/// False only if `text` declares no command.
pub fn may_declare(language: Language, text: &str) -> bool {
    let marks: &[&str] = match language {
        Language::Go => &["cobra."],
        Language::Rust => &["Subcommand", "Parser", "Args", "StructOpt"],
        Language::Python => &[
            "add_parser",
            "ArgumentParser",
            ".command",
            ".group(",
            "Typer(",
            "add_command",
            "add_typer",
        ],
        _ if language.is_nominal() => &[],
        _ => &[".command(", "new Command(", ".addCommand("],
    };
    marks.iter().any(|it| text.contains(it))
}

pub fn commands(language: Language, text: &str) -> Result<Commands, Unparsed> {
    let (tree, mut found) = (language.parse(text)?, Commands::default());
    syntax::walk(Syntax::new(tree.root_node(), text), &mut |place| {
        _ = (language.traits().commands)(place, &mut found)
    });
    Ok(found)
}

impl Commands {
    fn add<'a>(&mut self, node: Syntax, names: impl IntoIterator<Item = &'a str>) -> Handle {
        self.all.push(Command {
            names: names.into_iter().map(Name::from).collect(),
            range: node.range(),
            ..Command::default()
        });
        Handle::Own(self.all.len() - 1)
    }

    /// Gives the latest command a name in the code.
    fn call_it(&mut self, symbol: &str, scope: Option<Range<usize>>) {
        self.all
            .last_mut()
            .into_iter()
            .for_each(|it| it.symbols.push((symbol.into(), scope.clone())));
    }

    /// Calls the latest command by the variable that it is assigned to. The first that a function
    /// makes is also called by the function's name, since that is what it returns.
    fn bind(&mut self, place: Place) {
        let function = place.ancestors().find(|it| {
            it.kind.contains("function")
                || it.kind.starts_with("method")
                || it.kind == "func_literal"
        });
        let scope = function.map(|it| it.node.range());
        let mut around = place
            .ancestors()
            .take_while(|it| !it.kind.contains("argument") && !it.kind.contains("block"));
        let variable = around.find_map(|it| match it.kind {
            "assignment" | "short_var_declaration" | "assignment_statement" => {
                it.node.field("left")
            }
            "variable_declarator" | "var_spec" => it.node.field("name"),
            _ => None,
        });
        if let Some(name) = variable {
            self.call_it(name.text(), scope.clone());
        }
        let earlier = self.all.iter().rev().nth(1);
        let is_first =
            scope.is_some_and(|scope| earlier.is_none_or(|it| it.range.start < scope.start));
        if let Some(name) = function.and_then(|it| it.node.field("name")).filter(|_| is_first) {
            self.call_it(name.text(), None);
        }
    }

    fn link(&mut self, of: &Handle, link: Link) {
        self.links.push((of.clone(), link));
    }
}

impl Handle {
    /// Of a variable, or of a call of the function that makes the command.
    fn of(node: Syntax) -> Self {
        let path = node.call().map_or(node, |it| it.callee);
        let is_a_path = path.text().chars().all(|c| c.is_alphanumeric() || "_.:".contains(c));
        if is_a_path { Self::Symbol(path.text().into(), node.range().start) } else { Self::Unknown }
    }
}
