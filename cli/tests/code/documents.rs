//! Ordinary documents under `repo` and `watch`: only what is anchored in the tree is a finding.

use crate::support::watch::{Watch, save};
use crate::support::*;

const CODE: &str = "
--- src/kiln/__init__.py
--- src/kiln/firing.py
import time

MAX_CONE = 10

class KilnRun:
    def start_ramp(self): pass
    def hold_peak(self): pass

class GlazeBatch: pass

def load_shelves(): return stack_pots()
def stack_pots(): return check_cracks()
def check_cracks(): pass
def vent_kiln(): time.sleep(1)
--- src/kiln/report.py
from kiln.firing import load_shelves
def write_summary(): pass
--- web/src/cart.ts
export class CartStore { addItem() {} }
export function totalPrice() {}
--- core/src/lib.rs
pub struct Ledger;
impl Ledger { pub fn post_entry(&self) {} }
--- internal/queue/queue.go
package queue
type Worker struct{}
func NewWorker() *Worker { return nil }
";

fn findings(page: &str, text: &str) -> Vec<String> {
    let root = tree(&format!("--- {page}\n{text}\n{CODE}"));
    let (_, report) = report(root.path(), "repo .");
    let gating = report["findings"].as_array().unwrap().iter().filter(|it| it["gates"] == true);
    let words = gating.map(|it| format!("{} {}", it["why"], it["help"]).replace('"', ""));
    words.collect()
}

/// Each row has a page, its text, and what the one finding must say.
fn flags(rows: &[(&str, &str, &str)]) {
    let is_right = |found: &[String], said: &str| matches!(found, [one] if one.contains(said));
    let faults: Vec<_> =
        (rows.iter().map(|&(page, text, said)| (text, said, findings(page, text))))
            .filter(|(_, said, found)| !is_right(found, said))
            .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn passes(page: &str, texts: &[&str]) {
    let found = texts.iter().map(|text| (text, findings(page, text)));
    let faults: Vec<_> = found.filter(|(_, found)| !found.is_empty()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[rustfmt::skip]
fn a_name_that_is_put_in_a_file_must_exist() {
    flags(&[
        ("docs/a.md", "Heat is tracked by the `Pyrometer` class in `src/kiln/firing.py`.", "`Pyrometer`"),
        ("docs/a.md", "`src/kiln/firing.py` defines `KilnRun` and\n`cool_down()`.", "`cool_down()`"),
        ("docs/a.md", "Prices come from `applyCoupon` (`web/src/cart.ts`).", "`applyCoupon`"),
        ("docs/a.md", "See [`drain_all`](../core/src/lib.rs).", "`drain_all`"),
        ("docs/a.md", "Start at `src/kiln/firing.py::light_burner`.", "`light_burner`"),
        ("docs/a.md", "The limit is `TOP_HEAT` in `firing.py`.", "`TOP_HEAT`"),
        ("docs/a.md", "| File | Types |\n|--|--|\n| `internal/queue/queue.go` | `Worker`, `JobPool` |", "`JobPool`"),
        ("docs/a.md", "- `web/src/cart.ts`: sums up with `totalCost()`", "did you mean `totalPrice()`?"),
        ("docs/a.md", "`write_summary()` is defined in `src/kiln/firing.py`.", "is not defined in"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_member_of_a_type_or_a_module_of_the_tree_must_exist() {
    flags(&[
        ("docs/a.md", "Finish with `KilnRun.open_lid()`.", "`KilnRun.open_lid()`"),
        ("docs/a.md", "Begin with `KilnRun.begin_ramp()`.", "did you mean `KilnRun.start_ramp()`?"),
        ("docs/a.md", "Then `GlazeBatch.hold_peak()` waits.", "its type does not have"),
        ("docs/a.md", "Book it with `Ledger::reconcile`.", "`Ledger::reconcile`"),
        ("docs/a.md", "Get one from `queue.MakeWorker`.", "did you mean `queue.NewWorker`?"),
        ("docs/a.md", "Empty it with `CartStore.clear()`.", "`CartStore.clear()`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_name_is_anchored_by_a_lookalike_or_by_its_company() {
    flags(&[
        ("docs/a.md", "First call `load_shelfes()`.", "did you mean `load_shelves()`?"),
        ("README.md", "Call `fill_shelves()` before firing.", "did you mean `load_shelves()`?"),
        ("docs/a.md", "A `KilnRun` is paid for from the `CartStores`.", "did you mean `CartStore`?"),
        ("CONTRIBUTING.md", "A `KilnRun` takes a `GlazeBatch` from the `CartStore` to the `DryingRack`.", "`DryingRack`"),
        ("AGENTS.md", "Always report through `write_daily_summary()`.", "did you mean `write_summary()`?"),
        ("ARCHITECTURE.md", "A `KilnRun` reads its curve from the `ScheduleBook` class.", "`ScheduleBook`"),
        ("docs/api.md", "- `load_shelves()` fills it\n- `vent_kiln()` airs it\n- `sweep_floor()` tidies", "`sweep_floor()`"),
        ("docs/api.md", "## `KilnRun`\n## `GlazeBatch`\n## `ClayBody`", "`ClayBody`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_relation_between_things_of_the_tree_must_hold() {
    flags(&[
        ("docs/a.md", "At the end, `load_shelves` calls `vent_kiln`.", "does not call `vent_kiln`"),
        ("docs/a.md", "The `stack_pots()` function never calls\n`check_cracks()`.", "`stack_pots()` calls"),
        ("docs/a.md", "- `vent_kiln` calls `ring_bell` when done", "`ring_bell` is in no source file"),
        ("docs/a.md", "`unload_all` calls `vent_kiln`.", "`unload_all` is in no source file"),
        ("docs/a.md", "`GlazeBatch` extends `KilnRun`.", "does not inherit from"),
        ("docs/a.md", "`src/kiln/report.py` never imports `src/kiln/firing.py`.", "imports"),
        ("docs/a.md", "`src/kiln/firing.py` imports `src/kiln/report.py`.", "does not import"),
    ]);
}

#[test]
fn names_that_are_not_said_to_be_here_pass() {
    passes(
        "AGENTS.md",
        &[
            "Fill it with `load_shelves()`, and never with `pile_shelves()`.",
            "Give a step a verb, e.g. `warm_shelves()`.",
            "Add a `cool_down()` function in `src/kiln/firing.py`.",
            "`load_racks()` was removed from `src/kiln/firing.py`.",
            "The report should also have a `write_summaries()`.",
            "`load_shelve()` is not implemented.",
            "Other libraries know it as `load_shelve()`.",
            "We will move this to `load_trolley()`.",
            "`load_shelves()` waits with `asyncio.wait_for()`, `time.monotonic_ns()` or `setTimeout()`.",
            "`totalPrice()` is wrapped in Vue's `watchEffect()`.",
            "`load_shelves()` is patched with `mock_open()` from `unittest.mock`.",
            "Call `registerYourGlaze()` after `load_shelves()`.",
            "Use [`load_dotenv()`](https://example.test/dotenv) before `load_shelves()`.",
            "- [ ] `load_pallets()` in `src/kiln/firing.py`",
            "`load_extras()` runs last:\n\n```python\ndef load_extras(): pass\n```",
            "`KilnRun.__repr__()` and `Ledger::to_string` come with the language.",
            "Set `cone_limit` in the dashboard.",
            "Tools are in snake case: `load_shelves`, `write_summary_report`.",
            "`load_shelves()` waits for `fadeOut()`, which `fade.mjs` runs first.",
        ],
    );
    passes("docs/proposals/next.md", &["`cool_down()` is defined in `src/kiln/firing.py`."]);
    passes("docs/a.md", &["| Store | Works |\n|--|--|\n| `AddItem` | yes |"]);
    passes("docs/a.md", &["Keys come from `load_dotenv()`.", "Set `Worker.spec` in the chart."]);
    passes("docs/a.md", &["A `KilnRun` is enough. Non-goals: a `CartStores`."]);
    passes(
        "docs/a.md",
        &["Pass `daily_summary`, or `shelves_count`.", "## Removed\n\n- `load_shelve()`"],
    );
    passes("CHANGELOG.md", &["`load_shelf()` calls `vent_kiln`."]);
}

#[test]
fn a_page_about_other_code_passes() {
    let text = "`load_shelf()`, `KilnRun.warm_up()`, `parseTree()`, `NodeWalker` and `emitAll()`.";
    passes("docs/review.md", &[text]);
}

#[test]
fn a_relation_that_is_loose_or_conditional_passes() {
    passes(
        "docs/flow.md",
        &[
            "`load_shelves` calls `check_cracks`.",
            "If `load_shelves` calls `vent_kiln`, the pots crack.",
            "The caller of `load_shelves` calls `vent_kiln`.",
            "`vent_kiln` calls `time.sleep`.",
            "`vent_kiln` never calls `os.system`.",
            "`make` calls `gcc`.",
        ],
    );
}

#[test]
fn a_renamed_function_flags_the_page_that_names_it() {
    let root = tree(
        "--- README.md\nCall `load_config()` first.\n\n`start_up` calls `open_log`.
--- app.py\ndef load_config(): pass\ndef open_log(): pass\ndef start_up(): open_log()
--- other.py\n",
    );
    let mut watch = Watch::start(root.path());
    let mut after = |code: &str| {
        save(root.path(), "app.py", code);
        let revision = watch.next();
        let cold = report(root.path(), "repo .").1;
        assert_eq!(watch.findings, watch::by_fingerprint(&cold["findings"]).collect());
        (outline(&cold), revision)
    };
    let (found, revision) =
        after("def read_config(): pass\ndef open_log(): pass\ndef start_up(): open_log()\n");
    assert_eq!(found, ["dead-symbol README.md:1 app.py:1"]);
    assert_eq!(revision["added"][0]["fix"]["replacement"], "`read_config()`");

    let (found, _) = after("def load_config(): pass\ndef open_log(): pass\ndef start_up(): pass\n");
    assert_eq!(found, ["false-code-claim README.md:3 app.py:3"]);

    // What cannot be parsed may hold anything.
    let (found, _) = after("def load_config(): pass\ndef open_log(): pass\ndef start_up(:\n");
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_browsers_type_and_an_example_that_the_next_sentence_takes_up_are_not_the_trees() {
    let known = "`KilnRun`, `GlazeBatch`, `CartStore` and `load_shelves()` do the work.";
    let texts = [
        format!("{known} An `HTMLForm` object is accepted."),
        format!("{known} Each implements the `CartStoreV2` interface from `@shop/core`."),
        format!(
            "{known}\n\nFor instance: `KilnRunner`. That puts the `KilnRunner` class in the link."
        ),
    ];
    passes("AGENTS.md", &texts.each_ref().map(String::as_str));
}

#[test]
fn a_lone_unknown_name_is_not_the_trees_if_it_may_be_anothers() {
    let known =
        "`KilnRun`, `GlazeBatch`, `CartStore`, `load_shelves()` and `stack_pots()` do the work.";
    let in_a_manual = [
        "The cloud sends `ColdStart` first.",
        "The `stop_glazing` method runs last.",
        "Their names start with `hold_`.",
        "It does not provide a separate `vent_oven()` helper.",
    ];
    let with_known = |text| format!("{known}\n\n{text}");
    passes("docs/guide.md", &in_a_manual.map(with_known).each_ref().map(String::as_str));
    let for_agents = [
        "Ask with `AskUserQuestion`.",
        "[The add-on](https://example.com/x) brings a `GlazeMixer` class.",
        "Pick the folder by the suffix `ForGlazeBatch`.",
    ];
    passes("AGENTS.md", &for_agents.map(with_known).each_ref().map(String::as_str));
    flags(&[("AGENTS.md", &with_known("The add-on brings a `GlazeMixer` class."), "GlazeMixer")]);
}

#[test]
fn a_manual_and_a_design_name_much_that_is_not_declared_here() {
    let known =
        "`KilnRun`, `GlazeBatch`, `CartStore`, `load_shelves()` and `stack_pots()` do the work.";
    let in_a_manual = [
        "Then call `sweep_floor()`.",
        "The template has `ventKiln`.",
        "The kiln sends `GlazeBatchOk`.",
        "It ends with `kiln.firing.door.open_wide()`.",
        "Call `load_shelfes()`, etc.",
        "A user-defined `load_shelfes()` runs first.",
        "Call `load_shelfes()`.\n\n```js\nconst [pots, load_shelfes] = useKiln()\n```",
    ];
    let with_known = |text| format!("{known}\n\n{text}");
    passes("docs/guide.md", &in_a_manual.map(with_known).each_ref().map(String::as_str));
    passes("AGENTS.md", &[&with_known("The `mcp__kiln__load_shelves` function lists them.")]);

    let slip = with_known("Call `load_shelfes()`.");
    flags(&[("docs/guide.md", &slip, "did you mean `load_shelves()`?")]);
    passes("docs/design/shelves.md", &[&slip]);
    passes(".cursor/skills/ui/rules/menus.md", &[&with_known("It goes in a `MenuStore` class.")]);
    passes("docs/adr/0003-shelves.md", &[&slip]);
}

#[test]
fn what_a_readme_calls_the_projects_own_is_no_other_projects() {
    let page = |owner| {
        format!("# Kiln\n\n`KilnRun` fires.\n\n{owner}'s `load_shelfes` function fills it.")
    };
    flags(&[("README.md", &page("Kiln"), "did you mean `load_shelves")]);
    passes("README.md", &[&page("Potter")]);
}

#[test]
fn an_option_among_the_trees_own_may_be_one_that_a_dependency_takes() {
    let page = "- `taxRate`: a\n- `maxItems`: b\n- `onChange`: c\n- `keepDays`: d\n- `roundUp`: e
--- web/src/options.ts
export const open = ({ taxRate, maxItems, onChange, keepDays, ...rest }) => ledger(rest);";
    passes("docs/options.md", &[page]);
}

#[test]
fn a_type_of_a_dependency_may_show_only_in_the_name_of_its_option() {
    let page = |option: &str| {
        format!(
            "`NewWorker()` and the `RetryPolicy` type are in `internal/queue/retry.go`.
--- internal/queue/retry.go\npackage queue\nvar run = NewWorker(client.{option}(3))"
        )
    };
    flags(&[("AGENTS.md", &page("WithBackoff"), "`RetryPolicy`")]);
    passes("AGENTS.md", &[&page("WithRetryPolicy")]);
}

#[test]
fn a_like_name_is_no_sign_in_a_skill_or_by_a_stock_ending() {
    let calls = "It calls `load_shelves()`, `stack_pots()` and `check_crack()`.";
    flags(&[("docs/firing.md", calls, "check_crack")]);
    passes(".claude/skills/potter/SKILL.md", &[calls]);
    passes(
        "AGENTS.md",
        &[
            "`KilnRun` and `GlazeBatch` take `ServerOptions`.\n--- src/kiln/a.py\nclass VentOptions: pass",
        ],
    );
}

#[test]
fn a_line_of_a_file_is_no_symbol() {
    flags(&[("AGENTS.md", "See `src/kiln/firing.py#open_door`.", "open_door")]);
    passes("AGENTS.md", &["See `src/kiln/firing.py#L12` and `src/kiln/firing.py:L3-L9`."]);
}

#[test]
fn a_member_of_what_a_sample_imports_is_that_librarys() {
    let text = "It has `load_shelves()` and `stack_pots()`. Call `oven.check_crack()` first.";
    flags(&[("docs/firing.md", text, "check_crack")]);
    passes("docs/firing.md", &[&format!("{text}\n\n```python\nimport acme.oven as oven\n```")]);
}

#[test]
fn a_record_may_tell_of_a_call_that_is_gone() {
    let text = "`vent_kiln()` calls `check_cracks()`.";
    flags(&[("docs/firing.md", text, "vent_kiln")]);
    passes("docs/adr/firing.md", &[text]);
}

#[test]
fn the_start_of_several_names_and_a_name_of_whatever_was_just_named_need_not_be_here() {
    assert_eq!(findings("README.md", "Call `load_shelve()` first.").len(), 1);
    passes(
        "README.md",
        &["Call the `load_shelve()` functions.", "Clay keeps its `load_shelve()` private."],
    );
}

#[test]
fn the_design_of_a_part_a_list_of_deprecations_and_an_external_row_name_what_is_not_here() {
    let text = "It is done by `KilnRun.start_ramps()`.";
    flags(&[("docs/design.md", text, "start_ramps")]);
    passes("docs/errors/design.md", &[text]);
    passes("docs/deprecations.md", &[text]);
    let table = |home| {
        format!(
            "| Type | Home |\n|---|---|\n| `KilnRun` | a |\n| `GlazeBatch` | b |\n| `CartStore` | c |\n| `SlipMixer` | {home} |"
        )
    };
    flags(&[("ARCHITECTURE.md", &table("d"), "SlipMixer")]);
    passes("ARCHITECTURE.md", &[&table("External service")]);
}

#[test]
fn a_name_that_the_page_spells_in_two_ways_is_a_slip_wherever_it_stands() {
    let with_right = |text| format!("`stack_pots` piles them up.\n\n{text}");
    for text in [
        "It ends with stack_potts.",
        "```js\nkiln.stack_potts(3)\n```",
        "[stack_potts](#top)",
        "Set `a.b.stack_potts: 1`.",
    ] {
        flags(&[("docs/a.md", &with_right(text), "did you mean `stack_pots`?")]);
    }
    let clean = ["It was once stack_potts.", "```js\nconst stack_potts = 1\n```"];
    passes("docs/a.md", &clean.map(with_right).each_ref().map(String::as_str));
}
