"""The words that a project's own files vouch for, found with no set-up.

The result depends on the saved files alone, never on what was cached, so the editor and the command
line agree.
"""

import math
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from meant.check.preferences import ProjectWords
from meant.project.index import store
from meant.project.index.choosing import choose
from meant.project.index.store import Index, Record

FILES_TO_RECUR = 3
MOST_WORDS = 400_000
"""Summed over the files. It bounds the memory and the cache."""


def gather(
    root: Path | None, exclude: tuple[str, ...] = (), cache: bool = True, deadline: float = math.inf
) -> ProjectWords:
    """Reads only the files that changed since they were cached, or raises TimeoutError."""
    if root is None or not (chosen := choose(root, exclude)).files:
        return ProjectWords()
    # This brings numpy, which loading a project need not wait for.
    from meant.project.index.words import Sieve

    sieve = Sieve()
    old = store.load(root, sieve.version) if cache else Index()
    records: dict[str, Record] = {}
    room = MOST_WORDS
    for file in chosen.files:
        record = old.records.get(file.name)
        if record is None or record.stamp != file.stamp:
            if time.monotonic() > deadline:
                raise TimeoutError
            record = Record(file.stamp, *sieve.read(root / file.name, file.sort))
        records[file.name] = record
        if (room := room - record.words.count(" ") - record.names.count(" ")) < 0:
            break
    new = Index(records, old.names, old.recurring)
    if _contents(new) != _contents(old):
        new = Index(records, *_sum_up(records.values()))
    if cache and new != old:
        store.save(root, sieve.version, new)
    in_paths = sieve.in_paths([root.name, *chosen.paths])
    return ProjectWords(frozenset(new.names.split()) | in_paths, frozenset(new.recurring.split()))


def _contents(index: Index) -> list[tuple[str, str]]:
    return [(record.words, record.names) for record in index.records.values()]


def _sum_up(records: Iterable[Record]) -> tuple[str, str]:
    names: set[str] = set()
    files_with: Counter[str] = Counter()
    for record in records:
        names.update(record.names.split())
        files_with.update(record.words.split())
    recurring = (word for word, count in files_with.items() if count >= FILES_TO_RECUR)
    return " ".join(names), " ".join(recurring)
