//! Which words make a claim, and what a path or a name is measured against.

use crate::judge;

#[test]
fn a_relation_has_a_fixed_shape() {
    let files = "
--- steps.py
def wash_up(): rinse(); dry_off()
def rinse(): pass
def dry_off(): put_away()
def put_away(): pass
";
    let text = "
        S The `wash_up` function CALLS `rinse`.
        C `wash_up()` doesn’t call `rinse()`.
        SSC `wash_up` calls `rinse`, `dry_off`, and `put_away`.
        SC `wash_up` never calls `put_away` or `rinse`.
        SS `wash_up` calls `rinse` and `dry_off` calls `put_away`.
        SS `wash_up` calls `rinse` and `put_away` is left for later.
        C `wash_up` then calls the `put_away` helper.
        SS `wash_up` uses `put_away`.
        SS `wash_up` probably calls `put_away`.
        S The washer calls `put_away`.
        U `wash_up<T>` calls `rinse`.
        U `wash_up` calls `rm -rf`.
        C `soak_it` never calls `rinse`.
        S `wash_up` never calls `soak_it`.
        - Neither `rinse`, `Crate`, `a + b`, `--dry_off`, `wash_up(1)` nor `1.5` is a claim.";
    judge(files, text);
}

#[test]
fn a_path_is_missing_only_if_nothing_ends_with_it() {
    let files = "
--- .gitignore
/build
--- src/deep/leaf.py
--- src/data.json
";
    let text = "
        SSSS `src/deep/leaf.py`, `./src/data.json`, `src/deep/`, `src/deep/leaf.py:12`
        CCC `src/leaf.py`, `lib/deep/leaf.py`, `eaf.py`
        UUU `deep/leaf.py`, `leaf.py`, `src/deep/leaf`
        UUU `../outside.py`, `/etc/hosts`, `build/out.js`
        UUU `src/*.py`, `https://example.test/a.md`, `python src/gone.py`";
    judge(files, text);
}

#[test]
fn a_name_is_missing_only_if_no_source_has_it() {
    let files = r#"
--- a.py
# old_name went
def keep_going(step_limit):
    return "a#b" + "in_string" + step_limit.outer_field
--- b.ts
const url = "http://x"; const afterSlashes = 1; // goneNow
--- Tool.kt
class Tool { fun kotlinOnly() {} }
--- settings.toml
only_key = 1
--- history.txt
prose_only
"#;
    let text = "
        SS `keep_going`, `afterSlashes`
        CCCCC `old_name`, `goneNow`, `keep_go`, `Keep_Going`, `prose_only`
        UUUUU `step_limit`, `in_string`, `outer_field`, `kotlinOnly`, `only_key`
        U `kotlinOnly` calls `keep_going`.";
    judge(files, text);
}
