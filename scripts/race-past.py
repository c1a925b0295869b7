#!/usr/bin/env python3
"""Time a cold `entailer repo` beside the same run with --no-history, on each checkout."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

RUNS = 9


def seconds(*command: str | Path) -> float:
    start = time.perf_counter()
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1, 3):
        raise SystemExit(run.stderr or f"{command[0]} exited with {run.returncode}")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("checkouts", type=Path, nargs="+")
    arguments = parser.parse_args()
    for checkout in arguments.checkouts:
        command = (arguments.binary, "repo", checkout, "--no-cache")
        pairs = [(seconds(*command), seconds(*command, "--no-history")) for _ in range(RUNS)]
        with_history, without = map(statistics.median, zip(*pairs, strict=True))
        print(f"{checkout.name}: {with_history:.2f} s, {with_history / without:.2f} times as long")


if __name__ == "__main__":
    main()
