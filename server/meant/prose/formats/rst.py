"""reStructuredText, with Sphinx's additions. Docutils gives no offsets within a line."""

import re

from meant.prose.lines import Line, block_end, lines_of, paragraph_end
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, TAIL, Painter, ReadOptions
from meant.prose.rules import Rule, apply_rules, apply_within_passages, emphasis, names

# Any other directive's body is read, but not its argument.
_CODE_DIRECTIVE = re.compile(
    r"code|sourcecode|literal|doctest|^test|python|plot|graph|diag|uml|mermaid|tikz|math|^raw$"
    r"|toctree|autosummary|^index$|^meta$|productionlist|csv-table|include|jupyter|console"
    r"|^prompt$|shell|output|grammar|^image$|^highlight$|^http:example"
)
_TITLED_DIRECTIVES = names(
    "admonition attention caution danger error hint important note tip warning seealso todo topic"
    " sidebar rubric table list-table centered contents dropdown card impl-detail"
)
_VERSION_DIRECTIVES = names("versionadded versionchanged versionremoved deprecated")

_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]++\| +)?(?P<name>\w(?>(?:[\w.+-]|:(?!:))*)) ?::(?:\s+|$)")
_VERSION = re.compile(r"\S*\s*")
_TARGET = re.compile(r"\.\. +_|__ ")
_COMMENT = re.compile(r"\.\.(?: +(?! |\[[^\]\s]++\])|$)")
_OPTION = re.compile(r":[\w -]++:(?:\s|$)")
_ADORNMENT = re.compile(r"([^\w\s])\1{2,}+$|[=-]{2}$|\+[-=+]++$")
_TABLE_BORDER = re.compile(r"=++(?>(?: ++=++)+)$")
_COLUMN_GAP = Rule("  ", BREAK, r" {2,}+")
_CELL_WALL = Rule("|", BREAK, r"(?<!\S)\||\|(?!\S)|\+[-=+]{3,}+")
_HEADER = re.compile(r"[A-Z][\w-]*+:(?: |$)")
_FIELD = r":[^:\s`][^:`]*+:"
# The value of these fields is a type, a name or an address.
CODE_FIELD = re.compile(
    r":(?:r?type|vartype|meta|orphan|tocdepth|authors?|contact|copyright|version)\b[^:]*+:(?:\s|$)",
    re.IGNORECASE,
)
_MARKER = re.compile(
    rf"(?>(?:(?:[-*+•|]|\(?(?:\d{{1,3}}|[a-zA-Z#]|[ivx]{{2,4}})[.)]|{_FIELD}|\.\. +\[[^\]\s]++\])"
    r"(?:\s++|$))+)"
    r"|--?\w[\w=<>,-]*+(?>(?: [\w=<>,-]++){0,3}) {2,}+"  # An entry in a list of options.
)

_ROLE = r":[\w.+-]++(?>(?::[\w.+-]++){0,3}):"
_OUTSIDE_WORD = r"(?<![\w`:])"
INLINE = (
    Rule("``", OPAQUE, r"``(?>(?:[^`]|`(?!`))+)``+"),
    Rule(":`", MARKUP, r":(?:term|dfn|emphasis|strong|title|t):`([^`<]++)`"),
    Rule(
        ":`",
        MARKUP,
        r":(?:ref|doc|term|download|numref|pep|rfc|any):`([^`<]*[^`<\s])\s*<[^`<>]++>`",
    ),
    Rule(":`", OPAQUE, rf"{_OUTSIDE_WORD}{_ROLE}`[^`]++`"),
    Rule("`_", MARKUP, rf"{_OUTSIDE_WORD}`([^`<]*[^`<\s])\s*+(?:<[^`<>]++>)?`__?"),
    Rule("_`", MARKUP, r"(?<!\w)_`([^`]++)`"),
    Rule("`", OPAQUE, rf"`[^`]++`(?:__?|{_ROLE})?"),
    Rule("]_", MARKUP, r"\[(?:[#*][\w.-]*+|\d++)\]_"),
    Rule("]_", OPAQUE, r"\[[\w.-]++\]_"),
    Rule("|", OPAQUE, r"(?<![\w|])\|[^\s|][^|]*+(?<!\s)\|_{0,2}(?!\w)"),
    emphasis("**", MARKUP),
    emphasis("*", MARKUP),
    Rule("_", OPAQUE, r"(?<![\w.-])[^\W_]++(?>(?:[-.][^\W_]++)*)__?(?!\w)"),  # A reference's name.
    Rule("\\", MARKUP, r"\\ |\\(\S)"),
    Rule("::", MARKUP, r"(?<=\s)::(?=\s*+\Z)"),
    Rule("::", TAIL, r"(:):(?=\s*+\Z)"),
)


def mask(text: str, options: ReadOptions) -> str:
    return apply_within_passages(INLINE, _Blocks(text).mask())


def directive_prose(line: str) -> tuple[int, bool] | None:
    """For a directive's first line: where prose starts on it, and whether its body is prose."""
    directive = _DIRECTIVE.match(line)
    if not directive:
        return None
    name = directive["name"].lower()
    if name in _TITLED_DIRECTIVES:
        return directive.end(), True
    if name in _VERSION_DIRECTIVES and (version := _VERSION.match(line, directive.end())):
        return version.end(), True
    return len(line), not _CODE_DIRECTIVE.search(name)


class _Blocks:
    def __init__(self, text: str) -> None:
        self._painter = Painter(text)
        self._lines = lines_of(text)
        self._indents: tuple[int, int] | None = (
            None  # Where a line may start to continue a passage.
        )

    def mask(self) -> str:
        number = self._headers()
        while number < len(self._lines):
            number = self._block(number)
        return self._painter.finish(BREAK)

    def _headers(self) -> int:
        """Skip a PEP's block of mail headers."""
        if len(self._lines) > 2 and all(_HEADER.match(line.text) for line in self._lines[:2]):
            return paragraph_end(self._lines, 0)
        return 0

    def _block(self, number: int) -> int:
        """Paint what starts at line `number`, and return the number of the next line."""
        line = self._lines[number]
        if directive := directive_prose(line.text):
            return self._directive(number, *directive)
        if _TARGET.match(line.text) or CODE_FIELD.match(line.text):
            return self._skip(block_end(self._lines, number + 1, line.indent))
        if _COMMENT.match(line.text):
            return self._comment(number)
        if line.text.startswith(">>>"):
            return self._skip(paragraph_end(self._lines, number))
        if _TABLE_BORDER.match(line.text):
            return self._table(number, _COLUMN_GAP, self._simple_table_end(number))
        if line.text.startswith(("+--", "+==")):
            return self._table(number, _CELL_WALL, paragraph_end(self._lines, number))
        if _ADORNMENT.match(line.text):
            return self._skip(number + 1)
        marker = _MARKER.match(line.text)
        if (
            marker
            and line.text[0].isalnum()
            and self._continues(line)
            and self._indents == (line.indent,) * 2
        ):
            marker = None  # A wrapped line that happens to start with "3. ".
        if marker and _DIRECTIVE.match(line.text, width := marker.end()):
            self._lines[number] = Line(
                line.text[width:], line.start + width, line.end, line.indent + width, True
            )
            return number
        return self._text(number, marker.end() if marker else 0)

    def _continues(self, line: Line) -> bool:
        if line.follows_blank or self._indents is None:
            return False
        return self._indents[0] <= line.indent <= self._indents[1]

    def _skip(self, next_number: int) -> int:
        self._indents = None
        return next_number

    def _text(self, number: int, marker_width: int) -> int:
        line = self._lines[number]
        if marker_width or not self._continues(line):
            self._painter.paint(BREAK, line.start + marker_width)
        self._painter.keep(line.end)
        hangs = marker_width > 0
        self._indents = (line.indent + hangs, line.indent + marker_width + hangs * 4)
        if not line.text.endswith("::"):
            return number + 1
        is_item = hangs and line.text[0] not in ":."
        return self._literal_end(number + 1, line.indent + (marker_width if is_item else hangs * 3))

    def _literal_end(self, number: int, indent: int) -> int:
        end = block_end(self._lines, number, indent)
        if end == number < len(self._lines) and self._lines[number].text[0] in ">$%#":
            return paragraph_end(self._lines, number)  # Quoted instead of indented.
        return end

    def _directive(self, number: int, prose_start: int, has_prose_body: bool) -> int:
        line = self._lines[number]
        if not has_prose_body:
            return self._skip(block_end(self._lines, number + 1, line.indent))
        if prose_start < len(line.text):
            number = self._text(number, prose_start)
        else:
            number = self._skip(number + 1)
        # The rest of the head: options, and the further lines of a signature.
        is_signature = prose_start == len(line.text) and line.text.endswith((",", ")", "\\", "("))
        while number < len(self._lines):
            following = self._lines[number]
            if following.follows_blank or following.indent <= line.indent:
                break
            is_signature = is_signature or _OPTION.match(following.text) is not None
            number = self._skip(number + 1) if is_signature else self._text(number, 0)
        return number

    def _comment(self, number: int) -> int:
        line = self._lines[number]
        is_empty = line.text == ".." and paragraph_end(self._lines, number) == number + 1
        end = number + 1 if is_empty else block_end(self._lines, number + 1, line.indent)
        self._painter.paint(BREAK, line.start)
        self._painter.paint(COMMENT, self._lines[end - 1].end)
        return self._skip(end)

    def _simple_table_end(self, number: int) -> int:
        """The line after the border that a blank line follows."""
        for last in range(number + 1, len(self._lines) - 1):
            if self._lines[last + 1].follows_blank and _TABLE_BORDER.match(self._lines[last].text):
                return last + 1
        return len(self._lines)

    def _table(self, number: int, between_cells: Rule, end: int) -> int:
        for line in self._lines[number:end]:
            self._painter.paint(BREAK, line.start)
            self._painter.write(apply_rules((INLINE[0], between_cells), line.text))
        return self._skip(end)
