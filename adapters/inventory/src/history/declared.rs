//! The names that a text declares, by a glance at each line.
//!
//! An old version of a file is only ever compared with a newer one, so this has to be quick, and to
//! work for languages that have no grammar. A name that the file only uses must not count.

use std::collections::BTreeSet;

use entailer_base::uri;
use entailer_code::Language;
use entailer_code::symbol::is_word_character;
use entailer_facts::mention::Runner;
use entailer_logic::Name;
use rustc_hash::FxHashSet;

use super::signature;
use crate::symbols::glance::{self, MODIFIERS};
use crate::symbols::sources::is_aside;

/// Generated code may be all one line.
const MOST_BYTES: usize = 400;

/// Those of the languages that have no grammar.
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "java", "kt", "scala", "swift", "rb", "php", "ex",
    "lua", "dart", "zig", "vue", "svelte", "proto", "graphql", "cmake", "sh", "tf",
];

const IMPORTS: &[&str] =
    &["import ", "from ", "use ", "pub use ", "using ", "export {", "#include"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// A type, a function or a constant.
    Definition,
    /// A field, a variant, a key or a parameter.
    Part,
    /// A string that is all one name, as those of flags, variables and metrics are.
    Literal,
    /// A script, a target or a recipe.
    Task,
}

pub struct Declared<'t> {
    pub name: &'t str,
    pub form: Form,
    pub line: &'t str,
    /// Of that line, from 0.
    pub number: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Parsed(Language),
    Other,
    Data,
    Tasks(Runner),
}

impl Syntax {
    fn of(uri: &str) -> Option<Self> {
        let (folder, name) = uri::split(uri);
        let (stem, ending) = uri::split_extension(name);
        let runner = [Runner::Npm, Runner::Make, Runner::Just]
            .into_iter()
            .find(|it| it.files().contains(&name));
        // Most data is about other programs.
        let is_declaring = || {
            ["values", "action"].contains(&stem)
                || stem.contains("schema")
                || stem.contains("default")
                || ending == "toml" && folder.split('/').any(|it| it == "src")
        };
        let is_data = ["yaml", "yml", "toml", "json"].contains(&ending) && is_declaring();
        let is_other = ENDINGS.contains(&ending) || name == "CMakeLists.txt";
        (Language::of(uri).map(Self::Parsed))
            .or(runner.map(Self::Tasks))
            .or(is_other.then_some(Self::Other))
            .or(is_data.then_some(Self::Data))
    }
}

pub(super) fn is_wanted(uri: &str) -> bool {
    Syntax::of(uri).is_some() && !is_aside(uri) && !uri.starts_with('.')
}

pub(super) fn lost(uri: &str, old: &str, new: &str) -> Vec<Name> {
    let kept = FxHashSet::from_iter(new.lines().map(str::trim));
    let mut names =
        Vec::from_iter(among(uri, old, |it| !kept.contains(it)).iter().map(|it| it.name));
    names.sort_unstable();
    names.dedup();
    if !names.is_empty() {
        let is_task = matches!(Syntax::of(uri), Some(Syntax::Tasks(_)));
        let still: FxHashSet<_> = match is_task {
            true => among(uri, new, |_| true).iter().map(|it| it.name).collect(),
            false => kept.iter().filter(|it| !is_comment(it)).flat_map(|it| tokens(it)).collect(),
        };
        names.retain(|it| !still.contains(it));
    }
    // A function that demands more has lost its old form.
    let old_lines = FxHashSet::from_iter(old.lines().map(str::trim));
    names.extend(signature::tightened(uri, old, new, |it| !old_lines.contains(it)));
    names.into_iter().map(Name::from).collect()
}

/// Its most telling declaration.
pub fn find<'t>(uri: &str, text: &'t str, name: &str) -> Option<Declared<'t>> {
    let all = among(uri, text, |line| line.contains(name)).into_iter();
    all.filter(|it| it.name == name).min_by_key(|it| it.form)
}

/// Those that are declared near this line, each once.
pub(super) fn around(uri: &str, text: &str, number: usize) -> Vec<Name> {
    const REACH: usize = 40;
    let near =
        among(uri, text, |_| true).into_iter().filter(|it| it.number.abs_diff(number) <= REACH);
    BTreeSet::from_iter(near.map(|it| it.name)).into_iter().map(Name::from).collect()
}

/// The runs of letters, digits, `_` and `-`.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| !is_word_character(c) && c != '-').filter(|it| !it.is_empty())
}

fn is_comment(code: &str) -> bool {
    ["//", "/*", "* ", "*/", "# ", "-- "].iter().any(|it| code.starts_with(it))
}

/// What the lines above say of the one that is read.
#[derive(Default)]
struct Setting<'t> {
    previous: &'t str,
    /// The last line that was not indented.
    top: &'t str,
    is_in_text: bool,
    is_in_import: bool,
    is_in_signature: bool,
    is_in_scripts: bool,
}

/// Those on the lines that `matter`, which gets each without its indentation.
fn among<'t>(uri: &str, text: &'t str, matter: impl Fn(&str) -> bool) -> Vec<Declared<'t>> {
    let Some(syntax) = Syntax::of(uri) else { return Vec::new() };
    let (mut all, mut imports, mut setting) = (Vec::new(), Vec::new(), Setting::default());
    let lines = text.lines().take_while(|it| *it != "mod tests {").enumerate();
    for (number, line) in lines.filter(|(_, it)| it.len() <= MOST_BYTES) {
        let code = line.trim();
        let was_in_text = setting.is_in_text;
        if syntax == Syntax::Parsed(Language::Python) && code.contains('"') {
            setting.is_in_text ^= code.matches("\"\"\"").count() % 2 == 1;
        }
        if code.is_empty() || was_in_text || is_comment(code) {
            continue;
        }
        if setting.is_in_import
            || IMPORTS.iter().any(|it| code.starts_with(it))
            || code.contains("require(")
        {
            setting.is_in_import = !code.contains([')', '}', ';'])
                && (setting.is_in_import || code.contains(['(', '{']));
            imports.push(code);
            continue;
        }
        setting.top = if line.starts_with(code) { code } else { setting.top };
        setting.is_in_scripts =
            code.starts_with("\"scripts\"") || setting.is_in_scripts && !code.starts_with('}');
        setting.is_in_signature |= code.starts_with("def ") || code.starts_with("async def ");
        if matter(code) {
            let names = setting.names(syntax, line).into_iter().filter(|(it, _)| is_a_name(it));
            all.extend(names.map(|(name, form)| Declared { name, form, line, number }));
        }
        setting.is_in_signature &=
            syntax == Syntax::Parsed(Language::Python) && !code.ends_with(':');
        setting.previous = code;
    }
    if !all.is_empty() {
        let imported = FxHashSet::from_iter(imports.into_iter().flat_map(tokens));
        all.retain(|it| !imported.contains(it.name));
    }
    all
}

fn is_a_name(word: &str) -> bool {
    let bare = word.trim_start_matches(['-', '_']);
    bare.len() > 2 && bare.starts_with(char::is_alphabetic) && !word.ends_with(['-', '_'])
}

impl<'t> Setting<'t> {
    fn names(&self, syntax: Syntax, line: &'t str) -> Vec<(&'t str, Form)> {
        let code = line.trim();
        let key = || {
            let key = code.strip_prefix('"').and_then(|it| it.split_once("\":"));
            key.or_else(|| code.split_once([':', '='])).map(|it| it.0.trim())
        };
        let (key, form) = match syntax {
            Syntax::Data => (key().filter(|it| tokens(it).eq([*it])), Form::Part),
            Syntax::Tasks(Runner::Npm) => (key().filter(|_| self.is_in_scripts), Form::Task),
            Syntax::Tasks(_) => {
                let is_a_rule =
                    line.starts_with(code) && code.contains(':') && !code.contains(":=");
                (tokens(code).next().filter(|it| is_a_rule && code.starts_with(it)), Form::Task)
            }
            Syntax::Parsed(_) | Syntax::Other => return self.in_code(syntax, line),
        };
        Vec::from_iter(key.map(|it| (it, form)))
    }

    fn in_code(&self, syntax: Syntax, line: &'t str) -> Vec<(&'t str, Form)> {
        let defined = glance::declaration(line).map(|it| it.name);
        let defined = defined.or_else(|| {
            typed(line.trim()).filter(|_| !matches!(syntax, Syntax::Parsed(it) if !it.is_nominal()))
        });
        let has_parameters = defined.is_some() && line.contains('(') && !line.contains(" = ")
            || self.is_in_signature;
        let parts =
            self.part(syntax, line).into_iter().chain(parameters(line).filter(|_| has_parameters));
        (defined.map(|it| (it, Form::Definition)).into_iter())
            .chain(parts.map(|it| (it, Form::Part)))
            .chain(self.literals(line).map(|it| (it, Form::Literal)))
            .collect()
    }

    /// The field, key or variant with which a line opens.
    fn part(&self, syntax: Syntax, line: &'t str) -> Option<&'t str> {
        let mut code = line.trim().trim_start_matches("pub(crate) ");
        while let Some((_, rest)) = code.split_once(' ').filter(|it| MODIFIERS.contains(&it.0)) {
            code = rest;
        }
        let (path, rest) = code.split_at(code.find(|c| !is_word_character(c) && c != '.')?);
        let name = path.rsplit('.').next()?;
        let (is_assigned, is_capital) =
            (rest.trim_start().starts_with("= "), name.starts_with(char::is_uppercase));
        let is_a_part = match syntax {
            _ if name != path => is_assigned,
            // Such a literal fills in a type that is declared elsewhere, and may be another's.
            Syntax::Parsed(Language::Go) => {
                is_capital && rest.starts_with([' ', '\t']) && !rest.contains(":=")
            }
            _ if rest.starts_with(": ") || rest.starts_with("?: ") => true,
            Syntax::Parsed(Language::Rust) => is_capital && self.top.contains("enum "),
            Syntax::Parsed(Language::Python) => {
                is_assigned && self.top.starts_with("class ") && !line.starts_with("     ")
            }
            _ => is_capital && (is_assigned || rest == "," && self.top.contains("enum ")),
        };
        is_a_part.then_some(name)
    }

    fn literals(&self, line: &'t str) -> impl Iterator<Item = &'t str> {
        // Code also passes flags to other programs.
        let context = [self.previous, line].concat().to_lowercase();
        let parses = ["option", "argument", "flag", "arg(", ".on ", "long", "case ", "==", "=>"];
        let declares_flags = parses.iter().any(|it| context.contains(it));
        let strings = line.split(['"', '\'']).skip(1).step_by(2);
        strings.flat_map(move |string| {
            let is_of_flags = string.starts_with('-');
            let is_one_name = !string.contains([' ', '/', '{', '%', '$', '\\', '*']);
            tokens(string).filter(move |it| {
                if is_of_flags { declares_flags && it.starts_with("--") } else { is_one_name }
            })
        })
    }
}

/// What follows its type, in the manner of C and its kin, or what CMake declares.
fn typed(code: &str) -> Option<&str> {
    if let Some(rest) = code.strip_prefix("option(") {
        return tokens(rest).next();
    }
    let head = code[..code.find(['(', '{', '=', ';'])?].trim_end();
    let head = head.strip_suffix('>').and_then(|it| it.rsplit_once('<')).map_or(head, |it| it.0);
    let (kind, name) = head.rsplit_once([' ', '*', '&'])?;
    let is_a_statement = tokens(kind)
        .any(|it| ["return", "new", "throw", "await", "else", "var", "auto"].contains(&it));
    let is_a_member = code[head.len()..].contains('(')
        && !code.contains(" = new ")
        && !code[head.len()..].trim_start().starts_with('=')
        || kind.starts_with("public ");
    let is_a_type = kind.starts_with(is_word_character)
        && !kind.contains(['.', '"'])
        && !kind.ends_with([',', ':']);
    (is_a_type && !is_a_statement && is_a_member && name.chars().all(is_word_character))
        .then_some(name)
}

fn parameters(line: &str) -> impl Iterator<Item = &str> {
    let list = line.split_once('(').map_or(line, |it| it.1);
    list.split(',').filter_map(|it| {
        let it = it.trim_start_matches([' ', '{', '*']);
        let (name, rest) = it.split_at(it.find(|c| !is_word_character(c)).unwrap_or(it.len()));
        let is_named = rest.trim_start().chars().next().is_none_or(|c| ":=)?}".contains(c));
        (is_named && name.starts_with(char::is_lowercase)).then_some(name)
    })
}
