"""Scans the other languages with Pygments."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from time import thread_time

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, _TokenType

from meant.prose.formats.code.scan import MOST_SECONDS, Literal, Scan, Sort
from meant.prose.passage import Span
from meant.prose.rules import names

# It closes any literal, so that a lexer which would look ahead for the end of one finds it.
_PROBE = "\nzq \"\"\" ''' \"# ' ` */ +/ -} *) ]] ]=] ]==] ]===] =# ]# #> |# ''\n=cut\n%}\n\"@\n'@\n"

# Where one line opens several, the last of them ends the data.
_HEREDOC = (
    r"(?<!<)(?:<<[-~]?[\"']?\w.{0,200})?<<[-~]?[\"']?(?P<tag>[A-Za-z_]\w*+).*+"
    r"(?s:.*?)(?:^[ \t]*+(?P=tag)[ \t]*+$|\Z)"
)
_TRIPLE = r'"""(?s:.*?)(?:"{3,}|\Z)'
# For each language: its comments, and the data in which Pygments would find more of them.
_DATA = {
    "cmake": (r"#.*", r"\[(?P<tag>=*+)\[(?s:.*?)(?:\](?P=tag)\]|\Z)"),
    "docker": (r"^[ \t]*+#.*", _HEREDOC),
    "makefile": (r"#.*", r"^(?:\w++ )?define\b(?s:.*?)(?:^endef\b|\Z)"),
    "perl": (r"(?<!\S)#.*", rf"{_HEREDOC}|^__DATA__\b(?s:.*)"),
    "r": (
        r"#.*",
        r"\b[rR](?P<quote>[\"'])(?P<tag>-*+)[(\[{](?s:.*?)(?:[)\]}](?P=tag)(?P=quote)|\Z)",
    ),
    "sql": (r"--.*|'[^']*+'", r"(?P<tag>\$(?:[A-Za-z_]\w*+)?\$)(?s:.*?)(?:(?P=tag)|\Z)"),
    "swift": (r"//.*", rf'(?P<tag>#++)"(?s:.*?)(?:"(?P=tag)|\Z)|{_TRIPLE}'),
    "terraform": (r"(?:#|//).*", _HEREDOC),
}
_HAVE_NO_MESSAGES = names("css scss sql docker makefile")

# Here a docstring is an ordinary string that stands as a statement.
_HAVE_DOCSTRINGS = names("cython julia elixir")
_BEFORE_DOCSTRING = re.compile(r"[^\s(\[{,=+%\\]\s*\n[ \t]*\Z|@\w*doc \Z|\A\s*\Z")
_LONG_STRING = re.compile(r"(?:[rRuU]|~[sS]|raw)?(?:\"\"\"|''')")
_DEFINITION = re.compile(
    r"\b(?:fun|func|function|fn|def|defp|defn|defun|defvar|defmodule|sub|proc|subroutine|class"
    r"|struct|enum|trait|protocol|interface|object|message|contract|let|var|val|const|local|my)"
    r"[ \t]++[$@%]?(?!(?:function|class|mut|rec)\b)([^\W\d]\w*+)|^[ \t]*+([\w.]++) ?<- ?function",
    re.MULTILINE,
)


@dataclass(frozen=True, eq=False)
class Lexing:
    language: str
    window = 2304
    needs_headers = False

    @cached_property
    def _lexer(self) -> Lexer:
        return get_lexer_by_name(self.language)

    def scan(self, chunk: str, headers: str, open_headers: str) -> Scan:
        short = _Shortened(chunk, self._hidden)
        code, is_open, deadline = short.code, short.is_open, thread_time() + MOST_SECONDS
        literals, definitions = [], []
        before, position = "", 0  # The end of the code so far.
        # Some lexers report offsets within a part of the text, so we count for ourselves.
        for sort, run in groupby(self._tokens(code, deadline), itemgetter(0)):
            start, position = position, position + sum(len(value) for _, value in run)
            is_open |= sort is not None and position > len(code) + 1
            end = min(position, len(code))
            if sort is None:
                found = _DEFINITION.finditer(code, start, end)
                definitions += [short.span(*name.span(name.lastindex or 0)) for name in found]
                before = (before + code[start:end])[-200:]
            elif start < end:
                literals.append(self._literal(sort, chunk, *short.span(start, end), before))
                before += "\n" if sort is Sort.COMMENT else "x"
        return Scan(literals, definitions, is_open, is_lost=position < len(code))

    @cached_property
    def _hidden(self) -> re.Pattern[str]:
        comment, data = _DATA.get(self.language, ("(?!)", "(?!)"))
        return re.compile(rf"(?P<gap>\s{{80,}})|{comment}|(?P<data>{data})", re.MULTILINE)

    def _literal(self, sort: Sort, chunk: str, start: int, end: int, before: str) -> Literal:
        if sort is Sort.COMMENT:
            return Literal(start, end, sort)
        is_long = self.language in _HAVE_DOCSTRINGS and _LONG_STRING.match(chunk, start)
        if is_long and _BEFORE_DOCSTRING.search(before):
            return Literal(start, end, Sort.DOCSTRING, is_doubtful=not before.endswith("doc "))
        return Literal(start, end, Sort.DATA if self.language in _HAVE_NO_MESSAGES else sort)

    def _tokens(self, code: str, deadline: float) -> Iterator[tuple[Sort | None, str]]:
        has_docstrings = self.language in _HAVE_DOCSTRINGS
        position = depth = 0
        in_heredoc = False
        for number, (_, token, value) in enumerate(
            self._lexer.get_tokens_unprocessed(code + _PROBE)
        ):
            if token is String.Interpol:
                depth = max(depth + value.endswith(("{", "(")) - value.startswith(("}", ")")), 0)
            # Elixir's lexer leaves the line end after the opening quotes out of the string.
            is_inside = depth or (in_heredoc and value.isspace())
            yield Sort.STRING if is_inside else _sort(token, has_docstrings), value
            in_heredoc = token is String.Heredoc
            position += len(value)
            if position > len(code) + 1 or (number % 64 == 63 and thread_time() > deadline):
                return


class _Shortened:
    """A chunk without the data that a lexer would misread, or the gaps that it would crawl over."""

    def __init__(self, chunk: str, hidden: re.Pattern[str]) -> None:
        self._ends, self._shifts = [0], [0]
        code = hidden.sub(self._stand_in, f"{chunk}\n\0")
        self.is_open = not code.endswith("\0")
        self.code, self._length = code.removesuffix("\0").removesuffix("\n"), len(chunk)

    def span(self, start: int, end: int) -> Span:
        """In the chunk, for one in the code."""
        low, high = (at + self._shifts[bisect_right(self._ends, at) - 1] for at in (start, end))
        return low, min(high, self._length)

    def _stand_in(self, match: re.Match[str]) -> str:
        if match["data"]:
            new = '""'
        elif match["gap"]:
            _, line_end, indent = match[0].rpartition("\n")
            new = line_end + indent[:40]
        else:
            return match[0]
        self._shifts.append(self._shifts[-1] + len(match[0]) - len(new))
        self._ends.append(match.end() - self._shifts[-1])
        return new


@cache
def _sort(token: _TokenType, has_docstrings: bool) -> Sort | None:
    lineage = token.split()
    if Comment.Preproc in lineage or Comment.PreprocFile in lineage or Comment.Hashbang in lineage:
        return None
    if Comment in lineage or (String.Doc in lineage and not has_docstrings):
        return Sort.COMMENT
    return Sort.STRING if String in lineage else None
