"""Changes to a text, applied or shown as a unified diff.

The changes are known, so the diff takes linear time, where difflib may take quadratic time.
"""

import os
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


def apply(text: str, splices: Sequence[Splice], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` after the splices, which are in order and do not overlap."""
    pieces = []
    for splice in splices:
        pieces += [text[start : splice.start], splice.replacement]
        start = splice.end
    return "".join([*pieces, text[start:end]])


def file_header(name: str, *, from_top: bool) -> list[bytes]:
    """git takes the name to be from the current folder, unless its own header says otherwise."""
    old, new = (_quoted(os.fsencode(f"{side}/{name}")) for side in "ab")
    end = b"\t\n" if " " in name else b"\n"
    lines = [b"--- " + old + end, b"+++ " + new + end]
    return [b"diff --git %s %s\n" % (old, new), *lines] if from_top else lines


def hunks(text: str, splices: Sequence[Splice]) -> Iterator[str]:
    """The lines of a patch that follow a file's header, with their ends."""
    old = _lines(text)
    growth = 0
    for hunk in _grouped(_changes(text, old, splices)):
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


def _quoted(name: bytes) -> bytes:
    escaped = re.sub(rb'[\x00-\x1f"\\\x7f]', lambda byte: b"\\%03o" % ord(byte[0]), name)
    return name if escaped == name else b'"%s"' % escaped


def _lines(text: str) -> list[str]:
    """To `patch` and git, only a line feed ends a line."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _changes(text: str, lines: list[str], splices: Sequence[Splice]) -> list[_Change]:
    starts = [0, *accumulate(map(len, lines))]
    groups: list[tuple[int, list[Splice]]] = []
    stops: list[int] = []
    for splice in splices:
        first = bisect_right(starts, splice.start) - 1
        if not stops or first >= stops[-1]:
            groups.append((first, []))
            stops.append(0)
        groups[-1][1].append(splice)
        stops[-1] = min(bisect_right(starts, splice.end), len(lines))
    return [
        _Change(first, stop, _lines(apply(text, group, starts[first], starts[stop])))
        for (first, group), stop in zip(groups, stops, strict=True)
    ]


def _grouped(changes: list[_Change]) -> list[list[_Change]]:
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
