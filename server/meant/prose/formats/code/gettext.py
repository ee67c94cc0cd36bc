"""Scans a gettext catalogue for its source strings. The rest is in another language."""

import re
from dataclasses import dataclass

from meant.prose.directives import DIRECTIVE
from meant.prose.formats.code.scan import Literal, Scan, Sort

_STRING = re.compile(r'"(?>(?:\\.|[^"\\\n])*)"')
_ENTRY = re.compile(
    rf"^(?:(?P<directive>#[ \t]*+{DIRECTIVE}.*)|msgid(?:_plural)?(?>(?:\s*+{_STRING.pattern})+))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Catalogue:
    window = 6144
    needs_headers = False

    def scan(self, chunk: str, headers: str, open_headers: str) -> Scan:
        literals = []
        for entry in _ENTRY.finditer(chunk):
            if entry["directive"]:
                literals.append(Literal(*entry.span(), Sort.COMMENT))
            else:
                strings = _STRING.finditer(chunk, *entry.span())
                literals += [Literal(*string.span(), Sort.DESCRIPTION) for string in strings]
        return Scan(literals)
