#!/usr/bin/env python3
"""Time a binary on real repositories that are laid side by side, as a multiple of ripgrep.

CHECKOUTS is as for corpus.py. The repositories are those of corpus/monorepo.txt.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus import CORPUS, checkout, rows

RUNS = 5
SAVES = 40
SIGNAL = "SIGNAL.md"
CONFLICT = "```entailer\nsignal\n~signal\n```\n"
NEW_TEXT = {".md": "\nSee `added_later()`.\n", ".py": "\ndef added_later(): pass\n"}


class Monorepo:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.root, self.cache = binary, folder / "tree", folder / "cache"
        self.random = random.Random(0)

    def git(self, *words: str) -> str:
        settings = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "gc.auto=0"]
        command = ["git", "-C", str(self.root), *settings, *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def fill(self, sources: list[Path], copies: int) -> None:
        for copy in range(copies):
            for source in sources:
                target = self.root / f"team{copy}" / source.name
                shutil.copytree(
                    source, target, symlinks=True, ignore=shutil.ignore_patterns(".git")
                )
        (self.root / SIGNAL).write_text("")
        for step in ("init", "add .", "commit -m start", "repack -ad"):
            self.git(*step.split())

    def some(self, count: int, *patterns: str) -> list[Path]:
        paths = (self.root / it for it in self.git("ls-files", "-z", *patterns).split("\0") if it)
        return self.random.choices([it for it in paths if not it.is_symlink()], k=count)

    @contextmanager
    def edited(self, path: Path, text: str | None = None) -> Iterator[None]:
        old = path.read_bytes() if path.exists() else None
        with path.open("a") as file:
            file.write(text or NEW_TEXT.get(path.suffix, "\n"))
        yield
        if old is None:
            path.unlink()
        else:
            path.write_bytes(old)

    def start(self, *words: str | Path) -> subprocess.Popen[bytes]:
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.cache)}
        return subprocess.Popen(words, cwd=self.root, env=environment, stdout=subprocess.PIPE)

    def run(self, *words: str | Path) -> tuple[float, int, bytes]:
        """Its seconds, its peak memory in kilobytes, and its output."""
        start, process = time.perf_counter(), self.start(*words)
        assert process.stdout
        output = process.stdout.read()
        memory = os.wait4(process.pid, 0)[2].ru_maxrss
        return time.perf_counter() - start, memory, output

    def check(self, *words: str) -> tuple[float, int]:
        """A run counts only if it finds a conflict that the run before could not have stored."""
        with self.edited(self.root / SIGNAL, f"{self.random.random()}\n\n{CONFLICT}"):
            seconds, memory, output = self.run(self.binary, *words, "--json")
        if all(it["location"]["uri"] != SIGNAL for it in json.loads(output)["findings"]):
            raise SystemExit(f"{' '.join(words)} missed the planted conflict")
        return seconds, memory

    def cold(self, *words: str) -> tuple[float, int]:
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.check("repo", *words)

    def after_an_edit(self, pattern: str, *words: str) -> tuple[float, int]:
        with self.edited(self.some(1, pattern)[0]):
            return self.check(*words)

    def race(self, name: str, ours: Callable[[], tuple[float, int]], runs: int) -> None:
        search = ("rg", "--count", "--hidden", "--glob", "!.git", "no such words", ".")
        laps = [(*ours(), self.run(*search)[0]) for _ in range(runs)]
        seconds, memory, theirs = map(statistics.median, zip(*laps, strict=True))
        print(f"{name}: {seconds:.2f} s, {seconds / theirs:.1f}x ripgrep, {memory / 1024:.0f} MB")

    def watch(self) -> None:
        """An edit is done once the conflict that is saved after it has been announced."""
        manifests = ("*/package.json", "*/Cargo.toml", "*/pyproject.toml")
        sources = self.some(SAVES, "*.py", "*.go", "*.rs", "*.ts")
        kinds = {
            "a page": self.some(SAVES, "*/*.md"),
            "a source file": sources,
            "a manifest": self.some(SAVES, *manifests),
            "a new source file": [it.with_stem("added_later") for it in sources],
            "a new file in a package": [it / "added.txt" for it in sorted(self.root.glob("t*/*"))],
        }
        with self.start(self.binary, "watch", "--json") as process:
            assert process.stdout
            revisions = map(json.loads, process.stdout)

            def delay(path: Path) -> float:
                with self.edited(path), self.edited(self.root / SIGNAL, CONFLICT):
                    start = time.perf_counter()
                    added = (it for revision in revisions for it in revision["added"])
                    finding = next(it for it in added if it["location"]["uri"] == SIGNAL)
                    seconds = time.perf_counter() - start
                next(it for it in revisions if finding["fingerprint"] in it["removed"])
                time.sleep(0.2)
                return 1000 * seconds

            next(revisions)
            for kind, paths in kinds.items():
                cuts = statistics.quantiles(map(delay, paths), n=20, method="inclusive")
                print(f"watch, {kind}: {cuts[9]:.0f} ms, {cuts[18]:.0f} ms at p95")
            process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, metavar="CHECKOUTS")
    parser.add_argument("binary", type=Path, metavar="BINARY")
    parser.add_argument("--copies", type=int, default=1, help="time one cold run on so many")
    arguments = parser.parse_args()
    commits = {name: commit for name, commit in rows(CORPUS / "repositories.tsv")}
    sources = [
        checkout(arguments.checkouts, name, commits[name], "https://github.com")
        for (name,) in rows(CORPUS / "monorepo.txt")
    ]
    with tempfile.TemporaryDirectory() as folder:
        tree = Monorepo(arguments.binary.resolve(), Path(folder))
        tree.fill(sources, arguments.copies)
        if arguments.copies > 1:
            tree.race("cold", tree.cold, 1)
            return
        tree.race("cold, without doc comments", lambda: tree.cold("--ignore", "doc-comment"), RUNS)
        tree.race("cold", tree.cold, RUNS)
        tree.race("a page changed", lambda: tree.after_an_edit("*/*.md", "repo"), 3 * RUNS)
        gate = ("pr", "--base", "HEAD", "--gate", "introduced")
        tree.race("pr for a source file", lambda: tree.after_an_edit("*.py", *gate), 3 * RUNS)
        tree.watch()


if __name__ == "__main__":
    main()
