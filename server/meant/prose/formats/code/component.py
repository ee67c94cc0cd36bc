"""Vue, Svelte and Astro: scripts and styles around a template."""

import re
from collections.abc import Iterator

from meant.prose.block import Block
from meant.prose.formats.code.source import code_blocks
from meant.prose.mask import BREAK, ReadOptions
from meant.prose.table import Format

_SECTION = re.compile(
    r"""<(?P<name>script|style|i18n)\b(?P<attributes>(?>(?:"[^"<]*+"|[^<>])*))(?<!/)>"""
)
_FRONT_MATTER = re.compile(r"\s*+---")


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    for start, end, language in _sections(text, format.name):
        if language:
            yield from code_blocks(text[start:end], language, options)
        else:
            yield Block(text[start:end], BREAK * (end - start))


def _sections(text: str, template: str) -> Iterator[tuple[int, int, str | None]]:
    """Each stretch with its language, if it has prose."""
    reached = 0
    if template == "astro" and (fence := _FRONT_MATTER.match(text)):
        end = _end(text, "\n---", fence.end())
        reached = min(end + len("\n---"), len(text))
        yield from ((0, fence.end(), None), (fence.end(), end, "typescript"), (end, reached, None))
    for tag in _SECTION.finditer(text, reached):
        starts_line = not text[max(tag.start() - 80, 0) : tag.start()].rpartition("\n")[2].strip()
        if tag.start() >= reached and starts_line:
            end = _end(text, f"</{tag['name']}", tag.end())
            yield reached, tag.start(), template
            yield *tag.span(), None
            yield tag.end(), end, _language(tag)
            reached = end
    yield reached, len(text), template


def _end(text: str, closer: str, start: int) -> int:
    end = text.find(closer, start)
    return len(text) if end < 0 else end


def _language(tag: re.Match[str]) -> str | None:
    if tag["name"] == "script":
        return "tsx" if re.search(r"lang=.?[jt]sx", tag["attributes"]) else "typescript"
    return "scss" if tag["name"] == "style" else None
