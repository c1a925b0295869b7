#!/usr/bin/env python3
"""Measure a binary on the judged corpus: its precision by check, and what it adds and loses.

CHECKOUTS has a folder OWNER+NAME for each repository of the corpus; one that is missing is
fetched. AFTER and --before are each a binary, or a run that was saved with --save. Only findings
that gate count. Exits with 1 if one of AFTER's is not judged, and with 2 if a run cannot be made.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

CORPUS = Path(__file__).resolve().parent.parent / "corpus"
VERDICTS = ("true", "false", "unjudged")
SECONDS = 120

# By repository and PATH:LINE.
Judgements = dict[tuple[str, str], str]


class RunError(Exception):
    """A run that could not be made or loaded."""


@dataclass(frozen=True, order=True)
class Finding:
    repository: str
    sites: tuple[str, ...]
    check: str
    fingerprint: str
    why: str

    def verdict(self, judgements: Judgements) -> str:
        judged = (judgements.get((self.repository, site)) for site in self.sites)
        return next(filter(None, judged), "unjudged")


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def checkout(checkouts: Path, repository: str, commit: str, host: str) -> Path:
    folder = checkouts / repository.replace("/", "+")
    if not folder.exists():
        subprocess.run(["git", "init", "-q", folder], check=True)
        for step in (
            ["fetch", "-q", f"{host}/{repository}", commit],
            ["checkout", "-q", commit],
        ):
            subprocess.run(["git", "-C", folder, *step], check=True)
    head = subprocess.check_output(["git", "-C", folder, "rev-parse", "HEAD"], text=True).strip()
    if head != commit:
        raise RunError(f"{folder} is at {head}, and was judged at {commit}")
    return folder


def check(binary: Path, repository: str, folder: Path) -> list[Finding]:
    command = [str(binary.resolve()), "repo", str(folder), "--json", "--no-cache"]
    done = subprocess.run(command, capture_output=True, timeout=SECONDS, check=False)
    if not done.stdout:
        raise RunError(f"{repository}: no report: {done.stderr.decode(errors='replace').strip()}")
    return [
        Finding(
            repository,
            tuple(f"{site['uri']}:{site['line']}" for site in finding["sites"]),
            finding.get("check", finding["name"]),
            finding["fingerprint"],
            finding["why"],
        )
        for finding in json.loads(done.stdout)["findings"]
        if finding["gates"]
    ]


def run(source: Path, folders: dict[str, Path]) -> list[Finding]:
    if source.suffix == ".json":
        saved = json.loads(source.read_text(encoding="utf-8"))
        return [Finding(**{**row, "sites": tuple(row["sites"])}) for row in saved]
    return [it for name, folder in folders.items() for it in check(source, name, folder)]


def missing_from(others: list[Finding], findings: list[Finding]) -> list[Finding]:
    """By fingerprint, so that a change which would break a baseline shows too."""
    known = {(it.repository, it.fingerprint) for it in others}
    return [it for it in findings if (it.repository, it.fingerprint) not in known]


def show(sign: str, findings: list[Finding], judgements: Judgements) -> None:
    for it in sorted(findings):
        print(f"{sign} {it.verdict(judgements)} {it.check} {it.repository} {' '.join(it.sites)}")
        print(f"    {it.why}")


def summary(findings: list[Finding], judgements: Judgements) -> str:
    tally = Counter(it.verdict(judgements) for it in findings)
    return ", ".join(f"{tally[verdict]} {verdict}" for verdict in VERDICTS)


def print_precision(findings: list[Finding], judgements: Judgements) -> None:
    by_check: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_check[finding.check].append(finding)
    for name, some in [*sorted(by_check.items()), ("all", findings)]:
        true = sum(it.verdict(judgements) == "true" for it in some)
        print(f"{name}: {summary(some, judgements)} ({true / max(len(some), 1):.0%})")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, metavar="CHECKOUTS")
    parser.add_argument("after", type=Path, metavar="AFTER")
    parser.add_argument("--before", type=Path)
    parser.add_argument("--save", type=Path, metavar="RUN.json", help="keep the run of AFTER")
    parser.add_argument("--corpus", type=Path, default=CORPUS, help="holds the two lists")
    parser.add_argument("--host", default="https://github.com", help="where to fetch from")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    try:
        judged = rows(arguments.corpus / "judgements.tsv")
        judgements = {(repository, place): verdict for repository, place, verdict in judged}
        folders = {
            repository: checkout(arguments.checkouts, repository, commit, arguments.host)
            for repository, commit in rows(arguments.corpus / "repositories.tsv")
        }
        after = run(arguments.after, folders)
        before = run(arguments.before, folders) if arguments.before else None
        if arguments.save:
            arguments.save.write_text(json.dumps([asdict(it) for it in after]), encoding="utf-8")
    except (RunError, OSError, ValueError, TypeError, subprocess.SubprocessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    unjudged = [it for it in after if it.verdict(judgements) == "unjudged"]
    if before is None:
        show("?", unjudged, judgements)
    else:
        changes = {"+": missing_from(before, after), "-": missing_from(after, before)}
        for sign, findings in changes.items():
            show(sign, findings, judgements)
        print(f"added: {summary(changes['+'], judgements)}")
        print(f"lost: {summary(changes['-'], judgements)}")
    print_precision(after, judgements)
    return int(bool(unjudged))


if __name__ == "__main__":
    sys.exit(main())
