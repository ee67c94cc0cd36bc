"""Finds the comments and docstrings of any language that Pygments knows."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Literal

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, _TokenType

from meant.prose.formats.comment import mask_comment
from meant.prose.mask import BREAK, Painter
from meant.prose.memo import Memo
from meant.prose.rules import names

_Kind = Literal["code", "string", "comment"]

# Here a docstring is an ordinary string that stands as a statement.
_HAVE_DOCSTRINGS = names("python cython julia elixir")
_STRING = re.compile(
    r"(?:[rRuU]|~[sS]|raw)?(?P<quote>\"\"\"|'''|\"|')(?P<text>(?s:.*?))(?:(?P=quote)\s*+)?\Z"
)
_BEFORE_DOCSTRING = re.compile(r"[^\s(\[{,=+%\\]\s*\n[ \t]*\Z|@\w*doc \Z|\A\s*\Z")
_BEFORE_SHORT_DOCSTRING = re.compile(r"\b(?:def|class) [^\n]*:\s*\n[ \t]*\Z")
_CONTEXT = 200

_OPENER = (
    r"/[*+]++[!<]?|//++[!<]?|\(\*++|\{- ?[|^]?|--\[=*+\[|--++(?: [|^])?|<!--|<#|#[=|\[](?=\s)"
    r"|#++[':]?|;++|%\{|%++|!++[<>]?|\""
    r"|=(?:begin|end|cut|pod|head\d|item|over|back)\b"
)
_STARTS_COMMENT = re.compile(rf"\s*+(?:{_OPENER})")
_LEADER = re.compile(rf"^[ \t]*+(?:{_OPENER}|\*++(?![/)\w]))|(?<= )[*#]++[ \t]*+$", re.MULTILINE)
_NEXT_COMMENT = re.compile(r"(?<=\n)(?=//|--)")  # Some lexers put nothing between two.
_CLOSER = re.compile(r"(?:(?<!\*)\*++[/)]|\+/|-\}|\]=*+\]|-->|[=|\]]#|#>|%\})\s*+\Z")
_LONG_GAP = re.compile(r"\n(?>(?:[ \t]*+\n){20,})")
_BLOCK = re.compile(f"[^{BREAK}]+")
_IDENTIFIER = re.compile(r"[^\W\d]\w++")

_comments = Memo(mask_comment)


def mask_and_identifiers(text: str, language: str) -> tuple[str, frozenset[str]]:
    blocks = _Blocks(text)
    code: list[str] = []
    context = ""  # The end of what came before, without comments.
    for kind, start, end in _runs(text, language):
        written = text[start:end]
        if kind == "comment":
            for comment in _NEXT_COMMENT.split(written):
                blocks.add(start, _bare_comment(comment))
                start += len(comment)
            context = f"{context}\n"[-_CONTEXT:] if written.endswith("\n") else context
            continue
        if kind == "code":
            code.append(written)
        elif language in _HAVE_DOCSTRINGS:
            blocks.add(start, _bare_docstring(written, context))
        context = (context + written)[-_CONTEXT:]
    mask_block = _comments.start_read()
    mask = _BLOCK.sub(lambda block: mask_block(block[0]), blocks.painter.finish(BREAK))
    return mask, frozenset(_IDENTIFIER.findall(" ".join(code)))


def _runs(text: str, language: str) -> Iterator[tuple[_Kind, int, int]]:
    """Neighbouring tokens of one kind, joined."""
    position = 0
    for kind, run in groupby(_tokens(text, language), itemgetter(0)):
        start = position
        # Some lexers report offsets within a part of the text, so we count for ourselves.
        position += sum(len(value) for _, value in run)
        yield kind, min(start, len(text)), min(position, len(text))


def _tokens(text: str, language: str) -> Iterator[tuple[_Kind, str]]:
    has_docstrings = language in _HAVE_DOCSTRINGS
    in_heredoc = False
    for _, token, value in get_lexer_by_name(language).get_tokens_unprocessed(_tamed(text)):
        # Elixir's lexer leaves the line end after the opening quotes out of the string.
        yield "string" if in_heredoc and value.isspace() else _kind(token, has_docstrings), value
        in_heredoc = token is String.Heredoc


def _tamed(text: str) -> str:
    """Lexers search to the end again from each unclosed comment, and from each blank line."""
    return _LONG_GAP.sub(lambda gap: f"\n{' ' * (len(gap[0]) - 2)}\n", text) + "\n*/\n"


@cache
def _kind(token: _TokenType, has_docstrings: bool) -> _Kind:
    lineage = token.split()
    if Comment.Preproc in lineage or Comment.PreprocFile in lineage or Comment.Hashbang in lineage:
        return "code"
    if Comment in lineage or (String.Doc in lineage and not has_docstrings):
        return "comment"
    return "string" if String in lineage else "code"


def _spaces(match: re.Match[str]) -> str:
    return re.sub(r"\S", " ", match[0])


def _bare_comment(written: str) -> str:
    """The comment with spaces for its delimiters; nothing for code that is only turned off."""
    if not _STARTS_COMMENT.match(written) or written.startswith(("{-#", "#!")):
        return ""
    return _LEADER.sub(_spaces, _CLOSER.sub(_spaces, written))


def _bare_docstring(written: str, context: str) -> str:
    """The docstring with spaces for its quotes; nothing for any other string."""
    string = _STRING.match(written)
    if not string:
        return ""
    before = _BEFORE_DOCSTRING if len(string["quote"]) == 3 else _BEFORE_SHORT_DOCSTRING
    if not before.search(context):
        return ""
    return (BREAK * string.start("text") + string["text"]).ljust(len(written), BREAK)


class _Blocks:
    """Joins neighbouring comments into blocks, with a break for the code between them."""

    def __init__(self, text: str) -> None:
        self.painter = Painter(text)
        self._line_start = 0
        self._searched = 0
        self._trailing_column: int | None = None  # Of the last comment, if it stands after code.

    def add(self, start: int, bare: str) -> None:
        if not bare:
            return
        painter, text = self.painter, self.painter.text
        self._line_start = max(self._line_start, text.rfind("\n", self._searched, start) + 1)
        self._searched = start
        column = start - self._line_start
        indent_start = max(self._line_start, painter.position)
        follows_code = indent_start > self._line_start or text[indent_start:start].strip() != ""
        if follows_code:
            painter.paint(BREAK, start)
            self._trailing_column = column
        elif self._trailing_column not in (None, column):
            bare = BREAK + bare[1:]
            self._trailing_column = None
        if text[painter.position : start].strip():
            painter.paint(BREAK, indent_start - 1)
        painter.keep(start)
        painter.write(bare)
