//! reStructuredText, AsciiDoc, notebooks, and the roles of MyST and MkDocs.

use crate::support::{run, tree};
use crate::{findings, sort};

const KILN: &str = "
--- pyproject.toml
[project]
name = \"kiln\"
--- kiln/__init__.py
from .oven import Oven
--- kiln/oven.py
class Oven:
    def fire(self, heat): ...
def mix(): ...
--- kiln/cli.py
parser.add_argument('--soak-hours', default=4)
--- docs/conf.py
--- docs/guide.rst
.. _firing:

Guide
=====";

fn with(page: &str) -> String {
    format!("{KILN}\n--- {page}\nTEXT")
}

#[test]
fn rst_samples_stand_in_every_kind_of_block() {
    let caught = [
        ".. code-block:: python\n   :linenos:\n\n   kiln.Oven().cool()",
        "Run::\n\n  kiln.Oven().cool()",
        ">>> kiln.Oven().cool()",
        "- Then:\n\n  .. note::\n\n     >>> kiln.Oven().cool()",
    ];
    let clean = [
        ".. code-block:: text\n\n   kiln.Oven().cool()",
        "..\n   >>> kiln.Oven().cool()",
        ".. versionchanged:: 2.0\n\n   >>> kiln.Oven().cool()",
    ];
    sort(&with("docs/a.rst"), "`Oven` has no member `cool`", &caught, &clean);
}

#[test]
fn rst_defaults_stand_in_every_kind_of_table_and_list() {
    let layouts = [
        "+------------------+---------+\n| Option           | Default |\n+==================+=========+\n| ``--soak-hours`` | N       |\n+------------------+---------+",
        "================ =======\nOption           Default\n================ =======\n``--soak-hours`` N\n================ =======",
        ".. list-table::\n   :header-rows: 1\n\n   * - Option\n     - Default\n   * - ``--soak-hours``\n     - N",
        ".. csv-table::\n   :header: \"Option\", \"Default\"\n\n   \"``--soak-hours``\", N",
        "--soak-hours=H  How long. Default: N.",
        "``--soak-hours``\n   How long. Defaults to\n   N.",
        ".. option:: --soak-hours <hours>\n\n   :default: N",
    ];
    for layout in layouts {
        sort(
            &with("docs/a.rst"),
            "default",
            &[&layout.replace('N', "9")],
            &[&layout.replace('N', "4")],
        );
    }
}

#[test]
fn roles_and_directives_are_resolved_in_the_current_module() {
    let caught = [
        "See :meth:`kiln.Oven.cool`.",
        ".. currentmodule:: kiln\n\nSee :meth:`it <Oven.cool>`.",
        ".. autofunction:: kiln.mix",
        ".. module:: kiln\n.. autoclass:: Oven\n   :members: fire, mix",
    ];
    let clean = [
        ".. currentmodule:: kiln\n\nSee :meth:`~Oven.fire`, :func:`kiln.oven.mix` and :class:`OrderedDict`.",
        "See :meth:`pathlib.Path.cool`.",
        ".. deprecated:: 2.0\n   See :meth:`kiln.Oven.cool`.",
    ];
    sort(&with("docs/a.rst"), "`", &caught, &clean);
    let caught = [
        "::: kiln.oven.Kiln",
        "See {meth}`it <kiln.Oven.cool>`.",
        "```{eval-rst}\n.. autofunction:: kiln.mix\n```",
    ];
    sort(
        &with("docs/a.md"),
        "has no member",
        &caught,
        &["::: kiln.oven.Oven", "```md\n::: kiln.oven.Kiln\n```"],
    );
}

#[test]
fn labels_pages_and_includes_must_be_there() {
    let files = with("docs/a.rst");
    let caught = [
        "See :doc:`gone`.",
        ".. toctree::\n   :maxdepth: 1\n\n   guide\n   Gone <gone>",
        ".. literalinclude:: ../kiln/gone.py",
        "See `it <gone.rst>`_.",
    ];
    let clean = [
        "See :doc:`/guide`, :ref:`firing` and :doc:`python:gone`.",
        ".. literalinclude:: ../kiln/oven.py",
        ".. include:: ../../../gone",
        ".. entailer-ignore dead-link: it is added later\n\nSee :doc:`gone`.",
    ];
    sort(&files, "gone", &caught, &clean);
    sort(&files, "no page has the label `cooling`", &["See :ref:`it <cooling>`."], &[]);
    sort(
        &files.replace("conf.py", "conf.py\nintersphinx_mapping = {}"),
        "",
        &[],
        &["See :ref:`cooling`."],
    );
    sort(
        &with("docs/a.md"),
        "gone",
        &["```python\n--8<-- \"kiln/gone.py\"\n```", "```{toctree}\ngone\n```"],
        &["--8<-- \"kiln/oven.py:part\""],
    );
}

#[test]
fn asciidoc() {
    let files = with("docs/a.adoc");
    let caught = [
        "[source,python]\n----\nkiln.Oven().gone()\n----",
        "* Then:\n+\n[source,python]\n----\nkiln.Oven().gone()\n----",
        ":code: ../kiln\n\ninclude::{code}/gone.py[]",
        "See xref:gone.adoc[it].",
        "See link:gone.adoc[it].",
        "See <<gone,it>>.",
    ];
    let clean = [
        "////\nSee <<gone>>.\n////",
        "include::{unset}/gone.py[]",
        "[[gone]]\n== Part\n\nSee <<gone>> and <<_part>>.",
        "// entailer-ignore dead-link: made later\nSee link:gone.adoc[it].",
    ];
    sort(&files, "gone", &caught, &clean);
    for layout in [
        "|===\n|Option |Default\n\n|`--soak-hours`\n|N\n|===",
        "`--soak-hours`:: How long. Default: N.",
    ] {
        sort(&files, "default", &[&layout.replace('N', "9")], &[&layout.replace('N', "4")]);
    }
}

#[test]
fn a_notebook_is_located_by_cell_and_line_and_its_outputs_say_nothing() {
    let notebook = r##"{"cells": [
 {"cell_type": "markdown", "source": [
    "# Firing\n",
    "\n",
    "See [the \"guide\"](gone.md)."]},
 {"cell_type": "code", "outputs": [{"text": ["kiln.Oven().vent()"]}], "source": [
    "%time 1\n",
    "import kiln\n",
    "kiln.Oven().fire(\"hot\", hours=2)"]}
]}"##;
    let found = findings(&with("docs/a.ipynb").replace("TEXT", notebook));
    assert!(
        matches!(&found[..], [link, call] if link.starts_with("docs/a.ipynb:5: docs/gone.md") && link.contains("(cell 1)")
            && call.starts_with("docs/a.ipynb:9") && call.contains("`hours` (cell 2)")),
        "{found:?}"
    );
}

#[test]
fn claim_blocks_stand_in_every_format() {
    let pages = [
        "a.rst\n.. code-block:: entailer\n\n   p\n\n.. entailer\n   not p",
        "a.adoc\n[source,entailer]\n----\np\n----\n\n////\nentailer\nnot p\n////",
        "a.ipynb\n{\"cells\": [{\"cell_type\": \"markdown\", \"source\": [\n\"```entailer\\n\",\n\"p\\n\",\n\"not p\\n\",\n\"```\"]}]}",
    ];
    for page in pages {
        assert_eq!(findings(&format!("--- {page}")).len(), 1, "{page}");
    }
}

#[test]
fn a_fix_lands_on_the_name() {
    let root = tree(&with("docs/a.rst").replace("TEXT", ".. automethod:: kiln.Oven.Fire"));
    run(root.path(), "--fix --unsafe-fixes");
    let page = std::fs::read_to_string(root.path().join("docs/a.rst")).unwrap();
    assert_eq!(page.trim(), ".. automethod:: kiln.Oven.fire");
}
