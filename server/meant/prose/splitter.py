"""Reads a document block by block, and after an edit only the blocks that the edit touched."""

import re
import sys
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from meant.prose.block import Block

PARAGRAPHS = r"\n[ \t]*+\n"

# How far to look for the end of a construct that a block leaves open. See `Block.reach`.
FAR = sys.maxsize  # It hides what follows, as a fence does.
NEAR = 10_000  # If it stays open, as it does while one types it, it ends with its block.

_PROBE = "\n\nprobe\n"
_DOCUMENTS_REMEMBERED = 8


class _Split(NamedTuple):
    text: str
    settings: object
    blocks: list[Block]
    ends: list[int]
    horizons: list[int]  # How far each block, or one before it, had to be read to find its end.


class Splitter:
    """`read(text, *settings)` reads a block, which may end wherever a match of `cuts` does.

    `cuts` may look back to the start of its line, and ahead to the end of the next.
    """

    def __init__(self, read: Callable[..., Block], cuts: str) -> None:
        self._read = read
        self._cuts = re.compile(cuts)
        self._splits: list[_Split] = []

    def blocks(self, text: str, start: int = 0, *settings: object) -> list[Block]:
        text = text[start:]
        old, head, tail = self._most_alike(text, settings)
        # What is on the edit's lines can move a cut.
        kept = bisect_left(old.horizons, text.rfind("\n", 0, head))
        unchanged_from = text.find("\n", len(text) - tail) + 1 or len(text)
        blocks, ends, horizons = old.blocks[:kept], old.ends[:kept], old.horizons[:kept]
        at, horizon = (ends[-1], horizons[-1]) if kept else (0, 0)
        growth = len(text) - len(old.text)
        while at < len(text):
            block, read_to = self._block_at(text, at, settings, is_patient=horizon <= at)
            at, horizon = at + len(block.text), max(horizon, read_to)
            blocks.append(block)
            ends.append(at)
            horizons.append(horizon)
            same = bisect_left(old.ends, at - growth)
            is_in_step = old.ends[same : same + 1] == old.horizons[same : same + 1] == [at - growth]
            if is_in_step and horizon == at >= unchanged_from:
                blocks += old.blocks[same + 1 :]
                ends += [each + growth for each in old.ends[same + 1 :]]
                horizons += [each + growth for each in old.horizons[same + 1 :]]
                break
        is_new_version = 2 * (head + tail) > len(old.text)
        others = [split for split in self._splits if not (split is old and is_new_version)]
        self._splits = [_Split(text, settings, blocks, ends, horizons), *others][
            :_DOCUMENTS_REMEMBERED
        ]
        return blocks

    def _most_alike(self, text: str, settings: object) -> tuple[_Split, int, int]:
        """An earlier document, and how many characters it shares at each end."""
        best = _Split("", settings, [], [], []), 0, 0
        for split in self._splits:
            head = Prefix.similarity(text, split.text)
            tail = min(
                Postfix.similarity(text, split.text), len(text) - head, len(split.text) - head
            )
            if split.settings == settings and head + tail > best[1] + best[2]:
                best = split, head, tail
        return best

    def _block_at(
        self, text: str, start: int, settings: tuple[object, ...], *, is_patient: bool
    ) -> tuple[Block, int]:
        """The shortest block that leaves nothing open, and how far it was looked for.

        Searching in vain through the same text again and again would take very long, so a block
        in text that has been searched is not patient.
        """
        ends = chain(map(re.Match.end, self._cuts.finditer(text, start)), [len(text)])
        unclosed, tried = None, 0
        while True:
            # Growing strides keep the cost linear for a long listing with many blank lines.
            end = next(islice(ends, tried // 3, None), len(text))
            block = self._read(text[start:end], *settings)
            if not block.reach or end == len(text):
                return block, end
            if block.reach < FAR:
                unclosed = unclosed or block
            if end - start > block.reach or (block.reach < FAR and tried > 1 and not is_patient):
                return unclosed or block, end
            tried += 1 + tried // 3


def probing(read: Callable[..., Block]) -> Callable[..., Block]:
    """Finds out whether a block hides what follows it, by reading it with a paragraph after it."""

    def probed(text: str, *settings: object) -> Block:
        block = read(text + _PROBE, *settings)
        reach = block.reach if _PROBE.strip() in block.mask[len(text) :] else FAR
        return replace(block, text=text, mask=block.mask[: len(text)], reach=reach)

    return probed


def reach_of(text: str, *delimiters: tuple[str, str]) -> int:
    """NEAR if the text ends between one of the openers and its closer."""
    return NEAR * any(text.rfind(opener) > text.rfind(closer) for opener, closer in delimiters)
