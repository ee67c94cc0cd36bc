"""Scans a component's template, which is HTML with expressions in braces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from meant.prose.formats.code.parsing import GRAMMARS
from meant.prose.formats.code.scan import Literal, Scan, Sort
from meant.prose.formats.html import mask_fragment
from meant.prose.mask import BREAK, OPAQUE, Painter
from meant.prose.passage import Span

# Its first word is hidden if a tag, comment or expression is open, since the rest closes them all.
_PROBE = "\nzq \"' }}}}}}> -->"
_MUSTACHE = re.compile(r"\{\{(?s:.*?)(?:\}\}(?!\})|\Z)")
_OUTSIDE = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|\{")
_INSIDE = re.compile(r"""[{}]|"[^"\n]{0,200}+"|(?<!\w)'[^'\n]{0,200}+'""")


@dataclass(frozen=True)
class Template:
    language: str
    window = 4096
    needs_headers = False

    def scan(self, chunk: str, headers: str, open_headers: str) -> Scan:
        is_open = not mask_template(chunk + _PROBE, self.language).startswith("zq", len(chunk) + 1)
        literals, reached = [], 0
        for start, end in _expressions(chunk, self.language) if self.language == "astro" else ():
            if "</" in chunk[start:end] and not chunk.endswith("=", 0, start):
                found = GRAMMARS["tsx"].scan(chunk[start:end], "", "").literals
                literals.append(Literal(reached, start, Sort.TEMPLATE))
                literals += [
                    one._replace(start=start + one.start, end=start + one.end) for one in found
                ]
                reached = end
        literals.append(Literal(reached, len(chunk), Sort.TEMPLATE))
        return Scan([literal for literal in literals if literal.start < literal.end], (), is_open)


def mask_template(text: str, language: str) -> str:
    painter = Painter(text)
    for start, end in _expressions(text, language):
        is_block = language == "svelte" and text.startswith(("#", ":", "/"), start + 1)
        painter.keep(start)
        painter.paint(BREAK if is_block else OPAQUE, end)
    return mask_fragment(painter.finish())


def _expressions(text: str, language: str) -> Iterator[Span]:
    if language == "vue":
        yield from (expression.span() for expression in _MUSTACHE.finditer(text))
        return
    position = 0
    while opener := _OUTSIDE.search(text, position):
        position = opener.end()
        if opener[0] == "{":
            position = _expression_end(text, position)
            yield opener.start(), position


def _expression_end(text: str, position: int) -> int:
    depth = 1
    for token in _INSIDE.finditer(text, position):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return token.end()
    return len(text)
