"""Findings with their lines and columns, as the reports need them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from meant.check.finding import Finding
from meant.cli.inputs.opened import Opened
from meant.cli.inputs.search import Input
from meant.project import git

LONGEST_LINE = 110
"""Of a longer line, only half this many characters are kept on each side of a finding."""


@dataclass(frozen=True, slots=True)
class Place:
    """Lines and columns count from 1, in code points. The end is exclusive."""

    input: Input
    finding: Finding
    line: int
    column: int
    end_line: int
    end_column: int
    before: str
    text: str
    after: str

    @property
    def where(self) -> str:
        return f"{self.input.name}:{self.line}:{self.column}"


def locate(opened: Opened, findings: Sequence[Finding]) -> list[Place]:
    if not findings:
        return []
    source = opened.prose.source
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
                opened.input,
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


def top_for(path: Path) -> Path:
    """The folder that patches and CI reports name a file from: the top of its repository.

    The repository where the command runs comes first, since it may hold the other as a submodule.
    """
    here = Path.cwd()
    tops = (git.top(here), git.top(path.parent), here, Path(path.anchor))
    return next(top for top in tops if top and path.is_relative_to(top))
