//! The languages that are parsed.

use std::ops::Range;

use tree_sitter::{Parser, Tree};

use crate::grammars::{self, Walk};
use crate::options::{self, Read};
use crate::{commands, shapes};
use crate::{layout, recent};

/// Larger files are generated, and would take seconds.
const MOST_BYTES: usize = 1 << 20;

/// The grammars recurse.
pub(crate) const MOST_LEVELS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Go,
    JavaScript,
    Python,
    Rust,
    Tsx,
    TypeScript,
    Java,
    CSharp,
    Ruby,
    Php,
    /// C as well, nearly all of which its grammar takes.
    Cpp,
}

/// Why no part of a source file was understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unparsed {
    #[error("its language is not one that is parsed")]
    Language,
    #[error("it is larger than the limit of {} MiB for parsing", MOST_BYTES >> 20)]
    TooLarge,
    #[error("it nests more than {MOST_LEVELS} levels deep")]
    TooDeep,
}

pub fn check_size(text: &str) -> Result<(), Unparsed> {
    if text.len() > MOST_BYTES { Err(Unparsed::TooLarge) } else { Ok(()) }
}

/// All that sets one language apart.
pub struct Traits {
    language: Language,
    extensions: &'static [&'static str],
    /// What prose and the label of a code block call it, beside its extensions.
    pub names: &'static [&'static str],
    pub line_comment: &'static str,
    /// What a class calls its constructor, if not by its own name.
    pub constructor: Option<&'static str>,
    /// A file that declares a flag with a parser that is known has one of these.
    pub(crate) parser_marks: &'static [&'static str],
    grammar: fn() -> tree_sitter::Language,
    pub(crate) walk: Walk,
    pub(crate) options: Read,
    pub(crate) shapes: shapes::Read,
    pub(crate) commands: commands::Read,
}

#[rustfmt::skip]
const JAVASCRIPT: Traits = Traits {
    language: Language::JavaScript,
    extensions: &["js", "jsx", "mjs", "cjs"],
    names: &["javascript", "typescript"],
    constructor: Some("constructor"),
    line_comment: "//",
    parser_marks: &[".option", "Option(", "parseArgs", "yargs", "flags", "add_argument", "minimist", "mri(", "arg("],
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    walk: grammars::script::walk,
    options: options::script::read,
    shapes: shapes::script::read,
    commands: commands::script::read,
};

/// Java, on which the other languages that find a type by its name alone are modelled.
const NOMINAL: Traits = Traits {
    language: Language::Java,
    extensions: &["java"],
    names: &[],
    line_comment: "//",
    constructor: None,
    parser_marks: &["@Option", "@Parameter", "longOpt"],
    grammar: || tree_sitter_java::LANGUAGE.into(),
    walk: grammars::nominal::java::walk,
    options: options::nominal::read,
    shapes: |_| None,
    commands: |_, _| None,
};

/// In the order of [`Language`].
static LANGUAGES: [Traits; 11] = [
    Traits {
        language: Language::Go,
        extensions: &["go"],
        names: &["golang"],
        constructor: None,
        line_comment: "//",
        parser_marks: &["flag", "Flag", "Var(", "VarP(", "long:\""],
        grammar: || tree_sitter_go::LANGUAGE.into(),
        walk: grammars::go::walk,
        options: options::go::read,
        shapes: shapes::go::read,
        commands: commands::go::read,
    },
    JAVASCRIPT,
    Traits {
        language: Language::Python,
        extensions: &["py", "pyi"],
        names: &["python", "python3", "pycon"],
        constructor: Some("__init__"),
        line_comment: "#",
        parser_marks: &["add_argument", "add_option", "option(", "Option(", "typer"],
        grammar: || tree_sitter_python::LANGUAGE.into(),
        walk: grammars::python::walk,
        options: options::python::read,
        shapes: shapes::python::read,
        commands: commands::python::read,
    },
    Traits {
        language: Language::Rust,
        extensions: &["rs"],
        names: &["rust"],
        constructor: None,
        line_comment: "//",
        parser_marks: &["#[arg", "#[clap", "#[structopt", " arg(", " clap(", "Arg::", "arg!("],
        grammar: || tree_sitter_rust::LANGUAGE.into(),
        walk: grammars::rust::walk,
        options: options::rust::read,
        shapes: shapes::rust::read,
        commands: commands::rust::read,
    },
    Traits {
        language: Language::Tsx,
        extensions: &["tsx"],
        grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(),
        ..JAVASCRIPT
    },
    Traits {
        language: Language::TypeScript,
        extensions: &["ts", "mts", "cts"],
        grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        ..JAVASCRIPT
    },
    NOMINAL,
    Traits {
        language: Language::CSharp,
        extensions: &["cs"],
        names: &["csharp", "c#"],
        line_comment: "//",
        parser_marks: &["Option<", "[Option(", "[CommandOption("],
        grammar: || tree_sitter_c_sharp::LANGUAGE.into(),
        walk: grammars::nominal::csharp::walk,
        constructor: None,
        ..NOMINAL
    },
    Traits {
        language: Language::Ruby,
        extensions: &["rb"],
        names: &["ruby"],
        line_comment: "#",
        parser_marks: &["OptionParser", "option :"],
        grammar: || tree_sitter_ruby::LANGUAGE.into(),
        walk: grammars::nominal::ruby::walk,
        constructor: Some("initialize"),
        ..NOMINAL
    },
    Traits {
        language: Language::Php,
        extensions: &["php"],
        names: &[],
        line_comment: "//",
        parser_marks: &["addOption", "InputOption"],
        grammar: || tree_sitter_php::LANGUAGE_PHP_ONLY.into(),
        walk: grammars::nominal::php::walk,
        constructor: Some("__construct"),
        ..NOMINAL
    },
    Traits {
        language: Language::Cpp,
        extensions: &["cpp", "cc", "cxx", "hpp", "hh", "h", "c"],
        names: &["c++"],
        line_comment: "//",
        parser_marks: &["add_option", "add_flag", "_argument"],
        grammar: || tree_sitter_cpp::LANGUAGE.into(),
        walk: grammars::nominal::cpp::walk,
        constructor: None,
        ..NOMINAL
    },
];

impl Language {
    pub fn of(uri: &str) -> Option<Self> {
        Self::having(uri.rsplit_once('.')?.1, |it| it.extensions)
    }

    /// By the label of a code block.
    pub fn labelled(label: &str) -> Option<Self> {
        Self::having(label, |it| it.extensions).or_else(|| Self::having(label, |it| it.names))
    }

    fn having(word: &str, words: fn(&Traits) -> &[&str]) -> Option<Self> {
        let has_it = |it: &&Traits| words(it).iter().any(|own| own.eq_ignore_ascii_case(word));
        LANGUAGES.iter().find(has_it).map(|it| it.language)
    }

    pub fn extension(self) -> &'static str {
        self.traits().extensions[0]
    }

    /// Whether a type is found by its name, in whichever file it stands.
    pub fn is_nominal(self) -> bool {
        matches!(self, Self::Java | Self::CSharp | Self::Ruby | Self::Php | Self::Cpp)
    }

    pub fn is_script(self) -> bool {
        matches!(self, Self::JavaScript | Self::TypeScript | Self::Tsx)
    }

    pub fn traits(self) -> &'static Traits {
        &LANGUAGES[self as usize]
    }

    /// The tree may have errors: grammars lag behind their languages.
    pub(crate) fn parse(self, text: &str) -> Result<Tree, Unparsed> {
        check_size(text)?;
        if let Some(tree) = recent::get(self, text) {
            return Ok(tree);
        }
        let gaps = if self == Self::Python { layout::comment_runs(text) } else { Vec::new() };
        self.parse_without(text, &gaps).inspect(|tree| recent::keep(self, text, tree))
    }

    /// Leaves out the bodies of the functions that have none of these words, where that does no harm.
    pub(crate) fn parse_in_outline(self, text: &str, words: &[&str]) -> Result<Tree, Unparsed> {
        check_size(text)?;
        if let Some(tree) = recent::get(self, text) {
            return Ok(tree);
        }
        let mut gaps = layout::bodies(self, text);
        gaps.retain(|it| !words.iter().any(|word| text[it.clone()].contains(word)));
        if self == Self::Python {
            let is_apart = |run: &Range<usize>| {
                gaps.get(gaps.partition_point(|it| it.end <= run.start))
                    .is_none_or(|it| run.end <= it.start)
            };
            gaps = [Vec::from_iter(layout::comment_runs(text).into_iter().filter(is_apart)), gaps]
                .concat();
            gaps.sort_unstable_by_key(|it| it.start);
        }
        let tree = self.parse_without(text, &gaps)?;
        if tree.root_node().has_error() && !gaps.is_empty() { self.parse(text) } else { Ok(tree) }
    }

    fn parse_without(self, text: &str, gaps: &[Range<usize>]) -> Result<Tree, Unparsed> {
        let mut parser = Parser::new();
        parser.set_included_ranges(&layout::around(text, gaps)).map_err(|_| Unparsed::Language)?;
        parser.set_language(&(self.traits().grammar)()).map_err(|_| Unparsed::Language)?;
        parser.parse(text, None).ok_or(Unparsed::Language)
    }
}

#[cfg(test)]
#[test]
fn each_language_has_its_own_row() {
    assert!(LANGUAGES.iter().all(|it| it.language.traits().language == it.language));
}
