"""Lines, for the readers whose blocks are made of them."""

import re
from typing import NamedTuple

_LINE = re.compile(r"^([^\S\n]*+)(.*\S)", re.MULTILINE)


class Line(NamedTuple):
    """A line that is not blank. `text`, `start` and `end` leave out the space around it."""

    text: str
    start: int
    end: int
    indent: int
    follows_blank: bool


def lines_of(text: str) -> list[Line]:
    lines = []
    previous_end = -2
    for line in _LINE.finditer(text):
        follows_blank = previous_end < 0 or text.count("\n", previous_end, line.start()) > 1
        start, previous_end = line.span(2)
        lines.append(Line(line[2], start, previous_end, len(line[1].expandtabs()), follows_blank))
    return lines


def block_end(lines: list[Line], number: int, indent: int) -> int:
    """The number of the first line from `number` on that is no deeper than `indent`."""
    while number < len(lines) and lines[number].indent > indent:
        number += 1
    return number


def paragraph_end(lines: list[Line], number: int) -> int:
    """The number of the first line after the paragraph that holds line `number`."""
    number += 1
    while number < len(lines) and not lines[number].follows_blank:
        number += 1
    return number
