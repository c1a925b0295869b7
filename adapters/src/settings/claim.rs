//! What is said of a setting, as a formula.
//!
//! A symbol has one sort, and docs may give one setting as `30`, `30s` and `auto`. So each sort
//! has a symbol of its own, and a quantity with a unit also says which bare numbers could mean it.

use std::fmt::Display;

use entailer_logic::{Comparison, Formula, Sort, Term, Value};
use entailer_mentions::settings::entry::{Aspect, Entry, Said, Spelling};
use entailer_mentions::settings::value::{Literal, is_boolean};

use super::identity::Setting;

/// Beside one of these, a default outside the range is a switch and no amount.
const SENTINELS: &[&str] = &[
    "disable",
    "unlimited",
    "no limit",
    "forever",
    "infinite",
    "automatic",
    "to turn",
    "turns",
    "0 means",
    "0` means",
    "-1",
    "0 for",
    "0` for",
    "0 =",
    "or 0",
    "or `0",
];

#[derive(Clone, PartialEq)]
pub(super) struct Claim {
    pub formula: Formula,
    /// Completes a sentence that starts with the name of its file.
    pub gist: String,
}

impl Claim {
    pub fn of(setting: &Setting, entry: &Entry, said: &Said) -> Self {
        let unit = entry.unit();
        let counted = |literal: &Literal| unit.into_iter().fold(literal.clone(), Literal::counting);
        // The English reader already holds "x must be at least 5" against an upper bound.
        let is_rule = entry.labels[0].spelling == Spelling::Words && said.text.contains("must");
        match &said.aspect {
            Aspect::Default(literal) => Self::default(setting, &counted(literal)),
            Aspect::Most(literal) => {
                Self::bound(setting, Comparison::AtMost, &counted(literal), true)
            }
            Aspect::Least(literal) => {
                let binds_default = !is_rule && !entry.mentions_any(SENTINELS);
                Self::bound(setting, Comparison::AtLeast, &counted(literal), binds_default)
            }
            Aspect::Required(is_required) => Self::required(setting, *is_required),
        }
    }

    pub fn default(setting: &Setting, literal: &Literal) -> Self {
        let literal = if setting.written.to_lowercase().ends_with("cpu") {
            &literal.as_cores()
        } else {
            literal
        };
        let gist = format!("gives `{}` a default of {literal}", setting.written);
        Self { formula: equals("default", setting, literal), gist }
    }

    /// Fixes the bound, so that two different ones clash.
    pub fn bound(
        setting: &Setting,
        how: Comparison,
        literal: &Literal,
        binds_default: bool,
    ) -> Self {
        let (aspect, noun) =
            if how == Comparison::AtMost { ("max", "maximum") } else { ("min", "minimum") };
        let within = in_each_sort(literal, |value| compare("default", setting, how, value));
        let parts =
            [equals(aspect, setting, literal)].into_iter().chain(binds_default.then_some(within));
        Self {
            formula: Formula::all(parts),
            gist: format!("gives `{}` a {noun} of {literal}", setting.written),
        }
    }

    pub fn required(setting: &Setting, is_required: bool) -> Self {
        let formula = Formula::proposition(format!("required({setting})")).signed(is_required);
        let word = if is_required { "required" } else { "optional" };
        Self { formula, gist: format!("makes `{}` {word}", setting.written) }
    }

    /// What a tool is set to. `name` is shown, and `symbol` is compared.
    pub fn value(symbol: &str, name: &str, literal: &Literal) -> Self {
        Self {
            formula: equals("value", &symbol, literal),
            gist: format!("has {name} at {literal}"),
        }
    }

    /// That at least one of `claims` holds, in the words of the first.
    pub fn one_of(claims: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (mut formulas, gists): (Vec<_>, Vec<_>) =
            claims.into_iter().map(|it| (it.formula, it.gist)).unzip();
        formulas.sort();
        formulas.dedup();
        Some(Self { gist: gists.into_iter().next()?, formula: Formula::any_of(formulas) })
    }
}

fn equals(aspect: &str, of: &impl Display, literal: &Literal) -> Formula {
    in_each_sort(literal, |value| compare(aspect, of, Comparison::Equal, value))
}

fn in_each_sort(literal: &Literal, say: impl Fn(&Value) -> Formula) -> Formula {
    let lists = [&literal.readings, &literal.counts()];
    let lists = lists.into_iter().filter(|values| !values.is_empty());
    Formula::all(lists.map(|values| Formula::any_of(values.iter().map(&say))))
}

fn compare(aspect: &str, of: &impl Display, how: Comparison, value: &Value) -> Formula {
    let sort = match value.sort() {
        Sort::Duration => "_duration",
        Sort::Size => "_size",
        Sort::Number => "",
        _ if is_boolean(value) => "_switch",
        _ => "_text",
    };
    let symbol = Term::constant(format!("{aspect}{sort}({of})"));
    Formula::compare(how, symbol, Term::literal(value.clone()))
}
