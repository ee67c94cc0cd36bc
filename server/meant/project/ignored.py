"""Findings that a writer chose to ignore, one on each line: `notes.md: is larger [then] the rest`.

A finding is known by its words and their nearest neighbours, so it stays ignored when the text
moves or is wrapped anew, and the same word is still checked everywhere else.
"""

import re
from bisect import bisect_right
from functools import lru_cache

from meant.check.finding import Finding
from meant.project.decoding import plain
from meant.prose import Prose

_NEIGHBOURS = 2
_REACH = 80
_WORD = re.compile(r"\w+(?:['’]\w+)*")


def entry(finding: Finding, prose: Prose, file_name: str) -> str:
    """`file_name` is empty for a document that is in no project."""
    start, end = low, high = finding.start, finding.end
    index = bisect_right(prose.passages, start, key=lambda passage: passage.start)
    # A name in a program stands in no passage.
    if index and start <= (passage := prose.passages[index - 1]).end:
        low, high = max(passage.start, start - _REACH), min(passage.end, end + _REACH)
    before, after = _WORD.findall(prose.source, low, start), _WORD.findall(prose.source, end, high)
    place = [f"{file_name}:"] if file_name else []
    words = [*before[-_NEIGHBOURS:], f"[{finding.words}]", *after[:_NEIGHBOURS]]
    return _tidy(" ".join(place + words))


def holds(entries: frozenset[str], finding: Finding, prose: Prose, file_name: str) -> bool:
    """This runs on every key, so most findings are told by their words alone."""
    is_likely = _marked(_tidy(f"[{finding.words}]")) in _all_marked(entries)
    return is_likely and entry(finding, prose, file_name) in entries


def parse(text: str) -> frozenset[str]:
    return frozenset(map(_tidy, text.splitlines())) - {""}


def without(entry: str, line: str) -> str:
    return "" if _tidy(line) == entry else line


@lru_cache(maxsize=16)
def _all_marked(entries: frozenset[str]) -> frozenset[str]:
    return frozenset(map(_marked, entries))


def _marked(entry: str) -> str:
    return entry.rpartition("[")[2].rpartition("]")[0]


def _tidy(line: str) -> str:
    return " ".join(plain(line).split())
