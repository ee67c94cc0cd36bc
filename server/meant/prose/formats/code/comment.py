"""The inside of a comment or docstring: prose among doc tags, pragmas, examples and old code.

One reader serves every language, because their conventions hardly collide.
"""

import re
from functools import lru_cache

from meant.prose.formats import rst
from meant.prose.formats.code import comment_syntax as syntax
from meant.prose.lines import Line, block_end, lines_of, paragraph_end
from meant.prose.mask import BREAK, COMMENT, Painter
from meant.prose.rules import apply_rules, apply_within_passages

_PLAIN_WORD = re.compile(r"[(\"'“*_]*+(?>(?:[^\W\d_]++[-'’/]?)+)[.,;:!?)\"'”*_]*+")
_QUOTED = re.compile(
    r"`++[^`]*+`++|\{@(?>(?:[^{}]|\{[^{}]*+\})*)\}|</?[a-z]++(?: [^<>]*+)?/?>|\]\([^()]*+\)|https?://\S++"
    r"|\\[a-zA-Z]++\{[^{}]*+\}|\[[\w:.]++\(\)\]"
)
_STRING = re.compile(r"\"[^\"]*+\"|(?<!\w)'[^']*+'")
_OPERATOR = re.compile(r"[=;{}|$\\]|\w[(\[]|->|::|&&|\s[<>*+/%]\s")
_JUDGED_LENGTH = 200
_SHORTEST_WRAPPED_LINE = 50


@lru_cache(maxsize=512)  # An edit leaves the other comments of its chunk as they were.
def mask_comment(text: str) -> str:
    return apply_within_passages(syntax.INLINE, _Lines(apply_rules(syntax.EXAMPLES, text)).mask())


def share_of_words(line: str) -> float:
    tokens = _QUOTED.sub("", line).split()
    return sum(1 for token in tokens if _PLAIN_WORD.fullmatch(token)) / len(tokens) if tokens else 1


def _is_code(line: str) -> bool:
    line = _QUOTED.sub("word", line[:_JUDGED_LENGTH])
    if syntax.STATEMENT.match(line) or syntax.KEY_AND_VALUE.match(line):
        return True
    line = _STRING.sub("0", line)
    return _OPERATOR.search(line) is not None and share_of_words(line) <= 0.5


def _is_sentence(line: str) -> bool:
    """A stricter test, for lines that are set off like an example."""
    line = line[:_JUDGED_LENGTH]
    starts_well = line[0].isupper() or len(line.split()) > 6
    return starts_well and " " in line and share_of_words(line) > 0.6 and not _is_code(line)


def _starts_anew(before: str, line: str) -> bool:
    """Whether a line starts a sentence although the one before it has no full stop."""
    first, last = line.partition(" ")[0].rstrip(",:"), before.rpartition(" ")[2]
    may_end = last[-1] not in ",;:.!?-(" and last.lower() not in syntax.SMALL_WORDS
    if not (may_end and first.isalpha() and first.istitle() and first != "I"):
        return False
    was_wrapped = len(before) + len(first) > _SHORTEST_WRAPPED_LINE
    return not was_wrapped or first in syntax.SENTENCE_OPENERS


def _margin(text: str, lines: list[Line]) -> int:
    indents = [line.indent for line in lines[1:]]
    if "\n" in text and (before_closer := text.rpartition("\n")[2]).isspace():
        indents.append(len(before_closer.expandtabs()))
    if lines and text.startswith("\n"):
        indents.append(lines[0].indent)
    return min(indents, default=0)


class _Lines:
    def __init__(self, text: str) -> None:
        self._painter = Painter(text)
        self._lines = lines_of(text)
        self._margin = _margin(text, self._lines)
        if self._lines:  # It follows the opening delimiter, so its own indent says nothing.
            self._lines[0] = self._lines[0]._replace(indent=self._margin)
        self._previous: Line | None = None  # The last line of prose, if the next may continue it.
        self._item_indent: int | None = None  # That of the list item or tag that we are in.
        self._lists_names = False

    def mask(self) -> str:
        number = 0
        while number < len(self._lines):
            end = self._not_prose_end(number)
            if end > number:
                self._previous = None
            else:
                end = self._prose(number)
            number = end
        return self._painter.finish(BREAK)

    def _not_prose_end(self, number: int) -> int:
        """The number of the first line after the code or syntax that starts at line `number`."""
        lines, line = self._lines, self._lines[number]
        if syntax.PRAGMA.match(line.text):
            self._painter.paint(BREAK, line.start)
            self._painter.paint(COMMENT, line.end)
            return number + 1
        if line.text.startswith((">>>", "iex>", "julia>", "$ ")):
            return paragraph_end(lines, number)
        if syntax.EXAMPLE_TAG.match(line.text):
            tags = (n for n in range(number + 1, len(lines)) if lines[n].text.startswith("@"))
            return next(tags, len(lines))
        if directive := rst.directive_prose(line.text):
            return number if directive[1] else block_end(lines, number + 1, line.indent)
        if self._is_heading(number):
            self._lists_names = syntax.SECTION_OF_NAMES.match(line.text) is not None
            self._item_indent = None
            return number + self._lists_names
        if syntax.NO_PROSE.match(line.text) or rst.CODE_FIELD.match(line.text):
            return number + 1
        if self._is_inside_sentence(line):
            return number
        is_code = self._is_example(number) or _is_code(line.text[self._marker_width(line) :])
        return number + 1 if is_code else number

    def _is_inside_sentence(self, line: Line) -> bool:
        """Then a line that is mostly names and operators is still part of the sentence."""
        if self._previous is None or line.follows_blank:
            return False
        before = self._previous.text
        was_wrapped = len(before) > _SHORTEST_WRAPPED_LINE and not before.endswith((".", ":"))
        is_statement = syntax.STATEMENT.match(line.text[:_JUDGED_LENGTH])
        return before.count("`") % 2 == 1 or (was_wrapped and not is_statement)

    def _is_heading(self, number: int) -> bool:
        following = self._lines[number + 1 : number + 2]
        is_underlined = bool(following) and following[0].text.startswith("---")
        return is_underlined or syntax.SECTION.match(self._lines[number].text) is not None

    def _is_example(self, number: int) -> bool:
        line, previous = self._lines[number], self._previous
        is_set_off = previous is None or line.follows_blank or previous.text.endswith(":")
        if not is_set_off or line.indent < self._margin + 2 or self._marker_width(line):
            return False
        return not (_is_sentence(line.text) or (self._lists_names and not line.follows_blank))

    def _marker_width(self, line: Line) -> int:
        if directive := rst.directive_prose(line.text):
            return directive[0]
        marker = syntax.MARKER.match(line.text)
        is_description = self._item_indent is not None and line.indent > self._item_indent
        if not marker and self._lists_names and not is_description:
            marker = syntax.NAME_AND_TYPE.match(line.text)
        return marker.end() if marker else 0

    def _prose(self, number: int) -> int:
        line, previous = self._lines[number], self._previous
        marker_width = self._marker_width(line)
        leaves_item = self._item_indent is not None and line.indent <= self._item_indent
        continues = not (
            previous is None
            or marker_width
            or line.follows_blank
            or (leaves_item and line.indent < previous.indent)
            or (leaves_item and line.text[0].isupper())
            or previous.text.startswith("#")
            or _starts_anew(previous.text, line.text)
        )
        if marker_width:
            self._item_indent = line.indent
        elif leaves_item and not continues:
            self._item_indent = None
        if not continues:
            self._painter.paint(BREAK, line.start + marker_width)
        self._painter.keep(line.end)
        self._previous = line
        if line.text.endswith("::") and not line.text.startswith(".."):
            return block_end(self._lines, number + 1, line.indent + marker_width)
        return number + 1
