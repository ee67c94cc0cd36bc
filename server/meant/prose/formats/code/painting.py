"""Turns the literals of one chunk into its block."""

import re
from collections.abc import Sequence

from meant.prose.block import Block, Region
from meant.prose.formats import html, rst
from meant.prose.formats.code import strings
from meant.prose.formats.code.comment import mask_comment
from meant.prose.formats.code.comment_syntax import READ_BY_TOOLS
from meant.prose.formats.code.scan import Literal, Scan, Sort
from meant.prose.formats.code.templates import mask_template
from meant.prose.formats.code.tests import BEFORE_MESSAGE, TEST_MODULE
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions
from meant.prose.passage import Role, Span
from meant.prose.rules import names

_OPENER = (
    r"/[*+]++[!<]?|//++[!<]?|\(\*++|\{- ?[|^]?|--\[=*+\[|--++(?: [|^])?|<!--|<#|#[=|\[](?=\s)"
    r"|#++[':]?|;++|%\{|%++|!++[<>]?|\""
    r"|=(?:begin|end|cut|pod|head\d|item|over|back)\b"
)
_STARTS_COMMENT = re.compile(rf"\s*+(?:{_OPENER})")
_LEADER = re.compile(rf"^[ \t]*+(?:{_OPENER}|\*++(?![/)\w]))|(?<= )[*#]++[ \t]*+$", re.MULTILINE)
_NEXT_COMMENT = re.compile(r"(?<=\n)(?=//|--)")  # Some lexers put nothing between two.
_CLOSER = re.compile(r"(?:(?<!\*)\*++[/)]|\+/|-\}|\]=*+\]|-->|[=|\]]#|#>|%\})\s*+\Z")
_BEFORE_CGO = re.compile(r'\s*+import "C"')
_IDENTIFIER = re.compile(r"[^\W\d]\w++")
_HAS_WORD = re.compile(r"[^\W\d_]{4}")
_HAS_WORDS = re.compile(r"\w\S?\s")

_JOIN_NEIGHBOURS = names("cpp cython gettext objective-c python ruby")
_NOTHING = re.compile(r"[\s\\]*+")
_PLUS = re.compile(r"[\s\\]*+(?:\+|\.{1,2}(?=\s*+[\"'$]|\s)|<<)=?[\s\\]*+")
_ENDS_IN_PLUS = re.compile(r"(?:\+|\s\.{1,2})\s*+\Z")
_STARTS_WITH_PLUS = re.compile(r"\s*+(?:\+|\.{1,2}\s|<<(?!\s*+(?:std::)?endl))")
_ENDS_IN_CLOSED_TAG = re.compile(r"(?:</[\w.]*+|/)>\Z|\}\Z")
_SHOWN = re.compile(f"[^{COMMENT}]")
_LOOK_BACK = 80


def paint(text: str, scan: Scan, language: str, options: ReadOptions) -> Block:
    canvas = _Canvas(text, language, options)
    for run in _runs(text, scan.literals, language):
        canvas.add(run)
    code = code_of(text, scan)
    return Block(
        text,
        canvas.painter.finish(BREAK),
        canvas.regions,
        canvas.pinned,
        identifiers=frozenset(_IDENTIFIER.findall(code) if language != "gettext" else ()),
        definitions=_first_of_each(text, scan.definitions) if options.identifiers else (),
    )


def code_of(text: str, scan: Scan) -> str:
    """Without comments, and with every other literal empty."""
    parts, reached = [], 0
    for start, end, sort, _ in scan.literals:
        parts.append(text[reached : start + (sort is Sort.TEXT)])
        parts.append("" if sort in (Sort.COMMENT, Sort.TEXT) else '""')
        parts.append("\n" if text[end - 1] == "\n" or sort is Sort.TEXT else "")
        reached = end - (sort is Sort.TEXT)
    return "".join(parts) + text[reached:]


def _first_of_each(text: str, spans: Sequence[Span]) -> list[Span]:
    first = {text[start:end]: (start, end) for start, end in reversed(spans)}
    return sorted(span for name, span in first.items() if _HAS_WORD.search(name))


def _runs(text: str, literals: Sequence[Literal], language: str) -> list[list[Literal]]:
    """Comments on neighbouring lines go together, and so do strings that the language joins."""
    runs: list[list[Literal]] = []
    for literal in literals:
        last = runs[-1][-1] if runs else None
        if last is None or last.sort is not literal.sort:
            is_joined = False
        elif literal.sort is Sort.COMMENT:
            is_joined = _carries_on(text, runs[-1][0], last, literal)
        else:
            is_joined = literal.sort in (Sort.STRING, Sort.DESCRIPTION) and bool(
                _PLUS.fullmatch(text, last.end, literal.start)
                or (
                    language in _JOIN_NEIGHBOURS
                    and _NOTHING.fullmatch(text, last.end, literal.start)
                )
            )
        if is_joined:
            runs[-1].append(literal)
        else:
            runs.append([literal])
    return runs


def _carries_on(text: str, first: Literal, last: Literal, comment: Literal) -> bool:
    """A comment after code is carried on only by those in its own column."""
    if text[last.end : comment.start].strip() or "\n" not in text[last.end - 1 : comment.start]:
        return False
    code = _line_before(text, first.start)
    return not code.strip() or len(code) == len(_line_before(text, comment.start))


def _line_before(text: str, offset: int) -> str:
    return text[max(offset - 200, 0) : offset].rpartition("\n")[2]


class _Canvas:
    def __init__(self, text: str, language: str, options: ReadOptions) -> None:
        self.painter = Painter(text)
        self.regions = [Region(0, len(text), Role.COMMENT)]
        self.pinned: list[Span] = []
        self._text, self._language, self._options = text, language, options
        module = TEST_MODULE.search(text)
        self._tests_start = 0 if options.is_test else module.start() if module else len(text)

    def add(self, run: list[Literal]) -> None:
        sort, start, end = run[0].sort, run[0].start, run[-1].end
        if sort is Sort.COMMENT:
            self._comments(run)
        elif sort is Sort.DOCSTRING:
            self._docstring(start, end)
        elif sort is Sort.TEXT and self._options.strings:
            self._jsx_text(start, end)
        elif sort is Sort.TEMPLATE:
            self._template(start, end)
        elif sort is not Sort.DATA and self._options.strings:
            self._strings(run)
        is_read = sort in (Sort.COMMENT, Sort.DOCSTRING)
        if is_read and (
            any(literal.is_doubtful for literal in run)
            or READ_BY_TOOLS.search(self._text, start, end)
        ):
            self.pinned.append((start, end))

    def _write(self, start: int, mask: str) -> None:
        """A literal starts a new passage, unless that would take its first letter."""
        if mask and start == self.painter.position and start and not mask[:1].isalpha():
            mask = BREAK + mask[1:]
        self.painter.paint(BREAK, start)
        self.painter.write(mask)

    def _comments(self, run: list[Literal]) -> None:
        text, start = self._text, run[0].start
        if self._language == "go" and _BEFORE_CGO.match(text, run[-1].end):
            return
        # The first line's indent tells an example from the lines around it.
        indent = " " * len(_line_before(text, start))
        bare, reached = [indent], start
        for comment in run:
            bare.append(text[reached : comment.start])
            bare += map(_bare_comment, _NEXT_COMMENT.split(text[comment.start : comment.end]))
            reached = comment.end
        self._write(start, mask_comment("".join(bare))[len(indent) :])

    def _docstring(self, start: int, end: int) -> None:
        if content := strings.content(self._text[start:end], self._language):
            inside = content.mask.strip(MARKUP)
            start += len(content.mask) - len(content.mask.lstrip(MARKUP))
            self._write(start, mask_comment(inside))
            self.regions.append(Region(start, end, Role.COMMENT, content.escape))
            self.pinned += [(start + low, start + high) for low, high in rst.references(inside)]

    def _strings(self, run: list[Literal]) -> None:
        text, sort, start, end = self._text, run[0].sort, run[0].start, run[-1].end
        before = text[max(start - _LOOK_BACK, 0) : start]
        if sort is not Sort.DESCRIPTION and not _HAS_WORDS.search(text, start, end):
            return
        if start >= self._tests_start and not BEFORE_MESSAGE.search(before):
            return
        mask, escapes = "", set()
        for literal in run:
            written = text[literal.start : literal.end]
            content = strings.content(written, "html" if sort is Sort.ATTRIBUTE else self._language)
            if content is None:
                return
            mask = mask.ljust(literal.start - start, MARKUP) + content.mask
            escapes.add(content.escape)
        # What is added to a string may hold the rest of its sentence, or of its word.
        if _ENDS_IN_PLUS.search(before) and mask[0] == MARKUP and not mask[1:2].isupper():
            mask = OPAQUE + mask[1:]
        if _STARTS_WITH_PLUS.match(text, end) and mask[-1] == MARKUP:
            mask = mask[:-1] + OPAQUE
        inside = mask.strip(MARKUP)
        read = strings.mask_description if sort is Sort.DESCRIPTION else strings.mask_message
        self._write(start + len(mask) - len(mask.lstrip(MARKUP)), read(inside))
        escape = escapes.pop() if len(escapes) == 1 else strings.curl_quotes
        self.regions.append(Region(start, end, Role.STRING, escape))

    def _template(self, start: int, end: int) -> None:
        mask = mask_template(self._text[start:end], self._language)
        self.painter.paint(BREAK, start)
        # Its directives count for the scripts too.
        self.painter.write(mask if self._options.strings else _SHOWN.sub(BREAK, mask))
        self.regions.append(Region(start, end, Role.STRING))
        values = html.attribute_regions(self._text, start, end)
        self.regions += [value._replace(role=Role.STRING) for value in values]

    def _jsx_text(self, start: int, end: int) -> None:
        """An element or expression beside it counts as one word of its sentence."""
        text = self._text
        follows_word = _ENDS_IN_CLOSED_TAG.search(text, max(start - _LOOK_BACK, 0), start + 1)
        inside = strings.mask_text(text[start + 1 : end - 1])
        first = OPAQUE if follows_word else BREAK
        self._write(start, first + inside + (BREAK if text.startswith("</", end - 1) else OPAQUE))
        self.regions.append(Region(start, end, Role.STRING))


def _spaces(match: re.Match[str]) -> str:
    return re.sub(r"\S", " ", match[0])


def _bare_comment(written: str) -> str:
    """The comment with spaces for its delimiters, and no more of code that is only turned off."""
    if not _STARTS_COMMENT.match(written) or written.startswith(("{-#", "#!")):
        return re.sub(r"\S", " ", written)
    return _LEADER.sub(_spaces, _CLOSER.sub(_spaces, written))
