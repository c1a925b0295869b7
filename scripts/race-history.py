#!/usr/bin/env python3
"""Time `entailer history` beside a cold `entailer repo` on each of the same commits.

The commits are checked out in a temporary clone, and checking out is not timed. Exits with 1 if
the two disagree on any commit's verdict or on its number of findings.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Clock:
    wall: float = 0.0
    cpu: float = 0.0

    def run(self, *command: str | Path) -> Any:
        """The JSON that a command prints, or None if it prints none."""
        started, spent = time.perf_counter(), children_cpu()
        output = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
        self.wall += time.perf_counter() - started
        self.cpu += children_cpu() - spent
        return json.loads(output) if output else None


def children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def race(binary: Path, repository: Path, most: int) -> bool:
    warm, cold, agrees = Clock(), Clock(), True
    with tempfile.TemporaryDirectory() as clone:
        subprocess.run(["git", "clone", "-q", "--shared", repository, clone], check=True)
        history = warm.run(binary, "history", "--repo", clone, "-n", str(most), "--json")
        if history is None:
            return False
        for entry in history["commits"]:
            subprocess.run(["git", "-C", clone, "checkout", "-qf", entry["commit"]], check=True)
            report = cold.run(binary, "repo", clone, "--json", "--no-cache")
            expected = report and (report["verdict"], len(report["findings"]))
            found = entry["verdict"] and (entry["verdict"], entry["standing"])
            if found != expected:
                print(f"{entry['commit']}: history has {found}, a cold run {expected}")
                agrees = False
    print(
        f"{repository.resolve().name}: {len(history['commits'])} commits in {warm.wall:.2f} s, "
        f"{warm.wall / cold.wall:.3f}x the cold runs ({cold.wall:.1f} s); "
        f"{warm.cpu / cold.cpu:.3f}x by CPU time"
    )
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path, metavar="REPOSITORY")
    parser.add_argument("--binary", type=Path, default=Path("target/release/entailer"))
    parser.add_argument("--commits", type=int, default=500, help="the newest (default: 500)")
    arguments = parser.parse_args()
    binary = arguments.binary.resolve()
    try:
        results = [race(binary, path, arguments.commits) for path in arguments.repositories]
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
