"""reStructuredText, with Sphinx's additions. Docutils gives no offsets within a line."""

import re
from collections.abc import Iterator

from meant.prose.block import Block, Region
from meant.prose.lines import Line, block_end, lines_of, paragraph_end
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, TAIL, Painter, ReadOptions
from meant.prose.passage import Role, Span
from meant.prose.rules import Rule, apply_rules, apply_within_passages, emphasis, names, spans
from meant.prose.splitter import NEAR, PARAGRAPHS, Splitter
from meant.prose.table import Format
from meant.prose.tables import Grid, without_foreign_columns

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
_VERSION_DIRECTIVES = frozenset({"versionadded", "versionchanged", "versionremoved", "deprecated"})

_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]++\| +)?(?P<name>\w(?>(?:[\w.+-]|:(?!:))*)) ?::(?:\s+|$)")
_VERSION = re.compile(r"\S*\s*")
_TARGET = re.compile(r"\.\. +_|__ ")
_COMMENT = re.compile(r"\.\.(?: +(?! |\[[^\]\s]++\])|$)")
_OPTION = re.compile(r":[\w -]++:(?:\s|$)")
_ADORNMENT = re.compile(r"([^\w\s])\1{2,}+$|[=-]{2}$|\+[-=+]++$")
_TABLE_BORDER = re.compile(r"=++(?>(?: ++=++)+)$")
_COLUMN_GAP = Rule("  ", BREAK, r" {2,}+")
_CELL_WALL = Rule("|", BREAK, r"(?<!\S)\||\|(?!\S)|\+[-=+]{3,}+")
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


# Words that are also the name of a target. An anonymous link, with two underscores, has none.
_REFERENCE = re.compile(r"`(?<=_`)[^`]++`|`(?<=:term:`)[^`<]++`|`[^`]++`_(?!_)")
_NAMING_DIRECTIVE = re.compile(r"\.\. ++(?:admonition|contents|rubric|sidebar|topic) ?::")
_GLOSSARY = re.compile(r"\.\. ++glossary ?::")
_HEADERS = re.compile(r"\s*+(?:[A-Z][\w-]*+:(?: .*+)?\n){2}(?>(?:[ \t]*+\S.*+\n?)*)|")  # A PEP's.
_GRID_TABLE = Grid(r"\+--(?<![-+]\+--).*+(?>(?:\n[ \t]*+[|+].*+)*)", r"\n", r"\|")
_SIMPLE_TABLE = Grid(r"(?m)^ *+=++ ++=[= ]*+(?>(?:\n *+\S.*+)*)", r"\n *+", r" {2,}+")
_LIST_TABLE = Grid(
    r"list-table::.*+(?>(?:\n(?:[ \t].*+)?)*)", r"\n *+\*(?= ++-)", r"(?m)(?:^ ++|(?<=\*) ++)- "
)
_TABLES = {"+--": _GRID_TABLE, "= ": _SIMPLE_TABLE, "list-table": _LIST_TABLE}


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    headers = found[0] if (found := _HEADERS.match(text)) else ""
    yield Block(headers, BREAK * len(headers))
    yield from _splitter.blocks(text, len(headers))


def references(text: str) -> list[Span]:
    return spans(_REFERENCE, text)


def _read(text: str) -> Block:
    scanner = _Scanner(text)
    mask = apply_within_passages(INLINE, scanner.mask())
    for clue, grid in _TABLES.items():
        mask = without_foreign_columns(text, mask, grid) if clue in text else mask
    return Block(
        text, mask, scanner.regions, scanner.pinned + references(text), reach=scanner.reach
    )


def _escape(new: str) -> str:
    return re.sub(r"[\\*`|_]", r"\\\g<0>", new)


# A literal block can stand at the margin if each of its lines starts with the same sign.
_splitter = Splitter(_read, rf"{PARAGRAPHS}(?=[^\s>$%#])|\n(?=[-*] )")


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


class _Scanner:
    def __init__(self, text: str) -> None:
        self.regions = [Region(0, len(text), None, _escape)]
        self.pinned: list[Span] = []
        self.reach = 0
        self._painter = Painter(text)
        self._lines = lines_of(text)
        # Where a line may start to continue a passage.
        self._indents: tuple[int, int] | None = None

    def mask(self) -> str:
        number = 0
        while number < len(self._lines):
            number = self._block(number)
        return self._painter.finish(BREAK)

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
            if number and not line.follows_blank:
                self._heading(self._lines[number - 1])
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

    def _heading(self, line: Line) -> None:
        self.regions.append(Region(line.start, line.end, Role.HEADING, _escape))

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
        if line.text[0] == line.text[-1] == "|":  # A table that starts on an item's first line.
            self._pin(number, number + 1)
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
        if _GLOSSARY.match(line.text):
            self._pin(number, block_end(self._lines, number + 1, line.indent))
        if _NAMING_DIRECTIVE.match(line.text):
            self._heading(line)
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
        is_empty = line.text == ".." and self._ends_paragraph(number)
        end = number + 1 if is_empty else block_end(self._lines, number + 1, line.indent)
        self._painter.paint(BREAK, line.start)
        self._painter.paint(COMMENT, self._lines[end - 1].end)
        return self._skip(end)

    def _simple_table_end(self, number: int) -> int:
        """The line after the border that a blank line follows."""
        for last in range(number + 1, len(self._lines)):
            if _TABLE_BORDER.match(self._lines[last].text) and self._ends_paragraph(last):
                return last + 1
        self.reach = NEAR
        return len(self._lines)

    def _ends_paragraph(self, number: int) -> bool:
        return number + 1 == len(self._lines) or self._lines[number + 1].follows_blank

    def _pin(self, number: int, end: int) -> None:
        self.pinned.append((self._lines[number].start, self._lines[end - 1].end))

    def _table(self, number: int, between_cells: Rule, end: int) -> int:
        self._pin(number, end)  # A word of another length would move the columns.
        self.regions.append(Region(*self.pinned[-1], Role.FRAGMENT, _escape))
        for line in self._lines[number:end]:
            self._painter.paint(BREAK, line.start)
            self._painter.write(apply_rules((INLINE[0], between_cells), line.text))
        return self._skip(end)
