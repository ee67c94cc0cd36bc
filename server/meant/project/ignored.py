"""Findings that a writer chose to ignore, one on each line: `notes.md: is larger [then] the rest`.

A finding is known by its words and their nearest neighbours, so it stays ignored when the text
moves or is wrapped anew, and the same word is still checked everywhere else.
"""

import re
from bisect import bisect_right

from meant.check.finding import Finding
from meant.project.decoding import plain
from meant.prose import Prose

_NEIGHBOURS = 2
_REACH = 80
_WORD = re.compile(r"\w+(?:['’]\w+)*")


def entry(finding: Finding, prose: Prose, file_name: str) -> str:
    """`file_name` is empty for a document that is in no project."""
    index = bisect_right(prose.passages, finding.start, key=lambda passage: passage.start)
    passage = prose.passages[max(index - 1, 0)]
    before = _WORD.findall(prose.source, max(passage.start, finding.start - _REACH), finding.start)
    after = _WORD.findall(prose.source, finding.end, min(passage.end, finding.end + _REACH))
    place = [f"{file_name}:"] if file_name else []
    words = [*before[-_NEIGHBOURS:], f"[{finding.words}]", *after[:_NEIGHBOURS]]
    return _tidy(" ".join(place + words))


def parse(text: str) -> frozenset[str]:
    return frozenset(map(_tidy, text.splitlines())) - {""}


def without(entry: str, line: str) -> str:
    return "" if _tidy(line) == entry else line


def _tidy(line: str) -> str:
    return " ".join(plain(line).split())
