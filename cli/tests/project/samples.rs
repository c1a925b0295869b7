//! Samples of code, followed to the types and functions that they use.

use crate::{findings, sort};

const PYTHON: &str = r#"
--- pyproject.toml
[project]
name = "kiln"
--- kiln/__init__.py
from .oven import Oven, Tray, Probe, Recipe, preheat, traced
--- kiln/glaze.py
def mix(): ...
--- kiln/oven.py
import sensors
from dataclasses import dataclass

class Tray:
    def __init__(self, size, *, lined=False):
        self.size = size
    def load(self, pots, **marks): ...

class Oven(Tray):
    def __enter__(self):
        return self
    def tray(self) -> Tray: ...
    def fire(self, heat, hours=1): ...
    @staticmethod
    def rate(heat): ...

class Probe(sensors.Base):
    def read_heat(self): ...

@dataclass
class Recipe:
    soak_hours: int = 1

def preheat(oven, /, heat): ...

@sensors.wrap
def traced(oven): ...
--- README.md
# kiln

TEXT"#;

fn block(language: &str, code: &str) -> String {
    format!("```{language}\n{code}\n```")
}

/// As [`sort`], with each text in a block of this language, after `head`.
#[track_caller]
fn sort_code(
    files: &str,
    (language, head): (&str, &str),
    words: &str,
    caught: &[&str],
    clean: &[&str],
) {
    let page = block(language, &format!("{head}\nTEXT"));
    sort(&files.replace("TEXT", &page), words, caught, clean);
}

#[test]
fn python_members_keywords_and_modules_are_held_to_their_owners() {
    let caught = [
        "kiln.Oven(3).mix()",
        "kiln.Oven(3).fire(900, lined=True)",
        "kiln.Oven(3, hours=2)",
        "with kiln.Oven(3) as oven:\n    oven.unload()",
        "kiln.Oven(3).tray().unload()",
        "kiln.Recipe(soak_minutes=3)",
        "kiln.Probe().read_haet()",
        "kiln.preheat(oven=1, heat=2)",
        "from kiln.oven import mix",
        "from kiln.oven.glaze import mix",
    ];
    let clean = [
        "kiln.Oven(3, lined=True).load([], colour='red')",
        "kiln.Oven(3).size",
        "kiln.Oven(3).tray().fire(900)",
        "kiln.Probe().calibrate()",
        "kiln.traced(1, depth=2)",
        "from kiln import glaze\nglaze.mix()",
        "oven = kiln.Oven(3)\noven.label = 'a'\nprint(oven.label)",
        "oven = kiln.Oven(3)\noven = other()\noven.unload()",
        "class Mine(kiln.Oven):\n    def unload(self): ...\nMine(1).unload()",
        "import pandas\npandas.Oven().unload()",
        "from kiln.new_rule import MyRule",
    ];
    sort_code(PYTHON, ("python", "import kiln"), "has no", &caught, &clean);
}

#[test]
fn arguments_are_counted_only_where_none_is_left_out() {
    let caught = [
        "kiln.Oven(3).fire(1, 2, 3)",
        "kiln.Oven(3, True)",
        "kiln.preheat(oven)",
        "kiln.Oven.rate(1, 2)",
    ];
    let clean = [
        "kiln.preheat(oven, heat=2)",
        "kiln.preheat(oven, ...)",
        "kiln.preheat(*given)",
        "kiln.preheat()",
        "kiln.preheat(oven, # and so on\n)",
        "kiln.Oven.fire(oven, 900, 2)",
    ];
    sort_code(PYTHON, ("python", "import kiln"), "argument", &caught, &clean);
}

#[test]
fn a_sample_is_read_as_a_reader_would_paste_it() {
    let caught = [
        "```pycon\n>>> oven = kiln.Oven(3)\n>>> oven.unload()\nno tray.left()\n```",
        "Run:\n\n    import kiln\n    kiln.Oven(3).unload()",
        "- Run:\n\n  ```\n  from kiln import Oven\n  Oven(3).unload()\n  ```",
        "```python\noven = Oven(3)\n```\n\nThen:\n\n```python\noven.unload()\n```",
    ];
    let clean = [
        "```text\nkiln.Oven(3).unload()\n```",
        "```python\n# Before\nkiln.Oven(3).unload()\n```",
        // By now `oven` may be another, and the code has the word.
        "```python\noven = Oven(3)\n```\n\nThen:\n\n```python\noven.mix()\n```",
    ];
    sort(PYTHON, "`Oven` has no member `unload`", &caught, &clean);
}

#[test]
fn a_finding_names_the_owner_and_what_it_has() {
    let page = block("python", "import kiln\nkiln.Oven(3).fire(900, lined=True)");
    assert_eq!(
        findings(&PYTHON.replace("TEXT", &page)),
        [
            "README.md:5 kiln/oven.py:13: `Oven.fire` has no parameter `lined` (the parameters are `heat` and `hours`)"
        ]
    );
}

#[test]
fn go_fields_methods_and_arguments_are_held_to_their_owners() {
    let files = r#"
--- go.mod
module example.com/kiln
--- oven.go
package kiln
import "sync"
type Config struct { Heat int }
type Oven struct { Config; Hours int }
type Locked struct { sync.Mutex; Hours int }
type Marks map[string]int
func New(config ...Config) *Oven { return nil }
func Pair(a, b int) {}
--- fire.go
package kiln
func (o *Oven) Fire(heat int) error { return nil }
--- README.md
TEXT"#;
    let caught = [
        "kiln.New(kiln.Config{Hours: 2})",
        "oven := kiln.New()\noven.Pair()",
        "kiln.New().Fire(1, 2)",
        "kiln.Fire(1)",
        "func (o *Oven) Cool(hours int) error",
    ];
    let clean = [
        "kiln.New(kiln.Config{Heat: 2}, other).Fire(900)",
        "kiln.New().Config.Heat",
        "kiln.Locked{}.Lock()",
        "kiln.Marks{First: 1}",
        "kiln.Pair(both())",
        "kiln.Pair(1, ...)",
        "func (o *Oven) Fire(heat int) error",
    ];
    sort_code(files, ("go", "import \"example.com/kiln\""), "`", &caught, &clean);
}

#[test]
fn rust_chains_go_through_results_and_hidden_lines() {
    let files = r#"
--- Cargo.toml
[package]
name = "kiln"
--- src/lib.rs
pub struct Config { pub heat: u32 }
pub struct Oven { pub config: Config }
impl Oven {
    pub fn open(config: Config) -> Result<Self, ()> { todo!() }
    pub fn fire(&self, hours: u32) -> &Self { self }
}
--- README.md
TEXT"#;
    let caught = [
        "Oven::open(config)?.fire(1).cool_down();",
        "let oven = Oven::open(config).unwrap();\noven.fire(1, 2);",
        "let config = Config { glaze: 1 };",
        "Oven::shut(config);",
    ];
    let clean = [
        "Oven::open(Config { heat: 1, ..other })?.fire(1).config.heat;",
        "Oven::open(config).map_err(drop);",
        "Oven::fire(&oven, 1);",
        "let other: Other = Oven::open(config)?.into();",
    ];
    sort_code(files, ("rust", "# use kiln::{Config, Oven};"), "`", &caught, &clean);
}

#[test]
fn the_keys_of_an_options_object_are_held_to_its_type() {
    let files = r#"
--- package.json
{"name": "kiln", "exports": {".": {"types": "./dist/index.d.ts"}}}
--- src/index.ts
import type { Base } from 'sensors';
export interface Options { heat?: number; vent?: { width: number }; timer?: Timer; marks?: Record<string, string> }
export interface Timer { hours: number }
export interface Wide extends Base { heat?: number }
export class Oven {
  constructor(options: Partial<Options>) {}
  fire({ soak, ramp }: { soak?: number, ramp?: number }) {}
}
export function wide(options: Wide) {}
--- README.md
TEXT"#;
    let caught = [
        "new Oven({ warmth: 1 })",
        "new Oven({ timer: { minutes: 1 } })",
        "new Oven({}).fire({ heat: 1 })",
        "new Oven({}).unload()",
        "wide({}, true)",
    ];
    let clean = [
        "new Oven({ heat: 1, marks: { any: 'a' }, ... }).fire({ soak, ...rest })",
        "wide({ accuracy: 1 })",
        "new Oven({}).toString()",
    ];
    sort_code(files, ("js", "import { Oven, wide } from 'kiln';"), "`", &caught, &clean);
}
