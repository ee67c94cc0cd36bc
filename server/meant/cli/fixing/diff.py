"""Edits to a text, applied or shown as a unified diff.

The edits are known, so the diff takes linear time, where difflib may take quadratic time.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

CONTEXT_LINES = 3


class Splice(NamedTuple):
    start: int
    end: int
    replacement: str


class _Change(NamedTuple):
    """Lines `first` up to `stop` become `new`."""

    first: int
    stop: int
    new: list[str]


def apply(text: str, edits: Sequence[Splice], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` after the edits, which are in order and do not overlap."""
    pieces = []
    for edit in edits:
        pieces += [text[start : edit.start], edit.replacement]
        start = edit.end
    return "".join([*pieces, text[start:end]])


def unified_diff(name: str, text: str, edits: Sequence[Splice]) -> Iterator[str]:
    """The lines of a patch, with their ends."""
    if not edits:
        return
    yield f"--- a/{name}\n"
    yield f"+++ b/{name}\n"
    old = _lines(text)
    growth = 0
    for hunk in _hunks(_changes(text, old, edits)):
        first = max(hunk[0].first - CONTEXT_LINES, 0)
        stop = min(hunk[-1].stop + CONTEXT_LINES, len(old))
        added = sum(len(change.new) - (change.stop - change.first) for change in hunk)
        yield f"@@ -{first + 1},{stop - first} +{first + 1 + growth},{stop - first + added} @@\n"
        growth += added
        for change in hunk:
            yield from _marked(" ", old[first : change.first])
            yield from _marked("-", old[change.first : change.stop])
            yield from _marked("+", change.new)
            first = change.stop
        yield from _marked(" ", old[first:stop])


def _lines(text: str) -> list[str]:
    """To `patch` and git, only a line feed ends a line."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _changes(text: str, lines: list[str], edits: Sequence[Splice]) -> list[_Change]:
    starts = [0, *accumulate(map(len, lines))]
    groups: list[tuple[int, list[Splice]]] = []
    stops: list[int] = []
    for edit in edits:
        first = bisect_right(starts, edit.start) - 1
        if not stops or first >= stops[-1]:
            groups.append((first, []))
            stops.append(0)
        groups[-1][1].append(edit)
        stops[-1] = min(bisect_right(starts, edit.end), len(lines))
    return [
        _Change(first, stop, _lines(apply(text, group, starts[first], starts[stop])))
        for (first, group), stop in zip(groups, stops, strict=True)
    ]


def _hunks(changes: list[_Change]) -> list[list[_Change]]:
    hunks = [[changes[0]]]
    for change in changes[1:]:
        if change.first - hunks[-1][-1].stop > 2 * CONTEXT_LINES:
            hunks.append([])
        hunks[-1].append(change)
    return hunks


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        if line.endswith("\n"):
            yield mark + line
        else:
            yield f"{mark}{line}\n"
            yield "\\ No newline at end of file\n"
