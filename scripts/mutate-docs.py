#!/usr/bin/env python3
"""Make true statements in real docs false, one at a time, and count how many Entailer catches.

Candidates are found by pattern and kept if a file other than a document bears them out, so the
choice owes nothing to what Entailer can read. A change is caught if a new finding that fails the run
cites its page. The checkouts are copied, and stay as they are.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

NOT_CURRENT = re.compile(
    r"change|histor|releas|blog|migrat|upgrad|rfc|proposal|plan|archive|test|example|fixture|vendor"
    r"|(^|[/._])(?!(en|md|go|js|ts|ci|ui)[/.])[a-z]{2}([-_][a-z]{2})?[/.]|(^|/)(v|version-)\d",
    re.IGNORECASE,
)
CODE = {".rs", ".py", ".go", ".ts", ".tsx", ".js", ".mjs"}
MANIFESTS = {"Cargo.toml", "pyproject.toml", "package.json", "go.mod", "Makefile", "justfile"}
NEAR = 300
WORDS = ["window", "batch", "cursor", "quota", "bucket"]


@dataclass(frozen=True)
class Change:
    page: Path
    line: int
    old: str
    new: str
    # A rename leaves the whole page behind; a value is wrong in one place.
    everywhere: bool


@dataclass(frozen=True)
class Checkout:
    root: Path
    pages: list[Path]
    sources: list[str]
    manifests: str

    @staticmethod
    def read(root: Path) -> "Checkout":
        paths = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
        paths = [path for path in paths if not NOT_CURRENT.search(str(path.relative_to(root)))]
        return Checkout(
            root,
            [path for path in paths if path.suffix in {".md", ".mdx"}],
            [text_of(path) for path in paths if path.suffix in CODE],
            "\n".join(text_of(path) for path in paths if path.name in MANIFESTS),
        )

    def code_has(self, pattern: str, word: str) -> bool:
        """Looks only at the lines around `word`, which every match holds."""
        for text in self.sources:
            at = text.find(word)
            while at >= 0:
                if re.search(pattern, text[max(0, at - NEAR) : at + NEAR]):
                    return True
                at = text.find(word, at + 1)
        return False


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def renamed(name: str, chance: random.Random) -> str:
    """With another last word, in the same casing."""
    last = list(re.finditer(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))[-1]
    word = chance.choice(WORDS)
    word = word.upper() if last[0].isupper() else word.title() if last[0].istitle() else word
    return name[: last.start()] + word + name[last.end() :]


def spellings(name: str) -> str:
    return "[-_]?".join(re.findall(r"[A-Z]?[a-z0-9]+|[A-Z0-9]+", name))


def default(line: str, tree: Checkout, _: random.Random) -> tuple[str, str] | None:
    name = re.search(r"--([a-z][\w-]+)|`([A-Za-z][\w.-]+)`", line)
    value = re.search(r"[Dd]efault(?:s to| is|s?:)?[ *`(]+(\d\d+)\b(?![.,]\d)", line)
    if not name or not value:
        return None
    key = spellings((name[1] or name[2]).split(".")[-1])
    near = rf"{key}\b(?:.*\n){{0,2}}.*\b{value[1]}\b|\b{value[1]}\b.*\n?.*{key}\b"
    changed = value[0].replace(value[1], str(int(value[1]) + 7))
    return (value[0], changed) if tree.code_has(f"(?i){near}", value[1]) else None


def flag(line: str, tree: Checkout, chance: random.Random) -> tuple[str, str] | None:
    found = re.search(r"--([a-z]+(?:-[a-z]+)+)", line)
    declared = found and (
        tree.code_has(rf"""["'](?:--)?{found[1]}["' ]""", found[1])
        or tree.code_has(rf"\b{found[1].replace('-', '_')}: ", found[1].replace("-", "_"))
    )
    return (found[0], renamed(found[0], chance)) if found and declared else None


def variable(line: str, tree: Checkout, chance: random.Random) -> tuple[str, str] | None:
    found = re.search(r"\b[A-Z]{2,}(?:_[A-Z]+)+\b", line)
    read = found and tree.code_has(rf"(?i:env)\w*\W{{1,4}}(?:get\W+|var\W+)?{found[0]}\b", found[0])
    return (found[0], renamed(found[0], chance)) if found and read else None


def path(line: str, tree: Checkout, chance: random.Random) -> tuple[str, str] | None:
    found = re.search(r"`((?:[\w.-]+/)+[A-Za-z][\w-]*)(\.\w+)`", line)
    if not found or not (tree.root / (found[1] + found[2])).is_file():
        return None
    return found[1] + found[2], renamed(found[1], chance) + found[2]


def symbol(line: str, tree: Checkout, chance: random.Random) -> tuple[str, str] | None:
    found = re.search(r"`(?:[\w.:]+[.:])?([a-z]+_[a-z_]+|[A-Za-z][a-z]+[A-Z]\w+)(?:\(\))?`", line)
    defined = found and tree.code_has(
        rf"\b(?:def|fn|func|function|class|struct) {found[1]}\b", found[1]
    )
    return (found[1], renamed(found[1], chance)) if found and defined else None


def command(line: str, tree: Checkout, chance: random.Random) -> tuple[str, str] | None:
    found = re.search(r"(?:^|`)((?:make|just|(?:npm|pnpm|yarn) run) ([a-z][\w:-]*))", line)
    defined = found and re.search(rf'(?m)^\s*"?{found[2]}"?:', tree.manifests)
    return (found[1], renamed(found[1], chance)) if found and defined else None


def floor(line: str, tree: Checkout, _: random.Random) -> tuple[str, str] | None:
    found = re.search(r"(?:Python|Rust|Go|Node(?:\.js)?|MSRV)\D{1,12}((?:[13]\.)?(\d\d))\b", line)
    stated = found and re.search(
        rf'(?m)^\s*(?:requires-python|rust-version|go |"node")\D*{re.escape(found[1])}\b',
        tree.manifests,
    )
    return (found[0], f"{found[0][:-2]}{int(found[2]) - 2}") if found and stated else None


def licence(line: str, tree: Checkout, _: random.Random) -> tuple[str, str] | None:
    stated = re.search(r'license\W+(?:text\W+)?MIT"', tree.manifests)
    return ("MIT", "ISC") if stated and re.search(r"\bMIT\b", line) else None


Kind = Callable[[str, Checkout, random.Random], tuple[str, str] | None]
QUOTAS: dict[Kind, int] = {
    default: 12,
    flag: 7,
    variable: 7,
    path: 7,
    symbol: 6,
    command: 5,
    floor: 3,
    licence: 3,
}


def candidates(kind: Kind, tree: Checkout, chance: random.Random) -> Iterator[Change]:
    lines = [
        (page, number, line)
        for page in tree.pages
        for number, line in enumerate(text_of(page).split("\n"), 1)
    ]
    chance.shuffle(lines)
    seen = set()
    for page, number, line in lines:
        if (edit := kind(line, tree, chance)) and edit[0] not in seen:
            seen.add(edit[0])
            yield Change(page, number, *edit, everywhere=kind not in (default, floor, licence))


def sample(kind: Kind, trees: list[Checkout], seed: int) -> list[tuple[Checkout, Change]]:
    """Takes one from each checkout in turn, so that no large one decides the result."""
    chance = random.Random(f"{seed} {kind.__name__}")
    sources = [(tree, candidates(kind, tree, chance)) for tree in chance.sample(trees, len(trees))]
    chosen: list[tuple[Checkout, Change]] = []
    while sources and len(chosen) < QUOTAS[kind]:
        tree, source = sources.pop(0)
        if change := next(source, None):
            chosen.append((tree, change))
            sources.append((tree, source))
    return chosen


def failing(binary: Path, root: Path) -> dict[str, set[Path]]:
    """The files that each finding cites, by its fingerprint."""
    command = [str(binary), "repo", str(root), "--json", "--no-cache"]
    done = subprocess.run(command, capture_output=True, check=False)
    return {
        finding["fingerprint"]: {root / site["uri"] for site in finding["sites"]}
        for finding in json.loads(done.stdout)["findings"]
        if finding["gates"]
    }


def applied(change: Change, text: str) -> str:
    if change.everywhere:
        return re.sub(rf"(?<![\w-]){re.escape(change.old)}(?![\w-])", change.new, text)
    lines = text.split("\n")
    lines[change.line - 1] = lines[change.line - 1].replace(change.old, change.new)
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, help="a folder of checkouts")
    parser.add_argument("--binary", type=Path, default=Path("target/release/entailer"))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    binary = arguments.binary.resolve()
    made, caught = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "checkouts"
        shutil.copytree(arguments.checkouts, copy, True, shutil.ignore_patterns(".git"))
        trees = [Checkout.read(root) for root in sorted(copy.iterdir()) if root.is_dir()]
        known = {tree.root: failing(binary, tree.root) for tree in trees}
        for kind in QUOTAS:
            for tree, change in sample(kind, trees, arguments.seed):
                original = change.page.read_bytes()
                change.page.write_text(applied(change, text_of(change.page)), encoding="utf-8")
                found = failing(binary, tree.root)
                change.page.write_bytes(original)
                hit = any(change.page in found[key] for key in found.keys() - known[tree.root])
                made[kind.__name__] += 1
                caught[kind.__name__] += hit
                place = f"{change.page.relative_to(copy)}:{change.line}"
                print(f"{'caught' if hit else 'MISSED'} {place}: {change.old} -> {change.new}")
    print(", ".join(f"{kind} {caught[kind]}/{count}" for kind, count in made.items()))
    print(f"caught {caught.total()} of {made.total()}")


if __name__ == "__main__":
    main()
