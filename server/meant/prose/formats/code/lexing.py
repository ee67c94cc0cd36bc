"""Scans the other languages with Pygments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, _TokenType

from meant.prose.formats.code.scan import Literal, Scan, Sort
from meant.prose.rules import names

# It closes any literal, so that a lexer which would look ahead for the end of one finds it.
_PROBE = "\nzq \"\"\" ''' \"# ' ` */ +/ -} *) ]] ]=] =# ]# #> |# ''\n=cut\n%}\n\"@\n'@\n"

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
    window = 1536
    needs_headers = False

    @cached_property
    def _lexer(self) -> Lexer:
        return get_lexer_by_name(self.language)

    def scan(self, chunk: str, headers: str, open_headers: str) -> Scan:
        code, is_open = self._without_data(chunk)
        literals, definitions = [], []
        before = ""  # The end of the code so far.
        for sort, start, end in self._runs(code):
            is_open |= sort is not None and end > len(chunk) + 1
            end = min(end, len(chunk))
            if sort is None:
                found = _DEFINITION.finditer(code, start, end)
                definitions += [name.span(name.lastindex or 0) for name in found]
                before = (before + code[start:end])[-200:]
            elif start < end:
                literals.append(self._literal(sort, code[start:end], start, before))
                before += "\n" if sort is Sort.COMMENT else "x"
        return Scan(literals, definitions, is_open)

    def _literal(self, sort: Sort, written: str, start: int, before: str) -> Literal:
        end = start + len(written)
        if sort is Sort.COMMENT:
            return Literal(start, end, sort)
        is_long = self.language in _HAVE_DOCSTRINGS and _LONG_STRING.match(written)
        if is_long and _BEFORE_DOCSTRING.search(before):
            return Literal(start, end, Sort.DOCSTRING, is_doubtful=not before.endswith("doc "))
        return Literal(start, end, Sort.DATA if self.language in _HAVE_NO_MESSAGES else sort)

    def _without_data(self, chunk: str) -> tuple[str, bool]:
        """The chunk with a name in place of such data, and whether the last of it goes on."""
        if self.language not in _DATA:
            return chunk, False
        comment, data = _DATA[self.language]

        def hidden(match: re.Match[str]) -> str:
            return "x".ljust(len(match[0])) if match["data"] else match[0]

        code = re.sub(f"(?m){comment}|(?P<data>{data})", hidden, f"{chunk}\n\0")
        return code[: len(chunk)], not code.endswith("\0")

    def _runs(self, code: str) -> Iterator[tuple[Sort | None, int, int]]:
        """Neighbouring tokens of one sort, joined. Code has no sort."""
        position = 0
        for sort, run in groupby(self._tokens(code), itemgetter(0)):
            start = position
            # Some lexers report offsets within a part of the text, so we count for ourselves.
            position += sum(len(value) for _, value in run)
            yield sort, start, position

    def _tokens(self, code: str) -> Iterator[tuple[Sort | None, str]]:
        has_docstrings = self.language in _HAVE_DOCSTRINGS
        position = depth = 0
        in_heredoc = False
        for _, token, value in self._lexer.get_tokens_unprocessed(code + _PROBE):
            if token is String.Interpol:
                depth = max(depth + value.endswith(("{", "(")) - value.startswith(("}", ")")), 0)
            # Elixir's lexer leaves the line end after the opening quotes out of the string.
            is_inside = depth or (in_heredoc and value.isspace())
            yield Sort.STRING if is_inside else _sort(token, has_docstrings), value
            in_heredoc = token is String.Heredoc
            position += len(value)
            if position > len(code) + 1:
                return


@cache
def _sort(token: _TokenType, has_docstrings: bool) -> Sort | None:
    lineage = token.split()
    if Comment.Preproc in lineage or Comment.PreprocFile in lineage or Comment.Hashbang in lineage:
        return None
    if Comment in lineage or (String.Doc in lineage and not has_docstrings):
        return Sort.COMMENT
    return Sort.STRING if String in lineage else None
