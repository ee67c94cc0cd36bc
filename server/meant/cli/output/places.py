"""Findings with their lines and columns, as the reports need them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from meant.check.finding import Finding

LONGEST_LINE = 110
"""Of a longer line, only half this many characters are kept on each side of a finding."""


@dataclass(frozen=True, slots=True)
class Place:
    """Lines and columns count from 1, in code points. The end is exclusive."""

    path: str
    finding: Finding
    line: int
    column: int
    end_line: int
    end_column: int
    before: str
    text: str
    after: str


def locate(path: str, source: str, findings: Sequence[Finding]) -> list[Place]:
    if not findings:
        return []
    breaks = list(re.finditer(r"\r\n?|\n", source))
    starts = [0, *(match.end() for match in breaks)]
    ends = [*(match.start() for match in breaks), len(source)]
    places = []
    for finding in findings:
        start, end = finding.start, finding.end
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end) - 1
        left, right = starts[first], ends[last]
        if right - left > LONGEST_LINE:
            left, right = max(left, start - LONGEST_LINE // 2), min(right, end + LONGEST_LINE // 2)
        places.append(
            Place(
                path,
                finding,
                line=first + 1,
                column=start - starts[first] + 1,
                end_line=last + 1,
                end_column=end - starts[last] + 1,
                before=("…" if left > starts[first] else "") + source[left:start],
                text=source[start:end],
                after=source[end:right] + ("…" if right < ends[last] else ""),
            )
        )
    return places
