#!/usr/bin/env python3
"""Write the English reader's thesaurus, from WordNet 3.0.

    apt-get install wordnet-base wamerican-small
    scripts/thesaurus.py > adapters/english/src/words/thesaurus.tsv

A row has a word, its uses as a noun, a verb and an adjective, `p` if it names people, and then its
synonyms, its broader words and its opposites. Only a word's commonest senses count, since the rare
ones join almost anything to anything.
"""

from __future__ import annotations

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj"}
COMMON_SENSES = {"n": 2, "v": 3, "a": 2}
# A part of speech with a smaller share of a word's uses gives it no relations.
LEAST_SHARE = 0.1
PERSON_FILE = 18
SPELLING = re.compile(r"[a-z]{2,}(_(up|out|off|over|down|back))?")

Key = tuple[str, str]


@dataclass
class Synset:
    lexical_file: int
    words: list[str]
    # The symbol, the synset, and the numbers of the two words, which are 0 for whole synsets.
    pointers: list[tuple[str, Key, int, int]]


def rows(path: Path) -> Iterator[list[str]]:
    lines = path.read_text().splitlines()
    return (line.split(" | ")[0].split() for line in lines if not line.startswith(" "))


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[Key, Synset] = {}
        self.senses: dict[Key, list[Key]] = {}
        self.uses: Counter[Key] = Counter()
        self.attested: dict[Key, int] = {}
        for part, name in PARTS.items():
            for row in rows(folder / f"data.{name}"):
                self.synsets[part, row[0]] = synset(row)
            for row in rows(folder / f"index.{name}"):
                senses = [(part, offset) for offset in row[-int(row[2]) :]]
                self.attested[row[0], part] = int(row[-int(row[2]) - 1])
                # The index is in lower case, and so lists proper names too.
                self.senses[row[0], part] = [s for s in senses if row[0] in self.synsets[s].words]
        for key, _, count in rows(folder / "cntlist.rev"):
            word, kind = key.split("%")
            self.uses[word, "nvara"[int(kind[0]) - 1]] += int(count)

    def weight(self, word: str, part: str) -> int:
        return self.uses[word, part] + 1 if self.senses.get((word, part)) else 0

    def common(self, word: str, more: int = 0) -> list[Key]:
        total = sum(self.weight(word, part) for part in PARTS)
        parts = [part for part in PARTS if self.weight(word, part) >= max(1, LEAST_SHARE * total)]
        usual = [(part, COMMON_SENSES[part]) for part in parts]
        counts = {p: max(min(self.attested[word, p], n + more), n) for p, n in usual}
        return [s for p in parts for s in self.senses[word, p][: counts[p]]]

    def is_person(self, word: str) -> bool:
        nouns = self.senses.get((word, "n"), [])
        senses = nouns if word.endswith(("er", "or", "ist", "ent", "ant")) else nouns[:1]
        return any(self.synsets[s].lexical_file == PERSON_FILE for s in senses)

    def pointed(self, word: str, senses: list[Key], wanted: str) -> Iterator[tuple[str, Key]]:
        for sense in senses:
            own = self.synsets[sense]
            for symbol, target, source, number in own.pointers:
                if symbol == wanted and target in self.synsets:
                    words = self.synsets[target].words
                    if source == 0:
                        yield from ((other, target) for other in words)
                    elif own.words[source - 1] == word:
                        yield words[number - 1], target

    def relations(self, word: str) -> list[set[str]]:
        senses = self.common(word)
        every = [s for part in PARTS for s in self.senses.get((word, part), [])]
        synonyms = {w for s in senses for w in self.synsets[s].words if s in self.common(w, 1)}
        # An editor is no act of editing.
        synonyms |= {
            other
            for other, _ in self.pointed(word, every, "+")
            if other[:3] == word[:3] and not self.is_person(word) and not self.is_person(other)
        }
        broader = {w for w, s in self.pointed(word, senses, "@") if s in self.common(w)}
        return [synonyms, broader - synonyms, {w for w, _ in self.pointed(word, senses, "!")}]


def synset(row: list[str]) -> Synset:
    end = 4 + 2 * int(row[3], 16)
    words = [re.sub(r"\(\w+\)$", "", word) for word in row[4:end:2]]
    fields = [row[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(row[end]), 4)]
    pointers = [
        (symbol, (part.replace("s", "a"), offset), int(ends, 16) >> 8, int(ends, 16) & 0xFF)
        for symbol, offset, part, ends in fields
    ]
    return Synset(int(row[1]), words, pointers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument(
        "--words", type=Path, default=Path("/usr/share/dict/american-english-small")
    )
    arguments = parser.parse_args()
    wordnet, everyday = WordNet(arguments.wordnet), set(arguments.words.read_text().split())
    kept = {
        word
        for (word, part), senses in wordnet.senses.items()
        if senses and SPELLING.fullmatch(word) and (part == "v" or "_" not in word)
        if word in everyday or wordnet.uses[word, part] or part == "v"
    }
    for word in sorted(kept):
        weights = [str(wordnet.weight(word, part)) for part in PARTS]
        related = [" ".join(sorted(words & kept - {word})) for words in wordnet.relations(word)]
        row = "\t".join([word, *weights, "p" if wordnet.is_person(word) else "", *related])
        print(row.replace("_", "-").rstrip("\t"))


if __name__ == "__main__":
    main()
