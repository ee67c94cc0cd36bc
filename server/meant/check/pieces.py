"""Cut a passage into the pieces whose evidence is gathered, kept and cached as one."""

import re
from itertools import pairwise

LONGEST = 1200
_SENTENCE_GAP = re.compile(r"[.!?](?:(?<=[a-z]{4}.)|(?<=[\ufffc)].))[\"”’)]? (?=[A-Z\ufffc])")
_RUN = re.compile(rf"(?<!\S)\S.{{0,{LONGEST}}}(?!\S)")
"""Passes over a longer stretch with no space, which is not language."""


def pieces(text: str) -> list[tuple[int, str]]:
    """Offsets and texts. A long passage goes by sentence, so that an edit costs little."""
    return [(0, text)] if len(text) <= LONGEST else sentences(text)


def sentences(text: str) -> list[tuple[int, str]]:
    """Cuts only where no abbreviation could be, or else where a sentence has run on too long."""
    starts = [0, *(gap.end() for gap in _SENTENCE_GAP.finditer(text)), len(text) + 1]
    found = []
    for start, following in pairwise(starts):
        if following - start <= LONGEST:
            found.append((start, text[start : following - 1]))
        else:
            found += [(run.start(), run[0]) for run in _RUN.finditer(text, start, following - 1)]
    return found
