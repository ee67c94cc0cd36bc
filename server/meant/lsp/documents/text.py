"""A document's text, and the only conversion between our offsets and the protocol's positions."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from lsprotocol import types
from numpy.typing import NDArray

# Not str.splitlines, which also breaks at form feeds and U+2028 where no editor does.
_LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True, slots=True)
class SourceEdit:
    """What lay at `start:old_end` now lies at `start:new_end`."""

    start: int
    old_end: int
    new_end: int

    @property
    def growth(self) -> int:
        return self.new_end - self.old_end

    @property
    def is_one_key(self) -> bool:
        return max(self.old_end, self.new_end) - self.start <= 1

    def then(self, later: "SourceEdit") -> "SourceEdit":
        """The one edit that covers both."""
        end_between = max(self.new_end, later.old_end)
        return SourceEdit(
            min(self.start, later.start), end_between - self.growth, end_between + later.growth
        )


@dataclass(frozen=True, slots=True, eq=False)
class Text:
    source: str
    encoding: str
    """What a position's `character` counts."""
    _line_starts: NDArray[np.int64]

    @classmethod
    def of(cls, source: str, encoding: str) -> Self:
        ends = map(re.Match.end, _LINE_END.finditer(source))
        return cls(source, encoding, np.array([0, *ends], np.int64))

    def replace(self, start: int, end: int, new: str) -> "Text":
        source = self.source[:start] + new + self.source[end:]
        starts, growth = self._line_starts, len(new) - (end - start)
        # An edit can join a CR to an LF or part them, so its neighbours are scanned too.
        first = max(start - 1, 0)
        last = end + growth
        scanned = (match.end() for match in _LINE_END.finditer(source, first, last + 1))
        inside = np.array([offset for offset in scanned if offset <= last], np.int64)
        before, after = starts.searchsorted([first, end], "right")
        parts = starts[:before], inside, starts[after:] + growth
        return Text(source, self.encoding, np.concatenate(parts))

    def offset(self, position: types.Position) -> int:
        """Past the end of a line is its end; inside a character is its start."""
        if position.line >= len(self._line_starts):
            return len(self.source)
        start = int(self._line_starts[position.line])
        # No character is narrower than one unit, so the position lies within this much.
        head = self.source[start : start + position.character]
        if line_end := _LINE_END.search(head):
            head = head[: line_end.start()]
        if self._width(head) <= position.character:
            return start + len(head)
        counts = range(1, len(head) + 1)
        return start + bisect_right(counts, position.character, key=lambda n: self._width(head[:n]))

    def positions(self, offsets: Iterable[int]) -> dict[int, tuple[int, int]]:
        """The line and character of each offset, in one pass however long the lines are."""
        found = {}
        measured = character = 0
        in_order = sorted(offsets)
        lines = self._line_starts.searchsorted(in_order, "right") - 1
        starts = self._line_starts[lines].tolist()
        for offset, line, start in zip(in_order, lines.tolist(), starts, strict=True):
            if start > measured:
                measured, character = start, 0
            character += self._width(self.source[measured:offset])
            measured = offset
            found[offset] = line, character
        return found

    def ranges(self, spans: list[tuple[int, int]]) -> list[types.Range]:
        at = self.positions(offset for span in spans for offset in span)
        return [
            types.Range(types.Position(*at[start]), types.Position(*at[end]))
            for start, end in spans
        ]

    def range(self, start: int, end: int) -> types.Range:
        return self.ranges([(start, end)])[0]

    def _width(self, text: str) -> int:
        if text.isascii():
            return len(text)
        codec, unit = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // unit
