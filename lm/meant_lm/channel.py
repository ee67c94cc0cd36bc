"""The noisy channel: how likely a writer who meant one spelling is to type another.

Costs are -log P(typed | meant), given that the word was mistyped at all.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

LETTERS = "abcdefghijklmnopqrstuvwxyz#"
"""The rows of the confusion matrices. `#` is the edge of a word."""
LONGEST_RULE = 4
_UNSEEN_LETTER_COST = 9.0
_UNSEEN_CONTEXT_COST = 1.2
_MATRIX_SHARE = 0.3


class Slip(NamedTuple):
    """One place where two spellings differ, with the letter on each side."""

    before: str
    meant: str
    typed: str
    after: str

    def rules(self) -> tuple[str, str, str]:
        """Its names in the table of rules: bare, after its left letter, before its right one."""
        bare = f"{self.meant}>{self.typed}"
        return bare, f"{self.before}<{bare}", f"{bare}>{self.after}"


def whole_slip(typed: str, meant: str) -> Slip:
    """Everything from the first difference to the last."""
    typed, meant = f"#{typed}#", f"#{meant}#"
    shorter = min(len(typed), len(meant))
    head, tail = 1, 1
    while head < shorter - 1 and typed[head] == meant[head]:
        head += 1
    while head + tail < shorter and typed[-tail - 1] == meant[-tail - 1]:
        tail += 1
    return Slip(meant[head - 1], meant[head:-tail], typed[head:-tail], meant[-tail])


def parts(slip: Slip) -> Iterator[Slip]:
    """The separate slips inside a wide one. Two swapped letters count as one."""
    meant, typed = slip.meant, slip.typed
    framed = f"{slip.before}{meant}{slip.after}"
    blocks: list[tuple[int, int, int, int]] = []
    for tag, low, high, typed_low, typed_high in Levenshtein.opcodes(meant, typed).as_list():
        if tag == "equal":
            continue
        if blocks:
            first, last, typed_first, _ = blocks[-1]
            swapped = high - first == 2 and meant[first:high] == typed[typed_first:typed_high][::-1]
            if swapped or last == low:
                low, typed_low = first, typed_first
                blocks.pop()
        blocks.append((low, high, typed_low, typed_high))
    for low, high, typed_low, typed_high in blocks:
        yield Slip(framed[low], meant[low:high], typed[typed_low:typed_high], framed[high + 1])


@dataclass(frozen=True)
class Channel:
    matrices: Mapping[str, list[list[float]]]
    """The chance of each one-letter slip: delete, insert, substitute and transpose."""
    rules: Mapping[str, float]
    """The cost of each slip learned from real pairs, of one letter or several."""

    def cost(self, typed: str, meant: str) -> float:
        whole = whole_slip(typed, meant)
        if len(whole.meant) + len(whole.typed) <= 1 or len(whole.meant) == len(whole.typed) == 1:
            return self._slip_cost(whole)
        return min(self._slip_cost(whole), sum(map(self._slip_cost, parts(whole))))

    def _slip_cost(self, slip: Slip) -> float:
        bare, left, right = slip.rules()
        learned = self.rules.get(bare)
        if learned is None:
            learned = _UNSEEN_LETTER_COST * max(len(slip.meant), len(slip.typed))
        else:
            unseen = learned + _UNSEEN_CONTEXT_COST
            sides = self.rules.get(left, unseen), self.rules.get(right, unseen)
            learned = 0.7 * min(sides) + 0.3 * max(sides)
        chance = self._matrix_chance(slip)
        if not chance:
            return learned
        return -math.log(_MATRIX_SHARE * chance + (1 - _MATRIX_SHARE) * math.exp(-learned))

    def _matrix_chance(self, slip: Slip) -> float:
        match len(slip.meant), len(slip.typed):
            case 1, 0:
                name, (x, y) = "delete", (slip.before, slip.meant)
            case 0, 1:
                name, (x, y) = "insert", (slip.before, slip.typed)
            case 1, 1:
                name, (x, y) = "substitute", (slip.typed, slip.meant)
            case 2, 2 if slip.meant == slip.typed[::-1]:
                name, (x, y) = "transpose", (slip.meant[0], slip.meant[1])
            case _:
                return 0
        row, column = LETTERS.find(x), LETTERS.find(y, 0, -1)
        return self.matrices[name][row][column] if min(row, column) >= 0 else 0
