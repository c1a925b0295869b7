use crate::{findings, sort};

fn fenced(language: &str, samples: &[&str]) -> Vec<String> {
    samples.iter().map(|sample| format!("```{language}\n{sample}\n```")).collect()
}

fn sort_samples(files: &str, language: &str, caught: &[&str], clean: &[&str]) {
    let [caught, clean] = [caught, clean].map(|samples| fenced(language, samples));
    let [caught, clean] = [&caught, &clean].map(|it| Vec::from_iter(it.iter().map(String::as_str)));
    sort(files, "no source file has", &caught, &clean);
}

const PYTHON: &str = "--- README.md\n# Awl\n\nTEXT
--- src/awl/__init__.py\nfrom .tables import *
--- src/awl/tables.py\ndef open_table(): pass
--- src/awl/extras/csv.py\nimport os";

#[test]
fn a_python_sample_imports_what_the_package_has() {
    let caught = [
        "from awl import open_sheet",
        ">>> from awl.tables import open_table, close_table as shut",
        "from awl import (\n    open_table,  # the first\n    Ledger,\n)",
        "from awl.sheets import open_table",
    ];
    let clean = [
        "from awl import open_table as fetch_rows",
        "from awl.extras import csv",
        "from awl_redis import Broker",
        "from awl import MyTable",
        "from awl.yourtable import YourTable",
        "# This would suit a spreadsheet\nfrom awl import open_sheet",
        "# from awl import open_sheet",
        "# Before\nfrom awl import open_sheet",
    ];
    sort_samples(PYTHON, "python", &caught, &clean);
}

#[test]
fn a_javascript_sample_imports_what_the_package_has() {
    let files = "--- README.md\n# Awl\n\nTEXT\n--- package.json\n{ \"name\": \"@shop/awl\" }
--- src/index.ts\nexport * from './tables';\n--- src/tables.ts\nexport class Table {}";
    let caught = [
        "import { Sheet } from '@shop/awl';",
        "import awl, {\n  Table,\n  type Sheet as Page,\n} from \"@shop/awl\"",
        "const { Table, openSheet: open } = require('@shop/awl');",
    ];
    let clean = [
        "import Sheet from '@shop/awl';",
        "import { Table as Sheet } from '@shop/awl';",
        "const { Table: Sheet, ...others } = require('@shop/awl');",
        "const { rowCount } = require('@shop/awl').Table;",
        "import { Sheet } from '@shop/awl-excel';",
        "import { Sheet } from '@shop/awl/sheets';",
    ];
    sort_samples(files, "ts", &caught, &clean);
}

#[test]
fn a_rust_sample_uses_what_a_crate_of_the_workspace_has() {
    let files = "--- README.md\n# Awl\n\nTEXT\n--- crates/awl-core/Cargo.toml
[package]\nname = \"awl-core\"\n--- crates/awl-core/src/lib.rs
mod tables;\npub use tables::*;\n--- crates/awl-core/src/tables.rs\npub struct Table;";
    let caught = ["use awl_core::Sheet;", "# use awl_core::{\n    self,\n    tables::Sheet,\n};"];
    let clean = ["use awl_core::{Table as Sheet, TableBuilder};", "use awl_csv::Sheet;"];
    sort_samples(files, "rust,no_run", &caught, &clean);
}

#[test]
fn a_go_sample_uses_what_the_package_has() {
    let files = "--- README.md\n# Awl\n\nTEXT\n--- go.mod\nmodule example.com/awl/v2
--- awl.go\npackage awl\nfunc OpenTable() {}";
    let caught = ["import (\n\t\"example.com/awl/v2\"\n)\nfunc main() { awl.OpenSheet() }"];
    let clean = [
        "import \"example.com/awl/v2\"\nfunc main() { awl.OpenTable().Close() }",
        "import \"example.com/awl/v2\"\nfunc main() { awl := start(); awl.Close() }",
        "import \"example.com/awl\"\nfunc main() { awl.OpenSheet() }",
        "import \"example.com/awl/v2/excel\"\nfunc main() { excel.OpenSheet() }",
    ];
    sort_samples(files, "go", &caught, &clean);
}

#[test]
fn a_sample_of_another_time_is_left_alone() {
    let sample = "```python\nfrom awl import open_sheet\n```";
    let [caught, clean @ ..] =
        ["## Examples", "## Upgrading", "## Planned", "In older releases:", "### With v1"]
            .map(|opening| format!("{opening}\n\n{sample}"));
    sort(PYTHON, "no source file has `open_sheet`", &[&caught], &clean.each_ref().map(|it| &**it));
}

#[test]
fn a_package_that_passes_on_the_names_of_another_may_have_any() {
    let files = PYTHON.replace("TEXT", "```python\nfrom awl import open_tables\n```");
    let found = findings(&files);
    assert!(
        matches!(&found[..], [only] if only.ends_with("(did you mean `open_table`?)")),
        "{found:?}"
    );
    for head in ["from sheets import *", "def __getattr__(name): return load(name)"] {
        assert_eq!(findings(&files.replace("from .tables import *", head)), [""; 0]);
    }
}

#[test]
fn a_page_may_show_what_it_says_is_gone() {
    let [plain, told] = ["A ledger keeps sums.", "From 2.0 on, `Ledger` is not needed anymore."]
        .map(|text| format!("{text}\n\nIt is made so.\n\n```python\nfrom awl import Ledger\n```"));
    sort(PYTHON, "no source file has", &[&plain], &[&told]);
}

#[test]
fn a_name_may_have_a_dollar_sign() {
    let files = "--- README.md\nTEXT\n--- package.json\n{\"name\": \"awl\"}\n\
                 --- index.js\nexport const $ = 1, $sync = 2;";
    sort_samples(
        files,
        "js",
        &["import { $async } from 'awl';"],
        &["import { $, $sync } from 'awl';"],
    );
}
