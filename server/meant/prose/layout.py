"""The text that a stretch of mask shows, and where each of its characters comes from."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from meant.prose.mask import COMMENT, MARKUP, OPAQUE, TAIL

PLACEHOLDER = "\ufffc"

INVISIBLE = f"{MARKUP}{COMMENT}\u00ad\u200b\u2060\ufeff"
_GAP = rf"[\s{INVISIBLE}]"
_ACCENT = "[\u0300-\u036f]"
# All that a reader does not see as it is written. A lone space is left out for speed.
_SPECIAL = re.compile(
    rf"(?P<gap>(?:[^\S ]|[{INVISIBLE}]| (?={_GAP}))[\s{INVISIBLE}{TAIL}]*)"
    rf"|(?P<opaque>{OPAQUE}+(?:(?:e?s|e?d|ing|th|st)\b)?)"  # With its ending: `list`s, $n$th.
    rf"|[\ufb00-\ufb06]{TAIL}*|[^\s{TAIL}](?:{TAIL}|{_ACCENT})+|{TAIL}+"
)
_ANY_SPECIAL = re.compile("[^ -~]|  ")


def _shown(special: re.Match[str]) -> str:
    if special.lastgroup == "gap":
        return " " if special[0].strip(INVISIBLE + TAIL) else ""
    if special.lastgroup == "opaque":
        return PLACEHOLDER
    written = special[0].replace(TAIL, "")
    is_ligature = "\ufb00" <= written[:1] <= "\ufb06"
    return unicodedata.normalize("NFKC" if is_ligature else "NFC", written)


class Piece(NamedTuple):
    """`text[first:stop]` comes from `mask[start:end]`, letter for letter if `is_verbatim`."""

    first: int
    stop: int
    start: int
    end: int
    is_verbatim: bool


@dataclass(frozen=True)
class Layout:
    """Offsets are relative, so a passage that an edit only moves keeps its layout."""

    mask: str
    text: str
    breaks_a_word: bool
    """Whether a line ends in a hyphen."""

    @classmethod
    def of(cls, mask: str) -> "Layout":
        text = _SPECIAL.sub(_shown, mask) if _ANY_SPECIAL.search(mask) else mask
        return cls(mask, text, f"-{TAIL}" in mask)

    @cached_property
    def _pieces(self) -> list[Piece]:
        """Built on demand: most passages have no finding, and never need their offsets."""
        pieces = []
        index = offset = 0

        def add(width: int, end: int, is_verbatim: bool) -> None:
            nonlocal index, offset
            if width:
                pieces.append(Piece(index, index + width, offset, end, is_verbatim))
            index, offset = index + width, end

        for special in _SPECIAL.finditer(self.mask):
            add(special.start() - offset, special.start(), True)
            add(len(_shown(special)), special.end(), False)
        add(len(self.mask) - offset, len(self.mask), True)
        return pieces

    def origin(self, index: int) -> tuple[int, int]:
        """The range of the mask behind `text[index]`."""
        piece = self._pieces[bisect_right(self._pieces, index, key=lambda p: p.first) - 1]
        if not piece.is_verbatim:
            return piece.start, piece.end
        start = piece.start + index - piece.first
        return start, start + 1

    def index_at(self, offset: int) -> int | None:
        """Where a cursor stands in the text; None inside markup or a placeholder."""
        number = bisect_left(self._pieces, offset, key=lambda p: p.end)
        if number == len(self._pieces) or offset < (piece := self._pieces[number]).start:
            return None
        if piece.is_verbatim:
            return piece.first + offset - piece.start
        if offset == piece.start:
            return piece.first
        if offset == piece.end or self.mask[offset - 1].isspace():
            return piece.stop
        return None
